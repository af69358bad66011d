"""The recursion in words, down to a chosen depth."""

from collections.abc import Iterator
from typing import NamedTuple

from tromino.classic.steps import (
    Enter,
    Leave,
    Order,
    Place,
    Square,
    Step,
    centre_piece,
    pieces_in_square,
    smaller_puzzle,
    steps,
)
from tromino.errors import InputError
from tromino.language import N_, _, cell_list
from tromino.model.board import Board
from tromino.model.piece import Cell, Corner

# The page fills in these same sentences, so they use only plain {name} placeholders.
SENTENCES = {
    "enter": N_("The {side}×{side} square at {at} has its taken cell {taken} in {quadrant}."),
    "place": N_(
        "Piece {number} goes in the centre, on {cells}, so that each quadrant has one taken cell."
    ),
    "last": N_("Piece {number} covers the other three cells: {cells}."),
    "leave": N_("The {side}×{side} square at {at} is covered."),
    "assumed": N_(
        "The {side}×{side} square at {at} has one taken cell, {taken}, so by induction "
        "it can be covered: pieces {first} to {last}."
    ),
    "assumed_last": N_(
        "The 2×2 square at {at} has one taken cell, {taken}, so piece {first} covers the rest."
    ),
    "tally": N_("T(n) = 4T(n/2) + 1 and T(1) = 0 give T(n) = (n² − 1)/3, so T({side}) = {pieces}."),
}
QUADRANTS: dict[Corner, str] = {
    "tr": N_("quadrant 1 (top right)"),
    "tl": N_("quadrant 2 (top left)"),
    "bl": N_("quadrant 3 (bottom left)"),
    "br": N_("quadrant 4 (bottom right)"),
}


class Assumed(NamedTuple):
    """A whole call taken as done: the induction hypothesis."""

    square: Square
    taken: Cell
    depth: int
    first: int
    last: int


def steps_to_depth(board: Board, order: Order, depth: int | None) -> Iterator[Step | Assumed]:
    """The steps of the top `depth` levels. The calls below are not run, however large they are."""
    every_step = steps(board, order=order)  # refuses a board that is not classic
    if depth is None:
        return every_step
    if depth < 0:
        raise InputError(_("The depth must be 0 or more."))

    def visit(square: Square, taken: Cell, first: int, level: int) -> Iterator[Step | Assumed]:
        if square.side == 1:
            return
        if level == depth:
            yield Assumed(square, taken, level, first, first + pieces_in_square(square.side) - 1)
            return
        yield Enter(square, taken, level)
        yield Place(square, taken, level, centre_piece(square, taken, first))
        for turn, corner in enumerate(order):
            number = first + 1 + turn * pieces_in_square(square.side // 2)
            yield from visit(*smaller_puzzle(square, taken, corner), number, level + 1)
        yield Leave(square, level)

    return visit(Square(0, 0, board.rows), board.holes[0], 1, 0)


def calls_to_depth(side: int, depth: int | None) -> int:
    """How many calls `steps_to_depth` shows or assumes."""
    return pieces_in_square(side if depth is None else min(side, 2 ** min(max(depth, 0) + 1, 64)))


def last_piece(step: Step | Assumed) -> int | None:
    """The highest number on the board after this step, if the step lays any piece."""
    if isinstance(step, Place):
        return step.piece.number
    return step.last if isinstance(step, Assumed) else None


def sentence(step: Step | Assumed) -> str:
    square = step.square
    values: dict[str, object] = {"side": square.side, "at": square[:2]}
    if isinstance(step, Enter):
        quadrant = _(QUADRANTS[square.corner_of(step.taken)])
        return _(SENTENCES["enter"], taken=step.taken, quadrant=quadrant, **values)
    if isinstance(step, Place):
        text = SENTENCES["last" if square.side == 2 else "place"]
        return _(text, number=step.piece.number, cells=cell_list(step.piece.cells))
    if isinstance(step, Assumed):
        text = SENTENCES["assumed_last" if square.side == 2 else "assumed"]
        return _(text, taken=step.taken, first=step.first, last=step.last, **values)
    return _(SENTENCES["leave"], **values)


def tally(side: int) -> str:
    return _(SENTENCES["tally"], side=side, pieces=pieces_in_square(side))
