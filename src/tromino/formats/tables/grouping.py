"""Grouping printed lines into tables: evenly spaced rows with the same number of cells.

Each layout is tried upwards from the last line. The one that explains most lines wins, and the
next table ends where that one starts. What the marks are never decides anything.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy

from tromino.clock import Clock
from tromino.formats.tables import layouts
from tromino.formats.tables.layouts import LABELLED, SEPARATED, Layout
from tromino.formats.tables.lines import Kind, Line
from tromino.formats.tables.symbols import BLANK, FIRST_WORD, Symbols, count_odd, strange
from tromino.model.piece import Grid

_SAMPLED_LINES = 200  # show where the columns of a shape with many blanks begin and end
_TRACE_LINES = 5  # a trace repeats each of its labels within so many


@dataclass(frozen=True)
class Table:
    codes: Grid
    lines: list[Line]  # one for each row
    layout: Layout
    is_alone: bool = False  # the input has nothing else
    notes: tuple[str, ...] = ()  # the guesses made in reading it

    @property
    def rows(self) -> int:
        return len(self.codes)

    @property
    def cols(self) -> int:
        return int(self.codes.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def span(self) -> tuple[int, int]:
        """Its first and last line in the input."""
        return self.lines[0].first, self.lines[-1].last

    @property
    def is_packed(self) -> bool:
        return self.layout.width == 1

    @property
    def style(self) -> tuple[bool, str, set[str]]:
        """Equal for all that one print statement makes, and seldom for a remark beside it."""
        text = self.lines[self.rows // 2].text
        label = layouts.label_of(text) if self.layout is LABELLED else ""
        return self.is_packed, label, set(text) & set(",;|[({")

    def noting(self, note: str) -> "Table":
        return self if note in self.notes else replace(self, notes=(*self.notes, note))

    def __getitem__(self, rows: slice) -> "Table":
        return replace(self, codes=self.codes[rows], lines=self.lines[rows])

    def __add__(self, below: "Table") -> "Table":
        codes = numpy.vstack([self.codes, below.codes])
        return replace(self, codes=codes, lines=self.lines + below.lines)


@dataclass
class Grouper:
    lines: list[Line]  # rows and text
    symbols: Symbols
    is_whole: Callable[[Table], bool]  # is this the size that is looked for?
    blanks: float  # how many cells of a table may be blank, or a word
    clock: Clock

    def tables(self) -> Iterator[Table]:
        """From the last to the first."""
        stop = len(self.lines)
        while stop:
            self.clock.tick()
            table = self._longest(stop)
            if table and self._takes_a_row_from_above(table, stop):
                table = self._table(stop, self.lines[stop - 1], SEPARATED)
            if table:
                yield table
            stop -= table.rows if table else 1

    def _longest(self, stop: int) -> Table | None:
        line = self.lines[stop - 1]
        best = self._best(stop, line)
        text = layouts.before_remark(line.text) if line.has_word else ""
        if not text:
            return best
        cut = line._replace(text=text, kind=Kind.ROW, is_shared=True)
        if any(map(strange, cut.fields)):  # then it can only be one of several packed rows
            cut = cut._replace(kind=Kind.TEXT)
            if len(text.rstrip()) != len(self.lines[stop - 2].text.rstrip()):
                return best
        other = self._best(stop, cut)
        if other is None or (best and best.rows > other.rows):
            return best
        is_a_row = other.rows > 1 or (other.layout is SEPARATED and other.cols > 3)
        return other if is_a_row else best

    def _best(self, stop: int, last: Line) -> Table | None:
        best = None
        sampled = 2 if self.blanks == 1 else _SAMPLED_LINES
        for layout in layouts.layouts_for([*self.lines[max(stop - sampled, 0) : stop - 1], last]):
            table = self._table(stop, last, layout)
            if table and (best is None or self._merit(table) > self._merit(best)):
                best = table
            if best and best.layout is SEPARATED and best.rows > 2 and self.is_whole(best):
                break
        return best

    def _merit(self, table: Table) -> tuple[int, bool, int, int]:
        """Two numbers after a prompt are mostly an echo, so such a row only breaks a tie."""
        has_an_echo = table.cols == 2 and table.rows > 1 and table.lines[0].is_shared
        sure_rows = table.rows - 1 if has_an_echo else table.rows
        return sure_rows, self.is_whole(table), table.rows, -count_odd(table.codes)

    def _takes_a_row_from_above(self, table: Table, stop: int) -> bool:
        """Some layout fits almost any two lines, such as a board's last row and a footer."""
        if table.rows != 2 or table.layout is SEPARATED:
            return False
        above = self._longest(stop - 1)
        if above is None or above.layout is LABELLED:
            return False
        return above.rows > 2 or self.is_whole(above)

    def _table(self, stop: int, last: Line, layout: Layout) -> Table | None:
        """The table that ends here under one layout, if there is one."""
        rows = self._even_rows(stop, last, layout)
        width = max(map(len, rows), default=0)
        if width < (2 if layout.width < 5 else 4):  # two wide cells fit almost any line
            return None
        start, codes = stop - len(rows), numpy.array([_padded(row, width) for row in rows])
        lines = [*self.lines[start : stop - 1], last]
        table = Table(codes, lines, layout, is_alone=len(lines) == len(self.lines))
        if not start or layout is LABELLED or lines[0].opens_list:
            return table
        return self._with_prompted_row(table, start)

    def _even_rows(self, stop: int, last: Line, layout: Layout) -> list[Grid]:
        """The evenly spaced rows above `stop` that have one length, but for the blanks allowed."""
        rows: list[Grid] = []
        width = marked = spacing = 0
        for index in reversed(range(stop)):
            row = self._row(self.lines[index] if rows else last, last, layout)
            if row is None or (rows and len(row) != width and not layout.has_blanks):
                break
            if rows and max(width, len(row)) < 2:
                break  # one column is no table, and each line of a long one would gather it anew
            width, marked = max(width, len(row)), marked + len(row) - count_odd(row)
            if width * (len(rows) + 1) - marked > self.blanks:
                break
            step = self.lines[index + 1].step_from(self.lines[index]) if rows else 0
            if len(rows) > 1 and step != spacing:
                if step < spacing:
                    rows.pop()  # that one is nearer to the rows above
                break
            rows.append(row)
            spacing = step
        return rows[::-1]

    def _row(self, line: Line, last: Line, layout: Layout) -> Grid | None:
        if line.kind is Kind.TEXT and not layout.reads_text:
            return None
        if not layouts.are_alike(line.text, last.text, layout):
            return None
        row = layout.cells(line.text, self.symbols)
        is_a_phrase = row is not None and len(row) < 4 and row.max() >= FIRST_WORD
        return None if is_a_phrase else row

    def _with_prompted_row(self, table: Table, start: int) -> Table:
        """Input is not echoed to a file, so the first row often stands on a prompt's line."""
        line, layout = self.lines[start - 1], table.layout
        parts = layouts.after_prompt(line.text, layout)
        found = [layout.cells(part, self.symbols) for part in parts if part]
        rows = [_padded(row, table.cols) for row in found if row is not None]
        row = min((row for row in rows if len(row) == table.cols), key=count_odd, default=None)
        if row is None:
            return table
        longer = Table(row[None], [line._replace(is_shared=True)], layout) + table
        if count_odd(row):
            has_room = layout.has_blanks and count_odd(longer.codes) <= self.blanks
            return longer if has_room and self.is_whole(longer) else table
        label = layouts.label_of(line.text)
        before = self.lines[max(start - 1 - _TRACE_LINES, 0) : start - 1]
        ends_a_trace = any(layouts.label_of(other.text) == label for other in before)
        return table if ends_a_trace and not self.is_whole(longer) else longer


def _padded(row: Grid, width: int) -> Grid:
    return row if len(row) >= width else numpy.append(row, numpy.full(width - len(row), BLANK))
