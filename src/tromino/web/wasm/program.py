"""Run a C or C++ program in the browser, and tell its ending as a process would have it."""

import re
import signal
from collections.abc import Callable
from functools import partial
from typing import Any

import browser_tools

from tromino import limits
from tromino.programs import events
from tromino.programs.c import syntax
from tromino.programs.c.building import CProgram
from tromino.programs.c.builds import Build, Executable, Recipe
from tromino.programs.diagnostics import build_error
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import Source
from tromino.web.activities import Activity
from tromino.web.wasm import clang

_MOST_ERRORS = 2**26  # bytes of error output
# Each browser has its own words for a trap. Any other is a bad address, or a full stack.
_SIGNALS = {"zero|integer overflow|unrepresentable": signal.SIGFPE, "unreachable": signal.SIGABRT}
_TOO_DEEP = "call stack|too much recursion"
_THROWN = re.compile(rb"(?:St)?\d*(\w+) was thrown in -fno-exceptions mode.*")


class WasmProgram(CProgram):
    runs_at_once = False

    def __init__(
        self, source: Source, announce: Callable[[Activity], object], recipe: Recipe | None = None
    ) -> None:
        super().__init__(source, recipe)
        self._announce = announce
        self._loaded: dict[str, Any] = {}
        words = (word.text for text in source.files.values() for word in syntax.words(text))
        self._catches = "catch" in words

    def another(self, source: Source, recipe: Recipe) -> "WasmProgram":
        return WasmProgram(source, self._announce, recipe)

    def compiler_name(self, recipe: Recipe) -> str:
        """Name none, since the site says by itself that its compiler may differ."""
        return ""

    def require_working_compiler(self, language: str) -> None:
        """Do nothing, since the site brings its own."""

    def compile(self, build: Build) -> Executable:
        # Every build here has the checks, so a checked one is the same program, run another way.
        content = repr(build._replace(name=""))
        if content not in self._loaded:
            self._announce("compiling")
            try:
                self._loaded[content] = browser_tools.load(clang.link(build))
            except clang.ClangError as error:
                raise build_error(str(error), self.source, self.copies) from None
        execute = partial(self._execute, self._loaded[content], build.name == "checked")
        return Executable(build.recipe, execute)

    def _execute(
        self, program: Any, is_checked: bool, feed: Feed, orders: str | None
    ) -> tuple[Run, bytes]:
        job = {
            "args": ["program", *feed.args],
            "environment": [f"TROMINO_SEED={feed.seed}", *["TROMINO_CHECKED=1"] * is_checked],
            "stdin": feed.stdin,
            "files": {**dict(self.source.data), events.ORDERS: (orders or "").encode()},
            "log": events.EVENTS,
            "limits": {
                "seconds": feed.seconds,
                "output": feed.most_bytes,
                "errors": _MOST_ERRORS,
                "disk": feed.most_written,
                "memory": limits.PROGRAM_MEMORY,
            },
        }
        self._announce("runningCompiled")
        result = browser_tools.run(program, job)
        self._announce("judging")
        status = -_signal_for(result.trap) if result.trap else result.status % 256
        errors = _THROWN.sub(self._about_exception, result.stderr.to_bytes())
        if re.search(_TOO_DEEP, result.trap):
            errors += b"\nStackOverflowError"  # as `errors.py` knows it
        run = Run(
            result.limit or ("crashed" if status else "finished"),
            None if result.limit else status,
            result.stdout.to_bytes(),
            errors,
            result.seconds,
            went_outside=result.wentOutside,
        )
        return run, result.log.to_bytes()

    def _about_exception(self, thrown: re.Match[bytes]) -> bytes:
        """Word it so that `errors.py` knows whether it says anything about the program."""
        if thrown[1] == b"system_error":  # as when a thread is started
            return b"SystemError: Function not implemented"
        if self._catches:
            return b"UncatchableException: " + thrown[1]
        return b"terminate called after throwing an instance of '" + thrown[1] + b"'"


def _signal_for(trap: str) -> int:
    matching = (number for words, number in _SIGNALS.items() if re.search(words, trap))
    return next(matching, signal.SIGSEGV)
