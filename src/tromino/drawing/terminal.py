"""A scene as lines of text, each cell with the style in which a terminal may show it.

Each coloured cell sets its own ink as well, so it reads the same on dark and light themes.
"""

from tromino.drawing import palette
from tromino.drawing.scene import OUTSIDE, Scene
from tromino.model.piece import HOLE, UNCOVERED

Line = list[tuple[str, str]]
"""Texts, each with its style as Rich spells it."""

_SIGNS = {UNCOVERED: ".", HOLE: "X", OUTSIDE: "X"}
_FIXED_STYLES = {
    palette.HOLE_FILL: "bold grey100 on grey27",
    palette.FAULT: "bold grey100 on red3",
    palette.EMPTY: "grey0 on grey89",
    palette.QUIET: "grey0 on grey82",
}


def tiling_lines(scene: Scene, width: int) -> list[Line]:
    """The text format, cell for cell, on the pieces' colours."""
    cells = _cells(scene, {**_SIGNS, UNCOVERED: "0"})
    return [[(text.rjust(width), style) for text, style in row] for row in cells]


def marked_lines(scene: Scene) -> list[Line]:
    """A board with numbered rows and columns, and the marked cells in [brackets]."""
    cells, marked = _cells(scene, _SIGNS), set(scene.marked)
    rows, cols = scene.row_numbers, scene.col_numbers
    width = max(len(str(cols[-1])), *(len(text) for row in cells for text, _style in row))
    indent = max(len(str(row)) for row in rows)
    lines = [[(" " * (indent + 1) + "".join(f" {col:>{width}} " for col in cols).rstrip(), "")]]
    for r, row in enumerate(rows):
        lines.append([(f"{row:>{indent}} ", "")])
        for c, (text, style) in enumerate(cells[r]):
            before, after = "[]" if (r, c) in marked else "  "
            lines[-1].append((before + text.rjust(width) + after, style))
    return lines


def plain(line: Line) -> str:
    return "".join(text for text, _style in line).rstrip()


def _cells(scene: Scene, signs: dict[int, str]) -> list[Line]:
    styles = {fill: f"grey0 on {colour}" for fill, colour in enumerate(scene.colours)}
    styles |= _FIXED_STYLES
    return [
        [
            (signs.get(number) or scene.name(number), "" if number == OUTSIDE else styles[fill])
            for number, fill in zip(numbers, fills, strict=True)
        ]
        for numbers, fills in zip(scene.grid.tolist(), scene.fills.tolist(), strict=True)
    ]
