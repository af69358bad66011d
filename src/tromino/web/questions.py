"""What the page asks of the library: JSON in, JSON out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy

from tromino import limits
from tromino.checking.answers.other_forms import OtherFormError
from tromino.checking.check import check_in_time
from tromino.checking.pictures import scene_of
from tromino.checking.verdict import FullVerdict, condition
from tromino.clock import Clock, Progress
from tromino.counting.components import components_of
from tromino.counting.counts import count
from tromino.drawing import outlines
from tromino.drawing.colouring import fills_for
from tromino.errors import InputError, NoTilingError, UndecidedError
from tromino.formats.boards import parse_board
from tromino.language import _
from tromino.model.board import Board, as_holes
from tromino.model.piece import CORNERS, Cell, Grid, cells_in, pieces_in
from tromino.solving import tile
from tromino.solving.best import best_cover
from tromino.solving.proofs import rooms_behind
from tromino.web.pasted import file_name_for

Json = dict[str, Any]
Question = Callable[[Json, Progress | None], Json]


def solve(request: Json, progress: Progress | None = None) -> Json:
    """A tiling as [row, col, gap, colour] for each piece, or the reason there is none."""
    board = _board(request)
    try:
        grid = numpy.asarray(tile(board, timeout=limits.PAGE_SOLVE_SECONDS, progress=progress))
    except NoTilingError as reason:
        rooms = _rooms(board, reason)
        return {
            "status": "impossible",
            "message": str(reason),
            "cells": reason.cells,
            "rooms": rooms,
        }
    except UndecidedError as error:
        return {"status": "undecided", "message": str(error)}
    return {"status": "tiled", "pieces": coloured_pieces(grid)}


def _rooms(board: Board, reason: NoTilingError) -> list[list[Cell]]:
    """The cells of each room that the reason speaks of."""
    if reason.kind != "door":
        return []
    labels, sizes = rooms_behind(board.mask, list(reason.cells), Clock())
    return [cells_in(labels == room) for room in sizes]


def cover(request: Json, progress: Progress | None = None) -> Json:
    """The most pieces that fit, the cells left over, and how far that is proved."""
    best = best_cover(_board(request), timeout=limits.PAGE_SOLVE_SECONDS, progress=progress)
    return {
        "status": "covered",
        "message": best.message,
        "pieces": coloured_pieces(best.grid),
        "cells": best.uncovered,
    }


def coloured_pieces(grid: Grid) -> list[list[int]]:
    fills = fills_for(grid, (0, 0), "neighbours", 0)
    return [[*p.box, CORNERS.index(p.gap), int(fills[p.elbow])] for p in pieces_in(grid)]


def read_drawing(request: Json, _progress: Progress | None = None) -> Json:
    """The board in the text of a board file."""
    if not isinstance(text := request.get("text"), str):
        raise InputError(_("The request needs the board as text."))
    board, notes = parse_board(text.encode(errors="replace"), request.get("cells") or None)
    if max(board.shape) > (most := limits.PAGE_DRAW_SIDE):
        raise InputError(_("A drawing can have at most {most} cells a side.", most=most))
    return {"status": "read", "cells": rows_of(board), "message": " ".join(notes)}


def rows_of(board: Board) -> list[str]:
    return ["".join(row) for row in numpy.where(board.mask, ".", "X")]


def count_quickly(request: Json, progress: Progress | None = None) -> Json:
    """The number of tilings as a string, since JavaScript would round it; or null if it is slow."""
    board = _board(request)
    if any(part.mask.shape[1] > limits.PAGE_COUNT_WIDTH for part in components_of(board, Clock())):
        return {"count": None, "isTooWide": True}
    try:
        return {"count": str(count(board, timeout=limits.PAGE_COUNT_SECONDS, progress=progress))}
    except UndecidedError:
        return {"count": None, "isTooWide": False}


def check_answer(request: Json, progress: Progress | None = None) -> Json:
    """The verdict on pasted text, and its picture."""
    text, hole = request.get("text"), request.get("hole")
    if not isinstance(text, str):
        raise InputError(_("The request needs the answer as text."))
    # Outside the `try`: a bad hole is the request's fault, not the answer's.
    holes = None if hole is None else as_holes([hole])
    try:
        verdict = check_in_time(text, None, holes, None, Clock(limits.PAGE_SOLVE_SECONDS, progress))
    except (InputError, UndecidedError) as error:
        is_source = isinstance(error, OtherFormError) and error.judge is None
        file = file_name_for(text) if is_source else None
        return {"status": "unreadable", "message": str(error), "file": file}
    scene = scene_of(verdict, limits.PAGE_SIDE)
    assert scene
    scene = replace(scene, axes=False)
    picture = {
        "rows": scene.shape[0],
        "cols": scene.shape[1],
        "origin": scene.origin,
        "shapes": list(outlines.shapes(scene)),
        "lines": list(outlines.lines(scene)),
        "labels": list(outlines.labels(scene)),
    }
    return {"status": _status(verdict), "message": str(verdict), "picture": picture}


def _status(verdict: FullVerdict) -> str:
    if not verdict:
        return "wrong"
    return "conditional" if condition(verdict) else "valid"


QUESTIONS: dict[str, Question] = {
    "solve": solve,
    "cover": cover,
    "count": count_quickly,
    "check": check_answer,
    "board": read_drawing,
    "ping": lambda _request, _progress: {},
}


def _board(request: Json) -> Board:
    """The board of a request: "cells" is a list of rows, each a string of . and X."""
    rows = request.get("cells")
    most = limits.PAGE_SIDE
    if (
        isinstance(rows, list)
        and 0 < len(rows) <= most
        and all(isinstance(row, str) and not row.strip(".X") for row in rows)
        and all(0 < len(row) == len(rows[0]) <= most for row in rows)
    ):
        return Board.from_mask([[mark == "." for mark in row] for row in rows])
    raise InputError(
        _(
            "The request needs cells: up to {most} equal rows of up to {most} marks, . or X.",
            most=most,
        )
    )
