"""Tile boards with L-trominoes.

The classic puzzle is a square of side 2^k with one hole:

>>> import tromino
>>> print(tromino.tile(4, hole=(0, 3)))
  3  3  2  X
  3  1  2  2
  4  1  1  5
  4  4  5  5

Any other board gets a tiling, or the reason there is none:

>>> tromino.tile(5)
Traceback (most recent call last):
tromino.errors.NoTilingError: There are 25 cells to cover, and 25 is not a multiple of 3.

Tilings can be counted, and answers checked:

>>> tromino.count(6)
162
>>> bool(tromino.check("1 1\\n1 X"))
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tromino.errors import InputError, NoTilingError, TrominoError, UndecidedError
from tromino.language import use_language

if TYPE_CHECKING:
    from tromino.checking.check import check
    from tromino.checking.verdict import Problem, Verdict
    from tromino.classic.steps import Enter, Leave, Place, Square, steps
    from tromino.counting.counts import count, hole_counts
    from tromino.counting.holes import possible_holes
    from tromino.counting.listing import sample, tilings
    from tromino.debugging.debug import debug
    from tromino.debugging.diagnosis import Diagnosis
    from tromino.formats.boards import read_board
    from tromino.formats.loading import load
    from tromino.model.board import Board
    from tromino.model.piece import Piece
    from tromino.model.tiling import Tiling
    from tromino.solving import tile
    from tromino.solving.best import BestCover, best_cover

__version__ = "1.0.0"
__all__ = [
    "BestCover",
    "Board",
    "Diagnosis",
    "Enter",
    "InputError",
    "Leave",
    "NoTilingError",
    "Piece",
    "Place",
    "Problem",
    "Square",
    "Tiling",
    "TrominoError",
    "UndecidedError",
    "Verdict",
    "best_cover",
    "check",
    "count",
    "debug",
    "hole_counts",
    "load",
    "possible_holes",
    "read_board",
    "sample",
    "steps",
    "tile",
    "tilings",
    "use_language",
]

# Imported on first use, so that a command, or the launcher of programs, loads only what it needs.
_HOME_OF = {
    **dict.fromkeys(["Enter", "Leave", "Place", "Square", "steps"], "classic.steps"),
    "Board": "model.board",
    "Piece": "model.piece",
    "Tiling": "model.tiling",
    "tile": "solving",
    **dict.fromkeys(["BestCover", "best_cover"], "solving.best"),
    **dict.fromkeys(["count", "hole_counts"], "counting.counts"),
    **dict.fromkeys(["sample", "tilings"], "counting.listing"),
    "possible_holes": "counting.holes",
    **dict.fromkeys(["Problem", "Verdict"], "checking.verdict"),
    "check": "checking.check",
    "debug": "debugging.debug",
    "Diagnosis": "debugging.diagnosis",
    "load": "formats.loading",
    "read_board": "formats.boards",
}

if not TYPE_CHECKING:  # a type checker should still report a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'tromino' has no attribute {name!r}")
        value = getattr(import_module(f"tromino.{_HOME_OF[name]}"), name)
        globals()[name] = value  # so that the next use costs nothing
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
