"""Where a case lies in a program's memory: its square, its hole, and how the print turns them."""

import itertools
import math
from collections import Counter
from typing import NamedTuple

import numpy

from tromino.classic.steps import Square
from tromino.debugging import prints
from tromino.debugging.roles import (
    Box,
    Numbers,
    Roles,
    cells_of_square,
    find_roles,
    holds,
    is_a_side,
)
from tromino.judges.templates import Case
from tromino.model.piece import Cell, Grid
from tromino.programs.traces import Trace

_MOST_UNWRITTEN = 4  # of a full board: the hole, and a piece 0 that changes no cell


class Layout(NamedTuple):
    """The cells that it gives and takes go by the program's own indices, unless said otherwise."""

    roles: Roles | None = None
    first: int = 0  # the index of the board's first row and column
    is_flipped: bool = False  # its first row is printed last
    is_transposed: bool = False

    @property
    def passes_taken(self) -> bool:
        """Is each call told its taken cell, by parameters that are known?"""
        return bool(self.roles and self.roles.taken)

    @property
    def may_be_shifted(self) -> bool:
        """Do only its writes say where its board starts? A bug can move them all by one cell."""
        return self.first != _first_by_calls(self.roles)

    def square(self, side: int) -> Square:
        return Square(self.first, self.first, side)

    def box(self, numbers: Numbers) -> Box | None:
        box = self.roles and self.roles.box(numbers)
        return (box[0] + self.first, box[1] + self.first, box[2], box[3]) if box else None

    def taken(self, numbers: Numbers) -> Cell | None:
        cell = self.roles and self.roles.taken_cell(numbers)
        return (cell[0] + self.first, cell[1] + self.first) if cell else None

    def numbers_for(self, square: Square, taken: Cell) -> Numbers:
        """What a call on this puzzle should get."""
        if not self.roles:
            return {}
        square = Square(square.row - self.first, square.col - self.first, square.side)
        numbers = self.roles.shape.numbers_for(square)
        if self.roles.taken:
            cell = taken[0] - self.first, taken[1] - self.first
            numbers |= self.roles.taken.numbers_for(cell, square[:2])
        return numbers

    def taken_at_first(self, trace: Trace) -> Cell | None:
        return self.taken(trace.calls[0].numbers) if trace.calls else None

    def in_memory(self, cell: Cell, side: int) -> Cell:
        """From a cell of the printed board, counted from 0."""
        row, col = cell
        row = side - 1 - row if self.is_flipped else row
        row, col = (col, row) if self.is_transposed else (row, col)
        return row + self.first, col + self.first

    def as_printed(self, cell: Cell, side: int) -> Cell:
        row, col = cell[0] - self.first, cell[1] - self.first
        row, col = (col, row) if self.is_transposed else (row, col)
        return side - 1 - row if self.is_flipped else row, col

    def turned(self, board: Grid) -> Grid:
        """A board in memory, as it is printed."""
        board = board.T if self.is_transposed else board
        return board[::-1] if self.is_flipped else board

    def texts(self, trace: Trace, side: int) -> Grid:
        """What the recursion left on the board."""
        cells, texts = cells_of_square(self.square(side)), trace.marks | trace.written
        return numpy.array([texts.get(cell, trace.empty) for cell in cells], object).reshape(
            side, -1
        )

    def mark(self, trace: Trace, side: int) -> Cell | None:
        """The one cell that was marked before the first call."""
        marks = [cell for cell in trace.marks if holds(self.square(side), cell)]
        if len(marks) != 1:
            return None
        taken = self.taken_at_first(trace)
        # A 0, or a piece's number, on another cell than the argument names is only a stray write.
        is_plain = trace.marks[marks[0]] in (trace.empty, *trace.written.values())
        return None if is_plain and taken not in (None, marks[0]) else marks[0]

    def holes_given(self, trace: Trace, side: int) -> list[Cell]:
        """What the first call had for the hole: a mark, and an argument. No bug has acted yet."""
        cells = self.mark(trace, side), self.taken_at_first(trace)
        return [cell for cell in cells if cell and holds(self.square(side), cell)]

    def cell_left(self, trace: Trace, side: int) -> Cell | None:
        """The one cell that the recursion did not write on, or that has a text of its own."""
        cells = cells_of_square(self.square(side))
        counts = Counter(map(trace.text_at, cells))
        unwritten = [cell for cell in cells if cell not in trace.written]
        alone = [cell for cell in cells if counts[trace.text_at(cell)] == 1]
        return next((found[0] for found in (unwritten, alone) if len(found) == 1), None)

    def hole(self, trace: Trace, case: Case) -> Cell | None:
        """The hole that the recursion had to leave, if that can be told."""
        due = case.hole and self.in_memory(case.hole, case.side)
        given = self.holes_given(trace, case.side)
        if due in given:
            return due
        return next(iter(given), None) or due or self.cell_left(trace, case.side)


class TracedCase(NamedTuple):
    """A trace, with the puzzle that its first call had to solve."""

    trace: Trace
    layout: Layout
    side: int
    hole: Cell
    is_hole_seen: bool = True  # else `hole` is only a guess

    def square_of(self, call: int | None) -> Square | None:
        """As its arguments have it."""
        box = None if call is None else self.layout.box(self.trace.calls[call].numbers)
        return Square(*box[:3]) if box else None

    @property
    def hole_from_zero(self) -> Cell:
        return self.hole[0] - self.layout.first, self.hole[1] - self.layout.first


def traced_case(trace: Trace, layout: Layout, case: Case) -> TracedCase:
    hole = layout.hole(trace, case)
    # The cell that is left over is only a guess, unless the rest is full.
    is_seen = case.hole or layout.holes_given(trace, case.side) or filled_side(trace) == case.side
    first = layout.first, layout.first
    return TracedCase(trace, layout, case.side, hole or first, bool(hole and is_seen))


def find_layout(traces: list[Trace]) -> Layout:
    """From full traces of one program, on sides of 4 or more if it can."""
    roles = find_roles(traces)
    sided = [(trace, side) for trace in traces if (side := side_of(trace, roles))]

    # Calls that go on below 1×1 write beside the board, and then the first call's corner says more.
    telling = [(trace, side) for trace, side in sided if not (roles and trace.is_endless)]

    def cells_within(first: int) -> int:
        return sum(
            1
            for trace, side in telling
            for cell in [*trace.written, *trace.marks]
            if holds(Square(first, first, side), cell)
        )

    usual = _first_by_calls(roles)
    layout = Layout(roles, max(usual, 1 - usual, key=cells_within))
    turns = [
        Layout(roles, layout.first, *turn) for turn in itertools.product((False, True), repeat=2)
    ]
    sided = [(trace, side) for trace, side in sided if trace.written and side <= 16]

    def prints_that_fit(turn: Layout) -> int:
        boards = ((trace, turn.turned(turn.texts(trace, side))) for trace, side in sided)
        return sum(1 for trace, board in boards if prints.shows(trace, board))

    best = max(turns, key=prints_that_fit)
    if prints_that_fit(best):
        return best
    # The print may have other labels than the memory. Then only its hole shows how it is turned.
    printed = [(trace, side, prints.hole_in(trace.run.stdout, side)) for trace, side in sided]
    return next((turn for turn in turns if all(_has_hole_at(turn, *p) for p in printed)), layout)


def _first_by_calls(roles: Roles | None) -> int:
    """1 if the first call is told that its square starts at 1; else 0."""
    if roles and roles.shape.top.halves == 0 and roles.shape.top.offset == 1:
        return 1
    return 0


def _has_hole_at(layout: Layout, trace: Trace, side: int, printed: Cell | None) -> bool:
    hole = layout.hole(trace, Case(side, None))
    return hole is not None and layout.as_printed(hole, side) == printed


def side_of(trace: Trace, roles: Roles | None) -> int:
    """The side that the first call was on, by the best sign that there is; or 0."""
    if not trace.calls:
        return 0
    filled, numbers = filled_side(trace), trace.calls[0].numbers
    if filled > 2:
        return filled
    box = roles and roles.box(numbers)
    if box and is_a_side(box[2]):
        return box[2]
    named = _halved_side(trace) or _largest_side_among(list(numbers.values()))
    # Its parameter may be half the side.
    is_half = len(trace.written) > 2 * named**2 and trace.has_returned
    return (2 * named if is_half else named) or filled


def filled_side(trace: Trace) -> int:
    """The side of the square that the writes just fill; or 0."""
    count = len(trace.written)
    side = math.isqrt(count + _MOST_UNWRITTEN) if count > 4 else 2
    is_full = is_a_side(side) and count >= 3
    squares = Square(0, 0, side), Square(1, 1, side)
    is_within = any(all(holds(square, cell) for cell in trace.written) for square in squares)
    return side if is_full and is_within else 0


def _halved_side(trace: Trace) -> int:
    """By a parameter that each call halves, or lowers by one."""
    first = trace.calls[0].numbers
    children = [call.numbers for call in trace.calls if call.parent == 0]

    def is_always(name: str, value: int) -> bool:
        return bool(children) and all(child.get(name) == value for child in children)

    sides = [v for name, v in first.items() if v > 2 and is_always(name, v // 2)]
    sides += [2**v for name, v in first.items() if 2 < v < 20 and is_always(name, v - 1)]
    return max(filter(is_a_side, sides), default=0)


def _largest_side_among(numbers: list[int]) -> int:
    """The far row and the far column may be given, and then both are one less."""
    sides = [*numbers, *(number + 1 for number in numbers if numbers.count(number) > 1)]
    return max(filter(is_a_side, sides), default=0)
