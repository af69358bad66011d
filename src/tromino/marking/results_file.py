"""Keep the results in a file beside the sheet, so that nothing that is finished can be lost.

The first line of the file states its version. Each other line is one result, in JSON. A line is
added as soon as its student is finished, and a later line outranks an earlier one with the same
checksum. A crash can leave only the last line unfinished, and that one is dropped.
"""

import json
import os
import threading
from pathlib import Path

import msgspec

from tromino import limits
from tromino.formats.files import read_file, replacing, writing_errors
from tromino.marking.outputs import Outputs
from tromino.marking.results import Result

_FIRST_LINE = {"format": "tromino results", "version": 1}


class _Line(msgspec.Struct):
    result: Result
    is_in_sheet: bool = False


def results_path(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}.results.jsonl")


class ResultsFile:
    def __init__(self, path: Path | None, outputs: Outputs) -> None:
        """Read the file, if it is there. With no path, the results are kept only in memory."""
        self.path = path
        self._outputs = outputs
        self._lines: dict[str, _Line] = {}  # by their checksums
        self.added: dict[str, Result] = {}  # by this run
        self._is_foreign = False  # it holds something that this version did not write
        self._is_rewritten = False
        self._lock = threading.Lock()
        if path and path.exists():
            try:
                self._lines = _decode(read_file(path, limits.RESULTS_BYTES))
            except (ValueError, msgspec.ValidationError):
                self._is_foreign = True

    @property
    def results(self) -> dict[str, Result]:
        return {checksum: line.result for checksum, line in self._lines.items()}

    @property
    def waiting(self) -> set[str]:
        """Return the checksums of the results that no sheet has shown yet."""
        return {checksum for checksum, line in self._lines.items() if not line.is_in_sheet}

    @property
    def has_been_shown(self) -> bool:
        """Return True if a sheet was once saved with some of these results."""
        return any(line.is_in_sheet for line in self._lines.values())

    def add(self, result: Result) -> None:
        with self._lock:
            if self.path:
                self._append(_Line(result), self.path)
            self._lines[result.checksum] = _Line(result)
            self.added[result.checksum] = result

    def settle(self, in_sheet: set[str]) -> None:
        """Note which results the saved sheet shows, and drop those that it used to show."""
        self._lines = {
            checksum: _Line(line.result, checksum in in_sheet)
            for checksum, line in self._lines.items()
            if checksum in in_sheet or not line.is_in_sheet
        }
        if self.path:
            self._rewrite(self.path)

    def _append(self, line: _Line, path: Path) -> None:
        if not self._is_rewritten:  # it may be missing, or end in an unfinished line
            self._rewrite(path)
        with writing_errors(path), path.open("ab") as stream:
            stream.write(_encode(line))
            stream.flush()
            os.fsync(stream.fileno())

    def _rewrite(self, path: Path) -> None:
        if self._is_foreign:
            self._outputs.keep_copy(path)
        with replacing(path, is_durable=True) as stream:
            stream.writelines(map(_encode, [_FIRST_LINE, *self._lines.values()]))
        self._is_foreign = False
        self._is_rewritten = True


# The standard library writes the JSON: a file's name may hold bytes that are no Unicode.
def _encode(line: object) -> bytes:
    text = json.dumps(msgspec.to_builtins(line), ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def _decode(data: bytes) -> dict[str, _Line]:
    first, *others, _unfinished = data.split(b"\n")
    if json.loads(first) != _FIRST_LINE:
        raise ValueError
    lines = (msgspec.convert(json.loads(line), _Line) for line in others)
    return {line.result.checksum: line for line in lines}
