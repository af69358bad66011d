"""Text and boards on the pages of a PDF, in English or Korean."""

import html
import io
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from tromino.drawing import outlines, pdf
from tromino.drawing.scene import Scene

LEADING = 1.5  # of the font size
LIST_COLUMNS = 3

# Embedded in every PDF, so that Hangul shows on a machine that has no Korean font.
_FONT = "TrominoSheet"
_FONT_FILE = Path(__file__).with_name("font") / "TrominoSheet.ttf"
_CELL = re.compile(r"\((\d+), (\d+)\)")


@cache
def _font() -> TTFont:
    return TTFont(_FONT, io.BytesIO(_FONT_FILE.read_bytes()))


def has_letter(letter: str) -> bool:
    """Whether the font prints this as itself, and not as glyph 0, an empty box."""
    return bool(_font().face.charToGlyph.get(ord(letter)))


def document(title: str, size: tuple[float, float]) -> tuple[Canvas, io.BytesIO]:
    """An empty PDF, and the stream that saving it fills."""
    pdfmetrics.registerFont(_font())
    stream = io.BytesIO()
    canvas = Canvas(stream, size, invariant=True)
    canvas.setTitle(title)
    return canvas, stream


class Column:
    """A part of a page that is filled from the top down."""

    def __init__(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        self.canvas, self.left, self.top, self.width = canvas, left, top, width

    def heading(self, text: str, at_right: str, size: float) -> None:
        """A long text wraps before it reaches what is at the right."""
        self.canvas.setFont(_FONT, size)
        self.canvas.drawRightString(self.left + self.width, self.top - size * LEADING, at_right)
        self._paragraph(text, size, self.width - self.canvas.stringWidth(at_right) - size)

    def write(self, paragraphs: Sequence[str], size: float, gap: float) -> None:
        for text in paragraphs:
            self.top -= gap
            self._paragraph(text, size, self.width)

    def tabulate(self, entries: Sequence[str], size: float) -> None:
        rows = -(-len(entries) // LIST_COLUMNS)
        self.canvas.setFont(_FONT, size)
        for index, entry in enumerate(entries):
            col, row = divmod(index, rows)
            left = self.left + col * self.width / LIST_COLUMNS
            self.canvas.drawString(left, self.top - (row + 1) * size * LEADING, entry)
        self.top -= rows * size * LEADING

    def draw(self, scene: Scene, bottom: float, largest_cell: float = 48) -> None:
        """As large as fits above `bottom`, in the middle."""
        width, height, _margin = outlines.page(scene)
        self.top -= 8
        unit = min(self.width / width, (self.top - bottom) / height, largest_cell)
        pdf.draw(self.canvas, scene, self.left + (self.width - width * unit) / 2, self.top, unit)
        self.top -= height * unit

    def _paragraph(self, text: str, size: float, width: float) -> None:
        text = _CELL.sub("(\\1,\N{NO-BREAK SPACE}\\2)", text)  # so that no line ends inside a cell
        style = ParagraphStyle("text", fontName=_FONT, fontSize=size, leading=size * LEADING)
        paragraph = Paragraph(html.escape(text), style)  # it would take < and & for markup
        self.top -= paragraph.wrap(width, self.top)[1]
        # It leaves each line's spacing below the line, and here `top` is the last baseline.
        paragraph.drawOn(self.canvas, self.left, self.top - size * (LEADING - 1))
