import io
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from browsing import page, site, tab, visitor  # noqa: F401 - fixtures
from hypothesis import HealthCheck, settings

from tromino import cli
from tromino.language import current_language
from tromino.programs import building
from tromino.programs.probe import why_no_sandbox

os.environ["LANGUAGE"] = "en"  # also for the commands that the tests start

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples/assignments"
TROMINO = [sys.executable, "-m", "tromino"]
_REPORTS = {}


def needs(*languages):
    """Skip a test whose compiler is missing; but not where all of them must be there."""
    for language in languages:
        if not shutil.which(compiler := {"C": "gcc", "C++": "g++", "Java": "javac"}[language]):
            end = pytest.fail if os.environ.get("TROMINO_REQUIRE_COMPILERS") else pytest.skip
            end(f"no {compiler} on PATH: install it to test programs in {language}")


def needs_sandbox():
    if why := why_no_sandbox():
        (pytest.fail if os.environ.get("TROMINO_REQUIRE_SANDBOX") else pytest.skip)(why)


def is_alive(pid, seconds=0.2):
    """Return True if a process is still running after this long."""
    try:
        psutil.Process(pid).wait(seconds)
    except psutil.NoSuchProcess:
        pass
    except psutil.TimeoutExpired:  # a zombie is dead, though nothing has collected it
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    if why_no_sandbox():  # as on Windows. The tests' own programs can be trusted
        monkeypatch.setattr("tromino.cli.mark.why_no_sandbox", lambda: None)

    def run(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = cli.run([str(arg) for arg in args])
        out, err = capsysbinary.readouterr()
        return Ran(status, out.decode(errors="replace"), err.decode())

    return run


@pytest.fixture
def loaded(monkeypatch):
    """List the programs that are loaded to be run. In the sandbox, a run itself leaves no sign."""
    sources, built = [], building.built

    def noting(source, context):
        sources.append(source)
        return built(source, context)

    monkeypatch.setattr(building, "built", noting)
    return sources


@pytest.fixture
def remembered(monkeypatch):
    """Let `mark` run each program only once, for the tests that mark a class many times."""
    from tromino.marking import marking

    diagnose = marking.diagnose

    def remembering(source, request, stop):
        key = source.name, source.text, request, current_language()
        if key not in _REPORTS:
            _REPORTS[key] = diagnose(source, request, stop)
        return _REPORTS[key]

    monkeypatch.setattr(marking, "diagnose", remembering)


@pytest.fixture(scope="session")
def address():
    """Where a real `tromino explore` is listening."""
    with exploring() as address:
        yield address


@contextmanager
def exploring(*args):
    """Yields the address of a `tromino explore` of its own."""
    with start_server(*args) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def start_server(*args, stderr=subprocess.DEVNULL):
    command = [*TROMINO, "explore", "--no-browser", *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True)


def chromium_path():
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="session")
def browser():
    firefox = os.environ.get("FIREFOX")
    path = chromium_path()
    if not (path or firefox):
        end = pytest.fail if os.environ.get("TROMINO_REQUIRE_BROWSER") else pytest.skip
        end("no Chromium on PATH: install it, or name it in CHROMIUM, to test the page")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox:  # this channel drives an ordinary Firefox, not Playwright's own build
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(executable_path=path)
