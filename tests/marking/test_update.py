"""`mark --update`, and an interrupt: what is marked once is not marked again, or lost."""

import csv
import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from classroom import QUICK, RIGHT, WRONG, cells_of, hand_in, marks, rows_of, zipped
from conftest import TROMINO

from tromino import InputError
from tromino.marking import marking, updating

pytestmark = pytest.mark.long

MARK = "mark", "class", *QUICK, "-o", "m.csv"
# As the last release wrote it, with a column of the teacher's.
RELEASED = {
    "en": "name,file,language,score,cases passed,cases,outcome,smallest failing case,cause,line,"
    "side 2 (of 4),message,notes,mine\r\n"
    "kim.py,kim.py,Python,77.0,4,4,passed,,,,4,All pass.,,keep\r\n"
    "lee.py,lee.py,Python,0.0,0,4,not run,,it could not be run,,0,No module.,,too\r\n",
    "ko": "이름,파일,언어,점수,통과한 케이스,전체 케이스,결과,틀린 가장 작은 케이스,원인,줄,"
    "한 변 2 (4개 중),설명,참고,mine\r\n"
    "kim.py,kim.py,Python,77.0,4,4,통과,,,,4,통과.,,keep\r\n"
    "lee.py,lee.py,Python,0.0,0,4,실행하지 못함,,,,0,없음.,,too\r\n",
}


def updated(run, *words):
    """The students who were marked."""
    return sorted(marks(run(*MARK, "--update", "--json", *words)))


def scores():
    return {row["name"]: row["score"] for row in rows_of("m.csv")}


def type_in(student, heading, text):
    header, *rows = cells_of("m.csv")
    next(row for row in rows if row[0] == student)[header.index(heading)] = text
    with Path("m.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])


def test_only_what_is_new_or_changed_is_marked(run):
    hand_in({"kim.py": RIGHT, "lee.py": WRONG, "gone.py": WRONG})
    assert updated(run) == ["gone.py", "kim.py", "lee.py"]
    before = Path("m.csv").read_bytes()
    assert updated(run) == []
    assert Path("m.csv").read_bytes() == before
    Path("class/gone.py").unlink()
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT, "late.py": RIGHT})
    ran = run(*MARK, "--update")
    assert "New or changed: 2. Rows kept: 1." in ran.err
    assert "lee.py was marked again: the score was 50.0, and is now 100.0." in ran.out
    assert "late.py: it is the same as kim.py, lee.py" in ran.out
    assert scores() == {"gone.py": "50.0", "kim.py": "100.0", "lee.py": "100.0", "late.py": "100.0"}


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("cp949", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_sheet_that_excel_saved_keeps_the_teachers_work(run, encoding, delimiter):
    form = {"delimiter": delimiter}
    hand_in({"007/hw.py": RIGHT, "202312345678/a.7z": "", "김.py": WRONG, "=x.py": WRONG})
    run(*MARK)
    header, *rows = cells_of("m.csv")
    rows[0][0], rows[1][0], rows[1][3] = "7", "2.02312E+11", "60"
    table = [
        ["Marks"],
        [header[0], "bonus", *header[1:]],
        *([r[0], "5", *r[1:]] for r in rows[::-1]),
    ]
    with Path("m.csv").open("w", encoding=encoding, errors="replace", newline="") as stream:
        csv.writer(stream, **form).writerows([*table, [], ["mean", "", "", "", "65"]])
    before = cells_of("m.csv", encoding, **form)
    hand_in({"007/hw.py": WRONG, "late.py": RIGHT})
    assert updated(run) == ["007", "late.py"]
    after = cells_of("m.csv", **form)
    assert after[1:5] == before[1:5]
    assert after[5][:5] == [
        "007",
        "5",
        "007/hw.py",
        "Python",
        "50,0" if delimiter == ";" else "50.0",
    ]
    assert [row[0] for row in (after[0], *after[6:])] == ["Marks", "", "mean", "late.py"]


@pytest.mark.parametrize("language", RELEASED)
def test_a_sheet_of_the_last_release(run, language):
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    Path("m.csv").write_bytes(RELEASED[language].encode("utf-8-sig"))
    before = cells_of("m.csv")
    hand_in({"late.py": RIGHT})
    assert updated(run) == ["late.py", "lee.py"]
    after = cells_of("m.csv")
    assert [row[:14] for row in after[:2]] == before[:2]
    assert [(row[3], row[13]) for row in after[2:]] == [("100.0", "too"), ("100.0", "")]
    hand_in({"kim.py": WRONG})
    assert updated(run) == ["kim.py"]


def test_with_no_checksum_a_later_file_is_a_change(run):
    hand_in({"kim.py": WRONG, "lee.py": RIGHT})
    Path("m.csv").write_text(RELEASED["en"])
    os.utime("class/kim.py", (time.time() + 100,) * 2)
    assert updated(run) == ["kim.py", "lee.py"]


def test_a_new_upload_replaces_its_row_and_its_page(run):
    hand_in({"kim_1_10_hw.py": WRONG, "lee_2_11_hw.py": RIGHT})
    run(*MARK, "--feedback", "notes.zip")
    Path("class/kim_1_10_hw.py").unlink()
    hand_in({"kim_LATE_1_12_hw-1.py": RIGHT})
    assert updated(run, "--feedback", "notes.zip") == ["kim_LATE_1_12_hw-1.py"]
    assert [row["handed in late"] for row in rows_of("m.csv")] == ["yes", ""]
    with zipfile.ZipFile("notes.zip") as archive:
        assert sorted(archive.namelist()) == [
            "kim_LATE_1_12_feedback.html",
            "lee_2_11_feedback.html",
        ]


def test_the_gradebook_has_the_kept_rows_and_the_teachers_own_scores(run):
    hand_in({"kim_1_10_hw.py": WRONG, "lee_2_11_hw.7z": ""})
    run(*MARK)
    Path("m.csv").write_bytes(Path("m.csv").read_bytes().replace(b".7z,,,,", b".7z,,,80,"))
    hand_in({"cho_3_12_hw.py": RIGHT}, "late")
    Path("r.csv").write_text(
        "Student,ID,Section,A (9)\nPoints Possible,,,10\nK,1,,\nL,2,,\nC,3,,\n"
    )
    run("mark", "late", *MARK[2:], "--update", "--roster", "r.csv", "--gradebook", "up.csv")
    assert [row[3] for row in cells_of("up.csv")[2:]] == ["5", "8", "10"]


def test_what_could_not_be_run_is_tried_again(run):
    hand_in({"kim.7z": "", "lee.pdf": "", "cho.py": "import nowhere\n" + RIGHT})
    run(*MARK)
    hand_in({"kim/hw.py": RIGHT, "lee.py": RIGHT})
    assert updated(run) == ["cho.py", "kim", "lee.py"]
    assert scores() == {"cho.py": "", "kim": "100.0", "lee.py": "100.0"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "not a spreadsheet of marks"),
        (RELEASED["en"].replace("side 2 (of 4)", "side 4 (of 16)"), "other cases"),
        (RELEASED["en"].replace("mine", "score"), "two columns named 'score'"),
    ],
    ids=["another table", "other sides", "a heading twice"],
)
def test_a_sheet_that_cannot_be_added_to_is_left_alone(run, text, cause):
    hand_in({"kim.py": RIGHT})
    Path("m.csv").write_bytes(text.encode())
    ran = run(*MARK, "--update")
    assert (ran.status, Path("m.csv").read_bytes()) == (2, text.encode())
    assert cause in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("old", [None, "old", RELEASED["en"]], ids=["none", "another", "marks"])
def test_an_interrupt_loses_nothing(run, old):
    """With more that wait than there are cores, the first must have finished for all to be busy."""
    gate, cores = Path("gate").absolute(), marking._cores()
    waiting = (
        f"import os, time\nopen({str(gate)!r} + str(os.getpid()), 'w')\n"
        f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)\n"
    )
    slow = {f"z{number}.py": waiting + RIGHT for number in range(cores)}
    hand_in({"a.py": RIGHT} | slow)
    if old:
        Path("m.csv").write_bytes(old.encode())
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    words = "--feedback", "notes.zip", "--no-sandbox"  # the gate lies outside their folders
    with subprocess.Popen([*TROMINO, *MARK, *words], **restore) as teacher:
        while len(list(Path().glob("gate*"))) < cores:
            assert teacher.poll() is None
            time.sleep(0.02)
        teacher.send_signal(signal.SIGINT)
        assert teacher.wait(30) == 130
    assert old is None or Path("m.csv").read_bytes() == old.encode()
    gate.touch()
    assert updated(run, *words) == sorted(slow)
    assert scores().items() >= dict.fromkeys(["a.py", *slow], "100.0").items()
    with zipfile.ZipFile("notes.zip") as archive:
        assert len(archive.namelist()) == 1 + cores
    assert not Path("m.unfinished.csv").exists()


def test_a_sheet_that_cannot_be_replaced_loses_no_marks(run, monkeypatch):
    def refuse(_book, _path):
        raise InputError("another program has it open")

    hand_in({"kim.py": RIGHT})
    run(*MARK)
    hand_in({"lee.py": RIGHT})
    with monkeypatch.context() as patch:
        patch.setattr(updating.Book, "save", refuse)
        assert "kept in 'm.unfinished.csv'" in run(*MARK, "--update").err
    assert updated(run) == []
    assert list(scores()) == ["kim.py", "lee.py"]


def test_a_fault_on_one_program_spares_the_rest(run, monkeypatch):
    diagnose = marking.diagnose
    monkeypatch.setattr(
        marking, "diagnose", lambda s, *more: diagnose(s, *more) if s.name == "kim.py" else 1 / 0
    )
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    assert "a fault in tromino itself" in run(*MARK).out
    assert scores() == {"kim.py": "100.0", "lee.py": ""}


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_what_the_teacher_typed_outlasts_a_new_marking(run, is_interrupted):
    hand_in({"kim/hw.py": WRONG, "lee/hw.py": WRONG})
    run(*MARK)
    type_in("kim", "score", "70")
    type_in("kim", "student's id", "20231234")
    hand_in({"kim/report.pdf": "", "lee/hw.py": RIGHT})
    if is_interrupted:
        run(*MARK[:-1], "m.unfinished.csv")
    said = run(*MARK, "--update").out
    assert "kim was marked again, and would get 50.0. Your own score, 70, stays." in said
    assert "lee was marked again: the score was 50.0, and is now 100.0." in said
    assert scores() == {"kim": "70", "lee": "100.0"}
    kim = rows_of("m.csv")[0]
    assert (kim["computed score"], kim["student's id"]) == ("50.0", "20231234")


def test_a_sheet_that_was_worked_on_is_not_lost_for_want_of_update(run):
    hand_in({"kim.py": WRONG, "lee.py": WRONG})
    run(*MARK)
    run(*MARK)
    assert not Path("m.old.csv").exists()
    type_in("kim.py", "score", "70")
    before = Path("m.csv").read_bytes()
    assert "kept as 'm.old.csv'" in run(*MARK, "--max-side", "4").out
    assert "m.old.csv" not in run(*MARK).out
    assert Path("m.old.csv").read_bytes() == before


def test_a_zero_of_the_last_release_is_marked_again_unless_the_teacher_gave_it(run):
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    sheet = RELEASED["en"].replace("not run", "crashed").replace("77.0", "0")
    Path("m.csv").write_bytes(sheet.encode())
    assert updated(run) == ["lee.py"]
    assert scores() == {"kim.py": "0", "lee.py": "100.0"}


def test_work_in_another_form_takes_the_place_of_its_row(run):
    hand_in({"kim.py": WRONG, "lee.jisu/hw.py": WRONG})
    run(*MARK)
    hand_in({"kim.zip": zipped({"hw.py": RIGHT}), "lee.yuna/hw.py": RIGHT}, "late")
    run("mark", "late", *MARK[2:], "--update")
    assert scores() == {"kim.zip": "100.0", "lee.jisu": "50.0", "lee.yuna": "100.0"}


def test_a_stray_file_does_not_double_the_rows_of_an_export(run):
    hand_in({"kim_1_10_hw.py": RIGHT, "lee_2_11_hw.7z": "", "cho_3_12_hw.py": RIGHT})
    assert "into a folder 'lee_2_11_hw' beside it" in run(*MARK).out
    before = Path("m.csv").read_bytes()
    hand_in({"hw.py": RIGHT})
    ran = run(*MARK, "--update")
    assert (ran.status, Path("m.csv").read_bytes()) == (2, before)
    assert "'hw.py' is not named so" in ran.err
    Path("class/hw.py").unlink()
    hand_in({"lee_2_11_hw/hw.py": RIGHT})
    assert updated(run) == ["lee_2_11_hw"]
    assert list(scores().values()) == ["100.0"] * 3
