"""Running a Python program inside this process, within limits, by watching its lines."""

import ast
import builtins
import math
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any

from tromino.programs.python.imports import Importer
from tromino.programs.python.surroundings import Output, Stopped, surroundings
from tromino.programs.runs import Ending, Feed, Line, Run
from tromino.programs.sources import Source, write_data

OWN = "<own>/"  # begins the name under which each of the program's files is compiled
_STOPPED = "__stopped__"  # the name by which its compiled code knows `Stopped`
_LINES_PER_LOOK = 2000
_LINES_BEFORE = 500_000  # the recursion, where the lines within it are limited
_MOST_LINES = 3
_LARGEST_ARGUMENT = 2**24  # where the lines are limited


class Watcher:
    """Counts a program's lines, and stops it when its lines or its processor time run out.

    The lines count from the first call of a recursion: before it, a program may fill an array for
    the largest board, whatever the case.
    """

    def __init__(self, source: Source, recursions: set[str], seconds: float) -> None:
        self.files = {OWN + name: source.line(name, 0).file for name in source.files}
        self.recursions, self.is_waiting = recursions, bool(recursions)
        self.deadline = time.process_time() + seconds
        self.lines, self.most_lines = 0, math.inf
        self.watches_lines = True  # calls alone are much faster, for loops that are known to end
        self.output = Output(0)
        self.modules: list[ModuleType] = []

    def on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.files or (self.is_waiting and code.co_name == "<listcomp>"):
            return None
        if time.process_time() > self.deadline:  # a number that squares itself needs few lines
            raise Stopped("timeout")
        if self.most_lines < math.inf and any(map(_is_huge, frame.f_locals.values())):
            raise Stopped("timeout")  # 2 ** k may take minutes, and nothing stops it within a line
        if self.is_waiting and code.co_name in self.recursions:
            self.is_waiting, self.lines = False, 0
        return self.follow(frame)

    def follow(self, _frame: FrameType) -> Any:
        """What is to be told of the lines of a call that begins."""
        return self.on_line if self.watches_lines else None

    def on_line(self, _frame: FrameType, _event: str, _arg: object) -> None:
        self.lines += 1
        if self.lines % _LINES_PER_LOOK:
            return
        most = max(self.most_lines, _LINES_BEFORE) if self.is_waiting else self.most_lines
        if self.lines > most or time.process_time() > self.deadline:
            raise Stopped("timeout")

    def line_of(self, frame: FrameType, number: int = 0) -> Line:
        return Line(number or frame.f_lineno, self.files[frame.f_code.co_filename])


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and abs(value) > _LARGEST_ARGUMENT


def run_watched(source: Source, feed: Feed, watcher: Watcher, star_names: set[str]) -> Run:
    """`star_names` are those that the program may expect from a star import."""
    watcher.output, started = Output(feed.most_bytes), time.process_time()

    def run_file(name: str, module: ModuleType) -> None:
        own = {**vars(builtins), **replaced, "__import__": importer.import_, _STOPPED: Stopped}
        vars(module).update(__file__=name, __builtins__=own)
        watcher.modules.append(module)
        exec(_compiled(name, source.files[name]), vars(module))

    def start() -> None:
        if not feed.call:
            return run_file(source.start, main)
        with suppress(Exception, SystemExit):  # its functions are defined by then, most likely
            run_file(source.start, main)
        return _call(main, feed.call)

    importer, main = Importer(source, run_file, star_names), ModuleType("__main__")
    before = sys.modules["__main__"]
    with surroundings(feed, watcher.output) as replaced, importer.in_use():
        write_data(source, ".")
        sys.modules["__main__"] = main
        error = _watched(start, watcher)
        sys.modules["__main__"] = before
    run = Run("finished", 0, watcher.output.getvalue(), b"", time.process_time() - started)
    run = run._replace(stand_ins=tuple(importer.stand_ins), missing=tuple(importer.missing))
    return _ended_by(error, run, watcher)


def _ended_by(error: BaseException | None, run: Run, watcher: Watcher) -> Run:
    if error is None or (isinstance(error, SystemExit) and not error.code):
        return run
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    lines = [watcher.line_of(f, at) for f, at in frames if f.f_code.co_filename in watcher.files]
    error.__traceback__ = None  # so that the program's memory is freed
    ending: Ending = "memory" if isinstance(error, MemoryError) else "crashed"
    said = f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        said = ""
    elif isinstance(error, Stopped):
        ending, said = error.ending, error.why
    return run._replace(
        ending=ending,
        status=1,
        stderr=said[:500].encode(errors="replace"),
        lines=tuple(dict.fromkeys(lines))[:_MOST_LINES],
    )


def _call(module: ModuleType, words: tuple[str, ...]) -> None:
    """A word is a number, a pair such as 1,2, or board:side:row:col for a board with its hole."""
    arguments: list[object] = []
    for word in words[1:]:
        if word.startswith("board:"):
            side, row, col = map(int, word.split(":")[1:])
            board = [[0] * side for _row in range(side)]
            board[row][col] = -1
            arguments.append(board)
        else:
            arguments.append(ast.literal_eval(word))
    getattr(module, words[0])(*arguments)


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


@lru_cache(maxsize=16)
def _compiled(name: str, text: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        if "except" not in text:
            return compile(text, OWN + name, "exec", dont_inherit=True)
        tree = ast.parse(text)
        for node in ast.walk(tree):
            # A loop that tries again on any error would catch what stops the program.
            if isinstance(node, ast.Try) and node.handlers:
                let_pass = ast.ExceptHandler(ast.Name(_STOPPED, ast.Load()), None, [ast.Raise()])
                node.handlers.insert(0, ast.copy_location(let_pass, node.handlers[0]))
        return compile(ast.fix_missing_locations(tree), OWN + name, "exec", dont_inherit=True)
