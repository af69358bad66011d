"""Whose written report a file is, where it lies loose among the programs of a class."""

import itertools
import re
from collections import defaultdict

from tromino.marking.people import is_a_students_number, personal, words_in

_WORDS = "report|results?|output|screenshot|readme|보고서|레포트|리포트|실행결과|결과|설명서?|报告"
_AT_THE_END = re.compile(rf"[ _.-]*(?:{_WORDS})\d*$")


class Authors:
    """Those who are known so far, by their files' names without the suffixes."""

    def __init__(self) -> None:
        self._by_stem: dict[str, str] = {}
        self._by_signature: dict[frozenset[str], set[str]] = defaultdict(set)
        self._by_number: dict[str, set[frozenset[str]]] = defaultdict(set)

    def add(self, stem: str, key: str) -> None:
        self._by_stem[stem.casefold()] = key
        signature = _signature(stem)
        self._by_signature[signature].add(key)
        for number in filter(is_a_students_number, signature):
            self._by_number[number].add(signature)

    def of_report(self, stem: str) -> str | None:
        """None in doubt: "kim yuna.pdf" may not be by the author of kim.c."""
        for name in stem.casefold(), _AT_THE_END.sub("", stem.casefold()):
            if name in self._by_stem:
                return self._by_stem[name]
        own = _signature(stem)
        if not own:
            return None
        # One of the two may have a name beside the number. With two names, it may be a date.
        numbered = {other for word in own for other in self._by_number[word]}
        alike = [own, *(other for other in numbered if other <= own or own <= other)]
        keys = {key for signature in alike for key in self._by_signature[signature]}
        return keys.pop() if len(keys) == 1 else None


def _signature(stem: str) -> frozenset[str]:
    """The words that may tell whose it is: of kim_hw2_report, only kim."""
    words = [_AT_THE_END.sub("", word) for word in words_in(stem)]
    own = set(personal([word for word in words if word]))
    for before, word in itertools.pairwise(words):
        if word.isdecimal() and not is_a_students_number(word) and before not in own:
            own.discard(word)
    return frozenset(own)
