"""The things in a running Python program that could be its board."""

import enum
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Integral, Number
from typing import Any

import numpy

from tromino import limits
from tromino.language import printable
from tromino.model.piece import Cell, Grid
from tromino.programs.python.compiling import OWN
from tromino.programs.traces import empty_text

Values = list[list[Any]]
_MOST_ARRAYS = 8
_MOST_PARTS = 4  # of one cell, as for a colour with its opacity
_SMALLEST_SPARE = 9  # the side of an array that is made larger than needed, and so any shape


class Array:
    """Rows in a list, a NumPy array, a dict by (row, col), or one flat list.

    Where each cell is a record, each `field` of it is an array of its own.
    """

    def __init__(self, thing: Any, field: object = None) -> None:
        self.thing, self.field = thing, field
        self.is_flat = isinstance(thing, list) and not _is_row(thing[0])
        # A dict may get its cells only as they are written.
        side = math.isqrt(len(thing))
        self.is_sparse = isinstance(thing, dict) and not (
            side > 1 and side**2 == len(thing) and (0, 0) in thing
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Array) and other.thing is self.thing and other.field == self.field

    @property
    def room(self) -> int:
        if self.is_sparse:
            return 0
        if self.is_flat or isinstance(self.thing, dict):
            return math.isqrt(len(self.thing))
        return min(len(self.thing), len(self.thing[0])) if len(self.thing) else 0

    @property
    def shares_rows(self) -> bool:
        rows = self.thing if isinstance(self.thing, list) and not self.is_flat else []
        return len(set(map(id, rows))) < len(rows)

    def values(self, side: int) -> Values:
        """A copy of its top left corner."""
        thing = self.thing
        if isinstance(thing, numpy.ndarray):
            rows = thing[:side, :side].tolist()
        elif isinstance(thing, dict):
            side = min(side, self.room or side)
            rows = [[thing.get((row, col), 0) for col in range(side)] for row in range(side)]
        elif self.is_flat:
            room = self.room
            rows = [thing[at * room : at * room + min(side, room)] for at in range(min(side, room))]
        else:
            rows = [list(row[:side]) if _is_row(row) else [] for row in thing[:side]]
        if self.field is not None:
            return [[_fields(cell).get(self.field) for cell in row] for row in rows]
        return list(rows)

    def cells_of(self, writes: Iterable[tuple[Any, Any]]) -> set[Cell]:
        """Find the cells of this array among writes, each of which is a container and an index."""
        thing, cells = self.thing, set[Cell]()
        if self.field is not None or not writes:
            return cells
        is_nested = isinstance(thing, list) and not self.is_flat
        rows = {id(row): number for number, row in enumerate(thing)} if is_nested else {}
        for container, index in writes:
            if id(container) in rows and isinstance(index, Integral):
                cells.add((rows[id(container)], int(index)))
            elif container is thing and isinstance(index, tuple):
                with suppress(TypeError):  # NumPy also takes arrays of indices
                    cells.add(index)
            elif container is thing and self.is_flat:
                cells.add(divmod(index, self.room))
            elif isinstance(container, numpy.ndarray) and container.base is thing:
                cells.update(_cells_of_view(container, index, numpy.asarray(thing)))
        return cells

    def move_mark(self, to: Cell, room: int) -> None:
        """Make room, and move the one cell that differs from the rest, if there is one."""
        values = self.values(limits.PROGRAM_SIDE + 1)
        is_a_table = self.is_flat and self.room < 4  # such as the steps to a cell's neighbours
        if is_a_table or not (values and values[0]) or _fields(values[0][0]):
            return
        cells = {(r, c): value for r, row in enumerate(values) for c, value in enumerate(row)}
        texts = {cell: text_of(value) for cell, value in cells.items()}
        usual = empty_text(texts.values())
        marks = [cell for cell, text in texts.items() if text != usual]
        if len(marks) > 1 or len(marks) == len(cells):
            return
        empty = next(value for cell, value in cells.items() if cell not in marks)
        for cell in marks:
            self._set(cell, empty)
        self._grow(room, empty)
        if marks and (not self.room or max(to) < self.room):
            self._set(to, cells[marks[0]])

    def _set(self, cell: Cell, value: object) -> None:
        holder: Any = self.thing
        key: object = cell
        if self.is_flat:
            key = cell[0] * self.room + cell[1]
        elif isinstance(holder, list):
            holder, key = holder[cell[0]], cell[1]
        if self.field is not None:
            holder, key = holder[key], self.field
        if is_own(holder):
            holder = vars(holder)
        holder[key] = value

    def _grow(self, room: int, empty: object) -> None:
        """In place, so that every name for the board sees it."""
        if not 0 < self.room < room or self.is_flat or self.field is not None:
            return
        if isinstance(self.thing, dict):
            self.thing.update(dict.fromkeys(itertools.product(range(room), repeat=2), empty))
        elif isinstance(self.thing, list):
            self.thing[:] = [[empty] * room for _row in range(room)]
        elif self.thing.flags.owndata:
            self.thing.resize((room, room, *self.thing.shape[2:]), refcheck=False)
            self.thing[:] = empty


def _cells_of_view(view: Grid, index: Any, whole: Grid) -> list[Cell]:
    """Find the cell that an index means in a row or a part of a NumPy array, by its address."""
    indices = index if isinstance(index, tuple) else (index,)
    if not (whole.ndim == 2 and whole.flags.c_contiguous and len(indices) == view.ndim):
        return []
    if not all(isinstance(one, Integral) for one in indices):
        return []
    offset = view.ctypes.data - whole.ctypes.data + sum(map(operator.mul, indices, view.strides))
    return [divmod(int(offset) // whole.itemsize, whole.shape[1])]


def arrays_among(things: Iterable[object], known: list[Array]) -> list[Array]:
    """The new ones, also within the program's own objects."""
    found = {id(array.thing): [array] for array in known}
    for thing in _with_attributes(things):
        is_a_view = isinstance(thing, numpy.ndarray) and id(thing.base) in found
        is_new = id(thing) not in found and not is_a_view
        if is_new and len(found) < _MOST_ARRAYS and (arrays := _arrays_in(thing)):
            found[id(thing)] = arrays
    return [array for arrays in found.values() for array in arrays if array not in known]


def is_a_copy(thing: object, of: object) -> bool:
    """Are both arrays, such that a write on the one does not reach the other?"""
    if isinstance(thing, numpy.ndarray) and isinstance(of, numpy.ndarray):
        return thing.ndim == 2 and thing.size > 0 and not numpy.may_share_memory(thing, of)
    if not (isinstance(thing, list) and isinstance(of, list) and thing and _is_row(thing[0])):
        return False
    return isinstance(thing[0], list) and not any(thing[0] is row for row in of)


def _with_attributes(things: Iterable[object], depth: int = 2) -> Iterator[object]:
    for thing in things:
        yield thing
        if depth and is_own(thing):
            yield from _with_attributes(list(vars(thing).values()), depth - 1)


def is_own(thing: object) -> bool:
    """Is it one of the program's classes, or an object of one? Its methods tell."""
    kind = thing if isinstance(thing, type) else type(thing)
    if kind.__module__ in ("builtins", "numpy") or not hasattr(thing, "__dict__"):
        return False
    codes = (getattr(member, "__code__", None) for member in vars(kind).values())
    is_theirs = any(code and code.co_filename.startswith(OWN) for code in codes)
    return is_theirs or kind.__module__ == "__main__"


def _arrays_in(thing: object) -> list[Array]:
    if isinstance(thing, numpy.ndarray):
        is_grid = thing.ndim == 2 or (thing.ndim == 3 and thing.shape[2] <= _MOST_PARTS)
        return [Array(thing)] if is_grid and _is_square(*thing.shape[:2]) else []
    if isinstance(thing, dict):
        key, cell = next(iter(thing.items()), ((0, 0), None))
        return _with_fields(thing, cell) if isinstance(key, tuple) and len(key) == 2 else []
    if not isinstance(thing, list) or len(thing) < 2:
        return []
    if not _is_row(thing[0]):
        side = math.isqrt(len(thing))
        is_square = side * side == len(thing) and side.bit_count() == 1
        return [Array(thing)] if is_square and isinstance(thing[0], Number | str | None) else []
    if not (_is_row(thing[-1]) and _is_square(len(thing), len(thing[-1])) and len(thing[0])):
        return []
    return _with_fields(thing, thing[-1][-1])


def _with_fields(thing: object, cell: object) -> list[Array]:
    fields = list(_fields(cell))[:_MOST_ARRAYS]
    return [Array(thing), *(Array(thing, field) for field in fields)]


def _is_square(rows: int, cols: int) -> bool:
    """A list of pieces is no board."""
    return min(rows, cols) >= _SMALLEST_SPARE or (min(rows, cols) >= 2 and abs(rows - cols) <= 1)


def _is_row(thing: object) -> bool:
    return isinstance(thing, list) or (isinstance(thing, numpy.ndarray) and thing.ndim == 1)


def _fields(cell: object) -> dict[Any, object]:
    if isinstance(cell, dict):
        return cell
    if isinstance(cell, list):
        return dict(enumerate(cell))
    return vars(cell) if is_own(cell) else {}


def text_of(value: object) -> str:
    """The program's own `__str__` is never called."""
    if type(value) is int:
        return str(value) if value.bit_length() <= 64 else "..."
    if isinstance(value, str):
        return printable(value.strip(" ")[:20])
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, Number | numpy.generic | None):
        return str(value).removesuffix(".0")[:20]
    if isinstance(value, tuple | list):
        parts = [part for part in value[:_MOST_PARTS] if not isinstance(part, list)]
        return f"({', '.join(map(text_of, parts))})"
    return f"#{id(value):x}"
