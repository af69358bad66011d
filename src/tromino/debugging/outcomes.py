"""Judging one run: by what it printed, or failing that by the board in its memory."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy

from tromino.checking.answers import Expected, read_answer
from tromino.checking.answers.marks import EMPTY_MARKS
from tromino.checking.check import verdict_on
from tromino.checking.verdict import Problem, Verdict
from tromino.classic.narration import order_in_words
from tromino.classic.steps import Order
from tromino.clock import Clock
from tromino.debugging.convention import Case, Convention, Trial
from tromino.errors import InputError
from tromino.formats.digits import separated
from tromino.judges.catalogue import judge_named
from tromino.language import _, quoted
from tromino.model.piece import CORNERS, UNCOVERED, first_cells
from tromino.programs.runs import Feed, Run, asks_for_more, bad_ending
from tromino.programs.sources import Source
from tromino.solving import tile

# A line of a trace can be as wide as a board of this side, and letters run out above twice it.
_SMALL_SIDE = 4


class Runner(Protocol):
    source: Source

    def run(self, feed: Feed) -> Run: ...
    def boards_in_memory(self, feed: Feed) -> list[list[list[str]]]: ...


class Outcome(NamedTuple):
    trial: Trial
    run: Run
    verdict: Verdict
    from_memory: bool = False

    def __bool__(self) -> bool:
        return self.verdict.valid

    @property
    def kind(self) -> str:
        """Passed, wrong, unreadable, or how the run ended: a stable word."""
        if self:
            return "passed"
        if self.run.ending != "finished":
            return self.run.ending
        return "unreadable" if self.verdict.problems[0].kind == "unreadable" else "wrong"


@dataclass
class Examiner:
    """One program, held to one convention."""

    runner: Runner
    convention: Convention
    order: Order | None = None  # in which the pieces must be numbered
    hole_mark: str = ""  # that it has been seen to print, unless it leaves its hole empty

    def outcome(self, trial: Trial) -> Outcome:
        run = self.run(trial)
        verdict = self.verdict(trial, run)
        if not (verdict or self.convention.judge) and self._may_be_in_memory(
            trial.case, run, verdict
        ):
            found = (
                on_board(board, trial.case) for board in self.runner.boards_in_memory(trial.feed)
            )
            if (best := min(found, key=_faults, default=None)) is not None and (
                best or trial.case.side <= 8
            ):
                return Outcome(trial, run, self._in_order(best, trial.case), from_memory=True)
        return Outcome(trial, run, verdict)

    def run(self, trial: Trial) -> Run:
        """A program that prints its board and then waits for Enter has finished."""
        run = self.runner.run(trial.feed)
        is_waiting = asks_for_more(run) and not self.convention.judge
        if is_waiting and on_output(run.stdout, trial.case).shape:
            return run._replace(ending="finished", lines=())
        return run

    def verdict(self, trial: Trial, run: Run) -> Verdict:
        problem = bad_ending(run, trial.feed.seconds)
        if self.convention.judge:
            judge = judge_named(self.convention.judge)
            return (
                Verdict((problem,))
                if problem
                else judge.check(judge.boards(trial.feed.stdin), run.stdout)
            )
        if problem:
            return Verdict((problem,))
        verdict = on_output(run.stdout, trial.case)
        if trial.case.side == 2 and self._counts_from_zero(verdict):
            verdict = replace(verdict, problems=())
        return self._in_order(self._with_its_mark(verdict), trial.case)

    def _with_its_mark(self, verdict: Verdict) -> Verdict:
        """A program that marks its hole, and then covers the mark, leaves another cell empty."""
        if not (verdict and verdict._answer and verdict.holes):
            return verdict
        mark = verdict._answer.hole_mark
        if mark not in EMPTY_MARKS:
            self.hole_mark = self.hole_mark if mark.isdecimal() else mark
        elif self.hole_mark:
            message = _(
                "{cell} is left empty, and no cell has the {mark} that marks its hole in other "
                "cases.",
                cell=verdict.holes[0],
                mark=quoted(self.hole_mark),
            )
            return replace(verdict, problems=(Problem("lost-mark", message, verdict.holes),))
        return verdict

    def _may_be_in_memory(self, case: Case, run: Run, verdict: Verdict) -> bool:
        answer = verdict._answer
        if run.ending != "finished":
            return False
        if case.side > 2 * _SMALL_SIDE:
            return answer is None or answer.lettered
        return answer is None and not re.search(
            rb"(?:-?\d+\W{1,9}){%d}" % (case.side**2 - 2), run.stdout
        )

    def _counts_from_zero(self, verdict: Verdict) -> bool:
        """Three zeros on 2×2 are a piece if they are one on 4×4 too."""
        if [problem.kind for problem in verdict.problems] != ["uncovered"] or verdict.piece_count:
            return False
        larger = self.convention.trial(Case(4, (0, 1) if self.convention.takes_hole else None))
        found = on_output(self.runner.run(larger.feed).stdout, larger.case)
        if (answer := found._answer) is None or answer.zero_is_a_piece:
            return bool(answer)
        # If that board is wrong too, zeros on its centre piece are enough.
        centre = answer.grid[1:3, 1:3]
        return bool((centre == UNCOVERED).sum() == 3 and (answer.grid > 0).sum() > 6)

    def _in_order(self, verdict: Verdict, case: Case) -> Verdict:
        answer = verdict._answer
        if not (self.order and verdict and verdict.holes):
            return verdict
        model = numpy.asarray(tile(case.side, verdict.holes[0], order=self.order))
        if answer is None:
            numbers = model * (verdict.order == self.order)
        else:
            numbers = numpy.append(UNCOVERED, answer.marks)[answer.grid.clip(0)]
        if not (cells := first_cells((numbers != model) & (model > 0))):
            return verdict
        message = _(
            "The tiling is valid, but not numbered in the order {order}: {cell} should be "
            "{number}.",
            order=order_in_words(self.order),
            cell=cells[0],
            number=model[cells[0]],
        )
        return replace(verdict, problems=(Problem("numbering", message, cells),))


def on_output(output: bytes, case: Case) -> Verdict:
    """As leniently as `check` reads."""
    try:
        return _checked(output.decode() if output.isascii() else output, case)
    except InputError as error:
        return _run_together(output, case) or Verdict((Problem("unreadable", str(error)),))


def on_board(board: list[list[str]], case: Case) -> Verdict:
    with suppress(InputError):
        return _checked(board, case)
    return Verdict((Problem("unreadable", ""),))


def _checked(answer: object, case: Case) -> Verdict:
    holes = case.hole and [case.hole]
    expected = Expected((case.side, case.side), holes, tail=case.side <= _SMALL_SIDE)
    return verdict_on(read_answer(answer, expected, Clock()), expected)


def _faults(verdict: Verdict) -> int:
    return sum(len(problem.cells) or 10**6 for problem in verdict.problems)


def _run_together(output: bytes, case: Case) -> Verdict | None:
    """Numbers too wide for their columns cannot be read, but a classic tiling's can be known."""
    digits = b"".join(output.split())
    for order, text in (
        _classic_digits(case) if case.hole and len(digits) > case.side**2 > 16 else ()
    ):
        before, after = text.split(b"X")
        if any(before + mark + after in digits for mark in (b"-1", b"0", b"X", b"x", b"*", b"#")):
            return Verdict(
                shape=(case.side, case.side), holes=(case.hole,) if case.hole else (), order=order
            )
    return None


def _classic_digits(case: Case) -> Iterator[tuple[Order, bytes]]:
    for order in itertools.permutations(CORNERS):
        grid = numpy.asarray(tile(case.side, case.hole, order=order))
        yield order, b"".join(separated(grid, b" ", b"X").split())
