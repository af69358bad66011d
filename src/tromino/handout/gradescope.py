"""Write an autograder for Gradescope.

The zip holds two scripts, tromino's wheel and the assignment. `setup.sh` installs the wheel, and
`run_autograder` starts `marking/autograder.py` from it. So the zip has no marking logic of its own.
"""

import hashlib
import json
import re
import shlex
import zipfile
from pathlib import Path

from tromino import saving
from tromino.errors import InputError
from tromino.formats.zips import zipped
from tromino.handout.wheel import wheel
from tromino.judges.assignments import Assignment
from tromino.language import _, quoted
from tromino.templating import render, template_filter

_SETUP = "setup.sh"
_RUN = "run_autograder"
_MARKER = "tromino.marking.autograder"
_PLAIN_NAME = re.compile(r"[ -~]+")


def write_autograder(assignment: Assignment, path: Path) -> None:
    """Save the zip. It may replace an earlier autograder, but no other file."""
    name = quoted(path, 200)
    if path.suffix.lower() != ".zip":
        raise InputError(_("An autograder is a zip, so {path} must end in .zip.", path=name))
    if path.exists() and not _is_autograder(path):
        raise InputError(
            _("{path} is not an autograder from tromino, and is left as it is.", path=name)
        )
    saving.save_bytes(autograder(assignment), path)


def autograder(assignment: Assignment) -> bytes:
    """Build the zip. Its feedback will be in the current language."""
    package = wheel()
    compilers = (language.apt_compiler for language in assignment.task.languages)
    setup = render(
        f"gradescope/{_SETUP}",
        wheel=package.name,
        compilers=list(dict.fromkeys(filter(None, compilers))),
        marker=_MARKER,
    )
    unfinished = without_score(_("The autograder was stopped before it had finished."))
    run = render(
        f"gradescope/{_RUN}",
        assignment=stored_name(assignment.file.name),
        unfinished=json.dumps(unfinished),
        marker=_MARKER,
    )
    files = {_SETUP: setup.encode(), _RUN: run.encode(), package.name: package.data}
    for name, data in assignment.files:
        files[f"assignment/{stored_name(name)}"] = data
    return zipped(files, executable=[_SETUP, _RUN])


def stored_name(name: str) -> str:
    """Name one of the assignment's files in ASCII, since `unzip` may garble any other name."""
    return name if _PLAIN_NAME.fullmatch(name) else hashlib.sha256(ascii(name).encode()).hexdigest()


def results(score: float, text: str) -> dict[str, object]:
    """Build the content of `results.json`. In the format "text", a student's HTML stays text."""
    return {"score": score, "output": text, "output_format": "text"}


def without_score(why: str) -> dict[str, object]:
    """Build the results for work that was not marked. Gradescope needs a number all the same."""
    advice = _("This work has no score yet: the 0 is only a placeholder. Tell your teacher.")
    return results(0, f"{why}\n{advice}")


@template_filter
def for_shell(text: str) -> str:
    return shlex.quote(text)


def _is_autograder(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_RUN) as script:
            return _MARKER.encode() in script.read(2**16)
    except Exception:  # `zipfile` raises many kinds
        return False
