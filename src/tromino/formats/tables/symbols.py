"""Cells as integer codes: a number stands for itself, and any other mark gets a code above them."""

import re
from collections.abc import Sequence

import numpy

from tromino.model.piece import HOLE, Grid, Mask

# Codes from these on are indices into `Symbols`: numbers of 19 digits or more, letters and
# signs, and words.
_HUGE, FIRST_SYMBOL, FIRST_WORD = (n * 10**18 for n in (1, 2, 3))
BLANK, BIG_X, SMALL_X = range(FIRST_SYMBOL, FIRST_SYMBOL + 3)

_NUMBER = re.compile(r"([+-]?[0-9]+)(?:\.0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9]\.?[0-9]*[eE][+-][01]?[0-9]")  # as numpy.savetxt writes
_MARK = re.compile(
    rf"|\S|{_NUMBER.pattern}|{_SCIENTIFIC.pattern}|[A-Z]{{2}}|[0-9a-fA-F]{{2}}|[A-Za-z][0-9]+"
    r"|[-+]?[0-9]*\.[0-9]+|None|null|nan|hole|xx|##|\*\*|--|__|@@"
)
_LETTER = re.compile(r"[^\W\d_Xx]")
_STANDING_ALONE = r"""(?<![^\s,:?>|\['"])(?:{})(?![^\s,|\]'"])"""
_FIRST_PRIVATE_SIGN = 0xF0000  # Unicode gives no meaning to those from here on


class Symbols:
    """The marks met so far in one answer."""

    def __init__(self) -> None:
        self._texts = ["", "X", "x"]
        self._codes = {text: FIRST_SYMBOL + index for index, text in enumerate(self._texts)}

    def encode(self, tokens: Sequence[str]) -> Grid:
        known = self._codes
        for token in dict.fromkeys(tokens):
            if token not in known:
                known[token] = self._new_code(token)
        return numpy.fromiter(map(known.__getitem__, tokens), numpy.int64, len(tokens))

    def with_stand_ins(self, lines: list[str], words: Sequence[str]) -> list[str]:
        """Each of these words becomes one sign, which is read as a cell and keeps its text."""
        words = [word for word in dict.fromkeys(words) if not _NUMBER.fullmatch(word)]
        words = [word for word in words if word and word not in self._codes]
        if not words:
            return lines
        signs = {word: chr(_FIRST_PRIVATE_SIGN + index) for index, word in enumerate(words)}
        for word, sign in signs.items():
            self._codes[sign] = self._codes[word] = FIRST_SYMBOL + len(self._texts)
            self._texts.append(word)
        pattern = re.compile(_STANDING_ALONE.format("|".join(map(re.escape, words))))
        return [pattern.sub(lambda found: signs[found[0]], line) for line in lines]

    def from_numbers(self, grid: Grid) -> Grid:
        codes = grid.astype(numpy.int64)
        codes[grid >= _HUGE] = self.encode(list(map(str, grid[grid >= _HUGE].tolist())))
        return codes

    def _new_code(self, token: str) -> int:
        number = _NUMBER.fullmatch(token)
        if number and len(number[1]) < 19:
            return int(number[1])
        if _SCIENTIFIC.fullmatch(token) and float(token).is_integer() and abs(float(token)) < 1e15:
            return int(float(token))
        self._texts.append(token)
        if number:
            return _HUGE + len(self._texts) - 1
        first = FIRST_SYMBOL if _MARK.fullmatch(token) else FIRST_WORD
        return first + len(self._texts) - 1

    def text(self, code: int) -> str:
        return self._texts[code % _HUGE] if code >= _HUGE else str(code)


def strange(field: str) -> str:
    """A program may print any number or sign as a mark, but a word is text."""
    has_letter = not field.isdecimal() and _LETTER.search(field)
    return field if has_letter and not _MARK.fullmatch(field) else ""


def distinct(codes: Grid) -> Grid:
    """The codes that occur, sorted. Asking for counts makes NumPy sort, and not slowly hash."""
    found: Grid = numpy.unique(codes, return_counts=True)[0]
    return found


def counts_up(cells: Grid, fewest: int = 4) -> bool:
    """Are these the numbers of rows or columns: 0, 1, 2, ... or 1, 2, 3, ...?"""
    return len(cells) >= fewest and cells[0] in (0, 1) and bool((numpy.diff(cells) == 1).all())


def usual_holes(codes: Grid) -> Mask:
    holes: Mask = (codes == HOLE) | ((codes >= BLANK) & (codes <= SMALL_X))
    return holes


def count_odd(cells: Grid) -> int:
    """How many cells are blank or a word, as only a hole may be."""
    if cells.max() < BLANK:
        return 0
    return int(numpy.count_nonzero((cells == BLANK) | (cells >= FIRST_WORD)))
