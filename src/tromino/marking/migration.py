"""Read what a row says by itself, where the cell `as saved` or the stored result is missing.

That is so for a sheet from an earlier release, and for one that was moved without its results. Its
students are marked again. This module finds what must outlast that: whose row it is, and what the
teacher typed. A student whose work is not in the class keeps the result that the row shows.
"""

import re
from pathlib import Path

from tromino.debugging.requests import Request
from tromino.debugging.scores import PART_NAMES, Floor
from tromino.errors import InputError
from tromino.judges.tasks import FULL_SCORE, Task
from tromino.language import _, current_language, quoted
from tromino.marking import systems
from tromino.marking.archives import unpacked_name
from tromino.marking.people import Person
from tromino.marking.results import FLOOR, Feedback, Part, Result
from tromino.marking.sheet import PART_HEADINGS, Row, Sheet
from tromino.marking.tables import Value, number_in
from tromino.marking.typed import HEADINGS, Saved, parse_saved

_SIDE = re.compile(r"side \d+ \(of (\d+)\)")
_ROUNDING = 0.11  # each part, and their sum, is rounded to one decimal


def unfinished_path(sheet: Path) -> Path:
    """Name the file in which earlier releases left the rows of an interrupted run."""
    return sheet.with_name(f"{sheet.stem}.unfinished.csv")


def person_in(row: Row, system: str) -> Person:
    """Tell whose row it is from its cells. `system` is the one that exported the class."""
    known_id = row.cells["student's id"]
    candidates = [system] if system else []
    # A row with no id came from no export, whatever its name looks like.
    if known_id:
        candidates += systems.BY_NAME
    for name in candidates:
        upload = systems.BY_NAME[name].read_name(row.student)
        if upload and (name == system or known_id in upload.person.key):
            if systems.has_username(upload.person) and known_id:  # a receipt may have told them
                return upload.person._replace(name=row.cells["student's name"] or None, id=known_id)
            return upload.person
    return Person(unpacked_name(row.student), row.student)


def saved_state(row: Row, request: Request) -> Saved:
    """Return what `mark` last wrote in a row. With no `as saved`, work it out from the rest."""
    if saved := parse_saved(row.cells["as saved"]):
        return saved
    score = _computed_score(row)
    parts = {name: number_in(row.cells[heading]) for name, heading in PART_HEADINGS.items()}
    if score is None or abs(sum(filter(None, parts.values())) - score) > _ROUNDING:
        # One of them was typed. The output's can be checked, if any case passed.
        share = _share_passed(row)
        parts = {"output": round(_maxima(request)["output"] * share, 1) if share else None}
    shown = {name: n for name, n in (parts | {"score": score}).items() if n is not None}
    return Saved(shown, {})


def require_clear_adjustment(row: Row, typed: dict[str, float]) -> None:
    """Refuse a row whose score may or may not have its adjustment in it already."""
    is_known = row.is_by_hand or parse_saved(row.cells["as saved"])
    if not is_known and "score" in typed and number_in(row.cells["adjustment"]):
        raise InputError(
            _(
                "In the spreadsheet, {name} has a typed score and an adjustment, and it is not "
                "known whether the score includes that. Empty one of the two cells for this run.",
                name=quoted(row.student, 200),
            )
        )


def result_in(row: Row, person: Person, request: Request) -> Result:
    """Build a result from a row's cells, for a student who has no stored one."""
    saved, parts = saved_state(row, request), []
    for name, most in _maxima(request).items():
        points = None if name in saved.typed else saved.shown.get(name)
        working = "" if points is None else f"{_(PART_NAMES[name])}: {points:g} / {most:g}"
        if most:
            parts.append(Part(name, most, points, working))
    parts += [Part(name, most, None) for name, most in (request.task or Task()).by_hand]
    cells = row.cells
    # The column of notes is left out: it is where a teacher would write a private one.
    feedback = Feedback(cells["cause"] or cells["outcome"], cells["message"])
    score = _computed_score(row)
    checksum, floor = cells["checksum"], _floor_in(row, request)
    return Result(person, checksum, current_language(), "", score, parts, {}, feedback, floor)


def _floor_in(row: Row, request: Request) -> Floor:
    if not (request.task and (points := number_in(row.cells.get(FLOOR, "")))):
        return Floor()
    return Floor(request.task.one_mistake, round(100 * points / request.task.one_mistake, 1))


def add_unfinished(sheet: Sheet, old: Row | None, new: Row, request: Request) -> Row:
    """Enter a row of the unfinished file over the student's old one, but keep typed cells."""
    if old and old.cells["as saved"]:  # it is newer than any unfinished file
        return old
    cells = dict(new.cells)
    if old:
        shown = saved_state(old, request).shown
        for name, heading in HEADINGS.items():
            if number_in(old.cells[heading]) not in (None, shown.get(name)):
                del cells[heading]
        for heading in "student's name", "student's id", "adjustment", "comment", "roster id":
            if old.cells[heading]:
                del cells[heading]
    row = old or sheet.add_row()
    sheet.put(row, {heading: _value(heading, cell) for heading, cell in cells.items()})
    return sheet.row(row.place)


def _value(heading: str, cell: str) -> Value:
    is_decimal = heading in (*HEADINGS.values(), "computed score", "adjustment")
    return number_in(cell) if is_decimal and number_in(cell) is not None else cell


def _computed_score(row: Row) -> float | None:
    if row.cells["checksum"] or row.cells["computed score"]:
        return number_in(row.cells["computed score"])
    # The first sheets had no such column, but their scores follow from the cases that passed.
    share = _share_passed(row)
    return None if share is None or not row.cells["score"] else round(FULL_SCORE * share, 1)


def _share_passed(row: Row) -> float | None:
    """Return the mean, over the sides, of the share of cases passed."""
    shares = []
    for heading, cell in row.cells.items():
        if side := _SIDE.fullmatch(heading):
            if (passed := number_in(cell)) is None:
                return None
            shares.append(passed / int(side[1]))
    return sum(shares) / len(shares)


def _maxima(request: Request) -> dict[str, float]:
    return (request.task or Task()).points._asdict()
