"""The cost of a right program: its calls and its steps on each side, and how they grow.

A *step* is a line that runs within the recursion. Divide a line's count by the cells of the board.
Under Θ(n²) that settles as the side doubles. Under Θ(n² log n) each new level of the recursion adds
the same to it, and under anything more, each level adds more than the last.
"""

from collections import Counter
from typing import Literal, NamedTuple

from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id
from tromino.debugging.locating.traced_cases import TracedCases, can_trace
from tromino.language import _
from tromino.programs.listings import NUMBER, Listing
from tromino.programs.runs import Line

Growth = Literal["n^2", "n^2 log n", "more"]

_MOST_STEPS = 40_000  # on one side; the next would be slow to trace, and its trace cut short
_ENOUGH_SIDE = 16  # if the growth can be told by then
_QUICK_CALLS = {
    "len",
    "next",
    "enumerate",
    "zip",
    "get",
    "set",
    "append",
    "add",
    "push",
    "push_back",
}
_NOISE = 0.15  # steps a cell, by which the place of the hole can move a line's count
# What a level adds, against the level before it.
_SETTLING, _STEADY, _RISING = 0.6, (0.65, 1.35), 1.6


class Count(NamedTuple):
    side: int
    calls: int
    steps: int


class Cost(NamedTuple):
    counts: tuple[Count, ...] = ()
    growth: Growth | None = None  # None if it cannot be told
    loop: Line | None = None  # that makes it more than Θ(n²)

    @property
    def findings(self) -> list[Finding]:
        if len(self.counts) < 2:
            return []
        small, large = self.counts[-2:]
        said = {"n^2": Id.GROWS_AS_CELLS, "n^2 log n": Id.GROWS_BY_LEVEL, "more": Id.GROWS_FASTER}
        counts = Id.COST(
            **{f"small_{name}": value for name, value in small._asdict().items()},
            **{f"large_{name}": value for name, value in large._asdict().items()},
        )
        return [counts, said[self.growth](line=self.loop) if self.growth else Id.GROWTH_NOT_TOLD()]

    def table(self) -> list[list[str]]:
        """Lay the counts out in rows, each of which begins with its heading."""
        headings = _("side"), _("calls"), _("steps")
        columns = [[f"{number:,}" for number in count] for count in self.counts]
        return [list(row) for row in zip(headings, *columns, strict=True)] if columns else []


def cost_of(traced_cases: TracedCases) -> Cost:
    """Trace one passing case of each side, until the growth can be told."""
    program, layout = traced_cases.program, traced_cases.judge.plan.layout
    trials: dict[int, Trial] = {}
    for trial in filter(can_trace, traced_cases.results.passed):
        trials.setdefault(trial.case.side, trial)  # the same corner, since a search may stop early
    counts, by_side = list[Count](), dict[int, Counter[Line]]()
    function = ""
    for side, (case, feed) in trials.items():
        traces = program.traces(feed._replace(only_counts=True), full=True)
        trace = layout.choose(traces, case) if traces else None
        if not (trace and trace.has_returned) or len(trace.calls) >= feed.most_calls:
            break
        if trace.line_counts.total() >= feed.most_lines - 1:
            break
        counts.append(Count(side, len(trace.calls), trace.line_counts.total()))
        by_side[side], function = trace.line_counts, trace.function
        if counts[-1].steps > _MOST_STEPS or (side >= _ENOUGH_SIDE and _growth(by_side)[0]):
            break
    growth, line = _growth(by_side)
    if growth != "more" and _hides_work(program.listing, function):
        growth, line = None, None
    return Cost(tuple(counts), growth, line and _loop_round(line, program.listing))


def _growth(by_side: dict[int, Counter[Line]]) -> tuple[Growth | None, Line | None]:
    """Judge by the line whose count for each cell rises most on the last doubling."""
    largest = max(by_side, default=0)
    sides = largest // 4, largest // 2, largest
    # Fewer steps than pieces show that the work is done elsewhere, or in many separate calls.
    if not by_side.keys() >= set(sides) or by_side[largest].total() < largest**2 // 3:
        return None, None

    def rises(line: Line) -> tuple[float, float]:
        small, middle, large = (by_side[side][line] / side**2 for side in sides)
        return middle - small, large - middle

    rising = [
        line
        for line in by_side[largest]
        if rises(line)[1] > max(_NOISE, _SETTLING * rises(line)[0])
    ]
    if not rising:
        return "n^2", None
    line = max(rising, key=lambda line: rises(line)[1])
    before, last = rises(line)
    if _STEADY[0] * before <= last <= _STEADY[1] * before:
        return "n^2 log n", line
    return ("more", line) if last >= _RISING * before > 0 else (None, None)


def _hides_work(listing: Listing, function: str) -> bool:
    """Return True if one step may take long: it slices a list, or gives one to a library."""
    for statement in (
        s for routine in listing.reached_from([function]) for s in routine.statements
    ):
        lists = {t.text for t in statement.walk() if t.kind == "name" and t.type != NUMBER}
        cells = {t.array.text for t in statement.walk() if len(t.indices) == 2}
        for call in statement.calls:
            is_library = not listing.named(call.called) and call.called not in _QUICK_CALLS
            receiver = call.text.partition(f".{call.called}(")[0].removesuffix(call.text)
            is_on_a_list = "[" in receiver or receiver in statement.routine.own
            is_given_a_list = any(part.names & (lists - cells) for part in call.parts)
            if is_library and (is_on_a_list or is_given_a_list):
                return True
        if any(":" in i.text and i.kind == "other" for t in statement.walk() for i in t.indices):
            return True
    return False


def _loop_round(line: Line, listing: Listing) -> Line:
    """Return the outermost loop that holds a line and makes no recursive call; else the line."""
    around = [outer for s in listing.at(line)[:1] for outer in (s, *s.enclosing())]
    loops = [
        loop
        for loop in around
        if loop.kind == "loop" and not any(s.calls_to(s.routine.name) for s in loop.with_inner())
    ]
    return loops[-1].line if loops else line
