"""What a Python program sees while it runs here: its own streams, and no windows or waiting."""

import builtins
import io
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from tromino.programs.runs import Ending, Feed

DRAWING_MODULES = {"matplotlib", "pylab", "seaborn", "turtle", "tkinter", "pygame", "cv2"}
_DEEPEST = 5000  # calls; C's stack must not overflow


class Stopped(BaseException):
    """Ends a program from outside. It is no Exception, so the program does not catch it."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Output(io.BytesIO):
    """Bounded, and still readable after the program has closed it."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def write(self, data: Any) -> int:
        if self.tell() > self.most:
            raise Stopped("endless-output")
        return super().write(data)

    def readable(self) -> bool:
        return False  # or each print would reset a decoder

    def close(self) -> None:
        pass


class _Anything(ModuleType):
    """Stands in for a drawing library: every use of it works, and does nothing."""

    __path__ = ()  # type: ignore[assignment]
    __all__ = ()

    def __getattr__(self, name: str) -> "_Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_args: object, **_options: object) -> "_Anything":
        return self

    def __iter__(self) -> Iterator["_Anything"]:
        return iter((self, self))  # as in: figure, axes = subplots()

    __getitem__ = __setitem__ = __enter__ = __add__ = __mul__ = __call__

    def __exit__(self, *_error: object) -> None:
        pass


class _NoDrawing:
    """An import hook that gives `_Anything` for the drawing libraries."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.partition(".")[0] in DRAWING_MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Anything(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def surroundings(feed: Feed, output: Output, own_modules: list[str]) -> Iterator[dict[str, Any]]:
    """The globals of a fresh `__main__`. All that is changed is put back afterwards."""
    stdin = io.TextIOWrapper(io.BytesIO(feed.stdin.encode()), "utf-8")
    stdout, stderr = (io.TextIOWrapper(to, "utf-8", newline="\n") for to in (output, Output(2**26)))
    streams: dict[object, Any] = {0: stdin, "/dev/stdin": stdin, 1: stdout}
    real_open, set_depth, depth = open, sys.setrecursionlimit, sys.getrecursionlimit()
    changes: dict[tuple[object, str], object] = {
        (sys, "stdin"): stdin,
        (sys, "stdout"): stdout,
        (sys, "stderr"): stderr,
        (sys, "argv"): ["program.py", *feed.args],
        (sys, "path"): [str(os.getcwd()), *sys.path],  # noqa: PTH109
        (sys, "meta_path"): [_NoDrawing(), *sys.meta_path],
        (sys, "setrecursionlimit"): lambda limit: set_depth(max(min(limit, _DEEPEST), depth)),
        (time, "sleep"): lambda _seconds: None,
        (os, "system"): lambda _command: 0,  # "cls" and "pause"
    }
    main, before = ModuleType("__main__"), sys.modules["__main__"]
    own = {
        "open": lambda file, *args, **options: (
            streams.get(file) or real_open(file, *args, **options)
        ),
        "exit": sys.exit,
        "quit": sys.exit,
    }
    vars(main).update(
        __file__="program.py", __draw__=_rigged(feed), __builtins__={**vars(builtins), **own}
    )
    kept = {place: getattr(*place) for place in changes}
    try:
        for (module, name), value in changes.items():
            setattr(module, name, value)
        sys.modules["__main__"] = main
        random.seed(0)
        yield vars(main)
    finally:
        for stream in sys.stdout, stdout:
            with suppress(Exception, Stopped):
                stream.flush()
        for (module, name), value in kept.items():
            setattr(module, name, value)
        set_depth(depth)
        sys.modules["__main__"] = before
        for name in own_modules:
            sys.modules.pop(name, None)


def _rigged(feed: Feed) -> Callable[[Any], Any]:
    """Wraps a function of `random` or NumPy, so that where it draws a hole it gives the case's."""
    side, due = feed.side, iter(feed.draws * 100)

    def coordinate(choices: range) -> int:
        value = next(due)
        # A draw that can miss the board must be seen to: the outermost holes get its extremes.
        if len(choices) > side and value - choices.start >= side - 1:
            return choices[-1]
        return value

    def rig(draw: Any) -> Any:
        def drawn(*args: Any, **options: Any) -> Any:
            real, name = draw(*args, **options), draw.__name__
            if name == "random":
                return (next(due) + 0.5) / side
            choices = args[0] if name in ("choice", "sample") else _range_of(draw, args, options)
            choices = range(choices) if isinstance(choices, int) else choices
            if len(choices) == side * side and not isinstance(real, list):
                return choices[next(due) * side + next(due)]
            if abs(len(choices) - side) > 2 or not isinstance(choices, range):
                return real
            if hasattr(real, "__len__"):
                real[:] = [coordinate(choices) for _value in real]
                return real
            return coordinate(choices)

        return drawn

    return rig


def _range_of(draw: Any, args: tuple[int, ...], options: dict[str, int]) -> range:
    ends = [*args[:2], *(options[name] for name in ("low", "high") if name in options)]
    is_inclusive = draw.__name__ == "randint" and isinstance(
        getattr(draw, "__self__", None), random.Random
    )
    return range(ends[0] if len(ends) > 1 else 0, ends[-1] + is_inclusive)
