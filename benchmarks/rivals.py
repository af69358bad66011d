"""General solvers on the same boards."""

import itertools

import numpy

from tromino.model.piece import CORNERS, cells_in, cells_of, fitting


def placements(mask):
    return [cells_of((*box, gap)) for gap in CORNERS for box in cells_in(fitting(mask, gap))]


def kissat(mask):
    """A function that solves the whole board, already encoded: exactly one piece on each cell."""
    from pysat.solvers import Kissat404

    over = {cell: [] for cell in cells_in(mask)}
    for variable, cells in enumerate(placements(mask), 1):
        for cell in cells:
            over[cell].append(variable)
    solver = Kissat404()
    for pieces in over.values():
        solver.add_clause(pieces)
    for one, other in {pair for p in over.values() for pair in itertools.combinations(p, 2)}:
        solver.add_clause([-one, -other])
    return solver.solve


def xcover_count(side):
    """Count the paths of xcover's decision diagram."""
    from xcover import covers_zdd

    options = sorted(placements(numpy.ones((side, side), bool)))
    options = [[row * side + col for row, col in cells] for cells in options]
    paths, root = {0: 0, 1: 1}, 0
    nodes = covers_zdd(
        options, primary=list(range(side * side)), use_memo_cache=True, choose_heuristic="leftmost"
    )
    for root, _option, without, with_it in nodes:
        paths[root] = paths[without] + paths[with_it]
    return paths[root]
