"""A midpoint or a search that lacks its square's offset, and so works only at the top left.

Move a square down and right by one. Then a *position*, such as its top row or its middle, grows by
one, and a *length*, such as half its side, stays the same. That growth is a term's *shift*. An
index must be a position, and a position must be compared with another.
"""

from collections.abc import Iterator
from fractions import Fraction

from tromino.debugging.findings import Id
from tromino.debugging.inferring.roles import Roles
from tromino.debugging.locating.causes.evidence import Cause, Evidence
from tromino.debugging.locating.slicing import Origin
from tromino.programs.listings import Statement, Term

_POSITION, _LENGTH = Fraction(1), Fraction(0)
_COMPARISONS = "<", "<=", ">", ">=", "==", "!="


def lost_offset(evidence: Evidence) -> Cause | None:
    square, fault, layout = evidence.square, evidence.fault, evidence.traced.layout
    if not (square and fault and layout.roles) or fault.is_in_number:
        return None
    if square.row == square.col == layout.first:
        return None
    said = []
    if evidence.is_right_at_top_left():
        said.append(Id.ONLY_AT_TOP_LEFT(at=square[:2]))
    names = {"top": layout.roles.shape.top.name, "left": layout.roles.shape.left.name}
    found = _Shifts(evidence, layout.roles).lengths_for_positions()
    if lengths := sorted(found, key=lambda term: term.start):  # the first feeds the others
        said.append(Id.LACKS_OFFSET(code=lengths[0].text, line=lengths[0].line, **names))
    lines = tuple(term.line for term in lengths)
    return Cause(said[0], lines=lines, detail=said[1] if said[1:] else None) if said else None


class _Shifts:
    def __init__(self, evidence: Evidence, roles: Roles) -> None:
        self.evidence, self.known = evidence, dict[str, Fraction]()
        for shape in *roles.spares, roles.shape:
            self.known |= dict.fromkeys(shape.names, _POSITION)
            if shape.form in ("side", "exponent"):
                self.known[shape.sizes[0]] = _LENGTH
        if taken := roles.taken:
            self.known |= dict.fromkeys(taken[:2], _LENGTH if taken.is_relative else _POSITION)

    def lengths_for_positions(self) -> Iterator[Term]:
        for statement in (suspect.statement for suspect in self.evidence.suspects):
            places = (p for term in statement.walk() for p in self._positions_in(term, statement))
            for place in places:
                for where, term in self._made_at(place, statement):
                    # A lone 0 may be only a variable's first value, unless a loop starts there.
                    is_meant = term.names or where.kind == "loop"
                    if is_meant and self._shift(term, where) == _LENGTH:
                        yield term

    def _positions_in(self, term: Term, statement: Statement) -> list[Term]:
        """The parts of a term that must be positions."""
        if len(term.indices) == 2:
            is_in_a_pair = term.indices[1].kind == "number"  # such as holes[quadrant][0]
            return [] if is_in_a_pair else term.indices
        if term.sign in _COMPARISONS or term.called == "range":
            shifts = [self._shift(part, statement) for part in term.parts[:2]]
            return term.parts[:2] if _POSITION in shifts else []
        if term.called == self.evidence.recursion.name:
            pairs = zip(self.evidence.recursion.parameters, term.parts, strict=False)
            return [part for name, part in pairs if self.known.get(name.text) == _POSITION]
        return []

    def _made_at(self, place: Term, statement: Statement) -> list[Origin]:
        """A variable is wrong where it gets a value, unless it serves as a length elsewhere."""
        name = place
        while name.sign in ("+", "-") and name.parts[1].kind == "number":
            name = name.parts[0]
        sums = (term for s in statement.routine.statements for term in s.walk() if term.sign == "+")
        is_a_length = any(term.parts[1].text == name.text for term in sums)
        values = [] if is_a_length or name.text in self.known else self._values(name, statement)
        return values or [(statement, place)]

    def _values(self, name: Term, statement: Statement) -> list[Origin]:
        if name.kind != "name":
            return []
        values = self.evidence.past.values(statement, name.text)
        found = [(setter, value) for setter, value in values if name.text not in value.names]
        # Loops may share one variable, and then each has its own start.
        own = [(s, value) for s, value in found if s in (statement, *statement.enclosing())]
        return own or found

    def _shift(self, term: Term, statement: Statement, depth: int = 6) -> Fraction | None:
        """None if it cannot be told."""
        if term.kind == "number" or depth == 0:
            return _LENGTH if depth else None
        if statement.routine is self.evidence.recursion and term.text in self.known:
            return self.known[term.text]
        if term.kind == "name":
            shifts = {self._shift(v, s, depth - 1) for s, v in self._values(term, statement)}
            return shifts.pop() if len(shifts) == 1 else None
        parts = [self._shift(part, statement, depth) for part in term.parts]
        known = [shift for shift in parts if shift is not None]
        if not parts or len(known) < len(parts):
            return None
        if term.called in ("range", "int"):
            return known[0]
        if term.kind != "operation" or term.sign in _COMPARISONS:
            return None
        if term.sign in ("+", "-"):
            return known[0] + known[1] if term.sign == "+" else known[0] - known[1]
        if (term.sign, term.parts[1].text) in (("/", "2"), ("//", "2"), (">>", "1")):
            return known[0] / 2
        return None if any(known) else _LENGTH
