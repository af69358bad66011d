"""The parts of a score. In each, every side weighs the same, however many cases it has."""

from typing import NamedTuple

from tromino.debugging.cases import Tally
from tromino.judges.tasks import FULL_SCORE, Points, Task
from tromino.language import N_, _

PART_NAMES = {"output": N_("Output"), "recursion": N_("Recursion")}


def title_of(part: str) -> str:
    """Name a part. One that is marked by hand has the name that the teacher gave it."""
    return _(PART_NAMES[part]) if part in PART_NAMES else part


def as_percent(number: float) -> str:
    """Write the sign here, since Babel takes one in a message for a format."""
    return f"{number:g}%"


class Part(NamedTuple):
    name: str  # a key of PART_NAMES, or the name of a part by hand
    most: float
    sides: tuple[Tally, ...] | None = None  # None where the teacher gives the points

    @property
    def points(self) -> float | None:
        if not self.sides:
            return None
        shares = [side.passed / side.total for side in self.sides]
        return round(self.most * sum(shares) / len(shares), 1)

    def __str__(self) -> str:
        """The sum, for anyone to do again."""
        name = title_of(self.name)
        if not self.sides:
            return _("{part}: the teacher gives these {most:g} points.", part=name, most=self.most)
        shares = " + ".join(f"{side.passed}/{side.total}" for side in self.sides)
        return f"{name}: {self.most:g} × ({shares}) / {len(self.sides)} = {self.points:g}"


class Floor(NamedTuple):
    """The least that a program with one mistake gets."""

    percent: float = 0
    without_mistake: float = 0  # the points that it would get then

    @property
    def points(self) -> float:
        return round(self.percent * self.without_mistake / 100, 1)

    def __str__(self) -> str:
        return _(
            "Only one mistake keeps it from passing every case, so the program gets at least "
            "{percent} of {most:g} = {points:g}.",
            percent=as_percent(self.percent),
            most=self.without_mistake,
            points=self.points,
        )


def total(points: list[float | None], floor: Floor) -> float | None:
    """Add up the automatic parts. Return None if the teacher has yet to give one."""
    known = [number for number in points if number is not None]
    return max(round(sum(known), 2), floor.points) if len(known) == len(points) else None


def headline(score: float | None, most: float = FULL_SCORE) -> str:
    """Give a score. `most` is less than the full score while parts by hand are missing."""
    if score is None:
        return _("No score: the teacher must look at this program.")
    if most < FULL_SCORE:
        return _(
            "Score: {score:g} of {most:g} for the program. The teacher marks the other {rest:g} "
            "points by hand.",
            score=score,
            most=most,
            rest=FULL_SCORE - most,
        )
    return _("Score: {score:g} of 100.", score=score)


def legend(parts: list[Part]) -> str:
    """Say what the fractions in the parts' sums are. Return "" if there are none."""
    if not (sides := next((part.sides for part in parts if part.sides), ())):
        return ""
    return _(
        "Each fraction is the share of the cases that pass on one side: {sides}.",
        sides=", ".join(str(side.side) for side in sides),
    )


def working(parts: list[Part], floor: Floor, by_hand: list[Part]) -> list[str]:
    """Show the score, and how it comes about."""
    score = total([part.points for part in parts], floor)
    sums = [*parts, *by_hand, legend(parts)] if legend(parts) else []
    sums += [floor] if floor.points else []
    most = FULL_SCORE - sum(part.most for part in by_hand)
    return [headline(score, most), *(f"  {line}" for line in sums)]


def rule(task: Task | None) -> str:
    """Say how any score under this task is worked out."""
    points = task.points if task else Points()
    if points == Points():
        said = _("A score is the mean, over the sides, of the share of cases passed.")
    else:
        said = _(
            "Of a score, {output:g} points are for the output and {recursion:g} for the recursion. "
            "Each goes by the mean, over the sides, of the share of cases passed.",
            **points._asdict(),
        )
    if task and task.one_mistake:
        floor = N_("A program with one mistake gets at least {percent} of what it would without.")
        return said + " " + _(floor, percent=as_percent(task.one_mistake))
    return said
