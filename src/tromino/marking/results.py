"""One student's result, as it is stored: plain data and finished sentences.

The sheet, the pages and the gradebook are made from results alone, so no program has to run again
for them. The fields are a stored format, and so are those of `Person`.
"""

import hashlib

import msgspec

from tromino.debugging.report import pictures
from tromino.debugging.report.report import CAUSES, OUTCOMES, Report
from tromino.debugging.requests import Request
from tromino.debugging.scores import Floor, legend, title_of
from tromino.drawing.terminal import marked_lines, plain
from tromino.judges.languages import LANGUAGES
from tromino.language import N_, _, current_language, listed
from tromino.marking import review
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.marking.submissions import Submission
from tromino.marking.tables import Value

SIDE = N_("side {side} (of {total})")
FLOOR = N_("least points for one mistake")
_MOST_FILES = 50  # in one cell
_TEXT_SIDE = 16  # of the part of a board that plain text shows


class Part(msgspec.Struct, frozen=True):
    name: str  # a key of PART_NAMES, or the name of a part by hand
    most: float
    points: float | None
    working: str = ""  # the sum that gives those points


class Listing(msgspec.Struct, frozen=True):
    file: str
    text: str
    marked: list[int]  # the numbers of the lines to look at

    @property
    def lines(self) -> list[str]:
        return self.text.rstrip().split("\n")


class Feedback(msgspec.Struct, frozen=True):
    """What a student's page says, apart from the score."""

    verdict: str = ""
    message: str = ""
    notes: list[str] = []
    title: str = ""  # of the homework
    sides: list[list[str]] = []  # a table of the cases that pass
    legend: str = ""  # of the parts' sums
    svg: str = ""  # of the failing board
    board: str = ""  # the same as text
    cost: list[list[str]] = []  # a table
    fix: str = ""
    listings: list[Listing] = []


class Result(msgspec.Struct, frozen=True):
    person: Person
    checksum: str
    language: str  # of its sentences
    outcome: str  # a key of OUTCOMES; "" if it is not known
    score: float | None  # of the automatic parts
    parts: list[Part]
    cells: dict[str, Value]  # of its row, by their English headings
    feedback: Feedback
    floor: Floor = Floor()


def checksum(submission: Submission, request: Request) -> str:
    """Hash all that a result depends on. It begins with a letter, so Excel keeps it as text."""
    files = sorted(submission.source.files.items()) if submission.source else []
    work = submission.person.student, submission.file, files, sorted(submission.passed_over)
    rules: list[object] = [request.most_side, *request.demands]
    if task := request.task:
        rules += [task.input, task.args, task.judge, task.most_side, task.main, *task.points]
        rules += [tuple(file) for file in task.files]
        # A key that is left out adds nothing, so that the checksums in earlier sheets still match.
        languages = [] if task.languages == LANGUAGES else [one.name for one in task.languages]
        rules += filter(None, [task.by_hand, task.one_mistake, languages, task.checker])
    return "c" + hashlib.sha256(ascii((work, rules)).encode()).hexdigest()[:16]


def result_of(mark: Mark, request: Request) -> Result:
    report = mark.report
    return Result(
        person=mark.person,
        checksum=checksum(mark.submission, request),
        language=current_language(),
        outcome=report.outcome,
        score=report.score,
        parts=[Part(p.name, p.most, p.points, str(p)) for p in [*report.parts, *report.by_hand]],
        cells=_cells(mark),
        feedback=_feedback(report),
        floor=report.floor,
    )


def failing_case(report: Report) -> str:
    if (case := report.case) is None or not report.is_checked:
        return ""
    hole = report.counting.name(case.side, case.hole) if case.hole else ""
    return f"{case.side}×{case.side} {hole}".strip()


def cause_of(report: Report) -> str:
    """Name the cause. All who are right in another format get the same one."""
    if report.is_right_its_own_way and report.is_checked and report.cause != "numbering":
        return _(CAUSES["wrong-format"])
    return _(CAUSES[report.cause]) if report.cause else ""


def verdict_of(report: Report) -> str:
    return cause_of(report) or _(OUTCOMES[report.outcome])


def line_of(report: Report) -> int | str:
    """Name the line to look at, with its file if that is not the one that starts the program."""
    if not report.places:
        return ""
    line = report.places[0]
    return str(line) if line.file else line.number


def _cells(mark: Mark) -> dict[str, Value]:
    report, person = mark.report, mark.person
    return {
        "name": person.student,
        "file": mark.submission.file,
        "language": mark.language,
        "cases passed": report.passed,
        "cases": report.total,
        "outcome": _(OUTCOMES[report.outcome]),
        "smallest failing case": failing_case(report),
        "cause": cause_of(report),
        "line": line_of(report),
        **{SIDE.format(side=side.side, total=side.total): side.passed for side in report.sides},
        "message": " ".join(report.whole_message.split()),
        "notes": " ".join([report.convention, *report.notes]).strip(),
        "to review": review.in_words(mark),
        "student's name": person.name,
        "student's id": person.id,
        "handed in late": _("yes") if person.late else None,
        FLOOR: report.floor.points or None,
        "files passed over": listed(mark.submission.passed_over, _MOST_FILES, quotes=False),
    }


def _feedback(report: Report) -> Feedback:
    """Word the feedback. The list to review is not in it: that is for the teacher."""
    scene = pictures.scene_of(report, _TEXT_SIDE)
    return Feedback(
        verdict=verdict_of(report),
        message=report.whole_message,
        notes=[note for note in [*report.notes, report.convention] if note],
        title=report.task.title if report.task else "",
        sides=_sides(report),
        legend=legend(report.parts),
        svg=pictures.figure_of(report),
        board="\n".join(map(plain, marked_lines(scene))) if scene else "",
        cost=report.cost.table() if report.cost else [],
        fix=report.fix or "",
        listings=_listings(report),
    )


def _sides(report: Report) -> list[list[str]]:
    tallies = {title_of(part.name): part.sides for part in report.parts if part.sides}
    if not tallies:
        return []
    rows = [[_("side"), *(str(side.side) for side in next(iter(tallies.values())))]]
    for name, sides in tallies.items():
        rows.append([name, *(f"{side.passed} / {side.total}" for side in sides)])
    return rows


def _listings(report: Report) -> list[Listing]:
    """List the file that starts the program, and any other that has a line to look at."""
    if not (source := report.source):
        return []
    lines = report.places[:1] or report.shown
    texts = {"": source.text} | {line.file: source.files[line.file] for line in lines if line.file}
    return [
        Listing(file or source.name, text, [line.number for line in lines if line.file == file])
        for file, text in sorted(texts.items())
    ]
