"""What a tiling and a cover share: numbered pieces on a board, read like a 2-D array."""

import operator
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, overload

import numpy
from numpy.typing import DTypeLike

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, option
from tromino.model.board import Board
from tromino.model.piece import Grid, Piece, pieces_in
from tromino.model.window import Window
from tromino.threads import in_parallel

_BAND_CELLS = 2**22
_BAND_ROWS = 512  # a band of this many rows cuts none of the classic tiling's stamps


class NumberedBoard(ABC):
    """Immutable. The numbers may be computed only when asked for, so it can outgrow memory."""

    ndim = 2

    @abstractmethod
    def _fill(self, window: Window, out: Grid) -> None:
        """Write the numbers of a window into `out`, which has the window's shape."""

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def piece_count(self) -> int: ...

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.shape

    @property
    def dtype(self) -> numpy.dtype[Any]:
        """The smallest of int32, int64 and object (Python ints) that holds every number."""
        if self.piece_count < 2**31:
            return numpy.dtype("int32")
        if self.piece_count < 2**63:
            return numpy.dtype("int64")
        return numpy.dtype(object)

    def pieces(self) -> Iterator[Piece]:
        """The pieces, one at a time, in number order."""
        return pieces_in(numpy.asarray(self))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        window: tuple[tuple[int, int], tuple[int, int]] | None = None,
        colour: str | None = None,
        numbers: bool | None = None,
    ) -> None:
        """Write the board, or a window ((top, bottom), (left, right)) of it, to a file.

        The extension chooses the format: .txt, .csv, .json, .npy, .svg, .png or .pdf.
        A picture's `colour` is "neighbours", "depth", "orientation" or "none".
        """
        from tromino.saving import save_tiling

        save_tiling(self, path, format, window, colour, numbers)

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(
        self, key: int | slice | tuple[slice, int | slice] | tuple[int, slice]
    ) -> Grid: ...
    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if len(keys) > 2:
            raise IndexError(f"a tiling has 2 dimensions, not {len(keys)}")
        keys += (slice(None),) * (2 - len(keys))
        rows, cols = map(_selected, keys, self.shape)
        grid = self._select(rows, cols)
        picked = grid[tuple(slice(None) if isinstance(k, slice) else 0 for k in keys)]
        return picked if isinstance(picked, numpy.ndarray) else int(picked)

    def _select(self, rows: range, cols: range) -> Grid:
        shape = _length(rows), _length(cols)
        require_grid_size(self, shape)
        out = numpy.empty(shape, self.dtype)
        if not out.size:
            return out
        (top, bottom), (left, right) = sorted((rows[0], rows[-1])), sorted((cols[0], cols[-1]))
        hull = Window(top, bottom + 1, left, right + 1)
        if rows.step == cols.step == 1:
            bands = hull.bands(max(_BAND_CELLS // shape[1], _BAND_ROWS))
            list(in_parallel(lambda band: self._fill(band, out[band.inside(hull)]), bands))
        elif hull.size <= _BAND_CELLS:
            out[...] = self[hull.slices][:: rows.step, :: cols.step]
        elif shape[0] > 1:  # a sparse selection from a large hull, which must not be built
            out[...] = [self._select(range(row, row + 1), cols)[0] for row in rows]
        else:
            out[0] = [self[top, col] for col in cols]
        return out

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Grid:
        if copy is False:
            raise ValueError("a tiling has no array to share: its grid is built on request")
        return numpy.asarray(self[:, :], dtype)

    def __eq__(self, other: object) -> bool:
        """Two are equal when every cell has the same number in both."""
        if not isinstance(other, NumberedBoard):
            return NotImplemented
        if self.board != other.board:
            return False
        bands = Window.whole(self.shape).bands(max(_BAND_CELLS // self.shape[1], 1))
        return all(numpy.array_equal(self[band.slices], other[band.slices]) for band in bands)

    def __hash__(self) -> int:
        rows, cols = self.shape
        return hash((self.board, *self[rows // 2, : min(cols, 64)].tolist(), self[-1, -1]))

    def __str__(self) -> str:
        from tromino.formats.text import as_text

        return as_text(self)

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        from tromino.drawing.notebook import tiling_bundle

        return tiling_bundle(self)


def require_grid_size(
    tiling: NumberedBoard, shape: tuple[int, int], most: int | None = None
) -> None:
    """Refuse to build more of a tiling at once than the limit allows."""
    usual = limits.BIG_NUMBER_CELLS if tiling.dtype == object else limits.GRID_CELLS
    most = min(most or usual, usual)
    if max(shape[0], 1) * max(shape[1], 1) > most:
        raise InputError(
            _(
                "{rows}×{cols} is more than the limit of {most:,} cells at once. Take a part, "
                "such as 0:16,0:16, with {window} or a subscript.",
                window=option("window"),
                rows=shape[0],
                cols=shape[1],
                most=most,
            )
        )


def _selected(key: Any, length: int) -> range:
    """The indices that one part of a subscript picks, by NumPy's rules."""
    if isinstance(key, slice):
        return range(length)[key]
    index = operator.index(key)
    if not -length <= index < length:
        raise IndexError(f"index {index} is out of bounds for a side of {length}")
    return range(index % length, index % length + 1)


def _length(indices: range) -> int:
    """`len`, which itself fails past 2^63."""
    return (indices[-1] - indices[0]) // indices.step + 1 if indices else 0
