"""Whether an edit that passes its cases is a fix that a teacher would give.

It is not if it only hides the bug: by switching off a wrong write, by making up for a wrong step
further on, or by passing a column for a row on a board too small to tell.
"""

import re

from tromino.debugging.inferring.layout import find_layout, traced_case
from tromino.debugging.inferring.roles import find_roles
from tromino.debugging.locating.explaining import Explanation
from tromino.debugging.locating.fixes.places import with_splices
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.programs.listings import Term
from tromino.programs.program import Edit, Program
from tromino.programs.runs import Line

_SMALL_SIDE = 4  # where only the first call has calls that matter, and its top and left are both 0


def mixes_axes(edit: Edit, explanation: Explanation, traced_cases: TracedCases) -> bool:
    """Return True if a recursive call gets a column for a row, and no case could show that."""
    roles, function = traced_cases.layout.roles, explanation.traced.trace.function
    if roles is None or any(trial.feed.side > _SMALL_SIDE for trial in traced_cases.results.trials):
        return False
    rows, cols = {roles.shape.top.name}, {roles.shape.left.name}
    if roles.taken:
        rows.add(roles.taken.row)
        cols.add(roles.taken.col)
    foreign = {**dict.fromkeys(rows, cols), **dict.fromkeys(cols, rows)}
    for statement in explanation.past.listing.at(edit.line):
        for call in statement.calls_to(function) if statement.routine.name == function else []:
            for parameter, argument in zip(statement.routine.parameters, call.parts, strict=False):
                if _new_names(argument, edit) & foreign.get(parameter.text, set()):
                    return True
    return False


def _new_names(argument: Term, edit: Edit) -> set[str]:
    within = [s for s in edit.splices if argument.start <= s.start and s.end <= argument.end]
    return set(re.findall(r"\w+", with_splices(argument, within))) - argument.names


def keeps_its_writes(edit: Edit, edited: Program, traced_cases: TracedCases) -> bool:
    """Return True if each line that wrote still runs: a wrong base case must not be skipped."""
    data = traced_cases.program.listing.data[edit.line.file]
    if any(b"\n" in data[start:end] or "\n" in text for start, end, text in edit.splices):
        return True  # it only adds, drops or moves a statement, and the lines have shifted
    before, after = set[Line](), set[Line]()
    for trial in traced_cases.telling:
        before.update(line for write in traced_cases.trace(trial).writes for line in write.lines)
        after |= traced_cases.trace_of(edited, trial).ran
    return before <= after


def has_no_wrong_step(edited: Program, explanation: Explanation, traced_cases: TracedCases) -> bool:
    """Hold the edited program to the textbook's steps, if it had a wrong one before."""
    if explanation.suspect_step is None or explanation.suspect_step.cause == "wrong-output":
        return True
    trials = [explanation.failed.trial, *traced_cases.telling]
    traces = {trial: traced_cases.trace_of(edited, trial) for trial in trials}
    # Its roles are found anew, since the bug may have hidden them.
    layout = traced_cases.layout._replace(roles=find_roles(list(traces.values())))
    if traced_cases.judge.plan.task and traced_cases.layout.may_be_shifted:
        layout = find_layout(list(traces.values()))
    cases = (traced_case(trace, layout, trial.case) for trial, trace in traces.items())
    return not any(map(traced_cases.has_fault, cases))
