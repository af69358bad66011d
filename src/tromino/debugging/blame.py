"""The first wrong step of a trace.

Every divide-and-conquer program lays the same pieces, whatever its order and its numbers. So each
write can be held to them as it happens, and each call to the four quadrants of its caller.
"""

import ast
import re

from tromino.debugging.calls import CallReferee
from tromino.debugging.ledger import Fault, Ledger
from tromino.debugging.roles import Frame, Roles, Sample
from tromino.debugging.writes import WriteReferee
from tromino.language import _
from tromino.programs.python.syntax import Syntax
from tromino.programs.python.tracing import Step


def first_fault(
    sample: Sample, frame: Frame, roles: Roles | None, syntax: Syntax, *, reuse_is_wrong: bool
) -> Fault | None:
    trace = sample[1]
    if trace.shares_rows:
        return _shared_rows(trace.steps, syntax)
    if not (trace.start and trace.calls):
        return None
    ledger = Ledger(sample, frame, roles)
    calls, writes = CallReferee(ledger), WriteReferee(ledger, reuse_is_wrong=reuse_is_wrong)
    judge = {"call": calls.on_call, "write": writes.on_write, "return": calls.on_return}
    for index, step in enumerate(trace.steps):
        if step.call is not None and (fault := judge[step.kind](step)):
            owner = trace.calls[step.call].parent if step.kind == "call" else step.call
            ran = trace.calls[owner].ran[: step.ran] if owner is not None else []
            return fault._replace(lines=_suspects(fault, ran, syntax), step=index)
    return None


def _suspects(fault: Fault, ran: list[int], syntax: Syntax) -> list[int]:
    """The fault's own lines, then those that fed them. What is missing may be behind a `pass`."""
    gaps = [s.lineno for s in syntax.statements if isinstance(s, ast.Pass) and s.lineno in ran]
    lines = [*gaps, *fault.lines] if fault.cause.startswith("missed") else fault.lines
    return syntax.feeding(dict.fromkeys(lines), ran)


def _shared_rows(steps: list[Step], syntax: Syntax) -> Fault:
    patterns = r"\[.*\]\s*\*.*\]\s*\*|\[\w+\]\s*\*", r"\]\s*\*|\*\s*\[|append\(|\[\w+ for"
    source = list(enumerate(syntax.text.split("\n"), 1))
    lines = [line for pattern in patterns for line, text in source if re.search(pattern, text)]
    message = _("The rows of the board are all one list, so a write to one row changes every row.")
    first_write = next((index for index, step in enumerate(steps) if step.kind == "write"), 0)
    return Fault("shared-rows", message, list(dict.fromkeys(lines)), first_write)
