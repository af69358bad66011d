"""Finding the board that counts among everything a program printed."""

import math
import re
from collections.abc import Iterator

import numpy

from tromino import limits
from tromino.checking.answers import layouts
from tromino.checking.answers.layouts import OTHER_LAYOUTS, PACKED, SEPARATED, Line, Row
from tromino.checking.answers.runs import Run, is_complete, links, runs_in
from tromino.checking.answers.tokens import (
    BLANK,
    FIRST_SYMBOL,
    Expected,
    Symbols,
    counts_up,
    distinct,
    is_lettered,
    likeness,
    usual_holes,
)
from tromino.errors import InputError
from tromino.formats.saved import ragged, run_together
from tromino.language import _
from tromino.model.piece import Grid

_GLUED = re.compile(r"[\dXx-]{4}")
_ELLIPSIS = re.compile(r"\d\.?,? +\.\.\.,? +-?\d")


def find_table(text: list[str], expected: Expected, symbols: Symbols, notes: list[str]) -> Grid:
    """The cells of the last board, as codes. Each guess is added to `notes`."""
    lines = list(layouts.content(text))
    if any("..." in line and "[" in line and _ELLIPSIS.search(line) for _number, line in lines):
        raise InputError(_("NumPy left cells out of this print (...). Print the rows one by one."))
    runs = list(runs_in(lines, SEPARATED, symbols, expected))
    if not _is_settled(runs, lines, expected):
        runs = [*runs, *_other_readings(runs, lines, symbols, expected)]
    boards = _boards([_unfolded(run, expected) for run in _best_readings(runs)], expected)
    if not boards:
        raise InputError(_("No board was found: expected rows with the same number of cells."))
    frames = _frames(_trimmed(boards[-1], expected, symbols), expected)
    run = frames[-1]
    _refuse_run_together(run, lines, expected)
    _refuse_ragged(run, lines, symbols, expected)
    notes += _notes(run, len(boards) + len(frames) - 1, lines)
    return _without_headings(run.codes, notes)


def _is_settled(runs: list[Run], lines: list[Line], expected: Expected) -> bool:
    """Did the plain layout find a whole board, with no room for another after it?"""
    whole = [run for run in runs if len(run.rows) > 3 and is_complete(run.codes.shape, expected)]
    if not whole or (board := whole[-1]).likeness < 0.5:
        return False
    if any(run.stop == board.start and 0 < abs(run.width - board.width) < 3 for run in runs):
        return False  # that may be a row of this board, with a blank in it
    return sum(len(text) for _number, text in lines[board.stop :]) < board.codes.size


def _other_readings(
    plain: list[Run], lines: list[Line], symbols: Symbols, expected: Expected
) -> Iterator[Run]:
    spans = {(run.start, run.stop) for run in plain}
    skipped = max(len(lines) - limits.GUESSED_LINES, 0)
    for layout in OTHER_LAYOUTS:
        for run in runs_in(lines[skipped:], layout, symbols, expected):
            start, stop = run.start + skipped, run.stop + skipped
            # Lines that are one table as they stand need a good reason to be read otherwise.
            if (start, stop) not in spans or run.is_convincing or len(run.rows) == 1:
                yield Run(run.rows, start, stop, layout)


def _best_readings(runs: list[Run]) -> list[Run]:
    """Where layouts disagree about some lines, keep the one that sees the most pieces."""
    taken: set[int] = set()
    kept = []
    for run in sorted(runs, key=_merit, reverse=True):
        if taken.isdisjoint(range(run.start, run.stop)):
            taken.update(range(run.start, run.stop))
            kept.append(run)
    return sorted(kept, key=lambda run: run.start)


def _merit(run: Run) -> tuple[float, int]:
    if len(run.rows) == 1 and (side := math.isqrt(run.width)) ** 2 == run.width > 4:
        return likeness(run.rows[0].cells.reshape(side, side)) * run.width, 1
    # Under a wrong layout a few marks still agree by chance, but only a small share of them.
    return run.cells_in_ls * min(2 * run.likeness, 1), len(run.rows) * (run.layout is not PACKED)


def _unfolded(run: Run, expected: Expected) -> Run:
    """A whole board printed on one line, as rows."""
    last = run.rows[-1]
    side = math.isqrt(len(last.cells))
    shape = expected.shape or (side, side)
    if math.prod(shape) != len(last.cells) or min(shape) < 2 or last.wordy:
        return run
    grid = last.cells.reshape(shape)
    if len(run.rows) == 1:
        fits = likeness(grid) >= 0.5 or (run.layout is SEPARATED and grid.size > 9)
    else:  # one board on each line
        fits = grid.size > 9 and likeness(grid) > 0.75 > 0.5 > run.likeness
    rows = [Row(last.line, cells, wordy=False) for cells in grid]
    return Run(rows, run.stop - 1, run.stop, run.layout) if fits else run


def _boards(runs: list[Run], expected: Expected) -> list[Run]:
    """The runs that are boards, with a board that text or a gap has cut in two joined again."""
    boards: list[Run] = []
    for run in runs:
        if boards and _continues(boards[-1], run, expected):
            first = boards.pop()
            boards.append(Run(first.rows + run.rows, first.start, run.stop, first.layout))
        elif _is_board(run, boards[-1] if boards else None, expected):
            boards.append(run)
    if boards:
        return boards
    tables = [run for run in runs if len(run.rows) > 1 and _could_be_cells(run)]
    return sorted(tables, key=lambda run: run.codes.size)[-1:]


def _could_be_cells(run: Run) -> bool:
    """Two lines of prose of one length are not a packed board."""
    return run.layout is not PACKED or len(distinct(run.codes)) <= run.codes.size // 2 + 1


def _is_board(run: Run, previous: Run | None, expected: Expected) -> bool:
    rows, cols = run.codes.shape
    if rows == 1:  # the start of one more board, cut short
        return _same_columns(previous, run) and cols > 4 and not run.rows[0].wordy
    if previous and 4 * run.codes.size < previous.codes.size and run.likeness < 1:
        return _same_columns(previous, run)
    complete = is_complete((rows, cols), expected) and rows > 3 and _could_be_cells(run)
    like_a_tiling = run.is_convincing if previous else run.likeness >= 0.5
    return like_a_tiling or complete or _same_columns(previous, run)


def _same_columns(one: Run | None, other: Run) -> bool:
    if one is None or one.width != other.width:
        return False
    return (one.layout is PACKED) == (other.layout is PACKED) and (
        other.layout is not PACKED or len(other.rows) > 1
    )


def _continues(first: Run, second: Run, expected: Expected) -> bool:
    if not _same_columns(first, second) or second.rows[0].wordy:
        return False
    if is_complete(first.codes.shape, expected) or is_complete(second.codes.shape, expected):
        return False
    if first.codes.shape != second.codes.shape:
        return first.likeness < 1 or len(second.rows) > 1
    if _is_later_frame(first.codes, second.codes):
        return False
    together = len(first.rows) + len(second.rows), first.width
    return is_complete(together, expected) or not _share_numbers(first.codes, second.codes)


def _is_later_frame(before: Grid, after: Grid) -> bool:
    """Is the second table the first with at most its empty cells changed?"""
    return len(distinct(before[before != after])) <= 1


def _share_numbers(one: Grid, other: Grid) -> bool:
    marks = distinct(other[~usual_holes(other)])
    return 2 * int(numpy.isin(marks, one).sum()) > len(marks)


def _trimmed(run: Run, expected: Expected, symbols: Symbols) -> Run:
    """Drop a title, a footer, an echo or a trace that happens to be as wide as the board."""
    count, cols = run.codes.shape

    def is_caption(edge: int, inner: int) -> bool:
        uncovered = numpy.isin(run.rows[edge].cells, symbols.encode(".0?@")).all()
        apart = 4 * links(run.rows[edge], run.rows[inner]) < run.width
        return run.layout is PACKED and apart and not uncovered

    for start, stop in (1, count), (0, count - 1), (1, count - 1):
        if is_complete((stop - start, cols), expected):
            above = not start or _is_echo(run.rows[0], expected) or is_caption(0, 1)
            if above and (stop == count or is_caption(-1, -2)):
                return run.part(start, stop)
    # A line of a trace has few numbers, so only a 4×4 board can be confused with one.
    if cols == 4 < count and is_complete((4, 4), expected):
        trace, board = run.codes[:-4], run.codes[-4:]
        if likeness(board) == 1 > run.likeness and len(distinct(trace)) > 2 and count % 4:
            return run.part(count - 4, count)
    return run


def _is_echo(row: Row, expected: Expected) -> bool:
    cells = row.cells.tolist()
    hole = list(expected.holes[0]) if expected.holes else None
    return cells[-2:] == hole and all(size == len(cells) for size in cells[:-2])


def _frames(run: Run, expected: Expected) -> list[Run]:
    """Split boards that follow each other with nothing between them."""
    count, cols = run.codes.shape
    height = expected.shape[0] if expected.shape else cols
    if count <= height or count % height or not (expected.shape or cols % 3):
        return [run]
    before, last = run.codes[-2 * height : -height], run.codes[-height:]
    if likeness(run.codes) == 1 > likeness(last):  # one tall board, with pieces across the cut
        return [run]
    if _is_later_frame(before, last) or _share_numbers(before, last):
        return [run.part(start, start + height) for start in range(0, count, height)]
    return [run]


def _refuse_run_together(run: Run, lines: list[Line], expected: Expected) -> None:
    """Numbers that touch: in this board, in rows that are missing from it, or in a later board."""
    digits = int(numpy.count_nonzero(run.codes < FIRST_SYMBOL))
    if run.layout is PACKED and digits > max(run.codes.size // 2, 15) and run.likeness < 0.75:
        raise run_together()

    def glued(texts: list[Line]) -> int:
        found = (text for _number, text in texts if _GLUED.search(text) and len(text) >= run.width)
        return sum(not text.strip("0123456789Xx- \t") for text in found)

    beside = lines[max(run.start - 1, 0) : run.start] + lines[run.stop : run.stop + 1]
    cut_short = run.likeness < 1 and not is_complete(run.codes.shape, expected)
    if (cut_short and run.codes.max() > 9 and run.width > 15 and glued(beside)) or glued(
        lines[run.stop :]
    ) >= len(run.rows) > 2:
        raise run_together()


def _refuse_ragged(run: Run, lines: list[Line], symbols: Symbols, expected: Expected) -> None:
    """A row of the wrong length must not cut a board down to a part that happens to be valid."""
    if is_complete(run.codes.shape, expected):
        return
    *others, longest = sorted(run.rows, key=lambda row: len(row.cells))
    if len(others) > 1 and len(others[0].cells) == len(others[-1].cells) < len(longest.cells):
        raise ragged(longest.line, len(longest.cells), len(others[0].cells))

    def row_at(index: int) -> Row | None:
        for layout in (run.layout, SEPARATED) if 0 <= index < len(lines) else ():
            row = layouts.split_line(lines[index], layout, symbols)
            if row and not row.wordy and max(run.width / 2, 2) < len(row.cells) < 2 * run.width:
                alike = is_lettered(row.cells) == is_lettered(run.codes)
                return row if alike and not counts_up(row.cells) else None
        return None

    for index, further in (run.start - 1, run.start - 2), (run.stop, run.stop + 1):
        near, far = row_at(index), row_at(further)
        if near and (far or run.likeness < 1):
            for row in near, far:
                if row and len(row.cells) != run.width:
                    digits = run.layout is PACKED and not is_lettered(row.cells)
                    raise run_together() if digits else ragged(row.line, len(row.cells), run.width)


def _without_headings(codes: Grid, notes: list[str]) -> Grid:
    """Drop a row and a column that only count 0, 1, 2, ..., as a data frame prints them."""
    letters = codes[0][codes[0] > BLANK]
    is_alphabet = len(distinct(letters)) >= max(codes.shape[1] - 1, 4) and not is_lettered(
        codes[1:]
    )
    top = int(counts_up(codes[0]) or counts_up(codes[0, 1:]) or is_alphabet)
    left = int(counts_up(codes[top:, 0]))
    if top or left:
        notes.append(_("The numbers of the rows or columns were skipped."))
    return codes[top:, left:]


def _notes(run: Run, boards: int, lines: list[Line]) -> list[str]:
    first, last = run.rows[0].line, run.rows[-1].line
    notes = [_(run.layout.note, width=run.layout.width)] if run.layout.note else []
    if boards > 1:
        notes.append(_("There are {n} boards; the last one counts.", n=boards))
    if first == last:
        notes.append(_("The whole board was read from line {line}.", line=first))
    elif run.stop - run.start < len(lines) or len(run.rows) < run.stop - run.start:
        notes.append(
            _(
                "The board is on lines {first} to {last}; other text was ignored.",
                first=first,
                last=last,
            )
        )
    return notes
