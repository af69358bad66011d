"""The wheel that tromino makes of itself."""

import base64
import csv
import hashlib
import io
import subprocess
import sys
import zipfile

import pytest

import tromino
from tromino.errors import InputError
from tromino.formats.zips import zipped
from tromino.handout.wheel import wheel

INFO = f"tromino-{tromino.__version__}.dist-info"


@pytest.fixture(scope="module")
def archive():
    return zipfile.ZipFile(io.BytesIO(wheel().data))


def test_it_has_the_package_with_its_data_and_licences(archive):
    names = set(archive.namelist())
    assert {name.partition("/")[0] for name in names} == {"tromino", INFO}
    assert names >= {
        "tromino/locale/ko/LC_MESSAGES/tromino.mo",
        "tromino/programs/c/include/tromino_trace.c",
        "tromino/drawing/font/OFL.txt",
        *(f"{INFO}/{name}" for name in ["METADATA", "WHEEL", "licenses/LICENSE"]),
    }
    assert not [name for name in names if "__pycache__" in name or "direct_url" in name]
    assert b"tromino = tromino.cli:main" in archive.read(f"{INFO}/entry_points.txt")


def test_the_record_has_the_checksum_of_every_file(archive):
    *rows, own = csv.reader(archive.read(f"{INFO}/RECORD").decode().splitlines())
    assert [row[0] for row in [*rows, own]] == archive.namelist()
    for name, checksum, size in rows:
        data = archive.read(name)
        digest = base64.urlsafe_b64decode(checksum.removeprefix("sha256=") + "=")
        assert (digest, int(size)) == (hashlib.sha256(data).digest(), len(data))


def test_an_installed_copy_makes_the_same_wheel(archive, tmp_path):
    archive.extractall(tmp_path)
    code = (
        "import sys, tromino\n"
        "from tromino.handout.wheel import wheel\n"
        "assert tromino.__file__.startswith(sys.argv[1])\n"
        "sys.stdout.buffer.write(wheel().data)"
    )
    command = [sys.executable, "-c", code, str(tmp_path.resolve())]
    copy = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert (f"tromino-{tromino.__version__}-py3-none-any.whl", copy) == wheel()


def test_a_tromino_that_is_not_installed_says_so(monkeypatch):
    monkeypatch.setattr(sys.modules[wheel.__module__], "_NAME", "not-installed")
    with pytest.raises(InputError, match="installed"):
        wheel()


def test_a_zip_made_on_windows_has_unix_modes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        data = zipped({"run": b"", "text": b""}, executable=["run"])
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    assert [(one.create_system, one.external_attr >> 16) for one in members] == [
        (3, 0o100755),
        (3, 0o100644),
    ]
