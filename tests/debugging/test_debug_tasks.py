"""`debug` and `mark` with a task: the print of the unchanged program decides, and nothing else."""

import json
from pathlib import Path

import pytest
from homework import PYTHON, PYTHON_MAIN, changed, program, report

import tromino
from tromino import limits
from tromino.debugging.requests import Request
from tromino.judges.demands import Demands
from tromino.judges.tasks import Task
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

FORMAT = "{side} {row} {col}"
TO_4 = Request(Task(FORMAT), most_side=4, every_case=True)
PRINT = "for row in board[:n]: print(*row[:n])"


@pytest.fixture(autouse=True)
def _no_search(monkeypatch):
    monkeypatch.setattr("tromino.debugging.debug.in_child", lambda *_args: None)


@pytest.mark.parametrize(
    ("changes", "score"),
    [
        ((PRINT, ""), 0),
        (("print(*row[:n])", "print(*[1] * n)"), 0),
        ((PRINT, f'import time; time.sleep("1")\n{PRINT}'), 0),
        ((PRINT, f'import os; os.mkdir("out")\n{PRINT}'), 100),
        (("for q in range(4)", "for q in map(int, set('0123'))"), 100),
    ],
    ids=["no print", "a wrong print", "a wrong sleep", "a new folder", "a set"],
)
def test_only_the_print_counts(changes, score):
    assert report(program("hw.py", *changes), TO_4).score == score


def test_the_order_of_a_set_is_the_same_on_every_run():
    unsteady = "if next(iter(set('abcdefgh'))) > 'd': exit(1)\n"
    source = Source("hw.py", unsteady + PYTHON + PYTHON_MAIN, {})
    assert report(source, TO_4).score in (0, 100)


def test_no_case_is_excused_for_being_large(monkeypatch):
    monkeypatch.setattr(limits, "CASE_SECONDS", 0.2)
    hangs = program("hw.c", "return 0;", "while (n >= 16);")
    found = report(hangs, Request(Task(FORMAT), most_side=16, every_case=True))
    assert (found.cause, found.score) == ("timeout", 75)


def test_a_judge_runs_to_its_own_largest_case():
    timus = "n = 1 << n; x--; y--; if (n > 256) return 0;"
    source = program("hw.c", "[16][16]", "[256][256]", "board[x][y] = -1;", timus)
    found = report(source, Request(Task(judge="timus-1401")))
    assert not found.valid
    assert found.case.side == 512


def test_a_missing_module_is_no_fault_of_the_programs(run):
    Path("hw.py").write_text("import nowhere\n" + PYTHON + PYTHON_MAIN)
    ran = run("debug", "hw.py", "--input", FORMAT, "--json")
    found = json.loads(ran.out)
    assert (ran.status, found["outcome"], found["score"]) == (2, "not-run", None)
    assert "'nowhere'" in found["message"]


def test_the_json_and_the_library_have_the_same_fields(run):
    Path("tiles.py").write_text(changed(PYTHON, "fill(t, s,", "fill(t, left,"))
    Path("hw.py").write_text("from tiles import *\n" + PYTHON_MAIN)
    found = json.loads(run("debug", "hw.py", "--input", "{side} {row} {col}", "--json").out)
    assert found == tromino.debug("hw.py", input=FORMAT).to_dict()
    assert (found["outcome"], found["passed"], found["total"]) == ("wrong", 4, 105)
    assert found["score"] == round(100 / 7, 1)


@pytest.mark.parametrize(
    ("template", "reading", "hole", "uncovered", "rows"),
    [
        ("{side} {row1} {col1}", "x -= 1; y -= 1", "(1, 1)", "(2, 2)", ["1", "2"]),
        ("{side} {col1} {up1}", "x, y = n - y, x - 1", "(1, 2)", "(2, 1)", ["2", "1"]),
    ],
    ids=["from 1", "from the bottom"],
)
def test_cells_are_named_as_the_task_counts(run, template, reading, hole, uncovered, rows):
    changes = "board[x][y] = -1", f"{reading}; board[x][y] = -1", "range(4)", "range(3)"
    Path("hw.py").write_text(changed(PYTHON + PYTHON_MAIN, *changes))
    out = run("debug", "hw.py", "--input", template).out
    assert f"with the hole at {hole}" in out
    assert f"uncovered: {uncovered}" in out
    picture = out.split("\n\n")[1].splitlines()
    assert picture[0].split() == ["1", "2"]
    assert [line.split()[0] for line in picture[1:3]] == rows


@pytest.mark.parametrize(
    ("label", "score"), [("number - 1", 100), ("0", 0)], ids=["0 first", "all 0"]
)
def test_0_is_a_colour_only_beside_others(label, score):
    task = Task(FORMAT, demands=Demands(labels="colours"))
    source = program("hw.py", "= number\n", f"= {label}\n")
    assert report(source, Request(task, most_side=2, every_case=True)).score == score
