"""The whole diagnosis of a program: its cases, its first wrong step, and a fix."""

from collections.abc import Iterator
from dataclasses import replace

from tromino import limits
from tromino.checking.verdict import Verdict
from tromino.debugging import endings, examining, fitting, replay, reporting, symptoms
from tromino.debugging.by_print import PrintExaminer
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.convention import Convention, Trial, trials_of
from tromino.debugging.discovery import Experiments
from tromino.debugging.examining import Findings, Request
from tromino.debugging.explaining import Explainer
from tromino.debugging.habits import Habits, find_habits
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.debugging.repair import Repair, Search
from tromino.debugging.report import Report
from tromino.judges.templates import Case, Task
from tromino.language import _, ngettext, quoted
from tromino.programs.program import BuildError, CannotRunError, Editable, LackingError, Program
from tromino.programs.runs import Feed, Line, Run, bad_ending
from tromino.programs.traces import Trace

_MOST_PLACES = 5


def reports(program: Program, request: Request, found: Findings | None = None) -> Iterator[Report]:
    """Ever better ones, so that an edit which takes the process with it loses little.

    A task's cases may have been run elsewhere, and `found` there. Raises LackingError.
    """
    try:
        if request.task:
            found = found or run_task(program, request.task, request)
            yield from _explained(
                _print_examiner(program, request.task, request), request, found, None
            )
        else:
            yield from _with_no_task(program, request)
    except BuildError as error:
        yield reporting.not_built(program.source, request, error)
    except CannotRunError as error:
        yield reporting.not_run(program.source, request, str(error), error.lines)


def run_task(program: Program, task: Task, request: Request) -> Findings:
    """Raises BuildError, CannotRunError or LackingError."""
    assert program.outline  # which reads the source, as a compiler would
    examiner, trials = _print_examiner(program, task, request), trials_of(task, request.most_side)
    found = examining.run_cases(examiner.outcome, trials, every_case=request.every_case)
    if found.failed is not None:
        _require_modules(found.failed.run)
    return found


def _print_examiner(program: Program, task: Task, request: Request) -> PrintExaminer:
    return PrintExaminer(program, Convention(task.input, task.args), task.judge, request.order)


def _with_no_task(program: Program, request: Request) -> Iterator[Report]:
    experiments = Experiments(program)
    habits = _habits_by(experiments)
    # A run is traced only to the end of its first call. The print may show more than that did.
    is_poor = not (habits and habits.can_be_judged and habits.is_sure)
    if is_poor and any(trace.has_returned for trace in experiments.traces):
        by_print = _habits_by(Experiments(program, by_print=True))
        habits = by_print if by_print and by_print.prints and by_print.is_sure else habits
    never_starts = habits is None or bool(habits.convention.call)
    if never_starts and (crash := _crash_at_start(program, experiments.traces)) is not None:
        yield reporting.crashed_at_start(program.source, request, crash)
        return
    if habits is None:
        yield _with_no_board(program, request, experiments.traces)
        return
    if overprint := habits.overprint:
        why = _(
            "It prints a {printed}×{printed} board, but its first call is on only {side}×{side}.",
            printed=overprint.printed_side,
            side=overprint.side,
        )
        yield reporting.not_checked(program.source, request, why, overprint.run)
        return
    examiner = TraceExaminer(program, habits, request.order)
    found = examining.examine(examiner, request)
    if found.failed is not None or not found.passed:
        _require_modules((found.doubted[0] if found.failed is None else found.failed).run)
    yield from _explained(examiner, request, found, habits)


def _habits_by(experiments: Experiments) -> Habits | None:
    discovered = experiments.discover()
    return find_habits(experiments.program, discovered) if discovered.probes else None


def _crash_at_start(program: Program, traces: list[Trace]) -> Outcome | None:
    """With no case seen to arrive, a bad ending counts only if no other input could avoid it."""
    run, outline = max(traces, key=_how_far).run, program.outline
    needs_nothing = not (outline.reads_input or outline.reads_args)
    is_certain = needs_nothing or endings.error_in(run.stderr).startswith(endings.SLIPS)
    return _with_error(run) if is_certain and not (run.stand_ins or endings.lack_in(run)) else None


def _with_error(run: Run) -> Outcome | None:
    """None unless it ended badly, by more than an exit status of its own."""
    problem = bad_ending(run, limits.CASE_SECONDS)
    if problem is None or (run.ending == "crashed" and not endings.error_in(run.stderr)):
        return None
    return Outcome(Trial(Case(0, None), Feed(0)), run, Verdict((problem,)))


def _with_no_board(program: Program, request: Request, traces: list[Trace]) -> Report:
    """No experiment showed a side."""
    trace = max(traces, key=_how_far)
    run = trace.run
    _require_modules(run)
    if lack := endings.lack_in(run):
        why = lack
    elif (outcome := _with_error(run)) is not None:
        why = symptoms.of_ending(outcome, passes_smaller=False)[1]
    elif trace.calls:
        why = _("It keeps no board that can be found, and prints none that can be read.")
    elif program.outline.recursions:
        why = _("Its recursion was never reached, and it prints no board that can be read.")
    else:
        why = _("It prints no board that can be read.")
    return reporting.not_checked(program.source, request, why, run)


def _how_far(trace: Trace) -> tuple[bool, int, bool]:
    return bool(trace.calls), len(trace.ran), trace.run.ending != "crashed"


def _require_modules(run: Run) -> None:
    if run.missing:
        name = quoted(run.missing[0])
        raise LackingError(_("The program imports {name}, which is not installed here.", name=name))


def _explained(
    examiner: Examiner, request: Request, found: Findings, habits: Habits | None
) -> Iterator[Report]:
    program, failed = examiner.program, found.failed
    plain = reporting.report_of(examiner, request, found, habits)
    explainer, report = Explainer(program, found, habits), plain
    if failed is None and found.passed and habits:
        report = replace(plain, notes=(*plain.notes, *fitting.judges_in_words(program, habits)))
    elif failed is not None and plain.is_checked:
        report = reporting.with_case(_with_fault(plain, explainer, failed), found, habits)
        if isinstance(program, Editable) and report.cause != "numbering":
            yield report
            if repair := _search(program, examiner, explainer, failed):
                explainer.learn_from(program.edited(repair.splices), failed)
                report = reporting.with_case(_with_fault(plain, explainer, failed), found, habits)
                report = _with_fix(report, program, repair)
    if request.replay:
        yield replace(report, replay=replay.of_cases(explainer, examiner, every=False))
        report = replace(report, replay=replay.of_cases(explainer, examiner, every=True))
    yield report


def _with_fault(report: Report, explainer: Explainer, failed: Outcome) -> Report:
    places = tuple(explainer.suspects(failed, report.cause or ""))[:_MOST_PLACES]
    fault = explainer.fault(failed) if report.cause != "numbering" else None
    if fault is None:
        return _with_address_checks(replace(report, places=places), explainer.program, failed)
    said = [fault.message]
    if fault.step >= 0 and not explainer.layout.is_as_printed:
        said.append(_("Those cells go by the program's own indices."))
    if failed.kind not in ("wrong", "unreadable"):
        said.append(report.message)  # how the run then ended
    return replace(
        report,
        cause=report.cause if report.cause == "endless-recursion" else fault.cause,
        message="\n".join(said),
        places=places,
        shown=places[:1],
        picture=explainer.picture(failed, fault) or report.picture,
    )


def _with_address_checks(report: Report, program: Program, failed: Outcome) -> Report:
    is_about_labels = report.cause in ("misplaced-hole", "numbering", "reused-number")
    if failed.kind not in ("wrong", "crashed") or is_about_labels or endings.is_endless(failed.run):
        return report
    if not (run := program.bad_access(failed.trial.feed)):
        return report
    error, cause = endings.error_in(run.stderr), report.cause
    said = _(
        "The compiler's checks stop it at line {line}: {error}", line=run.lines[0], error=error
    )
    if endings.is_endless(run):
        cause = "endless-recursion"
    elif failed.trial.case.side > 8 and "out of bounds" in error:
        cause = "too-large"
    message = f"{said}\n{report.message}"
    return replace(report, cause=cause, message=message, places=run.lines, shown=run.lines[:1])


def _search(
    program: Editable, examiner: Examiner, explainer: Explainer, failed: Outcome
) -> Repair | None:
    """None too if the failure does not show in this way of running the program."""
    if failed.trial.feed.side > limits.PROGRAM_SIDE or examiner.outcome(failed.trial):
        return None
    trials = [
        trial for trial in explainer.findings.trials if trial.feed.side <= limits.PROGRAM_SIDE
    ]
    suspects = explainer.suspects(
        failed, "endless-recursion" if endings.is_endless(failed.run) else ""
    )
    edits = list(program.edits(suspects, explainer.ran(failed), explainer.types))
    return Search(program, examiner, trials, failed).run(edits)


def _with_fix(report: Report, program: Program, repair: Repair) -> Report:
    changed = repair.lines[: repair.changed]
    said = ngettext(
        "A small change at line {lines} makes every case pass.",
        "Small changes at lines {lines} make every case pass.",
        len(changed),
        lines=", ".join(map(str, sorted(changed))),
    )
    return replace(
        report,
        message=f"{report.message}\n{said}",
        places=tuple(dict.fromkeys([*map(Line, repair.lines), *report.places]))[:_MOST_PLACES],
        fix=repair.diff(program.source),
        shown=(*report.shown, *map(Line, changed)),
    )
