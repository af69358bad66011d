"""What a task demands of a print: its hole's mark, and numbers, colours or codes."""

import itertools
import random

import numpy
import pytest

import tromino
from tromino.debugging.outputs import on_output
from tromino.judges.demands import Demands, held_to
from tromino.judges.templates import Case

CODES = "UL", "UR", "LL", "LR"
ORDER = "tl", "tr", "bl", "br"
CASE = Case(4, (0, 1))
NUMBERED = "2 X 3 3/2 2 1 3/4 1 1 5/4 4 5 5"
COLOURED = "a X b b/a a c b/b c c a/b b a a"
CODED = "UR X LL LL/UR UR UL LL/UR UL UL UL/UR UR UL UL"


def kinds(text, case=CASE, **demands):
    demands = Demands(**demands)
    verdict = held_to(on_output(text.replace("/", "\n").encode(), case, demands), demands)
    return [problem.kind for problem in verdict.problems]


def relabelled(text, **names):
    return " ".join(names.get(word, word) for word in text.replace("/", " / ").split())


@pytest.mark.parametrize("mark", ["-1", "0", "X", "*", "MS", "HOLE", "구멍", "-", "99"])
@pytest.mark.parametrize(
    ("labels", "board", "small"),
    [
        ("numbers", NUMBERED, "1 X/1 1"),
        ("colours", COLOURED, "a X/a a"),
        (CODES, CODED, "UR X/UR UR"),
    ],
    ids=["numbers", "colours", "codes"],
)
def test_only_the_demanded_mark_is_the_hole(mark, labels, board, small):
    for text, case in (board, CASE), (small, Case(2, (0, 1))), (board, Case(4, None)):
        right, other = "Size? Hole: " + text.replace("X", mark), text.replace("X", "#")
        assert kinds(right, case, hole_mark=mark, labels=labels) == []
        assert kinds(other, case, hole_mark=mark, labels=labels) == ["hole-mark"]


@pytest.mark.parametrize(
    "text",
    [
        COLOURED,
        COLOURED.replace(" ", ""),
        NUMBERED,
        relabelled(COLOURED, a="0", b="1", c="2"),
        relabelled(COLOURED, a="red", b="dark-green", c="blue_2"),
        relabelled(COLOURED, a="빨강", b="초록", c="파"),
    ],
    ids=["letters", "packed", "numbers", "from 0", "words", "Korean"],
)
def test_colours_may_be_any_labels(text):
    assert kinds(text, labels="colours") == []


@pytest.mark.parametrize(
    "changes",
    [{"c": "a"}, {"c": "."}, {"X": "c"}, {"X": "0", "c": "0"}],
    ids=["they touch", "a piece left out", "no hole", "the hole looks like a piece"],
)
def test_wrong_colours(changes):
    assert kinds(relabelled(COLOURED, **changes), labels="colours")


def test_letters_are_no_numbers():
    assert kinds(COLOURED) == []
    assert kinds(COLOURED, labels="numbers") == ["labels"]


def test_the_first_number():
    from_zero = relabelled(NUMBERED, **{str(n): str(n - 1) for n in range(1, 6)})
    assert kinds(from_zero, order=ORDER, first_number=0) == []
    assert kinds(from_zero, order=ORDER) == ["numbering"]
    assert kinds(NUMBERED, order=ORDER, first_number=0) == ["numbering"]


def test_numbers_that_run_together_are_held_to_the_demands_too():
    grid = numpy.asarray(tromino.tile(32, (0, 1), order=ORDER))
    text = "/".join("".join(f"{max(n - 1, -1):2}" for n in row) for row in grid.tolist())
    demands = {"case": Case(32, (0, 1)), "order": ORDER, "first_number": 0}
    assert kinds(text, hole_mark="-1", **demands) == []
    assert kinds(text, hole_mark="X", **demands)


def coded(tiling):
    cells = [["X"] * 4 for _row in range(4)]
    for piece in tiling.pieces():
        for row, col in piece.cells:
            cells[row][col] = CODES[ORDER.index(piece.gap)]
    return cells


@pytest.mark.parametrize("hole", list(itertools.product(range(4), repeat=2)), ids=str)
def test_codes_pass_just_if_they_are_those_of_some_tiling(hole):
    right, chance = [coded(tiling) for tiling in tromino.tilings(4, hole)], random.Random(0)
    for changes in [0, *[1, 2, 3] * 10]:
        cells = [row.copy() for row in right[0]]
        for _change in range(changes):
            cells[chance.randrange(4)][chance.randrange(4)] = chance.choice([*CODES, "0"])
        text = "/".join(map(" ".join, cells))
        assert (not kinds(text, Case(4, hole), labels=CODES, hole_mark="X")) == (cells in right)


@pytest.mark.parametrize("codes", ["0123", "┘└┐┌", "abcd"])
def test_codes_may_be_digits_or_signs(codes):
    text = relabelled(CODED, **dict(zip(CODES, codes, strict=True)))
    assert kinds(text, labels=tuple(codes)) == []
    assert kinds(text, labels=tuple(codes[::-1])) == ["code"]
