"""Running a program on its cases, smallest first."""

import contextvars
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tromino import limits
from tromino.debugging import outputs
from tromino.debugging.convention import Trial, trials_of
from tromino.debugging.findings import Id
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.debugging.requests import Request
from tromino.debugging.task_outputs import CHECKER_ERROR
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case, usual_cases
from tromino.threads import Job, Result, in_parallel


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
class Results:
    trials: list[Trial]
    passed: list[Trial] = field(default_factory=list)
    failed: Outcome | None = None  # the first
    unchecked: list[Outcome] = field(default_factory=list)  # the first of each side
    ran: int = 0  # how many of the trials
    unread_side: int = 0  # the first on which a case passed in memory, but not by its output
    problem_kinds: set[str] = field(default_factory=set)  # of all the cases that fail
    checker_error: Outcome | None = None  # the first case on which the task's checker failed
    varies: bool = False  # another run of a case may give another board

    def note(self, outcome: Outcome) -> None:
        self.ran += 1
        side = outcome.trial.case.side
        kinds = {problem.kind for problem in outcome.verdict.problems}
        self.problem_kinds |= kinds if outcome.is_failure else set()
        if CHECKER_ERROR in kinds and self.checker_error is None:
            self.checker_error = outcome
        if outcome:
            self.passed.append(outcome.trial)
            if outcome.source == "memory" and not outcome.trial.feed.override:
                self.unread_side = self.unread_side or side
        elif outcome.is_failure and self.failed is None:
            self.failed = outcome
        elif outcome.doubt and all(other.trial.case.side != side for other in self.unchecked):
            self.unchecked.append(outcome)

    @property
    def open_doubt(self) -> Outcome | None:
        """Return a case that leaves too little known to call a program right, though none fails.

        Most bugs show only from side 4 or 8. To stop short of 8 takes a limit of the program's own,
        and to stop short of 4 is never enough. Many a right program refuses side 2.
        """
        in_doubt = {outcome.trial.case.side for outcome in self.unchecked}
        reached = max({trial.case.side for trial in self.passed} - in_doubt, default=0)
        for outcome in sorted(self.unchecked, key=_vagueness):
            is_telling = 2 < outcome.trial.case.side <= EVERY_HOLE_SIDE
            fails_others = outcome.doubt and outcome.doubt.id is Id.OWN_CASE_ONLY
            if reached < 4 or fails_others or (is_telling and not outcome.is_limit):
                return outcome
        return None

    @property
    def unchecked_side(self) -> int:
        """Return the side from which on no case passed for lack of a check, or 0."""
        reached = max((trial.case.side for trial in self.passed), default=0)
        sides = (outcome.trial.case.side for outcome in self.unchecked)
        return next((side for side in sides if side >= reached), 0)


def _vagueness(unchecked: Outcome) -> tuple[bool, bool, bool]:
    """Rank a doubt by how little it says of the program as its author runs it."""
    trial = unchecked.trial
    return unchecked.is_limit, trial.feed.override is not None, trial.case.side == 2


def run_cases(
    judge: Callable[[Trial], Outcome],
    trials: list[Trial],
    *,
    every_case: bool,
    is_parallel: bool = False,
    patience: Patience = _USUAL_PATIENCE,
) -> Results:
    """Judge the trials in turn. `grade`, `debug` and `mark` all use this one loop."""
    results, costly = Results(trials), 0
    for side, group in itertools.groupby(trials, lambda trial: trial.case.side):
        for outcome in at_once(judge, group) if is_parallel else map(judge, group):
            results.note(outcome)
            if outcome:
                continue
            if results.checker_error is not None or (outcome.doubt and side > EVERY_HOLE_SIDE):
                return results
            if outcome.doubt and outcome.is_costly and side == 2:
                break  # it may be asking, again and again, for a larger side
            costly += outcome.is_costly
            if costly >= (patience.costly if every_case or outcome.doubt else 1):
                return results
            if results.ran - len(results.passed) >= patience.failures:
                return results
        if results.failed is not None and not every_case:
            break
    return results


def at_once(judge: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    context = contextvars.copy_context()  # which holds the language of the messages
    return in_parallel(lambda job: context.copy().run(judge, job), jobs)


def examine(judge: Judge, request: Request) -> Results:
    """Run a program on all the cases of its plan."""
    trials = judge.plan.trials(request.most_side)
    # Under a task, each case has a time limit, and so must not be crowded by another.
    is_parallel = judge.program.runs_at_once and not judge.plan.task
    results = run_cases(
        judge.outcome, trials, every_case=request.every_case, is_parallel=is_parallel
    )
    failed = results.failed
    if failed is not None and failed.trial.case.hole is None and not judge.plan.task:
        # A case that is put in at the first call skips the rest of the program, which is wrong.
        results.passed = [t for t in results.passed if t.case.side < failed.trial.case.side]
    return results


def varies(judge: Judge, results: Results) -> bool:
    """Run one case twice more. Return True if another run may give a different board."""
    if results.failed is not None and results.failed.is_costly:
        return False
    ran = [trial for trial in results.trials[: results.ran] if trial.case.side <= EVERY_HOLE_SIDE]
    if not ran:
        return False
    first, second = (judge.outcome(ran[-1]) for _time in range(2))
    if first.run.lacks_seeds:  # its seed may be the time, which has not changed yet
        return True
    if first.run.stdout == second.run.stdout:
        return False
    # Much else than the board may differ, such as a time that it prints.
    return bool(first) != bool(second) or _labels_in(first, judge) != _labels_in(second, judge)


def _labels_in(outcome: Outcome, judge: Judge) -> object:
    answer = outputs.on_output(outcome.run.stdout, outcome.trial.case, judge.plan.demands).answer
    return answer and (answer.grid.tolist(), answer.marks.tolist())


def tallies(request: Request, passed: list[Trial]) -> tuple[Tally, ...]:
    """Count the cases of each side. Every program has the same totals, whatever it was given."""
    if request.task:
        cases = [trial.case for trial in trials_of(request.task, request.most_side)]
        done = Counter(trial.case.side for trial in passed)
    else:
        cases = usual_cases(request.most_side or limits.PROGRAM_SIDE)
        done = Counter(case.side for case in distinct_cases(passed))
    totals = Counter(case.side for case in cases)
    return tuple(
        Tally(side, min(done[side], total), total) for side, total in sorted(totals.items())
    )


def distinct_cases(trials: list[Trial]) -> list[Case]:
    """Count a program's own hole once for all its seeds, and only where it was given no other."""
    given = [trial.case for trial in trials if trial.case.hole is not None]
    own = {trial.case for trial in trials} - {*given, *(Case(case.side, None) for case in given)}
    return [*own, *given]
