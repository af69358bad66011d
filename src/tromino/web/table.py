"""The recursion as a table, so that the page can follow it without a second implementation.

A call depends only on its side and on where in its square the taken cell lies. So there is one
row for each such pair, in order of side and then of cell.
"""

import inspect
import itertools

from tromino.classic import recursion
from tromino.classic.steps import Square, centre_piece, pieces_in_square, smaller_puzzle
from tromino.model.piece import CORNERS, Cell


def call_table(largest: int) -> list[list[int]]:
    """Each row is the centre piece's gap, then the rows of the quadrants, both by CORNERS.

    Row 0 is the 1×1 square, and is empty.
    """
    table: list[list[int]] = [[]]
    for k in range(1, largest.bit_length()):
        square = Square(0, 0, 2**k)
        for taken in itertools.product(range(square.side), range(square.side)):
            children = [_row_of(*smaller_puzzle(square, taken, corner)) for corner in CORNERS]
            table.append([CORNERS.index(centre_piece(square, taken, 1).gap), *children])
    return table


def _row_of(square: Square, taken: Cell) -> int:
    smaller_rows = pieces_in_square(square.side)  # 1 + 4 + 16 + ..., the same sum as the pieces
    return smaller_rows + (taken[0] - square.row) * square.side + taken[1] - square.col


def source_of_recursion() -> dict[str, object]:
    """The text of `fill`, and the line at which each kind of step happens."""
    source = inspect.getsource(recursion.fill)
    lines = source.splitlines()
    starts = {"enter": "def fill", "place": "board[", "solve": "number = fill"}
    line_of = {
        kind: next(index for index, line in enumerate(lines) if line.lstrip().startswith(start))
        for kind, start in starts.items()
    }
    return {"lines": lines, "lineOf": {**line_of, "leave": len(lines) - 1}}
