"""Mistakes in how the squares shrink: the size is not halved, or the base case is wrong."""

from collections.abc import Iterator

from tromino.debugging.findings import Id
from tromino.debugging.locating.causes.evidence import Cause, Evidence
from tromino.debugging.locating.fixes import inserting
from tromino.programs.listings import Statement
from tromino.programs.traces import Call

_SHRINKING = "/", "//", ">>", "-", "/=", "//=", ">>=", "-=", "--"


def size_not_halved(evidence: Evidence) -> Cause | None:
    found = _same_size(evidence)
    if found is None:
        return None
    call, name = found
    message = Id.SIZE_NOT_HALVED(line=call.line, name=name)
    tests = list(_tests_of(evidence, name))
    users = [s for s in evidence.recursion.statements if name in s.names and s not in tests]
    if _is_shrunk(name, users):
        return Cause(message, lines=(call.line,))
    # It is halved nowhere. The place for that is where it is first used after the base case.
    users = [s for s in users if not any(test in s.enclosing() and _stops(test) for test in tests)]
    if not users or any(target.kind == "name" for target in users[0].targets):
        return Cause(message, lines=(*(user.line for user in users[:1]), call.line))
    listing = evidence.past.listing
    text = f"{name} {listing.spelling.division}= 2{listing.spelling.end}"
    edit = next(inserting.before("lost_halving", users[0], text, listing), None)
    return Cause(message, lines=(users[0].line, call.line), edit=edit)


def _same_size(evidence: Evidence) -> tuple[Call, str] | None:
    """A call that has its caller's size, and the name of that."""
    calls, roles = evidence.trace.calls, evidence.traced.layout.roles
    step, fault = evidence.step, evidence.fault
    if roles and fault and step and step.kind == "call":
        call, name = calls[step.call], roles.shape.sizes[0]
        is_a_size = roles.shape.form in ("side", "exponent")
        if is_a_size and name in fault.wrong:
            return (
                (call, name)
                if call.numbers[name] == calls[fault.owner or 0].numbers[name]
                else None
            )
    # If no call is halved, none shows what the parameters mean. They come to be all the same.
    if not roles and evidence.trace.is_endless and len(evidence.sizes) == 1:
        name = min(evidence.sizes)
        is_steady = all(call.numbers.get(name) == evidence.traced.side for call in calls)
        if is_steady and len(calls) > 2 and calls[1].numbers == calls[2].numbers:
            return calls[1], name
    return None


def no_base_case(evidence: Evidence) -> Cause | None:
    """The size goes rightly down to 1×1, and then the work goes on."""
    found = _going_below_one(evidence)
    if found is None:
        return None
    index, name, smallest = found
    seen = Id.GOES_BELOW_ONE(call=evidence.trace.spelt(index))
    if test := next(_tests_of(evidence, name), None):
        why = Id.BASE_CASE_NEVER_HOLDS(line=test.line)
        return Cause(seen, "base-case", (test.line,), detail=why)
    listing, body = evidence.past.listing, evidence.recursion.body
    # It may have a base case in other terms, such as an exponent beside the side.
    parameters = {parameter.text for parameter in evidence.recursion.parameters}
    for test in (statement for statement in body if statement.kind == "if"):
        has_calls = evidence.recursive_calls(_first_branch(test))
        if _stops(test) or (len(test.names & parameters) == len(test.names) == 1 and not has_calls):
            return Cause(seen, "base-case")
    first = next((statement for statement in body if statement.names), body[0])
    text = listing.spelling.base_case.format(test=f"{name} == {smallest}")
    edit = next(inserting.before("lost_base_case", first, text, listing), None)
    why = Id.LACKS_BASE_CASE(line=first.line)
    return Cause(seen, "base-case", (first.line,), edit, why)


def _going_below_one(evidence: Evidence) -> tuple[int, str, int] | None:
    """A call on 1×1 that does not stop, with the name and the value of its size."""
    calls, side, fault = evidence.trace.calls, evidence.traced.side, evidence.fault
    depth = side.bit_length() - 1
    sides, exponents = [side >> level for level in range(depth + 1)], list(range(depth, -1, -1))
    callers = {call.parent for call in calls}
    indices = range(len(calls)) if fault is None else [fault.owner or 0]
    for index in indices:
        way = _way_to(index, calls)
        if len(way) != depth + 1:
            continue
        for name in calls[0].numbers:
            is_smallest = [call.numbers.get(name) for call in way] in (sides, exponents)
            if not (is_smallest and _is_a_size(name, evidence)):
                continue
            if index in callers or _fails_beyond_base_case(index, name, evidence):
                return index, name, calls[index].numbers[name]
    return None


def _is_a_size(name: str, evidence: Evidence) -> bool:
    """And not a row or a column that shrinks by chance."""
    if evidence.traced.layout.roles:
        return name in evidence.sizes
    return _is_shrunk(name, evidence.recursion.statements)


def _is_shrunk(name: str, statements: list[Statement]) -> bool:
    terms = (term for statement in statements for term in statement.walk())
    return any(term.sign in _SHRINKING and term.parts[0].text == name for term in terms)


def _fails_beyond_base_case(call: int, size: str, evidence: Evidence) -> bool:
    """Does this call crash or write wrongly in the part that divides a larger square?"""
    trace = evidence.trace
    has_crashed = trace.is_cut_short and call == trace.open_call
    if not (has_crashed or (evidence.fault and evidence.fault.cause == "wrong-write")):
        return False
    ran, tests = set(trace.calls[call].ran), list(_tests_of(evidence, size))
    return all(any(statement.line in ran for statement in _past(test, evidence)) for test in tests)


def _way_to(index: int, calls: list[Call]) -> list[Call]:
    """From the first call."""
    way = [calls[index]]
    while (parent := way[-1].parent) is not None:
        way.append(calls[parent])
    return way[::-1]


def early_base_case(evidence: Evidence) -> Cause | None:
    """A test of the size ends a call that has pieces left to lay."""
    square, roles = evidence.square, evidence.traced.layout.roles
    if square is None or roles is None or not _ends_undone(evidence, square.side):
        return None
    ran = set(evidence.trace.calls[evidence.owner or 0].ran)
    for test in _tests_of(evidence, roles.shape.sizes[0]):
        has_gone_on = any(statement.line in ran for statement in _past(test, evidence))
        # On 2×2 it is right to stop, if the base case is there to lay the piece.
        lays = any(statement.calls or statement.targets for statement in _first_branch(test))
        is_right = square.side == 2 and lays and not evidence.recursive_calls(_first_branch(test))
        if test.line in ran and not (has_gone_on or is_right):
            message = Id.BASE_CASE_TOO_EARLY(line=test.line, side=square.side)
            return Cause(message, "base-case", (test.line,))
    return None


def _ends_undone(evidence: Evidence, side: int) -> bool:
    """Does the call return with no call of its own, and at most one number where it needs more?"""
    trace, owner = evidence.trace, evidence.owner
    labels = {write.text for write in trace.writes if write.call == owner}
    if owner not in trace.returned_calls or any(call.parent == owner for call in trace.calls):
        return False
    return len(labels) < 2 if side > 2 else side == 2 and not labels


def _tests_of(evidence: Evidence, size: str) -> Iterator[Statement]:
    """The `if`s of the recursion that look only at its square, or at what is made from that."""
    roles, statements = evidence.traced.layout.roles, evidence.recursion.statements
    names = {size, *evidence.sizes}
    if roles and roles.shape.form in ("last", "beyond"):
        names |= roles.shape.names
    for term in (term for statement in statements for term in statement.terms):
        if term.kind == "assignment" and set() < term.parts[1].names <= names:
            names |= term.parts[0].names
    return (s for s in statements if s.kind == "if" and s.names and s.names <= names)


def _first_branch(test: Statement) -> list[Statement]:
    return [inner for statement in test.blocks[0] for inner in statement.with_inner()]


def _stops(test: Statement) -> bool:
    return test.blocks[0][-1].kind == "return" and len(test.blocks) == 1


def _past(test: Statement, evidence: Evidence) -> list[Statement]:
    """What runs only if this test lets the recursion go on. No line of its own is among them."""
    first = _first_branch(test)
    later = [s for s in evidence.recursion.statements if s.start >= first[-1].end]
    found = first if evidence.recursive_calls(first) else later
    return [statement for statement in found if statement.line != test.line]
