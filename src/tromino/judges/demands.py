"""What a task demands of a printed tiling beyond being one: its hole's mark and its labels."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy

from tromino.checking.verdict import FullVerdict, Problem
from tromino.classic.narration import QUADRANTS
from tromino.classic.steps import Order
from tromino.formats.tables.symbols import FIRST_SYMBOL
from tromino.language import _, cell_list, quoted
from tromino.model.piece import UNCOVERED, first_cells
from tromino.solving import tile

Codes = tuple[str, ...]
"""The label of a piece by its gap, in the order of CORNERS."""

Labels = Literal["numbers", "colours"] | Codes

SLIPS = {"hole-mark", "labels", "numbering", "checker"}
"""The kinds of problem that a print can have though it shows a tiling."""


class Demands(NamedTuple):
    """None: any will do."""

    hole_mark: str | None = None
    labels: Labels | None = None
    order: Order | None = None  # in which the recursion must number the pieces
    first_number: int = 1  # of that numbering

    @property
    def codes(self) -> Codes:
        return self.labels if isinstance(self.labels, tuple) else ()

    @property
    def repeats_labels(self) -> bool:
        """Is one label on many pieces?"""
        return self.labels not in (None, "numbers")


NO_DEMANDS = Demands()


def held_to(verdict: FullVerdict, demands: Demands) -> FullVerdict:
    """A valid print, held to these demands too."""
    if not (verdict and verdict.holes):
        return verdict
    checks = _on_hole_mark, _on_numbers, _on_order
    problems = (check(verdict, demands) for check in checks)
    return replace(verdict, problems=tuple(problem for problem in problems if problem))


def _on_hole_mark(verdict: FullVerdict, demands: Demands) -> Problem | None:
    answer, due = verdict.answer, demands.hole_mark
    if answer is None or due in (None, answer.hole_mark):
        return None
    message = _(
        "It marks the hole with {found}; this homework marks it with {due}.",
        found=quoted(answer.hole_mark or " "),
        due=quoted(due),
    )
    return Problem("hole-mark", message, verdict.holes)


def _on_numbers(verdict: FullVerdict, demands: Demands) -> Problem | None:
    answer = verdict.answer
    if answer is None or demands.labels != "numbers" or (answer.marks < FIRST_SYMBOL).all():
        return None
    label = answer.cover.name(int(answer.marks.argmax()) + 1)
    message = _(
        "It labels a piece {label}; this homework gives each piece a number of its own.",
        label=quoted(label),
    )
    return Problem("labels", message)


def _on_order(verdict: FullVerdict, demands: Demands) -> Problem | None:
    order, answer = demands.order, verdict.answer
    if order is None or verdict.shape is None:
        return None
    model = numpy.asarray(tile(verdict.shape[0], verdict.holes[0], order=order))
    due = model - 1 + demands.first_number
    if answer is None:  # its numbers ran together, and only their order is known
        numbers = due if verdict.order == order else due + 1
    else:
        numbers = numpy.append(UNCOVERED, answer.marks)[answer.grid.clip(0)]
    if not (cells := first_cells((numbers != due) & (model > 0))):
        return None
    first = int(numbers[model > 0].min())
    if answer and first != demands.first_number and first < FIRST_SYMBOL:
        message = _(
            "It numbers the pieces from {found}; this homework numbers them from {due}.",
            found=first,
            due=demands.first_number,
        )
    else:
        message = _(
            "The tiling is valid, but not numbered in the order {order}: {cell} should be "
            "{number}.",
            order=", ".join(_(QUADRANTS[corner]) for corner in order),
            cell=cell_list(cells[:1]),
            number=due[cells[0]],
        )
    return Problem("numbering", message, cells)
