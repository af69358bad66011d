"""Each course system's own ways: its groups, its columns, and what it takes back."""

import ast
import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest
from classroom import (
    QUICK,
    RIGHT,
    WRONG,
    cells_of,
    hand_in,
    pages_in,
    rows_of,
    score_on,
    tarred,
    type_in,
    write_cells,
    zipped,
)

pytestmark = pytest.mark.usefixtures("remembered")

FILE = "_assignsubmission_file/hw.py"
AT = "_attempt_2026-03-01-10-52-33_hw.py"
UP = "mark", "class", *QUICK, "--roster", "r.csv", "--gradebook", "up.csv"


def upload(run, files, roster, *words):
    hand_in(files)
    Path("r.csv").write_text(roster, encoding="utf-8")
    return run(*UP, *words)


def column(heading):
    return [row[heading] for row in rows_of("up.csv")]


@pytest.mark.parametrize("group", ["Group", "Ryhmä"])
def test_a_moodle_groups_number_is_not_a_participants(run, group):
    roster = f"Identifier,Full name,Status,{group},Grade,Maximum Grade\n" + "".join(
        f"Participant {number},{name},,{team},,10\n"
        for number, name, team in [(1, "A", "Team_2"), (2, "B", "Team_1"), (3, "C", "Team:2")]
    )
    files = {f"Team 1_1{FILE}": RIGHT, f"Team 2_9{FILE}": WRONG}
    out = upload(run, files, roster, "--feedback", "notes.zip").out
    assert column("Grade") == ["5", "10", ""]
    pages = {name.partition("/")[0]: score_on(page) for name, page in pages_in("notes.zip").items()}
    # Moodle's versions would take the number 1 for different people, so it is not used.
    folder = "_assignsubmission_file_"
    assert pages == {f"B_2{folder}": 100, f"Team 2_9{folder}": 50, "Team 2.html": 50}
    assert "send them yourself: A\n" in out
    assert "Handed in nothing: C\n" in out


@pytest.mark.parametrize("marker", ["Marker", "Bewerter/in"])
def test_a_marker_is_no_group(run, marker):
    roster = f"Identifier,Full name,Status,{marker},Grade,Maximum Grade\n"
    roster += "Participant 1,Kim,,Lee,,10\nParticipant 2,Lee,,Kim,,10\nParticipant 3,Cho,,Kim,,10\n"
    out = upload(run, {f"Kim_1{FILE}": RIGHT, f"Lee_2{FILE}": WRONG}, roster).out
    assert column("Grade") == ["10", "5", ""]
    assert "Allow updating records that have been modified more recently" in out


def test_groups_match_no_one_on_a_worksheet_without_groups(run):
    roster = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Kim,,10\n"
    out = upload(run, {f"Team_1{FILE}": RIGHT}, roster, "--feedback", "notes.zip").out
    assert (column("Grade"), list(pages_in("notes.zip"))) == ([""], ["Team.html"])
    assert "matches no one on the roster, or more than one: Team\n" in out


def test_groups_under_an_unknown_heading_in_a_code_page(run):
    hand_in({f"1조_1{FILE}": RIGHT, f"2조_2{FILE}": WRONG})
    roster = "식별자,이름,팀,성적,최고 성적\n참가자 1,김,2조,,10\n참가자 2,이,1조,,10\n"
    Path("r.csv").write_bytes(roster.encode("cp949"))
    run(*UP)
    assert [row["성적"] for row in rows_of("up.csv", encoding="cp949")] == ["5", "10"]


def test_blind_marking_in_moodle(run):
    roster = "Identifier,Status,Grade,Maximum Grade\nParticipant 1,,,10\nParticipant 2,,,10\n"
    upload(run, {f"Participant_2{FILE}": RIGHT}, roster)
    assert column("Grade") == ["", "10"]


@pytest.mark.parametrize("work", [f"Kim_1{FILE}", "kim.py"])
def test_a_moodle_scale_is_refused_in_any_language(run, work):
    roster = 'ID,Name,Kurs,Jahr,Bewertung,Skala\nTeilnehmer/in1,Kim,,3,,"1\n2\n3"\n'
    ran = upload(run, {work: RIGHT}, roster)
    assert (ran.status, Path("up.csv").exists()) == (2, False)
    assert "graded on a scale" in ran.err


def test_moodles_comments_are_found_in_any_language(run):
    roster = "ID,Name,Bewertung,Bestwertung,Geändert,Kommentar\nTeilnehmer/in1,Kim,,10,-,alt\n"
    upload(run, {f"Kim_1{FILE}": RIGHT}, roster, "-o", "m.csv")
    type_in("Kim_1_assignsubmission_file", "comment", "gut")
    assert "another comment on the roster: Kim" in run(*UP, "-o", "m.csv", "--update").out
    assert column("Kommentar") == ["gut"]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,Midterm (7),HW (8),Current Score
    Points Possible,,,,,,100.00,{points},(read only)
"Kim, Su",501,20231,kim,A,a note,80,,80
"Lee, Bo",502,20232,lee,A,,70,EX,70
"Cho, Ah",503,20233,cho,A,,60,,60
"Student, Test",599,,0123456789abcdef0123456789abcdef01234567,A,,,,
"""


def test_canvas_gets_only_the_chosen_column_and_keeps_the_excused(run):
    files = {"kimsu_501_1_hw.py": WRONG, "leebo_502_2_hw.py": RIGHT}
    out = upload(run, files, CANVAS.format(points='"1,000.00"'), "--column", "HW").out
    header, *_rows = cells_of("up.csv")
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW (8)"]
    assert column("HW (8)") == ["1,000.00", "500", "EX", "", ""]
    assert "Excused on the roster, so their cells are unchanged: Lee, Bo\n" in out
    assert "Handed in nothing: Cho, Ah\n" in out


@pytest.mark.parametrize(
    ("words", "cause"), [([], "Say which column"), (["--column", "HW"], "is worth 0 points")]
)
def test_a_homework_of_no_points_does_not_send_its_scores_elsewhere(run, words, cause):
    ran = upload(run, {"kimsu_501_1_hw.py": RIGHT}, CANVAS.format(points="0.00"), *words)
    assert (ran.status, Path("up.csv").exists()) == (2, False)
    assert cause in ran.err


def test_a_canvas_groups_other_members_are_not_called_absent(run):
    words = "--column", "HW", "-o", "m.csv"
    out = upload(run, {"teama_501_1_hw.py": RIGHT}, CANVAS.format(points="10"), *words).out
    assert "Handed in nothing" not in out
    assert "may be members: Cho, Ah\n" in out
    type_in("teama_501_1_hw.py", "roster id", "501; Ah Cho")
    run(*UP, *words, "--update")
    assert column("HW (8)")[1:] == ["10", "EX", "10", ""]


def test_canvas_feedback_opens_under_the_name_of_the_students_file(run):
    cell = {"cell_type": "code", "source": RIGHT}
    hand_in({"a_501_1_hw.py": WRONG, "b_502_2_hw.zip": zipped({"hw.py": RIGHT})})
    hand_in({"c_503_3_hw.tar-1.gz": tarred({"hw.py": RIGHT}), "e_505_5_hw.pdf": ""})
    hand_in({"d_504_4_hw.ipynb": json.dumps({"cells": [cell]})})
    out = run("mark", "class", *QUICK, "--feedback", "notes.zip").out
    with zipfile.ZipFile("notes.zip") as archive:
        source, packed, tar, notebook, other = map(archive.read, archive.namelist())
        assert archive.namelist()[-1] == "e.html"  # with no numbers, so that Canvas skips it
    assert ast.parse(source).body == []
    assert score_on(source.decode()) == 50
    assert "hw.py:1 | board, count" in source.decode()
    assert score_on(pages_in(io.BytesIO(packed))["feedback.html"]) == 100
    with tarfile.open(fileobj=io.BytesIO(tar), mode="r:gz") as archive:
        assert score_on(archive.extractfile("feedback.html").read().decode()) == 100
    assert score_on("".join(json.loads(notebook)["cells"][0]["source"])) == 100
    assert score_on(other.decode()) == 0
    assert "send them yourself: e\n" in out


def test_blackboards_thousands_and_usernames(run):
    roster = 'Last Name,First Name,Username,"HW [Total Pts: 1,000 Score] |6"\n'
    roster += "Kim,Su,kim,Needs Grading\nLee,Bo,lee,\nCho,Ah,ah_cho,\n"
    files = {f"HW_1_min_kim{AT}": RIGHT, f"HW_1_lee{AT}": WRONG, f"HW_1_ah_cho{AT}": RIGHT}
    upload(run, files, roster)
    assert [row[3] for row in cells_of("up.csv")[1:]] == ["Needs Grading", "500", "1000"]


BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,"
    "Tromino Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator\n"
    "#40112,#a,Kim,Minsu,1,,#\n#40111,#b,Lee,Bo,2,,#\n#3,#c,Cho,Ah,3,,#\n#4,#d,Cho,Ah,4,,#\n"
)


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize(
    "times",
    [
        ("Sep 30, 2026 1140 PM", "Oct 4, 2026 905 AM"),
        ("Oct 4, 2026 1205 AM", "Oct 4, 2026 105 AM"),
        ("4 October 2026 1140", "4 October 2026 1305"),
        ("2026. 10. 4. 오전 1140", "2026. 10. 4. 오후 105"),
    ],
)
def test_brightspace_is_matched_by_name_and_its_last_attempt_counts(run, joint, times):
    first, last = (f" - {time}{joint}hw.py" for time in times)
    files = {f"40111-9 - Minsu Kim{first}": WRONG, f"40111-9 - Minsu Kim{last}": RIGHT}
    files |= {f"40112-9 - Lee Bo{first}": WRONG, f"40113-9 - Ah Cho{last}": RIGHT, "index.html": ""}
    ran = upload(run, files, BRIGHTSPACE, "--column", "Tromino")
    assert "an export from Brightspace. Students found: 3." in ran.err
    assert [row[4:] for row in cells_of("up.csv")[1:]] == [[n, "#"] for n in ("20", "10", "", "")]
    assert "or more than one: Ah Cho\n" in ran.out


def test_attempts_whose_times_cannot_be_read_get_no_score(run):
    hand_in({f"1-9 - Kim - {day} okt. 2026 1140/hw.py": RIGHT for day in (4, 5)})
    hand_in({"2-9 - Lee - 4 okt. 2026 1140/hw.py": RIGHT})
    out = run("mark", "class", *QUICK).out
    assert "The times of these attempts could not be read" in out
    assert "Mark them yourself: Kim\n" in out


def test_github_classroom(run):
    roster = "identifier,github_username,github_id,name\n"
    roster += "20231,Kim,1,\n20232,bo-lee,2,\n20233,lee,3,\n20234,,,\n20235,cho,5,\n"
    files = {"hw-1-kim/hw.py": RIGHT, "hw-1-bo-lee/hw.py": WRONG, "hw-1-ah-cho/hw.py": RIGHT}
    files["20234.py"] = RIGHT
    ran = upload(run, files | {"grades.csv": "", "index.html": ""}, roster)
    assert "Students found: 4." in ran.err
    assert column("score") == ["100", "50", "", "100", ""]


def test_the_teacher_can_say_whose_work_it_is(run):
    files = {"kim.py": WRONG, "kim_final.py": RIGHT, "untitled.py": WRONG}
    assert "under 'roster id'" in upload(run, files, "name,id\nKim,1\nLee,2\n", "-o", "m.csv").out
    type_in("kim.py", "roster id", "-")
    type_in("untitled.py", "roster id", "2")
    assert "matches no one" not in run(*UP, "-o", "m.csv", "--update").out
    assert column("score") == ["100", "50"]
    hand_in({"untitled.py": RIGHT})
    assert "untitled.py still counts for '2'" in run(*UP, "-o", "m.csv", "--update").out


def test_half_of_a_name_is_no_match(run):
    files = {"kim.py": RIGHT, "Bo Lee.py": WRONG}
    upload(run, files, "Last name,First name\nKim,Su\nLee,Bo\n")
    assert column("score") == ["", "50"]


@pytest.mark.parametrize("work", ["hw1_2026_lee.py", "hw1_3301_lee.py"])
def test_a_year_or_a_course_is_not_a_students_number(run, work):
    roster = "Student,ID,SIS User ID,Section,HW (1)\nPoints Possible,,,,10\nKim,3301,2026,,\n"
    assert "scores for 0 of 1" in upload(run, {work: RIGHT}, roster).out


@pytest.mark.parametrize(
    ("work", "roster"),
    [
        ("kim_501_1_hw.py", "Student,ID,Section,Exam (1),HW (2)\nPoints Possible,,,9,\nKim,501,,,"),
        (f"HW_kim{AT}", "Last Name,First Name,Username,Exam [Total Pts: 9] |1\nKim,Su,kim,7"),
    ],
    ids=["no points", "another title"],
)
def test_another_homeworks_column_is_not_taken(run, work, roster):
    assert "Say which column" in upload(run, {work: RIGHT}, roster).err


def test_a_folder_with_another_name_is_not_that_participants(run):
    roster = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Kim,,9\nParticipant 2,Lee,,9"
    upload(run, {f"Kim_1{FILE}": RIGHT, f"Team_2{FILE}": RIGHT}, roster)
    assert column("Grade") == ["9", ""]


def test_a_page_does_not_go_to_the_uploader_of_someone_elses_work(run):
    words = "--column", "HW", "-o", "m.csv", "--feedback", "notes.zip"
    upload(run, {"kimsu_501_1_hw.py": RIGHT}, CANVAS.format(points="10"), *words)
    type_in("kimsu_501_1_hw.py", "roster id", "503")
    assert "send them yourself: Cho, Ah\n" in run(*UP, *words, "--update").out
    assert list(pages_in("notes.zip")) == ["kimsu.html"]


def test_one_member_can_get_another_score_than_the_group(run):
    roster = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    roster += "Participant 1,Kim,A,,100\nParticipant 2,Lee,A,,100\n"
    upload(run, {f"A_9{FILE}": RIGHT}, roster, "-o", "m.csv")
    header, row = cells_of("m.csv")
    write_cells("m.csv", [header, row, ["Lee", "", "", "60", *[""] * (len(header) - 4)]])
    type_in("Lee", "roster id", "2, 3")
    assert "whole name: '2, 3'" in run(*UP, "-o", "m.csv", "--update").out
    type_in("Lee", "roster id", "2")
    run(*UP, "-o", "m.csv", "--update")
    assert column("Grade") == ["100", "60"]


def test_blackboards_pages_have_whole_usernames(run):
    hand_in({f"HW_1_ms_kim{AT}": RIGHT, f"HW_1_kim{AT}": WRONG})
    run("mark", "class", *QUICK, "--feedback", "notes.zip")
    pages = {name: score_on(page) for name, page in pages_in("notes.zip").items()}
    assert pages == {"ms_kim.html": 100, "kim.html": 50}
