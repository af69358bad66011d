"""What the site's Python answers, asked without a browser."""

import base64
import json
from pathlib import Path

import pytest
from classroom import zipped
from conftest import EXAMPLES
from homework import PROGRAMS, PYTHON, PYTHON_MAIN, changed

import tromino
from tromino import limits
from tromino.programs.sources import Source
from tromino.web import differences, worker
from tromino.web.pasted import file_name_for

RIGHT = PYTHON + PYTHON_MAIN
TOML = b"""input = "{side} {row} {col}"
max_side = 4
hole_mark = "-1"
[points]
output = 70
recursion = 30
"""


def ask(question, **body):
    """The last report, or else the last reply."""
    early = []
    last = json.loads(worker.answer(question, json.dumps(body), "en", lambda *a: early.append(a)))
    reports = [json.loads(text)["report"] for kind, text in early if kind == "early"]
    return reports[-1] if reports else last


def opened(files):
    """As the page opens them: packed, and then read. Or else the refusal."""
    reply = ask("pack", files={n: base64.b64encode(data).decode() for n, data in files.items()})
    if "packed" not in reply:
        return reply
    return reply | ask("assignment", **reply, **ask("format", **reply))


CHANGES = {
    "right": (),
    "wrong call": ("fill(t, s,", "fill(t, left,"),
    "other mark": ("= -1", "= -2"),
    "other format": ("board[x][y]", "x, y = y, x; board[x][y]"),
    "one side": ("if n == 1", "if n == 1 or top == 2"),
    "waits for Enter": ("row[:n])", "row[:n])\ninput()"),
    "asks for ever": ("row[:n])", "row[:n])\nwhile 1:\n try: input()\n except: print('again')"),
    "does not compile": ("def fill", "df fill"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", CHANGES)
def test_the_score_is_the_one_that_a_process_earns(name, tmp_path):
    code = changed(RIGHT, *CHANGES[name])
    (tmp_path / "hw.toml").write_bytes(TOML)
    (tmp_path / "hw.py").write_text(code)
    score = tromino.debug(tmp_path / "hw.py", assignment=tmp_path / "hw.toml").score
    report = ask("debug", code=code, assignment=opened({"hw.toml": TOML})["packed"])
    assert report["score"][0] == f"Score: {score:g} of 100."
    assert report["tone"] == ("good" if score == 100 else "bad")


def test_every_small_case_of_an_assignment_can_be_replayed():
    report = ask("debug", code=RIGHT, assignment=opened({"hw.toml": TOML})["packed"])
    assert len(report["cases"]) == 2**2 + 4**2


@pytest.mark.parametrize("line", ["import absent", "import time; time.sleep(9)"])
def test_a_score_that_a_process_may_not_earn_is_in_doubt(line):
    report = ask("debug", code=f"{line}\n{RIGHT}", assignment=opened({"hw.toml": TOML})["packed"])
    assert "The teacher may get another" in report["score"][0]
    assert report["tone"] == "unsure"


def test_no_message_names_what_a_visitor_lacks():
    lacking = ask("debug", code="import absent\nprint(absent.board[1] // 0 / None.x)")
    assert "standard library and NumPy" in lacking["message"]
    fits_a_judge = changed(RIGHT, "n, x, y = map(int, input().split())", JUDGES_INPUT)
    assert "tromino debug" not in " ".join(ask("debug", code=fits_a_judge)["remarks"])


JUDGES_INPUT = "n = 2 ** int(input()); y, x = map(int, input().split()); x, y = n - x, y - 1"


def test_a_zip_of_the_handout_is_the_assignment(run):
    assert run("assignment", EXAMPLES / "function-python/hw.toml", "-o", "과제").status == 0
    files = {path.as_posix(): path.read_bytes() for path in Path("과제").rglob("*.*")}
    loose = {Path(name).name: data for name, data in files.items()}
    from_zip = opened({"handout.zip": zipped({**files, "__MACOSX/._hw.toml": b""})})
    assert from_zip == opened(loose)
    assert [starter["name"] for starter in from_zip["starters"]] == ["tiling.py"]
    assert "Hand in only the code that it calls" in from_zip["statement"]
    assert "tromino debug" not in from_zip["statement"]


def test_a_file_from_a_folder_is_found_among_loose_ones_and_again_in_the_link():
    toml = b'files = ["data/start.txt"]\n' + TOML
    packed = opened({"hw.toml": toml, "start.txt": b"-1"})["packed"]
    code = changed(RIGHT, "= -1", "= int(open('data/start.txt').read())")
    assert ask("debug", code=code, assignment=packed)["score"][0] == "Score: 100 of 100."


def test_version_1_assignment_links_keep_opening():
    """Teachers have given out links like this. Never change it."""
    packed = (
        "UEsDBBQAAAAIAAAAIQBg94xSIwAAACMAAAAHAAAAaHcudG9tbCvJLMlJVbBVUPLIz00tzy_KVjBS4srMKygtAQlW"
        "Z9cqcQEAUEsBAhQDFAAAAAgAAAAhAGD3jFIjAAAAIwAAAAcAAAAAAAAAAAAAAIABAAAAAGh3LnRvbWxQSwUGAAAA"
        "AAEAAQA1AAAASAAAAAAA"
    )
    assert "<h1>Homework 2</h1>" in ask("assignment", packed=packed)["statement"]
    assert "cut short" in ask("assignment", packed=packed[:-30])["message"]


REFUSED = {
    "no assignment": ({"hw.py": b""}, "ends in .toml"),
    "two": ({"a.toml": TOML, "b.toml": TOML}, "just one of 'a.toml', 'b.toml'"),
    "bad key": ({"hw.toml": b"inpt = 1"}, "Did you mean input?"),
    "bad zip": ({"hw.zip": b"PK"}, "whole zip"),
    "too large": (
        {"a.zip": zipped({"hw.toml": TOML + b" " * limits.PAGE_ASSIGNMENT_BYTES})},
        "larger than the limit",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_no_assignment_is_refused(name):
    files, why = REFUSED[name]
    assert why in opened(files)["message"]


def test_a_teachers_words_stay_text():
    toml = 'title = "<img src=x>"\ninput = "<b>{k}\\r\\r<i>"\nlabels = ["<b>", "<i>", "<u>", "&"]'
    statement = opened({"hw.toml": toml.encode()})["statement"]
    assert [tag for tag in ("<img", "<b>", "<i>", "<u>") if tag in statement] == []


def test_a_homework_in_java_has_its_statement_and_its_command():
    reply = opened({"hw.toml": b'input = "{side}"\nlanguages = ["Java"]'})
    assert reply["starters"] == []
    assert "`tromino debug Main.java --assignment hw.toml`" in reply["notForTheSite"]
    assert ask("debug", code=RIGHT, assignment=reply["packed"])["message"] == reply["notForTheSite"]


def test_a_homework_has_a_starter_in_each_language_that_the_site_runs():
    starters = opened({"hw.toml": TOML})["starters"]
    assert [(one["language"], one["name"]) for one in starters] == [
        ("Python", "hw.py"),
        ("C", "hw.c"),
        ("C++", "hw.cpp"),
    ]


def test_only_c_and_cpp_ask_for_the_compiler():
    assert ask("debug", code=PROGRAMS["hw.c"]) == {"status": "needsCompiler"}
    assert "`tromino debug Main.java`" in ask("debug", code=PROGRAMS["Main.java"])["message"]


def test_a_guess_at_the_language_costs_no_points():
    packed = opened({"hw.toml": b'languages = ["C++"]\n' + TOML})["packed"]
    assert ask("debug", code=PROGRAMS["hw.c"], assignment=packed) == {"status": "needsCompiler"}
    assert ask("debug", code=RIGHT, assignment=packed) == {
        "status": "failed",
        "message": "This looks like Python, and the homework must be in C++.",
    }


def test_the_statement_comes_from_a_python_that_has_run_no_checker():
    files = {path.name: path.read_bytes() for path in (EXAMPLES / "checker-width").glob("*.*")}
    body = json.dumps({"packed": opened(files)["packed"], "hasUsualFormat": False})
    sent = {"format": [], "assignment": []}
    for question, kinds in sent.items():
        worker.answer(question, body, "en", lambda kind, _text, kinds=kinds: kinds.append(kind))
    assert sent == {"format": ["runningPython"], "assignment": []}


ALLOCATIONS = {
    "int **b = (int **)malloc(n * sizeof(int));": True,
    "int **b; b = calloc(n, sizeof(int));": True,
    "int **b = malloc(n * sizeof(int *)); b[0] = malloc(n * sizeof(int));": False,
    "int **b = (int **)malloc(n * sizeof(int *) + n * n * sizeof(int));": False,
    "int **b; int *ab = malloc(n * sizeof(int));": False,
}


@pytest.mark.parametrize("code", ALLOCATIONS)
def test_rows_that_fit_only_small_pointers_are_noticed(code):
    source = Source("hw.c", f"void make(int n) {{ {code} }}", {})
    assert bool(differences.in_pointer_size(source)) == ALLOCATIONS[code]


TEXTS = {
    **{PROGRAMS[name]: name for name in ("hw.py", "hw.c", "Main.java")},
    "#include <iostream>\nclass Board {\n};\nint main() {}": "hw.cpp",
    "class Board {\n}\npublic class Tiling {\n}": "Tiling.java",
    "void fill(int n) {\n}": "hw.c",
    "#include <stdio.h>\nint main() { int **rows = new int *[4]; }": "hw.cpp",
    "#include <stdio.h> is what C would need\nprint(1)": "hw.py",
    "def fill(n)\n    print('cout')": "hw.py",
}


@pytest.mark.parametrize("text", TEXTS, ids=TEXTS.values())
def test_the_language_of_pasted_text(text):
    assert file_name_for(text) == TEXTS[text]


def test_a_checker_and_the_floor_work_on_the_site():
    folder = EXAMPLES / "checker-width"
    shown = opened({path.name: path.read_bytes() for path in folder.glob("*.*")})
    assert shown["starters"] == []
    assert "right-aligned in 4 columns" in shown["statement"]
    code = changed(
        RIGHT,
        *("map(int, input().split())", "map(int, open(0).read().split())", "16", "32"),
    )
    report = ask("debug", code=code, assignment=shown["packed"])
    assert report["score"][0].startswith("Score: 52.5 of 75 for the program.")
    in_columns = changed(code, "print(*row[:n])", "print(''.join('%4d' % v for v in row[:n]))")
    assert ask("debug", code=in_columns, assignment=shown["packed"])["tone"] == "good"
