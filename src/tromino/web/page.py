"""The page's HTML, with everything that its scripts need to know from Python."""

import base64
import json
import posixpath
import re
from html import escape
from pathlib import Path

import numpy

from tromino import limits
from tromino.classic import narration
from tromino.classic.steps import DEFAULT_ORDER, Order
from tromino.debugging.report.report import Report
from tromino.errors import InputError
from tromino.judges.languages import SITE_LANGUAGES, SOURCE_SUFFIXES
from tromino.language import LANGUAGES, _, current_language, use_language
from tromino.model.board import Board
from tromino.model.piece import CORNERS, SHAPE
from tromino.puzzles.clues import Puzzle
from tromino.web import look
from tromino.web.questions import coloured_pieces, rows_of
from tromino.web.reports import as_json
from tromino.web.skeletons import skeletons
from tromino.web.table import call_table, source_of_recursion
from tromino.web.words import UNSUPPORTED, WORDS

STATIC = Path(__file__).with_name("static")
POLICY = "default-src 'self'; img-src 'self' data:"
_MODES = ["watch", "play", "draw", "check", "debug"]
_LINKED_ASSETS = (
    '<link rel="stylesheet" href="static/style.css">\n'
    '<script type="module" src="static/main.js"></script>'
)


def served_page(
    command: str, followed: str | None, *, has_assignment: bool, with_source: bool
) -> str:
    """The page of this `tromino explore` command, which may follow a file of this name."""
    server = {"command": command, "followed": followed, "hasAssignment": has_assignment}
    return _page(_LINKED_ASSETS, _MODES, with_source, solver="server", **server)


def site_page(python: dict[str, int], compiler: dict[str, int], *, with_source: bool) -> str:
    """Write the page of the static site, given the size of each file of its two downloads."""
    # A file host sets no headers for us.
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
    runtime = {
        "files": python,
        "compilerFiles": compiler,
        "silenceSeconds": limits.PAGE_SILENCE_SECONDS,
        "skeletons": {language: _skeletons(language) for language in LANGUAGES},
        "suffixes": [suffix for language in SITE_LANGUAGES for suffix in language.suffixes],
    }
    return _page(policy + _LINKED_ASSETS, _MODES, with_source, solver="worker", python=runtime)


def replay_page(report: Report) -> str:
    """A learner's program replayed, as one file. It holds traces, and runs no code."""
    return _page(_inline_assets(), ["debug", "watch"], with_source=True, report=as_json(report))


def lesson(board: Board, order: Order, *, with_source: bool) -> str:
    """Watch and Play, as one file that needs no server and no network."""
    if not 2 <= board.rows <= limits.PAGE_SIDE:
        raise InputError(_("The page shows sides from 2 to {most}.", most=limits.PAGE_SIDE))
    start = {"side": board.rows, "hole": board.holes[0], "order": order, "playSide": board.rows}
    return _page(_inline_assets(), ["watch", "play"], with_source, start=start, isLesson=True)


def puzzle_page(puzzle: Puzzle) -> str:
    """A puzzle to play, as one file. It holds the solution, so it can give hints."""
    clues = puzzle.clues.grid
    given = {
        "cells": rows_of(puzzle.clues.board),
        "fixed": coloured_pieces(clues),
        "solution": coloured_pieces(numpy.where(clues == 0, puzzle.solution, 0)),
    }
    return _page(_inline_assets(), ["play"], with_source=False, puzzle=given)


def assets() -> list[str]:
    """List the scripts and the style sheet, by their paths in `STATIC`."""
    paths = (path for path in STATIC.rglob("*") if path.suffix in (".js", ".css"))
    return sorted(path.relative_to(STATIC).as_posix() for path in paths)


def _inline_assets() -> str:
    # A module in a data: URL cannot import by a relative path, so an import map names them all.
    modules = {f"tromino/{name}": _data_url(name) for name in assets() if name.endswith(".js")}
    return (
        f"<style>{_static('style.css')}</style>\n"
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>\n'
        '<script type="module">import "tromino/main.js";</script>'
    )


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _data_url(name: str) -> str:
    def by_full_name(relative: re.Match[str]) -> str:
        path = posixpath.join("tromino", posixpath.dirname(name), relative[1])
        return f'from "{posixpath.normpath(path)}"'

    source = re.sub(r'from "(\.[^"]+)"', by_full_name, _static(name))
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()


def _page(head: str, modes: list[str], with_source: bool, **own: object) -> str:
    """`own` is what sets this page apart from the others: see the facts in facts.js."""
    facts = {
        "modes": modes,
        "language": current_language(),
        "start": {"side": 16, "hole": (3, 5), "order": DEFAULT_ORDER, "playSide": 8},
        "maxSide": limits.PAGE_SIDE,
        "maxDrawSide": limits.PAGE_DRAW_SIDE,
        "maxBytes": limits.PAGE_BODY_BYTES,
        "maxHandoutBytes": limits.PAGE_HANDOUT_BYTES,
        "solveSeconds": limits.PAGE_SOLVE_SECONDS,
        "sourceSuffixes": SOURCE_SUFFIXES,
        "corners": CORNERS,
        "textbookOrder": DEFAULT_ORDER,
        "shapes": [SHAPE[gap] for gap in CORNERS],
        **look.facts(limits.PAGE_SIDE),
        "words": {language: _words(language) for language in LANGUAGES},
        "source": source_of_recursion() if with_source else None,
        "table": call_table(limits.PAGE_SIDE),
        **own,
    }
    # With no "<" in it, nothing in the data can close its script element.
    data = json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")
    parts = {"assets": head, "facts": data, "unsupported": "".join(map(_unsupported, LANGUAGES))}
    return re.sub(r"<!--(\w+)-->", lambda slot: parts[slot[1]], _static("index.html"))


def _unsupported(language: str) -> str:
    with use_language(language):
        return f'<p lang="{language}">{escape(_(UNSUPPORTED))}</p>'


def _skeletons(language: str) -> list[dict[str, str]]:
    with use_language(language):
        return skeletons()


def _words(language: str) -> dict[str, str]:
    messages = [*WORDS.items(), *narration.SENTENCES.items(), *narration.QUADRANTS.items()]
    with use_language(language):
        return {key: _(message) for key, message in messages}
