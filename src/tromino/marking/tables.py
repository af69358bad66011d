"""A teacher's CSV file, read so that it can be written again as it was."""

import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decoded
from tromino.formats.files import read_file
from tromino.language import _, quoted

HEADER_ROWS = 10  # within which the headings must be, below any title
_DELIMITERS = ",", ";", "\t"
_ROWS_TO_TELL = 50


@dataclass
class Table:
    rows: list[list[str]]
    delimiter: str = ","
    line_end: str = "\r\n"
    quotes_all: bool = False
    encoding: str = "utf-8"
    mark: bytes = b"\xef\xbb\xbf"  # without it, Excel reads Hangul in the system's code page

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def put(self, row: int, column: int, text: str) -> None:
        cells = self.rows[row]
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.line_end,
            quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows(self.rows)
        return self.mark + text.getvalue().encode(self.encoding, "replace")


def read_table(path: Path, encoding: str | None) -> Table:
    text, found_encoding, mark = decoded(read_file(path, limits.SHEET_BYTES), encoding)
    if "\0" in text:
        said = _(
            "{path} is not a text file. In Excel, save it as CSV UTF-8.", path=quoted(path, 200)
        )
        raise InputError(said)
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
    return Table(rows, delimiter, first_line[2] or "\r\n", quotes_all, found_encoding, mark)


def number_in(cell: str) -> float | None:
    """With a decimal point or a decimal comma."""
    cell = unicodedata.normalize("NFKC", cell)
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", cell) else None


def _evenness(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it cuts into the same number of cells, and that number."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    widths = Counter(len(row) for row in itertools.islice(rows, _ROWS_TO_TELL) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
