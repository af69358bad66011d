"""Build a program and run it on many cases, with nothing of tromino's."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
SECONDS = 120  # no generated program loops, so a timeout is an error and not a verdict
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def run_cases(program, cases):
    """Return the output for each case. That of a run that crashes is empty."""
    feeds = [write_feed(program.recipe.input, side, *hole) for side, hole in cases]
    run = {"Python": run_python, "C": run_c, "Java": run_java}[program.recipe.language]
    with TemporaryDirectory() as folder:
        return run(program.save(Path(folder)), feeds)


def write_feed(kind, side, row, col):
    """Return the arguments and the input that give a case to a program."""
    k = side.bit_length() - 1
    return {
        "side-row-col": ("", f"{side} {row} {col}\n"),
        "k-from-1": ("", f"{k} {row + 1} {col + 1}\n"),
        "baekjoon": ("", f"{k}\n{col + 1} {side - row}\n"),
        "arguments": (f"{side} {row} {col}", ""),
        "literals": ("", ""),
        "random-hole": ("", f"{side}\n"),
    }[kind]


def run_python(path, feeds):
    return run_driver([sys.executable, "-I", "-S", HERE / "driver.py", path], path.parent, feeds)


def run_c(path, feeds):
    binary = path.with_suffix(".exe")
    run_tool(["gcc", "-O0", "-o", binary, path], path.parent)
    runs = (execute([binary, *args.split()], path.parent, text) for args, text in feeds)
    return ["" if run.returncode else run.stdout for run in runs]


def run_java(path, feeds):
    options = [f"-J{option}" for option in QUICK_START]
    run_tool(["javac", *options, "-d", ".", path, HERE / "Driver.java"], path.parent)
    return run_driver(["java", *QUICK_START, "-Xss256k", "-cp", ".", "Driver"], path.parent, feeds)


def run_driver(command, folder, feeds):
    """Send a driver one line for each case, and split its output at the form feeds."""
    lines = [f"{args}|{text}".replace("\n", ";") + "\n" for args, text in feeds]
    return run_tool(command, folder, "".join(lines)).split("\f")[:-1]


def run_tool(command, folder, text=""):
    run = execute(command, folder, text)
    if run.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{run.stderr}")
    return run.stdout


def execute(command, folder, text):
    return subprocess.run(
        command, cwd=folder, input=text, capture_output=True, text=True, timeout=SECONDS
    )
