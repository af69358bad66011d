"""`debug` traces a whole run, picks the recursion afterwards, and owns up to its own faults."""

import pytest
from homework import PYTHON, PYTHON_MAIN, program, report

from tromino.debugging import judge
from tromino.debugging.findings import Id
from tromino.debugging.locating import traced_cases
from tromino.programs.runs import Line
from tromino.programs.sources import Source

LONG = pytest.mark.long
BUG = "fill(t, s,", "fill(t, left,"
HANOI = """\
def hanoi(discs, start, goal, spare):
    if discs: hanoi(discs - 1, start, spare, goal); hanoi(discs - 1, spare, goal, start)
hanoi(4, 0, 1, 2)
"""
OWN_TEST = "fill(0, 0, 4, 1, 1)\nboard = [[0] * 16 for _ in range(16)]\n"
SILENT = 'printf("%d ", board[i][j])', "{}"
SILENT_JAVA = 'System.out.print(board[i][j] + " ")', "{}"
JAVA_START = """\
public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt(), x = in.nextInt(), y = in.nextInt();"""

# None prints its board, so only a trace of the right function can pass it.
SHAPES = {
    "another exercise first": ("hw.py", PYTHON_MAIN, HANOI + PYTHON_MAIN, "*row[:n]", ""),
    "a test call first": ("hw.py", PYTHON_MAIN, OWN_TEST + PYTHON_MAIN, "*row[:n]", ""),
    "a lambda": (
        *("hw.cpp", "<stdio.h>", "<functional>\n#include <stdio.h>", *SILENT),
        *("void fill(", "std::function<void(int, int, int, int, int)> fill = []("),
        *("}\nint main", "};\nint main"),
    ),
    "a constructor": (
        *("hw.cpp", "void fill(", "struct fill { fill(", "}\nint main", "} };\nint main"),
        *SILENT,
    ),
    "int is a macro": (
        *("hw.cpp", "int board", "#define int long long\nint board", "int main", "signed main"),
        *SILENT,
        *("%d %d %d", "%lld %lld %lld"),
    ),
    "Java with no main": (
        "Main.java",
        JAVA_START,
        "static void solve(int n, int x, int y) {",
        *SILENT_JAVA,
    ),
}


@pytest.mark.parametrize(
    "shape",
    [pytest.param(name, marks=[] if SHAPES[name][0] == "hw.py" else LONG) for name in SHAPES],
)
def test_the_recursion_that_lays_the_pieces_is_judged(shape):
    right = report(program(*SHAPES[shape]))
    assert right.ids >= {Id.ALL_PASS, Id.ONLY_IN_MEMORY}, right.message
    assert right.passed == 4 + 16 + 64
    wrong = report(program(*SHAPES[shape], *BUG))
    assert (wrong.cause, wrong.case.side) == ("wrong-call", 4), wrong.message


def test_two_functions_that_call_each_other_are_a_recursion():
    visit = "def visit(t, s, h, r, c):\n    fill(t, s, h, r, c)\n"
    changes = "  fill(t, s,", "  visit(t, s,", PYTHON_MAIN, visit + PYTHON_MAIN, "*row[:n]", ""
    assert report(program("hw.py", *changes)).passed == 4 + 16 + 64


def test_a_random_hole_is_varied_by_its_seed_and_may_not_be_covered():
    """The board that it prints is a tiling, but round another cell than it marked."""
    draws = "import random\nn = int(input())\nx, y = random.randrange(n), random.randrange(n)"
    changes = "n, x, y = map(int, input().split())", draws, "n, x, y)", "n, x, 0)"
    found = report(program("hw.py", *changes))
    assert Id.FAILS_ON_OWN_HOLE in found.ids, found.message
    assert found.case.side == 2
    assert found.case.hole[1] == 1


def test_a_label_that_repeats_but_never_touches_itself_passes_with_a_note():
    assert Id.LABELS_REPEAT not in report(program("hw.py")).ids
    assert Id.LABELS_REPEAT not in report(program("hw.py", "board[x][y] = -1", "")).ids
    found = report(program("hw.py", "number = count", "number = count - (count > 6)"))
    assert found.valid
    assert Id.LABELS_REPEAT in found.ids


def test_a_recursion_that_nobody_can_call_gets_a_step_that_helps():
    lacks_its_board = PYTHON.partition("\n")[2]
    found = report(Source("hw.py", lacks_its_board, {}))
    assert found.ids == {Id.NOT_CHECKED, Id.NEVER_RECURSES, Id.CALL_THE_FUNCTION}


def fail(*_arguments, **_options):
    raise KeyError("planted")


def test_a_fault_while_judging_is_ours_and_no_verdict(monkeypatch):
    monkeypatch.setattr(judge.Judge, "outcome", fail)
    found = report(program("hw.py"))
    assert (found.ids, found.is_checked) == ({Id.OUR_FAULT}, False)
    assert "planted" in found.message


def test_a_fault_while_explaining_is_told_and_leaves_the_verdict(monkeypatch):
    assert report(program("hw.py", *BUG)).places[0] == Line(11)
    monkeypatch.setattr(traced_cases, "first_fault", fail)
    found = report(program("hw.py", *BUG))
    assert (found.outcome, found.case.side) == ("wrong", 4)
    assert Id.OUR_FAULT in found.ids
