"""Full traces of one program, and the first wrong step in each."""

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from tromino import limits
from tromino.classic.steps import Square
from tromino.debugging import boards
from tromino.debugging.cases import Results
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Id
from tromino.debugging.inferring.layout import Layout, TracedCase, find_layout, traced_case
from tromino.debugging.judge import Judge
from tromino.debugging.locating.blame import first_fault, is_as_in_textbook
from tromino.debugging.locating.ledger import AFTER_THE_TRACE, Fault, Labels
from tromino.debugging.outcomes import Outcome
from tromino.debugging.task_outputs import REJECTED
from tromino.model.piece import CORNERS, Corner
from tromino.programs.program import Program
from tromino.programs.runs import NO_RUN, Line
from tromino.programs.traces import Trace

# Holes off every axis of symmetry, so that rows, columns and their directions can be told apart.
_TELLING = [(4, (0, 1)), (4, (3, 2)), (8, (2, 6)), (8, (7, 3))]
_MOST_COLOURS = 6


class _Centre(NamedTuple):
    """One of the four centre cells. A base case may write it on a line of its own."""

    corner: Corner
    is_on_two_by_two: bool

    @classmethod
    def of(cls, square: Square, corner: Corner) -> "_Centre":
        return cls(corner, is_on_two_by_two=square.side == 2)


class TracedCases:
    def __init__(self, judge: Judge, results: Results) -> None:
        self.judge, self.program, self.results = judge, judge.program, results
        self.trace = cache(lambda trial: self.trace_of(self.program, trial))

    def trace_of(self, program: Program, trial: Trial) -> Trace:
        """Trace this program or an edit of it in full. Return an empty trace if that fails."""
        traces = program.traces(trial.feed, full=True) if can_trace(trial) else []
        return self.judge.plan.layout.choose(traces or [Trace(NO_RUN)], trial.case)

    @cached_property
    def layout(self) -> Layout:
        """Return the plan's layout. A task has none, and then it is found here."""
        if not self.judge.plan.task:
            return self.judge.plan.layout
        return find_layout(list(map(self.trace, self.telling)))

    @cached_property
    def labels(self) -> Labels | None:
        """Tell what the program's labels must be like. Return None if it keeps no board."""
        plan, traced_cases = self.judge.plan, [self.get(trial) for trial in self.telling]
        texts = {text for traced in traced_cases for text in traced.trace.written.values()}
        if not (len(texts) > 1 if plan.task else plan.keeps_board):
            return None  # at most, it notes which cells are taken
        has_colours = plan.demands.repeats_labels or plan.has_palette
        if has_colours or (traced_cases and _has_few_labels(traced_cases[-1])):
            return "colours"
        return "own numbers" if plan.task else "numbers"

    @property
    def telling(self) -> list[Trial]:
        trials = [trial for trial in self.results.trials if can_trace(trial)]
        return [trial for trial in trials if trial.case in _TELLING] or trials[1:3] or trials

    @property
    def _passing(self) -> list[Trial]:
        return [trial for trial in self.results.passed if can_trace(trial)][-3:]

    def get(self, trial: Trial) -> TracedCase:
        return traced_case(self.trace(trial), self.layout, trial.case)

    def fault(self, outcome: Outcome) -> Fault | None:
        """Find the first step that left the final board wrong, if it works as the textbook does."""
        step = self.suspect_step(outcome)
        if step is None or step.cause in ("wrong-output", "shared-rows"):
            return step
        traced = self.get(outcome.trial)
        if self._are_faults_usual:
            return self._in_calls_alone(traced)
        return first_fault(traced, self.labels, only_lasting=True)

    def suspect_step(self, outcome: Outcome) -> Fault | None:
        """Find the first step that looks wrong. That is good enough to say where to look."""
        trace = self.trace(outcome.trial)
        # Unseeded random numbers, or memory that was never set, can make this another run.
        is_other_run = outcome.trace.has_returned and outcome.trace.written != trace.written
        if not (outcome.is_failure and trace.calls) or is_other_run:
            return None
        traced = self.get(outcome.trial)
        if not (outcome.is_in_print or self._is_tiled(traced)):
            if not all(is_as_in_textbook(self.trace(trial)) for trial in self._passing):
                return None  # the failing run may look like the textbook's only through its bug
            in_calls = self._in_calls_alone(traced) if self._are_faults_usual else None
            return in_calls or first_fault(traced, self.labels)
        # One piece that is a cell too far down and right tiles a 2×2 board that counts from 1.
        may_be_luck = traced.side == 2 and traced.layout.first == 1 and self.labels
        if may_be_luck and not any(self._is_tiled(self.get(trial)) for trial in self.telling):
            return None
        # Colours or codes may be wrong in memory already, and then the output only shows that.
        is_in_labels = {p.kind for p in outcome.verdict.problems} <= {"code", "reused-number"}
        return None if is_in_labels else _in_printing(outcome)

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
        trace = traced.trace
        if not (self.labels and trace.written) or trace.shares_rows or trace.is_copied:
            return False
        board = traced.board()
        has_own_numbers = len(board.labels) > traced.side**2 // 3
        is_labelled_right = has_own_numbers or self.labels != "own numbers"
        return is_labelled_right and bool(boards.verdict_on_board(board))

    def has_fault(self, passing: TracedCase) -> bool:
        """Return True for a fault of a kind that the runs which passed all along do not have."""
        if self._are_faults_usual:
            return self._in_calls_alone(passing) is not None
        return self._has_any_fault(passing, is_strict=True)

    def _has_any_fault(self, passing: TracedCase, *, is_strict: bool = False) -> bool:
        labels: Labels | None = "colours" if self.labels else None  # a judge may let numbers repeat
        return first_fault(passing, labels, is_strict=is_strict) is not None

    def writers(self, square: Square, corner: Corner) -> list[tuple[Line, ...]]:
        """List the lines that rightly write this centre cell, in calls on squares like this one."""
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


def _has_few_labels(traced: TracedCase) -> bool:
    """Return True for a few colours or codes. Labels that go by the depth agree in the corners."""
    board = traced.board()
    corners = set(board.with_hole()[:: traced.side - 1, :: traced.side - 1].ravel().tolist())
    is_few = traced.side >= 8 and len(set(traced.trace.written.values())) <= _MOST_COLOURS
    if not (is_few and traced.trace.has_returned and boards.is_mostly_pieces(board)):
        return False
    return len({label for label in corners if label > 0}) > 1


def _in_printing(outcome: Outcome) -> Fault | None:
    kinds = {problem.kind for problem in outcome.verdict.problems}
    if not outcome.is_finished or kinds & {"misplaced-hole", "lost-mark", "numbering"}:
        return None
    problem = Id.PROBLEM(problem=outcome.verdict.problems[0])
    # A checker may want a tiling to be printed in a form that tromino cannot read.
    findings = (problem,) if REJECTED in kinds else (Id.MISPRINTED(), problem)
    return Fault("wrong-output", findings, [], AFTER_THE_TRACE)
