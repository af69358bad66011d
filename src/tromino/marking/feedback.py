"""One page for each student. It needs no other file, and runs no script."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import PurePosixPath

from tromino.debugging.pictures import figure_of
from tromino.language import _, current_language
from tromino.marking.marking import Mark
from tromino.marking.spreadsheet import OUTCOMES, cause_of
from tromino.programs.runs import Line
from tromino.programs.sources import LANGUAGE_OF

_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 52rem; margin: 1.5rem auto; padding: 0 1rem; color: #23272f; background: #fff;
  font: 1rem/1.5 system-ui, "Malgun Gothic", sans-serif;
  word-break: keep-all; overflow-wrap: anywhere }
p { white-space: pre-wrap }
svg { max-width: 100%; height: auto }
th, td { padding: 0.2rem 0.6rem; border: 1px solid #cfcabe; text-align: center }
table { border-collapse: collapse }
pre { padding: 0.5rem; overflow-x: auto; background: #f4f1ea; font-size: 0.85rem; tab-size: 4 }
mark { background: #ffc9b5 }
small, .number { color: #646b78; user-select: none }
</style>"""
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def pages(marks: list[Mark]) -> Iterator[tuple[str, bytes]]:
    """Each page, with a name of its own that any system allows."""
    taken: set[str] = set()
    for mark in marks:
        path = PurePosixPath(mark.submission.student)
        stem = path.stem if path.suffix.lower() in (*LANGUAGE_OF, ".zip") else path.name
        stem = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in stem[:60])
        stem = "_" * bool(_RESERVED.fullmatch(stem)) + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        yield f"{stem}.html", "\n".join(_parts(mark)).encode(errors="replace")


def _parts(mark: Mark) -> Iterator[str]:
    found, name = mark.report, escape(mark.submission.student)
    yield f'<!doctype html>\n<html lang="{current_language()}">\n{_HEAD}\n<title>{name}</title>'
    yield f"<h1>{name}</h1>"
    if mark.report.score is None:
        summary = _("No score: this program could not be checked on the cases that the class got.")
        yield f"<p>{escape(summary)}</p>"
    else:
        summary = _(
            "Score {score:g} of 100: {passed} of {total} cases pass.",
            score=mark.report.score,
            passed=mark.report.passed,
            total=mark.report.total,
        )
        yield f"<p>{escape(summary)}</p>\n{_table(mark)}"
    yield f"<h2>{escape(_sentence(cause_of(mark) or _(OUTCOMES[mark.report.outcome])))}</h2>"
    yield f"<p>{escape(found.whole_message)}</p>\n{figure_of(found)}"
    if found.fix:
        heading = _("A change that makes every case pass")
        yield f"<h2>{heading}</h2>\n<pre>{escape(found.fix)}</pre>"
    lit = {*found.shown, *found.places[:1]}
    if source := found.source:
        yield f"<h2>{escape(mark.submission.file)}</h2>\n{_source(source.text, '', lit)}"
        for file in sorted({line.file for line in lit if line.file}):
            yield f"<h2>{escape(file)}</h2>\n{_source(source.files[file], file, lit)}"
    yield from (
        f"<p><small>{escape(note)}</small></p>" for note in [*found.notes, found.convention] if note
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _table(mark: Mark) -> str:
    sides = "".join(f"<th>{side.side}</th>" for side in mark.report.sides)
    passed = "".join(f"<td>{side.passed} / {side.total}</td>" for side in mark.report.sides)
    rows = {_("side"): sides, _("cases passed"): passed}
    body = "".join(f"<tr><th>{name}</th>{row}</tr>" for name, row in rows.items())
    return f"<table>{body}</table>"


def _source(code: str, file: str, lit: set[Line]) -> str:
    lines = []
    for number, line in enumerate(code.rstrip().split("\n"), 1):
        text = f"<mark>{escape(line)}</mark>" if Line(number, file) in lit else escape(line)
        lines.append(f'<span class="number">{number:4} </span> {text}')
    return "<pre>" + "\n".join(lines) + "</pre>"
