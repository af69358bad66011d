"""The mistakes in an answer, in plain words."""

from collections.abc import Iterator, Sequence

from tromino.checking.answers import Answer
from tromino.checking.verdict import Problem
from tromino.language import _, cell_list, ngettext
from tromino.limits import LISTED_CELLS
from tromino.model import rules
from tromino.model.piece import UNCOVERED, Cell, first_cells


def wrong_size(answer: Answer, expected: tuple[int, int]) -> Problem:
    found = answer.grid.shape
    message = _(
        "The answer is {rows}×{cols}, but the board is {want_rows}×{want_cols}.",
        rows=found[0],
        cols=found[1],
        want_rows=expected[0],
        want_cols=expected[1],
    )
    if answer.lines:
        first, last = answer.lines
        message += " " + _("It is on lines {first} to {last}.", first=first, last=last)
    if found == expected[::-1] and rules.is_tiling(answer.grid):
        message += " " + _("Row and column are swapped.")
    return Problem("size", message)


def hole_problems(
    answer: Answer, found: Sequence[Cell], due: Sequence[Cell], *, is_tiling: bool
) -> Iterator[Problem]:
    """A slip is named only if the rest is a tiling: on a broken board it would be a coincidence."""
    rows, cols = answer.grid.shape
    missing, extra = sorted(set(due) - set(found)), sorted(set(found) - set(due))
    off_board = [(row, col) for row, col in missing if not (row < rows and col < cols)]
    slip = _slip(found, due, rows) if is_tiling and missing and extra else ""
    if slip or len(missing) == len(extra) == 1:
        message = _(
            "The hole is at {found}, but it should be at {due}.",
            found=cell_list(extra),
            due=cell_list(missing),
        )
        cells = (*extra, *(cell for cell in missing if cell not in off_board))
        yield Problem("misplaced-hole", f"{message} {slip}".strip(), cells[:LISTED_CELLS])
        return
    if off_board:
        yield Problem(
            "size",
            _("The answer is too small to hold the hole at {cell}.", cell=cell_list(off_board[:1])),
        )
    elif missing:
        message = _("The hole at {cells} is covered: it must stay empty.", cells=cell_list(missing))
        yield Problem("covered-hole", message, tuple(missing[:LISTED_CELLS]))
    if extra:
        message = _(
            "The board has no hole at {cells}: a piece must go there.", cells=cell_list(extra)
        )
        yield Problem("extra-hole", message, tuple(extra[:LISTED_CELLS]))


def _slip(found: Sequence[Cell], due: Sequence[Cell], rows: int) -> str:
    """The familiar misreading of the input that puts the holes where they were found, if any."""
    swapped = _("Row and column are swapped.")
    swapped_xy = _("Row and column are swapped, as x and y from the bottom left.")
    from_one = _("The program seems to be counting from 1; here cells count from 0.")
    from_zero = _("It is one row and column too far: counting from 1 and from 0 are mixed up.")
    from_bottom = _("Counting rows from the bottom and from the top are mixed up.")
    single = [
        (swapped, [(c, r) for r, c in due]),
        (swapped_xy, [(rows - 1 - c, rows - 1 - r) for r, c in due]),
        (from_one, [(r - 1, c - 1) for r, c in due]),
        (from_zero, [(r + 1, c + 1) for r, c in due]),
        (from_bottom, [(rows - 1 - r, c) for r, c in due]),
    ]
    combined = [
        (f"{swapped} {from_one}", [(c - 1, r - 1) for r, c in due]),
        (f"{swapped} {from_bottom}", [(rows - 1 - c, r) for r, c in due]),
        (f"{swapped} {from_bottom}", [(c, rows - 1 - r) for r, c in due]),
        (f"{swapped} {from_one} {from_bottom}", [(rows - c, r - 1) for r, c in due]),
    ]
    for slips in single, combined:  # on a small board, several may fit
        if fitting := dict.fromkeys(words for words, cells in slips if set(cells) == set(found)):
            return (" " + _("Or:") + " ").join(fitting)
    return ""


def overlaps(answer: Answer) -> Iterator[Problem]:
    if cells := answer.overlaps:
        yield Problem("overlap", _("Pieces overlap at {cells}.", cells=cell_list(cells)), cells)


def uncovered(answer: Answer) -> Iterator[Problem]:
    empty = answer.grid == UNCOVERED
    if cells := first_cells(empty):
        message = ngettext(
            "{n} cell is uncovered: {cells}.",
            "{n} cells are uncovered: {cells}.",
            int(empty.sum()),
            cells=cell_list(cells),
        )
        yield Problem("uncovered", message, cells)


def bad_piece(answer: Answer, number: int) -> Problem:
    mine = answer.grid == number
    cells, size = first_cells(mine), int(mine.sum())
    words = {"name": answer.cover.name(number), "cells": cell_list(cells)}
    if size > 3 and size % 3 == 0 and answer.lettered:
        message = _(
            "{n} touching cells are all marked {name}: {cells}. "
            "Pieces that touch need different marks.",
            n=size,
            **words,
        )
        return Problem("reused-number", message, cells)
    if size > 3 and 3 * int(rules.elbows(mine)[mine].sum()) >= size and size % 3 == 0:
        message = _(
            "The number {name} is on {n} pieces: {cells}. Each piece needs a number of its own.",
            n=size // 3,
            **words,
        )
        return Problem("reused-number", message, cells)
    if size != 3:
        message = ngettext(
            "Piece {name} has {n} cell instead of 3: {cells}.",
            "Piece {name} has {n} cells instead of 3: {cells}.",
            size,
            **words,
        )
        return Problem("piece-size", message, cells)
    row, col = cells[0]
    if cells[1:] in (((row, col + 1), (row, col + 2)), ((row + 1, col), (row + 2, col))):
        return Problem(
            "straight", _("Piece {name} is straight, not an L: {cells}.", **words), cells
        )
    message = _("The cells of piece {name} are scattered, not an L: {cells}.", **words)
    return Problem("scattered", message, cells)
