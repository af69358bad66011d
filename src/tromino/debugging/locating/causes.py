"""The few mistakes that a small edit cannot express, or that it would not explain.

Each function looks for one. It speaks only if the trace shows that mistake at work and the source
bears it out, since a wrong reason is worse than none.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from tromino.debugging.findings import Finding, Id
from tromino.debugging.inferring.layout import TracedCase
from tromino.debugging.inferring.roles import Taken, holds
from tromino.debugging.locating.fixes import inserting
from tromino.debugging.locating.fixes.slips import edit_of
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Past, Suspect
from tromino.debugging.outcomes import Outcome
from tromino.programs.listings import NUMBER, Listing, Statement, Term
from tromino.programs.program import Edit
from tromino.programs.runs import Line
from tromino.programs.traces import Trace

_PIECE_AND_HOLE = 4  # cells, which is all that any one copy of the board gets
_SCANF = re.compile(r"[fs]?scanf(_s)?")
_FORMAT_OF_NUMBERS = re.compile(r'"([^%]|%[lh]*[diu])+"')


class Cause(NamedTuple):
    finding: Finding
    lines: tuple[Line, ...]  # that are more suspect than the wrong step's own
    word: str = ""  # a key of `report.CAUSES`, unless the wrong step's own fits
    edit: Edit | None = None  # that would fix it
    taken: Taken | None = None  # the parameters that were meant to carry the taken cell


class Evidence(NamedTuple):
    outcome: Outcome
    traced: TracedCase  # its trace has calls
    fault: Fault | None
    past: Past
    suspects: list[Suspect]

    def statements(self) -> list[Statement]:
        """List the statements of the recursion and its helpers."""
        return [statement for routine in self.past.recursion for statement in routine.statements]

    def recursive_calls(self, statements: list[Statement]) -> list[Term]:
        return [call for s in statements for call in s.calls_to(self.traced.trace.function)]

    def terms(self) -> list[Term]:
        """List the expressions that fed the wrong step."""
        return [part for suspect in self.suspects for term in suspect.terms for part in term.walk()]


def cause_of(evidence: Evidence) -> Cause | None:
    finders = (
        _shared_rows,
        _copied_board,
        _fraction,
        _unshared_variable,
        _two_holes,
        _hole_passed_to_all,
        _endless_loop,
    )
    return next(filter(None, (find(evidence) for find in finders)), None)


def lost_address(listing: Listing, trace: Trace) -> Cause | None:
    """Find a missing `&` in a `scanf`, if a bad address ended the run before its first call."""
    if trace.calls or trace.run.error_kind != "index":
        return None
    calls = (call for statement in listing.statements for call in statement.calls)
    targets = (part for call in calls for part in _read_into(call))
    numbers = [t for t in targets if t.type == NUMBER and t.kind in ("name", "element")]
    if not numbers:
        return None
    line = numbers[0].line
    edit = edit_of("lost_address", {n: f"&{n.text}" for n in numbers if n.line.file == line.file})
    finding = Id.LACKS_AN_ADDRESS(line=line, name=numbers[0].text)
    return Cause(finding, (line,), edit=edit._replace(needs_own_build=True))


def _read_into(call: Term) -> list[Term]:
    """List the arguments of a `scanf` that reads only numbers. Return [] for any other call."""
    # For a string, `scanf_s` also takes a size, which needs no `&`.
    is_for_numbers = any(_FORMAT_OF_NUMBERS.fullmatch(part.text) for part in call.parts)
    return call.parts if is_for_numbers and _SCANF.fullmatch(call.called) else []


def _shared_rows(evidence: Evidence) -> Cause | None:
    """Find where one row is repeated to make the board."""
    if not (evidence.fault and evidence.fault.cause == "shared-rows"):
        return None
    edits = list(_own_rows(evidence.past.listing))
    if not edits:
        return None
    lines = tuple(edit.line for edit in edits)
    return Cause(Id.MAKE_OWN_ROWS(line=lines[0]), lines, edit=edits[0])


def _own_rows(listing: Listing) -> Iterator[Edit]:
    """Rewrite [[0] * n] * n, and the appending of one row again and again."""
    for term in (term for statement in listing.statements for term in statement.walk()):
        first = term.parts[0] if term.parts else None
        if first and term.sign == "*" and first.kind == "items" and len(first.parts) == 1:
            row = first.parts[0]
            if row.type != NUMBER and (row.parts or row.kind == "name"):
                fresh = f"list({row.text})" if row.kind == "name" else row.text
                rows = listing.spelling.rows.format(row=fresh, count=term.parts[1].text)
                yield edit_of("own_rows", {term: rows})
        elif first and term.called == "append" and first.kind == "name" and first.type != NUMBER:
            yield edit_of("own_rows", {first: f"list({first.text})"})


def _copied_board(evidence: Evidence) -> Cause | None:
    """Notice that the calls write on copies, and that no call gives its copy back."""
    trace, fault = evidence.traced.trace, evidence.fault
    is_lost = len(trace.written) <= _PIECE_AND_HOLE or (fault and fault.cause == "wrong-output")
    is_given_back = any(call.parent for call in evidence.recursive_calls(evidence.statements()))
    if not (trace.is_copied and is_lost) or is_given_back:
        return None
    return _passed_by_value(evidence) or _passed_a_copy(evidence)


def _passed_by_value(evidence: Evidence) -> Cause | None:
    parameters = (p for routine in evidence.past.recursion for p in routine.parameters)
    by_value = [parameter for parameter in parameters if parameter.type.endswith("[]")]
    sign = evidence.past.listing.spelling.by_reference
    if not (by_value and sign):
        return None
    line = by_value[0].line
    edit = edit_of("by_reference", {p: sign + p.text for p in by_value if p.line.file == line.file})
    finding = Id.BOARD_BY_VALUE(name=by_value[0].text, line=line, sign=sign)
    return Cause(finding, (line,), "copied-board", edit._replace(needs_own_build=True))


def _passed_a_copy(evidence: Evidence) -> Cause | None:
    statements = evidence.statements()
    boards = {t.array.text for s in statements for t in s.targets if len(t.indices) == 2}
    arguments = [
        (statement, argument)
        for statement in evidence.past.listing.statements
        for call in evidence.recursive_calls([statement])
        for argument in call.parts
    ]
    copies = [
        term
        for _statement, term in evidence.past.origins(arguments)
        if term.parts and term.type != NUMBER and term.names & boards
    ]
    if not copies:
        return None
    finding = Id.BOARD_COPIED(code=copies[0].text, line=copies[0].line)
    return Cause(finding, tuple(copy.line for copy in copies), "copied-board")


def _fraction(evidence: Evidence) -> Cause | None:
    """Find the `/` that made a float where a whole number was needed."""
    if evidence.outcome.run.error_kind != "fraction":
        return None
    if not (fed := list(filter(_is_a_fraction, evidence.terms()))):
        return None
    line, division = fed[0].line, evidence.past.listing.spelling.division
    # Who writes one `/` writes them all so.
    everywhere = (term for statement in evidence.statements() for term in statement.walk())
    signs = [term.signs[0] for term in (*fed, *filter(_is_a_fraction, everywhere))]
    change = {s: s.text.replace("/", division) for s in signs if s.line.file == line.file}
    finding = Id.DIVIDES_TO_FLOAT(code=fed[0].text, line=line, sign=division)
    return Cause(finding, (line,), edit=edit_of("whole_division", change, line))


def _is_a_fraction(term: Term) -> bool:
    outer = term.parent
    while outer and outer.called not in ("int", "floor", "ceil", "round"):
        outer = outer.parent
    return term.sign in ("/", "/=") and outer is None


def _unshared_variable(evidence: Evidence) -> Cause | None:
    """Find a variable that an assignment has made local, though it was meant to be shared."""
    run, listing = evidence.outcome.run, evidence.past.listing
    if not (run.error and run.error.kind == "local" and run.lines and listing.at(run.lines[0])):
        return None
    name, crashed = run.error.name, listing.at(run.lines[0])[-1]
    setters = [s for s in crashed.routine.statements if s.changes(name)]
    is_outside = any(name in top.own for top in listing.named(""))
    # If a line above could have set it, it is meant to be local, and that line did not run.
    if not (is_outside and setters) or setters[0].start < crashed.start:
        return None
    sharing = listing.spelling.sharing.format(name=name)
    first = next((s for s in crashed.routine.body if s.names), crashed.routine.body[0])
    edit = next(inserting.before("lost_sharing", first, sharing, listing), None)
    finding = Id.LACKS_GLOBAL(line=setters[0].line, name=name, code=sharing)
    return Cause(finding, (first.line,), edit=edit)


def _two_holes(evidence: Evidence) -> Cause | None:
    """Notice that the marked cell is not the one that the first call gets."""
    trace, layout, side, _hole, _is_seen = evidence.traced
    mark, taken = layout.mark(trace, side), layout.taken_at_first(trace)
    parameters = layout.roles.taken if layout.roles else None
    if not (evidence.fault and mark and taken and parameters) or mark == taken:
        return None
    first = trace.calls[0]
    names = list(first.numbers)
    if names.index(parameters.row) > names.index(parameters.col):
        return None  # the call may be right, and the indices of each write swapped
    marking = [statement.line for statement in evidence.past.outside if statement.writes_a_cell]
    finding = Id.TWO_HOLES(cell=mark, line=first.line, taken=taken)
    return Cause(finding, (first.line, *marking[:1]), "misplaced-hole")


def _hole_passed_to_all(evidence: Evidence) -> Cause | None:
    """Notice that the hole's two numbers never change, yet decide a write far from it."""
    fault, traced = evidence.fault, evidence.traced
    square = traced.square_of(fault.owner) if fault else None
    if not (fault and square) or traced.layout.passes_taken:
        return None
    written = [target for suspect in evidence.suspects for target in suspect.statement.targets]
    looks_for_it = any(len(term.indices) == 2 and term not in written for term in evidence.terms())
    is_about_a_cell = fault.cause in ("wrong-write", "missed-write")
    if looks_for_it or holds(square, traced.hole) or not is_about_a_cell:
        return None
    calls, used = traced.trace.calls, {term.text for term in evidence.terms()}
    first, line = calls[0].numbers, calls[fault.owner or 0].line
    steady = [n for n in first if n in used and all(c.numbers.get(n) == first[n] for c in calls)]
    for row, col in itertools.permutations(steady, 2):
        if (first[row], first[col]) == traced.hole:
            finding = Id.HOLE_PASSED_TO_ALL(row=row, col=col)
            taken = Taken(row, col, traced.layout.first)
            return Cause(finding, (line,), "wrong-call", taken=taken)
    return None


def _endless_loop(evidence: Evidence) -> Cause | None:
    """Find the loop in which it was stopped, unless that makes calls, which may be too many."""
    is_stopped_within = evidence.outcome.kind == "timeout" and evidence.traced.trace.is_cut_short
    if evidence.fault or not (is_stopped_within and evidence.suspects):
        return None
    last = evidence.suspects[0].statement
    loops = [statement for statement in (last, *last.enclosing()) if statement.kind == "loop"]
    if not loops or evidence.recursive_calls(list(loops[0].with_inner())):
        return None
    lines = tuple(loop.line for loop in loops)
    return Cause(Id.ENDLESS_LOOP(line=lines[0]), lines)
