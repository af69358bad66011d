"""The floor under the score of a program that has one mistake, and who does not get it."""

from pathlib import Path

import pytest
from homework import PROGRAMS, changed, program

from tromino.debugging.debug import diagnose
from tromino.debugging.requests import Request
from tromino.judges.demands import Demands
from tromino.judges.tasks import Points, Task
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

TASK = Task(
    "{side} {row} {col}", demands=Demands("-1"), most_side=8, points=Points(60, 40), one_mistake=70
)
BUG = "fill(t, s,", "fill(t, left,"
OTHER_MARK = "= -1", "= -7"
READING = "n, x, y = map(int, input().split())"
FROM_1 = READING, READING + "; x -= 1; y -= 1"
THREE_LINES = READING, "n = int(input()); x = int(input()); y = int(input())"
TYPOS = (
    ("[c] = number", "[c] == number"),
    ("] = number", "] = nubmer"),
    ("fill(t, s, h,", "fill(t, s,", "h = n // 2", "h = n = n // 2"),
)
BY_LOOPS = (
    *("        fill(t, s, h, r, c)", "        jobs.append((t, s, h, r, c))"),
    *("fill(0, 0, n, x, y)", "jobs = [(0, 0, n, x, y)]\nwhile jobs: fill(*jobs.pop())"),
)


def scored(source, task=TASK):
    return diagnose(source, Request(task, every_case=True, cost=False))


@pytest.mark.parametrize(
    "changes",
    [BUG, ("n // 2", "n / 2"), OTHER_MARK, FROM_1, THREE_LINES, *TYPOS],
    ids=[
        "a bug",
        "a crash",
        "another mark",
        "from 1",
        "three lines",
        "==",
        "a name",
        "an argument",
    ],
)
def test_one_mistake_gets_the_floor(changes):
    found = scored(program("hw.py", *changes))
    assert found.score == 70
    assert "at least 70% of 100 = 70" in found.working()[-1]
    assert scored(program("hw.py", *changes), TASK._replace(one_mistake=0)).score <= 40


@pytest.mark.parametrize("name", ["hw.c", "Main.java"])
def test_it_does_in_other_languages(name):
    assert scored(program(name, *BUG)).score == 70


def test_three_lines_for_one_are_named_as_a_format():
    found = scored(program("hw.py", *THREE_LINES))
    assert found.cause == "wrong-format"
    assert "ValueError" not in found.message


@pytest.mark.parametrize(
    "changes",
    [
        (*BUG, "n // 2", "n / 2"),
        (*BUG, *OTHER_MARK),
        (*FROM_1, *OTHER_MARK),
        (READING, READING + "; x, y = y - 1, x - 1"),
        (READING, "n, x, y = 8, 1, 2"),
        (*OTHER_MARK, "16", "4"),
        ("if n == 1: return", "return"),
        ("fill(t, s, h, r, c)", "pass"),
        ("fill(t, s, h, r, c)", "fill(0, 0, 1, 0, 0)", "else: board[r][c] = number", "else: pass"),
        ("def fill(", "def fill(("),
    ],
    ids=[
        *("two bugs", "a bug and a mark", "from 1 and a mark", "from 1 and swapped", "no input"),
        *("a mark and a small array", "returns at once", "no call", "a stub", "does not compile"),
    ],
)
def test_more_than_one_mistake_does_not(changes):
    assert scored(program("hw.py", *changes)).floor.points == 0


def test_a_mistake_cannot_raise_the_score_of_a_program_with_no_recursion():
    assert scored(program("hw.py", *BY_LOOPS)).score == 60
    assert scored(program("hw.py", *BY_LOOPS, *OTHER_MARK)).score == 42


def test_the_floor_never_lowers_a_score():
    task = TASK._replace(one_mistake=10)
    assert scored(program("hw.py", *OTHER_MARK), task).score == 40


def test_a_fix_that_writes_the_calls_supplies_the_algorithm():
    stub = """\
def fill(top, left, n, hr, hc):
    global count
    if n == 1: return
    count += 1; h = n // 2
    for r in top + h - 1, top + h:
        for c in left + h - 1, left + h:
            if (r < top + h, c < left + h) != (hr < top + h, hc < left + h): board[r][c] = count
    fill(top, left, h, hr, hc)
    fill(top, left + h, h, hr, hc)
    fill(top + h, left, h, hr, hc)
    fill(top + h, left + h, h, hr, hc)
"""
    text = PROGRAMS["hw.py"]
    text = text[: text.index("def fill")] + stub + text[text.index("n, x, y =") :]
    assert scored(Source("hw.py", text, {})).floor.points == 0


def test_the_command_shows_the_score_only_when_it_is_final(run):
    toml = 'input = "{side} {row} {col}"\nmax_side = 4\none_mistake = 80'
    Path("hw.toml").write_text(toml)
    Path("hw.py").write_text(changed(PROGRAMS["hw.py"], *BUG))
    out = run("debug", "hw.py", "--assignment", "hw.toml").out
    assert out.startswith("Score: 80 of 100.\n  Output: 100 × (4/4 + 0/16) / 2 = 50\n")
    assert out.count("Score:") == 1
    assert "Where: line 11" in out
