"""A teacher's `check(side, hole, output)`, which judges an output in place of the built-in rules.

in_process.py   runs it as a small Python program, with the limits that a learner's program has
sandboxed.py    asks a process in the sandbox to do that; server.py is that process
"""

from collections.abc import Callable
from typing import NamedTuple

from tromino.judges.templates import Case


class Ruling(NamedTuple):
    """Hold a checker's answer. Both fields are empty if the output passes."""

    complaint: str = ""  # what is wrong with the output
    error: str = ""  # what is wrong with the checker


Checker = Callable[[Case, str], Ruling]
