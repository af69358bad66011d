"""The fewest cells that any cover leaves: exact within a zone, and by counting outside it.

Only pieces that touch the zone are placed. What lies outside falls into connected parts, the
*yards*, and every other piece lies within one yard. So a yard wastes at least what is left of its
area, mod 3. A real cover wastes no less than the best such plan: that is the bound.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Self

import numpy
from pysat.solvers import Gluecard4

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import CORNERS, Cell, Grid, Mask, Placement, cells_in, cells_of, fitting
from tromino.solving.maxsat import Wishes
from tromino.solving.search import GaveUpError

_RIM_EFFORT = 500


class Waste:
    """One variable for each piece that touches the zone, and a wish to cover each of its cells."""

    def __init__(self, zone: Mask, free: Mask, clock: Clock) -> None:
        self._zone, self._clock, self._area = zone, clock, int(numpy.count_nonzero(free))
        self._pieces: list[Placement] = [
            (*box, gap)
            for gap in CORNERS
            for box in cells_in(fitting(free, gap) & ~fitting(~zone, gap))
        ]
        self._solver = Gluecard4()
        self._fresh = itertools.count(len(self._pieces) + 1)
        self._covered = dict(zip(cells_in(zone), self._fresh, strict=False))
        self._wishes = Wishes(self._solver, self._fresh, clock)
        self._wishes.add(list(self._covered.values()), [])
        self._forbid_overlaps()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._solver.delete()

    @property
    def least(self) -> int:
        """So many cells are proved to stay uncovered, even if the search has given up."""
        return self._wishes.lost

    def count_yards(self, yards: Grid) -> None:
        """Charge for what is left over in each yard, given the yards' labels.

        The largest is not charged: its remainder follows from the whole area. A solver cannot
        count across the zone, so each yard takes in the zone's nearest cells, and its sum is
        stated on just the cells left there and the pieces that cross its border.
        """
        sizes = numpy.bincount(yards.ravel())
        if len(sizes) <= 2:
            return
        owner = self._nearest(yards)
        terms: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for variable, piece in enumerate(self._pieces, 1):
            owners = [int(owner[cell]) for cell in cells_of(piece)]
            for yard in set(owners):
                if owners.count(yard) < 3:
                    terms[yard].append((variable, owners.count(yard)))
        for cell, covered in self._covered.items():
            terms[int(owner[cell])].append((-covered, 1))
        areas, largest = numpy.bincount(owner.ravel()).tolist(), sizes[1:].argmax() + 1
        for yard in range(1, len(sizes)):
            if yard != largest:
                self._charge(areas[yard], terms[yard])

    def plan(self, effort: int | None, inner: Mask | None = None) -> list[Placement]:
        """Pieces that waste just `least` cells, and if that is easy, none of the `inner` ones."""
        self._wishes.settle(effort)
        wanted = [] if inner is None else [v for cell, v in self._covered.items() if inner[cell]]
        model = self._wishes.model(wanted, _RIM_EFFORT)
        return [piece for piece, literal in zip(self._pieces, model, strict=False) if literal > 0]

    def whole_plan(self, effort: int, inner: Mask, known: int = 0) -> list[Placement]:
        """As `plan`, for all the free cells, of which `known` are proved to stay uncovered.

        What the solver cannot count, it is told: that number, and the area's remainder.
        """
        while True:
            try:
                return self.plan(effort, inner)
            except GaveUpError:
                if not self._is_short(known):
                    raise
            while self._is_short(known):
                self._wishes.concede()

    def _is_short(self, known: int) -> bool:
        return self.least < known or (self._area - self.least) % 3 != 0

    def _forbid_overlaps(self) -> None:
        over: dict[Cell, list[int]] = defaultdict(list, {cell: [] for cell in self._covered})
        for variable, piece in enumerate(self._pieces, 1):
            for cell in cells_of(piece):
                over[cell].append(variable)
        for count, (cell, pieces) in enumerate(over.items()):
            if count % 4096 == 0:
                self._clock.tick()
            if len(pieces) > 1:
                self._solver.add_atmost(pieces, 1)
            if covered := self._covered.get(cell):
                self._solver.add_clause([-covered, *pieces])
                for variable in pieces:
                    self._solver.add_clause([covered, -variable])

    def _nearest(self, yards: Grid) -> Grid:
        """The labels of the yards, spread over the zone."""
        owner, due = yards.copy(), set(self._covered)
        queue = cells_in(masks.spread(self._zone) & (yards > 0))
        for row, col in queue:
            for cell in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
                if cell in due:
                    due.remove(cell)
                    owner[cell] = owner[row, col]
                    queue.append(cell)
        return owner

    def _charge(self, area: int, terms: Sequence[tuple[int, int]]) -> None:
        """Lose a wish for each cell that is left, mod 3, when the true terms are taken away."""
        add = self._solver.add_clause
        left = list(itertools.islice(self._fresh, 3))  # left[k]: k are left so far, mod 3
        add([left[area % 3]])
        self._clock.tick()
        for literal, cells in terms:
            after = list(itertools.islice(self._fresh, 3))
            for k in range(3):
                add([-left[k], literal, after[k]])
                add([-left[k], -literal, after[(k - cells) % 3]])
            left = after
        add([-left[2], left[1]])  # two cells cost both wishes
        self._wishes.add([], [-left[1], -left[2]])
