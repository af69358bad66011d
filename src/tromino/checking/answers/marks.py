"""Deciding which of an answer's marks are pieces, which are holes and which cover nothing."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy

from tromino.checking.answers.expected import Expected
from tromino.formats.tables.symbols import BLANK, FIRST_SYMBOL, Symbols, distinct, usual_holes
from tromino.language import _, quoted
from tromino.model import masks, rules
from tromino.model.cover import Cover
from tromino.model.piece import HOLE, UNCOVERED, Cell, Grid, Mask

EMPTY_MARKS = {"0", ".", "_", "-", "?", "·", "□", "None", "null", "nan", "--", "__"}


class Answer(NamedTuple):
    cover: Cover  # its pieces are ranked 1, 2, ... by their marks
    marks: Grid  # marks[n - 1] is the code of piece n
    lettered: bool = False  # marks may repeat, so a piece is a connected patch of one mark
    notes: Sequence[str] = ()
    guessed_holes: bool = False  # they are not marked X or -1
    hole_mark: str = ""  # of the first hole
    zero_is_a_piece: bool = False  # three zeros in an L could also be a piece left out
    zero_could_be_a_piece: bool = False  # whichever of the two was taken
    overlaps: tuple[Cell, ...] = ()  # in a list of pieces
    lines: tuple[int, int] | None = None  # of the text, from 1

    @property
    def grid(self) -> Grid:
        return self.cover.grid


def interpret(codes: Grid, symbols: Symbols, expected: Expected, notes: list[str]) -> Answer:
    marks, counts = numpy.unique(codes, return_counts=True)
    empty = [code for code in _special(marks) if symbols.text(code) in EMPTY_MARKS]
    others = (marks > BLANK) & ~usual_holes(marks) & ~numpy.isin(marks, empty)
    lettered = 3 * int(counts[others & (counts > 1)].sum()) > int(counts[~usual_holes(marks)].sum())
    empty += _odd_one_out(marks[(counts > 1) & ~usual_holes(marks)], empty, symbols)
    due = expected.mask_of_holes(codes.shape)
    holes = _letter_holes(codes, due) if lettered else usual_holes(codes)
    if not holes.any() or (due.any() and not (holes & due).any() and holes.sum() > due.sum()):
        holes = _guessed_holes(codes, marks, counts, empty, due, holes, symbols)
    _note_hole_marks(codes[holes], symbols, notes)
    uncovered = (numpy.isin(codes, empty) | (codes == HOLE) | (codes == BLANK)) & ~holes
    numbers = _counted_from_zero(codes, holes, symbols) if 0 in empty else None
    from_zero = numbers is not None and _begins_as_programs_do(numbers)
    if from_zero:
        notes.append(_("0 was read as a piece, not as uncovered cells."))
        uncovered &= codes != 0
    guessed = bool((~usual_holes(codes[holes]) | (codes[holes] == BLANK)).any())
    answer = answer_of(codes, holes, uncovered, symbols, lettered=lettered)
    mark = symbols.text(int(codes.flat[holes.argmax()])) if holes.any() else ""
    return answer._replace(
        notes=notes,
        guessed_holes=guessed,
        hole_mark=mark,
        zero_is_a_piece=from_zero,
        zero_could_be_a_piece=numbers is not None,
    )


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
        return Answer(Cover(grid, partial(_name, symbols, marks[by_mark])), marks[by_mark], True)
    marks = distinct(codes[covered])
    if len(marks) and marks[-1] - marks[0] == len(marks) - 1:  # the usual case, and much faster
        grid[covered] = codes[covered] - marks[0] + 1
    else:
        grid[covered] = numpy.searchsorted(marks, codes[covered]) + 1
    return Answer(Cover(grid, partial(_name, symbols, marks)), marks)


def _name(symbols: Symbols, marks: Grid, number: int) -> str:
    return quoted(symbols.text(int(marks[number - 1])), 20)[1:-1]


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
    codes: Grid,
    marks: Grid,
    counts: Grid,
    empty: list[int],
    due: Mask,
    otherwise: Mask,
    symbols: Symbols,
) -> Mask:
    """With no X or -1 to go by: an empty mark where holes are due, or a mark that occurs once."""
    if due.any():
        found = codes[due]
        mark = int(found[0])
        alone = counts[marks == mark][0] == len(found) and (len(found) == 1 or mark > BLANK)
        if (found == mark).all() and (
            mark in empty or (alone and not _is_next(mark, marks, symbols))
        ):
            return due
    once = marks[counts == 1]
    if len(once) > 1:  # the others will be reported as pieces of one cell
        once = once[(once == 0) | (once >= FIRST_SYMBOL)]
    if len(once) == 1 and not otherwise.any() and not _is_next(int(once[0]), marks, symbols):
        if due.any() and 1 < once[0] < FIRST_SYMBOL and once[0] + 1 in marks:
            return otherwise  # neither in the hole's place, nor unlike the pieces
        holes: Mask = codes == once[0]
        return holes
    return otherwise


def _is_next(mark: int, marks: Grid, symbols: Symbols) -> bool:
    """Is this the number or letter after a piece's? Then it is the start of one more piece."""
    if mark < FIRST_SYMBOL:
        return mark > 1 and mark - 1 in marks
    text, letters = symbols.text(mark), {symbols.text(code) for code in _special(marks)}
    return len(text) == 1 and text.isalpha() and chr(ord(text) - 1) in letters


def _note_hole_marks(marks: Grid, symbols: Symbols, notes: list[str]) -> None:
    for code in numpy.unique(marks).tolist():
        if code == BLANK:
            notes.append(_("A blank was read as a hole."))
        elif symbols.text(code) not in ("X", "x", "-1"):
            notes.append(_("{mark} was read as a hole.", mark=quoted(symbols.text(code))))


def _counted_from_zero(codes: Grid, holes: Mask, symbols: Symbols) -> Grid | None:
    """The pieces as 1, 2, 3, ..., if three zeros form an L and the other marks run on from 1."""
    if not rules.is_one_piece((codes == 0) & ~holes) or (codes[holes] == 0).any():
        return None
    numbers = numpy.where(holes, HOLE, codes + 1)
    for code in _special(distinct(codes[~holes]))[1:]:  # after 9 may come a, b, c, ...
        text = symbols.text(code)
        numbers[codes == code] = int(text, 36) + 1 if re.fullmatch("[A-Za-z]", text) else 0
    count = (codes.size - int(holes.sum())) // 3
    if count == 1 or not numpy.array_equal(distinct(numbers[~holes]), range(1, count + 1)):
        return None
    return numbers


def _begins_as_programs_do(numbers: Grid) -> bool:
    """Tell numbering from 0 apart from numbering from 1 with the last piece left out.

    Both show three zeros in an L. So 0 is a piece only if it lies where a first piece does: in the
    centre, or first in reading order, or in a corner if the last piece is the one in the centre.
    """
    count, (rows, cols) = int(numbers.max()), numbers.shape
    middle = tuple(slice(max(side // 2 - 1, 0), side // 2 + 1) for side in (rows, cols))
    in_centre = {number for number in (1, 2, count) if (numbers[middle] == number).sum() == 3}
    is_first_met = numbers[numbers > 0][0] == 1 and 2 not in in_centre
    is_classic = rows == cols and rows.bit_count() == 1
    in_corner = (numbers[numpy.ix_([0, 1, -2, -1], [0, 1, -2, -1])] == 1).sum() == 3
    return 1 in in_centre or bool(is_first_met or (is_classic and count in in_centre and in_corner))
