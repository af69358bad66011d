"""A diagnosis drawn: the program's board, with the square and the cells at fault marked."""

from dataclasses import replace
from html import escape

from tromino.debugging.diagnosis import Diagnosis
from tromino.drawing.scene import Scene, answer_scene
from tromino.drawing.svg import svg

SIDE = 32  # of the part that a page shows


def scene_of(diagnosis: Diagnosis, most: int) -> Scene | None:
    if diagnosis._picture is None:
        return None
    cover, marked, square, first = diagnosis._picture
    scene = answer_scene(cover, marked, diagnosis.message, most)
    origin = scene.origin[0] + first, scene.origin[1] + first
    return replace(scene, origin=origin, focus=square if scene.shape == cover.shape else None)


def figure_of(diagnosis: Diagnosis) -> str:
    scene = scene_of(diagnosis, SIDE)
    return svg(scene).decode() if scene else ""


def diagnosis_bundle(diagnosis: Diagnosis) -> dict[str, str]:
    text = str(diagnosis)
    return {"text/plain": text, "text/html": f"<pre>{escape(text)}</pre>{figure_of(diagnosis)}"}
