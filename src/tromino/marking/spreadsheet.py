"""A class's marks as a CSV file that Excel opens as it is."""

import csv
import io
from collections import defaultdict

from tromino.debugging.report import CAUSES
from tromino.language import N_, _, printable
from tromino.marking import review
from tromino.marking.marking import Mark

_HEADINGS = [
    *(N_("name"), N_("file"), N_("language"), N_("score"), N_("cases passed"), N_("cases")),
    *(N_("outcome"), N_("smallest failing case"), N_("cause"), N_("line")),
]
_LATER_HEADINGS = [N_("points for the output"), N_("points for the recursion"), N_("to review")]
OUTCOMES = {
    "passed": N_("passed"),
    "partly-checked": N_("passed what could be tried"),
    "wrong": N_("wrong"),
    "unreadable": N_("unreadable"),
    "crashed": N_("crashed"),
    "timeout": N_("out of time"),
    "endless-output": N_("output without end"),
    "memory": N_("too much memory"),
    "disk": N_("too much written to the disk"),
    "compile-error": N_("does not compile"),
    "not-run": N_("not run"),
}


def spreadsheet(marks: list[Mark]) -> bytes:
    """With a byte order mark: without it, Excel reads Hangul in the system's code page."""
    sides = [
        _("side {side} (of {total})", side=s.side, total=s.total) for s in marks[0].report.sides
    ]
    rows: list[list[object]] = [
        [*map(_, _HEADINGS), *sides, _("message"), _("notes"), *map(_, _LATER_HEADINGS)],
        *map(_row, marks),
    ]
    text = io.StringIO()
    csv.writer(text).writerows([map(_as_text, row) for row in rows])
    return text.getvalue().encode("utf-8-sig", "replace")


def _row(mark: Mark) -> list[object]:
    found, who = mark.report, mark.submission
    return [
        *(
            who.student,
            who.file,
            mark.language,
            mark.report.score,
            mark.report.passed,
            mark.report.total,
        ),
        *(_(OUTCOMES[mark.report.outcome]), failing_case(mark), cause_of(mark), line_of(mark)),
        *(side.passed for side in mark.report.sides),
        " ".join(found.whole_message.split()),
        " ".join([found.convention, *found.notes]).strip(),
        *(found.points.get(name) for name in ("output", "recursion")),
        review.in_words(mark),
    ]


def _as_text(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)


def failing_case(mark: Mark) -> str:
    if (case := mark.report.case) is None or not mark.report.is_checked:
        return ""
    hole = mark.report.counting.name(case.side, case.hole) if case.hole else ""
    return f"{case.side}×{case.side} {hole}".strip()


def cause_of(mark: Mark) -> str:
    """One for all who are right in another format, however that first showed."""
    if mark.report.is_right_its_own_way and mark.report.is_checked:
        return _(CAUSES["wrong-format"])
    return _(CAUSES[mark.report.cause]) if mark.report.cause else ""


def line_of(mark: Mark) -> int | str:
    """Its number, with its file if that is not the one that starts the program."""
    if not mark.report.places:
        return ""
    line = mark.report.places[0]
    return str(line) if line.file else line.number


def by_cause(marks: list[Mark]) -> list[tuple[str, list[str]]]:
    """The students who share each cause, the commonest first."""
    students = defaultdict(list)
    for mark in marks:
        if mark.report.cause:
            students[cause_of(mark)].append(mark.submission.student)
    return sorted(students.items(), key=lambda item: -len(item[1]))
