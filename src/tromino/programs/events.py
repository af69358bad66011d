"""Talking to an instrumented copy of a C, C++ or Java program: its orders, and its events.

The copy calls a small recorder at each *site*: a statement, a call or a write, known by its index.
The recorder reads its orders from one file, and writes a line for each event to another:

    l site                          a site is reached
    a name number                   an argument of the next call
    c function                      a call of the recursion begins
    r bytes                         it returns, with so much printed
    w site array room row col text  a cell is written
    s ending                        the recorder stopped the program

Nothing says which array is the board, so it is the one on which the recursion wrote most.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tromino import limits
from tromino.language import printable
from tromino.model.piece import Cell
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.traces import BRIEF_CALLS, DEEPEST, Call, Step, Trace, empty_text

ORDERS, EVENTS = "orders.txt", "events.txt"
_SITES_BEFORE = 20_000_000  # enough to fill the largest array that anyone declares
_FEWEST_CELLS = 128**2  # that a print is allowed for, since it may show all of a fixed array
_SITES_PER_CELL, _EDITED_SITES_PER_CELL = 20, 3


class Site(NamedTuple):
    line: Line
    function: str  # that holds it
    calls: str = ""  # the recursion that it calls
    array: str = ""  # that it writes on, as the source names it
    member: str = ""  # of the cell, if a cell has several


@dataclass(eq=False)
class _Array:
    """The last text on each of its cells before, within and after the first call."""

    before: dict[Cell, str] = field(default_factory=dict)
    lines: dict[Cell, Line] = field(default_factory=dict)  # of those before
    within: dict[Cell, str] = field(default_factory=dict)
    after: dict[Cell, str] = field(default_factory=dict)
    room: int = 0
    places: set[str] = field(default_factory=set)  # in memory, until the first call returns

    @property
    def likelihood(self) -> tuple[int, int]:
        """That it is the board. The weightiest first."""
        cells, labels = len(self.within), len(set(self.within.values()))
        return cells, labels


def orders(feed: Feed, sites: list[Site], *, full: bool) -> str:
    """As words, in the order in which the recorders read them."""
    given, marking = feed.override, []
    if given and given.mark:
        marking = [i for i, site in enumerate(sites) if site.array and site.line == given.mark_line]
    numbers = given.numbers if given else ()
    words = [
        *(feed.side + 1, feed.seed, DEEPEST),
        *((limits.TRACE_STEPS, 1) if full else (BRIEF_CALLS, 0)),
        *(_SITES_BEFORE, _sites_after(feed)),
        *(feed.edit, feed.edited_lines),
        *(given.mark if given and given.mark else (0, 0)),
        *(len(marking), *marking),
        *(len(numbers), *(word for pair in numbers for word in pair)),
        *(len(feed.call), *feed.call),
    ]
    return " ".join(map(str, words))


def _sites_after(feed: Feed) -> int:
    """Many edits of a print make it endless, so those get little more than a print needs."""
    if feed.edit:
        return _SITES_PER_CELL * feed.side**2 + _EDITED_SITES_PER_CELL * _FEWEST_CELLS
    return _SITES_PER_CELL * max(feed.side**2, _FEWEST_CELLS)


def trace_of(events: bytes, sites: list[Site], run: Run, *, full: bool) -> Trace:
    reader = _Reader(sites, run, full=full)
    # What follows the last line break was cut short.
    # A write far outside an array can spoil the recorder's own memory, and so all later events.
    with suppress(LookupError, ValueError):
        for event in events.decode(errors="replace").split("\n")[:-1]:
            reader.handlers[event[0]](event[2:])
    return reader.result()


class _Reader:
    def __init__(self, sites: list[Site], run: Run, *, full: bool) -> None:
        self.sites, self.trace, self.is_full = sites, Trace(run), full
        self.numbers: dict[str, int] = {}
        self.open: list[int] = []  # the calls that have not returned
        self.at: dict[int | None, Line] = {}  # the latest line of each, outside its helpers
        self.calling = Line(0)
        # An array keeps its place in memory when it is passed on, and its name when it is copied.
        self.names: dict[str, str] = {}  # by place: the name under which it was first written
        self.arrays: dict[tuple[str, str], _Array] = defaultdict(_Array)  # by name and member
        self.steps: list[tuple[_Array | None, Step]] = []
        self.handlers = {
            "l": self._line,
            "a": self._argument,
            "c": self._call,
            "r": self._return,
            "w": self._write,
            "s": self._stopped,
        }

    def _line(self, words: str) -> None:
        site = self.sites[int(words)]
        self.trace.ran.add(site.line)
        if site.calls or not self.open:  # outside, only the line of the first call is told
            self.calling = site.line
        if self.open:
            ran = self.trace.calls[self.open[-1]].ran
            if ran[-1:] != [site.line]:
                ran.append(site.line)
            if site.function == self.trace.function:
                self.at[self.open[-1]] = site.line

    def _argument(self, words: str) -> None:
        name, number = words.split()
        self.numbers[name] = int(number)

    def _call(self, function: str) -> None:
        calls, parent = self.trace.calls, self.open[-1] if self.open else None
        lines = tuple(dict.fromkeys([self.calling, self.at.get(parent, self.calling)]))
        self.steps.append((None, Step("call", len(calls), lines, self._ran())))
        self.open.append(len(calls))
        arguments = {name: str(number) for name, number in self.numbers.items()}
        calls.append(Call(parent, self.calling, arguments, self.numbers))
        self.trace.function, self.numbers = function, {}

    def _return(self, printed: str) -> None:
        call = self.open[-1]
        line = self.at.get(call, self.trace.calls[call].line)
        self.steps.append((None, Step("return", call, (line,), self._ran())))
        self.open.pop()
        if not self.open:
            self.trace.has_returned, self.trace.printed_before = True, max(int(printed), 0)

    def _write(self, words: str) -> None:
        index, place, room, row, col, text = words.split(" ", 5)
        site, cell = self.sites[int(index)], (int(row), int(col))
        array = self.arrays[self.names.setdefault(place, site.array), site.member]
        if not self.trace.has_returned:  # later, the name may be another board's
            array.room = max(array.room, int(room))
            array.places.add(place)
        if self.open:
            array.within[cell] = text
        elif self.trace.calls:
            array.after[cell] = text
        else:
            array.before[cell], array.lines[cell] = text, site.line
        if self.open and self.is_full:
            lines = tuple(dict.fromkeys([site.line, self.at.get(self.open[-1], site.line)]))
            self.steps.append((array, Step("write", self.open[-1], lines, self._ran(), cell, text)))

    def _stopped(self, why: str) -> None:
        run = self.trace.run
        if why == "deep":
            self.trace.is_endless = True
            lines = (self.calling,) if self.is_full else ()  # a brief trace has no lines
            self.trace.run = run._replace(
                ending="crashed", status=1, stderr=b"StackOverflowError", lines=lines
            )
        elif why == "idle":
            self.trace.run = run._replace(ending="timeout")

    def _ran(self) -> int:
        return len(self.trace.calls[self.open[-1]].ran) if self.open else 0

    def result(self) -> Trace:
        trace = self.trace
        board = max(self.arrays.values(), key=lambda array: array.likelihood, default=_Array())
        plain = _plain_texts(board)
        before = {cell: plain(text) for cell, text in board.before.items()}
        trace.empty = empty_text(before.values()) if len(before) > 2 else "0"
        # A lone write is a mark even if it is 0: the rest may have been filled by a library.
        trace.marks = {
            c: text for c, text in before.items() if text != trace.empty or len(before) == 1
        }
        trace.mark_lines = {cell: board.lines[cell] for cell in trace.marks}
        trace.written = {cell: plain(text) for cell, text in board.within.items()}
        trace.rewritten, trace.room = set(board.after), board.room
        trace.is_copied = len(board.places) > 1
        if self.is_full:
            steps = (step for array, step in self.steps if array in (None, board))
            trace.steps = [step._replace(text=plain(step.text)) for step in steps]
        return trace


def _plain_texts(board: _Array) -> Callable[[str], str]:
    """A `char` comes as '65. It is a letter, unless the program keeps small numbers in it."""
    codes = [int(text[1:]) for text in set(board.within.values()) if text.startswith("'")]
    are_letters = all(code > ord(" ") for code in codes)

    @cache
    def plain(text: str) -> str:
        if not text.startswith("'"):
            return text if text.isdecimal() else printable(text.strip().removesuffix(".0"))
        is_letter = are_letters and int(text[1:]) >= ord(" ")
        return printable(chr(int(text[1:])).strip(" ")) if is_letter else text[1:]

    return plain
