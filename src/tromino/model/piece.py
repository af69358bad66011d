"""The L-tromino: a 2×2 box less one corner. All of the piece's geometry is here."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import numpy
from numpy.typing import NDArray

from tromino.limits import LISTED_CELLS

Cell = tuple[int, int]
Grid = NDArray[Any]
"""Piece numbers by cell: HOLE for a hole, UNCOVERED where no piece lies yet."""
Mask = NDArray[numpy.bool_]
Corner = Literal["tl", "tr", "bl", "br"]

HOLE = -1
UNCOVERED = 0

CORNERS: tuple[Corner, ...] = ("tl", "tr", "bl", "br")
OFFSET: dict[Corner, Cell] = {"tl": (0, 0), "tr": (0, 1), "bl": (1, 0), "br": (1, 1)}
OPPOSITE: dict[Corner, Corner] = {"tl": "br", "tr": "bl", "bl": "tr", "br": "tl"}
SHAPE: dict[Corner, tuple[Cell, ...]] = {
    gap: tuple(OFFSET[corner] for corner in CORNERS if corner != gap) for gap in CORNERS
}
"""The three cells of a piece within its box, in reading order, by its gap."""

NO_PIECE = len(CORNERS)

Placement = tuple[int, int, Corner]
"""A piece without a number: the row and column of its box, and its gap."""


class Piece(NamedTuple):
    """A numbered piece. `box` is the top left cell of its 2×2 box, `gap` the corner it lacks."""

    number: int
    box: Cell
    gap: Corner

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The three cells, in reading order."""
        return cells_of((*self.box, self.gap))

    @property
    def elbow(self) -> Cell:
        """The cell opposite the gap."""
        down, right = OFFSET[OPPOSITE[self.gap]]
        return self.box[0] + down, self.box[1] + right


def cells_of(placement: Placement) -> tuple[Cell, ...]:
    row, col, gap = placement
    return tuple((row + down, col + right) for down, right in SHAPE[gap])


def placements_over(cell: Cell) -> Iterator[Placement]:
    """The twelve ways to cover a cell on an endless board."""
    for gap in CORNERS:
        for down, right in SHAPE[gap]:
            yield cell[0] - down, cell[1] - right, gap


def touching(placements: Iterable[Placement], mask: Mask) -> list[Placement]:
    """Those of the pieces that cover a true cell."""
    return [piece for piece in placements if any(mask[cell] for cell in cells_of(piece))]


def at_offset(array: Grid, offset: Cell) -> Grid:
    """A view that holds, for every 2×2 box, the entry at one of its corners."""
    down, right = offset
    return array[down : array.shape[0] - 1 + down, right : array.shape[1] - 1 + right]


def fitting(free: Mask, gap: Corner) -> Mask:
    """The boxes where a piece with this gap lies wholly on free cells."""
    first, second, third = (at_offset(free, offset) for offset in SHAPE[gap])
    fits: Mask = first & second & third
    return fits


def gaps_in(grid: Grid) -> NDArray[numpy.uint8]:
    """For every box, the index in CORNERS of the gap of the piece in it, or NO_PIECE."""
    covered = grid > 0
    across = (grid[:, :-1] == grid[:, 1:]) & covered[:, 1:]
    down = grid[:-1] == grid[1:]
    top, bottom, left, right = across[:-1], across[1:], down[:, :-1], down[:, 1:]
    gaps = numpy.full(top.shape, NO_PIECE, numpy.uint8)
    elbows = (bottom & right & ~top, bottom & left & ~top, top & right & ~left, top & left & ~right)
    for index, found in enumerate(elbows):
        gaps -= found * numpy.uint8(NO_PIECE - index)
    return gaps


def pieces_in(grid: Grid) -> Iterator[Piece]:
    """The L-shaped pieces of a grid, in number order."""
    gaps = gaps_in(grid)
    rows, cols = numpy.nonzero(gaps != NO_PIECE)
    found = gaps[rows, cols]
    on_piece = numpy.where(found == CORNERS.index("tl"), cols + 1, cols)  # in the box's top row
    numbers = grid[rows, on_piece]
    by_number = numpy.argsort(numbers, kind="stable")
    columns = (column[by_number].tolist() for column in (numbers, rows, cols, found))
    for number, row, col, gap in zip(*columns, strict=True):
        yield Piece(number, (row, col), CORNERS[gap])


def placements_in(grid: Grid) -> list[Placement]:
    """As `pieces_in`, without the numbers."""
    return [(*piece.box, piece.gap) for piece in pieces_in(grid)]


def grid_of(mask: Mask, placements: Iterable[Placement]) -> Grid:
    """The grid with these pieces on it, numbered in the order given."""
    grid = numpy.where(mask, numpy.int32(UNCOVERED), numpy.int32(HOLE))
    lay(grid, placements, 1)
    return grid


def lay(grid: Grid, placements: Iterable[Placement], first: int) -> None:
    """Write pieces into a grid, numbered from `first`."""
    cells = grid.data  # a memoryview writes single cells faster
    for number, (row, col, gap) in enumerate(placements, first):
        for down, right in SHAPE[gap]:
            cells[row + down, col + right] = number


def in_reading_order(grid: Grid) -> Grid:
    """The same pieces, numbered from 1 in the order in which a reader first meets them."""
    first = grid > 0
    first[:, 1:] &= grid[:, 1:] != grid[:, :-1]
    first[1:] &= grid[1:] != grid[:-1]
    first[1:, :-1] &= grid[1:, :-1] != grid[:-1, 1:]
    old = grid[first]
    new = numpy.zeros(int(old.max(initial=0)) + 2, numpy.int32)
    new[old] = numpy.arange(1, len(old) + 1)
    new[HOLE] = HOLE  # the spare last entry
    return new[grid]


def cells_in(mask: Mask, origin: Cell = (0, 0)) -> list[Cell]:
    """The true cells of a mask whose top left cell is `origin`, in reading order."""
    rows, cols = numpy.nonzero(mask)
    return [
        (r + origin[0], c + origin[1]) for r, c in zip(rows.tolist(), cols.tolist(), strict=True)
    ]


def first_cells(mask: Mask) -> tuple[Cell, ...]:
    """As many of the true cells as a problem or a reason lists."""
    indices = numpy.flatnonzero(mask)[:LISTED_CELLS].tolist()
    return tuple(divmod(index, mask.shape[1]) for index in indices)
