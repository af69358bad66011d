"""The way back to the course system: the roster with its scores, and the zip of feedback."""

import re
from pathlib import Path

import pytest
from classroom import QUICK, RIGHT, WRONG, cells_of, hand_in, pages_in

from tromino.marking.matching import Finder
from tromino.marking.people import Person
from tromino.marking.systems import read_roster

pytestmark = pytest.mark.long

FILE = "_assignsubmission_file"
AT = "_attempt_2026-03-01-10-52-33"
UP = "--roster", "roster.csv", "--gradebook", "up.csv"

# With a place for each score. WRONG passes half of the cases.
SHEETS = {
    "Moodle": (
        {f"Kim_41001{FILE}/hw.py": RIGHT, f"Kim_41002{FILE}/hw.py": WRONG},
        "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Online text\n"
        'Participant 41002,Kim,007,Submitted,{half},15.00,"two\nlines, =1"\n'
        "Participant 41001,Kim,008,Submitted,{full},15.00,\n"
        "Participant 41003,Park,009,No submission,3.00,15.00,\n",
        ("utf-8-sig", "15", "7.5"),
    ),
    "Moodle in German, saved by Excel": (
        {f"Jürgen_1{FILE}/hw.py": RIGHT, f"Kim_2{FILE}/hw.py": WRONG},
        "ID;Name;Status;Bewertung;Bestwertung\r\nTeilnehmer/in1;Jürgen;;{full};5,00\r\n"
        "Teilnehmer/in2;Kim;;{half};5,00\r\nTeilnehmer/in3;Park;;;5,00\r\n",
        ("cp1252", "5", "2,5"),
    ),
    "Moodle's groups, whose numbers are students' too": (
        {f"1조_2{FILE}/hw.py": RIGHT, f"Default group{FILE}/hw.py": WRONG},
        "식별자,이름,상태,모둠,성적,최고 성적\r\n"
        "참가자 1,김,,1조,{full},10\r\n참가자 2,Park,,2조,,10\r\n"
        "참가자 3,이,,1조,{full},10\r\n참가자 4,최,,Default group,{half},10\r\n",
        ("cp949", "10", "5"),
    ),
    "Canvas": (
        {"kimminsu_5502_1_hw.py": RIGHT, "kimminsu_LATE_5503_2_hw.py": WRONG},
        "Student,ID,SIS Login ID,Section,HW 2 (881)\n,,,,Manual Posting\n"
        '    Points Possible,,,,20.00\n"Kim, Minsu",5503,a,A,{half}\n'
        '"Kim, Minsu",5502,b,A,{full}\n"Park, Bo",5504,c,A,\n',
        ("utf-8", "20", "10"),
    ),
    "Moodle, with a row of sums and numbers that a script rewrote": (
        {f"Kim_41001{FILE}/hw.py": RIGHT, f"Lee_41002{FILE}/hw.py": WRONG},
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 41001,Kim,{full},8.0\n"
        "Participant 41002,Lee,{half},8.0\nParticipant 41003,Park,,8.0\nTotal,,,24.0\n",
        ("utf-8", "8", "4"),
    ),
    "Canvas, with its columns moved and its numbers retyped": (
        {"kim_5502_1_hw.py": RIGHT, "lee_5503_2_hw.py": WRONG},
        "section,id,HW 2 (881),student\n,,20,Points Possible\n"
        "A,5502.0,{full},Kim\nA,\uff15\uff15\uff10\uff13,{half},Lee\nA,5504,,Park\n",
        ("utf-8", "20", "10"),
    ),
    "Blackboard": (
        {f"Quiz 3_kim{AT}_hw.py": RIGHT, f"Quiz 3_kim2{AT}_hw.py": WRONG},
        '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 15 Score] |1"\t'
        '"Quiz 2 [Total Pts: 5 Score] |2"\t"Quiz 3 [Total Pts: 10] |664617"\r\n'
        '"Kim"\t"Su"\t"kim2"\t""\t"1"\t"{half}"\r\n"Kim"\t"Su"\t"kim"\t""\t"2"\t"{full}"\r\n'
        '"Park"\t"Bo"\t"park"\t""\t"3"\t""\r\n',
        ("utf-16", "10", "5"),
    ),
    "a list with the shape of Moodle's": (
        {"CSE1234.py": RIGHT, "CSE1235.py": WRONG},
        "id,name,year,section,score\nCSE1234,Kim,2,3,{full}\nCSE1235,Lee,1,3,{half}\n"
        "CSE1236,Park,2,3,\n",
        ("utf-8", "100", "50"),
    ),
    "a list, and the course's name on every file": (
        {"ds Kim Su.py": RIGHT, "ds Lee Bo.py": WRONG, "ds Park Min Su.py": RIGHT},
        "name,score\nKim Su,{full}\nLee Bo,{half}\nPark Min,\n",
        ("utf-8", "100", "50"),
    ),
    "a list with a title": (
        {"hw_1_20231234_kim.py": RIGHT, "이영희 과제.py": WRONG},
        "알고리즘 1분반,,,\r\n번호,학번,성명,점수\r\n1,20231234,김민수,{full}\r\n"
        "2,20231235,이영희,{half}\r\n3,20231236,Park,\r\n",
        ("cp949", "100", "50"),
    ),
}


@pytest.mark.parametrize("system", SHEETS)
def test_only_the_scores_change(run, system):
    files, sheet, (encoding, full, half) = SHEETS[system]
    hand_in(files)
    Path("roster.csv").write_bytes(sheet.format(full="", half="").encode(encoding))
    ran = run("mark", "class", *QUICK, *UP)
    assert ran.status == 0, ran.err
    assert Path("up.csv").read_bytes() == sheet.format(full=full, half=half).encode(encoding)
    assert re.search("(Handed in nothing|no work found for them): .*Park[^;]*\n", ran.out)


def test_a_plain_list_gets_a_column_and_both_sides_are_told(run):
    hand_in(
        dict.fromkeys(["kim.py", "stranger.py", "cho.py", "cho_final.py"], RIGHT) | {"lee.7z": ""}
    )
    Path("roster.csv").write_text("Kim\nLee\n\nPark\nCho\n")
    out = run("mark", "class", *QUICK, *UP).out
    assert cells_of("up.csv") == [["Kim", "100"], ["Lee", ""], [], ["Park", ""], ["Cho", ""]]
    assert "no work found for them: Park\n" in out
    assert "or more than one: stranger.py\n" in out
    assert "Cho gets no score, since several works match: 'cho.py', 'cho_final.py'" in out


@pytest.mark.parametrize("work", ["hw2.py", f"Cho_1235{FILE}_hw.py", "cho_1235_900_hw.py"])
def test_a_number_that_is_not_a_students_matches_no_one(run, work):
    hand_in({work: RIGHT})
    Path("roster.csv").write_text("1,1234,Kim\n2,1235,Lee\n")
    assert "scores for 0 of 2" in run("mark", "class", *QUICK, *UP).out


def test_grades_that_the_roster_had_are_never_replaced_unseen(run):
    hand_in({"kim.py": RIGHT, "lee.py": RIGHT})
    Path("roster.csv").write_text("name,score\nKim,70\nLee,100.0\n")
    run("mark", "class", *QUICK, *UP)
    assert cells_of("up.csv")[:2] == [["name", "score", "score (tromino)"], ["Kim", "70", "100"]]
    out = run("mark", "class", *QUICK, *UP, "--column", "score").out
    assert "another grade on the roster: Kim (70 → 100)\n" in out


def test_a_list_whose_cells_say_no_has_no_headings(run):
    hand_in({"kim.py": RIGHT})
    Path("roster.csv").write_text("Kim,No\nLee,Yes\n")
    run("mark", "class", *QUICK, *UP)
    assert cells_of("up.csv") == [["Kim", "No", "100"], ["Lee", "Yes", ""]]


@pytest.mark.parametrize("typed", ["90%", "B+", "150", "-5"])
def test_a_typed_score_that_the_gradebook_cannot_take_is_named(run, typed):
    hand_in({"kim.py": WRONG})
    Path("roster.csv").write_text("Kim\n")
    run("mark", "class", *QUICK, "-o", "marks.csv")
    sheet = Path("marks.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b",50.0,", f",{typed},".encode(), 1))
    ran = run("mark", "class", *QUICK, "-o", "marks.csv", "--update", *UP)
    assert ran.status == 2
    assert f"'score' of 'kim.py' must be a number from 0 to 100, or empty; not '{typed}'" in ran.err
    assert not Path("up.csv").exists()


def test_an_ambiguous_column_is_asked_for_before_any_program_runs(run, loaded):
    hand_in({"kim_5502_1_hw.py": RIGHT})
    Path("roster.csv").write_text(
        "Student,ID,Section,HW 1 (881),HW 10 (882)\nPoints Possible,,,10,20\nKim,5502,A,,\n"
    )
    for words in [], ["--column", "hw"], ["--column", "quiz"]:
        ran = run("mark", "class", *QUICK, *UP, *words)
        assert ran.status == 2
        assert "--column and one of: 'HW 1 (881)', 'HW 10 (882)'" in ran.err
    assert not loaded
    for chosen, scores in ("HW 1", ["10"]), ("882", ["20"]):
        run("mark", "class", *QUICK, *UP, "--column", chosen)
        assert cells_of("up.csv")[2][3:] == scores
    assert loaded


ROSTER = """학번,이름,학과,e-mail
20231234,김민수,경영학과,msk@example.org
20231235,김민수,수학과,
20231236,김민,수학과,
00231237,"Lee, Min Su",수학과,
20231238,Cho,수학과,
"""


@pytest.mark.parametrize(
    ("work", "number"),
    [
        ("20231235김민수.c", "20231235"),
        ("hw_2026_231237.zip", "00231237"),
        ("김민_분할정복.py", "20231236"),
        ("MinSuLee_hw2.tar.gz", "00231237"),
        ("leeminsu", "00231237"),
        ("msk.c", "20231234"),
        ("cho_hw2.c", "20231238"),
        ("김민수.c", None),  # two have that name
        ("김민지.c", None),
        ("cho_yuna.c", None),
        ("Lee Min Su Jin.c", None),
        ("경영학과_박보람.c", None),
        ("20231236_김민수.c", None),  # the number and the name disagree
        ("20239999_김민.c", None),  # a namesake, perhaps
    ],
)
def test_in_doubt_work_is_no_ones(tmp_path, work, number):
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    found = Finder(read_roster(tmp_path / "roster.csv")).author_of(Person(work, work))
    assert [member.ids[0] for member in found] == ([number] if number else [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "lists no students"),
        (b"PK\x03\x04\0\0", "nor a whole .xlsx"),
        (b'name,id\nkim,1\n"lee,2\npark,3\n', "line 3: a quotation mark"),
        (b"Identifier,Full name,Grade,Scale\nParticipant 1,Kim,,Pass\n", "no column for points"),
    ],
    ids=["empty", "a broken workbook", "an open quote", "a scale"],
)
def test_a_bad_roster_gets_one_line(run, data, cause):
    hand_in({"kim.py": RIGHT})
    Path("roster.csv").write_bytes(data)
    ran = run("mark", "class", *UP)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err


def test_the_roster_is_never_written_over(run):
    hand_in({"kim.py": RIGHT})
    Path("roster.csv").write_text("kim")
    assert "would be lost" in run("mark", "class", *UP[:3], "roster.csv").err
    assert "needs --roster" in run("mark", "class", *UP[2:]).err


def test_moodle_takes_the_feedback_back(run):
    """It splits a folder's name at the underscores: the name, the number, and the plugin."""
    hand_in({f"김정답_41001{FILE}_hw.py": RIGHT, f"Default group{FILE}_hw.py": RIGHT})
    out = run("mark", "class", *QUICK, "--feedback", "notes.zip").out
    page = pages_in("notes.zip")["김정답_41001_assignsubmission_file_/feedback.html"]
    assert "<h1>김정답</h1>" in page
    assert "assignsubmission" not in page
    assert "send them yourself: Default group" in out


def test_each_member_of_a_group_gets_its_page(run):
    files, sheet, _form = SHEETS["Moodle's groups, whose numbers are students' too"]
    hand_in(files)
    Path("roster.csv").write_text(sheet.format(full="", half=""), encoding="utf-8")
    run("mark", "class", *QUICK, "--feedback", "notes.zip", "--roster", "roster.csv")
    assert sorted(name.split("_")[1] for name in pages_in("notes.zip")) == ["1", "3", "4"]


def test_canvas_takes_the_feedback_back(run):
    """It takes the first two fields that are numbers for the user and the attachment."""
    hand_in(
        {"kim_5502_90001_r.pdf": "", "kim_5502_90002_hw_2_3.py": RIGHT, "lee_LATE_7_8_a.py": ""}
    )
    run("mark", "class", *QUICK, "--feedback", "notes.zip")
    numbers = [list(filter(str.isdecimal, name.split("_"))) for name in pages_in("notes.zip")]
    assert numbers == [["5502", "90002"], ["7", "8"]]
