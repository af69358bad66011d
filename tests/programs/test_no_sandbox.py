"""The probe, and what each command does on a computer where it fails or whose disk is full."""

import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from conftest import needs_sandbox
from homework import PROGRAMS, program

from tromino.cli import console
from tromino.programs import probe
from tromino.programs.contexts import RunContext

MARK = "mark", "class", "--max-side", "2", "--input", "{side} {row} {col}", "-o", "marks.csv"


@pytest.fixture
def fresh_probe():
    probe._failure.cache_clear()
    yield
    probe._failure.cache_clear()


@pytest.fixture
def leaky(run, monkeypatch, fresh_probe):
    """Make the sandbox one that confines nothing, and return a file that a program then makes."""
    monkeypatch.setattr(RunContext, "_access", lambda _context: None)
    probe._failure.cache_clear()
    monkeypatch.setattr("tromino.cli.mark.why_no_sandbox", probe.why_no_sandbox)
    has_run = Path("has run").absolute()
    Path("class").mkdir()
    text = f"open({str(has_run)!r}, 'w')\n{PROGRAMS['hw.py']}"
    Path("class/kim.py").write_text(text, encoding="utf-8")
    return has_run


@pytest.mark.skipif(sys.platform == "win32", reason="there is no sandbox to probe")
def test_the_probe_names_all_that_a_sandbox_lets_through(leaky):
    assert "read, write, link, network, signal" in probe.why_no_sandbox()


def test_a_sandbox_in_which_nothing_runs_is_none(monkeypatch, fresh_probe):
    needs_sandbox()
    probe._failure.cache_clear()
    access = RunContext._access
    monkeypatch.setattr(RunContext, "_access", lambda self: access(self)._replace(readable=()))
    assert probe.why_no_sandbox() is not None


def test_mark_runs_nothing_and_says_why_in_two_lines(run, leaky):
    ran = run(*MARK, stdin="y\n")  # which is no terminal
    assert (ran.status, leaky.exists(), Path("marks.csv").exists()) == (2, False, False)
    why, advice = ran.err.splitlines()[-2:]
    assert probe.why_no_sandbox() in why
    assert "WSL" in advice
    assert "--no-sandbox" in advice


@pytest.mark.parametrize(
    ("typed", "agrees"),
    [("y\n", True), ("YES\n", True), ("\n", False), ("n\n", False), ("", False)],
)
def test_mark_asks_on_a_terminal(run, leaky, monkeypatch, typed, agrees):
    monkeypatch.setattr(console, "can_ask", lambda: True)
    ran = run(*MARK, stdin=typed)
    assert (ran.status, leaky.exists()) == (0 if agrees else 2, agrees)


@pytest.mark.parametrize("words", [(*MARK, "--no-sandbox"), ("debug", "class/kim.py", *MARK[2:6])])
def test_the_flag_and_debug_go_on_without_asking(run, leaky, words):
    assert (run(*words).status, leaky.exists()) == (0, True)


@pytest.mark.parametrize("command", ["debug", "mark"])
def test_a_full_disk_is_reported_as_that(run, monkeypatch, command):
    Path("hw.c").write_text(program("hw.c").text)
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=0))
    ran = run(command, "hw.c", "--no-sandbox")
    assert (ran.status, ran.out) == (2, "")
    assert "is full" in ran.err


def test_so_is_one_on_which_no_temporary_folder_is_found(run, monkeypatch):
    def find_none():
        raise FileNotFoundError

    Path("hw.py").write_text(PROGRAMS["hw.py"])
    monkeypatch.setattr(tempfile, "gettempdir", find_none)
    ran = run("mark", "hw.py", "--no-sandbox")
    assert (ran.status, ran.out) == (2, "")
    assert "disk full" in ran.err
