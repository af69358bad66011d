"""Clauses, and the SAT solver behind them.

The engine is Gluecard. It states "at most one piece on this cell" natively, it reports cores,
and it keeps what it has learnt when a budget of conflicts runs out. So it runs in short slices,
and a time limit or Ctrl-C needs neither a thread nor a child process.
"""

import itertools
from collections.abc import Sequence
from typing import Self

from pysat.solvers import Gluecard4

from tromino.clock import Clock
from tromino.solving.search import GaveUpError

_SLICE = 2000  # conflicts between two looks at the clock
_SLICE_WORK = 3 * 10**7  # conflicts times variables: in a larger formula each conflict takes longer
_LISTED = 5  # literals, for which listing the wrong counts is shorter than counting


class Clauses:
    """A SAT solver that minds a clock. Use it in a `with`: each one reserves over 4 MB."""

    def __init__(self, clock: Clock, reserved: int = 0) -> None:
        self._clock = clock
        self._solver = Gluecard4()
        self._spare = itertools.count(reserved + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._solver.delete()

    def variable(self) -> int:
        return next(self._spare)

    def require_any(self, literals: list[int]) -> None:
        self._solver.add_clause(literals)

    def require_one(self, literals: list[int]) -> None:
        self._solver.add_clause(literals)
        self._solver.add_atmost(literals, 1)

    def require_count(self, literals: list[int], remainder: int) -> None:
        """Demand that the number of true literals is `remainder` mod 3."""
        add = self._solver.add_clause
        if len(literals) <= _LISTED:
            for signs in itertools.product((1, -1), repeat=len(literals)):
                if (signs.count(1) - remainder) % 3:
                    add([-sign * literal for sign, literal in zip(signs, literals, strict=True)])
            return
        total = [self.variable() for _ in range(3)]  # total[k]: the count so far is k mod 3
        add([total[0]])
        for literal in literals:
            after = [self.variable() for _ in range(3)]
            for k in range(3):
                add([-total[k], literal, after[k]])
                add([-total[k], -literal, after[(k + 1) % 3]])
            total = after
        add([-total[(remainder + 1) % 3]])
        add([-total[(remainder + 2) % 3]])

    def any_of(self, literals: list[int]) -> int:
        """A literal that is true just when one of these is."""
        if len(literals) == 1:
            return literals[0]
        some = self.variable()
        self._solver.add_clause([-some, *literals])
        for literal in literals:
            self._solver.add_clause([-literal, some])
        return some

    def solve(self, effort: int | None, assumptions: Sequence[int] = ()) -> bool:
        return solve_in_slices(self._solver, self._clock, effort, assumptions)

    def true_literals(self) -> set[int]:
        return set(self._solver.get_model())


def solve_in_slices(
    solver: Gluecard4, clock: Clock, effort: int | None, assumptions: Sequence[int] = ()
) -> bool:
    """Is the formula satisfiable? Raises GaveUpError after `effort` conflicts."""
    spent, most = 0, min(_SLICE, 1 + _SLICE_WORK // max(solver.nof_vars(), 1))
    while effort is None or spent < effort:
        budget = most if effort is None else min(most, effort - spent)
        solver.conf_budget(budget)
        # Without `expect_interrupt`, python-sat takes over Ctrl-C and leaves the solver broken.
        if (answer := solver.solve_limited(assumptions, expect_interrupt=True)) is not None:
            return bool(answer)
        spent += budget
        clock.tick()
    raise GaveUpError
