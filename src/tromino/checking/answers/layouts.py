"""The named ways in which a printed line splits into cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tromino.checking.answers.tokens import Symbols, is_word
from tromino.formats.saved import integers
from tromino.language import N_
from tromino.model.piece import Grid

_BARS = "|│┃║"
_SEPARATORS = str.maketrans(dict.fromkeys(",;:[](){}\"'`" + _BARS, " "))
_RULE = re.compile(
    rf"(?=.*?(?:--|==|__|[\u2500-\u257f]))[\s+=_:{_BARS}\u2500-\u257f-]*+|[\s,;\[\]|]*+"
)
_WRAPPERS = re.compile(
    r"\b(?:np\.|numpy\.)?(?:array|matrix|tensor|u?int\d\d?|float\d\d)\(|\b(?:dtype|shape)=.*"
)
_NESTED = re.compile(r"[\[({] ?[\[({]")
_ROW_BREAK = re.compile(r"(?<=[\])}])[\s,]*+(?=[\[({])")
_OPEN_ROW = re.compile(r"\[[-\d\s.,'\"Xx]*+")
_MORE_OF_ROW = re.compile(r"[-\d\s.,'\"Xx]*+(\].*)?")
_PROSE = re.compile(r"[^\W\d_]{2}|[^\W\dA-Za-z_]|[:?>=$]")
_END_OF_PROSE = re.compile(r"[:?>=$)]|(?:[A-Za-z]{2}|[^\W\dA-Za-z_])\.*(?![^\s\[(\d-])")
_LONGEST_PROMPT = 300


class Line(NamedTuple):
    text: str
    first: int  # the numbers of the input's lines that it stands for
    last: int


class Layout(NamedTuple):
    split: Callable[[str], list[str] | None]
    note: str = ""  # what the verdict says about it
    width: int = 0
    has_blanks: bool = True  # a cell may be blank, so a row may end early


def content(lines: list[str]) -> list[Line]:
    """The lines that could hold cells, with each row of a list or array on a line of its own."""
    found: list[Line] = []
    for text, first, last in _unwrapped(lines):
        text = _WRAPPERS.sub("", text) if "(" in text or "=" in text else text
        rows = _ROW_BREAK.split(text) if _NESTED.search(text, 0, _LONGEST_PROMPT) else [text]
        found += [Line(row, first, last) for row in rows if not _RULE.fullmatch(row)]
    return found


def _unwrapped(lines: list[str]) -> Iterator[Line]:
    """Join the lines over which NumPy or `pprint` has wrapped one row."""
    index = 0
    while index < len(lines):
        end = index + 1
        if "[" in lines[index] and _OPEN_ROW.fullmatch(lines[index], lines[index].rindex("[")):
            while end < len(lines) and lines[end] and (more := _MORE_OF_ROW.fullmatch(lines[end])):
                end += 1
                if more[1]:
                    break
        yield Line(" ".join(lines[index:end]), index + 1, end)
        index = end


def _separated(text: str) -> list[str]:
    return text.translate(_SEPARATORS).split()


def _delimited(text: str) -> list[str] | None:
    """Like `_separated`, but nothing between two delimiters is a blank cell."""
    text = text.strip(" ").lstrip("[(").rstrip("]) ").replace("│", "|")
    for delimiter in "|,;\t":
        if delimiter in text:
            fields = text.removeprefix("|").rstrip(delimiter + "]) ").split(delimiter)
            return [field.strip().strip("'\"").strip() for field in fields]
    return None


def _single_spaced(text: str) -> list[str] | None:
    """Cells joined by one space each, so three spaces in a row hide a blank cell."""
    if re.fullmatch(r"(?:[^\s|]++ |  )*+[^\s|]++", text := text.rstrip()):
        return [cell.strip() for cell in re.findall(r"(\S+| )(?: |$)", text)]
    return None


def _fixed(text: str, width: int, start: int, trim: Callable[[str], str]) -> list[str] | None:
    """Cells of one width from column `start` on, each padded on the side that `trim` trims."""
    if text[: max(start, 0)].strip() or re.search(r"[^\s\d]{9}|[\t,]|\d\.\d|[a-wA-W]{2}", text):
        return None
    text = " " * -start + text[max(start, 0) :].rstrip()
    cells = list(map(trim, re.findall("." * width, text + " " * (-len(text) % width))))
    return None if " " in "".join(cells) else cells


def _packed(text: str) -> list[str] | None:
    if re.search(r"\t|[,;].[,;]|^.[,;].$", text):
        return None
    return list(text) if text.isalnum() else [char.strip() for char in text.rstrip()]


SEPARATED = Layout(_separated, has_blanks=False)
LABELLED = Layout(
    lambda text: _separated(text[cuts[-1] :]) if (cuts := ends_of_prose(text)) else None,
    N_("A label before each row was skipped."),
    has_blanks=False,
)
PACKED = Layout(_packed, N_("Each character was read as one cell."))


def layouts_for(texts: list[str]) -> Iterator[Layout]:
    """Those that the last of these lines could have, in the order in which they are preferred."""
    yield from (SEPARATED, LABELLED)
    start, end = min(len(t) - len(t.lstrip()) for t in texts), max(len(t.rstrip()) for t in texts)
    is_prose, joined = len(re.findall(r"[^\W\d]{2,}+", texts[-1][:99])) > 1, "\n".join(texts)
    if not is_prose:
        yield from (Layout(_delimited), Layout(_single_spaced))
    if len(texts) > 2 or texts[-1].strip().count(" ") < 2:
        yield PACKED._replace(
            split=lambda text: None if text[:start].strip() else _packed(text[start:])
        )
    if is_prose or len(texts) < 2 or not re.search(r"\S{3}|  |\n ", joined):
        return
    note = N_("Cells were read {width} characters wide.")
    for width in range(2, min(8, end // 2 + 1) + 1):
        right = partial(_fixed, width=width, start=start - (start - end) % width, trim=str.lstrip)
        if " " in joined:
            yield Layout(right, note, width)
            yield Layout(partial(_fixed, width=width, start=start, trim=str.rstrip), note, width)
        elif end % width == 0:
            yield Layout(right, note, width)


def read_row(text: str, layout: Layout, symbols: Symbols) -> Grid | None:
    """The line's cells, or None if it reads as text. One word among them may be a hole's mark."""
    if layout is SEPARATED and (cells := integers(text.translate(_SEPARATORS))) is not None:
        return cells
    is_labelled = layout is not LABELLED and re.match(r"\s*+[^\W\d]{2,}+\s*+[:=]", text)
    tokens = None if is_labelled else layout.split(text)
    if not tokens or not any(tokens):
        return None
    if layout.width and (cells := integers(" ".join(tokens))) is not None and all(tokens):
        return cells
    words = list(filter(is_word, set(tokens)))
    if words and (len(words) > 1 or len(tokens) < 4 or words[0].endswith("?")):
        return None
    return symbols.encode(tokens)


def ends_of_prose(text: str) -> list[int]:
    """The last few places at which a prompt or a label could end and a row begin."""
    prose = _PROSE.search(text, 0, _LONGEST_PROMPT)
    found = _END_OF_PROSE.finditer(text, prose.start(), _LONGEST_PROMPT) if prose else ()
    return [end.end() for end in found][-3:]


def label_of(text: str) -> str:
    """A line's leading prose without its numbers: the lines of a trace have the same."""
    return re.sub(r"[\d\s]+", "", text[: max(ends_of_prose(text), default=0)])


def before_prose(text: str) -> str:
    """What precedes a remark at the end of a line."""
    found = re.search(r"(?<=[\s\]\d])[(#<-]*+\s?(?:[^\W\d_]{2}|[^\W\dA-Za-z_])", text)
    return text[: found.start()] if found else ""
