"""Grading any command on a judge's cases, smallest first."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from tromino.checking.verdict import FullVerdict
from tromino.clock import Progress
from tromino.debugging.convention import Trial
from tromino.debugging.examining import Patience, run_cases
from tromino.debugging.outcomes import Outcome
from tromino.judges.catalogue import Judge, judge_named
from tromino.programs import commands
from tromino.programs.runs import Feed, Run, bad_ending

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
    judge, numbers = judge_named(name), iter(trials)
    results: list[Result] = []

    def outcome(trial: Trial) -> Outcome:
        result = _result(judge, next(numbers), trial.feed, command, timeout)
        results.append(result.summary())
        if progress:
            progress(len(results) / len(trials))
        return Outcome(trial, result.run, result.verdict)

    patience = Patience(failures=math.inf if go_on else 1, costly=math.inf)
    failed = run_cases(outcome, list(trials.values()), every_case=True, patience=patience).failed
    if failed is None:
        return results, None
    first = next(result for result in results if not result.verdict)
    return results, first._replace(run=failed.run, verdict=failed.verdict)


def _result(judge: Judge, case: int, feed: Feed, command: Sequence[str], timeout: float) -> Result:
    boards = judge.boards(feed.stdin)
    run = commands.run(command, feed.stdin.encode(), commands.Limits(timeout, feed.most_bytes))
    guilty = None
    if problem := bad_ending(run, timeout):
        verdict = FullVerdict(problems=(problem,))
    else:
        number, verdict = judge.check_in_turn(boards, run.stdout)
        guilty = number + 1 if len(boards) > 1 else None  # the first line is their count
    return Result(case, feed.stdin, run, verdict, guilty)
