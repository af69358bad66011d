"""Adding to a spreadsheet: who must be marked, and where an interrupted run leaves its rows."""

from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tromino import saving
from tromino.debugging.requests import Request
from tromino.language import LANGUAGES, _, use_language
from tromino.marking import sheets, spreadsheet
from tromino.marking.classes import Class
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.marking.sheets import OtherSheetError, Sheet
from tromino.marking.spreadsheet import OUTCOMES, Row
from tromino.marking.submissions import Submission
from tromino.marking.tables import number_in


class Change(NamedTuple):
    mark: Mark
    old_score: str


def unfinished_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.unfinished.csv")


class Book:
    """The rows of a class: those that stand, and those that this run adds."""

    def __init__(self, found: Class, request: Request, encoding: str | None) -> None:
        self._class, self._request, self._encoding = found, request, encoding
        self.sheet = sheets.new_sheet(request, found.system)
        self.to_mark = found.submissions
        self.taken_on_trust = 0  # rows that were kept, though they had no checksum

    @property
    def people(self) -> list[Person]:
        """Those whose rows stand come first, so that their pages keep their names."""
        new = {one.person for one in self.to_mark}
        return sorted((one.person for one in self._class.submissions), key=new.__contains__)

    def resume(self, path: Path) -> None:
        """From a spreadsheet, and from what an interrupted run has left beside it."""
        unfinished = self._unfinished(path)
        saved = path.stat().st_mtime if path.exists() else 0
        try:
            self.sheet = self._read(path) if path.exists() else self.sheet
        except OtherSheetError:
            if not unfinished.rows():  # else that run was to replace it
                raise
        self._find_renamed_rows()
        for key, finished in unfinished.rows().items():
            self.sheet.put(key, finished)
        rows, submissions = self.sheet.rows(), self._class.submissions
        # A download or an unpacking may date all the files anew, and then their times tell nothing.
        if all(one.time > saved for one in submissions if one.source and one.person.key in rows):
            saved = float("inf")
        self.to_mark = []
        for one in submissions:
            row = rows.get(one.person.key)
            if row is None or self._is_due(one, row, saved):
                self.to_mark.append(one)
            elif not row["checksum"]:
                self.taken_on_trust += 1
                self.sheet.put(one.person.key, spreadsheet.known_unmarked(one, self._request))

    def enter(self, marks: list[Mark]) -> list[Change]:
        """Gives those whose row had another score."""
        before = self.sheet.rows()
        self._put(self.sheet, marks)
        changes = []
        for mark in marks:
            old = before[mark.person.key]["score"] if mark.person.key in before else ""
            if old and number_in(old) != mark.report.score:
                changes.append(Change(mark, old))
        return changes

    def save(self, path: Path) -> None:
        saving.save_bytes(self.sheet.to_bytes(), path)
        unfinished_path(path).unlink(missing_ok=True)

    def save_unfinished(self, marks: list[Mark], path: Path) -> Path:
        """Beside a spreadsheet that is there already, which stays as it is. Gives the file."""
        sheet = self._unfinished(path)
        self._put(sheet, marks)
        target = unfinished_path(path) if path.exists() else path
        saving.save_bytes(sheet.to_bytes(), target)
        return target

    def _put(self, sheet: Sheet, marks: list[Mark]) -> None:
        for mark in marks:
            sheet.put(mark.person.key, spreadsheet.row_of(mark, self._request))

    def _read(self, path: Path) -> Sheet:
        return sheets.read_sheet(path, self._request, self._class.system, self._encoding)

    def _unfinished(self, path: Path) -> Sheet:
        if unfinished_path(path).exists():
            with suppress(OtherSheetError):  # of a run with other options
                return self._read(unfinished_path(path))
        return sheets.new_sheet(self._request, self._class.system)

    def _find_renamed_rows(self) -> None:
        """Excel may have spoilt a name; and kim.c may follow kim.pdf, which had no program."""
        rows, submissions = self.sheet.rows(), self._class.submissions
        present = {one.person.key for one in submissions}
        spare = {}
        for key, row in rows.items():
            if key not in present:
                spare[row["checksum"]] = key
            if key not in present and not row["file"] and not self._class.system:
                spare[_bare(key)] = key
        for one in (one for one in submissions if one.person.key not in rows):
            signs = spreadsheet.checksum(one, self._request), _bare(one.person.key)
            old = next((spare[sign] for sign in signs if sign and sign in spare), None)
            if old in rows:
                self.sheet.rekey(old, one.person.key)
                del rows[old]

    def _is_due(self, submission: Submission, row: Row, saved: float) -> bool:
        """One that could not be run is tried again, unless the teacher has given it a score."""
        was_not_run = row["outcome"] in _not_run_words()
        if row["checksum"]:
            is_changed = row["checksum"] != spreadsheet.checksum(submission, self._request)
            return is_changed or (was_not_run and not row["score"])
        if was_not_run and number_in(row["score"] or "0") == 0:
            return True  # a sheet with no checksums gave 0 for that
        is_other_file = spreadsheet.without_apostrophe(row["file"]) != submission.file
        return is_other_file or submission.time > saved


def _bare(student: str) -> str:
    return PurePosixPath(student).stem.lstrip("0")


def _not_run_words() -> list[str]:
    words = []
    for language in LANGUAGES:
        with use_language(language):
            words.append(_(OUTCOMES["not-run"]))
    return words
