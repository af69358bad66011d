"""Tileable boards that defeat a local search, each against Kissat's time on an easy one."""

import numpy

import tromino
from benchmarks import rivals
from benchmarks.measure import at_most, best, timed
from tests import shapes
from tromino import Board
from tromino.model import rules

SEEDS = range(5)
FAMILIES = {
    "300² tiling with a quarter of its pieces made holes": (
        lambda seed: shapes.thinned_tiling(300, 0.25, seed)
    ),
    "600² greedy packing": lambda seed: shapes.greedy_packing(600, seed),
    "8×8 rooms of side 8": lambda seed: shapes.many_rooms(8, 8, seed),
    "10×10 rooms of side 12": lambda seed: shapes.many_rooms(10, 12, seed),
    "300² sparse packing, 68% full": lambda seed: shapes.greedy_packing(300, seed, share=0.68),
}


def hard(_folder):
    unit, satisfiable = timed(rivals.kissat(shapes.random_holes(200, 0.01, 0)))
    assert satisfiable
    for name, make in FAMILIES.items():
        slowest = max(_seconds_to_tile(make(seed)) for seed in SEEDS)
        yield at_most(f"{name}: slowest of {len(SEEDS)}, against Kissat on 200²", slowest, unit, 1)

    board = Board.from_mask(shapes.two_rooms_for_a_hole(13, 0))
    assert numpy.array_equal(tromino.possible_holes(board), tromino.hole_counts(board) > 0)
    times = best(lambda: tromino.possible_holes(board), lambda: tromino.hole_counts(board))
    yield at_most("`holes` of two 13² rooms, against `holes --counts`", *times, 1)


def _seconds_to_tile(mask):
    seconds, tiling = timed(lambda: tromino.tile(Board.from_mask(mask)))
    grid = numpy.asarray(tiling)
    assert rules.is_tiling(grid)
    assert numpy.array_equal(grid > 0, mask)
    return seconds
