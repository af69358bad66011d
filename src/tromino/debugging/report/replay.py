"""Traces as the page replays them: plain data, with cells counted from 0."""

from typing import Any

from tromino.debugging.convention import Trial
from tromino.debugging.locating.traced_cases import TracedCases, can_trace
from tromino.programs.traces import Step

Json = dict[str, Any]


def of_cases(traced_cases: TracedCases, *, every: bool) -> Json:
    """The case to open on, first; and with `every`, all the others to side 8."""
    failed, trials = traced_cases.results.failed, traced_cases.results.trials
    # A case may have been run on several seeds, and the menu has room for one.
    by_case = {trial.case: trial for trial in reversed(trials) if can_trace(trial)}
    traceable = [trial for trial in trials if by_case.get(trial.case) is trial]
    traceable = [trial for trial in traceable if trial.case.hole] or traceable
    small = [trial for trial in traceable if trial.case.side <= 8] or traceable[:1]
    chosen = [failed.trial] if failed is not None and can_trace(failed.trial) else small[-1:]
    is_slow = failed is not None and failed.is_costly
    if every and not is_slow:
        chosen += small
    return {"cases": [_of_case(traced_cases, trial) for trial in dict.fromkeys(chosen)]}


def _of_case(traced_cases: TracedCases, trial: Trial) -> Json:
    failed = traced_cases.results.failed
    outcome = (
        failed
        if failed is not None and failed.trial == trial
        else traced_cases.judge.outcome(trial)
    )
    trace, layout, side, hole, _is_seen = traced_cases.get(trial)
    first, fault = layout.first, traced_cases.fault(outcome)

    def shifted(cell: tuple[int, ...] | None) -> list[int] | None:
        return [cell[0] - first, cell[1] - first, *cell[2:]] if cell else None

    def plain(step: Step) -> list[object]:
        line = step.lines[0].number if step.lines else 0
        written = [*(shifted(step.cell) or []), step.text] if step.kind == "write" else []
        return [step.kind, step.call, line, *written]

    return {
        "side": side,
        "hole": trial.case.hole,
        "holeInMemory": shifted(hole),
        "first": first,
        "passed": bool(outcome),
        "verdict": str(outcome.doubt or "".join(map(str, outcome.verdict.problems[:1]))),
        "function": trace.function,
        "empty": trace.empty,
        "start": [(*(shifted(cell) or []), text) for cell, text in trace.marks.items()],
        "calls": [[c.parent, c.arguments, shifted(layout.box(c.numbers))] for c in trace.calls],
        "steps": list(map(plain, trace.steps)),
        "files": [step.lines[0].file if step.lines else "" for step in trace.steps],
        "fault": fault
        and {
            "step": fault.step,
            "message": "\n".join(map(str, fault.findings)),
            "cells": list(map(shifted, fault.cells)),
            "square": shifted(fault.square),
        },
    }
