"""`tromino explore`."""

import threading
import webbrowser
from contextlib import ExitStack, closing

import click

from tromino.cli import console, options, paths
from tromino.cli.helptext import Translated
from tromino.cli.program_options import convention_options
from tromino.errors import InputError
from tromino.judges.tasks import task_from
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
    tromino explore --port 8000 --no-browser""",
)
@click.argument("file", type=paths.SOURCE, required=False)
@convention_options
@options.no_source
@options.number("--port", N_("Listen on this port (default: any free one)."), 0, 65535)
@options.flag("--no-browser", "no_browser", N_("Only print the address."))
def command(
    file: str | None,
    input: str | None,
    args: str | None,
    judge: str | None,
    no_source: bool,
    port: int | None,
    no_browser: bool,
) -> int:
    from tromino.web import page, server
    from tromino.web.following import Follower

    task = task_from(input, args, judge)
    if task and file is None:
        raise InputError(_("--input, --args and --judge describe a program, so name its FILE."))
    with server.listen(port or 0) as listener, ExitStack() as stack:
        follower = None if file is None else stack.enter_context(closing(Follower(file, task)))
        html = page.served_page(follower.name if follower else None, with_source=not no_source)
        address = server.address_of(listener)
        console.say(address)
        console.note(_("Press Ctrl-C to stop."))
        if not no_browser:  # a text browser would block until it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listener, html, follower)
    return console.DONE
