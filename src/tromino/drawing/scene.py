"""What a picture shows, apart from its format: shapes, colours, marks and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy

from tromino.drawing import palette
from tromino.drawing.colouring import Fills, fills_for
from tromino.language import _, count_pieces, ngettext
from tromino.model import masks
from tromino.model.board import Board, is_classic
from tromino.model.cover import Cover
from tromino.model.numbered import NumberedBoard
from tromino.model.piece import HOLE, UNCOVERED, Cell, Grid, Mask
from tromino.model.window import Window

Focus = tuple[int, int, int]
"""A square's top row, left column and side."""

OUTSIDE = -2  # in a scene's grid: a hole that is left blank
_OUTSIDE_AT_EDGE = 3  # so many holes together at the edge are the outside of a shape,
_OUTSIDE_WITHIN = 16  # and so many anywhere
_LISTED_HOLES = 1000  # more are taken from the board's mask, which a huge board does not have


@dataclass(frozen=True)
class Scene:
    grid: Grid  # cells with the same positive number form one outlined shape
    fills: Fills  # an index into `colours` for each cell
    title: str
    description: str
    colours: tuple[str, ...] = palette.PIECE_PALETTE
    origin: Cell = (0, 0)  # of the window shown
    name: Callable[[int], str] = str  # the text on a shape
    numbers: bool | None = None  # None: where they fit
    marked: Sequence[Cell] = ()  # counted from the origin
    axes: bool = False  # number the rows and columns
    focus: Focus | None = None  # framed, with its quadrants
    counts_up: bool = False  # the rows are numbered from the bottom

    @property
    def shape(self) -> tuple[int, int]:
        return self.grid.shape[0], self.grid.shape[1]

    @property
    def row_numbers(self) -> range:
        """From the top."""
        step = -1 if self.counts_up else 1
        return range(self.origin[0], self.origin[0] + step * self.shape[0], step)

    @property
    def col_numbers(self) -> range:
        return range(self.origin[1], self.origin[1] + self.shape[1])


def tiling_scene(
    tiling: NumberedBoard,
    window: Window,
    colour: str | None = None,
    numbers: bool | None = None,
    *,
    axes: bool = False,
) -> Scene:
    wider = window.grown(1, tiling.shape)  # to see all of each piece that the window cuts
    grid = tiling[wider.slices]
    name: Callable[[int], str] = str
    if grid.dtype == object:  # numbers past int64: draw their ranks, and label those with them
        huge, ranks = numpy.unique(grid, return_inverse=True)
        grid = numpy.where(grid == HOLE, HOLE, ranks.reshape(grid.shape) + 1)
        name = dict(enumerate(map(str, huge), 1)).__getitem__
    levels = tiling.shape[0].bit_length() - 1 if is_classic(tiling.board) else 0
    fills = fills_for(grid, wider.origin, "neighbours" if colour is None else colour, levels)
    grid, fills = grid[window.inside(wider)], fills[window.inside(wider)]
    fills[grid == UNCOVERED] = palette.EMPTY
    _show_holes(grid, fills)
    title, description = _words(tiling)
    if window.shape != tiling.shape:
        description += " " + _(
            "Only the window {window} is shown.", window="{}:{},{}:{}".format(*window)
        )
    return Scene(
        grid,
        fills,
        title,
        description,
        colours=palette.RAMP_PALETTE if colour == "depth" else palette.PIECE_PALETTE,
        origin=window.origin,
        name=name,
        numbers=numbers,
        axes=axes,
    )


def _words(tiling: NumberedBoard) -> tuple[str, str]:
    """The title and the description of a tiling or a cover."""
    (rows, cols), count = tiling.shape, tiling.piece_count
    parts = _("{pieces} and {holes}.", pieces=count_pieces(count), holes=_holes(tiling.board))
    if left := tiling.board.area - 3 * count:
        title = _("Pieces on the {rows}×{cols} board", rows=rows, cols=cols)
        return title, parts + " " + ngettext(
            "{n} cell is uncovered.", "{n} cells are uncovered.", left
        )
    return _("A tiling of the {rows}×{cols} board", rows=rows, cols=cols), parts


def counted_from(scene: Scene, origin: Cell, *, counts_up: bool) -> Scene:
    """With these numbers for the top row and the left column of the whole board."""
    down, right = scene.origin
    top = origin[0] - down if counts_up else origin[0] + down
    return replace(scene, origin=(top, origin[1] + right), counts_up=counts_up)


def so_far(
    whole: Scene, last: int, focus: Focus | None = None, marked: Sequence[Cell] = ()
) -> Scene:
    """A classic tiling with only its first pieces laid."""
    later = whole.grid > last
    return replace(
        whole,
        description=_("The board after {pieces}.", pieces=count_pieces(last)),
        grid=numpy.where(later, UNCOVERED, whole.grid),
        fills=numpy.where(later, numpy.uint8(palette.EMPTY), whole.fills),
        focus=focus,
        marked=marked,
    )


def board_scene(board: Board, most: int, marked: Sequence[Cell] = (), reason: str = "") -> Scene:
    """An empty board, or as much of it around the marked cells as `most` cells a side allows."""
    window = around(marked, board.shape, most)
    grid = numpy.full(window.shape, UNCOVERED, numpy.int32)
    if board.hole_count > _LISTED_HOLES:
        grid[~board.mask[window.slices]] = HOLE
    else:
        for hole in _within(board.holes, window):
            grid[hole] = HOLE
    title = _("The {rows}×{cols} board", rows=board.rows, cols=board.cols)
    return _marked_scene(grid, window, marked, title, reason or _holes(board) + ".")


def answer_scene(cover: Cover, marked: Sequence[Cell], verdict: str, most: int) -> Scene:
    """An answer in colour if nothing is marked, and otherwise in grey, so that the marks show."""
    grid = cover.grid
    window = around(marked, grid.shape, most)
    title = _("An answer on the {rows}×{cols} board", rows=grid.shape[0], cols=grid.shape[1])
    return _marked_scene(grid[window.slices].copy(), window, marked, title, verdict, cover.name)


def heat_scene(board: Board, counts: Grid) -> Scene:
    """Each cell shaded by its number of tilings, or just by yes or no. A no is left empty."""
    possible = counts > 0
    grid = numpy.where(board.mask, UNCOVERED, HOLE)
    grid[possible] = numpy.flatnonzero(possible) + 1
    fills = numpy.full(board.shape, palette.EMPTY, numpy.uint8)
    if counts.dtype == bool:
        fills[possible] = len(palette.RAMP) // 2
        description = _("A circle shows where one more hole can go.")
    else:
        values = counts[possible]
        low, high = min(values, default=0), max(values, default=0)
        fills[possible] = (values - low) * (len(palette.RAMP) - 1) // max(high - low, 1)
        description = _(
            "Tilings by the place of the hole, from {low} (light) to {high} (dark).",
            low=_short(low),
            high=_short(high),
        )
    _show_holes(grid, fills)

    def name(number: int) -> str:
        return "O" if counts.dtype == bool else _short(counts.flat[number - 1])

    title = _("Holes on the {rows}×{cols} board", rows=board.rows, cols=board.cols)
    return Scene(grid, fills, title, description, palette.RAMP_PALETTE, name=name, axes=True)


def _short(count: int) -> str:
    from decimal import Decimal

    return str(count) if count < 10**6 else f"{Decimal(count):.2e}".replace("+", "")


def around(cells: Sequence[Cell], shape: tuple[int, ...], most: int) -> Window:
    """The window of at most `most` cells a side that has the first of the cells in its middle."""
    centre = cells[0] if cells else (0, 0)
    top, left = (max(min(at - most // 2, n - most), 0) for at, n in zip(centre, shape, strict=True))
    return Window(top, top + most, left, left + most).grown(0, shape)


def _holes(board: Board) -> str:
    return ngettext("{n} hole", "{n} holes", board.hole_count)


def _within(cells: Sequence[Cell], window: Window) -> list[Cell]:
    top, bottom, left, right = window
    return [(r - top, c - left) for r, c in cells if top <= r < bottom and left <= c < right]


def _marked_scene(
    grid: Grid,
    window: Window,
    marked: Sequence[Cell],
    title: str,
    description: str,
    name: Callable[[int], str] = str,
) -> Scene:
    if marked:
        fills = numpy.full(grid.shape, palette.QUIET, numpy.uint8)
    else:
        fills = fills_for(grid, window.origin, "neighbours", 0)
    fills[grid == UNCOVERED] = palette.EMPTY
    local = _within(marked, window)
    for cell in local:
        fills[cell] = palette.FAULT
    faulty = numpy.isin(grid, grid[fills == palette.FAULT]) & (grid > 0)
    fills[faulty] = palette.FAULT  # a shape has one colour
    _show_holes(grid, fills)
    return Scene(
        grid, fills, title, description, origin=window.origin, name=name, marked=local, axes=True
    )


def _show_holes(grid: Grid, fills: Fills) -> None:
    """Darken the holes, except those that form the outside of a shape."""
    holes = grid == HOLE
    fills[holes] = palette.HOLE_FILL
    if numpy.count_nonzero(holes) >= _OUTSIDE_AT_EDGE:
        outside = _outside(holes)
        grid[outside], fills[outside] = OUTSIDE, palette.PAPER


def _outside(holes: Mask) -> Mask:
    groups, _count = masks.label(holes)
    sizes = numpy.bincount(groups.ravel())
    blank = sizes >= _OUTSIDE_WITHIN
    at_edge = numpy.concatenate([groups[0], groups[-1], groups[:, 0], groups[:, -1]])
    blank[at_edge] = sizes[at_edge] >= _OUTSIDE_AT_EDGE
    blank[0] = False
    outside: Mask = blank[groups]
    return outside
