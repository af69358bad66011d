"""A Python program that runs inside this process: as it is, traced, or with an edit."""

import ast
import copy
import math
from collections.abc import Callable, Iterator
from functools import cached_property

from tromino.programs.listings import Listing
from tromino.programs.outlines import Outline
from tromino.programs.program import Edit, Program
from tromino.programs.python.in_process import Watcher, run_watched
from tromino.programs.python.listing import listing
from tromino.programs.python.outline import outline
from tromino.programs.python.syntax import ParsedFile, parsed_files, unbound_names
from tromino.programs.python.tracing import FullTracer, Tracer
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace

_LARGEST_WATCHED = 16  # side, on which a loop without end shows


class Interpreter:
    can_grow, runs_at_once = True, False

    def __init__(self, source: Source, beat: Callable[[], object] = lambda: None) -> None:
        """`beat` is called before each run, to show that this process is alive."""
        self.source, self._beat = source, beat
        self.is_edited = False

    @cached_property
    def _files(self) -> dict[str, ParsedFile]:
        return parsed_files(self.source)

    @cached_property
    def outline(self) -> Outline:
        return outline(list(self._files.values()))

    @cached_property
    def listing(self) -> Listing:
        return listing(self.source, self._files)

    @cached_property
    def _star_names(self) -> set[str]:
        return {name for parsed in self._files.values() for name in unbound_names(parsed.tree)}

    @cached_property
    def _has_while(self) -> bool:
        statements = (node for parsed in self._files.values() for node in parsed.statements)
        return any(isinstance(statement, ast.While) for statement in statements)

    @property
    def _recursions(self) -> set[str]:
        return {function.name for function in self.outline.recursions}

    def run(self, feed: Feed) -> Run:
        return self._run(feed, Watcher(self.source, self._recursions, feed.seconds))

    def trace(self, feed: Feed, *, full: bool = False) -> Trace | None:
        if not self._recursions:
            return None
        kind = FullTracer if full else Tracer
        tracer = kind(self.source, self._recursions, feed.seconds, feed)
        return tracer.result(self._run(feed, tracer))

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Python checks every index anyway

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        """Each keeps the outline: reading hundreds of them anew would take too long."""
        assert self.outline
        for edit in edits:
            other = copy.copy(self)
            other.source, other.is_edited = edit.made_in(self.source), True
            yield edit, other

    def changed(self, source: Source) -> "Interpreter":
        return Interpreter(source, self._beat)

    def _run(self, feed: Feed, watcher: Watcher) -> Run:
        self._beat()
        watcher.most_lines = feed.edited_lines if self.is_edited else math.inf
        watcher.watches_lines = feed.side <= _LARGEST_WATCHED or self._has_while
        return run_watched(self.source, feed, watcher, self._star_names)
