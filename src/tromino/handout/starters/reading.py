"""The lines with which a starter reads its case, and leaves it in `side`, `row` and `col`."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from tromino.judges.tasks import Task
from tromino.judges.templates import FIELDS, fields_in, filled

_NUMBER = re.compile(r"\{(\w+)\}|[0-9]+")  # a field, or one that is always the same
_FROM = {
    "side": {"k": "1 << k"},
    "row": {"row1": "row1 - 1", "up": "side - 1 - up", "up1": "side - up1"},
    "col": {"col1": "col1 - 1"},
}


class Code(NamedTuple):
    lines: list[str]
    imports: tuple[str, ...] = ()  # the modules that these lines use


def in_python(task: Task) -> Code:
    sources = [(line, "input()") for line in task.input.split("\n") if task.input]
    lines, imports = [], set()
    if task.args:
        sources.append((task.args, '" ".join(sys.argv[1:])'))
        imports.add("sys")
    for template, source in sources:
        names = [name or "_" for name in _NUMBER.findall(template)]
        if not fields_in(template):
            lines.append(source)
        elif not _is_plain(template):
            targets = ", ".join(names) if len(names) > 1 else f"[{names[0]}]"
            lines.append(f'{targets} = map(int, re.findall("[0-9]+", {source}))')
            imports.add("re")
        elif source != "input()":
            lines += [f"{name} = int(sys.argv[{at}])" for at, name in enumerate(names, 1)]
        elif len(names) == 1:
            lines.append(f"{names[0]} = int({source})")
        else:
            lines.append(f"{', '.join(names)} = map(int, {source}.split())")
    lines += [f"{name} = {value}" for name, value in _derived(task)]
    return Code(lines, tuple(sorted(imports)))


def in_c(task: Task) -> Code:
    lines = [f"scanf({_scanned(task.input)});"] if fields_in(task.input) else []
    return _with_arguments(task, lines)


def in_cpp(task: Task) -> Code:
    if not (task.input and _is_plain(task.input)):
        return in_c(task)
    return _with_arguments(task, [" >> ".join(["std::cin", *_NUMBER.findall(task.input)]) + ";"])


def _with_arguments(task: Task, lines: list[str]) -> Code:
    """For C and C++, around the lines that read the input."""
    lines = [_declaration(task), *lines]
    for at, word in enumerate(task.args.split(), 1):
        if fields_in(word):
            lines.append(f"sscanf(argv[{at}], {_scanned(word)});")
    lines += [f"int {name} = {value};" for name, value in _derived(task)]
    return Code(lines)


def _scanned(template: str) -> str:
    """The arguments of `scanf` for it."""
    form = filled(template.replace("%", "%%"), dict.fromkeys(FIELDS, "%d"))
    form = " ".join(form[: form.rindex("%d") + 2].split())
    addresses = [f"&{name}" for name in _NUMBER.findall(template) if name]
    return ", ".join([json.dumps(form, ensure_ascii=False), *addresses])


def in_java(task: Task) -> Code:
    lines = [_declaration(task)]
    sources = {"input": (task.input, "System.in"), "words": (task.args, 'String.join(" ", args)')}
    for scanner, (template, source) in sources.items():
        if fields_in(template):
            rest = "" if _is_plain(template) else '.useDelimiter("[^0-9]+")'
            lines.append(f"Scanner {scanner} = new Scanner({source}){rest};")
            for name in _NUMBER.findall(template):
                lines.append(f"{name} = {scanner}.nextInt();" if name else f"{scanner}.nextInt();")
    lines += [f"int {name} = {value};" for name, value in _derived(task)]
    return Code(lines)


def _is_plain(template: str) -> bool:
    """Is it only fields, with spaces between?"""
    return not filled(template, dict.fromkeys(FIELDS, "")).strip()


def _declaration(task: Task) -> str:
    return f"int {', '.join(task.fields)};"


def _derived(task: Task) -> Iterator[tuple[str, str]]:
    """Those of the three that are not read as they are. With no hole given, a corner will do."""
    fields = task.fields
    for name, ways in _FROM.items():
        if name not in fields:
            yield name, next((value for field, value in ways.items() if field in fields), "0")
