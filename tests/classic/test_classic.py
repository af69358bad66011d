"""The readable recursion, and the fast path that must equal it."""

import hashlib
import itertools
import shutil
import subprocess
import sys

import numpy
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tromino
from tromino import Enter, Leave, Place
from tromino.classic import recursion, stamps

ORDERS = st.permutations(["tl", "tr", "bl", "br"])


def by_recursion(side, hole, order=None):
    grid = numpy.full((side, side), -1)
    for step in tromino.steps(side, hole, order=order):
        if isinstance(step, Place):
            for cell in step.piece.cells:
                grid[cell] = step.piece.number
    return grid


def by_descent(side, hole, order, cell):
    """One cell's number, from the statement of the puzzle alone."""
    number, top, left, taken = 1, 0, 0, hole
    while cell != taken:
        side //= 2

        def quadrant(at, top=top, left=left, side=side):
            return ("t" if at[0] < top + side else "b") + ("l" if at[1] < left + side else "r")

        name = quadrant(cell)
        is_top, is_left = name[0] == "t", name[1] == "l"
        if name != quadrant(taken):
            row = top + side - 1 if is_top else top + side
            col = left + side - 1 if is_left else left + side
            taken = row, col
            if cell == taken:
                return number
        number += 1 + order.index(name) * (side * side - 1) // 3
        if not is_top:
            top += side
        if not is_left:
            left += side
    return -1


@pytest.mark.long
@pytest.mark.parametrize("side", [1, 2, 4, 8, 16, 32])
def test_plain_steps_and_stamps_agree_for_every_hole(side):
    for hole in itertools.product(range(side), repeat=2):
        plain = recursion.tile(side, hole)
        assert plain == by_recursion(side, hole).tolist() == tromino.tile(side, hole)[:].tolist()


def test_the_plain_recursion_runs_alone(tmp_path):
    script = [sys.executable, "-I", "-S", shutil.copy(recursion.__file__, tmp_path)]
    ran = subprocess.run([*script, "4", "1", "2"], capture_output=True, text=True, check=True)
    assert tromino.check(ran.stdout, (1, 2)).order == ("tr", "tl", "bl", "br")
    assert b"power of two" in subprocess.run([*script, "6", "0", "0"], capture_output=True).stderr


@pytest.mark.long
@settings(max_examples=12)
@given(st.sampled_from([64, 128, 512]), ORDERS, st.data())
def test_larger_sides_in_any_order(side, order, data):
    hole = data.draw(st.tuples(*[st.integers(0, side - 1)] * 2))
    grid = numpy.asarray(tromino.tile(side, hole, order=order))
    assert numpy.array_equal(grid, by_recursion(side, hole, order))


@given(st.integers(3, 64), ORDERS, st.data())
def test_windows_of_huge_boards_are_exact(k, order, data):
    side = 2**k
    near_a_seam = st.integers(0, k).map(lambda j: min(max(2**j - 3, 0), side - 5))
    corner = st.one_of(st.integers(0, side - 5), near_a_seam)
    top, left = data.draw(corner), data.draw(corner)
    hole = data.draw(st.one_of(st.just((top + 1, left + 2)), st.tuples(corner, corner)))
    window = tromino.tile(side, hole, order=order)[top : top + 5, left : left + 5]
    cells = [[(top + row, left + col) for col in range(5)] for row in range(5)]
    assert window.tolist() == [[by_descent(side, hole, order, c) for c in row] for row in cells]


@given(ORDERS, st.tuples(*[st.integers(0, 31)] * 2), st.slices(32), st.slices(32))
def test_windows_cut_through_runs_of_stamps(order, hole, rows, cols):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stamps, "STAMP_SIDE", 4)
        window = tromino.tile(32, hole, order=order)[rows, cols]
    assert numpy.array_equal(window, by_recursion(32, hole, order)[rows, cols])


def test_a_sparse_selection_does_not_build_the_board():
    step = 2**62
    picked = tromino.tile(2**64, (0, 0))[::step, ::step]
    order = ["tr", "tl", "bl", "br"]
    assert picked[3, 1] == by_descent(2**64, (0, 0), order, (3 * step, step))


def test_bands_on_several_threads_join_up():
    grid = numpy.asarray(tromino.tile(4096, (1234, 3000)))
    for cell in numpy.random.default_rng(0).integers(0, 4096, (500, 2)).tolist():
        assert grid[tuple(cell)] == by_descent(
            4096, (1234, 3000), ["tr", "tl", "bl", "br"], tuple(cell)
        )


def test_digest_of_a_grid_from_another_implementation():
    grid = numpy.asarray(tromino.tile(2048, (653, 294)), "<i4")
    digest = "f236e2c9904976d2c647214dd996fc94075833bcff2f001debc4b76efffb5a6b"
    assert hashlib.sha256(grid.tobytes()).hexdigest() == digest


def test_the_recursion_tiles():
    assert oracle.tiles(by_recursion(16, (9, 2)), tromino.Board(16, holes=[(9, 2)]).mask)


def test_steps_nest():
    stack = []
    steps = list(tromino.steps(8, (3, 5)))
    for step in steps:
        if isinstance(step, Enter):
            stack.append(step.square)
        assert (step.square, step.depth) == (stack[-1], len(stack) - 1)
        if isinstance(step, Leave):
            stack.pop()
    assert len(steps) == 63
    assert stack == []


def test_a_huge_board_starts_at_once():
    tiling = tromino.tile(2**64, (5, 5))
    assert next(tiling.pieces()).box == (2**63 - 1, 2**63 - 1)
    assert tiling == tromino.tile(2**64, (5, 5)) != tromino.tile(2**64, (5, 5), order="tl tr bl br")
