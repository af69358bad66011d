"""Tile a region of many chambers: settle all the doors at once, and then each chamber alone.

One SAT formula gives every door to one of its chambers. At first it knows only that 3 must divide
each chamber's area, which is just what SAT on the pieces cannot see. A chamber that has no tiling
with the doors it was given names the doors at fault, and the doors are settled again without that
choice. The choices are finite, so this ends in a tiling, or shows that there is none.
"""

from collections import defaultdict
from contextlib import ExitStack

from tromino.clock import Clock
from tromino.model.piece import Cell, Placement
from tromino.solving.chambers import Chamber
from tromino.solving.one_chamber import ChamberTiler, HallTiler, is_hall
from tromino.solving.sat import Clauses

_SAT_CELLS = 4000  # of a chamber that SAT can be expected to tile
_SMALL_SHARE = 10  # the other chambers are small if the largest has so many times their cells
_KEPT_FORMULAS = 64  # for the largest chambers; one for each would not fit in a browser


def is_promising(chambers: list[Chamber]) -> bool:
    """Do the doors cut the region into chambers that are easier than the whole?"""
    chambers = sorted(chambers, key=lambda chamber: -chamber.area)
    if not chambers or (largest := chambers[0].area) <= _SAT_CELLS:
        return True
    behind_doors = sum(chamber.area for chamber in chambers[1:] if chamber.doors)
    enough = min(largest // _SMALL_SHARE, _SAT_CELLS)  # a zone can swallow less than that
    is_cut = behind_doors >= enough
    return is_cut and all(chamber.area <= _SAT_CELLS or is_hall(chamber) for chamber in chambers)


def settle(chambers: list[Chamber], tile_hall: HallTiler, clock: Clock) -> list[Placement] | None:
    """Pieces that cover all the chambers, or None if there are none."""
    chambers = sorted(chambers, key=lambda chamber: -chamber.area)
    tilers = [ChamberTiler(chamber, tile_hall, clock) for chamber in chambers]
    with ExitStack() as stack:
        plan = stack.enter_context(Clauses(clock))
        takes = _share_doors(plan, chambers, clock)
        for tiler in tilers[:_KEPT_FORMULAS]:
            tiler.keep_formula(stack)
        while plan.solve(None):
            true, tiled = set(plan.model()), True
            for tiler, literals in zip(tilers, takes, strict=True):
                taken = tuple(literal in true for literal in literals)
                if (at_fault := tiler.objection(taken)) is not None:
                    plan.require_any([-literals[i] if taken[i] else literals[i] for i in at_fault])
                    tiled = False
            if tiled:
                return [piece for tiler in tilers for piece in tiler.pieces()]
            clock.tick()
    return None


def _share_doors(plan: Clauses, chambers: list[Chamber], clock: Clock) -> list[list[int]]:
    """Give each door to one chamber. Returns, by chamber and door, the literal for taking it."""
    sharers: defaultdict[Cell, list[int]] = defaultdict(list)
    for index, chamber in enumerate(chambers):
        for door in chamber.doors:
            sharers[chamber.in_region(*door)].append(index)
    takes: list[list[int]] = [[] for _chamber in chambers]
    for _door, indices in sorted(sharers.items()):
        for index, literal in zip(indices, _choice(plan, len(indices)), strict=True):
            takes[index].append(literal)
    for chamber, literals in zip(chambers, takes, strict=True):
        clock.tick()
        plan.require_count(literals, len(chamber.doors) - chamber.area)
    return takes


def _choice(plan: Clauses, count: int) -> list[int]:
    """So many literals, of which just one is true."""
    if count == 2:
        variable = plan.variable()
        return [variable, -variable]
    literals = [plan.variable() for _ in range(count)]
    plan.require_one(literals)
    return literals
