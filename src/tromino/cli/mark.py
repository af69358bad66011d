"""`tromino mark`."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from tromino import saving
from tromino.cli import console, marks_shown, options, paths
from tromino.cli.helptext import Translated
from tromino.cli.program_options import no_sandbox, prepare_compilers, task_options, with_fix
from tromino.debugging.requests import Request, request_from
from tromino.errors import InputError
from tromino.formats.files import require_writable
from tromino.language import N_, _, current_language, option, quoted, use_language
from tromino.marking import delivery, exports, gradebook, review, rosters
from tromino.marking.classes import read_class
from tromino.marking.marking import Mark, Marking
from tromino.marking.updating import Book, old_path, unfinished_path
from tromino.programs.probe import why_no_sandbox


@dataclass
class Options:
    folder: Path
    assignment: Path | None
    output: Path | None
    notes: Path | None
    roster: Path | None
    grades: Path | None
    column: str | None
    encoding: str | None
    update: bool
    fix: bool
    as_json: bool


@click.command(
    "mark",
    cls=Translated,
    help=N_(
        "Mark a class's programs, with feedback for each student. CLASS is an export from Moodle, "
        "Canvas or Blackboard; a folder or a zip with a file or a folder for each student; or one "
        "source file. The programs run in a sandbox. Where there is none, as on Windows, you are "
        "asked first."
    ),
    epilog=r"""tromino mark class.zip -o marks.csv
    tromino mark class.zip --assignment hw.toml -o marks.csv --feedback notes.zip
    tromino mark class.zip -o marks.csv --update --roster list.csv --gradebook up.csv
    tromino mark class.zip --input "{k}\n{row1} {col1}"
    tromino mark class --judge boj-14601 --json""",
)
@click.argument("folder", metavar="CLASS", type=paths.SOURCE)
@task_options
@options.output(N_("Write the marks as a spreadsheet (.csv)."))
@options.flag(
    "--update", "update", N_("Add to that spreadsheet: mark only what is new or changed.")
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
        output=_path(more.pop("output")),
        notes=_path(more.pop("notes")),
        roster=_path(more.pop("roster")),
        grades=_path(more.pop("grades")),
        column=column,
        encoding=encoding,
        update=update,
        fix=fix,
        as_json=as_json,
    )
    sandbox = not more.pop("no_sandbox")
    request = request_from(**more)._replace(
        cost=as_json or given.notes is not None, sandbox=sandbox
    )
    _require_sense(given)
    with use_language("en" if as_json else current_language()):
        _Run(given, request).run()
    return console.DONE


def _path(name: str | None) -> Path | None:
    return None if name is None else Path(name)


def _require_sense(given: Options) -> None:
    needs = [
        ("update", given.update, "output", given.output),
        ("gradebook", given.grades, "roster", given.roster),
        ("column", given.column, "gradebook", given.grades),
    ]
    for name, value, other, needed in needs:
        if value and not needed:
            raise InputError(_("{one} needs {other} too.", one=option(name), other=option(other)))
    if given.output:
        saving.format_for(given.output, None, ("csv",))
        require_writable(given.output)
    if given.grades and given.roster:
        if given.grades.suffix != given.roster.suffix:
            saving.format_for(given.grades, None, ("csv",))
        require_writable(given.grades)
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


class _Run:
    """All is read and checked when it is made, before any program runs."""

    def __init__(self, given: Options, request: Request) -> None:
        self._given, self._request = given, request
        self._say = console.note if given.as_json else console.say
        own = [given.assignment, given.output, given.notes, given.roster, given.grades]
        if given.output:
            own += [unfinished_path(given.output), old_path(given.output)]
        self._class = read_class(given.folder, [*filter(None, own)], request.task, given.encoding)
        self._book = Book(self._class, request, given.encoding)
        if given.update and given.output:
            self._book.resume(given.output)
        self._roster = self._present = self._column = self._delivery = None
        if given.roster:
            self._roster = rosters.read_roster(given.roster, given.encoding, self._class.system)
            self._present = gradebook.attendance(self._roster, self._class, self._book.sheet.rows())
        if self._roster and given.grades:
            gradebook.require_scores(self._book.sheet.rows())
            titles = [exports.title_for(self._class.submissions[0].person)]
            titles.append(request.task.title if request.task else "")
            self._column = rosters.column_in(self._roster, given.column, titles)
        if given.notes:
            delivery.require_place(given.notes, given.folder)
            self._delivery = delivery.Delivery(given.notes, self._book.people, self._present)
            if given.update:
                self._delivery.require_whole_zip()

    def run(self) -> None:
        for remark in [*self._class.remarks, *marks_shown.on_update(self._book, self._class)]:
            console.note(remark)
        marking = Marking(self._book.to_mark, self._request)
        sources = [one.source for one in marking.submissions if one.source]
        if sources and self._request.sandbox:
            _require_sandbox_or_consent()
        prepare_compilers(sources, self._request)
        try:
            with console.progress(_("Marking")) as progress:
                marking.run(progress)
            marks = self._reviewed(marking.marks)
            closing = self._save(marks)
        except (KeyboardInterrupt, InputError):  # such as a spreadsheet that Excel holds open
            self._keep(self._reviewed(marking.marks))
            raise
        self._show(marks)
        for line in closing:
            self._say(line)

    def _reviewed(self, marks: list[Mark]) -> list[Mark]:
        if not self._given.fix:
            marks = [mark._replace(report=replace(mark.report, fix=None)) for mark in marks]
        return review.reviewed(marks, self._class.submissions, self._request.task)

    def _show(self, marks: list[Mark]) -> None:
        if marks and self._given.as_json:
            console.say("\n".join(json.dumps(mark.to_dict()) for mark in marks))
        elif marks:
            marks_shown.show(marks)

    def _save(self, marks: list[Mark]) -> list[str]:
        """Gives what there is to say of it. A row is saved after its page, which it stands for."""
        self._book.enter(marks)
        given, said = self._given, list(marks_shown.on_changes(self._book.changes))
        if self._delivery:
            self._delivery.save(marks, keeps_others=given.update)
            said += marks_shown.on_pages(self._delivery, marks)
        if given.output and not given.update and (copy := self._book.keep_old(given.output)):
            said.append(marks_shown.on_old_sheet(given.output, copy))
        if given.output:
            self._book.save(given.output)
        if self._present:
            said += marks_shown.on_attendance(self._present)
        if self._roster and self._column and self._present and given.grades:
            rows = self._book.sheet.rows()
            filled = gradebook.gradebook(self._roster, self._column, self._present, rows)
            saving.save_bytes(filled.data, given.grades)
            said += marks_shown.on_gradebook(given.grades, self._column, filled, self._roster)
        return said

    def _keep(self, marks: list[Mark]) -> None:
        """What is finished, where it harms nothing. The gradebook waits until all is."""
        if not marks:
            return
        try:
            if self._delivery:
                self._delivery.save(marks, keeps_others=True)
        finally:
            if self._given.output:
                path = self._book.save_unfinished(marks, self._given.output)
            self._show(marks)
            if self._given.output:
                console.note(marks_shown.on_unfinished(path, len(marks), len(self._book.to_mark)))
