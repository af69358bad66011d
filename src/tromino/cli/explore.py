"""`tromino explore`."""

import os
import re
import shlex
import threading
import webbrowser
from contextlib import closing

import click

from tromino.cli import console, options, paths
from tromino.cli.helptext import Translated
from tromino.cli.program_options import assignment_option, convention_options, no_sandbox
from tromino.errors import InputError
from tromino.language import N_, _


@click.command(
    "explore",
    cls=Translated,
    help=N_(
        "Open the page to watch, play, draw and check. It is served to this computer only. "
        "FILE is your own program: the page replays it, and runs it again when you save it."
    ),
    epilog="""tromino explore
    tromino explore hw.py
    tromino explore hw.py --assignment hw.toml
    tromino explore --port 8000 --no-browser""",
)
@click.argument("file", type=paths.SOURCE, required=False)
@assignment_option
@convention_options
@no_sandbox
@options.no_source
@options.number("--port", N_("Listen on this port (default: any free one)."), 0, 65535)
@options.flag("--no-browser", "no_browser", N_("Only print the address."))
def command(
    file: str | None,
    assignment: str | None,
    input: str | None,
    args: str | None,
    judge: str | None,
    no_sandbox: bool,
    no_source: bool,
    port: int | None,
    no_browser: bool,
) -> int:
    from tromino.debugging.requests import request_from
    from tromino.web import page, server
    from tromino.web.following import Follower

    task = request_from(input, args, judge, assignment).task
    if task and file is None and assignment is None:
        raise InputError(_("--input, --args and --judge describe a program, so name its FILE."))
    stated = {"--assignment": assignment, "--input": input, "--args": args, "--judge": judge}
    flags = {"--no-sandbox": no_sandbox, "--no-source": no_source}
    with (
        closing(Follower(file, task, assignment, sandbox=not no_sandbox)) as follower,
        server.listen(port or 0) as listener,
    ):
        html = page.served_page(
            _spelt(file, {**stated, "--port": str(listener.getsockname()[1])}, flags),
            follower.name,
            has_assignment=assignment is not None,
            with_source=not no_source,
        )
        address = server.address_of(listener)
        console.say(address)
        console.note(_("Press Ctrl-C to stop."))
        if not no_browser:  # a text browser would block until it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listener, html, follower)
    return console.DONE


def _spelt(file: str | None, stated: dict[str, str | None], flags: dict[str, bool]) -> str:
    """The command that starts the same server again."""
    words = ["tromino", "explore"]
    if file is not None:
        words.append(_quoted(file))
    for name, value in stated.items():
        if value is not None:
            words += [name, _quoted(value.replace("\n", "\\n"))]
    words += [name for name, is_given in flags.items() if is_given]
    return " ".join(words)


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'  # for cmd and PowerShell
