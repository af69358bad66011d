"""`load`: a saved grid, held to the rules, as a tiling again."""

from tromino.errors import InputError
from tromino.formats.files import PathLike, as_path, read_file
from tromino.formats.saved import npy_grid, saved_grid
from tromino.language import _, quoted
from tromino.model import rules
from tromino.model.board import Board
from tromino.model.piece import HOLE, cells_in
from tromino.model.tiling import StoredTiling, Tiling


def load(path: PathLike) -> Tiling:
    """Read a tiling that was saved as text, boxes, CSV, JSON or .npy."""
    is_npy = as_path(path).suffix.lower() == ".npy"
    grid = npy_grid(path) if is_npy else saved_grid(read_file(path))
    if not rules.is_tiling(grid):
        raise InputError(
            _(
                "{path} is not a whole, valid tiling: `tromino check` says why.",
                path=quoted(path, 200),
            )
        )
    holes = grid == HOLE
    if grid.max() > (grid.size - holes.sum()) // 3:
        raise InputError(
            _(
                "The pieces in {path} are not numbered 1, 2, 3, ... without gaps.",
                path=quoted(path, 200),
            )
        )
    if holes.sum() <= 1:  # such a board may be too large for a mask
        return StoredTiling(Board(grid.shape[0], grid.shape[1], cells_in(holes)), grid)
    return StoredTiling(Board.from_mask(~holes), grid)
