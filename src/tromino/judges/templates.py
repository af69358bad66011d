"""Cases, and the templates that say how a program is given one."""

import re
from contextlib import AbstractContextManager
from functools import partial
from random import Random
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges.inputs import holes_to_try
from tromino.language import N_, _, naming_cells, quoted
from tromino.model.piece import Cell

FIELDS = {
    "side": N_("the side"),
    "k": N_("the exponent k of the side 2^k"),
    "row": N_("the row from 0"),
    "col": N_("the column from 0"),
    "row1": N_("the row from 1"),
    "col1": N_("the column from 1"),
    "up": N_("the row from 0 at the bottom"),
    "up1": N_("the row from 1 at the bottom"),
}
SIZES, ROWS, COLS = {"side", "k"}, {"row", "row1", "up", "up1"}, {"col", "col1"}
_FIELD = re.compile(r"\{([^{}]*)\}")


class Case(NamedTuple):
    side: int
    hole: Cell | None  # None where the program chooses its own

    def fields(self) -> dict[str, int]:
        row, col = self.hole or (0, 0)
        size = {"side": self.side, "k": self.side.bit_length() - 1}
        from_zero = {"row": row, "col": col, "up": self.side - 1 - row}
        return size | from_zero | {f"{name}1": value + 1 for name, value in from_zero.items()}


class Counting(NamedTuple):
    """The two fields by which a template names a cell, in its order."""

    one: str = "row"
    other: str = "col"

    @property
    def has_row_first(self) -> bool:
        return self.one in ROWS

    @property
    def row(self) -> str:
        return self.one if self.has_row_first else self.other

    @property
    def col(self) -> str:
        return self.other if self.has_row_first else self.one

    @property
    def first(self) -> int:
        """The number that it counts from."""
        return 1 if self.one.endswith("1") else 0

    @property
    def counts_up(self) -> bool:
        """Are the rows counted from the bottom?"""
        return self.row.startswith("up")

    def name(self, side: int, cell: Cell) -> Cell:
        fields = Case(side, cell).fields()
        return fields[self.one], fields[self.other]

    def origin(self, side: int) -> Cell:
        """The numbers of the top row and of the left column."""
        return Counting(self.row, self.col).name(side, (0, 0))

    def in_use(self, side: int) -> AbstractContextManager[None]:
        """For the messages about a board of this side."""
        return naming_cells(partial(self.name, side))


COUNTINGS = [
    Counting(*fields.split())
    for fields in (
        *("row col", "row1 col1", "col row", "col1 row1"),
        *("col1 up1", "col up", "up col", "up1 col1"),
    )
]
"""Those that programs use, the most usual first."""


def counting_of(template: str) -> Counting:
    fields = fields_in(template)
    rows, cols = ([name for name in fields if name in axis] for axis in (ROWS, COLS))
    return Counting(*sorted([rows[0], cols[0]], key=fields.index)) if rows and cols else Counting()


def require_whole_case(*templates: str) -> None:
    fields = set(fields_in(" ".join(templates)))
    if not fields & SIZES or bool(fields & ROWS) != bool(fields & COLS):
        example = '"{side} {row} {col}"'
        raise InputError(
            _(
                "A template names the size, and a row with a column, as in {example}.",
                example=example,
            )
        )


def fields_in(template: str) -> list[str]:
    return list(dict.fromkeys(_FIELD.findall(template)))


def filled(template: str, texts: dict[str, str]) -> str:
    """A field with no text stays as it is."""
    return _FIELD.sub(lambda field: texts.get(field[1], field[0]), template)


def usual_cases(most_side: int) -> list[Case]:
    """Every hole to side 8, then a few holes on each larger side. Always the same ones."""
    return [Case(2**k, hole) for k, hole in holes_to_try(most_side.bit_length() - 1, Random(0))]


def checked(template: object) -> str:
    """With its line breaks. Raises InputError."""
    if not isinstance(template, str | None):
        raise InputError(_("A template is text, not {x}.", x=quoted(template)))
    text = (template or "").replace("\\n", "\n")
    wrong = [f"{{{name}}}" for name in _FIELD.findall(text) if name not in FIELDS]
    if wrong := wrong or re.findall(r"[{}\0\ud800-\udfff]", _FIELD.sub("", text)):
        known = " ".join(f"{{{name}}}" for name in FIELDS)
        raise InputError(
            _(
                "The template has {x}, which is no field: use {known}.",
                x=quoted(wrong[0]),
                known=known,
            )
        )
    return text
