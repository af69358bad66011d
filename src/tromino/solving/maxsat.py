"""Keep as many wishes as possible: core-guided MaxSAT (the OLL method), in slices of time.

A wish is a literal. A core is a set of wishes that cannot all hold, so each core proves that one
more is lost. Its wishes are then replaced by the single wish that no second one of them is lost.
python-sat's RC2 does the same, but only a thread can interrupt it, and then it keeps no bound.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tromino.solving.sat import Clauses
from tromino.solving.search import GaveUpError

_SHRINK_EFFORT = 100
_SHRINK_WISHES = 60


class Wishes:
    def __init__(self, clauses: Clauses) -> None:
        self._clauses = clauses
        self.lost = 0  # proved: every solution loses at least so many
        self._asked: list[int] = []
        self._waiting: list[int] = []  # asked once the others hold, which keeps the cores small
        self._weaker: dict[int, Iterator[int]] = {}

    def add(self, first: Sequence[int], later: Sequence[int]) -> None:
        self._asked += first
        self._waiting += later

    def settle(self, effort: int | None) -> None:
        """Find a model that loses no more than `lost`. May give up, and then be called again."""
        while True:
            if not self._holds(self._asked, effort):
                self._relax(self._shrunk(self._clauses.core()))
            elif self._waiting:
                self._ask_all()
            else:
                return

    def concede(self) -> None:
        """Take it as proved, by other means, that one more wish is lost."""
        self._ask_all()
        self._relax(self._asked)

    def model(self, preferred: Sequence[int], effort: int) -> list[int]:
        """After `settle`: a best model, in which the preferred literals hold where that is easy."""
        found = self._clauses.model()
        preferred = list(preferred)
        with suppress(GaveUpError):
            while preferred and not self._holds(self._asked + preferred, effort):
                core = set(self._clauses.core())
                preferred.remove(next(literal for literal in preferred[::-1] if literal in core))
            if preferred:
                found = self._clauses.model()
        return found

    def _ask_all(self) -> None:
        self._asked, self._waiting = self._asked + self._waiting, []

    def _holds(self, wishes: Sequence[int], effort: int | None) -> bool:
        self._clauses.clock.tick()
        return self._clauses.solve(effort, wishes)

    def _shrunk(self, core: list[int]) -> list[int]:
        for wish in core[:_SHRINK_WISHES]:
            with suppress(GaveUpError):
                rest = [other for other in core if other != wish]
                if 0 < len(rest) < len(core) and not self._holds(rest, _SHRINK_EFFORT):
                    core = self._clauses.core()
        return core

    def _relax(self, core: list[int]) -> None:
        self.lost += 1
        members = set(core)
        self._asked = [wish for wish in self._asked if wish not in members]
        series = [self._weaker.pop(wish) for wish in core if wish in self._weaker]
        for allowances in [*series, self._allowances(core)]:
            if wish := next(allowances, 0):
                self._weaker[wish] = allowances
                self._waiting.append(wish)

    def _allowances(self, core: list[int]) -> Iterator[int]:
        """The wishes that at most 1, 2, ... of a core are lost: a counter, built as needed."""
        fewer: list[int] = []
        for most in range(len(core)):
            # over[i]: more than `most` of the wishes up to i are lost
            over = [self._clauses.variable() for _wish in core]
            for i in range(most, len(core)):
                if most == 0:
                    self._clauses.require_any([core[i], over[i]])
                else:
                    self._clauses.require_any([core[i], over[i], -fewer[i - 1]])
                if i > most:
                    self._clauses.require_any([-over[i - 1], over[i]])
            fewer = over
            if most > 0:
                yield -over[-1]
