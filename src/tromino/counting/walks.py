"""Listing and sampling: walk down the rows, knowing in how many ways each profile can finish."""

import bisect
import itertools
import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tromino.clock import Clock
from tromino.counting.components import Component
from tromino.counting.limbs import as_int
from tromino.counting.sweep import sweep
from tromino.model.piece import CORNERS, SHAPE, Mask, Placement


class Move(NamedTuple):
    """One way to finish a row."""

    pieces: tuple[Placement, ...]
    left_open: int  # the cells of the next row that these pieces do not cover
    ways: int  # to finish the component from there; never 0


class Walker:
    """The rows of all components, one after another, as the stages of one walk."""

    def __init__(self, components: list[Component], clock: Clock) -> None:
        self._components = components
        self._finishes = [list(sweep(part.mask[::-1], clock))[::-1] for part in components]
        self._stages = [
            (index, row)
            for index, part in enumerate(components)
            for row in range(len(part.mask) - 1)
        ]
        self.is_stuck = not all(
            tables[0][_profile(part.mask[0])].any()
            for part, tables in zip(components, self._finishes, strict=True)
        )
        self._moves = lru_cache(maxsize=4096)(self._find_moves)

    def every(self) -> Iterator[list[Placement]]:
        """Each tiling once. Every move taken leads to one, so there are no dead ends."""
        path: list[Move] = []
        choices: list[Iterator[Move]] = []
        while not self.is_stuck:
            if len(path) == len(self._stages):
                yield [piece for move in path for piece in move.pieces]
            else:
                choices.append(iter(self._next_moves(path)))
            while choices and (move := next(choices[-1], None)) is None:
                choices.pop()
            if not choices:
                return
            assert move
            path[len(choices) - 1 :] = [move]

    def draw(self, rng: random.Random) -> list[Placement]:
        """One tiling, exactly uniformly: each move is as likely as its share of the ways on."""
        path: list[Move] = []
        for _stage in self._stages:
            moves = self._next_moves(path)
            totals = list(itertools.accumulate(move.ways for move in moves))
            path.append(moves[bisect.bisect(totals, rng.randrange(totals[-1]))])
        return [piece for move in path for piece in move.pieces]

    def _next_moves(self, path: list[Move]) -> list[Move]:
        index, row = self._stages[len(path)]
        upper = path[-1].left_open if row else _profile(self._components[index].mask[0])
        return self._moves(index, row, upper)

    def _find_moves(self, index: int, row: int, upper: int) -> list[Move]:
        part = self._components[index]
        moves = []
        for pieces, lower in _row_covers(upper, _profile(part.mask[row + 1]), part.mask.shape[1]):
            if ways := as_int(self._finishes[index][row + 1][lower]):
                placed = tuple(part.on_board((row, col, gap)) for _row, col, gap in pieces)
                moves.append(Move(placed, lower, ways))
        return moves


def _profile(row: Mask) -> int:
    return sum(1 << bit for bit, free in enumerate(row[::-1].tolist()) if free)


def _row_covers(upper: int, lower: int, width: int) -> list[tuple[tuple[Placement, ...], int]]:
    """Every set of pieces between two rows that covers all the open cells of the upper one."""
    partial: list[tuple[tuple[Placement, ...], int]] = [((), upper << width | lower)]
    for col in range(width):
        top_left = 1 << 2 * width - 1 - col
        if col < width - 1:  # no box starts in the last column
            for gap in CORNERS:
                bits = sum(top_left >> down * width + right for down, right in SHAPE[gap])
                partial += [
                    ((*pieces, (0, col, gap)), free ^ bits)
                    for pieces, free in partial
                    if free & bits == bits
                ]
        partial = [(pieces, free) for pieces, free in partial if not free & top_left]
    return partial
