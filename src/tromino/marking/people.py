"""A student, and telling a person's name from a homework's."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from tromino.programs.versions import in_words

_FEWEST_SHARERS = 3  # of a word, for it to be the course's and not a family's
_NO_ONES = frozenset(
    """hw homework assignment assign lab exercise ex problem project task week submission algo
    algorithm algorithms tromino trominoes trominos triomino tile tiles tiling tiler board
    solution main test tests draw drawing plot visualize show util utils src include source code
    program doc docs report data images bin out debug build final latest new old v
    과제 숙제 실습 문제 주차
    알고리즘 트로미노 타일 소스 코드 최종 수정
    作业 实验 棋盘覆盖""".split()  # noqa: SIM905 - a list would take a line for each
)


class Person(NamedTuple):
    key: str  # the same in every export of one homework
    student: str  # the file or folder that holds the work
    system: str = ""  # that made the export
    name: str | None = None
    id: str | None = None
    late: bool | None = None
    has_namesake: bool = False

    def __str__(self) -> str:
        if self.name and self.id and self.has_namesake:
            return f"{self.name} ({self.id})"
        return self.name or self.id or self.student


def words_in(text: str) -> list[str]:
    """Its runs of letters and its numbers, in lower case."""
    return re.findall(r"[^\W\d_]+|\d+", in_words(unicodedata.normalize("NFKC", text)))


def personal(words: list[str]) -> list[str]:
    """Without those that anyone may put in a file's name."""
    return [word for word in words if word not in _NO_ONES]


def is_a_students_number(word: str) -> bool:
    """A shorter one may be the homework's, or the year."""
    return word.isdecimal() and len(word) > len("2026")


def common_words(names: list[str]) -> frozenset[str]:
    """Those in most of the names, such as the course's."""
    counts = Counter(word for name in names for word in set(words_in(name)))
    least = max(_FEWEST_SHARERS, len(names) // 2 + 1)
    return frozenset(word for word, count in counts.items() if count >= least)
