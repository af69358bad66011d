"""One class on one assignment: its points, the slips that are named, and the list to review."""

import csv
import json
import subprocess
from pathlib import Path

import pytest
from conftest import TROMINO
from homework import PYTHON, PYTHON_MAIN, changed, program, report

import tromino
from tromino.debugging.debug import diagnose
from tromino.debugging.requests import Request
from tromino.judges.demands import Demands
from tromino.judges.tasks import Points, Task
from tromino.programs.probe import why_no_sandbox

pytestmark = pytest.mark.long

ASSIGNMENT = """\
input = "{k}\\n{row1} {col1}"
max_side = 8
hole_mark = "-1"
labels = "numbers"
[points]
output = 70
recursion = 30
"""
READING = "n = 2 ** int(input()); x, y = (int(word) - 1 for word in input().split())"
RIGHT = changed(PYTHON + PYTHON_MAIN, "n, x, y = map(int, input().split())", READING)
FROM_0 = changed(RIGHT, " - 1 for", " for")
BUG = "fill(t, s,", "fill(t, left,"
LIBRARY = f"import tromino\n{READING}\nprint(tromino.tile(n, (x, y)))\n"
WRAPPED = changed(
    RIGHT,
    *(
        "def fill(",
        "def lay(",
        "        fill(t, s, h, r, c)",
        "        jobs.append((t, s, h, r, c))",
    ),
    "fill(0, 0, n, x, y)",
    "def fill(n):\n    while jobs: lay(*jobs.pop())\n    if n > 1: fill(n // 2); fill(n // 2)\n"
    "jobs = [(0, 0, n, x, y)]\nfill(n)",
)
CLASS = {
    "right": RIGHT,
    "renamed": "# Mine.\n" + changed(RIGHT, "board", "grid", "fill", "cover", " // ", "//"),
    "alike": changed(RIGHT, "count += 1", "count = count + 1"),
    "from-0": FROM_0,
    "from-0-and-a-bug": changed(FROM_0, *BUG),
    "other-mark": changed(RIGHT, "= -1", "= 'X'"),
    "bug": changed(RIGHT, *BUG),
    "small-array": RIGHT.replace("16", "4"),
    "no-print": changed(RIGHT, "print(*row[:n])", "pass"),
    "sample": "print('2 -1 3 3\\n2 2 1 3\\n4 1 1 5\\n4 4 5 5')",
    "sample-and-unused": PYTHON + "print('2 -1 3 3\\n2 2 1 3\\n4 1 1 5\\n4 4 5 5')",
    "library": LIBRARY,
    "generator": changed(
        RIGHT,
        "  fill(t, s,",
        "  yield from fill(t, s,",
        "fill(0, 0, n, x, y)",
        "[*fill(0, 0, n, x, y)]",
    ),
    "wrapped": WRAPPED,
    "syntax": "def f(:",
}
# By the statement's rule: 70 or 30 times the mean, over three sides, of the share that passes.
EXPECTED = {
    "right": (70, 30, ["same-as-classmate"]),
    "renamed": (70, 30, ["same-as-classmate"]),
    "alike": (70, 30, []),
    "from-0": (0, 30, ["other-format"]),
    "from-0-and-a-bug": (0, 0, ["unusual-recursion"]),
    "other-mark": (0, 30, ["other-format"]),
    "bug": (23.3, 0, []),
    "small-array": (46.7, 20, []),
    "no-print": (0, 30, []),
    "sample": (1.5, 0, ["no-recursion", "samples-only"]),
    "sample-and-unused": (1.5, 0, ["unusual-recursion", "samples-only"]),
    "library": (0, 0, ["imports-tromino", "no-recursion", "other-format"]),  # it prints X
    "generator": (70, 30, []),
    "wrapped": (70, 0, ["unusual-recursion"]),
    "syntax": (0, 0, ["does-not-compile"]),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "class").mkdir()
    (folder / "hw.toml").write_text(ASSIGNMENT)
    for name, text in CLASS.items():
        (folder / "class" / f"{name}.py").write_text(text)
    return folder


def mark(folder, *words):
    command = [*TROMINO, "mark", "--assignment", "hw.toml", *words]
    if why_no_sandbox():
        command.append("--no-sandbox")
    ran = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return ran.stdout.decode(errors="replace")


def test_a_class(folder):
    out = mark(folder, "class", "--json", "--fix", "-o", "marks.csv", "--feedback", "notes")
    marks = {Path(m["student"]).stem: m for m in map(json.loads, out.splitlines())}
    assert {name: (*m["points"].values(), m["review"]) for name, m in marks.items()} == EXPECTED
    assert marks["right"]["same_as"] == ["renamed.py"]
    for name, marked in marks.items():
        output, recursion, _review = EXPECTED[name]
        assert marked["score"] == (None if recursion is None else round(output + recursion, 1))
        alone = tromino.debug(folder / f"class/{name}.py", assignment=folder / "hw.toml").to_dict()
        assert alone == {key: marked[key] for key in alone}, name

    with (folder / "marks.csv").open(encoding="utf-8-sig") as stream:
        rows = {row["name"]: row for row in csv.DictReader(stream)}
    released = slice(13, 18)  # scripts count on their places
    assert list(rows["bug.py"])[released][:2] == ["message", "notes"]
    assert list(rows["bug.py"].values())[released][2:] == ["23.3", "0.0", ""]
    assert rows["bug.py"]["smallest failing case"] == "4×4 (1, 1)"
    assert "same as right.py" in rows["renamed.py"]["to review"]
    page = (folder / "notes/bug.html").read_text(encoding="utf-8")
    assert "Output: 70 × (4/4 + 0/16 + 0/64) / 3 = 23.3" in page
    assert "right.py" not in (folder / "notes/renamed.html").read_text(encoding="utf-8")


def test_one_file_is_a_class_and_its_review_is_on_the_terminal(folder):
    assert "  from-0.py: it is right, but in another format" in mark(folder, "class/from-0.py")


def test_with_no_points_the_score_is_that_of_the_template(run):
    Path("hw.toml").write_text('input = "{k}\\n{row1} {col1}"\nmax_side = 8')
    Path("hw.py").write_text(CLASS["bug"])
    stated = "--input", "{k}\\n{row1} {col1}", "--max-side", "8"
    for words in ("--assignment", "hw.toml"), stated:
        assert json.loads(run("debug", "hw.py", "--json", *words).out)["score"] == 33.3


def test_an_option_that_changes_the_assignment_is_noted(run):
    Path("hw.toml").write_text(ASSIGNMENT)
    Path("hw.py").write_text(RIGHT)
    out = run(
        "debug", "hw.py", "--assignment", "hw.toml", "--max-side", "2", "--order", "1,2,3,4"
    ).out
    assert out.startswith("Score: 100 of 100.\n  Output: 70 × (4/4) / 1 = 70\n")
    assert "not its own score" in out
    assert run("debug", "hw.py", "--assignment", "hw.toml", "--input", "{k}").status == 2


def test_starters_that_are_handed_in_as_they_are_are_no_copies(run):
    Path("hw.toml").write_text(ASSIGNMENT)
    run("assignment", "hw.toml", "-o", "out")
    Path("class").mkdir()
    for name in "kim", "lee":
        Path(f"class/{name}.py").write_bytes(Path("out/hw.py").read_bytes())
        Path(f"class/{name}-empty.py").write_text("# to do")
    assert (
        "the same as" not in run("mark", "class", "--assignment", "hw.toml", "--max-side", "2").out
    )


@pytest.mark.parametrize("name", ["hw.c", "Main.java"])
def test_copies_in_other_languages(run, name):
    source, suffix = program(name).text, Path(name).suffix
    texts = {
        "a": source,
        "b": "/* Mine. */\n" + changed(source, "board", "grid", "; ", ";  // here\n"),
        "c": changed(source, "n == 1", "n <= 1"),
    }
    Path("class").mkdir()
    for student, text in texts.items():
        Path("class", student + suffix).write_text(text)
    out = run("mark", "class", "--input", "{side} {row} {col}", "--max-side", "2", "--json").out
    same = [mark["same_as"] for mark in map(json.loads, out.splitlines())]
    assert same == [[f"b{suffix}"], [f"a{suffix}"], []]


OWN_READING = 'scanf("%d %d %d", &n, &x, &y);'
SLIPS = {
    "from 0": ("{side} {row1} {col1}", (), "It counts from 0; this homework counts from 1."),
    "from 1": ("{side} {row} {col}", (OWN_READING, OWN_READING + "x--; y--;"), "It counts from 1;"),
    "the column first": ("{side} {col} {row}", (), "gives the column first"),
    "from the bottom": ("{side} {up} {col}", (), "counts them from the bottom"),
    "an exponent": ("{k} {row} {col}", (), "It reads the side;"),
    "the size last": ("{row} {col} {side}", (), "That is not how this homework gives a case."),
    "no print too": (
        "{side} {row1} {col1}",
        ('printf("%d ", board[i][j])', "{}"),
        "prints no board",
    ),
    "literals": ("{side} {row} {col}", (OWN_READING, "n = 8; x = 1; y = 2;"), "a board of side 8"),
    "its own hole": (
        "{side} {row} {col}",
        (OWN_READING, 'scanf("%d", &n); x = y = 0;'),
        "own hole",
    ),
}


@pytest.mark.parametrize(("template", "changes", "words"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_named_and_no_line_is(template, changes, words):
    task = Task(template, most_side=8, points=Points(70, 30))
    found = report(program("hw.c", *changes), Request(task, every_case=True))
    assert words in found.message
    assert found.places == ()
    assert found.points["recursion"] == 30
    assert found.is_right_its_own_way


def test_a_bug_behind_a_slip_is_found_in_the_programs_own_format():
    found = report(program("hw.c", *BUG), Request(Task("{side} {row1} {col1}"), most_side=8))
    assert found.message.startswith("It counts from 0")
    assert (found.cause, found.places[0].number) == ("wrong-call", 11)


def test_a_program_that_goes_wrong_only_on_a_large_side_is_right_in_no_format():
    source = program("hw.c", "fill(t, s, h, r, c)", "fill(t, s, h, r, s == 12 ? s : c)")
    found = report(source, Request(Task("{side} {row1} {col1}"), most_side=16))
    assert "goes wrong too, on side 16" in found.message
    assert not found.is_right_its_own_way


def test_the_sides_that_a_recursion_cannot_be_given_earn_nothing():
    task = Task("{side} {row} {col}", most_side=8, points=Points(0, 100))
    source = program("hw.c", OWN_READING, "n = 4; x = 1; y = 2;", "[16][16]", "[4][4]")
    assert report(source, Request(task, every_case=True)).score == 66.7


def test_a_recursion_that_crashes_before_its_first_write_earns_0():
    task = Task("{side} {row} {col}", most_side=4, points=Points(70, 30))
    source = program("hw.py", "h = n // 2", "h = n / 2")
    assert report(source, Request(task, every_case=True)).points == {"output": 0, "recursion": 0}


def test_pieces_that_are_lost_on_copies_of_the_board_earn_nothing():
    by_value = (
        *("int board[16][16], count;", "struct Board { int at[16][16]; } b; int count;"),
        *("void fill(", "void fill(Board b, ", "fill(t,", "fill(b, t,", "fill(0,", "fill(b, 0,"),
        *("board[", "b.at["),
    )
    task = Task("{side} {row} {col}", most_side=8, points=Points(0, 100))
    assert report(program("hw.cpp", *by_value), Request(task, every_case=True)).score == 0


def test_a_print_in_other_labels_is_not_taken_for_a_slip_in_the_input():
    """Its memory is the transpose of its print, and no label shows that."""
    changes = (
        'printf("%d ", board[i][j])',
        """printf("%c ", board[j][i] < 0 ? '*' : 'a' + board[j][i])""",
    )
    demands = Demands(labels=tuple("PQRS"))
    task = Task("{side} {col} {row}", demands=demands, most_side=4, points=Points(70, 30))
    found = report(program("hw.c", *changes), Request(task, every_case=True))
    assert found.score == 30
    assert found.message.startswith("Its pieces are right, but not labelled")


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("hw.py", ("fill(t,", "later(fill, t,", "def fill", "def later(f, *a): f(*a)\ndef fill")),
        (
            "hw.cpp",
            (
                *("void fill(", "auto fill = [](auto &self, ", "int hc) {", "int hc) -> void {"),
                *("fill(t,", "self(self, t,", "fill(0,", "fill(fill, 0,", "}\nint m", "};\nint m"),
            ),
        ),
    ],
    ids=["passed to a helper", "a lambda that is passed itself"],
)
def test_a_recursion_through_a_name_that_is_passed_on_earns_its_points(name, changes):
    task = Task("{side} {row} {col}", most_side=4, points=Points(70, 30))
    found = report(program(name, *changes), Request(task, every_case=True))
    assert found.points == {"output": 70, "recursion": 30}


def test_the_whole_handout_may_be_handed_in(run):
    Path("hw.toml").write_text(ASSIGNMENT)
    for student in "kim", "lee":
        run("--lang", "ko", "assignment", "hw.toml", "-o", f"class/{student}")
        Path(f"class/{student}/hw.py").write_text(RIGHT)
    out = run("mark", "class", "--assignment", "hw.toml", "--max-side", "2", "--json").out
    assert [json.loads(line)["score"] for line in out.splitlines()] == [100, 100]


@pytest.mark.parametrize(
    "changes",
    [(OWN_READING, OWN_READING + "x--;"), (OWN_READING, OWN_READING + "x--; y = x;")],
    ids=["one of two is not lowered", "the row twice"],
)
def test_a_bug_in_reading_the_hole_is_no_format(changes):
    found = report(program("hw.c", *changes), Request(Task("{side} {row1} {col1}"), most_side=8))
    assert "{a}" not in found.message
    assert found.cause != "wrong-format"
    assert not found.is_right_its_own_way


def test_a_first_call_from_0_on_a_board_from_1_is_no_format():
    changes = "i = 0; i < n", "i = 1; i <= n", "j = 0; j < n", "j = 1; j <= n"
    found = report(program("hw.c", *changes), Request(Task("{side} {row1} {col1}"), most_side=8))
    assert "It counts from" not in found.message


def test_a_wrong_code_is_a_bug_but_other_codes_are_a_format():
    gap = "int number = 1 + 2 * (hr >= top + n / 2) + (hc >= left + n / 2), h"
    right = program("hw.c", "int number = ++count, h", gap)
    wrong = right._replace(text=changed(right.text, "hc >= left + n", "hc >= n"))

    def held_to(codes, source):
        task = Task("{side} {row} {col}", demands=Demands(labels=tuple(codes)), most_side=8)
        return diagnose(source, Request(task))

    assert held_to("1234", right).valid
    assert held_to("4321", right).is_right_its_own_way
    found = held_to("1234", wrong)
    assert found.cause == "wrong-label"
    assert not found.is_right_its_own_way
    assert "what is printed is not" not in found.message


def test_a_print_that_is_right_in_its_own_format_outweighs_a_trace_that_is_not():
    """It writes on its hole too, and prints a mark there."""
    changes = (
        *(
            "{ r = hr; c = hc; }",
            "{ r = hr; c = hc; if (n == 2 && board[r][c] < 0) board[r][c] = number; }",
        ),
        *("board[i][j])", "i == x && j == y ? -1 : board[i][j])"),
    )
    task = Task("{side} {row1} {col1}", most_side=4, points=Points(70, 30))
    assert report(program("hw.c", *changes), Request(task, every_case=True)).score == 30
