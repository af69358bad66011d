"""Debug on the site, where a program runs inside the browser: in its Python, or as WebAssembly.

`mark` judges a program's output by a process of its own, which a browser cannot start. Nearly every
program prints the same here. Where one may not, its report says so.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from tromino.debugging import pipeline
from tromino.debugging.cases import Results
from tromino.debugging.checkers.in_process import checker_of
from tromino.debugging.findings import Id
from tromino.debugging.report import summary
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.handout.statement import debug_command
from tromino.judges.assignments import Assignment
from tromino.judges.languages import PYTHON, SITE_LANGUAGES
from tromino.judges.tasks import task_from
from tromino.language import _
from tromino.programs.given import with_given
from tromino.programs.program import BuildError, CannotRunError, MissingModuleError, Program
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.sources import Source, language_of, text_of
from tromino.web import assignments, differences
from tromino.web.activities import Activity
from tromino.web.pasted import file_name_for, file_name_under
from tromino.web.questions import Json
from tromino.web.reports import as_json


class CompilerNeededError(Exception):
    """The page must first hand the compiler over, and then ask again."""


def reports(asked: Json, announce: Callable[[Activity], object]) -> Iterator[Json]:
    """Yield ever better reports. Raise InputError or CompilerNeededError."""
    assignment = assignments.unpacked(asked["assignment"]) if asked.get("assignment") else None
    stated = task_from(asked.get("input"), asked.get("args"), None)
    task = assignment.task if assignment else stated
    source = _source(asked["code"], assignment)
    request = Request(task, every_case=assignment is not None, replay=True)
    if task and task.checker:
        announce("runningPython")
        request = request._replace(checker=checker_of(task))
    program = _loaded(source, announce)
    try:
        results, difference = _run_task(program, request)
        difference = differences.in_pointer_size(source) or difference
        for report in pipeline.reports(program, request, results):
            if not source.traces_in_process:
                report = _about_webassembly(report, request, _command(source.name, assignment))
            yield as_json(report, difference)
    except MissingModuleError as error:
        advice = _("This site runs one file, with the standard library and NumPy.")
        raise InputError(f"{error.finding} {advice}") from None


def file_name(asked: Json) -> str:
    """Name the file in which to save a program, even one that its assignment does not allow."""
    task = assignments.unpacked(asked["assignment"]).task if asked.get("assignment") else None
    try:
        return file_name_under(task, asked["code"])
    except InputError:
        return file_name_for(asked["code"])


def _source(code: str, assignment: Assignment | None) -> Source:
    if assignment and (advice := assignments.not_for_the_site(assignment)):
        raise InputError(advice)
    task = assignment.task if assignment else None
    text = text_of("program.py", code.encode(errors="replace"))
    name = file_name_under(task, text)
    language = language_of(name)
    if language not in SITE_LANGUAGES:
        raise InputError(
            _(
                "This is {language}, which this site does not run. Save it as {file} on a "
                "computer that has tromino, and run `{command}`.",
                language=language.name,
                file=name,
                command=_command(name, assignment),
            )
        )
    if language is not PYTHON and not find_spec("browser_tools"):
        raise CompilerNeededError
    return with_given(Source(name, text, {}), task)


def _command(name: str, assignment: Assignment | None) -> str:
    return debug_command(assignment, name) if assignment else f"tromino debug {name}"


def _loaded(source: Source, announce: Callable[[Activity], object]) -> Program:
    if source.traces_in_process:
        return Interpreter(source, partial(announce, "runningPython"))
    from tromino.web.wasm.program import WasmProgram

    return WasmProgram(source, announce)


def _run_task(program: Program, request: Request) -> tuple[Results | None, str]:
    """Run the cases of the task, if there is one. Say too why a computer may find otherwise."""
    if request.task:
        watched = differences.Watched(program)
        with suppress(BuildError, CannotRunError):  # `pipeline.reports` words these
            return pipeline.run_task(watched, request), watched.difference()
    return None, ""


def _about_webassembly(report: Report, request: Request, command: str) -> Report:
    """Add what to do where the site is not enough. Another compiler may take what this refuses."""
    if report.cause == "compile-error":
        unbuilt = summary.not_run(report.source, request, report.findings[0], report.places)
        report = replace(unbuilt, findings=report.findings)
        advice = Id.NOT_BUILT_IN_BROWSER(command=command)
    elif report.cause == "not-run":
        advice = Id.TRY_ON_A_COMPUTER(command=command)
    else:
        return report.with_note(Id.RAN_AS_WEBASSEMBLY(command=command))
    # With its task it would say that there is no score, which may not be so for the teacher.
    return replace(report, findings=(*report.findings, advice), task=None)
