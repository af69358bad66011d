"""Which of a student's files is the homework, and which go with it."""

import json
import os
import textwrap
from pathlib import Path

import pytest
from classroom import QUICK, RIGHT, WRONG, hand_in, marks
from conftest import needs
from homework import C_MAIN, JAVA, JAVA_MAIN, PROGRAMS, PYTHON, PYTHON_MAIN, C, changed

pytestmark = pytest.mark.long

PADDING = "# This line makes a file the larger one.\n" * 50
GUARDED = "if __name__ == '__main__':\n" + "".join(f"    {s}\n" for s in PYTHON_MAIN.splitlines())
HEADER = "#include <stdio.h>\nextern int board[16][16];\nvoid fill(int, int, int, int, int);\n"
TILER = changed(JAVA, "Main", "Tiler") + "}"
JAVA_USER = "public class Main extends Tiler {" + JAVA_MAIN
JUNIT = "import org.junit.Test;\npublic class MainTest { @Test public void a() { Main.fill(); } }"
EXPORTED = (
    "# In[1]:\nget_ipython().run_line_magic('matplotlib', 'inline')\n"
    "get_ipython().system('pip install x')\n"
    f"get_ipython().run_cell_magic('time', '', {PYTHON!r})\ndisplay('Tiles')\n{PYTHON_MAIN}"
)
OWN_DISPLAY = changed(RIGHT, "for row in", "def display(b):\n  for row in") + "display(board)"


HANOI = "def move(n):\n    if n: move(n - 1); print(n); move(n - 1)\nmove(int(input()))\n"
GO = "def go():\n" + textwrap.indent(PYTHON_MAIN, "    ")
IDLE = PYTHON + "# never used"
USER = "from tiler import *\n" + PYTHON_MAIN
JUPYTERS = (
    "! pip install x",
    "pip install x",
    "%%bash\nls -l ~",
    "len?",
    "%timeit -n 1 -r 1 len('')",
)


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": code} for code in cells]})


# The first file is the one to mark, and the second number says how many are passed over.
FOLDERS = {
    **{
        f"later: {name}": ({name: RIGHT, "hw.py": WRONG + PADDING}, 1)
        for name in ("hw_최종.py", "hw-1.py", "hw_latest.py", "hw (2).py", "hwFinal.py", "hw2.py")
    },
    **{
        f"earlier: {name}": ({"hw.py": RIGHT, name: WRONG + PADDING}, 1)
        for name in ("hw_old.py", "hw - 복사본.py", "test.py")
    },
    "another homework": ({"tromino.py": RIGHT, "AL_01.py": WRONG + PADDING}, 1),
    "a version that draws": ({"hw.py": RIGHT, "hwGraphic.py": WRONG + PADDING}, 1),
    "a test": ({"hw.py": RIGHT, "test_hw.py": "import unittest, hw\n" + PADDING}, 1),
    "a plain test": ({"hw.py": RIGHT, "test_hw.py": "from hw import *\nassert fill\n"}, 1),
    "a drawing script": (
        {"hw.py": RIGHT, "tromino_draw.py": "import turtle\ninput()" + PADDING},
        1,
    ),
    "one that imports it": ({"hw.py": PYTHON + GUARDED, "draw.py": "import hw\ninput()"}, 1),
    "a module with a demonstration": (
        {
            "run.py": "from tiler import *\n" + PYTHON_MAIN,
            "tiler.py": PYTHON + "fill(0, 0, 1, 0, 0)",
        },
        0,
    ),
    "a start with a test in it": ({"run.py": USER + "def test_a(): 1", "tiler.py": PYTHON}, 0),
    "a module that greets": (
        {"run.py": "import tiler\ntiler.go()", "tiler.py": f"{PYTHON}print('Hello')\n{GO}"},
        0,
    ),
    "a module that nothing uses": ({"run.py": USER, "tiler.py": PYTHON, "tiler_new.py": IDLE}, 1),
    "a later homework": ({"hw1.py": RIGHT, "hw2.py": HANOI}, 1),
    "a folder's copy": ({"a copy/hw.py": RIGHT, "a copy/hw_old2.py": WRONG}, 1),
    "a notebook with Jupyter's own lines": ({"hw.ipynb": notebook(*JUPYTERS, RIGHT)}, 0),
    "a notebook with a remainder": ({"hw.ipynb": notebook("n = 2\nassert 1 == (5\n%n)", RIGHT)}, 0),
    "an empty file": ({"hw.py": RIGHT, "hw_final.py": "", "__init__.py": ""}, 2),
    "renamed modules": (
        {"main-1.py": "from tiler import *\n" + PYTHON_MAIN, "tiler-1.py": PYTHON},
        0,
    ),
    "a package taken apart": (
        {
            "main.py": "from src.board import *\n" + PYTHON_MAIN,
            "board.py": "from .t import *",
            "t.py": PYTHON,
        },
        0,
    ),
    "a start within its package": (
        {"src/main.py": "from src.board import *\n" + PYTHON_MAIN, "src/board.py": PYTHON},
        0,
    ),
    "a library's name": ({"hw.py": "from os import path\n" + RIGHT, "path.py": "1 / 0"}, 1),
    "an exported notebook": ({"hw.py": EXPORTED}, 0),
    "a notebook with its own display": ({"hw.ipynb": notebook(OWN_DISPLAY)}, 0),
    **{
        f"#include {asked}": (
            {"main.c": f'#include "{asked}"\n' + C_MAIN, header: HEADER, "tile-1.c": C},
            0,
        )
        for asked, header in [
            ("tile.h", "tile-1.h"),
            ("../include/board.h", "board.h"),
            ("Board.h", "board.h"),
            ("inc\\board.h", "inc/board.h"),
        ]
    },
    "an included body": ({"main-1.c": '#include "tile.c"\n' + C_MAIN, "tile-1.c": C}, 0),
    "a system header's case": ({"hw.c": changed(PROGRAMS["hw.c"], "stdio", "Stdio")}, 0),
    "an old body, and a scrap": (
        {
            "main.c": HEADER + C_MAIN,
            "tile.c": C,
            "tile_old.c": C + "@",
            "sort.c": "void sort() {@}",
        },
        2,
    ),
    "JUnit": ({"Main.java": PROGRAMS["Main.java"], "MainTest.java": JUNIT}, 1),
    "a renamed class": (
        {"Main-1.java": JAVA_USER, "Tiler-1.java": TILER, "Tiler_old.java": TILER + "@"},
        1,
    ),
}


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_homework_is_found(run, folder):
    files, passed_over = FOLDERS[folder]
    start = next(iter(files))
    needs(*{".c": ["C"], ".java": ["Java"]}.get(Path(start).suffix, []))
    hand_in(files, "class/kim")
    hand_in({"lee.py": ""})
    found = marks(run("mark", "class", *QUICK, "--json"))["kim"]
    assert (found["file"], found["score"]) == (f"kim/{start}", 100), found["message"]
    assert len(found["passed_over"]) == passed_over


def test_time_tells_more_than_a_name_and_the_other_file_is_named(run):
    hand_in({"hw.py": WRONG, "hw_final.py": RIGHT}, "class/kim")
    os.utime("class/kim/hw_final.py", (10**9, 10**9))
    out = run("mark", "class", *QUICK).out
    assert "'kim/hw.py' was marked, and not 'kim/hw_final.py'." in out
    assert "kim: it does not pass, and other code was handed in with it" in out


def test_a_homework_that_does_not_compile_is_still_the_one(run):
    hand_in({"hw.py": RIGHT + "(", "draw.py": "print(1)" + PADDING}, "class/kim")
    assert marks(run("mark", "class", *QUICK, "--json"))["kim"]["cause"] == "compile-error"


def test_canvas_takes_the_later_upload_of_a_module(run):
    main = "from tiler import *\n" + PYTHON_MAIN
    hand_in({"kim_5_1_tiler.py": "", "kim_5_2_main.py": main, "kim_5_3_tiler-1.py": PYTHON})
    (found,) = marks(run("mark", "class", *QUICK, "--json")).values()
    assert (found["score"], found["passed_over"]) == (100, ["kim_5_1_tiler.py"])


def test_debug_takes_a_folder_with_one_homework_in_it(run):
    hand_in(FOLDERS["a drawing script"][0], "kim")
    assert run("debug", "kim", *QUICK).status == 0
    hand_in({"hw_final.py": WRONG}, "kim")
    assert "several programs" in run("debug", "kim", *QUICK).err


def test_a_helper_class_with_a_small_main_is_not_the_homework(run):
    needs("Java")
    grid = 'public class Grid { static String[] rows = {"1 1", "1 -1"};\n'
    grid += "public static void main(String[] args) { System.out.println(rows.length); } }"
    solver = "public class Solver { public static void main(String[] args) {\n"
    solver += "for (String row : Grid.rows) System.out.println(row); } }"
    hand_in({"Grid.java": grid, "Solver.java": solver}, "class/kim")
    hand_in({"lee.py": ""})
    assert marks(run("mark", "class", *QUICK, "--json"))["kim"]["file"] == "kim/Solver.java"


def test_a_window_that_cannot_open_is_no_zero(run):
    needs("Java")
    hand_in(
        {
            "Main.java": changed(
                PROGRAMS["Main.java"], "board[x][y] =", "new java.awt.Frame(); board[x][y] ="
            )
        }
    )
    assert marks(run("mark", "class", *QUICK, "--json"))["Main.java"]["score"] is None
