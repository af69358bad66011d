"""Judging the board that a recursion left in memory.

A *label* is what a program writes on a cell. Most give each piece a number of its own, and then a
number that is used again is a mistake. Others use a few colours, or a code for each way that a
piece can lie. Which it is must be told from one board, before any is judged.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy

from tromino.checking.answers import Answer, Expected
from tromino.checking.check import verdict_on
from tromino.checking.verdict import FullVerdict
from tromino.classic.steps import Place, Square, steps
from tromino.debugging.memory_layout import TracedCase
from tromino.debugging.roles import holds
from tromino.model import masks, rules
from tromino.model.cover import Cover
from tromino.model.piece import HOLE, UNCOVERED, Cell, Grid, Piece
from tromino.programs.traces import Trace
from tromino.solving import tile

_MOST_COLOURS = 6
_MOST_CELL_CODES = 12  # three cells, in each of the four ways that a piece can lie
_ZERO = "0"


class Labels(NamedTuple):
    kind: Literal["numbers", "colours", "cells"] = "numbers"  # "cells": one piece may have three
    has_zero: bool = False  # 0 is a label, though an empty cell has it too
    clears_hole: bool = False  # the recursion writes on the hole, and the program puts that right


class _Laid(NamedTuple):
    """A piece of the classic tiling, and what a program wrote on its cells."""

    piece: Piece
    square: Square  # in whose centre it lies
    texts: tuple[str, ...]


def find_labels(traced: TracedCase, stepwise: Trace, *, are_random: bool) -> Labels:
    """On side 8 or more, if the program can be given that. `stepwise` is its full trace."""
    trace, laid = traced.trace, _laid(traced)
    zeros = [piece for piece in laid if set(piece.texts) == {_ZERO} == {trace.empty}]
    others = [piece for piece in laid if piece not in zeros]
    clears_hole = traced.hole in trace.written and traced.hole in trace.rewritten
    is_from_zero = len(zeros) == 1 and _is_piece_zero(zeros[0], laid, traced)
    is_from_zero = is_from_zero or _lays_a_piece_zero(stepwise)
    whole = [p for p in others if len(set(p.texts)) == 1 and p.texts[0] != trace.empty]
    if len(whole) < len(others) and traced.side >= 8 and _go_by(laid, lambda p: p.piece.gap):
        return Labels("cells", is_from_zero, clears_hole)
    if _has_a_code_for_each_cell(stepwise):
        return Labels("cells", is_from_zero, clears_hole)
    are_random = are_random and not _counts_up(stepwise)
    if (are_random and whole == others) or _are_colours(whole, traced.side):
        return Labels("colours", 0 < len(zeros) <= len(others), clears_hole)
    return Labels("numbers", is_from_zero, clears_hole)


def _lays_a_piece_zero(trace: Trace) -> bool:
    """By its steps, which tell even where a bug has spoilt the board.

    Python's 0s on 0s leave no step. But if inner calls lay centre pieces, the first has too.
    """
    writes, callers = _writes_by_call(trace), {call.parent for call in trace.calls}
    if trace.empty != _ZERO or _ZERO in trace.marks.values() or trace.is_copied:
        return False
    if 0 not in writes:
        return any(call in callers and len(texts) == 3 for call, texts in writes.items())
    return len(writes) > 4 and list(writes.values()).count([_ZERO] * 3) == 1


def _has_a_code_for_each_cell(trace: Trace) -> bool:
    """Do most calls write three labels, of which there are few? A bug may spoil the others."""
    writes = _writes_by_call(trace)
    mixed = [texts for texts in writes.values() if len(set(texts)) == len(texts) == 3]
    labels = {text for texts in mixed for text in texts}
    is_same_on_any_side = mixed.count(writes.get(0, [])) > 1
    is_usual = len(mixed) > max(len(writes) / 2, 4)
    return is_usual and is_same_on_any_side and len(labels) <= _MOST_CELL_CODES


def _counts_up(trace: Trace) -> bool:
    """A counter that skips its step in one branch gives other numbers for each hole, too."""
    firsts = [texts[0] for texts in _writes_by_call(trace).values()]
    if len(firsts) < 5 or not all(map(str.isdecimal, firsts)):
        return False
    numbers = list(map(int, firsts))
    return numbers == sorted(numbers)


def _writes_by_call(trace: Trace) -> dict[int, list[str]]:
    writes = defaultdict(list)
    for step in trace.writes:
        writes[step.call].append(step.text)
    return dict(writes)


def _laid(traced: TracedCase) -> list[_Laid]:
    """Each piece before those of its quadrants."""
    texts = traced.layout.texts(traced.trace, traced.side)
    placed = (step for step in steps(traced.side, traced.hole_from_zero) if isinstance(step, Place))
    return [_Laid(p.piece, p.square, tuple(texts[c] for c in p.piece.cells)) for p in placed]


def _is_piece_zero(zeros: _Laid, laid: list[_Laid], traced: TracedCase) -> bool:
    """Or was it never laid? Piece 0 is the first: in the centre, unless that one comes last."""
    row, col = zeros.piece.elbow
    if (row + traced.layout.first, col + traced.layout.first) in traced.trace.written:
        return True
    is_centre_last = laid[0].texts[0] == str(len(laid) - 1) and traced.side >= 8
    return len(laid) > 1 and (zeros is laid[0] or is_centre_last)


def _are_colours(pieces: list[_Laid], side: int) -> bool:
    """Numbers that repeat must show a plan. Without one, they come from a counter gone wrong."""
    counts = Counter(piece.texts[0] for piece in pieces)
    are_numbers = all(text.lstrip("-").isdecimal() for text in counts)
    are_letters = all(len(text) == 1 for text in counts) and not are_numbers
    if not counts or (side >= 8 and _go_by([p for p in pieces if p.square.side <= 4], _block)):
        return False  # as when the base case fills all of a 4×4 square
    if not (are_numbers or are_letters) or (are_letters and len(counts) <= _MOST_COLOURS):
        return True
    if len(counts) == len(pieces) or _go_by(pieces, lambda p: p.square.side):
        return False  # one number for each depth comes of a counter that is passed by value
    if side < 8:  # five pieces fit nearly any plan, so only the plainest counts
        gaps = {p.piece.gap for p in pieces}
        return _go_by(pieces, lambda p: p.piece.gap) and len(counts) == len(gaps)
    if _go_by(pieces, lambda p: (p.piece.gap, p.square.side == 2)) and len(counts) <= _MOST_COLOURS:
        return True
    if _go_round(counts) and _start_again(counts):
        return True
    return _go_by(pieces, _quadrant) or _are_few_and_apart(pieces, len(counts))


def _go_by(pieces: list[_Laid], feature: Callable[[_Laid], object]) -> bool:
    """Do pieces that are alike in this have the same labels?"""
    return len({(feature(p), p.texts) for p in pieces}) == len(set(map(feature, pieces)))


def _block(laid: _Laid) -> Cell:
    return laid.square.row // 4, laid.square.col // 4


def _quadrant(laid: _Laid) -> object:
    """Which of its caller's quadrants it is in. The first call has no caller."""
    row, col, side = laid.square
    return (row // side % 2, col // side % 2) if laid.piece.number > 1 else None


def _are_few_and_apart(pieces: list[_Laid], count: int) -> bool:
    on = {cell: laid for laid in pieces for cell in laid.piece.cells}
    touching = [
        (laid, on[beside])
        for (row, col), laid in on.items()
        for beside in ((row + 1, col), (row, col + 1))
        if beside in on and on[beside] is not laid
    ]
    return count <= _MOST_COLOURS and all(one.texts != other.texts for one, other in touching)


def _go_round(counts: Counter[str]) -> bool:
    """As a number's last digit does: each is used about as often as the others."""
    most, least = max(counts.values()), min(counts.values())
    return len(counts) > 1 and most > 1 and most - least <= 1


def _start_again(counts: Counter[str]) -> bool:
    """Do the first labels come twice? A lost increment repeats one here and one there."""
    labels = sorted(counts.keys() - {_ZERO}, key=lambda text: (len(text), text))
    repeated = [text for text in labels if counts[text] > 1]
    return repeated == labels or (len(repeated) > 2 and repeated == labels[: len(repeated)])


def runs_out_of_numbers(traced: TracedCase) -> bool:
    """Is every piece right, with numbers that start again, as they do in a `char`?"""
    laid = _laid(traced)
    if any(len(set(piece.texts)) > 1 for piece in laid):
        return False
    return _go_round(Counter(piece.texts[0] for piece in laid))


def on_board(traced: TracedCase, labels: Labels) -> FullVerdict:
    """Its cells are those of the board as it is printed, counted from 0."""
    layout, side = traced.layout, traced.side
    grid, names = _numbered(traced, labels)
    hole = layout.as_printed(traced.hole, side)
    is_covered = grid[traced.hole_from_zero] == HOLE and not (grid == UNCOVERED).any()
    if is_covered and _has_right_pieces(grid, traced, labels):
        return FullVerdict(shape=(side, side), holes=(hole,))
    grid, marks = layout.turned(grid).copy(), numpy.arange(1, len(names))
    if labels.kind != "numbers":
        patches = _patches(grid)
        names = ["", *(names[grid[patches == n][0]] for n in range(1, patches.max() + 1))]
        grid, marks = patches, numpy.arange(1, len(names))
    answer = Answer(Cover(grid, names.__getitem__), marks, lettered=labels.kind != "numbers")
    return verdict_on(answer, Expected((side, side), [hole]))


def _has_right_pieces(grid: Grid, traced: TracedCase, labels: Labels) -> bool:
    if labels.kind == "numbers":
        return rules.is_tiling(grid)
    if labels.kind == "cells":
        return True
    # Pieces of one colour may touch, so they are looked for where every recursion lays them.
    classic = numpy.asarray(tile(traced.side, traced.hole_from_zero))
    pairs = set(zip(classic.flat, grid.flat, strict=True))
    return len(pairs) == len(set(classic.flat)) or rules.is_tiling(_patches(grid))


def _patches(grid: Grid) -> Grid:
    return numpy.where(grid > 0, masks.label_patches(grid, grid > 0)[0], grid)


def _numbered(traced: TracedCase, labels: Labels) -> tuple[Grid, list[str]]:
    """The board with its labels numbered from 1, and the label of each number."""
    trace, hole = traced.trace, traced.hole_from_zero
    texts = traced.layout.texts(trace, traced.side)
    first, counts = traced.layout.first, Counter(texts.flat)
    is_hole_free = traced.hole not in trace.written or counts[texts[hole]] == 1
    is_hole_free = is_hole_free or texts[hole] == trace.empty or labels.clears_hole
    if not labels.has_zero:
        texts[texts == trace.empty] = None
    for row, col in trace.marks.keys() - trace.written.keys():  # a mark covers nothing
        if holds(traced.layout.square(traced.side), (row, col)):
            texts[row - first, col - first] = None
    if is_hole_free:
        texts[hole] = None
    numbers = {None: UNCOVERED}
    grid = numpy.array([numbers.setdefault(text, len(numbers)) for text in texts.flat])
    grid = grid.reshape(texts.shape)
    if is_hole_free:
        grid[hole] = HOLE
    return grid, [text or "" for text in numbers]
