"""Worksheets and their key, laid out on paper in black, white and grey."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy
from reportlab.lib.pagesizes import A4, LETTER

from tromino.drawing import palette
from tromino.drawing.pages import LEADING, LIST_COLUMNS, Column, document
from tromino.drawing.scene import Scene, tiling_scene
from tromino.language import _
from tromino.model.numbered import NumberedBoard
from tromino.model.piece import HOLE, Mask
from tromino.model.window import Window

PAPERS = {"a4": A4, "letter": LETTER}

_MARGIN = 48  # points
_SMALL_KEY_SIDE = 12  # the keys of boards up to this size go six to a page
_GREYS = {
    palette.EMPTY: "#FFFFFF",
    palette.QUIET: "#C8C8C8",
    palette.HOLE_FILL: "#000000",
    palette.GRID_LINE: "#A0A0A0",
    palette.INK: "#000000",
}


class Sheet(NamedTuple):
    title: str
    task: Sequence[str]  # paragraphs above the board
    board: Scene
    listed: Sequence[str]  # short entries below the board, in columns
    questions: Sequence[str]  # below those
    solved: Scene  # for the key, as are the answers
    answers: Sequence[str]


def in_grey(pieces: NumberedBoard, shaded: Mask, *, numbers: bool, axes: bool) -> Scene:
    """White pieces, but for the shaded ones: any printer and copier keeps that apart."""
    scene = tiling_scene(pieces, Window.whole(pieces.shape), "none", numbers, axes=axes)
    fills = numpy.where(shaded & (scene.grid > HOLE), numpy.uint8(palette.QUIET), scene.fills)
    colours = tuple(_GREYS.get(index, colour) for index, colour in enumerate(scene.colours))
    return replace(scene, fills=fills, colours=colours)


def code(number: int, sheet: Sheet) -> str:
    """The sheet's number and a digest of its answers, so that another run's key does not match."""
    grids = [scene.grid.tolist() for scene in (sheet.board, sheet.solved)]
    numbers = re.findall("[0-9]+", " ".join([*sheet.listed, *sheet.answers]))  # in any language
    digest = hashlib.sha256(repr([grids, numbers]).encode()).hexdigest()
    return f"{number:02}-{digest[:4].upper()}"


def sheets_pdf(sheets: Sequence[Sheet], paper: str) -> bytes:
    """One page for each sheet."""
    canvas, stream = document(sheets[0].title, PAPERS[paper])
    width, height = PAPERS[paper]
    for number, sheet in enumerate(sheets, 1):
        column = Column(canvas, _MARGIN, height - _MARGIN, width - 2 * _MARGIN)
        column.heading(sheet.title, code(number, sheet), 17)
        column.write([_("Name: ____________________    Student number: ______________")], 11, 14)
        column.write(sheet.task, 11, 8)
        below = -(-len(sheet.listed) // LIST_COLUMNS) * 10 * LEADING + 44 * len(sheet.questions)
        column.draw(sheet.board, _MARGIN + below + 12)
        column.tabulate(sheet.listed, 10)
        column.write(sheet.questions, 11, 12)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def key_pdf(sheets: Sequence[Sheet], paper: str) -> bytes:
    """The answers, each under the code of its sheet."""
    title = _("Key: {title}", title=sheets[0].title)
    canvas, stream = document(title, PAPERS[paper])
    width, height = PAPERS[paper]
    across, down = (2, 3) if max(sheets[0].solved.shape) <= _SMALL_KEY_SIDE else (1, 1)
    for index, sheet in enumerate(sheets):
        row, col = divmod(index % (across * down), across)
        if row == col == 0:
            if index:
                canvas.showPage()
            page = Column(canvas, _MARGIN, height - _MARGIN, width - 2 * _MARGIN)
            page.heading(title, "", 14)
        wide, tall = page.width / across, (page.top - _MARGIN) / down
        top = page.top - row * tall
        column = Column(canvas, _MARGIN + col * wide, top, wide - 12)
        column.heading(code(index + 1, sheet), "", 11)
        column.write(sheet.answers, 8.5, 0)
        column.draw(sheet.solved, top - tall + 6)
    canvas.save()
    return stream.getvalue()
