"""A teacher's checker: the shipped examples, its errors, and where it runs."""

import json
from pathlib import Path

import pytest
from classroom import RIGHT, hand_in, marks
from conftest import EXAMPLES
from homework import changed, program

import tromino
from tromino.debugging.checkers.in_process import checker_of
from tromino.judges.assignments import read_assignment
from tromino.judges.templates import Case
from tromino.programs.probe import why_no_sandbox

TOML = 'input = "{side} {row} {col}"\nmax_side = 4\nchecker = "rules.py"\n'
WIDTH = (EXAMPLES / "checker-width/checker.py").read_text(encoding="utf-8")
IN_COLUMNS = "print(*row[:n])", "print(''.join('%4d' % cell for cell in row[:n]))"


def set_homework(checker, more=""):
    Path("rules.py").write_text(checker, encoding="utf-8")
    Path("hw.toml").write_text(TOML + more)


@pytest.mark.parametrize(
    ("example", "right", "wrong"),
    [
        (
            "width",
            "   1  -1\n   1   1\n",
            [
                "1 -1\n1 1\n",
                "  -1   1\n   1   1\n",
                "",
                "   1   Q\n   1   1\n",
                "  1, -1,\n  1,  1,\n",
            ],
        ),
        ("palette", "R X\nR R\n", ["Y X\nY Y\n", "R X\nR G\n", "X R\nR R\n", "", "X R\nX X\n"]),
        ("exact", "1 0 \n1 1", ["2 0\n2 2\n", "1 0\n", "1 0\n1 1\nDone\n", ""]),
    ],
)
def test_the_examples(example, right, wrong):
    checker = checker_of(read_assignment(EXAMPLES / f"checker-{example}/hw.toml").task)
    assert checker(Case(2, (0, 1)), right) == ("", "")
    for output in wrong:
        complaint, error = checker(Case(2, (0, 1)), output)
        assert (bool(complaint), error) == (True, ""), output


def test_the_palettes_own_sample_is_right():
    task = read_assignment(EXAMPLES / "checker-palette/hw.toml").task
    sample = [line for line in task.statement.data.decode().splitlines() if line.startswith(" ")]
    assert checker_of(task)(Case(4, (0, 1)), "\n".join(sample)) == ("", "")


@pytest.mark.long
@pytest.mark.parametrize("name", ["hw.py", "hw.c"])
def test_it_decides_the_output_and_a_fix_must_satisfy_it(run, name):
    set_homework(WIDTH, "one_mistake = 50")
    in_columns = IN_COLUMNS if name == "hw.py" else ('"%d "', '"%4d"')

    def debugged(*changes):
        Path(name).write_text(program(name, *changes).text)
        return tromino.debug(name, assignment="hw.toml")

    assert debugged(*in_columns).score == 100
    plain = debugged()
    assert (plain.score, plain.cause) == (50, "wrong-format")
    assert "right-aligned in 4 columns" in plain.message
    bug = debugged(*in_columns, "fill(t, s,", "fill(t, left,")
    assert (bug.lines[0], bug.confirmed) == (11, True)


@pytest.mark.long
def test_it_takes_the_place_of_the_rules_and_gets_each_case(run):
    set_homework(
        "def check(side, hole, output):\n    print('noise')\n"
        "    return None if output == f'{side} {hole}\\n' else 'No.'",
        'hole_mark = "X"',
    )
    Path("hw.py").write_text(
        "n, *hole = map(int, input().split()); print(n, tuple(hole), end='\\r\\n')"
    )
    assert tromino.debug("hw.py", assignment="hw.toml").score == 100
    Path("hw.py").write_text("print('no board')")
    assert tromino.debug("hw.py", assignment="hw.toml").score == 0


BROKEN = {
    "raises": ("return 1 / 0", "Line 2 crashes: ZeroDivisionError"),
    "returns True": ("return True", "not True"),
    "returns nothing in words": ("return ''", "not ''"),
    "exits": ("raise SystemExit", "In the checker"),
    "dies": ("import os; os._exit(3)", "In the checker"),
    "lacks a module": ("import absent", "'absent'"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", BROKEN)
def test_a_checker_that_fails_gives_no_score(run, name):
    body, words = BROKEN[name]
    set_homework(f"def check(side, hole, output):\n    {body}\n")
    hand_in({"kim.py": RIGHT})
    mark = marks(run("mark", "class", "--assignment", "hw.toml", "--json"))["kim.py"]
    assert mark["score"] is None
    assert words in mark["message"]
    assert "'rules.py'" in mark["message"]
    assert run("debug", "class/kim.py", "--assignment", "hw.toml").status == 2
    refused = run("assignment", "hw.toml", "-o", "out")
    assert (refused.status, "key 'checker'" in refused.err) == (2, True)


@pytest.mark.long
@pytest.mark.skipif(bool(why_no_sandbox()), reason="there is no sandbox here")
def test_it_runs_in_the_sandbox(run):
    outside = Path("written").absolute()
    set_homework(f"def check(side, hole, output):\n    open({str(outside)!r}, 'w')\n")
    Path("hw.py").write_text(RIGHT)
    assert (
        json.loads(run("debug", "hw.py", "--assignment", "hw.toml", "--json").out)["score"] is None
    )
    assert run("assignment", "hw.toml").status == 2
    assert not outside.exists()


@pytest.mark.long
def test_the_handout_shows_nothing_that_it_rejects(run):
    set_homework(WIDTH)
    written = run("assignment", "hw.toml", "-o", "out")
    names = {path.name for path in Path("out").rglob("*") if path.suffix != ".whl"}
    assert names == {"statement.md", "statement.html", "hw.toml", "rules.py", ".tromino-handout"}
    assert "through `statement` and `starter`" in written.err
    statement = Path("out/statement.md").read_text(encoding="utf-8")
    assert "rules.py" in statement
    assert "Samples" not in statement
    assert "a space between" not in statement

    hand_in({"kim/tiles.py": changed(RIGHT, *IN_COLUMNS), "kim/rules.py": WIDTH})
    assert marks(run("mark", "class", "--assignment", "hw.toml", "--json"))["kim"]["score"] == 100


@pytest.mark.long
def test_a_format_that_fits_only_the_samples_is_not_handed_out(run):
    set_homework("def check(side, hole, output):\n    if side == 2: return 'No.'\n")
    run("assignment", "hw.toml", "-o", "out")
    assert not Path("out/hw.py").exists()
    set_homework("def check(side, hole, output): pass")
    run("assignment", "hw.toml", "-o", "out")
    assert Path("out/hw.py").exists()
    assert Path("out/samples/1.out").exists()
