"""Read and write Excel's .xlsx files, with openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Mapping
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tromino import limits
from tromino.errors import InputError
from tromino.formats.files import require_within
from tromino.marking.tables import NO_VALUE

Cells = Mapping[tuple[int, int], str | float | None]
"""Values by their row and column, which count from 0."""

_NARROWEST, _WIDEST = 8, 32  # characters, of a new workbook's columns

# It warns of each feature that it drops. The teacher's own file is kept as a copy.
warnings.filterwarnings("ignore", module=r"openpyxl\b")


def read(data: bytes) -> dict[str, list[list[str]]]:
    """Return the text of each worksheet, the active one first; or nothing if it is no workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_within(sum(part.file_size for part in archive.infolist()), limits.SHEET_BYTES)
        values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        sheets = sorted(values.worksheets, key=lambda sheet: sheet is not values.active)
        return {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in sheets}
    except InputError:
        raise
    except Exception:  # openpyxl raises many kinds
        return {}


def edit(data: bytes, title: str, cells: Cells) -> bytes:
    """Change some cells of a workbook. Its other cells, formats and worksheets stay."""
    if not cells:
        return data
    workbook = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    _put(workbook[title], cells)
    return _to_bytes(workbook)


def create(rows: list[list[str]], cells: Cells) -> bytes:
    """Make a workbook of rows of text, with `cells` laid over them."""
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    _put(sheet, {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row)})
    _put(sheet, cells)
    for number, column in enumerate(sheet.iter_cols(), 1):
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "").encode()) for cell in column)
        width = min(max(longest + 2, _NARROWEST), _WIDEST)
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "B2"  # the headings and the names stay in view
    return _to_bytes(workbook)


def _rows(values: Any, formulas: Any) -> list[list[str]]:
    values.reset_dimensions()  # a file may claim a million rows, or just one cell
    formulas.reset_dimensions()
    rows = []
    for value_row, formula_row in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        row = list(map(_text, value_row, formula_row))
        while row and not row[-1]:
            row.pop()
        rows.append(row)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _text(cell: Any, formula: Any) -> str:
    if cell.value is None:
        return NO_VALUE if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        return f"{cell.value * 100:g}%" if "%" in cell.number_format else f"{cell.value:.15g}"
    return str(cell.value)


def _put(sheet: Any, cells: Cells) -> None:
    for (row, column), value in cells.items():
        cell = sheet.cell(row + 1, column + 1)
        if isinstance(cell, MergedCell):
            merged = next(area for area in sheet.merged_cells if cell.coordinate in area)
            sheet.unmerge_cells(str(merged))
            cell = sheet.cell(row + 1, column + 1)
        if isinstance(value, str) and value:
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value)
            cell.data_type = "s"  # or a text that begins with = would be a formula
        else:
            cell.value = None if value == "" else value


def _to_bytes(workbook: openpyxl.Workbook) -> bytes:
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()
