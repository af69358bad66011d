"""`tromino holes`."""

import click
import numpy

from tromino import limits, saving
from tromino.cli import console, inputs, options, showing
from tromino.cli.count import in_full
from tromino.cli.helptext import Translated
from tromino.counting.counts import hole_counts
from tromino.counting.holes import possible_holes
from tromino.language import N_, _
from tromino.model.board import Board
from tromino.model.piece import Cell, Grid
from tromino.solving.rectangle_reasons import rule_in_words


@click.command(
    "holes",
    cls=Translated,
    help=N_(
        "Show where one more hole can go. In the map, O is a place that works, "
        "a dot is one that does not, and X is a hole already."
    ),
    epilog="""tromino holes 5x11
    tromino holes 8 --counts
    tromino holes 10 --counts -o heat.png""",
)
@options.board
@options.flag("--counts", "counts", N_("Give the number of tilings for each place."))
@options.timeout(N_("Give up after S seconds (default: 60, or never with --counts)."))
@options.output(N_("Draw the map: .svg, .png or .pdf."))
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    counts: bool,
    timeout: float | None,
    output: str | None,
) -> int:
    chosen = inputs.board(board, holes, cells, width)
    if format := showing.picture_format(output):
        saving.require_picture_size(chosen.shape, format)
    if chosen.area % 3 != 1 or (min(chosen.shape) == 1 < chosen.area and not chosen.hole_count):
        return showing.show_no_hole(chosen)
    if not chosen.hole_count and not counts and chosen.area > limits.REGION_CELLS:
        console.say(rule_in_words(*chosen.shape))  # too large for a map
        return console.DONE
    with console.progress(_("Counting") if counts else _("Tiling")) as progress:
        find = hole_counts if counts else possible_holes
        values = find(
            chosen, timeout=timeout or (None if counts else limits.TIMEOUT), progress=progress
        )
    if not (values > 0).any():
        return showing.show_no_hole(chosen)
    if output and format:
        from tromino.drawing.scene import heat_scene

        saving.save_bytes(saving.picture(heat_scene(chosen, values), format), output)
    else:
        console.say(_table(chosen, values))
    if not chosen.hole_count and not counts:
        console.note(rule_in_words(*chosen.shape))
    return console.DONE


def _table(board: Board, values: Grid) -> str:
    if values.dtype == bool:
        texts = numpy.where(values, "O", ".")
    else:
        texts = numpy.array([[in_full(value) for value in row] for row in values])
    texts[~board.mask] = "X"
    aligned = numpy.char.rjust(texts, int(numpy.char.str_len(texts).max()))
    return "\n".join(" ".join(row) for row in map(numpy.ndarray.tolist, aligned))
