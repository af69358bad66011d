"""`tromino tile`."""

from typing import TYPE_CHECKING

import click

from tromino import limits
from tromino.cli import console, inputs, options, parsing, showing
from tromino.cli.helptext import Translated
from tromino.errors import InputError, NoTilingError
from tromino.language import N_, _
from tromino.model.board import Board
from tromino.model.piece import Cell
from tromino.model.window import Window
from tromino.solving import tile

if TYPE_CHECKING:
    from tromino.model.cover import Cover


@click.command(
    "tile",
    cls=Translated,
    help=N_(
        "Tile a board, or say why it has no tiling. "
        "Without --hole, a rectangle whose area needs a hole gets a random one."
    ),
    epilog="""tromino tile 8 --hole 1,2
    tromino tile 8 --hole 1,2 --order 2,1,3,4
    tromino tile 10x13 -o board.png
    tromino tile aztec:6 --format boxes
    tromino tile cat.png --width 40 --best -o cat.pdf
    tromino tile begun.txt --finish
    tromino tile 2^40 --hole 3,5 --window 0:4,0:4""",
)
@options.board
@options.seed
@options.order
@options.flag("--best", "best", N_("Lay as many pieces as fit, and leave the other cells as 0."))
@options.flag("--finish", "finish", N_("Complete a file's pieces, where 0 is an uncovered cell."))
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
    best: bool = False,
    finish: bool = False,
    window: str | None = None,
    timeout: float | None = None,
    format: str | None = None,
    output: str | None = None,
    colour: str | None = None,
    numbers: bool | None = None,
    axes: bool = False,
) -> int:
    _require_sense(best=best, finish=finish, order=order)
    begun = inputs.begun(board, holes, cells, width) if finish else None
    given = inputs.board(board, holes, cells, width) if begun is None else begun.board
    part = parsing.window(window, given.shape)
    destination = showing.tiling_output(part.shape, output, format, colour, numbers, axes=axes)
    seconds = timeout or limits.TIMEOUT
    if begun is not None:
        return _finish(begun, seconds, part, destination)
    if best:
        return _best(given, seconds, part, destination)
    chosen = inputs.with_random_hole(given, seed) if inputs.is_size(board) else given
    try:
        with console.progress(_("Tiling")) as progress:
            tiling = tile(chosen, order=order, timeout=seconds, progress=progress)
    except NoTilingError as reason:
        status = showing.show_reason(chosen, reason, destination)
        if chosen.rows * chosen.cols <= limits.REGION_CELLS:
            console.note(_("--best lays as many pieces as fit."))
        return status
    showing.show_tiling(tiling, part, destination)
    inputs.name_random_hole(given, chosen)
    return console.DONE


def _require_sense(*, best: bool, finish: bool, order: str | None) -> None:
    used = {"--best": best, "--finish": finish, "--order": order is not None}
    if len(names := [name for name in used if used[name]]) > 1:
        raise InputError(_("{one} and {other} cannot go together.", one=names[0], other=names[1]))


def _best(board: Board, seconds: float, part: Window, destination: showing.Output) -> int:
    from tromino.solving.best import best_cover

    with console.progress(_("Tiling")) as progress:
        cover = best_cover(board, timeout=seconds, progress=progress)
    showing.show_tiling(cover, part, destination)
    console.note(cover.message)
    return console.DONE if cover.piece_count == cover.bound else console.UNDECIDED


def _finish(begun: "Cover", seconds: float, part: Window, destination: showing.Output) -> int:
    from tromino.solving.finishing import finish

    try:
        with console.progress(_("Tiling")) as progress:
            tiling = finish(begun, seconds, progress)
    except NoTilingError as reason:
        return showing.show_dead_end(begun, reason, destination)
    showing.show_tiling(tiling, part, destination)
    return console.DONE
