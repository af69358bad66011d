"""An assignment file: a teacher's TOML, checked key by key and made into a task."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple, TypeVar

from tromino import limits
from tromino.classic.steps import Order, as_order, pieces_in_square
from tromino.errors import InputError
from tromino.formats.decoding import decode, lines_of
from tromino.formats.files import PathLike, as_path, read_file
from tromino.judges import templates
from tromino.judges.demands import Codes, Demands, Labels
from tromino.judges.languages import SOURCE_SUFFIXES
from tromino.judges.tasks import FULL_SCORE, GivenFile, Points, Task
from tromino.language import _, printable, quoted
from tromino.model.piece import CORNERS

_KEYS = [
    *("title", "input", "args", "max_side", "hole_mark", "labels", "order", "first_number"),
    *("files", "main", "starter", "points"),
]
_SEPARATORS = ",;:|()[]{}'\"`"  # that a print may have between its cells
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")
_TOUCHING_NUMBERS = re.compile(r"[}\d]\{|\}\d")

Value = TypeVar("Value")
Read = Callable[[Path, int], bytes]
"""Gives a file of at most so many bytes. The site has its files in no folder."""


class Assignment(NamedTuple):
    file: GivenFile  # itself
    task: Task


def read_assignment(path: PathLike, read: Read = read_file) -> Assignment:
    """Raises InputError, with one line that names the file and the key."""
    path = as_path(path)
    data = read(path, limits.SOURCE_BYTES)
    table = _Table(path, _parsed(path, decode(data)), _KEYS)
    input, args = _format(table)
    most_side = table.get("max_side", _side, limits.PROGRAM_SIDE)
    files, main, starter = _files(table, partial(_given_file, path.parent, read))
    task = Task(
        input,
        args,
        demands=_demands(table, most_side),
        most_side=most_side,
        files=files,
        main=main,
        starter=starter,
        points=_points(table),
        title=table.get("title", _title, ""),
    )
    return Assignment(GivenFile(path.name, data), task)


def bad_key(path: PathLike, key: str, why: str) -> InputError:
    return InputError(
        _("{path}, key {key}: {why}", path=quoted(path, 200), key=quoted(key), why=why)
    )


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines, at = text.rstrip().split("\n"), re.search(r"\(at line (\d+)", str(error))
        number = min(int(at[1]), len(lines)) if at else len(lines)
        raise InputError(
            _(
                "{path}, line {line}: {text} is not TOML ({why}). Write key = value, with text in "
                "straight quotes and / in a path.",
                path=quoted(path, 200),
                line=number,
                text=quoted(lines[number - 1].strip(), 60),
                why=printable(str(error).partition(" (at ")[0][:100]),
            )
        ) from None


class _Table:
    """The keys of a file or of its [points]. An error in a value gets the file and the key."""

    def __init__(
        self, path: Path, values: dict[str, Any], known: list[str], name: str = ""
    ) -> None:
        self.path, self._values, self._prefix = path, values, f"{name}." if name else ""
        for key in values:
            with self.about(key):
                _require_known(key, known)

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise bad_key(self.path, self._prefix + key, str(error)) from None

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
    if key in _KEYS:
        raise InputError(_("Move it above [points], which must come last."))
    if close := difflib.get_close_matches(key.lower(), known, 1):
        raise InputError(_("There is no such key.") + " " + _("Did you mean {x}?", x=close[0]))
    raise InputError(_("There is no such key: use {known}.", known=", ".join(known)))


def _wrong(value: object, wanted: str) -> InputError:
    typed = f'"{quoted(value)[1:-1]}"' if isinstance(value, str) else quoted(value)[1:-1]
    return InputError(_("It must be {wanted}, not {x}.", wanted=wanted, x=typed))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(value, _("text in quotes"))
    return value


def _title(value: object) -> str:
    return " ".join(_CONTROL.sub(" ", _text(value)).split())


def _format(table: _Table) -> tuple[str, str]:
    input, args = (table.get(key, _template, "") for key in ("input", "args"))
    table.require("input", input or args, _("It is missing. Say how a program gets its case."))
    with table.about("input" if input else "args"):
        templates.require_whole_case(input, args)
    return input, args


def _template(value: object) -> str:
    template = templates.checked(_text(value)).strip()
    if _TOUCHING_NUMBERS.search(template):
        raise InputError(_("Two numbers would run together. Put a space between them."))
    return template


def _side(value: object) -> int:
    most = limits.MOST_PROGRAM_SIDE
    if type(value) is not int or not 2 <= value <= most or value.bit_count() != 1:
        raise _wrong(value, _("a power of two from 2 to {most}", most=most))
    return value


def _demands(table: _Table, most_side: int) -> Demands:
    demands = Demands(
        table.get("hole_mark", _mark, None),
        table.get("labels", _labels, None),
        table.get("order", _order, None),
        table.get("first_number", _first_number, 1),
    )
    why = _("Only numbered pieces have an order. Leave out `order` or `labels`.")
    table.require("order", not (demands.order and demands.repeats_labels), why)
    why = _("It goes with `order`. With no order, any numbering is accepted.")
    table.require("first_number", demands.order or demands.first_number == 1, why)
    why = _("A piece could have that label too. Choose another mark.")
    table.require("hole_mark", not _is_a_label(demands.hole_mark or "", demands, most_side), why)
    return demands


def _is_a_label(mark: str, demands: Demands, most_side: int) -> bool:
    if demands.repeats_labels or not mark.isdecimal():
        return mark in demands.codes
    first = demands.first_number
    return first <= int(mark) <= first + pieces_in_square(most_side)


def _mark(value: object) -> str:
    """As it is read from a print, where +1 and a full-width 1 are both 1."""
    text = str(value) if type(value) is int else _text(value).strip()
    if text and text.isprintable() and len(text) <= limits.MARK_LENGTH:
        text = lines_of(text)[0]
        if set(text).isdisjoint(_SEPARATORS + " "):
            return str(int(text)) if re.fullmatch("[+-]?[0-9]+", text) else text
    wanted = _(
        "1 to {most} characters, with no space and none of {signs}",
        most=limits.MARK_LENGTH,
        signs=_SEPARATORS,
    )
    raise _wrong(value, wanted)


def _labels(value: object) -> Labels:
    if value == "numbers":
        return "numbers"
    if value in ("colours", "colors"):
        return "colours"
    codes: Codes = tuple(map(_mark, value)) if isinstance(value, list) else ()
    if len(codes) != len(CORNERS) or len(set(codes)) != len(CORNERS):
        raise _wrong(value, _('"numbers", "colours" or a list of four codes that differ'))
    return codes


def _order(value: object) -> Order:
    return as_order(value if isinstance(value, list) else _text(value))


def _first_number(value: object) -> int:
    if type(value) is not int or not 0 <= value <= limits.FIRST_NUMBER:
        raise _wrong(value, _("a whole number from 0 to {most:,}", most=limits.FIRST_NUMBER))
    return value


def _points(table: _Table) -> Points:
    """Scaled, so that a score is always out of the same number."""
    names = list(Points._fields)
    given = table.get("points", _points_table, {"output": FULL_SCORE})
    inner = _Table(table.path, given, names, "points")
    output, recursion = (inner.get(name, _weight, 0.0) for name in names)
    table.require("points", output or recursion, _("They cannot all be zero."))
    share = round(FULL_SCORE * output / (output + recursion), 1)
    return Points(share, round(FULL_SCORE - share, 1))


def _points_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong(value, _("a table, with `output` and `recursion` below [points]"))
    return value


def _weight(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= limits.POINTS:
        raise _wrong(value, _("a number from 0 to {most:,}", most=limits.POINTS))
    return float(value)


def _files(
    table: _Table, read_one: Callable[[object], GivenFile]
) -> tuple[tuple[GivenFile, ...], str, GivenFile | None]:
    """Those that are laid beside a program, the name of its main file, and the starter."""
    files = table.get("files", lambda names: _given_files(read_one, names), list[GivenFile]())
    main, starter = (table.get(key, read_one, None) for key in ("main", "starter"))
    if main:
        why = _("Its name must end in one of {known}.", known=", ".join(SOURCE_SUFFIXES))
        table.require("main", PurePosixPath(main.name).suffix.lower() in SOURCE_SUFFIXES, why)
        files = [main, *files]
    files = list(dict.fromkeys(files))
    names = [file.base_name for file in files]
    table.require("files", len(set(names)) == len(names), _("Two files have the same name."))
    why = _("It is among `files` too, so it would be laid over each student's work.")
    table.require("starter", not starter or starter.base_name not in names, why)
    return tuple(files), main.name if main else "", starter


def _given_files(read_one: Callable[[object], GivenFile], names: object) -> list[GivenFile]:
    if not isinstance(names, list) or len(names) > limits.SOURCE_FILES:
        wanted = _('a list of at most {most} names, as in ["driver.py"]', most=limits.SOURCE_FILES)
        raise _wrong(names, wanted)
    return [read_one(name) for name in names]


def _given_file(folder: Path, read: Read, value: object) -> GivenFile:
    if not (text := _text(value)).isprintable():  # as "lib\new.py" is not
        raise _wrong(value, _("a file's name, with / after each folder"))
    name = PureWindowsPath(text)  # which takes both kinds of slash
    path = folder / name.as_posix()
    if name.anchor or ".." in name.parts or not _real(path).is_relative_to(_real(folder)):
        raise InputError(_("{x} is outside the assignment's folder.", x=quoted(text, 200)))
    return GivenFile(name.as_posix(), read(path, limits.SOURCE_BYTES))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
