"""Each option is defined once, so that it means the same in every command."""

from collections.abc import Callable
from typing import Any

import click

from tromino.cli import parsing, paths
from tromino.language import N_

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]


def number(name: str, help: str, low: int, high: int | None = None) -> Decorator:
    return click.option(name, metavar="N", type=parsing.WholeNumber(low, high), help=help)


def flag(name: str, parameter: str, help: str) -> Decorator:
    return click.option(name, parameter, is_flag=True, help=help)


def holes(function: Function) -> Function:
    return click.option(
        "--hole",
        "holes",
        metavar="R,C",
        multiple=True,
        type=(parsing.cell),
        help=N_("A hole at this row and column. Repeat it for more holes."),
    )(function)


def board_file(function: Function) -> Function:
    """How to read a BOARD that is a file."""
    cells = click.option(
        "--cells", metavar="MARK", help=N_("In a board file, the mark of the cells to cover.")
    )
    width = number("--width", N_("Scale an image to this many cells across."), 1)
    return cells(width(function))


def board(function: Function) -> Function:
    return click.argument("board", type=paths.SOURCE)(holes(board_file(function)))


no_source = flag(
    "--no-source", "no_source", N_("On the page, show the steps of the proof in place of the code.")
)
seed = number("--seed", N_("Repeat the same random choices."), 0)


def order_with(help: str) -> Decorator:
    return click.option("--order", metavar="Q,Q,Q,Q", help=help)


order = order_with(N_("The order of the quadrants (default: 1,2,3,4, which is tr,tl,bl,br)."))


def timeout(help: str) -> Decorator:
    return click.option("--timeout", metavar="S", type=(parsing.seconds), help=help)


def output(help: str) -> Decorator:
    return click.option("-o", "--output", metavar="FILE", type=paths.DESTINATION, help=help)


as_json = flag("--json", "as_json", N_("Print JSON, for scripts."))
trimmed = flag("--best", "best", N_("Leave out the cells that a best cover leaves uncovered."))
axes = flag("--axes", "axes", N_("Number the rows and columns."))


def look(function: Function) -> Function:
    colour = click.option(
        "--colour",
        "--color",
        metavar="BY",
        help=N_("Colour by neighbours (the default), depth, orientation or none."),
    )
    numbers = click.option(
        "--numbers/--no-numbers",
        default=None,
        help=N_("Number the pieces in a picture (default: where they fit)."),
    )
    return colour(numbers(function))


def tiling_output(function: Function) -> Function:
    format = click.option(
        "--format", metavar="F", help=N_("text, boxes, csv, json, npy, svg, png or pdf.")
    )
    file = output(N_("Write to a file; its extension chooses the format."))
    return format(file(look(function)))
