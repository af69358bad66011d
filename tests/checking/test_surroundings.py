"""How often an answer is refused or misread, among the text that programs print round one."""

from collections import Counter
from random import Random

import numpy
import printers
import pytest

import tromino

ANSWERS = 1000
BEFORE = [
    "",
    "Tromino\n",
    "Case #1:\n",
    "결과\n",
    "********\n",
    "=== {side} x {side} ===\n",
    "Enter k: Enter x y: ",
    "입력: ",
    "Enter size: {side}\nEnter hole: {row} {col}\n",
    "{side} {row} {col}\n",
    "hole: ({row}, {col})\n",
    "1. Run\n2. Quit\nChoice: 1\n",
    "C:\\Users\\kim>python hw.py\n",
    "tile(0, 4, 2)\n" * 6,
    "size=4 x=0 y=4\n" * 6,
    "4 0 4\n2 0 6\n" * 4,
]
AFTER = [
    "",
    " done in 3 ms",
    "\n21\n",
    "\n0.00123\n",
    "\nOK\n",
    "\nNone\n",
    "\n완료\n",
    "\n* * *\n",
    "\n({row}, {col})\n",
    "\ntiles: 5\ncalls: 21\n",
    "\nagain? (y/n) ",
    "\n계속하려면 아무 키나 누르십시오 . . .",
    "\n\nProcess finished with exit code 0\n",
    "\n" + "piece 1 at 3 4\n" * 5,
]


def outcomes(change):
    """What `check` says of seeded prints, when it is given the hole and at times the size."""
    rng, found = Random(1), Counter()
    for _answer in range(ANSWERS):
        side = rng.choice([2, 4, 4, 8, 8, 16])
        row, col = rng.randrange(side), rng.randrange(side)
        grid = change(numpy.asarray(tromino.tile(side, (row, col))), rng)
        hole = rng.choice(["X", "-1", "0", "*"])
        ways = printers.ways_for(grid, hole)
        board = ways[rng.choice(sorted(ways))](printers.texts(grid, hole))
        before, after = (
            rng.choice(texts).format(side=side, row=row, col=col) for texts in (BEFORE, AFTER)
        )
        try:
            verdict = tromino.check(
                before + board + after, (row, col), board=rng.choice([None, side])
            )
            found["valid" if verdict else "wrong"] += 1
        except tromino.InputError:
            found["refused"] += 1
    return found


def test_a_right_answer_is_seldom_refused_or_called_wrong():
    found = outcomes(lambda grid, rng: grid)
    assert found["refused"] <= ANSWERS // 200, found
    assert found["wrong"] <= ANSWERS // 100, found


def test_one_wrong_cell_never_passes_and_is_seldom_refused():
    def with_a_wrong_cell(grid, rng):
        cell = tuple(rng.choice(numpy.argwhere(grid > 0).tolist()))
        grid[cell] = rng.choice([n for n in range(grid.max() + 2) if n != grid[cell]])
        return grid

    found = outcomes(with_a_wrong_cell)
    assert found["valid"] == 0
    assert found["refused"] <= ANSWERS // 100, found


@pytest.mark.parametrize(
    ("text", "side", "hole"),
    [
        ("hole 2 3\n2233\n2113\n4150\n4455", 4, (2, 3)),
        ("hole 1 0\n   1   1\n   0   1\n(1, 0)\n", 2, (1, 0)),
        ("Enter k: Enter x y: [[ 1  1]\n [-1  1]]\n", 2, (1, 0)),
        ("No. 12\n1 1\n1 X\n", 2, (1, 1)),
    ],
    ids=["packed digits", "an echo at both ends", "an array after a prompt", "a numbered title"],
)
def test_a_line_as_wide_as_a_small_board_is_no_row(text, side, hole):
    assert tromino.check(text, hole, board=side)
