"""Read a teacher's CSV file or workbook as rows of text, and write it again as it was."""

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decoded
from tromino.formats.files import read_file
from tromino.language import _, quoted

FORMATS = "csv", "xlsx"
HEADER_ROWS = 10  # within which the headings must be, below any title
NO_VALUE = "#NO VALUE"  # stands for a workbook's formula that Excel has not worked out yet
_DELIMITERS = ",", ";", "\t"
_ROWS_TO_TELL = 50
_FORMULA_STARTS = "=", "+", "-", "@"

Value = str | int | float | None


class CsvStyle(NamedTuple):
    delimiter: str = ","
    line_end: str = "\r\n"
    quotes_all: bool = False
    encoding: str = "utf-8"
    mark: bytes = b"\xef\xbb\xbf"  # without it, Excel reads Hangul in the system's code page


class Worksheet(NamedTuple):
    workbook: bytes
    title: str


@dataclass
class Table:
    rows: list[list[str]]
    style: CsvStyle = field(default_factory=CsvStyle)
    worksheet: Worksheet | None = None  # that it was read from
    has_decimal_comma: bool = False
    edits: dict[tuple[int, int], Value] = field(default_factory=dict)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def has_unsaved_formulas(self) -> bool:
        return any(NO_VALUE in row for row in self.rows)

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def cells(self, row: int) -> list[str]:
        """Return as many cells as the first rows have, even if this row is shorter."""
        width = max(map(len, [*self.rows[:HEADER_ROWS], self.rows[row]]))
        return [self.cell(row, column) for column in range(width)]

    def put(self, row: int, column: int, value: Value) -> None:
        text = "" if value is None else str(value)
        if isinstance(value, str):
            text = _guarded(value)
        elif self.has_decimal_comma:
            text = text.replace(".", ",")
        cells = self.rows[row]
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text
        self.edits[row, column] = value

    def with_columns(self, columns: list[int]) -> "Table":
        """Return a new table that has only these columns."""
        rows = [[row[at] for at in columns if at < len(row)] for row in self._csv_rows()]
        edits = {(r, columns.index(c)): v for (r, c), v in self.edits.items() if c in columns}
        return replace(self, rows=rows, worksheet=None, edits=edits)

    def to_bytes(self, path: Path) -> bytes:
        """Write it in the format that a file of this name has."""
        if path.suffix.lower() == ".xlsx":
            from tromino.marking import workbooks  # openpyxl is slow to import

            if self.worksheet:
                return workbooks.edit(*self.worksheet, self.edits)
            return workbooks.create(self.rows, self.edits)
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=self.style.delimiter,
            lineterminator=self.style.line_end,
            quoting=csv.QUOTE_ALL if self.style.quotes_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows(self._csv_rows())
        return self.style.mark + text.getvalue().encode(self.style.encoding, "replace")

    def _csv_rows(self) -> list[list[str]]:
        """Return the rows. A workbook leaves out empty cells, and needs no apostrophes."""
        if not self.worksheet:
            return self.rows
        width = self.width
        return [
            [cell if cell == "-" or number_in(cell) is not None else _guarded(cell) for cell in row]
            + [""] * (width - len(row))
            for row in self.rows
        ]


def read_tables(path: Path, encoding: str | None) -> list[Table]:
    """Read a CSV file, or each worksheet of a workbook. The one that is on top comes first."""
    data = read_file(path, limits.SHEET_BYTES)
    if not data.startswith(b"PK\x03\x04"):
        return [_read_csv(data, path, encoding)]
    from tromino.marking import workbooks

    if not (sheets := workbooks.read(data)):
        raise _unreadable(path)
    return [Table(rows, worksheet=Worksheet(data, title)) for title, rows in sheets.items()]


def number_in(cell: str) -> float | None:
    """Read a number with a decimal point or a decimal comma. Return None for any other text."""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    is_number = re.fullmatch(r"[+-]?\d+(?:[.,]\d+)?", cell)
    return float(cell.replace(",", ".")) if is_number else None


def looks_like_formula(text: str) -> bool:
    return text.lstrip().startswith(_FORMULA_STARTS)


def without_apostrophe(cell: str) -> str:
    """Undo what `Table.put` does to a text that looks like a formula."""
    return cell[1:] if _guarded(cell[1:]) == cell else cell


def _guarded(text: str) -> str:
    """Add the apostrophe that keeps a spreadsheet from running a text as a formula."""
    return f"'{text}" if looks_like_formula(text) else text


def _read_csv(data: bytes, path: Path, encoding: str | None) -> Table:
    text, found_encoding, mark = decoded(data, encoding)
    if "\0" in text:
        raise _unreadable(path)
    csv.field_size_limit(limits.SHEET_BYTES)  # Moodle puts a student's typed text in one cell
    delimiter = max(_DELIMITERS, key=lambda one: _evenness(text, one))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows, last_line = [], 0
    try:
        for row in reader:
            rows.append(row)
            last_line = reader.line_num
    except csv.Error:
        words = {"path": quoted(path, 200), "line": last_line + 1}
        raise InputError(
            _("{path}, line {line}: a quotation mark has no partner.", **words)
        ) from None
    first_line = re.match(r"([^\r\n]*)(\r\n|\n|\r|)", text)
    assert first_line
    quotes_all = first_line[1] == delimiter.join(f'"{cell}"' for cell in next(iter(rows), []))
    style = CsvStyle(delimiter, first_line[2] or "\r\n", quotes_all, found_encoding, mark)
    # Where Excel parts cells with a semicolon, it takes 87.5 for a text or a date.
    return Table(rows, style, has_decimal_comma=delimiter == ";")


def _unreadable(path: Path) -> InputError:
    return InputError(
        _(
            "{path} is neither a text file nor a whole .xlsx workbook. In Excel, save it as "
            "CSV UTF-8, or as .xlsx with no password.",
            path=quoted(path, 200),
        )
    )


def _evenness(text: str, delimiter: str) -> tuple[int, int]:
    """Count the rows that it cuts into the same number of cells, and those cells."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    widths = Counter(len(row) for row in itertools.islice(rows, _ROWS_TO_TELL) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
