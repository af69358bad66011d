"""What a file or a folder at the top of a class holds, with its archives opened."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.language import _
from tromino.marking.archives import File, Opener, Tree, is_archive, unpacked_name, unreadable
from tromino.marking.people import personal, words_in
from tromino.programs import choosing, projects
from tromino.programs.gathering import Texts, gathered
from tromino.programs.sources import LANGUAGE_OF, is_source, suffix_of, text_of
from tromino.programs.versions import original_of

_DEEPEST_ARCHIVE, _DEEPEST_FOLDER = 3, 100
_MOST_WORKS = 5  # of one student, counting old versions


class Entry(NamedTuple):
    """A file or a folder at the top of the class."""

    name: str
    own: str  # as its author named it, if anyone did
    content: Tree | File
    order: int = 0  # of its upload, which tells more than the time that an export gives it


class Found(NamedTuple):
    path: str  # within the class
    own: str  # within the program
    file: File
    order: int


def files_of(entry: Entry, opener: Opener | None, archives: int = 0) -> Iterator[Found]:
    """Every file in it. An archive that will not open stays, and raises if it is read."""
    name, own, content, order = entry
    if opener and isinstance(content, File) and is_archive(name):
        try:
            if archives == _DEEPEST_ARCHIVE:
                raise InputError(_("Its archives are more than three deep."))
            data = content.read(limits.CLASS_BYTES // 4)
            content, archives = opener.open(data, name.rpartition("/")[2]), archives + 1
        except InputError as error:
            content = unreadable(str(error))
    if isinstance(content, File):
        yield Found(name, _fit_to_write(own), content, order)
    elif name.count("/") < _DEEPEST_FOLDER:
        for inner, held in content.items():
            below = Entry(f"{name}/{inner}", f"{own}/{inner}".lstrip("/"), held, order)
            yield from files_of(below, opener, archives)


def sources_in(files: list[Found]) -> tuple[Texts, dict[str, Found], dict[str, str]]:
    """The sources and their origins, by their own paths; and why others could not be read."""
    texts: Texts = {}
    origins, troubles = {}, {}
    for found in files:
        if not (is_source(found.own) or is_archive(found.own)):
            continue
        try:
            if len(texts) == limits.SOURCE_FILES:
                most = limits.SOURCE_FILES
                raise InputError(_("There are more than {most} source files.", most=most))
            data = found.file.read(projects.most_bytes(found.own))
            texts[found.own], origins[found.own] = text_of(found.own, data), found
        except InputError as error:
            troubles[found.path] = str(error)
    return texts, origins, troubles


def is_named_like_work(name: str) -> bool:
    """A file that would count as a student's by itself, as a report or a header would not."""
    return is_archive(name) or suffix_of(name) in LANGUAGE_OF


def may_hold_a_program(entry: Entry, opener: Opener) -> bool:
    texts, _origins, troubles = sources_in(list(files_of(entry, opener)))
    return bool(troubles) or not all(choosing.is_test(path, text) for path, text in texts.items())


def holds_several(entries: list[Entry]) -> bool:
    """Could these be the work of more than one student? A file that another uses is not."""
    files = [found for entry in entries for found in files_of(entry, None)]
    if len([found for found in files if is_source(found.own)]) > limits.SOURCE_FILES:
        return True
    texts, _origins, _troubles = sources_in(files)
    programs = {path: gathered(path, texts) for path in texts if suffix_of(path) in LANGUAGE_OF}
    works = [unpacked_name(found.own) for found in files if is_archive(found.own)]
    for path in programs:
        is_used = any(choosing.uses(programs, user, texts[path]) for user in programs)
        if not is_used and not choosing.is_test(path, texts[path]):
            works.append(posixpath.splitext(path)[0])
    with_code = {found.path.partition("/")[0] for found in files if is_source(found.own)}
    works += [e.own for e in entries if isinstance(e.content, dict) and e.name not in with_code]
    if len(works) > _MOST_WORKS:
        return True
    return len({author for work in works if (author := _author(work, works))}) > 1


def _author(work: str, works: list[str]) -> tuple[str, ...]:
    """The words that may name one. s-1 is another upload of s; with no s, it may be a student."""
    original = original_of(work)
    versions = [other for other in works if original_of(other) == original]
    is_numbered = len(versions) > 1 and all(re.search(r"\d\)?$", other) for other in versions)
    return tuple(personal(words_in(work if is_numbered else original)))


def _fit_to_write(path: str) -> str:
    """On any system."""
    unfit = r'[\0-\x1f<>:"|?*\\\ud800-\udfff]|^\.+$'
    return "/".join(re.sub(unfit, "_", name)[-80:] for name in path.split("/"))
