"""`tromino worksheet`."""

import unicodedata
from functools import partial
from random import Random

import click

from tromino import limits, saving
from tromino.classic.steps import as_order
from tromino.cli import console, inputs, options, paths, showing
from tromino.cli.helptext import Translated
from tromino.clock import Clock
from tromino.drawing.pages import has_letter
from tromino.drawing.sheets import PAPERS, key_pdf, sheets_pdf
from tromino.errors import InputError, NoTilingError
from tromino.formats.files import require_writable
from tromino.language import N_, _, quoted
from tromino.model.piece import Cell
from tromino.puzzles.clues import require_puzzle_size
from tromino.puzzles.puzzle_sheets import puzzle_sheets, within_limits
from tromino.puzzles.recursion_sheets import mistake_sheets, trace_sheets


@click.command(
    "worksheet",
    cls=Translated,
    help=N_(
        "Print a different sheet for each student, and a key. "
        "Without --hole, a rectangle whose area needs a hole gets random ones."
    ),
    epilog="""tromino worksheet 8 --count 30 --seed 1 -o quiz.pdf --key key.pdf
    tromino worksheet 8 --kind mistake --title "Quiz 2" -o quiz.pdf
    tromino --lang ko worksheet 9 --kind puzzle --count 5 -o quiz.pdf
    tromino worksheet cat.png --kind puzzle --width 24 --best -o cat.pdf --key key.pdf""",
)
@options.board
@click.option(
    "--kind",
    metavar="KIND",
    type=click.Choice(["trace", "mistake", "puzzle"]),
    default="trace",
    help=N_("trace the recursion (the default), find its mistake, or solve a puzzle."),
)
@options.number("--count", N_("Make N different sheets (default: 1)."), 1, limits.WORKSHEETS)
@options.seed
@options.order_with(N_("One order of the quadrants for all sheets (default: it varies by sheet)."))
@options.trimmed
@options.timeout(N_("Give up the search after S seconds (default: 60)."))
@click.option("--title", metavar="TEXT", help=N_("The title of the sheets and the key."))
@click.option(
    "--paper",
    metavar="a4|letter",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    help=N_("The size of the paper (default: a4)."),
)
@options.output(N_("Write the sheets to this PDF."))
@click.option(
    "--key", metavar="FILE", type=paths.DESTINATION, help=N_("Write the answers to this PDF.")
)
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    kind: str,
    count: int | None,
    seed: int | None,
    order: str | None,
    best: bool,
    timeout: float | None,
    title: str | None,
    paper: str,
    output: str | None,
    key: str | None,
) -> int:
    if output is None:
        raise InputError(_("Name the PDF to write, as in: -o quiz.pdf"))
    for path in output, *([] if key is None else [key]):
        saving.format_for(path, None, ("pdf",))
        require_writable(path)
    _require_sense(kind, order, best, timeout)
    title = None if title is None else _printable_title(title)
    # A crop moves the cells that --hole names, and without --best it could lose the only tiling.
    may_crop = best and width is not None and not holes
    crop_if = partial(within_limits, count=count or 1) if may_crop else None
    chosen, lot = inputs.board(board, holes, cells, width, crop_if), inputs.seed_or_random(seed)
    if kind == "puzzle":
        require_puzzle_size(chosen)
        seconds = timeout or limits.TIMEOUT
        chosen = inputs.trimmed(chosen, seconds) if best else chosen
        try:
            with console.progress(_("Choosing clues")) as progress:
                sheets = puzzle_sheets(
                    chosen, count or 1, Random(lot), seconds, Clock(progress=progress)
                )
        except NoTilingError as reason:
            return showing.show_no_puzzle(chosen, reason, offer_best=not best)
    else:
        make = trace_sheets if kind == "trace" else mistake_sheets
        sheets = make(chosen, count or 1, Random(lot), None if order is None else as_order(order))
    if title is not None:
        sheets = [sheet._replace(title=title) for sheet in sheets]
    # Both are drawn before either is written, so that Ctrl-C leaves no new sheets by an old key.
    files = {output: sheets_pdf(sheets, paper)} | ({key: key_pdf(sheets, paper)} if key else {})
    for path, data in files.items():
        saving.save_bytes(data, path)
    inputs.name_random_seed(seed, lot)
    return console.DONE


def _require_sense(kind: str, order: str | None, best: bool, timeout: float | None) -> None:
    stray = (
        {"--order": order} if kind == "puzzle" else {"--best": best or None, "--timeout": timeout}
    )
    for name, value in stray.items():
        if value is not None:
            raise InputError(
                _("{one} and {other} cannot go together.", one=name, other="--kind " + kind)
            )


def _printable_title(text: str) -> str:
    # Hangul that is copied from a file's name on macOS comes as the parts of its syllables.
    title = " ".join(unicodedata.normalize("NFC", text).split())
    if not 1 <= len(title) <= limits.TITLE_LENGTH:
        raise InputError(_("A title has 1 to {most} characters.", most=limits.TITLE_LENGTH))
    for letter in title:
        if not has_letter(letter):
            raise InputError(
                _(
                    "The sheets' font cannot print {x} in the title. "
                    "It has ASCII and the common Hangul syllables.",
                    x=quoted(letter),
                )
            )
    return title
