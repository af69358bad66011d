"""What is known part way through a trace: the right pieces, and how far the program has got."""

from typing import NamedTuple

from tromino.classic.steps import Square
from tromino.debugging.roles import Frame, Roles, Sample
from tromino.model.piece import Cell, cells_in
from tromino.programs.python.tracing import Step


class Fault(NamedTuple):
    cause: str
    message: str
    lines: list[int]  # the most suspect first
    step: int = 0  # an index into the trace's steps
    cells: tuple[Cell, ...] = ()  # by the program's own indices, as is the square
    square: Square | None = None


class Ledger:
    def __init__(self, sample: Sample, frame: Frame, roles: Roles | None) -> None:
        self.trace, self.roles = sample[1], roles
        self.pieces = frame.pieces(sample)
        # Of each call that has been found right: its square and its taken cell.
        self.puzzles = {0: (frame.whole(sample), frame.hole(sample))} if roles else {}
        self.laid: dict[Cell, str] = {}
        self.children: dict[int | None, list[int]] = {}
        self.writes: dict[int | None, list[Step]] = {}
        for index, call in enumerate(self.trace.calls):
            self.children.setdefault(call.parent, []).append(index)
        for step in (step for step in self.trace.steps if step.kind == "write"):
            self.writes.setdefault(step.call, []).append(step)

    def cells_of(self, piece: int) -> tuple[Cell, ...]:
        return tuple(cells_in(self.pieces == piece))
