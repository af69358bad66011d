"""Finding out by experiment how a program takes its case.

Each form (see `usual_conventions.py`) says where three numbers go, but not what they mean. It is
tried with a few numbers, which are then looked for at the first call, where no bug has acted yet.
The side of that call tells whether {s} is a side or an exponent, and its hole tells how {a} and {b}
count. A program with no recursion shows the same in the board that it prints.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tromino import limits
from tromino.checking.verdict import FullVerdict
from tromino.debugging import prints, usual_conventions
from tromino.debugging.convention import Convention
from tromino.debugging.memory_layout import Layout, filled_side, find_layout, side_of
from tromino.debugging.roles import find_roles
from tromino.judges.templates import COUNTINGS, SIZES, Case, Counting
from tromino.model.piece import Cell
from tromino.programs.program import Program
from tromino.programs.runs import Feed
from tromino.programs.traces import Trace

# Each pair is on the board however the program counts, and no two countings agree on it.
_PAIRS = {2: [(1, 1)], 4: [(1, 2), (3, 1)], 8: [(2, 5)]}
_PROBE_SIDE = 16
_MOST_TIMEOUTS = 3


class Probe(NamedTuple):
    side: int
    pair: Cell  # that {a} and {b} were given
    trace: Trace


class Discovery(NamedTuple):
    convention: Convention
    layout: Layout = Layout()
    probes: tuple[Probe, ...] = ()  # none if no board came of any form
    own_side: int = 0  # where the convention gives none
    has_idle_field: bool = False  # a number that it was given changed nothing
    has_strange_size: bool = False  # {s} changed its side, but neither to s nor to 2^s

    @property
    def is_traced(self) -> bool:
        return any(probe.trace.calls for probe in self.probes)

    @property
    def is_cut_short(self) -> bool:
        """As a program may be that got its side and its hole, but junk for something else."""
        return any(probe.trace.is_cut_short for probe in self.probes)

    @property
    def merit(self) -> tuple[bool, ...]:
        """The weightiest first."""
        return (
            self.convention.takes_side,
            self.convention.takes_hole,
            self.is_traced and not self.is_cut_short,
            self.is_traced,
            bool(self.probes),
            not self.has_strange_size,
            not self.has_idle_field,
        )


class Experiments:
    def __init__(self, program: Program, *, by_print: bool = False) -> None:
        self._is_by_print = by_print
        self.program, self.traces = program, list[Trace]()  # of each time that it was started
        self.look, self._side = cache(self._look), cache(self._side_seen)
        self._timeouts = 0

    def discover(self, stated: Convention | None = None) -> Discovery:
        """`stated` is a task's, which is tried first."""
        if stated and (found := self._as_stated(stated)):
            return found
        outline = self.program.outline
        found = self._best(usual_conventions.for_start(outline))
        is_reached = found.probes or any(trace.calls for trace in self.traces)
        if not (is_reached or self._is_by_print):
            called = self._best(usual_conventions.for_call(outline))
            return called if called.is_traced else found
        return found

    def _as_stated(self, stated: Convention) -> Discovery | None:
        """None unless the side is seen to arrive, and the hole too, in some counting."""
        counting = stated.counting
        form = stated.renamed({counting.one: "a", counting.other: "b"})
        if self._side(form.feed(Case(4, None).fields() | {"a": 1, "b": 2}, _PROBE_SIDE)) != 4:
            return None
        probes = self._probes(form, "side")
        layout = find_layout([probe.trace for probe in probes])
        larger = [probe for probe in probes if probe.side > 2]
        # One sign of the hole is enough. If another disagrees, that is a bug and no convention.
        if not stated.takes_hole or _counting(larger, layout, [counting]):
            return self._as_it_prints(Discovery(stated, layout, probes))
        found = _with_counting(form, probes)
        return self._as_it_prints(found) if found.convention.takes_hole else None

    def _best(self, candidates: Iterable[Convention]) -> Discovery:
        found, has_whole = [], False
        for form in candidates:
            if has_whole and not form.call and not {"s", "a"} <= form.fields:
                continue  # it can do no better, and a program left without a size may run long
            found.append(self._try(form))
            convention = found[-1].convention
            is_whole = convention.takes_side and convention.takes_hole
            has_whole = has_whole or is_whole
            # A function that is called directly gets any numbers, in any order: are they right?
            is_borne_out = not found[-1].is_cut_short and (not form.call or found[-1].layout.roles)
            if (is_whole and is_borne_out) or self._timeouts >= _MOST_TIMEOUTS:
                break
        return max(found, key=_merit, default=Discovery(Convention()))

    def _try(self, form: Convention) -> Discovery:
        if "s" in form.fields and (unit := self._unit(form)):
            found = _with_counting(form.renamed({"s": unit}), self._probes(form, unit))
            return self._as_it_prints(found)
        sides = {size: self._side(self._feed(form, size, (1, 1))) for size in (2, 4)}
        size = 2 if sides[2] >= 8 else 4  # the one that gives a board neither tiny nor huge
        if sides[size] < 4:  # no one writes a program for 2×2 alone
            return Discovery(form)
        feeds = {pair: self._feed(form, size, pair) for pair in _PAIRS[4]}
        probes = tuple(Probe(sides[size], pair, self.look(feed)) for pair, feed in feeds.items())
        found = _with_counting(form.with_texts({"s": str(size)}), probes)
        is_size_idle = "s" in form.fields and sides[2] == sides[4]
        return found._replace(
            own_side=sides[size],
            has_idle_field=found.has_idle_field or is_size_idle,
            has_strange_size=sides[2] != sides[4],
        )

    def _as_it_prints(self, found: Discovery) -> Discovery:
        """With no write in the trace and a spoilt 4×4, only 2×2 can tell rows from columns."""
        convention = found.convention
        if not convention.takes_hole or any(probe.trace.written for probe in found.probes):
            return found
        printed = _printed(self.look(convention.trial(Case(2, (0, 1))).feed), 2)
        if not printed or printed.holes != ((1, 0),) or "up" in convention.input + convention.args:
            return found
        swapped = convention.renamed({"row": "col", "col": "row", "row1": "col1", "col1": "row1"})
        layout = found.layout._replace(is_transposed=not found.layout.is_transposed)
        return found._replace(convention=swapped, layout=layout)

    def _unit(self, form: Convention) -> str | None:
        """Whether {s} is the "side" or its exponent "k". Two sizes must agree."""

        def side_for(size: int) -> int:
            # The hole stays the same, since the side may really come from {a} or {b}.
            return self._side(self._feed(form, size, (1, 1)))

        smallest = side_for(2)
        if (smallest == 4 or side_for(4) == 16) and (side_for(3) == 8 or side_for(1) == 2):
            return "k"
        return "side" if side_for(4) == 4 and (smallest == 2 or side_for(8) == 8) else None

    def _probes(self, form: Convention, unit: str) -> tuple[Probe, ...]:
        probes: list[Probe] = []
        for side in 4, 2, 8:
            rooms = {probe.trace.room for probe in probes}
            if side == 8 and len(rooms) == 1 and 0 < min(rooms) < side:
                break  # its array is of one size, and too small
            fields = Case(side, None).fields()
            sized = form.with_texts({name: str(fields[name]) for name in SIZES})
            feeds = {pair: self._feed(sized, fields[unit], pair) for pair in _PAIRS[side]}
            if side == 8 and any(self._side(feed) != side for feed in feeds.values()):
                break  # it is written for smaller boards
            probes += [Probe(side, pair, self.look(feed)) for pair, feed in feeds.items()]
        return tuple(probes)

    def _feed(self, form: Convention, size: int, pair: Cell) -> Feed:
        return form.feed({"s": size, "a": pair[0], "b": pair[1]}, _PROBE_SIDE)

    def _look(self, feed: Feed) -> Trace:
        started = time.monotonic()
        trace = None if self._is_by_print else self.program.trace(feed, full=True)
        if trace is None:
            trace = Trace(self.program.run(feed._replace(call=())))
        was_slow = time.monotonic() - started > limits.CASE_SECONDS
        if was_slow and trace.run.ending in ("timeout", "memory", "disk"):
            self._timeouts += 1
        if not feed.call:
            self.traces.append(trace)
        return trace

    def _side_seen(self, feed: Feed) -> int:
        if self._timeouts >= _MOST_TIMEOUTS:
            return 0
        trace = self.look(feed)
        if (filled := filled_side(trace)) > 2:
            return filled
        roles = find_roles([trace])
        is_readable = trace.run.ending != "endless-output"
        printed = prints.printed_side(trace.run.stdout) if is_readable else 0
        if printed and not roles and _printed(trace, printed):
            return printed
        return side_of(trace, roles) or printed


def _merit(found: Discovery) -> tuple[bool, ...]:
    if found.convention.call:
        return found.layout.passes_taken, bool(found.layout.roles), *found.merit
    return found.merit


def _with_counting(form: Convention, probes: tuple[Probe, ...]) -> Discovery:
    layout = find_layout([probe.trace for probe in probes])
    if "a" not in form.fields:
        return Discovery(form, layout, probes)
    if counting := _counting([probe for probe in probes if probe.side > 2], layout, COUNTINGS):
        return Discovery(form.renamed({"a": counting.one, "b": counting.other}), layout, probes)
    is_idle = _gist(probes[0].trace) == _gist(probes[1].trace)
    return Discovery(form, layout, probes, has_idle_field=is_idle)


def _gist(trace: Trace) -> object:
    """What would differ if the hole did."""
    if trace.calls:
        return str((trace.calls[0].numbers, trace.marks, trace.written))
    return trace.run.stdout


def _counting(
    probes: list[Probe], layout: Layout, countings: Sequence[Counting]
) -> Counting | None:
    """By the first sign of the hole that follows {a} and {b} wherever it can be seen."""
    for holes in zip(*(_signs_of_hole(probe, layout) for probe in probes), strict=True):
        seen = [(probe, hole) for probe, hole in zip(probes, holes, strict=True) if hole]
        for counting in countings:
            if len(seen) > 1 and all(counting.name(p.side, hole) == p.pair for p, hole in seen):
                return counting
    return None


def _signs_of_hole(probe: Probe, layout: Layout) -> Iterator[Cell | None]:
    """Where each says that it is, on the printed board. The most telling come first."""
    side, _pair, trace = probe
    printed = _printed(trace, side)
    has_one = prints.has_board(printed, side) and len(printed.holes) == 1
    in_print = printed.holes[0] if has_one else None
    yield in_print if printed and not filled_side(trace) else None
    taken = layout.taken_at_first(trace)
    for cell in layout.mark(trace, side), taken, layout.cell_left(trace, side):
        yield cell and layout.as_printed(cell, side)
    yield in_print


def _printed(trace: Trace, side: int) -> FullVerdict:
    output, case = trace.run.stdout, Case(side, None)
    return prints.on_pieces(output, case) or prints.on_output(output, case)
