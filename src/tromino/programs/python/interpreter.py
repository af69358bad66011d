"""A Python program, ready to be run, traced or peeked into on any case."""

from collections.abc import Callable
from dataclasses import dataclass

from tromino.programs.python.executing import CallWatcher, Watcher, execute
from tromino.programs.python.syntax import Syntax
from tromino.programs.python.tracing import Texts, Trace, Tracer
from tromino.programs.runs import Feed, Run, Sight, Splice
from tromino.programs.sources import Source

_SECONDS_PER_LINE = 5e-5  # far more than any ordinary line takes, even in a browser


@dataclass
class Interpreter:
    source: Source
    syntax: Syntax
    beat: Callable[[], object]  # is called before each run, to show that this process is alive
    edits: tuple[Splice, ...] = ()
    lines_per_cell: float = float("inf")  # a tighter limit than the time, for trying many edits

    @property
    def _function(self) -> str:
        return self.syntax.recursive.name if self.syntax.recursive else ""

    def run(self, feed: Feed) -> Run:
        self.beat()
        kind = Watcher if feed.side <= 16 or "while" in self.source.all_text else CallWatcher
        lines = self.lines_per_cell * max(feed.side, 4) ** 2
        watcher = kind(min(feed.seconds, lines * _SECONDS_PER_LINE), lines, self._function)
        return execute(self.source, feed, watcher, self.edits)

    def trace(self, feed: Feed, side: int | None = None, *, steps: bool = True) -> Trace:
        self.beat()
        seconds = feed.seconds / 4 if steps and feed.side <= 8 else feed.seconds
        tracer = Tracer(side or feed.side, self._function, seconds, steps=steps)
        execute(self.source, feed, tracer, self.edits)
        return tracer.result()

    def boards_in_memory(self, feed: Feed) -> list[Texts]:
        """The board as the program left it, counted from 0 and, if it has the room, from 1."""
        end, side = self.trace(feed, steps=False).end, feed.side
        return [
            [row[at : at + side] for row in end[at : at + side]]
            for at in range(len(end) - side + 1)
        ]

    def peek(self, feed: Feed) -> Sight:
        """The side of the board that the program made, and the cell that it began by marking."""
        progress = 0
        for side in (s for s in (16, 8, 4, 2) if s <= feed.side):
            trace = self.trace(feed, side)
            progress = max(progress, len(trace.ran))
            sizes = set(trace.calls[0].numbers.values()) if trace.calls else set()
            if trace.rows in (side, side + 1) or sizes & {side, side - 1} - {1}:
                first = max(len(trace.start) - side, 0)
                written = [step.cell for step in trace.steps if step.kind == "write"]
                first *= not any(0 in cell for cell in written)
                return Sight(
                    side,
                    tuple((r - first, c - first) for r, c in _lone_marks(trace)),
                    progress=progress,
                )
        return Sight(progress=progress)


def _lone_marks(trace: Trace) -> list[tuple[int, int]]:
    """The cells marked before the recursion began, or else those that it left empty."""
    marked = trace.marked_before
    if marked or not trace.calls:
        return marked
    return [
        (r, c)
        for r, row in enumerate(trace.end)
        for c, text in enumerate(row)
        if text == trace.empty
    ]
