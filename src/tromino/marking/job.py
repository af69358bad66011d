"""One run of `mark`: what is checked, marked and saved, and in which order.

1. All is read and checked before any program runs.
2. Each result is stored as soon as its student is finished.
3. The sheet is read again, since the teacher may have typed in it meanwhile.
4. The sheet is saved first. If Excel holds it open, the pages and the gradebook stay as they were.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tromino import saving
from tromino.clock import Progress
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.formats.files import require_folder, require_writable, writing_errors
from tromino.language import _
from tromino.marking import delivery, migration, outputs, places, rosters, systems, tables
from tromino.marking.attendance import NO_ONE, Attendance, attendance
from tromino.marking.book import Book, Change
from tromino.marking.classes import read_class
from tromino.marking.gradebook import Gradebook, fill_in, is_excused
from tromino.marking.grades import Grade
from tromino.marking.marking import Mark, mark_all
from tromino.marking.people import Person
from tromino.marking.results import checksum, result_of
from tromino.marking.results_file import ResultsFile, results_path
from tromino.marking.review import Reviewer
from tromino.marking.sheet import OtherSheetError, Sheet, new_sheet, read_sheet


@dataclass(frozen=True)
class Options:
    folder: Path  # the class
    assignment: Path | None = None
    sheet: Path | None = None
    feedback: Path | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    encoding: str | None = None
    update: bool = False
    fix: bool = False


@dataclass
class Summary:
    """What there is to tell of the files that were saved."""

    grades: list[Grade]
    attendance: Attendance | None
    changes: list[Change] = field(default_factory=list)
    unused_rows: list[Person] = field(default_factory=list)  # of the teacher's own
    gradebook: Gradebook | None = None
    to_send: list[str] = field(default_factory=list)  # who cannot get a page through the system


class _Opened(NamedTuple):
    book: Book
    is_update: bool = False  # of the sheet that is there, and not a new one
    has_unfinished: bool = False  # rows from the file of an earlier release's interrupted run


class Job:
    def __init__(self, options: Options, request: Request) -> None:
        """Read and check everything. Raise InputError if anything is wrong."""
        self.options = options
        self.outputs = outputs.Outputs()
        self._request = request
        self._finished: dict[Person, Mark] = {}
        is_folder = options.feedback and not delivery.is_zip(options.feedback)
        self._pages_folder = options.feedback if is_folder else None
        own_files = self._own_files()
        self._require_places(own_files)
        self.found = read_class(options.folder, own_files, request.task, options.encoding)
        self._checksums = {one.person.key: checksum(one, request) for one in self.found.submissions}
        self.store = ResultsFile(options.sheet and results_path(options.sheet), self.outputs)
        self._earlier = [result.person for result in self.store.results.values()]
        self.roster = None
        if options.roster:
            self.roster = systems.read_roster(options.roster, options.encoding, self.found.system)
        self.column = self._column_for_scores()
        self.book, is_update, _has_unfinished = self._open_book()
        self.has_lost_results = is_update and not self._earlier
        self.has_lost_sheet = options.update and not is_update and self.store.has_been_shown
        self._summary(self.book)  # this raises now if something bad was typed
        self.to_mark = self.book.to_mark()
        if self._pages_folder:
            require_folder(self._pages_folder)

    @property
    def excused(self) -> list[rosters.Member]:
        if not (self.roster and self.column):
            return []
        return [one for one in self.roster.members if is_excused(self.roster, one, self.column)]

    @property
    def marks(self) -> list[Mark]:
        """List those that this run has finished, in the order of the class."""
        return [self._finished[one.person] for one in self.to_mark if one.person in self._finished]

    def run(self, progress: Progress | None = None) -> None:
        if not self.to_mark:
            return
        reviewer = Reviewer(self.found.submissions, self._request.task)

        def keep(mark: Mark) -> None:
            mark = reviewer.reviewed(mark)
            self.store.add(result_of(mark, self._request))
            self._finished[mark.person] = mark

        mark_all(self.to_mark, self._request, keep, progress)

    def save(self) -> Summary:
        summary = self._save_sheet_and_feedback()
        path, present = self.options.gradebook, summary.attendance
        if path and self.roster and self.column and present:
            summary.gradebook = fill_in(self.roster, self.column, present.members, summary.grades)
            self.outputs.save(path, summary.gradebook.table.to_bytes(path), "gradebook")
        return summary

    def save_finished(self) -> None:
        """After an interrupt, save the rows and pages so far, unless older ones are there."""
        sheet, feedback = self.options.sheet, self.options.feedback
        if self._finished and not any(path and path.is_file() for path in (sheet, feedback)):
            self._save_sheet_and_feedback()

    def _require_places(self, own_files: list[Path]) -> None:
        given = self.options
        if given.sheet:
            saving.format_for(given.sheet, None, tables.FORMATS)
        # Blackboard calls its text .xls, so the roster's own suffix will do too.
        if given.gradebook and given.roster and given.gradebook.suffix != given.roster.suffix:
            saving.format_for(given.gradebook, None, tables.FORMATS)
        for path in filter(None, [given.sheet, given.gradebook, given.feedback]):
            if path == self._pages_folder:
                places.require_no_work_in(path, given.folder)
            else:
                require_writable(path)
                is_known_sheet = path == given.sheet and results_path(path).exists()
                if not is_known_sheet:
                    places.require_no_work(path, given.folder, own_files)

    def _own_files(self) -> list[Path]:
        """List the teacher's files, which are no student's even if they lie in the class."""
        given = self.options
        written = [given.sheet, given.feedback, given.gradebook]
        if given.sheet:
            written += [results_path(given.sheet), migration.unfinished_path(given.sheet)]
        copies = [copy for path in written if path for copy in outputs.copies_of(path)]
        return [path for path in (given.assignment, given.roster, *written, *copies) if path]

    def _column_for_scores(self) -> rosters.Column | None:
        path, task = self.options.gradebook, self._request.task
        if not (self.roster and path):
            return None
        if self.roster.table.has_unsaved_formulas and path.suffix.lower() != ".xlsx":
            raise InputError(
                _("The roster has formulas with no saved value. Save it again in Excel.")
            )
        system = systems.BY_NAME.get(self.found.system)
        exported = system.title_of(self.found.submissions[0].person) if system else ""
        own_title = task.title if task else ""
        return rosters.column_in(self.roster, self.options.column, exported, own_title)

    def _open_book(self) -> _Opened:
        """Join the class with the sheet as it is now, or with an empty one."""
        path, store = self.options.sheet, self.store
        known = self.found, self._checksums, self._request
        if not (self.options.update and path):
            return _Opened(Book(*known, new_sheet(self._request), store.added, set(store.added)))
        sheet, unfinished = None, self._unfinished(path)
        try:
            if path.exists():
                sheet = read_sheet(path, self._request, self.options.encoding)
        except OtherSheetError:
            # An interrupted run may have been about to replace it.
            if not unfinished and store.waiting.isdisjoint(self._checksums.values()):
                raise
        book = Book(*known, sheet or new_sheet(self._request), store.results, store.waiting)
        if unfinished:
            book.add_unfinished(unfinished)
        return _Opened(book, sheet is not None, unfinished is not None)

    def _unfinished(self, sheet: Path) -> Sheet | None:
        path = migration.unfinished_path(sheet)
        try:
            return read_sheet(path, self._request, self.options.encoding) if path.exists() else None
        except OtherSheetError:  # of a run with other options
            return None

    def _summary(self, book: Book) -> Summary:
        """Work out every grade. A row that the teacher added counts if it is on the roster."""
        people = book.people
        roster_ids = {person: book.roster_id(person) for person in people}
        present = attendance(self.roster, roster_ids) if self.roster else None
        matches = present.members if present else {}
        grades = (book.grade(p) for p in people if matches.get(p) or not book.is_by_hand(p))
        summary = Summary([grade for grade in grades if grade], present)
        if present:
            summary.unused_rows = [one for one in present.strangers if book.is_by_hand(one)]
            strangers = [one for one in present.strangers if not book.is_by_hand(one)]
            excused = set(self.excused)
            absent = [member for member in present.absent if member not in excused]
            summary.attendance = present._replace(strangers=strangers, absent=absent)
        return summary

    def _save_sheet_and_feedback(self) -> Summary:
        self.book, is_update, has_unfinished = self._open_book()
        summary = self._summary(self.book)
        if path := self.options.sheet:
            summary.changes = self.book.enter(summary.grades)
            self.outputs.save(path, self.book.sheet.to_bytes(path), "sheet", is_update=is_update)
            self.store.settle({grade.result.checksum for grade in summary.grades})
            if has_unfinished:
                self.outputs.keep_copy(unfinished := migration.unfinished_path(path))
                with writing_errors(unfinished):
                    unfinished.unlink()
        if path := self.options.feedback:
            self._save_feedback(path, summary)
        return summary

    def _save_feedback(self, path: Path, summary: Summary) -> None:
        if self._pages_folder:
            pages = delivery.Delivery(path, summary.grades, self.outputs, with_fix=self.options.fix)
            pages.save_folder(self._earlier)
        else:  # a zip is for uploading, so work that is no one's stays out
            grades = [one for one in summary.grades if self.book.roster_id(one.person) != NO_ONE]
            matches = summary.attendance.members if summary.attendance else {}
            pages = delivery.Delivery(path, grades, self.outputs, with_fix=self.options.fix)
            summary.to_send = pages.save_zip(matches, self.roster)
