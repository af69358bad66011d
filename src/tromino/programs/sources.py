"""A learner's source files, as text."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tromino.formats.decoding import decode
from tromino.formats.files import PathLike
from tromino.judges.languages import BY_SUFFIX, CPP, LANGUAGES, Language
from tromino.judges.tasks import GivenFile
from tromino.programs import notebooks
from tromino.programs.runs import Line

LANGUAGE_OF = {suffix: language.name for suffix, language in BY_SUFFIX.items()}
HEADERS = (".h", ".hpp")
_NOT_THEIRS = re.compile(r"(?i)(?:^|/)(?:venv|site-packages|node_modules|CMakeFiles)/")


class Word(NamedTuple):
    text: str
    is_name: bool = False


class Source(NamedTuple):
    """A program's files, by their paths within its folder."""

    name: str  # of the file that starts the program, unless the teacher's `main` does
    text: str
    others: dict[str, str]
    given: frozenset[str] = frozenset()  # those of the others that are the teacher's
    main: str = ""
    data: tuple[GivenFile, ...] = ()  # the teacher's files that are no source, for it to read
    traced: str = ""  # a function to trace, though the outline does not list it as a recursion

    @property
    def start(self) -> str:
        return self.main or self.name

    @property
    def language(self) -> str:
        return language_of(self.start).name

    @property
    def traces_in_process(self) -> bool:
        return bool(language_of(self.start).tracer)

    @property
    def own_files(self) -> dict[str, str]:
        return {name: text for name, text in self.files.items() if name not in self.given}

    @property
    def files(self) -> dict[str, str]:
        return {self.name: self.text, **self.others}

    @property
    def by_line_file(self) -> dict[str, str]:
        """The texts, by the names that their lines give them."""
        return {"": self.text, **self.others}

    def with_texts(self, texts: dict[str, str]) -> "Source":
        """With some of the texts of `by_line_file` replaced."""
        others = {name: texts.get(name, text) for name, text in self.others.items()}
        return self._replace(text=texts.get("", self.text), others=others)

    def line(self, file: str, number: int) -> Line:
        return Line(number, "" if file == self.name else file)

    def code_at(self, line: Line) -> str | None:
        lines = self.files.get(line.file or self.name, "").split("\n")
        return lines[line.number - 1] if 0 < line.number <= len(lines) else None


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_source(name: str) -> bool:
    return suffix_of(name) in (*LANGUAGE_OF, *HEADERS) and not _NOT_THEIRS.search(name)


def language_of(name: str) -> Language:
    """Return the record of a file's language. A header counts as C++."""
    return BY_SUFFIX.get(suffix_of(name), CPP)


def family_of(name: str) -> str:
    """Name the first language of a file's package, so that C++ and the headers count as C."""
    package = language_of(name).package
    return next(language.name for language in LANGUAGES if language.package == package)


def write_data(source: Source, folder: PathLike | None) -> None:
    """Into the folder in which the program runs."""
    for name, data in source.data:
        path = Path(folder or "", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def text_of(name: str, data: bytes) -> str:
    """The source in a file: for a notebook, its code cells one after another."""
    text = decode(data)
    if suffix_of(name) == ".ipynb":
        return tidied(notebooks.code_in(name, text))
    return notebooks.from_export(tidied(text)) if suffix_of(name) == ".py" else tidied(text)


def tidied(text: str) -> str:
    """With plain line ends, and with no claim to another encoding than UTF-8."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).encode(errors="replace").decode()
    return re.sub(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)
