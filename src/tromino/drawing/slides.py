"""A board as a PDF to project, filling up piece by piece."""

from collections.abc import Iterable

from tromino.drawing.pages import Column, document
from tromino.drawing.scene import Scene

_WIDTH, _HEIGHT = 720, 405  # points, in the 16:9 of a screen
_MARGIN = 20


def slides_pdf(title: str, slides: Iterable[tuple[Scene, str]]) -> bytes:
    """A page for each slide: its board in a square at the left, and its sentence beside that."""
    canvas, stream = document(title, (_WIDTH, _HEIGHT))
    for scene, sentence in slides:
        board = Column(canvas, _MARGIN, _HEIGHT - _MARGIN, _HEIGHT - 2 * _MARGIN)
        board.draw(scene, _MARGIN, largest_cell=_HEIGHT)
        words = Column(canvas, _HEIGHT, _HEIGHT * 3 / 4, _WIDTH - _HEIGHT - _MARGIN)
        words.write([sentence], 20, 0)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
