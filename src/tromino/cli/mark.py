"""`tromino mark`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tromino.cli import console, marks_saved, marks_shown, options, paths
from tromino.cli.helptext import Translated
from tromino.cli.program_options import no_sandbox, prepare_compilers, task_options, with_fix
from tromino.debugging.requests import Request, request_from
from tromino.errors import InputError
from tromino.language import N_, _, current_language, option, quoted, use_language
from tromino.marking.job import Job, Options
from tromino.programs.probe import why_no_sandbox


@click.command(
    "mark",
    cls=Translated,
    help=N_(
        "Mark a class's programs, with feedback for each student. CLASS is an export from Moodle, "
        "Canvas, Blackboard or Brightspace; a folder or a zip with a file or a folder for each "
        "student; or one source file. The programs run in a sandbox. Where there is none, as on "
        "Windows, you are asked first."
    ),
    epilog=r"""tromino mark class.zip -o marks.csv
    tromino mark class.zip --assignment hw.toml -o marks.csv --feedback notes.zip
    tromino mark class.zip -o marks.csv --update --roster list.csv --gradebook up.csv
    tromino mark class.zip --input "{k}\n{row1} {col1}"
    tromino mark class --judge boj-14601 --json""",
)
@click.argument("folder", metavar="CLASS", type=paths.SOURCE)
@task_options
@options.output(N_("Write the marks as a spreadsheet (.csv or .xlsx)."))
@options.flag(
    "--update",
    "update",
    N_("Use what you typed in that spreadsheet, and mark only what is new or changed."),
)
@click.option(
    "--feedback",
    "notes",
    metavar="DIR|FILE.zip",
    type=paths.DESTINATION,
    help=N_("Write a page for each student into this folder, or into a zip to upload."),
)
@click.option(
    "--roster",
    metavar="FILE",
    type=paths.SOURCE,
    help=N_("The course system's sheet for grades, or a list of names or numbers."),
)
@click.option(
    "--gradebook",
    "grades",
    metavar="FILE",
    type=paths.DESTINATION,
    help=N_("Write a copy of the roster with the scores filled in."),
)
@click.option("--column", metavar="HEADING", help=N_("The roster's column for the scores."))
@click.option(
    "--encoding",
    metavar="NAME",
    help=N_("The code page of the names in a zip and of a sheet, such as gbk."),
)
@with_fix
@no_sandbox
@options.as_json
def command(
    column: str | None, encoding: str | None, update: bool, fix: bool, as_json: bool, **more: Any
) -> int:
    given = Options(
        folder=Path(more.pop("folder")),
        assignment=_path(more["assignment"]),
        sheet=_path(more.pop("output")),
        feedback=_path(more.pop("notes")),
        roster=_path(more.pop("roster")),
        gradebook=_path(more.pop("grades")),
        column=column,
        encoding=encoding,
        update=update,
        fix=fix,
    )
    sandbox = not more.pop("no_sandbox")
    # A stored result has its cost too, since a later run may make a page of it.
    needs_cost = bool(as_json or given.feedback or given.sheet)
    request = request_from(**more)._replace(cost=needs_cost, sandbox=sandbox)
    _require_sense(given)
    with use_language("en" if as_json else current_language()):
        _mark(Job(given, request), request, as_json=as_json)
    return console.DONE


def _path(name: str | None) -> Path | None:
    return None if name is None else Path(name)


def _require_sense(given: Options) -> None:
    needs = [
        ("update", given.update, "output", given.sheet),
        ("gradebook", given.gradebook, "roster", given.roster),
        ("column", given.column, "gradebook", given.gradebook),
    ]
    for name, value, other, needed in needs:
        if value and not needed:
            raise InputError(_("{one} needs {other} too.", one=option(name), other=option(other)))
    if given.encoding is not None and not _is_a_code_page(given.encoding):
        said = _("Unknown encoding {x}: use one such as cp949 or gbk.", x=quoted(given.encoding))
        raise InputError(said)


def _is_a_code_page(name: str) -> bool:
    try:
        return "a/\0".encode(name) == b"a/\0"
    except (LookupError, ValueError):
        return False


def _require_sandbox_or_consent() -> None:
    if (why := why_no_sandbox()) is None:
        return
    risk = _("Without one, a student's program can read, change and send all of your files.")
    advice = _("Mark on Linux (on Windows, in WSL), or add --no-sandbox to accept that risk.")
    warning = f"{why} {risk}\n{advice}"
    if not console.can_ask():
        raise InputError(warning)
    console.note(warning)
    if not console.confirm(_("Run the programs with no sandbox?")):
        raise InputError(_("Nothing was marked."))


def _mark(job: Job, request: Request, *, as_json: bool) -> None:
    for remark in [*job.found.remarks, *marks_saved.before_marking(job)]:
        console.note(remark)
    sources = [one.source for one in job.to_mark if one.source]
    if sources and request.sandbox:
        _require_sandbox_or_consent()
    prepare_compilers(sources, request)
    try:
        _run(job)
        summary = job.save()
    except (KeyboardInterrupt, InputError):  # such as a spreadsheet that Excel holds open
        _show_marks(job, as_json=as_json)
        for line in marks_saved.after_stopping(job):
            console.note(line)
        raise
    _show_marks(job, as_json=as_json)
    for line in marks_saved.after_saving(job, summary):
        (console.note if as_json else console.say)(line)


def _run(job: Job) -> None:
    try:
        with console.progress(_("Marking")) as progress:
            job.run(progress)
    except (KeyboardInterrupt, InputError):
        job.save_finished()
        raise


def _show_marks(job: Job, *, as_json: bool) -> None:
    marks = job.marks
    if not job.options.fix:
        marks = [mark._replace(report=replace(mark.report, fix=None)) for mark in marks]
    if marks and as_json:
        console.say("\n".join(json.dumps(mark.to_dict()) for mark in marks))
    elif marks:
        marks_shown.show(marks)
