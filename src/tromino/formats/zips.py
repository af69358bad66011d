"""Write a zip file that is the same on every system."""

import io
import stat
import zipfile
from collections.abc import Collection

_UNIX = 3  # `unzip` ignores a file's mode unless the zip says that it was made on Unix


def zipped(files: dict[str, bytes], executable: Collection[str] = ()) -> bytes:
    """Pack files into a zip. They get no dates, so the same files always give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name.encode(errors="replace").decode())
            member.create_system = _UNIX
            mode = 0o755 if name in executable else 0o644
            member.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
