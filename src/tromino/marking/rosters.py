"""The list of a class, and how to read one that no course system made."""

import itertools
import re
from typing import NamedTuple

from tromino.errors import InputError
from tromino.language import _, listed, option, quoted
from tromino.marking.people import words_in
from tromino.marking.tables import HEADER_ROWS, Table, number_in

SCORE_HEADINGS = "score", "grade", "mark", "점수", "성적", "成绩"
_ID = re.compile(
    r"(?:student|user)?(?:id|number)|idnumber|studentno|username|e?mail(?:address)?|login"
    r"|학번|번호|아이디|이메일|学号"
)
_NAME = re.compile(r"(?:student|full)?names?|students?|이름|성명|학생(?:명|이름)?|姓名")
_FAMILY_NAME = re.compile(r"(?:last|family|sur)names?|성")
_GIVEN_NAME = re.compile(r"(?:first|given)names?")


class Member(NamedTuple):
    """One student on the list."""

    row: int
    name: str  # as it is shown
    names: tuple[str, ...]  # each a whole name
    ids: tuple[str, ...]  # numbers, usernames and addresses
    key: str = ""  # by which the system that made the sheet names the student's work
    is_real: bool = True  # and not one that the system made up for testing


class Column(NamedTuple):
    """One that takes a homework's scores."""

    place: int
    heading: str
    title: str  # of the homework
    most: float = 100
    has_decimal_comma: bool = False


class Roster(NamedTuple):
    system: str  # "" for a plain list
    table: Table
    header: int | None
    members: list[Member]
    columns: list[Column]
    is_list: bool = False  # of students only, to which a column for the scores can be added
    only_columns: list[int] | None = None  # that may be uploaded beside the scores; None for all
    comments: int | None = None  # the column for the teacher's comments
    groups: tuple[int, ...] = ()  # the columns that may name each student's group
    refusal: str = ""  # why it can take no scores


def plain_roster(table: Table, filled: list[int]) -> Roster:
    """Read a list. With headings, only the columns of names and ids count. With none, all do."""
    kinds = {row: list(map(_kind_of, table.cells(row))) for row in filled[:HEADER_ROWS]}
    header = max(kinds, key=lambda row: sum(map(bool, kinds[row])), default=None)
    if header is None or not any(kinds[header]):
        return Roster(
            "",
            table,
            None,
            [_unlabelled(row, table.cells(row)) for row in filled],
            [],
            is_list=True,
        )
    rows = (row for row in filled if row > header)
    members = [_labelled(table, row, table.cells(header)) for row in rows]
    headings = enumerate(zip(table.cells(header), kinds[header], strict=True))
    columns = [Column(at, one, one) for at, (one, kind) in headings if one and not kind]
    return Roster(
        "", table, header, [member for member in members if member.name], columns, is_list=True
    )


def _labelled(table: Table, row: int, headings: list[str]) -> Member:
    """Read a student from the columns whose headings are those of names and ids."""
    cells = [(_kind_of(heading), table.cell(row, at)) for at, heading in enumerate(headings)]

    def of_kind(*kinds: re.Pattern[str]) -> list[str]:
        return [cell for kind, cell in cells if kind in kinds and cell]

    names = of_kind(_NAME)
    if of_kind(_FAMILY_NAME, _GIVEN_NAME):
        # Beside a family name, "name" and 이름 may mean the given name.
        parts = of_kind(_FAMILY_NAME) + (of_kind(_GIVEN_NAME) or names[:1])
        names = [" ".join(parts), *(names if of_kind(_GIVEN_NAME) else names[1:])]
    shown = " ".join([cell for kind, cell in cells if kind and cell][:3])
    return Member(row, shown, tuple(names), tuple(of_kind(_ID)))


def points_column(place: int, heading: str, title: str, most: str) -> Column | None:
    """Describe a column whose maximum is like 20, 1,000 or 1.000,00. Return None for any other."""
    most = re.sub(r"(?<=\d)[.,\s](?=\d{3}(?!\d))", "", most)
    number = number_in(most or "0")
    return None if number is None else Column(place, heading, title, number, "," in most)


def column_in(roster: Roster, chosen: str | None, exported: str, own_title: str) -> Column:
    """Return the chosen column, or the only one, or the one with the homework's title.

    The title may be known from the export, and from the assignment file.
    """
    if roster.refusal:
        raise InputError(roster.refusal)
    columns = _candidates(roster, chosen, exported, own_title)
    if not columns and roster.is_list:
        return _new_column(roster, chosen)
    if not roster.columns:
        said = _(
            "The roster has no column for points. Give the homework a maximum in {system}.",
            system=roster.system,
        )
        raise InputError(said)
    if len(columns) != 1:
        said = _(
            "Say which column of the roster takes the scores, with {option} and one of: {choices}.",
            option=option("column"),
            choices=listed([column.heading for column in columns or roster.columns], 100),
        )
        raise InputError(said)
    if not columns[0].most:
        said = _(
            "{heading} is worth 0 points. Give it a maximum in {system}, and download the roster "
            "again.",
            heading=quoted(columns[0].heading, 200),
            system=roster.system,
        )
        raise InputError(said)
    return columns[0]


def _candidates(roster: Roster, chosen: str | None, exported: str, own_title: str) -> list[Column]:
    columns = roster.columns
    if chosen is not None:
        exact = [one for one in columns if chosen.strip() in (one.heading, one.title)]
        return exact or [one for one in columns if chosen.casefold() in one.heading.casefold()]
    if roster.is_list:
        return [one for one in columns if _awaits_scores(roster, one)]
    known = [words_in(title) for title in (exported, own_title) if title]
    titled = [one for one in columns if words_in(one.title) in known]
    if not titled and exported:  # then even the only column may be another homework's
        return [one for one in columns if not _has_grades(roster, one)] if len(columns) == 1 else []
    return titled or columns


def _kind_of(heading: str) -> re.Pattern[str] | None:
    word = "".join(words_in(heading))
    return next((k for k in (_ID, _NAME, _FAMILY_NAME, _GIVEN_NAME) if k.fullmatch(word)), None)


def _unlabelled(row: int, cells: list[str]) -> Member:
    """Read a row with no headings: any cell may be an id or a name, and so may any two together."""
    pairs = [f"{one} {other}" for one, other in itertools.pairwise(cells) if one and other]
    cells = [cell for cell in cells if cell]
    return Member(row, " ".join(cells[:3]), (*cells, *pairs), tuple(cells))


def _has_grades(roster: Roster, column: Column) -> bool:
    cells = (roster.table.cell(member.row, column.place) for member in roster.members)
    return any(number_in(cell) is not None for cell in cells)


def _awaits_scores(roster: Roster, column: Column) -> bool:
    is_empty = not any(roster.table.cell(member.row, column.place) for member in roster.members)
    return is_empty and column.heading.casefold() in SCORE_HEADINGS


def _new_column(roster: Roster, chosen: str | None) -> Column:
    """Add a column. Its heading is in the list's language, which its encoding is sure to have."""
    headings = [] if roster.header is None else roster.table.cells(roster.header)
    word = "점수" if re.search("[가-힣]", "".join(headings)) else "score"
    taken = {heading.casefold() for heading in headings}
    if chosen and chosen.casefold() in taken:
        said = _("The column {heading} says who each student is.", heading=quoted(chosen, 200))
        raise InputError(said)
    heading = chosen or (f"{word} (tromino)" if word in taken else word)
    return Column(roster.table.width, heading, heading)
