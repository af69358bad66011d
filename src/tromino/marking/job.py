"""One run of `mark`: what is checked, marked and saved, and in which order.

1. All is read and checked before any program runs.
2. Each result is stored as soon as its student is finished.
3. The sheet is read again, since the teacher may have typed in it meanwhile.
4. The sheet is saved first. If Excel holds it open, the pages and the gradebook stay as they were.
"""

from dataclasses import dataclass, field
from pathlib import Path

from tromino import saving
from tromino.clock import Progress
from tromino.debugging.requests import Request
from tromino.formats.files import require_folder, require_writable, writing_errors
from tromino.marking import delivery, migration, outputs, places, rosters, systems, tables
from tromino.marking.attendance import Attendance, attendance
from tromino.marking.book import Book, Change
from tromino.marking.classes import read_class
from tromino.marking.gradebook import Gradebook, fill_in, is_excused
from tromino.marking.grades import Grade
from tromino.marking.marking import Mark, mark_all
from tromino.marking.people import Person
from tromino.marking.results import Result, result_of
from tromino.marking.results_file import ResultsFile, results_path
from tromino.marking.review import Reviewer
from tromino.marking.sheet import OtherSheetError, Sheet, new_sheet, read_sheet
from tromino.marking.systems import blackboard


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


class Job:
    def __init__(self, options: Options, request: Request) -> None:
        """Read and check everything. Raise InputError if anything is wrong."""
        self.options = options
        self.outputs = outputs.Outputs()
        self._request = request
        self._finished: dict[Person, Mark] = {}
        self._new_results: dict[str, Result] = {}
        is_folder = options.feedback and not delivery.is_zip(options.feedback)
        self._pages_folder = options.feedback if is_folder else None
        own_files = self._own_files()
        self._require_places(own_files)
        self.found = read_class(options.folder, own_files, request.task, options.encoding)
        self.store = (
            ResultsFile(results_path(options.sheet), self.outputs) if options.sheet else None
        )
        self._earlier = [r.person for r in self.store.results.values()] if self.store else []
        self.roster = self.column = None
        if options.roster:
            self.roster = systems.read_roster(options.roster, options.encoding, self.found.system)
        if self.roster and options.gradebook:
            titles = [blackboard.title_for(self.found.submissions[0].person)]
            titles.append(request.task.title if request.task else "")
            self.column = rosters.column_in(self.roster, options.column, titles)
        self.book = self._open_book()
        self._summary(self.book)  # only to check what was typed
        self.to_mark = self.book.to_mark()
        if self._pages_folder:
            require_folder(self._pages_folder)

    @property
    def has_lost_results(self) -> bool:
        """Return True if the sheet to update came without its results."""
        return self._is_update and not self._earlier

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
            result = result_of(mark, self._request)
            if self.store:
                self.store.add(result)
            self._new_results[result.checksum] = result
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
                places.require_no_work(path, given.folder, own_files)

    def _own_files(self) -> list[Path]:
        """List the teacher's files, which are no student's even if they lie in the class."""
        given = self.options
        written = [given.sheet, given.feedback, given.gradebook]
        if given.sheet:
            written += [results_path(given.sheet), migration.unfinished_path(given.sheet)]
        copies = [copy for path in written if path for copy in outputs.copies_of(path).values()]
        return [path for path in (given.assignment, given.roster, *written, *copies) if path]

    def _open_book(self) -> Book:
        """Join the class with the sheet as it is now, or with an empty one."""
        path, found, request = self.options.sheet, self.found, self._request
        self._is_update = self._has_unfinished = False
        fresh = Book(found, request, new_sheet(request), self._new_results, set(self._new_results))
        if not (self.options.update and path and self.store):
            return fresh
        unfinished = self._unfinished(path)
        sheet = fresh.sheet
        try:
            if path.exists():
                sheet, self._is_update = read_sheet(path, request, self.options.encoding), True
        except OtherSheetError:
            # An interrupted run may have been about to replace it.
            if not unfinished and self.store.waiting.isdisjoint(fresh.checksums):
                raise
        book = Book(found, request, sheet, self.store.results, self.store.waiting)
        if unfinished:
            book.add_unfinished(unfinished)
            self._has_unfinished = True
        return book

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
        self.book = book = self._open_book()
        summary = self._summary(book)
        if self.store and (path := self.options.sheet):
            summary.changes = book.enter(summary.grades)
            self.outputs.save(path, book.sheet.to_bytes(path), "sheet", is_update=self._is_update)
            self.store.settle({grade.result.checksum for grade in summary.grades})
            if self._has_unfinished:
                self.outputs.keep_copy(unfinished := migration.unfinished_path(path))
                with writing_errors(unfinished):
                    unfinished.unlink()
        if self._pages_folder:
            self._save_folder(self._pages_folder, summary)
        elif self.options.feedback:
            self._save_zip(self.options.feedback, summary)
        return summary

    def _save_folder(self, folder: Path, summary: Summary) -> None:
        pages = delivery.pages_for_folder(summary.grades, with_fix=self.options.fix)
        # A student's new upload may have another name, and so may its page.
        keys = {grade.person.key for grade in summary.grades}
        earlier = delivery.plain_names(self._earlier)
        outdated = {name for person, name in earlier.items() if person.key in keys}
        self.outputs.save_pages(folder, pages, outdated)

    def _save_zip(self, path: Path, summary: Summary) -> None:
        matches = summary.attendance.members if summary.attendance else {}
        data, summary.to_send = delivery.zip_to_upload(
            summary.grades, matches, self.roster, with_fix=self.options.fix
        )
        self.outputs.save(path, data, "feedback")
