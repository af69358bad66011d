"""An assignment's [points] and [by_hand], scaled together so that they add up to the full score."""

import itertools
from functools import partial

from tromino import limits
from tromino.judges.keys import Table, number_to, one_line
from tromino.judges.tasks import FULL_SCORE, PartByHand, Points
from tromino.language import _

_weight = partial(number_to, limits.POINTS)
_TAKEN_NAMES = *Points._fields, "score"


def read_points(table: Table) -> tuple[Points, tuple[PartByHand, ...]]:
    by_hand = _by_hand(table.inner("by_hand"))
    if "points" in table.given:
        inner = table.inner("points", list(Points._fields))
        automatic = [inner.get(name, _weight, 0.0) for name in Points._fields]
        table.require("points", any(automatic), _("They cannot all be zero."))
    else:
        automatic = [FULL_SCORE - sum(by_hand.values()), 0]
        why = _("It leaves none of the 100 points for the program. Add [points].")
        table.require("by_hand", automatic[0] > 0, why)
    output, recursion, *others = _scaled([*automatic, *by_hand.values()])
    why = _("They come to 0 when all the parts are scaled to 100.")
    table.require("points", output or recursion, why)
    parts = (PartByHand(name, most) for name, most in zip(by_hand, others, strict=True) if most)
    return Points(output, recursion), tuple(parts)


def _by_hand(table: Table) -> dict[str, float]:
    weights: dict[str, float] = {}
    for key in table.given:
        name = one_line(key)
        why = _("A part's name must have 1 to {most} characters.", most=limits.PART_NAME)
        table.require(key, name.isprintable() and 0 < len(name) <= limits.PART_NAME, why)
        is_new = name.casefold() not in (*_TAKEN_NAMES, *map(str.casefold, weights))
        table.require(key, is_new, _("That name is in use. Choose another."))
        weights[name] = table.get(key, _weight, 0.0)
    return weights


def _scaled(weights: list[float]) -> list[float]:
    """Round the running totals and not the parts, so that the parts add up exactly."""
    totals = itertools.accumulate(weights, initial=0.0)
    rounded = [round(FULL_SCORE * total / sum(weights), 1) for total in totals]
    return [round(after - before, 1) for before, after in itertools.pairwise(rounded)]
