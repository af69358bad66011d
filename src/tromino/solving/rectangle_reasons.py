"""The exceptions to the rule for rectangles, explained."""

from tromino.errors import NoTilingError
from tromino.language import _
from tromino.model.board import Board
from tromino.model.piece import Cell
from tromino.solving import reasons


def too_thin(board: Board) -> NoTilingError:
    if (0, 0) not in board.holes:
        return reasons.unreachable((0, 0))
    return reasons.unreachable((0, 1) if board.rows == 1 else (1, 0))


def rule_in_words(rows: int, cols: int) -> str:
    """Where one hole can go, on a rectangle that has a place for one."""
    last = max(rows, cols) - 1
    if rows == cols == 5:
        return _("The hole must have an even row and an even column.")
    if rows == 2 < cols:
        return _("Any hole works except in columns 2, 5, 8 and so on.")
    if cols == 2 < rows:
        return _("Any hole works except in rows 2, 5, 8 and so on.")
    if min(rows, cols) == 5:
        one, other = ((2, 1), (2, last - 1)) if rows == 5 else ((1, 2), (last - 1, 2))
        return _("Any hole works except {one} and {other}.", one=one, other=other)
    return _("Any hole works.")


def exception(board: Board, hole: Cell | None) -> NoTilingError:
    """Explain one of the rule's exceptions, and say which holes would work."""
    if hole is None or board.shape == (5, 5):
        reason = reasons.crowded(board.mask)
        assert reason, "the colouring argument settles 3 × odd and 5×5"
    elif min(board.shape) == 2:
        reason = _blocked_lane(board, hole)
    else:
        reason = _cramped_end(board, hole)
    if hole is None:
        return reason
    return NoTilingError(f"{reason} {rule_in_words(*board.shape)}", reason.cells, reason.kind)


def _blocked_lane(board: Board, hole: Cell) -> NoTilingError:
    """On 2×n, the cell beside the hole is a door, and its piece takes two cells from one room."""
    row, col = hole
    door, before = ((1 - row, col), 2 * col) if board.rows == 2 else ((row, 1 - col), 2 * row)
    return reasons.door([door], [before, board.area - 1 - before])


def _cramped_end(board: Board, hole: Cell) -> NoTilingError:
    """On 5×n, the piece behind the hole takes the only way into one corner."""
    edge = 0 if 1 in hole else max(board.shape) - 1
    return reasons.pocket([(at, edge) if board.rows == 5 else (edge, at) for at in (0, 2, 4)])
