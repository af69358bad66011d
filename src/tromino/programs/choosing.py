"""Which of the programs in a folder is the homework.

First go those that are surely not: tests, scripts with no recursion, and a file that only serves
another. Those that are left are *rivals*, and of them the newest is taken.
"""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from tromino.programs import versions
from tromino.programs.gathering import Texts, gathered
from tromino.programs.languages import outline_of_file, syntax_of
from tromino.programs.sources import family_of
from tromino.programs.versions import Times

_TEST_FRAMEWORK = re.compile(
    r"^(?:import|from) +(?:static +)?(?:unittest|pytest|org\.junit|junit|org\.testng)\b"
    r'|^# *include *[<"](?:gtest|gmock|catch|doctest|CppUnitTest)|^def test_',
    re.MULTILINE,
)
_CALLED_AN_ASIDE = re.compile(r"(?<![a-z])(?:test|draw|plot|graphic|visual|gui\b)|테스트|시각화")
_SPEAKS_OF_A_BOARD = re.compile(r"(?i)trom|til[ei]|board|grid|\] ?\[|\[\w+, ?\w+\] ?=")
_CALLED_THE_WORK = re.compile("trom|트로미노")


class Glance(NamedTuple):
    has_recursion: bool
    reads_case: bool


def is_test(path: str, text: str) -> bool:
    """A homework may have a few tests of its own in it."""
    if not _TEST_FRAMEWORK.search(text):
        return False
    says_so = "test" in path.casefold() or "assert" in text.casefold()
    seen = glance(path, text)
    return says_so and not seen.has_recursion and not seen.reads_case


def glance(path: str, text: str) -> Glance:
    if outline := outline_of_file(path, text):
        return Glance(outline.has_recursion, outline.reads_input or outline.reads_args)
    # Python that does not compile is still the homework, if a function is called again and again.
    calls = [text.count(f"{name}(") - 1 for name in re.findall(r"def (\w+)", text)]
    return Glance(max(calls, default=0) > 1, "input" in text)


def rivals(programs: dict[str, Texts], times: Times) -> list[str]:
    """Out of the files that could start, each with all that go with it. The likeliest first."""
    if len(programs) < 2:
        return list(programs)
    seen = {path: glance(path, files[path]) for path, files in programs.items()}
    recursive = {files[path] for path, files in programs.items() if seen[path].has_recursion}
    helpers = {item for files in programs.values() for item in files.items()}
    recursive |= {
        text for path, text in helpers if path not in seen and glance(path, text).has_recursion
    }
    starts = _prefer(list(programs), lambda path: not recursive.isdisjoint(programs[path].values()))
    losers = set()
    for user in starts:
        for used in (path for path in starts if uses(programs, user, programs[path][path])):
            gives_the_case = seen[user].reads_case and not seen[used].reads_case
            is_a_helper = recursive.isdisjoint(programs[used].values())
            losers.add(used if gives_the_case or is_a_helper or _is_main(user) else user)
    starts = _prefer(starts, lambda path: path not in losers)
    return newest_first({path: programs[path] for path in starts}, times)


def newest_first(programs: dict[str, Texts], times: Times) -> list[str]:
    names = {path: versions.in_words(posixpath.basename(path)) for path in programs}
    asides = [path for path in programs if _CALLED_AN_ASIDE.search(names[path])]
    age = versions.newness([path for path in programs if path not in asides], times)
    age |= versions.newness(asides, times)
    # By any of its versions: a later one may have lost only its demonstration.
    at_work = {
        versions.original_of(path)
        for path, files in programs.items()
        if len(programs) > 1 and syntax_of(path).can_start(files[path])
    }

    def likelihood(path: str) -> tuple[object, ...]:
        """The weightiest first."""
        return (
            -len(_CALLED_AN_ASIDE.findall(names[path])),
            any(map(_SPEAKS_OF_A_BOARD.search, programs[path].values())),
            age[path].fewer_earlier_words,
            versions.original_of(path) in at_work,
            age[path].is_recent,
            age[path].later_words,
            _is_main(path),
            bool(_CALLED_THE_WORK.search(names[path])),
            age[path].numbers,  # which may be another homework's, and no version's
            times.get(path, 0),
            len(programs[path][path]),
        )

    return sorted(programs, key=likelihood, reverse=True)


def possible_programs(paths: list[str], texts: Texts) -> dict[str, Texts]:
    """Those of the paths that could start one, each with all of its files."""
    python = {path: gathered(path, texts) for path in paths if family_of(path) == "Python"}

    def can_start(path: str) -> bool:
        """A Python file needs no `main`, so any may start that no other imports."""
        if syntax_of(path).can_start(texts[path]):
            return True
        return path in python and not any(uses(python, user, texts[path]) for user in python)

    starts = _prefer(_prefer(paths, lambda path: bool(texts[path].strip())), can_start)
    return {path: python.get(path) or gathered(path, texts) for path in starts}


def uses(programs: dict[str, Texts], start: str, text: str) -> bool:
    """A file is known by its text, since it may have been laid under another name."""
    return text != programs[start][start] and text in programs[start].values()


def _is_main(path: str) -> bool:
    return "main" in posixpath.basename(path).casefold()


def _prefer(paths: list[str], is_better: Callable[[str], bool]) -> list[str]:
    return list(filter(is_better, paths)) or paths
