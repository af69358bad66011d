"""Output that is no grid of pieces: lists of their cells are read, and the rest is named."""

import itertools
import re

import numpy

from tromino import limits
from tromino.checking.answers.expected import Expected
from tromino.checking.answers.marks import Answer, answer_of
from tromino.errors import InputError
from tromino.formats.tables.grouping import Table
from tromino.formats.tables.symbols import BLANK, Symbols, distinct
from tromino.language import _
from tromino.model.board import require_region_size
from tromino.model.piece import Cell, Grid, first_cells

Listed = list[list[Cell]]
"""The three cells of each piece."""

_PAIR = re.compile(r"[(\[]\s*+(-?[0-9]{1,9})[,\s]++(-?[0-9]{1,9})\s*+[)\]]")
_LIST_OF_PAIRS = re.compile(r"[(\[{]\s*[(\[]\s*-?\d")
_LIST_OF_TRIPLES = re.compile(r"[)\]]\s*[)\]}],\s*[(\[{]\s*[(\[]")
_SOURCE = re.compile(
    r"(?:def|class|public|void|int) [\w ]{1,99}[({:]|#include|import \w|from \w+ import"
    r"|print\(|for \w+ in .{1,99}:|\w+ = .{0,99}input\("
)
# In source code, one of these stands on or below a board: a comment's sign, or more code.
_STILL_SOURCE = re.compile(r"\"\"\"|'''|\*/|^\s*(?://|# |return\b|print\w*\()|[)}\]];\s*$")
_ORIENTATION = re.compile(r"[ULTBD][LR]|[LR][UDTB]|[NS][EW]|[↖↗↘↙◤◥◢◣]")
_OUTLINE = re.compile(r"[\s_|+\u2500-\u257f-]*+")


class OtherFormError(InputError):
    """The text is in a form that `check` does not read, but a judge or `debug` does."""

    def __init__(self, message: str, judge: str | None = None) -> None:
        super().__init__(message)
        self.judge = judge  # None for source code


def take_pieces(texts: list[str], expected: Expected) -> tuple[Listed, list[str]]:
    """The last list of pieces as (row, col) three times, and the text without such lines."""
    found = {index: pieces for index, text in enumerate(texts) if (pieces := _pieces_in(text))}
    doubtful = [index for index, pieces in found.items() if len(pieces) > 1 or len(found) == 1]
    for index in doubtful:
        if _is_two_columns(texts[index], found[index], expected):
            del found[index]
    runs = itertools.groupby(enumerate(found), lambda item: item[1] - item[0])
    lists = [[piece for _at, index in run for piece in found[index]] for _key, run in runs]
    together = list(itertools.chain(*lists))
    # Lists that cover no cell twice are one list, with a trace in between.
    is_one = len({cell for piece in together for cell in piece}) == 3 * len(together)
    rest = texts.copy()
    for index in found:
        rest[index] = "\n" * texts[index].count("\n")  # the other lines keep their numbers
    return together if is_one or len(lists[-1]) == 1 else lists[-1], rest


def _pieces_in(text: str) -> Listed:
    pairs = _PAIR.findall(text) if "(" in text or "[" in text else []
    if len(pairs) % 3:
        return []
    cells = [(int(row), int(col)) for row, col in pairs]
    return [cells[at : at + 3] for at in range(0, len(cells), 3)]


def _is_two_columns(text: str, pieces: Listed, expected: Expected) -> bool:
    """A list of pairs that are not grouped in threes could be the rows of a narrow board."""
    if not _LIST_OF_PAIRS.search(text) or _LIST_OF_TRIPLES.search(text):
        return False
    if len(pieces) == 1 or (3 * len(pieces), 2) == expected.shape:
        return True
    return not _could_be_pieces(numpy.array(pieces), expected)


def pieces_in_rows(table: Table, expected: Expected) -> Listed:
    """A table with six numbers for each piece."""
    if table.cols != 6 or table.codes.shape == expected.shape:
        return []
    cells = table.codes.reshape(-1, 3, 2)
    if not _could_be_pieces(cells, expected):
        return []
    return [[(row, col) for row, col in piece] for piece in cells.tolist()]


def _could_be_pieces(cells: Grid, expected: Expected) -> bool:
    """Are there as many triples as a board has pieces, and are most of them close together?"""
    if not _side_for(len(cells), expected) or cells.max() > limits.RECTANGLE_SIDE:
        return False
    is_in_a_box = (numpy.ptp(cells, axis=1) == 1).all(axis=1)
    return bool(is_in_a_box.mean() >= 3 / 4)


def answer_from_pieces(listed: Listed, expected: Expected) -> Answer:
    cells = numpy.array(listed)
    first = 1 if cells.min() >= 1 else 0
    cells -= first
    if cells.min() < 0:
        raise InputError(_("A piece is listed with a negative row or column."))
    rows, cols = numpy.maximum(cells.max(axis=(0, 1)) + 1, expected.shape or 0).tolist()
    require_region_size(rows, cols)
    where = cells[..., 0], cells[..., 1]
    codes, layers = numpy.zeros((2, rows, cols), numpy.int64)
    codes[where] = numpy.arange(1, len(cells) + 1)[:, None]
    numpy.add.at(layers, where, 1)
    empty, due = codes == 0, expected.mask_of_holes(codes.shape)
    holes = empty if empty.sum() == 1 else empty & due
    note = _("Each piece was read as three cells, row first, counted from {first}.", first=first)
    answer = answer_of(codes, holes, empty & ~holes, Symbols(), lettered=False)
    return answer._replace(notes=[note], guessed_holes=True, overlaps=first_cells(layers > 1))


def refuse_other_forms(
    table: Table, lines: list[str], symbols: Symbols, expected: Expected
) -> None:
    """A table that is no grid of pieces is unknown, not wrong."""
    if _is_in_source(table, lines):
        raise no_board(lines)
    if table.codes.shape != expected.shape and _lists_elbows(table.codes, expected):
        message = _(
            "This looks like an elbow and a gap for each piece, as the judge {judge} wants.",
            judge="luogu-p1228",
        )
        raise OtherFormError(message, "luogu-p1228")
    marks = distinct(table.codes[:64])
    texts = {symbols.text(code) for code in marks[marks > BLANK].tolist()}
    if (
        len(set(filter(_ORIENTATION.fullmatch, texts))) >= max(len(marks) - 2, 1) > 0
        and len(marks) <= 6
        and (len(marks) > 3 or table.codes.size == 4)
    ):
        raise InputError(
            _(
                "The cells seem to name orientations, such as UL, which do not say where a piece "
                "ends. Print each piece's number instead."
            )
        )
    if texts and texts <= set("bpqd|-") and texts & set("|-") and texts & set("bpqd"):
        raise _staircase()


def has_source(lines: list[str]) -> bool:
    return any(map(_SOURCE.match, lines))


def _is_in_source(table: Table, lines: list[str]) -> bool:
    """An array in a program, or a sample in its comments. Output pasted below one is read."""
    if not has_source(lines):
        return False
    from_table = lines[table.span[0] - 1 :]
    goes_on = any(_SOURCE.match(line) or _STILL_SOURCE.search(line) for line in from_table)
    return goes_on or table.codes.size < 16


def no_board(lines: list[str]) -> InputError:
    """What text without a board looks like."""
    filled = [line for line in lines if line.strip()]
    if has_source(filled):
        return OtherFormError(_("This looks like a program's source, not like what it printed."))
    if len(filled) == 1 and filled[0].endswith((".txt", ".csv", ".json", ".npy")):
        return InputError(_("This is the name of a file. Give its contents instead."))
    if len(filled) > 1 and all(re.fullmatch(r"[bpqd|-]+\s*", line) for line in filled):
        return _staircase()
    if sum(bool(_OUTLINE.fullmatch(line)) and "|" in line.replace("│", "|") for line in filled) > 1:
        return InputError(
            _("This looks like outlines with nothing in them. Print each piece's number instead.")
        )
    return InputError(_("No board was found: expected rows with the same number of cells."))


def _staircase() -> OtherFormError:
    message = _(
        "This looks like elbows with their arms, as the judge {judge} wants.", judge="boj-20123"
    )
    return OtherFormError(message, "boj-20123")


def _side_for(pieces: int, expected: Expected) -> int:
    """The longer side of a board that takes so many pieces, or 0."""
    if expected.shape:
        rows, cols = expected.shape
        return max(rows, cols) if rows * cols // 3 == pieces else 0
    area = 3 * pieces + 1
    return 1 << area.bit_length() // 2 if area.bit_count() == 1 else 0


def _lists_elbows(codes: Grid, expected: Expected) -> bool:
    side, first = _side_for(len(codes), expected), 1 if expected == Expected() else 0
    if codes.shape[1] != 3 or not side:
        return False
    elbows, gaps = codes[:, :2], distinct(codes[:, 2])
    on_board = elbows.min() >= first and elbows.max() <= side
    names_gaps = 2 < len(gaps) <= 4 and bool(((gaps >= first) & (gaps <= 4) | (gaps > BLANK)).all())
    return bool(on_board and names_gaps) and len(numpy.unique(elbows, axis=0)) == len(codes)
