"""The three ways a call ends without a result."""

from collections.abc import Iterable


class TrominoError(Exception):
    """The base of every error that tromino raises."""


class InputError(TrominoError, ValueError):
    """The input is malformed, unreadable or past a stated limit."""


class NoTilingError(TrominoError):
    """The board is proved to have no tiling.

    The message is the reason, `cells` are the cells to look at, and `kind` names the argument:
    "area", "unreachable", "pocket", "door", "colouring" or "exhausted".
    """

    def __init__(
        self, reason: str, cells: Iterable[tuple[int, int]] = (), kind: str = "exhausted"
    ) -> None:
        super().__init__(reason)
        self.cells = tuple(cells)
        self.kind = kind


class UndecidedError(TrominoError):
    """A limit on time or size ended the work. The board may or may not have a tiling."""
