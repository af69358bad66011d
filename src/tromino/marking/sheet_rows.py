"""The columns of the spreadsheet of marks, and what a mark puts in each."""

import hashlib

from tromino.debugging.cases import tallies
from tromino.debugging.report.report import CAUSES, OUTCOMES
from tromino.debugging.requests import Request
from tromino.language import N_, _, listed, printable
from tromino.marking import review
from tromino.marking.marking import Mark
from tromino.marking.submissions import Submission
from tromino.marking.tables import number_in

Row = dict[str, str]
"""Cells by their English headings."""

SIDE = N_("side {side} (of {total})")
_FIRST = [
    *(N_("name"), N_("file"), N_("language"), N_("score"), N_("cases passed"), N_("cases")),
    *(N_("outcome"), N_("smallest failing case"), N_("cause"), N_("line")),
]
# Scripts count on the places of the columns, so a new one goes at the end.
_LAST = [
    *(N_("message"), N_("notes")),
    *(N_("points for the output"), N_("points for the recursion"), N_("to review")),
    *(N_("student's name"), N_("student's id"), N_("handed in late")),
    *(N_("files passed over"), N_("computed score"), N_("checksum")),
]
_MOST_FILES = 50  # in one cell


def headings(request: Request) -> dict[str, str]:
    """Each in English, and in the language in use."""
    sides = [{"side": tally.side, "total": tally.total} for tally in tallies(request, [])]
    return {
        **{heading: _(heading) for heading in _FIRST},
        **{SIDE.format(**side): _(SIDE, **side) for side in sides},
        **{heading: _(heading) for heading in _LAST},
    }


def row_of(mark: Mark, request: Request) -> Row:
    found, submission = mark.report, mark.submission
    cells = {
        "name": mark.person.student,
        "file": submission.file,
        "language": mark.language,
        "score": found.score,
        "cases passed": found.passed,
        "cases": found.total,
        "outcome": _(OUTCOMES[found.outcome]),
        "smallest failing case": failing_case(mark),
        "cause": cause_of(mark),
        "line": line_of(mark),
        **{SIDE.format(side=side.side, total=side.total): side.passed for side in found.sides},
        "message": " ".join(found.whole_message.split()),
        "notes": " ".join([found.convention, *found.notes]).strip(),
        "points for the output": found.points.get("output"),
        "points for the recursion": found.points.get("recursion"),
        "to review": review.in_words(mark),
        "computed score": found.score,
    }
    row = {heading: as_text(value) for heading, value in cells.items()}
    return row | known_unmarked(submission, request)


def known_unmarked(submission: Submission, request: Request) -> Row:
    """The cells that take no run."""
    person = submission.person
    cells = {
        "student's name": person.name,
        "student's id": person.id,
        "handed in late": _("yes") if person.late else "",
        "files passed over": listed(submission.passed_over, _MOST_FILES, quotes=False),
        "checksum": checksum(submission, request),
    }
    return {heading: as_text(value) for heading, value in cells.items()}


def checksum(submission: Submission, request: Request) -> str:
    """Of all that a row depends on. It begins with a letter, or Excel might make it a number."""
    files = sorted(submission.source.files.items()) if submission.source else []
    work = submission.person.student, submission.file, files, sorted(submission.passed_over)
    rules: list[object] = [request.most_side, *request.demands]
    if task := request.task:
        rules += [task.input, task.args, task.judge, task.most_side, task.main, *task.points]
        rules += [tuple(file) for file in task.files]
    return "c" + hashlib.sha256(ascii((work, rules)).encode()).hexdigest()[:16]


def has_own_score(row: Row) -> bool:
    """One that the teacher typed. In a row with no checksum, there is no telling."""
    is_other = number_in(row["score"]) != number_in(row["computed score"])
    return bool(row["checksum"] and row["score"]) and is_other


def as_text(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    text = "" if value is None else str(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{printable(text)}" if is_formula else printable(text)


def without_apostrophe(cell: str) -> str:
    return cell[1:] if as_text(cell[1:]) == cell else cell


def failing_case(mark: Mark) -> str:
    if (case := mark.report.case) is None or not mark.report.is_checked:
        return ""
    hole = mark.report.counting.name(case.side, case.hole) if case.hole else ""
    return f"{case.side}×{case.side} {hole}".strip()


def cause_of(mark: Mark) -> str:
    """One for all who are right in another format, however that first showed."""
    report = mark.report
    if report.is_right_its_own_way and report.is_checked and report.cause != "numbering":
        return _(CAUSES["wrong-format"])
    return _(CAUSES[report.cause]) if report.cause else ""


def line_of(mark: Mark) -> int | str:
    """Its number, with its file if that is not the one that starts the program."""
    if not mark.report.places:
        return ""
    line = mark.report.places[0]
    return str(line) if line.file else line.number
