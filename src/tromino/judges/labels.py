"""Judging a board on which one label is on many pieces: a colour, or a code for the way it lies.

Pieces that touch differ in colour, so each patch of one colour must be one piece. Pieces that touch
may have the same code. But a code tells its piece's shape, so the first cell that is still free, in
reading order, can only be the first cell of a piece of that shape.
"""

import re
from dataclasses import replace

import numpy

from tromino.checking.answers import Answer, Expected, read_marks
from tromino.checking.answers.marks import EMPTY_MARKS, answer_of
from tromino.checking.check import verdict_on
from tromino.checking.verdict import FullVerdict, Problem
from tromino.clock import Clock
from tromino.formats.decoding import decode
from tromino.formats.tables.symbols import BLANK, Symbols
from tromino.judges.demands import Codes, Demands
from tromino.language import N_, _, cell_list, quoted
from tromino.model.cover import Cover
from tromino.model.piece import CORNERS, HOLE, SHAPE, UNCOVERED, Cell, Corner, Grid, Mask

CORNER_NAMES: dict[Corner, str] = {
    "tl": N_("top left"),
    "tr": N_("top right"),
    "bl": N_("bottom left"),
    "br": N_("bottom right"),
}
# Two cells of each piece are side by side, and prose seldom doubles a word.
_DOUBLED_WORD = re.compile(r"""\b([^\W\d][\w-]{1,19}|[^\W\dA-Za-z])[ \t,|'"]+\1\b""")
_MOST_WORDS = 1000


def on_labels(output: bytes, expected: Expected, demands: Demands) -> FullVerdict:
    """Raises InputError if it holds no board."""
    text = decode(output)
    doubled = list(dict.fromkeys(_DOUBLED_WORD.findall(text)))[:_MOST_WORDS]
    words = [*expected.words, *demands.codes, *doubled]
    marks, symbols = read_marks(text, expected._replace(words=words), Clock())
    holes, uncovered = _free_cells(marks, symbols, expected, demands)
    if demands.codes:
        answer, stray = _by_codes(marks, holes, uncovered, symbols, demands.codes)
    else:
        answer, stray = answer_of(marks, holes, uncovered, symbols, lettered=True), None
    hole_mark = symbols.text(int(marks[holes][0])) if holes.any() else ""
    verdict = verdict_on(answer._replace(hole_mark=hole_mark), expected)
    if stray is None:
        return verdict
    # The cells that are in no piece are drawn one by one, but only the first is spoken of.
    others = [problem for problem in verdict.problems if problem.kind != "piece-size"]
    label = symbols.text(int(marks[stray]))
    return replace(verdict, problems=(*others, _in_no_piece(stray, label, demands.codes)))


def _free_cells(
    marks: Grid, symbols: Symbols, expected: Expected, demands: Demands
) -> tuple[Mask, Mask]:
    """The hole, whose mark is on no other cell; and the cells that are left uncovered."""
    found, counts = numpy.unique(marks, return_counts=True)
    due = expected.mask_of_holes(marks.shape)
    is_alone = numpy.isin(marks, found[counts == 1])
    holes = is_alone if is_alone.sum() == 1 else is_alone & due
    empty = EMPTY_MARKS - {"0"} if demands.labels == "colours" else EMPTY_MARKS
    no_labels = symbols.encode([*(empty - set(demands.codes)), demands.hole_mark or ""])
    is_free = numpy.isin(marks, [*no_labels, BLANK])
    if not holes.any():
        holes = is_free & due
    return holes, is_free & ~holes


def _by_codes(
    marks: Grid, holes: Mask, uncovered: Mask, symbols: Symbols, codes: Codes
) -> tuple[Answer, Cell | None]:
    """The pieces, and the first cell that is in none. Each such cell gets a number of its own."""
    shape_of = {
        mark: SHAPE[gap] for mark, gap in zip(symbols.encode(codes).tolist(), CORNERS, strict=True)
    }
    covered = ~holes & ~uncovered
    places = ((row, col) for row, col in numpy.argwhere(covered).tolist())
    free = dict(zip(places, marks[covered].tolist(), strict=True))
    grid, piece_marks, strays = numpy.where(holes, HOLE, UNCOVERED), [], []
    for first, mark in list(free.items()):
        if first not in free:
            continue
        cells = _starting_at(first, shape_of.get(mark, ()))
        if not cells or any(free.get(cell) != mark for cell in cells):
            cells = [first]
            strays.append(first)
        piece_marks.append(mark)
        for cell in cells:
            grid[cell] = len(piece_marks)
            del free[cell]
    names = {mark: quoted(symbols.text(mark), 20)[1:-1] for mark in set(piece_marks)}
    cover = Cover(grid, ["", *(names[mark] for mark in piece_marks)].__getitem__)
    return Answer(cover, numpy.array(piece_marks), lettered=True), next(iter(strays), None)


def _starting_at(first: Cell, shape: tuple[Cell, ...]) -> list[Cell]:
    return [(first[0] + row - shape[0][0], first[1] + col - shape[0][1]) for row, col in shape]


def _in_no_piece(cell: Cell, label: str, codes: Codes) -> Problem:
    words = {"cell": cell_list([cell]), "label": quoted(label)}
    if label in codes:
        message = _(
            "{cell} has {label}, the code for a gap at the {corner}, but no such piece lies there.",
            corner=_(CORNER_NAMES[CORNERS[codes.index(label)]]),
            **words,
        )
    else:
        known = ", ".join(codes)
        message = _("{cell} has {label}, which is none of the codes {known}.", known=known, **words)
    return Problem("code", message, (cell,))
