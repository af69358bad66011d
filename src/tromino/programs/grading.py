"""Grading a program on a judge's cases, smallest first."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tromino.checking.verdict import Verdict
from tromino.clock import Progress
from tromino.judges.catalogue import Judge
from tromino.programs import running
from tromino.programs.runs import Run, bad_ending, output_limit

_KEPT_CELLS = 100


class Result(NamedTuple):
    case: int  # from 1
    input: str
    run: Run
    verdict: Verdict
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
        return self._replace(run=self.run._replace(stdout=b""), verdict=Verdict(problems))

    def to_dict(self) -> dict[str, Any]:
        return {
            "case": self.case,
            "input": self.input,
            "outcome": self.outcome,
            "seconds": round(self.run.seconds, 3),
            "problems": self.verdict.to_dict()["problems"],
        }


def grade_case(
    judge: Judge, case: int, task: str, command: Sequence[str], timeout: float
) -> Result:
    boards = judge.boards(task)
    most = output_limit(sum(board.rows * board.cols for board in boards))
    run = running.run(command, task.encode(), running.Limits(timeout, most))
    guilty = None
    if problem := bad_ending(run, timeout):
        verdict = Verdict(problems=(problem,))
    else:
        number, verdict = judge.check_in_turn(boards, run.stdout)
        guilty = number + 1 if len(boards) > 1 else None  # the first line is their count
    return Result(case, task, run, verdict, guilty)


def grade(
    judge: Judge,
    cases: dict[int, str],
    command: Sequence[str],
    timeout: float,
    *,
    go_on: bool,
    progress: Progress | None = None,
) -> tuple[list[Result], Result | None]:
    """A summary of each case that was run, and the first failure in full."""
    results, first_failure = [], None
    for number, task in cases.items():
        result = grade_case(judge, number, task, command, timeout)
        if not result.verdict and first_failure is None:
            first_failure = result
        results.append(result.summary())
        if progress:
            progress(len(results) / len(cases))
        if first_failure and not go_on:
            break
    return results, first_failure
