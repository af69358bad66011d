"""`tromino assignment`."""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from tromino import saving
from tromino.cli import console, options, paths
from tromino.cli.helptext import Translated
from tromino.debugging.convention import Convention
from tromino.debugging.scores import title_of
from tromino.errors import InputError
from tromino.handout import gradescope, statement
from tromino.handout.blank import blank_assignment
from tromino.handout.folder import complaint_about_samples, write_handout
from tromino.judges.assignments import read_assignment
from tromino.judges.tasks import Task
from tromino.language import N_, _, printable, quoted
from tromino.programs.building import toolchain_of


@click.command(
    "assignment",
    cls=Translated,
    help=N_(
        "Set a homework, and write what students get. FILE holds its format, rules and points, for "
        "`debug` and `mark` too. With no option, it is only checked."
    ),
    epilog="""tromino assignment hw.toml --new
    tromino assignment hw.toml -o handout
    tromino assignment hw.toml --gradescope auto.zip
    tromino mark class.zip --assignment hw.toml -o marks.csv""",
)
@click.argument("file", type=paths.SOURCE)
@options.flag(
    "--new", "is_new", N_("Write a FILE to start from. One that exists is never replaced.")
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=paths.DESTINATION,
    help=N_("Write the statement, the starters and the samples into this folder."),
)
@click.option(
    "--gradescope",
    "autograder",
    metavar="FILE.zip",
    type=paths.DESTINATION,
    help=N_("Write an autograder to upload to Gradescope."),
)
def command(file: str, is_new: bool, output: str | None, autograder: str | None) -> int:
    if is_new:
        _write_blank(file)
    assignment = read_assignment(file)
    task = assignment.task
    complaint = complaint_about_samples(assignment)
    if autograder is not None:
        gradescope.write_autograder(assignment, Path(autograder))
        console.say(_("Upload {path} to Gradescope.", path=quoted(autograder, 200)))
    if output is not None:
        names = write_handout(assignment, Path(output), has_usual_format=not complaint)
        console.say("\n".join(printable(str(Path(output, name))) for name in names))
        command = statement.debug_command(assignment)
        console.say(_("In that folder, students test a program with: {command}", command=command))
    elif is_new:
        console.say(_("Edit {path}. Then -o DIR writes what students get.", path=quoted(file, 200)))
    elif autograder is None:
        console.say(_("{path} is a valid assignment.", path=quoted(file, 200)))
        console.say(" ".join(map(str, Convention(task.input, task.args).as_demanded())))
    for remark in _remarks(task, complaint, has_handout=output is not None):
        console.note(remark)
    return console.DONE


def _remarks(task: Task, complaint: str, *, has_handout: bool) -> Iterator[str]:
    if task.by_hand:
        parts = [*task.points._asdict().items(), *task.by_hand]
        shares = ", ".join(f"{title_of(name)} {most:g}" for name, most in parts if most)
        yield _("Scaled to 100, the points are: {parts}.", parts=shares)
    if complaint:
        yield _(
            "The checker rejects the usual format: {complaint}\nSo students get no samples, and "
            "none of the usual starters. Give your own through `statement` and `starter`.",
            complaint=printable(complaint),
        )
    elif task.main and not task.starter:
        yield _("Students get no starter, since the file has a `main` but no `starter`.")
    for language in statement.languages_of(task) if has_handout else []:
        if not toolchain_of(language):
            yield _(
                "No compiler for {language} is installed here, so the statement names no version.",
                language=language.name,
            )


def _write_blank(file: str) -> None:
    if os.path.lexists(file):
        raise InputError(_("{path} exists already, and is left as it is.", path=quoted(file, 200)))
    saving.save_bytes(blank_assignment().encode(), file)
