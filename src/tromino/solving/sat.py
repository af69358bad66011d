"""Clauses, and the SAT solver behind them. No other module speaks to the solver.

The engine is Gluecard. It states "at most one piece on this cell" natively, it reports cores,
and it keeps what it has learnt when it is interrupted. So it runs from one of its restarts to the
next, and a time limit or Ctrl-C needs neither a thread nor a child process.

A variable is a number from 1. A *literal* is a variable, or its negative for "not".
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import Self

from pysat.solvers import Gluecard4

from tromino.clock import Clock
from tromino.solving.search import GaveUpError

_LISTED = 5  # literals, for which listing the wrong counts is shorter than counting

Term = tuple[int, int]
"""A literal, and the amount that it adds to a sum if it is true."""


class Clauses:
    """A SAT solver that minds a clock. Use it in a `with`: each one reserves over 4 MB."""

    def __init__(self, clock: Clock, reserved: int = 0) -> None:
        """The first `reserved` variables are the caller's own: `variable` gives the later ones."""
        self.clock = clock
        self._solver = Gluecard4()
        # With this set for good, it returns at each restart. Its own budget of conflicts would be
        # plainer, but python-sat 1.9 mostly ignores that on Windows and in a browser.
        self._solver.interrupt()
        self._spare = itertools.count(reserved + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._solver.delete()

    def variable(self) -> int:
        return next(self._spare)

    def require_any(self, literals: list[int]) -> None:
        self._solver.add_clause(literals)

    def require_at_most_one(self, literals: list[int]) -> None:
        if len(literals) > 1:
            self._solver.add_atmost(literals, 1)

    def require_one(self, literals: list[int]) -> None:
        self.require_any(literals)
        self.require_at_most_one(literals)

    def require_count(self, literals: list[int], remainder: int) -> None:
        """Demand that the number of true literals is `remainder` mod 3."""
        if len(literals) <= _LISTED:
            self._forbid_wrong_counts(literals, remainder)
            return
        total = self.sum_mod_3(0, [(literal, 1) for literal in literals])
        self.require_any([-total[(remainder + 1) % 3]])
        self.require_any([-total[(remainder + 2) % 3]])

    def _forbid_wrong_counts(self, literals: list[int], remainder: int) -> None:
        for signs in itertools.product((1, -1), repeat=len(literals)):
            if signs.count(1) % 3 != remainder % 3:
                self.require_any([-sign * x for sign, x in zip(signs, literals, strict=True)])

    def sum_mod_3(self, start: int, terms: Iterable[Term]) -> list[int]:
        """Three variables, of which number k must be true if `start` and the terms sum to k mod 3.

        Nothing makes the other two false, so only forbidding one of them says anything.
        """
        total = [self.variable() for _ in range(3)]
        self.require_any([total[start % 3]])
        for literal, amount in terms:
            after = [self.variable() for _ in range(3)]
            for k in range(3):
                self.require_any([-total[k], literal, after[k]])
                self.require_any([-total[k], -literal, after[(k + amount) % 3]])
            total = after
        return total

    def any_of(self, literals: list[int]) -> int:
        """A literal that is true just when one of these is."""
        if len(literals) == 1:
            return literals[0]
        return self.variable_for_any(literals)

    def variable_for_any(self, literals: list[int]) -> int:
        """As `any_of`, but always a new variable."""
        some = self.variable()
        self.require_any([-some, *literals])
        for literal in literals:
            self.require_any([-literal, some])
        return some

    def try_first(self, literals: list[int]) -> None:
        """Have the search start with these literals true."""
        self._solver.set_phases(literals)

    def solve(self, effort: int | None, assumptions: Sequence[int] = ()) -> bool:
        """Can the clauses and the assumptions all hold? Gives up after `effort` conflicts."""
        before = self._conflicts()
        while effort is None or self._conflicts() - before < effort:
            # Without `expect_interrupt`, python-sat takes over Ctrl-C and leaves the solver broken.
            answer = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return bool(answer)
            self.clock.tick()
        raise GaveUpError

    def _conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def model(self) -> list[int]:
        """After a yes from `solve`: the true literal of each variable, in order."""
        literals: list[int] = self._solver.get_model()
        return literals

    def core(self) -> list[int]:
        """After a no from `solve`: some of its assumptions that cannot all hold."""
        return self._solver.get_core() or []
