"""Mistakes in numbering: the pieces lie right, but they do not each get a number of their own."""

from tromino.debugging.causes.evidence import Cause, Evidence
from tromino.debugging.fixes import lost
from tromino.debugging.fixes.slips import edit_of
from tromino.debugging.slicing import Origin
from tromino.debugging.suspects import numbers_written
from tromino.language import _, printable
from tromino.programs.listings import Statement, Term
from tromino.programs.program import Edit
from tromino.programs.runs import Line
from tromino.programs.traces import Step, Trace


def counter_moved_on(evidence: Evidence) -> Cause | None:
    """The commonest of all: a shared counter is read after inner calls have moved it on."""
    step, fault = _numbered_wrongly(evidence), evidence.fault
    if step is None or fault is None:
        return None
    earlier = evidence.trace.steps[: fault.step]
    inner = [other for other in earlier if other.call > step.call]
    if not (inner and _is_a_later_number(step, earlier)):
        return None
    for statement, counter in _counters(_origins(evidence), evidence):
        is_read_now = any(statement.holds(line) for line in step.lines)
        moves = [s for s in _moving(counter.text, evidence) if not evidence.recursive_calls([s])]
        # If the call itself moves it on between its writes, then that is the mistake.
        is_moved_here = any(move.line in fault.ran[inner[0].ran :] for move in moves)
        if is_read_now and moves and not is_moved_here:
            message = _(
                "Inner calls have moved `{name}` on since this call began. Keep this call's "
                "number in a local variable before the first of them, and write that.",
                name=printable(counter.text),
            )
            return Cause(message, lines=(counter.line,), edit=_kept(counter, evidence))
    return None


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
    moves = [s for s in _moving(counter.text, evidence) if s.routine is routine]
    readers = [statement for statement in routine.statements if counter.names <= statement.names]
    if not moves or any(t.text in routine.own for s in readers for t in s.targets):
        return None
    later = [statement for statement in readers if statement.start > moves[-1].start]
    reads = [term for s in later for term in numbers_written(s) if term.text == counter.text]
    name = "own_number" if "piece" in routine.types else "piece"
    text = listing.spelling.local.format(name=name, value=counter.text)
    declaring = next(lost.after("kept_number", moves[-1], text, listing), None)
    if not (declaring and reads):
        return None
    renaming = edit_of(declaring.kind, dict.fromkeys(reads, name))
    return Edit(declaring.kind, counter.line, declaring.splices + renaming.splices)


def number_is_empty(evidence: Evidence) -> Cause | None:
    """The first piece gets the number of an empty cell, so a search of the board misses it."""
    fault, trace, past = evidence.fault, evidence.trace, evidence.past
    if not (fault and fault.cause in ("missed-write", "base-case") and fault.owner == 0):
        return None
    has_written = any(write.call == 0 and write.text != trace.empty for write in evidence.writes)
    tests = (s.test for s in evidence.statements() if s.test)
    searches = any(len(term.indices) == 2 for test in tests for term in test.walk())
    if has_written or not searches:
        return None
    ran = [s for s in past.within if s.writes_a_cell]
    origins = past.origins([(s, term) for s in ran for term in numbers_written(s)])
    if not (counters := _counters(origins, evidence)):
        return None
    statement, counter = min(counters, key=lambda found: found[1].start)
    edit = next(lost.lost_steps(statement, past.listing), None)
    line = edit.line if edit else counter.line
    message = _(
        "It does write, but `{name}` is then still {empty}, as on an empty cell. "
        "Move it on before line {line}.",
        name=printable(counter.text),
        empty=trace.empty,
        line=line,
    )
    return Cause(message, "wrong-number", (line,), edit)


def counter_set_anew(evidence: Evidence) -> Cause | None:
    step = _numbered_wrongly(evidence)
    if step is None or any(write.text != step.text for write in evidence.writes):
        return None
    for statement, term in _origins(evidence):
        target = term.parent.parts[0] if term.parent else term
        is_reset = term.kind == "number" and target in statement.targets
        if is_reset and statement.routine is evidence.recursion and len(target.indices) < 2:
            message = _(
                "Line {line} sets `{name}` anew in every call, so every piece gets one number. "
                "The calls must share a counter that is set only once.",
                line=term.line,
                name=printable(target.text),
            )
            signs = [] if target.text in statement.routine.own else statement.terms[0].signs
            edit = edit_of("lost_step", {signs[0]: "+="}) if signs else None
            return Cause(message, lines=(term.line,), edit=edit)
    return None


def counter_not_moved(evidence: Evidence) -> Cause | None:
    """Two pieces in a row get one number, and nothing that moves the counter on runs between."""
    step, fault, trace = _numbered_wrongly(evidence), evidence.fault, evidence.trace
    if step is None or fault is None or fault.cause != "reused-number":
        return None
    at = max(i for i, other in enumerate(trace.steps[: fault.step]) if other.kind == "write")
    counters, last = _counters(_origins(evidence), evidence), trace.steps[at]
    if last.text != step.text or not counters or len({term.text for _s, term in counters}) > 1:
        return None
    reader, counter = counters[-1]
    moves = [s for s in _moving(counter.text, evidence) if not evidence.recursive_calls([s])]
    if any(move.line in _lines_between(at, fault.step, trace) for move in moves):
        return None
    edit = _lost_move(counter, reader, moves, evidence.past.listing.at(last.lines[0]), evidence)
    line = edit.line if edit else counter.line
    message = _(
        "Nothing moves `{name}` on between those two pieces. That belongs near line {line}.",
        name=printable(counter.text),
        line=line,
    )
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
    starts_at_zero = evidence.writes[0].text == "0"
    if step.endswith("++") and any(target.kind == "name" for target in reader.targets):
        return edit_of("lost_step", {counter: f"++{counter.text}" if starts_at_zero else step})
    if moves:
        comes_after = any(
            _reads(counter, above) for above in moves[0].before if lost.goes_on(above)
        )
    else:
        comes_after = not starts_at_zero
    if comes_after and last and _reads(counter, last[0]):
        place = _readers_round(last[0], counter, evidence)[-1]
        return next(lost.after("lost_step", place, step + listing.spelling.end, listing), None)
    place = _readers_round(reader, counter, evidence)[0]
    return next(lost.before("lost_step", place, step + listing.spelling.end, listing), None)


def _readers_round(reader: Statement, counter: Term, evidence: Evidence) -> list[Statement]:
    """The statements that lay one piece. Only a test of the size sets two pieces apart."""
    while reader.parent and not (
        reader.parent.kind == "if" and reader.parent.names <= evidence.sizes
    ):
        reader = reader.parent
    found = [s for s in reader.block if _reads(counter, s) and not evidence.recursive_calls([s])]
    return [s for s in found if lost.goes_on(s)] or [reader]


def _reads(counter: Term, statement: Statement) -> bool:
    return any(counter.names <= inner.names for inner in statement.with_inner())


def size_as_number(evidence: Evidence) -> Cause | None:
    if not _numbered_wrongly(evidence):
        return None
    names = {name for _s, term in _origins(evidence) for name in term.names}
    sizes = sorted(names & evidence.sizes)
    if not (sizes and _go_by(sizes[0], evidence) and names <= evidence.recursion.own):
        return None
    message = _(
        "The number comes from `{name}`, the size of the square, so all squares of one size get "
        "the same. Use a counter that all calls share.",
        name=sizes[0],
    )
    return Cause(message)


def number_by_value(evidence: Evidence) -> Cause | None:
    step, routine = _numbered_wrongly(evidence), evidence.recursion
    names = {name for _s, term in _origins(evidence) for name in term.names} if step else set()
    by_value = [p for p in routine.parameters if p.text in names & routine.own]
    calls = evidence.recursive_calls(routine.statements)
    dropped = [call for call in calls if call.parent is None]
    if not (step and dropped and len(by_value) == 1 and _go_by(by_value[0].text, evidence)):
        return None
    if any(_moving(name, evidence) for name in names - routine.own):
        return None
    name, sign = by_value[0].text, evidence.past.listing.spelling.by_reference
    if any(s.kind == "return" and name in s.names for s in routine.statements):
        message = _(
            "`{name}` is passed by value, and line {line} drops the number that its call returns.",
            name=name,
            line=dropped[0].line,
        )
        return Cause(message, lines=(dropped[0].line,))
    lines = by_value[0].line, evidence.trace.calls[step.call].line
    if not _moving(name, evidence):  # each call is given a sum, such as number + 1
        lines, sign = lines[::-1], ""
    message = _(
        "`{name}` is passed by value at line {line}, so a call never learns how many numbers its "
        "inner calls have used. Use a counter that all calls share, or return the next free "
        "number.",
        name=name,
        line=lines[0],
    )
    edit = edit_of("by_reference", {by_value[0]: sign + name}) if sign else None
    return Cause(message, lines=lines, edit=edit)


def _numbered_wrongly(evidence: Evidence) -> Step | None:
    """The wrong step, if it is a write with nothing wrong but its number."""
    step, fault = evidence.step, evidence.fault
    return step if step and fault and fault.is_in_number and step.text.isdecimal() else None


def _origins(evidence: Evidence) -> list[Origin]:
    """The terms from which the number of the wrong step came, the nearest first."""
    line = evidence.step.lines[0] if evidence.step else evidence.recursion.line
    writing = evidence.past.listing.at(line)
    return evidence.past.origins([(s, term) for s in writing for term in numbers_written(s)])


def _moving(counter: str, evidence: Evidence) -> list[Statement]:
    return [s for s in evidence.statements() if counter in (t.text for t in s.targets)]


def _counters(terms: list[Origin], evidence: Evidence) -> list[Origin]:
    """The variables among these that an inner call can change. It can by its result too."""

    def is_shared(statement: Statement, term: Term) -> bool:
        is_own = term.kind == "name" and term.text in statement.routine.own
        return not is_own or bool(evidence.recursive_calls(_moving(term.text, evidence)))

    return [
        (s, term) for s, term in terms if term.kind in ("name", "element") and is_shared(s, term)
    ]


def _go_by(name: str, evidence: Evidence) -> bool:
    """Do calls that have the same value for this parameter write the same number?"""
    calls = evidence.trace.calls
    pairs = {(calls[write.call].numbers.get(name), write.text) for write in evidence.writes}
    return len(pairs) == len({value for value, _text in pairs})
