"""A scene as a vector PDF of one page, cut to the picture's size."""

import io
import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

from reportlab.pdfgen.canvas import Canvas

from tromino.drawing import outlines, palette
from tromino.drawing.outlines import Point
from tromino.drawing.scene import Scene

_CELL_POINTS = 28
_WIDEST_POINTS = 540  # fits A4 and Letter


def pdf(scene: Scene) -> bytes:
    width, height, _margin = outlines.page(scene)
    unit = min(_CELL_POINTS, _WIDEST_POINTS / max(width, height))
    stream = io.BytesIO()
    canvas = Canvas(stream, (width * unit, height * unit), invariant=True)
    canvas.setTitle(scene.title)
    canvas.setSubject(scene.description)
    draw(canvas, scene, 0, height * unit, unit)
    canvas.save()
    return stream.getvalue()


def draw(canvas: Canvas, scene: Scene, left: float, top: float, unit: float) -> None:
    """Put a scene and its margins on a page, with so many points to a cell."""
    margin, _after = outlines.margins(scene)
    canvas.saveState()
    canvas.translate(left + margin * unit, top - margin * unit)
    canvas.scale(unit, unit)  # now in cells, with y negated
    canvas.addLiteral("\n".join(_operators(scene)))
    for (x, y), text, size, colour in outlines.labels(scene):
        canvas.setFont("Helvetica", size)
        canvas.setFillColor(scene.colours[colour])
        canvas.drawCentredString(x, -y - outlines.BASELINE * size, text)
    canvas.restoreState()


def _operators(scene: Scene) -> Iterator[str]:
    """The shapes and lines in PDF's own words: ReportLab's paths format numbers too slowly."""
    rgb = [" ".join(f"{part / 255:.4f}" for part in palette.rgb(c)) for c in scene.colours]
    yield f"q 1 0 0 -1 0 0 cm {outlines.OUTLINE_WIDTH} w"
    for stroke, group in itertools.groupby(outlines.shapes(scene), lambda shape: shape.stroke):
        yield f"{rgb[stroke]} RG"
        for loops, fill, _stroke in group:
            # Drawn from its own corner, every L is one of four texts, which compress well.
            left, top = loops[0][0]
            path = " ".join(_closed(tuple((x - left, y - top) for x, y in loop)) for loop in loops)
            paint = f"{path} S" if fill is None else f"{rgb[fill]} rg {path} B*"
            yield f"q 1 0 0 1 {left} {top} cm {paint} Q"
    for points, colour, width in outlines.lines(scene):
        yield f"{rgb[colour]} RG {width:g} w {_path(points)} S"
    yield "Q"


@lru_cache(maxsize=16)
def _closed(points: tuple[Point, ...]) -> str:
    return _path(points) + " h"


def _path(points: Sequence[Point]) -> str:
    first, *rest = (f"{x:g} {y:g}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l"
