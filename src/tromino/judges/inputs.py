"""The forms of the judges' inputs. Each reads one, and makes inputs to grade with."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Protocol

from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.board import Board
from tromino.model.piece import Cell

EVERY_HOLE_SIDE = 8


class Input:
    """The whole numbers of a judge's input, taken one at a time."""

    def __init__(self, lines: list[str]) -> None:
        self._words = (word for line in lines for word in line.split())

    def take(self, name: str, low: int, high: int) -> int:
        word = next(self._words, None)
        if word is None:
            raise InputError(_("The judge's input ends where {name} should be.", name=name))
        if not (re.fullmatch(r"-?[0-9]{1,9}", word) and low <= int(word) <= high):
            raise InputError(
                _(
                    "In the judge's input, {name} must be from {low} to {high}, not {x}.",
                    name=name,
                    low=low,
                    high=high,
                    x=quoted(word),
                )
            )
        return int(word)

    def require_end(self) -> None:
        if (word := next(self._words, None)) is not None:
            raise InputError(
                _("The judge's input goes on after its end, with {x}.", x=quoted(word))
            )


class Form(Protocol):
    def read(self, numbers: Input) -> list[Board]: ...
    def cases(self, rng: Random) -> Iterator[str]: ...


@dataclass(frozen=True)
class Coordinates:
    """A way to name a cell with two numbers."""

    names: tuple[str, str]
    first: int
    to_cell: Callable[[int, int, int], Cell]  # from the side and the two numbers
    template: str  # the same, in the fields of `templates.py`

    def read(self, numbers: Input, side: int) -> Board:
        one, other = (numbers.take(name, self.first, self.first + side - 1) for name in self.names)
        return Board(side, holes=[self.to_cell(side, one, other)])

    def write(self, pair: Cell) -> str:
        return f"{pair[0] + self.first} {pair[1] + self.first}"


FROM_ZERO = Coordinates(("row", "col"), 0, lambda _side, row, col: (row, col), "{row} {col}")
FROM_ONE = Coordinates(
    ("row", "col"), 1, lambda _side, row, col: (row - 1, col - 1), "{row1} {col1}"
)
FROM_BOTTOM_LEFT = Coordinates(("x", "y"), 1, lambda side, x, y: (side - y, x - 1), "{col1} {up1}")


@dataclass(frozen=True)
class OneSquare:
    """A size and a hole. `layout` lays them out, with {k} or {side} for the size."""

    layout: str
    most_k: int
    coordinates: Coordinates
    graded_k: int = 10

    @property
    def template(self) -> str:
        return self.layout.replace("{hole}", self.coordinates.template).strip()

    def read(self, numbers: Input) -> list[Board]:
        if "{k}" in self.layout:
            side = 2 ** numbers.take("k", 1, self.most_k)
        elif (side := numbers.take("side", 1, 2**self.most_k)).bit_count() != 1:
            raise InputError(
                _("In the judge's input, the side must be a power of two, not {x}.", x=side)
            )
        return [self.coordinates.read(numbers, side)]

    def cases(self, rng: Random) -> Iterator[str]:
        for k, pair in holes_to_try(min(self.most_k, self.graded_k), rng):
            yield self.layout.format(k=k, side=2**k, hole=self.coordinates.write(pair))


@dataclass(frozen=True)
class ManySquares:
    """A count T and a size k, then T holes."""

    most_count: int
    most_k: int
    most_cells: int

    def read(self, numbers: Input) -> list[Board]:
        count, k = numbers.take("T", 1, self.most_count), numbers.take("k", 1, self.most_k)
        if count * 4**k > self.most_cells:
            raise InputError(
                _("In the judge's input, T × 4^k can be at most {most:,}.", most=self.most_cells)
            )
        return [FROM_ONE.read(numbers, 2**k) for _case in range(count)]

    def cases(self, rng: Random) -> Iterator[str]:
        for k, group in itertools.groupby(holes_to_try(self.most_k, rng), lambda case: case[0]):
            pairs = [pair for _k, pair in group]
            yield from (self._input(k, [pair]) for pair in pairs)
            count = min(self.most_count, self.most_cells // 4**k) if k in (6, self.most_k) else 2
            yield self._input(k, [_random_pair(2**k, rng) for _case in range(count)])

    def _input(self, k: int, pairs: list[Cell]) -> str:
        return f"{len(pairs)} {k}\n" + "".join(FROM_ONE.write(pair) + "\n" for pair in pairs)


@dataclass(frozen=True)
class Staircase:
    most: int

    def read(self, numbers: Input) -> list[Board]:
        return [Board.staircase(numbers.take("N", 1, self.most))]

    def cases(self, rng: Random) -> Iterator[str]:
        sizes = [*range(1, 25), *sorted(rng.sample(range(25, self.most - 2), 6))]
        return (f"{size}\n" for size in [*sizes, *range(self.most - 2, self.most + 1)])


@dataclass(frozen=True)
class Rectangles:
    """A count t, then t sizes."""

    most_count: int
    most_side: int

    def read(self, numbers: Input) -> list[Board]:
        count = numbers.take("t", 1, self.most_count)
        return [
            Board(numbers.take("rows", 1, self.most_side), numbers.take("cols", 1, self.most_side))
            for _case in range(count)
        ]

    def cases(self, rng: Random) -> Iterator[str]:
        most = self.most_side
        small = [(rows, cols) for rows in range(1, 10) for cols in range(1, 10)]
        small.sort(key=lambda size: size[0] * size[1])
        mixed = [(rng.randint(1, most), rng.randint(1, most)) for _case in range(self.most_count)]
        largest = [(most - rows, most - cols) for rows in range(10) for cols in range(10)]
        # A construction is made of blocks of side 2, 3, 5, 6 and 9, so its bugs come in families.
        middling = itertools.product(range(1, 25), range(1, 25))
        narrow = itertools.product(range(1, 10), range(most - 17, most + 1))
        fixed = [size for size in middling if max(size) > 9]
        fixed += [size for one in narrow for size in (one, one[::-1])]
        fixed.sort(key=lambda size: size[0] * size[1])
        families = [
            fixed[at : at + self.most_count] for at in range(0, len(fixed), self.most_count)
        ]
        singles = [[size] for size in small]
        for sizes in [*singles, mixed, largest[: self.most_count], *families]:
            yield f"{len(sizes)}\n" + "".join(f"{rows} {cols}\n" for rows, cols in sizes)


def holes_to_try(most_k: int, rng: Random) -> Iterator[tuple[int, Cell]]:
    """Every hole on small boards; then corners, centres and random holes, fewer as boards grow."""
    for k in range(1, most_k + 1):
        side = 2**k
        if side <= EVERY_HOLE_SIDE:
            pairs = list(itertools.product(range(side), range(side)))
        else:
            each = 4 if side <= 2 * EVERY_HOLE_SIDE else 1
            corners = list(itertools.product((0, side - 1), (0, side - 1)))
            centres = list(
                itertools.product((side // 2 - 1, side // 2), (side // 2 - 1, side // 2))
            )
            pairs = rng.sample(corners, each) + rng.sample(centres, each)
            pairs += [_random_pair(side, rng) for _case in range(each)]
        yield from ((k, pair) for pair in pairs)


def _random_pair(side: int, rng: Random) -> Cell:
    return rng.randrange(side), rng.randrange(side)
