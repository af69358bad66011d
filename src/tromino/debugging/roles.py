"""What a program's indices and parameters mean, inferred from the calls that are right."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy

from tromino.classic.steps import Square, smaller_puzzle
from tromino.debugging.convention import Case
from tromino.model.piece import CORNERS, Cell, Grid
from tromino.programs.python.tracing import Call, Trace
from tromino.solving import tile

Sample = tuple[Case, Trace]
Numbers = dict[str, int]
Box = tuple[int, int, int, int]
"""Top, left, height and width: a wrong call need not name a square."""

_ENOUGH = 0.4  # of the first level's calls must make sense under a reading of the parameters


class Frame(NamedTuple):
    """How the board in memory lies: where it starts, and how it is turned against the print."""

    first: int = 0
    transposed: bool = False
    flipped: bool = False

    def hole(self, sample: Sample) -> Cell:
        """By the program's own indices."""
        case, trace = sample
        if case.hole is None:
            return next(iter(trace.marked_before), (self.first, self.first))
        row, col = case.hole
        row = case.side - 1 - row if self.flipped else row
        row, col = (col, row) if self.transposed else (row, col)
        return row + self.first, col + self.first

    def whole(self, sample: Sample) -> Square:
        return Square(self.first, self.first, sample[0].side)

    def pieces(self, sample: Sample) -> Grid:
        """The pieces that every divide-and-conquer program lays; 0 off the board."""
        side, (row, col) = sample[0].side, self.hole(sample)
        hole = min(max(row - self.first, 0), side - 1), min(max(col - self.first, 0), side - 1)
        return numpy.pad(numpy.asarray(tile(side, hole)), (self.first, 1 - self.first))


class Roles(NamedTuple):
    box: Callable[[Numbers], Box]
    taken: Callable[[Numbers], Cell] | None = None  # None if the program looks for it


def find_frame(samples: list[Sample]) -> Frame:
    def fit(frame: Frame) -> int:
        total = 0
        for sample in samples:
            pieces, trace, laid = frame.pieces(sample), sample[1], defaultdict(list)
            for step in (step for step in trace.steps if step.kind == "write"):
                laid[step.call, step.text].append(int(pieces[step.cell]))
            total += sum(len(found) > 1 and len(set(found)) == 1 for found in laid.values())
            total += 5 * (trace.marked_before == [frame.hole(sample)])
        return total

    has_room = all(len(trace.start) > case.side for case, trace in samples)
    frames = itertools.product(range(1 + has_room), (False, True), (False, True))
    return max(itertools.starmap(Frame, frames), key=fit)


def find_roles(samples: list[Sample], frame: Frame) -> Roles | None:
    """The first call is on the whole board, which leaves few readings; the others choose."""
    samples = [sample for sample in samples if sample[1].calls]
    scored = sorted(
        ((_fit(box, samples), index, box) for index, box in enumerate(_boxes(samples, frame))),
        reverse=True,
    )
    children = [call for _case, trace in samples for call in trace.calls if call.parent == 0]
    if not scored or (len(scored) > 1 and scored[0][0] == scored[1][0] and children):
        return None
    box = scored[0][2]
    right = sum(
        is_quadrant(box(c.numbers), box(t.calls[0].numbers))
        for _case, t in samples
        for c in t.calls
        if c.parent == 0 and has_numbers(c, t)
    )
    return Roles(box, _taken(samples, frame, box)) if right >= _ENOUGH * len(children) else None


def is_quadrant(box: Box, parent: Box) -> bool:
    top, left, side, _width = parent
    half = side // 2
    return box[2:] == (half, half) and box[0] - top in (0, half) and box[1] - left in (0, half)


def has_numbers(call: Call, trace: Trace) -> bool:
    return call.numbers.keys() >= trace.calls[0].numbers.keys()


def _named(samples: list[Sample], value: Callable[[Sample], int]) -> list[str]:
    """The parameters that have this value in every first call."""
    names = samples[0][1].calls[0].numbers if samples else {}
    return [
        name for name in names if all(s[1].calls[0].numbers.get(name) == value(s) for s in samples)
    ]


def _boxes(samples: list[Sample], frame: Frame) -> Iterator[Callable[[Numbers], Box]]:
    """A corner with a side or an exponent; or the bounds, with the far ones in or out."""
    corners = list(itertools.permutations(_named(samples, lambda _sample: frame.first), 2))
    for (top, left), size in itertools.product(corners, _named(samples, lambda s: s[0].side)):
        yield lambda n, t=top, c=left, s=size: (n[t], n[c], n[s], n[s])  # type: ignore[misc]
    for (top, left), size in itertools.product(
        corners, _named(samples, lambda s: s[0].fields()["k"])
    ):
        yield lambda n, t=top, c=left, k=size: (
            n[t],
            n[c],
            *[1 << min(n[k], 30) if n[k] >= 0 else 0] * 2,
        )  # type: ignore[misc]
    for extra in 0, 1:
        ends = _named(samples, lambda s, extra=extra: frame.first + s[0].side - extra)  # type: ignore[misc]
        for (top, left), (bottom, right) in itertools.product(
            corners, itertools.permutations(ends, 2)
        ):
            yield lambda n, t=top, c=left, b=bottom, r=right, e=extra: (
                n[t],
                n[c],
                n[b] - n[t] + e,
                n[r] - n[c] + e,
            )  # type: ignore[misc]


def _fit(box: Callable[[Numbers], Box], samples: list[Sample]) -> int:
    """How many calls are quadrants of their callers, and how many writes lie in their calls."""
    total = 0
    for _case, trace in samples:
        boxes = [
            box(call.numbers) if has_numbers(call, trace) else (0, 0, 0, 0) for call in trace.calls
        ]
        total += sum(
            is_quadrant(b, boxes[c.parent])
            for b, c in zip(boxes, trace.calls, strict=True)
            if c.parent is not None
        )
        for step in trace.steps:
            if step.kind == "write" and step.call is not None:
                top, left, height, width = boxes[step.call]
                total += top <= step.cell[0] < top + height and left <= step.cell[1] < left + width
    return total


def _taken(
    samples: list[Sample], frame: Frame, box: Callable[[Numbers], Box]
) -> Callable[[Numbers], Cell] | None:
    """The two parameters that carry the taken cell: on the board, or within the square."""
    rows, cols = (_named(samples, lambda s, at=axis: frame.hole(s)[at]) for axis in (0, 1))  # type: ignore[misc]
    if not (rows and cols) or rows[0] == cols[0]:
        return None

    def on_board(numbers: Numbers) -> Cell:
        return numbers[rows[0]], numbers[cols[0]]

    def within(numbers: Numbers) -> Cell:
        top, left, _height, _width = box(numbers)
        return numbers[rows[0]] + top - frame.first, numbers[cols[0]] + left - frame.first

    due = []
    for sample in samples:
        puzzles = {
            (*q, q.side): c
            for q, c in (
                smaller_puzzle(frame.whole(sample), frame.hole(sample), corner)
                for corner in CORNERS
            )
        }
        calls = [c.numbers for c in sample[1].calls if c.parent == 0 and has_numbers(c, sample[1])]
        due += [(numbers, puzzles[box(numbers)]) for numbers in calls if box(numbers) in puzzles]
    hits = {
        reading: sum(reading(numbers) == cell for numbers, cell in due)
        for reading in (on_board, within)
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] >= _ENOUGH * len(due) else None
