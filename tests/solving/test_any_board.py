"""Rectangles and regions: a tiling, or a reason that is a proof."""

import itertools
import signal
import subprocess
import sys
import time
from functools import partial

import numpy
import oracle
import pytest
import shapes
from hypothesis import given, settings
from hypothesis import strategies as st

import tromino
from tromino import Board, NoTilingError, UndecidedError
from tromino.clock import Clock
from tromino.model import rules
from tromino.model.piece import CORNERS, cells_of, grid_of
from tromino.solving import (
    candidates,
    chambers,
    doors,
    formulas,
    one_chamber,
    reasons,
    regions,
    search,
    shortening,
    zones,
)
from tromino.solving.formulas import Formula


def outcome(board):
    try:
        return tromino.tile(board)
    except NoTilingError as reason:
        return reason


@pytest.mark.long
@pytest.mark.parametrize("rows", range(1, 18))
def test_every_rectangle_with_each_hole(rows):
    """Each ends in a tiling or in a proof, so no table of expected results is needed."""
    for cols in range(1, 24):
        cells = itertools.product(range(rows), range(cols))
        for holes in [[], *([cell] for cell in cells if rows * cols % 3 == 1)]:
            board = Board(rows, cols, holes)
            found = outcome(board)
            if isinstance(found, NoTilingError):
                assert oracle.is_proof(found, board.mask), board
            else:
                grid = numpy.asarray(found)
                assert rules.is_tiling(grid), board
                assert numpy.array_equal(grid > 0, board.mask), board


@given(st.integers(6, 60), st.integers(6, 60), st.data())
def test_larger_rectangles_are_in_reading_order(rows, cols, data):
    cols += next(more for more in range(3) if rows * (cols + more) % 3 != 2)
    hole = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    board = Board(rows, cols, [hole] if rows * cols % 3 else [])
    tiling = tromino.tile(board)
    assert oracle.tiles(tiling, board.mask)
    assert oracle.in_reading_order(tiling) or rows == cols in (8, 16, 32)


def test_a_rectangle_too_large_for_memory():
    tiling = tromino.tile((10**6, 99_997), hole=(500_000, 7))
    assert tiling[500_000, 7] == -1
    assert tiling == tromino.tile(tiling.board)
    assert tiling[-1, -1] == (10**6 * 99_997 - 1) // 3
    window = tiling[499_990:500_020, 0:30]
    whole = [c for n, c in oracle.pieces_of(window).items() if n in window[1:-1, :-1]]
    assert all(map(oracle.is_l, whole))


def test_a_bad_hole_says_which_would_work():
    assert "except (2, 1) and (2, 9)" in str(outcome(Board(5, 11, [(2, 1)])))
    assert "except (1, 2) and (9, 2)" in str(outcome(Board(11, 5, [(9, 2)])))
    assert "rows 2, 5, 8" in str(outcome(Board(8, 2, [(5, 1)])))


def decide(mask, block):
    try:
        grid = regions.tile_region(mask, Clock(30), block)
    except NoTilingError as reason:
        assert oracle.is_proof(reason, mask)  # noqa: PT017
        return False
    assert oracle.tiles(grid, mask)
    assert oracle.in_reading_order(grid)
    return True


@settings(max_examples=300)
@given(oracle.regions(), st.sampled_from([1, 2, 3, 8]))
def test_regions_agree_with_brute_force(mask, block):
    assert decide(mask, block) == oracle.has_tiling(mask)


@given(oracle.regions(), st.sampled_from([1, 2, 3]), st.sampled_from([0, 99]))
def test_sat_alone_agrees_with_brute_force(mask, block, plain):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zones, "_SEARCH_CELLS", 0)
        patch.setattr(zones, "_PLAIN_CELLS", plain)
        patch.setattr(formulas, "_BAY_PIECES", 1)
        patch.setattr(regions._Tiler, "extend", lambda *_args: False)
        assert decide(mask, block) == oracle.has_tiling(mask)


@given(oracle.regions())
def test_the_last_resort_is_complete(mask):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(regions._Tiler, "refute", lambda *_args: None)
        patch.setattr(regions._Tiler, "tile_by_chambers", lambda *_args: False)
        patch.setattr(candidates, "_ROUNDS", 0)
        assert decide(mask, 2) == oracle.has_tiling(mask)


@given(oracle.regions(most=6), st.randoms(use_true_random=False))
def test_every_engine_lets_pieces_stick_out(free, rng):
    needed = free & numpy.array([rng.random() < 0.6 for _ in free.flat]).reshape(free.shape)
    possible = next(oracle.covers(oracle.cells_of(needed), oracle.cells_of(free)), None) is not None
    assert (search.cover(needed, free, 10**9) is not None) == possible
    with Formula(needed, free, Clock()) as formula:
        assert (formula.cover(None) is not None) == possible
    assert (cover_zone(needed, free) is not None) == possible


def cover_zone(needed, free):
    """By counting and SAT, with all the help that a large zone gets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zones, "_SEARCH_CELLS", -1)
        patch.setattr(zones, "_PLAIN_CELLS", -1)
        patch.setattr(formulas, "_BAY_PIECES", 1)
        return zones.cover(needed, needed, free, grid_of(free, []), None, Clock())


def test_one_spare_cell_can_make_up_a_remainder():
    needed, free = oracle.drawn(".. XX"), oracle.drawn(".. .X")
    assert len(cover_zone(needed, free)) == 1


def test_as_many_marked_cells_as_pieces_prove_nothing():
    assert reasons.crowded(numpy.ones((2, 3), bool)) is None
    assert reasons.crowded(numpy.ones((3, 3), bool)).kind == "colouring"


@given(oracle.regions(most=5), st.randoms(use_true_random=False))
def test_pruning_keeps_every_piece_of_every_cover(free, rng):
    needed = free & numpy.array([rng.random() < 0.9 for _ in free.flat]).reshape(free.shape)
    kept = numpy.argwhere(candidates.pruned(needed, free, Clock())).tolist()
    kept = {frozenset(cells_of((row, col, CORNERS[gap]))) for row, col, gap in kept}
    assert set().union(*oracle.covers(oracle.cells_of(needed), oracle.cells_of(free))) <= kept


def test_pruning_follows_a_chain_of_forced_pieces():
    mask = oracle.drawn("X.X..X.. ......X. X..X.XXX")
    assert candidates.pieces_on(mask, mask).sum() > mask.sum() // 3
    assert candidates.isolated(candidates.pruned(mask, mask, Clock())).sum() == mask.sum() // 3


def by_chambers(mask):
    """Whether the doors-first method alone finds a tiling, which must then be right."""
    pieces, clock = candidates.pieces_on(mask, mask), Clock(30)
    if not numpy.array_equal(candidates.covered_by(pieces), mask):
        return False
    tile_hall = partial(regions.find_tiling, clock=clock, may_divide=False)
    found = doors.settle(chambers.divide(pieces, clock), tile_hall, clock)
    assert found is None or oracle.tiles(grid_of(mask, found), mask)
    return found is not None


def with_a_hole_moved(mask, seed):
    """A board like this one, which may or may not have a tiling."""
    rng, moved = numpy.random.default_rng(seed), mask.copy()
    for cells in mask, ~mask:
        moved.flat[rng.choice(numpy.flatnonzero(cells))] ^= True
    return moved


@pytest.mark.parametrize(
    "forcing",
    [
        [(doors, "_KEPT_FORMULAS", 0)],
        [(chambers, "_CLOSET", 0), (one_chamber, "_SEARCH_CELLS", 0), (formulas, "_BAY_PIECES", 1)],
        [(one_chamber, "_HALL_CELLS", 0), (chambers, "_CLOSET", 4)],
    ],
    ids=["search", "sat", "halls"],
)
def test_doors_first_agrees_with_the_count(forcing, monkeypatch):
    for change in forcing:
        monkeypatch.setattr(*change)
    answers = set()
    for seed in range(25):
        for made in shapes.many_rooms(2, 5, seed), shapes.greedy_packing(11, seed):
            for mask in made, with_a_hole_moved(made, seed):
                answers.add(has_tiling := tromino.count(Board.from_mask(mask)) > 0)
                assert by_chambers(mask) == has_tiling
    assert answers == {False, True}


def test_a_wrong_way_through_the_doors_is_no_proof():
    """One way through suits the remainders, and yet leaves a chamber that has no tiling."""
    assert by_chambers(oracle.drawn("...X..... ...X..... ...X..... ...X..... .......X. ...X....."))


@pytest.mark.parametrize(
    ("mask", "kind"),
    [(shapes.corner_pocket(12, 2), "pocket"), (shapes.two_rooms(7, 0), "door")],
    ids=["pocket", "door"],
)
def test_a_bare_no_is_given_a_reason(mask, kind):
    bare = reasons.exhausted(sorted(oracle.cells_of(mask)))
    reason = shortening.readable(bare, mask, Clock())
    assert reason.kind == kind
    assert oracle.is_proof(reason, mask)
    assert shortening.readable(bare, mask, Clock(1e-9)) is bare


@pytest.mark.parametrize(
    ("mask", "kind", "size"),
    [
        (oracle.drawn("..X ..X"), "area", 0),
        (oracle.drawn("..X.. ..X.. XXX.X"), "area", 4),
        (oracle.drawn("..... ..XXX ..XXX"), "unreachable", 1),
        (shapes.corner_pocket(30, 0), "pocket", 3),
        (shapes.two_rooms(40, 0), "door", 1),
        (oracle.drawn("X" * 21 + f" {'.' * 21}" * 3), "colouring", 22),
    ],
    ids=["area", "cut off", "unreachable", "pocket", "door", "colouring"],
)
def test_each_reason_is_found_and_is_a_proof(mask, kind, size):
    reason = outcome(Board.from_mask(mask))
    assert (reason.kind, len(reason.cells)) == (kind, size)
    assert oracle.is_proof(reason, mask)


@pytest.mark.parametrize(
    "mask",
    [
        pytest.param(shapes.greedy_packing(80, 1), id="full packing"),
        pytest.param(shapes.greedy_packing(90, 1, share=0.7), id="sparse packing"),
        pytest.param(shapes.thinned_tiling(60, 0.25, 1), id="thinned tiling"),
        pytest.param(shapes.many_rooms(6, 12, 1), id="many rooms"),
        pytest.param(shapes.maze(60, 4, 1), id="maze 4 wide"),
        pytest.param(shapes.maze(60, 5, 1), id="maze 5 wide"),
        pytest.param(shapes.ring(120, 5, 1), id="ring"),
        pytest.param(shapes.random_holes(100, 0.01, 1), id="random holes"),
        pytest.param(Board.staircase(50).mask, id="staircase"),
        pytest.param(Board.aztec(20).mask, id="aztec"),
    ],
)
def test_hard_kinds_of_board_are_tiled_repeatably(mask):
    tiling = tromino.tile(Board.from_mask(mask))
    assert oracle.tiles(tiling, mask)
    assert tiling == tromino.tile(Board.from_mask(mask))


@pytest.mark.parametrize("wall", [1, 2, 3])
@pytest.mark.parametrize("notch", [0, 1, 2])
def test_rooms_joined_by_two_doors(wall, notch):
    mask = numpy.ones((12, 24 + wall), bool)
    mask[:, 12 : 12 + wall] = False
    mask[[2, 9], 12 : 12 + wall] = True
    mask[0, :notch] = False
    mask[0, mask.shape[1] - mask.sum() % 3 :] = False
    assert decide(mask, regions.BLOCK) == (tromino.count(Board.from_mask(mask)) > 0)


def test_time_limit():
    with pytest.raises(UndecidedError, match="time limit"):
        tromino.tile(Board.staircase(900), timeout=0.01)


HOPELESS = shapes.two_rooms(20, 0)  # no SAT solver can count mod 3, so this runs until stopped


def test_time_limit_stops_the_sat_solver():
    with pytest.raises(UndecidedError), Formula(HOPELESS, HOPELESS, Clock(0.3)) as formula:
        formula.cover(None)


def test_time_limit_needs_no_budget_of_conflicts(monkeypatch):
    monkeypatch.setattr("pysat.solvers.Gluecard4.conf_budget", lambda *_args: None)  # as on Windows
    test_time_limit_stops_the_sat_solver()


BARE = """
import sys, threading
sys.modules.update(psutil=None, scipy=None)
def refuse(_thread): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import numpy, tromino
assert numpy.asarray(tromino.tile(4096, (0, 0))).max() == (4096**2 - 1) // 3
assert tromino.check(str(tromino.tile(tromino.Board.aztec(9))), board=tromino.Board.aztec(9))
print(tromino.count(18))
try: tromino.tile(tromino.Board(20, 41, [(row, 20) for row in range(20) if row != 9]))
except tromino.NoTilingError as reason: print(reason.kind)
"""


def test_the_library_needs_no_threads_psutil_or_scipy():
    out = subprocess.check_output([sys.executable, "-c", BARE], text=True)
    assert out.split() == ["15105645789047859299613180380516", "door"]


def test_ctrl_c_stops_the_sat_solver():
    def interrupt(_share):
        if time.monotonic() > due:
            signal.raise_signal(signal.SIGINT)

    due = time.monotonic() + 0.3
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with (
            pytest.raises(KeyboardInterrupt),
            Formula(HOPELESS, HOPELESS, Clock(30, interrupt)) as f,
        ):
            f.cover(None)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert tromino.tile(Board.staircase(9)).piece_count == 15
