"""The command line: output, exit statuses, and behaviour as a real process."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import TROMINO

import tromino
from tromino.cli import COMMANDS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a pty")
RIGHT, WRONG = "1 1\n1 X\n", "1 1\n1 1\n"


def test_a_bare_command_names_its_random_hole(run):
    status, out, err = run()
    assert status == 0
    assert run("tile", "8", *err.split()[-2:]) == (0, out, "")


@pytest.mark.parametrize(
    "size", ["8x8", "8X8", "8×8", "2^3", "2**3", "8*8", "2³", " 8 x 8 ", "\uff18"]
)
@pytest.mark.parametrize("hole", ["3,5", "(3, 5)", "[3 5]", "2^2-1,5"])
def test_ordinary_spellings(run, size, hole):
    assert run("tile", size, "--hole", hole).out == f"{tromino.tile(8, (3, 5))}\n"


def test_a_drawn_hole_always_works_and_a_seed_repeats_it(run):
    assert all(run("tile", "5", "--seed", seed).status == 0 for seed in range(20))
    assert run("tile", "64", "--seed", "1") == run("tile", "64", "--seed", "1")
    assert run("tile", "6").err == ""


def test_columns_never_touch(run):
    rows = run("tile", "32", "--hole", "0,0").out.splitlines()
    assert {(len(row), len(row.split())) for row in rows} == {(4 * 32, 32)}


def test_a_window_of_the_largest_board(run):
    out = run("tile", "2^64", "--hole", "0,0", "--window", "2^64-1:,2^64-2:").out
    assert out.split() == [str((4**64 - 1) // 3)] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tile 0", "from 1 up"),
        ("tile -4", "from 1 up"),
        ("tile eight", "neither a size nor a file"),
        ("tile 2.5", "neither a size nor a file"),
        ("tile .", "folder"),
        ("tile", "BOARD is missing"),
        ("tile 8 9", "Too many"),
        ("tile 8 --hole", "lacks its value"),
        ("tile 8 --hol 1,2", "Did you mean --hole"),
        ("tile 8 --hole -1,2", "off the board"),
        ("tile 8 --hole 8,0", "off the board"),
        ("tile 8 --hole 3", "row,column"),
        ("tile 8 --hole 1,1 --hole 1,1", "twice"),
        ("tile 8 --order tl,tr", "once each"),
        ("tile 8 --window 0:9,0:2", "within 0:8,0:8"),
        ("tile 8 --window 2", "R0:R1"),
        ("tile 8 --format doc", "Unknown format"),
        ("tile 8 --timeout nan", "seconds"),
        ("tile 8 --seed x", "whole number"),
        ("tile 8 --numbers", "apply to SVG"),
        ("tile 8 --width 4", "from a file"),
        ("tile 8 -o nowhere/a.txt", "Cannot write"),
        ("tile 8 -o folder/ --format text", "folder"),
        ("tile 8 --lang ko", "before the command"),
        ("tile 8 -o a.doc", ".png"),
        ("tile 2^40", "--window"),
        ("tile 2^16 -o a.npy", "--window"),
        ("tile 2^40 --window 0:2,0:2 -o a.npy", "too large for .npy"),
        ("tile 2^99999999999", "too large"),
        ("tile 2^65", "2^64"),
        ("tile 3000003", "1,000,000"),
        ("tile staircase:5000", "16,777,216"),
        ("steps 6", "2^k"),
        ("steps 1024", "--depth"),
        ("steps 64 --boards", "at most 32"),
        ("steps 64 -o a.gif", "--depth"),
        ("steps 8 --boards -o a.gif", "does not apply"),
        ("steps 256 -o a.html", "2 to 128"),
        ("check missing.txt", "no such file"),
        ("check -", "empty"),
        ("check - -", "only once"),
        ("check a b -o a.png", "one file"),
        ("check a --judge homework", "--input"),
        ("judge nobody", "boj-14601"),
        ("grade homework", "after --"),
        ("grade homework -- ./no-such-program", "Cannot run"),
        ("tilings 6 -o a.png", "--limit"),
        ("tilings 6 --seed 1", "--random"),
        ("explore --port 70000", "65535"),
        ("paint", "Unknown command"),
        ("--lang fr tile 8", "one of en, ko"),
    ],
)
def test_bad_input_gets_one_line(run, line, cause):
    status, out, err = run(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(Path().iterdir())


def test_no_tiling_is_drawn_but_overwrites_nothing(run):
    status, out, err = run("tile", "3", "-o", "why.svg")
    assert (status, out, err.count("[.]")) == (1, "", 4)
    assert "second row" in Path("why.svg").read_text(encoding="utf-8")
    Path("why.svg").write_text("mine")
    assert run("tile", "3", "-o", "why.svg").status == 1
    assert Path("why.svg").read_text() == "mine"


def test_undecided(run):
    assert run("tile", "staircase:900", "--timeout", "0.01").status == 3
    assert run("count", "32", "--hole", "0,0").status == 3


def test_a_board_from_standard_input(run):
    status, out, err = run("tile", "-", stdin="1 1\n0 1\n")
    assert (status, out) == (0, "  1  1\n  X  1\n")
    assert "--cells" in err


def test_checking_a_folder(run):
    Path("class/b").mkdir(parents=True)
    for name, text in {"a.txt": RIGHT, "b/out.txt": "", "c.txt": WRONG}.items():
        Path("class", name).write_text(text)
    status, out, _err = run("check", "class")
    assert [line.split()[1] for line in out.splitlines()[:3]] == ["Valid.", "Unreadable.", "Wrong."]
    assert (status, out.splitlines()[3]) == (2, "Total 3: 1 valid, 1 wrong, 1 unreadable.")
    status, out, _err = run("--lang", "ko", "check", "class/[ac].txt", "--json")
    assert (status, [json.loads(line)["valid"] for line in out.splitlines()]) == (1, [True, False])
    assert "has 4 cells" in out


def test_checking_by_a_judge(run):
    Path("case.txt").write_text("2 1 1")
    judged = ["check", "--judge", "homework", "--input", "case.txt", "-"]
    assert run(*judged, stdin="1 1\n1 0\n").status == 0
    assert run(*judged, stdin=RIGHT).status == 1


def test_count_prints_in_full(run):
    assert len(run("count", "2x45000").out.strip()) == 4516  # the digits of 2^15000
    status, out, err = run("count", "3x5")
    assert (status, out) == (1, "0\n")
    assert "second row" in err


def test_tilings_as_a_stream_and_as_files(run):
    grids = [
        json.loads(line)["grid"]
        for line in run("tilings", "6", "--format", "json").out.splitlines()
    ]
    assert len(grids) == 162
    assert run("tilings", "6", "--limit", "10", "-o", "t.csv").status == 0
    assert tromino.load("t-07.csv")[:, :].tolist() == grids[6]
    assert run("tilings", "6", "--random", "--seed", "3").out == f"{tromino.sample(6, seed=3)}\n"


def test_holes(run):
    assert run("holes", "2x5").out == "O O . O O\nO O . O O\n"
    assert run("holes", "2^40").out == "Any hole works.\n"
    assert run("holes", "8", "--counts").out.split()[0] == "30355"
    assert run("holes", "8", "--counts", "-o", "heat.svg").status == 0
    assert ">30355<" in Path("heat.svg").read_text(encoding="utf-8")
    assert run("holes", "6").status == run("holes", "1x4").status == 1


def test_narration_to_a_depth_matches_the_whole(run):
    def pieces(*more):
        out = run("steps", "16", "--hole", "3,5", *more).out
        return [line for line in out.splitlines() if re.match(r" {0,2}Piece", line)]

    assert pieces("--depth", "2") == pieces()
    assert len(pieces()) == 5
    assert "pieces 2 to 91625968982" in run("steps", "2^20", "--depth", "1").out


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(run, command):
    status, out, _err = run(command, "--help")
    assert status == 0
    assert f"Examples:\n  tromino {command}" in out


def test_a_bare_command_loads_nothing_heavy():
    heavy = "PIL", "scipy", "rich", "pysat", "starlette", "reportlab", "psutil"
    heavy += "tromino.solving.rectangles", "tromino.drawing", "tromino.checking"
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tromino"], capture_output=True, text=True
    )
    assert "numpy" in ran.stderr
    assert not [name for name in heavy if f" {name}" in ran.stderr]


def test_a_check_loads_no_drawing_code():
    code = "import sys, tromino; assert tromino.check('1 1\\n1 X'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "tromino.checking" in loaded
    assert "tromino.drawing" not in loaded


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen(
        [*TROMINO, "tilings", "9"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(30), child.stderr.read()) == (0, b"")


def test_a_closed_pipe_keeps_the_verdict():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*TROMINO, "check", "-"], **pipes) as child:
        child.stdout.close()
        child.stdin.write(WRONG.encode())
        child.stdin.close()
        assert (child.wait(30), child.stderr.read()) == (1, b"")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp949"])
def test_a_console_that_lacks_characters(encoding):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    for line in "--lang ko steps 2 --hole 0,0", "tile 2x3 --format boxes":
        ran = subprocess.run([*TROMINO, *line.split()], capture_output=True, env=environment)
        assert (ran.returncode, ran.stderr) == (0, b"")
        assert b"?" not in ran.stdout


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_write_leaves_nothing(stop, tmp_path):
    command = [*TROMINO, "tile", "16384", "--format", "boxes", "-o", tmp_path / "a.txt"]
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **restore) as child:
        while not any(entry.stat().st_size for entry in os.scandir(tmp_path) if entry.is_file()):
            assert child.poll() is None
            time.sleep(0.02)
        child.send_signal(stop)
        assert (child.wait(30), child.stderr.read()) == (130, b"Interrupted.\n")
    assert not list(tmp_path.iterdir())


@posix_only
def test_a_terminal_gets_the_same_text_in_colour():
    import pty

    def on_a_terminal(**variables):
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        subprocess.run(
            [*TROMINO, "tile", "4", "--hole", "1,2"], stdout=theirs, env=environment, check=True
        )
        text = os.read(ours, 10_000).decode().replace("\r", "")
        os.close(ours), os.close(theirs)
        return text

    plain, coloured = f"{tromino.tile(4, (1, 2))}\n", on_a_terminal()
    assert on_a_terminal(NO_COLOR="1") == plain != coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_stream_by_name_is_written_in_place(name, tmp_path):
    with (tmp_path / "log").open("w") as log:
        print("before", file=log, flush=True)
        words = ["tile", "2", "--hole", "0,0", "--format", "text", "-o", name]
        subprocess.run([*TROMINO, *words], stdout=log, check=True)
        print("after", file=log)
    assert (tmp_path / "log").read_text() == "before\n  X  1\n  1  1\nafter\n"


@pytest.mark.parametrize(
    "line",
    [
        "tile h-1.txt -o h-1.txt",
        "steps h-1.txt -o ./h-1.txt",
        "tilings h-1.txt --limit 2 -o h.txt",
        "tile ~/h-1.txt -o h-1.txt",
    ],
)
def test_the_input_is_never_the_output(run, line, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(Path.cwd()))
    Path("h-1.txt").write_text("X.\n..\n")
    status, _out, err = run(*line.split())
    assert status == 2
    assert "input too" in err
    assert Path("h-1.txt").read_text() == "X.\n..\n"


@posix_only
def test_a_folder_with_links_gives_each_file_once(run):
    Path("class").mkdir()
    Path("class/b.txt").write_text(RIGHT)
    for name, target in {"again": ".", "loop": "../class", "a.txt": "b.txt"}.items():
        Path("class", name).symlink_to(target)
    assert [line.split(":")[0] for line in run("check", "class").out.splitlines()] == [
        "class/b.txt",
        "Total 1",
    ]
