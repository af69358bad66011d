"""A plan: how to test one program. A task gives one, and `inferring/` finds one by experiment."""

import itertools
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tromino import limits
from tromino.classic.steps import Square
from tromino.debugging.checkers import Checker
from tromino.debugging.convention import Convention, Trial, trials_of
from tromino.debugging.findings import Finding
from tromino.debugging.inferring.layout import Layout
from tromino.debugging.inferring.roles import Taken
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.judges.templates import Case, usual_cases
from tromino.programs.runs import Line, Override
from tromino.programs.traces import Trace

_SEEDS = 16  # enough to meet a random hole that misses the board one time in five
_LARGEST_SEEDED = 16  # side


class Sample(NamedTuple):
    """A run from which a plan is inferred."""

    trial: Trial
    trace: Trace


class FirstCall(NamedTuple):
    """One way to put a case in at the first call: by new arguments, and by moving the mark."""

    taken: Taken | None  # the parameters that carry the hole
    mark_line: Line | None  # that marks the hole
    number: int  # which of the recursion's outermost calls it is
    # The calls can learn of the case in no other way than these parameters and this mark. Only then
    # is a case that fails here one that the program itself would fail.
    is_proved: bool = False


@dataclass(frozen=True)
class Plan:
    convention: Convention
    demands: Demands = NO_DEMANDS
    checker: Checker | None = None  # the task's, which takes the place of the demands
    task: Task | None = None  # None if the plan was inferred, and only then is the rest set

    # How the case goes in.
    own_side: int = 0  # where the convention gives none
    has_random_hole: bool = False
    may_need_corner: bool = False  # it looks for its hole, which it only ever has in a corner
    first_calls: tuple[FirstCall, ...] = ()  # the readings that reproduce its own runs
    is_understood: bool = True  # it got all the input that it asked for, and each number showed
    doubt: Finding | None = None  # why to pass its cases would not show that it is right

    # Which sides it is written for.
    smallest_side: int = 2  # that its recursion ever works on
    seen_side: int = 0  # the largest that was seen to arrive
    room: float = float("inf")  # the rows of its array, if that has one size and cannot grow

    # Where the board comes out.
    function: str = ""  # the recursion, if it can be traced
    layout: Layout = Layout()  # noqa: RUF009 - immutable
    keeps_board: bool = False  # the array that it writes on was seen to hold its pieces
    prints: Literal["board", "pieces", ""] = ""
    must_print: bool = False  # a right board in memory is not enough
    shows_more: bool = False  # it draws, or prints more than a board
    has_few_labels: bool = False  # such as colours or codes, and not a number for each piece
    repeats_labels: bool = False  # on its largest sample, some pieces have the same label
    has_palette: bool = False  # its labels come in turn or at random, and so may meet

    @property
    def takes_any_hole(self) -> bool:
        return self.convention.takes_hole or bool(self.first_calls)

    @property
    def takes_other_sides(self) -> bool:
        """Return True if a side other than its own can be put in at the first call."""
        return bool(self.own_side and self.first_calls and self.layout.roles)

    def takes(self, side: int) -> bool:
        if self.own_side in (0, side):
            return True
        fits = self.smallest_side <= side <= self.room - self.layout.first
        return self.takes_other_sides and fits

    def trials(self, most_side: int | None) -> list[Trial]:
        """List the trials, smallest first. On each side, the unchanged program comes first."""
        if self.task:
            return trials_of(self.task, most_side)
        most_side = most_side or limits.PROGRAM_SIDE
        cases = [
            case
            for case in usual_cases(max(most_side, self.own_side))
            if self.takes(case.side) and (case.side <= most_side or case.side == self.own_side)
        ]
        trials = []
        for side, group in itertools.groupby(cases, lambda case: case.side):
            trials += self.own_trials(side)
            trials += map(self.trial, group) if self.takes_any_hole else []
        return trials

    def own_trials(self, side: int) -> list[Trial]:
        """List the runs on the program's own hole, with several seeds if that is random."""
        if self.convention.takes_hole or self.own_side not in (0, side):
            return []
        if self.first_calls and side > max(_LARGEST_SEEDED, self.own_side):
            return []  # the holes that it is given there show as much
        is_seeded = self.has_random_hole and side <= max(EVERY_HOLE_SIDE, self.own_side)
        seeds = range(_SEEDS if is_seeded and side <= _LARGEST_SEEDED else 1)
        case, feed = self.unchanged_trial(Case(side, None))
        return [Trial(case, feed._replace(seed=seed)) for seed in seeds]

    def unchanged_trial(self, case: Case) -> Trial:
        case, feed = self.convention.trial(case)
        return Trial(case, feed._replace(function=self.function))

    def trial(self, case: Case, reading: FirstCall | None = None) -> Trial:
        """Give a case by the input if that can carry it, and else at the first call."""
        is_own_side = self.own_side in (0, case.side)
        if reading is None and (case.hole is None or (self.convention.takes_hole and is_own_side)):
            return self.unchanged_trial(case)
        feed = self.unchanged_trial(Case(self.own_side or case.side, (0, 0))).feed
        override = self._override(case, reading or self.first_calls[0])
        return Trial(case, feed._replace(side=case.side, override=override))

    def _override(self, case: Case, reading: FirstCall) -> Override:
        assert case.hole
        layout, numbers = self.layout, dict[str, int]()
        if layout.roles and self.own_side:
            for shape in (*layout.roles.spares, layout.roles.shape):
                numbers |= shape.numbers_for(Square(0, 0, case.side))
        row, col = layout.in_memory(case.hole, case.side)
        if reading.taken:
            numbers |= reading.taken.numbers_for((row - layout.first, col - layout.first))
        room = layout.first + case.side
        return Override(tuple(numbers.items()), (row, col), reading.mark_line, room, reading.number)


def plan_of(task: Task, demands: Demands, checker: Checker | None = None) -> Plan:
    return Plan(Convention(task.input, task.args), demands, checker, task)
