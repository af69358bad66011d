"""`tromino debug`."""

import json
import sys
from dataclasses import replace
from typing import Any

import click

from tromino import saving
from tromino.cli import console, options, paths, showing
from tromino.cli.helptext import Translated
from tromino.cli.program_options import no_sandbox, prepare_compilers, task_options, with_fix
from tromino.debugging.debug import diagnose
from tromino.debugging.diagnosis import diagnosis_of
from tromino.debugging.findings import Id
from tromino.debugging.report import summary
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request, request_from
from tromino.formats.files import require_writable
from tromino.language import N_, _, current_language, printable, use_language
from tromino.programs.probe import why_no_sandbox
from tromino.programs.program import LackingError
from tromino.programs.projects import read_source


@click.command(
    "debug",
    cls=Translated,
    help=N_(
        "Find the mistake in your own program. FILE is Python, C, C++ or Java, as you wrote it: "
        "a file, a notebook or a project's folder. On Linux and macOS, it runs in a sandbox."
    ),
    epilog=r"""tromino debug hw.py
    tromino debug hw.py --fix
    tromino debug hw.py --assignment hw.toml
    tromino debug hw.c --input "{k}\n{row1} {col1}"
    tromino debug Main.java --judge boj-14601
    tromino debug hw.py -o replay.html""",
)
@click.argument("file", type=paths.SOURCE)
@task_options
@with_fix
@no_sandbox
@options.as_json
@options.output(N_("Write a page that replays the program step by step (.html)."))
def command(
    file: str,
    fix: bool,
    no_sandbox: bool,
    as_json: bool,
    output: str | None,
    **stated: Any,
) -> int:
    request = request_from(**stated)._replace(sandbox=not no_sandbox)
    source, is_scored = read_source(file, request.task), stated["assignment"] is not None
    if output is not None:
        saving.format_for(output, None, ("html",))
        require_writable(output)
    request = request._replace(every_case=as_json or is_scored, replay=output is not None)
    prepare_compilers([source], request)
    printer = _FindingPrinter(is_wanted=not as_json)
    with use_language("en" if as_json else current_language()):
        try:
            report = diagnose(source, request, tell=printer.tell)
        except LackingError as error:
            if not as_json:
                raise
            report = summary.not_run(source, request, Id.TEXT(text=str(error)))
    if output is not None:
        from tromino.web.page import replay_page

        saving.save_bytes(replay_page(report).encode(), output)
    if as_json:
        found = diagnosis_of(report if fix else replace(report, fix=None))
        console.say(json.dumps(found.to_dict()))
    else:
        printer.tell(report)  # in case the search has ended early
        _show_rest(report, request, fix=fix)
    if not report.is_checked or (is_scored and report.valid and report.score is None):
        return console.BAD_INPUT
    return console.DONE if report.valid else console.NO


class _FindingPrinter:
    """Shows the finding before the search for a fix, unless the score depends on that search."""

    def __init__(self, *, is_wanted: bool) -> None:
        self._is_due = is_wanted

    def tell(self, report: Report) -> None:
        if not self._is_due:
            return
        if report.is_score_final:
            _show_finding(report)
            self._is_due = False
        if report.is_searching and sys.stderr.isatty():
            console.note(_("Searching for the line, by trying small changes..."))


def _show_finding(report: Report) -> None:
    console.say("\n".join(report.finding()))
    if report.picture:
        from tromino.debugging.report.pictures import scene_of

        if scene := scene_of(report, showing.columns(5)):
            console.say()
            showing.show_marked(scene, report.picture.cover.shape, sys.stdout)
            if scene.marked:
                console.say(
                    _("[ ] marks the cells in question, X is the hole, and . is an empty cell.")
                )
            console.say()


def _show_rest(report: Report, request: Request, *, fix: bool) -> None:
    for line in report.conclusion():
        console.say(line)
    if report.fix and fix:
        console.say("\n".join(printable(line.expandtabs(4)) for line in report.fix.splitlines()))
    elif report.fix:
        console.say(_("To see the change, add --fix."))
    elif fix and report.was_searched:
        console.say(_("No small change was found that makes every case pass."))
    for remark in report.remarks():
        console.say(remark)
    if report.was_refused and request.sandbox and why_no_sandbox() is None:
        console.say(_("If you trust this program, run it again with --no-sandbox."))
