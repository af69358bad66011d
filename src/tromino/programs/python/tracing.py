"""Tracing a Python program, which is not changed for it.

At the first call, every array that could be the board is copied. The copies are compared with the
arrays when that call returns or, for a full trace, after each line. The one that changed most is
the board.
"""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any, Literal

from tromino import limits
from tromino.model.piece import Cell
from tromino.programs.python import arguments
from tromino.programs.python.arrays import Array, Values, arrays_among, is_a_copy, text_of
from tromino.programs.python.in_process import Watcher
from tromino.programs.python.surroundings import Stopped
from tromino.programs.runs import NO_RUN, Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import BRIEF_CALLS, DEEPEST, Call, Step, Trace, empty_text

_EMPTY_TEXTS = "0", "None", ".", ""
_LINES_PER_CELL = 30  # that may follow the recursion; more are a window's or a menu's loop
_FEWEST_CELLS = 64**2  # that a print is allowed for, since it may show all of a fixed array


class _Board:
    """An array, and what has been seen of it."""

    def __init__(self, array: Array, side: int, *, is_late: bool) -> None:
        self.array, self.side = array, side
        self.values = array.values(side)
        texts = _texts(self.values)
        self.written: dict[Cell, str] = {}
        if is_late:  # the recursion made it, so all that it holds was written
            self.empty = next((text for text in _EMPTY_TEXTS if text in texts.values()), "")
            self.written = {cell: text for cell, text in texts.items() if text != self.empty}
            self.marks = {}
        else:
            self.empty = empty_text(texts.values())
            self.marks = {cell: text for cell, text in texts.items() if text != self.empty}

    def changes(self) -> dict[Cell, str]:
        """Since it was last asked."""
        before, self.values = self.values, self.array.values(self.side)
        with suppress(ValueError):  # cells that are NumPy arrays cannot be compared at once
            if before == self.values:
                return {}
        old = _texts(before)
        return {cell: text for cell, text in _texts(self.values).items() if text != old.get(cell)}


class Tracer(Watcher):
    """For a brief trace."""

    def __init__(self, source: Source, recursions: set[str], seconds: float, feed: Feed) -> None:
        super().__init__(source, recursions, seconds)
        self.feed, self.trace = feed, Trace(NO_RUN)
        self.boards: list[_Board] = []
        self.open: list[tuple[FrameType, int]] = []  # the recorded calls that have not returned
        self.most_calls = BRIEF_CALLS
        self.is_failing = False  # an exception is on its way up

    def follow(self, frame: FrameType) -> Any:
        is_recursion = frame.f_code.co_name in self.recursions
        if is_recursion and self.trace.has_returned:
            raise Stopped("finished")  # a second board
        if is_recursion and len(self.trace.calls) < self.most_calls:
            self._begin(frame)
            return self.on_event
        return self.on_line if self.watches_lines else None

    def on_event(self, frame: FrameType, event: str, result: object) -> None:
        self.on_line(frame, event, result)
        if event == "return" and self.open and self.open[-1][0] is frame:
            self._end(frame, result)
        elif event != "return":
            self.is_failing = event == "exception"

    def _begin(self, frame: FrameType) -> None:
        trace, code = self.trace, frame.f_code
        if not trace.calls:
            trace.function, self.recursions = code.co_name, {code.co_name}
            self._receive_case(frame)
        elif len(trace.calls) == 1:
            self._adopt(list(frame.f_locals.values()))
        if len(self.open) > DEEPEST:
            raise RecursionError("maximum recursion depth exceeded")
        caller = frame.f_back
        is_own = caller and caller.f_code.co_filename in self.files
        line = self.line_of(caller) if caller and is_own else Line(code.co_firstlineno)
        parent = self.open[-1][1] if self.open else None
        if self.open and not trace.is_copied:
            outer = _parameters(self.open[-1][0])
            trace.is_copied = any(is_a_copy(v, outer.get(n)) for n, v in _parameters(frame).items())
        given = self._arguments(frame)
        if not trace.calls and self.feed.override:
            numbers = dict(self.feed.override.numbers)
            given = {name: arguments.replaced(name, given[name], numbers) for name in given}
            frame.f_locals.update(given)  # which Python copies back, unless it is read again first
        trace.calls.append(Call(parent, line, *arguments.described(given)))
        self.note("call", len(trace.calls) - 1, caller)
        self.open.append((frame, len(trace.calls) - 1))

    def _arguments(self, frame: FrameType) -> dict[str, Any]:
        boards = {id(board.array.thing) for board in self.boards if not board.array.is_flat}
        given = _parameters(frame).items()
        return {name: value for name, value in given if name != "self" and id(value) not in boards}

    def _receive_case(self, frame: FrameType) -> None:
        things: list[object] = []
        above: FrameType | None = frame
        while above and above.f_code.co_filename in self.files:
            things += above.f_locals.values()
            above = above.f_back
        arrays = arrays_among([*things, *self._globals()], [])
        if given := self.feed.override:
            for array in arrays:
                array.move_mark(given.mark or (0, 0), given.room)
        self.boards = [_Board(array, self.feed.side + 1, is_late=False) for array in arrays]

    def _adopt(self, things: list[object]) -> None:
        """A board that the first call makes is passed on or returned. A table of its own is not."""
        arrays = arrays_among([*things, *self._globals()], [b.array for b in self.boards])
        self.boards += [_Board(array, self.feed.side + 1, is_late=True) for array in arrays]

    def _globals(self) -> list[object]:
        variables = (item for module in self.modules for item in vars(module).items())
        return [value for name, value in variables if not name.startswith("__")]

    def _end(self, frame: FrameType, result: object) -> None:
        if not self.is_failing:
            self.note("return", self.open[-1][1], frame)
        self.open.pop()
        if self.open or self.is_failing:
            return
        self._look()
        results = list(result) if isinstance(result, tuple) else [result]
        self._adopt([*results, *_parameters(frame).values()])
        sys.stdout.flush()
        self.trace.has_returned, self.trace.printed_before = True, self.output.tell()
        self.lines, self.most_lines = 0, _LINES_PER_CELL * max(self.feed.side**2, _FEWEST_CELLS)
        if self.feed.override:
            raise Stopped("finished")  # the rest of the program is about its own case

    def note(self, kind: Literal["call", "return"], call: int, frame: FrameType | None) -> None:
        """A brief trace has no steps."""

    def _look(self) -> None:
        for board in self.boards:
            board.written.update(board.changes())

    def result(self, run: Run) -> Trace:
        trace = self.trace
        trace.run, trace.is_endless = run, run.stderr.startswith(b"RecursionError")
        if not trace.has_returned:
            self._look()
        if board := self.board():
            trace.empty, trace.marks, trace.written = board.empty, board.marks, board.written
            trace.rewritten = set(board.changes())
            trace.room, trace.shares_rows = board.array.room, board.array.shares_rows
        return trace

    def board(self) -> _Board | None:
        def likelihood(board: _Board) -> tuple[int, int, bool, int]:
            """The weightiest first."""
            cells, labels = len(board.written), len(set(board.written.values()))
            has_one_hole = len(board.marks) == 1
            return cells, labels, has_one_hole, board.array.room

        found = max(self.boards, key=likelihood, default=None)
        # Before anything is written, only rows that are empty but for a hole look like a board.
        is_blank = found and len(found.marks) <= found.array.room and not found.array.is_flat
        return found if found and (found.written or is_blank) else None


class FullTracer(Tracer):
    """Follows every line too."""

    def __init__(self, source: Source, recursions: set[str], seconds: float, feed: Feed) -> None:
        super().__init__(source, recursions, seconds, feed)
        self.most_calls = limits.TRACE_STEPS
        self.steps: list[tuple[_Board | None, Step]] = []
        self.last: tuple[Line, ...] = ()  # the lines of the stack at the previous event

    def follow(self, frame: FrameType) -> Any:
        self._look()
        super().follow(frame)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, result: object) -> None:
        if self.open:
            self._look()
        if event == "line":
            self.trace.ran.add(line := self.line_of(frame))
            if self.open:
                self.trace.calls[self.open[-1][1]].ran.append(line)
        super().on_event(frame, event, result)
        if self.open:
            self.last = self._stack(frame.f_back if event == "return" else frame)

    def note(self, kind: Literal["call", "return"], call: int, frame: FrameType | None) -> None:
        lines = self._stack(frame) or (self.trace.calls[call].line,)
        self.steps.append((None, Step(kind, call, lines, self._ran())))
        if len(self.steps) >= limits.TRACE_STEPS:
            raise Stopped("timeout")

    def _look(self) -> None:
        if self.trace.has_returned:
            return
        call = self.open[-1][1] if self.open else 0
        for board in self.boards:
            for cell, text in board.changes().items():
                board.written[cell] = text
                self.steps.append((board, Step("write", call, self.last, self._ran(), cell, text)))

    def _ran(self) -> int:
        return len(self.trace.calls[self.open[-1][1]].ran) if self.open else 0

    def _stack(self, frame: FrameType | None) -> tuple[Line, ...]:
        lines = []
        while frame and frame.f_code.co_filename in self.files:
            lines.append(self.line_of(frame))
            frame = None if frame.f_code.co_name == self.trace.function else frame.f_back
        return tuple(dict.fromkeys(lines))

    def result(self, run: Run) -> Trace:
        trace, board = super().result(run), self.board()
        trace.steps = [step for owner, step in self.steps if owner in (None, board)]
        return trace


def _parameters(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values[name] for name in names if name in values}


def _texts(values: Values) -> dict[Cell, str]:
    return {(r, c): text_of(value) for r, row in enumerate(values) for c, value in enumerate(row)}
