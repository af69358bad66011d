"""From a file's bytes to its lines, whichever program and system wrote it."""

import re
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.language import _

# After a byte order mark, the first of these that fits. Latin-1 fits any bytes.
_ENCODINGS = ["utf-8", "cp949", "gbk", "cp1252", "latin-1"]
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "−–"), ord("-")),
    **dict.fromkeys(map(ord, "\ufeff\u200b\ufe0f")),
}


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes  # of the byte order, or b""


def decode(data: bytes) -> str:
    return decoded(data).text


def decoded(data: bytes, stated: str | None = None) -> Decoded:
    """`stated` is tried right after UTF-8."""
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # it takes an empty text for a failure
    encodings = ["utf-8", stated, *_ENCODINGS] if stated else _ENCODINGS
    found = UnicodeDammit(data, user_encodings=encodings)
    mark = data.removesuffix(found.markup)
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8", mark)


def lines_of(data: bytes | str) -> list[str]:
    """The lines of an input, without line ends, colour codes, NULs or look-alike characters."""
    text = (decode(data) if isinstance(data, bytes) else data).replace("\0", "")
    # A C program may print the odd control character, but text is not full of them.
    if len(_CONTROL.findall(head := text[:4096])) > 1 + len(head) // 50:
        raise InputError(_("This is a binary file, not text. Save it as plain text or CSV."))
    if not text.isascii():
        text = text.translate(_PLAIN)
    text = _ESCAPE.sub("", text).rstrip("\x1a")
    if "\r" in text:
        text = re.sub(r"\r{0,2}\n|\r", "\n", text)
    if "```" in text:  # copied from a chat or a forum
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not text or text.isspace():
        raise InputError(_("The input is empty."))
    if text.count("\n") > limits.FILE_LINES:
        raise InputError(_("The input has more than {most:,} lines.", most=limits.FILE_LINES))
    return text.split("\n")
