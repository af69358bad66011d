"""`tromino debug`."""

import json
import sys
from dataclasses import replace

import click

from tromino import saving
from tromino.cli import console, options, paths, showing
from tromino.cli.helptext import Translated
from tromino.cli.program_options import convention_options, with_fix
from tromino.debugging.convention import stated
from tromino.debugging.debugging import diagnose
from tromino.debugging.diagnosis import Diagnosis
from tromino.debugging.examining import Request
from tromino.errors import InputError
from tromino.formats.files import require_writable
from tromino.language import N_, _, current_language, printable, use_language
from tromino.programs.sources import read_source


@click.command(
    "debug",
    cls=Translated,
    help=N_(
        "Find the mistake in your own program. FILE is Python, C, C++ or Java, as you wrote it. "
        "This is not a sandbox: the program runs with your rights."
    ),
    epilog=r"""tromino debug hw.py
    tromino debug hw.py --fix
    tromino debug hw.c --input "{k}\n{row1} {col1}"
    tromino debug Main.java --judge boj-14601
    tromino debug hw.py -o replay.html""",
)
@click.argument("file", type=paths.SOURCE)
@convention_options
@with_fix
@options.as_json
@options.output(N_("Write a page that replays a Python program step by step (.html)."))
def command(
    file: str,
    input: str | None,
    args: str | None,
    judge: str | None,
    fix: bool,
    as_json: bool,
    output: str | None,
) -> int:
    source, convention = read_source(file), stated(input, args, judge)
    if output is not None:
        saving.format_for(output, None, ("html",))
        require_writable(output)
        if source.language != "Python":
            raise InputError(_("Only a Python program can be replayed."))
    with use_language("en" if as_json else current_language()):
        found = diagnose(source, Request(convention, replay=output is not None))
    if output is not None:
        from tromino.web.page import replay_page

        saving.save_bytes(replay_page(source.name, found).encode(), output)
    if as_json:
        console.say(json.dumps(replace(found, fix=found.fix if fix else None).to_dict()))
    else:
        _show(found, fix=fix)
    return console.DONE if found else console.BAD_INPUT if found.cause == "no-board" else console.NO


def _show(found: Diagnosis, *, fix: bool) -> None:
    from tromino.debugging.pictures import scene_of

    console.say(str(replace(found, notes=())))
    if (scene := scene_of(found, showing.columns(5))) and found._picture:
        console.say()
        showing.show_marked(scene, found._picture.cover.shape, sys.stdout)
        console.say()
    if found.fix and fix:
        console.say("\n".join(printable(line.expandtabs(4)) for line in found.fix.splitlines()))
    elif found.fix:
        console.say(_("To see a change that makes every case pass, add --fix."))
    elif fix and not found:
        console.say(_("No small change was found that makes every case pass."))
    for note in found.notes:
        console.say(_("Note: {note}", note=note))
