"""The process in which a Python program is diagnosed, so that it cannot harm its caller.

It reads a question on standard input, and appends ever better answers to a file. It writes a dot
before each run of the program: its parent ends it when the dots stop.
"""

import os
import pickle
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tromino import limits
from tromino.debugging.diagnosing import diagnoses
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.errors import InputError
from tromino.language import use_language
from tromino.programs.python.surroundings import DRAWING_MODULES


class _UnfairError(Exception):
    """The program passes when it runs on its own. The parent will run it that way."""


def main() -> None:
    source, request, language, answers = pickle.load(sys.stdin.buffer)
    dots = os.dup(sys.stdout.fileno())
    _limit_memory()
    with (
        use_language(language),
        Path(answers).open("wb", buffering=0) as stream,
        suppress(_UnfairError),
    ):
        try:
            for diagnosis in diagnoses(source, request, lambda: os.write(dots, b"."), _doubt):
                stream.write(pickle.dumps(diagnosis))
        except InputError as error:
            stream.write(pickle.dumps(error))
    os._exit(0)  # the program may have left a thread running


def _doubt(examiner: Examiner, failed: Outcome) -> None:
    """Only a process of its own has real streams and full speed, so such failures are rerun."""
    from tromino.programs.building import Built
    from tromino.programs.running import Place

    source, feed = examiner.runner.source, failed.trial.feed
    if (
        failed.kind == "wrong"
        or feed.splices
        or any(name in source.text for name in DRAWING_MODULES)
    ):
        return
    if replace(examiner, runner=Built(source, Place(Path.cwd()))).outcome(failed.trial):
        raise _UnfairError


def _limit_memory() -> None:
    """So that a greedy edit fails alone. Where this does nothing, the parent ends the process."""
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (used + limits.PROGRAM_MEMORY, hard))


if __name__ == "__main__":
    main()
