"""A Python program as its author runs it: unchanged, in a fresh process and folder each time."""

import platform
import sys
from collections.abc import Iterator
from functools import cached_property

from tromino.programs import workspace
from tromino.programs.contexts import RunContext
from tromino.programs.listings import Listing
from tromino.programs.outlines import Outline
from tromino.programs.program import Edit, Program
from tromino.programs.python import font_list
from tromino.programs.python.listing import listing
from tromino.programs.python.outline import outline
from tromino.programs.python.syntax import parsed_files
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox import installations
from tromino.programs.sources import Source
from tromino.programs.traces import Trace


class Script:
    can_grow, runs_at_once = False, False

    def __init__(self, source: Source, context: RunContext) -> None:
        self.source, self._context = source, context.needing(installations.python())

    @cached_property
    def outline(self) -> Outline:
        return outline(list(parsed_files(self.source).values()))

    @cached_property
    def listing(self) -> Listing:
        return listing(self.source, parsed_files(self.source), self.outline)

    @cached_property
    def _font_list(self) -> dict[str, str]:
        return font_list.files_for(self.source)

    @staticmethod
    def toolchain(language: str) -> str:
        return f"{language} {platform.python_version()}"

    def close(self) -> None:
        """Do nothing, since no process outlives its run."""

    def run(self, feed: Feed) -> Run:
        with workspace.fresh(self._context, self.source) as own:
            workspace.write_out({**self._font_list, **self.source.files}, own.folder)
            run = workspace.run_case([sys.executable, f"./{self.source.start}"], feed, own)
        names = {name: name for name in self.source.files}
        return workspace.with_lines(run, self.source, names, is_innermost_last=True)

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        return []  # see `interpreter.py`

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Python checks every index anyway

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        return iter(())  # a process for each would be too slow

    def changed(self, source: Source) -> "Script":
        return Script(source, self._context)
