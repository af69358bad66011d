"""Worksheets on the classic recursion: trace it, or find its first wrong step.

Another hole turns only one piece at each level, and leaves all other numbers where they were. So
to be safe from copying, sheets also differ in their order of the quadrants and in what they ask.
"""

import itertools
from random import Random

import numpy

from tromino import limits
from tromino.classic.narration import QUADRANTS
from tromino.classic.stamps import ClassicTiling
from tromino.classic.steps import DEFAULT_ORDER, Order
from tromino.drawing.scene import Scene
from tromino.drawing.sheets import Sheet, in_grey
from tromino.errors import InputError
from tromino.language import _, cell_list
from tromino.model.board import Board, is_classic
from tromino.model.cover import Cover
from tromino.model.piece import CORNERS, Cell, Grid, Piece, cells_in, grid_of
from tromino.puzzles.mistakes import Swap, swaps, with_mistake
from tromino.puzzles.variety import too_few

_ASKED_CELLS = 3


def trace_sheets(board: Board, count: int, rng: Random, order: Order | None) -> list[Sheet]:
    """Each has another hole."""
    boards = _boards(board, rng)
    if count > len(boards):
        raise too_few(len(boards), count)
    orders = _orders(order, count, rng)
    tilings = list(map(ClassicTiling, boards, orders))
    grids = numpy.array(tilings)
    return [
        _trace(tiling, its_order, _hardest_to_copy(tiling, grids, rng))
        for tiling, its_order in zip(tilings, orders, strict=True)
    ]


def mistake_sheets(board: Board, count: int, rng: Random, order: Order | None) -> list[Sheet]:
    """Each has another hole while the holes last, and then another mistake for that hole."""
    boards = _boards(board, rng)
    mistakes = swaps(boards[0], rng)
    if count > len(boards) * len(mistakes):
        raise too_few(len(boards) * len(mistakes), count)
    sheets = []
    for index, its_order in enumerate(_orders(order, count, rng)):
        turn, which = divmod(index, len(boards))
        swap = mistakes[(which + turn) % len(mistakes)]
        sheets.append(_mistake(ClassicTiling(boards[which], its_order), its_order, swap, rng))
    return sheets


def _boards(board: Board, rng: Random) -> list[Board]:
    """The board if it has its hole, or else the board with each hole, in random order."""
    first = board if board.hole_count else board.with_holes([(0, 0)])
    if not (is_classic(first) and 2 <= board.rows <= limits.TRACED_SIDE):
        raise InputError(
            _(
                "A sheet on the recursion needs a square of side 2, 4, 8, ... up to {most}, with "
                "at most one hole. Other boards can have sheets of the kind 'puzzle'.",
                most=limits.TRACED_SIDE,
            )
        )
    if board.hole_count:
        return [board]
    return [board.with_holes([hole]) for hole in rng.sample(cells_in(board.mask), board.area)]


def _orders(given: Order | None, count: int, rng: Random) -> list[Order]:
    """An order for each sheet. If none is given, all 24 take turns, from the textbook's on."""
    if given is not None:
        return [given] * count
    others = [order for order in itertools.permutations(CORNERS) if order != DEFAULT_ORDER]
    rng.shuffle(others)
    return list(itertools.islice(itertools.cycle([DEFAULT_ORDER, *others]), count))


def _hardest_to_copy(tiling: ClassicTiling, grids: Grid, rng: Random) -> list[Cell]:
    """Cells of different pieces, where the fewest of the class's grids have the same number."""
    grid = numpy.asarray(tiling)
    agreeing = numpy.count_nonzero(grids == grid, axis=0)
    cells = cells_in(tiling.board.mask)
    rng.shuffle(cells)  # to break ties
    by_piece: dict[int, Cell] = {}
    for cell in sorted(cells, key=lambda cell: agreeing[cell]):
        by_piece.setdefault(grid[cell], cell)
    return sorted(list(by_piece.values())[:_ASKED_CELLS])


def _trace(tiling: ClassicTiling, order: Order, asked: list[Cell]) -> Sheet:
    return Sheet(
        title=_("Trace the recursion"),
        task=[*_rules(tiling, order), _("Draw every piece on the board, and write its number.")],
        board=_empty(tiling),
        listed=[],
        questions=[_("Which piece covers the cell {cell}?  ________", cell=c) for c in asked],
        solved=_solved(tiling, asked),
        answers=[", ".join(f"{cell} → {tiling[cell]}" for cell in asked)],
    )


def _mistake(tiling: ClassicTiling, order: Order, swap: Swap, rng: Random) -> Sheet:
    pieces = {piece.number: piece for piece in tiling.pieces()}
    right = pieces[swap.earlier[0]]
    return Sheet(
        title=_("Find the wrong step"),
        task=[
            *_rules(tiling, order),
            _(
                "Below the board are the cells that a student gave for these pieces. "
                "A piece is wrong if the rules give its number to other cells."
            ),
        ],
        board=_empty(tiling),
        listed=[_entry(piece) for piece in with_mistake(pieces, swap, rng)],
        questions=[
            _("What is the lowest number of a wrong piece?  ________"),
            _("Which cells should it cover?  ______________________________"),
        ],
        solved=_solved(tiling, list(right.cells)),
        answers=[
            _(
                "Piece {number} should cover {cells}.",
                number=right.number,
                cells=cell_list(right.cells),
            )
        ],
    )


def _entry(piece: Piece) -> str:
    return f"{piece.number}: {cell_list(piece.cells)}"


def _rules(tiling: ClassicTiling, order: Order) -> list[str]:
    """All that decides the answer, so that a sheet stands on its own."""
    return [
        _(
            "A cell is (row, column), counted from 0 at the top left. The hole is at {hole}.",
            hole=tiling.board.holes[0],
        ),
        _(
            "To cover a square that has one taken cell, lay an L-shaped piece at its centre, on "
            "the three quadrants that have none. Then cover each quadrant completely in the same "
            "way, in this order: {order}. Pieces are numbered from 1 as they are laid.",
            order=", ".join(_(QUADRANTS[corner]) for corner in order),
        ),
    ]


def _empty(tiling: ClassicTiling) -> Scene:
    grid = grid_of(tiling.board.mask, [])
    return in_grey(Cover(grid), grid > 0, numbers=False, axes=True)


def _solved(tiling: ClassicTiling, shaded: list[Cell]) -> Scene:
    pieces = numpy.isin(tiling, [tiling[cell] for cell in shaded])
    return in_grey(tiling, pieces, numbers=True, axes=True)
