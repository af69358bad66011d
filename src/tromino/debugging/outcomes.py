"""How one case went."""

from dataclasses import replace
from typing import NamedTuple, Protocol, Self

import numpy

from tromino.checking.verdict import Problem, Verdict
from tromino.classic.narration import order_in_words
from tromino.classic.steps import Order
from tromino.debugging.convention import Trial
from tromino.language import _
from tromino.model.piece import UNCOVERED, first_cells
from tromino.programs.program import Program
from tromino.programs.runs import Run
from tromino.solving import tile


class Outcome(NamedTuple):
    trial: Trial
    run: Run
    verdict: Verdict
    doubt: str = ""  # why the case could not be judged; then the verdict counts for nothing
    is_limit: bool = False  # the doubt holds for all of this side, and for the larger ones
    is_in_print: bool = False  # the recursion was right, and what followed was not

    def __bool__(self) -> bool:
        return self.verdict.valid and not self.doubt

    @property
    def is_finished(self) -> bool:
        """Is it judged by its board, and not by how its run ended?"""
        return self.kind in ("passed", "wrong", "unreadable")

    @property
    def is_costly(self) -> bool:
        """Did its run go on until it met a limit?"""
        return self.kind in ("timeout", "endless-output", "memory")

    @property
    def kind(self) -> str:
        """Passed, wrong, unreadable, or how the run ended: a stable word."""
        if self.verdict:
            return "passed"
        kind = self.verdict.problems[0].kind
        return kind if kind in (self.run.ending, "unreadable") else "wrong"


class Examiner(Protocol):
    """Judges one program, case by case."""

    program: Program

    def outcome(self, trial: Trial) -> Outcome: ...

    def of_edit(self, program: Program, failed: Outcome) -> Self:
        """For the same program with a small change, which is to mend this failure."""


def in_order(verdict: Verdict, order: Order | None) -> Verdict:
    """A valid print, held to the classic numbering too."""
    if not (order and verdict and verdict.holes and verdict.shape):
        return verdict
    answer, model = (
        verdict._answer,
        numpy.asarray(tile(verdict.shape[0], verdict.holes[0], order=order)),
    )
    if answer is None:
        numbers = model if verdict.order == order else numpy.zeros_like(model)
    else:
        numbers = numpy.append(UNCOVERED, answer.marks)[answer.grid.clip(0)]
    if not (cells := first_cells((numbers != model) & (model > 0))):
        return verdict
    message = _(
        "The tiling is valid, but not numbered in the order {order}: {cell} should be {number}.",
        order=order_in_words(order),
        cell=cells[0],
        number=model[cells[0]],
    )
    return replace(verdict, problems=(Problem("numbering", message, cells),))
