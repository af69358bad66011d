"""Deciding which of an answer's marks are pieces, which are holes and which cover nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from tromino.checking.answers.tokens import (
    BLANK,
    FIRST_SYMBOL,
    Expected,
    Symbols,
    distinct,
    usual_holes,
)
from tromino.language import _, quoted
from tromino.model import masks, rules
from tromino.model.cover import Cover
from tromino.model.piece import HOLE, UNCOVERED, Grid, Mask, in_reading_order

_EMPTY_MARKS = {"0", ".", "_", "-", "?", "·", "□", "None", "null", "nan", "--", "__"}


class Answer(NamedTuple):
    """Pieces ranked 1, 2, ... by their marks; 0 for an uncovered cell and -1 for a hole."""

    grid: Grid
    marks: Grid  # marks[n - 1] is the code of piece n
    symbols: Symbols
    notes: Sequence[str] = ()
    lettered: bool = False  # marks may repeat, so a piece is a connected patch of one mark

    def name(self, number: int) -> str:
        """A piece as its author wrote it."""
        return quoted(self.symbols.text(int(self.marks[number - 1])), 20)[1:-1]

    @property
    def cover(self) -> Cover:
        return Cover(self.grid, self.name)


def interpret(codes: Grid, symbols: Symbols, expected: Expected, notes: list[str]) -> Answer:
    marks, counts = numpy.unique(codes, return_counts=True)
    empty = [code for code in _special(marks) if symbols.text(code) in _EMPTY_MARKS]
    others = (marks > BLANK) & ~usual_holes(marks) & ~numpy.isin(marks, empty)
    lettered = 3 * int(counts[others & (counts > 1)].sum()) > int(counts[~usual_holes(marks)].sum())
    empty += _odd_one_out(marks[(counts > 1) & ~usual_holes(marks)], empty, symbols)
    due = _expected_holes(codes.shape, expected)
    holes = _letter_holes(codes, due) if lettered else usual_holes(codes)
    if not holes.any() or (due.any() and not (holes & due).any() and holes.sum() > due.sum()):
        holes = _guessed_holes(codes, marks, counts, empty, due, holes)
    _note_hole_marks(codes[holes], symbols, notes)
    uncovered = (numpy.isin(codes, empty) | (codes == HOLE) | (codes == BLANK)) & ~holes
    if 0 in empty and _zero_is_a_piece(codes, holes, lettered=lettered):
        notes.append(_("0 was read as a piece, not as uncovered cells."))
        uncovered &= codes != 0
    return answer_of(codes, holes, uncovered, symbols, lettered=lettered)._replace(notes=notes)


def answer_of(
    codes: Grid, holes: Mask, uncovered: Mask, symbols: Symbols, *, lettered: bool
) -> Answer:
    covered = ~holes & ~uncovered
    grid = numpy.where(holes, HOLE, UNCOVERED)
    if lettered:
        patches = _patches(codes, covered)[covered] - 1
        marks = numpy.zeros(int(patches.max(initial=-1)) + 1, numpy.int64)
        marks[patches] = codes[covered]
        by_mark = _alphabetical(marks, symbols)
        grid[covered] = by_mark.argsort()[patches] + 1
        return Answer(grid, marks[by_mark], symbols, lettered=True)
    marks = distinct(codes[covered])
    if len(marks) and marks[-1] - marks[0] == len(marks) - 1:  # the usual case, and much faster
        grid[covered] = codes[covered] - marks[0] + 1
    else:
        grid[covered] = numpy.searchsorted(marks, codes[covered]) + 1
    return Answer(grid, marks, symbols)


def _special(marks: Grid) -> list[int]:
    special: list[int] = marks[(marks == 0) | (marks >= FIRST_SYMBOL)].tolist()
    return special


def _odd_one_out(marks: Grid, empty: list[int], symbols: Symbols) -> list[int]:
    """The one mark of another kind than all the rest: what the board was filled with at first.

    One missing piece leaves three such cells in an L, which must not pass for a piece.
    """
    marks = marks[~numpy.isin(marks, empty)]
    texts = {code: symbols.text(code) for code in marks[marks >= FIRST_SYMBOL].tolist()}
    letters = [code for code, text in texts.items() if text.isalnum()]
    signs = [code for code, text in texts.items() if not text.isalnum()]
    negative = marks[marks < 0].tolist()
    for kind in letters, signs, negative:
        if len(kind) == 1 and len(marks) > 3:
            follows_on = {"a": 10, "A": 10, "[": 27}.get(symbols.text(kind[0]))  # after 9, or Z
            return [] if follows_on and len(marks) in (follows_on - 1, follows_on) else kind
    return []


def _alphabetical(marks: Grid, symbols: Symbols) -> Grid:
    used, which = numpy.unique(marks, return_inverse=True)
    texts = numpy.array([symbols.text(code) for code in used.tolist()], str)
    return texts.argsort().argsort()[which].argsort(kind="stable")


def _patches(codes: Grid, covered: Mask) -> Grid:
    """Label the connected patches of equal marks, from 1."""
    return masks.label_patches(codes, covered)[0]


def _expected_holes(shape: tuple[int, ...], expected: Expected) -> Mask:
    due = numpy.zeros(shape, bool)
    for row, col in expected.holes or ():
        if 0 <= row < shape[0] and 0 <= col < shape[1]:
            due[row, col] = True
    return due


def _letter_holes(codes: Grid, due: Mask) -> Mask:
    """Among letters, X may also be a piece. It is a hole where it stands alone, or is due."""
    holes = usual_holes(codes)
    patches = _patches(codes, holes & (codes > BLANK))
    if numpy.array_equal(holes, due) or not patches.any():
        return holes
    alone = numpy.bincount(patches.ravel())[patches] == 1
    is_piece = ~numpy.isin(patches, rules.misshapen(patches)) & (patches > 0)
    if is_piece.sum() * 2 < holes.sum() and not (holes.sum() == 4 and not alone.any()):
        return holes
    holes &= alone | (patches == 0)
    return holes


def _guessed_holes(
    codes: Grid, marks: Grid, counts: Grid, empty: list[int], due: Mask, otherwise: Mask
) -> Mask:
    """With no X or -1 to go by: an empty mark where holes are due, or a mark that occurs once."""
    if due.any():
        found = codes[due]
        mark = int(found[0])
        alone = counts[marks == mark][0] == len(found) and (len(found) == 1 or mark > BLANK)
        if (found == mark).all() and (alone or mark in empty):
            return due
    once = marks[counts == 1]
    if len(once) > 1:  # the others will be reported as pieces of one cell
        once = once[(once == 0) | (once >= FIRST_SYMBOL)]
    if len(once) == 1 and not otherwise.any():
        holes: Mask = codes == once[0]
        return holes
    return otherwise


def _note_hole_marks(marks: Grid, symbols: Symbols, notes: list[str]) -> None:
    for code in numpy.unique(marks).tolist():
        if code == BLANK:
            notes.append(_("A blank was read as a hole."))
        elif symbols.text(code) not in ("X", "x", "-1"):
            notes.append(_("{mark} was read as a hole.", mark=quoted(symbols.text(code))))


def _zero_is_a_piece(codes: Grid, holes: Mask, *, lettered: bool) -> bool:
    """Tell numbering from 0 apart from numbering from 1 with one piece left out.

    Both show three zeros in an L. The first piece gives it away: it is the one in the centre, or
    the one that a reader meets first.
    """
    zeros = (codes == 0) & ~holes
    if not rules.is_one_piece(zeros) or (codes[holes] == 0).any():
        return False
    numbers = numpy.where(holes, HOLE, codes + 1)
    if lettered or numbers.max() == 1:
        return lettered
    if numbers.max() != (codes.size - holes.sum()) // 3 or (numbers[~holes] < 1).any():
        return False
    middle = tuple(slice(max(side // 2 - 1, 0), side // 2 + 1) for side in codes.shape)
    in_centre = numpy.bincount(numbers[middle].ravel().clip(0, 3), minlength=3) == 3
    if in_centre[1] or numpy.array_equal(in_reading_order(numbers), numbers):
        return True
    return not (in_centre[2] or numbers[numbers > 0][0] == 2)
