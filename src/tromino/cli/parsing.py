"""From what people type on a command line to boards, cells, windows and numbers."""

import math
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from random import Random

from tromino.cli import console
from tromino.errors import InputError
from tromino.formats.files import read_file, read_stream
from tromino.language import _, quoted
from tromino.model.board import Board, Window, as_window
from tromino.model.piece import Cell
from tromino.solving.rectangles import random_hole

_NUMBER = r"[+-]?[0-9]+(?:\s*(?:\^|\*\*)\s*[0-9]+(?:\s*[+-]\s*[0-9]+)?)?"
_SIZE = re.compile(rf"({_NUMBER})(?:\s*[xX×*,]\s*({_NUMBER}))?")
_SHAPE = re.compile(rf"(staircase|aztec)\s*:\s*({_NUMBER})", re.IGNORECASE)
_CELL = re.compile(rf"[(\[]?\s*({_NUMBER})\s*[,\s]\s*({_NUMBER})\s*[)\]]?")
_SPAN = rf"({_NUMBER})?\s*:\s*({_NUMBER})?"
_WINDOW = re.compile(rf"\[?\s*{_SPAN}\s*,\s*{_SPAN}\s*\]?")
_MOST_DIGITS = 40


def _tidy(text: str) -> str:
    """Superscripts and the full-width digits of Korean and Chinese keyboards, made plain."""
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)).strip()


def _number(text: str) -> int:
    """An integer, which may be written 2^10, 2**10 or 2^10-1. Never computes a huge power."""
    parts = re.findall(r"[+-]?[0-9]+", text.replace(" ", ""))
    if max(map(len, parts)) <= _MOST_DIGITS:
        base, exponent, offset = [*map(int, parts), *[1, 0][len(parts) - 1 :]]
        if abs(base) < 2 or exponent * math.log10(abs(base)) <= _MOST_DIGITS:
            power: int = abs(base) ** exponent
            return (-power if base < 0 else power) + offset
    raise InputError(_("{x} is too large: a side can be at most 2^64.", x=quoted(text)))


def whole_number(text: str, option: str, low: int, high: int | None = None) -> int:
    if re.fullmatch(_NUMBER, _tidy(text)):
        value = _number(_tidy(text))
        if low <= value and (high is None or value <= high):
            return value
    words = {"option": option, "x": quoted(text), "low": low, "high": high}
    if high is None:
        raise InputError(_("{option} must be a whole number from {low} up, not {x}.", **words))
    raise InputError(_("{option} must be a whole number from {low} to {high}, not {x}.", **words))


def seconds(text: str) -> float:
    try:
        if (value := float(text.removesuffix("s"))) > 0:
            return value
    except ValueError:
        pass
    raise InputError(_("The timeout must be a number of seconds above 0, not {x}.", x=quoted(text)))


def cell(text: str) -> Cell:
    if found := _CELL.fullmatch(_tidy(text)):
        return _number(found[1]), _number(found[2])
    raise InputError(_("Write a hole as row,column, as in --hole 3,5; not {x}.", x=quoted(text)))


def window(text: str | None, shape: tuple[int, int]) -> Window:
    if text is None:
        return Window.whole(shape)
    if not (found := _WINDOW.fullmatch(_tidy(text))):
        raise InputError(
            _("Write a window as R0:R1,C0:C1, as in --window 0:8,0:16; not {x}.", x=quoted(text))
        )
    ends = zip(found.groups(), Window.whole(shape), strict=True)
    top, bottom, left, right = (_number(end) if end else usual for end, usual in ends)
    return as_window(((top, bottom), (left, right)), shape)


def read_input(name: str) -> bytes:
    """A file, or standard input for "-"."""
    if name != "-":
        return read_file(name)
    if sys.stdin.isatty():
        end = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
        console.note(_("Type or paste the input, then press {keys}.", keys=end))
    return read_stream(sys.stdin.buffer)


def is_size(text: str) -> bool:
    return bool(_SIZE.fullmatch(_tidy(text)))


def board(
    text: str, holes: Sequence[Cell] = (), cells: str | None = None, width: int | None = None
) -> Board:
    size, shape = _SIZE.fullmatch(_tidy(text)), _SHAPE.fullmatch(_tidy(text))
    if size or shape:
        refuse_file_options(cells, width)
    if size:
        return Board(_number(size[1]), _number(size[2] or size[1]), holes)
    if shape:
        make = Board.aztec if shape[1].lower() == "aztec" else Board.staircase
        return make(_number(shape[2])).with_holes(holes)
    return _board_from_file(text, cells, width).with_holes(holes)


def refuse_file_options(cells: str | None, width: int | None) -> None:
    if cells is not None or width is not None:
        raise InputError(_("--cells and --width apply only to a board from a file."))


def _board_from_file(name: str, cells: str | None, width: int | None) -> Board:
    from tromino.formats.boards import parse_board

    if name != "-" and not (name and os.path.exists(name)):  # noqa: PTH110 - never raises
        raise InputError(
            _(
                "{x} is neither a size nor a file. Write 8, 2^10, 5x11, staircase:9, aztec:6 "
                "or the name of a file.",
                x=quoted(name, 200),
            )
        )
    drawn, notes = parse_board(read_input(name), cells, width)
    for note in notes:
        console.note(note)
    return drawn


def with_random_hole(plain: Board, seed: int | None) -> Board:
    """A rectangle with a random hole that works, if its area needs one."""
    hole = None if plain.hole_count else random_hole(*plain.shape, Random(seed))
    return plain.with_holes([hole] if hole else [])


def name_random_hole(given: Board, chosen: Board) -> None:
    """Call this last, so that a command that fails prints only its error."""
    if chosen is not given:
        row, col = chosen.holes[0]
        console.note(_("Random hole: --hole {row},{col}", row=row, col=col))
