"""`tromino explore`."""

import threading
import webbrowser

import click

from tromino.cli import console, options
from tromino.cli.helptext import Translated
from tromino.language import N_, _


@click.command(
    "explore",
    cls=Translated,
    help=N_("Open the page to watch, play, draw and check. It is served to this computer only."),
    epilog="""tromino explore
    tromino explore --port 8000 --no-browser""",
)
@options.number("--port", N_("Listen on this port (default: any free one)."), 0, 65535)
@options.flag("--no-browser", "no_browser", N_("Only print the address."))
def command(port: int | None, no_browser: bool) -> int:
    from tromino.web import server

    with server.listen(port or 0) as listener:
        address = server.address_of(listener)
        console.say(address)
        console.note(_("Press Ctrl-C to stop."))
        if not no_browser:  # a text browser would block until it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listener)
    return console.DONE
