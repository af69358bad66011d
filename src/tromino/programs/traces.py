"""What a program's recursion did on one case, as plain data in no language."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tromino.model.piece import Cell
from tromino.programs.runs import Line, Run

BRIEF_CALLS = 2
"""A brief trace has only so many calls, and no steps. It is enough to judge a board."""
DEEPEST = 200
"""Calls that go deeper are taken to have no end."""


@dataclass
class Call:
    """One call of the recursive function."""

    parent: int | None
    line: Line  # that made it
    arguments: dict[str, str]  # as text, without the board
    numbers: dict[str, int]  # every whole number in them, by a name such as hole[0]
    ran: list[Line] = field(default_factory=list)  # its lines and its helpers', in order


class Step(NamedTuple):
    kind: Literal["call", "write", "return"]
    call: int  # an index into the calls
    lines: tuple[Line, ...]  # the innermost first, up to the line in the recursive function
    ran: int = 0  # how many lines its call had run by then
    cell: Cell = (0, 0)  # of a write
    text: str = ""


@dataclass
class Trace:
    """The first call and all within it. Cells go by the program's own indices."""

    run: Run
    function: str = ""
    calls: list[Call] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    has_returned: bool = False  # from the first call
    is_endless: bool = False  # the calls went deeper than any board needs
    printed_before: int = 0  # how many bytes of the output came before the first call returned

    empty: str = ""  # what the board has on a cell that is not covered yet
    marks: dict[Cell, str] = field(default_factory=dict)  # the other cells, before the first call
    mark_lines: dict[Cell, Line] = field(default_factory=dict)  # the lines that made them
    written: dict[Cell, str] = field(default_factory=dict)  # by the recursion: the last text
    rewritten: set[Cell] = field(default_factory=set)  # after the recursion
    room: int = 0  # how many rows and columns the board has; 0 if that cannot be seen
    shares_rows: bool = False
    is_copied: bool = False  # some call wrote on a copy of the board that its caller had

    ran: set[Line] = field(default_factory=set)  # all the lines

    @property
    def is_cut_short(self) -> bool:
        """Did the run end within the recursion?"""
        return bool(self.calls) and not self.has_returned

    @property
    def writes(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "write"]

    @property
    def returned_calls(self) -> set[int]:
        return {step.call for step in self.steps if step.kind == "return"}

    @property
    def open_call(self) -> int:
        """The innermost that had not returned when the run ended."""
        return max(set(range(len(self.calls))) - self.returned_calls, default=0)

    def spelt(self, call: int) -> str:
        """A call as its author would write it."""
        arguments = (f"{name}={text}" for name, text in self.calls[call].arguments.items())
        return f"{self.function}({', '.join(arguments)})"

    def text_at(self, cell: Cell) -> str:
        """What the recursion left on a cell."""
        return self.written.get(cell, self.marks.get(cell, self.empty))


def parameter_of(number: str) -> str:
    """The `hole` of hole[0], and of hole.row."""
    return re.split(r"[.\[]", number)[0]


def empty_text(texts: Collection[str]) -> str:
    """What most cells of a board that is not begun have. Nothing, if each has its own."""
    text, count = Counter(texts).most_common(1)[0] if texts else ("", 0)
    return text if 2 * count > len(texts) else ""
