"""A report on how the cases went: the finding first, then its case, and last how it was tested."""

from collections.abc import Iterator
from dataclasses import replace

from tromino import limits
from tromino.debugging import witnesses
from tromino.debugging.cases import Patience, Results, distinct_cases, tallies
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id, of_ending
from tromino.debugging.hints import Hint
from tromino.debugging.inferring.layout import odd_side
from tromino.debugging.judge import Judge
from tromino.debugging.locating import symptoms
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.report.report import Picture, Report
from tromino.debugging.requests import Request
from tromino.formats.decoding import decode
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case, Counting
from tromino.language import option
from tromino.programs.program import BuildError, Program
from tromino.programs.runs import NO_RUN, Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace


def not_built(source: Source, request: Request, error: BuildError) -> Report:
    lines, findings = error.lines, [Id.DOES_NOT_COMPILE(error=error.first)]
    if error.has_too_large_array:
        lines, findings = (), [Id.ARRAY_TOO_LARGE()]  # the lines are only where it is used
    elif error.first and lines:
        findings = [Id.LINE_DOES_NOT_COMPILE(line=lines[0], error=error.first)]
    findings += [Id.NAME_IN_LIBRARY(name=error.name_in_library)] if error.name_in_library else []
    findings += [Id.EXCERPT(excerpt=str(error))] if str(error) else []
    findings += [Id.COMPILED_BY(compiler=error.compiler)] if error.compiler else []
    report = _blank(source, request, [], "compile-error", *findings)
    shown = () if str(error) else lines[:1]  # a compiler shows the line itself
    report = replace(report, recursion_sides=report.sides)  # no case passes
    return replace(report, cause="compile-error", places=lines, shown=shown)


_MOST_MARKS = 4  # on a board that has no number for each piece


def empty(source: Source, request: Request) -> Report:
    report = _blank(source, request, [], "wrong", Id.NO_CODE())
    return replace(report, cause="no-recursion", recursion_sides=report.sides)


def in_other_language(source: Source, request: Request) -> Report:
    assert request.task
    allowed = ", ".join(language.name for language in request.task.languages)
    said = Id.OTHER_LANGUAGE(language=source.language, allowed=allowed)
    report = _blank(source, request, [], "wrong", said)
    return replace(report, cause="wrong-language", recursion_sides=report.sides)


def nothing_to_run(request: Request, why: Finding) -> Report:
    report = _blank(None, request, [], "not-run", why)
    return replace(report, cause="not-run", recursion_sides=report.sides, was_handed_in=False)


def not_run(
    source: Source | None, request: Request, why: Finding, lines: tuple[Line, ...] = ()
) -> Report:
    report = _blank(source, request, [], "not-run", why)
    return replace(report, cause="not-run", places=lines, shown=lines[:1])


def crashed_at_start(source: Source, request: Request, run: Run) -> Report:
    report = _blank(source, request, [], run.ending, of_ending(run, limits.CASE_SECONDS))
    return replace(report, cause=symptoms.cause_of(run), places=run.lines, shown=run.lines[:1])


def unfinished(source: Source, request: Request, hint: Hint, *findings: Finding) -> Report:
    """Report on a half-written program that has no failing case to show."""
    report = _blank(source, request, [], "wrong", *findings)
    return replace(report, cause=hint.word, places=hint.lines, advice=hint.finding)


def with_no_plan(program: Program, request: Request, trace: Trace) -> Report:
    """Report on a program that made no board in any experiment. `trace` got the furthest."""
    run, outline = trace.run, program.outline
    if side := odd_side(trace, None):
        return _not_checked(program.source, request, [Id.ODD_SIDE(side=side)], NO_RUN)
    if lack := witnesses.lack_in(run):
        seen = [lack]
    elif run.ending != "finished" and run.error_kind != "exit":
        stub = [Id.MAY_BE_A_STUB(module=name) for name in run.stubs[:1]]
        takes_input = outline.reads_input or outline.reads_args
        excuse = Id.INPUT_NOT_UNDERSTOOD() if takes_input else Id.MAY_BE_A_LARGE_BOARD()
        seen = [of_ending(run, limits.CASE_SECONDS), *(stub or [excuse])]
    else:
        seen = [Id.NEVER_RECURSES() if outline.recursions and not trace.calls else Id.NO_BOARD()]
    draws = outline.draws or bool(run.stubs)
    # One that ends quietly may read a file, or print no board. Then no format would help.
    has_refused_input = run.ending != "finished" and run.error_kind not in ("file", "refused")
    steps = []
    if trace.has_returned:
        has_numbers = len(set(trace.written.values())) > _MOST_MARKS
        steps = [] if has_numbers else [Id.NUMBER_THE_PIECES()]
    elif outline.reads_input or outline.reads_args:
        if has_refused_input and not draws:
            steps = [_state_the_format()]
    elif outline.recursions and not trace.calls and run.error_kind in (None, "start"):
        steps = [Id.CALL_THE_FUNCTION()]
    return _not_checked(program.source, request, [*seen, *_output(run), *steps], run)


def summarize_results(judge: Judge, request: Request, results: Results) -> Report:
    """Build a report from the results, without tracing."""
    plan, failed = judge.plan, results.failed
    report = replace(
        _blank(judge.program.source, request, results.passed, "passed"),
        method=tuple(_method(plan)) or (Id.RUN_AS_IT_IS(),),
        asides=tuple(_notes_on_score(request, results)),
        is_comparable=bool(plan.task) or _takes_every_case(plan),
    )
    if failed is None:
        return _with_no_failure(report, plan, request, results)
    if failed.kind == "unreadable" and not results.passed and _is_never_read(judge, results):
        findings = [*symptoms.problems_of(failed)[:1], *_output(failed.run), Id.PRINT_THE_ROWS()]
        unread = _not_checked(judge.program.source, request, findings, failed.run)
        return replace(unread, method=report.method, case=failed.trial.case)
    cause, findings = symptoms.symptom_of(judge, results, failed)
    answer, lines = failed.verdict.answer, () if failed.is_finished else failed.run.lines
    marked = tuple(cell for problem in failed.verdict.problems for cell in problem.cells)
    counting = report.counting
    origin = counting.origin(failed.trial.case.side)
    return replace(
        report,
        method=report.method if plan.is_understood else (),
        outcome=failed.kind,
        findings=(*findings, *(_output(failed.run) if failed.kind == "unreadable" else [])),
        cause=cause,
        case=_case_seen(plan, failed) if plan.is_understood else None,
        places=lines,
        shown=lines[:1] if cause != "endless-recursion" else (),  # it could stop anywhere
        picture=answer and Picture(answer.cover, marked, None, origin, counting.counts_up),
    )


def with_case(report: Report, results: Results) -> Report:
    """Add the case that the finding is about."""
    if results.failed is None or not report.is_checked:
        return report
    failed = results.failed
    about_case = _about_case(report, results, failed) if report.case else ()
    return replace(report, findings=(*report.findings, *about_case, *_as_given(failed.trial.feed)))


def _blank(
    source: Source | None, request: Request, passed: list[Trial], outcome: str, *findings: Finding
) -> Report:
    report = Report(source, tallies(request, passed), outcome, findings, task=request.task)
    return replace(report, passed_cases=frozenset(trial.case for trial in passed))


def _not_checked(source: Source, request: Request, findings: list[Finding], run: Run) -> Report:
    report = _blank(source, request, [], "unreadable", Id.NOT_CHECKED(), *findings)
    return replace(report, cause="no-board", places=run.lines, shown=run.lines[:1])


def _with_no_failure(report: Report, plan: Plan, request: Request, results: Results) -> Report:
    assert report.source
    doubted = results.open_doubt
    if doubted is not None and doubted.doubt and doubted.doubt.id is Id.OWN_CASE_ONLY:
        findings = Id.NOT_CHECKED(), doubted.doubt
        return replace(report, findings=findings, cause="own-case-only", outcome="partly-checked")
    if doubted is not None or plan.doubt:
        reasons = [plan.doubt] if plan.doubt else list(_about_doubt(plan, results, doubted))
        run = NO_RUN if doubted is None or doubted.is_finished else doubted.run
        method = report.method if plan.is_understood else ()
        return replace(_not_checked(report.source, request, reasons, run), method=method)
    return replace(
        report,
        outcome="passed" if report.passed == report.total else "partly-checked",
        findings=tuple(_about_passing(plan, results)),
        asides=(*report.asides, *_notes_on_passing(plan, results)),
        unchecked_side=results.unchecked_side,
    )


def _about_doubt(plan: Plan, results: Results, doubted: Outcome | None) -> Iterator[Finding]:
    """Say what was seen, and name a step only if it would let the program be checked."""
    assert doubted is not None
    assert doubted.doubt
    side, reason = doubted.trial.case.side, doubted.doubt.id
    is_first_doubt = all(other.trial.case.side >= side for other in results.unchecked)
    if is_first_doubt and any(trial.case.side < side for trial in results.passed):
        yield Id.SIDE_IN_DOUBT(side=side)
    yield from doubted.reasons
    if reason not in (Id.LABELS_MEET, Id.ODD_SIDE):
        yield from _output(doubted.run)
    if reason in (Id.NO_BOARD, Id.LABELS_MEET) and plan.function:
        yield Id.NUMBER_THE_PIECES()
    elif reason in (Id.NO_BOARD, Id.UNREADABLE):
        yield Id.PRINT_THE_ROWS()
    elif reason in (Id.INPUT_NOT_UNDERSTOOD, Id.WANTS_MORE_INPUT):
        yield _state_the_format()


def _state_the_format() -> Finding:
    return Id.STATE_THE_FORMAT(input=option("input"), args=option("args"))


def _about_passing(plan: Plan, results: Results) -> Iterator[Finding]:
    cases = [t.case for t in results.passed] if plan.task else distinct_cases(results.passed)
    low, high = min(case.side for case in cases), max(case.side for case in cases)
    if plan.task or plan.takes_any_hole:
        headline = Id.ALL_PASS_ON_ONE_SIDE if low == high else Id.ALL_PASS
    else:
        headline = Id.OWN_CASE_PASSES if low == high else Id.OWN_HOLES_PASS
    yield headline(n=len(cases), low=low, high=high)
    if 0 < results.unread_side <= EVERY_HOLE_SIDE or not (plan.task or plan.prints):
        yield Id.ONLY_IN_MEMORY()
    elif results.unread_side:
        yield Id.LARGE_ONLY_IN_MEMORY(side=results.unread_side)


def _notes_on_passing(plan: Plan, results: Results) -> Iterator[Finding]:
    if plan.repeats_labels:
        yield Id.LABELS_REPEAT()
    for outcome in results.unchecked:
        side = outcome.trial.case.side
        if all(trial.case.side < side for trial in results.passed):
            yield Id.SIDES_NOT_CHECKED(side=side, reasons=outcome.reasons)
            return
        yield Id.CASES_NOT_CHECKED(side=side, reasons=outcome.reasons)


def _notes_on_score(request: Request, results: Results) -> Iterator[Finding]:
    if request.changes_assignment:
        yield Id.OTHER_OPTIONS()
    if request.task and request.every_case and results.ran < len(results.trials):
        yield Id.GAVE_UP(n=Patience().costly)
    if results.varies:
        yield Id.VARIES()


def _takes_every_case(plan: Plan) -> bool:
    takes_any_side = not plan.own_side or (plan.takes_other_sides and plan.room == float("inf"))
    return takes_any_side and plan.takes_any_hole


def _is_never_read(judge: Judge, results: Results) -> bool:
    trials = results.trials
    larger = next((trial for trial in trials if trial.case.side == 8), trials[-1])
    return judge.outcome(larger).kind == "unreadable"


def _output(run: Run) -> list[Finding]:
    text = decode(run.stdout[:5000])
    return [Id.ITS_OUTPUT(excerpt=text)] if text.strip() else []


def _case_seen(plan: Plan, failed: Outcome) -> Case:
    """Return the case, with the program's own hole if its trace shows where that is."""
    side, hole = failed.trial.case
    own = plan.layout.holes_given(failed.trace, side)
    return Case(side, hole or (plan.layout.as_printed(own[0], side) if own else None))


def _about_case(report: Report, results: Results, failed: Outcome) -> Iterator[Finding]:
    """Name the case that fails, and what passes."""
    assert report.case
    side, hole = report.case
    trial = failed.trial
    is_smallest = all(other.trial.case.side >= side for other in results.unchecked)
    # A small output shows too little to be sure that a bug in the printing has spared it.
    may_be_smaller = failed.is_in_print and side > 2
    if hole is None:
        yield Id.FAILS_ON_SIDE(side=side)
    elif trial.case.hole is None:
        yield Id.FAILS_ON_OWN_HOLE(side=side, hole=hole)
    else:
        named = Id.SMALLEST_CASE if is_smallest and not may_be_smaller else Id.FAILING_CASE
        yield named(side=side, hole=report.counting.name(side, hole))
    smaller = [tally for tally in report.sides if tally.side < side]
    if smaller and is_smallest and all(tally.passed == tally.total for tally in smaller):
        is_only_memory = may_be_smaller or 0 < results.unread_side < side
        passes = Id.SMALLER_BOARDS_RIGHT if is_only_memory else Id.SMALLER_CASES_PASS
        yield passes(side=smaller[-1].side)
    tally = next((tally for tally in report.sides if tally.side == side), None)
    has_run_them_all = all(later.case.side > side for later in results.trials[results.ran :])
    if trial.case.hole and tally and tally.passed and has_run_them_all:
        yield Id.SHARE_THAT_PASSES(passed=tally.passed, total=tally.total)
    if trial.feed.override and any(t.case == (side, None) for t in results.passed):
        yield Id.OWN_CASE_PASSES_TOO()


def _as_given(feed: Feed) -> Iterator[Finding]:
    if feed.stdin.strip() and not feed.override:
        yield Id.ITS_INPUT(excerpt=feed.stdin.strip()[:100])
    if feed.args and not feed.override:
        yield Id.ITS_ARGUMENTS(x=" ".join(feed.args))


def _method(plan: Plan) -> Iterator[Finding]:
    task = plan.task
    if task is None:
        yield from plan.convention.as_found()
        if plan.takes_other_sides:
            yield Id.GIVEN_SIDE_AND_HOLE(name=plan.function)
        elif plan.first_calls and not plan.convention.takes_hole:
            yield Id.GIVEN_HOLE(name=plan.function)
        return
    yield from [Id.HELD_TO_JUDGE(judge=task.judge)] if task.judge else plan.convention.as_demanded()
    if task.counting != Counting():
        yield Id.CELLS_ARE_NAMED(row_or_column=task.counting.one, column_or_row=task.counting.other)
