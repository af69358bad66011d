"""`tromino tile`."""

import click

from tromino import limits
from tromino.cli import console, inputs, options, parsing, showing
from tromino.cli.helptext import Translated
from tromino.errors import NoTilingError
from tromino.language import N_, _
from tromino.model.piece import Cell
from tromino.solving import tile


@click.command(
    "tile",
    cls=Translated,
    help=N_(
        "Tile a board, or say why it has no tiling. "
        "Without --hole, a rectangle whose area needs a hole gets a random one."
    ),
    epilog="""tromino tile 8 --hole 1,2
    tromino tile 8 --hole 1,2 --order tl,tr,bl,br
    tromino tile 10x13 -o board.png
    tromino tile aztec:6 --format boxes
    tromino tile 2^40 --hole 3,5 --window 0:4,0:4""",
)
@options.board
@options.seed
@options.order
@click.option(
    "--window", metavar="R0:R1,C0:C1", help=N_("Only these rows and columns, ends excluded.")
)
@options.timeout(N_("Give up the search after S seconds (default: 60)."))
@options.tiling_output
@options.axes
def command(
    board: str,
    holes: tuple[Cell, ...] = (),
    cells: str | None = None,
    width: int | None = None,
    seed: int | None = None,
    order: str | None = None,
    window: str | None = None,
    timeout: float | None = None,
    format: str | None = None,
    output: str | None = None,
    colour: str | None = None,
    numbers: bool | None = None,
    axes: bool = False,
) -> int:
    given = inputs.board(board, holes, cells, width)
    part = parsing.window(window, given.shape)
    destination = showing.tiling_output(part.shape, output, format, colour, numbers, axes=axes)
    chosen = inputs.with_random_hole(given, seed) if inputs.is_size(board) else given
    try:
        with console.progress(_("Tiling")) as progress:
            tiling = tile(chosen, order=order, timeout=timeout or limits.TIMEOUT, progress=progress)
    except NoTilingError as reason:
        status = showing.show_reason(chosen, reason, destination)
        if width is not None:
            console.note(_("Another --width gives another board, which may have a tiling."))
        return status
    showing.show_tiling(tiling, part, destination)
    inputs.name_random_hole(given, chosen)
    return console.DONE
