"""The fewest cells that any cover leaves: exact within a zone, and by counting outside it.

Only pieces that touch the zone are placed. What lies outside falls into connected parts, the
*yards*, and every other piece lies within one yard. So a yard wastes at least what is left of its
area, mod 3. A real cover wastes no less than the best such plan: that is the bound.
"""

from collections import defaultdict

import numpy

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import Grid, Mask, Placement, cells_in, cells_of
from tromino.solving.candidates import pieces_on
from tromino.solving.formulas import PieceClauses
from tromino.solving.maxsat import Wishes
from tromino.solving.sat import Term
from tromino.solving.search import GaveUpError

_RIM_EFFORT = 500


class Waste(PieceClauses):
    """One variable for each piece that touches the zone, and a wish to cover each of its cells."""

    def __init__(self, zone: Mask, free: Mask, clock: Clock) -> None:
        super().__init__(pieces_on(zone, free), clock)
        self._zone, self._area = zone, int(numpy.count_nonzero(free))
        self._covered = {cell: self.variable_for_any(pieces) for cell, pieces in self.needs(zone)}
        self._wishes = Wishes(self)
        self._wishes.add(list(self._covered.values()), [])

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
        terms = self._taken_from_yards(owner)
        areas, largest = numpy.bincount(owner.ravel()).tolist(), sizes[1:].argmax() + 1
        for yard in range(1, len(sizes)):
            if yard != largest:
                self._charge(areas[yard], terms[yard])

    def plan(self, effort: int | None, inner: Mask | None = None) -> list[Placement]:
        """Pieces that waste just `least` cells, and if that is easy, none of the `inner` ones."""
        self._wishes.settle(effort)
        wanted = [] if inner is None else [v for cell, v in self._covered.items() if inner[cell]]
        return self.laid(self._wishes.model(wanted, _RIM_EFFORT))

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

    def _taken_from_yards(self, owner: Grid) -> defaultdict[int, list[Term]]:
        """What each yard loses: cells to the pieces across its border, and uncovered ones."""
        terms: defaultdict[int, list[Term]] = defaultdict(list)
        for variable, piece in enumerate(self.candidates(), 1):
            owners = [int(owner[cell]) for cell in cells_of(piece)]
            for yard in set(owners):
                if owners.count(yard) < 3:
                    terms[yard].append((variable, -owners.count(yard)))
        for cell, covered in self._covered.items():
            terms[int(owner[cell])].append((-covered, -1))
        return terms

    def _charge(self, area: int, terms: list[Term]) -> None:
        """Lose a wish for each cell of a yard that is left, mod 3."""
        self.clock.tick()
        _none, one, two = self.sum_mod_3(area, terms)
        self.require_any([-two, one])  # two cells cost both wishes
        self._wishes.add([], [-one, -two])
