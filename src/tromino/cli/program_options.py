"""The options of the commands that run learners' programs."""

import click

from tromino import limits
from tromino.cli import console, paths
from tromino.cli.options import Function, flag, number
from tromino.debugging.requests import Request
from tromino.language import N_, _
from tromino.programs import building
from tromino.programs.sources import Source

with_fix = flag("--fix", "fix", N_("Also show a small change that makes every case pass."))
no_sandbox = flag(
    "--no-sandbox",
    "no_sandbox",
    N_("Run the code with your own rights, so that it can use your files and the network."),
)
assignment_option = click.option(
    "--assignment",
    metavar="FILE",
    type=paths.SOURCE,
    help=N_("Use this assignment file's format, rules and points."),
)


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


def task_options(function: Function) -> Function:
    """All that `request_from` takes."""
    max_side = number(
        "--max-side",
        N_("The largest side to try (default: 128, or a judge's or an assignment's own)."),
        2,
        limits.MOST_PROGRAM_SIDE,
    )
    order = click.option(
        "--order",
        metavar="Q,Q,Q,Q",
        help=N_("Demand exactly the classic numbering, in this order."),
    )
    return assignment_option(convention_options(max_side(order(function))))


def prepare_compilers(sources: list[Source], request: Request) -> None:
    with console.progress(_("Preparing the compiler, once")) as progress:
        building.prepare_compiler(sources, progress, sandbox=request.sandbox)
