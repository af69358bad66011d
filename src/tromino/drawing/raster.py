"""A scene as pixels. Cells and outlines are array operations, so a huge board is still quick."""

import io
import math
from functools import lru_cache

import numpy
from PIL import Image, ImageDraw, ImageFont

from tromino.drawing import outlines, palette
from tromino.drawing.colouring import Fills
from tromino.drawing.scene import OUTSIDE, Scene
from tromino.errors import InputError
from tromino.language import _, option
from tromino.model.piece import UNCOVERED

_USUAL, _WIDEST = 1600, 8192  # pixels of board
_SMALL_CELL, _LARGEST_CELL = 4, 96  # pixels; a cell is smaller only to keep within _WIDEST
_READABLE = 11  # pixels of font
_TINY = 6  # cells this small get paler outlines, which would otherwise hide their colour
_PALE_INK = "#5A6270"


def png(scene: Scene) -> bytes:
    stream = io.BytesIO()
    image(scene, _cell_pixels(scene)).save(stream, "PNG")
    return stream.getvalue()


def _cell_pixels(scene: Scene) -> int:
    side = max(scene.shape)
    smallest = min(_SMALL_CELL, _WIDEST // side)
    cell = min(max(_USUAL // side, smallest), _LARGEST_CELL)
    if scene.numbers:
        too_many = side * _READABLE > _WIDEST
        cell = _WIDEST if too_many else max(cell, math.ceil(_READABLE / outlines.label_size(scene)))
        if cell * side > _WIDEST or too_many:
            raise InputError(
                _(
                    "The numbers do not fit in a PNG of this size: use {window} or SVG.",
                    window=option("window"),
                )
            )
    return cell


def image(scene: Scene, cell: int) -> Image.Image:
    """The picture with so many pixels to a cell: in 16 colours, or in RGB if it has text."""
    line = max(round(cell * outlines.OUTLINE_WIDTH), 1)
    before, after = (round(cell * margin) for margin in outlines.margins(scene))
    pixels = _lattice(scene)
    if cell > 2:
        for axis, cells in enumerate(scene.shape):
            pixels = pixels.repeat([line, cell - line] * cells + [line], axis)
    picture = Image.fromarray(numpy.pad(pixels, (before, after), constant_values=palette.PAPER))
    colours = [*scene.colours[: palette.INK], _PALE_INK if cell < _TINY else scene.colours[-1]]
    picture.putpalette(b"".join(map(palette.rgb, colours)))

    def pixel(point: outlines.Point) -> tuple[float, float]:
        return before + (line - 1) / 2 + point[0] * cell, before + (line - 1) / 2 + point[1] * cell

    pen = ImageDraw.Draw(picture)
    lines = outlines.lines(scene) if cell >= _TINY else outlines.highlights(scene)
    for points, colour, width in lines:
        pen.line([pixel(p) for p in points], colour, max(round(width * cell), 1), joint="curve")
    if labels := list(outlines.labels(scene)):
        picture = picture.convert("RGB")  # for smooth letters
        pen = ImageDraw.Draw(picture)
        for (x, y), text, size, colour in labels:
            at = pixel((x, y + outlines.BASELINE * size))
            pen.text(at, text, scene.colours[colour], _font(round(size * cell)), anchor="ms")
    return picture


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(size, 1))


def _lattice(scene: Scene) -> Fills:
    """The picture at one pixel for each cell, each edge and each corner.

    An edge or a corner takes the highest palette index around it, which is the ink if any.
    """
    grid = numpy.pad(scene.grid, 1, constant_values=OUTSIDE)
    fills = numpy.pad(scene.fills, 1, constant_values=palette.PAPER)
    lines = numpy.maximum(fills, (grid == UNCOVERED) * numpy.uint8(palette.GRID_LINE))
    ink = numpy.uint8(palette.INK)
    upright = numpy.maximum(lines[:, 1:], (grid[:, 1:] != grid[:, :-1]) * ink)
    level = numpy.maximum(lines[1:], (grid[1:] != grid[:-1]) * ink)
    rows, cols = scene.shape
    lattice = numpy.empty((2 * rows + 1, 2 * cols + 1), numpy.uint8)
    lattice[1::2, 1::2] = scene.fills
    lattice[1::2, ::2] = upright[1:-1]
    lattice[::2, 1::2] = level[:, 1:-1]
    lattice[::2, ::2] = numpy.maximum(
        numpy.maximum(upright[1:], upright[:-1]), numpy.maximum(level[:, 1:], level[:, :-1])
    )
    return lattice
