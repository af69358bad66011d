"""A verdict drawn: the answer, with its mistakes marked."""

from html import escape

import numpy

from tromino import limits
from tromino.checking.verdict import FullVerdict, report
from tromino.drawing import notebook
from tromino.drawing.scene import Scene, answer_scene, around
from tromino.errors import InputError
from tromino.formats.files import PathLike
from tromino.language import _
from tromino.model import rules
from tromino.model.piece import cells_in
from tromino.saving import PICTURES, format_for, largest_side, picture, save_bytes


def scene_of(verdict: FullVerdict, most: int) -> Scene | None:
    """The answer with its mistakes marked, or the part of it around the first one."""
    answer = verdict.answer
    if answer is None:
        return None
    marked = [cell for problem in verdict.problems for cell in problem.cells]
    if verdict.omitted:  # only the first bad pieces are listed, but all are drawn
        window = around(marked, answer.grid.shape, most)
        bad = numpy.isin(answer.grid[window.slices], rules.misshapen(answer.grid))
        marked = list(dict.fromkeys([*marked, *cells_in(bad, window.origin)]))
    return answer_scene(answer.cover, marked, report(verdict), most)


def save_verdict(verdict: FullVerdict, path: PathLike) -> None:
    format = format_for(path, None, PICTURES)
    scene = scene_of(verdict, largest_side(format))
    if scene is None:
        raise InputError(_("This answer holds no board to draw."))
    save_bytes(picture(scene, format), path)


def verdict_bundle(verdict: FullVerdict) -> dict[str, str]:
    small = verdict.shape and max(verdict.shape) <= limits.NOTEBOOK_SIDE
    scene, text = scene_of(verdict, notebook.SVG_SIDE) if small else None, str(verdict)
    if scene is None:
        return {"text/plain": text}
    figure = picture(scene, "svg").decode()
    return {"text/plain": text, "text/html": f"<pre>{escape(text)}</pre>{figure}"}
