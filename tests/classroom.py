"""Classes for the tests of `mark`, as teachers get them."""

import csv
import io
import json
import tarfile
import zipfile
from pathlib import Path

from homework import PROGRAMS, changed

RIGHT = PROGRAMS["hw.py"]
WRONG = changed(RIGHT, "else: board[r][c] = number", "elif x: board[r][c] = number")  # in row 0
QUICK = "--input", "{side} {row} {col}", "--max-side", "2"


class Unflagged(zipfile.ZipInfo):
    """A member whose name is in some encoding that the archive does not state."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(self.comment.decode()), self.flag_bits


def zipped(files, encoding=None):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = Unflagged(name) if encoding else zipfile.ZipInfo(name)
            member.comment = (encoding or "").encode()
            archive.writestr(member, data)
    return stream.getvalue()


def tarred(files):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


def hand_in(files, folder="class"):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data.encode() if isinstance(data, str) else data)


def marks(ran):
    assert ran.status == 0, ran.err
    return {mark["student"]: mark for mark in map(json.loads, ran.out.splitlines())}


def cells_of(path, encoding="utf-8-sig", delimiter=","):
    with Path(path).open(encoding=encoding, newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


def rows_of(path, **form):
    header, *rows = cells_of(path, **form)
    return [dict(zip(header, row, strict=True)) for row in rows]
