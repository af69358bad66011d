"""`tromino steps`."""

import sys
from collections.abc import Iterable, Iterator

import click

from tromino import limits, saving
from tromino.classic import narration
from tromino.classic.steps import (
    Assumed,
    Enter,
    Leave,
    Order,
    Place,
    Step,
    as_order,
    calls_to_depth,
    last_piece,
    square_after,
    walk,
)
from tromino.cli import console, inputs, options, showing
from tromino.cli.helptext import Translated
from tromino.drawing.scene import Scene, so_far, tiling_scene
from tromino.drawing.terminal import Line, marked_lines, plain
from tromino.errors import InputError
from tromino.formats.files import require_writable
from tromino.language import N_, _, quoted
from tromino.model.board import Board
from tromino.model.piece import Cell
from tromino.model.window import Window
from tromino.solving import tile

_OPTIONS_OF = {
    "text": {"--boards", "--depth", "--after", "--axes"},
    "gif": {"--depth", "--colour", "--numbers", "--axes"},
    "html": {"--no-source"},
    **{name: {"--after", "--colour", "--numbers", "--axes"} for name in saving.PICTURES},
}
_OPTIONS_OF["pdf"] |= {"--depth"}  # without --after, a PDF holds slides


@click.command(
    "steps",
    cls=Translated,
    help=N_("Explain the recursion step by step. The board is a 2^k square with one hole."),
    epilog="""tromino steps 8 --hole 1,2
    tromino steps 4 --hole 1,2 --boards
    tromino steps 1024 --hole 3,5 --depth 1
    tromino steps 8 --hole 1,2 -o slides.pdf
    tromino steps 8 --hole 1,2 --after 6 -o figure.pdf
    tromino steps 8 --hole 1,2 -o steps.gif
    tromino steps 16 --hole 3,5 -o lesson.html --no-source""",
)
@options.board
@options.seed
@options.order
@options.flag("--boards", "boards", N_("Print the board after each piece."))
@options.number("--depth", N_("Show N levels, and take the rest as solved by induction."), 0)
@options.number("--after", N_("Show only the board after N pieces; 0 is the empty board."), 0)
@options.output(
    N_(
        "Write the narration (.txt), slides (.pdf), an animation (.gif), an offline page (.html), "
        "or with --after a picture (.svg, .png, .pdf)."
    )
)
@options.look
@options.axes
@options.no_source
def command(
    board: str,
    holes: tuple[Cell, ...],
    cells: str | None,
    width: int | None,
    seed: int | None,
    order: str | None,
    boards: bool,
    depth: int | None,
    after: int | None,
    output: str | None,
    colour: str | None,
    numbers: bool | None,
    axes: bool,
    no_source: bool,
) -> int:
    output = None if output == "-" else output
    format = saving.format_for(output, None, tuple(_OPTIONS_OF))
    used = {"--boards": boards or None, "--depth": depth, "--colour": colour, "--numbers": numbers}
    used |= {"--after": after, "--axes": axes or None, "--no-source": no_source or None}
    _require_sense({name for name, value in used.items() if value is not None}, format)
    given = inputs.board(board, holes, cells, width)
    chosen, quadrants = inputs.with_random_hole(given, seed), as_order(order)
    steps = walk(chosen, quadrants, depth)
    if output is not None:
        require_writable(output)
    look = showing.Output(output, format, colour, numbers, axes)
    if after is not None:
        _show_after(chosen, quadrants, after, look)
    elif format == "text":
        _write(_narration(chosen, quadrants, depth, steps, boards=boards), output)
    elif output and format == "gif":
        saving.save_bytes(_animation(chosen, quadrants, depth, steps, look), output)
    elif output and format == "pdf":
        saving.save_bytes(_slides(chosen, quadrants, depth, steps, look), output)
    elif output:
        from tromino.web.page import lesson

        saving.save_bytes(lesson(chosen, quadrants, with_source=not no_source).encode(), output)
    inputs.name_random_hole(given, chosen)
    return console.DONE


def _require_sense(used: set[str], format: str) -> None:
    if stray := used - _OPTIONS_OF[format]:
        raise InputError(_("{option} does not apply to {x}.", option=min(stray), x=format))
    if "--after" in used and (stray := used & {"--boards", "--depth"}):
        raise InputError(
            _("{one} and {other} cannot go together.", one="--after", other=min(stray))
        )
    if format == "text" and "--axes" in used and not used & {"--after", "--boards"}:
        raise InputError(_("{option} does not apply to {x}.", option="--axes", x=format))
    if "--after" not in used and format in saving.PICTURES and format != "pdf":
        raise InputError(_("A picture shows one moment: say which with --after N."))


def _show_after(board: Board, order: Order, count: int, output: showing.Output) -> None:
    total = board.area // 3
    if count > total:
        words = {"option": "--after", "low": 0, "high": total, "x": quoted(count)}
        raise InputError(
            _("{option} must be a whole number from {low} to {high}, not {x}.", **words)
        )
    showing.require_axes_size(board.shape, output.format)
    focus = square_after(board, order, count) if 0 < count < total else None
    scene = so_far(_whole(board, order, output), count, focus)
    if output.path and output.format != "text":
        saving.save_bytes(saving.picture(scene, output.format), output.path)
    else:
        showing.show_with_axes(scene, output)


def _write(lines: Iterator[Line], path: str | None) -> None:
    if path is not None:
        saving.save_bytes("".join(plain(line) + "\n" for line in lines).encode(), path)
        return
    for line in lines:
        if len(line) > 1 and console.has_colour(sys.stdout):
            console.paint([line], sys.stdout)
        else:
            console.pour(plain(line))


def _narration(
    board: Board,
    order: Order,
    depth: int | None,
    steps: Iterable[Step | Assumed],
    *,
    boards: bool,
) -> Iterator[Line]:
    if calls_to_depth(board.rows, depth) > limits.NARRATED_CALLS:
        raise InputError(
            _(
                "That is more than {most:,} calls to narrate: use a smaller --depth.",
                most=limits.NARRATED_CALLS,
            )
        )
    if boards and board.rows > limits.NARRATED_BOARD_SIDE:
        raise InputError(
            _("--boards shows a side of at most {most}.", most=limits.NARRATED_BOARD_SIDE)
        )
    whole = tiling_scene(tile(board, order=order), Window.whole(board.shape)) if boards else None
    for step in steps:
        indent = "  " * step.depth
        if not (isinstance(step, Leave) and step.square.side == 2):  # that goes without saying
            yield [(indent + narration.sentence(step), "")]
        if whole and (last := last_piece(step)):
            scene = so_far(whole, last, marked=step.piece.cells if isinstance(step, Place) else ())
            yield from ([], *([(indent, ""), *line] for line in marked_lines(scene)), [])
    yield [(narration.tally(board.rows), "")]


def _animation(
    board: Board,
    order: Order,
    depth: int | None,
    steps: Iterable[Step | Assumed],
    look: showing.Output,
) -> bytes:
    from tromino.drawing.animation import gif

    if board.rows > limits.ANIMATION_SIDE:
        raise InputError(
            _(
                "An animation shows a side of at most {most}: use a PNG from `tromino tile`.",
                most=limits.ANIMATION_SIDE,
            )
        )
    if calls_to_depth(board.rows, depth) > limits.ANIMATION_CALLS:
        raise InputError(
            _(
                "An animation shows at most {most} calls: use --depth 4 or less.",
                most=limits.ANIMATION_CALLS,
            )
        )
    laid, moments = 0, []
    for step in steps:
        if last_piece(step) or (isinstance(step, Enter) and step.square.side > 2):
            laid = last_piece(step) or laid
            moments.append((laid, step.square))
    return gif(_whole(board, order, look), [(0, None), *moments, (laid, None)])


def _slides(
    board: Board,
    order: Order,
    depth: int | None,
    steps: Iterable[Step | Assumed],
    look: showing.Output,
) -> bytes:
    from tromino.drawing.slides import slides_pdf

    if board.rows == 1:
        raise InputError(_("A 1×1 board has no piece to show on a slide."))
    if calls_to_depth(board.rows, depth) * board.rows**2 > limits.SLIDE_CELLS:
        raise InputError(
            _(
                "Slides can show {most:,} cells on all their pages: "
                "take a smaller board or a smaller --depth.",
                most=limits.SLIDE_CELLS,
            )
        )
    whole = _whole(board, order, look)
    slides = [
        (so_far(whole, last, step.square), narration.sentence(step))
        for step in steps
        if (last := last_piece(step))
    ]
    return slides_pdf(whole.title, slides)


def _whole(board: Board, order: Order, look: showing.Output) -> Scene:
    tiling, window = tile(board, order=order), Window.whole(board.shape)
    return tiling_scene(tiling, window, look.colour, look.numbers, axes=look.axes)
