"""What a Python program did on one case, as plain data: its calls, its writes and their lines.

The program is not changed. After each line, every array that could be the board is compared with
what it was; the one that changed most is the board.
"""

import itertools
from collections import Counter
from dataclasses import dataclass, field
from numbers import Integral, Real
from types import FrameType
from typing import Any, Literal, NamedTuple

import numpy

from tromino import limits
from tromino.language import printable
from tromino.model.piece import Cell
from tromino.programs.python.executing import FILE, Watcher
from tromino.programs.python.surroundings import Stopped

Texts = list[list[str]]
_MOST_BOARDS = 8
_SEARCHED_CALLS = 40  # by then the board exists


@dataclass
class Call:
    """One call of the recursive function."""

    parent: int | None
    line: int  # that made it
    arguments: dict[str, str]  # as text, without the board
    numbers: dict[str, int]  # every whole number in them, by a name such as hole[0]
    ran: list[int] = field(default_factory=list)  # its lines and its helpers', in order


class Step(NamedTuple):
    kind: Literal["call", "write", "return"]
    call: int | None  # an index into the calls; None outside the recursion
    lines: tuple[int, ...]  # the innermost first, up to the line in the recursive function
    ran: int = 0  # how many lines its call had run by then
    cell: Cell = (0, 0)  # of a write, by the program's own indices
    text: str = ""


class Trace(NamedTuple):
    function: str
    calls: list[Call]
    steps: list[Step]
    start: Texts  # the board before the first step; one row and column wider if it has room
    end: Texts
    ran: set[int]  # all the lines
    rows: int  # that the board has in all; 0 if it has no fixed size
    shares_rows: bool
    types: dict[str, str]  # of the variables, by name; every kind of number is "int"

    def spelt(self, call: int) -> str:
        """A call as its author would write it."""
        arguments = (f"{name}={text}" for name, text in self.calls[call].arguments.items())
        return f"{self.function}({', '.join(arguments)})"

    @property
    def empty(self) -> str:
        """What the program has on a cell that is not covered yet."""
        counts = Counter(text for row in self.start for text in row)
        return counts.most_common(1)[0][0] if counts else ""

    @property
    def marked_before(self) -> list[Cell]:
        """The cells that were not empty when the recursion began."""
        cells = {(r, c): text for r, row in enumerate(self.start) for c, text in enumerate(row)}
        before = itertools.takewhile(
            lambda step: step.kind == "write", self.steps if self.calls else []
        )
        cells.update((step.cell, step.text) for step in before)
        empty = self.empty
        return [cell for cell, text in cells.items() if text != empty]


class _Board:
    def __init__(self, thing: object, cells: list[list[object]]) -> None:
        self.thing, self.cells = thing, cells
        self.start = _texts(cells)
        self.written: set[Cell] = set()


class Tracer(Watcher):
    def __init__(self, side: int, function: str, seconds: float, *, steps: bool = True) -> None:
        super().__init__(seconds, function=function)
        self.side, self.function, self.wants_steps = side, function, steps
        self.calls: list[Call] = []
        self.boards: list[_Board] = []
        self.steps: list[tuple[_Board | None, Step]] = []
        self.ran: set[int] = set()
        self.types: dict[str, str] = {}
        self._open: list[tuple[FrameType, int]] = []
        self._last: tuple[int, ...] = ()  # the lines of the stack at the previous event
        self._searches, self._failing = 0, False

    def on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        if not super().on_call(frame, _event, _arg):
            return None
        self._search(frame)
        if not self.wants_steps:
            return self._on_return
        self._note_writes()
        if frame.f_code.co_name == self.function and frame.f_back:
            arguments, numbers = _arguments(frame, self.boards)
            lines = self._stack(frame.f_back)
            step = self._step("call", lines)._replace(call=len(self.calls))
            self.calls.append(Call(self._current, lines[0] if lines else 0, arguments, numbers))
            self._record(None, step)
            self._open.append((frame, len(self.calls) - 1))
        return self._on_event

    def _on_return(self, frame: FrameType, event: str, arg: object) -> Any:
        self.on_line(frame, event, arg)
        if event == "return":
            self._search(frame)
        return self._on_return

    def _on_event(self, frame: FrameType, event: str, arg: object) -> Any:
        super().on_line(frame, event, arg)
        if self.awaited and event == "line" and self._last[:1] == (frame.f_lineno,):
            return self._on_event  # one more turn of a comprehension, which may be long
        self._note_writes()
        self._failing = event == "exception" or (self._failing and event == "return")
        if event == "return" and len(self.calls) < _SEARCHED_CALLS:
            self.types.update(_types(frame.f_locals))
        if event == "return" and not self._open:
            self._search(frame)
        if event == "return" and self._open and self._open[-1][0] is frame:
            if not self._failing:
                self._record(None, self._step("return", (frame.f_lineno,)))
            self._open.pop()
        elif event == "line" and frame.f_code.co_filename == FILE:
            self.ran.add(frame.f_lineno)
            if self._open:
                self.calls[self._open[-1][1]].ran.append(frame.f_lineno)
        self._last = self._stack(frame.f_back if event == "return" else frame)
        return self._on_event

    def on_end(self, variables: dict[str, Any]) -> None:
        self._adopt(list(variables.values()))

    def result(self) -> Trace:
        def changes(board: _Board) -> tuple[int, int]:
            end = _texts(_cells_of(board.thing, self.side) or board.cells)
            return len(board.written), len({text for row in end for text in row})

        board = max(self.boards, key=changes, default=_Board(None, []))
        steps = [step for owner, step in self.steps if owner in (None, board)]
        rows = board.thing if isinstance(board.thing, list) and board.thing else [[]]
        shared = isinstance(rows[0], list) and len(set(map(id, rows))) < len(rows)
        end = _texts(_cells_of(board.thing, self.side) or board.cells)
        size = len(board.thing) if isinstance(board.thing, list | numpy.ndarray) else 0
        return Trace(
            self.function, self.calls, steps, board.start, end, self.ran, size, shared, self.types
        )

    @property
    def _current(self) -> int | None:
        return self._open[-1][1] if self._open else None

    def _step(self, kind: Literal["call", "write", "return"], lines: tuple[int, ...]) -> Step:
        return Step(
            kind, self._current, lines, len(self.calls[self._open[-1][1]].ran) if self._open else 0
        )

    def _record(self, board: _Board | None, step: Step) -> None:
        self.steps.append((board, step))
        if (
            len(self.steps) >= limits.TRACE_STEPS
            or len(self._open) > 4 * self.side.bit_length() + 8
        ):
            raise Stopped("timeout")

    def _stack(self, frame: FrameType | None) -> tuple[int, ...]:
        lines = []
        while frame and frame.f_code.co_filename in self.files:
            lines += [frame.f_lineno] * (frame.f_code.co_filename == FILE)
            frame = None if frame.f_code.co_name == self.function else frame.f_back
        return tuple(dict.fromkeys(lines))

    def _note_writes(self) -> None:
        for board in self.boards:
            cells = _cells_of(board.thing, self.side)
            if cells and cells != board.cells:
                for row, (old, new) in enumerate(
                    zip(_texts(board.cells), _texts(cells), strict=False)
                ):
                    for col in (c for c, text in enumerate(new[: len(old)]) if text != old[c]):
                        board.written.add((row, col))
                        self._record(
                            board,
                            self._step("write", self._last)._replace(
                                cell=(row, col), text=new[col]
                            ),
                        )
                board.cells = cells

    def _search(self, frame: FrameType) -> None:
        self._searches += frame.f_code.co_name[0] != "<"
        if self._searches <= _SEARCHED_CALLS and len(self._open) < 2:
            callers = (
                frame.f_back.f_locals
                if frame.f_back and frame.f_back.f_code.co_filename in self.files
                else {}
            )
            self._adopt([*frame.f_locals.values(), *callers.values(), *frame.f_globals.values()])

    def _adopt(self, things: list[object]) -> None:
        owners = [
            t
            for t in things
            if getattr(t, "__module__", None) == "__main__" and hasattr(t, "__dict__")
        ]
        for thing in [*things, *(value for owner in owners for value in vars(owner).values())]:
            is_new = all(
                thing is not b.thing and getattr(thing, "base", self) is not b.thing
                for b in self.boards
            )
            if (
                is_new
                and len(self.boards) < _MOST_BOARDS
                and (cells := _cells_of(thing, self.side))
            ):
                self.boards.append(_Board(thing, cells))


def _cells_of(thing: object, side: int) -> list[list[object]] | None:
    """A copy of the corner of a thing that could be the board. It may count from 1."""
    if isinstance(thing, numpy.ndarray):
        is_board = thing.ndim == 2 and min(thing.shape) >= side
        return list(thing[: side + 1, : side + 1].tolist()) if is_board else None
    if isinstance(thing, dict):
        is_board = isinstance(next(iter(thing), (0, 0)), tuple)
        return (
            [[thing.get((r, c), 0) for c in range(side + 1)] for r in range(side + 1)]
            if is_board
            else None
        )
    if not isinstance(thing, list) or len(thing) < side:
        return None
    if all(isinstance(row, list) and len(row) >= side for row in thing[: side + 1]):
        return [row[: side + 1] for row in thing[: side + 1]]
    is_flat = len(thing) == side * side and isinstance(thing[0], Real | str | None)
    return [thing[at : at + side] for at in range(0, len(thing), side)] if is_flat else None


def _types(variables: dict[str, Any]) -> dict[str, str]:
    attributes = getattr(variables.get("self"), "__dict__", {})
    named = {**variables, **{f"self.{name}": value for name, value in attributes.items()}}
    return {
        name: "int" if isinstance(value, Real) else type(value).__name__
        for name, value in named.items()
    }


def _texts(cells: list[list[object]]) -> Texts:
    return [[_text(value) for value in row] for row in cells]


def _text(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "..."
    text = value.strip() if isinstance(value, str) else str(value).removesuffix(".0")
    return printable(text[:20])


def _arguments(frame: FrameType, boards: list[_Board]) -> tuple[dict[str, str], dict[str, int]]:
    code, texts, numbers = frame.f_code, {}, {}
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        value = frame.f_locals.get(name)
        found = (
            _numbers_in(name, value, 2)
            if name != "self" and all(value is not b.thing for b in boards)
            else {}
        )
        numbers.update(found)
        if isinstance(value, Real | str | None):
            texts[name] = _text(value)
        elif found:
            texts[name] = "(" + ", ".join(map(_text, found.values())) + ")"
    return texts, numbers


def _numbers_in(name: str, value: object, depth: int) -> dict[str, int]:
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return {name: int(value)}
    parts = {}
    if isinstance(value, tuple | list) and len(value) <= 4:
        parts = {f"{name}[{index}]": part for index, part in enumerate(value)}
    elif type(value).__module__ == "__main__":
        parts = {f"{name}.{key}": part for key, part in getattr(value, "__dict__", {}).items()}
    inner = (_numbers_in(key, part, depth - 1) for key, part in parts.items() if depth)
    return {key: number for found in inner for key, number in found.items()}
