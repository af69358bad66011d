"""Messages in English or Korean, and users' text made safe to quote in them."""

import gettext
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from tromino.errors import InputError

LANGUAGES = ("en", "ko")
_WINDOWS_KOREAN = 0x12

# A context variable, so that two threads or requests can speak different languages.
_chosen: ContextVar[str | None] = ContextVar("language", default=None)
Spelling = Callable[[str], str]
_spelling: ContextVar[Spelling] = ContextVar("spelling", default="`{}`".format)
_Naming = Callable[[tuple[int, int]], tuple[int, int]]
_naming: ContextVar[_Naming] = ContextVar("naming", default=lambda cell: cell)


@contextmanager
def spelling_options(spelling: Spelling) -> Iterator[None]:
    """Inside a `with` block, messages name an option as this spells its name."""
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)


def current_spelling() -> Spelling:
    return _spelling.get()


def option(name: str) -> str:
    """An option as its user knows it: an argument in Python, unless a face says otherwise."""
    return current_spelling()(name)


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Write messages in "en" or "ko" inside a `with` block. None follows the locale."""
    if language is not None and language not in LANGUAGES:
        raise InputError(_("The language must be en or ko."))
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


def current_language() -> str:
    return _chosen.get() or _locale_language()


def _locale_language() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return "ko" if value[:2].lower() == "ko" and value[:3] != "kok" else "en"
    if sys.platform == "win32":  # Windows sets none of those variables
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_KOREAN:
            return "ko"
    return "en"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("tromino", Path(__file__).with_name("locale"), [language])


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {placeholders}."""
    text = _catalogue(current_language()).gettext(message) if message else ""
    return text.format(**values) if values else text


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `_`, for a message that counts {n} things."""
    return _catalogue(current_language()).ngettext(one, many, min(n, 2)).format(n=n, **values)


def N_(message: str) -> str:  # noqa: N802 - gettext's customary name
    """Mark a message for the catalogue, to be translated when it is shown."""
    return message


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot command a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable_lines(text: str) -> str:
    """Spell out the control characters of a text, except its line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def quoted(value: object, most: int = 40) -> str:
    """A user's value as a message shows it: short, printable and in quotes."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to spell out an int of thousands of digits
        text = "..."
    return "'" + printable(text if len(text) <= most else text[:most] + "...") + "'"


@contextmanager
def naming_cells(naming: _Naming) -> Iterator[None]:
    """Inside a `with` block, `cell_list` gives each cell the two numbers that this does."""
    token = _naming.set(naming)
    try:
        yield
    finally:
        _naming.reset(token)


def cell_list(cells: Sequence[tuple[int, int]], most: int = 6) -> str:
    """The first few cells, as "(0, 1), (2, 3) and others"."""
    named = ", ".join(f"({row}, {col})" for row, col in map(_naming.get(), cells[:most]))
    return _("{cells} and others", cells=named) if len(cells) > most else named


def count_pieces(count: int) -> str:
    return ngettext("{n} piece", "{n} pieces", count)


def excerpt(text: str, most: int, *, from_end: bool = False) -> str:
    """A few lines of a user's text, indented and safe to show."""
    lines = text.rstrip().replace("\r\n", "\n").split("\n")
    shown = lines[-most:] if from_end else lines[:most]
    if len(lines) > most:
        shown.insert(0 if from_end else most, "...")
    return "\n".join("    " + printable(line[:200].expandtabs()) for line in shown)


def listed(names: Sequence[str], most: int = 5, *, quotes: bool = True) -> str:
    """The first few of users' names for things, as "'a.c', 'b.c' and 3 more"."""
    shown = ", ".join(quoted(name, 200) if quotes else printable(name) for name in names[:most])
    return _("{names} and {n} more", names=shown, n=len(names) - most) if names[most:] else shown
