"""A scene as SVG."""

import itertools
from collections.abc import Iterator
from html import escape

from tromino.drawing import outlines
from tromino.drawing.outlines import Loop
from tromino.drawing.scene import Scene

_UNIT = 40  # to a cell, because some viewers round tiny font sizes
_WIDEST = 800  # pixels at which a large board first shows


def svg(scene: Scene) -> bytes:
    return "\n".join(_elements(scene)).encode()


def _elements(scene: Scene) -> Iterator[str]:
    width, height, margin = (_UNIT * length for length in outlines.page(scene))
    zoom = min(1, _WIDEST / max(width, height))
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width * zoom:.0f}" '
        f'height="{height * zoom:.0f}" viewBox="{-margin:g} {-margin:g} {width:g} {height:g}">'
    )
    yield f"<title>{escape(scene.title)}</title>\n<desc>{escape(scene.description)}</desc>"
    if scene.axes:  # their numbers need a light ground, even on a dark page
        yield f'<rect x="{-margin:g}" y="{-margin:g}" width="100%" height="100%" fill="#FFFFFF"/>'

    def paint(colour: int | None) -> str:
        return "none" if colour is None else scene.colours[colour]

    for stroke, group in itertools.groupby(outlines.shapes(scene), lambda shape: shape.stroke):
        yield f'<g stroke="{paint(stroke)}" stroke-width="{_UNIT * outlines.OUTLINE_WIDTH:g}">'
        for shape in group:
            path = "".join(_path(loop) + "Z" for loop in shape.loops)
            yield f'<path d="{path}" fill="{paint(shape.fill)}"/>'
        yield "</g>"
    for line in outlines.lines(scene):
        yield (
            f'<path d="{_path(line.points)}" fill="none" stroke="{paint(line.colour)}" '
            f'stroke-width="{_UNIT * line.width:g}"/>'
        )
    yield '<g font-family="Helvetica, Arial, sans-serif" text-anchor="middle">'
    for (x, y), text, size, colour in outlines.labels(scene):
        yield (
            f'<text x="{_UNIT * x:g}" y="{_UNIT * (y + outlines.BASELINE * size):g}" '
            f'font-size="{_UNIT * size:.3g}" fill="{paint(colour)}">{escape(text)}</text>'
        )
    yield "</g>\n</svg>\n"


def _path(points: Loop) -> str:
    return "M" + " ".join(f"{_UNIT * x:g},{_UNIT * y:g}" for x, y in points)
