"""Join the class, the stored results and the sheet's rows, student by student."""

from collections import defaultdict
from typing import NamedTuple

from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.marking import migration, typed
from tromino.marking.classes import Class
from tromino.marking.grades import Grade
from tromino.marking.people import Person
from tromino.marking.results import Result
from tromino.marking.sheet import Row, Sheet
from tromino.marking.submissions import Submission, without_suffix
from tromino.marking.tables import number_in


class Change(NamedTuple):
    """The score of a student who was marked again."""

    grade: Grade
    old_score: str  # as the sheet had it
    roster_id: str  # that the new work takes over from the old


class Book:
    def __init__(
        self,
        found: Class,
        checksums: dict[str, str],
        request: Request,
        sheet: Sheet,
        results: dict[str, Result],
        waiting: set[str],
    ) -> None:
        """Join them. `checksums` are those of the class's work, by the keys of its people.

        `results` are by their checksums, and `waiting` names those that have no row yet.
        """
        self.sheet = sheet
        self._class = found
        self._request = request
        self._results = results
        self._waiting = waiting
        self._work = {one.person.key: one for one in found.submissions}
        self._checksums = checksums
        self._people = {key: one.person for key, one in self._work.items()}
        self._rows = self._by_student(sheet.rows())
        self._require_same_grouping()

    def add_unfinished(self, unfinished: Sheet) -> None:
        for key, row in self._by_student(unfinished.rows()).items():
            old = self._rows.get(key)
            self._rows[key] = migration.add_unfinished(self.sheet, old, row, self._request)

    @property
    def people(self) -> list[Person]:
        """List everyone, in the order of the sheet's rows and then of the class."""
        keys = [key for key, row in self._rows.items() if key in self._work or not row.is_a_note]
        return [self._people[key] for key in dict.fromkeys([*keys, *self._work])]

    def roster_id(self, person: Person) -> str:
        return self._rows[person.key].cells["roster id"] if person.key in self._rows else ""

    def is_by_hand(self, person: Person) -> bool:
        """Return True for someone who has no work, and only a row that the teacher added."""
        return person.key not in self._work and self._rows[person.key].is_by_hand

    def has_result(self, person: Person) -> bool:
        return self._stored(person.key) is not None

    def to_mark(self) -> list[Submission]:
        """List the work that has no result, or that could not be run and has no score yet."""

        def is_due(person: Person) -> bool:
            grade = self.grade(person) if self.has_result(person) else None
            return grade is None or (grade.result.outcome == "not-run" and grade.score is None)

        return [one for one in self._work.values() if is_due(one.person)]

    def grade(self, person: Person) -> Grade | None:
        """Return a student's grade, or None with no result and no row yet. Check what was typed."""
        row, result = self._rows.get(person.key), self._stored(person.key)
        if row is None:
            return Grade(result) if result else None
        result = result or migration.result_in(row, person, self._request)
        grade = typed.grade_of(result, row, migration.saved_state(row, self._request))
        migration.require_clear_adjustment(row, grade.typed)
        return grade

    def enter(self, grades: list[Grade]) -> list[Change]:
        """Write grades into the sheet. Return the old scores of those who have a new result."""
        changes = []
        for grade in grades:
            row = self._rows.get(grade.person.key) or self.sheet.add_row()
            saved = migration.saved_state(row, self._request)
            old, has_new_work = row.cells["score"], grade.result.checksum != row.cells["checksum"]
            roster_id = row.cells["roster id"] if has_new_work else ""
            is_changed = number_in(old) != grade.score or (has_new_work and grade.typed)
            if typed.is_new(grade.result, row, saved) and ((old and is_changed) or roster_id):
                changes.append(Change(grade, old, roster_id))
            self.sheet.put(row, typed.cells_to_write(grade, row, saved))
        return changes

    def _stored(self, key: str) -> Result | None:
        if key not in self._work:
            return self._results.get(self._rows[key].cells["checksum"])
        # A result that has lost its row is not used: deleting a row asks for a new marking.
        is_wanted = key in self._rows or self._checksums[key] in self._waiting
        return self._results.get(self._checksums[key]) if is_wanted else None

    def _by_student(self, rows: list[Row]) -> dict[str, Row]:
        """Find whose each row is. The checksum tells best, since Excel may have spoilt a name."""
        owners = {checksum: result.person for checksum, result in self._results.items()}
        owners |= {self._checksums[key]: one.person for key, one in self._work.items()}
        found: dict[str, Row] = {}
        for row in rows:
            person = owners.get(row.cells["checksum"])
            person = person or migration.person_in(row, self._class.system)
            self._people.setdefault(person.key, person)
            found[person.key] = _one_of(found[person.key], row) if person.key in found else row
        return self._renamed(found)

    def _renamed(self, rows: dict[str, Row]) -> dict[str, Row]:
        """Give kim.zip the row of a kim.py that is gone, if each is the only one of that name."""
        gone, new = defaultdict(list), defaultdict(list)
        for key in rows.keys() - self._work.keys():
            gone[_bare(key)].append(key)
        for key in self._work.keys() - rows.keys():
            new[_bare(key)].append(key)
        pairs = ((keys, new[name]) for name, keys in gone.items() if not self._class.system)
        renamed = {old[0]: now[0] for old, now in pairs if len(old) == len(now) == 1}
        return {renamed.get(key, key): row for key, row in rows.items()}

    def _require_same_grouping(self) -> None:
        """Refuse a stray file that would give each student of an export a second row."""
        if not self._class.misfit:
            return
        system, name = self._class.misfit
        if any(person.system == system for person in self._people.values()):
            raise InputError(
                _(
                    "The spreadsheet has the rows of an export from {system}, but {name} is not "
                    "named so. Rename it like the others, or mark it apart.",
                    system=system,
                    name=quoted(name, 200),
                )
            )


def _bare(key: str) -> str:
    """Drop the suffix, and the zeros that Excel drops."""
    return without_suffix(key).lstrip("0")


def _one_of(first: Row, second: Row) -> Row:
    """Choose between two rows of one student. The first sheets had a row for each report too."""
    for row, other in (first, second), (second, first):
        is_report = other.cells["outcome"] and not (other.cells["file"] or other.cells["checksum"])
        if is_report or other.is_a_note:
            return row
    raise InputError(
        _(
            "Rows {one} and {other} of the spreadsheet are both for {name}. Delete one of them.",
            one=first.place + 1,
            other=second.place + 1,
            name=quoted(first.student, 200),
        )
    )
