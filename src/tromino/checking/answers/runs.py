"""Runs of neighbouring lines that read as rows of one table, under one layout."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property, partial

import numpy

from tromino.checking.answers.layouts import Layout, Line, Row, split_line
from tromino.checking.answers.tokens import (
    BLANK,
    Expected,
    Symbols,
    cells_in_ls,
    counts_up,
    distinct,
    is_lettered,
    likeness,
)
from tromino.model.piece import Grid

_LONGEST_PROMPT = 300
_PROSE = re.compile(r"[A-Za-z]{2}|[^\W\dA-Za-z_]|[:?>=$]")
_INSIDE_A_CELL = re.compile(r"[A-Za-z0-9.+-]\S")


class Run:
    """Some rows, and the span of content lines that they come from."""

    def __init__(self, rows: list[Row], start: int, stop: int, layout: Layout) -> None:
        self.rows, self.start, self.stop, self.layout = rows, start, stop, layout
        self.width = max(len(row.cells) for row in rows)

    @cached_property
    def codes(self) -> Grid:
        codes = numpy.full((len(self.rows), self.width), BLANK)
        for line, row in zip(codes, self.rows, strict=True):
            line[: len(row.cells)] = row.cells
        indent = int((codes != BLANK).any(axis=0).argmax())
        return codes[:, indent:]

    @cached_property
    def cells_in_ls(self) -> int:
        return cells_in_ls(self.codes) if len(self.rows) > 1 else 0

    @cached_property
    def likeness(self) -> float:
        return likeness(self.codes) if self.cells_in_ls else 0.0

    @cached_property
    def is_convincing(self) -> bool:
        """Very like a tiling. A trace repeats a few numbers, which form many Ls only by chance."""
        varied = is_lettered(self.codes) or 6 * len(distinct(self.codes)) > self.codes.size
        return varied and self.likeness >= 0.75

    def part(self, start: int, stop: int) -> "Run":
        return Run(self.rows[start:stop], self.start + start, self.start + stop, self.layout)


def is_complete(shape: tuple[int, ...], expected: Expected) -> bool:
    """Is this the size that was asked for, or failing that, a square?"""
    return shape == expected.shape if expected.shape else shape[0] == shape[1] > 1


def links(one: Row | None, other: Row | None) -> int:
    """In how many columns two rows agree. Every piece of a tiling makes one such link."""
    if one is None or other is None:
        return 0
    shared = min(len(one.cells), len(other.cells))
    top, bottom = one.cells[:shared], other.cells[:shared]
    return int(numpy.count_nonzero((top == bottom) & (top != BLANK)))


def runs_in(
    lines: list[Line], layout: Layout, symbols: Symbols, expected: Expected
) -> Iterator[Run]:
    rows = [split_line(line, layout, symbols) for line in lines]

    cuts = [
        0,
        *(index for index in range(1, len(rows)) if not _joins(rows, index, layout)),
        len(rows),
    ]
    for start, stop in itertools.pairwise(cuts):
        if found := [row for row in rows[start:stop] if row]:
            run = Run(found, start, stop, layout)
            if run.codes.shape[1] > 1:
                parts = _paragraphs(_with_shared_lines(run, lines, symbols, expected))
                yield from (part for part in parts if part.codes.shape[1] > 1)


def _joins(rows: list[Row | None], index: int, layout: Layout) -> bool:
    """Does a row belong to the same table as the one before it?"""
    above, row = rows[index - 1], rows[index]
    if above is None or row is None:
        return False
    if above.wordy or row.wordy:
        alone = above.wordy != row.wordy and len(above.cells) == len(row.cells)
        return alone and _is_solid(rows, index - above.wordy)
    short, long = sorted((len(above.cells), len(row.cells)))
    if short == long or not layout.has_blanks:
        return short == long
    if long - short == 1:  # a blank hole at the end of the shorter one
        return _is_solid(rows, index - (len(above.cells) == short), share=4)
    return short > 1 and _is_solid(rows, index - 1) and _is_solid(rows, index)


def _is_solid(rows: list[Row | None], index: int, share: int = 2) -> bool:
    """Is a row tied to its neighbours at one in `share` of its cells? A tiling's are at half."""
    row = rows[index]
    assert row
    near = (rows[i] for i in (index - 1, index + 1) if 0 <= i < len(rows))
    tied = sum(links(row, other) for other in near if other and not other.wordy)
    return tied >= max(int(numpy.count_nonzero(row.cells != BLANK)) // share, 1)


def _paragraphs(run: Run) -> Iterator[Run]:
    """Split a run where its rows are further apart than usual."""
    gaps = [below.line - above.line for above, below in itertools.pairwise(run.rows)]
    usual = min(gaps, default=0)
    cuts = [0, *(index for index, gap in enumerate(gaps, 1) if gap > usual), len(run.rows)]
    return (run.part(start, stop) for start, stop in itertools.pairwise(cuts))


def _with_shared_lines(run: Run, lines: list[Line], symbols: Symbols, expected: Expected) -> Run:
    """Add a first row that follows a prompt on its line, and a last row that text follows."""
    if len(run.rows) == 1 and run.width > 3:
        return run
    for above in True, False:
        index = run.start - 1 if above else run.stop
        if is_complete(run.codes.shape, expected) or not 0 <= index < len(lines):
            continue
        edge = run.rows[0 if above else -1]
        found = _rows_beside_text(lines[index], run, symbols, text_first=above)
        found = (row for row in found if not counts_up(row.cells[row.cells != BLANK]))
        row = max(found, key=partial(links, edge), default=None)
        if row and links(row, edge):
            rows = [row, *run.rows] if above else [*run.rows, row]
            run = Run(rows, run.start - above, run.stop + (not above), run.layout)
    return run


def _rows_beside_text(line: Line, run: Run, symbols: Symbols, *, text_first: bool) -> Iterator[Row]:
    """Each way to cut a line into some prose and a row that is as wide as the run."""
    number, text = line
    for length in range(1, min(len(text) - run.width + 2, _LONGEST_PROMPT)):
        cut = length if text_first else len(text) - length
        prose, rest = (text[:cut], text[cut:]) if text_first else (text[cut:], text[:cut])
        if _PROSE.search(prose) and not _INSIDE_A_CELL.match(text, cut - 1):
            row = split_line((number, rest), run.layout, symbols)
            if row and not row.wordy and 0 <= run.width - len(row.cells) <= run.layout.has_blanks:
                yield row
