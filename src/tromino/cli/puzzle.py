"""`tromino puzzle`."""

import sys

import click

from tromino import limits, saving
from tromino.cli import console, inputs, options, showing
from tromino.cli.helptext import Translated
from tromino.errors import InputError, NoTilingError
from tromino.formats.files import require_writable
from tromino.language import N_, _
from tromino.model.piece import Cell
from tromino.model.window import Window
from tromino.puzzles.clues import Puzzle, puzzle, require_puzzle_size


@click.command(
    "puzzle",
    cls=Translated,
    help=N_(
        "Make a puzzle: clue pieces that leave exactly one way to finish. "
        "No clue can be spared, and `tromino tile FILE --finish` solves it."
    ),
    epilog="""tromino puzzle 6 --seed 1
    tromino puzzle 12 -o puzzle.pdf
    tromino puzzle aztec:5 -o play.html
    tromino puzzle cat.png --width 24 --best -o cat.pdf""",
)
@options.board
@options.seed
@options.trimmed
@options.timeout(N_("Give up the search after S seconds (default: 60)."))
@click.option(
    "--format", metavar="F", help=N_("text, boxes, csv, json, npy, svg, png, pdf or html.")
)
@options.output(N_("Write to a file; its extension chooses the format."))
@options.look
@options.axes
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    seed: int | None,
    best: bool,
    timeout: float | None,
    format: str | None,
    output: str | None,
    colour: str | None,
    numbers: bool | None,
    axes: bool,
) -> int:
    given = inputs.board(board, holes, cells, width)
    require_puzzle_size(given)
    output, destination = None if output == "-" else output, None
    if saving.format_for(output, format, (*saving.FORMATS, "html")) == "html":
        _require_page_options(
            output, {"--colour": colour, "--numbers": numbers, "--axes": axes or None}
        )
    else:
        destination = showing.tiling_output(given.shape, output, format, colour, numbers, axes=axes)
    lot, seconds = inputs.seed_or_random(seed), timeout or limits.TIMEOUT
    chosen = inputs.with_random_hole(given, lot) if inputs.is_size(board) else given
    chosen = inputs.trimmed(chosen, seconds) if best else chosen
    try:
        with console.progress(_("Choosing clues")) as progress:
            made = puzzle(chosen, lot, seconds, progress)
    except NoTilingError as reason:
        return showing.show_no_puzzle(chosen, reason, offer_best=not best)
    if destination:
        showing.show_tiling(made.clues, Window.whole(chosen.shape), destination)
    else:
        _write_page(made, output)
    inputs.name_random_seed(seed, lot)
    return console.DONE


def _require_page_options(path: str | None, look: dict[str, object]) -> None:
    for name, value in look.items():
        if value is not None:
            raise InputError(_("{option} does not apply to {x}.", option=name, x="html"))
    if path is not None:
        require_writable(path)


def _write_page(made: Puzzle, path: str | None) -> None:
    from tromino.web.page import puzzle_page

    data = puzzle_page(made).encode()
    if path is None:
        sys.stdout.buffer.write(data)
    else:
        saving.save_bytes(data, path)
