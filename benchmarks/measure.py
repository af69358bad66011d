"""Timing, and the rows of the table."""

import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
TROMINO = [str(Path(sys.executable).with_name("tromino"))]

# A child inherits its parent's peak memory, so a small Python stands between this one and it.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool


def at_most(work, ours, theirs, limit, unit="s"):
    measured = f"{ours / theirs:.2f}× ({ours:.3g} / {theirs:.3g} {unit})"
    return Row(work, measured, f"≤ {limit}×", ours <= limit * theirs)


def faster(work, ours, theirs, limit):
    measured = f"{theirs / ours:.1f}× faster ({ours:.3g} / {theirs:.3g} s)"
    return Row(work, measured, f"≥ {limit}×", theirs >= limit * ours)


def under(work, value, limit, unit):
    return Row(work, f"{value:.3g} {unit}", f"≤ {limit} {unit}", value <= limit)


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def best(*works, runs=5):
    """The best time of each, taking turns so that a slow spell hits all alike."""
    times = [[timed(work)[0] for work in works] for _run in range(runs)]
    return [min(column) for column in zip(*times, strict=True)]


def command(*words, into=None):
    def work():
        with Path(into or "/dev/null").open("wb") as out:
            subprocess.run(list(map(str, words)), stdout=out, stderr=subprocess.DEVNULL, check=True)

    return work


def output(*words):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout


def resident_mb(*words):
    peak = int(output(sys.executable, "-c", _PEAK, *words))
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def allocated_mb(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compiled(name, folder, *flags):
    program = folder / name
    output("cc", "-O3", *flags, "-o", program, HERE / f"{name}.c")
    return program
