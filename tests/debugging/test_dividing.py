"""The recursion's points go to dividing and conquering in any form, and to nothing else."""

import pytest
from conftest import needs
from homework import JAVA_MAIN, PROGRAMS, changed, program

from tromino.debugging.debug import diagnose
from tromino.debugging.findings import Id
from tromino.debugging.requests import Request
from tromino.judges.tasks import Points, Task
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

TASK = Task("{side} {row} {col}", most_side=8, points=Points(60, 40))
READ = (
    "n, x, y = map(int, input().split())\nboard = [[0] * n for _ in range(n)]; board[x][y] = -1\n"
)
SHOW = "for row in board: print(*row)\n"
# For each quadrant: its corner, its taken cell, and whether that is part of the centre piece.
SPLIT = """\
def split(top, left, n, hr, hc):
    h = n // 2
    for q in range(4):
        t, s = top + q // 2 * h, left + q % 2 * h
        if t <= hr < t + h and s <= hc < s + h: yield (t, s, h, hr, hc), False
        else: yield (t, s, h, top + h - 1 + q // 2, left + h - 1 + q % 2), True
"""
LAY = """\
count = 0
def lay(*square):
    global count
    count += 1
    parts = list(split(*square))
    for part, is_new in parts:
        if is_new: board[part[3]][part[4]] = count
    return [part for part, _ in parts if part[2] > 1]
"""
PAINT = "for number, piece in enumerate(pieces, 1):\n    for r, c in piece: board[r][c] = number\n"
LOOPS = "jobs = [(0, 0, n, x, y)]\nwhile jobs: jobs += lay(*jobs.pop())\n"
CENTRE = "[part[3:] for part, is_new in split(*square) if is_new]"

DIVIDING = {
    "returns its pieces": f"""\
def tile(top, left, n, hr, hc):
    square = top, left, n, hr, hc
    if n == 1: return []
    return [{CENTRE}] + [piece for part, _ in split(*square) for piece in tile(*part)]
pieces = tile(0, 0, n, x, y)
{PAINT}""",
    "lists its pieces": f"""\
pieces = []
def tile(top, left, n, hr, hc):
    square = top, left, n, hr, hc
    if n == 1: return
    pieces.append({CENTRE})
    for part, _ in split(*square): tile(*part)
tile(0, 0, n, x, y)
{PAINT}""",
    "yields its pieces": f"""\
def tile(top, left, n, hr, hc):
    square = top, left, n, hr, hc
    if n == 1: return
    yield {CENTRE}
    for part, _ in split(*square): yield from tile(*part)
pieces = tile(0, 0, n, x, y)
{PAINT}""",
    "returns boards": """\
numbers = iter(range(1, 999))
def tile(n, hr, hc, mark):
    if n == 1: return [[mark]]
    new = next(numbers)
    a, b, c, d = (tile(h, r - t, c - s, new if is_new else mark)
                  for (t, s, h, r, c), is_new in split(0, 0, n, hr, hc))
    return [one + other for one, other in [*zip(a, b), *zip(c, d)]]
board = tile(n, x, y, -1)
""",
    "a lambda": "fill = lambda a, b, c, d, e: [fill(*part) for part in lay(a, b, c, d, e)]\n"
    "fill(0, 0, n, x, y)\n",
    "a method with no parameters": """\
class Square:
    def __init__(self, *square): self.square = square
    def tile(self):
        for part in lay(*self.square): Square(*part).tile()
Square(0, 0, n, x, y).tile()
""",
    "an object that returns its pieces": f"""\
class Square:
    def __init__(self, *square): self.top, self.left, self.n, self.hr, self.hc = square
    def tile(self):
        square = self.top, self.left, self.n, self.hr, self.hc
        if self.n == 1: return []
        return [{CENTRE}] + [p for part, _ in split(*square) for p in Square(*part).tile()]
pieces = Square(0, 0, n, x, y).tile()
{PAINT}""",
    "remembers its results": f"""\
import functools
@functools.cache
def tile(n, hr, hc):
    square = 0, 0, n, hr, hc
    if n == 1: return []
    return [{CENTRE}] + [[(t + a, s + b) for a, b in piece]
        for (t, s, h, r, c), _ in split(*square) for piece in tile(h, r - t, c - s)]
pieces = tile(n, x, y)
{PAINT}""",
    "mutual": """\
def tile(a, b, c, d, e): tile_all(lay(a, b, c, d, e))
def tile_all(parts):
    for part in parts: tile(*part)
tile(0, 0, n, x, y)
""",
    "beside a recursion that clears the board": """\
def clear(top, left, m):
    if m == 1: board[top][left] = 0; return
    for q in range(4): clear(top + q // 2 * m // 2, left + q % 2 * m // 2, m // 2)
def tile(a, b, c, d, e):
    for part in lay(a, b, c, d, e): tile(*part)
clear(0, 0, n); board[x][y] = -1
tile(0, 0, n, x, y)
""",
    "after a test call on a larger board": """\
def tile(a, b, c, d, e):
    for part in lay(a, b, c, d, e): tile(*part)
real, board = board, [[0] * 16 for _ in range(16)]
tile(0, 0, 16, 3, 3)
board = real
tile(0, 0, n, x, y)
""",
}
DUMMY = "def rest(m, r, c):\n    if m > 1:\n        for q in range(4): rest(m // 2, r, c)\n"
NOT_DIVIDING = {
    "never called": (DUMMY + LOOPS, Id.NEVER_RUNS),
    "a dummy": (f"{DUMMY}rest(n, 0, 0)\n{LOOPS}", Id.CALLS_IGNORE_THE_HOLE),
    "a dummy that is given the hole": (f"{DUMMY}rest(n, x, y)\n{LOOPS}", Id.CALLS_IGNORE_THE_HOLE),
    "a dummy that works on the hole": (
        changed(DUMMY, "2, r, c)", "2, r // 2, c // 2)") + f"rest(n, x, y)\n{LOOPS}",
        Id.CALLS_ARE_NOT_NEEDED,
    ),
    "a dummy with no numbers": (
        f"def rest(text):\n    if x:\n        text += ''\n"
        f"    if len(text) > 1: rest(text[: len(text) // 2])\nrest('b' * n)\n{LOOPS}",
        Id.CALLS_DO_NOT_BRANCH,
    ),
    "a dummy generator": (
        f"def rest(m):\n    yield m\n    if m > 1: yield from rest(m // 2)\n[*rest(n)]\n{LOOPS}",
        Id.CALLS_IGNORE_THE_HOLE,
    ),
    "a dummy with no parameters": (
        f"def rest():\n    if n < 0: rest()\nrest()\n{LOOPS}",
        Id.DEPTH_IS_NOT_HALVING,
    ),
    "a dummy that holds the loop": (
        "def rest(m, is_first):\n    jobs = [(0, 0, n, x, y)] * is_first\n"
        "    while jobs: jobs += lay(*jobs.pop())\n"
        "    if m > 1:\n        for q in range(4): rest(m // 2, 0)\nrest(n, 1)\n",
        Id.CALLS_ARE_NOT_NEEDED,
    ),
    "a recursive power": (
        f"def two(k): return 2 * two(k - 1) if k else 1\nn = two(n.bit_length() - 1)\n{LOOPS}",
        Id.CALLS_IGNORE_THE_HOLE,
    ),
    "a loop in a wrapper": (
        "def tile(again):\n    if again: return tile(0)\n    jobs = [(0, 0, n, x, y)]\n"
        "    while jobs: jobs += lay(*jobs.pop())\ntile(1)\n",
        Id.DEPTH_IS_NOT_HALVING,
    ),
    "a loop for each level": (
        "def tile(jobs, m):\n    if m > 1: tile([p for job in jobs for p in lay(*job)], m // 2)\n"
        "tile([(0, 0, n, x, y)], n)\n",
        Id.LOOP_LAYS_THE_PIECES,
    ),
    "a loop written as a recursion": (
        "def tile(jobs):\n    if jobs: tile(jobs[1:] + lay(*jobs[0]))\ntile([(0, 0, n, x, y)])\n",
        Id.DEPTH_IS_NOT_HALVING,
    ),
}


def scored(source, task=TASK):
    return diagnose(source, Request(task, every_case=True, cost=False))


def in_python(middle, read=READ):
    return Source("hw.py", read + SPLIT + LAY + middle + SHOW, {})


def reason_of(report):
    """Find the id by its first words, since a Python program's findings arrive worded."""
    note = " ".join(report.notes)
    reasons = {reason for _middle, reason in NOT_DIVIDING.values()}
    return next((one for one in reasons if one.value.partition("{")[0] in note), None)


@pytest.mark.parametrize("name", DIVIDING)
def test_any_form_earns_the_points(name):
    assert scored(in_python(DIVIDING[name])).points == {"output": 60, "recursion": 40}


@pytest.mark.parametrize("name", ["returns its pieces", "yields its pieces", "returns boards"])
def test_any_form_earns_them_in_another_format_too(name):
    source = in_python(DIVIDING[name], changed(READ, "\nboard", "; x -= 1; y -= 1\nboard"))
    assert scored(source).points["recursion"] == 40


@pytest.mark.parametrize("name", NOT_DIVIDING)
def test_other_recursions_earn_nothing_and_are_listed(name):
    middle, reason = NOT_DIVIDING[name]
    found = scored(in_python(middle))
    assert (found.score, found.is_recursion_rejected, reason_of(found)) == (60, True, reason)


def test_one_call_whose_board_is_turned_for_the_other_quadrants():
    """With a base case of 4×4, its only inner call on 8×8 cannot be cut short as it is."""
    text = """\
def tile(n):  # with the hole at the top left
    if n == 2: return [[-1, 1], [1, 1]]
    if n == 4: return [[-1, 1, 2, 2], [1, 1, 3, 2], [4, 3, 3, 5], [4, 4, 5, 5]]
    h, part = n // 2, tile(n // 2)
    board = [[0] * n for _ in range(n)]
    for r in range(h):
        for c in range(h):
            places = (r, c), (h - 1 - r, h + c), (h + r, h - 1 - c), (h + r, h + c)
            for q, (a, b) in enumerate(places):
                board[a][b] = part[r][c] + q * h * h if r + c else n * n if q else -1
    return board
for row in tile(int(input())): print(*row)
"""
    assert scored(Source("hw.py", text, {}), TASK._replace(input="{side}")).score == 100


def test_a_recursion_that_may_copy_a_tiling_is_left_to_the_teacher():
    copy = """\
done, board = board, [[0] * n for _ in range(n)]
def tile(top, left, m, r, c):
    if m == 1: board[top][left] = done[top][left]; return
    for q in range(4): tile(top + q // 2 * m // 2, left + q % 2 * m // 2, m // 2, r, c)
tile(0, 0, n, x, y)
"""
    assert scored(in_python(LOOPS + copy)).points == {"output": 60, "recursion": None}


def test_a_recursion_that_solves_only_2x2_earns_nothing():
    stub = "def tile(m):\n    if m > 2: return tile(2)\n    lay(0, 0, 2, x, y)\ntile(n)\n"
    found = scored(in_python(stub))
    assert (found.points, found.is_recursion_rejected) == ({"output": 20, "recursion": 0}, True)


WRITE = "else board[r][c] = number;"
LISTING = {
    "hw.c": (
        *("count;\n", "count, cells[999], laid;\n", WRITE),
        "else cells[laid++] = number * 256 + r * 16 + c;",
    ),
    "Main.java": (
        *("count;\n", "count, laid, cells[] = new int[999];\n", WRITE),
        "else cells[laid++] = number * 256 + r * 16 + c;",
    ),
}
CALL = "fill(0, 0, n, x, y);"
PAINTING = (
    "for (int i = 0; i < laid; i++) board[cells[i] / 16 % 16][cells[i] % 16] = cells[i] / 256;"
)
BY_LOOPS = """\
    for (int m = n; m > 1; m /= 2) for (int t = 0; t < n; t += m) for (int s = 0; s < n; s += m) {
        int h = m / 2, has = 0;
        for (int i = 0; i < m * m; i++)
            if (board[t + i / m][s + i % m] != 0) has = i / m / h * 2 + i % m / h;
        count++;
        for (int q = 0; q < 4; q++)
            if (q != has) board[t + h - 1 + q / 2][s + h - 1 + q % 2] = count;
    }
"""


@pytest.mark.parametrize("name", LISTING)
def test_listed_pieces_count_only_if_they_are_the_ones_that_are_printed(name):
    assert scored(program(name, *LISTING[name], CALL, CALL + PAINTING)).score == 100
    unused = scored(program(name, *LISTING[name], CALL, CALL + BY_LOOPS))
    assert (unused.score, reason_of(unused)) == (60, Id.CALLS_ARE_NOT_NEEDED)


@pytest.mark.parametrize("name", ["hw.cpp", "Main.java"])
def test_an_object_whose_method_has_no_parameters(name):
    is_java = name == "Main.java"
    fields = "int top, left, n, hr, hc; Square(int a, int b, int c, int d, int e) "
    fields += "{ top = a; left = b; n = c; hr = d; hc = e; } void fill() {"
    make = "new Square" if is_java else "Square"
    source = program(
        name,
        *LISTING["Main.java" if is_java else "hw.c"],
        *("void fill(int top, int left, int n, int hr, int hc) {", f"class Square {{ {fields}"),
        *("{ int top", "{ int top" if is_java else "{ public: int top"),
        *("fill(t, s, h, r, c);\n    }\n}", f"{make}(t, s, h, r, c).fill();\n    }}\n}} }};"),
        *(CALL, f"{make}(0, 0, n, x, y).fill();{PAINTING}"),
    )
    assert scored(source).score == 100


def test_a_lambda_in_java():
    needs("Java")
    head = "static void fill(int top, int left, int n, int hr, int hc) {"
    as_lambda = (
        "interface Filler { void fill(int a, int b, int c, int d, int e); } static Filler filler;"
        "static { filler = (top, left, n, hr, hc) -> {"
    )
    text = changed(
        PROGRAMS["Main.java"],
        *(head, as_lambda, " fill(t,", " filler.fill(t,"),
        *("}\n" + JAVA_MAIN, "}; }\n" + changed(JAVA_MAIN, "fill(", "filler.fill(")),
    )
    assert scored(Source("Main.java", text, {})).score == 100


def test_the_depth_is_told_on_side_4_if_no_case_is_larger():
    task = TASK._replace(most_side=2)
    assert scored(program("hw.c"), task).score == 100
    assert scored(in_python(NOT_DIVIDING["a loop in a wrapper"][0]), task).score == 60


def test_a_drawing_library_need_not_be_installed():
    drawing = "import matplotlib.pyplot as plt\nfrom turtle import *\nforward(9); plt.show()\n"
    assert scored(program("hw.py", "board[x][y] =", drawing + "board[x][y] =")).score == 100


@pytest.mark.parametrize("line", ["import absent", "import pygame; pygame.width() < 9"])
def test_a_library_that_stops_the_output_does_not_cost_the_recursion(line):
    found = scored(program("hw.py", "for row in", f"{line}\nfor row in"))
    assert found.points == {"output": None, "recursion": 40}
