"""Which statements could have caused a step: those that gave it its values, or let it run.

This is a backward slice, kept to the statements that ran before the step. The nearest come first.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tromino.programs.listings import Listing, Routine, Statement, Term
from tromino.programs.runs import Line

_UNSEEN = "declaration", "return", "jump", "nothing", "other"  # that not every trace has lines for


Origin = tuple[Statement, Term]
"""A term from which a value came."""


class Suspect(NamedTuple):
    statement: Statement
    terms: list[Term]  # those of its terms that matter

    @property
    def names(self) -> set[str]:
        return {name for term in self.terms for name in term.names}

    def covers(self, other: "Suspect") -> bool:
        """A step's own statement is looked at only for the terms that were wrong in it."""
        is_same = self.statement is other.statement
        return is_same and (self.statement.kind != "declaration" or self.terms == other.terms)

    @property
    def line(self) -> Line:
        """A statement may have several."""
        return self.terms[0].line if self.terms else self.statement.line


def whole(statements: Iterable[Statement]) -> list[Suspect]:
    return [Suspect(statement, statement.terms) for statement in statements]


class Past:
    """What had run before some step."""

    def __init__(self, listing: Listing, recursion: list[Routine], lines: list[Line]) -> None:
        """`recursion` has its helpers too. All that lies outside it is taken to have run."""
        self.listing, self.recursion = listing, recursion
        latest_first = dict.fromkeys(reversed(lines))
        on_lines = (statement for line in latest_first for statement in listing.at(line))
        seen = dict.fromkeys(s for s in on_lines if s.routine in recursion)
        for statement in (s for routine in recursion for s in routine.statements):
            if statement.kind in _UNSEEN and (statement.parent is None or statement.parent in seen):
                seen.setdefault(statement)
        self.within = list(seen)
        self.outside = [s for s in reversed(listing.statements) if s.routine not in recursion]
        self._ran = {*self.within, *self.outside}
        everything = dict.fromkeys([*self.within, *reversed(listing.statements)])
        self._changing = [s for s in everything if s.targets or s.lengthens]

    def feeding(self, *groups: list[Suspect]) -> list[Suspect]:
        """The first group and all that led to it, then the next group likewise."""
        found: list[Suspect] = []
        for group in groups:
            waiting = list(group)
            for suspect in waiting:  # which grows meanwhile
                if not any(known.covers(suspect) for known in found):
                    found.append(suspect)
                    waiting += self._feeders(suspect)
        return found

    def setters(self, statement: Statement, names: set[str]) -> Iterator[Statement]:
        """That may give these variables their values, whether they ran or not.

        The board is left out, since its cells have been checked.
        """
        routine = statement.routine
        shared = {name for name in names if name.partition(".")[0] not in routine.own}
        for other in self._changing:
            changed = {target.array.text for target in other.targets if len(target.indices) < 2}
            changed |= other.lengthens
            if other.routine is routine and _may_precede(other, statement):
                is_setter = bool(changed & names)
            else:
                is_global = not other.routine.name
                is_setter = bool(changed & (shared if is_global else shared - other.routine.own))
            # Outside, a table of steps may be wrong. All else there is the case, or a start.
            is_a_table = any(term.kind == "items" and len(term.parts) == 4 for term in other.walk())
            is_near = (other.routine in self.recursion) == (routine in self.recursion)
            if is_setter and (is_near or is_a_table):
                yield other

    def values(self, statement: Statement, name: str) -> Iterator[Origin]:
        """What a variable of this statement was set to, or what a helper was given for it."""
        for setter in self.setters(statement, {name}):
            for term in (term for term in setter.walk() if term.kind == "assignment"):
                target, value = term.parts
                if target.kind == value.kind == "items":
                    pairs = zip(target.parts, value.parts, strict=False)
                    yield from ((setter, part) for one, part in pairs if one.text == name)
                elif target.array.text == name and term.sign in ("=", "in", ""):
                    yield setter, value
        routine = statement.routine
        if routine in self.recursion[:1]:
            return
        for caller in self.within:
            for call in caller.calls_to(routine.name):
                pairs = zip(routine.parameters, call.parts, strict=False)
                yield from ((caller, part) for own, part in pairs if own.text == name)

    def origins(self, terms: list[Origin]) -> list[Origin]:
        """These terms, and those from which their values came."""
        found = list(terms)
        for statement, term in found:  # which grows meanwhile
            for name in sorted(term.names):
                found += [value for value in self.values(statement, name) if value not in found]
            for result in self._results(statement, [term]):
                found += [(result, one) for one in result.terms if (result, one) not in found]
        return found

    def _results(self, statement: Statement, terms: list[Term]) -> Iterator[Statement]:
        """The `return`s of the helpers that these terms call."""
        called = {part.called for term in terms for part in term.walk()}
        for name in sorted(called - {"", statement.routine.name}):
            for helper in self.listing.named(name):
                yield from (s for s in helper.statements if s.kind == "return" and s.terms)

    def _feeders(self, suspect: Suspect) -> Iterator[Suspect]:
        statement, routine = suspect.statement, suspect.statement.routine
        guards = whole(guard for guard in _guards(statement) if guard in self._ran)
        yield from guards[:1]
        for setter in self.setters(statement, suspect.names):
            if setter.kind == "declaration" and setter in self._ran:  # of many variables, maybe
                terms = [term for term in setter.terms if term.parts[0].text in suspect.names]
                yield from (Suspect(setter, [term]) for term in terms)
            else:
                yield from self._or_its_test(setter)
        yield from guards[1:]
        for result in self._results(statement, suspect.terms):
            yield from self._or_its_test(result)
        if routine not in self.recursion[:1]:
            ran = self.within if routine in self.recursion else self.outside
            yield from whole(s for s in ran if s.calls_to(routine.name))

    def _or_its_test(self, statement: Statement) -> list[Suspect]:
        """If it did not run, the test that kept it from running is to blame."""
        return whole([s for s in (statement, *statement.enclosing()) if s in self._ran][:1])


def _may_precede(one: Statement, other: Statement) -> bool:
    loops = {statement for statement in other.enclosing() if statement.kind == "loop"}
    return one.start <= other.start or not loops.isdisjoint(one.enclosing())


def _guards(statement: Statement) -> Iterator[Statement]:
    """The tests round a statement, and those above it that could have jumped past it."""
    yield from statement.enclosing()
    for inner in statement, *statement.enclosing():
        for above in reversed(inner.before):
            jumps = (s for s in above.with_inner() if s.kind in ("return", "jump"))
            yield from (jump.parent for jump in jumps if jump.parent)
