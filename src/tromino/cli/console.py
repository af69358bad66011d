"""The terminal: results on stdout, notes and progress on stderr, colour only where it is seen."""

import codecs
import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from tromino.clock import Progress

if TYPE_CHECKING:
    from tromino.drawing.terminal import Line

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130

_PATIENCE_SECONDS = 1.0
_PLAIN_FORMS = {
    "×": "x",
    "−": "-",
    "→": ">",
    "²": "^2",
    "─": "-",
    "│": "|",
    **dict.fromkeys("└┌├┘┴┐┤┬┼", "+"),
}


def prepare() -> None:
    """Make the standard streams survive characters that their encoding lacks."""
    codecs.register_error("tromino", _plain_form)
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_of_reader(stream), errors="tromino")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(newline="\n")  # as the grids, which are written as bytes, have


def _encoding_of_reader(stream: TextIO) -> str | None:
    """PowerShell reads a pipe in the console's code page, even where Python would write UTF-8."""
    if sys.platform == "win32" and not (stream.isatty() or os.environ.get("PYTHONIOENCODING")):
        import ctypes

        kernel = ctypes.windll.kernel32
        return f"cp{kernel.GetConsoleOutputCP() or kernel.GetACP()}"
    return None


def _plain_form(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN_FORMS.get(char, "?") for char in missing), error.end


def can_show(text: str) -> bool:
    encodings = (stream.encoding or "utf-8" for stream in (sys.stdout, sys.stderr))
    return all(text.encode(encoding, "ignore") for encoding in encodings)


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(lines: "list[Line]", stream: TextIO) -> None:
    """Print styled lines in colour. Rich knows how, on the classic Windows console too."""
    from rich.console import Console, detect_legacy_windows
    from rich.segment import Segment, Segments
    from rich.style import Style

    segments = [
        Segment(text, Style.parse(style)) for line in lines for text, style in [*line, ("\n", "")]
    ]
    terminal = Console(file=stream, color_system="windows" if detect_legacy_windows() else "256")
    terminal.print(Segments(segments), crop=False, end="")


def say(text: str = "") -> None:
    """Print a result. If the reader has gone, carry on: the exit status may still matter."""
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard_output()


def pour(line: str) -> None:
    """Print one line of a long stream, which a closed pipe ends."""
    print(line)


def note(text: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()  # so that results and notes appear in order
    with suppress(OSError):
        print(text, file=sys.stderr)


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str) -> bool:
    """Ask on the terminal. Only a typed yes counts, in either mode of a Korean keyboard."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "ㅛ", "예", "네")


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or on_windows


def discard_output() -> None:
    """Otherwise Python would flush once more on its way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress(task: str, *, wanted: bool = True) -> Iterator[Progress | None]:
    """A progress callback that shows a bar on a terminal, once the work has taken a second."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    due = time.monotonic() + _PATIENCE_SECONDS
    shown: list[Progress] = []

    def report(share: float) -> None:
        if not shown and time.monotonic() > due:
            shown.append(stack.enter_context(_bar(task)))
        for update in shown:
            update(share)

    with ExitStack() as stack:
        yield report


@contextmanager
def _bar(task: str) -> Iterator[Progress]:
    from rich import console, progress

    columns = *progress.Progress.get_default_columns()[:-1], progress.TimeElapsedColumn()
    terminal = console.Console(stderr=True)
    with progress.Progress(
        *columns, console=terminal, transient=True, redirect_stdout=False
    ) as bar:
        bar_id = bar.add_task(task, total=1)
        yield lambda share: bar.update(bar_id, completed=share)
