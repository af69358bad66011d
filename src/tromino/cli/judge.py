"""`tromino judge`."""

import sys

import click

from tromino.cli import console, inputs
from tromino.cli.helptext import Translated
from tromino.judges.catalogue import JUDGES, judge_named
from tromino.language import N_, _


@click.command(
    "judge",
    cls=Translated,
    help=N_(
        "Answer in an online judge's format. "
        "It reads the judge's input from standard input. With no NAME, it lists the judges."
    ),
    epilog="""tromino judge
    tromino judge boj-14601 < case.txt""",
)
@click.argument("name", required=False)
def command(name: str | None) -> int:
    if name is None:
        for known, judge in JUDGES.items():
            console.say(f"{known:<13}{_(judge.about)}")
        return console.DONE
    judge = judge_named(name)
    sys.stdout.buffer.writelines(judge.answer(judge.boards(inputs.read_input("-"))))
    return console.DONE
