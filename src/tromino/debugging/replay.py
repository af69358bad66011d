"""Traces as the page replays them: plain data, with cells counted from 0."""

from typing import Any

from tromino.debugging.convention import Trial
from tromino.debugging.inquest import Inquest, can_trace
from tromino.debugging.outcomes import Examiner

Json = dict[str, Any]


def of_cases(inquest: Inquest, examiner: Examiner, *, every: bool) -> Json:
    """The case to open on, first; and with `every`, all the others to side 8."""
    failed, trials = inquest.findings.failed, inquest.findings.trials
    small = [trial for trial in trials if can_trace(trial) and trial.case.side <= 8]
    first = [failed.trial] if failed is not None and can_trace(failed.trial) else small[-1:]
    chosen = dict.fromkeys([*first, *small * every])
    is_slow = failed is not None and failed.kind in ("timeout", "memory", "endless-output")
    return {"cases": [_of_case(inquest, examiner, t) for t in (first if is_slow else chosen)]}


def _of_case(inquest: Inquest, examiner: Examiner, trial: Trial) -> Json:
    failed = inquest.findings.failed
    outcome = failed if failed is not None and failed.trial == trial else examiner.outcome(trial)
    sample, (frame, roles) = inquest.sample(trial), inquest.reading
    trace, first, fault = sample[1], frame.first, inquest.fault(outcome)

    def shifted(cell: tuple[int, ...]) -> list[int]:
        return [cell[0] - first, cell[1] - first, *cell[2:]]

    def box(numbers: dict[str, int]) -> list[int] | None:
        is_known = roles and numbers.keys() >= trace.calls[0].numbers.keys()
        return shifted(roles.box(numbers)) if roles and is_known else None

    start = [
        (*shifted((r, c)), text)
        for r, row in enumerate(trace.start)
        for c, text in enumerate(row)
        if text != trace.empty
    ]
    return {
        "side": trial.case.side,
        "hole": trial.case.hole,
        "holeInMemory": shifted(frame.hole(sample)),
        "first": first,
        "passed": bool(outcome),
        "verdict": " ".join(map(str, outcome.verdict.problems[:1])),
        "function": trace.function,
        "empty": trace.empty,
        "start": start,
        "calls": [[call.parent, call.arguments, box(call.numbers)] for call in trace.calls],
        "steps": [
            [
                s.kind,
                s.call,
                s.lines[0] if s.lines else 0,
                *((*shifted(s.cell), s.text) if s.kind == "write" else ()),
            ]
            for s in trace.steps
        ],
        "fault": fault
        and {
            "step": fault.step,
            "message": fault.message,
            "cells": list(map(shifted, fault.cells)),
            "square": fault.square and shifted(fault.square),
        },
    }
