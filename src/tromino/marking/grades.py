"""A student's grade: the stored result, with what the teacher typed.

    the automatic parts, each computed or typed, and at least the floor for one mistake
    + the parts by hand; or, in place of all those, a typed score
    + the adjustment
    = the score, kept from 0 to 100

The sheet, the page and the gradebook all show this one `Grade.score`, so they cannot disagree.
"""

from dataclasses import dataclass, field

from tromino.debugging.scores import PART_NAMES, Floor, headline, title_of, total
from tromino.judges.tasks import FULL_SCORE
from tromino.language import _
from tromino.marking.people import Person
from tromino.marking.results import Part, Result

_DECIMALS = 2


@dataclass(frozen=True)
class Grade:
    result: Result
    typed: dict[str, float] = field(default_factory=dict)  # by a part's name, or "score"
    adjustment: float = 0
    comment: str = ""

    @property
    def person(self) -> Person:
        return self.result.person

    @property
    def points(self) -> dict[str, float | None]:
        return {part.name: self.typed.get(part.name, part.points) for part in self.result.parts}

    @property
    def program_score(self) -> float | None:
        automatic = {name: n for name, n in self.points.items() if name in PART_NAMES}
        if self.typed.keys().isdisjoint(automatic):
            return self.result.score
        return total(list(automatic.values()), self.floor)

    @property
    def floor(self) -> Floor:
        """Return the floor for one mistake. Points that were left to the teacher count in it."""
        floor = self.result.floor
        parts = [part for part in self.result.parts if part.name in PART_NAMES]
        given = sum(self.typed.get(part.name, 0) for part in parts if part.points is None)
        most = min(floor.without_mistake + given, sum(part.most for part in parts))
        return floor._replace(without_mistake=most) if floor.points else floor

    @property
    def parts_by_hand(self) -> list[Part]:
        return [part for part in self.result.parts if part.name not in PART_NAMES]

    @property
    def lacks_parts_by_hand(self) -> bool:
        """Return True if it has no score only because a part by hand is not typed yet."""
        return self.score is None and self.program_score is not None

    @property
    def sum_of_parts(self) -> float | None:
        by_hand = [self.typed.get(part.name) for part in self.parts_by_hand]
        return total([self.program_score, *by_hand], Floor())

    @property
    def unlimited_score(self) -> float | None:
        base = self.typed.get("score", self.sum_of_parts)
        return None if base is None else round(base + self.adjustment, _DECIMALS)

    @property
    def score(self) -> float | None:
        score = self.unlimited_score
        return None if score is None else float(min(max(score, 0), FULL_SCORE))

    def headline(self) -> str:
        if self.lacks_parts_by_hand:
            most = FULL_SCORE - sum(part.most for part in self.parts_by_hand)
            return headline(self.program_score, most)
        return headline(self.score)

    def working(self) -> list[str]:
        """Show how the score comes about, in sums that the student can do again."""
        lines: list[str] = []
        if any(points is not None for points in self.points.values()):
            lines += map(self._working_of, self.result.parts)
            lines.append(self.result.feedback.legend)
            lines += [str(self.floor)] if self.floor.points else []
        if "score" in self.typed:
            typed = self.typed["score"]
            if self.sum_of_parts in (None, typed):
                lines.append(_("The teacher gave {points:g} points.", points=typed))
            else:
                words = {"points": typed, "sum": self.sum_of_parts}
                lines.append(_("The teacher gave {points:g} points, in place of {sum:g}.", **words))
        if self.adjustment:
            lines.append(_("The teacher's adjustment: {points:+g}", points=self.adjustment))
        if self.score != self.unlimited_score:
            lines.append(_("A score cannot be below 0 or above 100."))
        return [line for line in lines if line]

    def _working_of(self, part: Part) -> str:
        words = {"part": title_of(part.name), "most": part.most}
        if part.name in self.typed:
            points = self.typed[part.name]
            return _("{part}: the teacher gave {points:g} of {most:g}.", points=points, **words)
        return part.working
