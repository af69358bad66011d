"""Tracing a Python program.

At each outermost call of a recursion, every array that could be the board is copied. The copies are
compared with the arrays when that call returns or, for a full trace, after each line. The one that
changed most is the board.
"""

import sys
from collections import Counter, deque
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, Literal

from tromino.programs.outlines import Outline
from tromino.programs.python import arguments
from tromino.programs.python.arrays import arrays_among, is_a_copy
from tromino.programs.python.in_process import Watcher
from tromino.programs.python.surroundings import Stopped
from tromino.programs.python.watching import WatchedArray
from tromino.programs.runs import NO_RUN, Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import DEEPEST, MOST_OUTERMOST, Call, Step, Trace, joined

_TICKS_BEFORE = 2_000_000  # the first call of an edited program, which may clear a large array
_TICKS_PER_CELL = 10  # that may follow a board; more are a window's or a menu's loop
_FEWEST_CELLS = 64**2  # that a print is allowed for, since it may show all of a fixed array
_WRITES_PER_CELL = 8  # that are remembered, on any container
_LARGEST_ARGUMENT = 2**24  # of an edited program


class Tracer(Watcher):
    """Makes brief traces. `lambdas` has the name of each that has one, by its line."""

    def __init__(
        self, source: Source, feed: Feed, outline: Outline, lambdas: dict[Line, str]
    ) -> None:
        super().__init__(source, feed)
        self.feed, self.lambdas, self.on_call = feed, lambdas, self._on_call
        self.recursions = {function.name: function for function in outline.recursions}
        self.writes = deque(maxlen=_WRITES_PER_CELL * max(feed.side**2, _FEWEST_CELLS))
        self.names: dict[CodeType, str] = {}
        self.outermost: list[Trace] = []
        self.counts = Counter[str]()  # of the outermost calls, by function
        self.boards: list[WatchedArray] = []  # of the present outermost call
        self.finished: tuple[Trace, WatchedArray] | None = None  # the latest that was written on
        self.open: list[tuple[FrameType, int]] = []  # the recorded calls that have not returned
        self.most_calls = 2  # the second shows a board that the first makes, or copies
        self.is_failing = False  # an exception is on its way up
        self.is_edited = False

    def limit_as_edited(self) -> None:
        """Bound the run by its ticks, which unlike time are the same on every machine."""
        self.is_edited, self.ticks_left = True, _TICKS_BEFORE

    @property
    def trace(self) -> Trace:
        return self.outermost[-1]

    def _on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        if frame.f_code.co_filename not in self.files:
            return None
        if self.is_edited and any(map(_is_huge, frame.f_locals.values())):
            raise Stopped("timeout")  # 2 ** k may take minutes, and nothing stops it within a line
        return self.follow(frame)

    def follow(self, frame: FrameType) -> Any:
        """Return the function to tell of the events of a call that begins, if they matter."""
        if self.open and len(self.trace.calls) >= self.most_calls:
            return None
        name = self._name_of(frame)
        if name not in self.recursions:
            return None
        if not self.open:
            if not self._begin_outermost(name, frame):
                return None
        elif name != self.trace.function and not self.recursions[name].calls_itself:
            return None  # it only helps the recursion that called it
        self._begin(name, frame)
        frame.f_trace_lines = False
        return self.on_event

    def _name_of(self, frame: FrameType) -> str:
        """Name a function as the outline does: a constructor by its class."""
        code = frame.f_code
        if code not in self.names:
            self.names[code] = code.co_qualname.removesuffix(".__init__").rpartition(".")[2]
            if code.co_name == "<lambda>":
                self.names[code] = self.lambdas.get(self.line_of(frame, code.co_firstlineno), "")
        return self.names[code]

    def on_event(self, frame: FrameType, event: str, result: object) -> None:
        if event == "return" and self.open and self.open[-1][0] is frame:
            self._end(frame, result)
        elif event != "return":
            self.is_failing = event == "exception"
            frame.f_trace_lines = True  # a line that follows shows that the error was caught

    def _begin_outermost(self, name: str, frame: FrameType) -> bool:
        if self.feed.function not in ("", name):
            return False
        self.counts[name] += 1
        if self.counts[name] > MOST_OUTERMOST:
            if self.finished:
                raise Stopped("finished")
            return False
        self._note_later_writes()
        trace = Trace(NO_RUN, lacked_input=self.input.has_run_out, printed_at_call=self._printed())
        self.outermost.append(trace)
        self.ticks_left = self.feed.edited_lines if self.is_edited else float("inf")
        self._find_boards(frame)
        return True

    @property
    def _is_given_call(self) -> bool:
        return bool(self.feed.override and self.feed.override.call == len(self.outermost) - 1)

    def _find_boards(self, frame: FrameType) -> None:
        things: list[object] = []
        above: FrameType | None = frame
        while above and above.f_code.co_filename in self.files:
            things += _variables(above.f_locals)
            above = above.f_back
        arrays = arrays_among([*things, *self._globals()], [])
        if self._is_given_call and (given := self.feed.override):
            for array in arrays:
                array.move_mark(given.mark or (0, 0), given.room)
        self.boards = [WatchedArray(array, self.feed.side + 1) for array in arrays]

    def _begin(self, name: str, frame: FrameType) -> None:
        trace = self.trace
        if len(trace.calls) == 1:
            self._adopt(list(frame.f_locals.values()))
        if len(self.open) > DEEPEST:
            raise RecursionError("maximum recursion depth exceeded")
        caller = frame.f_back
        is_own = caller and caller.f_code.co_filename in self.files
        line = self.line_of(caller) if caller and is_own else Line(frame.f_code.co_firstlineno)
        parent = self.open[-1][1] if self.open else None
        if self.open and not trace.is_copied:
            outer = _parameters(self.open[-1][0])
            trace.is_copied = any(is_a_copy(v, outer.get(n)) for n, v in _parameters(frame).items())
        given = self._arguments(frame)
        if numbers := self._new_numbers():
            given = {name: arguments.replaced(name, given[name], numbers) for name in given}
            frame.f_locals.update(given)  # which Python copies back, unless it is read again first
        trace.calls.append(Call(name, parent, line, *arguments.described(given)))
        self.note("call", len(trace.calls) - 1, caller)
        self.open.append((frame, len(trace.calls) - 1))

    def _new_numbers(self) -> dict[str, int]:
        """Return those that the feed puts in place of the arguments of the call that begins."""
        if self.open:
            return dict(self.feed.inner_numbers)
        return dict(
            self.feed.override.numbers if self._is_given_call and self.feed.override else ()
        )

    def _arguments(self, frame: FrameType) -> dict[str, Any]:
        boards = {id(board.array.thing) for board in self.boards if not board.array.is_flat}
        given = _parameters(frame)
        if len(given) > 1:  # else its object is all that a method is given
            given.pop("self", None)
        return {name: value for name, value in given.items() if id(value) not in boards}

    def _adopt(self, things: list[object]) -> None:
        """Watch a board that the first call has made, and now passes on or returns."""
        arrays = arrays_among([*things, *self._globals()], [b.array for b in self.boards])
        for array in arrays:
            board = WatchedArray(array, self.feed.side + 1)
            board.take_as_written(is_finished=not self.open)
            self.boards.append(board)

    def _globals(self) -> list[object]:
        return [value for module in self.modules for value in _variables(vars(module))]

    def _end(self, frame: FrameType, result: object) -> None:
        if not self.is_failing:
            self.note("return", self.open[-1][1], frame)
            self.trace.calls[self.open[-1][1]].gave_nothing = result is None
        if len(self.open) > 1:
            self.open.pop()
            return
        self.look()
        self.open.pop()
        results = list(result) if isinstance(result, tuple) else [result]
        self._adopt([*results, *_parameters(frame).values()])
        self.trace.waited_for_input = self.input.has_run_out and not self.trace.lacked_input
        self.trace.has_returned = not self.is_failing
        self.trace.printed_at_return = self._printed()
        self.end_outermost()
        if self.is_failing:
            return
        if self.trace.written or self.is_edited:
            self.ticks_left = _TICKS_PER_CELL * max(self.feed.side**2, _FEWEST_CELLS)
        if self._is_given_call:
            raise Stopped("finished")  # the rest of the program is about its own case

    def _printed(self) -> int:
        with suppress(ValueError):  # the program has closed its output
            sys.stdout.flush()
        return self.output.tell()

    def note(self, kind: Literal["call", "return"], call: int, frame: FrameType | None) -> None:
        """Record a step, which a brief trace does not."""

    def look(self) -> None:
        for board in self.boards:
            board.written.update(board.changes(self.writes))
        self.writes.clear()

    def end_outermost(self) -> WatchedArray | None:
        """Choose the board of the outermost call that has just ended, and fill in its trace."""
        trace, board = self.trace, max(self.boards, key=WatchedArray.likelihood, default=None)
        # Before anything is written, only rows that are empty but for a hole look like a board.
        is_blank = board and len(board.marks) <= board.array.room and not board.array.is_flat
        if board is None or not (board.written or is_blank):
            return None
        board.settle_empty()
        trace.empty, trace.marks, trace.written = board.empty, board.marks, board.written
        trace.board, trace.room = board.array, board.array.room
        trace.shares_rows = board.array.shares_rows
        if board.written:
            self.finished = trace, board
        return board

    def _note_later_writes(self) -> None:
        if self.finished:
            trace, board = self.finished
            trace.rewritten |= board.changes(self.writes)
        self.writes.clear()

    def result(self, run: Run) -> list[Trace]:
        if self.open:
            self.look()
            self.end_outermost()
        self._note_later_writes()
        return joined(run, [trace for trace in self.outermost if trace.calls])


class FullTracer(Tracer):
    """Follows every line within a recursion too."""

    def __init__(
        self, source: Source, feed: Feed, outline: Outline, lambdas: dict[Line, str]
    ) -> None:
        super().__init__(source, feed, outline, lambdas)
        self.most_calls = feed.most_calls
        self.steps: list[tuple[WatchedArray | None, Step]] = []
        self.last: tuple[Line, ...] = ()  # the lines of the stack at the previous event

    def follow(self, frame: FrameType) -> Any:
        if self.open and len(self.trace.calls) >= self.most_calls:
            return None
        if self.open and not self.feed.only_counts:
            self.look()
        super().follow(frame)
        frame.f_trace_lines = True
        return self.on_event if self.open else None

    def on_event(self, frame: FrameType, event: str, result: object) -> None:
        if not self.open:
            return
        if not self.feed.only_counts:
            self.look()
        if event == "line":
            line = self.line_of(frame)
            self.trace.calls[self.open[-1][1]].ran.append(line)
            self.trace.line_counts[line] += 1
        super().on_event(frame, event, result)
        if self.open and not self.feed.only_counts:
            self.last = self._stack(frame.f_back if event == "return" else frame)

    def note(self, kind: Literal["call", "return"], call: int, frame: FrameType | None) -> None:
        lines = self._stack(frame) or (self.trace.calls[call].line,)
        self.steps.append((None, Step(kind, call, lines, self._ran())))

    def look(self) -> None:
        for board in self.boards:
            for cell, text in board.changes(self.writes).items():
                board.written[cell] = text
                step = Step("write", self.open[-1][1], self.last, self._ran(), cell, text)
                self.steps.append((board, step))
        self.writes.clear()

    def _ran(self) -> int:
        return len(self.trace.calls[self.open[-1][1]].ran) if self.open else 0

    def _stack(self, frame: FrameType | None) -> tuple[Line, ...]:
        """List the lines from this frame up to the innermost recorded call."""
        lines, recorded = [], {id(open_frame) for open_frame, _call in self.open[-2:]}
        while frame and frame.f_code.co_filename in self.files:
            lines.append(self.line_of(frame))
            frame = None if id(frame) in recorded else frame.f_back
        return tuple(dict.fromkeys(lines))

    def end_outermost(self) -> WatchedArray | None:
        board = super().end_outermost()
        self.trace.steps = [step for owner, step in self.steps if owner in (None, board)]
        self.steps = []
        return board


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and abs(value) > _LARGEST_ARGUMENT


def _variables(names: dict[str, Any]) -> list[object]:
    return [value for name, value in names.items() if not name.startswith("__")]


def _parameters(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values[name] for name in names if name in values}
