"""How a program's own format differs from its task's, a sentence for each slip."""

from collections.abc import Iterator

from tromino.debugging import prints
from tromino.debugging.by_print import PrintExaminer
from tromino.debugging.convention import Convention
from tromino.debugging.habits import Habits
from tromino.debugging.outcomes import Outcome
from tromino.debugging.requests import Request
from tromino.judges import labels
from tromino.judges.demands import SLIPS, Demands
from tromino.judges.templates import SIZES, fields_in
from tromino.language import N_, _
from tromino.programs.program import Program

_ABOUT_THE_BOARD = {"size", "format", "misplaced-hole"}  # and not about its labels


class Differences:
    def __init__(self, program: Program, request: Request, failed: Outcome, habits: Habits) -> None:
        assert request.task
        self.program, self.failed, self.habits = program, failed, habits
        self.task, self.demands = request.task, request.demands
        self.stated, self.own = Convention(*self.task.templates), habits.convention
        self.whose = _("this judge") if self.task.judge else _("this homework")

    def in_input(self, *, with_first_number: bool) -> Iterator[str]:
        """`with_first_number`: also say if one counts from 0 and the other from 1."""
        if self.task.main:
            return  # the teacher's file reads it
        if not self.own.call:
            yield from self._in_size()
            yield from self._in_hole(with_first_number=with_first_number)
        elif self.failed.is_finished:  # a crash may be why it never comes to its function
            yield _("It never calls its function; {task} needs a whole program.", task=self.whose)

    def in_print(self) -> Iterator[str]:
        """What is amiss with a print that shows a tiling. It may do so only in its own format."""
        own, found = self.own, self.failed
        if _kinds(found) - SLIPS and own.takes_side and not (own.call or self.task.judge):
            examiner = PrintExaminer(self.program, own, self.demands, counting=self.task.counting)
            found = examiner.outcome(own.trial(own.case(4, (0, 1))))
        return (str(problem) for problem in found.verdict.problems if problem.kind in SLIPS)

    def in_no_print(self) -> Iterator[str]:
        """For a program with another slip, which is all that its failure shows."""
        if not (self.habits.prints or self.own.call or self.demands.repeats_labels):
            yield _("It prints no board that can be read.")

    def if_right(self) -> Iterator[str]:
        """A bug could look like one of these, so they hold only for a program that has none."""
        failed, habits = self.failed, self.habits
        problem = str(failed.verdict.problems[0])
        reads_its_case = self.own.takes_side and not (self.own.call or self.task.main)
        if habits.has_strange_input:
            return  # that is no format, but a bug in reading the case
        if reads_its_case and self.own != self.stated:
            yield self._another_layout()
        elif not (habits.keeps_board and failed.is_finished):
            return
        elif failed.kind == "unreadable":
            yield _("Its pieces are right, but it does not print them as a board.") + f" {problem}"
        elif not _kinds(failed) & _ABOUT_THE_BOARD and self._has_other_labels():
            said = _("Its pieces are right, but not labelled as {task} demands.", task=self.whose)
            yield f"{said} {problem}"

    def _has_other_labels(self) -> bool:
        """Are they right in a way of their own? Any right colouring would have passed as one."""
        if not self.demands.repeats_labels:
            return self.habits.labels.kind != "numbers"
        if not self.demands.codes:
            return False
        case = self.own.case(8, (5, 3))
        output = self.program.run(self.own.trial(case).feed).stdout
        verdict = prints.on_output(output, case, Demands(self.demands.hole_mark, "colours"))
        return bool(verdict) or labels.has_codes_of_its_own(verdict)

    def _in_size(self) -> Iterator[str]:
        own, stated, habits = self.own, self.stated, self.habits
        if habits.own_side and not habits.has_strange_input:
            words = {"side": habits.own_side, "task": self.whose}
            yield _("It always tiles a board of side {side}; {task} gives the size.", **words)
        elif "k" in own.fields - stated.fields:
            yield _("It reads the exponent k; {task} gives the side itself.", task=self.whose)
        elif "side" in own.fields - stated.fields:
            said = N_("It reads the side; {task} gives the exponent k of the side 2^k.")
            yield _(said, task=self.whose)
        is_elsewhere = _places(own, stated) != _places(stated, own)
        if own.takes_side and is_elsewhere and not habits.has_strange_input:
            yield self._another_layout()

    def _in_hole(self, *, with_first_number: bool) -> Iterator[str]:
        if not self.stated.takes_hole or self.habits.has_strange_input:
            return
        if not self.own.takes_hole:
            yield _("It chooses its own hole; {task} gives the hole.", task=self.whose)
            return
        own, due = self.own.counting, self.stated.counting
        if with_first_number and own.first != due.first:
            said = N_("It counts from {own}; {task} counts from {due}.")
            yield _(said, own=own.first, due=due.first, task=self.whose)
        if own.has_row_first != due.has_row_first:
            first = N_("Row and column are swapped, in input or print: {task} gives the row first.")
            second = N_(
                "Row and column are swapped, in input or print: {task} gives the column first."
            )
            yield _(first if due.has_row_first else second, task=self.whose)
        if own.counts_up != due.counts_up:
            up = N_("It counts the rows from the top; {task} counts them from the bottom.")
            down = N_("It counts the rows from the bottom; {task} counts them from the top.")
            yield _(up if due.counts_up else down, task=self.whose)

    def _another_layout(self) -> str:
        return f"{self.own} " + _("That is not how {task} gives a case.", task=self.whose)


def _places(convention: Convention, other: Convention) -> list[list[str]]:
    """In its input and in its arguments: what each field tells. A hole counts if both have one."""
    places = []
    for template in convention.input, convention.args:
        kinds = ["size" if name in SIZES else "hole" for name in fields_in(template)]
        places.append([kind for kind in kinds if kind == "size" or other.takes_hole])
    return places


def _kinds(outcome: Outcome) -> set[str]:
    return {problem.kind for problem in outcome.verdict.problems}
