"""The page's HTML, with everything that its scripts need to know from Python."""

import base64
import json
import re
from pathlib import Path

from tromino import limits
from tromino.classic import narration
from tromino.classic.steps import DEFAULT_ORDER, Order
from tromino.drawing import outlines, palette
from tromino.errors import InputError
from tromino.language import LANGUAGES, _, current_language, use_language
from tromino.model.board import Board
from tromino.model.piece import CORNERS, SHAPE
from tromino.web.table import call_table, source_of_recursion
from tromino.web.words import WORDS

STATIC = Path(__file__).with_name("static")
_NAMED_COLOURS = ("PAPER", "EMPTY", "QUIET", "FAULT", "HOLE_FILL", "ALERT", "GRID_LINE", "INK")


def served_page() -> str:
    assets = '<link rel="stylesheet" href="static/style.css">\n'
    assets += '<script type="module" src="static/main.js"></script>'
    start = {"side": 16, "hole": (3, 5), "order": DEFAULT_ORDER, "playSide": 8}
    return _page(assets, start, online=True)


def lesson(board: Board, order: Order) -> str:
    """The page as one file that needs no server and no network."""
    if not 2 <= board.rows <= limits.PAGE_SIDE:
        raise InputError(_("The page shows sides from 2 to {most}.", most=limits.PAGE_SIDE))
    # A module in a data: URL cannot import by a relative path, so an import map names them all.
    modules = {f"tromino/{path.name}": _data_url(path.name) for path in sorted(STATIC.glob("*.js"))}
    assets = (
        f"<style>{_static('style.css')}</style>\n"
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>\n'
        '<script type="module">import "tromino/main.js";</script>'
    )
    start = {"side": board.rows, "hole": board.holes[0], "order": order, "playSide": board.rows}
    return _page(assets, start, online=False)


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _data_url(name: str) -> str:
    source = re.sub(r'from "\./', 'from "tromino/', _static(name))
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()


def _page(assets: str, start: dict[str, object], *, online: bool) -> str:
    facts = {
        "online": online,
        "language": current_language(),
        "start": start,
        "maxSide": limits.PAGE_SIDE,
        "maxDrawSide": limits.PAGE_DRAW_SIDE,
        "corners": CORNERS,
        "textbookOrder": DEFAULT_ORDER,
        "shapes": [SHAPE[gap] for gap in CORNERS],
        "outlines": [outlines.PIECE_OUTLINE[gap] for gap in CORNERS],
        "palette": palette.PIECE_PALETTE,
        "ramp": palette.RAMP,
        "colours": {name: palette.PIECE_PALETTE[getattr(palette, name)] for name in _NAMED_COLOURS},
        "words": {language: _words(language) for language in LANGUAGES},
        "source": source_of_recursion(),
        "table": call_table(limits.PAGE_SIDE),
    }
    # With no "<" in it, nothing in the data can close its script element.
    data = json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")
    return _static("index.html").replace("<!--assets-->", assets).replace("<!--facts-->", data)


def _words(language: str) -> dict[str, str]:
    messages = [*WORDS.items(), *narration.SENTENCES.items(), *narration.QUADRANTS.items()]
    with use_language(language):
        return {key: _(message) for key, message in messages}
