"""A Python program in a fresh process and folder each time. Its source is not changed."""

import json
import os
import platform
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from tromino.programs import workspace
from tromino.programs.contexts import RunContext
from tromino.programs.diagnostics import with_lines
from tromino.programs.listings import Listing
from tromino.programs.outlines import Outline
from tromino.programs.program import Edit, Program
from tromino.programs.python.expectations import expectations_of
from tromino.programs.python.listing import listing
from tromino.programs.python.outline import outline
from tromino.programs.python.stubs import DRAWING, STUBS_FILE
from tromino.programs.python.syntax import parsed_files
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox import installations
from tromino.programs.sources import Source
from tromino.programs.traces import Trace

_STARTUP = str(Path(__file__).with_name("startup"))
_LONGEST_NAME = 100


class Script:
    can_grow, runs_at_once = False, False

    def __init__(self, source: Source, context: RunContext) -> None:
        self.source, self._context = source, context

    @cached_property
    def outline(self) -> Outline:
        return outline(list(parsed_files(self.source).values()))

    @cached_property
    def listing(self) -> Listing:
        return listing(self.source, parsed_files(self.source), self.outline)

    @cached_property
    def _needs(self) -> installations.Needs:
        """Add `startup/` only if the program draws or is random, since it slows every run."""
        needs, expected = installations.python(), expectations_of(parsed_files(self.source))
        if not expected.draws_or_is_random:
            return needs
        return needs.setting(
            PYTHONPATH=os.pathsep.join(filter(None, [_STARTUP, needs.variables["PYTHONPATH"]])),
            TROMINO_RANDOM_USE=json.dumps(expected.random_use),
            TROMINO_STAR_NAMES=" ".join(sorted(expected.star_names)),
        )

    @staticmethod
    def toolchain(language: str) -> str:
        return f"{language} {platform.python_version()}"

    def close(self) -> None:
        """Do nothing, since no process outlives its run."""

    def run(self, feed: Feed) -> Run:
        with workspace.fresh(self._context.needing(self._needs), self.source) as own:
            workspace.write_out(self.source.files, own.folder)
            run = workspace.run_case([sys.executable, f"./{self.source.start}"], feed, own)
            stub = workspace.read_left(own.folder / STUBS_FILE, _LONGEST_NAME)
        run = run._replace(stubs=tuple(DRAWING & {stub.decode(errors="replace")}))
        names = {name: name for name in self.source.files}
        return with_lines(run, self.source, names, is_innermost_last=True)

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        return []  # see `interpreter.py`

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Python checks every index anyway

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        return iter(())  # a process for each would be too slow

    def changed(self, source: Source) -> "Script":
        return Script(source, self._context)
