"""`mark` never writes over a submission, and keeps a copy of anything that a person made."""

from pathlib import Path

import pytest
from classroom import QUICK, RIGHT, WRONG, hand_in, scores, type_in, zipped

pytestmark = pytest.mark.usefixtures("remembered")

MARK = "mark", "class", *QUICK
ALL = *MARK, "-o", "m.csv", "--feedback", "notes.zip", "--roster", "r.csv", "--gradebook", "up.csv"


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def copies():
    return sorted(name for name in files() if ".old-" in name)


@pytest.fixture(autouse=True)
def a_class(run):
    hand_in({"kim.zip": zipped({"hw.py": RIGHT}), "lee.py": WRONG})
    Path("r.csv").write_text("Kim\nLee\n")


@pytest.mark.parametrize(
    ("option", "path"),
    [
        ("--feedback", "class/kim.zip"),
        ("--feedback", "class/cho"),
        ("--feedback", "class"),
        ("-o", "class/cho/table.csv"),
        ("-o", "class/lee.csv"),
        ("--gradebook", "class/lee.csv"),
    ],
)
def test_a_submission_is_never_written_over(run, option, path):
    hand_in({"cho/table.csv": "1,2", "lee.csv": "3,4"})
    before = files()
    ran = run(*MARK, "--roster", "r.csv", option, path)
    assert (ran.status, files()) == (2, before)
    assert "a student's work" in ran.err


def test_a_submission_that_takes_the_name_of_an_output_is_safe_too(run):
    assert run(*MARK, "--feedback", "class/cho.zip").status == 0
    assert run(*MARK, "--feedback", "class/cho.zip").status == 0
    hand_in({"cho.zip": zipped({"hw.py": RIGHT})})
    assert run(*MARK, "--feedback", "class/cho.zip").status == 2


def test_a_sheet_in_a_folder_of_the_class_can_be_typed_in(run):
    Path("class/out").mkdir()
    run(*MARK, "-o", "class/out/m.csv")
    type_in("lee.py", "score", "61", "class/out/m.csv")
    assert "lee.py: 61" in run(*MARK, "-o", "class/out/m.csv", "--update").out


def test_outputs_and_their_copies_may_lie_in_the_class(run):
    words = *MARK, "-o", "class/m.csv", "--feedback", "class/notes"
    for score in "61", "62":
        run(*words)
        type_in("lee.py", "score", score, "class/m.csv")
    assert "Students found: 2." in run(*words, "--update").err
    assert scores("class/m.csv") == {"kim.zip": "100.0", "lee.py": "62"}


@pytest.mark.parametrize("name", ["m.csv", "notes.zip", "up.csv", "m.results.jsonl"])
def test_someone_elses_file_gets_a_copy(run, name):
    Path(name).write_text("mine\n")
    copy = f"{Path(name).stem}.old-1{Path(name).suffix}"
    assert f"The earlier '{name}' is kept as '{copy}'." in run(*ALL).out
    assert Path(copy).read_text() == "mine\n"


def test_what_mark_wrote_and_nobody_changed_gets_no_copy(run):
    for program, words in (WRONG, []), (RIGHT, []), (WRONG, ["--update"]), (RIGHT, ["--update"]):
        hand_in({"lee.py": program})
        run(*ALL, *words)
        run(*MARK, "--feedback", "pages")
    assert copies() == []


def test_a_page_that_the_teacher_changed_gets_a_copy(run):
    run(*MARK, "--feedback", "pages")
    Path("pages/kim.html").write_text("Well done")
    run(*MARK, "--feedback", "pages")
    assert [Path(copy).read_text() for copy in copies()] == ["Well done"]


def test_the_sheet_is_not_replaced_by_a_gradebook(run):
    run(*MARK, "-o", "m.csv")
    sheet = Path("m.csv").read_bytes()
    run(*MARK, "--roster", "r.csv", "--gradebook", "m.csv")
    assert Path("m.old-1.csv").read_bytes() == sheet


def test_no_copy_is_written_over(run):
    for score in "61", "62", "63":
        run(*ALL)
        type_in("lee.py", "score", score)
    assert "put the copy back" in run(*ALL).out
    assert [scores(copy)["lee.py"] for copy in copies()] == ["61", "62", "63"]


def test_a_sheet_still_counts_as_typed_in_after_an_update(run):
    run(*ALL)
    type_in("lee.py", "score", "61")
    run(*ALL, "--update")
    Path("m.old-1.csv").unlink()
    hand_in({"cho.py": RIGHT})
    run(*ALL, "--update")
    assert copies() == []
    run(*ALL)
    assert [scores(copy)["lee.py"] for copy in copies()] == ["61"]
