"""A Jupyter notebook, or the script that it was exported as, made plain Python."""

import ast
import json
import re
import textwrap
import warnings
from contextlib import suppress

from tromino.errors import InputError
from tromino.language import _, quoted

_TIMER = re.compile(r"(?m)^([ \t]*)%time(?:it)? +(?:-[nr] ?\d+ +|-[a-z] +)*")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?=%%?[A-Za-z]|! *[\w.]|(?:pip3?|conda) +install |[\w.]+\?+$)")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_EXPORTED_MAGIC = re.compile(r"(?m)^([ \t]*)get_ipython\(\)\.\w+\((.*)\)[ \t]*$")
_CELL_HEADING = re.compile(r"(?m)^# In\[[ \d]*\]:")
_WRAPPERS = "time", "timeit", "capture", "writefile"  # the magics that are given Python


def code_in(name: str, text: str) -> str:
    """Its code cells, one after another. `%matplotlib inline` and `!pip` work only in Jupyter."""
    try:
        cells = json.loads(text.removeprefix("\ufeff"))["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            _("{path} cannot be read as a Jupyter notebook.", path=quoted(name, 200))
        ) from None
    return _with_print("\n".join(map(_as_python, code)))


def from_export(text: str) -> str:
    """An export makes each magic a call of `get_ipython()`. Any other script is left alone."""
    if not (_EXPORTED_MAGIC.search(text) or _CELL_HEADING.search(text)):
        return text
    return _with_print(_EXPORTED_MAGIC.sub(_without_exported_magic, text))


def _as_python(cell: str) -> str:
    """With as many lines. A cell that is Python already stays: a line may begin with `%n`."""
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        ast.parse(cell)
        return cell
    if (magic := _CELL_MAGIC.match(cell)) and magic[1] not in _WRAPPERS:
        return textwrap.indent(cell, "# ")
    return _MAGIC.sub(r"\1pass  # ", _TIMER.sub(r"\1", cell))


def _without_exported_magic(found: re.Match[str]) -> str:
    indent, arguments = found.groups()
    try:
        magic, *_options, code = ast.literal_eval(f"[{arguments}]")
    except (SyntaxError, ValueError):
        magic = code = ""
    if magic in _WRAPPERS and str(code).strip():
        return textwrap.indent(str(code).strip("\n"), indent)
    return f"{indent}pass  # {found[0].strip()}"


def _with_print(code: str) -> str:
    """For Jupyter's `display(board)`; but many a program has a `display` of its own."""
    if re.search(r"\bdef display\b", code):
        return code
    return re.sub(r"(?m)^([ \t]*)display\(", r"\1print(", code)
