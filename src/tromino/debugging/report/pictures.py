"""A report drawn: the program's board, with the square and the cells at fault marked."""

from dataclasses import replace
from html import escape

from tromino.debugging.report.report import Report
from tromino.drawing.scene import Scene, answer_scene, counted_from
from tromino.drawing.svg import svg

SIDE = 32  # of the part that a page shows


def scene_of(report: Report, most: int) -> Scene | None:
    if report.picture is None:
        return None
    cover, marked, square, origin, counts_up = report.picture
    scene = answer_scene(cover, marked, report.message, most)
    scene = counted_from(scene, origin, counts_up=counts_up)
    return replace(scene, focus=square if scene.shape == cover.shape else None)


def figure_of(report: Report) -> str:
    scene = scene_of(report, SIDE)
    return svg(scene).decode() if scene else ""


def bundle(text: str, report: Report | None) -> dict[str, str]:
    figure = figure_of(report) if report else ""
    return {"text/plain": text, "text/html": f"<pre>{escape(text)}</pre>{figure}"}
