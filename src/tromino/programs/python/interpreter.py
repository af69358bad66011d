"""A Python program that runs inside this process: as it is, traced, or with an edit."""

import ast
import copy
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from tromino.programs.outlines import Outline
from tromino.programs.program import Edit, Splice, spliced
from tromino.programs.python import suspects
from tromino.programs.python.executing import Watcher, execute
from tromino.programs.python.outlining import outline
from tromino.programs.python.syntax import Syntax, parsed_files, unbound_names
from tromino.programs.python.tracing import FullTracer, Tracer
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace

_EDITED_LINES_PER_CELL = 300  # ten times what the wordiest right program runs
_SECONDS_PER_LINE = 5e-5  # far more than any ordinary line takes, even in a browser
_LARGEST_WATCHED = 16  # side, on which a loop without end shows


class Interpreter:
    can_grow, runs_at_once = True, False

    def __init__(self, source: Source, beat: Callable[[], object] = lambda: None) -> None:
        """`beat` is called before each run, to show that this process is alive."""
        self.source, self._beat = source, beat
        self._lines_per_cell = math.inf

    @cached_property
    def _files(self) -> dict[str, Syntax]:
        return parsed_files(self.source)

    @cached_property
    def outline(self) -> Outline:
        return outline(list(self._files.values()))

    @cached_property
    def _star_names(self) -> set[str]:
        return {name for syntax in self._files.values() for name in unbound_names(syntax.tree)}

    @cached_property
    def _has_while(self) -> bool:
        statements = (node for syntax in self._files.values() for node in syntax.statements)
        return any(isinstance(statement, ast.While) for statement in statements)

    @property
    def _recursions(self) -> set[str]:
        return {function.name for function in self.outline.recursions}

    def run(self, feed: Feed) -> Run:
        return self._execute(feed, Watcher(self.source, self._recursions, self._seconds(feed)))

    def trace(self, feed: Feed, *, full: bool = False) -> Trace | None:
        if not self._recursions:
            return None
        kind = FullTracer if full else Tracer
        tracer = kind(self.source, self._recursions, self._seconds(feed), feed)
        return tracer.result(self._execute(feed, tracer))

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Python checks every index anyway

    def _most_lines(self, feed: Feed) -> float:
        return self._lines_per_cell * max(feed.side, 4) ** 2

    def _seconds(self, feed: Feed) -> float:
        return min(feed.seconds, self._most_lines(feed) * _SECONDS_PER_LINE)

    def _execute(self, feed: Feed, watcher: Watcher) -> Run:
        self._beat()
        watcher.most_lines = self._most_lines(feed)
        watcher.watches_lines = feed.side <= _LARGEST_WATCHED or self._has_while
        return execute(self.source, feed, watcher, self._star_names)

    def feeding(self, lines: Iterable[Line], ran: list[Line]) -> list[Line]:
        lines = list(lines)
        found = self._files[self.source.name].feeding(_numbers(lines), _numbers(ran))
        return list(dict.fromkeys([*lines, *map(Line, found)]))

    def lines_of(self, cause: str, run: Run) -> list[Line]:
        syntax = self._files[self.source.name]
        return list(map(Line, suspects.lines_of(cause, run, syntax, self._recursions)))

    def edits(self, lines: list[Line], ran: set[Line], types: dict[str, str]) -> Iterator[Edit]:
        syntax = self._files[self.source.name]
        return suspects.edits(syntax, self._recursions, _numbers(lines), _numbers(ran), types)

    def edited(self, splices: tuple[Splice, ...]) -> "Interpreter":
        """It keeps the outline: reading each of a thousand edits anew would take too long."""
        assert self.outline
        other = copy.copy(self)
        other.source = self.source._replace(text=spliced(self.source.text.encode(), splices))
        other._lines_per_cell = _EDITED_LINES_PER_CELL
        return other


def _numbers(lines: Iterable[Line]) -> list[int]:
    """Of the lines in the file that starts the program."""
    return [line.number for line in lines if not line.file]
