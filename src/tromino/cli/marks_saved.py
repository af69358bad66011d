"""What `tromino mark` tells the teacher of the grades, the roster and the files that it saves."""

from collections.abc import Iterator
from pathlib import Path

from tromino.cli.marks_shown import names_of
from tromino.language import _, listed, option, printable, quoted
from tromino.marking import delivery, systems
from tromino.marking.attendance import Attendance
from tromino.marking.book import Change
from tromino.marking.grades import Grade
from tromino.marking.job import Job, Summary
from tromino.marking.rosters import Member
from tromino.marking.systems import canvas
from tromino.marking.typed import HEADINGS

_FEW_COPIES = 3


def before_marking(job: Job) -> Iterator[str]:
    if kept := len(job.found.submissions) - len(job.to_mark):
        yield _("New or changed: {new}. Rows kept: {kept}.", new=len(job.to_mark), kept=kept)
    if job.has_lost_results:
        yield _(
            "The spreadsheet's results are not in {path}, so the work in this class is marked "
            "again. What you typed stays.",
            path=quoted(job.store.path, 200),
        )
    if job.has_lost_sheet:
        yield _(
            "The earlier spreadsheet is not at {path}, so nothing that you typed in it is used. "
            "If you renamed it, give its new name.",
            path=quoted(job.options.sheet, 200),
        )
    sheet = job.book.sheet
    if unused := sheet.unused_columns_by_hand():
        yield _(
            "The assignment's parts or points have changed, so these columns no longer count: "
            "{headings}. Move their points to the new columns, on the new scale, and delete them.",
            headings=listed(unused),
        )
    if "as saved" in sheet.added and "comment" not in sheet.added:
        yield _(
            "Students will see what is in the spreadsheet's column {heading}. If that is "
            "private, rename the column and run this again before you upload anything.",
            heading=quoted(_("comment")),
        )


def after_stopping(job: Job) -> Iterator[str]:
    yield from _on_copies(job.outputs.copies)
    if job.store.path and job.marks:
        yield _(
            "{done} of {total} are marked, and kept in {path}. Run the same command with {option} "
            "to finish.",
            done=len(job.marks),
            total=len(job.to_mark),
            path=quoted(job.store.path, 200),
            option=option("update"),
        )


def after_saving(job: Job, summary: Summary) -> Iterator[str]:
    for change in summary.changes:
        yield from _on_change(change)
    yield from _on_typed(summary.grades)
    yield from _on_parts_by_hand(summary.grades)
    unscored = [g.person for g in summary.grades if g.score is None and g.program_score is None]
    if unscored:
        yield _(
            "No score, since they could not be checked on these cases. Mark them yourself: {names}",
            names=names_of(unscored),
        )
    if summary.attendance:
        yield from _on_absent(summary.attendance)
        yield from _on_unmatched(summary.attendance)
    if summary.unused_rows:
        names = names_of(summary.unused_rows)
        yield _("Rows of your own that match no one on the roster: {names}", names=names)
    yield from _on_copies(job.outputs.copies)
    if job.options.sheet in job.outputs.copies and not job.options.update:
        yield _(
            "If you typed in the earlier spreadsheet, that was not used. To use it, put the copy "
            "back under the old name, and give {option}.",
            option=option("update"),
        )
    if job.options.feedback:
        yield from _on_feedback(job.options.feedback, job, summary)
    if job.options.gradebook:
        yield from _on_gradebook(job.options.gradebook, job, summary)


def _on_change(change: Change) -> Iterator[str]:
    grade, name = change.grade, names_of([change.grade.person])
    if "score" in grade.typed:
        yield _(
            "{name} was marked again, and would get {new}. Your own score, {old}, stays.",
            name=name,
            new="?" if grade.sum_of_parts is None else grade.sum_of_parts,
            old=format(grade.typed["score"], "g"),
        )
    else:
        yield _(
            "{name} was marked again: the score was {old}, and is now {new}.",
            name=name,
            old=printable(change.old_score) or "?",
            new="?" if grade.score is None else grade.score,
        )
    if change.roster_id:
        yield _(
            "The new {name} still counts for {ids}, as you typed. If it is someone else's, give "
            "the file another name, and mark both again.",
            name=name,
            ids=quoted(change.roster_id, 200),
        )


def _on_typed(grades: list[Grade]) -> Iterator[str]:
    """Repeat what was typed, so that the teacher sees how it was understood."""
    typed = [grade for grade in grades if grade.typed or grade.adjustment]
    if typed:
        yield _("Scores with what you typed:")
    for grade in typed:
        titles = {name: _(heading) for name, heading in HEADINGS.items()}
        cells = [f"{titles.get(name, name)} {number:g}" for name, number in grade.typed.items()]
        if grade.adjustment:
            cells.append(_("adjustment") + f" {grade.adjustment:+g}")
        score = "?" if grade.score is None else f"{grade.score:g}"
        yield f"  {names_of([grade.person])}: {score} ({', '.join(cells)})"
    if both := [grade.person for grade in typed if "score" in grade.typed and len(grade.typed) > 1]:
        yield _(
            "A typed score takes the place of the parts. Empty it to have them added up: {names}",
            names=names_of(both),
        )
    if cut := [grade.person for grade in typed if grade.score != grade.unlimited_score]:
        yield _("A score cannot be below 0 or above 100.") + f" ({names_of(cut)})"


def _on_parts_by_hand(grades: list[Grade]) -> Iterator[str]:
    if waiting := [grade for grade in grades if grade.lacks_parts_by_hand]:
        missing = (p.name for one in waiting for p in one.parts_by_hand if p.name not in one.typed)
        yield _(
            "{n} of {total} have no score yet. Type their points for {parts} in the spreadsheet's "
            "last columns, and run this with {option}.",
            n=len(waiting),
            total=len(grades),
            parts=listed(list(dict.fromkeys(missing))),
            option=option("update"),
        )


def _on_copies(copies: dict[Path, Path]) -> Iterator[str]:
    for path, copy in list(copies.items())[:_FEW_COPIES]:
        words = {"path": quoted(path, 200), "copy": quoted(copy, 200)}
        yield _("The earlier {path} is kept as {copy}.", **words)
    if rest := [str(copy) for copy in copies.values()][_FEW_COPIES:]:
        yield _("Other earlier files are kept as {files}.", files=listed(rest))


def _on_absent(present: Attendance) -> Iterator[str]:
    if not present.absent:
        return
    names = _members(present.absent)
    if present.has_unseen_groups:
        yield _(
            "Some work may be a group's, and Canvas's roster does not show the groups. These "
            "students get no grade, and may be members: {names}",
            names=names,
        )
        yield _(
            "To give a group's grade to all of its members, type their ids under {heading}, with "
            "; between them.",
            heading=quoted(_("roster id")),
        )
    elif present.strangers:
        yield _("On the roster, with no work found for them: {names}", names=names)
    else:
        yield _("Handed in nothing: {names}", names=names)


def _on_unmatched(present: Attendance) -> Iterator[str]:
    if present.strangers:
        yield _(
            "Work that matches no one on the roster, or more than one: {names}",
            names=names_of(present.strangers),
        )
    if present.unknown_ids:
        yield _(
            "Under {heading}, these are not one student's id or whole name: {ids}. Put ; between "
            "several.",
            heading=quoted(_("roster id")),
            ids=listed(present.unknown_ids, len(present.unknown_ids)),
        )
    if any(person.system == canvas.NAME and not person.name for person in present.strangers):
        yield _("Anonymous work cannot be matched. Download it again once the names are shown.")
    for member, people in present.doubled.items():
        yield _(
            "{name} gets no score, since several works match: {files}.",
            name=printable(member.name),
            files=listed([person.student for person in people]),
        )
    if present.strangers or present.doubled:
        yield _(
            "To match work with a student, type the student's id or whole name under {heading} in "
            "the spreadsheet, or - for no one. Then run this with {option}.",
            heading=quoted(_("roster id")),
            option=option("update"),
        )


def _on_feedback(path: Path, job: Job, summary: Summary) -> Iterator[str]:
    people = [grade.person for grade in summary.grades]
    book = job.book
    if short := [one for one in people if not (book.has_result(one) or book.is_by_hand(one))]:
        yield _(
            "These have no stored result and no work in this class, so they keep their earlier "
            "pages, or get short ones with what the spreadsheet says: {names}",
            names=names_of(short),
        )
    if not (delivery.is_zip(path) and (system := systems.exporter_of(people))):
        return
    if not system.name_feedback:
        yield _(
            "No zip of feedback is known that {system} takes. Each page is named by its student.",
            system=system.name,
        )
        return
    yield quoted(path, 200) + ": " + _(system.feedback_advice)
    if summary.to_send:
        yield _(
            "{system} cannot deliver these pages, so send them yourself: {names}",
            system=system.name,
            names=printable("; ".join(summary.to_send)),
        )


def _on_gradebook(path: Path, job: Job, summary: Summary) -> Iterator[str]:
    filled, roster, column = summary.gradebook, job.roster, job.column
    if not (filled and roster and column):
        return
    most = f"{column.most:g}"
    yield _(
        "{path} has scores for {n} of {total} students, out of {most}, under {heading}.",
        path=quoted(path, 200),
        n=filled.scores,
        total=sum(member.is_real for member in roster.members),
        most=most,
        heading=quoted(column.heading, 200),
    )
    if job.excused:
        yield _(
            "Excused on the roster, so their cells are unchanged: {names}",
            names=_members(job.excused),
        )
    if filled.replaced:
        changes = "; ".join(
            f"{member.name} ({old} → {new})" for member, old, new in filled.replaced
        )
        yield _("These had another grade on the roster: {names}", names=printable(changes))
    if filled.replaced_comments:
        names = _members(filled.replaced_comments)
        yield _("These had another comment on the roster: {names}", names=names)
    if roster.comments is None and any(grade.comment for grade in summary.grades):
        yield _("The roster has no column for comments, so yours are only on the feedback pages.")
    if roster.system and (advice := systems.BY_NAME[roster.system].gradebook_advice):
        yield quoted(path, 200) + ": " + _(advice)
        if path.suffix.lower() == ".xlsx":
            yield _("Save it as CSV UTF-8 before you upload it.")


def _members(members: list[Member]) -> str:
    return printable("; ".join(member.name for member in members))
