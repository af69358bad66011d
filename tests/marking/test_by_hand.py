"""Parts by hand, the floor and the languages, from the assignment file to the gradebook."""

from pathlib import Path

import pytest
from classroom import RIGHT, cells_of, hand_in, marks, rows_of, scores, type_in
from homework import PROGRAMS, changed

ASSIGNMENT = """\
input = "{side} {row} {col}"
max_side = 2
hole_mark = "-1"
one_mistake = 50
languages = ["python"]
[by_hand]
proof = 30
"시간 분석" = 10
"""
PROOF, ANALYSIS = "points for proof (by hand, of 30)", "points for 시간 분석 (by hand, of 10)"
MARK = "mark", "class", "--assignment", "hw.toml", "-o", "m.csv", "--feedback", "notes", "--update"


@pytest.fixture
def marked(run, remembered):
    Path("hw.toml").write_text(ASSIGNMENT, encoding="utf-8")
    hand_in({"kim.py": RIGHT, "lee.py": changed(RIGHT, "= -1", "= 'X'"), "han.c": PROGRAMS["hw.c"]})
    return run(*MARK)


def page_of(student):
    return Path(f"notes/{student}.html").read_text(encoding="utf-8")


def test_there_is_no_score_until_every_part_is_typed(run, marked):
    assert "3 of 3 have no score yet" in marked.out
    assert "could not be checked" not in marked.out
    assert cells_of("m.csv")[0][-2:] == [PROOF, ANALYSIS]
    assert set(scores().values()) == {""}
    assert "Score: 60 of 60 for the program" in page_of("kim")

    type_in("kim.py", PROOF, "22.5")
    type_in("lee.py", PROOF, "30")
    type_in("lee.py", ANALYSIS, "0")
    Path("roster.csv").write_text("kim\nlee\nhan\n")
    run(*MARK, "--roster", "roster.csv", "--gradebook", "book.csv")
    assert scores() == {"han.c": "", "kim.py": "", "lee.py": "60.0"}
    assert [row[-1] for row in cells_of("book.csv")] == ["", "60", ""]
    assert "Score: 60 of 100" in page_of("lee")
    assert "at least 50% of 60 = 30" in page_of("lee")
    assert "proof: the teacher gave 30 of 30" in page_of("lee")


def test_a_typed_part_is_summed_with_the_rest_and_outlasts_new_work(run, marked):
    for heading, text in (PROOF, "20"), (ANALYSIS, "5"), ("adjustment", "-1"):
        type_in("lee.py", heading, text)
    run(*MARK)
    assert scores()["lee.py"] == "54.0"
    type_in("lee.py", PROOF, "25")
    type_in("lee.py", "points for the output", "10")  # which is below the floor
    run(*MARK)
    assert scores()["lee.py"] == "59.0"
    type_in("lee.py", "points for the output", "")
    hand_in({"lee.py": RIGHT})
    run(*MARK)
    assert scores()["lee.py"] == "89.0"
    Path("m.results.jsonl").unlink()
    run(*MARK)
    assert scores()["lee.py"] == "89.0"


def test_a_part_must_be_within_its_maximum(run, marked):
    type_in("kim.py", PROOF, "31")
    refused = run(*MARK)
    assert (refused.status, "from 0 to 30" in refused.err) == (2, True)


def test_points_on_an_earlier_scale_are_kept_but_not_used(run, marked):
    type_in("kim.py", PROOF, "20")
    type_in("kim.py", ANALYSIS, "10")
    run(*MARK)
    Path("hw.toml").write_text(changed(ASSIGNMENT, "= 30", "= 20"), encoding="utf-8")
    assert "no longer count: 'points for proof" in run(*MARK).err
    row = next(row for row in rows_of("m.csv") if row["name"] == "kim.py")
    assert (row[PROOF], row["score"], row["computed score"]) == ("20", "", "70.0")


def test_a_students_own_test_says_what_it_covers(run, marked):
    ran = run("debug", "class/kim.py", "--assignment", "hw.toml")
    assert ran.status == 0
    assert ran.out.startswith("Score: 60 of 60 for the program. The teacher marks the other 40")
    assert "proof: the teacher gives these 30 points." in ran.out


def test_another_language_fails_and_the_right_one_is_chosen(run, marked):
    hand_in({"both/new.c": PROGRAMS["hw.c"], "both/old.py": RIGHT})
    found = marks(run("mark", "class", "--assignment", "hw.toml", "--json"))
    assert (found["han.c"]["score"], found["han.c"]["cause"]) == (0, "wrong-language")
    assert found["han.c"]["message"] == "This program is in C, but this homework must be in Python."
    assert found["both"]["score"] == 60
