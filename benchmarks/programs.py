"""`debug` and `mark`, on the programs of tests/learners.toml."""

import json
import math
import os
import statistics
import subprocess
import sys
import time
from functools import partial

from benchmarks.measure import TROMINO, Row, at_most, timed
from tests import learners
from tromino.debugging.convention import trials_of
from tromino.debugging.debug import diagnose
from tromino.debugging.requests import Request
from tromino.judges.tasks import task_from
from tromino.programs.building import built, scratch
from tromino.programs.projects import read_source
from tromino.programs.sources import Source

CLASS = {"bounds": r"{k}\n{row1} {col1}", "c": "{k} {row1} {col1}", "java": "{k} {row1} {col1}"}
LARGE = {"Python": "bounds", "C": "c", "Java": "java"}
WRONG = {
    "a wrong Python program": ("lecture", "corner", ("se[0], se[1]", "sw[0], sw[1]")),
    "a C++ program that crashes": ("cpp", "off the board", ("c + j * h, h", "c + j, h")),
}
UNUSED = """
def exercise_{number}(items, low, high):
    if low >= high:
        return items[low] + {number}
    return max(items[low], exercise_{number}(items, low + 1, high))
"""


def _json(*words):
    ran = subprocess.run([*TROMINO, *map(str, words), "--json"], capture_output=True, check=False)
    return [json.loads(line) for line in ran.stdout.splitlines()]


def _share(work, hits, total, least):
    return Row(work, f"{hits} of {total}", f"≥ {least:.0%}", hits >= least * total)


def debug(folder):
    right = [_json("debug", learners.program(style).write(folder))[0] for style in learners.STYLES]
    yield _share(
        "right programs passed, with no options", sum(r["valid"] for r in right), len(right), 1
    )
    yield from _right_programs(folder)
    yield from _planted_bugs()
    yield from _waits(folder)
    yield _long_file(folder)
    yield from _recursion_points(folder)


def _planted_bugs():
    caught, ranks = 0, []
    for style, bug in learners.bugs():
        program = learners.program(style, bug)
        found = diagnose(Source(program.file, program.source, {}), Request())
        caught += not found.valid
        lines = [line.number for line in found.places]
        ranks.append(lines.index(program.line) if program.line in lines else math.inf)
    yield _share("wrong programs caught", caught, len(ranks), 1)
    yield _share("the planted line is named first", ranks.count(0), len(ranks), 0.8)
    yield _share("it is among the first three", sum(r < 3 for r in ranks), len(ranks), 0.9)


def _waits(folder):
    numpy = _median_seconds(sys.executable, "-c", "import numpy")
    for name, (style, bug, second_bug) in WRONG.items():
        program = learners.program(style, bug)
        finding, with_fix, report = _seconds_to_report(program.write(folder))
        assert b"\n+++ " in report
        program = program._replace(source=program.source.replace(*second_bug))
        _finding, with_two, _report = _seconds_to_report(program.write(folder))
        work = f"{name}, against importing NumPy"
        yield at_most(f"{work}: what happened", finding, numpy, 15)
        yield at_most("the same, with its fix", with_fix, numpy, 50)
        yield at_most("the same, with a second bug", with_two, numpy, 50)


def _long_file(folder):
    program, seconds, reports = learners.program("lecture", "corner"), {}, {}
    for lines in 500, 5000:
        unused = "".join(UNUSED.format(number=number) for number in range(lines // 5))
        longer = program._replace(source=program.source + unused)
        _finding, seconds[lines], reports[lines] = _seconds_to_report(longer.write(folder))
    assert reports[500] == reports[5000]
    assert b"\n+++ " in reports[500]
    work = "a wrong Python program with 5,000 unused lines, against 500"
    return at_most(work, seconds[5000], seconds[500], 5)


def _seconds_to_report(path):
    """Return the seconds to its first line and to its end, and the report."""
    firsts, lasts = [], []
    for _run in range(3):
        started = time.perf_counter()
        with subprocess.Popen([*TROMINO, "debug", path, "--fix"], stdout=subprocess.PIPE) as ran:
            report = ran.stdout.readline()
            firsts.append(time.perf_counter() - started)
            report += ran.stdout.read()
        lasts.append(time.perf_counter() - started)
    return statistics.median(firsts), statistics.median(lasts), report


def _median_seconds(*words, cwd=None):
    def run():
        subprocess.run(words, cwd=cwd, input=b"3 1 2\n", capture_output=True, check=True)

    return statistics.median(timed(run)[0] for _run in range(7))


def _right_programs(folder):
    numpy = _median_seconds(sys.executable, "-c", "import numpy")
    for style, language in ("lecture", "Python"), ("cpp", "C++"):
        seconds = _median_seconds(*TROMINO, "debug", learners.program(style).write(folder))
        yield at_most(f"a right {language} program, against importing NumPy", seconds, numpy, 15)
    path = learners.program("java").write(folder / "java")
    path = path.rename(path.with_name("Tromino.java"))  # as javac demands
    own = _median_seconds("javac", path) + _median_seconds("java", path.stem, cwd=path.parent)
    seconds = _median_seconds(*TROMINO, "debug", path)
    yield at_most("a right Java program, against javac and one run", seconds, own, 5)


def _recursion_points(folder):
    assignment = folder / "hw.toml"
    points = "[points]\noutput = 70\nrecursion = 30"
    assignment.write_text(f'input = "{CLASS["bounds"]}"\nmax_side = 1024\n{points}')
    for name, style in LARGE.items():
        program = learners.program(style)
        roomy = program.source.replace("[128][128]", "[1024][1024]").replace("%3d", "%d ")
        program = program._replace(source=roomy)
        own = _own_seconds(program, CLASS[style], 1024, folder / f"{style} to 1024")
        words = "debug", program.write(folder / "large"), "--assignment", assignment
        seconds, (found,) = timed(partial(_json, *words))
        assert found["score"] == 100, found
        work = f"points for a {name} recursion to side 1024, against its own time"
        yield at_most(work, seconds, own, 3)


def _own_seconds(program, template, most_side, folder):
    """To build a program and run it on every case, with no sandbox, and nothing read or judged."""
    folder.mkdir()
    source = read_source(program.write(folder))
    trials = trials_of(task_from(template, None, None), most_side)
    with scratch(sandbox=False) as context, built(source, context) as ready:
        return timed(lambda: [ready.run(trial.feed) for trial in trials])[0]


def _class_seconds(folder):
    folder.mkdir()
    return {
        style: _own_seconds(learners.program(style), template, 128, folder / style)
        for style, template in CLASS.items()
    }


def mark(folder):
    """The programs are right, so that there is nothing to diagnose."""
    styles = ["bounds"] * 15 + ["c"] * 10 + ["java"] * 5
    for number, style in enumerate(styles):
        learners.program(style).write(folder / "class" / str(number))
    before = _class_seconds(folder / "before")
    seconds, marks = timed(lambda: _json("mark", folder / "class", "--input", CLASS["bounds"]))
    assert [mark["score"] for mark in marks] == [100] * len(styles)
    # Before and after, since the machine's speed drifts within a minute.
    after = _class_seconds(folder / "after")
    own = {style: (before[style] + after[style]) / 2 for style in CLASS}
    least = sum(map(own.get, styles)) / os.cpu_count()
    yield at_most(
        "marking 15 Python, 10 C and 5 Java programs, against their own time a core",
        seconds,
        least,
        1.4,
    )
    yield _growth(folder)


def _growth(folder):
    """An export with a roster and all that is written, and so few cases that the rest shows."""
    seconds = {}
    for count in 30, 300:
        place = folder / str(count)
        roster = ["Identifier,Full name,Grade,Maximum Grade"]
        for number in range(count):
            learners.program("bounds").write(place / "class" / f"S_{number}_assignsubmission_file")
            roster.append(f"Participant {number},S,,10")
        (place / "roster.csv").write_text("\n".join(roster))
        words = ["mark", place / "class", "--input", CLASS["bounds"], "--max-side", 2]
        words += ["-o", place / "marks.csv", "--feedback", place / "notes.zip"]
        words += ["--roster", place / "roster.csv", "--gradebook", place / "up.csv"]
        seconds[count], marks = timed(partial(_json, *words))
        assert [mark["score"] for mark in marks] == [100] * count
    return at_most("marking 300 students, against 30", seconds[300], seconds[30], 11)
