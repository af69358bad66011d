"""The whole diagnosis of a program: its cases, its first wrong step, and a fix."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tromino import limits
from tromino.checking.verdict import FullVerdict
from tromino.debugging import (
    basic_report,
    credit,
    endings,
    examining,
    explained_report,
    fitting,
    other_format,
    replay,
    symptoms,
)
from tromino.debugging.by_print import PrintExaminer
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.convention import Convention, Trial, trials_of
from tromino.debugging.discovery import Experiments
from tromino.debugging.examining import Findings
from tromino.debugging.fixes.search import Search
from tromino.debugging.learning import habits_by, learn
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.debugging.report import Report
from tromino.debugging.requests import Request
from tromino.debugging.traced_cases import TracedCases
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.judges.templates import Case
from tromino.language import _, quoted
from tromino.programs.languages import is_empty
from tromino.programs.program import BuildError, CannotRunError, MissingModuleError, Program
from tromino.programs.runs import Feed, Run, bad_ending
from tromino.programs.traces import Trace


def reports(program: Program, request: Request, found: Findings | None = None) -> Iterator[Report]:
    """Ever better ones, so that an edit which takes the process with it loses little.

    A task's cases may have been run elsewhere, and `found` there. Raises LackingError.
    """
    if is_empty(program.source):
        yield basic_report.empty(program.source, request)
        return
    try:
        if request.task:
            found = found or run_task(program, request.task, request)
            ever_better = _with_task(program, request.task, request, found)
        else:
            ever_better = _with_no_task(program, request)
        for report in ever_better:
            yield replace(report, has_recursion=program.outline.has_recursion)
    except BuildError as error:
        yield basic_report.not_built(program.source, request, error)
    except CannotRunError as error:
        yield basic_report.not_run(program.source, request, str(error), error.lines)


def run_task(program: Program, task: Task, request: Request) -> Findings:
    """Raises BuildError, CannotRunError or LackingError."""
    assert program.outline  # which reads the source, as a compiler would
    examiner, trials = _print_examiner(program, task, request), trials_of(task, request.most_side)
    found = examining.run_cases(examiner.outcome, trials, every_case=request.every_case)
    if found.failed is not None:
        _require_modules(found.failed.run)
        if endings.needs_window(found.failed.run):
            raise CannotRunError(endings.lack_in(found.failed.run), found.failed.run.lines)
    return found


def _print_examiner(program: Program, task: Task, request: Request) -> PrintExaminer:
    convention = Convention(task.input, task.args)
    return PrintExaminer(program, convention, request.demands, task.judge, task.counting)


def _with_task(program: Program, task: Task, request: Request, found: Findings) -> Iterator[Report]:
    examiner, failed = _print_examiner(program, task, request), found.failed
    report = basic_report.report_of(examiner, request, found, None)
    # A format that is wrong is so on the smallest boards too.
    may_be_a_slip = failed is not None and failed.trial.case.side <= EVERY_HOLE_SIDE
    habits = other = None
    if any(task.templates) and (may_be_a_slip or task.points.recursion):
        habits = learn(Experiments(program), Convention(*task.templates))
    if task.points.recursion:
        sides, note, is_unusual = credit.for_recursion(program, request, found, habits)
        notes = (*report.notes, note) if note else report.notes
        report = replace(
            report, recursion_sides=sides, is_recursion_unusual=is_unusual, notes=notes
        )
    if failed is not None and may_be_a_slip and habits:
        other = other_format.find(program, request, failed, habits)
    if other is None:
        traced_cases = TracedCases(program, found, None, request.demands)
        yield from _explained(report, examiner, request, traced_cases)
        return
    report = basic_report.with_case(other_format.with_slips(report, other), found, None)
    report = other_format.with_own_mistake(report, other)
    yield from _with_replay(report, other.examiner, request, other.traced_cases)


def _with_no_task(program: Program, request: Request) -> Iterator[Report]:
    experiments = Experiments(program)
    habits = learn(experiments)
    never_starts = habits is None or bool(habits.convention.call)
    if never_starts and (crash := _crash_at_start(program, experiments.traces)) is not None:
        yield explained_report.with_feeders(
            basic_report.crashed_at_start(program.source, request, crash), program
        )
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
        yield basic_report.not_checked(program.source, request, why, overprint.run)
        return
    examiner = TraceExaminer(program, habits, request.order)
    found = examining.examine(examiner, request)
    if found.failed is not None or not found.passed:
        _require_modules((found.doubted[0] if found.failed is None else found.failed).run)
    report = basic_report.report_of(examiner, request, found, habits)
    yield from _explained(report, examiner, request, TracedCases(program, found, habits))


def _crash_at_start(program: Program, traces: list[Trace]) -> Outcome | None:
    """With no case seen to arrive, a bad ending counts only if no other input could avoid it."""
    run, outline = max(traces, key=_how_far).run, program.outline
    needs_nothing = not (outline.reads_input or outline.reads_args)
    is_certain = needs_nothing or endings.error_in(run.stderr).startswith(endings.NAME_ERRORS)
    return _with_error(run) if is_certain and not (run.stand_ins or endings.lack_in(run)) else None


def _with_error(run: Run) -> Outcome | None:
    """None unless it ended badly, by more than an exit status of its own."""
    problem = bad_ending(run, limits.CASE_SECONDS)
    if problem is None or (run.ending == "crashed" and not endings.error_in(run.stderr)):
        return None
    return Outcome(Trial(Case(0, None), Feed(0)), run, FullVerdict((problem,)))


def _with_no_board(program: Program, request: Request, traces: list[Trace]) -> Report:
    """No experiment showed a side."""
    trace = max(traces, key=_how_far)
    run = trace.run
    _require_modules(run)
    if lack := endings.lack_in(run):
        why = lack
    elif (outcome := _with_error(run)) is not None:
        why = symptoms.of_ending(outcome, passes_smaller=False).message
    elif trace.calls:
        why = _("It keeps no board that can be found, and prints none that can be read.")
    elif program.outline.recursions:
        why = _("Its recursion was never reached, and it prints no board that can be read.")
    else:
        why = _("It prints no board that can be read.")
    return basic_report.not_checked(program.source, request, why, run)


def _how_far(trace: Trace) -> tuple[bool, int, bool]:
    return bool(trace.calls), len(trace.ran), trace.run.ending != "crashed"


def _require_modules(run: Run) -> None:
    if run.missing:
        said = _(
            "The program imports {name}, which is not installed here.", name=quoted(run.missing[0])
        )
        advice = _("If it is a library, install it with pip; if it is a file, add that.")
        raise MissingModuleError(said, advice)


def _explained(
    report: Report, examiner: Examiner, request: Request, traced_cases: TracedCases
) -> Iterator[Report]:
    program, found, habits = examiner.program, traced_cases.findings, traced_cases.habits
    failed = found.failed
    if failed is None and found.passed and habits and request.names_judges:
        report = replace(report, notes=(*report.notes, *fitting.judges_in_words(program, habits)))
    elif failed is not None and report.cause in ("numbering", "wrong-format"):
        report = basic_report.with_case(report, found, habits)
    elif failed is not None and report.is_checked:
        report, explanation = explained_report.explained(report, traced_cases, failed)
        report = basic_report.with_case(report, found, habits)
        yield report
        # Under a task, the failure may not show in this way of running the program.
        if failed.trial.feed.side <= limits.PROGRAM_SIDE and not examiner.outcome(failed.trial):
            search = Search(examiner, traced_cases, explanation, partial(_examine, request=request))
            report = explained_report.with_repair(report, search.run())
    yield from _with_replay(report, examiner, request, traced_cases)


def _with_replay(
    report: Report, examiner: Examiner, request: Request, traced_cases: TracedCases
) -> Iterator[Report]:
    if request.replay:
        yield replace(report, replay=replay.of_cases(traced_cases, examiner, every=False))
        report = replace(report, replay=replay.of_cases(traced_cases, examiner, every=True))
    yield report


def _examine(examiner: Examiner, request: Request) -> Findings:
    """For a program with an edit."""
    if isinstance(examiner, TraceExaminer):
        return examining.examine(_learnt_anew(examiner), request._replace(every_case=False))
    assert request.task
    trials = trials_of(request.task, request.most_side)
    return examining.run_cases(examiner.outcome, trials, every_case=False)


def _learnt_anew(examiner: TraceExaminer) -> TraceExaminer:
    """A bug may have hidden the board or its numbers. An edit must not be let off for that."""
    if examiner.habits.keeps_board and examiner.habits.labels.kind == "numbers":
        return examiner
    habits = habits_by(Experiments(examiner.program))
    return replace(examiner, habits=habits) if habits else examiner
