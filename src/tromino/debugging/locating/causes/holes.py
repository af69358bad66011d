"""Mistakes in passing the taken cell down."""

import itertools

from tromino.debugging.findings import Id
from tromino.debugging.inferring.roles import holds
from tromino.debugging.locating.causes.evidence import Cause, Evidence


def two_holes(evidence: Evidence) -> Cause | None:
    """The cell that is marked is not the one that the first call gets: x and y are swapped, say."""
    trace, layout, side = evidence.trace, evidence.traced.layout, evidence.traced.side
    mark, taken = layout.mark(trace, side), layout.taken_at_first(trace)
    parameters = layout.roles.taken if layout.roles else None
    if not (evidence.fault and mark and taken and parameters) or mark == taken:
        return None
    names = list(trace.calls[0].numbers)
    if names.index(parameters.row) > names.index(parameters.col):
        return None  # the call may be right, and the indices of each write swapped
    message = Id.TWO_HOLES(cell=mark, line=trace.calls[0].line, taken=taken)
    marking = [statement.line for statement in evidence.past.outside if statement.writes_a_cell]
    return Cause(message, "misplaced-hole", (trace.calls[0].line, *marking[:1]))


def hole_not_passed(evidence: Evidence) -> Cause | None:
    """A call is on the right quadrant, with a centre cell for the hole or the other way round."""
    step, square, fault = evidence.step, evidence.square, evidence.fault
    if not (fault and step and square and step.kind == "call"):
        return None
    calls, layout = evidence.trace.calls, evidence.traced.layout
    own, given = (layout.taken(calls[call].numbers) for call in (fault.owner or 0, step.call))
    quadrant = evidence.traced.square_of(step.call)
    if not (own and given and quadrant) or quadrant != fault.square:
        return None
    if holds(quadrant, own) and given == square.centre(square.corner_of(own)):
        return Cause(Id.HOLE_NOT_PASSED_DOWN())
    if given == own and not holds(quadrant, own):
        return Cause(Id.HOLE_PASSED_TO_ANOTHER())
    return None


def hole_passed_to_all(evidence: Evidence) -> Cause | None:
    """The hole's two numbers never change, and they decide a write on a square far from it."""
    square, fault, traced = evidence.square, evidence.fault, evidence.traced
    if not (square and fault) or traced.layout.passes_taken:
        return None
    if fault.cause not in ("wrong-write", "missed-write"):
        return None
    looks_for_it = any(len(term.indices) == 2 for term in evidence.terms())
    if looks_for_it or holds(square, traced.hole):
        return None
    calls, used = evidence.trace.calls, {term.text for term in evidence.terms()} - evidence.sizes
    first = calls[0].numbers
    steady = [n for n in first if n in used and all(c.numbers.get(n) == first[n] for c in calls)]
    for row, col in itertools.permutations(steady, 2):
        if (first[row], first[col]) == traced.hole:
            message = Id.HOLE_PASSED_TO_ALL(line=calls[fault.owner or 0].line, row=row, col=col)
            return Cause(message, "wrong-call", (calls[fault.owner or 0].line,))
    return None
