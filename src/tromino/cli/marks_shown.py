"""What `tromino mark` tells the teacher on the terminal."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from tromino.cli import console
from tromino.debugging import scores
from tromino.debugging.report.report import OUTCOMES
from tromino.language import _, listed, ngettext, option, printable, quoted
from tromino.marking import review, sheet_rows
from tromino.marking.classes import Class
from tromino.marking.delivery import Delivery, is_zip
from tromino.marking.exports import BLACKBOARD, CANVAS
from tromino.marking.gradebook import Attendance, Filled
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.marking.rosters import Column, Roster
from tromino.marking.updating import Book, Change

_MOST_FILES = 10
_FEW_FILES = 3


def show(marks: list[Mark]) -> None:
    _show_table(marks)
    for line in [*_on_scores(marks), *_on_files(marks), *_on_review(marks)]:
        console.say(line)


def _show_table(marks: list[Mark]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column as Heading
    from rich.table import Table
    from rich.text import Text

    def of_words(heading: str) -> Heading:
        return Heading(heading, overflow="fold")

    def of_numbers(heading: str) -> Heading:
        return Heading(heading, justify="right", no_wrap=True)

    has_parts = len(marks[0].report.parts) > 1
    columns = [of_words(_("name")), of_numbers(_("score"))]
    if has_parts:
        columns += [of_numbers(_(name).lower()) for name in scores.PART_NAMES.values()]
    columns += [
        of_numbers(_("cases passed")),
        of_words(_("smallest failing case")),
        of_words(_("cause")),
        of_numbers(_("line")),
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for mark in marks:
        cause = sheet_rows.cause_of(mark) or _(OUTCOMES[mark.report.outcome])
        points = [mark.report.score]
        if has_parts:
            points += mark.report.points.values()
        cells = [
            mark.person,
            *("?" if number is None else f"{number:g}" for number in points),
            f"{mark.report.passed}/{mark.report.total}",
            sheet_rows.failing_case(mark),
            cause,
            sheet_rows.line_of(mark),
        ]
        table.add_row(*(Text(printable(str(cell))) for cell in cells))
    terminal = Console(color_system=None, width=None if sys.stdout.isatty() else 400)
    with terminal.capture() as capture:
        terminal.print(table)
    console.say("\n".join(line.rstrip() for line in capture.get().splitlines()).lstrip("\n"))


def _on_scores(marks: list[Mark]) -> Iterator[str]:
    right = [mark for mark in marks if mark.report.outcome == "passed"]
    said = _("{right} of {n} pass every case.", right=len(right), n=len(marks))
    yield f"{said} {scores.rule(marks[0].report.parts)}"
    for cause, people in _grouped((sheet_rows.cause_of(m), m) for m in marks if m.report.cause):
        yield ngettext(
            "{n} student: {cause} ({names})",
            "{n} students: {cause} ({names})",
            len(people),
            cause=cause,
            names=_names(people),
        )
    if unscored := [mark.person for mark in marks if mark.report.score is None]:
        yield _(
            "No score, since they could not be checked on these cases. Mark them yourself: {names}",
            names=_names(unscored),
        )
    not_run = [mark for mark in marks if mark.report.outcome == "not-run"]
    for why, people in _grouped((mark.report.message, mark) for mark in not_run):
        yield f"{_names(people)}: {why}"


def _on_files(marks: list[Mark]) -> Iterator[str]:
    """Code that was not run matters more than reports and pictures."""
    passed_over = []
    for mark in marks:
        one = mark.submission
        if one.other_code and one.can_be_scored:
            yield f"{_names([one.person])}: {one.note}"
        code = set(one.other_code)
        paths = [path for path in one.passed_over if one.source and path not in code]
        if len(paths) > _FEW_FILES:  # such as a whole handout, which would bury the others
            passed_over.append(_("{n} files of {name}", n=len(paths), name=_names([one.person])))
        else:
            passed_over += [quoted(path, 200) for path in paths]
    if passed_over:
        yield _("Passed over: {files}.", files=listed(passed_over, _MOST_FILES, quotes=False))


def _on_review(marks: list[Mark]) -> Iterator[str]:
    if to_review := [mark for mark in marks if mark.review]:
        yield _("To review by hand. No score was changed for any of this:")
        yield from (printable(f"  {mark.person}: {review.in_words(mark)}") for mark in to_review)


def on_update(book: Book, found: Class) -> Iterator[str]:
    if kept := len(found.submissions) - len(book.to_mark):
        yield _("New or changed: {new}. Rows kept: {kept}.", new=len(book.to_mark), kept=kept)
    if book.taken_on_trust:
        yield _(
            "{n} of those had no checksum, so only the names and times of their files were "
            "compared. Delete a row to have it marked again.",
            n=book.taken_on_trust,
        )


def on_changes(changes: list[Change]) -> Iterator[str]:
    for change in changes:
        words = {
            "name": printable(change.student),
            "old": printable(change.old_score),
            "new": printable(change.computed_score) or "?",
        }
        if change.stays:
            yield _(
                "{name} was marked again, and would get {new}. Your own score, {old}, stays.",
                **words,
            )
        else:
            yield _("{name} was marked again: the score was {old}, and is now {new}.", **words)


def on_old_sheet(path: Path, copy: Path) -> str:
    return _(
        "{path} had scores or columns of your own, so it is kept as {copy}. To add to a "
        "spreadsheet, give {option}.",
        path=quoted(path, 200),
        copy=quoted(copy, 200),
        option=option("update"),
    )


def on_pages(delivery: Delivery, marks: list[Mark]) -> Iterator[str]:
    path, system = quoted(delivery.path, 200), marks[0].person.system if marks else ""
    if lacking := delivery.with_no_page():
        yield _(
            "Not marked this time, and so with no page in {path}: {names}",
            path=path,
            names=_names(lacking),
        )
    if not (is_zip(delivery.path) and system):
        return
    if system == BLACKBOARD:
        yield _(
            "No zip of feedback is known that Blackboard takes. Each page is named by its user."
        )
    elif others := [mark.person for mark in marks if not delivery.is_taken_back(mark.person)]:
        yield _(
            "{system} cannot tell whose these pages are, so send them yourself: {names}",
            system=system,
            names=_names(others),
        )


def on_attendance(present: Attendance) -> Iterator[str]:
    if present.absent:
        names = printable("; ".join(member.name for member in present.absent))
        if present.strangers:
            yield _("On the roster, with no work found for them: {names}", names=names)
        else:
            yield _("Handed in nothing: {names}", names=names)
    if present.strangers:
        yield _(
            "Work that matches no one on the roster, or more than one: {names}",
            names=_names(present.strangers),
        )
    if any(person.system == CANVAS and not person.name for person in present.strangers):
        yield _("Anonymous work cannot be matched. Download it again once the names are shown.")
    for name, people in present.doubled.items():
        files = listed([person.student for person in people])
        yield _(
            "{name} gets no score, since several works match: {files}. Remove all but one, from "
            "the class and from the spreadsheet.",
            name=printable(name),
            files=files,
        )


def on_gradebook(path: Path, column: Column, filled: Filled, roster: Roster) -> Iterator[str]:
    yield _(
        "{path} has scores for {n} of {total} students, out of {most}, under {heading}.",
        path=quoted(path, 200),
        n=filled.scores,
        total=len(roster.members),
        most=column.most,
        heading=quoted(column.heading, 200),
    )
    if filled.replaced:
        changes = "; ".join(f"{name} ({old} → {new})" for name, old, new in filled.replaced)
        yield _("These had another grade on the roster: {names}", names=printable(changes))


def on_unfinished(path: Path, done: int, total: int) -> str:
    return _(
        "{done} of {total} are marked, and kept in {path}. Run the same command with {option} to "
        "finish.",
        done=done,
        total=total,
        path=quoted(path, 200),
        option=option("update"),
    )


def _grouped(marks: Iterable[tuple[str, Mark]]) -> list[tuple[str, list[Person]]]:
    """The people who share each text, the commonest first."""
    people = defaultdict(list)
    for text, mark in marks:
        people[text].append(mark.person)
    return sorted(people.items(), key=lambda item: -len(item[1]))


def _names(people: list[Person]) -> str:
    return printable(", ".join(map(str, people)))
