"""A program builds whatever its files are called, and messages call them so too."""

from pathlib import Path

import pytest
from conftest import needs
from homework import C_MAIN, JAVA, JAVA_MAIN, C, changed, report, running

from tromino.debugging.requests import Request
from tromino.judges.tasks import Task
from tromino.programs import commands
from tromino.programs.runs import Feed, Line
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

TRACED, UNCHANGED = Request(most_side=4), Request(Task("{side} {row} {col}"), most_side=2)
PROJECTS = {
    "a C file": {"김민수 (作业 1).c": C + C_MAIN},
    "a header in another folder": {
        "과제/main.cpp": '#include "../머리/타일.h"\n' + C_MAIN,
        "머리/타일.h": C,
    },
    "an included C file": {"main.c": '#include "타일.c"\n' + C_MAIN, "타일.c": C},
    "an include in a table": {
        "main.c": C + 'int table[] = {\n#include "숫자.h"\n};\n' + C_MAIN,
        "숫자.h": "1, 2\n",
    },
    "a Java file": {"과제/José.java": changed(JAVA, "public class", "class") + JAVA_MAIN},
    "a Java class": {"hw.java": changed(JAVA, "public class Main", "class 타일") + JAVA_MAIN},
}


@pytest.fixture(autouse=True)
def code_page_of_ascii(monkeypatch):
    """As on Windows, other letters are lost from a command, and a source with them is not found."""
    run = commands.run

    def run_in_ascii(command, stdin, limits, place=None, **options):
        if place and place.folder:
            assert all(path.name.isascii() for path in Path(place.folder).rglob("*"))
        words = [word.encode("ascii", "replace").decode() for word in command]
        return run(words, stdin, limits, place, **options)

    monkeypatch.setattr(commands, "run", run_in_ascii)


def source_of(files):
    (name, text), *others = files.items()
    source = Source(name, text, dict(others))
    needs(source.language)
    return source


@pytest.mark.parametrize("project", PROJECTS)
@pytest.mark.parametrize("asked", [TRACED, UNCHANGED], ids=["traced", "unchanged"])
def test_a_name_may_have_any_letters(project, asked):
    found = report(source_of(PROJECTS[project]), asked)
    assert found.outcome == "passed", found.message


def test_a_compile_error_names_the_authors_file():
    files = {
        **PROJECTS["a header in another folder"],
        "머리/타일.h": changed(C, "++count", "++cnt"),
    }
    found = report(source_of(files), TRACED)
    assert list(found.places) == [Line(5, "머리/타일.h")]
    assert "머리/타일.h:5" in found.message


def test_a_crash_names_the_authors_file():
    text = "#include <assert.h>\n" + C + changed(C_MAIN, "return 0;", "assert(n < 0);")
    with running(source_of({"김민수.c": text})) as built:
        run = built.run(Feed(2, stdin="2 0 0"))
    assert "김민수.c" in run.stderr.decode()
