"""The ways in which a printed line splits into cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tromino.checking.answers.tokens import Symbols
from tromino.formats.saved import integers
from tromino.language import N_
from tromino.model.piece import Grid

Line = tuple[int, str]
"""A line's number in the input, and its text."""

_BARS = "|│┃║"
_SEPARATORS = str.maketrans(dict.fromkeys(",;:[](){}\"'`" + _BARS, " "))
_RULE = re.compile(
    rf"(?=\W*(?:--|==|__|[\u2500-\u257f]))[\s+=_:{_BARS}\u2500-\u257f-]*+|[\s,;\[\]|]*"
)
_WRAPPERS = re.compile(
    r"\b(?:np\.|numpy\.)?(?:array|matrix|tensor|u?int\d+|float\d+)\(|\b(?:dtype|shape)=.*"
)
_ROW_BREAK = re.compile(
    r"(?<=[\])}])\s*,?\s*(?=[\[({][\[({]?[^\[\](){}]*[^\s\[\](){}][\s,]+[^\s\])}])"
)
_OPEN_ROW = re.compile(r".*\[[-\d\s.,'\"Xx]*")
_MORE_OF_ROW = re.compile(r"[-\d\s.,'\"Xx]*(\].*)?")
_MARK = re.compile(
    r"[-+]?[0-9.]+(?:[eE][-+]?\d+)?|[!-~]|[^\w\s]|[A-Z]{2}|[0-9a-fA-F]{2}|[A-Za-z][0-9]+"
)
_HOLE_WORDS = {"None", "null", "nan", "hole", "xx", "##", "**", "--", "__", "@@"}
_SEPARATED_NUMBERS = re.compile(r"\t|\d\.?[\],]|\de[+-]\d\d|\d +\d+ +[\dX-]")
_LABEL = re.compile(r"(?=.{0,40}?[^\W\d]).{1,60}[:=]")
_FIELD = r"(?:-?[0-9]+|[^\s0-9]+)"


class Row(NamedTuple):
    line: int
    cells: Grid
    wordy: bool  # one cell is a word: a hole's mark, or a sign that this is no row at all


class Layout(NamedTuple):
    split: Callable[[str], list[str] | None]
    note: str = ""  # what the verdict says about it
    width: int = 0
    has_blanks: bool = True  # a cell may be blank, so a row may end early


def _separated(text: str) -> list[str]:
    return text.translate(_SEPARATORS).split()


def _labelled(text: str) -> list[str] | None:
    """Cells after a label, as in "row 3: ..." or "board[3] = ..."."""
    found = _LABEL.match(text)
    return _separated(text[found.end() :]) if found else None


def _delimited(text: str) -> list[str] | None:
    """Like `_separated`, but nothing between two delimiters is a blank cell."""
    text = text.strip(" ").lstrip("[(").rstrip("]), ").replace("│", "|")
    for delimiter in "|,;\t":
        if delimiter in text:
            fields = text.removeprefix("|").split(delimiter)
            return _trimmed([field.strip().strip("'\"").strip() for field in fields])
    return None


def _single_spaced(text: str) -> list[str] | None:
    """Cells joined by one space each, so three spaces in a row hide a blank cell."""
    text = text.rstrip()
    if re.fullmatch(r"(?:\S+ |  )*\S+", text):
        return [cell.strip() for cell in re.findall(r"(\S+| )(?: |$)", text)]
    return None


def _fixed(text: str, width: int, pad: int) -> list[str] | None:
    """Cells of one width, all aligned right or all left, after `pad` more spaces of indent."""
    text = " " * pad + text.rstrip()
    right = len(text) % width == 0
    cells = []
    for start in range(0, len(text), width):
        field = text[start : start + width]
        cell = field.strip()
        if cell and not re.fullmatch(_FIELD, cell):
            return None
        right = right and field.endswith(cell)
        cells.append(cell)
    left = all(text.startswith(cell, width * index) for index, cell in enumerate(cells))
    return cells if right or left else None


def _packed(text: str) -> list[str] | None:
    text = text.rstrip()
    if text.strip().count(" ") > len(text) // 3 or _SEPARATED_NUMBERS.search(text):
        return None
    return [char.strip() for char in text]


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


SEPARATED = Layout(_separated, has_blanks=False)
PACKED = Layout(_packed, N_("Each character was read as one cell."))
OTHER_LAYOUTS = (
    Layout(_labelled, N_("A label before each row was skipped."), has_blanks=False),
    Layout(_delimited),
    Layout(_single_spaced),
    *(
        Layout(
            partial(_fixed, width=width, pad=pad),
            N_("Cells were read {width} characters wide."),
            width,
        )
        for width in range(2, 9)
        for pad in range(width)
    ),
    PACKED,
)


def split_line(line: Line, layout: Layout, symbols: Symbols) -> Row | None:
    """The line as a row of cells, or None if it reads as text."""
    number, text = line
    if layout is SEPARATED and (cells := integers(text.translate(_SEPARATORS))) is not None:
        return Row(number, cells, wordy=False)
    tokens = layout.split(text)
    if not tokens or not any(tokens):
        return None
    words = {t for t in set(tokens) if t and not _MARK.fullmatch(t)} - _HOLE_WORDS
    if layout is PACKED or (len(tokens) > 3 and len("".join(tokens)) == len(tokens)):
        # Pieces may be lettered in any script.
        words.clear()
    if len(words) > 1 or (words and len(tokens) < 4):
        return None
    return Row(number, symbols.encode(tokens), wordy=bool(words))


def content(lines: list[str]) -> Iterator[Line]:
    """The lines that could hold cells, with each row of a list or array on a line of its own."""
    for number, text in _unwrapped(lines):
        if "(" in text or "=" in text:
            text = _WRAPPERS.sub("", text)
        if not _RULE.fullmatch(text):
            bracketed = any(bracket in text for bracket in "])}")
            yield from ((number, row) for row in (_ROW_BREAK.split(text) if bracketed else [text]))


def _unwrapped(lines: list[str]) -> Iterator[Line]:
    """Join the lines over which NumPy or `pprint` has wrapped one long row."""
    index = 0
    while index < len(lines):
        end = index + 1
        if "[" in lines[index] and _OPEN_ROW.fullmatch(lines[index], lines[index].rindex("[")):
            while end < len(lines) and (more := _MORE_OF_ROW.fullmatch(lines[end])):
                end += 1
                if more[1]:
                    break
        yield index + 1, " ".join(lines[index:end])
        index = end
