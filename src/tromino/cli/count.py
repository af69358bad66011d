"""`tromino count`."""

from decimal import Decimal

import click

from tromino.cli import console, inputs, options, showing
from tromino.cli.helptext import Translated
from tromino.counting.counts import count
from tromino.counting.listing import why_none
from tromino.language import N_, _
from tromino.model.piece import Cell


@click.command(
    "count",
    cls=Translated,
    help=N_("Count the tilings of a board exactly."),
    epilog="""tromino count 9
    tromino count 8 --hole 0,0
    tromino count 7 --any-hole
    tromino count 6x3000""",
)
@options.board
@options.flag("--any-hole", "any_hole", N_("Sum over every position of one more hole."))
@options.timeout(N_("Give up after S seconds (default: never)."))
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    any_hole: bool,
    timeout: float | None,
) -> int:
    chosen = inputs.board(board, holes, cells, width)
    with console.progress(_("Counting")) as progress:
        total = count(chosen, any_hole=any_hole, timeout=timeout, progress=progress)
    console.say(in_full(total))
    if total:
        return console.DONE
    if any_hole:
        return showing.show_no_hole(chosen)
    return showing.show_reason(chosen, why_none(chosen))


def in_full(number: int) -> str:
    """`str` refuses a number of more than 4300 digits, and Decimal does not."""
    return f"{Decimal(number):f}"
