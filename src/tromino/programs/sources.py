"""A learner's source files, read."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.formats.files import PathLike, as_path, read_file
from tromino.language import _, quoted

LANGUAGE_OF = {
    ".py": "Python",
    ".c": "C",
    ".java": "Java",
    **dict.fromkeys([".cpp", ".cc", ".cxx"], "C++"),
}
HEADERS = (".h", ".hpp")


class Source(NamedTuple):
    name: str  # of the file that starts the program
    text: str
    others: dict[str, str]  # the files that it needs, by name

    @property
    def language(self) -> str:
        return LANGUAGE_OF[Path(self.name).suffix.lower()]

    @property
    def all_text(self) -> str:
        return "\n".join([self.text, *self.others.values()])


def read_source(path: PathLike) -> Source:
    """A file, with those beside it that it names."""
    path = as_path(path)
    if path.is_dir():
        raise InputError(
            _(
                "{path} is a folder. Name one source file, or mark the folder.",
                path=quoted(path, 200),
            )
        )
    if path.suffix.lower() not in LANGUAGE_OF:
        words = {"path": quoted(path, 200), "known": ", ".join(LANGUAGE_OF)}
        raise InputError(
            _("Cannot tell the language of {path}: its name must end in one of {known}.", **words)
        )
    source, beside = Source(path.name, text_of(path), {}), []
    with suppress(OSError):
        beside = sorted(file for file in path.parent.iterdir() if file != path and file.is_file())
    while needed := [f for f in beside if f.name not in source.others and is_needed(f, source)]:
        source.others.update({file.name: text_of(file) for file in needed})
    return source


def text_of(path: Path) -> str:
    return tidied(decode(read_file(path, limits.SOURCE_BYTES)))


def tidied(text: str) -> str:
    """With plain line ends, and with no claim to another encoding than UTF-8."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).encode(errors="replace").decode()
    return re.sub(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)


def is_needed(file: Path, source: Source) -> bool:
    """Does the program import, include or name this file?"""
    stem, suffix, text = re.escape(file.stem), file.suffix.lower(), source.all_text
    if source.language == "Python":
        imported = rf"(?m)^\s*(?:from {stem} import|import (?:[\w.]+, *)*{stem}\b)"
        return suffix == ".py" and bool(re.search(imported, text))
    if source.language == "Java":
        is_named = re.search(rf"\b{stem}\b", text) and not re.search(rf"class\s+{stem}\b", text)
        return suffix == ".java" and bool(is_named)
    is_c = suffix in HEADERS or LANGUAGE_OF.get(suffix) in ("C", "C++")
    return is_c and bool(re.search(rf'#\s*include\s*"{stem}\.\w+"', text))
