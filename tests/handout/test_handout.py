"""`assignment`: the file to start from, and what students get."""

import json
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from conftest import EXAMPLES, needs
from homework import PROGRAMS, changed, solved
from markdown_it import MarkdownIt

from tromino.judges.assignments import read_assignment
from tromino.programs.sources import LANGUAGE_OF

pytestmark = pytest.mark.long

STARTERS = ["hw.py", "hw.c", "hw.cpp", "Main.java"]
FORMATS = {
    "from 1": 'input = "{k}\\n{row1} {col1}"\nhole_mark = 0',
    "signs": 'input = "1\\nn={side}, 100% ({col1},{up1})"\nhole_mark = "구멍"\nlabels = "colours"',
    "arguments": 'args = "--k {k} {up},{col}"\nlabels = ["┘", "└", "┐", "┌"]',
    "both": 'args = "{side}"\ninput = "{row}\\n{col}"\norder = "2,1,3,4"\nfirst_number = 0',
    "no hole": 'input = "{k}"',
}
POINTS = "\nmax_side = 4\n[points]\noutput = 70\nrecursion = 30\n"


def hand_out(run, text, *language):
    Path("hw.toml").write_text(text, encoding="utf-8")
    ran = run(*language, "assignment", "hw.toml", "-o", "out")
    assert ran.status == 0, ran.err
    return ran.out


def debugged(run, file, *words):
    if (language := LANGUAGE_OF.get(Path(file).suffix, "C++")) != "Python":
        needs(language)
    assignment = next(Path("out").glob("*.toml"))
    return json.loads(run("debug", file, "--assignment", assignment, "--json", *words).out)


def solve(path):
    path.write_text(solved(path.read_text(encoding="utf-8")), encoding="utf-8")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_new_file_is_valid_with_any_of_its_comments_taken_up(run, language):
    assert run("--lang", language, "assignment", "hw.toml", "--new").status == 0
    assert read_assignment("hw.toml").task.points == (70, 30)
    text = Path("hw.toml").read_text(encoding="utf-8")
    for name in "board.py", "driver.py", "hw.py", "more.md":
        Path(name).touch()
    Path("checker.py").write_text("def check(side, hole, output): pass")
    text = re.sub(r"(?m)^# (?!labels)(\w+ = |\[by_hand\]$)", r"\1", text)
    Path("hw.toml").write_text(text, encoding="utf-8")
    task = read_assignment("hw.toml").task
    assert all([task.args, task.demands.order, task.files, task.main, task.starter])
    assert all([task.statement, task.checker, task.by_hand, task.one_mistake == 70])


def test_a_new_file_never_replaces_one(run):
    Path("hw.toml").write_text("mine")
    assert run("assignment", "hw.toml", "--new").status == 2
    assert Path("hw.toml").read_text() == "mine"


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_fails_cleanly(run, starter):
    hand_out(run, FORMATS["from 1"] + POINTS, "--lang", "ko")
    found = debugged(run, f"out/{starter}")
    assert (found["outcome"], found["cause"], found["score"]) == ("wrong", "no-recursion", 0)


@pytest.mark.parametrize("starter", STARTERS)
@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_a_starter_lacks_only_the_recursion(run, format, starter):
    hand_out(run, format + POINTS)
    solve(Path("out", starter))
    found = debugged(run, f"out/{starter}")
    assert found["points"] == {"output": 70, "recursion": 30}, found


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_the_samples_pass_and_are_those_of_the_statement(run, format):
    hand_out(run, format + "\nmax_side = 8")
    statement, answers = Path("out/statement.md").read_text(encoding="utf-8"), {}
    blocks = [
        token.content for token in MarkdownIt().parse(statement) if token.type == "code_block"
    ]
    for output in Path("out/samples").glob("*.out"):
        texts = [output.with_suffix(suffix) for suffix in (".args", ".in", ".out")]
        texts = [path.read_text(encoding="utf-8") if path.exists() else "" for path in texts]
        assert set(texts) - {""} <= set(blocks)
        answers[texts[0].strip(), texts[1]] = texts[2]
    lookup = f"{answers!a}.get((' '.join(sys.argv[1:]), sys.stdin.read()), '')"
    Path("copied.py").write_text(f"import sys\nprint({lookup})")
    found = json.loads(run("mark", "copied.py", "--assignment", "hw.toml", "--json").out)
    assert found["passed"] == len(answers) == 2
    assert found["review"] == ["no-recursion", "samples-only"]


def test_the_title_stays_text(run):
    title = "<script>alert(1)</script> *a* [b](c) `d` &amp; # </title>"
    hand_out(run, f'title = "{title}"\n' + FORMATS["from 1"] + POINTS)
    run("mark", "out/hw.py", "--assignment", "hw.toml", "--feedback", "notes")
    markdown = MarkdownIt().render(Path("out/statement.md").read_text(encoding="utf-8"))
    for html in (
        markdown,
        Path("out/statement.html").read_bytes(),
        Path("notes/hw.html").read_bytes(),
    ):
        page = BeautifulSoup(html, "html.parser")
        assert title in [tag.text for tag in page.select("h1, p")]
        assert not page.select("script, a, em")


def test_a_handout_replaces_its_own_files_but_nobodys_work(run):
    hand_out(run, FORMATS["arguments"], "--lang", "ko")
    hand_out(run, FORMATS["from 1"])
    assert sorted(path.suffix for path in Path("out/samples").glob("1.*")) == [".in", ".out"]
    solve(Path("out/hw.c"))
    before = {path: path.read_bytes() for path in Path("out").glob("*.*")}
    Path("hw.toml").write_text(FORMATS["no hole"])
    status, _out, err = run("assignment", "hw.toml", "-o", "out")
    assert status == 2
    assert "hw.c" in err
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("name", ["tiling.c", "driver.c", "hw.toml"])
def test_a_changed_copy_of_the_teachers_own_file_is_kept_too(run, name):
    example = EXAMPLES / "function-c/hw.toml"
    assert run("assignment", example, "-o", "out").status == 0
    Path("out", name).write_text(mine := Path("out", name).read_text() + "\n")
    assert run("assignment", example, "-o", "out").status == 2
    assert Path("out", name).read_text() == mine


def test_the_assignments_own_folder_loses_no_file(run):
    shutil.copytree(EXAMPLES / "function-c", "course")
    assert run("assignment", "course/hw.toml", "-o", "course").status == 0
    Path("course/hw.toml").write_text(FORMATS["no hole"])
    assert run("assignment", "course/hw.toml", "-o", "course").status == 0
    assert {"driver.c", "tiling.c", "tiling.h"} <= {path.name for path in Path("course").iterdir()}


def test_the_command_in_the_statement_works_in_its_folder(run):
    command = hand_out(run, FORMATS["from 1"] + POINTS).split("with: ")[1].strip()
    assert f"    {command}\n" in Path("out/statement.md").read_text(encoding="utf-8")
    solve(Path("out/hw.py"))
    ran = subprocess.run([sys.executable, "-m", *command.split()], cwd="out", capture_output=True)
    assert (ran.returncode, ran.stdout.splitlines()[0]) == (0, b"Score: 100 of 100.")


NO_STARTERS = "checker-palette", "checker-width"  # test_checkers.py has these


@pytest.mark.parametrize(
    "example",
    sorted(path for path in EXAMPLES.rglob("*.toml") if path.parent.name not in NO_STARTERS),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_each_example_can_be_set_and_solved(run, example):
    shutil.copytree(example.parent, "course")
    command = run("assignment", Path("course", example.name), "-o", "out").out.split("with: ")[1]
    own = Path("out", command.split()[2])
    assert debugged(run, own, "--max-side", 2)["score"] == 0
    solve(own)
    assert debugged(run, own, "--max-side", 4)["score"] == 100


def test_the_statement_has_no_limit_for_sides_that_are_not_run(run):
    hand_out(run, FORMATS["from 1"] + POINTS)
    assert "A case may take 2 s of processor time. " in Path("out/statement.md").read_text("utf-8")


def test_a_whole_handout_is_counted_and_not_listed(run):
    hand_out(run, FORMATS["from 1"] + POINTS)
    shutil.copytree("out", "class/kim")
    solve(Path("class/kim/hw.py"))
    Path("class/lee.py").touch()
    out = run("mark", "class", "--assignment", "hw.toml").out
    assert re.search(r"Passed over: \d+ files of kim\.", out), out


def test_another_order_is_not_called_another_format(run):
    hand_out(run, 'input = "{side} {row} {col}"\norder = "1,2,3,4"' + POINTS)
    Path("kim.py").write_text(PROGRAMS["hw.py"])
    assert "1 student: another numbering" in run("mark", "kim.py", "--assignment", "hw.toml").out


def test_a_wrong_step_gives_the_hole_in_the_programs_own_indices(run):
    hand_out(run, 'input = "{side} {row1} {col1}"' + POINTS)
    source = changed(PROGRAMS["hw.py"], "board[x][y] = -1", "x -= 1; y -= 1; board[x][y] = -1")
    Path("kim.py").write_text(changed(source, "board[r][c] = number", "board[r][c] = count"))
    message = debugged(run, "kim.py")["message"]
    assert "own indices: its hole is at (0, 0)." in message
    assert "4×4 with the hole at (1, 1)." in message


def test_the_statement_tells_all_that_the_score_rests_on(run):
    Path("more.md").write_bytes("**마감**: Friday <b>\r\n\r\n![A plan](plan.png)".encode("cp949"))
    Path("driver.py").write_text("import tiling")
    keys = 'statement = "more.md"\nmain = "driver.py"\none_mistake = 65\n[by_hand]\nproof = 25'
    Path("hw.toml").write_text(f'input = "{{side}}"\n{keys}')
    for _time in range(2):
        assert run("assignment", "hw.toml", "-o", "out").status == 0
    text = Path("out/statement.md").read_text(encoding="utf-8")
    (wheel,) = Path("out").glob("*.whl")
    for words in (
        *("**마감**: Friday", f"pip install {wheel.name}", f"Python {platform.python_version()}"),
        *('if __name__ == "__main__":', "at least 65%", "proof, 25 points", "Output, 75 points"),
    ):
        assert words in text
    assert "Java" not in text
    page = Path("out/statement.html").read_text(encoding="utf-8")
    assert (page.count("<svg"), "<b>" in page, 'src="plan.png"' in page) == (1, False, True)
    assert run("assignment", "out/hw.toml").status == 0


def test_only_the_allowed_languages_get_a_starter(run):
    Path("hw.toml").write_text('input = "{side}"\nlanguages = ["c++", "C"]')
    out = run("assignment", "hw.toml", "-o", "out").out
    assert sorted(path.name for path in Path("out").glob("*.[cpj]*")) == ["hw.c", "hw.cpp"]
    assert "tromino debug hw.c " in out


def test_the_teachers_text_cannot_take_the_statements_name(run):
    Path("statement.md").write_text("Due on Friday.")
    Path("hw.toml").write_text('input = "{side}"\nstatement = "statement.md"')
    refused = run("assignment", "hw.toml", "-o", ".")
    assert (refused.status, "key 'statement'" in refused.err) == (2, True)
    assert Path("statement.md").read_text() == "Due on Friday."
