"""Cutting text into blocks: neighbouring lines that split into the same number of cells."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy

from tromino.checking.answers import layouts
from tromino.checking.answers.layouts import LABELLED, PACKED, SEPARATED, Layout, Line
from tromino.checking.answers.tokens import (
    BIG_X,
    BLANK,
    FIRST_WORD,
    Expected,
    Symbols,
    counts_up,
    usual_holes,
)
from tromino.clock import Clock
from tromino.language import _
from tromino.model.piece import HOLE, Grid

_CAPTION = re.compile(
    r"(?i:board|done|end|finish(ed)?|ok|output|result|answer|success|tiling|tromino|yes)\W*"
    r"|(?!.*(.)\2.*(.)\3)([A-WYZ][a-z]{2,}\W*|[^\W\d]{2,}[:!]+|[가-힣]+\W*)|([*#~^/])\5+"
)


@dataclass(frozen=True)
class Block:
    codes: Grid
    start: int  # its lines, as indices into the content
    stop: int
    span: tuple[int, int]  # its first and last line in the input
    layout: Layout
    notes: tuple[str, ...] = ()
    stray: "Block | None" = field(default=None, repr=False)  # a row of another length within it

    @property
    def rows(self) -> int:
        return len(self.codes)

    @property
    def cols(self) -> int:
        return int(self.codes.shape[1])

    @property
    def is_packed(self) -> bool:
        return self.layout.note == PACKED.note

    @property
    def doubles(self) -> int:
        """How many cells repeat the one before. Every piece has one such cell; prose has few."""
        return int(numpy.count_nonzero(self.codes[:, 1:] == self.codes[:, :-1]))

    @cached_property
    def places(self) -> set[tuple[int, int]]:
        """Its size, and every way to write where a mark that stands alone, such as a hole, is."""
        marks, counts = numpy.unique(self.codes, return_counts=True)
        pairs = {(self.rows, self.cols)}
        for row, col in numpy.argwhere(numpy.isin(self.codes, marks[counts == 1]))[:9].tolist():
            for down in row, self.rows - 1 - row:
                pairs |= {(down, col), (col, down), (down + 1, col + 1), (col + 1, down + 1)}
        return pairs

    def is_echoed_by(self, cells: Grid) -> bool:
        """Do these few numbers end in the hole's coordinates, or in the size?"""
        sizes = {self.rows, self.cols, self.rows.bit_length() - 1}
        fits = len(cells) <= 4 and set(cells[:-2].tolist()) <= sizes - {1}
        return fits and tuple(cells[-2:].tolist()) in self.places


@dataclass
class Cutter:
    lines: list[Line]
    expected: Expected
    symbols: Symbols
    clock: Clock
    blanks: float  # how many cells of a block may be blank, or a word

    def blocks(self) -> Iterator[Block]:
        """From the last to the first."""
        stop = len(self.lines)
        while stop:
            self.clock.tick()
            best = self._best(stop)
            if best and best.start == stop - 2 and best.layout is not SEPARATED:
                above = self._best(stop - 1)  # a footer must not take a board's last row
                if (
                    above
                    and above.layout is not LABELLED
                    and (above.rows > 2 or self.is_whole(above))
                ):
                    best = self._block(stop, SEPARATED)
            if best:
                yield best
            stop = best.start if best else stop - 1

    def _best(self, stop: int) -> Block | None:
        """Of the layouts, the one that explains most lines wins."""
        best = None
        near = self.lines[max(stop - (2 if self.blanks == 1 else 200), 0) : stop]
        for layout in layouts.layouts_for([line.text for line in near]):
            block = self._block(stop, layout)
            block = block and self._unfolded(block)
            if block and (best is None or self._reach(block) > self._reach(best)):
                best = block
            if best and layout is SEPARATED and self.is_whole(best) and best.rows > 2:
                break
        return best

    def is_whole(self, block: Block) -> bool:
        return self.expected.is_whole(block.rows, block.cols)

    def is_caption(self, index: int) -> bool:
        return bool(_CAPTION.fullmatch(self.lines[index].text.strip()[:100]))

    def has_row_above(self, block: Block) -> bool:
        return self._row(block.start - 1, SEPARATED) is not None

    def _reach(self, block: Block) -> tuple[int, bool, int]:
        return block.stop - block.start, self.is_whole(block), -_odd(block.codes)

    def _row(self, index: int, layout: Layout) -> Grid | None:
        return layouts.read_row(self.lines[index].text, layout, self.symbols)

    def _block(self, stop: int, layout: Layout) -> Block | None:
        """The block that ends here under one layout, if there is one."""
        rows = self._gathered(stop, layout)
        width = max(map(len, rows), default=0)
        if width < (2 if layout.width < 5 else 4):  # two wide cells fit almost any line
            return None
        codes = numpy.array([_padded(row, width) for row in rows])
        block = self._made(codes, stop - len(rows), stop, layout)
        if layout is not LABELLED:
            block = self._with_shared_line(self._with_shared_line(block, -1), 1)
        if self._is_foreign(block, -1):
            return None
        if self._is_foreign(block, 0):
            block = self._made(block.codes[1:], block.start + 1, block.stop, layout)
        # What is left must hold the line that it was asked for, or the cutting would never end.
        return self._without_headings(block) if block.start < stop else None

    def _made(self, codes: Grid, start: int, stop: int, layout: Layout) -> Block:
        return Block(
            codes, start, stop, (self.lines[start].first, self.lines[stop - 1].last), layout
        )

    def _gathered(self, stop: int, layout: Layout) -> list[Grid]:
        """The evenly spaced rows above `stop` that have one length, but for the blanks allowed."""
        rows: list[Grid] = []
        width = plain = spacing = 0
        last = self.lines[stop - 1].text
        for index in reversed(range(stop)):
            row, text = self._row(index, layout), self.lines[index].text
            if row is None or not _is_like(text, last, layout):
                break
            if not layout.has_blanks and (len(row) < 2 or (rows and len(row) != width)):
                break  # one column is no block, and each line of a long one would gather it anew
            width, plain = max(width, len(row)), plain + len(row) - _odd(row)
            if width * (len(rows) + 1) - plain > self.blanks:
                break
            gap = self.lines[index + 1].first - self.lines[index].last if rows else 0
            if len(rows) > 1 and gap != spacing:
                del rows[len(rows) - (gap < spacing) :]  # that one is nearer to the rows above
                break
            rows.append(row)
            spacing = gap
        return rows[::-1]

    def _with_shared_line(self, block: Block, way: int) -> Block:
        """Add a first row that follows a prompt (-1), or a last row that a remark follows (1)."""
        index = block.start - 1 if way < 0 else block.stop
        if not 0 <= index < len(self.lines):
            return block
        text = self.lines[index].text
        rests = [text[cut + skip :] for cut in layouts.ends_of_prose(text) for skip in (1, 0, 2)]
        if way > 0 or not block.layout.has_blanks:
            rests = [layouts.before_prose(text)] if way > 0 else rests[1::3]
        spare = min(self.blanks - _odd(block.codes), 1) if block.layout.has_blanks else 0
        found = (layouts.read_row(rest, block.layout, self.symbols) for rest in rests if rest)
        rows = [_padded(r, block.cols) for r in found if r is not None]
        row = min((r for r in rows if len(r) == block.cols), key=_odd, default=None)
        if row is None or _odd(row) > spare or counts_up(row):
            return block
        if not self.expected.is_whole(block.rows + 1, block.cols) and (
            _odd(row) or self._is_remark(row, index, way, block)
        ):
            return block
        codes = numpy.vstack([row, block.codes] if way < 0 else [block.codes, row])
        return self._made(codes, min(block.start, index), max(block.stop, index + 1), block.layout)

    def _is_remark(self, row: Grid, index: int, way: int, block: Block) -> bool:
        """Cells beside text are no row if they echo the input, end a trace, or spell a word."""
        label = layouts.label_of(self.lines[index].text)
        for other in range(index + way, index + 6 * way, way):
            if not (0 <= other < len(self.lines) and layouts.label_of(self.lines[other].text)):
                break
            if layouts.label_of(self.lines[other].text) == label:
                return True
        return block.is_echoed_by(row) or (block.is_packed and (row[1:] != row[:-1]).all())

    def _is_foreign(self, block: Block, edge: int) -> bool:
        """Is the first or last row a caption, or one with a hole that the rest does not lack?"""
        row, rest = block.codes[edge], block.codes[1:] if edge == 0 else block.codes[:-1]
        if not len(rest) or self.is_whole(block):
            return False
        index = block.stop - 1 if edge else block.start
        text, inner = self.lines[index].text, self.lines[index + (edge or 1)].text
        is_number = re.fullmatch(r"[\d. ]+", text) and text.strip("0. ") and rest.max() > BLANK
        if block.is_packed and (is_number or self.is_caption(index)):
            return True
        if block.cols == 2 and text.startswith("(") and "(" not in inner:
            return True
        if (row[1:-1] >= FIRST_WORD).any():
            return False  # a remark would begin or end the line
        has_hole = self.blanks == 1 and numpy.isin(rest, (HOLE, BIG_X)).any()
        return bool(_odd(row)) and bool(has_hole or self.expected.is_whole(*rest.shape))

    def _without_headings(self, block: Block) -> Block:
        """Drop a row and a column that only count 0, 1, 2, ..., as a data frame prints them."""
        codes, first = block.codes, self.lines[block.start].text
        top = int(block.rows > 2 and is_heading(codes[0]))
        above = self._row(block.start - 1, SEPARATED) if block.start else None
        headed = above is not None and len(above) == block.cols - 1 and counts_up(above, 2)
        labelled = re.match(r"\s*\d+\s*[:|]\s[^:|]+\|?$", first[:1000]) is not None
        left = int(block.cols > 2 and counts_up(codes[top:, 0], 2 if headed or labelled else 4))
        is_plain = block.stop - block.start == len(self.lines) and not (
            labelled or (codes > BLANK).any()
        )
        if not (top or left) or codes.shape == self.expected.shape:
            return block
        if is_plain and codes[top:, left:].shape != self.expected.shape and not _odd(codes):
            hint = _("If the first row or column only numbers the others, give the board's size.")
            return replace(block, notes=(hint,))
        note = _("The numbers of the rows or columns were skipped.")
        return replace(block, codes=codes[top:, left:], notes=(note,))

    def _unfolded(self, block: Block) -> Block:
        """A whole board printed on one line, as rows. Of several such lines, the last counts."""
        side = math.isqrt(block.cols)
        shape = self.expected.shape or (side, side)
        if math.prod(shape) != block.cols or min(shape) < 2 or block.codes.max() >= FIRST_WORD:
            return block
        if block.is_packed and not 0.2 < block.doubles / block.codes.size < 0.5:
            return block
        if block.cols < 10:  # as short as a line of a trace
            is_all = len(self.lines) == 1 and self.expected != Expected()
            fits = block.rows == 1 and (is_all or bool(usual_holes(block.codes).any()))
        else:
            are_apart = block.rows < side and block.span[1] - block.span[0] >= block.rows
            fits = (
                block.rows == 1 or are_apart or bool(self.expected.shape) or are_frames(block.codes)
            )
        if not fits:
            return block
        codes, last = block.codes[-1].reshape(shape), block.span[1]
        return replace(block, codes=codes, span=(last, last))


def _is_like(text: str, last: str, layout: Layout) -> bool:
    """Rows share their label, and a caption is no packed row with a blank at its end."""
    if layout is LABELLED:
        return layouts.label_of(text).endswith(layouts.label_of(last))
    if layout.note == PACKED.note and len(text.rstrip()) != len(last.rstrip()):
        return not (
            _CAPTION.fullmatch(text.strip()[:100]) or _CAPTION.fullmatch(last.strip()[:100])
        )
    return True


def is_heading(row: Grid) -> bool:
    """Does a row only name the columns, by number or by letter, perhaps after a corner?"""
    letters = row[1:][row[1:] > BIG_X + 1]
    is_alphabet = len(letters) == len(row) - 1 > 3 and bool((numpy.diff(letters) == 1).all())
    return counts_up(row) or counts_up(row[1:]) or is_alphabet


def are_frames(frames: Grid) -> bool:
    """Does each frame repeat the one before but for some of its empty cells, until none is left?"""
    changed = frames[:-1] != frames[1:]
    empty = frames[:-1][changed]
    if not len(empty) or (empty != empty[0]).any():
        return False
    return bool((frames[-1] == empty[0]).sum() <= 1 and (frames[-2] != empty[0]).any())


def _padded(row: Grid, width: int) -> Grid:
    return row if len(row) >= width else numpy.append(row, numpy.full(width - len(row), BLANK))


def _odd(cells: Grid) -> int:
    """How many cells are blank or a word, as only a hole may be."""
    if cells.max() < BLANK:
        return 0
    return int(numpy.count_nonzero((cells == BLANK) | (cells >= FIRST_WORD)))
