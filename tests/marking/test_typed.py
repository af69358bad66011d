"""What the teacher types reaches the sheet, the student's page and the gradebook alike."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from classroom import RIGHT, WRONG, cells_of, hand_in, rows_of, score_on, type_in, write_cells

from tromino import limits

pytestmark = pytest.mark.usefixtures("remembered")

NAMES = "Kim", "Lee", "Cho", "Han"
KIM, LEE, CHO = (f"{name}_assignsubmission_file" for name in ("Kim_1", "Lee_2", "Cho_3"))
OUTPUT, RECURSION = "points for the output", "points for the recursion"
MARK = "mark", "class", "--assignment", "hw.toml", "--feedback", "notes", "--roster", "r.csv"
CSV = *MARK, "-o", "m.csv", "--gradebook", "up.csv"
XLSX = *MARK, "-o", "m.xlsx", "--gradebook", "up.csv"


@pytest.fixture(autouse=True)
def a_class(run):
    """Kim has 60 + 40 points, Lee has 30 + 20, and Cho has none."""
    hand_in({f"{KIM}/hw.py": RIGHT, f"{LEE}/hw.py": WRONG, f"{CHO}/hw.7z": ""})
    points = "[points]\noutput = 60\nrecursion = 40"
    Path("hw.toml").write_text(f'input = "{{side}} {{row}} {{col}}"\nmax_side = 2\n{points}')
    rows = [[f"Participant {n}", name, "", "200.00", "-", ""] for n, name in enumerate(NAMES, 1)]
    headings = "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"
    write_cells("r.csv", [["Identifier", "Full name", *headings], *rows])


def page_of(student):
    return Path("notes", f"{student}.html").read_text(encoding="utf-8")


def agreed_score(student):
    """Return a student's score, having checked that all three places show it."""
    (cell,) = (row["score"] for row in rows_of("m.csv") if row["name"] == student)
    (grade,) = (row["Grade"] for row in rows_of("up.csv") if row["Full name"] == student[:3])
    score = float(cell) if cell else None
    assert score == score_on(page_of(student)) == (float(grade) / 2 if grade else None)
    return score


@pytest.mark.parametrize(
    ("student", "typed", "score", "words"),
    [
        (KIM, {"score": "60"}, 60, "gave 60 points, in place of 100"),
        (KIM, {"score": "0"}, 0, "gave 0 points"),
        (LEE, {RECURSION: "40"}, 70, "Recursion: the teacher gave 40 of 40"),
        (LEE, {"adjustment": "-7,5"}, 42.5, "adjustment: -7.5"),
        (LEE, {"adjustment": "−5", OUTPUT: "60"}, 75, "Output: the teacher gave 60"),
        (LEE, {"adjustment": "+5", "score": "55"}, 55, "adjustment: +5"),  # summed by hand
        (KIM, {"adjustment": "5"}, 100, "cannot be below 0 or above 100"),
        (CHO, {"score": "80", "adjustment": "-10"}, 70, "gave 80 points."),
        (CHO, {OUTPUT: "50", RECURSION: "0"}, 50, "gave 0 of 40"),
        (CHO, {OUTPUT: "50"}, None, "the teacher gives these 40 points"),
    ],
)
def test_a_typed_number_counts_everywhere_and_only_once(run, student, typed, score, words):
    run(*CSV)
    for heading, text in typed.items():
        type_in(student, heading, text)
    for is_moved in False, False, True:
        if is_moved:
            Path("m.results.jsonl").unlink()
        out = run(*CSV, "--update").out
        assert agreed_score(student) == score
        assert words in page_of(student)
        assert ("Mark them yourself: Cho" in out) == (student != CHO or score is None)


def test_a_typed_number_can_be_changed_and_taken_back(run):
    run(*CSV)
    steps = [("score", "80", 80), ("adjustment", "-10", 70), ("adjustment", "-5", 75)]
    steps += [(RECURSION, "30", 75), ("score", "", 55), (RECURSION, "", 45), ("adjustment", "", 50)]
    for heading, text, score in steps:
        type_in(LEE, heading, text)
        run(*CSV, "--update")
        assert agreed_score(LEE) == score


def test_a_typed_part_stays_when_the_student_hands_in_again(run):
    run(*CSV)
    type_in(LEE, RECURSION, "35")
    hand_in({f"{LEE}/hw.py": RIGHT})
    run(*CSV, "--update")
    assert agreed_score(LEE) == 95


def test_a_typed_score_stays_even_if_new_work_earns_the_same(run):
    run(*CSV)
    type_in(LEE, "score", "100")
    for program in RIGHT, WRONG:
        hand_in({f"{LEE}/hw.py": program})
        run(*CSV, "--update")
        assert agreed_score(LEE) == 100


def test_a_comment_stays_text_on_the_page_and_in_moodle(run):
    run(*CSV)
    type_in(KIM, "comment", "잘\u3000했어요")
    type_in(LEE, "comment", "=1+1 <b>\nSee me")
    run(*CSV, "--update")
    assert "잘\u3000했어요" in page_of(KIM)
    assert "=1+1 &lt;b&gt;\nSee me" in page_of(LEE)
    comments = [row["Feedback comments"] for row in rows_of("up.csv")]
    assert comments == ["잘\u3000했어요", "&#61;1+1 &lt;b&gt;<br>See me", "", ""]


def test_the_teachers_own_rows_notes_and_headings(run):
    run(*CSV)
    type_in(KIM, "notes", "private")
    type_in(KIM, "score", "90")
    header, *rows = cells_of("m.csv")
    own = [["Han", "", "", "77"], ["mean", "", "", "75"], ["Lee", "ask about line 3"]]
    write_cells("m.csv", [[heading.title() for heading in header], *rows, *own])
    out = run(*CSV, "--update").out
    assert [row["Grade"] for row in rows_of("up.csv")] == ["180", "100", "", "154"]
    assert "of your own that match no one on the roster: mean\n" in out
    assert [row[:2] for row in cells_of("m.csv")[-3:]] == [row[:2] for row in own]
    assert "private" in Path("m.csv").read_text(encoding="utf-8")
    assert "private" not in page_of(KIM)


def test_a_korean_heading_is_found_in_any_case(run):
    run("--lang", "ko", *CSV)
    type_in(LEE, "명단 ID", "Han")
    header, *rows = cells_of("m.csv")
    write_cells("m.csv", [[heading.lower() for heading in header], *rows])
    run(*CSV, "--update")
    assert [row["Grade"] for row in rows_of("up.csv")] == ["200", "", "", "100"]


@pytest.mark.parametrize(
    ("heading", "text", "limits"),
    [(RECURSION, "41", "0 to 40"), (OUTPUT, "-1", "0 to 60"), ("adjustment", "10%", "-100 to 100")],
)
def test_a_bad_number_is_named_before_anything_changes(run, heading, text, limits):
    run(*CSV)
    type_in(LEE, heading, text)
    before = Path("m.csv").read_bytes()
    ran = run(*CSV, "--update")
    assert (ran.status, Path("m.csv").read_bytes()) == (2, before)
    assert f"'{heading}' of '{LEE}' must be a number from {limits}" in ran.err


def type_in_workbook(row, heading, value, number_format="General"):
    workbook = openpyxl.load_workbook("m.xlsx")
    sheet = workbook["Sheet"]
    cell = sheet.cell(row, [cell.value for cell in sheet[1]].index(heading) + 1, value)
    cell.number_format = number_format
    if "mine" not in workbook:
        workbook.create_sheet("mine", 0)["A1"] = "=AVERAGE(Sheet!D:D)"
    workbook.save("m.xlsx")


def test_a_workbook_as_the_sheet_keeps_the_teachers_own_worksheet(run):
    hand_in({"=1+1_4_assignsubmission_file/hw.py": RIGHT})
    run(*XLSX)
    type_in_workbook(5, "adjustment", -2.5)
    assert run(*XLSX, "--update").status == 0
    workbook = openpyxl.load_workbook("m.xlsx")
    assert workbook["mine"]["A1"].value == "=AVERAGE(Sheet!D:D)"
    assert [cell.value for cell in workbook["Sheet"]["D"]] == ["score", 100, None, 100, 47.5]
    assert workbook["Sheet"]["A2"].data_type == "s"
    assert score_on(page_of(LEE)) == 47.5


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [(0.9, "0%", "not '90%'"), ("=40+5", "General", "a formula whose value was not saved")],
)
def test_a_workbooks_cell_is_not_misread(run, value, number_format, cause):
    run(*XLSX)
    type_in_workbook(3, "score", value, number_format)
    ran = run(*XLSX, "--update")
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize(
    ("heading", "score", "cell"), [("adjustment", 60, "=2*5"), ("score", 10, 10)]
)
def test_a_formula_counts_by_the_value_that_excel_saved(run, heading, score, cell):
    run(*XLSX)
    type_in_workbook(4, heading, "=2*5")
    with zipfile.ZipFile(io.BytesIO(Path("m.xlsx").read_bytes())) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile("m.xlsx", "w") as new:
        for name, data in parts.items():
            new.writestr(name, data.replace(b"5</f><v /", b"5</f><v>10</v"))
    run(*XLSX, "--update")
    assert score_on(page_of(LEE)) == score
    header, *_others, lee = openpyxl.load_workbook("m.xlsx")["Sheet"].values
    assert lee[header.index(heading)] == cell


@pytest.mark.parametrize("gradebook", ["up.xlsx", "up.csv"])
def test_a_workbook_as_the_roster(run, gradebook):
    workbook = openpyxl.Workbook()
    for row in ["학번", "이름"], [20231234, "Lee"], [20231235, "Han"]:
        workbook.active.append(row)
    workbook.save("r.xlsx")
    run(*MARK[:-1], "r.xlsx", "--gradebook", gradebook)
    if gradebook == "up.csv":
        assert cells_of(gradebook)[1:] == [["20231234", "Lee", "50"], ["20231235", "Han", ""]]
    else:
        rows = list(openpyxl.load_workbook(gradebook).active.values)
        assert rows == [("학번", "이름", "점수"), (20231234, "Lee", 50), (20231235, "Han", None)]


def test_a_workbook_is_refused_by_its_unpacked_size(run, monkeypatch):
    run(*XLSX)
    monkeypatch.setattr(limits, "SHEET_BYTES", Path("m.xlsx").stat().st_size)
    assert "larger than the limit" in run(*XLSX, "--update").err
