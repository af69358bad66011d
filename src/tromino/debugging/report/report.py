"""All that was found out about one program."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tromino.debugging import scores
from tromino.debugging.cases import Tally
from tromino.debugging.findings import Finding, Id
from tromino.debugging.growth import Cost
from tromino.debugging.scores import Floor, Part
from tromino.judges.tasks import Points, Task
from tromino.judges.templates import Case, Counting
from tromino.language import N_, _, current_language, printable, use_language
from tromino.model.cover import Cover
from tromino.model.piece import Cell
from tromino.programs.runs import Line
from tromino.programs.sources import Source

OUTCOMES = {
    "passed": N_("passed"),
    "partly-checked": N_("passed what could be tried"),
    "wrong": N_("wrong"),
    "unreadable": N_("unreadable"),
    "crashed": N_("crashed"),
    "timeout": N_("out of time"),
    "endless-output": N_("output without end"),
    "memory": N_("too much memory"),
    "disk": N_("too much written to the disk"),
    "compile-error": N_("does not compile"),
    "not-run": N_("not run"),
}
CAUSES = {
    "compile-error": N_("it does not compile"),
    "crash": N_("a crash"),
    "too-large": N_("right up to some size"),
    "timeout": N_("it does not end"),
    "endless-output": N_("output without end"),
    "memory": N_("too much memory"),
    "disk": N_("too much written to the disk"),
    "endless-recursion": N_("a recursion without end"),
    "base-case": N_("the base case"),
    "wrong-call": N_("a wrong recursive call"),
    "missed-quadrant": N_("a quadrant left out"),
    "repeated-quadrant": N_("a quadrant done twice"),
    "wrong-write": N_("a piece on a wrong cell"),
    "missed-write": N_("a piece not written whole"),
    "wrong-number": N_("two numbers on one piece"),
    "reused-number": N_("a number used again"),
    "wrong-label": N_("a wrong colour or code"),
    "shared-rows": N_("rows that are one list"),
    "copied-board": N_("a copy of the board"),
    "no-recursion": N_("no recursion yet"),
    "misplaced-hole": N_("the hole in the wrong place"),
    "numbering": N_("another numbering"),
    "wrong-format": N_("another format"),
    "wrong-language": N_("another language"),
    "wrong-output": N_("how the board is printed"),
    "no-board": N_("no board that can be read"),
    "not-run": N_("it could not be run"),
    "unknown": N_("a wrong board, cause unknown"),
    "own-case-only": N_("it tiles only its own case"),
}
"""The stable words, with what a teacher reads."""

_NOT_CHECKED = {"no-board", "not-run", "own-case-only"}
_FIXES = Id.FIX_FOUND, Id.FIX_BY_ADDING, Id.FIX_IN_SEVERAL_PLACES, Id.FIX_OF_SEVERAL_MISTAKES
_REFUSALS = (
    *(Id.REFUSED_READ, Id.REFUSED_WRITE, Id.REFUSED_RUN, Id.REFUSED_LINK),
    *(Id.REFUSED_NETWORK, Id.REFUSED_SIGNAL, Id.WAS_DENIED),
)


class Picture(NamedTuple):
    """A program's board at one moment."""

    cover: Cover
    marked: tuple[Cell, ...] = ()
    square: tuple[int, int, int] | None = None
    origin: Cell = (0, 0)  # the numbers of its top row and its left column
    counts_up: bool = False  # its rows are numbered from the bottom


@dataclass(frozen=True)
class Report:
    source: Source | None
    sides: tuple[Tally, ...]  # the same sides and totals for every program
    outcome: str  # a key of OUTCOMES
    findings: tuple[Finding, ...]  # what happened, the most important first
    cause: str | None = None  # a key of CAUSES; None if nothing fails
    case: Case | None = None  # the smallest that fails
    places: tuple[Line, ...] = ()  # the most suspect first
    shown: tuple[Line, ...] = ()  # the lines that the findings speak of
    fix: str | None = None  # a diff that makes every case pass
    where: Finding | None = None  # what an edit has shown of the first place; else that is a guess
    advice: Finding | None = None  # what to do next
    is_searching: bool = False  # for a fix. Until that ends, no line is named as the bug
    was_searched: bool = False
    cost: Cost | None = None  # of a right program
    asides: tuple[Finding, ...] = ()
    method: tuple[Finding, ...] = ()  # how it was tested
    picture: Picture | None = None
    task: Task | None = None
    is_comparable: bool = True  # it took the cases that every program gets
    unchecked_side: int = 0  # from which on a right program met a limit of its own
    passed_cases: frozenset[Case] = frozenset()
    recursion_sides: tuple[Tally, ...] | None = None  # the cases whose pieces its recursion makes
    has_recursion: bool | None = None  # None if its source could not be read
    is_recursion_rejected: bool = False  # it has some right pieces, but not by dividing
    points_without_mistake: float = 0  # if only one stands between it and every case
    is_right_its_own_way: bool = False  # it fails the task, but not in a format of its own
    was_handed_in: bool = True  # else there is surely no program, and so the score is 0
    replay: dict[str, Any] | None = None  # see `replay.py`
    language: str = field(default_factory=current_language)  # in which it is worded

    def with_note(self, note: Finding) -> "Report":
        return replace(self, asides=(*self.asides, note))

    def _worded(self, findings: Iterable[Finding]) -> tuple[str, ...]:
        with use_language(self.language):
            return tuple(map(str, findings))

    @property
    def ids(self) -> set[Id]:
        said = *self.findings, *self._where, self.advice, *self.asides, *self.method
        return {finding.id for finding in said if finding}

    @property
    def was_refused(self) -> bool:
        return not self.ids.isdisjoint(_REFUSALS)

    @property
    def message(self) -> str:
        return "\n".join(self._worded(self.findings))

    @property
    def notes(self) -> tuple[str, ...]:
        return self._worded(self.asides)

    @property
    def convention(self) -> str:
        return " ".join(self._worded(self.method))

    @property
    def valid(self) -> bool:
        return self.cause is None

    @property
    def is_checked(self) -> bool:
        """Is it known to be right or wrong?"""
        return self.cause not in _NOT_CHECKED

    @property
    def counting(self) -> Counting:
        """By which its messages name the cells of the printed board."""
        return self.task.counting if self.task else Counting()

    @property
    def passed(self) -> int:
        return sum(side.passed for side in self.sides)

    @property
    def total(self) -> int:
        return sum(side.total for side in self.sides)

    @property
    def parts(self) -> list[Part]:
        """Those that the task gives points for."""
        points = self.task.points if self.task else Points()
        checked = tuple(tally for tally in self.sides if not 0 < self.unchecked_side <= tally.side)
        is_unfair = self.was_handed_in and (
            not self.is_checked or (self.passed and not self.is_comparable)
        )
        parts = [
            Part("output", points.output, None if is_unfair else checked),
            Part("recursion", points.recursion, self.recursion_sides),
        ]
        return [part for part in parts if part.most]

    @property
    def is_not_followed(self) -> bool:
        """Are there points for the recursion, which the trace cannot speak for?"""
        has_points = self.task is not None and self.task.points.recursion > 0
        return has_points and self.recursion_sides is None

    @property
    def points(self) -> dict[str, float | None]:
        return {part.name: part.points for part in self.parts}

    @property
    def score(self) -> float | None:
        """Return the automatic points, or None where a number would be unfair."""
        return scores.total(list(self.points.values()), self.floor)

    @property
    def floor(self) -> Floor:
        return Floor(self.task.one_mistake, self.points_without_mistake) if self.task else Floor()

    @property
    def by_hand(self) -> list[Part]:
        return [Part(*part) for part in self.task.by_hand] if self.task else []

    @property
    def is_score_final(self) -> bool:
        """Return False while a fix may still be found that raises the score."""
        return not (self.is_searching and self.floor.percent)

    def working(self) -> list[str]:
        return scores.working(self.parts, self.floor, self.by_hand)

    @property
    def is_confirmed(self) -> bool:
        """Return True if the first place was changed in a fix, or does not compile."""
        is_fixed = self.where is not None and self.where.id in _FIXES
        return is_fixed or (bool(self.places) and self.cause == "compile-error")

    @property
    def _where(self) -> list[Finding]:
        is_wrong = self.is_checked and self.cause not in (None, "compile-error")
        if self.is_searching or not (is_wrong and self.places):
            return []
        return [self.where or Id.GUESSED_LINE(line=self.places[0])]

    @property
    def _next(self) -> list[Finding]:
        if self.cost:
            return self.cost.findings
        return [Id.NEXT(advice=self.advice)] if self.advice and not self.is_searching else []

    @property
    def whole_message(self) -> str:
        """Word all three parts: what happened, where the bug is, and what to do next."""
        return "\n".join(self._worded([*self.findings, *self._where, *self._next]))

    def finding(self) -> list[str]:
        """Word an assignment's score and what happened, with the lines that it speaks of."""
        score = [*self.working(), ""] if self.task and self.task.is_assignment else []
        return [*score, self.message, *self._quoted(self.shown)]

    def conclusion(self) -> list[str]:
        """Word where the bug is, with its line, and what to do next; or else the cost."""
        code = self._quoted(self.places[:1]) if self._where else []
        return [*self._worded(self._where), *code, *self._worded(self._next)]

    def _quoted(self, lines: Iterable[Line]) -> list[str]:
        quoted = []
        for line in sorted(set(lines), key=lambda line: (line.file, line.number)):
            if self.source and (code := self.source.code_at(line)) is not None:
                quoted.append(f"{line!s:>5} | {printable(code.expandtabs(4)[:200])}")
        return quoted

    def remarks(self) -> list[str]:
        """Word the notes, and how it was tested. Show a template only where it matters."""
        notes = [_("Note: {note}", note=note) for note in self.notes]
        is_about_format = not self.is_checked or self.cause in ("wrong-format", "misplaced-hole")
        method = [said for said in self.method if is_about_format or said.id is not Id.TEMPLATE]
        return [*notes, " ".join(self._worded(method))] if method else notes
