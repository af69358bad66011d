"""Running a Python program inside this process, within limits."""

import ast
import builtins
import itertools
import math
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from tromino.programs.errors import Error, error_named
from tromino.programs.python.compiling import OWN, STOPPED, TICK, WROTE
from tromino.programs.python.expectations import Expectations
from tromino.programs.python.imports import Importer
from tromino.programs.python.surroundings import Input, Output, Stopped, surroundings
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source, write_data

_TICKS_PER_LOOK = 500
_MOST_LINES = 3
_OUR_FOLDER = str(Path(__file__).parent)


class Watcher:
    """Counts a program's ticks, and stops it when they or its processor time run out."""

    def __init__(self, source: Source, feed: Feed) -> None:
        self.files = {OWN + name: source.line(name, 0).file for name in source.files}
        self.deadline = time.process_time() + feed.seconds
        self.ticks_left = math.inf
        self.input, self.output = Input(feed.stdin.encode()), Output(feed.most_bytes)
        self.modules: list[ModuleType] = []
        # The container and the index of its latest writes on elements.
        self.writes: deque[tuple[object, object]] = deque(maxlen=0)
        self.on_call: Callable[[FrameType, str, Any], Any] | None = None  # for `sys.settrace`

    def ticker(self) -> Callable[[], object]:
        """Return a function to call at each tick. It runs Python code only now and then."""
        batches = iter(self._next_batch, None)
        return itertools.chain.from_iterable(batches).__next__

    def _next_batch(self) -> Iterator[None]:
        if self.ticks_left < 0 or time.process_time() > self.deadline:
            raise Stopped("timeout")
        self.ticks_left -= _TICKS_PER_LOOK
        return itertools.repeat(None, _TICKS_PER_LOOK)

    def line_of(self, frame: FrameType, number: int = 0) -> Line:
        return Line(number or frame.f_lineno, self.files[frame.f_code.co_filename])


def run_watched(
    source: Source,
    code_of: Callable[[str], list[CodeType]],
    feed: Feed,
    watcher: Watcher,
    expected: Expectations,
) -> Run:
    """Run the program once."""
    started = time.process_time()
    additions = {TICK: watcher.ticker(), WROTE: watcher.writes.append, STOPPED: Stopped}

    def run_file(name: str, module: ModuleType) -> None:
        own = {**vars(builtins), **replaced, **additions, "__import__": importer.import_}
        vars(module).update(__file__=name, __builtins__=own)
        watcher.modules.append(module)
        for code in code_of(name):
            exec(code, vars(module))

    def start() -> None:
        if not feed.call:
            return run_file(source.start, main)
        with suppress(Exception, SystemExit):  # its functions are defined by then, most likely
            run_file(source.start, main)
        return _call(watcher.modules, list(feed.call))

    importer, main = Importer(source, run_file, expected.star_names), ModuleType("__main__")
    before = sys.modules["__main__"]
    with (
        surroundings(feed, expected.random_use, watcher.input, watcher.output) as replaced,
        importer.in_use(),
    ):
        write_data(source, ".")
        sys.modules["__main__"] = main
        error = _watched(start, watcher)
        sys.modules["__main__"] = before
    run = Run("finished", 0, watcher.output.getvalue(), b"", time.process_time() - started)
    run = run._replace(
        ran_out_of_input=watcher.input.has_run_out,
        stubs=tuple(importer.called_stubs),
        missing=tuple(importer.missing),
    )
    return _ended_by(error, run, watcher)


def _ended_by(error: BaseException | None, run: Run, watcher: Watcher) -> Run:
    if error is None or (isinstance(error, SystemExit) and not error.code):
        return run
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    lines = [watcher.line_of(f, at) for f, at in frames if f.f_code.co_filename in watcher.files]
    is_in_our_code = frames[0][0].f_code.co_filename.startswith(_OUR_FOLDER)
    error.__traceback__ = None  # so that the program's memory is freed
    run = run._replace(status=1, lines=tuple(dict.fromkeys(lines))[:_MOST_LINES])
    if isinstance(error, Stopped):
        return run._replace(ending=error.ending)
    if isinstance(error, MemoryError):
        return run._replace(ending="memory")
    if isinstance(error, SystemExit):
        return run._replace(ending="crashed", error=Error("exit"))
    found = error_named(f"{type(error).__name__}: {error}".removesuffix(": "))
    # A full stack, a missing or refused file and a missing module only come to light in our code.
    if is_in_our_code and found.kind not in ("stack", "file", "refused", "module"):
        found = found._replace(kind="ours")
    return run._replace(ending="crashed", error=found)


def _call(modules: list[ModuleType], words: list[str]) -> None:
    """Call a function or a method, as `Feed.call` spells it."""
    name = words[0]
    function = next((vars(module)[name] for module in modules if name in vars(module)), None)
    if function is None:
        return  # it is nested in another function, or its definition was never reached
    dot = words.index(".") if "." in words else len(words)
    result = function(*map(_argument, words[1:dot]))
    if method := words[dot + 1 :]:
        getattr(result, method[0])(*map(_argument, method[1:]))


def _argument(word: str) -> object:
    if not word.startswith("board:"):
        return ast.literal_eval(word)
    side, row, col = map(int, word.split(":")[1:])
    board = [[0] * side for _row in range(side)]
    board[row][col] = -1
    return board


def _watched(work: Callable[[], None], watcher: Watcher) -> BaseException | None:
    tracing = sys.gettrace()
    sys.settrace(watcher.on_call)
    try:
        work()
    except BaseException as error:
        return error
    finally:
        sys.settrace(tracing)
    return None
