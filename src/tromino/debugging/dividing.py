"""Does a program's recursion make its pieces by dividing and conquering?

That needs no particular form of program. It is told from the calls of a few small cases:

1. The calls go a little deeper when the side doubles. Calls that only wrap a loop do not, and
   those of a search go much deeper.
2. They act on the hole. Calls that are the same for every hole cannot be what places the pieces.
3. They make the pieces. Either they are seen to write them, a few in each call; or they hand them
   back in some way, and then the result goes wrong when the inner calls are cut short.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tromino import limits
from tromino.debugging import boards
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id
from tromino.debugging.judge import Judge
from tromino.model.piece import Cell
from tromino.programs.program import Program
from tromino.programs.traces import Trace

_MORE_LEVELS = range(1, 4)  # on twice the side. A program may halve its rows, and then its columns
_CELLS_OF_A_PIECE = 3


class Evidence(NamedTuple):
    divides: Literal["yes", "unknown", "no"]
    reason: Finding | None = None  # unless it is "yes"


class Probe(NamedTuple):
    """The cases from which to tell."""

    judge: Judge
    large: Trial
    small: Trial  # on half its side
    smallest: Trial
    other_hole: Trial | None  # on its side; None if no other hole can be given


def evidence_from(probe: Probe) -> Evidence:
    """Try each recursion of the program, since one may only clear or print the board."""
    of_each = []
    for program, function in _recursions(probe):
        of_each.append(_Recursion(probe, program, function).evidence())
        if of_each[-1].divides == "yes":
            break
    return max(of_each, key=_rank, default=Evidence("unknown", Id.CANNOT_BE_TRACED()))


def _recursions(probe: Probe) -> Iterator[tuple[Program, str]]:
    program, feed = probe.judge.program, probe.large.feed
    if feed.override or feed.call:  # the case reaches only this one
        yield program, probe.judge.plan.function
        return
    outline = program.outline
    for name in dict.fromkeys(function.name for function in outline.recursions):
        yield program, name
    for name in outline.untraced_recursions:
        yield program.changed(program.source._replace(traced=name)), name


def _rank(evidence: Evidence) -> tuple[int, bool]:
    has_run = evidence.reason is not None and evidence.reason.id is not Id.NEVER_RUNS
    return ["no", "unknown", "yes"].index(evidence.divides), has_run


class _Recursion:
    def __init__(self, probe: Probe, program: Program, function: str) -> None:
        self._probe, self._program, self._function = probe, program, function
        self._side = probe.large.case.side
        self._traces = self._trace(probe.large)

    def evidence(self) -> Evidence:
        if not self._traces:
            return Evidence("unknown", Id.CANNOT_BE_TRACED())
        if not _calls_in(self._traces):
            has_finished = self._traces[0].run.ending == "finished"
            return Evidence("no" if has_finished else "unknown", Id.NEVER_RUNS())
        on_half = self._trace(self._probe.small)
        large, small = _without(self._traces, on_half), _without(on_half, self._traces)
        writes_pieces = any(_writes_pieces_call_by_call(trace, self._side) for trace in large)
        deep, shallow = (_depth(traces, only_writers=writes_pieces) for traces in (large, small))
        if deep - shallow not in _MORE_LEVELS:
            sides = {"small": self._side // 2, "large": self._side}
            return Evidence("no", Id.DEPTH_IS_NOT_HALVING(shallow=shallow, deep=deep, **sides))
        if self._ignores_the_hole():
            if writes_pieces:
                return Evidence("unknown", Id.MAY_COPY_A_TILING())
            return Evidence("no", Id.CALLS_IGNORE_THE_HOLE())
        return Evidence("yes") if writes_pieces else self._evidence_from_result(large)

    def _evidence_from_result(self, large: list[Trace]) -> Evidence:
        """Judge a recursion that may return, list or print its pieces."""
        trace = max(large, key=lambda trace: len(trace.calls))
        depths = _depths(trace)
        # If its inner calls are all base cases already, only a smaller board has smaller numbers.
        models = [trace] if max(depths) > 2 else self._trace(self._probe.smallest)
        cut_short = self._trace(self._probe.large, _numbers_of_base_case(models))
        is_still_right = self._is_right(cut_short)
        if is_still_right and _calls_in(cut_short) < _calls_in(self._traces):
            return Evidence("no", Id.CALLS_ARE_NOT_NEEDED())
        is_needed = self._is_right(self._traces) and not is_still_right
        branches = len(trace.calls) > max(depths) * depths.count(1)
        if not branches and (reason := self._fault_of_a_chain(trace, is_needed=is_needed)):
            return Evidence("no", reason)
        # One that is started again for each square or cell may only be a loop's helper.
        if is_needed and len(large) <= self._side:
            return Evidence("yes")
        return Evidence("unknown", Id.SOURCE_OF_PIECES_UNKNOWN())

    def _fault_of_a_chain(self, trace: Trace, *, is_needed: bool) -> Finding | None:
        """Check calls that do not branch. They may tile one quadrant, and turn copies of it."""
        if trace.writes and _has_pieces(trace, self._side) and not trace.is_copied:
            return Id.LOOP_LAYS_THE_PIECES()
        # With no other hole to try, only their work tells them from a recursive power of two.
        does_enough = self._probe.other_hole or trace.line_counts.total() >= self._side**2 // 2
        return None if is_needed and does_enough else Id.CALLS_DO_NOT_BRANCH()

    def _trace(self, trial: Trial, inner: tuple[tuple[str, int], ...] = ()) -> list[Trace]:
        # The larger side only raises the limits, so that no call is left out of the trace.
        side = max(trial.feed.side, limits.SMALL_CASE_SIDE)
        feed = trial.feed._replace(side=side, function=self._function, inner_numbers=inner)
        return self._program.traces(feed, full=True)

    def _is_right(self, traces: list[Trace]) -> bool:
        judge, trial = self._probe.judge, self._probe.large
        outcome = judge.on_trace(trial, judge.plan.layout.choose(traces, trial.case))
        return bool(outcome) or outcome.has_right_pieces

    def _ignores_the_hole(self) -> bool:
        if self._probe.other_hole is None:
            return False
        others = self._trace(self._probe.other_hole)
        return list(map(_decisions, self._traces)) == list(map(_decisions, others))


def _calls_in(traces: list[Trace]) -> int:
    return sum(len(trace.calls) for trace in traces)


def _numbers_of_base_case(traces: list[Trace]) -> tuple[tuple[str, int], ...]:
    calls = (pair for trace in traces for pair in zip(_depths(trace), trace.calls, strict=True))
    deepest = max(calls, key=lambda pair: pair[0], default=None)
    return tuple(deepest[1].numbers.items()) if deepest else ()


def _without(traces: list[Trace], others: list[Trace]) -> list[Trace]:
    """Leave out the boards that another run made too, such as those of the program's own tests."""
    spare, own = list(map(_decisions, others)), []
    for trace in traces:
        if (decisions := _decisions(trace)) in spare:
            spare.remove(decisions)
        else:
            own.append(trace)
    return own or traces


def _decisions(trace: Trace) -> list[object]:
    """List what each call that makes other calls is given, runs and writes on.

    A number that is only passed along, the same in every call, shows no decision.
    """
    given = [set(call.numbers.items()) for call in trace.calls]
    passed_along = set.intersection(*given) if given else set()
    callers = sorted({call.parent for call in trace.calls if call.parent is not None})
    cells = defaultdict(list)
    for write in trace.writes:
        cells[write.call].append(write.cell)
    return [(given[at] - passed_along, trace.calls[at].ran, cells[at]) for at in callers]


def _depths(trace: Trace) -> list[int]:
    depths: list[int] = []
    for call in trace.calls:
        depths.append(1 if call.parent is None else depths[call.parent] + 1)
    return depths


def _depth(traces: list[Trace], *, only_writers: bool) -> int:
    deepest = 0
    for trace in traces:
        depths = _depths(trace)
        counted = [depths[write.call] for write in trace.writes] if only_writers else depths
        deepest = max([deepest, *counted])
    return deepest


def _has_pieces(trace: Trace, side: int) -> bool:
    """Return True if the calls left whole Ls on most of a board. It may count from 1."""
    grid = boards.from_texts(trace.written, side + 1, 0, trace.empty, None).grid
    return 2 * boards.cells_in_pieces(grid) > side**2


def _writes_pieces_call_by_call(trace: Trace, side: int) -> bool:
    """Return True if most of its pieces are written by calls that write a quadrant at most."""
    last_writers: dict[Cell, int] = {write.cell: write.call for write in trace.writes}
    most = max(side**2 // 4, _CELLS_OF_A_PIECE)
    cells = sum(count for count in Counter(last_writers.values()).values() if count <= most)
    return 2 * cells > side**2 and _has_pieces(trace, side)
