"""Notice where a program's runs in the browser may differ from its runs on a computer."""

import re
from typing import Any

from tromino.language import _, quoted
from tromino.programs.languages import syntax_of
from tromino.programs.program import Program
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import Source

_SKIPPED_IN_PYTHON = {"sleep", "atexit"}  # which take effect only in a process
_SKIPPED_IN_C = {"sleep", "usleep", "sleep_for"}
_RANDOM_IN_C = {"rand", "random", "default_random_engine", "uniform_int_distribution", "shuffle"}
_SMALLEST_DEEP_SIDE = 32  # on which a call for each cell is too many for a browser
_NO_PROCESSES = "support processes", "start new thread"


class Watched:
    """Acts as the program that it is given, and looks at how each of its runs ends."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._difference = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._program, name)

    def run(self, feed: Feed) -> Run:
        run = self._program.run(feed)
        self._difference = self._difference or _difference_in(run, feed)
        return run

    def difference(self) -> str:
        """Say why processes may find otherwise than these runs did. Return "" if nothing shows."""
        names = {word.partition(".")[0] for word in _words_of(self._program.source)}
        is_python = self._program.source.traces_in_process
        if skipped := sorted(names & (_SKIPPED_IN_PYTHON if is_python else _SKIPPED_IN_C)):
            return _does_nothing(skipped[0])
        if names & _RANDOM_IN_C and not is_python:
            return _("It uses random numbers, and each C or C++ library makes other ones.")
        return self._difference


def in_pointer_size(source: Source) -> str:
    """Say so if a program needs the small pointers that WebAssembly has. Else return ""."""
    text = " ".join(_words_of(source))
    # An array of pointers is known by a cast to `int **`, or by a variable that is declared so.
    targets = [r"\* \* \)", *(rf"\b{name} =" for name in re.findall(r"\* \* (\w+)", text))]
    sizes = re.findall(rf"(?:{'|'.join(targets)}) [mc]alloc ([^;]*)", text)
    if not any(re.findall(r"sizeof \( (.*?) \)", size) == ["int"] for size in sizes):
        return ""
    return _(
        "It allocates pointers with `sizeof(int)`. That is enough here, but on a 64-bit computer "
        "it takes `sizeof(int *)`."
    )


def _words_of(source: Source) -> list[str]:
    return [word.text for word in syntax_of(source.name).words(source.text)]


def _difference_in(run: Run, feed: Feed) -> str:
    if run.missing:
        return _does_nothing(run.missing[0])
    if run.went_outside:
        return _("It uses an index outside an array, which has other effects on a computer.")
    if _meets_limit(run, feed):
        return _("It met a limit, and a browser's limits are tighter than a computer's.")
    return ""


def _does_nothing(name: str) -> str:
    return _("It uses {name}, which does nothing here.", name=quoted(name))


def _meets_limit(run: Run, feed: Feed) -> bool:
    is_too_deep = feed.side >= _SMALLEST_DEEP_SIDE and run.error_kind == "stack"
    needs_process = run.error is not None and any(text in run.error.text for text in _NO_PROCESSES)
    # One that waits for more input would do so in a process too.
    is_slow = run.ending == "timeout" and not run.ran_out_of_input
    return is_slow or run.ending == "memory" or is_too_deep or needs_process
