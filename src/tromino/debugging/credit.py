"""The points for the recursion: on which of a task's cases does it make the right pieces?

A case has right pieces if its output passes. If that fails, the case goes in however the program
takes it, so that its format plays no part. The pieces count only if the program makes them by
dividing and conquering, which `dividing.py` tells.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.checking.verdict import FullVerdict
from tromino.debugging.cases import Results, Tally, run_cases, tallies
from tromino.debugging.convention import Trial
from tromino.debugging.dividing import Evidence, Probe, evidence_from
from tromino.debugging.findings import Finding, Id
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.requests import Request
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case
from tromino.programs.runs import NO_RUN
from tromino.programs.traces import Trace

_SMALLEST_DIVIDED = 4  # side. On 2×2 there is only one piece


class Credit(NamedTuple):
    sides: tuple[Tally, ...] | None  # None if the teacher must decide
    note: Finding | None = None
    is_rejected: bool = False  # it has a recursion and some right pieces, but earns nothing


class _Pieces(NamedTuple):
    """How the cases went in one way of giving them."""

    judge: Judge
    trials: list[Trial]
    right: list[Trial]
    doubts: tuple[Finding, ...] = ()  # why the others may be right too


def for_recursion(
    judge: Judge, request: Request, printed: Results, own_plan: Callable[[], Plan | None]
) -> Credit:
    """Work out the credit. `printed` is how the cases went under `judge`, which is the task's."""
    nothing = tallies(request, [])
    if not judge.program.outline.has_recursion:
        return Credit(nothing, Id.NO_POINTS_FOR_RECURSION())
    if printed.trials[-1].case.side < _SMALLEST_DIVIDED:
        printed = run_cases(judge.outcome, judge.plan.trials(_SMALLEST_DIVIDED), every_case=True)
    by_task = _Pieces(judge, printed.trials, printed.passed)
    ways = [by_task]
    if len(printed.passed) < len(printed.trials):
        ways.append(_in_own_format(by_task, own_plan(), printed))
    right = [trial for way in ways for trial in way.right]
    doubts = ways[-1].doubts

    # A program in another format may pass a case of the task by luck, so its own format goes first.
    probe = next(filter(None, (_probe(way, way.right) for way in reversed(ways))), None)
    if probe is None and not doubts:
        return Credit(nothing, Id.ONLY_SOLVES_2X2() if right else None, is_rejected=bool(right))
    # With no right case, the calls can still show that they would earn nothing.
    evidence = _evidence(probe or _probe(ways[-1], ways[-1].trials))
    if evidence.divides == "no":
        return Credit(nothing, Id.DOES_NOT_DIVIDE(reasons=[evidence.reason]), is_rejected=True)
    if doubts or evidence.divides == "unknown":
        return Credit(None, Id.NOT_FOLLOWED(reasons=doubts or [evidence.reason]))
    lacks_sides = len(ways[-1].trials) < len(printed.trials)
    note = Id.NOT_EVERY_SIDE(reasons=[Id.WRITTEN_FOR_SIDE(side=ways[-1].judge.plan.own_side)])
    return Credit(tallies(request, right), note if lacks_sides else None)


def evidence_once_fixed(judge: Judge, request: Request) -> Evidence:
    """Tell whether a program that passes every case under this judge divides and conquers."""
    most_side = judge.plan.trials(request.most_side)[-1].case.side
    trials = judge.plan.trials(max(most_side, _SMALLEST_DIVIDED))
    return _evidence(_probe(_Pieces(judge, trials, trials), trials))


def _evidence(probe: Probe | None) -> Evidence:
    return evidence_from(probe) if probe else Evidence("unknown", Id.TAKES_NO_OTHER_CASES())


def _probe(way: _Pieces, among: list[Trial]) -> Probe | None:
    """Choose a case on side 8 or else 4, and those to compare it with."""
    fitting = [t for t in among if _SMALLEST_DIVIDED <= t.case.side <= EVERY_HOLE_SIDE]
    large = max(fitting, key=lambda trial: trial.case.side, default=None)
    if large is None:
        return None
    half, hole = large.case.side // 2, large.case.hole
    small = next((t for t in [*among, *way.trials] if t.case.side == half), None)
    opposite = hole and Case(2 * half, (hole[0] ^ half, hole[1] ^ half))  # across the centre
    other_hole = next((trial for trial in way.trials if trial.case == opposite), None)
    return small and Probe(way.judge, large, small, way.trials[0], other_hole)


def _in_own_format(by_task: _Pieces, plan: Plan | None, printed: Results) -> _Pieces:
    """Try the cases that the task's judge did not pass."""
    cases = [trial.case for trial in by_task.trials]
    if plan is None or not _can_be_given(plan, cases):
        if _probe(by_task, by_task.right) or _fails_in_recursion(by_task.judge, printed):
            return by_task._replace(right=[])  # it takes the task's format, and is just wrong
        return by_task._replace(right=[], doubts=(Id.TAKES_NO_OTHER_CASES(),))
    referee = _Referee(Judge(by_task.judge.program, plan))
    trials = {case: _trial(plan, case) for case in cases if plan.takes(case.side)}
    passed = {trial.case for trial in by_task.right}
    to_try = [trial for case, trial in trials.items() if case not in passed]
    is_parallel = referee.judge.program.runs_at_once
    results = run_cases(referee.outcome, to_try, every_case=True, is_parallel=is_parallel)
    pieces = _Pieces(referee.judge, list(trials.values()), results.passed)
    results = replace(results, passed=[*results.passed, *by_task.right])
    doubted = results.open_doubt if results.failed is None else None
    if doubted is None:
        return pieces
    # If a case of the task passes, the program takes that format, and the others are just wrong.
    if printed.passed and doubted.doubt and doubted.doubt.id is not Id.LABELS_MEET:
        return pieces
    return pieces._replace(doubts=doubted.reasons)


def _fails_in_recursion(judge: Judge, printed: Results) -> bool:
    assert printed.failed is not None
    return any(trace.is_cut_short for trace in judge.program.traces(printed.failed.trial.feed))


class _Referee:
    """Passes a case if its pieces are right, whatever follows them."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self._untraced = Judge(judge.program, replace(judge.plan, function=""))

    def outcome(self, trial: Trial) -> Outcome:
        # Tracing a large board is slow, so its output is tried first.
        is_large = trial.case.side > limits.TRACE_SIDE and not trial.feed.override
        if not (is_large and self.judge.plan.prints and self._untraced.outcome(trial)):
            outcome = self.judge.outcome(trial)
            if not (outcome or outcome.has_right_pieces):
                return outcome
        return Outcome(trial, Trace(NO_RUN), FullVerdict())


def _can_be_given(plan: Plan, cases: list[Case]) -> bool:
    takes_sides = not plan.own_side or plan.takes_other_sides
    return takes_sides and (plan.takes_any_hole or cases[0].hole is None)


def _trial(plan: Plan, case: Case) -> Trial:
    """Give a corner to a program that cannot run without a hole, where the task gives none."""
    if case.hole is None and (plan.own_side or plan.convention.takes_hole):
        case = case._replace(hole=(0, 0))
    return plan.trial(case)
