"""A copy of the roster with the grades filled in."""

import copy
import html
from dataclasses import dataclass, field

from tromino.judges.tasks import FULL_SCORE
from tromino.marking.grades import Grade
from tromino.marking.matching import Matches
from tromino.marking.rosters import Column, Member, Roster
from tromino.marking.tables import Table, looks_like_formula, number_in

_EXCUSED = "ex", "exempt"
_NO_GRADE = "", "-", "needs grading", "in progress"


@dataclass
class Gradebook:
    table: Table
    scores: int = 0  # how many it was given
    replaced: list[tuple[Member, str, str]] = field(default_factory=list)  # the old and new grades
    replaced_comments: list[Member] = field(default_factory=list)


def fill_in(roster: Roster, column: Column, matches: Matches, grades: list[Grade]) -> Gradebook:
    """Fill in the grades. Where there is none to give, the cell stays as it was."""
    table = copy.deepcopy(roster.table)
    if not roster.is_list:
        table.has_decimal_comma = column.has_decimal_comma
    if column.place == table.width:
        for member in roster.members:
            table.put(member.row, column.place, None)
        if roster.header is not None:
            table.put(roster.header, column.place, column.heading)
    gradebook = Gradebook(table)
    for grade in grades:
        for member in matches[grade.person]:
            if grade.score is not None and not is_excused(roster, member, column):
                _put_score(gradebook, member, column, grade.score)
            if grade.comment and roster.comments is not None:
                _put_comment(gradebook, member, roster.comments, grade.comment)
    if roster.only_columns is not None:
        gradebook.table = table.with_columns(sorted({*roster.only_columns, column.place}))
    return gradebook


def is_excused(roster: Roster, member: Member, column: Column) -> bool:
    return roster.table.cell(member.row, column.place).casefold() in _EXCUSED


def _put_score(gradebook: Gradebook, member: Member, column: Column, score: float) -> None:
    points = round(score * column.most / FULL_SCORE, 2)
    old = gradebook.table.cell(member.row, column.place)
    gradebook.table.put(member.row, column.place, int(points) if points.is_integer() else points)
    gradebook.scores += 1
    if old.casefold() not in _NO_GRADE and number_in(old) != points:
        gradebook.replaced.append((member, old, gradebook.table.cell(member.row, column.place)))


def _put_comment(gradebook: Gradebook, member: Member, place: int, comment: str) -> None:
    """Write a comment as HTML, which is how Moodle shows it."""
    text = "<br>".join(html.escape(line, quote=False) for line in comment.splitlines())
    if looks_like_formula(text):  # the usual apostrophe would be shown in Moodle
        text = f"&#{ord(text[0])};{text[1:]}"
    if gradebook.table.cell(member.row, place) not in ("", text, comment):
        gradebook.replaced_comments.append(member)
    gradebook.table.put(member.row, place, text)
