"""`tromino mark`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tromino import saving
from tromino.cli import console, options, paths
from tromino.cli.helptext import Translated
from tromino.cli.program_options import prepare_compilers, task_options, with_fix
from tromino.debugging import scores
from tromino.debugging.requests import request_from
from tromino.errors import InputError
from tromino.formats.files import files_in, require_folder, require_writable
from tromino.language import N_, _, current_language, ngettext, printable, quoted, use_language
from tromino.marking import feedback, review, spreadsheet
from tromino.marking.marking import Mark, mark_class
from tromino.marking.submissions import read_class
from tromino.programs.sources import LANGUAGE_OF


@click.command(
    "mark",
    cls=Translated,
    help=N_(
        "Mark a class's programs, with feedback for each student. CLASS is a folder or a zip, with "
        "a source file or a subfolder for each; or one source file. This is not a sandbox: the "
        "programs run with your rights."
    ),
    epilog=r"""tromino mark class.zip -o marks.csv
    tromino mark class.zip --assignment hw.toml -o marks.csv --feedback notes
    tromino mark class.zip --input "{k}\n{row1} {col1}"
    tromino mark class --judge boj-14601 --json""",
)
@click.argument("folder", metavar="CLASS", type=paths.SOURCE)
@task_options
@options.output(N_("Write the marks as a spreadsheet (.csv)."))
@click.option(
    "--feedback",
    "notes",
    metavar="DIR",
    type=paths.DESTINATION,
    help=N_("Write a page for each student into this folder."),
)
@with_fix
@options.as_json
def command(
    folder: str,
    output: str | None,
    notes: str | None,
    fix: bool,
    as_json: bool,
    **stated: Any,
) -> int:
    request = request_from(**stated)
    if output is not None:
        saving.format_for(output, None, ("csv",))
        require_writable(output)
    with use_language("en" if as_json else current_language()):
        own = [Path(name) for name in (output, notes, stated["assignment"]) if name]
        submissions = read_class(Path(folder), own, request.task)
        if notes is not None:
            _require_own_folder(notes, folder)
        prepare_compilers([found.source for found in submissions if found.source])
        with console.progress(_("Marking")) as progress:
            marks = review.reviewed(mark_class(submissions, request, progress), request.task)
        if not fix:
            marks = [mark._replace(report=replace(mark.report, fix=None)) for mark in marks]
        if as_json:
            console.say("\n".join(json.dumps(mark.to_dict()) for mark in marks))
        else:
            _show_table(marks)
            _show_summary(marks)
        if output is not None:
            saving.save_bytes(spreadsheet.spreadsheet(marks), output)
        for name, page in feedback.pages(marks) if notes is not None else ():
            saving.save_bytes(page, Path(notes or "", name))
    return console.DONE


def _require_own_folder(notes: str, folder: str) -> None:
    is_inside = Path(notes).resolve().is_relative_to(Path(folder).resolve())
    if is_inside and any(file.suffix.lower() in (".zip", *LANGUAGE_OF) for file in files_in(notes)):
        raise InputError(
            _(
                "{path} holds submissions. Give the feedback a folder of its own.",
                path=quoted(notes, 200),
            )
        )
    require_folder(notes)


def _show_table(marks: list[Mark]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    numbers = [
        Column(_(name), justify="right", no_wrap=True) for name in ("score", "cases passed", "line")
    ]
    words = [
        Column(_(name), overflow="fold") for name in ("name", "smallest failing case", "cause")
    ]
    has_parts = len(marks[0].report.parts) > 1
    parts = [
        Column(_(name).lower(), justify="right", no_wrap=True)
        for name in (scores.PART_NAMES.values() if has_parts else ())
    ]
    columns = words[0], numbers[0], *parts, numbers[1], *words[1:], numbers[2]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for mark in marks:
        cause = spreadsheet.cause_of(mark) or _(spreadsheet.OUTCOMES[mark.report.outcome])
        points = [mark.report.score, *(mark.report.points.values() if has_parts else ())]
        cells = [
            mark.submission.student,
            *("?" if number is None else f"{number:g}" for number in points),
            f"{mark.report.passed}/{mark.report.total}",
            spreadsheet.failing_case(mark),
            cause,
            spreadsheet.line_of(mark),
        ]
        table.add_row(*(Text(printable(str(cell))) for cell in cells))
    terminal = Console(color_system=None, width=None if sys.stdout.isatty() else 400)
    with terminal.capture() as capture:
        terminal.print(table)
    console.say("\n".join(line.rstrip() for line in capture.get().splitlines()).lstrip("\n"))


def _show_summary(marks: list[Mark]) -> None:
    right = [mark for mark in marks if mark.report.outcome == "passed"]
    said = _("{right} of {n} pass every case.", right=len(right), n=len(marks))
    console.say(f"{said} {scores.rule(marks[0].report.parts)}")
    for cause, students in spreadsheet.by_cause(marks):
        names = printable(", ".join(students))
        console.say(
            ngettext(
                "{n} student: {cause} ({names})",
                "{n} students: {cause} ({names})",
                len(students),
                cause=cause,
                names=names,
            )
        )
    if unscored := [mark.submission.student for mark in marks if mark.report.score is None]:
        console.say(
            _(
                "No score, since they could not be checked on these cases. Mark them yourself: "
                "{names}",
                names=printable(", ".join(unscored)),
            )
        )
    for mark in (mark for mark in marks if mark.report.outcome == "not-run"):
        console.say(f"{printable(mark.submission.student)}: {mark.report.message}")
    if listed := [mark for mark in marks if mark.review]:
        console.say(_("To review by hand. No score was changed for any of this:"))
        for mark in listed:
            console.say(printable(f"  {mark.submission.student}: {review.in_words(mark)}"))
