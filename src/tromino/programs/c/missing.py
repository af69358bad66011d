"""Tell whether a build fails only for want of something that is not here."""

import itertools
import re

from tromino.language import _, quoted
from tromino.programs.c import syntax
from tromino.programs.program import BuildError, CannotRunError
from tromino.programs.runs import Line
from tromino.programs.sources import HEADERS, Source, suffix_of
from tromino.programs.trees import line_of, walk
from tromino.programs.typos import resembles_any

# As GNU's linker, LLVM's and Apple's write it.
_UNDEFINED = re.compile(
    r"undefined reference to [`'](.+)'|undefined symbol: _?(.+)|\"_?(.+)\", referenced from"
)


# Windows names its functions and types like `GetConsoleWindow` and `HWND`.
_UNDECLARED = re.compile(
    r"\W(\w+)\W (?:was not declared|undeclared|does not name a type)"
    r"|(?:undeclared identifier|unknown type name) \W(\w+)"
)
_LIKE_WINDOWS = re.compile(r"(?:[A-Z][a-z]+){2}\w*|[A-Z_]{4,}")


def require_windows_names(error: BuildError) -> None:
    """Raise CannotRunError if the first error may be only that our `windows.h` lacks a name."""
    undeclared = undeclared_names(error.first)
    for name in filter(_LIKE_WINDOWS.fullmatch, undeclared or undefined_names(error)[:1]):
        why = _(
            "The program uses {name}, which is not declared. It may be in windows.h, of which "
            "tromino has only a part. Take out the code that needs it.",
            name=quoted(name),
        )
        raise CannotRunError(why, error.lines[:1]) from None


def undeclared_names(errors: str) -> list[str]:
    """List the names that a compiler says it does not know."""
    return ["".join(groups) for groups in _UNDECLARED.findall(errors)]


def undefined_names(error: BuildError) -> list[str]:
    """List the names that the linker lacks, without their classes and their parameters."""
    symbols = ("".join(groups) for groups in _UNDEFINED.findall(str(error)))
    bare = (re.split(r"[(\[<]|(?<=operator)\W", symbol)[0] for symbol in symbols)
    return [name for symbol in bare for name in re.findall(r"\w+", symbol)[-1:]]


def lines_of_undefined(error: BuildError, source: Source) -> tuple[Line, ...]:
    """Find the first call of a function that the linker lacks, since a linker names no line."""
    names = undefined_names(error)[:1]
    calls = (
        source.line(file, line_of(node))
        for file, text in source.own_files.items()
        for node in walk(syntax.parsed(text))
        if node.type == "call_expression" and syntax.called(node) in names
    )
    return tuple(itertools.islice(calls, 1))


def require_definitions(error: BuildError, source: Source) -> None:
    """Raise CannotRunError if all that the linker lacks is declared in the learner's headers.

    A teacher's header does not count, since it declares what the learner was asked to write.
    """
    names, texts = undefined_names(error), source.files.values()
    headers = {name: text for name, text in source.own_files.items() if suffix_of(name) in HEADERS}
    words = {word.text for text in headers.values() for word in syntax.words(text)}
    if not names or not words.issuperset(names):
        return
    # A definition that no header declares may be the missing one, misspelt.
    undeclared = set().union(*map(syntax.defined_in, texts)) - words
    lacking = syntax.only_declared(texts)
    for header, text in headers.items():
        for name in sorted(lacking & syntax.only_declared([text]) & set(names)):
            if not resembles_any(name, undeclared):
                why = _(
                    "{header} declares {name}, but none of the program's files defines it. Add "
                    "the file that does, or write the function.",
                    header=quoted(header, 200),
                    name=quoted(name),
                )
                raise CannotRunError(why) from None
