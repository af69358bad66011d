"""Learning a program's habits: from its traces or, where those show too little, from its print."""

import itertools
from collections import Counter, defaultdict
from dataclasses import replace

from tromino import limits
from tromino.debugging import prints
from tromino.debugging.boards import Labels, find_labels, on_board
from tromino.debugging.convention import Convention
from tromino.debugging.discovery import Discovery, Experiments
from tromino.debugging.habits import Habits, Overprint
from tromino.debugging.memory_layout import Layout, TracedCase, traced_case
from tromino.debugging.roles import Taken
from tromino.judges.templates import Case
from tromino.model.piece import Cell
from tromino.programs.program import Program
from tromino.programs.runs import Feed
from tromino.programs.traces import Trace


def learn(experiments: Experiments, stated: Convention | None = None) -> Habits | None:
    """None if no experiment showed a side."""
    habits = habits_by(experiments, stated)
    # A run is traced only to the end of its first call. The print may show more than that did.
    is_poor = not (habits and habits.can_be_judged and habits.is_sure)
    if is_poor and any(trace.has_returned for trace in experiments.traces):
        by_print = habits_by(Experiments(experiments.program, by_print=True), stated)
        return by_print if by_print and by_print.prints and by_print.is_sure else habits
    return habits


def habits_by(experiments: Experiments, stated: Convention | None = None) -> Habits | None:
    discovered = experiments.discover(stated)
    return _habits_of(experiments.program, discovered) if discovered.probes else None


def _habits_of(program: Program, found: Discovery) -> Habits:
    """From runs of the program as it is, on side 8 if it can be given that."""
    convention, layout = found.convention, found.layout
    rooms = [probe.trace.room for probe in found.probes if probe.trace.room]
    has_one_room = len(set(rooms)) == 1 and len({p.side for p in found.probes if p.trace.room}) > 1
    # No one writes a program for 2×2 alone, so an array of that size is something else.
    room = rooms[0] if has_one_room and rooms[0] >= 4 and not found.own_side else 0
    side = max(probe.side for probe in found.probes if not 0 < room < layout.first + probe.side)
    case = convention.case(side, (side // 2 - 1, side - 2))
    traces = [_trace(program, convention.trial(case, seed).feed, found) for seed in range(3)]
    stepwise = _trace(program, convention.trial(case).feed, found, full=side <= limits.TRACE_SIDE)
    traced_cases = [traced_case(trace, layout, case) for trace in traces]
    traced, mark = traced_cases[0], layout.mark(traces[0], side)
    habits = Habits(
        convention,
        layout,
        traces[0].function or next((p.trace.function for p in found.probes if p.trace.calls), ""),
        found.own_side,
        room,
        side,
        _smallest_side(found.probes[-1].trace, layout),
        draws_hole=len({other.hole for other in traced_cases}) > 1 or not traces[0].calls,
        marks_hole=mark is not None,
        mark_line=traces[0].mark_lines.get(mark) if mark else None,
        taken=(layout.roles and layout.roles.taken) or _numbers_of_hole(traced_cases),
        can_grow=program.can_grow,
        has_strange_input=found.has_strange_size or "a" in convention.fields,
        labels=find_labels(traced, stepwise, are_random=_has_random_labels(traced_cases)),
    )
    habits = _with_evidence(habits, traced, found)
    return replace(habits, is_sure=_is_sure(habits, found), overprint=_overprint(found))


def _trace(program: Program, feed: Feed, found: Discovery, *, full: bool = False) -> Trace:
    return (found.is_traced and program.trace(feed, full=full)) or Trace(program.run(feed))


def _smallest_side(trace: Trace, layout: Layout) -> int:
    """A program whose base case is 4×4 never claimed to tile 2×2."""
    boxes = [layout.box(call.numbers) for call in trace.calls]
    least = min((box[2] for box in boxes if box), default=2)
    return 4 if least == 4 else 2


def _numbers_of_hole(traced_cases: list[TracedCase]) -> Taken | None:
    """Where the calls do not tell: the first call's only two numbers that are always the hole's."""
    seen = [traced for traced in traced_cases if traced.trace.calls and traced.is_hole_seen]
    if not seen:
        return None
    layout = seen[0].layout
    used = layout.roles.shape.names if layout.roles else set()
    names = [name for name in seen[0].trace.calls[0].numbers if name not in used]

    def is_always_the_holes(name: str, axis: int) -> bool:
        return all(traced.trace.calls[0].numbers.get(name) == traced.hole[axis] for traced in seen)

    rows = [name for name in names if is_always_the_holes(name, 0)]
    cols = [name for name in names if is_always_the_holes(name, 1)]
    if len(rows) == 2 and rows == cols:  # its hole is on the diagonal; the row usually comes first
        rows, cols = rows[:1], cols[1:]
    is_clear = len(rows) == len(cols) == 1 and rows != cols
    return Taken(rows[0], cols[0], layout.first) if is_clear else None


def _has_random_labels(traced_cases: list[TracedCase]) -> bool:
    """Another seed may move the hole, but a counter would still give each label as often."""
    counts = [Counter(traced.trace.written.values()) for traced in traced_cases]
    return all(one != other for one, other in itertools.combinations(counts, 2))


def _with_evidence(habits: Habits, traced: TracedCase, found: Discovery) -> Habits:
    """Whether the array that was traced is its board, and what its print holds."""
    trace, case = traced.trace, Case(traced.side, None)
    texts = traced.layout.texts(trace, traced.side)
    printed = prints.on_output(trace.run.stdout, case)
    is_shown = prints.shows(trace, traced.layout.turned(texts))
    has_board = is_shown or prints.has_board(printed, traced.side)
    is_right = bool(trace.written and on_board(traced, habits.labels))
    if prints.on_pieces(trace.run.stdout, case):
        habits = replace(habits, prints="pieces")
    elif (
        has_board
        or prints.lacks_an_edge(printed, traced.side)
        or (is_right and prints.contradiction(trace, texts) is not None)
    ):
        habits = replace(habits, prints="board")
    if _only_notes_cells(trace, has_board=has_board):
        return replace(habits, labels=Labels("cells"), keeps_board=True)
    is_finished_later = bool(printed and trace.rewritten - {traced.hole})
    if is_right or (is_shown and not is_finished_later):
        return replace(habits, keeps_board=True)
    if printed or habits.prints == "pieces":
        return habits  # the print is right, so that array is something else, or only half done
    # One cell for each piece is a third of the board, and no board of labels.
    is_mostly_written = len(trace.written) > traced.side**2 / 2
    has_pieces = is_mostly_written or any(_lays_a_piece(probe.trace) for probe in found.probes)
    is_tiled = has_pieces and bool(habits.layout.roles)
    is_cut_short = trace.is_cut_short and bool(trace.written or trace.room)
    is_printed_too = has_board and bool(trace.written or trace.room)
    return replace(habits, keeps_board=is_tiled or is_cut_short or is_printed_too)


def _lays_a_piece(trace: Trace) -> bool:
    """Does some call write one label on an L? A bug may leave the rest of its board empty."""
    cells_of = defaultdict(set)
    for step in trace.writes:
        cells_of[step.call, step.text].add(step.cell)
    return any(map(_is_an_l, cells_of.values()))


def _is_an_l(cells: set[Cell]) -> bool:
    rows, cols = {row for row, _col in cells}, {col for _row, col in cells}
    return len(cells) == 3 and max(rows) - min(rows) == max(cols) - min(cols) == 1


def _only_notes_cells(trace: Trace, *, has_board: bool) -> bool:
    """One label for all cells that are done. One number on a printed board is a stuck counter."""
    labels = set(trace.written.values())
    is_drawn = bool(trace.run.stdout.strip() or trace.run.stand_ins) and not has_board
    return len(labels) == 1 and (is_drawn or not min(labels).lstrip("-").isdecimal())


def _overprint(found: Discovery) -> Overprint | None:
    """A program that takes any side may print all of one fixed array, and that is no mistake."""
    probes = [probe for probe in found.probes if probe.trace.calls and probe.trace.has_returned]
    sides = [prints.printed_side(prints.after_recursion(probe.trace)) for probe in probes]
    if not found.own_side and len(set(sides) - {0}) < 2:
        return None
    for probe, side in zip(probes, sides, strict=True):
        run = probe.trace.run
        if side > probe.side and not prints.on_output(run.stdout, Case(side, None)):
            return Overprint(probe.side, side, run)
    return None


def _is_sure(habits: Habits, found: Discovery) -> bool:
    convention = habits.convention
    if convention.call:  # nothing says what its author would have passed
        return habits.layout.passes_taken
    if found.has_strange_size:
        return False
    if convention.takes_hole or not (convention.input.strip() or convention.args):
        return True
    # It may wait for a hole in a form that was not tried, and so have none.
    has_hole = any(habits.layout.hole(p.trace, Case(p.side, None)) for p in found.probes)
    is_printed = any(prints.on_output(p.trace.run.stdout, Case(p.side, None)) for p in found.probes)
    return has_hole or is_printed or (convention.takes_side and not found.is_traced)
