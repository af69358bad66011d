"""Talking to an instrumented copy of a C, C++ or Java program: its orders, and its events.

The copy calls a small recorder at each *site*: a statement, a call or a write, known by its index.
The recorder reads its orders from one file, and writes a line for each event to another:

    l site                          a site is reached
    a name number                   an argument of the next call
    c function bytes                a call of a recursion begins, with so much printed
    r bytes                         it returns
    w site array room row col text  a cell is written
    o                               the rows of that array are all one row
    x                               the program has read past the end of its input
    s why                           the recorder stopped the program: done, deep or idle

Nothing says which array is the board, so it is the one on which an outermost call wrote most.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tromino.language import printable
from tromino.model.piece import Cell
from tromino.programs.errors import Error
from tromino.programs.outlines import Outline
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.traces import DEEPEST, MOST_OUTERMOST, Call, Step, Trace, empty_text, joined

ORDERS, EVENTS = "orders.txt", "events.txt"
_SITES_BEFORE = 20_000_000  # enough to fill the largest array that anyone declares
_FEWEST_CELLS = 128**2  # that a print is allowed for, since it may show all of a fixed array
_SITES_PER_CELL, _EDITED_SITES_PER_CELL = 20, 3
_CLEARING_WRITES = 5  # before a call: more than a hole and a piece, so the board is being cleared


class Site(NamedTuple):
    line: Line
    function: str  # that holds it
    calls: str = ""  # the recursion that it calls
    array: str = ""  # that it writes on, as the source names it
    member: str = ""  # of the cell, if a cell has several


def orders(feed: Feed, sites: list[Site], *, full: bool) -> str:
    """Write the orders as words, in the order in which the recorders read them."""
    given, marking = feed.override, []
    if given and given.mark:
        marking = [i for i, site in enumerate(sites) if site.array and site.line == given.mark_line]
    words = [
        *(feed.side + 1, feed.seed, DEEPEST),
        *(feed.most_calls if full else 1, MOST_OUTERMOST, int(full), feed.function or "-"),
        *(_SITES_BEFORE, _sites_after(feed)),
        *(feed.edit, feed.edited_lines),
        *(given.mark if given and given.mark else (0, 0)),
        *(len(marking), *marking),
        *(given.call if given else -1, *_counted(given.numbers if given else ())),
        *_counted(feed.inner_numbers),
        *(len(feed.call), *feed.call),
    ]
    return " ".join(map(str, words))


def _counted(numbers: tuple[tuple[str, int], ...]) -> list[object]:
    return [len(numbers), *(word for pair in numbers for word in pair)]


def _sites_after(feed: Feed) -> int:
    """Many edits of a print make it endless, so those get little more than a print needs."""
    if feed.edit:
        return _SITES_PER_CELL * feed.side**2 + _EDITED_SITES_PER_CELL * _FEWEST_CELLS
    return feed.most_lines


def traces_of(
    events: bytes, sites: list[Site], outline: Outline, run: Run, *, full: bool
) -> list[Trace]:
    reader = _Reader(sites, outline, run, full=full)
    # What follows the last line break was cut short.
    # A write far outside an array can spoil the recorder's own memory, and so all later events.
    with suppress(LookupError, ValueError):
        for event in events.decode(errors="replace").split("\n")[:-1]:
            reader.handlers[event[0]](event[2:])
    return reader.result()


@dataclass(eq=False)
class _Writes:
    """The last text on each cell of one array, within one outermost call or between two."""

    texts: dict[Cell, str] = field(default_factory=dict)
    lines: dict[Cell, Line] = field(default_factory=dict)  # only between calls
    count: int = 0  # only between calls
    room: int = 0
    places: dict[str, None] = field(default_factory=dict)  # in memory, in the order of their use


_Name = tuple[str, str]
"""Of an array, and of the member of its cells."""


class _Reader:
    def __init__(self, sites: list[Site], outline: Outline, run: Run, *, full: bool) -> None:
        self.sites, self.is_full = sites, full
        self.run = run._replace(ran_out_of_input=False)
        self.call_themselves = {f.name for f in outline.recursions if f.calls_itself}
        self.outermost: list[Trace] = []
        self.numbers: dict[str, int] = {}
        self.open: list[int] = []  # the calls that have not returned
        self.is_helper: list[bool] = []  # for each of those, and for each helper among them
        self.at: dict[int | None, Line] = {}  # the latest line of each, outside its helpers
        self.calling = Line(0)
        # An array keeps its place in memory when it is passed on, and its name when it is copied.
        self.names: dict[str, str] = {}  # by place: the name under which it was first written
        self.outside: dict[_Name, _Writes] = defaultdict(_Writes)  # since its last board
        self.within: dict[_Name, _Writes] = defaultdict(_Writes)
        self.steps: list[tuple[_Name | None, Step]] = []
        self.later: list[tuple[Trace, _Writes, Callable[[str], str]]] = []  # what follows a board
        self.handlers: dict[str, Callable[[str], None]] = {
            "l": self._line,
            "a": self._argument,
            "c": self._call,
            "r": self._return,
            "w": self._write,
            "o": self._shared_rows,
            "x": self._end_of_input,
            "s": self._stopped,
        }

    @property
    def trace(self) -> Trace:
        return self.outermost[-1]

    def _line(self, words: str) -> None:
        site = self.sites[int(words)]
        if site.calls or not self.open:  # outside, only the line of an outermost call is told
            self.calling = site.line
        if self.open:
            call = self.trace.calls[self.open[-1]]
            self.trace.line_counts[site.line] += 1
            if call.ran[-1:] != [site.line]:
                call.ran.append(site.line)
            if site.function == call.function:
                self.at[self.open[-1]] = site.line

    def _argument(self, words: str) -> None:
        name, number = words.split()
        self.numbers[name] = int(number)

    def _call(self, words: str) -> None:
        function, printed = words.split()
        numbers, self.numbers = self.numbers, {}
        if not self.open:
            trace = Trace(self.run, printed_at_call=max(int(printed), 0))
            trace.lacked_input = bool(self.run.ran_out_of_input)
            self.outermost.append(trace)
        is_own = function in self.call_themselves or self.trace.function in ("", function)
        self.is_helper.append(not is_own)
        if not is_own:
            return
        calls, parent = self.trace.calls, self.open[-1] if self.open else None
        lines = tuple(dict.fromkeys([self.calling, self.at.get(parent, self.calling)]))
        self.steps.append((None, Step("call", len(calls), lines, self._ran())))
        self.open.append(len(calls))
        arguments = {name: str(number) for name, number in numbers.items()}
        calls.append(Call(function, parent, self.calling, arguments, numbers))

    def _return(self, printed: str) -> None:
        if self.is_helper.pop():
            return
        call = self.open[-1]
        line = self.at.get(call, self.trace.calls[call].line)
        self.steps.append((None, Step("return", call, (line,), self._ran())))
        self.open.pop()
        if not self.open:
            self.trace.has_returned, self.trace.printed_at_return = True, max(int(printed), 0)
            self._end_outermost()

    def _write(self, words: str) -> None:
        index, place, room, row, col, text = words.split(" ", 5)
        site, cell = self.sites[int(index)], (int(row), int(col))
        name = self.names.setdefault(place, site.array), site.member
        writes = self.within[name] if self.open else self.outside[name]
        writes.texts[cell] = text
        # With another length of row, as `int board[n][n]` gives each call, it has other cells.
        writes.places[f"{place} {room}"] = None
        writes.room = max(writes.room, int(room))
        if not self.open:
            writes.lines[cell] = site.line
            writes.count += 1
        elif self.is_full:
            lines = tuple(dict.fromkeys([site.line, self.at.get(self.open[-1], site.line)]))
            self.steps.append((name, Step("write", self.open[-1], lines, self._ran(), cell, text)))

    def _shared_rows(self, _words: str) -> None:
        if self.open:
            self.trace.shares_rows = True

    def _end_of_input(self, _words: str) -> None:
        self.run = self.run._replace(ran_out_of_input=True)
        if self.open:
            self.trace.waited_for_input = True

    def _stopped(self, why: str) -> None:
        if why == "deep":
            lines = (self.calling,) if self.is_full else ()  # a brief trace has no lines
            self.run = self.run._replace(ending="crashed", error=Error("stack"), lines=lines)
        elif why == "idle":
            self.run = self.run._replace(ending="timeout", error=None)

    def _ran(self) -> int:
        return len(self.trace.calls[self.open[-1]].ran) if self.open else 0

    def _end_outermost(self) -> None:
        """Choose the board of the outermost call that has just ended, and fill in its trace."""
        trace, candidates = self.trace, self.within or self.outside
        name = max(candidates, key=lambda name: _likelihood(candidates[name]), default=("", ""))
        within = self.within.get(name, _Writes())
        before = self.outside.pop(name, _Writes()) if within.texts else self.outside[name]
        plain = _plain_texts(within.texts or before.texts)
        _note_marks(trace, before, plain)
        trace.written = {cell: plain(text) for cell, text in within.texts.items()}
        trace.room = within.room or before.room
        places = dict.fromkeys([*list(before.places)[-1:], *within.places])
        trace.board, trace.is_copied = (name, *places) if places else None, len(places) > 1
        if within.texts:
            self.later.append((trace, self.outside[name], plain))
        if self.is_full:
            steps = (step for array, step in self.steps if array in (None, name))
            trace.steps = [step._replace(text=plain(step.text)) for step in steps]
        self.within.clear()
        self.steps, self.at = [], {}

    def result(self) -> list[Trace]:
        if self.open:
            self._end_outermost()
        for trace, after, plain in self.later:
            trace.rewritten = {cell: plain(text) for cell, text in after.texts.items()}
        return joined(self.run, [trace for trace in self.outermost if trace.calls])


def _likelihood(writes: _Writes) -> tuple[int, int]:
    """Rank an array as the board: by its cells, and then by its labels."""
    return len(writes.texts), len(set(writes.texts.values()))


def _note_marks(trace: Trace, before: _Writes, plain: Callable[[str], str]) -> None:
    texts = {cell: plain(text) for cell, text in before.texts.items()}
    is_cleared = before.count >= _CLEARING_WRITES
    trace.empty = empty_text(texts.values()) if is_cleared else "0"
    # A lone write is a mark even if it is 0: the rest may have been filled by a library.
    trace.marks = {c: text for c, text in texts.items() if text != trace.empty or len(texts) == 1}
    trace.mark_lines = {cell: before.lines[cell] for cell in trace.marks}


def _plain_texts(texts: dict[Cell, str]) -> Callable[[str], str]:
    """A `char` comes as '65. It is a letter, unless the program keeps small numbers in it."""
    codes = [int(text[1:]) for text in set(texts.values()) if text.startswith("'")]
    are_letters = all(code > ord(" ") for code in codes)

    @cache
    def plain(text: str) -> str:
        if not text.startswith("'"):
            return text if text.isdecimal() else printable(text.strip().removesuffix(".0"))
        is_letter = are_letters and int(text[1:]) >= ord(" ")
        return printable(chr(int(text[1:])).strip(" ")) if is_letter else text[1:]

    return plain
