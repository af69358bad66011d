"""Running a program on its cases, smallest first."""

import contextvars
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tromino import limits
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.convention import Trial, trials_of
from tromino.debugging.outcomes import Outcome
from tromino.debugging.requests import Request
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case, usual_cases
from tromino.language import _
from tromino.threads import Job, in_parallel


class Patience(NamedTuple):
    """After how many cases the rest are not run."""

    failures: float = math.inf
    costly: float = 3  # that went on until they met a limit


_USUAL_PATIENCE = Patience()


class Tally(NamedTuple):
    side: int
    passed: int
    total: int


@dataclass
class Findings:
    trials: list[Trial]  # that a right program would pass
    passed: list[Trial] = field(default_factory=list)
    failed: Outcome | None = None  # the first
    doubted: list[Outcome] = field(default_factory=list)  # the first of each side
    ran: int = 0  # how many of the trials
    unchecked_side: int = 0  # from which on no case could be judged
    passes_own_case: bool = False  # with its own hole, though not with one that was overridden

    def note(self, outcome: Outcome) -> None:
        self.ran += 1
        doubted_sides = [other.trial.case.side for other in self.doubted]
        if outcome:
            self.passed.append(outcome.trial)
        elif not outcome.doubt and self.failed is None:
            self.failed = outcome
        elif outcome.doubt and outcome.trial.case.side not in doubted_sides:
            self.doubted.append(outcome)

    @property
    def open_doubt(self) -> Outcome | None:
        """One that leaves too little to call a program right, though nothing fails.

        Most mistakes show only from side 4 or 8. To stop short of that takes a limit of its own.
        """
        in_doubt = {found.trial.case.side for found in self.doubted}
        reached = max({trial.case.side for trial in self.passed} - in_doubt, default=0)
        for doubted in self.doubted:
            (side, _hole), feed = doubted.trial
            stops_short = reached < min(side, EVERY_HOLE_SIDE)
            if stops_short or (side == EVERY_HOLE_SIDE and not feed.override):
                is_explained = doubted.is_limit or doubted.kind == "timeout"
                return None if reached > 2 and is_explained else doubted
        return None


def run_cases(
    judge: Callable[[Trial], Outcome],
    trials: list[Trial],
    *,
    every_case: bool,
    is_parallel: bool = False,
    patience: Patience = _USUAL_PATIENCE,
) -> Findings:
    """The one loop over cases, for `grade`, `debug` and `mark`."""
    found, costly = Findings(trials), 0
    for side, group in itertools.groupby(trials, lambda trial: trial.case.side):
        for outcome in at_once(judge, group) if is_parallel else map(judge, group):
            found.note(outcome)
            if outcome:
                continue
            if outcome.is_costly:
                costly += 1
            is_too_large = side > EVERY_HOLE_SIDE or outcome.is_limit
            if outcome.doubt and (is_too_large or costly >= patience.costly):
                found.unchecked_side = side
                return found
            most_costly = patience.costly if every_case or outcome.doubt else 1
            if costly >= most_costly or found.ran - len(found.passed) >= patience.failures:
                return found
        if found.failed is not None and not every_case:
            break
    return found


def at_once(judge: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
    context = contextvars.copy_context()  # which holds the language of the messages
    return in_parallel(lambda job: context.copy().run(judge, job), jobs)


def examine(examiner: TraceExaminer, request: Request) -> Findings:
    """With no task. An overridden case is held against a program only as far as that is fair."""
    habits, most_side = examiner.habits, request.most_side or limits.PROGRAM_SIDE
    judge, trials = cache(examiner.outcome), habits.trials(most_side)
    own = run_cases(judge, habits.own_trials(most_side), every_case=False)
    at_home = [trial for trial in trials if trial.case.side == habits.own_side]
    is_parallel = examiner.program.runs_at_once and habits.keeps_board
    home = run_cases(judge, at_home, every_case=False, is_parallel=is_parallel)

    def judge_fairly(trial: Trial) -> Outcome:
        outcome = judge(trial)
        is_away = habits.own_side and trial.case.side != habits.own_side
        if outcome or outcome.doubt or not is_away:
            return outcome
        if home.failed is None or trial.case.side > habits.own_side:
            why = _("It is written for side {side}.", side=habits.own_side)
            return outcome._replace(doubt=why, is_limit=trial.case.side > habits.own_side)
        return outcome

    found = run_cases(judge_fairly, trials, every_case=request.every_case, is_parallel=is_parallel)
    found.passes_own_case = bool(own.passed) and own.failed is None and found.failed is not None
    if own.failed is not None and (found.failed is None or not habits.promises_any_hole):
        side, found.failed = own.failed.trial.case.side, own.failed
        found.passed = [trial for trial in found.passed if trial.case.side < side]
    if not found.passed and found.failed is None:
        found.passed, found.doubted = own.passed, found.doubted + own.doubted
    fair = [t for t in trials if not habits.own_side or t.case.side <= habits.own_side]
    found.trials = [*fair, *own.trials]
    return found


def tallies(request: Request, passed: list[Trial]) -> tuple[Tally, ...]:
    """The same sides and totals for every program, whichever cases it could be given."""
    if request.task:
        cases = [trial.case for trial in trials_of(request.task, request.most_side)]
        done = Counter(trial.case.side for trial in passed)
    else:
        cases = usual_cases(request.most_side or limits.PROGRAM_SIDE)
        done = Counter(case.side for case in _distinct(passed))
    totals = Counter(case.side for case in cases)
    return tuple(
        Tally(side, min(done[side], total), total) for side, total in sorted(totals.items())
    )


def _distinct(trials: list[Trial]) -> list[Case]:
    """A case with the program's own hole counts once, however many seeds it had."""
    own = {trial.case for trial in trials if trial.case.hole is None}
    return [*own, *(trial.case for trial in trials if trial.case.hole is not None)]
