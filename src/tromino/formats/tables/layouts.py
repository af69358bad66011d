"""The named ways in which a printed line splits into cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tromino.formats.saved import integers
from tromino.formats.tables.lines import BARS, Kind, Line
from tromino.formats.tables.symbols import Symbols
from tromino.language import N_
from tromino.model.piece import Grid

_SEPARATORS = str.maketrans(dict.fromkeys(",;:[](){}\"'`" + BARS, " "))
_PROSE = re.compile(r"[^\W\d_]{2}|[^\W\dA-Za-z_]|[:?>=$]")
_END_OF_PROSE = re.compile(r"[:?>=$)]|(?:[A-Za-z]{2}|[^\W\dA-Za-z_])\.*(?![^\s\[(\d-])")
_REMARK = re.compile(r"(?<=[\s\]\d])[(#<-]*+\s?(?:[^\W\d_]{2}|[^\W\dA-Za-z_])")
# Among packed letters: a usual word, a capitalised or Korean one, or a line of one sign.
_CAPTION = re.compile(
    r"(?i:board|done|end|finish(ed)?|ok|output|result|answer|success|tiling|tromino|yes)\W*"
    r"|(?!.*(.)\2.*(.)\3)([A-WYZ][a-z]{2,}(?:\W[\W\d]*)?|[^\W\d]{2,}[:!]+|[가-힣]+\W*)|([*#~^/])\5+"
)
_NOT_PACKED = re.compile(r"\t|[,;].[,;]|^.[,;].$|^\[.* .*\]$|^\s*+[^\W\d]{2,}+\s*+[:=]")
_LONGEST_PROMPT = 300
_WIDEST_CELL = 8


class Layout(NamedTuple):
    split: Callable[[str], list[str] | None]
    note: str = ""  # what the verdict says about it
    width: int = 0  # of each cell, if they touch
    has_blanks: bool = True  # a cell may be blank, so a row may end early
    reads_text: bool = False  # its rows look like words

    def cells(self, text: str, symbols: Symbols) -> Grid | None:
        if self is SEPARATED and (numbers := integers(text.translate(_SEPARATORS))) is not None:
            return numbers
        marks = self.split(text)
        if not marks or not any(marks):
            return None
        if self.width > 1 and all(marks) and (numbers := integers(" ".join(marks))) is not None:
            return numbers
        return symbols.encode(marks)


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


def _packed(text: str, start: int) -> list[str] | None:
    margin, text = text[:start], text[start:]
    if margin.strip() or _NOT_PACKED.search(text):
        return None
    return list(text) if text.isalnum() else [char.strip() for char in text.rstrip()]


def _labelled(text: str) -> list[str] | None:
    ends = _ends_of_prose(text)
    return _separated(text[ends[-1] :]) if ends else None


SEPARATED = Layout(_separated, has_blanks=False)
LABELLED = Layout(
    _labelled, N_("A label before each row was skipped."), has_blanks=False, reads_text=True
)


def layouts_for(lines: list[Line]) -> Iterator[Layout]:
    """Those that the last of these lines could have, in the order in which they are preferred."""
    yield from (SEPARATED, LABELLED)
    texts, is_row = [line.text for line in lines], lines[-1].kind is Kind.ROW
    start, end = min(len(t) - len(t.lstrip()) for t in texts), max(len(t.rstrip()) for t in texts)
    if is_row:
        yield from (Layout(_delimited), Layout(_single_spaced))
    if len(texts) > 2 or texts[-1].strip().count(" ") < 2:
        note = N_("Each character was read as one cell.")
        yield Layout(partial(_packed, start=start), note, width=1, reads_text=True)
    joined = "\n".join(texts)
    if not is_row or len(texts) < 2 or not re.search(r"\S{3}|  |\n ", joined):
        return
    note = N_("Cells were read {width} characters wide.")
    for width in range(2, min(_WIDEST_CELL, end // 2 + 1) + 1):
        right = partial(_fixed, width=width, start=start - (start - end) % width, trim=str.lstrip)
        if " " in joined:
            yield Layout(right, note, width)
            yield Layout(partial(_fixed, width=width, start=start, trim=str.rstrip), note, width)
        elif end % width == 0:
            yield Layout(right, note, width)


def after_prompt(text: str, layout: Layout) -> list[str]:
    """What could be a row that follows a prompt. The prompt may or may not end in a space."""
    skips = (1, 0, 2) if layout.has_blanks else (0,)
    ends = [end for end in _ends_of_prose(text) if not text.startswith(" hole", end)]
    return [text[end + skip :] for end in ends for skip in skips]


def before_remark(text: str) -> str:
    """What could be a row that a remark follows."""
    found = _REMARK.search(text)
    return text[: found.start()] if found else ""


def is_caption(text: str) -> bool:
    return _CAPTION.fullmatch(text.strip()[:100]) is not None


def are_alike(text: str, other: str, layout: Layout) -> bool:
    """Rows share their label, and a caption is no packed row with a blank at its end."""
    if layout is LABELLED:
        return label_of(text).endswith(label_of(other))
    if layout.width == 1 and len(text.rstrip()) != len(other.rstrip()):
        return not (is_caption(text) or is_caption(other))
    return True


def label_of(text: str) -> str:
    """A line's leading prose without its numbers: the lines of a trace have the same."""
    return re.sub(r"[\d\s]+", "", text[: max(_ends_of_prose(text), default=0)])


def _ends_of_prose(text: str) -> list[int]:
    """The last few places at which a prompt or a label could end and a row begin."""
    prose = _PROSE.search(text, 0, _LONGEST_PROMPT)
    found = _END_OF_PROSE.finditer(text, prose.start(), _LONGEST_PROMPT) if prose else ()
    return [end.end() for end in found][-3:]
