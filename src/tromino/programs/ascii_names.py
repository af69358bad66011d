"""Names in ASCII, for the copies of a source that a compiler reads.

On Windows, compilers take a file's name in the system's code page, which may lack its letters. And
they take the name in an #include in that code page too, though the copy is written in UTF-8.
"""

import re
import zlib
from collections.abc import Iterable

# Within the name of one file or folder: from its first letter outside ASCII to its last.
_NOT_ASCII = re.compile(r"[^\x00-\x7f](?:[^/]*[^\x00-\x7f])?")


def in_ascii(path: str) -> str:
    """A folder or a file gets the same name in every path, so relative paths still lead to it."""
    return _NOT_ASCII.sub(lambda found: _stand_in(found[0]), path)


def restored(text: str, paths: Iterable[str]) -> str:
    """A message about the copies of these files, with the names that their author knows."""
    for path in paths:
        for letters in _NOT_ASCII.findall(path):
            text = text.replace(_stand_in(letters), letters)
    return text


def _stand_in(letters: str) -> str:
    """A checksum, since an escape for each letter could make a path too long for Windows."""
    return f"{zlib.crc32(ascii(letters).encode()):08x}"
