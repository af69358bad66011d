"""`mark --update`, and an interrupt: what is marked once is not marked again, or lost."""

import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from classroom import (
    QUICK,
    RIGHT,
    WRONG,
    cells_of,
    hand_in,
    marks,
    pages_in,
    rows_of,
    score_on,
    scores,
    type_in,
    write_cells,
    zipped,
)
from conftest import TROMINO

from tromino import InputError
from tromino.marking import marking, outputs

pytestmark = pytest.mark.long

MARK = "mark", "class", *QUICK, "-o", "m.csv"


def updated(run, *words):
    """The students who were marked."""
    return sorted(marks(run(*MARK, "--update", "--json", *words)))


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
    write_cells("m.csv", [*table, [], ["mean", "", "", "", "65"]], encoding, **form)
    before = cells_of("m.csv", encoding, **form)
    hand_in({"007/hw.py": WRONG, "late.py": RIGHT})
    assert updated(run) == ["007", "late.py"]
    after = cells_of("m.csv", **form)
    assert [row[:-1] for row in after[1:5]] == [row[:-1] for row in before[1:5]]
    assert after[5][:5] == [
        "007",
        "5",
        "007/hw.py",
        "Python",
        "50,0" if delimiter == ";" else "50.0",
    ]
    assert [row[0] for row in (after[0], *after[6:])] == ["Marks", "", "mean", "late.py"]


def test_a_new_upload_replaces_its_row_and_its_page(run):
    hand_in({"kim_1_10_hw.py": WRONG, "lee_2_11_hw.py": RIGHT})
    run(*MARK, "--feedback", "notes.zip")
    Path("class/kim_1_10_hw.py").unlink()
    hand_in({"kim_LATE_1_12_hw-1.py": RIGHT})
    assert updated(run, "--feedback", "notes.zip") == ["kim_LATE_1_12_hw-1.py"]
    assert [row["handed in late"] for row in rows_of("m.csv")] == ["yes", ""]
    with zipfile.ZipFile("notes.zip") as archive:
        assert sorted(archive.namelist()) == [
            "kim_LATE_1_12_feedback.txt",
            "lee_2_11_feedback.txt",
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
        ("name,score,outcome,side 4 (of 16)\n", "other cases"),
        ("name,score,outcome,score\n", "two columns named 'score'"),
        ("name,score,outcome\nkim.py,70,\nkim.py,80,\n", "Rows 2 and 3"),
    ],
    ids=["another table", "other sides", "a heading twice", "a student twice"],
)
def test_a_sheet_that_cannot_be_added_to_is_left_alone(run, text, cause):
    hand_in({"kim.py": RIGHT})
    Path("m.csv").write_bytes(text.encode())
    ran = run(*MARK, "--update")
    assert (ran.status, Path("m.csv").read_bytes()) == (2, text.encode())
    assert cause in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("old", [None, "old", "name,score,outcome"], ids=["none", "other", "marks"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupt_loses_nothing(run, old, stop):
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
        teacher.send_signal(getattr(signal, stop))
        assert teacher.wait(30) == (130 if stop == "SIGINT" else -9)
    if stop == "SIGINT" and old is None:
        assert scores() == {"a.py": "100.0"}
    assert old is None or Path("m.csv").read_bytes() == old.encode()
    gate.touch()
    assert updated(run, *words) == sorted(slow)
    assert scores().items() >= dict.fromkeys(["a.py", *slow], "100.0").items()
    with zipfile.ZipFile("notes.zip") as archive:
        assert len(archive.namelist()) == 1 + cores


def test_a_sheet_that_cannot_be_replaced_loses_no_marks(run, monkeypatch):
    def refuse(*_arguments, **_options):
        raise InputError("another program has it open")

    hand_in({"kim.py": RIGHT})
    run(*MARK)
    hand_in({"lee.py": RIGHT})
    with monkeypatch.context() as patch:
        patch.setattr(outputs.Outputs, "save", refuse)
        assert "kept in 'm.results.jsonl'" in run(*MARK, "--update").err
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


@pytest.mark.parametrize("has_results", [True, False])
def test_what_the_teacher_typed_outlasts_a_new_marking(run, has_results):
    hand_in({"kim/hw.py": WRONG, "lee/hw.py": WRONG})
    run(*MARK)
    type_in("kim", "score", "70")
    type_in("kim", "student's id", "20231234")
    hand_in({"kim/report.pdf": "", "lee/hw.py": RIGHT})
    if not has_results:
        Path("m.results.jsonl").unlink()
    said = run(*MARK, "--update").out
    assert "kim was marked again, and would get 50.0. Your own score, 70, stays." in said
    assert "lee was marked again: the score was 50.0, and is now 100.0." in said
    assert scores() == {"kim": "70", "lee": "100.0"}
    kim = rows_of("m.csv")[0]
    assert (kim["computed score"], kim["student's id"]) == ("50.0", "20231234")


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


def test_a_deleted_row_is_marked_afresh(run):
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    run(*MARK)
    write_cells("m.csv", cells_of("m.csv")[:2])
    assert updated(run) == ["lee.py"]


def test_pages_are_made_from_the_stored_results(run, loaded):
    hand_in({"kim.py": RIGHT, "lee.py": WRONG})
    run(*MARK, "--feedback", "first", "--fix")
    run(*MARK)
    loaded.clear()
    run(*MARK, "--update", "--feedback", "later", "--fix")
    assert not loaded
    for name in "kim.html", "lee.html":
        assert Path("later", name).read_bytes() == Path("first", name).read_bytes()


def test_a_new_upload_takes_its_old_page_out_of_the_folder(run):
    hand_in({"kim_1_10_hw.py": WRONG})
    run(*MARK, "--feedback", "notes")
    Path("class/kim_1_10_hw.py").unlink()
    hand_in({"kim_1_12_hw-1.py": RIGHT})
    run(*MARK, "--feedback", "notes", "--update")
    assert [page.name for page in Path("notes").glob("*.html")] == ["kim_1_12_hw-1.html"]


def test_what_is_typed_during_the_marking_counts(run, monkeypatch):
    hand_in({"kim.py": WRONG})
    run(*MARK)
    hand_in({"lee.py": RIGHT})
    diagnose = marking.diagnose
    monkeypatch.setattr(
        marking, "diagnose", lambda *given: type_in("kim.py", "score", "70") or diagnose(*given)
    )
    run(*MARK, "--update")
    assert scores() == {"kim.py": "70", "lee.py": "100.0"}


def test_an_older_copy_of_the_sheet_is_not_taken_for_typed_scores(run):
    hand_in({"kim.py": WRONG})
    run(*MARK)
    older = Path("m.csv").read_bytes()
    hand_in({"kim.py": RIGHT})
    run(*MARK, "--update")
    Path("m.csv").write_bytes(older)
    assert (updated(run), scores()) == ([], {"kim.py": "100.0"})


@pytest.mark.parametrize("cut", [0, 1, 30])
def test_a_line_that_a_power_cut_left_unfinished_is_dropped(run, cut):
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    run(*MARK)
    stored = Path("m.results.jsonl")
    stored.write_bytes(stored.read_bytes()[: -cut or None])
    assert len(updated(run)) == (1 if cut else 0)
    assert updated(run) == []


def test_sorting_the_rows_swaps_no_pages(run):
    hand_in({"kim.py": RIGHT, "kim/hw.py": WRONG})
    run(*MARK, "--feedback", "notes.zip")
    before = pages_in("notes.zip")
    header, *rows = cells_of("m.csv")
    write_cells("m.csv", [header, *rows[::-1]])
    run(*MARK, "--feedback", "notes.zip", "--update")
    assert pages_in("notes.zip") == before


def test_a_page_outlasts_its_result_while_its_score_is_right(run):
    hand_in({"kim.py": WRONG, "lee.py": WRONG, "han.py": WRONG})
    run(*MARK)
    type_in("han.py", "comment", "taken back")
    run(*MARK, "--feedback", "notes.zip", "--update")
    before = pages_in("notes.zip")
    Path("m.results.jsonl").unlink()
    type_in("han.py", "comment", "")
    type_in("lee.py", "score", "70")
    hand_in({"cho.py": RIGHT}, "late")
    run("mark", "late", *MARK[2:], "--feedback", "notes.zip", "--update")
    after = pages_in("notes.zip")
    assert (after["kim.html"], score_on(after["lee.html"])) == (before["kim.html"], 70)
    assert ("taken back" in before["han.html"], "taken back" in after["han.html"]) == (True, False)


def test_a_sheet_that_is_gone_is_named(run):
    hand_in({"kim.py": WRONG})
    assert "earlier spreadsheet" not in run(*MARK, "--update").err
    Path("m.csv").rename("final.csv")
    assert "The earlier spreadsheet is not at 'm.csv'" in run(*MARK, "--update").err
