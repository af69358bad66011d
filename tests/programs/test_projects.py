"""What a course's compiler builds, `debug` builds: files, folders and notebooks."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import needs
from homework import C_MAIN, JAVA, JAVA_MAIN, PYTHON, PYTHON_MAIN, C, changed, program, report

from tromino import limits
from tromino.debugging.requests import Request
from tromino.judges.tasks import Task
from tromino.programs import workspace
from tromino.programs.c import compilers, instrumenting
from tromino.programs.java import building as java_building
from tromino.programs.program import LackingError
from tromino.programs.projects import read_source
from tromino.programs.runs import Line

STDIO = "#include <stdio.h>"
TRACED, UNCHANGED = Request(most_side=4), Request(Task("{side} {row} {col}"), most_side=2)
HABITS = {
    "void main": ("hw.c", "int main", "void main", "return 0;", "return;"),
    "void main in C++": ("hw.cpp", "int main", "void main", "return 0;", ""),
    "conio": ("hw.c", STDIO, f"{STDIO}\n#include <conio.h>", "return 0;", "getch();"),
    "its own getch": (
        "hw.c",
        "int main() {",
        "char getch(void) { return 0; }\nint main() { getch();",
    ),
    "Visual Studio": (
        *("hw.cpp", STDIO, '#include "stdafx.h"\n#include <windows.h>', "scanf(", "scanf_s("),
        *("return 0;", "Sleep(1); memset(board, 0, sizeof board);"),
    ),
    "no header": ("hw.c", "return 0;", "exit(0);"),
    "its own bool": ("hw.c", "int board", "typedef enum { false, true } bool;\nint board"),
    "a lost return": ("hw.cpp", "void fill", "int fill", "1) return;", "1) return 0;"),
    "C++ in a C file": ("hw.c", STDIO, "#include <iostream>", 'puts("")', "std::cout << '\\n'"),
    "a name of std": (
        "hw.cpp",
        STDIO,
        "#include <iostream>\nusing namespace std;",
        "count",
        "size",
    ),
    "another class name": ("Main.java", "class Main", "class Tiler"),
    "a compact file": (
        "Main.java",
        "public class Main {",
        "",
        "public static void main(String[] args)",
        "void main()",
        "\n}\n}\n",
        "\n}\n",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("asked", [TRACED, UNCHANGED], ids=["traced", "unchanged"])
def test_habits_of_other_compilers(habit, asked):
    found = report(program(*HABITS[habit]), asked)
    assert found.outcome == "passed", found.message


NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": ["# Tiles"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", PYTHON]},
        {"cell_type": "code", "source": "display('Tiles')\n" + PYTHON_MAIN},
    ]
}
PROJECTS = {
    "a notebook": {"hw.ipynb": json.dumps(NOTEBOOK)},
    "tromino.py": {"main.py": "from tromino import *\n" + PYTHON_MAIN, "tromino.py": PYTHON},
    "a package": {"main.py": "from src.tiles import *\n" + PYTHON_MAIN, "src/tiles.py": PYTHON},
    "files that import each other": {
        "main.py": "import tiles\nif __name__ == '__main__':\n"
        + "".join(f"    {line}\n" for line in ["from tiles import *", *PYTHON_MAIN.splitlines()]),
        "tiles.py": "import main\n" + PYTHON,
    },
    "a header": {
        "src/main.c": '#include "../include/t.h"\n' + C_MAIN,
        "include/t.h": f"{STDIO}\nextern int board[16][16];\nvoid fill(int, int, int, int, int);",
        "src/tiles.c": C,
    },
    "Java packages": {
        "src/app/Main.java": "package app; import static tiles.Tiler.*;\npublic class Main {"
        + JAVA_MAIN,
        "src/tiles/Tiler.java": "package tiles; "
        + changed(JAVA, "Main", "Tiler", "static", "public static")
        + "}",
    },
}


@pytest.mark.long
@pytest.mark.parametrize("project", PROJECTS)
@pytest.mark.parametrize("asked", [TRACED, UNCHANGED], ids=["traced", "unchanged"])
def test_a_project_is_read_from_its_folder_or_its_first_file(project, asked, tmp_path):
    workspace.write_out(PROJECTS[project], tmp_path)
    source = read_source(tmp_path)
    if source.language != "Python":
        needs(source.language)
    assert source == read_source(tmp_path / next(iter(PROJECTS[project])))
    found = report(source, asked)
    assert found.outcome == "passed", found.message


def test_only_the_files_with_bodies_that_it_lacks_come_along(tmp_path):
    files = {
        "main.c": "void fill(int); int main() { fill(8); }",
        "tiles.c": "void show(void); void fill(int n) { show(); }",
        "print.c": "void show(void) {}",
        "another_homework.c": "void fill(int n) {} int main() {}",
        "sorting.c": "void sort(int n) {}",
    }
    workspace.write_out(files, tmp_path)
    assert set(read_source(tmp_path / "main.c").others) == {"tiles.c", "print.c"}


def test_a_wrong_step_is_named_with_its_file(run):
    wrong = changed(PYTHON, "fill(t, s, h,", "fill(t, s - (q == 3 and n > 2), h,")
    workspace.write_out({**PROJECTS["a package"], "src/tiles.py": wrong}, Path())
    found = json.loads(run("debug", ".", "--json").out)
    assert found["places"][0] == {"file": "src/tiles.py", "line": 11}
    assert found["message"].startswith("Line 11 (src/tiles.py) calls fill(")
    assert 11 not in found["lines"]
    assert found["score"] is None


def test_a_copy_that_does_not_build_is_no_fault_of_the_programs(monkeypatch):
    monkeypatch.setattr(instrumenting.Files, "_entries", lambda _self: "\n#error")
    assert report(program("hw.c"), TRACED).outcome == "passed"
    wrong = report(program("hw.c", "fill(t, s,", "fill(t, left,"), TRACED)
    assert not wrong.valid
    assert wrong.is_checked
    assert Line(11) not in wrong.places


def test_a_missing_compiler_is_not_checked_and_names_the_extra(run, monkeypatch):
    Path("hw.c").write_text(C + C_MAIN)
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    monkeypatch.setattr("importlib.util.find_spec", lambda _name: None)
    ran = run("debug", "hw.c")
    assert ran.status == 2
    assert "[compiler]" in ran.err


@pytest.mark.parametrize("flag", ["-lnowhere", "-nostdinc"])
def test_a_broken_compiler_is_no_fault_of_the_programs(flag, monkeypatch):
    source = program("hw.c")
    monkeypatch.setattr(compilers, "_lenient_flags", lambda _macros: (flag,))
    with pytest.raises(LackingError, match="fails even on an empty program"):
        report(source, TRACED)


def test_a_javac_that_cannot_start_is_no_fault_of_the_programs(monkeypatch):
    source = program("Main.java")
    monkeypatch.setattr(java_building, "_QUICK_START", ["-XX:+NoSuchOption"])
    with pytest.raises(LackingError, match=r"(?s)before it read the program.*NoSuchOption"):
        report(source, UNCHANGED)


def test_a_build_that_is_cut_off_is_not_checked(monkeypatch):
    source = program("hw.cpp", STDIO, f"{STDIO}\n#include <regex>")
    compilers.compiler_for("C++")  # which is found within the usual limit
    monkeypatch.setattr(limits, "BUILD_SECONDS", 0.001)
    found = report(source, UNCHANGED)
    assert (found.outcome, found.message) == ("not-run", "The compiler ran out of time or memory.")


def test_java_is_found_in_java_home(monkeypatch):
    source = program("Main.java")
    monkeypatch.setenv("JAVA_HOME", str(Path(shutil.which("javac")).resolve().parent.parent))
    monkeypatch.setenv("PATH", "")
    assert report(source, UNCHANGED).outcome == "passed"
