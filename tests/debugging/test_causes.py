"""Where a bug is and what to do next: each mistake that people really make, in each language."""

import pytest
from homework import PYTHON_MAIN, changed, last_report, program, report, running

from tromino import limits
from tromino.debugging.findings import Id
from tromino.debugging.requests import Request
from tromino.judges.demands import Demands
from tromino.judges.tasks import Task
from tromino.model.piece import CORNERS
from tromino.programs.runs import Feed, Line
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

LANGUAGES = ["hw.py", "hw.c", "Main.java"]


def found(name, python, braces):
    return last_report(program(name, *(python if name == "hw.py" else braces)))


# The changes for Python, those for C and Java, the advice, and its line.
MISTAKES = {
    "the counter is read late": (
        ("= number\n", "= count\n"),
        ("= number;", "= count;"),
        Id.KEEP_THE_NUMBER,
        10,
    ),
    "the counter is not incremented": (
        ("count += 1; number = count", "number = count + 0; number = count", "], 0", "], 1"),
        ("++count", "count", "[16], count", "[16], count = 1"),
        Id.INCREMENT_THE_COUNTER,
        5,
    ),
    "the size is the number": (
        ("= number\n", "= n\n"),
        ("= number;", "= n;"),
        Id.USE_A_COUNTER,
        10,
    ),
    "a midpoint lacks its offset": (
        ("left + h - 1 + q % 2", "h - 1 + q % 2"),
        ("left + h - 1 + q % 2", "h - 1 + q % 2"),
        Id.CHECK_OFFSET,
        8,
    ),
    "the hole goes to every quadrant": (
        ("h, r, c)", "h, hr, hc)"),
        ("h, r, c)", "h, hr, hc)"),
        Id.HOLE_PASSED_TO_ALL,
        11,
    ),
    "the size is not halved": (
        ("s, h, r, c)", "s, n, r, c)"),
        ("s, h, r, c)", "s, n, r, c)"),
        Id.CHECK_HALVING,
        11,
    ),
    "the base case is missing": (
        ("    if n == 1: return\n", "\n"),
        ("    if (n == 1) return;", ""),
        Id.ADD_A_BASE_CASE,
        5,
    ),
    "the base case never holds": (
        ("n == 1", "n == -1"),
        ("n == 1", "n == -1"),
        Id.CHECK_BASE_CASE,
        4,
    ),
    "the base case is too early": (
        ("n == 1", "n <= 2"),
        ("n == 1", "n <= 2"),
        Id.CHECK_BASE_CASE,
        4,
    ),
}


@pytest.mark.parametrize("name", LANGUAGES)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_with_its_line(mistake, name):
    python, braces, advice, line = MISTAKES[mistake]
    finding = found(name, python, braces)
    assert (finding.advice.id, finding.places[0]) == (advice, Line(line))
    assert finding.is_confirmed


@pytest.mark.parametrize("task", [None, Task(input="{side} {row} {col}")])
@pytest.mark.parametrize("read", ["n, &x, &y", "&n, x, y"])
def test_scanf_with_no_ampersand_is_named_and_never_passes(read, task):
    changes = "int n, x, y;", "int n = 0, x = 0, y = 0;", "&n, &x, &y", read
    finding = last_report(program("hw.c", *changes), Request(task, most_side=8))
    assert (finding.advice.id, finding.places[0]) == (Id.LACKS_AN_ADDRESS, Line(16))
    assert finding.is_confirmed


def test_a_constant_in_scanf_is_not_called_a_compile_error():
    source = program("hw.c", "<stdio.h>", "<stdio.h>\n#define N 4", "&n, &x", "N, &x")
    assert report(source).cause != "compile-error"


def test_the_size_that_scanf_s_takes_with_a_text_needs_no_ampersand():
    reading = 'char word[9]; int size = 9; sscanf_s("a", "%s", word, size); *(int *)0 = 1;'
    assert last_report(program("hw.c", "int n, x, y;", "int n, x, y; " + reading)).advice is None


def test_a_function_that_the_linker_lacks_has_the_line_of_its_call():
    assert report(program("hw.c", "printf(", "print(")).places == (Line(20),)


def test_a_name_that_std_has_too_is_told_to_be_changed():
    finding = report(program("hw.cpp", "<stdio.h>", "<bits/stdc++.h>\nusing namespace std;"))
    assert Id.NAME_IN_LIBRARY(name="count") in finding.findings


def test_a_piece_0_that_the_task_demands_is_not_blamed_for_a_wrong_call():
    source = program("hw.c", "++count", "count++", "fill(t, s,", "fill(t, left,")
    task = Task(input="{side} {row} {col}", demands=Demands(order=CORNERS, first_number=0))
    assert report(source, Request(task, most_side=8)).case.side == 4


def test_a_wrong_call_is_told_what_to_pass():
    finding = report(program("hw.c", "fill(t, s,", "fill(t, q == 3 ? left : s,"))
    assert "Line 11 calls fill(top=2, left=0, n=2, hr=2, hc=2) for quadrant 4" in finding.message
    assert "It should pass left=2." in finding.message


def test_a_wrong_write_shows_the_call_and_the_test_that_decided_it():
    finding = report(program("hw.py", "s <= hc", "s < hc"))
    call = "fill(top=0, left=0, n=2, hr=0, hc=0)"
    test = "t <= hr < t + h and s < hc < s + h"
    assert Id.IN_CALL_WHERE_FALSE(call=call, test=test) in finding.findings


def test_the_hole_is_not_passed_down():
    centre = "top + h - 1 + q // 2, left + h - 1 + q % 2"
    finding = report(program("hw.py", "r, c = hr, hc", f"r, c = (hr, hc) if q else ({centre})"))
    assert (finding.advice.id, finding.places[0]) == (Id.CHECK_ARGUMENTS, Line(11))


@pytest.mark.parametrize(
    "changes",
    [
        ("int number = ++count,", "number++; int", "r, c);", "r, c, number);"),
        ("int number = ++count,", "int", "r, c);", "r, c, number + 1 + q);"),
    ],
    ids=["incremented in the call", "a sum for each quadrant"],
)
def test_a_number_that_is_passed_by_value_gets_a_counter(changes):
    passed = "int hc)", "int hc, int number)", "n, x, y);\n    for", "n, x, y, 1);\n    for"
    finding = last_report(program("hw.c", *passed, *changes))
    assert (finding.advice.id, finding.cause) == (Id.USE_A_COUNTER, "reused-number")
    assert finding.is_confirmed


def test_a_counter_that_starts_anew_in_each_call_is_told_to_be_shared():
    finding = last_report(program("hw.py", "global count", "count = 0"))
    assert finding.advice.id is Id.USE_A_COUNTER


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("hw.c", ("= number;", "= ++count;")), ("hw.py", ("= number\n", "= number + (q == 3)\n"))],
)
def test_a_wrong_number_within_one_piece_is_not_blamed_on_inner_calls(name, wrong):
    finding = last_report(program(name, *wrong))
    assert finding.places[0] == Line(10)
    assert Id.KEEP_THE_NUMBER not in finding.ids


def test_rows_that_are_one_list():
    finding = last_report(program("hw.py", "[[0] * 16 for _ in range(16)]", "[[0] * 16] * 16"))
    assert (finding.advice.id, finding.places[0]) == (Id.MAKE_OWN_ROWS, Line(1))
    assert finding.is_confirmed


def test_a_vector_is_passed_by_value():
    vector = "std::vector<std::vector<int>>"
    source = program(
        "hw.cpp",
        *("<stdio.h>\nint board[16][16], count;", "<vector>\n#include <cstdio>\nint count;"),
        *("void fill(", f"void fill({vector} board, ", "fill(t,", "fill(board, t,"),
        *("fill(0,", "fill(board, 0,"),
        *("board[x][y] =", f"{vector} board(n, std::vector<int>(n)); board[x][y] ="),
    )
    finding = report(source)
    assert (finding.cause, finding.places[0]) == ("copied-board", Line(4))
    assert finding.advice == Id.BOARD_BY_VALUE(name="board", line=Line(4), sign="&")


SLICES = """\
import numpy
count = 0
def fill(part, n, hr, hc):
    global count
    if n == 1: return
    count += 1; number = count; h = n // 2
    for t, s in (0, 0), (0, h), (h, 0), (h, h):
        r, c = h - 1 + t // h, h - 1 + s // h
        if t <= hr < t + h and s <= hc < s + h: r, c = hr, hc
        else: part[r][c] = number
        fill([row[s : s + h] for row in part[t : t + h]], h, r - t, c - s)
n, x, y = map(int, input().split())
board = [[0] * n for _ in range(n)]
board[x][y] = -1
fill(board, n, x, y)
for row in board: print(*row)
"""


def test_a_slice_is_a_copy():
    finding = report(Source("hw.py", SLICES, {}))
    assert (finding.advice.id, finding.places[0]) == (Id.BOARD_COPIED, Line(11))


def test_a_view_is_no_copy():
    views = SLICES.replace("[row[s : s + h] for row in part[t : t + h]]", "part[t:t+h, s:s+h]")
    views = views.replace("[[0] * n for _ in range(n)]", "numpy.zeros((n, n), int)")
    assert report(Source("hw.py", views, {})).valid
    assert report(Source("hw.py", views.replace("c - s)", "0)"), {})).cause != "copied-board"


def test_a_slash_makes_a_float():
    finding = report(program("hw.py", "h = n // 2", "h = n / 2"))
    assert finding.advice == Id.DIVIDES_TO_FLOAT(code="n / 2", line=Line(5), sign="//")
    assert finding.places[0] == Line(5)


FILLS_ALL = """if (n <= 4) { count++;
        for (int i = 0; i < n * n; i++)
            if (!board[top + i / n][left + i % n]) board[top + i / n][left + i % n] = count;
        return; }"""


def test_a_base_case_that_fills_four_by_four_is_too_early():
    finding = last_report(program("hw.c", "if (n == 1) return;", FILLS_ALL))
    assert (finding.cause, finding.places[0]) == ("base-case", Line(4))


SKELETON = """\
board, count = [[0] * 16 for _ in range(16)], 0
def fill(top, left, n, hr, hc):
    if n == 2:
        for r in top, top + 1:
            for c in left, left + 1:
                if (r, c) != (hr, hc): board[r][c] = 1
        return
    for r in n // 2 - 1, n // 2:
        for c in n // 2 - 1, n // 2:
            if (r >= n // 2, c >= n // 2) != (hr >= n // 2, hc >= n // 2): board[r][c] = 1
    pass  # the four quadrants
"""


def test_a_skeleton_is_not_told_that_its_base_case_is_wrong():
    finding = report(Source("hw.py", SKELETON + PYTHON_MAIN, {}))
    assert (finding.cause, finding.places[0]) == ("no-recursion", Line(11))
    assert finding.advice.id is Id.ONLY_THE_CENTRE


@pytest.mark.parametrize("name", ["hw.c", "Main.java"])
def test_a_wrong_step_is_named_though_the_program_then_never_ends(name, monkeypatch):
    monkeypatch.setattr(limits, "CASE_SECONDS", 1.0 if name == "Main.java" else 0.2)
    hangs = "board[r][c] = number;", "{ board[r][c] = number; while (board[hr][hc] > 0) r++; }"
    finding = report(program(name, "hc < s + h", "hc < s + h && q != 0", *hangs))
    assert finding.outcome == "timeout"
    wrong_write = Id.WRONG_WRITE(line=Line(10), number="1", cell=(0, 0))
    assert finding.findings[:2] == (wrong_write, Id.ON_THE_HOLE())


def test_a_loop_without_end_is_named(monkeypatch):
    monkeypatch.setattr(limits, "CASE_SECONDS", 0.2)
    finding = report(
        program("hw.c", "    for (int q", "    while (h < 2) number++;\n    for (int q")
    )
    assert finding.advice == Id.ENDLESS_LOOP(line=Line(6))


def test_a_base_case_in_other_terms_is_not_called_missing():
    finding = report(program("hw.py", "if n == 1: return", "if n + board[0][0] == -9: return"))
    assert Id.CALL_BELOW_ONE in finding.ids
    assert Id.NO_BASE_CASE not in finding.ids


def test_numbers_that_differ_within_a_piece_are_no_codes_for_its_cells():
    assert not report(program("hw.py", "= number\n", "= n + q\n")).valid


def test_a_piece_that_lies_one_cell_off_is_not_blamed_on_the_print():
    source = program("hw.c", "h - 1 + q / 2", "h + q / 2", "h - 1 + q % 2", "h + q % 2")
    finding = report(source, Request(Task("{side} {row} {col}"), most_side=8))
    assert Id.MISPRINTED not in finding.ids
    assert Id.COUNTS_FROM_ELSEWHERE not in finding.ids
    assert finding.places[0] == Line(10)


def test_a_counter_that_lacks_its_global():
    finding = report(program("hw.py", "    global count\n", ""))
    assert finding.advice == Id.LACKS_GLOBAL(line=Line(4), name="count", code="global count")


def test_a_local_that_no_branch_set_does_not_lack_a_global():
    finding = report(program("hw.py", "if n == 1: return", "if n == 1: x = 0\n    if x: return"))
    assert "UnboundLocalError" in finding.message
    assert Id.LACKS_GLOBAL not in finding.ids


FROM_ONE = """\
def fill(top, left, n):
    global count
    count += 1; h = n // 2
    for q in range(4):
        t, s = top + q // 2 * h, left + q % 2 * h
        if not any(board[t + i][s + j] for i in range(h) for j in range(h)):
            board[top + h - 1 + q // 2][left + h - 1 + q % 2] = count
    for q in range(4): fill(top + q // 2 * h, left + q % 2 * h, h)
n, x, y = map(int, input().split())
board, count = [[0] * (n + 1) for _ in range(n + 1)], 0
board[x][y] = -1
fill(1, 1, n)
for row in board[1:]: print(*row[1:])
"""


def test_writes_below_the_smallest_square_do_not_hide_that_a_board_counts_from_one():
    finding = report(Source("hw.py", FROM_ONE, {}))
    assert "{row1} {col1}" in finding.convention
    assert Id.CALL_BELOW_ONE in finding.ids


@pytest.mark.parametrize("name", LANGUAGES)
def test_the_first_call_gets_another_hole_than_is_marked(name):
    finding = report(program(name, "fill(0, 0, n, x, y)", "fill(0, 0, n, y, x)"))
    assert finding.advice == Id.TWO_HOLES(cell=(0, 1), line=finding.places[0], taken=(1, 0))


def test_a_cell_that_went_through_a_list_is_followed_back():
    changes = "h = n // 2", "h = n // 2; cells = []"
    changes += "else: board[r][c] = number", "else: cells.append((r, left))"
    changes += (
        "fill(t, s, h, r, c)",
        "fill(t, s, h, r, c)\n    for i, j in cells: board[i][j] = number",
    )
    assert Line(10) in report(program("hw.py", *changes)).places


# Each 1×1 call writes on its own cell, and the centre pieces are then written over those.
WRITES_TWICE = """\
board, count = [[0] * 16 for _ in range(16)], 1
def fill(top, left, n, hr, hc):
    global count
    if n == 1: board[top][left] = count; return
    h, centre = n // 2, []
    for q in range(4):
        t, s = top + q // 2 * h, left + q % 2 * h
        r, c = top + h - 1 + q // 2, left + h - 1 + q % 2
        if t <= hr < t + h and s <= hc < s + h: r, c = hr, hc
        else: centre.append((r, c))
        fill(t, s, h, r, c)
    for r, c in centre: board[r][c] = count
    count += 1
n, x, y = map(int, input().split())
fill(0, 0, n, x, y)
board[x][y] = -1
for row in board[:n]: print(*row[:n])
"""


def test_a_cell_that_is_not_written_over_is_not_blamed_on_the_counter():
    text = changed(WRITES_TWICE, "board[r][c] = count", "board[r][c - (r > c)] = count")
    finding = last_report(Source("hw.py", text, {}))
    assert finding.places[0] == Line(12)
    assert not finding.ids & {Id.USE_A_COUNTER, Id.INCREMENT_THE_COUNTER, Id.KEEP_THE_NUMBER}


def test_rows_and_columns_are_told_apart_with_no_write_in_the_trace():
    changes = "else board[r][c] = number;", "else *(&board[0][0] + 16 * c + r) = 1;"
    changes += "    board[x][y] = -1;\n", "", "fill(0, 0, n, x, y)", "fill(0, 0, n, y, x)"
    finding = report(program("hw.c", *changes))
    assert finding.convention.endswith('"{side} {row} {col}".')
    assert finding.cause != "misplaced-hole"
    assert Line(10) in finding.places


def test_a_repeated_number_on_four_by_four_is_no_colour():
    text = """\
def fill(top, left, n, hr, hc):
    global count
    h = n // 2
    cells = [(top + h - 1 + q // 2, left + h - 1 + q % 2) for q in range(4)]
    own = 2 * (hr >= top + h) + (hc >= left + h)
    for q in range(4):
        if q != own: board[cells[q][0]][cells[q][1]] = count
    if n == 2: count += 1; return
    cells[own] = hr, hc
    for q in range(4): fill(top + q // 2 * h, left + q % 2 * h, h, *cells[q])
board, count = [[0] * 4 for _ in range(4)], 1
fill(0, 0, 4, 1, 2)
for row in board: print(*row)
"""
    assert report(Source("hw.py", text, {})).cause == "reused-number"


def test_a_board_of_new_rows_is_traced_and_its_loose_delete_is_no_cause():
    rows = "board = new int*[n];\n    for (int i = 0; i < n; i++) board[i] = new int[n]();\n    "
    changes = "int board[16][16]", "int **board", "board[x][y] = -1", rows + "board[x][y] = -1"
    changes += "return 0;", "delete board;", "hc < s + h", "hc <= s + h"
    text = changed(program("hw.c").text, *changes)
    with running(Source("hw.cpp", text, {})) as built:
        assert built.bad_access(Feed(2, "2 0 0\n")) is None
    assert report(Source("hw.cpp", text, {})).cause == "missed-write"
