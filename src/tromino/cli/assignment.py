"""`tromino assignment`."""

import os
from pathlib import Path

import click

from tromino import saving
from tromino.cli import console, options, paths
from tromino.cli.helptext import Translated
from tromino.debugging.convention import Convention
from tromino.errors import InputError
from tromino.handout import gradescope, statement, write_handout
from tromino.handout.blank import blank_assignment
from tromino.judges.assignments import read_assignment
from tromino.language import N_, _, printable, quoted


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
    if autograder is not None:
        gradescope.write_autograder(assignment, Path(autograder))
        console.say(_("Upload {path} to Gradescope.", path=quoted(autograder, 200)))
    if output is not None:
        names = write_handout(assignment, Path(output))
        console.say("\n".join(printable(str(Path(output, name))) for name in names))
        command = statement.debug_command(assignment)
        console.say(_("In that folder, students test a program with: {command}", command=command))
    elif is_new:
        console.say(_("Edit {path}. Then -o DIR writes what students get.", path=quoted(file, 200)))
    elif autograder is None:
        console.say(_("{path} is a valid assignment.", path=quoted(file, 200)))
        console.say(" ".join(map(str, Convention(task.input, task.args).as_demanded())))
    if task.main and not task.starter:
        console.note(_("Students get no starter, since the file has a `main` but no `starter`."))
    return console.DONE


def _write_blank(file: str) -> None:
    if os.path.lexists(file):
        raise InputError(_("{path} exists already, and is left as it is.", path=quoted(file, 200)))
    saving.save_bytes(blank_assignment().encode(), file)
