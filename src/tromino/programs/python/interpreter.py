"""A Python program that runs inside this process: as it is, traced, or with an edit."""

import copy
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from types import CodeType

from tromino.programs.listings import Listing
from tromino.programs.outlines import Outline
from tromino.programs.program import Edit, Program
from tromino.programs.python.compiling import FileInParts, compiled
from tromino.programs.python.expectations import Expectations, expectations_of
from tromino.programs.python.in_process import Watcher, run_watched
from tromino.programs.python.listing import listing
from tromino.programs.python.outline import named_lambdas, outline
from tromino.programs.python.syntax import ParsedFile, parsed_files
from tromino.programs.python.tracing import FullTracer, Tracer
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace


class Interpreter:
    can_grow, runs_at_once = True, False

    def __init__(self, source: Source, beat: Callable[[], object] = lambda: None) -> None:
        """`beat` is called before each run, to show that this process is alive."""
        self.source, self._beat = source, beat
        self.edit: Edit | None = None
        self.code_of: Callable[[str], list[CodeType]] = self._plain_code
        self._in_parts = cache(lambda name: FileInParts(name, self._files[name]))

    @cached_property
    def _files(self) -> dict[str, ParsedFile]:
        return parsed_files(self.source)

    @cached_property
    def outline(self) -> Outline:
        return outline(list(self._files.values())).also_tracing(self.source.traced)

    @cached_property
    def listing(self) -> Listing:
        return listing(self.source, self._files, self.outline)

    @cached_property
    def _expected(self) -> Expectations:
        return expectations_of(self._files)

    @cached_property
    def _lambdas(self) -> dict[Line, str]:
        return {
            self.source.line(file, node.lineno): name
            for file, parsed in self._files.items()
            for name, node in named_lambdas(parsed)
        }

    def run(self, feed: Feed) -> Run:
        if self.edit:  # the tracer stops a loop that the edit has made endless
            return self._traces(feed, Tracer)[0].run
        return self._run(feed, Watcher(self.source, feed))

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        return self._traces(feed, FullTracer if full else Tracer) if self.outline.recursions else []

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Python checks every index anyway

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        """Make copies that share all that was read of the source, since an edit keeps it true."""
        _read_before_copying = self.outline, self._expected, self._lambdas
        for edit in edits:
            other = copy.copy(self)
            other.edit, other.code_of = edit, cache(partial(self._code_with, edit))
            yield edit, other

    def changed(self, source: Source) -> "Interpreter":
        return Interpreter(source, self._beat)

    def _traces(self, feed: Feed, kind: type[Tracer]) -> list[Trace]:
        tracer = kind(self.source, feed, self.outline, self._lambdas)
        if self.edit:
            tracer.limit_as_edited()
        return tracer.result(self._run(feed, tracer))

    def _run(self, feed: Feed, watcher: Watcher) -> Run:
        self._beat()
        return run_watched(self.source, self.code_of, feed, watcher, self._expected)

    def _plain_code(self, name: str) -> list[CodeType]:
        return [compiled(name, self.source.files[name], traced=self.source.traced)]

    def _code_with(self, edit: Edit, name: str) -> list[CodeType]:
        if name != (edit.line.file or self.source.name):
            return self._plain_code(name)
        return self._in_parts(name).with_splices(edit.splices)
