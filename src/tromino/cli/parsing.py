"""From what people type on a command line to cells, windows and numbers."""

import math
import re
import unicodedata
from contextlib import suppress
from typing import Any

import click

from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.piece import Cell
from tromino.model.window import Window, as_window

NUMBER = r"[+-]?[0-9]+(?:\s*(?:\^|\*\*)\s*[0-9]+(?:\s*[+-]\s*[0-9]+)?)?"
_CELL = re.compile(rf"[(\[]?\s*({NUMBER})\s*[,\s]\s*({NUMBER})\s*[)\]]?")
_SPAN = rf"({NUMBER})?\s*:\s*({NUMBER})?"
_WINDOW = re.compile(rf"\[?\s*{_SPAN}\s*,\s*{_SPAN}\s*\]?")
_MOST_DIGITS = 40


def tidy(text: str) -> str:
    """Superscripts and the full-width digits of Korean and Chinese keyboards, made plain."""
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)).strip()


def number(text: str) -> int:
    """An integer, which may be written 2^10, 2**10 or 2^10-1. Never computes a huge power."""
    parts = re.findall(r"[+-]?[0-9]+", text.replace(" ", ""))
    if max(map(len, parts)) <= _MOST_DIGITS:
        base = int(parts[0])
        exponent = int(parts[1]) if len(parts) > 1 else 1
        offset = int(parts[2]) if len(parts) > 2 else 0
        if abs(base) < 2 or exponent * math.log10(abs(base)) <= _MOST_DIGITS:
            power: int = abs(base) ** exponent
            return (-power if base < 0 else power) + offset
    raise InputError(_("{x} is too large: a side can be at most 2^64.", x=quoted(text)))


class WholeNumber(click.IntRange):
    """Click's range, for a number that may be written 2^10, with the refusal translated."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch(NUMBER, text := tidy(str(value))):
            with suppress(click.BadParameter):
                return super().convert(number(text), param, ctx)
        words = {"option": param and param.opts[0], "x": quoted(value), "low": self.min}
        if self.max is None:
            raise InputError(_("{option} must be a whole number from {low} up, not {x}.", **words))
        raise InputError(
            _(
                "{option} must be a whole number from {low} to {high}, not {x}.",
                high=self.max,
                **words,
            )
        )


def seconds(text: str) -> float:
    with suppress(ValueError):
        if (value := float(text.removesuffix("s"))) > 0:
            return value
    raise InputError(_("The timeout must be a number of seconds above 0, not {x}.", x=quoted(text)))


def cell(text: str) -> Cell:
    if found := _CELL.fullmatch(tidy(text)):
        return number(found[1]), number(found[2])
    raise InputError(_("Write a hole as row,column, as in --hole 3,5; not {x}.", x=quoted(text)))


def window(text: str | None, shape: tuple[int, int]) -> Window:
    if text is None:
        return Window.whole(shape)
    if not (found := _WINDOW.fullmatch(tidy(text))):
        raise InputError(
            _("Write a window as R0:R1,C0:C1, as in --window 0:8,0:16; not {x}.", x=quoted(text))
        )
    ends = zip(found.groups(), Window.whole(shape), strict=True)
    top, bottom, left, right = (number(end) if end else usual for end, usual in ends)
    return as_window(((top, bottom), (left, right)), shape)
