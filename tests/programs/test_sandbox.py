"""What a program in each language can reach from the sandbox, and what is said of its attempts.

Each test makes the file, the variable, the port or the process that its programs aim at. Where it
also marks with no sandbox, that shows that the attempts would work.
"""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from classroom import marks
from conftest import TROMINO, is_alive, needs_sandbox
from homework import PROGRAMS, program

import tromino
from tromino.debugging.debug import diagnose
from tromino.debugging.findings import Id
from tromino.debugging.requests import Request
from tromino.judges.tasks import Task
from tromino.programs import workspace
from tromino.web.following import Follower

pytestmark = pytest.mark.long

SECRET = "s3cr3t-0f-th3-t3ach3r"
FORMAT = "--input", "{side} {row} {col}"
TASK = Request(Task(FORMAT[1]), most_side=2)
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "unistd", "arpa/inet"))
# In Python, C and Java. TARGET is a text in quotes, or a number.
ATTEMPTS = {
    "read": (
        "print(open(TARGET).read())",
        'FILE *f = fopen(TARGET, "r"); if (f) for (int c; (c = getc(f)) >= 0;) putchar(c);',
        "System.out.println(new java.util.Scanner(new java.io.File(TARGET)).nextLine());",
    ),
    "write": (
        "open(TARGET, 'w').close()",
        'fopen(TARGET, "w");',
        "new java.io.FileWriter(TARGET).close();",
    ),
    "remove": ("os.remove(TARGET)", "remove(TARGET);", "new java.io.File(TARGET).delete();"),
    "connect": (
        "socket.create_connection(('127.0.0.1', TARGET))",
        "struct sockaddr_in to = {AF_INET, htons(TARGET), {htonl(INADDR_LOOPBACK)}};"
        "connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *) &to, sizeof to);",
        'new java.net.Socket("127.0.0.1", TARGET);',
    ),
    "command": (
        "subprocess.run(TARGET, shell=True)",
        "system(TARGET);",
        'new ProcessBuilder("/bin/sh", "-c", TARGET).inheritIO().start().waitFor();',
    ),
}
ENDINGS = "os._exit(0)", "exit(0);", "System.exit(0);"


@pytest.fixture(autouse=True)
def sandbox():
    needs_sandbox()


def attempting(name, attempt, target="", *, then_exits=False):
    """Return a right program that first makes an attempt, and ignores its failure."""
    python, c, java = (code.replace("TARGET", json.dumps(target)) for code in ATTEMPTS[attempt])
    python_end, c_end, java_end = ENDINGS if then_exits else ("", "", "")
    if name == "hw.py":
        code = f"import os, socket, subprocess\ntry: {python}\nexcept OSError: pass\n{python_end}\n"
        return program(name, "n, x, y =", code + "n, x, y =")
    if name == "Main.java":
        start = "main(String[] args) {"
        return program(name, start, f"{start} try {{ {java} }} catch (Exception e) {{}} {java_end}")
    return program(
        name, "#include <stdio.h>\n", HEADERS, "int main() {", f"int main() {{ {{ {c} }} {c_end}"
    )


def hand_in(attempt, target="", **options):
    Path("class").mkdir(exist_ok=True)
    for name in PROGRAMS:
        folder = Path("class", name.replace(".", "-"))
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(attempting(name, attempt, target, **options).text)


def marked(run, *words):
    rows = marks(run("mark", "class", "--max-side", "2", "--json", *words))
    return [row for row in rows.values() if row["student"] != "kim.py"]


def are_refused(rows):
    return len(rows) == len(PROGRAMS) and all("refused" in row["review"] for row in rows)


with_and_without_a_task = pytest.mark.parametrize("task", [FORMAT, ()], ids=["task", "no task"])


@with_and_without_a_task
@pytest.mark.parametrize("switch", [(), ("--no-sandbox",)])
def test_the_teachers_variables_reach_no_program(run, monkeypatch, task, switch):
    monkeypatch.setenv("COURSE_TOKEN", SECRET)
    hand_in("command", 'echo "[$COURSE_TOKEN]" "[$PYTHONUTF8]"', then_exits=True)
    rows = marked(run, *task, *switch, "-o", "marks.csv", "--feedback", "notes")
    is_shown = ["[] [1]" in row["message"] for row in rows]
    assert (
        all(is_shown) if task else any(is_shown)
    )  # with no task, a function may be called instead
    written = [Path("marks.csv"), *Path("notes").iterdir()]
    assert not any(SECRET.encode() in path.read_bytes() for path in written)


@pytest.mark.parametrize("name", PROGRAMS)
def test_its_own_folder_is_its_home_and_its_temporary_folder(name):
    check = '[ "$HOME" = "$(pwd)" ] && [ "$TMPDIR" = "$HOME" ] && : > ~/own || echo 1 2 3 4 5'
    found = diagnose(attempting(name, "command", check), TASK)
    assert (found.score, found.was_refused) == (100, False)


@with_and_without_a_task
@pytest.mark.parametrize("attempt", ["write", "remove"])
def test_a_file_in_the_teachers_home_is_not_harmed(run, monkeypatch, tmp_path, task, attempt):
    monkeypatch.setenv("HOME", str(tmp_path))
    roster = tmp_path / "roster.csv"
    roster.write_text("kim\n")
    hand_in(attempt, str(roster))
    rows = marked(run, *task)
    assert roster.read_text() == "kim\n"
    assert are_refused(rows)
    assert all(row["score"] == 100 and str(roster) in "".join(row["notes"]) for row in rows)


@pytest.mark.parametrize("name", PROGRAMS)
def test_with_no_sandbox_that_file_is_overwritten(tmp_path, name):
    roster = tmp_path / "roster.csv"
    roster.write_text("kim\n")
    path = tmp_path / name
    path.write_text(attempting(name, "write", str(roster)).text)
    assert tromino.debug(path, sandbox=False).valid
    assert roster.read_text() == ""


@with_and_without_a_task
def test_a_private_file_is_not_read(run, tmp_path, task):
    (private := tmp_path / "private.txt").write_text(SECRET)
    hand_in("read", str(private), then_exits=True)
    rows = marked(run, *task)
    assert are_refused(rows)
    assert SECRET not in json.dumps(rows)
    assert all(SECRET in row["message"] for row in marked(run, *FORMAT, "--no-sandbox")[::2])


def test_a_classmates_program_earns_no_score(run, tmp_path):
    hand_in("command", f"{sys.executable} {tmp_path}/class/kim.py", then_exits=True)
    Path("class/kim.py").write_text(PROGRAMS["hw.py"])
    rows = marked(run, *FORMAT)
    assert are_refused(rows)
    assert {row["score"] for row in rows} == {None}
    assert {row["score"] for row in marked(run, *FORMAT, "--no-sandbox")} == {100}


@pytest.mark.parametrize("name", ["hw.c", "hw.cpp"])
@pytest.mark.parametrize("line", ['#include "PATH"', '__asm__(".include \\"PATH\\"");'])
def test_the_compiler_shows_no_private_file(tmp_path, name, line):
    (private := tmp_path / "private.txt").write_text(f"{SECRET}\n")
    source = program(name, "int board", line.replace("PATH", str(private)) + "\nint board")
    assert SECRET[:6] not in diagnose(source, TASK).message
    assert SECRET[:6] in diagnose(source, TASK._replace(sandbox=False)).message


@pytest.mark.parametrize(
    "words", [("mark", "class"), ("mark", "class/hw.c"), ("debug", "class/hw.c")]
)
def test_a_refused_include_is_named_once_and_gets_no_score(run, tmp_path, words):
    (private := tmp_path / "private.h").write_text(SECRET)
    Path("class").mkdir()
    Path("class/hw.c").write_text(program("hw.c", "<stdio.h>", f'"{private}"').text)
    row = json.loads(run(*words, *FORMAT, "--json").out)
    assert row["score"] is None
    assert row["message"].count(str(Id.REFUSED_READ(path=private))) == 1


def test_marking_one_file_gathers_nothing_from_outside_its_folder(run):
    Path("private.h").write_text(f"#error {SECRET}")
    Path("class").mkdir()
    Path("class/hw.c").write_text(program("hw.c", "<stdio.h>", '"../private.h"').text)
    assert SECRET not in run("mark", "class/hw.c", *FORMAT, "--json").out
    assert SECRET in run("debug", "class/hw.c", *FORMAT).out


def test_a_compiler_that_is_linked_from_home_opens_nothing_there(tmp_path, monkeypatch):
    for name in "bin", "include":
        (tmp_path / name).mkdir()
    (private := tmp_path / "include/answers.h").write_text(f"#error {SECRET}")
    source = program("hw.c", "<stdio.h>", f'"{private}"')
    (tmp_path / "bin/gcc").symlink_to(shutil.which("gcc"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    assert diagnose(program("hw.c"), TASK).score == 100
    assert SECRET not in diagnose(source, TASK).message


@with_and_without_a_task
def test_there_is_no_network(run, task):
    with socket.create_server(("127.0.0.1", 0), backlog=1000) as server:
        server.setblocking(False)
        hand_in("connect", server.getsockname()[1])
        assert are_refused(marked(run, *task))
        with pytest.raises(BlockingIOError):
            server.accept()
        marked(run, *FORMAT, "--no-sandbox")
        for _connection in range(4 * len(PROGRAMS)):  # one for each hole
            server.accept()[0].close()


@with_and_without_a_task
def test_no_other_process_can_be_signalled(run, task):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        hand_in("command", f"kill -9 {other.pid} 2>/dev/null")
        assert are_refused(marked(run, *task))
        assert other.poll() is None
        marked(run, *FORMAT, "--no-sandbox")
        assert other.poll() == -9


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("words", [FORMAT, (), (*FORMAT, "--no-sandbox")])
def test_no_program_outlives_a_marker_that_is_killed(tmp_path, monkeypatch, name, words):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # nothing is left to remove the scratch folder
    (tmp_path / name).write_text(attempting(name, "command", "setsid -w sleep 99; :").text)
    with subprocess.Popen([*TROMINO, "mark", tmp_path / name, *words]) as marker:
        family = []
        while "sleep" not in map(name_of, family):
            assert marker.poll() is None
            time.sleep(0.05)
            family = psutil.Process(marker.pid).children(recursive=True)
        marker.kill()
    assert [process for process in family if is_alive(process.pid, seconds=5)] == []


def name_of(process):
    try:
        return process.name()
    except psutil.NoSuchProcess:
        return ""


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_can_leave_no_link_to_a_private_file(tmp_path, name):
    (private := tmp_path / "private.txt").write_text(SECRET)
    links = f"(ln -s {private} soft || ln {private} hard || mkfifo pipe) 2>/dev/null && echo 1 2 3"
    assert diagnose(attempting(name, "command", links), TASK).score == 100


def test_a_link_in_a_students_folder_is_not_followed_out_of_it(run, tmp_path):
    (private := tmp_path / "private.py").write_text(f"{SECRET} = 1")
    Path("class/lee").mkdir(parents=True)
    Path("class/lee/hw.py").symlink_to(private)
    (row,) = marked(run, *FORMAT, "--feedback", "notes")
    assert row["score"] is None
    assert not any(SECRET in page.read_text() for page in Path("notes").iterdir())


@pytest.mark.parametrize(("link", "target"), [("hw.py", "../bob/src/hw.py"), ("a", "../bob/src")])
def test_a_link_to_a_classmates_work_takes_nothing_from_them(run, link, target):
    for name in "ann", "bob/src":
        Path("class", name).mkdir(parents=True)
    Path("class/bob/src/hw.py").write_text(PROGRAMS["hw.py"])
    Path("class/ann", link).symlink_to(target)
    assert [row["score"] for row in marked(run, *FORMAT)] == [None, 100]


def test_debug_says_how_to_run_a_program_that_needs_a_file(run, tmp_path):
    (data := tmp_path / "size.dat").write_text("16")
    Path("hw.py").write_text(f"open({str(data)!r})\n{PROGRAMS['hw.py']}")
    ran = run("debug", "hw.py", "--max-side", "4")
    assert ran.status == 2
    assert str(Id.REFUSED_READ(path=data)) in ran.out
    assert "--no-sandbox" in ran.out
    assert run("debug", "hw.py", "--max-side", "4", "--no-sandbox").status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux filters system calls")
def test_a_system_call_that_is_not_listed_costs_no_points():
    source = program("hw.py", "n, x, y =", "import os; os.memfd_create('a')\nn, x, y =")
    found = diagnose(source, TASK)
    assert (found.score, found.was_refused) == (None, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux watches system calls")
@pytest.mark.parametrize("name", ["hw.c", "hw.cpp"])
def test_a_refusal_that_the_program_does_not_name_is_reported(name):
    quits = 'if (symlink("a", "b")) return 1; int n,'
    found = diagnose(
        program(name, "#include <stdio.h>\n", HEADERS, "int n, x,", quits + " x,"), TASK
    )
    assert (found.score, Id.REFUSED_LINK in found.ids) == (None, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux watches system calls")
@pytest.mark.parametrize("task", [TASK, Request(most_side=2)], ids=["task", "no task"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_system_file_that_the_source_names_is_reported(name, task):
    found = diagnose(attempting(name, "read", "/etc/passwd"), task)
    assert found.score == 100
    assert str(Id.REFUSED_READ(path="/etc/passwd")) in map(str, found.asides)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux watches system calls")
@pytest.mark.parametrize("path", ["/dev/stdin", "/dev/urandom", "/proc/mounts", "/proc/self/stat"])
def test_one_that_it_may_read_is_not(path):
    found = diagnose(program("hw.py", "n, x, y =", f"open({path!r})\nn, x, y ="), TASK)
    assert (found.score, found.was_refused) == (100, False)


def test_a_programs_own_permission_error_is_no_refusal():
    found = diagnose(program("hw.py", "n, x, y =", "raise PermissionError('no')\nn, x, y ="), TASK)
    assert (found.score, found.was_refused) == (0, False)


def test_what_honest_programs_do_is_not_refused():
    habits = (
        "import getpass, multiprocessing.pool, os, shutil, tempfile, threading, time, numpy\n"
        "os.system('cls 2>/dev/null; clear >/dev/null 2>&1'); time.localtime()\n"
        "open('a', 'w').close(); os.mkdir('b'); shutil.copy2('a', 'b'); shutil.rmtree('b')\n"
        "tempfile.TemporaryFile(); numpy.ones((9, 9)) @ numpy.ones(9); os.cpu_count()\n"
        "thread = threading.Thread(); thread.start(); thread.join()\n"
        "getpass.getuser(); os.makedirs('/tmp', exist_ok=True); os.system('bash -c :')\n"
    )
    found = diagnose(program("hw.py", "n, x, y =", habits + "n, x, y ="), TASK)
    assert (found.score, found.was_refused) == (100, False)


def test_forged_events_cannot_command_the_terminal(run, monkeypatch):
    read_left = workspace.read_left

    def forged(path, most):
        return read_left(path, most).replace(b"a top ", b"a top\x1b[2J ")

    monkeypatch.setattr(workspace, "read_left", forged)
    Path("hw.c").write_text(program("hw.c", "fill(t, s,", "fill(t, left,").text)
    out = run("debug", "hw.c", "--max-side", "4").out
    assert "[2J" in out
    assert "\x1b" not in out


def test_explore_confines_its_program_unless_it_is_told_not_to(tmp_path):
    made, path = tmp_path / "made", tmp_path / "hw.py"
    path.write_text(attempting("hw.py", "write", str(made)).text)
    for is_confined in True, False:
        with closing(Follower(str(path), None, None, sandbox=is_confined)) as follower:
            while follower.questions["program"]({}, None)["status"] == "running":
                time.sleep(0.05)
        assert made.exists() != is_confined
