"""A program that fails its task because it is written for another format.

Held to the task's case, such a program takes a wrong step in a line that is right. So its own
format is found first, as it would be with no task, and it is judged in that.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tromino.debugging import examining, reporting, wording
from tromino.debugging.by_print import PrintExaminer
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.convention import Convention
from tromino.debugging.credit import by_trace_alone
from tromino.debugging.examining import Findings
from tromino.debugging.habits import Habits
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import Report
from tromino.debugging.requests import Request
from tromino.debugging.samples import Samples
from tromino.judges.demands import SLIPS
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.judges.templates import Case, Counting, counting_of
from tromino.language import N_, _
from tromino.programs.program import Program

_OWN_REQUEST = Request(most_side=EVERY_HOLE_SIDE)  # which is far enough for most mistakes to show
_ABOUT_THE_BOARD = {"size", "format", "misplaced-hole"}  # and not about its labels


class OtherFormat(NamedTuple):
    slips: list[str]  # each way in which it differs from the task's
    examiner: TraceExaminer
    found: Findings  # in that format

    @property
    def samples(self) -> Samples:
        return Samples(self.examiner.program, self.found, self.examiner.habits)


def find(program: Program, request: Request, failed: Outcome, habits: Habits) -> OtherFormat | None:
    """None unless a slip can be named."""
    task = request.task
    if not (task and any(task.templates) and habits.is_sure):
        return None
    in_input = list(_in_input(task, habits, failed))
    in_print = _in_print(program, request, habits, failed)
    # A bug could look like one of these, so they count only if there is none.
    unsure = [] if in_input or in_print else list(_if_right(request, habits, failed))
    if not (in_input or in_print or unsure):
        return None
    examiner = by_trace_alone(program, habits)
    found = examining.examine(examiner, _OWN_REQUEST)
    if unsure and not _is_right(found):
        return None
    return OtherFormat([*in_input, *in_print, *unsure], examiner, found)


def _is_right(found: Findings) -> bool:
    return bool(found.passed) and found.failed is None and found.open_doubt is None


def _whose(task: Task) -> str:
    return _("this judge") if task.judge else _("this homework")


def _in_input(task: Task, habits: Habits, failed: Outcome) -> Iterator[str]:
    stated, own, whose = Convention(*task.templates), habits.convention, _whose(task)
    if own.call:
        if failed.is_finished:  # a crash may be why it never comes to its function
            yield _("It never calls its function; {task} needs a whole program.", task=whose)
        return
    if habits.own_side and not habits.has_strange_input:
        words = {"side": habits.own_side, "task": whose}
        yield _("It always tiles a {side}×{side} board; {task} gives the size.", **words)
    elif "k" in own.fields - stated.fields:
        yield _("It reads the exponent k; {task} gives the side itself.", task=whose)
    elif "side" in own.fields - stated.fields:
        yield _("It reads the side; {task} gives the exponent k of the side 2^k.", task=whose)
    if own.takes_hole and stated.takes_hole:
        yield from _in_counting(counting_of(" ".join(own)), task.counting, whose)
    elif stated.takes_hole and not habits.has_strange_input:
        yield _("It chooses its own hole; {task} gives the hole.", task=whose)


def _in_counting(own: Counting, due: Counting, whose: str) -> Iterator[str]:
    if own.first != due.first:
        words = {"own": own.first, "due": due.first, "task": whose}
        yield _("It counts from {own}; {task} counts from {due}.", **words)
    if own.has_row_first != due.has_row_first:
        first = N_("Row and column are swapped: {task} gives the row first.")
        second = N_("Row and column are swapped: {task} gives the column first.")
        yield _(first if due.has_row_first else second, task=whose)
    if own.counts_up != due.counts_up:
        up = N_("It counts the rows from the top; {task} counts them from the bottom.")
        down = N_("It counts the rows from the bottom; {task} counts them from the top.")
        yield _(up if due.counts_up else down, task=whose)


def _in_print(program: Program, request: Request, habits: Habits, failed: Outcome) -> list[str]:
    """What is amiss with a print that shows a tiling. It may show only in its own format."""
    own, task = habits.convention, request.task
    assert task
    if _kinds(failed) - SLIPS and own.takes_side and not (own.call or task.judge):
        examiner = PrintExaminer(program, own, request.demands, counting=task.counting)
        failed = examiner.outcome(own.trial(Case(4, (0, 1) if own.takes_hole else None)))
    return [str(problem) for problem in failed.verdict.problems if problem.kind in SLIPS]


def _if_right(request: Request, habits: Habits, failed: Outcome) -> Iterator[str]:
    task, own = request.task, habits.convention
    assert task
    stated, whose = Convention(*task.templates), _whose(task)
    problem = str(failed.verdict.problems[0])
    has_other_labels = habits.labels.kind != "numbers" or request.demands.repeats_labels
    if own != stated and own.takes_side and not own.call:
        yield f"{own} " + _("That is not how {task} gives a case.", task=whose)
    elif not (habits.keeps_board and failed.is_finished):
        return
    elif failed.kind == "unreadable":
        yield _("Its pieces are right, but it does not print them as a board.") + f" {problem}"
    elif has_other_labels and not _kinds(failed) & _ABOUT_THE_BOARD:
        said = _("Its pieces are right, but not labelled as {task} demands.", task=whose)
        yield f"{said} {problem}"


def _kinds(outcome: Outcome) -> set[str]:
    return {problem.kind for problem in outcome.verdict.problems}


def with_slips(report: Report, other: OtherFormat) -> Report:
    """They take the place of the symptom, and of the lines that it pointed to."""
    said, habits = list(other.slips), other.examiner.habits
    # One board that is printed as it stands shows nothing.
    is_right = _is_right(other.found) and (habits.keeps_board or not habits.own_side)
    if is_right and habits.keeps_board:
        said.append(_("In its own format, its recursion lays the right pieces."))
    report = replace(report, is_right_its_own_way=is_right, places=(), shown=())
    # A print that cannot be read has no score, unless the recursion's points would go with it.
    if not (report.is_checked or (is_right and report.recursion_sides)):
        return replace(report, message="\n".join([*said, report.message]))
    if report.cause not in ("misplaced-hole", "numbering"):
        report = replace(report, cause="wrong-format")
    return replace(report, message="\n".join(said))


def with_own_mistake(report: Report, other: OtherFormat) -> Report:
    """A slip may hide a bug. No fix is sought, since none could make every case pass."""
    failed, habits = other.found.failed, other.examiner.habits
    if failed is None or not report.is_checked or not habits.promises_any_hole:
        return report
    own = reporting.report_of(other.examiner, _OWN_REQUEST, other.found, habits)
    if not own.is_checked:
        return report
    own = wording.explained(own, other.samples, failed)[0]
    opening = _(
        "In its own format and counting, it goes wrong too, on side {side}:",
        side=failed.trial.case.side,
    )
    message = "\n".join([report.message, opening, own.message])
    return replace(
        report,
        message=message,
        cause=own.cause,
        places=own.places,
        shown=own.shown,
        picture=own.picture,
    )
