"""Slow, plain and independent of tromino: what the tests hold the product to."""

from collections import defaultdict

import numpy
from hypothesis import strategies as st

BOX = {(0, 0), (0, 1), (1, 0), (1, 1)}


def cells_of(mask):
    return frozenset(map(tuple, numpy.argwhere(mask).tolist()))


def is_l(cells):
    rows, cols = {row for row, _ in cells}, {col for _, col in cells}
    return len(set(cells)) == 3 and max(rows) - min(rows) == 1 == max(cols) - min(cols)


def pieces_of(grid):
    """The cells of each positive number."""
    pieces = defaultdict(list)
    for row, line in enumerate(numpy.asarray(grid).tolist()):
        for col, number in enumerate(line):
            if number > 0:
                pieces[number].append((row, col))
    return pieces


def partition(grid):
    """A tiling without its numbers."""
    return frozenset(map(frozenset, pieces_of(grid).values()))


def tiles(grid, mask):
    """Is the grid a tiling of the mask, numbered from 1 without gaps?"""
    grid, pieces = numpy.asarray(grid), pieces_of(grid)
    return (
        numpy.array_equal(grid == -1, ~numpy.asarray(mask))
        and sorted(pieces) == list(range(1, int(numpy.sum(mask)) // 3 + 1))
        and not (grid == 0).any()
        and all(map(is_l, pieces.values()))
    )


def in_reading_order(grid):
    return list(pieces_of(grid)) == sorted(pieces_of(grid))


def ls_over(cell, free):
    for top in cell[0] - 1, cell[0]:
        for left in cell[1] - 1, cell[1]:
            for gap in sorted(BOX):
                piece = frozenset((top + r, left + c) for r, c in BOX - {gap})
                if cell in piece and piece <= free:
                    yield piece


def covers(needed, free):
    """Every set of pieces on free cells that covers the needed ones."""
    if not needed:
        yield frozenset()
        return
    for piece in ls_over(min(needed), free):
        for rest in covers(needed - piece, free - piece):
            yield rest | {piece}


def all_tilings(mask):
    return covers(cells_of(mask), cells_of(mask))


def has_tiling(mask):
    return mask.sum() % 3 == 0 and next(all_tilings(mask), None) is not None


def components(cells):
    left = set(cells)
    while left:
        found = [left.pop()]
        for row, col in found:
            near = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} & left
            left -= near
            found += near
        yield frozenset(found)


def is_proof(reason, mask):
    """Check a NoTilingError by the argument that it names, and nothing else."""
    board, cells = cells_of(mask), frozenset(reason.cells)
    parts = list(components(board))
    if not cells <= board:
        return False
    if reason.kind == "area":
        return len(cells or board) % 3 != 0 and (not cells or cells in parts)
    if reason.kind == "colouring":
        area = sum(len(part) for part in parts if part & cells)
        return len({(row % 2, col % 2) for row, col in cells}) == 1 and 3 * len(cells) > area
    if reason.kind == "door":
        return all(
            any(len(room - set().union(*laid)) % 3 for room in components(board - cells))
            for laid in covers(cells, board)
        )
    assert reason.kind in ("unreachable", "pocket", "exhausted")
    return next(covers(cells, board), None) is None


@st.composite
def regions(draw, most=7, remainder=0):
    """Small boards whose area leaves this remainder, mostly full so that many have a tiling."""
    rows, cols = draw(st.integers(2, most)), draw(st.integers(2, most))
    order = draw(st.permutations(range(rows * cols)))
    holes = 3 * draw(st.integers(0, rows * cols // 12)) + (rows * cols - remainder) % 3
    mask = numpy.ones(rows * cols, bool)
    mask[order[:holes]] = False
    return mask.reshape(rows, cols)


def drawn(text):
    return numpy.array([[mark == "." for mark in line] for line in text.split()])
