"""The points for the recursion: on which of a task's cases does the trace show the right pieces?

Each case goes in however the program takes it, so its format plays no part, and nor does its print.
A print that is right without such a trace earns nothing here. But where the program has a recursion
and the trace cannot speak for it, there is no number at all.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.checking.verdict import FullVerdict
from tromino.debugging.cases import Results, Tally, run_cases, tallies
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.requests import Request
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case
from tromino.model.piece import Cell
from tromino.programs.program import Program
from tromino.programs.runs import NO_RUN
from tromino.programs.traces import Trace

_CELLS_OF_A_CALL = range(3, 17)  # from one piece to a base case of 4×4
_DEEPEST = 8  # twice what halving needs; a search goes one deeper for each of the 21 pieces


class Credit(NamedTuple):
    sides: tuple[Tally, ...] | None  # None if the recursion could not be followed
    note: Finding | None = None
    is_unusual: bool = False  # its pieces are right, but its calls may not have found them


def for_recursion(
    program: Program, request: Request, printed: Results, plan: Plan | None
) -> Credit:
    """`printed` is how the same cases went by their output, and `plan` is the program's own."""
    if not program.outline.has_recursion:
        return Credit(tallies(request, []), Id.NO_POINTS_FOR_RECURSION())
    if plan is None or not plan.function:
        return _not_followed(Id.NEVER_TRACED())
    if not (plan.keeps_board or _crashes_in_recursion(Judge(program, plan))):
        return _not_followed(Id.WRITES_NO_BOARD())
    cases = [trial.case for trial in printed.trials]
    if not _can_be_given(plan, cases):
        return _not_followed(Id.TAKES_NO_OTHER_CASES())
    trials = [_trial(plan, case) for case in cases if plan.takes(case.side)]
    referee = _Referee(program, plan, {trial.case for trial in printed.passed})
    results = run_cases(referee.outcome, trials, every_case=True, is_parallel=program.runs_at_once)
    if results.failed is None and (doubted := results.open_doubt) is not None:
        return _not_followed(*doubted.reasons)
    shown = [trial for trial in results.passed if trial in referee.shown]
    sides = tallies(request, shown)
    for passed in printed.passed, results.passed:  # in the task's format, and in its own
        for by_print, by_trace in zip(tallies(request, passed), sides, strict=True):
            if by_trace.passed < by_print.passed == by_print.total:
                return _not_followed(Id.ONLY_PRINT_IS_RIGHT(side=by_print.side))
    note = Id.NOT_EVERY_SIDE(reasons=[Id.WRITTEN_FOR_SIDE(side=plan.own_side)])
    telling = [trial for trial in shown if trial.case.side == EVERY_HOLE_SIDE]
    is_unusual = bool(telling) and not _divides(referee.judge.trace(telling[0], full=True))
    return Credit(sides, note if len(trials) < len(cases) else None, is_unusual)


class _Referee:
    """Passes a case if its pieces are right, whatever follows them."""

    def __init__(self, program: Program, plan: Plan, printed_right: set[Case]) -> None:
        self.judge, self._printed_right = Judge(program, plan), printed_right
        self._untraced = Judge(program, replace(plan, function=""))
        self.shown = set[Trial]()  # the others that pass do so by their output alone

    def outcome(self, trial: Trial) -> Outcome:
        if not self._is_shown_by_output(trial):
            outcome = self.judge.outcome(trial)
            if not outcome.has_right_pieces:
                return outcome
        self.shown.add(trial)
        return Outcome(trial, Trace(NO_RUN), FullVerdict())

    def _is_shown_by_output(self, trial: Trial) -> bool:
        """Spare a large board its trace, if the recursion was seen to lay smaller ones rightly."""
        if trial.case.side <= limits.TRACE_SIDE or trial.feed.override:
            return False
        if all(other.case.side != limits.TRACE_SIDE for other in self.shown.copy()):
            return False
        if trial.case in self._printed_right:
            return True
        return bool(self.judge.plan.prints and self._untraced.outcome(trial))


def _crashes_in_recursion(judge: Judge) -> bool:
    """Return True if a bug ends the recursion, which may be why it was not seen to write."""
    outcome = judge.outcome(judge.plan.trials(None)[0])
    return outcome.is_failure and outcome.trace.is_cut_short


def _divides(trace: Trace) -> bool:
    """Return True if its calls on 8×8 go only a few deep, and most lay a few pieces at most.

    One that wraps a loop lays them all in one call, and one that copies a tiling lays none whole.
    """
    cells_of: defaultdict[int, set[Cell]] = defaultdict(set)
    for write in trace.writes:
        cells_of[write.call].add(write.cell)
    laid = [cells for cells in cells_of.values() if len(cells) in _CELLS_OF_A_CALL]
    depths: list[int] = []
    for call in trace.calls:
        depths.append(0 if call.parent is None else depths[call.parent] + 1)
    is_shallow = max(depths, default=0) <= _DEEPEST
    return is_shallow and 2 * len(set().union(*laid)) > len(trace.written)


def _not_followed(*reasons: Finding) -> Credit:
    return Credit(None, Id.NOT_FOLLOWED(reasons=reasons))


def _can_be_given(plan: Plan, cases: list[Case]) -> bool:
    takes_sides = not plan.own_side or plan.takes_other_sides
    return takes_sides and (plan.takes_any_hole or cases[0].hole is None)


def _trial(plan: Plan, case: Case) -> Trial:
    """Give a corner to a program that cannot run without a hole, where the task gives none."""
    if case.hole is None and (plan.own_side or plan.convention.takes_hole):
        case = case._replace(hole=(0, 0))
    return plan.trial(case)
