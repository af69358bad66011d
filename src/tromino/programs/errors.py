"""Why a run crashed, as data. Only this module knows how each language words its errors."""

import re
import signal
from typing import Literal, NamedTuple

from tromino.language import printable

ErrorKind = Literal[
    "index",  # an index or an address that is out of bounds
    "stack",  # calls that go too deep
    "name",  # a name that is not defined
    "local",  # a local variable that is read before it is set
    "fraction",  # a float where a whole number is needed
    "arguments",  # a call with too many or too few
    "type",  # any other value that cannot be used so, such as None, or a divisor of 0
    "input",  # it read past the end of its input
    "file",  # these four are not on this computer
    "window",
    "module",
    "version",  # of a library, which has dropped what the program uses
    "refused",  # the system denied it something
    "uncatchable",  # a browser's C++ cannot catch an exception, and the program may have meant to
    "start",  # it has no `main`
    "exit",  # it ended itself, with a status other than 0
    "ours",  # tromino's own code failed while it ran the program
    "other",
]

LACKS = "input", "file", "window", "module", "version", "refused", "uncatchable", "start", "ours"
"""The kinds that say nothing of whether the program is right."""

_KINDS: dict[ErrorKind, str] = {
    "uncatchable": "UncatchableException",
    "stack": "RecursionError|StackOverflow|stack-overflow",
    "input": "EOFError|NoSuchElementException|NumberFormatException: (Cannot parse )?null",
    "window": "HeadlessException|TclError|AWTError|UnsatisfiedLink",
    "refused": "AccessDeniedException|Access is denied|Permission denied|Operation not permitted"
    "|Function not implemented",  # as the sandbox says of a system call that it does not list
    "file": "FileNotFound|NoSuchFile",
    "module": "ModuleNotFoundError",
    "version": "'numpy' has no attribute '(int|float|object|str)'|was removed in the NumPy"
    "|truth value of an empty array|'time' has no attribute 'clock'",
    "ours": "ClassNotFoundException|NoClassDefFoundError",  # it compiled, so its classes were there
    "local": "UnboundLocalError",
    "name": "NameError",
    "fraction": "TypeError.*float|IndexError: only integers",
    "arguments": "TypeError.*(positional|keyword) argument",
    "index": "IndexError|OutOfBounds|out of bounds|out_of_range|AddressSanitizer",
    "type": "TypeError|AttributeError|ZeroDivisionError|NullPointer|ArithmeticException",
}
_ERROR_LINE = re.compile(
    r"(?:runtime error|SUMMARY: AddressSanitizer): [-\w]+(?: [^/\n]*)?"
    r"|(?<=after throwing an instance of ')[\w:]+"
    r"|[\w.]*(?:Error|Exception)(?::.*)?$",
    re.MULTILINE,
)
_ACCESS_VIOLATION, _STACK_OVERFLOW = 0xC0000005, 0xC00000FD  # as Windows reports them
_KINDS_OF_STATUS: dict[int, ErrorKind] = {
    -signal.SIGSEGV: "index",
    -signal.SIGFPE: "type",
    _ACCESS_VIOLATION: "index",
    _STACK_OVERFLOW: "stack",
}


class Error(NamedTuple):
    kind: ErrorKind
    text: str = ""  # in the language's own words, if it has any

    @property
    def name(self) -> str:
        """Return the variable or the module that the error names."""
        found = re.search(r"'(\w+)", self.text)
        return found[1] if found else ""


def error_named(line: str) -> Error:
    """Classify a line such as "IndexError: list index out of range"."""
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, line))
    return Error(next(kinds, "other"), printable(line.strip()[:200]).rstrip("."))


def error_of_process(stderr: str, status: int) -> Error:
    """Find the error in a stack trace, or else tell it from the exit status."""
    if lines := _ERROR_LINE.findall(stderr.replace("\r\n", "\n")):
        return error_named(lines[-1].removeprefix("SUMMARY: "))
    return Error("exit" if 0 < status < 256 else _KINDS_OF_STATUS.get(status, "other"))
