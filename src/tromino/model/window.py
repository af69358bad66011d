"""A window: a rectangular part of a board."""

import operator
from typing import Any, NamedTuple, Self

from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.piece import Cell


class Window(NamedTuple):
    """Rows top:bottom and columns left:right, with the ends left out as in a slice."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def size(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    @property
    def origin(self) -> Cell:
        return self.top, self.left

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @classmethod
    def whole(cls, shape: tuple[int, ...]) -> Self:
        return cls(0, shape[0], 0, shape[1])

    @classmethod
    def of_cell(cls, cell: Cell) -> Self:
        row, col = cell
        return cls(row, row + 1, col, col + 1)

    def grown(self, by: int, within: tuple[int, ...]) -> "Window":
        """This window with a margin, cut off at the edges of a board of the given shape."""
        return Window(
            max(self.top - by, 0),
            min(self.bottom + by, within[0]),
            max(self.left - by, 0),
            min(self.right + by, within[1]),
        )

    def inside(self, outer: "Window") -> tuple[slice, slice]:
        """Where this window lies in the array that holds `outer`."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )

    def bands(self, height: int) -> list["Window"]:
        """This window cut into bands of whole rows."""
        tops = range(self.top, self.bottom, height)
        return [self._replace(top=top, bottom=min(top + height, self.bottom)) for top in tops]


def as_window(window: Any, shape: tuple[int, int]) -> Window:
    """The window ((top, bottom), (left, right)) of a board, or all of it for None."""
    if window is None:
        return Window.whole(shape)
    try:
        (top, bottom), (left, right) = window
        checked = Window(*map(operator.index, (top, bottom, left, right)))
    except (TypeError, ValueError):
        raise InputError(
            _("A window is ((top, bottom), (left, right)), not {x}.", x=quoted(window))
        ) from None
    if not (0 <= top < bottom <= shape[0] and 0 <= left < right <= shape[1]):
        raise InputError(
            _(
                "The window must hold at least one cell and lie within 0:{rows},0:{cols}.",
                rows=shape[0],
                cols=shape[1],
            )
        )
    return checked
