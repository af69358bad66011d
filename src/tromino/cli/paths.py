"""Names of files on a command line: what is read must not be what is written."""

import os
import sys
from contextlib import suppress
from typing import Any

import click

from tromino.errors import InputError
from tromino.language import _, quoted


class _FileName(click.types.StringParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return os.path.expanduser(value)  # noqa: PTH111 - Windows shells leave ~ to the program


SOURCE, DESTINATION = _FileName(), _FileName()


def require_apart(ctx: click.Context) -> None:
    """Refuse a command line on which a destination is also a source, or another destination."""
    destinations = _given(ctx, DESTINATION)
    for index, name in enumerate(destinations):
        require_no_source(name, ctx)
        if os.path.realpath(name) in map(os.path.realpath, destinations[:index]):
            raise InputError(_("{path} is named for two outputs.", path=quoted(name, 200)))


def require_no_source(name: str, ctx: click.Context) -> None:
    if not os.path.isfile(name):  # noqa: PTH113
        return
    for source in _given(ctx, SOURCE):
        with suppress(OSError):
            read = os.stat(sys.stdin.fileno() if source == "-" else source)  # noqa: PTH116
            if os.path.samestat(read, os.stat(name)):  # noqa: PTH116
                raise InputError(
                    _(
                        "{path} is the input too, and would be lost. Write to another file.",
                        path=quoted(name, 200),
                    )
                )


def _given(ctx: click.Context, kind: _FileName) -> list[str]:
    values = (ctx.params[str(param.name)] for param in ctx.command.params if param.type is kind)
    return [name for v in values if v for name in (v if isinstance(v, tuple) else [v])]
