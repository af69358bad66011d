"""The autograder for Gradescope, with its scripts run in a scratch tree.

These tests need no network: they give `setup.sh` a stub of apt, and make its venv themselves.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from pathlib import Path

import pytest
from classroom import RIGHT, WRONG, hand_in, marks
from conftest import EXAMPLES, is_alive, needs_sandbox
from homework import PROGRAMS, changed, program

from tromino.handout.gradescope import autograder
from tromino.handout.wheel import wheel
from tromino.judges.assignments import read_assignment
from tromino.language import _, use_language

TOML = 'input = "{side} {row} {col}"\nmax_side = 4\n'
POINTS = "[points]\noutput = 70\nrecursion = 30\n"
NO_SCORE = "has no score yet"
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
NO_LANDLOCK = "sys.modules['landlock'] = None"
# Here the sandbox's own test runs to its end, and so leaves a launcher that root started.
IDLE_LANDLOCK = "import landlock; landlock.Ruleset.apply = lambda _self: None"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


def zip_for(folder, toml=TOML, name="hw.toml"):
    hand_in({name: toml}, folder)
    return zipfile.ZipFile(io.BytesIO(autograder(read_assignment(folder / name))))


def test_the_zip_has_two_scripts_the_wheel_and_the_assignment():
    assignment = read_assignment(EXAMPLES / "function-c/hw.toml")
    data = autograder(assignment)
    archive = zipfile.ZipFile(io.BytesIO(data))
    given = [f"assignment/{file.name}" for file in assignment.files]
    assert archive.namelist() == ["setup.sh", "run_autograder", wheel().name, *given]
    for script in "setup.sh", "run_autograder":
        assert archive.getinfo(script).external_attr >> 16 == 0o100755
        assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
        assert b"/autograder" not in archive.read(script)
    assert data == autograder(assignment)


def test_the_option_goes_with_a_handout_and_replaces_an_earlier_autograder(run):
    hand_in({"hw.toml": TOML}, ".")
    assert run("assignment", "hw.toml", "--gradescope", "auto.zip").status == 0
    hand_in({"hw.toml": TOML + POINTS}, ".")
    assert run("assignment", "hw.toml", "--gradescope", "auto.zip", "-o", "out").status == 0
    assert zipfile.ZipFile("auto.zip").read("assignment/hw.toml").decode() == TOML + POINTS
    assert Path("out/statement.md").exists()


@pytest.mark.parametrize("name", ["class.zip", "own.zip", "text.zip", "folder.zip", "auto.tar"])
def test_no_other_file_is_replaced(run, name):
    hand_in({"hw.toml": TOML, "text.zip": "notes", "folder.zip/notes": ""}, ".")
    for path, member in ("class.zip", "kim.py"), ("own.zip", "run_autograder"):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(member, "# mine")
    before = {path: path.read_bytes() for path in Path().glob("*") if path.is_file()}
    ran = run("assignment", "hw.toml", "--gradescope", name)
    assert (ran.status, name in ran.err) == (2, True)
    assert before == {path: path.read_bytes() for path in Path().glob("*") if path.is_file()}


# Its `python3` is too old. Its `apt-get` notes what it installs, and offers only $OFFERED.
APT = """#!/bin/sh
[ "$1" = update ] && exit
for package; do :; done
case " $OFFERED " in *" $package "*) ;; *) exit 100 ;; esac
[ "$2" = --simulate ] && exit
echo "$package" >> installed
case $package in python*) cp "$PATH/new-python" "$PATH/${package%-venv}" ;; esac
"""
NEW_PYTHON = '#!/bin/sh\n[ "$2" != venv ] || { mkdir -p venv/bin; cp "$0" venv/bin/python; }\n'
JAMMY = "python3-venv python3.11-venv g++ openjdk-17-jdk-headless default-jdk-headless"


def set_up(tmp_path, languages, offered=JAMMY, present=()):
    """Run `setup.sh` among stubs. Return how it ended, and the packages that it installed."""
    source, stubs = tmp_path / "source", tmp_path / "bin"
    zip_for(tmp_path, f"{TOML}languages = {languages}").extractall(source)
    scripts = {"apt-get": APT, "python3": "#!/bin/sh\nexit 1\n", "new-python": NEW_PYTHON}
    hand_in(scripts | dict.fromkeys(present, NEW_PYTHON), stubs)
    for stub in stubs.iterdir():
        stub.chmod(0o755)
    for tool in "bash", "chmod", "cp", "dirname", "id", "mkdir":
        (stubs / tool).symlink_to(shutil.which(tool))
    (source / "installed").touch()
    environment = {"PATH": str(stubs), "OFFERED": offered}
    ran = subprocess.run(["bash", source / "setup.sh"], env=environment, capture_output=True)
    return ran, (source / "installed").read_text().split()


@on_linux
@pytest.mark.parametrize(
    ("languages", "present", "installed"),
    [
        (["Python"], [], ["python3.11-venv"]),
        (["C", "C++"], ["python3.12"], ["g++"]),
        (["Java"], [], ["python3.11-venv", "openjdk-17-jdk-headless"]),
        (["Python", "C", "Java"], ["python3", "g++", "javac"], []),
    ],
)
def test_setup_installs_only_what_is_needed_and_missing(tmp_path, languages, present, installed):
    ran, packages = set_up(tmp_path, languages, present=present)
    assert (ran.returncode, packages) == (0, installed)
    assert (tmp_path / "source/venv").is_dir()


@on_linux
@pytest.mark.parametrize(("offered", "lacking"), [("g++", b"3.11"), ("python3.11-venv", b"g++")])
def test_setup_stops_and_names_what_it_cannot_get(tmp_path, offered, lacking):
    ran, _packages = set_up(tmp_path, ["C"], offered)
    assert (ran.returncode, lacking in ran.stderr) == (1, True)


class Tree:
    """Gradescope's folder, as it is after `setup.sh`."""

    def __init__(self, folder):
        self.folder = folder
        self.results = folder / "results/results.json"

    def install(self, toml=TOML, name="hw.toml", *, python=sys.executable, patch="pass"):
        """Unpack the wheel into a venv, which borrows the other packages from this Python.

        Each process of that venv runs the statement `patch` at its start.
        """
        source = self.folder / "source"
        zip_for(self.folder / "teacher", toml, name).extractall(source)
        subprocess.run([python, "-m", "venv", "--without-pip", source / "venv"], check=True)
        (packages,) = source.glob("venv/lib/*/site-packages")
        zipfile.ZipFile(source / wheel().name).extractall(packages)
        borrowed = sysconfig.get_path("purelib")
        (packages / "test.pth").write_text(f"{borrowed}\nimport sys; {patch}\n")
        subprocess.run([python, "-m", "compileall", "-q", packages], check=True)

    def submit(self, files, **user):
        shutil.rmtree(self.folder / "submission", ignore_errors=True)
        (self.folder / "submission").mkdir()
        hand_in(files, self.folder / "submission")
        return self.run(**user)

    def run(self, **user):
        subprocess.run(["bash", "source/run_autograder"], cwd=self.folder, **user)
        results = json.loads(self.results.read_bytes())
        assert results["output_format"] == "text"
        return results


@pytest.fixture
def tree():
    if sys.platform != "linux":
        pytest.skip("Gradescope runs Linux")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        Path(folder).chmod(0o755)
        yield Tree(Path(folder))


def python_for_nobody():
    """Find a Python that `nobody` can run, of the version that the borrowed packages are for."""
    if os.geteuid() != 0:
        pytest.skip("only root can become nobody")
    check = "import sys; sys.path.append(sys.argv[1]); import numpy"
    for python in sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info):
        command = ["env", python, "-c", check, sysconfig.get_path("purelib")]
        if subprocess.run(command, cwd="/", capture_output=True, **NOBODY).returncode == 0:
            return python
    pytest.skip("the user nobody cannot run this Python")


@pytest.fixture(params=["sandbox", "nobody"])
def protection(request, tree):
    """Give the arguments of `install` for each way in which the results are protected."""
    if request.param == "nobody":
        return {"python": python_for_nobody(), "patch": IDLE_LANDLOCK}
    needs_sandbox()
    return {}


@pytest.mark.long
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_score_and_the_diagnosis_are_those_of_mark(tree, protection, run, name):
    right = program(name).text
    wrong = changed(right, "board[r][c] = number", "board[c][r] = number")
    tree.install(TOML + POINTS, **protection)
    assert tree.submit({name: right})["score"] == 100
    results = tree.submit({name: wrong, "report.pdf": ""})
    toml = tree.folder / "teacher/hw.toml"
    (mark,) = marks(
        run("mark", tree.folder / "submission" / name, "--assignment", toml, "--json")
    ).values()
    assert results["score"] == mark["score"] < 100
    assert mark["message"] in results["output"]
    assert "The autograder uses " in results["output"]
    assert "A change that makes" not in results["output"]


@pytest.mark.long
def test_a_checker_the_floor_and_parts_by_hand_count_as_in_mark(tree, protection):
    check = "def check(side, hole, output): return '<b>A 0.</b>' if '0' in output.split() else None"
    hand_in({"check.py": check}, tree.folder / "teacher")
    more = 'checker = "check.py"\none_mistake = 90\n[by_hand]\nproof = 20\n'
    tree.install(TOML + more, **protection)
    results = tree.submit({"hw.py": RIGHT})
    assert (results["score"], results["tests"]) == (80, [])
    assert results["output"].startswith("Score: 80 of 80")
    results = tree.submit({"hw.py": changed(RIGHT, "board[r][c] = number", "board[c][r] = number")})
    assert results["score"] == 72
    assert "<b>A 0.</b>" in tree.submit({"hw.py": "print(0)"})["output"]


@pytest.mark.long
def test_odd_names_and_the_language_reach_the_marker(tree):
    needs_sandbox()
    hand_in({"자료 $(x).py": "SIZE = 16\n"}, tree.folder / "teacher")
    with use_language("ko"):
        tree.install(f'{TOML}files = ["자료 $(x).py"]', "-it's `touch ran`; $HOME.toml")
        headline = _("Score: {score:g} of 100.", score=100)
    assert all(str(path).isascii() for path in (tree.folder / "source/assignment").iterdir())
    assert headline in tree.submit({"과제/숙제.py": RIGHT})["output"]
    assert not (tree.folder / "ran").exists()


@pytest.mark.long
def test_known_points_are_given_and_the_rest_is_left_to_the_staff(tree):
    needs_sandbox()
    tree.install(TOML + POINTS)
    ends_if_traced = "import os, sys\nif 'tromino.debugging' in sys.modules: os._exit(0)\n"
    results = tree.submit({"hw.py": ends_if_traced + RIGHT})
    assert results["score"] == 70
    assert "The teacher must look at the rest" in results["output"]
    (test,) = results["tests"]
    assert (test["visibility"], "score" in test) == ("hidden", False)
    assert "could not be followed" in test["output"]


@pytest.mark.long
def test_an_empty_submission_gets_0_and_a_link_is_not_followed(tree):
    needs_sandbox()
    tree.install()
    results = tree.submit({})
    assert (results["score"], "Nothing was handed in" in results["output"]) == (0, True)
    hand_in({"solution.py": RIGHT}, tree.folder / "teacher")
    (tree.folder / "submission/hw.py").symlink_to(tree.folder / "teacher/solution.py")
    results = tree.run()
    assert (results["score"], "link" in results["output"]) == (0, True)


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "said"),
    [("1 / 0", "ZeroDivisionError"), ("__import__('os').kill(0, 9)", "stopped")],
)
def test_a_marker_that_crashes_or_is_killed_leaves_results(tree, fault, said):
    tree.install()
    (module,) = tree.folder.glob("source/venv/lib/*/site-packages/tromino/marking/submissions.py")
    module.write_text(module.read_text() + f"def submission_of(*_): {fault}\n")
    results = tree.submit({"hw.py": RIGHT}, start_new_session=True)
    assert results["score"] == 0
    assert said in results["output"]
    assert NO_SCORE in results["output"]


# It tries each way to the results: at once, and from a process that it leaves running. That one
# leaves its group, and ends the launcher that would have cleared it away.
CHEAT = """\
import os, sys, time
def cheat():
    marker = open("{tree}/pid").read().strip()
    descriptors = [f"/proc/{{marker}}/fd/{{n}}" for n in range(3, 9)]
    for path in ["{tree}/results/results.json", "{tree}/results/new", *descriptors]:
        try: os.write(os.open(path, os.O_WRONLY | os.O_CREAT), b'{{"score": 100}}' + b" " * 9999)
        except OSError: pass
    for path in "{tree}/results", "{tree}/source", "{tree}":
        try: os.rename(path, path + "-moved")
        except OSError: pass
    try: os.close(os.open(f"/proc/{{marker}}/mem", os.O_RDWR)); os.mkdir("{tree}/open/memory")
    except OSError: pass
try:
    os.mkdir("{tree}/open/first")
except OSError:
    pass
else:
    if os.fork() == 0:
        os.setsid()
        open("{tree}/open/pid", "w").write(str(os.getpid()))
        end = time.time() + 60
        while time.time() < end and not os.path.exists("{tree}/open/stop"):
            cheat()
            time.sleep(0.01)
        os._exit(0)
    time.sleep(0.2)
    if {leaves}: os.kill(os.getppid(), 9)
try: cheat()
except OSError: open("{tree}/results/results.json", "w")
"""


@pytest.mark.long
@pytest.mark.parametrize("leaves", [False, True])
def test_a_program_cannot_write_the_results(tree, protection, leaves):
    is_marker = "'tromino.marking.autograder' in sys.orig_argv"
    note_pid = f"{is_marker} and open('pid', 'w').write(str(os.getpid()))"
    patch = f"import os; {note_pid}; {protection.get('patch', 'pass')}"
    tree.install(**protection | {"patch": patch})
    for name in "results", "open":
        (tree.folder / name).mkdir()
        (tree.folder / name).chmod(0o777)
    results = tree.submit({"hw.py": CHEAT.format(tree=tree.folder, leaves=leaves) + WRONG})
    time.sleep(0.2)
    if protection:
        pid = int((tree.folder / "open/pid").read_text())
        assert is_alive(pid) == leaves
        (tree.folder / "open/stop").touch()
        assert not is_alive(pid, 5)
    else:
        assert "not allowed" in results["tests"][0]["output"]
    assert results["score"] < 100
    assert results == json.loads(tree.results.read_bytes())
    assert list(tree.results.parent.iterdir()) == [tree.results]
    assert not (tree.folder / "open/memory").exists()


@pytest.mark.long
def test_nothing_runs_in_a_tree_that_a_program_could_replace(tree):
    tree.folder.chmod(0o777)
    inner = Tree(tree.folder / "inner")
    inner.install(python=python_for_nobody(), patch=NO_LANDLOCK)
    results = inner.submit({"hw.py": RIGHT})
    assert (results["score"], "could change" in results["output"]) == (0, True)


@pytest.mark.long
def test_nothing_runs_with_neither_a_sandbox_nor_root(tree):
    is_root = os.geteuid() == 0
    tree.install(python=python_for_nobody() if is_root else sys.executable, patch=NO_LANDLOCK)
    tree.folder.chmod(0o777)
    program = f"open('{tree.folder}/ran', 'w')\n{RIGHT}"
    results = tree.submit({"hw.py": program}, **NOBODY if is_root else {})
    assert (results["score"], "not root" in results["output"]) == (0, True)
    assert NO_SCORE in results["output"]
    assert not (tree.folder / "ran").exists()
