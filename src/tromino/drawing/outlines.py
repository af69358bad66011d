"""A scene as polygons, lines and labels, measured in cells. Every picture format draws these."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy

from tromino.drawing import palette
from tromino.drawing.scene import Scene
from tromino.model import rules
from tromino.model.piece import CORNERS, HOLE, SHAPE, UNCOVERED, Cell, Grid, cells_in, pieces_in

Point = tuple[float, float]  # x to the right, y down
Loop = list[Point]

OUTLINE_WIDTH = 0.045
CROSS_INSET, CROSS_WIDTH = 0.3, 0.08  # on a hole
MARK_INSET, MARK_WIDTH = 0.12, 0.09  # of the frame in a marked cell
DIGIT_WIDTH = 0.6  # of the font size
BASELINE = 0.36  # of the font size, below the middle of a digit
NUMBERED_SIDE = 32  # on a larger board, numbers are too small to read on a page
_NUMBERED_SIZE = 0.2
_PLAIN_SIDE = 100  # on a larger board, one cell is too small to be noticed


class Shape(NamedTuple):
    loops: list[Loop]
    fill: int | None
    stroke: int = palette.INK


class Line(NamedTuple):
    points: Loop
    colour: int
    width: float


class Label(NamedTuple):
    at: Point  # its middle
    text: str
    size: float
    colour: int = palette.INK


def trace(cells: Iterable[Cell]) -> list[Loop]:
    """The closed outlines of a set of cells, by their corners."""
    inside = set(cells)
    onward: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for row, col in sorted(inside):
        corners = [(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1), (col, row)]
        beyond = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
        for (start, end), other in zip(itertools.pairwise(corners), beyond, strict=True):
            if other not in inside:
                onward[start].append(end)
    loops: list[Loop] = []
    for start in list(onward):
        while onward[start]:
            path = [start]
            while (point := onward[path[-1]].pop()) != start:
                path.append(point)
            turns = zip(path[-1:] + path[:-1], path, path[1:] + path[:1], strict=True)
            loops.append([at for a, at, b in turns if a[0] != b[0] and a[1] != b[1]])
    return loops


PIECE_OUTLINE = {gap: trace(SHAPE[gap])[0] for gap in CORNERS}


def shapes(scene: Scene) -> Iterator[Shape]:
    """Empty cells, then each piece as one L, then whatever is not an L, then the holes."""
    grid, fills = scene.grid, scene.fills
    empty = cells_in(grid == UNCOVERED)
    for cell in empty:
        yield Shape(trace([cell]), int(fills[cell]), palette.GRID_LINE)
    if empty:
        yield Shape(trace(empty), None)
    odd = _not_pieces(scene)
    for piece in pieces_in(numpy.where(odd, UNCOVERED, grid)):
        row, col = piece.box
        loop = [(x + col, y + row) for x, y in PIECE_OUTLINE[piece.gap]]
        yield Shape([loop], int(fills[piece.elbow]))
    for cells in _by_number(grid, cells_in(odd)).values():
        yield Shape(trace(cells), int(fills[cells[0]]))
    for cell in cells_in(grid == HOLE):
        yield Shape(trace([cell]), palette.HOLE_FILL)


def _not_pieces(scene: Scene) -> Grid:
    """The cells of shapes that are not one L: cut by the window, or wrong."""
    odd: Grid = numpy.isin(scene.grid, rules.misshapen(scene.grid))
    return odd


def _by_number(grid: Grid, cells: list[Cell]) -> dict[int, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[grid[cell]].append(cell)
    return groups


def details(scene: Scene) -> Iterator[Line]:
    """A cross on each hole, and a frame in each marked cell."""
    near, far = CROSS_INSET, 1 - CROSS_INSET
    for row, col in cells_in(scene.grid == HOLE):
        for start, end in (near, far), (far, near):
            points = [(col + start, row + near), (col + end, row + far)]
            yield Line(points, palette.PAPER, CROSS_WIDTH)
    for row, col in scene.marked:
        frame = _frame(col + MARK_INSET, row + MARK_INSET, 1 - 2 * MARK_INSET)
        yield Line(frame, palette.ALERT, MARK_WIDTH)


def lines(scene: Scene) -> Iterator[Line]:
    return itertools.chain(details(scene), highlights(scene))


def highlights(scene: Scene) -> Iterator[Line]:
    """The square in focus, and on a large board a frame around the cell that matters most."""
    side: float = max(scene.shape) / 24
    if max(scene.shape) > _PLAIN_SIDE:
        holes = scene.grid == HOLE
        lone_hole = cells_in(holes) if numpy.count_nonzero(holes) == 1 else []
        for row, col in scene.marked[:1] or lone_hole:
            frame = _frame(col + (1 - side) / 2, row + (1 - side) / 2, side)
            yield Line(frame, palette.PAPER, side / 4)
            yield Line(frame, palette.ALERT if scene.marked else palette.HOLE_FILL, side / 8)
    if scene.focus:
        row, col, side = scene.focus
        width = max(0.11, scene.shape[0] / 150)
        yield Line([(col + side / 2, row), (col + side / 2, row + side)], palette.ALERT, width / 2)
        yield Line([(col, row + side / 2), (col + side, row + side / 2)], palette.ALERT, width / 2)
        yield Line(_frame(col, row, side), palette.ALERT, width)


def _frame(x: float, y: float, side: float) -> Loop:
    """Starts and ends in the middle of a side, so that all four corners are joints."""
    start = (x + side / 2, y)
    return [start, (x + side, y), (x + side, y + side), (x, y + side), (x, y), start]


def size_for(characters: int) -> float:
    """The size at which a label of this length fits in a cell."""
    return min(0.42, 0.84 / DIGIT_WIDTH / max(characters, 1))


def label_size(scene: Scene) -> float:
    """The size of the shapes' labels, or 0 if they are left out."""
    if scene.numbers is False or (scene.numbers is None and max(scene.shape) > NUMBERED_SIDE):
        return 0
    numbers = numpy.unique(scene.grid[scene.grid > 0]).tolist()
    longest = max((len(scene.name(number)) for number in numbers), default=1)
    size = size_for(longest)
    return size if scene.numbers or size >= _NUMBERED_SIZE else 0


def labels(scene: Scene) -> Iterator[Label]:
    """A piece's number on its elbow, and any other shape's on each of its cells."""
    if size := label_size(scene):
        grid = scene.grid
        for row, col in cells_in(rules.elbows(grid) & (grid > 0) | _not_pieces(scene)):
            text = scene.name(int(grid[row, col]))
            if text.isascii():  # the fonts of PNG and PDF have no more than that
                yield Label((col + 0.5, row + 0.5), text, size)
    if scene.axes:
        yield from _axes(scene)


def _axis_step(scene: Scene) -> int:
    """Every row and column is numbered on a small board, and every 5th, 10th, ... on a large."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 5))
    return next(step for step in steps if max(scene.shape) <= 24 * step)


def _axis_size(scene: Scene) -> float:
    return max(0.3, max(scene.shape) / 56)


def _axes(scene: Scene) -> Iterator[Label]:
    size, step = _axis_size(scene), _axis_step(scene)
    for at, row in enumerate(scene.row_numbers):
        if row % step == 0:
            yield Label((-size * (0.6 + len(str(row)) * DIGIT_WIDTH / 2), at + 0.5), str(row), size)
    for at, col in enumerate(scene.col_numbers):
        if col % step == 0:
            yield Label((at + 0.5, -size), str(col), size)


def margins(scene: Scene) -> tuple[float, float]:
    """The room left of and above the board, and the room right of and below it."""
    plain = max(0.15, max(scene.shape) / 200)
    if not scene.axes:
        return plain, plain
    digits = len(str(max(scene.row_numbers)))
    return _axis_size(scene) * (1.3 + digits * DIGIT_WIDTH), plain + _axis_size(scene) / 2


def page(scene: Scene) -> tuple[float, float, float]:
    """The width and height of the picture, and the margin before the board."""
    before, after = margins(scene)
    return before + scene.shape[1] + after, before + scene.shape[0] + after, before
