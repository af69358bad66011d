"""Mistakes that only following the recursion shows.

One call covers two of its quadrants in each other's turn. Every piece still lies where it should,
so nothing overlaps and no cell is left out: only the numbers are wrong.
"""

from random import Random
from typing import NamedTuple

from tromino.classic.steps import DEFAULT_ORDER, Place, pieces_in_square, walk
from tromino.model.board import Board
from tromino.model.piece import CORNERS, Piece

_LISTED_SIDE = 8  # of the largest square whose pieces fit under the board
# Each two of a call's four turns. No pair begins as the next does, nor the last as the first.
_TURNS = [(0, 1), (1, 2), (0, 2), (2, 3), (0, 3), (1, 3)]


class Swap(NamedTuple):
    """Two quadrants by their pieces' numbers, which are the same for every hole and order."""

    earlier: range
    later: range
    listed: range  # the whole square around them that a sheet lists


def swaps(board: Board, rng: Random) -> list[Swap]:
    """All of them, in a random order in which no neighbours have the same first wrong piece."""
    if board.rows == 2:
        return [Swap(range(1, 2), range(1, 2), range(1, 2))]  # see `with_mistake`
    by_call = []
    listed_side = min(board.rows, _LISTED_SIDE)
    for step in walk(board, DEFAULT_ORDER):
        if isinstance(step, Place) and 2 < step.square.side <= listed_side:
            if step.square.side == listed_side:
                listed = _numbers(step.piece.number, listed_side)
            by_call.append(_swaps_in(step, listed, rng))
    rng.shuffle(by_call)
    return [swap for one_of_each in zip(*by_call, strict=True) for swap in one_of_each]


def with_mistake(pieces: dict[int, Piece], swap: Swap, rng: Random) -> list[Piece]:
    """The listed pieces as the student gave them. The first wrong one is `swap.earlier[0]`."""
    if len(pieces) == 1:  # it has no other to swap with, so it is turned onto the hole
        gaps = [gap for gap in CORNERS if gap != pieces[1].gap]
        return [pieces[1]._replace(gap=rng.choice(gaps))]
    given = {number: pieces[number] for number in swap.listed}
    for one, other in zip(swap.earlier, swap.later, strict=True):
        given[one], given[other] = given[other], given[one]
    return [piece._replace(number=number) for number, piece in given.items()]


def _swaps_in(call: Place, listed: range, rng: Random) -> list[Swap]:
    half, first = call.square.side // 2, call.piece.number + 1
    quadrants = [_numbers(first + turn * pieces_in_square(half), half) for turn in range(4)]
    start = rng.randrange(len(_TURNS))
    turns = _TURNS[start:] + _TURNS[:start]
    return [Swap(quadrants[earlier], quadrants[later], listed) for earlier, later in turns]


def _numbers(first: int, side: int) -> range:
    return range(first, first + pieces_in_square(side))
