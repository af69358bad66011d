"""The first wrong step of a trace.

Every divide-and-conquer program lays the same pieces, whatever its order and its numbers. So each
write can be held to them as it happens, and each call to the four quadrants of its caller.
"""

from tromino.debugging.boards import Labels
from tromino.debugging.calls import CallReferee
from tromino.debugging.ledger import Fault, Ledger
from tromino.debugging.memory_layout import TracedCase
from tromino.debugging.writes import WriteReferee
from tromino.language import _


def first_fault(
    traced: TracedCase, labels: Labels | None, *, is_strict: bool = False
) -> Fault | None:
    """With no `labels`, the program keeps no board, and only its calls are looked at.

    A wrong taken cell counts only if it does harm, unless `is_strict`.
    """
    trace = traced.trace
    if trace.shares_rows and (labels or trace.written):
        said = _("The rows of the board are all one list, so a write to one row changes every row.")
        at = next((index for index, step in enumerate(trace.steps) if step.kind == "write"), 0)
        return Fault("shared-rows", said, [], at)
    if not traced.is_hole_seen:
        return None
    ledger = Ledger(traced)
    calls = CallReferee(ledger, has_board=labels is not None, is_strict=is_strict)
    referees = {"call": calls.on_call, "return": calls.on_return}
    if labels:
        referees["write"] = WriteReferee(ledger, labels).on_write
    for index, step in enumerate(trace.steps):
        if step.kind in referees and (fault := referees[step.kind](step)):
            owner = trace.calls[step.call].parent if step.kind == "call" else step.call
            ran = trace.calls[owner].ran[: step.ran] if owner is not None else []
            return fault._replace(step=index, owner=owner, ran=tuple(ran))
    return None
