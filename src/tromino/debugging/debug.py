"""`debug`: from a learner's source to a report, with the program kept in other processes."""

import threading
from collections.abc import Callable
from contextlib import suppress

from tromino.debugging import pipeline
from tromino.debugging.checkers.sandboxed import running_checker
from tromino.debugging.diagnosis import Diagnosis, diagnosis_of
from tromino.debugging.findings import Id
from tromino.debugging.parent import in_child
from tromino.debugging.report import summary
from tromino.debugging.report.refusals import with_refusals
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request, request_from
from tromino.formats.files import PathLike
from tromino.programs import building
from tromino.programs.contexts import RunContext
from tromino.programs.program import BuildError, CannotRunError, Program
from tromino.programs.projects import read_source
from tromino.programs.sandbox.access import settings_named_in
from tromino.programs.sources import Source


def debug(
    path: PathLike,
    input: str | None = None,
    args: str | None = None,
    assignment: PathLike | None = None,
    *,
    sandbox: bool = True,
) -> Diagnosis:
    """Run a Python, C, C++ or Java program on many cases, and say where it goes wrong.

    `path` is a source file, a notebook or a project's folder. `input` and `args` are templates such
    as "{k}\\n{row1} {col1}"; with one, only what the program prints counts. `assignment` is a
    teacher's file, which gives the score that `mark` will. Without these, its recursion is judged,
    however it takes its case. It runs in a sandbox where this computer has one, unless `sandbox` is
    false.
    """
    request = request_from(input, args, assignment=assignment)
    request = request._replace(every_case=True, sandbox=sandbox)
    return diagnosis_of(diagnose(read_source(path, request.task), request))


def diagnose(
    source: Source,
    request: Request,
    stop: threading.Event | None = None,
    tell: Callable[[Report], None] = lambda _report: None,
) -> Report:
    """`tell` gets each report as it comes, the finding first. Raises LackingError."""
    if request.task and not request.task.allows(source.name):
        report = summary.in_other_language(source, request)
        tell(report)
        return report
    named = settings_named_in(source.files.values())
    with (
        building.scratch(sandbox=request.sandbox, stop=stop, named_settings=named) as context,
        building.built(source, context) as program,
        running_checker(request.task, sandbox=request.sandbox, stop=stop) as checker,
    ):
        request = request._replace(checker=checker)
        refusals = None

        def completed(report: Report) -> Report:
            nonlocal refusals
            if refusals is None:  # what comes after the first report may be an edit's doing
                refusals = list(context.refusals)
            return with_refusals(report, request, refusals)

        last = _last_report(program, request, context, lambda report: tell(completed(report)))
        return completed(last)


def _last_report(
    program: Program, request: Request, context: RunContext, tell: Callable[[Report], None]
) -> Report:
    results, has_lost_child = None, False
    if program.source.traces_in_process:
        with suppress(BuildError, CannotRunError):  # `reports` words these, below
            if request.task:
                results = pipeline.run_task(program, request)
            passes_task = results is not None and results.failed is None
            has_points = request.task and request.task.points.recursion
            if not passes_task or request.replay or request.cost or has_points:
                if report := in_child(program.source, request, results, context, tell):
                    return report
                has_lost_child = True
    for report in pipeline.reports(program, request, results):
        if has_lost_child and Id.NOT_TRACED not in report.ids:
            report = report.with_note(Id.NOT_TRACED())
        tell(report)
    assert report
    return report
