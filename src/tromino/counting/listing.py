"""Every tiling of a board, or one at random."""

import itertools
import random
from collections.abc import Iterator

import numpy

from tromino.clock import Clock, Progress
from tromino.counting.components import (
    bytes_to_keep,
    components_of,
    require_memory,
)
from tromino.counting.walks import Walker
from tromino.errors import NoTilingError, UndecidedError
from tromino.model.arguments import as_seed
from tromino.model.board import Board, BoardLike, as_board
from tromino.model.piece import Cell, Placement, cells_in, grid_of, in_reading_order
from tromino.model.tiling import StoredTiling, Tiling
from tromino.solving import reasons, tile

_REASON_SECONDS = 1.0
_LISTING_BYTES = 5 * 10**7  # with larger tables, the solver reaches the first tilings sooner


def tilings(board: BoardLike, hole: Cell | None = None) -> Iterator[Tiling]:
    """Every tiling once, lazily, always in the same order. Each is numbered in reading order."""
    return _listed(as_board(board, hole))


def sample(board: BoardLike, hole: Cell | None = None, *, seed: int | None = None) -> Tiling:
    """One tiling, drawn exactly uniformly. The same seed gives the same tiling.

    Raises NoTilingError if there is none, and UndecidedError if the board is too wide to count.
    """
    return next(samples(as_board(board, hole), seed))


def samples(board: Board, seed: int | None, progress: Progress | None = None) -> Iterator[Tiling]:
    """Independent draws without end, which share the cost of counting."""
    rng = random.Random(as_seed(seed))
    if board.area % 3:
        raise reasons.area(board.area)
    if board.hole_count <= 1:
        require_memory([board.shape], bytes_to_keep)
    clock = Clock(progress=progress)
    components = components_of(board, clock)
    if any(part.area % 3 for part in components):
        raise why_none(board)
    require_memory([part.mask.shape for part in components], bytes_to_keep, together=True)
    clock.plan(sum(len(part.mask) - 1 for part in components))
    walker = Walker(components, clock)
    if walker.is_stuck:
        raise why_none(board)
    return (_as_tiling(board, walker.draw(rng)) for _draw in itertools.count())


def why_none(board: Board) -> NoTilingError:
    """The reason for a count of 0: the solver's if it has one soon, or else the count itself."""
    try:
        tile(board, timeout=_REASON_SECONDS)
    except NoTilingError as reason:
        return reason
    except UndecidedError:
        return reasons.exhausted(cells_in(board.mask))
    raise AssertionError(f"{board!r} has a tiling, but counts 0")


def _listed(board: Board) -> Iterator[Tiling]:
    if board.area % 3:
        return
    components = components_of(board, Clock())
    if sum(bytes_to_keep(*part.mask.shape) for part in components) <= _LISTING_BYTES:
        for placements in Walker(components, Clock()).every():
            yield _as_tiling(board, placements)
        return
    from tromino.counting.searched import variations

    try:
        first = tile(board)
    except NoTilingError:
        return
    for grid in variations(in_reading_order(numpy.asarray(first))):
        yield StoredTiling(board, grid)


def _as_tiling(board: Board, placements: list[Placement]) -> Tiling:
    return StoredTiling(board, in_reading_order(grid_of(board.mask, placements)))
