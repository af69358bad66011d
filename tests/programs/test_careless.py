"""A careless program stays small, and leaves nothing behind."""

import sys
from pathlib import Path

import pytest
from conftest import is_alive
from homework import program, report, running

from tromino import limits
from tromino.debugging.requests import Request
from tromino.judges.tasks import Task
from tromino.programs.runs import Feed

pytestmark = pytest.mark.long

UNCHANGED = Request(Task("{side} {row} {col}"), most_side=2)
UNCONFINED = UNCHANGED._replace(sandbox=False)
START = "n, x, y ="
WRITERS = {
    "one file": "with open('log', 'wb') as f:\n    for i in range(2048): f.write(bytes(2**20))",
    "many files": "for i in range(2048): open(f'{i}.log', 'wb').write(bytes(2**20))",
    "a length alone": "open('log', 'wb').truncate(2**27)",
}


@pytest.mark.parametrize("writer", WRITERS)
def test_writing_too_much_fails_the_case(writer):
    found = report(program("hw.py", START, f"{WRITERS[writer]}\n{START}"), UNCHANGED)
    assert (found.outcome, found.score) == ("disk", 0)
    assert "more than 64 MB to the disk" in found.message


@pytest.mark.parametrize("name", ["hw.c", "Main.java"])
def test_the_limit_holds_while_a_program_is_traced(name):
    endless = {
        "hw.c": 'FILE *f = fopen("log", "w"); for (;;) fwrite(board, 1, sizeof board, f);',
        "Main.java": 'try { java.io.OutputStream f = new java.io.FileOutputStream("log"); '
        "while (true) f.write(new byte[65536]); } catch (Exception e) {}",
    }[name]
    with running(program(name, "board[x][y] = -1;", endless)) as built:
        assert built.traces(Feed(2, "2 0 0"))[0].run.ending == "disk"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not count what is written")
def test_the_limit_holds_outside_its_folder(tmp_path):
    log = tmp_path / "log"
    writer = WRITERS["one file"].replace("'log'", repr(str(log)))
    assert report(program("hw.py", START, f"{writer}\n{START}"), UNCONFINED).outcome == "disk"
    assert log.stat().st_size < 8 * limits.PROGRAM_DISK
    log.unlink()


def test_a_log_and_a_long_trace_are_allowed():
    writer = (
        "open('log', 'wb').write(bytes(2**24)); import sys; print('.' * 2**27, file=sys.stderr)"
    )
    assert report(program("hw.py", START, f"{writer}\n{START}"), UNCHANGED).outcome == "passed"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS lets it leave the process group")
@pytest.mark.parametrize("hiding", ["", "env={}", "cwd=os.path.dirname(sys.executable)"])
def test_a_child_in_a_session_of_its_own_ends_with_the_run(tmp_path, hiding):
    if sys.platform == "win32" and "env" in hiding:
        pytest.skip("Python does not start there with no environment")
    pids = tmp_path / "pids"
    detach = (
        "import os, subprocess, sys\n"
        "command = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        f"child = subprocess.Popen(command, start_new_session=True, {hiding})\n"
        f"with open({str(pids)!r}, 'a') as f: print(child.pid, file=f)\n"
    )
    assert report(program("hw.py", START, detach + START), UNCONFINED).outcome == "passed"
    children = [int(pid) for pid in Path(pids).read_text().split()]
    assert len(children) >= 4
    assert [pid for pid in children if is_alive(pid)] == []
