"""The options of the commands that run learners' programs."""

import click

from tromino.cli import console
from tromino.cli.options import Function, flag
from tromino.language import N_, _
from tromino.programs import building
from tromino.programs.sources import Source

with_fix = flag("--fix", "fix", N_("Also show a small change that makes every case pass."))


def convention_options(function: Function) -> Function:
    input = click.option(
        "--input",
        metavar="T",
        help=N_(
            "The format of the program's input, with the fields {side}, {k}, {row}, {col}, {up} "
            "(from the bottom), and {row1}, {col1}, {up1} (from 1). Default: found by experiment."
        ),
    )
    args = click.option(
        "--args", metavar="T", help=N_("The format of its arguments, with the same fields.")
    )
    judge = click.option(
        "--judge", metavar="NAME", help=N_("Use this judge's format and strict rules.")
    )
    return input(args(judge(function)))


def prepare_compilers(sources: list[Source]) -> None:
    with console.progress(_("Preparing the compiler, once")) as progress:
        building.prepare_compiler(sources, progress)
