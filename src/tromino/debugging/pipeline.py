"""The whole diagnosis of a program: a plan, its cases, the first wrong step, and a fix."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial

from tromino import limits
from tromino.debugging import credit, formats, growth, one_mistake, unfinished, witnesses
from tromino.debugging.cases import Results, examine, varies
from tromino.debugging.convention import Convention
from tromino.debugging.findings import Id
from tromino.debugging.inferring.inputs import Experiments
from tromino.debugging.inferring.planning import infer_plan
from tromino.debugging.judge import Judge
from tromino.debugging.locating.causes import lost_address
from tromino.debugging.locating.fixes.search import search
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan, plan_of
from tromino.debugging.report import explained, located, replay, summary
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.programs.languages import is_empty
from tromino.programs.program import (
    BuildError,
    CannotRunError,
    Edit,
    LackingError,
    MissingModuleError,
    Program,
)
from tromino.programs.runs import NO_RUN, Run
from tromino.programs.traces import Trace


class _OurFaultError(Exception):
    """Carries a report whose verdict holds, though tromino failed while it added to it."""


def reports(program: Program, request: Request, results: Results | None = None) -> Iterator[Report]:
    """Yield ever better reports, so that an edit which takes the process with it loses little.

    A task's cases may have been run elsewhere, with these `results`. Raises LackingError.
    """
    source, report = program.source, None
    if is_empty(source):
        yield summary.empty(source, request)
        return
    try:
        if request.task:
            results = results or run_task(program, request)
            ever_better = _with_task(program, request.task, request, results)
        else:
            ever_better = _with_no_task(program, request)
        for report in ever_better:
            report = replace(report, has_recursion=program.outline.has_recursion)
            yield report
    except BuildError as error:
        yield summary.not_built(source, request, error)
    except CannotRunError as error:
        yield summary.not_run(source, request, Id.TEXT(text=str(error)), error.lines)
    except (InputError, OSError):
        raise
    except _OurFaultError as error:
        yield error.args[0]
    except Exception as error:  # a verdict that was reached still holds
        fault = Id.OUR_FAULT(error=repr(error))
        if report:
            yield replace(report, is_searching=False).with_note(fault)
        else:
            yield summary.not_run(source, request, fault)


def run_task(program: Program, request: Request) -> Results:
    """Run the cases of the request's task. Raises BuildError, CannotRunError or LackingError."""
    assert request.task
    assert program.outline  # which reads the source, as a compiler would
    judge = Judge(program, plan_of(request.task, request.demands, request.checker))
    results = examine(judge, request)
    if results.checker_error is not None:
        assert request.task.checker
        trial, _trace, verdict, *_rest = results.checker_error
        about = {"path": request.task.checker.name, "side": trial.case.side}
        raise LackingError(str(Id.CHECKER_FAILED(text=verdict.problems[0].message, **about)))
    if results.failed is not None and not request.task.points.recursion:
        _require_modules(results.failed.run)
    results.varies = request.every_case and varies(judge, results)
    return results


def _with_task(
    program: Program, task: Task, request: Request, results: Results
) -> Iterator[Report]:
    judge, failed = Judge(program, plan_of(task, request.demands, request.checker)), results.failed
    run = NO_RUN if failed is None else failed.run
    own_plan = cache(lambda: infer_plan(Experiments(program), Convention(*task.templates)))

    def with_credit(report: Report) -> Report:
        if not task.points.recursion:
            return report
        sides, note, is_rejected = credit.for_recursion(judge, request, results, own_plan)
        report = replace(report, recursion_sides=sides, is_recursion_rejected=is_rejected)
        return report.with_note(note) if note else report

    if failed is not None and (excuse := witnesses.excuse_under_task(failed)):
        yield with_credit(summary.not_run(program.source, request, excuse, run.lines))
        return
    report = summary.summarize_results(judge, request, results)
    if not report.is_checked and (hint := unfinished.without_a_board(program, [run])):
        report = summary.unfinished(program.source, request, hint, Id.LAYS_NO_BOARD())
        yield replace(report, recursion_sides=report.sides)
        return
    report, other = with_credit(report), None
    # A format that is wrong is so on the smallest boards too.
    may_be_the_format = (
        failed is not None
        and failed.trial.case.side <= EVERY_HOLE_SIDE
        and any(task.templates)
        and not _fix_for_scanf(program, [Trace(run)])
    )
    if failed is not None and may_be_the_format and (plan := own_plan()):
        other = formats.other_format(judge, plan, request, failed)
    report = one_mistake.with_floor_for_format(report, request, results, other)
    if other is None:
        yield from _explained(report, request, TracedCases(judge, results))
        return
    report = summary.with_case(explained.with_other_format(report, other), results)
    own_cases = TracedCases(other.judge, other.results)
    yield from _with_replay(explained.with_own_bug(report, own_cases), request, own_cases)


def _with_no_task(program: Program, request: Request) -> Iterator[Report]:
    experiments = Experiments(program)
    plan = infer_plan(experiments)
    traces = experiments.started
    # A program that crashes in `scanf` does not show its input format, but a fixed copy does.
    if edit := _fix_for_scanf(program, traces):
        repaired = program.changed(edit.made_in(program.source))
        with suppress(BuildError):  # a constant has no address
            plan = infer_plan(Experiments(repaired)) or plan
    never_starts = plan is None or plan.convention.call
    if never_starts and (crash := witnesses.certain_crash(program, traces)):
        report = summary.crashed_at_start(program.source, request, crash)
        yield located.with_feeders(report, program)
        return
    if plan is None:
        yield from _with_no_plan(program, request, traces)
        return
    judge = Judge(program, replace(plan, demands=request.demands))
    results = examine(judge, request)
    report = summary.summarize_results(judge, request, results)
    if unfinished.may_hide_its_pieces(program, results.failed):
        yield from _with_no_plan(program, request, traces)
        return
    if Id.ODD_SIDE in report.ids and (odd := _with_odd_side(program, request, traces)):
        yield odd
        return
    if program.outline.recursions and not experiments.was_traced:
        report = report.with_note(Id.NOT_TRACED())
    yield from _explained(report, request, TracedCases(judge, results))


def _fix_for_scanf(program: Program, traces: list[Trace]) -> Edit | None:
    """Return the edit that adds a missing `&`, if one of these runs crashed in `scanf`."""
    crashed = (trace for trace in traces if trace.run.ending == "crashed")
    causes = (lost_address(program.listing, trace) for trace in crashed)
    return next((cause.edit for cause in causes if cause), None)


def _with_no_plan(program: Program, request: Request, traces: list[Trace]) -> Iterator[Report]:
    """Report on a program that made no board. It may be half-written, or only hard to run."""
    trace = max(traces, key=witnesses.progress_of)
    if trace.run.ending != "finished" or not program.outline.recursions:
        _require_modules(trace.run)
    if skeleton := _as_a_skeleton(program, request):
        report = summary.summarize_results(skeleton.judge, request, skeleton.results)
        yield from _explained(report, request, skeleton)
    elif hint := unfinished.without_a_board(program, [trace.run for trace in traces]):
        yield summary.unfinished(program.source, request, hint, Id.LAYS_NO_BOARD())
    else:
        odd = _with_odd_side(program, request, traces)
        yield odd or summary.with_no_plan(program, request, trace)


def _as_a_skeleton(program: Program, request: Request) -> TracedCases | None:
    """Trace a function that does not call itself yet, to see whether it lays only one piece."""
    function = None if program.outline.has_recursion else unfinished.main_function(program.listing)
    if function is None or function.is_empty or program.outline.draws:
        return None
    if unfinished.may_tile_by_loops(program.listing, outside=function):
        return None
    traced = program.changed(program.source._replace(traced=function.name))
    plan = infer_plan(Experiments(traced))
    if plan is None or not plan.keeps_board:
        return None
    judge = Judge(traced, plan)
    results = examine(judge, request)
    return (
        TracedCases(judge, results) if unfinished.lays_one_piece_at_most(results.failed) else None
    )


def _with_odd_side(program: Program, request: Request, traces: list[Trace]) -> Report | None:
    trace = max(traces, key=lambda trace: len(trace.written))
    if not (side := unfinished.untiled_odd_side(program, trace)):
        return None
    hint = unfinished.power_of_two(side, program.listing, trace.calls[0].line)
    findings = Id.ODD_SIDE(side=side), Id.ODD_SIDE_IS_NOT_TILED()
    return summary.unfinished(program.source, request, hint, *findings)


def _require_modules(run: Run) -> None:
    missing = [run.error.name] if run.error and run.error.kind == "module" else run.missing
    if missing:
        raise MissingModuleError(str(Id.NEEDS_A_MODULE(module=missing[0])))


def _explained(report: Report, request: Request, traced_cases: TracedCases) -> Iterator[Report]:
    results, failed = traced_cases.results, traced_cases.results.failed
    if failed is not None and report.cause in ("numbering", "wrong-format"):
        report = summary.with_case(report, results)
    elif failed is not None and report.is_checked:
        # The verdict does not rest on its explanation, which could meet a fault of ours.
        with _noting_our_fault(summary.with_case(report, results)):
            report, explanation = explained.explained(report, traced_cases, failed)
            report = summary.with_case(report, results)
            guessed = located.located(report, traced_cases.program, explanation)
        if _is_worth_a_search(guessed, traced_cases, failed):
            yield replace(guessed, is_searching=True)
            repair = search(traced_cases, explanation, partial(_examine_edit, request=request))
            guessed = located.located(report, traced_cases.program, explanation, repair)
            guessed = one_mistake.with_floor_for_fix(guessed, request, traced_cases.judge, repair)
            guessed = replace(guessed, was_searched=True)
        report = guessed
    elif report.valid and request.cost:
        with _noting_our_fault(report):
            report = replace(report, cost=growth.cost_of(traced_cases))
    yield from _with_replay(report, request, traced_cases)


def _is_worth_a_search(report: Report, traced_cases: TracedCases, failed: Outcome) -> bool:
    if report.cause == "no-recursion" or failed.trial.feed.side > limits.PROGRAM_SIDE:
        return False
    # Under a task, the failure may not show in this way of running the program.
    return traced_cases.judge.outcome(failed.trial).is_failure


@contextmanager
def _noting_our_fault(verdict: Report) -> Iterator[None]:
    try:
        yield
    except (InputError, OSError):
        raise
    except Exception as error:
        raise _OurFaultError(verdict.with_note(Id.OUR_FAULT(error=repr(error)))) from error


def _with_replay(report: Report, request: Request, traced_cases: TracedCases) -> Iterator[Report]:
    if request.replay:
        yield replace(report, replay=replay.of_cases(traced_cases, every=False))
        report = replace(report, replay=replay.of_cases(traced_cases, every=True))
    yield report


def _examine_edit(judge: Judge, request: Request) -> TracedCases:
    """Run an edited program on every case. Its plan is inferred anew if the bug hid its board."""
    plan: Plan | None = judge.plan
    if not (judge.plan.task or (judge.plan.keeps_board and judge.plan.takes_any_hole)):
        plan = infer_plan(Experiments(judge.program))
    if plan is not None and plan is not judge.plan and plan.doubt is None:
        plan = replace(plan, must_print=judge.plan.must_print, demands=judge.plan.demands)
        judge = Judge(judge.program, plan, is_edited=True)
    return TracedCases(judge, examine(judge, request._replace(every_case=False)))
