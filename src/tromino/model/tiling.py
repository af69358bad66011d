"""A tiling: pieces that cover every cell of a board but its holes."""

from tromino.model.board import Board
from tromino.model.numbered import NumberedBoard
from tromino.model.piece import Grid
from tromino.model.window import Window


class Tiling(NumberedBoard):
    """An immutable tiling. Get one from `tile`, `tilings`, `sample` or `load`."""

    def __init__(self, board: Board) -> None:
        self._board = board

    @property
    def board(self) -> Board:
        return self._board

    @property
    def piece_count(self) -> int:
        return self._board.area // 3

    def __repr__(self) -> str:
        return f"<Tiling of {self.board!r}: {self.piece_count} pieces>"


class StoredTiling(Tiling):
    """A tiling kept as its whole grid, which must be valid and numbered from 1 without gaps."""

    def __init__(self, board: Board, grid: Grid) -> None:
        super().__init__(board)
        self._grid = grid

    def _fill(self, window: Window, out: Grid) -> None:
        out[...] = self._grid[window.slices]
