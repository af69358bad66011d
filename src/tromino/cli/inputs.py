"""What a command is given to work on: a BOARD, or a file."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from tromino.cli import console
from tromino.cli.parsing import NUMBER, number, tidy
from tromino.errors import InputError
from tromino.formats.files import read_file, read_stream
from tromino.language import _, quoted
from tromino.model.board import Board
from tromino.model.piece import Cell
from tromino.solving.rectangle_rule import random_hole

if TYPE_CHECKING:
    from tromino.model.cover import Cover

_SIZE = re.compile(rf"({NUMBER})(?:\s*[xX×*,]\s*({NUMBER}))?")
_SHAPE = re.compile(rf"(staircase|aztec)\s*:\s*({NUMBER})", re.IGNORECASE)


def read_input(name: str) -> bytes:
    """A file, or standard input for "-"."""
    if name != "-":
        return read_file(name)
    if sys.stdin.isatty():
        end = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
        console.note(_("Type or paste the input, then press {keys}.", keys=end))
    return read_stream(sys.stdin.buffer)


def is_size(text: str) -> bool:
    return bool(_SIZE.fullmatch(tidy(text)))


def board(
    text: str,
    holes: Sequence[Cell] = (),
    cells: str | None = None,
    width: int | None = None,
    crop_if: Callable[[Board], bool] | None = None,
) -> Board:
    """With `crop_if`, an image loses its empty margins if the board that is left passes it."""
    size, shape = _SIZE.fullmatch(tidy(text)), _SHAPE.fullmatch(tidy(text))
    if size or shape:
        refuse_file_options(cells, width)
    if size:
        return Board(number(size[1]), number(size[2] or size[1]), holes)
    if shape:
        make = Board.aztec if shape[1].lower() == "aztec" else Board.staircase
        return make(number(shape[2])).with_holes(holes)
    return _board_from_file(text, cells, width, crop_if).with_holes(holes)


def refuse_file_options(cells: str | None, width: int | None) -> None:
    if cells is not None or width is not None:
        raise InputError(_("--cells and --width apply only to a board from a file."))


def _board_from_file(
    name: str, cells: str | None, width: int | None, crop_if: Callable[[Board], bool] | None
) -> Board:
    from tromino.formats.boards import parse_board

    if name != "-" and not (name and os.path.exists(name)):  # noqa: PTH110 - never raises
        raise InputError(
            _(
                "{x} is neither a size nor a file. Write 8, 2^10, 5x11, staircase:9, aztec:6 "
                "or the name of a file.",
                x=quoted(name, 200),
            )
        )
    data = read_input(name)
    drawn, notes = parse_board(data, cells, width, crop=crop_if is not None)
    if crop_if is not None and not crop_if(drawn):
        drawn, notes = parse_board(data, cells, width)
        notes.append(_("The image keeps its margins: without them, it would be past a limit."))
    for note in notes:
        console.note(note)
    return drawn


def begun(name: str, holes: Sequence[Cell], cells: str | None, width: int | None) -> "Cover":
    """A partly covered board from a file."""
    from tromino.formats.covers import parse_cover

    if cells is not None or width is not None:
        other = "--width" if cells is None else "--cells"
        raise InputError(_("{one} and {other} cannot go together.", one="--finish", other=other))
    if is_size(name) or _SHAPE.fullmatch(tidy(name)):
        raise InputError(_("--finish needs a file with the pieces laid so far, not a size."))
    cover, notes = parse_cover(read_input(name))
    cover = cover.with_holes(holes)
    for note in notes:
        console.note(note)
    return cover


def with_random_hole(plain: Board, seed: int | None) -> Board:
    """A rectangle with a random hole that works, if its area needs one."""
    hole = None if plain.hole_count else random_hole(*plain.shape, Random(seed))
    return plain.with_holes([hole] if hole else [])


def trimmed(whole: Board, timeout: float) -> Board:
    """The cells that a best cover covers: the nearest board that has a tiling."""
    from tromino.solving.best import best_cover

    with console.progress(_("Tiling")) as progress:
        cover = best_cover(whole, timeout=timeout, progress=progress)
    if not cover.piece_count:
        return whole  # whose reason for having no tiling is then shown
    console.note(cover.message)
    return Board.from_mask(cover.grid > 0)


def seed_or_random(seed: int | None) -> int:
    """A seed short enough to type again."""
    return Random().randrange(10**6) if seed is None else seed


def name_random_seed(given: int | None, chosen: int) -> None:
    """Call this last, as `name_random_hole`."""
    if given is None:
        console.note(_("To get the same again: --seed {seed}", seed=chosen))


def name_random_hole(given: Board, chosen: Board) -> None:
    """Call this last, so that a command that fails prints only its error."""
    if chosen is not given:
        row, col = chosen.holes[0]
        console.note(_("Random hole: --hole {row},{col}", row=row, col=col))
