"""Pack the running tromino into a wheel, since pip cannot get it from a package index.

A wheel is a zip of the package's folder, with a `.dist-info` folder that describes it. An editable
install has both too, so no build tool is needed.
"""

import base64
import csv
import hashlib
import io
from importlib import metadata
from pathlib import Path

from tromino.errors import InputError
from tromino.formats.zips import zipped
from tromino.judges.tasks import GivenFile
from tromino.language import _

_NAME = "tromino"
_TAG = "py3-none-any"  # pure Python, for any system
_WHEEL = f"Wheel-Version: 1.0\nGenerator: {_NAME}\nRoot-Is-Purelib: true\nTag: {_TAG}\n"
_PACKAGE = Path(__file__).parents[1]


def wheel() -> GivenFile:
    """Build the wheel. The same tromino always gives the same bytes."""
    installed = _installed()
    stem = f"{_NAME}-{installed.version}"
    files = _package_files()
    for name, text in _description(installed).items():
        files[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    return GivenFile(f"{stem}-{_TAG}.whl", zipped(files))


def _installed() -> metadata.Distribution:
    try:
        return metadata.distribution(_NAME)
    except metadata.PackageNotFoundError:
        raise InputError(
            _("tromino cannot pack a copy of itself until it is installed with pip.")
        ) from None


def _package_files() -> dict[str, bytes]:
    """Read the package, without what Python, an editor or a file manager has left in it."""
    paths = [path.relative_to(_PACKAGE) for path in _PACKAGE.rglob("*") if path.is_file()]
    names = [path.as_posix() for path in paths if not any(map(_is_clutter, path.parts))]
    return {f"{_NAME}/{name}": (_PACKAGE / name).read_bytes() for name in sorted(names)}


def _is_clutter(name: str) -> bool:
    return name == "__pycache__" or name.startswith(".") or name.endswith("~")


def _description(installed: metadata.Distribution) -> dict[str, str]:
    """Return the files of `.dist-info`, without those that an installer adds."""
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File", [])]
    texts = {
        name: installed.read_text(name) for name in ["METADATA", "entry_points.txt", *licences]
    }
    return {name: text for name, text in texts.items() if text} | {"WHEEL": _WHEEL}


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    """List each file with its checksum and size. The list cannot hold its own checksum."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        writer.writerow([name, f"sha256={digest}", len(data)])
    writer.writerow([own_name, "", ""])
    return stream.getvalue().encode()
