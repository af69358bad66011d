"""Read a compiler's errors and a run's stack trace, in the names of the student's own files."""

import re
from pathlib import Path

from tromino.formats.decoding import decode
from tromino.programs.ascii_names import restored
from tromino.programs.errors import error_of_process
from tromino.programs.program import BuildError
from tromino.programs.runs import Line, Run
from tromino.programs.sources import Source

_MOST_LINES = 3
_ERROR = "error: |undefined reference|relocation truncated"
_BEFORE_THE_WORDS = re.compile(r".*?(error: (\S+\.o: )?|(?=undefined ref|relocation))")

Copies = dict[str, str]
"""The name of each file of a source, by the name of its copy."""


def build_error(output: str, source: Source, copies: Copies) -> BuildError:
    """Find the first error in a compiler's output, and the lines of the first few."""
    errors = [line for line in output.splitlines() if re.search(_ERROR, line)]
    lines = lines_in("\n".join(errors), source, copies)
    for copy, name in copies.items():
        output = output.replace(f"./{copy}", copy).replace(copy, name)
    first = _BEFORE_THE_WORDS.sub("", errors[0], count=1) if errors else ""
    return BuildError(first, restored(output, source.files), lines[:_MOST_LINES])


def with_lines(run: Run, source: Source, copies: Copies, *, is_innermost_last: bool = False) -> Run:
    """Add the error and the lines that its stack trace names, with the files' own names."""
    errors = decode(run.stderr) if run.stderr else ""
    lines = lines_in(errors, source, copies)
    innermost_first = lines[::-1] if is_innermost_last else lines
    errors = restored(errors, source.files)
    return run._replace(
        lines=innermost_first[:_MOST_LINES],
        stderr=errors.encode(errors="replace"),
        error=error_of_process(errors, run.status or 0) if run.ending == "crashed" else None,
    )


def lines_in(errors: str, source: Source, copies: Copies) -> tuple[Line, ...]:
    """A stack trace may name a file without its folder."""
    names = {Path(copy).name: name for copy, name in copies.items()}
    any_name = "|".join(map(re.escape, names))
    found = re.findall(rf'(?<!\w)({any_name})(?::|", line )(\d+)', errors)
    return tuple(dict.fromkeys(source.line(names[copy], int(number)) for copy, number in found))
