"""The `tromino` command. Each subcommand is one module, loaded only when it is used."""

import gc
import itertools
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType
from typing import NoReturn

import click

from tromino import __version__
from tromino.cli import console
from tromino.cli.console import BAD_INPUT, DONE, INTERRUPTED, NO, UNDECIDED
from tromino.cli.helptext import Translated, usage_message
from tromino.errors import InputError, NoTilingError, UndecidedError
from tromino.formats.files import cause
from tromino.language import (
    LANGUAGES,
    N_,
    _,
    current_language,
    quoted,
    spelling_options,
    use_language,
)

AUDIENCES = {
    N_("For students"): ("debug", "check", "steps", "explore"),
    N_("For teachers"): ("assignment", "mark", "worksheet", "judge", "grade"),
    N_("For puzzle makers and mathematicians"): ("tile", "puzzle", "count", "tilings", "holes"),
}
COMMANDS = tuple(itertools.chain(*AUDIENCES.values()))


class _Commands(Translated, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for audience, names in AUDIENCES.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(audience):
                formatter.write_dl([(f"{c.name:<10}", c.get_short_help_str()) for c in commands])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"tromino.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS:
            raise InputError(
                _(
                    "Unknown command {x}: use one of {known}.",
                    x=quoted(args[0]),
                    known=", ".join(COMMANDS),
                )
            )
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=N_("Tile boards with L-trominoes. With no command, tile an 8×8 board with a random hole."),
    epilog="""tromino tile 8 --hole 1,2
    tromino debug hw.py
    tromino tile 10x13 -o board.png
    tromino steps 8 --hole 1,2
    tromino check answer.txt --hole 6,1
    tromino count 9
    tromino explore""",
)
@click.option(
    "--lang",
    metavar="en|ko",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help=N_("The language of messages, instead of the locale's."),
)
@click.version_option(__version__, message="tromino %(version)s", help=N_("Show the version."))
@click.pass_context
def tromino(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module("tromino.cli.tile").command, board="8")


def main() -> NoReturn:
    console.prepare()
    # End as on Ctrl-C, so that drafts are removed and children ended; but respect `nohup`.
    for name in "SIGTERM", "SIGHUP", "SIGBREAK":
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search all of NumPy for garbage, just before it ends
    sys.exit(status)


def run(args: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    with use_language(_language(args)), spelling_options("--{}".format):
        try:
            status = _invoke(args)
            sys.stdout.flush()
        except KeyboardInterrupt:
            return _fail(_("Interrupted."), INTERRUPTED)
        except MemoryError:
            return _fail(_("Undecided: the machine ran out of memory."), UNDECIDED)
        except OSError as error:
            return _output_failed(error)
    return status


def _invoke(args: Sequence[str]) -> int:
    try:
        with tromino.make_context("tromino", list(args)) as ctx:
            return tromino.invoke(ctx) or DONE
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except click.UsageError as error:
        return _fail(usage_message(error), BAD_INPUT)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except NoTilingError as reason:
        return _fail(_("No tiling. {reason}", reason=reason), NO)
    except UndecidedError as error:
        return _fail(str(error), UNDECIDED)


def _language(args: Sequence[str]) -> str:
    """Read ahead of Click, so that help and usage errors are in the chosen language too."""
    words = [part for arg in args[:3] for part in arg.split("=", 1)]
    chosen = dict(itertools.pairwise(words)).get("--lang")
    language = chosen if chosen in LANGUAGES else current_language()
    return "en" if language == "ko" and not console.can_show("가") else language


def _fail(message: str, status: int) -> int:
    console.note(message)
    return status


def _output_failed(error: OSError) -> int:
    console.discard_output()
    if console.is_closed_pipe(error):
        return DONE  # the reader has seen enough
    return _fail(_("Cannot write the output: {why}.", why=cause(error)), BAD_INPUT)


def _interrupt(_signal: int, _frame: FrameType | None) -> NoReturn:
    raise KeyboardInterrupt
