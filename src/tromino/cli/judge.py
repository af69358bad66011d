"""`tromino judge`."""

import sys
from pathlib import Path

import click

from tromino.cli import console, inputs, paths
from tromino.cli.helptext import Translated
from tromino.errors import InputError
from tromino.formats.files import require_folder
from tromino.judges.catalogue import JUDGES, judge_named
from tromino.language import N_, _
from tromino.saving import save_bytes


@click.command(
    "judge",
    cls=Translated,
    help=N_(
        "Answer in an online judge's format. It reads the judge's input from FILE, or else from "
        "standard input. With no NAME, it lists the judges."
    ),
    epilog="""tromino judge
    tromino judge boj-14601 case.txt
    tromino judge boj-14601 --cases tests""",
)
@click.argument("name", required=False)
@click.argument("file", required=False, type=paths.SOURCE)
@click.option(
    "--cases",
    metavar="DIR",
    type=paths.DESTINATION,
    help=N_("Write the cases that `grade` uses, as .in and .ans files."),
)
def command(name: str | None, file: str | None, cases: str | None) -> int:
    if cases is not None and (name is None or file is not None):
        raise InputError(_("--cases needs the judge's NAME, and no FILE."))
    if name is None:
        for known, judge in JUDGES.items():
            console.say(f"{known:<13}{_(judge.about)}")
        return console.DONE
    judge = judge_named(name)
    if cases is None:
        sys.stdout.buffer.writelines(judge.answer(judge.boards(inputs.read_input(file or "-"))))
        return console.DONE
    require_folder(cases)
    for number, task in judge.cases().items():
        save_bytes(task.encode(), Path(cases, f"{number:03}.in"))
        save_bytes(b"".join(judge.answer(judge.boards(task))), Path(cases, f"{number:03}.ans"))
    return console.DONE
