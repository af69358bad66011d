"""Tile a region of many rooms: settle all the doors at once, and then each room alone.

One SAT formula gives every door to one of its rooms. At first it knows only that 3 must divide
each room's area, which is just what SAT on the pieces cannot see. A room that has no tiling with
the doors it was given names the doors at fault, and the doors are settled again without that
choice. The choices are finite, so this ends in a tiling, or shows that there is none.
"""

from collections import defaultdict
from contextlib import ExitStack

from tromino.clock import Clock
from tromino.model.piece import Cell, Placement
from tromino.solving.one_room import HallTiler, RoomTiler, is_hall
from tromino.solving.rooms import Room
from tromino.solving.sat import Clauses

_SAT_CELLS = 4000  # of a room that SAT can be expected to tile
_KEPT_FORMULAS = 64  # for the largest rooms; one for every room would not fit in a browser


def is_promising(rooms: list[Room]) -> bool:
    """Do the doors cut the region into rooms that are easier than the whole?"""
    rooms = sorted(rooms, key=lambda room: -room.area)
    if not rooms or (largest := rooms[0].area) <= _SAT_CELLS:
        return True
    behind_doors = sum(room.area for room in rooms[1:] if room.doors)
    is_cut = behind_doors >= min(largest // 10, _SAT_CELLS)  # a zone can swallow less than that
    return is_cut and all(room.area <= _SAT_CELLS or is_hall(room) for room in rooms)


def settle(rooms: list[Room], tile_hall: HallTiler, clock: Clock) -> list[Placement] | None:
    """Pieces that cover all the rooms, or None if there are none."""
    rooms = sorted(rooms, key=lambda room: -room.area)
    tilers = [RoomTiler(room, tile_hall, clock) for room in rooms]
    with ExitStack() as stack:
        plan = stack.enter_context(Clauses(clock))
        takes = _share_doors(plan, rooms, clock)
        for tiler in tilers[:_KEPT_FORMULAS]:
            tiler.keep_formula(stack)
        while plan.solve(None):
            true, tiled = plan.true_literals(), True
            for tiler, literals in zip(tilers, takes, strict=True):
                taken = tuple(literal in true for literal in literals)
                if (at_fault := tiler.objection(taken)) is not None:
                    plan.require_any([-literals[i] if taken[i] else literals[i] for i in at_fault])
                    tiled = False
            if tiled:
                return [piece for tiler in tilers for piece in tiler.pieces()]
            clock.tick()
    return None


def _share_doors(plan: Clauses, rooms: list[Room], clock: Clock) -> list[list[int]]:
    """Give each door to one room. Returns, by room and door, the literal "this room takes it"."""
    sharers: defaultdict[Cell, list[int]] = defaultdict(list)
    for index, room in enumerate(rooms):
        for door in room.doors:
            sharers[room.in_region(*door)].append(index)
    takes: list[list[int]] = [[] for _room in rooms]
    for _door, indices in sorted(sharers.items()):
        for index, literal in zip(indices, _choice(plan, len(indices)), strict=True):
            takes[index].append(literal)
    for room, literals in zip(rooms, takes, strict=True):
        clock.tick()
        plan.require_count(literals, len(room.doors) - room.area)
    return takes


def _choice(plan: Clauses, count: int) -> list[int]:
    """So many literals, of which just one is true."""
    if count == 2:
        return [variable := plan.variable(), -variable]
    literals = [plan.variable() for _ in range(count)]
    plan.require_one(literals)
    return literals
