"""Tell which numbers in a row the teacher typed, and write a grade back into its row.

The teacher types over the score and the parts, which `mark` writes too. So the cell `as saved`
notes what they were when the row was saved, and which of them the teacher had given. A cell that
differs from that was typed since. Because the note is in the row itself, it stays true when the
sheet is sorted, moved, or replaced by an older copy.
"""

import hashlib
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from tromino.errors import InputError
from tromino.judges.tasks import FULL_SCORE
from tromino.language import _, quoted
from tromino.marking.grades import Grade
from tromino.marking.results import Result
from tromino.marking.sheet import PART_HEADINGS, Row, heading_by_hand
from tromino.marking.tables import NO_VALUE, Value, number_in

HEADINGS = {**PART_HEADINGS, "score": "score"}
"""The columns that both `mark` and the teacher write in. The score depends on the others."""

_TYPED = "typed."


class Saved(NamedTuple):
    """A row as `mark` left it. The numbers are by the keys of HEADINGS."""

    shown: dict[str, float]
    typed: dict[str, float]
    result: str = ""  # a hash of the result that the other cells describe

    def __str__(self) -> str:
        numbers = self.shown | {_TYPED + name: number for name, number in self.typed.items()}
        return urlencode({"result": self.result} | {k: f"{n:g}" for k, n in numbers.items()})


def parse_saved(cell: str) -> Saved | None:
    pairs = dict(parse_qsl(cell, keep_blank_values=True))
    if "result" not in pairs:
        return None

    def numbers(prefix: str) -> dict[str, float]:
        found = {name: number_in(pairs.get(prefix + name, "")) for name in HEADINGS}
        return {name: number for name, number in found.items() if number is not None}

    return Saved(numbers(""), numbers(_TYPED), pairs["result"])


def grade_of(result: Result, row: Row, saved: Saved) -> Grade:
    """Add what the teacher typed in a row to its result. Raise InputError if a cell is bad."""
    for heading in *HEADINGS.values(), "adjustment", "comment", "roster id":
        _require_value(row, heading)
    adjustment = _number(row, "adjustment", -FULL_SCORE, FULL_SCORE) or 0
    grade = Grade(result, {}, adjustment, row.cells["comment"])
    for part in grade.parts_by_hand:  # only the teacher writes in these
        heading = heading_by_hand(part.name, part.most)
        if heading in row.cells:  # a stored result may be of an earlier assignment
            _require_value(row, heading)
            if (number := _number(row, heading, 0, part.most)) is not None:
                grade = replace(grade, typed=grade.typed | {part.name: number})
    for name in HEADINGS:
        if (number := _typed_number(name, grade, row, saved)) is not None:
            grade = replace(grade, typed=grade.typed | {name: number})
    return grade


def cells_to_write(grade: Grade, row: Row, saved: Saved) -> dict[str, Value]:
    """Return the cells to write. All the others keep whatever the teacher wrote there."""
    result, shown = grade.result, _shown(grade)
    own = {name: number for name, number in grade.typed.items() if name in HEADINGS}
    note = str(Saved(shown, own, _hash(result) if result.cells else saved.result))
    numbers = {heading: shown.get(name) for name, heading in HEADINGS.items()}
    has_numbers = all(number_in(row.cells[heading]) == n for heading, n in numbers.items())
    if has_numbers and note == row.cells["as saved"] and not is_new(result, row, saved):
        return {}
    cells: dict[str, Value] = {}
    if is_new(result, row, saved):
        cells |= result.cells | {"computed score": result.score, "checksum": result.checksum}
        # The teacher may have filled in what the export does not tell.
        cells = {h: value for h, value in cells.items() if not _is_teachers(h, value, row)}
    return cells | numbers | {"as saved": note}


def is_new(result: Result, row: Row, saved: Saved) -> bool:
    """Return True if the row does not describe this result yet."""
    is_described = _hash(result) == saved.result and result.checksum == row.cells["checksum"]
    return bool(result.cells) and not is_described


def _typed_number(name: str, so_far: Grade, row: Row, saved: Saved) -> float | None:
    """Return the teacher's own number for a part or for the score, if there is one."""
    heading = HEADINGS[name]
    maxima = {part.name: part.most for part in so_far.result.parts} | {"score": FULL_SCORE}
    if not row.cells[heading]:
        return None
    if name in saved.shown and number_in(row.cells[heading]) == saved.shown[name]:
        is_typed = name in saved.typed and name in maxima
        if is_typed:
            _number(row, heading, 0, maxima[name])  # the assignment's maximum may have changed
        return saved.typed[name] if is_typed else None
    if name not in maxima:
        words = {"heading": quoted(_(heading)), "name": quoted(row.student, 200)}
        raise InputError(_("This homework has no {heading}. Empty that cell of {name}.", **words))
    number = _number(row, heading, 0, maxima[name])
    # Typing the number that would stand there anyway, such as a sum done by hand, overrides
    # nothing. But the teacher cannot have known the points of work that has only just come.
    has_new_work = row.cells["checksum"] not in ("", so_far.result.checksum)
    is_a_sum = name == "score" and (so_far.adjustment or so_far.typed)
    is_needless = number == _shown(so_far).get(name) and (is_a_sum or not has_new_work)
    return None if is_needless else number


def _is_teachers(heading: str, value: Value, row: Row) -> bool:
    return heading in ("student's name", "student's id") and not value and bool(row.cells[heading])


def _hash(result: Result) -> str:
    described = result.checksum, result.score, sorted(result.cells.items())
    return hashlib.sha256(ascii(described).encode()).hexdigest()[:8]


def _shown(grade: Grade) -> dict[str, float]:
    numbers = grade.points | {"score": grade.score}
    return {name: n for name, n in numbers.items() if n is not None and name in HEADINGS}


def _number(row: Row, heading: str, least: float, most: float) -> float | None:
    """Read a typed number, to two decimals. Return None for an empty cell."""
    if not (cell := row.cells[heading]):
        return None
    number = number_in(cell)
    if number is None or not least <= number <= most:
        raise InputError(
            _(
                "In the spreadsheet, {heading} of {name} must be a number from {least:g} to "
                "{most:g}, or empty; not {x}.",
                heading=quoted(_(heading)),
                name=quoted(row.student, 200),
                least=least,
                most=most,
                x=quoted(cell),
            )
        )
    return round(number, 2)


def _require_value(row: Row, heading: str) -> None:
    if row.cells[heading] == NO_VALUE:
        raise InputError(
            _(
                "In the spreadsheet, {heading} of {name} is a formula whose value was not saved. "
                "Open the file in Excel, and save it again.",
                heading=quoted(_(heading)),
                name=quoted(row.student, 200),
            )
        )
