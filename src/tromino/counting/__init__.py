"""How many tilings a board has, all of them, one at random, and where a hole can go."""

import itertools
import math
import random
from collections.abc import Iterator

import numpy

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.counting import totals
from tromino.counting.components import (
    Component,
    bytes_to_count,
    bytes_to_keep,
    components_of,
    require_memory,
)
from tromino.counting.walks import Walker
from tromino.errors import InputError, NoTilingError, UndecidedError
from tromino.language import _, quoted
from tromino.model.board import Board, BoardLike, as_board
from tromino.model.piece import Cell, Grid, Mask, Placement, cells_in, grid_of, in_reading_order
from tromino.model.tiling import StoredTiling, Tiling
from tromino.solving import reasons, rectangles, tile

_REASON_SECONDS = 1.0
_LISTING_BYTES = 5 * 10**7  # with larger tables, the solver reaches the first tilings sooner


def count(
    board: BoardLike,
    hole: Cell | None = None,
    *,
    any_hole: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """The exact number of tilings. `any_hole` sums over every position of one more hole.

    Raises UndecidedError at once if the board is too wide for the memory, or after `timeout`.
    """
    board = as_board(board, hole)
    clock = Clock(timeout, progress)
    if board.area % 3 != bool(any_hole):
        return 0
    if any_hole:
        return int(hole_counts(board, timeout=timeout, progress=progress).sum())
    if board.hole_count <= 1:
        require_memory([board.shape], bytes_to_count)  # before a huge mask is asked for
    components = components_of(board, clock)
    if any(part.area % 3 for part in components):
        return 0
    require_memory([part.mask.shape for part in components], bytes_to_count)
    clock.plan(sum(totals.rows_to_count(part.mask) for part in components))
    return _product(components, clock)


def hole_counts(
    board: BoardLike, *, timeout: float | None = None, progress: Progress | None = None
) -> Grid:
    """For each cell, the number of tilings with one more hole there, as an array of Python ints."""
    board = as_board(board)
    clock = Clock(timeout, progress)
    if not board.hole_count and board.area % 3 == 1:
        require_memory([board.shape], bytes_to_keep)
    odd, others = _split_for_a_hole(board, clock)
    counts = numpy.zeros(board.shape, object)
    if odd:
        require_memory([odd.mask.shape], bytes_to_keep)
        require_memory([part.mask.shape for part in others], bytes_to_count)
        rows = sum(totals.rows_to_count(part.mask) for part in others)
        clock.plan(totals.rows_to_count_by_hole(odd.mask) + rows)
        odd.copy_to_board(totals.count_by_hole(odd.mask, clock) * _product(others, clock), counts)
    return counts


def possible_holes(
    board: BoardLike, *, timeout: float | None = limits.TIMEOUT, progress: Progress | None = None
) -> Mask:
    """2-D bools: the cells where one more hole leaves a board that can be tiled."""
    board = as_board(board)
    clock = Clock(timeout, progress)
    if not board.hole_count:
        if board.area > limits.GRID_CELLS:
            raise InputError(_("A grid can have at most {most:,} cells.", most=limits.GRID_CELLS))
        return rectangles.good_holes(*board.shape)
    from tromino.counting.searched import good_holes
    from tromino.solving.regions import tile_region

    odd, others = _split_for_a_hole(board, clock)
    good = numpy.zeros(board.shape, bool)
    try:
        for part in others:
            tile_region(part.mask, clock.without_progress())
    except NoTilingError:
        return good
    if odd:
        odd.copy_to_board(good_holes(odd.mask, clock), good)
    return good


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
    if not (seed is None or (isinstance(seed, int | numpy.integer) and seed >= 0)):
        raise InputError(_("A seed is a whole number from 0 up, not {x}.", x=quoted(seed)))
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
    walker, rng = Walker(components, clock), random.Random(seed if seed is None else int(seed))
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


def _product(components: list[Component], clock: Clock) -> int:
    return math.prod(totals.count_tilings(part.mask, clock) for part in components)


def _split_for_a_hole(board: Board, clock: Clock) -> tuple[Component | None, list[Component]]:
    """The one component that a hole could mend, and the others, if the areas allow it at all."""
    components = components_of(board, clock)
    odd = [part for part in components if part.area % 3]
    if len(odd) != 1 or odd[0].area % 3 != 1:
        return None, []
    return odd[0], [part for part in components if part is not odd[0]]
