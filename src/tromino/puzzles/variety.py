"""Different solutions for a class, so that no student can copy a neighbour's."""

import itertools
from collections.abc import Iterator
from functools import cache
from random import Random

from tromino.clock import Clock
from tromino.counting.listing import tilings
from tromino.errors import InputError
from tromino.language import ngettext
from tromino.model.board import Board
from tromino.model.piece import cells_in
from tromino.model.tiling import Tiling
from tromino.puzzles.shuffling import shuffled
from tromino.solving import tile
from tromino.solving.rectangle_rule import good_holes

_DRAWS = 5  # of solutions already seen, before the list of all is consulted


def different_tilings(board: Board, count: int, rng: Random, timeout: float) -> list[Tiling]:
    """Random while that finds new ones, and then from the list of all, which shows if they ran out.

    A rectangle whose area needs a hole gets each hole that works, in turn.
    """
    holes = [] if board.hole_count else cells_in(good_holes(*board.shape))
    boards = [board.with_holes([hole]) for hole in rng.sample(holes, len(holes))] or [board]
    first = cache(lambda each: tile(each, timeout=timeout))
    listed: Iterator[Tiling] = itertools.chain.from_iterable(map(tilings, boards))
    found: dict[Tiling, None] = {}
    for each in itertools.islice(itertools.cycle(boards), count):
        draws = (shuffled(first(each), rng, Clock(timeout)) for _draw in range(_DRAWS))
        fresh = next((t for t in itertools.chain(draws, listed) if t not in found), None)
        if fresh is None:
            raise too_few(len(found), count)
        found[fresh] = None
    return list(found)


def too_few(exist: int, count: int) -> InputError:
    return InputError(
        ngettext(
            "This board has only {n} different sheet of this kind, not {count}. "
            "Ask for fewer, take a larger board, or leave the hole to chance.",
            "This board has only {n} different sheets of this kind, not {count}. "
            "Ask for fewer, take a larger board, or leave the hole to chance.",
            exist,
            count=count,
        )
    )
