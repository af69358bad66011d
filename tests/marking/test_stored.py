"""Sheets and results that were stored earlier open whole. Only the messages here are shortened."""

import json
from pathlib import Path

import pytest
from classroom import RIGHT, WRONG, cells_of, hand_in, marks, score_on, type_in, write_cells

pytestmark = pytest.mark.usefixtures("remembered")

FIRST = """\
name,file,language,score,cases passed,cases,outcome,smallest failing case,cause,line,\
side 2 (of 4),message,notes
cho.7z,,,0.0,0,4,not run,,it could not be run,,0,No source.,
kim.py,kim.py,Python,100.0,4,4,passed,,,,4,All pass.,It reads.
lee.py,lee.py,Python,50.0,2,4,wrong,"2×2 (0, 0)","a wrong board, cause unknown",10,2,Uncovered.,
"""
WITH_CHECKSUMS = """\
name,file,language,score,cases passed,cases,outcome,smallest failing case,cause,line,\
side 2 (of 4),message,notes,points for the output,points for the recursion,to review,\
student's name,student's id,handed in late,files passed over,computed score,checksum
cho.7z,,,,0,4,not run,,it could not be run,,0,Unpack it.,,,,,,,,cho.7z,,ca4e1ee467d493329
kim.py,kim.py,Python,100.0,4,4,passed,,,,4,All pass.,,60.0,40.0,,,,,,100.0,c7fd681c3bffba741
lee.py,lee.py,Python,50.0,2,4,wrong,"2×2 (0, 0)","a wrong board, cause unknown",1,2,Uncovered.,,\
30.0,20.0,,,,,,50.0,c86a2843013530f6c
"""
IN_KOREAN = """\
이름,파일,언어,점수,통과한 케이스,전체 케이스,결과,틀린 가장 작은 케이스,원인,줄,\
한 변 2 (4개 중),설명,참고,출력 점수,재귀 점수,살펴볼 점,학생 이름,학생 ID,늦은 제출,건너뛴 파일,\
계산된 점수,체크섬
cho.7z,,,,0,4,실행하지 못함,,실행하지 못함,,0,풀고 다시.,,,,,,,,cho.7z,,ca4e1ee467d493329
kim.py,kim.py,Python,100.0,4,4,통과,,,,4,통과합니다.,,60.0,40.0,,,,,,100.0,c7fd681c3bffba741
lee.py,lee.py,Python,50.0,2,4,오답,"2×2 (0, 0)",원인을 알 수 없는 오답,1,2,덮이지 않음.,,\
30.0,20.0,,,,,,50.0,c86a2843013530f6c
"""
RESULT_1 = {
    "person": ["kim.py", "kim.py", "", None, None, None, False],
    "checksum": "c7fd681c3bffba741",
    "language": "en",
    "outcome": "passed",
    "score": 99.0,
    "parts": [
        {"name": "output", "most": 60.0, "points": 59.0, "working": "Output: as stored"},
        {"name": "recursion", "most": 40.0, "points": 40.0, "working": "Recursion: as stored"},
    ],
    "cells": {"name": "kim.py", "file": "kim.py", "cases": 4, "outcome": "passed"},
    "feedback": {
        "verdict": "passed",
        "message": "All pass.",
        "notes": ["A note."],
        "title": "HW",
        "sides": [["side", "2"]],
        "legend": "A legend.",
        "svg": "<svg/>",
        "board": "X 1",
        "cost": [["calls", "5"]],
        "fix": "A fix.",
        "listings": [{"file": "kim.py", "text": "first\nsecond\n", "marked": [2]}],
    },
}
UPDATE = "mark", "class", "--assignment", "hw.toml", "-o", "m.csv", "--update"
ALL = *UPDATE, "--feedback", "notes", "--roster", "r.csv", "--gradebook", "up.csv"
CLASS = {"kim.py": RIGHT, "lee.py": WRONG, "cho.7z": ""}


@pytest.fixture(autouse=True)
def an_assignment(run):
    points = "[points]\noutput=60\nrecursion=40\n"
    Path("hw.toml").write_text(f'input="{{side}} {{row}} {{col}}"\nmax_side=2\n{points}')
    Path("r.csv").write_text("Cho\nKim\nLee\nLate\n")


def store(text, path="m.csv"):
    Path(path).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))


def uploaded():
    return [row[1] for row in cells_of("up.csv")]


@pytest.mark.parametrize("sheet", [FIRST, WITH_CHECKSUMS, IN_KOREAN], ids=["first", "en", "ko"])
@pytest.mark.parametrize("has_work", [True, False])
def test_a_released_sheet_keeps_what_was_typed(run, sheet, has_work):
    store(sheet)
    header, cho, kim, lee = cells_of("m.csv")
    cho[3], kim[3] = "35", "77"
    write_cells("m.csv", [[*header, "mine"], [*cho, "a"], [*kim, "b"], [*lee, "c"]])
    before = Path("m.csv").read_bytes()
    hand_in({"late.py": RIGHT} | (CLASS if has_work else {}))
    assert len(marks(run(*ALL, "--json"))) == (4 if has_work else 1)
    assert marks(run(*ALL, "--json")) == {}
    assert uploaded() == ["35", "77", "50", "100"]
    assert [row[len(header)] for row in cells_of("m.csv")] == ["mine", "a", "b", "c", ""]
    assert score_on(Path("notes/kim.html").read_text(encoding="utf-8")) == 77
    assert Path("m.old-1.csv").read_bytes() == before
    hand_in({"kim.py": WRONG, "lee.py": RIGHT})
    run(*ALL)
    assert uploaded() == ["35", "77", "100", "100"]


def test_a_zero_that_the_first_release_computed_is_not_taken_for_the_teachers(run):
    store(FIRST)
    hand_in(CLASS)
    assert "the score was 0.0, and is now ?" in run(*ALL).out


def test_a_part_that_the_last_release_ignored_now_counts(run):
    store(WITH_CHECKSUMS)
    type_in("lee.py", "points for the recursion", "35")
    type_in("cho.7z", "points for the recursion", "40")
    type_in("cho.7z", "points for the output", "0")
    hand_in(CLASS | {"lee.py": RIGHT})
    run(*ALL)
    assert uploaded() == ["40", "100", "95", ""]


@pytest.mark.parametrize(("score", "status"), [("50.0", 0), ("40", 0), ("70", 2)])
def test_an_adjustment_of_ones_own_is_not_counted_twice(run, score, status):
    store(WITH_CHECKSUMS)
    header, *others, lee = cells_of("m.csv")
    lee[3] = score
    write_cells("m.csv", [[*header, "adjustment", "comment"], *others, [*lee, "-10"]])
    hand_in(CLASS)
    ran = run(*ALL)
    assert ran.status == status
    assert "whether the score includes" in ran.err if status else uploaded()[2] == "40"
    assert status or "Students will see what is in the spreadsheet's column 'comment'" in ran.err


@pytest.mark.parametrize("has_work", [True, False])
def test_the_rows_of_an_interrupted_run_come_in(run, has_work):
    header, cho, kim, lee = WITH_CHECKSUMS.splitlines(keepends=True)
    store(
        header + cho.replace(",,,,0", ",,,35,0", 1) + kim.replace("kim", "lee").replace("c7", "c0")
    )
    store(header + cho + kim + lee, "m.unfinished.csv")
    hand_in({"late.py": RIGHT} | (CLASS if has_work else {}))
    for _time in range(2):
        assert run(*ALL).status == 0
        assert uploaded() == ["35", "100", "50", "100"]
    assert [path.name for path in Path().glob("*unfinished*")] == ["m.unfinished.old-1.csv"]


def test_results_of_version_1(run, loaded):
    lines = [
        {"format": "tromino results", "version": 1},
        {"result": RESULT_1, "is_in_sheet": False},
    ]
    Path("m.results.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    hand_in({"kim.py": RIGHT})
    run(*ALL, "--fix")
    assert (loaded, uploaded()) == ([], ["", "99", "", ""])
    page = Path("notes/kim.html").read_text(encoding="utf-8")
    for words in "Output: as stored", "A legend.", "A note.", "A fix.", "<svg/>", "<mark>second":
        assert words in page


def test_the_cell_as_saved_of_version_1(run):
    store(WITH_CHECKSUMS)
    header, *_others, lee = cells_of("m.csv")
    lee[3], lee[14] = "70", "35"
    saved = "result=797f6891&output=30&recursion=35&score=70&typed.recursion=35&typed.score=80"
    write_cells("m.csv", [[*header, "adjustment", "as saved"], [*lee, "-5", saved]])
    hand_in({"lee.py": WRONG})
    assert "lee.py: 75 (points for the recursion 35, score 80, adjustment -5)" in run(*ALL).out
