"""Help and usage errors in the user's language. Click's own are fixed when it is imported."""

from collections.abc import Iterable
from typing import Any

import click

from tromino.cli import paths
from tromino.errors import InputError
from tromino.language import N_, _, current_language, printable, quoted

_HEADINGS = (N_("Options"), N_("Examples"))


class _Formatter(click.HelpFormatter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if current_language() == "ko":  # Hangul is two columns wide, but Click counts it as one
            self.width = self.width * 3 // 4

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write(_("Usage: {command} {args}", command=prog, args=args) + "\n")

    def write_heading(self, heading: str) -> None:
        super().write_heading(_(heading))

    def write_text(self, text: str) -> None:
        super().write_text(_(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **kwargs: Any) -> None:
        # Click appends notes such as "  [x>=1]", which are not in the catalogue.
        translated = [(term, _(text.partition("  [")[0])) for term, text in rows]
        super().write_dl(translated, *args, **kwargs)


class _Context(click.Context):
    formatter_class = _Formatter


class Translated(click.Command):
    """A command whose help is translated as it is shown. Its epilog is a list of examples."""

    context_class = _Context

    def invoke(self, ctx: click.Context) -> Any:
        paths.require_apart(ctx)
        return super().invoke(ctx)

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = N_("Show this help.")
        return option

    def get_short_help_str(self, limit: int = 45) -> str:
        text = self.help or ""
        return _(text).partition(". ")[0].rstrip(".") + "."

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if any(param.name == "board" for param in self.params):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(
                    N_(
                        "BOARD is 8, 2^10, 5x11 (rows first), staircase:9, aztec:6, a text or "
                        "image file, or - for standard input. Cells count from 0 at the top left."
                    )
                )
        with formatter.section("Examples"):
            for line in (self.epilog or "").splitlines():
                formatter.write(f"  {line.strip()}\n")


def usage_message(error: click.UsageError) -> str:
    """One line: what is wrong with the command line, and where to read more."""
    if isinstance(error, click.NoSuchOption):
        name = error.option_name
        if name[1:2].isdigit():
            return _("A side must be a whole number from 1 up, not a negative one.")
        if name == "--lang":
            return _("--lang goes before the command, as in: tromino --lang ko tile 8")
        text = _("There is no option {x}.", x=quoted(name))
        if error.possibilities:
            text += " " + _("Did you mean {x}?", x=error.possibilities[0])
    elif isinstance(error, click.MissingParameter) and error.param:
        text = _("{x} is missing.", x=error.param.human_readable_name)
    elif isinstance(error, click.BadOptionUsage):
        text = _("The option {x} lacks its value, or takes none.", x=quoted(error.option_name))
    elif isinstance(error, click.BadParameter) and isinstance(
        choice := error.param and error.param.type, click.Choice
    ):
        assert error.param
        known = ", ".join(choice.choices)
        text = _("{option} must be one of {known}.", option=error.param.opts[0], known=known)
    elif isinstance(error.__context__, InputError):  # from one of the types in parsing.py
        return str(error.__context__)
    elif "extra argument" in error.message:
        text = _(
            "Too many arguments: {x}. A size is one word, as in 5x11.",
            x=printable(error.message.partition("argument")[2].lstrip("s ").strip("()")),
        )
    else:
        text = printable(error.format_message())
    path = error.ctx.command_path if error.ctx else "tromino"
    return text + " " + _("See `{command} --help`.", command=path)
