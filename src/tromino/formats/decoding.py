"""From a file's bytes to its lines, whichever program and system wrote it."""

import codecs
import re
from contextlib import suppress

from tromino import limits
from tromino.errors import InputError
from tromino.language import _

_MARKS = {  # UTF-32's mark starts with UTF-16's, so it goes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_BINARY = re.compile(rb"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_OTHER_FILES = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0")
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "−–"), ord("-")),
    **dict.fromkeys(map(ord, "\ufeff\u200b\ufe0f")),
}


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, or failing those in a Korean or Chinese code page."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:4096]
    for start, encoding in (1, "utf-16-le"), (0, "utf-16-be"):
        if head[start::2].count(0) > max(len(head) // 4, 4 * head[1 - start :: 2].count(0)):
            return data.decode(encoding, "replace")
    # A C program may print the odd control character, but text is not full of them.
    strange = head.count(0) + len(_BINARY.findall(head))
    if data.startswith(_OTHER_FILES) or strange > 2 + len(head) // 50:
        raise InputError(_("This is a binary file, not text. Save it as plain text or CSV."))
    for encoding in "utf-8", "cp949", "gbk":
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("cp1252", "replace")


def lines_of(data: bytes | str) -> list[str]:
    """The lines of an input, without line ends, colour codes or look-alike characters."""
    text = decode(data) if isinstance(data, bytes) else data
    if not text.isascii():
        text = text.translate(_PLAIN)
    text = _ESCAPE.sub("", text).rstrip("\x1a").replace("\0", " ")
    if "\r" in text:
        text = re.sub(r"\r{0,2}\n|\r", "\n", text)
    if "```" in text:  # copied from a chat or a forum
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not text or text.isspace():
        raise InputError(_("The input is empty."))
    if text.count("\n") > limits.FILE_LINES:
        raise InputError(_("The input has more than {most:,} lines.", most=limits.FILE_LINES))
    return text.split("\n")
