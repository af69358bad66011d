"""The parts of a score. In each, every side weighs the same, however many cases it has."""

from typing import NamedTuple

from tromino.debugging.cases import Tally
from tromino.language import N_, _

PART_NAMES = {"output": N_("Output"), "recursion": N_("Recursion")}


class Part(NamedTuple):
    name: str  # a key of PART_NAMES
    most: float
    sides: tuple[Tally, ...] | None  # None where a number would be unfair

    @property
    def points(self) -> float | None:
        if not self.sides:
            return None
        shares = [side.passed / side.total for side in self.sides]
        return round(self.most * sum(shares) / len(shares), 1)

    def __str__(self) -> str:
        """The sum, for anyone to do again."""
        name = _(PART_NAMES[self.name])
        if not self.sides:
            return _("{part}: the teacher gives these {most:g} points.", part=name, most=self.most)
        shares = " + ".join(f"{side.passed}/{side.total}" for side in self.sides)
        return f"{name}: {self.most:g} × ({shares}) / {len(self.sides)} = {self.points:g}"


def total(parts: list[Part]) -> float | None:
    points = [part.points for part in parts if part.points is not None]
    return round(sum(points), 1) if len(points) == len(parts) else None


def headline(score: float | None) -> str:
    if score is None:
        return _("No score: the teacher must look at this program.")
    return _("Score: {score:g} of 100.", score=score)


def legend(parts: list[Part]) -> str:
    """Say what the fractions in the parts' sums are. Return "" if there are none."""
    if not (sides := next((part.sides for part in parts if part.sides), ())):
        return ""
    return _(
        "Each fraction is the share of the cases that pass on one side: {sides}.",
        sides=", ".join(str(side.side) for side in sides),
    )


def working(parts: list[Part]) -> list[str]:
    """Show the score, and how it comes about."""
    sums = [*map(str, parts), legend(parts)] if legend(parts) else []
    return [headline(total(parts)), *(f"  {line}" for line in sums)]


def rule(parts: list[Part]) -> str:
    """How any score with these parts is worked out."""
    if [part.name for part in parts] == ["output"]:
        return _("A score is the mean, over the sides, of the share of cases passed.")
    most = dict.fromkeys(PART_NAMES, 0.0) | {part.name: part.most for part in parts}
    return _(
        "Of a score, {output:g} points are for the output and {recursion:g} for the recursion. "
        "Each goes by the mean, over the sides, of the share of cases passed.",
        **most,
    )
