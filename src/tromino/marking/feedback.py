"""One page for each student. The list to review is not on it: that is for the teacher."""

from collections.abc import Iterator
from html import escape

from tromino.debugging.report.pictures import figure_of
from tromino.debugging.report.report import OUTCOMES, Report
from tromino.debugging.scores import PART_NAMES
from tromino.language import _
from tromino.marking.marking import Mark
from tromino.marking.pages import page
from tromino.marking.sheet_rows import cause_of
from tromino.programs.runs import Line


def page_for(mark: Mark) -> bytes:
    return page(str(mark.person), _parts(mark))


def _parts(mark: Mark) -> Iterator[str]:
    found = mark.report
    yield f"<h1>{escape(str(mark.person))}</h1>"
    if found.task and found.task.title:
        yield f"<p>{escape(found.task.title)}</p>"
    score, *working = found.working()
    yield f"<p><strong>{escape(score)}</strong></p>"
    if working:
        yield _table(found)
        yield "<p>" + "\n".join(escape(line.strip()) for line in working) + "</p>"
    yield f"<h2>{escape(_sentence(cause_of(mark) or _(OUTCOMES[mark.report.outcome])))}</h2>"
    yield f"<p>{escape(found.whole_message)}</p>\n{figure_of(found)}"
    if found.cost and found.cost.counts:
        yield _as_table(found.cost.table())
    if found.fix:
        heading = _("A change that makes every case pass")
        yield f"<h2>{heading}</h2>\n<pre>{escape(found.fix)}</pre>"
    lit = set(found.places[:1] or found.shown)
    if source := found.source:
        yield f"<h2>{escape(source.name)}</h2>\n{_source(source.text, '', lit)}"
        for file in sorted({line.file for line in lit if line.file}):
            yield f"<h2>{escape(file)}</h2>\n{_source(source.files[file], file, lit)}"
    yield from (
        f"<p><small>{escape(note)}</small></p>" for note in [*found.notes, found.convention] if note
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _table(report: Report) -> str:
    parts = [part for part in report.parts if part.sides]
    rows = [[_("side"), *(str(side.side) for side in parts[0].sides or ())]]
    for part in parts:
        shares = (f"{side.passed} / {side.total}" for side in part.sides or ())
        rows.append([_(PART_NAMES[part.name]), *shares])
    return _as_table(rows)


def _as_table(rows: list[list[str]]) -> str:
    cells = {name: "".join(f"<td>{text}</td>" for text in row) for name, *row in rows}
    body = "".join(f"<tr><th>{name}</th>{row}</tr>" for name, row in cells.items())
    return f"<table>{body}</table>"


def _source(code: str, file: str, lit: set[Line]) -> str:
    lines = []
    for number, line in enumerate(code.rstrip().split("\n"), 1):
        text = f"<mark>{escape(line)}</mark>" if Line(number, file) in lit else escape(line)
        lines.append(f'<span class="number">{number:4} </span> {text}')
    return "<pre>" + "\n".join(lines) + "</pre>"
