"""Mistakes of numbering with no shared counter: the number is the size, or is passed by value."""

from tromino.debugging.findings import Id
from tromino.debugging.locating.causes.evidence import Cause, Evidence
from tromino.debugging.locating.causes.origins import (
    moving,
    numbered_wrongly,
    origins_of_number,
)
from tromino.debugging.locating.fixes.slips import edit_of


def size_as_number(evidence: Evidence) -> Cause | None:
    if not numbered_wrongly(evidence):
        return None
    origins = origins_of_number(evidence)
    sizes = sorted({name for _s, term in origins for name in term.names} & evidence.sizes)
    are_local = all(term.names <= statement.routine.own for statement, term in origins)
    if not (sizes and are_local and _go_by(sizes[0], evidence)):
        return None
    return Cause(Id.SIZE_AS_NUMBER(name=sizes[0]))


def number_by_value(evidence: Evidence) -> Cause | None:
    step, routine = numbered_wrongly(evidence), evidence.recursion
    names = (
        {name for _s, term in origins_of_number(evidence) for name in term.names} if step else set()
    )
    by_value = [p for p in routine.parameters if p.text in names & routine.own]
    calls = evidence.recursive_calls(routine.statements)
    dropped = [call for call in calls if call.parent is None]
    if not (step and dropped and len(by_value) == 1 and _go_by(by_value[0].text, evidence)):
        return None
    if any(moving(name, evidence) for name in names - routine.own):
        return None
    name, sign = by_value[0].text, evidence.past.listing.spelling.by_reference
    if any(s.kind == "return" and name in s.names for s in routine.statements):
        message = Id.NUMBER_DROPPED(name=name, line=dropped[0].line)
        return Cause(message, lines=(dropped[0].line,))
    lines = by_value[0].line, evidence.trace.calls[step.call].line
    if not moving(name, evidence):  # each call is given a sum, such as number + 1
        lines, sign = lines[::-1], ""
    message = Id.NUMBER_BY_VALUE(name=name, line=lines[0])
    edit = edit_of("by_reference", {by_value[0]: sign + name}) if sign else None
    return Cause(message, lines=lines, edit=edit)


def _go_by(name: str, evidence: Evidence) -> bool:
    """Do calls that have the same value for this parameter write the same number?"""
    calls = evidence.trace.calls
    pairs = {(calls[write.call].numbers.get(name), write.text) for write in evidence.trace.writes}
    return len(pairs) == len({value for value, _text in pairs})
