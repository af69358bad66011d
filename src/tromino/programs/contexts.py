"""Where a learner's program is built and run, and what it may use there."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tromino.programs.processes.launch import Launch
from tromino.programs.sandbox import installations
from tromino.programs.sandbox.access import Access, Refusal
from tromino.programs.sandbox.environment import environment
from tromino.programs.sandbox.installations import Needs


class RunContext(NamedTuple):
    folder: Path  # its home, working and temporary folder, with no link in the path
    is_confined: bool
    refusals: list[Refusal]  # every run of one program adds to the same list
    needs: Needs = Needs()
    is_watched: bool = True  # a compiler is not: it names what it was refused by itself
    named_settings: frozenset[str] = frozenset()  # in the program's source; see `Access`
    stop: threading.Event | None = None  # ends it as Ctrl-C does, from another thread
    tick: Callable[[float], None] | None = None  # is told, every moment, for how long it has run

    def needing(self, needs: Needs) -> "RunContext":
        return self._replace(needs=needs)

    def note_refusals(self, refusals: Iterable[Refusal]) -> None:
        for refusal in refusals:
            if refusal not in self.refusals:
                self.refusals.append(refusal)

    def launch(self, command: list[str]) -> Launch:
        access = self._access() if self.is_confined else None
        variables = environment(self.folder, self.needs.variables, access)
        return Launch(command, str(self.folder), variables, access)

    def _access(self) -> Access:
        readable = tuple(dict.fromkeys([*installations.system(), *self.needs.readable]))
        writable = str(self.folder), os.devnull, *self.needs.writable
        return Access(readable, writable, self.needs.listable, self.is_watched, self.named_settings)
