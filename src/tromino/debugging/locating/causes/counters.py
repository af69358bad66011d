"""Mistakes with a counter that the calls share: when it is moved on, and when it is read."""

from tromino.debugging.findings import Id
from tromino.debugging.locating.causes.evidence import Cause, Evidence
from tromino.debugging.locating.causes.origins import (
    counters_among,
    moving,
    numbered_wrongly,
    origins_of_number,
)
from tromino.debugging.locating.fixes import inserting, lost
from tromino.debugging.locating.fixes.slips import edit_of
from tromino.debugging.locating.suspects import numbers_written
from tromino.programs.listings import Statement, Term
from tromino.programs.program import Edit
from tromino.programs.runs import Line
from tromino.programs.traces import Step, Trace


def counter_moved_on(evidence: Evidence) -> Cause | None:
    """The commonest of all: a shared counter is read after inner calls have moved it on."""
    step, fault = numbered_wrongly(evidence), evidence.fault
    if step is None or fault is None:
        return None
    earlier = evidence.trace.steps[: fault.step]
    inner = [other for other in earlier if other.call > step.call]
    if not (inner and _is_a_later_number(step, earlier)):
        return None
    for statement, counter in counters_among(origins_of_number(evidence), evidence):
        is_read_now = any(statement.holds(line) for line in step.lines)
        moves = _own_moves(counter, evidence)
        # If the call itself moves it on between its writes, then that is the mistake.
        is_moved_here = any(move.line in fault.ran[inner[0].ran :] for move in moves)
        if is_read_now and moves and not is_moved_here:
            message = Id.COUNTER_READ_LATE(name=counter.text)
            return Cause(message, lines=(counter.line,), edit=_kept(counter, evidence))
    return None


def _own_moves(counter: Term, evidence: Evidence) -> list[Statement]:
    """The statements that move it on, without those that make an inner call."""
    return [s for s in moving(counter.text, evidence) if not evidence.recursive_calls([s])]


def _is_a_later_number(step: Step, earlier: list[Step]) -> bool:
    """Than its call's other writes have; or is it the latest of the inner calls, or the next?"""
    numbered = [other for other in earlier if other.text.isdecimal()]
    own = [int(other.text) for other in numbered if other.call == step.call]
    inner = [int(other.text) for other in numbered if other.call > step.call]
    if own:
        return int(step.text) > own[-1]
    return bool(inner) and int(step.text) - max(inner) in (0, 1)


def _kept(counter: Term, evidence: Evidence) -> Edit | None:
    """A new local variable for all the writes, unless there is one already."""
    routine, listing = evidence.recursion, evidence.past.listing
    helpers = {s.routine.name for s in moving(counter.text, evidence)} - {routine.name}
    moves = [
        statement
        for statement in routine.statements
        if statement.changes(counter.text) or any(map(statement.calls_to, helpers))
    ]
    readers = [statement for statement in routine.statements if counter.names <= statement.names]
    if not moves or any(t.text in routine.own for s in [*readers, *moves] for t in s.targets):
        return None
    later = [statement for statement in readers if statement.start > moves[-1].start]
    reads = [term for s in later for term in numbers_written(s) if term.text == counter.text]
    name = "own_number" if "piece" in routine.types else "piece"
    text = listing.spelling.local.format(name=name, value=counter.text)
    declaring = next(inserting.after("kept_number", moves[-1], text, listing), None)
    if not (declaring and reads):
        return None
    renaming = edit_of(declaring.kind, dict.fromkeys(reads, name))
    return Edit(declaring.kind, counter.line, declaring.splices + renaming.splices)


def number_is_empty(evidence: Evidence) -> Cause | None:
    """The first piece gets the number of an empty cell, so a search of the board misses it."""
    fault, trace, past = evidence.fault, evidence.trace, evidence.past
    first_piece = {write.cell for write in trace.writes if write.text == trace.empty}
    if not (fault and len(first_piece) == 3):
        return None
    is_overwritten = any(trace.written[cell] != trace.empty for cell in first_piece)
    tests = (s.test for s in evidence.statements() if s.test)
    searches = any(len(term.indices) == 2 for test in tests for term in test.walk())
    if not (is_overwritten and searches):
        return None
    ran = [s for s in evidence.statements() if s.writes_a_cell]
    origins = past.origins([(s, term) for s in ran for term in numbers_written(s)])
    if not (counters := counters_among(origins, evidence)):
        return None
    statement, counter = min(counters, key=lambda found: found[1].start)
    edit = next(lost.lost_steps(statement, past.listing), None)
    line = edit.line if edit else counter.line
    message = Id.NUMBER_IS_EMPTY(name=counter.text, empty=trace.empty, line=line)
    return Cause(message, "wrong-number", (line,), edit)


def counter_set_anew(evidence: Evidence) -> Cause | None:
    step = numbered_wrongly(evidence)
    if step is None or any(write.text != step.text for write in evidence.trace.writes):
        return None
    for statement, term in origins_of_number(evidence):
        target = term.parent.parts[0] if term.parent else term
        is_reset = term.kind == "number" and target in statement.targets
        if is_reset and statement.routine is evidence.recursion and len(target.indices) < 2:
            message = Id.COUNTER_SET_ANEW(line=term.line, name=target.text)
            signs = [] if target.text in statement.routine.own else statement.terms[0].signs
            edit = edit_of("lost_step", {signs[0]: "+="}) if signs else None
            return Cause(message, lines=(term.line,), edit=edit)
    return None


def counter_not_moved(evidence: Evidence) -> Cause | None:
    """Two pieces in a row get one number, and nothing that moves the counter on runs between."""
    step, fault, trace = numbered_wrongly(evidence), evidence.fault, evidence.trace
    if step is None or fault is None or fault.cause != "reused-number":
        return None
    at = max(i for i, other in enumerate(trace.steps[: fault.step]) if other.kind == "write")
    counters, last = counters_among(origins_of_number(evidence), evidence), trace.steps[at]
    if last.text != step.text or not counters or len({term.text for _s, term in counters}) > 1:
        return None
    that_ran = [(statement, term) for statement, term in counters if statement.line in fault.ran]
    reader, counter = (that_ran or counters)[-1]
    moves = _own_moves(counter, evidence)
    between = _lines_between(at, fault.step, trace)
    if any(move.line in between for move in moves):
        return None
    laying = (s for line in last.lines for s in evidence.past.listing.at(line)[:1])
    edit = _lost_move(counter, reader, moves, [s for s in laying if _reads(counter, s)], evidence)
    line = edit.line if edit else counter.line
    message = Id.COUNTER_NOT_INCREMENTED(name=counter.text, line=line)
    return Cause(message, lines=(line,), edit=edit)


def _lines_between(start: int, end: int, trace: Trace) -> set[Line]:
    """That ran between two steps. A call's step counts the lines of its caller."""
    lines, begun = set[Line](), {trace.steps[start].call: trace.steps[start].ran}
    for step in trace.steps[start + 1 : end + 1]:
        parent = trace.calls[step.call].parent
        running = parent if step.kind == "call" and parent is not None else step.call
        lines.update(trace.calls[running].ran[begun.get(running, 0) : step.ran])
        begun[running] = step.ran
        if step.kind == "return" and parent is not None and parent not in begun:
            begun[parent] = next(s.ran for s in trace.steps if s.call == step.call)
    return lines


def _lost_move(
    counter: Term,
    reader: Statement,
    moves: list[Statement],
    last: list[Statement],
    evidence: Evidence,
) -> Edit | None:
    """After the last piece or before this one, whichever the program does elsewhere."""
    listing = evidence.past.listing
    step = listing.spelling.step.format(name=counter.text)
    starts_at_zero = evidence.trace.writes[0].text == "0"
    if step.endswith("++") and any(target.kind == "name" for target in reader.targets):
        return edit_of("lost_step", {counter: f"++{counter.text}" if starts_at_zero else step})
    if moves:
        comes_after = any(
            _reads(counter, above) for above in moves[0].before if lost.goes_on(above)
        )
    else:
        comes_after = not starts_at_zero
    if comes_after and last:
        place = _readers_round(last[0], counter, evidence)[-1]
        return next(inserting.after("lost_step", place, step + listing.spelling.end, listing), None)
    place = _readers_round(reader, counter, evidence)[0]
    return next(inserting.before("lost_step", place, step + listing.spelling.end, listing), None)


def _readers_round(reader: Statement, counter: Term, evidence: Evidence) -> list[Statement]:
    """The statements that lay one piece: in a base case, or in a branch with calls of its own."""
    while (outer := reader.parent) and not evidence.recursive_calls(reader.block):
        if outer.kind == "if" and outer.names <= evidence.sizes:
            break
        reader = outer
    found = [s for s in reader.block if _reads(counter, s) and not evidence.recursive_calls([s])]
    return [s for s in found if lost.goes_on(s)] or [reader]


def _reads(counter: Term, statement: Statement) -> bool:
    return any(counter.names <= inner.names for inner in statement.with_inner())
