"""Best covers, held to a plain dynamic programme that shares nothing with them."""

import itertools
import json

import numpy
import oracle
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tromino
from tromino import Board, UndecidedError
from tromino.clock import Clock
from tromino.solving import packing, trimming
from tromino.solving.trimming import Trimming


def most_pieces(mask):
    """Cell by cell, keeping the best count for each set of later cells that are already covered."""
    free, best = oracle.cells_of(mask), {frozenset(): 0}
    for cell in sorted(free):
        pieces = [frozenset(), *(p for p in oracle.ls_over(cell, free) if min(p) == cell)]
        before, best = best, {}
        for (taken, count), piece in itertools.product(before.items(), pieces):
            if not piece & taken:
                key = (taken | piece) - {cell}
                after = count + 1 if piece else count
                best[key] = max(best.get(key, 0), after)
    return best[frozenset()]


def assert_is_cover(cover, mask):
    grid = numpy.asarray(cover)
    assert numpy.array_equal(grid >= 0, mask)
    assert oracle.tiles(numpy.where(grid == 0, -1, grid), grid > 0)
    assert oracle.in_reading_order(grid)
    assert set(cover.uncovered) == oracle.cells_of(grid == 0)


def assert_is_best(mask):
    cover = tromino.best_cover(Board.from_mask(mask))
    assert_is_cover(cover, mask)
    assert cover.piece_count == cover.bound == most_pieces(mask)


def corridor(seed, width=6):
    """Yards one below another, with ragged walls and doors of one or two cells."""
    rng, rows = numpy.random.default_rng(seed), []
    for _yard in range(rng.integers(2, 5)):
        rows += list(rng.random((rng.integers(3, 9), width)) > rng.choice([0, 0, 0.06]))
        door = numpy.zeros(width, bool)
        door[rng.integers(width, size=rng.integers(1, 3))] = True
        rows += [door] * rng.integers(1, 3)
    return numpy.array(rows)


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_small_regions(rows, cols, data):
    holes = data.draw(st.sets(st.integers(0, rows * cols - 1)))
    assert_is_best(~numpy.isin(numpy.arange(rows * cols), list(holes)).reshape(rows, cols))


@pytest.mark.parametrize("margin", [0, 1, 2])
def test_yards_and_narrow_places(margin, monkeypatch):
    """With small yards and margins, small boards need all the counting and the second tries."""
    monkeypatch.setattr(trimming, "_MARGIN", margin)
    monkeypatch.setattr(trimming, "_SMALLEST_YARD", 1)
    for seed in range(12):
        assert_is_best(corridor(100 * margin + seed))


def test_a_search_that_keeps_giving_up_still_ends_right(monkeypatch):
    monkeypatch.setattr(trimming, "_FIRST_EFFORT", 1)
    for seed in range(8):
        assert_is_best(numpy.random.default_rng(seed).random((14, 6)) > 0.15)


@pytest.mark.parametrize("effort", [1, 2000])
def test_stopped_at_any_moment_the_bound_is_true(effort, monkeypatch):
    monkeypatch.setattr(trimming, "_FIRST_EFFORT", effort)
    mask = numpy.random.default_rng(3).random((26, 6)) > 0.2
    most = most_pieces(mask)
    for ticks in 0, 1, 2, 4, 8, 16, 32, 64, 128:
        left = iter(range(ticks))

        def progress(_share, left=left):
            if next(left, None) is None:
                raise UndecidedError

        cover = tromino.best_cover(Board.from_mask(mask), progress=progress)
        assert_is_cover(cover, mask)
        assert 0 < cover.piece_count <= most <= cover.bound
        assert ("time ran out" in cover.message) == (cover.piece_count < cover.bound)


def test_the_bound_by_blocks_is_true():
    for seed in range(6):
        mask = numpy.random.default_rng(seed).random((30, 6)) > 0.25
        assert 0 < packing.waste_by_blocks(mask, Clock()) <= mask.sum() - 3 * most_pieces(mask)


def test_a_long_strip_needs_the_colouring():
    cover = tromino.best_cover((3, 101))
    assert (cover.piece_count, cover.bound) == (100, 100)


def test_ctrl_c_is_not_taken_for_the_time_limit(monkeypatch):
    def interrupt(*_args):
        raise KeyboardInterrupt

    monkeypatch.setattr(Trimming, "advance", interrupt)
    with pytest.raises(KeyboardInterrupt):
        tromino.best_cover(5)


@pytest.mark.parametrize(
    ("drawing", "pieces", "words"),
    [
        ("... ... ...", 2, "6 of 9 cells are covered, and no cover is better: a piece covers at"),
        (".X.X .... ..X.", 2, "every way to cover the narrow places"),
        ("... ...", 2, "All 6 cells"),
        (".. ..", 1, "would need 3 cells"),
        (".....", 0, "no piece can reach the other cells"),
        ("..... ..XXX", 1, "no piece can reach 2 of the rest"),
        ("..X..X.. ..X..X..", 3, "better: each separate part"),
    ],
    ids=["colouring", "search", "all", "remainder", "unreachable", "some unreachable", "parts"],
)
def test_the_reason(drawing, pieces, words):
    cover = tromino.best_cover(Board.from_mask(oracle.drawn(drawing)))
    assert (cover.piece_count, cover.bound) == (pieces, pieces)
    assert words in cover.message


@pytest.mark.parametrize(
    "board",
    [Board(5), Board(4, 5), Board(20), Board(16, 20), Board.staircase(13), Board.aztec(7)],
    ids=["5x5", "4x5", "20x20", "16x20", "staircase", "aztec"],
)
def test_cells_are_left_on_the_rim(board):
    cover, cells = tromino.best_cover(board), oracle.cells_of(board.mask)
    assert len(cover.uncovered) == board.area % 3
    for r, c in cover.uncovered:
        assert {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} - cells


def test_the_command(run):
    assert "--best" in run("tile", "3").err
    status, out, err = run("tile", "3", "--best", "--format", "json")
    assert status == 0
    assert sum(row.count(0) for row in json.loads(out)["grid"]) == 3
    assert err.startswith("6 of 9 cells")
    assert run("tile", "4", "--best").out.split().count("0") == 1  # and no random hole
    status, _out, err = run("tile", "9", "--best", "--timeout", "1e-9")
    assert status == 3
    assert "time ran out" in err
    assert run("tile", "4", "--best", "--order", "1,2,3,4").status == 2
    assert run("tile", "5000", "--best").status == 2


def test_a_picture_leaves_uncovered_cells_pale(tmp_path):
    cover = tromino.best_cover(3)
    cover.save(tmp_path / "a.pdf", numbers=False)
    image = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].render().to_pil().convert("RGB")
    at = (image.width * (0.65 + numpy.arange(3)) / 3.3).astype(int)
    coloured = numpy.ptp(numpy.asarray(image)[numpy.ix_(at, at)], axis=2) > 40
    assert numpy.array_equal(coloured, numpy.asarray(cover) > 0)
    assert "3 cells are uncovered" in cover._repr_mimebundle_()["image/svg+xml"]
