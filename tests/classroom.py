"""Classes for the tests of `mark`, as teachers get them."""

import csv
import io
import json
import re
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


def write_cells(path, rows, encoding="utf-8-sig", delimiter=","):
    with Path(path).open("w", encoding=encoding, errors="replace", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)


def type_in(student, heading, text, path="m.csv"):
    header, *rows = cells_of(path)
    next(row for row in rows if row[0] == student)[header.index(heading)] = text
    write_cells(path, [header, *rows])


def scores(path="m.csv"):
    return {row["name"]: row["score"] for row in rows_of(path)}


def pages_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def score_on(page):
    """Return the score on a student's page, or None."""
    found = re.findall(r"Score: ([\d.]+) of 100", page)
    assert len(found) + page.count("No score") == 1
    return float(found[0]) if found else None


def rows_of(path, **form):
    header, *rows = cells_of(path, **form)
    return [dict(zip(header, row, strict=True)) for row in rows]
