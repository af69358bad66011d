"""The recursion in words."""

from collections.abc import Sequence
from typing import cast

from tromino.classic.steps import (
    Assumed,
    Enter,
    Place,
    Step,
    pieces_in_square,
)
from tromino.language import N_, _, cell_list, current_language
from tromino.model.piece import Corner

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


def order_in_words(order: Sequence[str]) -> str:
    """Korean textbooks know the quadrants only by their numbers."""
    if current_language() == "en":
        return ",".join(order)
    numbers = (str(list(QUADRANTS).index(cast(Corner, corner)) + 1) for corner in order)
    return _("quadrants {numbers}", numbers="→".join(numbers))


def tally(side: int) -> str:
    return _(SENTENCES["tally"], side=side, pieces=pieces_in_square(side))
