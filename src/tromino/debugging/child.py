"""The process that diagnoses a program which is traced in process, so that its caller is safe.

It reads a question on standard input, and appends ever better answers to a file. It writes a dot
before each run of the program: its parent ends it when the dots stop.
"""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from tromino import limits
from tromino.debugging.answers import encode
from tromino.debugging.checkers.in_process import checker_of
from tromino.debugging.pipeline import reports
from tromino.errors import InputError
from tromino.language import spelling_options, use_language
from tromino.programs.building import in_this_process


def main() -> None:
    source, request, results, language, spelling, answers = pickle.load(sys.stdin.buffer)
    dots = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    program = in_this_process(source, lambda: dots.write(b"."))
    request = request._replace(checker=request.task and checker_of(request.task))
    _limit_memory()
    with (
        use_language(language),
        spelling_options(spelling),
        Path(answers).open("wb", buffering=0) as stream,
    ):
        try:
            for report in reports(program, request, results):
                stream.write(encode(report))
        except InputError as error:
            stream.write(encode(error))
    os._exit(0)  # the program may have left a thread running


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
