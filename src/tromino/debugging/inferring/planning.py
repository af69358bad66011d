"""Inferring a plan: of the readings that fit a program, the one under which it does best.

Each reading is tried on a few sample cases. They show where the board comes out, and what the
labels are. What they do not show is left unset, and the judge then fails nothing on account of it.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from tromino import limits
from tromino.debugging import boards, outputs
from tromino.debugging.boards import LabelledBoard
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.findings import Id
from tromino.debugging.inferring import forms
from tromino.debugging.inferring.first_calls import find_first_calls
from tromino.debugging.inferring.inputs import Experiments, Reading
from tromino.debugging.judge import Judge
from tromino.debugging.plans import Plan
from tromino.judges.templates import Case
from tromino.model.piece import UNCOVERED
from tromino.programs.program import Program
from tromino.programs.traces import Trace

_SAMPLES = [
    *(Case(2, hole) for hole in [(0, 0), (0, 1), (1, 0), (1, 1)]),
    *(Case(4, (1, 2)), Case(8, (2, 5))),
]
_SEEDS = 4
_FEW_LABELS = 8  # the empty value, the hole's mark, and colours or depths; more are numbers
_NUMBER = re.compile(rb"\d+")


class _Sample(NamedTuple):
    trial: Trial
    trace: Trace


class _Candidate(NamedTuple):
    plan: Plan
    samples: list[_Sample]  # the largest is last
    passed: int  # of those

    @property
    def is_whole(self) -> bool:
        return self.plan.convention.takes_side and self.plan.convention.takes_hole

    @property
    def merit(self) -> tuple[object, ...]:
        """Rank it against the others, the weightiest reason first."""
        plan, is_right = self.plan, self.passed == len(self.samples)
        if plan.convention.call:  # a function takes any numbers in any order, so they must work
            return is_right, self.passed, plan.layout.passes_taken, self.is_whole
        return (
            plan.convention.takes_side,
            plan.convention.takes_hole,
            plan.doubt is not None,  # the program reads these numbers, so a form without is short
            plan.is_understood,
            self.passed / len(self.samples),
        )


def infer_plan(experiments: Experiments, stated: Convention | None = None) -> Plan | None:
    """Return None if no form leads to a board. The form of `stated` is tried first."""
    program, outline = experiments.program, experiments.program.outline
    first = [_form_of(stated)] if stated else []
    best = _best_of([*first, *forms.for_start(outline)], experiments, stated)
    has_begun = any(trace.written or trace.is_cut_short for trace in experiments.started)
    if experiments.was_traced and not (best or has_begun):
        best = _best_of(forms.for_call(outline), experiments, None)
        best = best if best and best.plan.is_understood else None
    if experiments.is_traced and not best and any(map(_is_stopped_by_us, experiments.started)):
        return infer_plan(Experiments(program, is_traced=False), stated)
    return best and _with_own_cases(best, program)


def _form_of(stated: Convention) -> Convention:
    counting = stated.counting
    return stated.renamed({"side": "s", "k": "s", counting.one: "a", counting.other: "b"})


def _is_stopped_by_us(trace: Trace) -> bool:
    return bool(trace.calls) and (
        trace.run.ending == "timeout" or trace.run.error_kind in ("stack", "ours")
    )


def _best_of(
    candidates: Iterable[Convention], experiments: Experiments, stated: Convention | None
) -> _Candidate | None:
    found: list[_Candidate] = []
    for form in dict.fromkeys(candidates):
        is_shorter = not {"s", "a"} <= form.fields and not form.call
        if is_shorter and any(candidate.is_whole for candidate in found):
            continue  # it can do no better, and a program left without a size may run long
        readings = sorted(experiments.readings(form), key=lambda one: one.convention != stated)
        found += [_tried(reading, experiments) for reading in readings]
        if experiments.is_worn_out or any(map(_is_enough, found)):
            break
    return max(found, key=lambda candidate: candidate.merit, default=None)


def _is_enough(candidate: _Candidate) -> bool:
    """Return True if no later form could fit the program better."""
    lacked_input = any(sample.trace.lacked_input for sample in candidate.samples)
    has_all_it_reads = not (lacked_input or candidate.plan.convention.call)
    return candidate.is_whole and (candidate.passed == len(candidate.samples) or has_all_it_reads)


def _tried(reading: Reading, experiments: Experiments) -> _Candidate:
    plan = Plan(
        reading.convention,
        own_side=reading.own_side,
        is_understood=not (reading.has_idle_field or reading.has_strange_field),
        doubt=Id.STRANGE_INPUT() if reading.has_strange_field else None,
        seen_side=reading.seen_side,
        room=reading.room or float("inf"),
        function=reading.function,
        layout=reading.layout,
    )
    cases = [case for case in _SAMPLES if case.side <= reading.seen_side]
    trials = map(plan.unchanged_trial, [Case(plan.own_side, (1, 2))] if plan.own_side else cases)
    tracer = Judge(experiments.program, plan)
    samples = [_Sample(trial, tracer.trace(trial)) for trial in dict.fromkeys(trials)]
    plan = _with_board(plan, samples, draws=experiments.program.outline.draws)
    judge = Judge(experiments.program, plan)
    passed = sum(bool(judge.on_trace(*sample)) for sample in samples)
    lacks_input = not plan.convention.takes_hole and any(
        _lacks_input(sample, experiments.program) for sample in samples
    )
    # Nothing says what its author would pass to a function, unless some case then works.
    if lacks_input or (plan.convention.call and not (passed and plan.convention.takes_hole)):
        plan = replace(plan, is_understood=False)
    return _Candidate(plan, samples, passed)


def _lacks_input(sample: _Sample, program: Program) -> bool:
    (_case, feed), trace = sample
    if trace.calls:
        return trace.lacked_input
    if trace.run.ran_out_of_input or not feed.stdin:
        return trace.run.ran_out_of_input
    # With no trace, a read that failed shows only in that more input makes a difference.
    with_more = program.run(feed._replace(stdin=feed.stdin + "1\n1\n"))
    return (with_more.ending, with_more.stdout) != (trace.run.ending, trace.run.stdout)


def _with_board(plan: Plan, samples: list[_Sample], *, draws: bool) -> Plan:
    """Find where the board comes out: in memory, in the output, or both."""
    in_memory = [plan.layout.board(trace, trial.case) for trial, trace in samples]
    trial, trace = samples[-1]
    board, output = in_memory[-1], trace.output[trace.printed_at_call :]
    is_shown = bool(trace.written) and outputs.shows_some_way(output, board)
    tables = [] if is_shown else list(filter(None, map(_whole_table, samples)))
    has_table = is_shown or any(len(table.grid) == len(board.grid) for table in tables)
    draws = draws or bool(trace.run.stubs) or b"\x1b[" in output
    table = board if is_shown else _whole_table(samples[-1])
    shows_more = draws or _has_more_lines(output, table, counts_rows=True)
    is_plain = has_table and not (draws or _has_more_lines(output, table, counts_rows=False))
    is_full = any((one.grid == UNCOVERED).sum() <= 1 for one in in_memory)
    # An array that is never filled, and has one label, may only note which cells are taken.
    may_be_notes = not is_full and len(set(trace.written.values())) < 2
    is_misread = not is_shown and any(map(_is_right_only_in_output, samples, in_memory))
    keeps_board = not is_misread and _holds_pieces(in_memory, is_plain=is_plain and is_shown)
    is_garbled = not is_shown and _is_garbled(samples[-1], board)
    prints: Literal["board", "pieces", ""] = ""
    if _lists_pieces(samples):
        prints = "pieces"
    elif is_shown or is_garbled or (has_table and _holds_pieces(tables, is_plain=is_plain)):
        prints = "board"
    return replace(
        plan,
        keeps_board=keeps_board and not (may_be_notes and shows_more and not is_shown),
        prints=prints,
        must_print=is_garbled and not outputs.on_output(trace.output, trial.case),
        repeats_labels=_only_repeats_labels(table or board),
        shows_more=shows_more,
        has_few_labels=len((table or board).labels) <= _FEW_LABELS,
    )


def _is_garbled(sample: _Sample, board: LabelledBoard) -> bool:
    """Return True if the board in memory is right, but the table printed after it is wrong."""
    if not boards.verdict_on_board(board):
        return False
    trial, trace = sample
    table = outputs.printed_table(trace.output[trace.printed_at_return :], trial.case)
    return table is not None and outputs.garbles(table, board)


def _is_right_only_in_output(sample: _Sample, in_memory: LabelledBoard) -> bool:
    """Return True if the output has pieces that the array lacks, which then is not its board."""
    if boards.verdict_on_board(in_memory) or boards.only_labels_meet(in_memory):
        return False
    return sample.trial.case.side > 2 and bool(
        outputs.on_output(sample.trace.output, sample.trial.case)
    )


def _whole_table(sample: _Sample) -> LabelledBoard | None:
    (case, _feed), trace = sample
    table = outputs.printed_table(trace.output[trace.printed_at_call :], case)
    return table if table and table.grid.shape == (case.side, case.side) else None


def _holds_pieces(found: list[LabelledBoard], *, is_plain: bool) -> bool:
    """Return True if these are boards of pieces, and not of glyphs, pixels or notes.

    A table of numbers that is all that a program prints is one, however wrong it is.
    """
    has_numbers = all(board.has_only_numbers for board in found)
    return (is_plain and has_numbers) or any(map(boards.is_mostly_pieces, found))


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


def _lists_pieces(samples: list[_Sample]) -> bool:
    """Return True if a list was right on a larger board, or in all four ways on 2×2."""
    sides = [
        trial.case.side
        for trial, trace in samples
        if outputs.on_pieces(trace.output[trace.printed_at_call :], trial.case)
    ]
    return max(sides, default=0) > 2 or len(sides) == 4


def _only_repeats_labels(board: LabelledBoard) -> bool:
    """Return True if some pieces have the same label, and nothing else is amiss."""
    grid = board.with_hole()
    has_fewer_labels = len(set(grid[grid > 0].tolist())) < grid.size // 3
    return has_fewer_labels and boards.only_labels_meet(board)


def _has_random_labels(seeded: list[Trace]) -> bool:
    """Return True if the seed changes the first label, and also how often each label is used."""
    first_labels = {trace.writes[0].text for trace in seeded if trace.writes}
    all_labels = {tuple(sorted(trace.written.values())) for trace in seeded}
    return len(first_labels) > 1 and len(all_labels) > 1


def _with_own_cases(candidate: _Candidate, program: Program) -> Plan:
    """Run the largest sample with other seeds, and find how to give the cases that are left."""
    plan, (trial, trace) = candidate.plan, candidate.samples[-1]
    judge, layout = Judge(program, plan), plan.layout
    board = (
        layout.board(trace, trial.case) if trace.written else _whole_table(_Sample(trial, trace))
    )
    may_repeat = board is not None and _only_repeats_labels(board)
    if candidate.is_whole and not may_repeat:
        return plan
    trials = [trial._replace(feed=trial.feed._replace(seed=seed)) for seed in range(_SEEDS)]
    is_small = trial.case.side <= limits.TRACE_SIDE
    own_runs = [(one, judge.trace(one, full=is_small)) for one in trials]
    if board and may_repeat:
        is_random = _has_random_labels([trace for _trial, trace in own_runs])
        plan = replace(plan, has_palette=is_random or boards.has_labels_in_turn(board))
    if candidate.is_whole:
        return plan
    holes = {layout.hole(trace, one.case) for one, trace in own_runs}
    edges = layout.first, layout.first + trial.case.side - 1
    corners = {(row, col) for row in edges for col in edges}
    stepwise = own_runs[0][1]
    sides = {box[2] for call in stepwise.calls if (box := layout.box(call.numbers))}
    plan = replace(
        plan,
        has_random_hole=len(holes) > 1 or holes == {None},
        may_need_corner=holes <= corners and not layout.passes_taken,
        smallest_side=4 if min(sides, default=2) == 4 else 2,
        room=float("inf") if program.can_grow else plan.room,
    )
    if plan.own_side and not program.can_grow:
        plan = replace(plan, room=max(trace.room, plan.own_side + layout.first))
    if not trace.calls:
        return plan
    return replace(plan, first_calls=find_first_calls(program, plan, own_runs, stepwise))
