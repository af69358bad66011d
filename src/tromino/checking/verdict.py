"""What a check found."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from tromino import limits
from tromino.checking.answers import Answer
from tromino.drawing import notebook
from tromino.drawing.scene import Scene, answer_scene, count_pieces
from tromino.errors import InputError
from tromino.formats.files import PathLike
from tromino.language import _, cell_list, ngettext
from tromino.model.piece import Cell
from tromino.saving import PICTURES, format_for, largest_side, picture, save_bytes


class Problem(NamedTuple):
    """One mistake. `kind` is stable and never translated; docs/reference.md lists the kinds."""

    kind: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, repr=False)
class Verdict:
    """True when the answer is a valid tiling. Print it for the full report."""

    problems: tuple[Problem, ...] = ()  # the most telling first
    omitted: int = 0  # how many more problems there are
    shape: tuple[int, int] | None = None  # None if a judge's answer held no board
    holes: tuple[Cell, ...] = ()
    piece_count: int = 0
    order: tuple[str, ...] | None = None  # of the quadrants, if this is the classic tiling
    notes: tuple[str, ...] = ()  # what was guessed in reading the answer
    _answer: Answer | None = field(default=None, compare=False)

    @property
    def valid(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return report(self)

    def __repr__(self) -> str:
        return f"<Verdict: {headline(self)}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `tromino check --json` prints it."""
        rows, cols = self.shape or (None, None)
        return {
            "valid": self.valid,
            "rows": rows,
            "cols": cols,
            "holes": [list(hole) for hole in self.holes],
            "pieces": self.piece_count,
            "order": self.order and list(self.order),
            "notes": list(self.notes),
            "problems": [
                {"kind": kind, "message": message, "cells": [list(cell) for cell in cells]}
                for kind, message, cells in self.problems
            ],
            "omitted": self.omitted,
        }

    def save(self, path: PathLike) -> None:
        """Draw the answer, with its mistakes marked, as .svg, .png or .pdf."""
        format = format_for(path, None, PICTURES)
        scene = scene_of(self, largest_side(format))
        if scene is None:
            raise InputError(_("This answer holds no board to draw."))
        save_bytes(picture(scene, format), path)

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        small = self.shape and max(self.shape) <= limits.NOTEBOOK_SIDE
        scene = scene_of(self, notebook.SVG_SIDE) if small else None
        if scene is None:
            return {"text/plain": str(self)}
        figure = picture(scene, "svg").decode()
        return {"text/plain": str(self), "text/html": f"<pre>{escape(str(self))}</pre>{figure}"}


def scene_of(verdict: Verdict, most: int) -> Scene | None:
    """The answer with its mistakes marked, or the part of it around the first one."""
    answer = verdict._answer
    if answer is None:
        return None
    marked = [cell for problem in verdict.problems for cell in problem.cells]
    return answer_scene(answer.grid, answer.name, marked, report(verdict), most)


def headline(verdict: Verdict) -> str:
    """Valid or wrong, and what was read."""
    word = _("Valid.") if verdict else _("Wrong.")
    if verdict.shape is None:
        return word
    count, cells = len(verdict.holes), cell_list(verdict.holes, 3)
    holes = ngettext("{n} hole at {cells}", "{n} holes at {cells}", count, cells=cells)
    return _(
        "{verdict} Size {rows}×{cols}, {holes}, {pieces}.",
        verdict=word,
        rows=verdict.shape[0],
        cols=verdict.shape[1],
        holes=holes if count else _("no hole"),
        pieces=count_pieces(verdict.piece_count),
    )


def report(verdict: Verdict) -> str:
    lines = [headline(verdict)]
    if verdict.order:
        lines.append(
            _(
                "It is the classic tiling, with the quadrants in the order {order}.",
                order=",".join(verdict.order),
            )
        )
    lines += [f"  - {problem}" for problem in verdict.problems]
    if verdict.omitted:
        lines.append(
            "  - " + ngettext("And {n} more problem.", "And {n} more problems.", verdict.omitted)
        )
    lines += [_("Note: {note}", note=note) for note in verdict.notes]
    return "\n".join(lines)
