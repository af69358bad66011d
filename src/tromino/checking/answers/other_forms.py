"""Output that is no grid of pieces: lists of their cells are read, and the rest is named."""

import itertools
import re

import numpy

from tromino import limits
from tromino.checking.answers.blocks import Block
from tromino.checking.answers.marks import Answer, answer_of
from tromino.checking.answers.tokens import BLANK, Expected, Symbols, distinct
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import require_region_size
from tromino.model.piece import Cell, Grid, first_cells

Listed = list[list[Cell]]
"""The three cells of each piece."""

_PAIR = re.compile(r"[(\[] ?(-?[0-9]{1,9}) ?[, ] ?(-?[0-9]{1,9}) ?[)\]]")
_SOURCE = re.compile(
    r"(?:def|class|public|void|int) [\w ]{1,99}[({:]|#include|import \w|from \w+ import"
)
_ORIENTATION = re.compile(r"[ULTBD][LR]|[LR][UDTB]|[NS][EW]|[↖↗↘↙◤◥◢◣]")
_OUTLINE = re.compile(r"[\s_|+\u2500-\u257f-]*+")


class OtherFormError(InputError):
    """The text is in a form that `check` does not read, but a judge or `debug` does."""

    def __init__(self, message: str, judge: str | None = None) -> None:
        super().__init__(message)
        self.judge = judge  # None for source code


def take_pieces(lines: list[str]) -> tuple[Listed, list[str]]:
    """The last list of pieces as (row, col) three times, and the text without such lines."""
    found = {}
    for index, line in enumerate(lines):
        pairs = _PAIR.findall(line) if "(" in line or "[" in line else []
        if len(pairs) == 3 or (len(pairs) % 3 == 0 and pairs and re.search(r"[(\[]{3}", line)):
            cells = [(int(row), int(col)) for row, col in pairs]
            found[index] = [cells[at : at + 3] for at in range(0, len(cells), 3)]
    if len(found) == 1 and re.search(r"(?<![(\[])[(\[]{2}-?\d", lines[min(found)]):
        return [], lines  # a 3×2 grid as a nested list
    runs = itertools.groupby(enumerate(found), lambda item: item[1] - item[0])
    lists = [[piece for _at, index in run for piece in found[index]] for _key, run in runs]
    together = list(itertools.chain(*lists))
    # Lists that cover no cell twice are one list, with a trace in between.
    is_one = len({cell for piece in together for cell in piece}) == 3 * len(together)
    rest = ["" if index in found else line for index, line in enumerate(lines)] if found else lines
    return together if is_one or len(lists[-1]) == 1 else lists[-1], rest


def pieces_in_rows(block: Block, expected: Expected) -> Listed:
    """A table with six numbers for each piece of a board, which mostly name three close cells."""
    codes = block.codes
    if block.cols != 6 or codes.shape == expected.shape or not _side_for(block.rows, expected):
        return []
    cells = codes.reshape(-1, 3, 2)
    is_box = (numpy.ptp(cells, axis=1) == 1).all(axis=1)
    if codes.max() > limits.RECTANGLE_SIDE or 4 * is_box.sum() < 3 * block.rows:
        return []
    return [[(row, col) for row, col in piece] for piece in cells.tolist()]


def answer_from_pieces(listed: Listed, expected: Expected) -> Answer:
    cells = numpy.array(listed)
    first = int(cells.min() >= 1)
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
    block: Block, lines: list[str], symbols: Symbols, expected: Expected
) -> None:
    """A table that is no grid of pieces is unknown, not wrong."""
    last_source = max((n for n, line in enumerate(lines, 1) if _SOURCE.match(line)), default=0)
    if last_source and (block.codes.size < 16 or last_source > block.span[0]):
        raise no_board(lines)
    if block.codes.shape != expected.shape and _lists_elbows(block.codes, expected):
        message = _(
            "This looks like an elbow and a gap for each piece, as the judge {judge} wants.",
            judge="luogu-p1228",
        )
        raise OtherFormError(message, "luogu-p1228")
    marks = distinct(block.codes[:64])
    texts = {symbols.text(code) for code in marks[marks > BLANK].tolist()}
    if (
        len(set(filter(_ORIENTATION.fullmatch, texts))) >= max(len(marks) - 2, 1) > 0
        and len(marks) <= 6
        and (len(marks) > 3 or block.codes.size == 4)
    ):
        raise InputError(
            _(
                "The cells seem to name orientations, such as UL, which do not say where a piece "
                "ends. Print each piece's number instead."
            )
        )
    if texts and texts <= set("bpqd|-") and texts & set("|-") and texts & set("bpqd"):
        raise _staircase()


def no_board(lines: list[str]) -> InputError:
    """What text without a board looks like."""
    filled = [line for line in lines if line.strip()]
    if any(map(_SOURCE.match, filled)):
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
        return max(expected.shape) * (expected.shape[0] * expected.shape[1] // 3 == pieces)
    area = 3 * pieces + 1
    return 1 << area.bit_length() // 2 if area.bit_count() == 1 else 0


def _lists_elbows(codes: Grid, expected: Expected) -> bool:
    side, first = _side_for(len(codes), expected), int(expected == Expected())
    if codes.shape[1] != 3 or not side:
        return False
    elbows, gaps = codes[:, :2], distinct(codes[:, 2])
    on_board = elbows.min() >= first and elbows.max() <= side
    names_gaps = 2 < len(gaps) <= 4 and bool(((gaps >= first) & (gaps <= 4) | (gaps > BLANK)).all())
    return bool(on_board and names_gaps) and len(numpy.unique(elbows, axis=0)) == len(codes)
