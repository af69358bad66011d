"""What a cause is looked for in, and what is found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tromino.classic.steps import Square
from tromino.debugging.findings import Finding
from tromino.debugging.inferring.layout import TracedCase
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Past, Suspect
from tromino.debugging.outcomes import Outcome
from tromino.programs.listings import Routine, Statement, Term
from tromino.programs.program import Edit
from tromino.programs.runs import Line
from tromino.programs.traces import Step, Trace


class Cause(NamedTuple):
    finding: Finding
    word: str = ""  # a key of `report.CAUSES`, unless the step's own fits
    lines: tuple[Line, ...] = ()  # that are more suspect than the step's own
    edit: Edit | None = None  # that would mend it, if no usual slip does
    detail: Finding | None = None  # that is said after it


@dataclass
class Evidence:
    outcome: Outcome
    traced: TracedCase  # its trace has calls
    fault: Fault | None
    past: Past
    suspects: list[Suspect]
    is_right_at_top_left: Callable[[], bool]  # on the other cases too

    @property
    def trace(self) -> Trace:
        return self.traced.trace

    @property
    def recursion(self) -> Routine:
        return self.past.recursion[0]

    @property
    def step(self) -> Step | None:
        return self.trace.steps[self.fault.step] if self.fault and self.fault.is_in_trace else None

    @property
    def owner(self) -> int | None:
        """The call that made the wrong step."""
        return self.fault.owner if self.fault else None

    @property
    def square(self) -> Square | None:
        """The owner's."""
        return self.traced.square_of(self.owner)

    @property
    def sizes(self) -> set[str]:
        """The parameters that tell how large a square is."""
        if roles := self.traced.layout.roles:
            return {name for shape in (roles.shape, *roles.spares) for name in shape.sizes}
        first = self.trace.calls[0].numbers
        return {name for name, value in first.items() if value == self.traced.side}

    def statements(self) -> Iterator[Statement]:
        """Of the recursion and its helpers."""
        return (statement for routine in self.past.recursion for statement in routine.statements)

    def recursive_calls(self, statements: list[Statement]) -> list[Term]:
        return [call for s in statements for call in s.calls_to(self.recursion.name)]

    def terms(self) -> Iterator[Term]:
        """That fed the wrong step."""
        return (part for suspect in self.suspects for term in suspect.terms for part in term.walk())
