"""What a check found."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tromino.checking.answers import Answer
from tromino.classic.narration import order_in_words
from tromino.formats.files import PathLike
from tromino.language import _, cell_list, count_pieces, ngettext
from tromino.model.piece import Cell


class Problem(NamedTuple):
    """One mistake. `kind` is stable and never translated; docs/reference.md lists the kinds."""

    kind: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, repr=False)
class Verdict:
    """True when the answer is a valid tiling. Print it for the full report."""

    problems: tuple[Problem, ...] = ()  # the most telling first
    omitted: int = 0  # how many more problems there are
    shape: tuple[int, int] | None = None  # None if a judge's answer held no board
    holes: tuple[Cell, ...] = ()
    piece_count: int = 0
    order: tuple[str, ...] | None = None  # of the quadrants, if this is the classic tiling
    notes: tuple[str, ...] = ()  # what was guessed in reading the answer
    _answer: Answer | None = field(default=None, compare=False)
    _holes_on_trust: bool = False

    @property
    def valid(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return report(self._in_full())

    def __repr__(self) -> str:
        return f"<Verdict: {headline(self._in_full())}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `tromino check --json` prints it."""
        rows, cols = self.shape or (None, None)
        return {
            "valid": self.valid,
            "rows": rows,
            "cols": cols,
            "holes": [list(hole) for hole in self.holes],
            "pieces": self.piece_count,
            "order": self.order and list(self.order),
            "notes": list(self.notes),
            "problems": [
                {"kind": kind, "message": message, "cells": [list(cell) for cell in cells]}
                for kind, message, cells in self.problems
            ],
            "omitted": self.omitted,
        }

    def save(self, path: PathLike) -> None:
        """Draw the answer, with its mistakes marked, as .svg, .png or .pdf."""
        from tromino.checking.pictures import save_verdict

        save_verdict(self._in_full(), path)

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        from tromino.checking.pictures import verdict_bundle

        return verdict_bundle(self._in_full())

    def _in_full(self) -> "FullVerdict":
        return FullVerdict(**vars(self))


class FullVerdict(Verdict):
    """A verdict as the inner layers pass it round: it shows the answer that it is about.

    Every name of `Verdict` is a promise to the library's users, and these are not.
    """

    @property
    def answer(self) -> Answer | None:
        """None if no board was read."""
        return self._answer

    @property
    def holes_on_trust(self) -> bool:
        """Were the answer's holes accepted only because no board was given?"""
        return self._holes_on_trust

    def about(self, answer: Answer, *, holes_on_trust: bool) -> "FullVerdict":
        return replace(self, _answer=answer, _holes_on_trust=holes_on_trust)

    def for_users(self) -> Verdict:
        return Verdict(**vars(self))


def condition(verdict: FullVerdict) -> str:
    """What a valid answer is valid on, if the reader had to assume anything."""
    holes, cells = verdict.holes, cell_list(verdict.holes, 3)
    if verdict.holes_on_trust and len(holes) > 3 * verdict.piece_count:
        return _("Unfinished, unless {n} of its cells are meant to be holes.", n=len(holes))
    if verdict.holes_on_trust:
        return ngettext(
            "Valid if the hole is {cells}.",
            "Valid if the holes are {cells}.",
            len(holes),
            cells=cells,
        )
    if verdict.answer and verdict.answer.zero_is_a_piece:
        return _("Valid if the pieces are numbered from 0.")
    return ""


def _wrong(verdict: FullVerdict) -> str:
    only_uncovered = [problem.kind for problem in verdict.problems] == ["uncovered"]
    if only_uncovered and verdict.answer and verdict.answer.zero_could_be_a_piece:
        return _("Wrong, unless the pieces are numbered from 0.")
    return _("Wrong.")


def headline(verdict: FullVerdict) -> str:
    """Valid or wrong, and what was read."""
    word = (condition(verdict) or _("Valid.")) if verdict else _wrong(verdict)
    if verdict.shape is None:
        return word
    count, cells = len(verdict.holes), cell_list(verdict.holes, 3)
    holes = ngettext("{n} hole at {cells}", "{n} holes at {cells}", count, cells=cells)
    return _(
        "{verdict} Size {rows}×{cols}, {holes}, {pieces}.",
        verdict=word,
        rows=verdict.shape[0],
        cols=verdict.shape[1],
        holes=holes if count else _("no hole"),
        pieces=count_pieces(verdict.piece_count),
    )


def report(verdict: FullVerdict) -> str:
    lines = [headline(verdict)]
    if verdict.order:
        lines.append(
            _(
                "It is the classic tiling, with the quadrants in the order {order}.",
                order=order_in_words(verdict.order),
            )
        )
    lines += [f"  - {problem}" for problem in verdict.problems]
    if verdict.omitted:
        lines.append(
            "  - " + ngettext("And {n} more problem.", "And {n} more problems.", verdict.omitted)
        )
    lines += [_("Note: {note}", note=note) for note in verdict.notes]
    return "\n".join(lines)
