"""Adding to a spreadsheet: who must be marked, and where an interrupted run leaves its rows."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tromino import limits, saving
from tromino.debugging.report.report import OUTCOMES
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.formats.files import read_file
from tromino.language import LANGUAGES, _, quoted, use_language
from tromino.marking import exports, sheet_files, sheet_rows
from tromino.marking.classes import Class
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.marking.sheet_files import OtherSheetError, Sheet
from tromino.marking.sheet_rows import Row
from tromino.marking.submissions import Submission, without_suffix
from tromino.marking.tables import number_in

_SCORES = "score", "computed score"
_FROM_THE_EXPORT = "student's name", "student's id", "handed in late"


class Change(NamedTuple):
    """Of a student who was marked again."""

    student: str
    old_score: str
    computed_score: str
    stays: bool  # the old score does, since the teacher typed it


def unfinished_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.unfinished.csv")


def old_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.old.csv")


class Book:
    """The rows of a class: those that stand, and those that this run adds."""

    def __init__(self, found: Class, request: Request, encoding: str | None) -> None:
        self._class, self._request, self._encoding = found, request, encoding
        self.sheet = sheet_files.new_sheet(request, found.system)
        self.to_mark = found.submissions
        self.taken_on_trust = 0  # rows that were kept, though they had no checksum
        self.changes: list[Change] = []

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
        self._require_same_grouping(path)
        self._find_renamed_rows()
        for key, finished in unfinished.rows().items():
            self._put(key, finished)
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
                known = sheet_rows.known_unmarked(one, self._request)
                self._put(one.person.key, known | dict.fromkeys(_SCORES, row["score"]))

    def enter(self, marks: list[Mark]) -> None:
        for mark in marks:
            self._put(mark.person.key, sheet_rows.row_of(mark, self._request))

    def keep_old(self, path: Path) -> Path | None:
        """A copy of a spreadsheet that is about to be replaced, if the teacher has worked on it."""
        if not path.is_file():
            return None
        if not sheet_files.has_teachers_work(path, self._request, self._encoding):
            return None
        saving.save_bytes(read_file(path, limits.SHEET_BYTES), old_path(path))
        return old_path(path)

    def save(self, path: Path) -> None:
        saving.save_bytes(self.sheet.to_bytes(), path)
        with suppress(OSError):  # Excel may hold it open; its rows do no harm a second time
            unfinished_path(path).unlink()

    def save_unfinished(self, marks: list[Mark], path: Path) -> Path:
        """Beside a spreadsheet that is there already, which stays as it is. Gives the file."""
        sheet = self._unfinished(path)
        for mark in marks:
            sheet.put(mark.person.key, sheet_rows.row_of(mark, self._request))
        target = unfinished_path(path) if path.exists() else path
        saving.save_bytes(sheet.to_bytes(), target)
        return target

    def _put(self, key: str, new: Row) -> None:
        """All but what the teacher has typed."""
        if old := self.sheet.row(key):
            new = new | {heading: old[heading] for heading in _FROM_THE_EXPORT if old[heading]}
            stays = sheet_rows.has_own_score(old)
            if old["score"] and number_in(old["score"]) != number_in(new["score"]):
                student = sheet_rows.without_apostrophe(new["student's name"] or new["name"])
                self.changes.append(Change(student, old["score"], new["score"], stays))
            if stays:
                new["score"] = old["score"]
        self.sheet.put(key, new)

    def _read(self, path: Path) -> Sheet:
        return sheet_files.read_sheet(path, self._request, self._class.system, self._encoding)

    def _unfinished(self, path: Path) -> Sheet:
        if unfinished_path(path).exists():
            with suppress(OtherSheetError):  # of a run with other options
                return self._read(unfinished_path(path))
        return sheet_files.new_sheet(self._request, self._class.system)

    def _require_same_grouping(self, path: Path) -> None:
        """Or one stray file would give each student of an export a second row."""
        if not self._class.misfit:
            return
        system, name = self._class.misfit
        known = [
            sheet_files.student_in(row) for row in self.sheet.rows().values() if row["student's id"]
        ]
        if any(exports.upload_in(student, system) for student in known):
            raise InputError(
                _(
                    "{path} has the rows of an export from {system}, but {name} is not named so. "
                    "Rename it like the others, or mark it apart.",
                    path=quoted(path, 200),
                    system=system,
                    name=quoted(name, 200),
                )
            )

    def _find_renamed_rows(self) -> None:
        """Excel may have spoilt a name; and kim.zip may take the place of kim.py or of kim.pdf."""
        rows, submissions = self.sheet.rows(), self._class.submissions
        present = {one.person.key for one in submissions}
        spare = {key: row for key, row in rows.items() if key not in present}
        by_checksum = {row["checksum"]: key for key, row in spare.items()}
        by_name = defaultdict(list)
        if not self._class.system:
            for key in spare:
                by_name[_bare(key)].append(key)
        for one in (one for one in submissions if one.person.key not in rows):
            old = by_checksum.get(sheet_rows.checksum(one, self._request))
            if old is None and len(alike := by_name[_bare(one.person.key)]) == 1:
                old = alike[0]
            if old in spare:
                self.sheet.rekey(old, one.person.key)
                del spare[old]

    def _is_due(self, submission: Submission, row: Row, saved: float) -> bool:
        """One that could not be run is tried again, unless the teacher has given it a score."""
        if row["checksum"]:
            is_changed = row["checksum"] != sheet_rows.checksum(submission, self._request)
            return is_changed or (row["outcome"] in _not_run_words() and not row["score"])
        if not number_in(row["score"]) and not number_in(row["cases passed"]):
            return True  # a sheet with no checksums gave 0 for much that was no student's fault
        is_other_file = sheet_rows.without_apostrophe(row["file"]) != submission.file
        return is_other_file or submission.time > saved


def _bare(key: str) -> str:
    """Without the zeros that Excel drops."""
    return without_suffix(key).lstrip("0")


def _not_run_words() -> list[str]:
    words = []
    for language in LANGUAGES:
        with use_language(language):
            words.append(_(OUTCOMES["not-run"]))
    return words
