"""The most pieces that fit on a board, and a bound that says how far that is proved.

No piece joins two components, so each is covered alone (`trimming.py`) and their bounds add up.
If the time runs out first, what is left is filled quickly (`packing.py`).
"""

from contextlib import suppress

import numpy

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.errors import UndecidedError
from tromino.language import _, ngettext
from tromino.model import masks
from tromino.model.board import BoardLike, as_board
from tromino.model.cover import Cover
from tromino.model.piece import UNCOVERED, Cell, Grid, Mask, grid_of, in_reading_order
from tromino.solving import candidates, packing
from tromino.solving.trimming import Trimming


class BestCover(Cover):
    """What `best_cover` found. No cover has more than `bound` pieces.

    So it is proved the best if `piece_count == bound`. `message` says so, and why, in a sentence.
    """

    def __init__(self, grid: Grid, bound: int, message: str) -> None:
        super().__init__(grid)
        self.bound, self.message = bound, message


def best_cover(
    board: BoardLike,
    hole: Cell | None = None,
    *,
    timeout: float | None = limits.TIMEOUT,
    progress: Progress | None = None,
) -> BestCover:
    """Lay as many pieces as fit, numbered in reading order. Cells left over are 0.

    After `timeout` seconds (None for no limit) it returns the best so far, which may fall short
    of its `bound`.
    """
    clock = Clock(timeout, progress)
    mask = as_board(board, hole).mask
    usable = candidates.reachable(mask)
    labels, count = masks.label(usable)
    by_area, by_colouring = _counted_bounds(labels, count)
    grid = grid_of(mask, [])
    bound = _cover_components(grid, labels, by_colouring.tolist(), clock)
    if numpy.count_nonzero(grid > 0) < 3 * bound:
        packing.fill_at_once(grid)
    area, pieces = int(numpy.count_nonzero(mask)), int(numpy.count_nonzero(grid > 0)) // 3
    if bound < by_colouring.sum():
        reason = _(
            "every way to cover the narrow places was tried, and each loses at least as many"
        )
    elif bound < by_area.sum():
        reason = _(
            "a piece covers at most one of the cells in every second row and column, so it needs "
            "two of the others, and there are too few of those"
        )
    else:
        reason = _by_area(area - 3 * bound, area - int(numpy.count_nonzero(usable)))
    return BestCover(in_reading_order(grid), bound, _verdict(area, pieces, bound, reason))


def _counted_bounds(labels: Grid, count: int) -> tuple[Grid, Grid]:
    """The most pieces on each component: by its area, and by `reasons.colouring` as well."""
    marked = [
        numpy.bincount(labels[down::2, right::2].ravel(), minlength=count + 1)[1:]
        for down, right in numpy.ndindex(2, 2)
    ]
    areas = numpy.sum(marked, axis=0)
    return areas // 3, numpy.minimum(areas // 3, (areas - numpy.max(marked, axis=0)) // 2)


def _cover_components(grid: Grid, labels: Grid, most: list[int], clock: Clock) -> int:
    """Lay pieces on the grid. Returns a bound, given a first one for each component."""
    inner, windows = _inner(grid == UNCOVERED), masks.hulls(labels, len(most))
    works: dict[int, Trimming] = {}
    clock.plan(len(most))
    with suppress(UndecidedError):
        # Small ones first, and all in turn, so that a hard one does not take the others' time.
        due = sorted(range(1, len(most) + 1), key=lambda label: most[label - 1])
        while due:
            for label in due:
                at = windows[label - 1].slices
                if label not in works:
                    works[label] = Trimming(labels[at] == label, inner[at], most[label - 1])
                works[label].advance(clock)
                clock.tick(1 if works[label].is_proved else 0)
            due = [label for label in due if not works[label].is_proved]
    before = 0
    for label, work in works.items():
        covered = work.grid > 0
        grid[windows[label - 1].slices][covered] = work.grid[covered] + before
        before += int(work.grid.max(initial=0))
        most[label - 1] = (work.area - work.least) // 3
    return sum(most)


def _inner(mask: Mask) -> Mask:
    """The cells that have all four neighbours."""
    return ~masks.spread(~numpy.pad(mask, 1))[1:-1, 1:-1]


def _verdict(area: int, pieces: int, bound: int, reason: str) -> str:
    covered = 3 * pieces
    if pieces < bound:
        return ngettext(
            "{covered} of {area} cells are covered, and the time ran out: "
            "a better cover may exist, with at most {n} more piece.",
            "{covered} of {area} cells are covered, and the time ran out: "
            "a better cover may exist, with at most {n} more pieces.",
            bound - pieces,
            covered=covered,
            area=area,
        )
    if covered == area:
        return _("All {area} cells are covered.", area=area)
    return _(
        "{covered} of {area} cells are covered, and no cover is better: {reason}.",
        covered=covered,
        area=area,
        reason=reason,
    )


def _by_area(left: int, unreachable: int) -> str:
    """The simplest argument that is enough."""
    if left < 3:
        return _("one more piece would need 3 cells")
    if left == unreachable:
        return _("no piece can reach the other cells")
    if left - unreachable < 3:
        return _("no piece can reach {n} of the rest, and one more would need 3", n=unreachable)
    if unreachable:
        return _(
            "no piece can reach {n} of the rest, and each separate part of the board is left "
            "with only the remainder of its area divided by 3",
            n=unreachable,
        )
    return _(
        "each separate part of the board is left with only the remainder of its area divided by 3"
    )
