"""An assignment file: a teacher's TOML, checked key by key and made into a task."""

import ast
import os
import re
import tomllib
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

from tromino import limits
from tromino.classic.steps import Order, as_order, pieces_in_square
from tromino.errors import InputError
from tromino.formats.decoding import decode, lines_of
from tromino.formats.files import PathLike, as_path, read_file
from tromino.judges import templates
from tromino.judges.demands import Codes, Demands, Labels
from tromino.judges.keys import Table, number_to, one_line, text_in, wrong_value
from tromino.judges.languages import BY_SUFFIX, LANGUAGES, SOURCE_SUFFIXES, Language
from tromino.judges.points import read_points
from tromino.judges.tasks import FULL_SCORE, GivenFile, Task
from tromino.language import _, printable, quoted
from tromino.model.piece import CORNERS

_KEYS = [
    *("title", "input", "args", "max_side", "hole_mark", "labels", "order", "first_number"),
    *("files", "main", "starter", "languages", "statement", "checker", "one_mistake"),
    *("points", "by_hand"),
]
_SEPARATORS = ",;:|()[]{}'\"`"  # that a print may have between its cells
_TOUCHING_NUMBERS = re.compile(r"[}\d]\{|\}\d")

Read = Callable[[Path, int], bytes]
"""Gives a file of at most so many bytes. The site has its files in no folder."""


class Assignment(NamedTuple):
    file: GivenFile  # itself
    task: Task

    @property
    def files(self) -> list[GivenFile]:
        """List all that is needed to read it again: itself first, and each file that it names."""
        task = self.task
        named = self.file, *task.files, task.starter, task.statement, task.checker
        return list(dict.fromkeys(filter(None, named)))


def read_assignment(path: PathLike, read: Read = read_file) -> Assignment:
    """Raises InputError, with one line that names the file and the key."""
    path = as_path(path)
    data = read(path, limits.SOURCE_BYTES)
    table = Table(path, _parsed(path, decode(data)), _KEYS)
    input, args = _format(table)
    most_side = table.get("max_side", _side, limits.PROGRAM_SIDE)
    read_one = partial(_given_file, path.parent, read)
    files, main, starter = _files(table, read_one)
    points, by_hand = read_points(table)
    task = Task(
        input,
        args,
        demands=_demands(table, most_side),
        most_side=most_side,
        files=files,
        main=main,
        starter=starter,
        points=points,
        title=table.get("title", one_line, ""),
        by_hand=by_hand,
        one_mistake=table.get("one_mistake", _percent, 0.0),
        languages=_languages(table, main, starter),
        statement=table.get("statement", lambda name: _statement(read_one(name)), None),
        checker=table.get("checker", lambda name: _checker(read_one(name)), None),
    )
    return Assignment(GivenFile(path.name, data), task)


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


def _format(table: Table) -> tuple[str, str]:
    input, args = (table.get(key, _template, "") for key in ("input", "args"))
    table.require("input", input or args, _("It is missing. Say how a program gets its case."))
    with table.about("input" if input else "args"):
        templates.require_whole_case(input, args)
    return input, args


def _template(value: object) -> str:
    template = templates.checked(text_in(value)).strip()
    if _TOUCHING_NUMBERS.search(template):
        raise InputError(_("Two numbers would run together. Put a space between them."))
    return template


def _side(value: object) -> int:
    most = limits.MOST_PROGRAM_SIDE
    if type(value) is not int or not 2 <= value <= most or value.bit_count() != 1:
        raise wrong_value(value, _("a power of two from 2 to {most}", most=most))
    return value


def _demands(table: Table, most_side: int) -> Demands:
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
    text = str(value) if type(value) is int else text_in(value).strip()
    if text and text.isprintable() and len(text) <= limits.MARK_LENGTH:
        text = lines_of(text)[0]
        if set(text).isdisjoint(_SEPARATORS + " "):
            return str(int(text)) if re.fullmatch("[+-]?[0-9]+", text) else text
    wanted = _(
        "1 to {most} characters, with no space and none of {signs}",
        most=limits.MARK_LENGTH,
        signs=_SEPARATORS,
    )
    raise wrong_value(value, wanted)


def _labels(value: object) -> Labels:
    if value == "numbers":
        return "numbers"
    if value in ("colours", "colors"):
        return "colours"
    codes: Codes = tuple(map(_mark, value)) if isinstance(value, list) else ()
    if len(codes) != len(CORNERS) or len(set(codes)) != len(CORNERS):
        raise wrong_value(value, _('"numbers", "colours" or a list of four codes that differ'))
    return codes


def _order(value: object) -> Order:
    return as_order(value if isinstance(value, list) else text_in(value))


def _first_number(value: object) -> int:
    if type(value) is not int or not 0 <= value <= limits.FIRST_NUMBER:
        raise wrong_value(value, _("a whole number from 0 to {most:,}", most=limits.FIRST_NUMBER))
    return value


def _percent(value: object) -> float:
    percent = number_to(FULL_SCORE, value)
    if 0 < percent < 1:
        raise wrong_value(value, _("a percent, such as 70"))
    return percent


def _languages(table: Table, main: str, starter: GivenFile | None) -> tuple[Language, ...]:
    languages = table.get("languages", _language_list, LANGUAGES)
    for name in main, starter.name if starter else "":
        if language := BY_SUFFIX.get(PurePosixPath(name).suffix.lower()):
            words = {"file": quoted(name, 200), "language": language.name}
            why = _("It lacks {language}, which {file} is written in.", **words)
            is_called = name == main and language.package in {one.package for one in languages}
            table.require("languages", language in languages or is_called, why)
    return languages


def _language_list(value: object) -> tuple[Language, ...]:
    known = {language.name.casefold(): language for language in LANGUAGES}
    names = ", ".join(f'"{language.name}"' for language in LANGUAGES)
    if not (isinstance(value, list) and value):
        raise wrong_value(value, _("a list with one or more of {names}", names=names))
    for name in value:
        if text_in(name).strip().casefold() not in known:
            raise wrong_value(name, _("one of {names}", names=names))
    chosen = {known[name.strip().casefold()] for name in value}
    return tuple(language for language in LANGUAGES if language in chosen)


def _statement(file: GivenFile) -> GivenFile:
    if "\0" in decode(file.data) or file.data.startswith(b"%PDF"):
        raise InputError(_("{file} must be Markdown or plain text.", file=quoted(file.name, 200)))
    return file


def _checker(file: GivenFile) -> GivenFile:
    """Look for its function without running it, since it may run only in the sandbox."""
    name = quoted(file.name, 200)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(decode(file.data).removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = printable(str(error).replace("<unknown>, ", "")[:100])
        raise InputError(_("{file} is not Python: {why}.", file=name, why=why)) from None
    checks = [n.args for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == "check"]
    if not (checks and _takes_three_arguments(checks[-1])):
        raise InputError(_("{file} must define `check(side, hole, output)`.", file=name))
    return file


def _takes_three_arguments(parameters: ast.arguments) -> bool:
    count = len(parameters.posonlyargs) + len(parameters.args)
    return count - len(parameters.defaults) <= 3 and (count >= 3 or parameters.vararg is not None)


def _files(
    table: Table, read_one: Callable[[object], GivenFile]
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
        raise wrong_value(names, wanted)
    return [read_one(name) for name in names]


def _given_file(folder: Path, read: Read, value: object) -> GivenFile:
    if not (text := text_in(value)).isprintable():  # as "lib\new.py" is not
        raise wrong_value(value, _("a file's name, with / after each folder"))
    name = PureWindowsPath(text)  # which takes both kinds of slash
    path = folder / name.as_posix()
    if name.anchor or ".." in name.parts or not _real(path).is_relative_to(_real(folder)):
        raise InputError(_("{x} is outside the assignment's folder.", x=quoted(text, 200)))
    return GivenFile(name.as_posix(), read(path, limits.SOURCE_BYTES))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
