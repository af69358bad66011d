"""A loop that does not end."""

from tromino.debugging.findings import Id
from tromino.debugging.locating.causes.evidence import Cause, Evidence


def endless_loop(evidence: Evidence) -> Cause | None:
    """Not a loop that makes recursive calls: those may only be too many."""
    is_stopped_within = evidence.outcome.kind == "timeout" and evidence.trace.is_cut_short
    if evidence.fault or not (is_stopped_within and evidence.suspects):
        return None
    last = evidence.suspects[0].statement
    loops = [statement for statement in (last, *last.enclosing()) if statement.kind == "loop"]
    if not loops or evidence.recursive_calls(list(loops[0].with_inner())):
        return None
    lines = tuple(loop.line for loop in loops)
    return Cause(Id.ENDLESS_LOOP(line=lines[0]), lines=lines)
