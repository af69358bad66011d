"""Whose files are whose, in each system's export and in a teacher's own folder."""

import io
import unicodedata
import zipfile
from pathlib import Path

import pytest
from classroom import QUICK, RIGHT, hand_in, marks, tarred, zipped
from hypothesis import given
from hypothesis import strategies as st

from tromino.marking.classes import read_class

MAIN, HELPER = "import tools\ntools.f()\n", "def f(): pass\n" * 9
AT = "attempt_2026-03-01-10-52-33", "attempt_2026-03-02-09-00-00"
MOODLE = "_assignsubmission_"


def read(files, tmp_path, encoding=None):
    (tmp_path / "class.zip").write_bytes(zipped(files, encoding))
    return read_class(tmp_path / "class.zip", [])


def locked(files):
    data = bytearray(zipped(files))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


EXPORTS = {
    "Moodle's folders": (
        "Moodle",
        [
            f"김정답_41001{MOODLE}file_/hw.py",
            f"김정답_41001{MOODLE}onlinetext_/onlinetext.html",
            f"김정답_41002{MOODLE}file/hw.py",
        ],
        [("김정답", "41001", None), ("김정답", "41002", None)],
    ),
    "Moodle without folders, and its default group": (
        "Moodle",
        [
            f"Default group{MOODLE}file_hw.py",
            f"Default group{MOODLE}file_report.pdf",
            f"Team A_7{MOODLE}file_hw_1_2_a.py",
            "my notes.txt",
        ],
        [("Default group", None, None), ("Team A", "7", None)],
    ),
    "Canvas": (
        "Canvas",
        ["kimminsu_5502_9002_hw.py", "kimminsu_5502_9003_r.pdf", "lee_LATE_5503_text.html"],
        [("kimminsu", "5502", False), ("lee", "5503", True)],
    ),
    "Canvas, anonymous": (
        "Canvas",
        ["anon_aB3xZ_911_main.py", "anon_aB3xZ_912_a.py", "LATE_anon_12345_913_main.py"],
        [(None, "12345", True), (None, "aB3xZ", False)],
    ),
    "Canvas, with one student": (
        "Canvas",
        ["kim_5502_1_main-1.py", "kim_5502_2_draw.py"],
        [("kim", "5502", False)],
    ),
    "Blackboard": (
        "Blackboard",
        [
            f"HW_1_{user}_{at}{own}"
            for user in ("kim", "lee")
            for at in AT
            for own in (".txt", "_a.py")
        ],
        [(None, "kim", None), (None, "lee", None)],
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("wrapper", ["", "Homework 2/"])
def test_an_export_has_one_row_a_student(export, wrapper, tmp_path):
    system, names, people = EXPORTS[export]
    found = read({wrapper + name: f"{RIGHT}# {name}" for name in names}, tmp_path)
    assert found.system == system
    assert [(s.person.name, s.person.id, s.person.late) for s in found.submissions] == people
    assert found.remarks[0] == f"Read as an export from {system}. Students found: {len(people)}."


OWN_FOLDERS = {
    "a homework's number": ["hw_1_20231234_kim.c", "hw_1_20231235_lee.c"],
    "spelt two ways": ["HW_1_20231234_kim.c", "hw_1_20231235_lee.c", "tromino_2_1236_park.c"],
    "a course's name": ["csed_331_20231234_kim.c", "csed_331_20231235_lee.c"],
    "two words and one number": ["csed_1_1234_kim.c", "csed_1_1235_lee.c", "dnc_1_1236_cho.c"],
    "one name for every program": ["ds_2_20231234_tromino.c", "ds_2_20231235_tromino.c"],
    "sections": ["mon_1_20231234_kim.c", "mon_1_20231235_lee.c", "tue_2_20231236_cho.c"],
    "a date": ["20260301_kim.c", "20260301_lee.pdf", "s1.c", "s2.pdf"],
    "numbers alone": ["2023_1_5_kim.c", "2023_1_6_lee.c", "2022_2_7_park.c"],
    "names that begin alike": ["kim.c", "kim minsu.7z", "kim_jisoo.ipynb", "kim yuna.pdf"],
    "numbered students": ["s-1.c", "s-2.c"],
    "a student with no program": ["kim/hw.c", "lee/hw.pdf"],
}


@pytest.mark.parametrize("folder", OWN_FOLDERS)
@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_no_student_is_lost_in_a_teachers_own_folder(folder, wrapper, tmp_path):
    names = OWN_FOLDERS[folder]
    found = read({wrapper + name: f"int main() {{}} // {name}" for name in names}, tmp_path)
    assert found.system == ""
    assert {s.person.student for s in found.submissions} == {n.split("/")[0] for n in names}


ONE_STUDENT = {
    "two files": {"kim/main.py": MAIN, "kim/tools.py": HELPER},
    "two versions": {"kim/hw.py": "1", "kim/hw_최종.py": "2", "kim/draw.py": "3"},
    "a folder within": {"kim/src/main.py": MAIN, "kim/src/tools.py": HELPER},
    "an archive within": {"kim/hw.tar.gz": tarred({"main.py": MAIN})},
    "an archive, unpacked beside itself": {"kim.7z": "7z", "kim/hw.py": "1"},
    "with a report": {"kim/hw.py": "1", "kim_보고서.hwp": "", "kim.pdf": ""},
}


@pytest.mark.parametrize("case", ONE_STUDENT)
def test_one_students_files_are_not_a_class(case, tmp_path):
    (submission,) = read(ONE_STUDENT[case], tmp_path).submissions
    assert submission.person.student == "kim"
    assert submission.source


@pytest.mark.parametrize(
    ("program", "report"),
    [
        ("kim.c", "kim_hw2.pdf"),
        ("hw2_kim.c", "Kim report.docx"),
        ("이영희.c", "이영희 설명.hwp"),
        ("20231240_tromino.c", "20231240_정하늘보고서.pdf"),
    ],
)
def test_a_report_goes_with_its_authors_program(program, report, tmp_path):
    found = read(dict.fromkeys([program, report, "other.c"], "int main() {}"), tmp_path)
    assert {one.file: one.passed_over for one in found.submissions} == {
        program: (report,),
        "other.c": (),
    }


def test_a_folder_of_late_students_is_pointed_out(tmp_path):
    names = "20231234.py", "late/20231235.py", "late/20231236.py"
    found = read({name: f"{RIGHT}# {name}" for name in names}, tmp_path)
    assert "has programs with different numbers: 'late'" in found.remarks[1]


def test_the_times_within_an_upload_count(tmp_path):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("hw2.py", (2026, 3, 1, 0, 0, 0)), RIGHT + "# old")
        archive.writestr(zipfile.ZipInfo("hw.py", (2026, 3, 2, 0, 0, 0)), RIGHT)
    (found,) = read({"kim_5502_9002_a.zip": stream.getvalue()}, tmp_path).submissions
    assert found.source.text == RIGHT


def test_no_zero_while_the_homework_may_be_in_a_file_that_was_not_read(run):
    hand_in({"packed/draw.py": "", "packed/hw.7z": "", "typed/a.py": "", "typed/hw.txt": RIGHT})
    hand_in({"opened.7z": "", "opened/hw.py": "", "right/hw.py": RIGHT, "right/old.7z": ""})
    hand_in({"broken/hw.py": RIGHT + "(", "broken/input.txt": ""})
    hand_in({"unlocked.zip": locked({"hw.py": ""}), "unlocked/hw.py": ""})
    found = marks(run("mark", "class", *QUICK, "--json"))
    scores = {"packed": None, "typed": None, "opened": 0, "right": 100, "broken": 0, "unlocked": 0}
    assert {name: mark["score"] for name, mark in found.items()} == scores
    assert "would get 0. If the program is in 'hw.txt'" in found["typed"]["message"]


def test_one_name_that_does_not_fit_is_named(tmp_path):
    found = read({"kim_1_7_a.py": "1", "lee_2_8_a.py": "2", "late park.py": "3"}, tmp_path)
    assert (found.system, len(found.submissions)) == ("", 3)
    assert "Canvas, but 'late park.py' is not named so" in found.remarks[1]


def test_blackboards_last_attempt_with_a_program_counts(tmp_path):
    files = {
        f"HW_min_kim_{AT[0]}.txt": "Name: 김민수 (min_kim)\r\nAssignment: HW\r\n",
        f"HW_min_kim_{AT[0]}_hw_final.py": "1",
        f"HW_min_kim_{AT[1]}_hw.py": "2",
        "HW_min_kim_attempt_2026-03-03-09-00-00_report.pdf": "",
        "HW_min_kim_attempt_2026-03-04-09-00-00_r.zip": zipped({"report.pdf": ""}),
        "HW_min_kim_attempt_2026-03-05-09-00-00_test_hw.py": "import unittest",
        f"HW_su_kim_{AT[0]}_hw.py": "3",
    }
    first, _second = read(files, tmp_path).submissions
    assert (first.person.name, first.person.id, first.source.text) == ("김민수", "min_kim", "2")
    assert "hw_final.py" in first.note


def test_names_from_macos_and_windows(tmp_path):
    files = [
        unicodedata.normalize("NFD", "반/김.py"),
        "반/이\\a.py",
        "__MACOSX/반/._김.py",
        "반/.DS_Store",
    ]
    found = read(dict.fromkeys(files, ""), tmp_path, "utf-8")
    assert [one.file for one in found.submissions] == ["김.py", "이/a.py"]
    assert len(found.remarks) == 1


def test_a_code_page_can_be_stated(run):
    Path("class.zip").write_bytes(zipped({"张伟.py": RIGHT, "李娜.py": RIGHT}, "gbk"))
    assert "--encoding gbk" in run("mark", "class.zip", *QUICK).err
    ran = run("mark", "class.zip", *QUICK, "--json", "--encoding", "gbk")
    assert set(marks(ran)) == {"张伟.py", "李娜.py"}
    assert "--encoding" not in ran.err
    assert "Unknown encoding" in run("mark", "class.zip", "--encoding", "utf-16").err


def test_only_who_surely_handed_in_no_program_gets_zero(run):
    hand_in(
        {
            "locked.zip": locked({"hw.py": RIGHT}),
            "packed.7z": "7z",
            "broken.zip": "junk",
            "renamed.py.txt": RIGHT,
            "sharp.cs": "class A {}",
            "library.py": "import nowhere\n" + RIGHT,
            "report.pdf": "",
            "empty.py": "",
            "comment.c": "// to do",
            "packed well.tar.gz": tarred({"hw/hw.py": RIGHT}),
        }
    )
    scores = dict.fromkeys(["locked.zip", "packed.7z", "broken.zip", "renamed.py.txt", "sharp.cs"])
    scores |= {"library.py": None, "report.pdf": 0, "empty.py": 0, "comment.c": 0}
    found = marks(run("mark", "class", *QUICK, "--json"))
    assert {name: mark["score"] for name, mark in found.items()} == scores | {
        "packed well.tar.gz": 100
    }
    assert "locked with a password" in found["locked.zip"]["message"]
    assert "Unpack it into a folder 'packed'" in found["packed.7z"]["message"]
    assert "install it with pip" in found["library.py"]["message"]
    assert marks(run("mark", "class/empty.py", "--json"))["empty.py"]["score"] == 0


def test_a_missing_compiler_is_said_once(run, monkeypatch):
    hand_in({"kim.java": "class A {}", "lee.java": "class B {}"})
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    out = run("mark", "class", *QUICK).out
    assert out.count("Install a JDK") == 1
    assert "Mark them yourself: kim.java, lee.java" in out


PREFIXES = [
    "",
    "kim/",
    "kim_1_7_",
    "lee_2_8_",
    f"Kim_3{MOODLE}file/",
    f"HW_kim_{AT[0]}_",
    "hw_1_22_",
]
OWN_NAMES = ["kim.py", "hw.py", "hw-1.py", "tools.py", "kim.pdf", "lee.7z", "a/b.h", "lee.c"]


@given(st.sets(st.tuples(st.sampled_from(PREFIXES), st.sampled_from(OWN_NAMES)), min_size=1))
def test_every_file_is_marked_or_used_or_listed(tmp_path_factory, parts):
    files = {prefix + own: f"import tools  # {prefix}{own}" for prefix, own in parts}
    found = read(files, tmp_path_factory.mktemp("class"))
    sources = [one.source for one in found.submissions if one.source]
    used = {text for source in sources for text in source.files.values()}
    passed_over = [path for one in found.submissions for path in one.passed_over]
    for name, text in files.items():
        top = name.split("/")[0]  # an upload that was replaced is listed whole
        is_listed = any(name.endswith(path) or path == top for path in passed_over)
        assert text in used or is_listed or repr(name.split("/")[-1]) in " ".join(found.remarks), (
            name
        )
