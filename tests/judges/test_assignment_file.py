"""Reading an assignment file."""

from pathlib import Path

import pytest

from tromino import InputError
from tromino.judges.assignments import read_assignment
from tromino.judges.demands import Demands
from tromino.judges.tasks import GivenFile, Points, Task

FORMAT = 'input = "{k}\\n{row1} {col1}"\n'
WHOLE = f"""\
title = "과제 2"
{FORMAT}max_side = 64
hole_mark = "-1"
labels = "numbers"
order = "2,1,3,4"
first_number = 0
files = ["lib/notes.txt"]
main = "driver.py"

[points]
output = 7
recursion = 3
"""


@pytest.fixture(autouse=True)
def _folder(run, tmp_path, monkeypatch):
    (tmp_path / "course/lib").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")
    for name in "driver.py", "lib/notes.txt", "lib/driver.py", "../secret.py":
        Path(name).write_bytes(b"pass")


def read(text, encoding="utf-8"):
    Path("hw.toml").write_bytes(text.encode(encoding))
    return read_assignment("hw.toml").task


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_every_key_as_notepad_saves_it(encoding):
    assert read(WHOLE.replace("\n", "\r\n"), encoding) == Task(
        "{k}\n{row1} {col1}",
        demands=Demands("-1", "numbers", ("tl", "tr", "bl", "br"), 0),
        most_side=64,
        files=(GivenFile("driver.py", b"pass"), GivenFile("lib/notes.txt", b"pass")),
        main="driver.py",
        points=Points(70, 30),
        title="과제 2",
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("hole_mark = -1", 'hole_mark = "-1"'),
        ("order = [2, 1, 3, 4]", 'order = "tl,tr,bl,br"'),
        ("labels = [1, 2, 3, 4]", 'labels = ["1", "2", "3", "4"]'),
        ('labels = "colors"', 'labels = "colours"'),
        ("files = ['lib\\notes.txt']", 'files = ["./lib/notes.txt"]'),
        ("[points]\noutput = 2.5", ""),
    ],
    ids=["a number", "a list", "numbers as codes", "colors", "a backslash", "all for the output"],
)
def test_as_people_type_it(typed, clean):
    assert read(FORMAT + typed) == read(FORMAT + clean)


@pytest.mark.parametrize(
    ("tables", "points", "by_hand"),
    [
        ("[by_hand]\nproof = 25", (75, 0), [("proof", 25)]),
        ("[points]\noutput = 60\nrecursion = 40\n[by_hand]\n'증명' = 25", (48, 32), [("증명", 20)]),
        (
            "[by_hand]\na = 1\nb = 1\nc = 0\n[points]\noutput = 1",
            (33.3, 0),
            [("a", 33.4), ("b", 33.3)],
        ),
    ],
)
def test_parts_by_hand_are_scaled_with_the_points(tables, points, by_hand):
    task = read(FORMAT + tables)
    assert (task.points, list(task.by_hand)) == (points, by_hand)


@pytest.mark.parametrize(
    ("text", "words"),
    [("def check(:", "is not Python"), ("def check(output): pass", "must define")],
)
def test_a_checker_is_refused_without_being_run(text, words):
    Path("rules.py").write_text(text)
    with pytest.raises(InputError, match=f"key 'checker': .*{words}"):
        read(FORMAT + 'checker = "rules.py"')


BAD = {
    "an unknown key": ("maxside = 8", "'maxside': There is no such key. Did you mean max_side?"),
    "a key below points": ('[points]\norder = "1,2,3,4"', "'points.order': Move it above"),
    "a side as text": ('max_side = "8"', 'from 2 to 1024, not "8".'),
    "a side of 100": ("max_side = 100", "power of two"),
    "a side too large": ("max_side = 2048", "'max_side'"),
    "a title as a number": ("title = 2", "'title'"),
    "a bad field": ('args = "{x}"', "'args': The template has '{x}'"),
    "fields that touch": ('args = "{row}{col}"', "'args': Two numbers"),
    "negative points": ("[points]\noutput = -1", "'points.output'"),
    "points that are no number": ("[points]\nrecursion = nan", "'points.recursion'"),
    "true as points": ("[points]\noutput = true", "'points.output'"),
    "no points": ("[points]\noutput = 0\nrecursion = 0", "'points': They cannot all be zero"),
    "points as a number": ("points = 100", "'points'"),
    "a key below by_hand": ('[by_hand]\nchecker = "a.py"', "'by_hand.checker': Move it above"),
    "a part as text": ('[by_hand]\nproof = "25"', "'by_hand.proof'"),
    "a part named score": ("[by_hand]\nScore = 5", "'by_hand.Score': That name is in use"),
    "a part twice": ("[by_hand]\nproof = 5\nProof = 5", "'by_hand.Proof'"),
    "a part with no name": ('[by_hand]\n" " = 5', "1 to 40 characters"),
    "all by hand": ("[by_hand]\nproof = 100", "'by_hand': It leaves none"),
    "by_hand as a number": ("by_hand = 25", "'by_hand'"),
    "a share over 100": ("one_mistake = 101", "'one_mistake': It must be a number from 0 to 100"),
    "a share as a fraction": ("one_mistake = 0.7", "a percent, such as 70"),
    "a share as text": ('one_mistake = "70%"', "'one_mistake'"),
    "an unknown language": ('languages = ["C", "Rust"]', 'not "Rust"'),
    "a language as text": ('languages = "C"', "'languages': It must be a list"),
    "no language": ("languages = []", "'languages'"),
    "a main in another language": ('languages = ["C"]\nmain = "driver.py"', "It lacks Python"),
    "a missing statement": ('statement = "no.md"', "'statement': Cannot read"),
    "a missing checker": ('checker = "no.py"', "'checker': Cannot read"),
    "a checker with no check": ('checker = "driver.py"', "'checker': 'driver.py' must define"),
    "three codes": ('labels = ["a", "b", "c"]', "'labels'"),
    "a code twice": ('labels = ["a", "b", "c", "a"]', "'labels'"),
    "an empty mark": ('hole_mark = ""', "'hole_mark'"),
    "a mark that is a code": ('hole_mark = "a"\nlabels = ["a", "b", "c", "d"]', "'hole_mark'"),
    "a mark that is a number": (
        'hole_mark = 0\norder = "1,2,3,4"\nfirst_number = 0',
        "'hole_mark'",
    ),
    "a bad order": ('order = "1,2,3"', "'order'"),
    "an order of colours": ('order = "1,2,3,4"\nlabels = "colours"', "'order'"),
    "a first number alone": ("first_number = 0", "'first_number'"),
    "a missing file": ('files = ["nowhere.py"]', "'files': Cannot read 'nowhere.py'"),
    "a file as text": ('files = "driver.py"', "'files'"),
    "a file above": ('files = ["../secret.py"]', "outside"),
    "a drive": ('files = ["C:/secret.py"]', "outside"),
    "a folder": ('files = ["lib"]', "it is a folder"),
    "two of a name": ('files = ["driver.py", "lib/driver.py"]', "same name"),
    "a missing main": ('main = "nowhere.py"', "'main'"),
    "a main that is no source": ('main = "lib/notes.txt"', "'main'"),
    "a starter among files": ('main = "driver.py"\nstarter = "driver.py"', "'starter'"),
    "curly quotes": ("title = “x”", "line 2: 'title = “x”'"),
    "a key twice": (FORMAT, "line 2"),
}


@pytest.mark.parametrize(("text", "words"), BAD.values(), ids=BAD)
def test_a_bad_file_gets_one_line_before_any_program_runs(run, loaded, text, words):
    Path("hw.toml").write_text(FORMAT + text, encoding="utf-8")
    Path("hw.py").write_text("print(1)")
    for command in "debug", "mark":
        status, out, err = run(command, "hw.py", "--assignment", "hw.toml")
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert err.startswith("'hw.toml'")
        assert words in err
    assert not loaded


@pytest.mark.parametrize("text", ["", 'title = "x"', 'input = "{row} {col}"'])
def test_the_format_is_required(run, text):
    Path("hw.toml").write_text(text)
    assert "key 'input'" in run("debug", "hw.py", "--assignment", "hw.toml").err


def test_a_link_does_not_lead_out_of_the_folder():
    try:
        Path("link.py").symlink_to("../secret.py")
    except OSError:
        pytest.skip("this user may make no links")
    if not Path("link.py").is_symlink():
        pytest.skip("Wine makes no links, and does not say so")
    with pytest.raises(InputError, match="outside"):
        read(FORMAT + 'files = ["link.py"]')
