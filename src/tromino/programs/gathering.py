"""The files that go with the one that starts a program: those it names, and those it needs."""

import posixpath
from collections.abc import Callable
from functools import lru_cache
from itertools import filterfalse
from pathlib import PurePosixPath

from tromino import limits
from tromino.programs import versions
from tromino.programs.languages import syntax_of
from tromino.programs.sources import HEADERS, family_of, is_source, suffix_of

Texts = dict[str, str]
"""Source files, by their paths."""
Find = Callable[[str], str | None]

_remembered = lru_cache(maxsize=2 * limits.SOURCE_FILES)


def gathered(start: str, texts: Texts) -> Texts:
    """Out of all the files of a folder."""
    files = with_named(start, {start: texts[start]}, texts.get)
    kin = {path: text for path, text in texts.items() if family_of(path) == family_of(start)}
    while len(kin) > 1 and len(files) < limits.SOURCE_FILES:
        more = _misplaced(start, files, kin) or _unnamed(start, files, kin)
        if not more:
            break
        files = with_named(start, files | more, texts.get)
    return files


def with_named(start: str, files: Texts, find: Find) -> Texts:
    """These files, the files that they name, those that they name, and so on."""
    files, waiting = dict(files), list(files)
    while waiting and len(files) < limits.SOURCE_FILES:
        path = waiting.pop()
        # An absolute path is left to the compiler, and so to the sandbox.
        for name in filterfalse(posixpath.isabs, _named_in(path, files[path])):
            for folder in posixpath.dirname(path), posixpath.dirname(start):
                named = posixpath.normpath(posixpath.join(folder, name))
                if named in files or not is_source(posixpath.basename(named)):
                    continue
                if (found := find(named)) is not None and not _is_a_rival(named, found, start):
                    files[named] = found
                    waiting.append(named)
    return files


def _misplaced(start: str, files: Texts, kin: Texts) -> Texts:
    """A file that is named, but that an upload has renamed or taken out of its folder."""
    if family_of(start) == "Python":
        return _misplaced_module(start, files, kin)
    for path, text in files.items():
        for name in syntax_of(path).required_files(text):
            meant = versions.file_meant(name, path, kin)
            if meant and meant not in files and not _is_a_rival(meant, kin[meant], start):
                return {meant: kin[meant]}  # the build points the #include at it
    return {}


def _misplaced_module(start: str, files: Texts, kin: Texts) -> Texts:
    """It is laid where Python will look for it."""
    from tromino.programs.python import syntax

    others = [path for path in kin if path != start]
    for path, text in files.items():
        for module in syntax.own_imports(text):
            folder = posixpath.dirname(path if module[0].startswith(".") else start)
            for name in module:
                place = posixpath.normpath(posixpath.join(folder, name))
                if place in files:
                    break
                is_package = any(other.startswith(f"{place.removesuffix('.py')}/") for other in kin)
                meant = versions.file_meant(posixpath.basename(name), path, others)
                if meant and not is_package and not place.startswith("../"):
                    return {place: kin[meant]}
    return {}


def _unnamed(start: str, files: Texts, kin: Texts) -> Texts:
    """C and Java use a function or a class without naming its file. Of two versions, the later."""
    if family_of(start) == "Python":
        return {}
    used = set().union(*(_names_in(path, text) for path, text in files.items()))
    defined = set().union(*(_defined_in(path, text) for path, text in files.items()))
    rest = [path for path in kin if path not in files and suffix_of(path) not in HEADERS]
    for path in sorted(rest, key=versions.newness(rest, {}).__getitem__, reverse=True):
        own = _defined_in(path, kin[path])
        is_another_version = 2 * len(own & defined) > len(own)
        has_only_data = not own and bool(_names_in(path, kin[path]) & used)
        is_needed = has_only_data or bool(own & used) or PurePosixPath(path).stem in used
        if is_needed and not is_another_version and not _is_a_rival(path, kin[path], start):
            return {path: kin[path]}
    return {}


def _is_a_rival(path: str, text: str, start: str) -> bool:
    """Two C files with a `main` cannot be built together."""
    is_another_body = family_of(path) == "C" and suffix_of(path) not in HEADERS and path != start
    return is_another_body and _can_start(path, text)


@_remembered
def _can_start(path: str, text: str) -> bool:
    return syntax_of(path).can_start(text)


@_remembered
def _named_in(path: str, text: str) -> list[str]:
    return list(dict.fromkeys(syntax_of(path).named_files(text)))


@_remembered
def _names_in(path: str, text: str) -> set[str]:
    return {word.text for word in syntax_of(path).words(text) if word.is_name}


@_remembered
def _defined_in(path: str, text: str) -> set[str]:
    return syntax_of(path).defined_in(text)
