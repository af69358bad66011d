"""All that is learnt of a program before its cases are judged, and the trials that follow."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tromino.classic.steps import Square
from tromino.debugging.boards import Labels
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.memory_layout import Layout
from tromino.debugging.roles import Taken
from tromino.judges.templates import Case, usual_cases
from tromino.model.piece import Cell
from tromino.programs.runs import Line, Override, Run

_SEEDS = 16  # enough to meet a random hole that misses the board one time in five
_LARGEST_OWN = 16  # side on which a program whose hole is overridden also runs as it is


class Overprint(NamedTuple):
    """A run that printed a larger board than its recursion was given, with the rest left empty."""

    side: int
    printed_side: int
    run: Run


@dataclass(frozen=True)
class Habits:
    convention: Convention
    layout: Layout
    function: str = ""  # the recursion, if it can be traced
    own_side: int = 0  # where the convention gives none
    room: int = 0  # of its array, if that is the same on every side
    seen_side: int = 8  # the largest that was seen to arrive
    smallest_side: int = 2  # that its recursion ever works on
    draws_hole: bool = False  # at random, or from input that is not understood
    marks_hole: bool = False
    mark_line: Line | None = None
    taken: Taken | None = None  # the first call's parameters for the hole
    can_grow: bool = False
    labels: Labels = Labels()  # noqa: RUF009 - immutable
    keeps_board: bool = False
    prints: Literal["board", "pieces", ""] = ""
    overprint: Overprint | None = None
    is_sure: bool = True  # that it gets what it expects, so that a failure is its own
    has_strange_input: bool = False  # it reads a side or a hole, but counts in no usual way

    @property
    def can_be_judged(self) -> bool:
        return bool(self.keeps_board or self.prints or self.overrides_hole_too)

    @property
    def overrides_side(self) -> bool:
        return bool(self.own_side and self.layout.roles and self.overrides_hole_too)

    @property
    def overrides_hole_too(self) -> bool:
        """Can the hole be given at the first call, and the result be judged?"""
        return self.layout.passes_taken or (
            self.keeps_board and bool(self.taken or self.marks_hole)
        )

    @property
    def takes_any_hole(self) -> bool:
        return self.convention.takes_hole or self.overrides_hole_too

    @property
    def promises_any_hole(self) -> bool:
        """A program that only looks for its mark may be written for just that one hole."""
        return self.convention.takes_hole or self.draws_hole or self.layout.passes_taken

    def trials(self, most_side: int) -> list[Trial]:
        """One for each case that it can be given."""
        cases = [c for c in usual_cases(max(most_side, self.own_side)) if self.takes(c, most_side)]
        if self.takes_any_hole:
            return list(map(self.trial, cases))
        sides = dict.fromkeys(case.side for case in cases)
        return [trial for side in sides for trial in self._as_it_is(side)]

    def own_trials(self, most_side: int) -> list[Trial]:
        """Where its hole is overridden, only these show its own holes and its print."""
        if self.convention.takes_hole or not self.takes_any_hole:
            return []
        sides = {trial.case.side for trial in self.trials(min(most_side, _LARGEST_OWN))}
        sides = {self.own_side} if self.own_side else sides
        return [trial for side in sorted(sides) for trial in self._as_it_is(side)]

    def trial(self, case: Case) -> Trial:
        is_own_side = self.own_side in (0, case.side)
        if case.hole is None or (self.convention.takes_hole and is_own_side):
            return self.convention.trial(case)
        # Its own input must hold some hole of its own board.
        own = self.convention.trial(Case(self.own_side or case.side, (0, 0))).feed
        return Trial(case, own._replace(side=case.side, override=self._override(case, case.hole)))

    def takes(self, case: Case, most_side: int) -> bool:
        if not self.own_side or case.side == self.own_side:
            return True
        largest = most_side if self.can_grow else min(most_side, self.own_side)
        return self.overrides_side and self.smallest_side <= case.side <= largest

    def _as_it_is(self, side: int) -> list[Trial]:
        is_telling = side in (8, self.own_side) or (side == 4 and not self.takes_any_hole)
        seeds = range(_SEEDS if self.draws_hole and is_telling and side <= _LARGEST_OWN else 1)
        return [self.convention.trial(Case(side, None), seed) for seed in seeds]

    def _override(self, case: Case, hole: Cell) -> Override:
        layout, numbers = self.layout, dict[str, int]()
        if layout.roles and self.own_side:
            for shape in (*layout.roles.spares, layout.roles.shape):
                numbers |= shape.numbers_for(Square(0, 0, case.side))
        row, col = layout.in_memory(hole, case.side)
        if self.taken:
            numbers |= self.taken.numbers_for((row - layout.first, col - layout.first))
        return Override(
            tuple(numbers.items()), (row, col), self.mark_line, layout.first + case.side
        )
