"""The judges' formats, and the grader."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from conftest import is_alive
from hypothesis import given
from hypothesis import strategies as st

from tromino import Board, InputError, NoTilingError, tile
from tromino.judges.catalogue import JUDGES

LEARNER = [sys.executable, "-S", str(Path(__file__).with_name("learner.py"))]
P1228 = (
    "5 5 1/2 2 4/1 1 4/1 4 3/4 1 2/4 4 1/2 7 3/1 5 4/1 8 3/3 6 3/4 8 1/7 2 2/5 1 4/6 3 2/8 1 2/"
    "8 4 1/7 7 1/6 6 1/5 8 3/8 5 2/8 8 1"
)


def lines(text):
    return text.replace("/", "\n") + "\n"


def verdict(name, task, answer):
    judge = JUDGES[name]
    return judge.check(judge.boards(lines(task)), lines(answer).encode())


@pytest.mark.parametrize(
    ("name", "task", "published"),
    [
        ("homework", "2 0 0", "0 1/1 1"),
        ("homework", "4 0 0", "0 2 3 3/2 2 1 3/4 1 1 5/4 4 5 5"),
        ("boj-20123", "2", "|/b-"),
        ("luogu-p1228", "3/3 3", P1228),
    ],
)
def test_samples_from_the_statements_are_reproduced(run, name, task, published):
    assert run("judge", name, stdin=lines(task)) == (0, lines(published), "")


def test_the_start_of_the_p1911_sample(run):
    start = lines("1 1 0 2 3 3 4 4 5 5 6 6 7 7 8 8/1 9 2 2 3 10 10 4 5 11 11 6 7 12 12 8")
    assert run("judge", "luogu-p1911", stdin="4 1 3").out.startswith(start)


@pytest.mark.parametrize(
    ("name", "task", "answer"),
    [
        ("boj-14601", "2/3 2", "4 4 5 5/4 3 3 5/1 3 -1 2/1 1 2 2"),
        ("boj-14600", "1/1 1", "19000 19000 /-1 19000 "),
        ("timus-1401", "2/1 1", "0 1 3 3/1 1 4 3/2 4 4 5/2 2 5 5"),
        ("cses-2423", "2/4 6/4 7", "YES/AADDBB/ACCDEB/BCAEEC/BBAACC/NO"),
        ("cses-2423", "3/2 3/2 2/2 3", "YES/AAB/ABB//NO//YES/AAB/ABB"),
        ("boj-22359", "2 1/1 1/2 2", "@a/aa/cc/c@"),
    ],
)
def test_other_right_answers_are_accepted(name, task, answer):
    assert verdict(name, task, answer)


@pytest.mark.parametrize(
    ("name", "task", "answer", "kind"),
    [
        ("homework", "2 0 0", "0 1 /1 1", "format"),
        ("homework", "4 0 0", "0 3 2 2/3 3 1 2/4 1 1 5/4 4 5 5", "numbering"),
        ("homework", "2 0 0", "0 -1/-1 -1", "numbering"),
        ("boj-14601", "1/1 1", "-1 1/1 1", "misplaced-hole"),
        ("boj-14601", "1/1 1", "19001 19001/-1 19001", "numbering"),
        ("boj-14601", "1/1 1", "1 1/0 1", "covered-hole"),
        ("boj-14601", "1/1 1", "K?/1 1/-1 1", "format"),
        ("boj-14601", "1/1 1", "1 1/-1 1/done", "format"),
        ("boj-14601", "1/1 1", "1 1", "format"),
        ("boj-14601", "1/1 1", "0 0/-1 0", "numbering"),
        ("timus-1401", "1/1 1", "0 2/2 2", "numbering"),
        ("boj-22359", "1 1/1 1", "@d/dd", "format"),
        ("boj-22359", "2 1/1 1/1 1", "@a/aa//@a/aa", "format"),
        ("boj-22359", "1 2/1 1", "@aaa/aaba/cbbc/cccc", "reused-number"),
        ("boj-20123", "2", "-/b|", "format"),
        ("boj-20123", "2", "impossible", "wrong-claim"),
        ("boj-20123", "2", "|/p-", "off-board"),
        ("boj-20123", "3", "|/b-/---", "wrong-claim"),
        ("luogu-p1228", "1/1 1", "1 1 4", "covered-hole"),
        ("luogu-p1228", "2/1 1", "2 2 1/2 2 1/2 2 1/2 2 1/2 2 1", "overlap"),
        ("cses-2423", "1/2 3", "NO", "wrong-claim"),
        ("cses-2423", "1/2 3", "AAB/ABB", "format"),
        ("cses-2423", "2/2 2/2 3", "NO/YES/AAA/BBB", "straight"),
    ],
)
def test_strict_rules(name, task, answer, kind):
    assert verdict(name, task, answer).problems[0].kind == kind


def test_a_judge_takes_no_utf_16():
    judge = JUDGES["homework"]
    for encoding in "utf-16", "utf-16-le":
        (problem,) = judge.check(judge.boards("2 0 0"), "0 1\n1 1\n".encode(encoding)).problems
        assert problem.kind == "format"
        assert "UTF-16" in problem.message


@pytest.mark.parametrize("name", JUDGES)
def test_each_judge_accepts_its_own_answers(name):
    judge = JUDGES[name]
    for task in judge.cases(0).values():
        boards = judge.boards(task)
        if sum(board.area for board in boards) < 20_000:
            assert judge.check(boards, b"".join(judge.answer(boards))), task


def test_the_staircase_rule_agrees_with_the_solver():
    def has_tiling(board):
        try:
            return bool(tile(board))
        except NoTilingError:
            return False

    for board in map(Board.staircase, range(1, 40)):
        assert JUDGES["boj-20123"].possible(board) == has_tiling(board)


@pytest.mark.parametrize(
    ("name", "task"),
    [
        ("homework", "6 0 0"),
        ("homework", "4 0 4"),
        ("boj-14600", "3/1 1"),
        ("boj-14601", "2/0 1"),
        ("boj-14601", "2/1"),
        ("boj-14601", "2/1 1 1"),
        ("boj-14601", "two"),
        ("boj-22359", "5 10" + "/1 1" * 5),
        ("boj-20123", "1001"),
    ],
)
def test_malformed_input(run, name, task):
    status, out, err = run("judge", name, stdin=lines(task))
    assert (status, out, err.count("\n")) == (2, "", 1)


@given(
    st.sampled_from(sorted(JUDGES)),
    st.one_of(st.binary(), st.text("012 -\nabc@|pqYESNO").map(str.encode)),
)
def test_any_output_gets_a_verdict_or_an_input_error(name, data):
    judge = JUDGES[name]
    try:
        report = str(judge.check(judge.boards(judge.cases(0)[2]), data))
    except InputError as error:
        report = str(error)
    assert report.replace("\n", "").isprintable()


def test_a_right_program_passes(run):
    assert run("grade", "boj-14601", "--", *LEARNER) == (0, "Passed 105 of 105 cases.\n", "")


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("swapped-axes", "Row and column are swapped"),
        ("counter-by-value", "Each piece needs a number of its own"),
        ("quadrant-offset", "uncovered"),
        ("hole-search-bounds", "instead of 3"),
        ("endless-output", "was stopped"),
        ("crash", "IndexError: list index out of range"),
    ],
)
def test_the_grader_catches_common_bugs(run, bug, words):
    status, out, _err = run("grade", "boj-14601", "--", *LEARNER, bug)
    assert status == 1
    assert words in out
    assert "\x1b" not in out
    if sys.platform != "win32":
        assert words in run(*shlex.split(out.splitlines()[-1])[1:]).out


def test_an_endless_program_is_ended_with_its_children(run):
    out = run("grade", "boj-14600", "--timeout", "1.5", "--", *LEARNER, "child").out
    assert "still running after 1.5 s" in out
    pid = int(out.split("error output:")[1].split()[0])
    assert not is_alive(pid, seconds=1)


NO_ON_5_BY_15 = """
import sys
from tromino.judges.catalogue import JUDGES
judge = JUDGES["cses-2423"]
for board in judge.boards(sys.stdin.read()):
    print("NO" if board.shape == (5, 15) else b"".join(judge.answer([board])).decode())
"""


def test_fixed_cases_cover_families_and_name_the_guilty_line(run):
    cases = JUDGES["cses-2423"].cases(4)
    lines = {line: number for number, task in cases.items() for line in task.splitlines()}
    assert {"5 15", "15 7", "21 5", "99 5"} <= lines.keys()
    words = "--seed", 4, "--case", lines["5 15"], "--", sys.executable, "-c", NO_ON_5_BY_15
    status, out, _err = run("grade", "cses-2423", *words)
    assert status == 1
    assert "of that input: 5 15\n" in out


def test_a_score_for_a_spreadsheet(run):
    ran = run(
        "--lang", "ko", "grade", "boj-14600", "--all", "--json", "--", *LEARNER, "swapped-axes"
    )
    report = json.loads(ran.out)
    assert (ran.status, report["passed"], report["total"]) == (1, 6, 20)  # right where x == y
    assert "swapped" in report["cases"][1]["problems"][0]["message"]
