"""A board: a rectangle of cells, some of which are holes."""

import operator
from collections.abc import Iterable
from typing import Any, Self

import numpy
from numpy.typing import ArrayLike

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.arguments import is_whole
from tromino.model.piece import Cell, Mask, cells_in


class Board:
    """An immutable board. `Board(8)` is square; `Board(8, 10, holes=[(0, 0)])` has a hole."""

    # A huge board keeps only its list of holes, and a drawn shape keeps only its mask.
    # Each is made from the other when someone asks.
    _holes: tuple[Cell, ...] | None
    _mask: Mask | None

    def __init__(self, rows: int, cols: int | None = None, holes: Iterable[Cell] = ()) -> None:
        self._shape = _side(rows), _side(rows if cols is None else cols)
        self._holes = _distinct_cells(holes, self._shape)
        self._hole_count = len(self._holes)
        self._mask = None

    @classmethod
    def from_mask(cls, mask: ArrayLike) -> Self:
        """The board whose cells to cover are the true entries of a 2-D array."""
        try:
            array = numpy.asarray(mask)
        except ValueError:
            raise InputError(_("The rows of a mask must all have the same length.")) from None
        if array.ndim == 2:
            require_region_size(*array.shape)
        if array.ndim != 2 or not (array.dtype == bool or numpy.isin(array, (0, 1)).all()):
            raise InputError(_("A mask must be a 2-D array of True and False, or of 1 and 0."))
        board = cls(*array.shape)
        board._mask, board._holes = array.astype(bool, order="C"), None
        board._hole_count = array.size - int(numpy.count_nonzero(board._mask))
        return board

    @classmethod
    def staircase(cls, n: int) -> Self:
        """Rows of 1, 2, ..., n cells, flush left."""
        require_region_size(n := _side(n), n)
        return cls.from_mask(numpy.tri(n, dtype=bool))

    @classmethod
    def aztec(cls, n: int) -> Self:
        """The Aztec diamond of order n: centred rows of 2, 4, ..., 2n, 2n, ..., 4, 2 cells."""
        require_region_size(2 * (n := _side(n)), 2 * n)
        from_middle = numpy.abs(2 * numpy.arange(2 * n) - (2 * n - 1))
        return cls.from_mask(from_middle[:, None] <= 2 * n - from_middle)

    @property
    def shape(self) -> tuple[int, int]:
        return self._shape

    @property
    def rows(self) -> int:
        return self._shape[0]

    @property
    def cols(self) -> int:
        return self._shape[1]

    @property
    def holes(self) -> tuple[Cell, ...]:
        """The holes, in reading order."""
        if self._holes is None:
            self._holes = tuple(cells_in(~self.mask))
        return self._holes

    @property
    def hole_count(self) -> int:
        return self._hole_count

    @property
    def area(self) -> int:
        """The number of cells to cover."""
        return self.rows * self.cols - self._hole_count

    @property
    def mask(self) -> Mask:
        """Read-only 2-D bools: true for the cells to cover."""
        if self._mask is None:
            require_region_size(*self.shape)
            mask = numpy.ones(self.shape, bool)
            for hole in self.holes:
                mask[hole] = False
            self._mask = mask
        self._mask.flags.writeable = False
        return self._mask

    def with_holes(self, holes: Iterable[Cell]) -> "Board":
        """This board with more holes."""
        extra = _distinct_cells(holes, self.shape)
        if not extra:
            return self
        if self._holes is not None:
            return Board(*self.shape, holes=self._holes + extra)
        mask = self.mask.copy()
        for hole in extra:
            if not mask[hole]:
                raise InputError(_("Cell {cell} is already a hole of this board.", cell=hole))
            mask[hole] = False
        return Board.from_mask(mask)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if (self.shape, self.area) != (other.shape, other.area):
            return False
        if self._holes is None or other._holes is None:
            return numpy.array_equal(self.mask, other.mask)
        return self._holes == other._holes

    def __hash__(self) -> int:
        return hash((self.shape, self.area))

    def __repr__(self) -> str:
        if self._hole_count > 8:
            return f"<Board {self.rows}x{self.cols} with {self._hole_count} holes>"
        return f"Board({self.rows}, {self.cols}, holes={list(self.holes)})"

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        from tromino.drawing.notebook import board_bundle

        return board_bundle(self)


BoardLike = Board | int | tuple[int, int]


def as_board(board: BoardLike, hole: Cell | None = None) -> Board:
    """The board that a public function was given: a side, (rows, cols) or a Board."""
    if isinstance(board, tuple | list) and len(board) == 2:
        board = Board(*board)
    elif not isinstance(board, Board):
        if not isinstance(board, int | numpy.integer):
            raise InputError(
                _(
                    "A board is a side, (rows, cols) or a Board, not {x}. "
                    "For a file use read_board, and for an array Board.from_mask.",
                    x=quoted(board),
                )
            )
        board = Board(board)
    return board if hole is None else board.with_holes([hole])


def is_classic(board: Board) -> bool:
    """Is this a square of side 2^k with one hole?"""
    return board.rows == board.cols and board.rows.bit_count() == 1 and board.hole_count == 1


def as_cell(cell: Any) -> Cell:
    try:
        row, col = cell
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(
            _("A cell is two whole numbers, row and column, not {x}.", x=quoted(cell))
        ) from None


def as_holes(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Checked holes, in reading order, for a board whose size is not known yet."""
    return _distinct_cells(cells, (limits.SIDE, limits.SIDE))


def require_region_size(rows: int, cols: int) -> None:
    if rows * cols > limits.REGION_CELLS:
        raise InputError(
            _(
                "A {rows}×{cols} board is too large for this: the limit is {most:,} cells.",
                rows=rows,
                cols=cols,
                most=limits.REGION_CELLS,
            )
        )


def _side(value: Any) -> int:
    if not is_whole(value) or value < 1:
        raise InputError(_("A side must be a whole number from 1 up, not {x}.", x=quoted(value)))
    if int(value) > limits.SIDE:
        raise InputError(_("A side can be at most 2^64."))
    return int(value)


def cell_sequence(cells: Iterable[Cell]) -> list[Cell]:
    try:
        return list(map(as_cell, cells))
    except TypeError:
        raise InputError(_("Holes are a list of cells, not {x}.", x=quoted(cells))) from None


def _distinct_cells(cells: Iterable[Cell], shape: tuple[int, int]) -> tuple[Cell, ...]:
    seen: set[Cell] = set()
    for cell in cell_sequence(cells):
        if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
            raise InputError(
                _(
                    "The hole {cell} is off the board: rows run from 0 to {row} "
                    "and columns from 0 to {col}.",
                    cell=quoted(cell, 60)[1:-1],
                    row=shape[0] - 1,
                    col=shape[1] - 1,
                )
            )
        if cell in seen:
            raise InputError(_("The hole {cell} is given twice: give it once.", cell=cell))
        seen.add(cell)
    return tuple(sorted(seen))
