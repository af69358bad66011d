"""Grading any command on a judge's cases, smallest first."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from tromino.checking.verdict import FullVerdict
from tromino.clock import Progress
from tromino.debugging.cases import Patience, run_cases
from tromino.debugging.convention import Trial
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import plan_of
from tromino.judges.demands import NO_DEMANDS
from tromino.judges.tasks import Task
from tromino.programs import commands
from tromino.programs.runs import Feed, Run

_KEPT_CELLS = 100


class Result(NamedTuple):
    case: int  # from 1
    input: str
    run: Run
    verdict: FullVerdict
    guilty_line: int | None = None  # of an input with several boards, from 1

    @property
    def outcome(self) -> str:
        if self.run.ending != "finished":
            return self.run.ending
        return "passed" if self.verdict else "wrong"

    def summary(self) -> "Result":
        """Without the output and the board, which are too large to keep for every case."""
        problems = tuple(
            problem._replace(cells=problem.cells[:_KEPT_CELLS]) for problem in self.verdict.problems
        )
        return self._replace(run=self.run._replace(stdout=b""), verdict=FullVerdict(problems))

    def to_dict(self) -> dict[str, Any]:
        return {
            "case": self.case,
            "input": self.input,
            "outcome": self.outcome,
            "seconds": round(self.run.seconds, 3),
            "problems": self.verdict.to_dict()["problems"],
        }


def grade(
    name: str,
    trials: dict[int, Trial],
    command: Sequence[str],
    timeout: float,
    *,
    go_on: bool,
    progress: Progress | None = None,
) -> tuple[list[Result], Result | None]:
    """A summary of each case that was run, and the first failure in full."""
    judge = Judge(_Command(command), plan_of(Task(judge=name), NO_DEMANDS))
    numbers, results = iter(trials), list[Result]()

    def outcome(trial: Trial) -> Outcome:
        found = judge.outcome(trial)
        # The first line of an input with several boards is their count.
        guilty_line = found.guilty_board + 1 if found.guilty_board else None
        result = Result(next(numbers), trial.feed.stdin, found.run, found.verdict, guilty_line)
        results.append(result.summary())
        if progress:
            progress(len(results) / len(trials))
        return found

    timed = [Trial(case, feed._replace(timeout=timeout)) for case, feed in trials.values()]
    patience = Patience(failures=math.inf if go_on else 1, costly=math.inf)
    failed = run_cases(outcome, timed, every_case=True, patience=patience).failed
    if failed is None:
        return results, None
    first = next(result for result in results if not result.verdict)
    return results, first._replace(run=failed.run, verdict=failed.verdict)


class _Command(NamedTuple):
    words: Sequence[str]

    def run(self, feed: Feed) -> Run:
        allowed = commands.Limits(feed.seconds, feed.most_bytes)
        return commands.run(self.words, feed.stdin.encode(), allowed, None)
