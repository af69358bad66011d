"""Reading the keys of an assignment file, so that each error names the file and the key."""

import difflib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from tromino.errors import InputError
from tromino.formats.files import PathLike
from tromino.language import _, quoted

_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")

Value = TypeVar("Value")


def bad_key(path: PathLike, key: str, why: str) -> InputError:
    return InputError(
        _("{path}, key {key}: {why}", path=quoted(path, 200), key=quoted(key), why=why)
    )


class Table:
    """The keys of a file, or of a table in it such as [points]."""

    def __init__(
        self, path: Path, values: dict[str, Any], known: list[str], name: str = ""
    ) -> None:
        self._path, self._values, self._known = path, values, known
        self._prefix = f"{name}." if name else ""
        for key in values:
            with self.about(key):
                _require_known(key, known)

    @property
    def given(self) -> list[str]:
        return list(self._values)

    def inner(self, name: str, known: list[str] | None = None) -> "Table":
        """Return the table of this name, which may be left out. With no `known`, any key does."""
        values = self.get(name, lambda value: _table(value, name), dict[str, Any]())
        for key in values:
            # TOML puts all that follows a heading into its table.
            why = _("Move it above [{table}]. The tables must come last.", table=name)
            self.require(f"{name}.{key}", key not in self._known, why)
        return Table(self._path, values, list(values) if known is None else known, name)

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise bad_key(self._path, self._prefix + key, str(error)) from None

    def get(self, key: str, read: Callable[[Any], Value], default: Value) -> Value:
        with self.about(key):
            return read(self._values[key]) if key in self._values else default

    def require(self, key: str, is_fine: object, why: str) -> None:
        with self.about(key):
            if not is_fine:
                raise InputError(why)


def _require_known(key: str, known: list[str]) -> None:
    if key in known:
        return
    if close := difflib.get_close_matches(key.lower(), known, 1):
        raise InputError(_("There is no such key.") + " " + _("Did you mean {x}?", x=close[0]))
    raise InputError(_("There is no such key: use {known}.", known=", ".join(known)))


def _table(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise wrong_value(value, _("a table, with its keys below [{table}]", table=name))
    return value


def wrong_value(value: object, wanted: str) -> InputError:
    typed = f'"{quoted(value)[1:-1]}"' if isinstance(value, str) else quoted(value)[1:-1]
    return InputError(_("It must be {wanted}, not {x}.", wanted=wanted, x=typed))


def text_in(value: object) -> str:
    if not isinstance(value, str):
        raise wrong_value(value, _("text in quotes"))
    return value


def one_line(value: object) -> str:
    return " ".join(_CONTROL.sub(" ", text_in(value)).split())


def number_to(most: int, value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise wrong_value(value, _("a number from 0 to {most:,}", most=most))
    return float(value)
