"""Where a program's board comes out, and what its labels are, as its sample runs show.

An array or a printed table need not be the board. It may note which cells are taken, or hold the
pixels of a drawing. A program is failed on one only if the samples show that it holds pieces.
"""

import re
from dataclasses import replace
from typing import Literal

from tromino.debugging import boards, outputs
from tromino.debugging.boards import LabelledBoard
from tromino.debugging.plans import Plan, Sample
from tromino.model.piece import UNCOVERED

_FEW_LABELS = 8  # the empty value, the hole's mark, and colours or depths; more are numbers
_NUMBER = re.compile(rb"\d+")


def with_display(plan: Plan, samples: list[Sample], *, draws: bool) -> Plan:
    """Fill in what a plan says of the board and its labels. The largest sample is last."""
    display = _Display(plan, samples, draws=draws)
    return replace(
        plan,
        keeps_board=display.keeps_board(),
        prints=display.prints(),
        must_print=display.is_garbled and not _prints_a_tiling(samples[-1]),
        shows_more=display.shows_more,
        repeats_labels=_only_repeats_labels(display.board),
        has_few_labels=len(display.board.labels) <= _FEW_LABELS,
    )


def has_palette(plan: Plan, largest: Sample, seeded: list[Sample]) -> bool:
    """Return True if the labels come at random, or start again when they run out."""
    first_labels = {trace.writes[0].text for _trial, trace in seeded if trace.writes}
    all_labels = {tuple(sorted(trace.written.values())) for _trial, trace in seeded}
    is_random = len(first_labels) > 1 and len(all_labels) > 1
    return is_random or boards.has_labels_in_turn(_Display(plan, [largest], draws=False).board)


class _Display:
    def __init__(self, plan: Plan, samples: list[Sample], *, draws: bool) -> None:
        self.samples = samples
        self.in_memory = [plan.layout.board(trace, trial.case) for trial, trace in samples]

        # The rest is about the largest sample.
        trace, board = samples[-1].trace, self.in_memory[-1]
        output = trace.output_from_call
        self.prints_memory = bool(trace.written) and outputs.shows_some_way(output, board)
        self.is_garbled = not self.prints_memory and _is_garbled(samples[-1], board)
        self.table = board if self.prints_memory else _whole_table(samples[-1])
        self.board = self.table or board

        draws = draws or bool(trace.run.stubs) or b"\x1b[" in output
        self.shows_more = draws or _has_more_lines(output, self.table, counts_rows=True)
        self.has_only_tables = not (draws or _has_more_lines(output, self.table, counts_rows=False))

    def keeps_board(self) -> bool:
        """Return True if the array that the recursion writes on holds its pieces."""
        if self.prints_memory:
            return _holds_pieces(self.in_memory, is_all_it_shows=self.has_only_tables)
        if any(map(_is_right_only_in_output, self.samples, self.in_memory)):
            return False
        # An array that is never filled, and has one label, may only note which cells are taken.
        is_filled = any((board.grid == UNCOVERED).sum() <= 1 for board in self.in_memory)
        has_one_label = len(set(self.samples[-1].trace.written.values())) < 2
        if has_one_label and self.shows_more and not is_filled:
            return False
        return _holds_pieces(self.in_memory, is_all_it_shows=False)

    def prints(self) -> Literal["board", "pieces", ""]:
        if _lists_pieces(self.samples):
            return "pieces"
        if self.prints_memory or self.is_garbled:
            return "board"
        tables = list(filter(None, map(_whole_table, self.samples)))
        reaches_largest = any(len(table.grid) == len(self.board.grid) for table in tables)
        if reaches_largest and _holds_pieces(tables, is_all_it_shows=self.has_only_tables):
            return "board"
        return ""


def _prints_a_tiling(sample: Sample) -> bool:
    return bool(outputs.on_output(sample.trace.output, sample.trial.case))


def _is_garbled(sample: Sample, in_memory: LabelledBoard) -> bool:
    """Return True if the board in memory is right, but the table printed after it is wrong."""
    if not boards.verdict_on_board(in_memory):
        return False
    table = outputs.printed_table(sample.trace.output_from_return, sample.trial.case)
    return table is not None and outputs.garbles(table, in_memory)


def _is_right_only_in_output(sample: Sample, in_memory: LabelledBoard) -> bool:
    """Return True if the output has pieces that the array lacks, which then is not its board."""
    if boards.verdict_on_board(in_memory) or boards.only_labels_meet(in_memory):
        return False
    return sample.trial.case.side > 2 and _prints_a_tiling(sample)


def _whole_table(sample: Sample) -> LabelledBoard | None:
    case = sample.trial.case
    table = outputs.printed_table(sample.trace.output_from_call, case)
    return table if table and table.grid.shape == (case.side, case.side) else None


def _holds_pieces(tables: list[LabelledBoard], *, is_all_it_shows: bool) -> bool:
    """Return True if these are boards of pieces, and not of glyphs, pixels or notes.

    A table of numbers that is all that a program shows is one, however wrong it is.
    """
    has_numbers = all(table.has_only_numbers for table in tables)
    return (is_all_it_shows and has_numbers) or any(map(boards.is_mostly_pieces, tables))


def _has_more_lines(output: bytes, table: LabelledBoard | None, *, counts_rows: bool) -> bool:
    """Return True if the output has enough lines, beside its table, to show pieces another way.

    With `counts_rows`, one such way is to print the board again after each piece.
    """
    lines = [line for line in output.splitlines() if line.strip(b" \t+-=|_*")]
    if table is None:
        return len(lines) > 1
    side = len(table.grid)
    rows = sum(len(_NUMBER.findall(line)) == side for line in lines) if side > 2 else 0
    is_begun = (table.grid != UNCOVERED).sum() > 1
    others = len(lines) - (side if counts_rows else max(side, rows))
    return others >= (side**2 // 3 if is_begun else side)


def _lists_pieces(samples: list[Sample]) -> bool:
    """Return True if a list was right on a larger board, or in all four ways on 2×2."""
    sides = [
        trial.case.side
        for trial, trace in samples
        if outputs.on_pieces(trace.output_from_call, trial.case)
    ]
    return max(sides, default=0) > 2 or len(sides) == 4


def _only_repeats_labels(board: LabelledBoard) -> bool:
    """Return True if some pieces have the same label, and nothing else is wrong."""
    grid = board.with_hole()
    has_fewer_labels = len(set(grid[grid > 0].tolist())) < grid.size // 3
    return has_fewer_labels and boards.only_labels_meet(board)
