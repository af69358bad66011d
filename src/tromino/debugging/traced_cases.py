"""Full traces of one program, and the first wrong step in each."""

import itertools
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from tromino import limits
from tromino.classic.steps import Square
from tromino.debugging import boards, prints
from tromino.debugging.blame import first_fault
from tromino.debugging.boards import Labels
from tromino.debugging.convention import Trial
from tromino.debugging.examining import Findings
from tromino.debugging.habits import Habits
from tromino.debugging.ledger import AFTER_THE_TRACE, Fault
from tromino.debugging.memory_layout import Layout, TracedCase, find_layout, traced_case
from tromino.debugging.outcomes import Outcome
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.language import _
from tromino.model.piece import CORNERS, Corner
from tromino.programs.program import Program
from tromino.programs.runs import NO_RUN, Line
from tromino.programs.traces import Trace

# Holes off every axis of symmetry, so that rows, columns and their directions can be told apart.
_TELLING = [(4, (0, 1)), (4, (3, 2)), (8, (2, 6)), (8, (7, 3))]


class _Centre(NamedTuple):
    """One of the four centre cells. A base case may write it on a line of its own."""

    corner: Corner
    is_on_two_by_two: bool

    @classmethod
    def of(cls, square: Square, corner: Corner) -> "_Centre":
        return cls(corner, is_on_two_by_two=square.side == 2)


class TracedCases:
    def __init__(
        self,
        program: Program,
        findings: Findings,
        habits: Habits | None,
        demands: Demands = NO_DEMANDS,
    ) -> None:
        """Under a task there are no `habits`, and what is needed of them is learnt here."""
        self.program, self.findings, self.habits = program, findings, habits
        self._demands = demands
        self.trace = cache(lambda trial: full_trace(program, trial))

    @cached_property
    def layout(self) -> Layout:
        if self.habits:
            return self.habits.layout
        return find_layout(list(map(self.trace, self.telling)))

    @cached_property
    def labels(self) -> Labels | None:
        """None for a program that keeps no board."""
        if self.habits:
            return self.habits.labels if self.habits.keeps_board else None
        traced_cases = [self.get(trial) for trial in self.telling]
        if len({text for traced in traced_cases for text in traced.trace.written.values()}) < 2:
            return None  # at most, it notes which cells are taken
        trace, side = traced_cases[-1].trace, traced_cases[-1].side
        labels = boards.find_labels(traced_cases[-1], trace, are_random=False)
        # Colours or codes that a bug has spoilt show no plan, and would be taken for numbers.
        if self._demands.repeats_labels and labels.kind == "numbers":
            is_printed = prints.shows_some_way(trace, self.layout.texts(trace, side))
            return labels._replace(kind="colours") if is_printed else labels
        return labels

    @property
    def telling(self) -> list[Trial]:
        trials = [trial for trial in self.findings.trials if can_trace(trial)]
        return [trial for trial in trials if trial.case in _TELLING] or trials[1:3] or trials

    @property
    def _passing(self) -> list[Trial]:
        return [trial for trial in self.findings.passed if can_trace(trial)][-3:]

    def get(self, trial: Trial) -> TracedCase:
        return traced_case(self.trace(trial), self.layout, trial.case)

    def fault(self, outcome: Outcome) -> Fault | None:
        """The first wrong step, unless passing runs have such steps too: it may be no fault."""
        step = self.suspect_step(outcome)
        if step is None or step.cause in ("wrong-output", "shared-rows"):
            return step
        return self._in_calls_alone(self.get(outcome.trial)) if self._are_faults_usual else step

    def suspect_step(self, outcome: Outcome) -> Fault | None:
        """The first step that looks wrong. It is good enough to say where to look."""
        if outcome.verdict or not self.trace(outcome.trial).calls:
            return None
        traced = self.get(outcome.trial)
        if not (outcome.is_in_print or self._is_tiled(traced)):
            in_calls = self._in_calls_alone(traced) if self._are_faults_usual else None
            return in_calls or first_fault(traced, self.labels)
        # One piece that is a cell too far down and right tiles a 2×2 board that counts from 1.
        may_be_luck = traced.side == 2 and traced.layout.first == 1 and self.labels
        if may_be_luck and not any(self._is_tiled(self.get(trial)) for trial in self.telling):
            return None
        # Colours or codes may be wrong in memory already, and then the print only shows that.
        has_own_labels = (
            self._demands.repeats_labels and self.labels and self.labels.kind != "numbers"
        )
        is_in_labels = {p.kind for p in outcome.verdict.problems} <= {"code", "reused-number"}
        return None if has_own_labels and is_in_labels else _in_printing(outcome)

    @cached_property
    def _are_faults_usual(self) -> bool:
        passing = self._passing
        return bool(passing) and all(self._has_any_fault(self.get(t)) for t in passing)

    @cached_property
    def _are_wrong_calls_usual(self) -> bool:
        return any(first_fault(self.get(trial), None) for trial in self._passing)

    def _in_calls_alone(self, traced: TracedCase) -> Fault | None:
        """A program that writes cells twice on purpose may still divide as the others do."""
        return None if self._are_wrong_calls_usual else first_fault(traced, None)

    def _is_tiled(self, traced: TracedCase) -> bool:
        if not (self.labels and traced.trace.written) or traced.trace.shares_rows:
            return False
        return bool(boards.on_board(traced, self.labels))

    def has_fault(self, passing: TracedCase, *, is_strict: bool = False) -> bool:
        """Of a kind that the runs which passed all along do not have."""
        if self._are_faults_usual:
            return self._in_calls_alone(passing) is not None
        return self._has_any_fault(passing, is_strict=is_strict)

    def _has_any_fault(self, passing: TracedCase, *, is_strict: bool = False) -> bool:
        labels = self.labels
        if labels and labels.kind == "numbers":  # a judge may allow a number to come again
            labels = labels._replace(kind="colours")
        return first_fault(passing, labels, is_strict=is_strict) is not None

    def is_right_at_top_left(self, side: int) -> bool:
        """Does half this side pass, and no corner hole on this side make a call there go wrong?"""
        corners = list(itertools.product((0, side - 1), repeat=2))
        trials = [t for t in self.findings.trials if t.case.side == side and t.case.hole in corners]
        passed_sides = {trial.case.side for trial in self.findings.passed}
        if len(trials) < len(corners) or side // 2 not in passed_sides:
            return False
        for traced in map(self.get, trials):
            fault = first_fault(traced, self.labels)
            square = traced.square_of(fault.owner) if fault else None
            if square and square.row == square.col == self.layout.first:
                return False
        return True

    def writers(self, square: Square, corner: Corner) -> list[tuple[Line, ...]]:
        """The lines that rightly write this centre cell, in calls on squares like this one."""
        return self._writers[_Centre.of(square, corner)]

    @cached_property
    def _writers(self) -> dict[_Centre, list[tuple[Line, ...]]]:
        found = defaultdict(list)
        for traced in map(self.get, dict.fromkeys([*self._passing, *self.telling])):
            fault = first_fault(traced, self.labels)
            for step in traced.trace.steps[: fault.step if fault else None]:
                if step.kind == "write" and (square := traced.square_of(step.call)):
                    for corner in (c for c in CORNERS if square.centre(c) == step.cell):
                        found[_Centre.of(square, corner)].append(step.lines)
        return found


def can_trace(trial: Trial) -> bool:
    side = trial.case.side
    return side == trial.feed.side and side.bit_count() == 1 and 1 < side <= limits.TRACE_SIDE


def full_trace(program: Program, trial: Trial) -> Trace:
    """An empty one, if the program or this case cannot be traced."""
    trace = program.trace(trial.feed, full=True) if can_trace(trial) else None
    return trace or Trace(NO_RUN)


def _in_printing(outcome: Outcome) -> Fault | None:
    kinds = {problem.kind for problem in outcome.verdict.problems}
    if not outcome.is_finished or kinds & {"misplaced-hole", "lost-mark", "numbering"}:
        return None
    said = _("The board in memory is a tiling, but what is printed is not.")
    return Fault("wrong-output", f"{said} {outcome.verdict.problems[0]}", [], AFTER_THE_TRACE)
