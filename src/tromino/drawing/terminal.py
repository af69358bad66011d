"""A scene as lines of text, with or without coloured backgrounds.

Each coloured cell sets its own ink as well, so it reads the same on dark and light themes.
"""

from functools import cache

from tromino.drawing import palette
from tromino.drawing.scene import OUTSIDE, Scene
from tromino.model.piece import HOLE, UNCOVERED

_RESET = "\x1b[0m"
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of the 256-colour cube, which all terminals have
_FIXED_STYLES = {
    palette.HOLE_FILL: "1;38;5;231;48;5;238",
    palette.FAULT: "1;38;5;231;48;5;160",
    palette.EMPTY: "0;38;5;16;48;5;254",
    palette.QUIET: "0;38;5;16;48;5;252",
}


def coloured_text(scene: Scene, width: int) -> str:
    """The text format, cell for cell, on the pieces' colours."""
    lines = []
    for numbers, fills in zip(scene.grid.tolist(), scene.fills.tolist(), strict=True):
        cells = (
            _style(scene.colours, None if number == OUTSIDE else fill)
            + ("X" if number < 0 else str(number)).rjust(width)
            for number, fill in zip(numbers, fills, strict=True)
        )
        lines.append("".join(cells) + _RESET)
    return "\n".join(lines)


def marked_text(scene: Scene, *, colour: bool) -> str:
    """A board with numbered rows and columns, and the marked cells in [brackets]."""
    marks = {UNCOVERED: ".", HOLE: "X", OUTSIDE: "X"}
    texts = [[marks.get(n) or scene.name(n) for n in row] for row in scene.grid.tolist()]
    rows, cols = (range(at, at + n) for at, n in zip(scene.origin, scene.shape, strict=True))
    width = max(len(str(cols[-1])), *(len(text) for row in texts for text in row))
    indent = len(str(rows[-1]))
    marked = set(scene.marked)
    lines = [" " * (indent + 1) + "".join(f" {col:>{width}} " for col in cols).rstrip()]
    for r, row in enumerate(rows):
        line = f"{row:>{indent}} "
        for c, text in enumerate(texts[r]):
            if colour:
                fill = None if scene.grid[r, c] == OUTSIDE else int(scene.fills[r, c])
                line += _style(scene.colours, fill)
            line += f"[{text:>{width}}]" if (r, c) in marked else f" {text:>{width}} "
        lines.append(line + _RESET if colour else line.rstrip())
    return "\n".join(lines)


@cache
def _style(colours: tuple[str, ...], fill: int | None) -> str:
    if fill is None:
        return _RESET
    if fill in _FIXED_STYLES:
        return f"\x1b[{_FIXED_STYLES[fill]}m"
    red, green, blue = (
        min(range(6), key=lambda level: abs(_CUBE[level] - value))
        for value in palette.rgb(colours[fill])
    )
    return f"\x1b[0;38;5;16;48;5;{16 + 36 * red + 6 * green + blue}m"
