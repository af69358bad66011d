"""Running a Python program inside this process, within limits, by watching its lines."""

import math
import re
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from tromino.programs.python.surroundings import Output, Stopped, surroundings
from tromino.programs.python.syntax import spliced
from tromino.programs.runs import Ending, Feed, Run, Splice
from tromino.programs.sources import Source

FILE = "program.py"
_LINES_PER_LOOK = 2000


class Watcher:
    """Counts a program's lines, and stops it when its lines or its processor time run out.

    The count starts at the first call of `function`, if one is named: before it, a program may
    fill an array for the largest board, whatever the case.
    """

    def __init__(self, seconds: float, most_lines: float = math.inf, function: str = "") -> None:
        self.deadline, self.most_lines, self.lines = time.process_time() + seconds, most_lines, 0
        self.awaited, self.files = function, {FILE}

    def on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.files or (self.awaited and code.co_name == "<listcomp>"):
            return None
        if time.process_time() > self.deadline:  # a number that squares itself needs few lines
            raise Stopped("timeout")
        if code.co_name == self.awaited:
            self.awaited, self.lines = "", 0
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _arg: object) -> Any:
        self.lines += 1
        if not self.lines % _LINES_PER_LOOK and (
            (self.lines > self.most_lines and not self.awaited)
            or time.process_time() > self.deadline
        ):
            raise Stopped("timeout")
        return self.on_line

    def on_end(self, variables: dict[str, Any]) -> None:
        pass


class CallWatcher(Watcher):
    """Looks only at calls, which is much faster. For a program whose loops are known to end."""

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        super().on_call(frame, event, arg)


def execute(source: Source, feed: Feed, watcher: Watcher, edits: tuple[Splice, ...] = ()) -> Run:
    """Run the program with these edits. Its other files must be in the working folder."""
    output, started = Output(feed.most_bytes), time.process_time()
    watcher.files.update(str(Path(name).absolute()) for name in source.others)
    with surroundings(feed, output, [Path(name).stem for name in source.others]) as variables:
        error = _watched(
            lambda: exec(_compiled(source.text, (*edits, *feed.splices)), variables), watcher
        )
        watcher.on_end(variables)
    ending: Ending = error.ending if isinstance(error, Stopped) else "crashed"
    status, said, lines = 1, "", []
    if error is None or (isinstance(error, SystemExit) and not error.code):
        ending, status = "finished", 0
    else:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
        said = "" if isinstance(error, Stopped) else f"{type(error).__name__}: {error}"
        ending = "memory" if isinstance(error, MemoryError) else ending
        error.__traceback__ = None  # so that the program's memory is freed
    seconds, innermost = time.process_time() - started, tuple(dict.fromkeys(reversed(lines)))
    return Run(
        ending,
        status,
        output.getvalue(),
        said[:500].encode(errors="replace"),
        seconds,
        innermost[:3],
    )


def _watched(work: Callable[[], None], watcher: Watcher) -> BaseException | None:
    threads, tracing = set(threading.enumerate()), sys.gettrace()
    sys.settrace(watcher.on_call)
    try:
        work()
        for thread in set(threading.enumerate()) - threads:  # started for a deeper stack
            thread.join()
    except BaseException as error:
        return error
    finally:
        sys.settrace(tracing)
    return None


@lru_cache(maxsize=4)
def _compiled(text: str, splices: tuple[Splice, ...]) -> CodeType:
    # A bare `except` would catch what stops the program.
    text = re.sub(
        r"(?m)^([ \t]*except)[ \t]*:",
        r"\1 (Exception, SystemExit):",
        spliced(text.encode(), splices),
    )
    with warnings.catch_warnings(action="ignore"):
        return compile(text, FILE, "exec", dont_inherit=True)
