"""Inferring a plan: of the readings that fit a program, the one under which it does best.

1. `forms.py` lists the usual places for a side and a hole in a program's input.
2. `inputs.py` finds what the numbers of a form mean to the program.
3. `displays.py` runs a few sample cases, to see where the board comes out and what its labels are.
4. `first_calls.py` finds a way in for the cases that the input cannot carry.

What these do not show is left unset, and the judge then fails nothing on account of it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.debugging.convention import Convention
from tromino.debugging.findings import Id
from tromino.debugging.inferring import forms
from tromino.debugging.inferring.displays import has_palette, with_display
from tromino.debugging.inferring.first_calls import find_first_calls
from tromino.debugging.inferring.inputs import Experiments, Reading
from tromino.debugging.judge import Judge
from tromino.debugging.plans import Plan, Sample
from tromino.judges.templates import Case
from tromino.programs.program import Program
from tromino.programs.traces import Trace

_SAMPLES = [
    *(Case(2, hole) for hole in [(0, 0), (0, 1), (1, 0), (1, 1)]),
    *(Case(4, (1, 2)), Case(8, (2, 5))),
]
_SEEDS = 4


class _Candidate(NamedTuple):
    plan: Plan
    samples: list[Sample]  # the largest is last
    passed: list[Case]  # of those

    @property
    def takes_whole_case(self) -> bool:
        return self.plan.convention.takes_side and self.plan.convention.takes_hole

    @property
    def passes_all(self) -> bool:
        return len(self.passed) == len(self.samples)

    @property
    def merit(self) -> tuple[object, ...]:
        """Return a key for choosing the best candidate, with the most important item first."""
        plan = self.plan
        if plan.convention.call:  # a function takes any numbers in any order, so they must work
            return (
                self.passes_all,
                len(self.passed),
                plan.layout.passes_taken,
                self.takes_whole_case,
            )
        return (
            plan.convention.takes_side,
            plan.convention.takes_hole,
            plan.doubt is not None,  # the program reads these numbers, so a form without is short
            plan.is_understood,
            self.passes_all,
            sum(case.side > 2 for case in self.passed),
            sum(case.side == 2 for case in self.passed) == 4,  # a wrong reading passes some by luck
        )


def infer_plan(experiments: Experiments, stated: Convention | None = None) -> Plan | None:
    """Return None if no form leads to a board. The form of `stated` is tried first."""
    program, outline = experiments.program, experiments.program.outline
    first = [_form_of(stated)] if stated else []
    best = _best_of([*first, *forms.for_start(outline)], experiments, stated)
    has_begun = any(trace.written or trace.is_cut_short for trace in experiments.started)
    if experiments.was_traced and not (best or has_begun):
        best = _best_of(forms.for_call(outline), experiments, None)
        best = best if best and best.plan.is_understood else None
    if experiments.is_traced and not best and any(map(_is_stopped_by_us, experiments.started)):
        return infer_plan(Experiments(program, is_traced=False), stated)
    return best and _with_own_cases(best, program)


def _form_of(stated: Convention) -> Convention:
    counting = stated.counting
    return stated.renamed({"side": "s", "k": "s", counting.one: "a", counting.other: "b"})


def _is_stopped_by_us(trace: Trace) -> bool:
    return bool(trace.calls) and (
        trace.run.ending == "timeout" or trace.run.error_kind in ("stack", "ours")
    )


def _best_of(
    to_try: Iterable[Convention], experiments: Experiments, stated: Convention | None
) -> _Candidate | None:
    candidates: list[_Candidate] = []
    for form in dict.fromkeys(to_try):
        is_shorter = not {"s", "a"} <= form.fields and not form.call
        if is_shorter and any(candidate.takes_whole_case for candidate in candidates):
            continue  # it can do no better, and a program left without a size may run long
        readings = sorted(experiments.readings(form), key=lambda one: one.convention != stated)
        candidates += [_tried(reading, experiments) for reading in readings]
        if experiments.is_worn_out or any(map(_is_enough, candidates)):
            break
    return max(candidates, key=lambda candidate: candidate.merit, default=None)


def _is_enough(candidate: _Candidate) -> bool:
    """Return True if no later form could fit the program better."""
    lacked_input = any(sample.trace.lacked_input for sample in candidate.samples)
    has_all_it_reads = not (lacked_input or candidate.plan.convention.call)
    return candidate.takes_whole_case and (candidate.passes_all or has_all_it_reads)


def _tried(reading: Reading, experiments: Experiments) -> _Candidate:
    plan = Plan(
        reading.convention,
        own_side=reading.own_side,
        is_understood=not (reading.has_idle_field or reading.has_strange_field),
        doubt=Id.STRANGE_INPUT() if reading.has_strange_field else None,
        seen_side=reading.seen_side,
        room=reading.room or float("inf"),
        function=reading.function,
        layout=reading.layout,
    )
    cases = [case for case in _SAMPLES if case.side <= reading.seen_side]
    trials = map(plan.unchanged_trial, [Case(plan.own_side, (1, 2))] if plan.own_side else cases)
    tracer = Judge(experiments.program, plan)
    samples = [Sample(trial, tracer.trace(trial)) for trial in dict.fromkeys(trials)]
    plan = with_display(plan, samples, draws=experiments.program.outline.draws)
    judge = Judge(experiments.program, plan)
    passed = [sample.trial.case for sample in samples if judge.on_trace(*sample)]
    lacks_input = not plan.convention.takes_hole and any(_lacks_input(s.trace) for s in samples)
    # Nothing says what its author would pass to a function, unless some case then works.
    if lacks_input or (plan.convention.call and not (passed and plan.convention.takes_hole)):
        plan = replace(plan, is_understood=False)
    return _Candidate(plan, samples, passed)


def _lacks_input(trace: Trace) -> bool:
    return trace.lacked_input if trace.calls else bool(trace.run.ran_out_of_input)


def _with_own_cases(candidate: _Candidate, program: Program) -> Plan:
    """Run the largest sample with other seeds, and find how to give the cases that are left."""
    plan, largest = candidate.plan, candidate.samples[-1]
    if candidate.takes_whole_case and not plan.repeats_labels:
        return plan
    trial, judge = largest.trial, Judge(program, plan)
    trials = [trial._replace(feed=trial.feed._replace(seed=seed)) for seed in range(_SEEDS)]
    is_small = trial.case.side <= limits.TRACE_SIDE
    own_runs = [Sample(seeded, judge.trace(seeded, full=is_small)) for seeded in trials]
    if plan.repeats_labels:
        plan = replace(plan, has_palette=has_palette(plan, largest, own_runs))
    if candidate.takes_whole_case:
        return plan
    plan = _with_own_limits(plan, own_runs, program)
    if not largest.trace.calls:
        return plan
    return replace(plan, first_calls=find_first_calls(program, plan, own_runs))


def _with_own_limits(plan: Plan, own_runs: list[Sample], program: Program) -> Plan:
    """Find which holes and sides a program may be written for, if its input does not give them."""
    layout, (trial, trace) = plan.layout, own_runs[0]
    holes = {layout.hole(run.trace, run.trial.case) for run in own_runs}
    edges = layout.first, layout.first + trial.case.side - 1
    corners = {(row, col) for row in edges for col in edges}
    sides = {box[2] for call in trace.calls if (box := layout.box(call.numbers))}
    room = plan.room
    if program.can_grow:
        room = float("inf")
    elif plan.own_side:
        room = max(trace.room, plan.own_side + layout.first)
    return replace(
        plan,
        has_random_hole=len(holes) > 1 or holes == {None},
        may_need_corner=holes <= corners and not layout.passes_taken,
        smallest_side=4 if min(sides, default=2) == 4 else 2,
        room=room,
    )
