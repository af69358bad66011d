"""Board, Piece, Tiling and the rules."""

import copy
import itertools
import pickle

import dask.array
import numpy
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tromino
from tromino import Board, InputError, Piece
from tromino.model import rules


def test_rules_agree_with_the_oracle_on_every_small_grid():
    for cells in itertools.product([-1, 0, 1, 2], repeat=6):
        grid = numpy.array(cells).reshape(2, 3)
        expected = 0 not in cells and all(map(oracle.is_l, oracle.pieces_of(grid).values()))
        assert rules.is_tiling(grid) == expected, grid
        assert rules.is_tiling(numpy.where(grid > 0, grid * 10**15, grid).T) == expected, grid


@pytest.mark.parametrize(
    "grid",
    [[[1, 1, -1, 1], [1, -1, 1, 1]], [[1, 1], [1, 1]], [[1, 1], [1, -2]]],
    ids=["two pieces with one number", "square", "unknown mark"],
)
def test_rules_refuse(grid):
    assert not rules.is_tiling(numpy.array(grid))


def test_piece_geometry():
    piece = Piece(7, box=(2, 4), gap="tr")
    assert piece.cells == ((2, 4), (3, 4), (3, 5))
    assert piece.elbow == (3, 4)


def test_a_board_is_the_same_from_holes_or_a_mask():
    board = Board(2, 3, holes=[(1, 2), (0, 0)])
    same = Board.from_mask([[0, 1, 1], [1, 1, 0]])
    assert board == same == pickle.loads(pickle.dumps(same))
    assert hash(board) == hash(same)
    assert (same.holes, same.area) == (((0, 0), (1, 2)), 4)
    assert board != Board.from_mask([[1, 0, 1], [1, 1, 0]])


def test_a_board_cannot_be_changed_through_a_mask():
    mask = numpy.ones((2, 3), bool)
    board = Board.from_mask(mask)
    mask[0, 0] = False
    assert board.mask.all()
    with pytest.raises(ValueError, match="read-only"):
        board.mask[0, 0] = False


def test_numpy_integers_act_as_ints():
    assert Board.aztec(numpy.int8(70)) == Board.aztec(70)
    assert Board(numpy.int32(65536)).area == 2**32
    assert tromino.sample(numpy.uint8(6), seed=numpy.int8(1)) == tromino.sample(6, seed=1)


def test_named_shapes():
    assert Board.staircase(3).mask.tolist() == oracle.drawn(".XX ..X ...").tolist()
    assert Board.aztec(2).mask.tolist() == oracle.drawn("X..X .... .... X..X").tolist()


BAD_INPUTS = {
    "side 0": lambda: Board(0),
    "holes None": lambda: Board(8, holes=None),
    "negative seed": lambda: tromino.sample(6, seed=-1),
    "huge staircase": lambda: Board.staircase(numpy.int32(65536)),
    "holes a number": lambda: tromino.check("1 1\n1 X", holes=5),
    "cells a number": lambda: tromino.read_board(__file__, cells=1),
    "fractional width": lambda: tromino.read_board(__file__, width=2.5),
    "path None": lambda: tromino.read_board(None),
    "load a number": lambda: tromino.load(3),
    "save to a number": lambda: tromino.tile(6).save(3),
    "progress a number": lambda: tromino.count(6, progress=1),
    "side True": lambda: Board(True),
    "side a float": lambda: Board(2.0),
    "side past 2^64": lambda: Board(2**64 + 1),
    "side of 5001 digits": lambda: Board(-(10**5000)),
    "hole above": lambda: Board(4, holes=[(-1, 0)]),
    "hole to the right": lambda: Board(4, holes=[(0, 4)]),
    "holes one cell": lambda: Board(4, holes=(1, 2)),
    "hole twice": lambda: Board(4, holes=[(1, 2), (1, 2)]),
    "hole already there": lambda: Board.staircase(4).with_holes([(0, 1)]),
    "mask with a 2": lambda: Board.from_mask([[1, 2]]),
    "ragged mask": lambda: Board.from_mask([[1], [1, 1]]),
    "1-D mask": lambda: Board.from_mask([1, 1]),
    "huge aztec": lambda: Board.aztec(10**6),
    "board a string": lambda: tromino.tile("8"),
    "hole a string": lambda: tromino.tile(8, hole="12"),
    "timeout 0": lambda: tromino.tile(6, timeout=0),
    "order when not classic": lambda: tromino.tile(6, order="tl,tr,bl,br"),
    "quadrant twice": lambda: tromino.tile(4, (0, 0), order="tl,tl,bl,br"),
    "steps when not classic": lambda: tromino.steps(6),
    "array too large": lambda: numpy.asarray(tromino.tile(2**20, (0, 0))),
    "text too large": lambda: str(tromino.tile(2**14, (0, 0))),
}


@pytest.mark.parametrize("make", BAD_INPUTS.values(), ids=BAD_INPUTS.keys())
def test_bad_input(make):
    with pytest.raises(InputError):
        make()


TILINGS = [tromino.tile(16, (3, 5)), tromino.tile((20, 17), (9, 9)), tromino.tile(Board.aztec(8))]


@given(st.sampled_from(TILINGS), *[st.one_of(st.integers(-16, 15), st.slices(20))] * 2)
def test_subscripts_follow_numpy(tiling, rows, cols):
    assert numpy.array_equal(tiling[rows, cols], numpy.asarray(tiling)[rows, cols])
    assert numpy.array_equal(tiling[rows], numpy.asarray(tiling)[rows])


def test_one_cell_is_an_int_and_bounds_are_checked():
    assert type(TILINGS[0][2, 4]) is int
    with pytest.raises(IndexError):
        TILINGS[0][16, 0]


@pytest.mark.parametrize("tiling", TILINGS, ids=["classic", "rectangle", "region"])
def test_pieces_come_in_number_order(tiling):
    expected = sorted(oracle.pieces_of(tiling).items())
    assert [(piece.number, list(piece.cells)) for piece in tiling.pieces()] == expected


@pytest.mark.parametrize("tiling", TILINGS, ids=["classic", "rectangle", "region"])
def test_a_tiling_is_immutable_and_pickles(tiling):
    before = numpy.asarray(tiling).copy()
    numpy.asarray(tiling)[...] = 0
    assert numpy.array_equal(tiling, before)
    assert pickle.loads(pickle.dumps(tiling)) == copy.deepcopy(tiling) == tiling


def test_errors_pickle_with_their_cells():
    with pytest.raises(tromino.NoTilingError) as caught:
        tromino.tile(3)
    again = pickle.loads(pickle.dumps(caught.value))
    assert str(again) == str(caught.value)
    assert again.cells == caught.value.cells
    assert again.kind == "colouring"


def test_dask_reads_a_board_larger_than_memory():
    tiling = tromino.tile(2**20, hole=(70_000, 5))
    array = dask.array.from_array(tiling, chunks=2**14)
    window = numpy.s_[2**19 - 20 : 2**19 + 20, 2**19 - 30 : 2**19 + 30]
    assert numpy.array_equal(array[window].compute(), tiling[window])


def test_dask_sums_in_chunks():
    tiling = tromino.tile(256, hole=(7, 5))
    pieces = (256**2 - 1) // 3
    total = dask.array.from_array(tiling, chunks=100).sum(dtype="int64").compute()
    assert total == 3 * pieces * (pieces + 1) // 2 - 1


def test_the_public_names_all_exist():
    assert all(getattr(tromino, name) for name in tromino.__all__)
