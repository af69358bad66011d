"""Why a board has no tiling, in words that a student can check. Each function is one argument."""

from collections.abc import Sequence

import numpy

from tromino.errors import NoTilingError
from tromino.language import _, cell_list, ngettext
from tromino.model.piece import Cell, Mask, cells_in


def area(count: int) -> NoTilingError:
    """Every piece covers three cells."""
    message = ngettext(
        "There is {n} cell to cover, and {n} is not a multiple of 3.",
        "There are {n} cells to cover, and {n} is not a multiple of 3.",
        count,
    )
    return NoTilingError(message, kind="area")


def cut_off(cells: Sequence[Cell], count: int) -> NoTilingError:
    """No piece joins two components, so the area argument holds for each."""
    message = ngettext(
        "The part of the board around {cell} is cut off from the rest. "
        "It has {n} cell, and {n} is not a multiple of 3.",
        "The part of the board around {cell} is cut off from the rest. "
        "It has {n} cells, and {n} is not a multiple of 3.",
        count,
        cell=cells[0],
    )
    return NoTilingError(message, cells, "area")


def unreachable(cell: Cell) -> NoTilingError:
    message = _("No piece can cover {cell}: there is no room for an L around it.", cell=cell)
    return NoTilingError(message, [cell], "unreachable")


def pocket(cells: Sequence[Cell]) -> NoTilingError:
    message = _(
        "These {n} cells cannot all be covered, even if pieces may stick out into the rest of "
        "the board: {cells}. Every way to cover some of them shuts out another.",
        n=len(cells),
        cells=cell_list(cells),
    )
    return NoTilingError(message, cells, "pocket")


def door(cells: Sequence[Cell], rooms: Sequence[int]) -> NoTilingError:
    message = _(
        "The door at {cells} divides the board into rooms of {sizes} cells, which leave "
        "remainders of {remainders} when divided by 3. However the door is covered, what is left "
        "of some room is not a multiple of 3.",
        cells=cell_list(cells),
        sizes=", ".join(map(str, rooms)),
        remainders=", ".join(str(size % 3) for size in rooms),
    )
    return NoTilingError(message, cells, "door")


def colouring(cells: Sequence[Cell], pieces: int) -> NoTilingError:
    """No 2×2 box holds two cells whose rows agree in parity and whose columns do too."""
    message = _(
        "Mark the cells in every second row and every second column: {cells}. No piece can cover "
        "two of them, so these {n} cells need {n} pieces, but there is room for only {pieces}.",
        cells=cell_list(cells),
        n=len(cells),
        pieces=pieces,
    )
    return NoTilingError(message, cells, "colouring")


def exhausted(cells: Sequence[Cell]) -> NoTilingError:
    message = _(
        "Every arrangement of pieces on the {n} cells around {cell} was tried, "
        "and none covers them all.",
        n=len(cells),
        cell=cells[0],
    )
    return NoTilingError(message, cells, "exhausted")


def crowded(mask: Mask) -> NoTilingError | None:
    """The colouring argument, if one of the four ways to mark the cells makes it work."""
    pieces = int(numpy.count_nonzero(mask)) // 3
    for down, right in numpy.ndindex(2, 2):
        marked = mask[down::2, right::2]
        if numpy.count_nonzero(marked) > pieces:
            return colouring([(2 * r + down, 2 * c + right) for r, c in cells_in(marked)], pieces)
    return None
