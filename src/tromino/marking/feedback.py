"""One student's feedback: as a page, as plain text, or as a file that holds one of those."""

import io
import json
import tarfile

from tromino.formats.zips import zipped
from tromino.judges.languages import PYTHON
from tromino.language import use_language
from tromino.marking.grades import Grade
from tromino.programs.sources import suffix_of
from tromino.templating import render

_PAGE_NAME = "feedback.html"


def feedback_file(name: str, grade: Grade, *, with_fix: bool) -> bytes:
    """Write the feedback in the format that a file of this name has."""
    suffix = suffix_of(name)
    if suffix in (".txt", ".ipynb"):
        lines = _rendered("feedback.txt", grade, with_fix).splitlines()
        return _as_notebook(lines) if suffix == ".ipynb" else _as_comments(lines, grade)
    page = _rendered("feedback.html", grade, with_fix).encode(errors="replace")
    if suffix == ".zip":
        return zipped({_PAGE_NAME: page})
    return _tarred(page, is_packed=suffix == ".tgz") if suffix in (".tar", ".tgz") else page


def feedback_text(grade: Grade) -> str:
    """Write the feedback for a site that shows it beside the student's name. It has no fix."""
    return _rendered("feedback.txt", grade, with_fix=False, is_file=False)


def _rendered(template: str, grade: Grade, with_fix: bool, *, is_file: bool = True) -> str:
    feedback = grade.result.feedback
    with use_language(grade.result.language):
        fix = feedback.fix if with_fix else ""
        title = str(grade.person) if is_file else ""
        return render(template, title=title, grade=grade, feedback=feedback, fix=fix)


def _as_comments(lines: list[str], grade: Grade) -> bytes:
    """Make each line a comment, since the file is shown under a program's name and may be run."""
    sign = "#" if suffix_of(grade.person.student) in PYTHON.suffixes else "//"
    text = "".join(f"{sign} {line}".rstrip() + "\n" for line in lines)
    return text.encode("utf-8-sig", "replace")  # or Visual Studio would not read Hangul


def _as_notebook(lines: list[str]) -> bytes:
    cell = {"cell_type": "markdown", "metadata": {}, "source": [f"    {one}\n" for one in lines]}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _tarred(page: bytes, *, is_packed: bool) -> bytes:
    stream, member = io.BytesIO(), tarfile.TarInfo(_PAGE_NAME)
    member.size = len(page)
    with tarfile.open(fileobj=stream, mode="w:gz" if is_packed else "w") as archive:
        archive.addfile(member, io.BytesIO(page))
    return stream.getvalue()
