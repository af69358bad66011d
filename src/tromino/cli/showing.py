"""Showing what several commands produce: a tiling, a reason, or a verdict."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from tromino import limits, saving
from tromino.cli import console
from tromino.clock import Clock
from tromino.errors import InputError, NoTilingError
from tromino.formats.files import replacing, require_writable
from tromino.formats.text import cell_width
from tromino.language import _, quoted
from tromino.model.board import Board
from tromino.model.numbered import NumberedBoard
from tromino.model.window import Window

if TYPE_CHECKING:
    from tromino.checking.verdict import FullVerdict
    from tromino.drawing.scene import Scene
    from tromino.model.cover import Cover


class Output(NamedTuple):
    """Where and how to write a tiling."""

    path: str | None  # None for stdout
    format: str
    colour: str | None
    numbers: bool | None
    axes: bool = False

    @property
    def coloured_text(self) -> bool:
        return self.path is None and self.format == "text" and console.has_colour(sys.stdout)

    @property
    def picture_colour(self) -> str | None:
        """The colouring, unless text honours it: on a terminal, or by having none."""
        honoured = self.coloured_text or (self.format == "text" and self.colour == "none")
        return None if honoured else self.colour


def tiling_output(
    shape: tuple[int, int],
    path: str | None,
    format: str | None,
    colour: str | None,
    numbers: bool | None,
    *,
    axes: bool = False,
) -> Output:
    """Check the output options before any work is done."""
    path = None if path == "-" else path
    output = Output(path, saving.format_for(path, format), colour, numbers, axes)
    saving.require_options(shape, output.format, output.picture_colour, numbers)
    if axes:
        require_axes_size(shape, output.format)
    if path is not None:
        require_writable(path)
    elif saving.WRITERS[output.format].binary and sys.stdout.isatty():
        raise InputError(_("A terminal cannot show {x}: name a file with -o.", x=output.format))
    elif saving.WRITERS[output.format].binary and sys.platform == "win32":
        console.note(
            _("The > of Windows PowerShell ruins {x} data: name a file with -o.", x=output.format)
        )
    return output


def require_axes_size(shape: tuple[int, int], format: str) -> None:
    """Refuse a format, or a size, in which rows and columns cannot be numbered."""
    if format in saving.PICTURES:
        saving.require_picture_size(shape, format)
    elif format != "text":
        raise InputError(_("{option} does not apply to {x}.", option="--axes", x=format))
    elif max(shape) > limits.AXES_SIDE:
        raise InputError(
            _(
                "Text with row and column numbers shows at most {most} cells a side.",
                most=limits.AXES_SIDE,
            )
        )


def picture_format(path: str | None) -> str | None:
    """Check a picture's name before any work is done."""
    if path is None:
        return None
    format = saving.format_for(path, None, saving.PICTURES)
    require_writable(path)
    return format


def show_tiling(tiling: NumberedBoard, window: Window, output: Output) -> None:
    if output.axes and output.format == "text":
        from tromino.drawing.scene import tiling_scene

        show_with_axes(tiling_scene(tiling, window, output.colour), output)
        return
    if output.coloured_text and output.colour != "none" and window.size <= limits.COLOURED_CELLS:
        from tromino.drawing.scene import tiling_scene
        from tromino.drawing.terminal import tiling_lines

        scene = tiling_scene(tiling, window, output.colour)
        console.paint(tiling_lines(scene, cell_width(tiling.piece_count)), sys.stdout)
        return
    chunks = saving.tiling_chunks(
        tiling, window, output.format, output.picture_colour, output.numbers, axes=output.axes
    )
    if output.path is None and output.format == "boxes":  # text, in the console's own encoding
        sys.stdout.writelines(data.decode() for data, _rows in chunks)
        return
    unseen = output.path is not None or not sys.stdout.isatty()
    with console.progress(_("Writing"), wanted=unseen) as progress:
        clock = Clock(progress=progress)
        clock.plan(window.shape[0])
        if output.path is None:
            sys.stdout.flush()
            saving.write_chunks(chunks, sys.stdout.buffer, clock)
        else:
            with replacing(output.path) as stream:
                saving.write_chunks(chunks, stream, clock)


def show_with_axes(scene: "Scene", output: Output) -> None:
    """Write a scene as text, with its rows and columns numbered."""
    from tromino.drawing.terminal import marked_lines, plain

    lines = marked_lines(scene)
    if output.path is not None:
        saving.save_bytes("".join(plain(line) + "\n" for line in lines).encode(), output.path)
    elif output.coloured_text and output.colour != "none":
        console.paint(lines, sys.stdout)
    else:
        console.say("\n".join(map(plain, lines)))


def show_reason(board: Board, reason: NoTilingError, output: Output | None = None) -> int:
    """Say why there is no tiling, and draw it. Returns the exit status."""
    from tromino.drawing.scene import board_scene

    console.note(_("No tiling. {reason}", reason=reason))
    if board.area % 3 == 1:
        console.note(_("One more hole would mend the area: `tromino holes` shows where it can go."))
    elif board.area % 3:
        console.note(_("One more cell, or two more holes, would mend the area."))
    if reason.cells:
        show_marked(board_scene(board, columns(4), reason.cells), board.shape, sys.stderr)
    _draw_fault(lambda most: board_scene(board, most, reason.cells, str(reason)), output)
    return console.NO


def show_no_puzzle(board: Board, reason: NoTilingError, *, offer_best: bool) -> int:
    """A board with no tiling has no puzzle. Returns the exit status."""
    status = show_reason(board, reason)
    if offer_best:
        console.note(_("--best makes the puzzle from as many of the cells as can be covered."))
    return status


def show_dead_end(begun: "Cover", reason: NoTilingError, output: Output) -> int:
    """Say why these pieces cannot be completed, and draw it. Returns the exit status."""
    from tromino.drawing.scene import answer_scene

    console.note(_("No tiling keeps these pieces. {reason}", reason=reason))
    if reason.cells:
        most = columns(len(str(begun.piece_count)) + 3)
        show_marked(answer_scene(begun, reason.cells, "", most), begun.shape, sys.stderr)
    _draw_fault(lambda most: answer_scene(begun, reason.cells, str(reason), most), output)
    return console.NO


def _draw_fault(scene: "Callable[[int], Scene]", output: Output | None) -> None:
    """If a picture was asked for, draw the fault instead, with at most so many cells a side."""
    if not (output and output.path and output.format in saving.PICTURES):
        return
    name = quoted(output.path, 200)
    if Path(output.path).exists():
        console.note(_("{path} exists, so it was left as it is.", path=name))
    else:
        picture = saving.picture(scene(saving.largest_side("svg")), output.format)
        saving.save_bytes(picture, output.path)
        console.note(_("The board is drawn in {path}, with any cells at fault marked.", path=name))


def show_no_hole(board: Board) -> int:
    """Say why no single hole makes the board tileable. Returns the exit status."""
    if board.area % 3 == 1:
        console.note(_("Wherever one more hole goes, the rest of the board has no tiling."))
    else:
        message = _(
            "With one more hole there are {n} cells, and {n} is not a multiple of 3.",
            n=board.area - 1,
        )
        console.note(message)
    return console.NO


def show_verdict(verdict: "FullVerdict") -> None:
    from tromino.checking.pictures import scene_of

    console.say(str(verdict))
    if has_marks(verdict):
        scene = scene_of(verdict, columns(len(str(verdict.piece_count)) + 2))
        assert scene
        assert verdict.shape
        console.say()
        show_marked(scene, verdict.shape, sys.stdout)


def has_marks(verdict: "FullVerdict") -> bool:
    """Is there a board with cells at fault, for `show_verdict` to draw?"""
    return verdict.shape is not None and any(problem.cells for problem in verdict.problems)


def columns(cell_width: int) -> int:
    """How many cells of a marked board fit across the terminal."""
    import shutil  # it loads three compression libraries

    return min(max((shutil.get_terminal_size().columns - 8) // cell_width, 8), limits.TERMINAL_SIDE)


def show_marked(scene: "Scene", shape: tuple[int, int], stream: TextIO) -> None:
    """Draw a board of this shape, or the part of it that the scene holds."""
    from tromino.drawing.terminal import marked_lines, plain

    lines = marked_lines(scene)
    if scene.shape != shape:
        lines.append([(_("Only this part of the board is shown."), "")])
    if console.has_colour(stream):
        console.paint(lines, stream)
    else:
        (console.say if stream is sys.stdout else console.note)("\n".join(map(plain, lines)))
