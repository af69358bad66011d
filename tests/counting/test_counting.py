import itertools
import tracemalloc
from collections import Counter

import numpy
import oracle
import pytest
import shapes
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import tromino
from tromino import Board
from tromino.clock import Clock
from tromino.counting import limbs, listing, searched, sweep

# OEIS A233807: n×n with at most one hole, from n = 1.
A233807 = [
    *(1, 4, 0, 16, 128, 162, 34528, 943096, 1193600, 3525377600, 480585761344, 2033502499954),
    *(46983507796973152, 32908187880881958736, 458324092996867592192),
    *(83153202122213272708832688, 299769486068040749617049301344),
]


@pytest.mark.parametrize(("side", "published"), list(enumerate(A233807, 1)))
def test_published_squares(side, published):
    assert tromino.count(side, any_hole=side % 3 != 0) == published


@pytest.mark.parametrize(
    ("shape", "published"),
    [
        ((4, 60), 3793872862974976),  # A046984
        ((5, 57), 171150049715628539904),  # A084478
        ((27, 6), 3008665176560),  # A351323
        ((7, 42), 3289569236212332037229184),  # A351324
        ((12, 25), 11532981386323357657345344336),  # A351322
        ((18, 18), 15105645789047859299613180380516),  # A351322
        ((3, 19), 0),  # A077957
        ((2, 6000), 2**2000),  # A077957: each 2×3 brick has two tilings
    ],
    ids=["4x60", "5x57", "27x6", "7x42", "12x25", "18x18", "3x19", "2x6000"],
)
def test_published_rectangles(shape, published):
    assert tromino.count(shape) == published


@pytest.mark.long
@settings(max_examples=150)
@given(oracle.regions())
def test_count_list_solver_and_brute_force_agree(mask):
    board, expected = Board.from_mask(mask), set(oracle.all_tilings(mask))
    listed = list(tromino.tilings(board))
    assert tromino.count(board) == len(listed) == len(expected)
    assert set(map(oracle.partition, listed)) == expected
    assert all(oracle.tiles(tiling, mask) for tiling in listed[:3])
    if expected:
        assert oracle.partition(tromino.tile(board)) in expected
        assert oracle.partition(tromino.sample(board, seed=1)) in expected
    else:
        with pytest.raises(tromino.NoTilingError):
            tromino.sample(board)


@settings(max_examples=30)
@given(oracle.regions(most=15), st.integers(1, 3))
def test_count_ignores_rotation_and_reflection(mask, turns):
    counts = {tromino.count(Board.from_mask(m)) for m in (mask, mask.T, numpy.rot90(mask, turns))}
    assert len(counts) == 1


@settings(max_examples=40)
@given(oracle.regions(most=6))
def test_listing_by_the_solver_finds_every_tiling_once(mask):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "_LISTING_BYTES", -1)
        listed = list(tromino.tilings(Board.from_mask(mask)))
    assert Counter(map(oracle.partition, listed)) == Counter(oracle.all_tilings(mask))
    assert all(map(oracle.in_reading_order, listed))


def test_a_board_too_wide_to_count_is_still_listed():
    first = list(itertools.islice(tromino.tilings(60), 20))
    assert len(set(first)) == 20
    assert oracle.tiles(first[-1], numpy.ones((60, 60), bool))


@settings(max_examples=60)
@given(oracle.regions(most=6, remainder=1))
def test_holes_agree_with_brute_force(mask):
    expected = numpy.zeros(mask.shape, int)
    cells = oracle.cells_of(mask)
    for cell in cells:
        expected[cell] = sum(1 for _ in oracle.covers(cells - {cell}, cells - {cell}))
    board = Board.from_mask(mask)
    assert tromino.hole_counts(board).tolist() == expected.tolist()
    assert tromino.possible_holes(board).tolist() == (expected > 0).tolist()
    assert searched.good_holes(mask, Clock()).tolist() == (expected > 0).tolist()
    assert tromino.count(board, any_hole=True) == expected.sum()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("side", [5, 6, 7])
def test_holes_behind_a_door_agree_with_the_counts(side, seed):
    mask = numpy.rot90(shapes.two_rooms_for_a_hole(side, seed), seed)
    expected = (tromino.hole_counts(Board.from_mask(mask)) > 0).tolist()
    assert tromino.possible_holes(Board.from_mask(mask)).tolist() == expected
    assert searched.good_holes(mask, Clock()).tolist() == expected


def test_one_proof_rules_out_a_whole_room(monkeypatch):
    asked, solve = [], searched.find_tiling
    monkeypatch.setattr(searched, "find_tiling", lambda *args: asked.append(args) or solve(*args))
    good = tromino.possible_holes(Board.from_mask(shapes.two_rooms_for_a_hole(19, 0)))
    assert good.sum() == 19 * 19
    assert len(asked) < 40


def test_the_closed_rule_for_holes_agrees_with_the_counts():
    for shape in itertools.product(range(1, 9), range(1, 18)):
        assert tromino.possible_holes(shape).tolist() == (tromino.hole_counts(shape) > 0).tolist()


def test_samples_are_uniform():
    draws = itertools.islice(listing.samples(Board(6), seed=7), 162 * 25)
    seen = Counter(numpy.asarray(tiling).tobytes() for tiling in draws)
    assert len(seen) == 162
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


def test_a_seed_repeats_a_sample():
    assert tromino.sample(12, seed=1) == tromino.sample(12, seed=1) != tromino.sample(12, seed=2)


@pytest.mark.parametrize("call", [tromino.count, tromino.sample, tromino.hole_counts])
def test_too_wide_is_refused_before_any_work(call):
    board = Board(32) if call is tromino.hole_counts else Board(32, holes=[(0, 0)])
    with pytest.raises(tromino.UndecidedError, match=r"widest that fits is \d+"):
        call(board)


def test_time_limit():
    with pytest.raises(tromino.UndecidedError):
        tromino.count(21, timeout=0.01)


@pytest.mark.parametrize(("call", "side"), [(tromino.tile, 1500), (tromino.possible_holes, 1501)])
def test_a_spent_limit_is_noticed_before_a_large_board_is_worked_on(call, side):
    board = Board.staircase(side)
    tracemalloc.start()
    try:
        with pytest.raises(tromino.UndecidedError):
            call(board, timeout=1e-9)
        assert tracemalloc.get_traced_memory()[1] < 16 * side**2
    finally:
        tracemalloc.stop()


@given(st.integers(1, 20), st.integers(0, 99))
def test_limbs_against_python_ints(count, seed):
    def ints(table):
        return [sum(limb << 32 * k for k, limb in enumerate(row)) for row in table.tolist()]

    raw = numpy.random.default_rng(seed).integers(0, 2**63, (2, 9, count), numpy.uint64)
    one, other = map(limbs.carried, raw)
    assert ints(one) == ints(raw[0]) == [limbs.as_int(row) for row in one]
    assert limbs.dot(one, other) == sum(a * b for a, b in zip(ints(one), ints(other), strict=True))


@pytest.mark.parametrize("width", [2, 3, 8, 14])
def test_a_row_grows_no_more_than_the_limbs_allow(width):
    row = numpy.ones(width, bool)
    grown = sweep._next_row(numpy.ones((2**width, 1), numpy.uint64), row, row, Clock())
    assert grown.max() <= 2**width
