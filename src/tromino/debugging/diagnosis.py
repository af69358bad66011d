"""What `debug` found."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tromino.debugging.convention import Case
from tromino.language import N_, _, printable
from tromino.model.cover import Cover
from tromino.model.piece import Cell

CAUSES = {
    "compile-error": N_("it does not compile"),
    "crash": N_("a crash"),
    "too-large": N_("right up to some size"),
    "timeout": N_("it does not end"),
    "endless-output": N_("output without end"),
    "memory": N_("too much memory"),
    "endless-recursion": N_("a recursion without end"),
    "base-case": N_("the base case"),
    "wrong-call": N_("a wrong recursive call"),
    "missed-quadrant": N_("a quadrant left out"),
    "repeated-quadrant": N_("a quadrant done twice"),
    "wrong-write": N_("a piece on a wrong cell"),
    "missed-write": N_("a piece not written whole"),
    "wrong-number": N_("two numbers on one piece"),
    "reused-number": N_("a number used again"),
    "shared-rows": N_("rows that are one list"),
    "misplaced-hole": N_("the hole in the wrong place"),
    "numbering": N_("another numbering"),
    "wrong-output": N_("how the board is printed"),
    "no-board": N_("no board that can be read"),
    "not-run": N_("it could not be run"),
    "unknown": N_("a wrong board, cause unknown"),
}
"""The stable words, with what a teacher reads."""


class Picture(NamedTuple):
    """A program's board at one moment."""

    cover: Cover
    marked: tuple[Cell, ...] = ()
    square: tuple[int, int, int] | None = None
    first: int = 0  # the index of its first row and column


class Tally(NamedTuple):
    side: int
    passed: int
    total: int


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """True when the program passes. Print it for the report, which leaves the fix out."""

    convention: str = ""  # how it takes its case, in words
    case: Case | None = None  # the smallest that fails
    cause: str | None = None  # a key of CAUSES; None if nothing fails
    message: str = ""
    lines: tuple[int, ...] = ()  # the most suspect first
    fix: str | None = None  # a diff that makes every case pass
    notes: tuple[str, ...] = ()
    _source: str = ""
    _shown: tuple[int, ...] = ()  # the lines that the message speaks of
    _picture: Picture | None = None
    _tallies: tuple[Tally, ...] = ()
    _has_own_case: bool = False  # it chooses its side or its hole, and was not asked to
    _unchecked: int = 0  # the side from which on the boards were too large to check
    _outcome: str = "passed"  # of the failing case
    _replay: dict[str, Any] | None = field(default=None, compare=False)  # see python/replay.py

    @property
    def valid(self) -> bool:
        return self.cause is None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        parts = [
            self.convention,
            self.message,
            *shown_lines(self),
            *(_("Note: {note}", note=n) for n in self.notes),
        ]
        return "\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return f"<Diagnosis: {self.cause or 'valid'}, case {self.case}, lines {list(self.lines)}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as the command's JSON has it."""
        return {
            "valid": self.valid,
            "convention": self.convention,
            "case": self.case
            and {"side": self.case.side, "hole": self.case.hole and list(self.case.hole)},
            "cause": self.cause,
            "message": self.message,
            "lines": list(self.lines),
            "fix": self.fix,
            "notes": list(self.notes),
        }

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        from tromino.debugging.pictures import diagnosis_bundle

        return diagnosis_bundle(self)


def shown_lines(diagnosis: Diagnosis) -> list[str]:
    """The lines of the source that the message speaks of, numbered."""
    source = diagnosis._source.split("\n")
    shown = [line for line in sorted(set(diagnosis._shown)) if 0 < line <= len(source)]
    return [f"{line:>5} | {printable(source[line - 1].expandtabs(4)[:200])}" for line in shown]
