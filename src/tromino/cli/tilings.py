"""`tromino tilings`."""

import itertools
import sys
from pathlib import Path

import click

from tromino import saving
from tromino.cli import console, inputs, options, paths, showing
from tromino.cli.helptext import Translated
from tromino.counting.listing import samples, tilings, why_none
from tromino.errors import InputError, NoTilingError
from tromino.formats.grids import json_line
from tromino.language import N_, _
from tromino.model.piece import Cell
from tromino.model.tiling import Tiling
from tromino.model.window import Window


@click.command(
    "tilings",
    cls=Translated,
    help=N_(
        "List every tiling of a board, or draw some at random. "
        "With -o and --limit, each goes in a numbered file."
    ),
    epilog="""tromino tilings 2x6
    tromino tilings 8 --hole 0,0 --limit 3
    tromino tilings 12 --random --seed 1 -o random.png
    tromino tilings 6 --limit 4 -o tiling.svg""",
)
@options.board
@options.number(
    "--limit", N_("Stop after N tilings (default: all, or 1 with --random)."), 1, sys.maxsize
)
@options.flag("--random", "random", N_("Draw uniformly at random; a tiling may come up twice."))
@options.seed
@options.tiling_output
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    limit: int | None,
    random: bool,
    seed: int | None,
    format: str | None,
    output: str | None,
    colour: str | None,
    numbers: bool | None,
) -> int:
    chosen = inputs.board(board, holes, cells, width)
    destination = showing.tiling_output(chosen.shape, output, format, colour, numbers)
    limit = limit or (1 if random else None)
    _require_sense(destination, limit, stray_seed=seed is not None and not random)
    try:
        with console.progress(_("Counting")) as progress:
            found = samples(chosen, seed, progress) if random else tilings(chosen)
    except NoTilingError as reason:
        return showing.show_reason(chosen, reason, destination)
    number = 0
    for number, tiling in enumerate(itertools.islice(found, limit), 1):
        _show(tiling, number, limit, destination)
    return console.DONE if number else showing.show_reason(chosen, why_none(chosen), destination)


def _require_sense(output: showing.Output, limit: int | None, *, stray_seed: bool) -> None:
    if stray_seed:
        raise InputError(_("--seed goes with --random."))
    if output.path is not None and limit is None:
        raise InputError(_("-o writes one file for each tiling: say how many with --limit."))
    if output.path is not None and limit != 1 and Path(output.path).exists():
        if not Path(output.path).is_file():
            raise InputError(_("Several tilings need a file name that can be numbered."))
    elif output.path is None and limit != 1 and output.format in ("npy", *saving.PICTURES):
        raise InputError(_("Several {x} files cannot share one stream: use -o.", x=output.format))


def _show(tiling: Tiling, number: int, limit: int | None, output: showing.Output) -> None:
    if output.path is None and output.format == "json":
        console.pour(json_line(tiling))
        return
    if output.path is None and number > 1:
        console.pour("")
    if output.path is not None and limit != 1:
        path = Path(output.path)
        output = output._replace(
            path=str(path.with_stem(f"{path.stem}-{number:0{len(str(limit))}}"))
        )
        paths.require_no_source(str(output.path), click.get_current_context())
    showing.show_tiling(tiling, Window.whole(tiling.shape), output)
