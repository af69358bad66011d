"""Mistakes about what a language does with a value: it shares it, copies it or makes a fraction."""

from collections.abc import Iterator

from tromino.debugging.findings import Id
from tromino.debugging.locating.causes.evidence import Cause, Evidence
from tromino.debugging.locating.fixes import inserting
from tromino.debugging.locating.fixes.slips import edit_of
from tromino.programs.listings import NUMBER, Listing, Term
from tromino.programs.program import Edit

_PIECE_AND_HOLE = 4  # cells, which is all that any one copy gets


def shared_rows(evidence: Evidence) -> Cause | None:
    if not (evidence.fault and evidence.fault.cause == "shared-rows"):
        return None
    edits = tuple(_own_rows(evidence.past.listing))
    lines = tuple(edit.line for edit in edits)
    if not edits:
        return None
    return Cause(Id.MAKE_OWN_ROWS(line=lines[0]), "", lines, edits[0])


def _own_rows(listing: Listing) -> Iterator[Edit]:
    """For [[0] * n] * n, and for one row that is appended again and again."""
    for term in (term for statement in listing.statements for term in statement.walk()):
        first = term.parts[0] if term.parts else None
        if first and term.sign == "*" and first.kind == "items" and len(first.parts) == 1:
            row, count = first.parts[0], term.parts[1]
            if row.type != NUMBER and (row.parts or row.kind == "name"):
                fresh = f"list({row.text})" if row.kind == "name" else row.text
                rows = listing.spelling.rows.format(row=fresh, count=count.text)
                yield edit_of("own_rows", {term: rows})
        elif first and term.called == "append" and first.kind == "name" and first.type != NUMBER:
            yield edit_of("own_rows", {first: f"list({first.text})"})


def copied_board(evidence: Evidence) -> Cause | None:
    """The calls write on copies, and no call gives its copy back."""
    trace, fault = evidence.trace, evidence.fault
    is_lost = len(trace.written) <= _PIECE_AND_HOLE or (fault and fault.cause == "wrong-output")
    is_given_back = any(
        call.parent for call in evidence.recursive_calls(evidence.recursion.statements)
    )
    if not (trace.is_copied and is_lost) or is_given_back:
        return None
    return _passed_by_value(evidence) or _passed_a_copy(evidence)


def _passed_by_value(evidence: Evidence) -> Cause | None:
    parameters = (p for routine in evidence.past.recursion for p in routine.parameters)
    by_value = [parameter for parameter in parameters if parameter.type.endswith("[]")]
    if not by_value:
        return None
    sign = evidence.past.listing.spelling.by_reference
    message = Id.BOARD_BY_VALUE(name=by_value[0].text, line=by_value[0].line, sign=sign)
    edit = edit_of(
        "by_reference", {p: sign + p.text for p in by_value if p.line.file == by_value[0].line.file}
    )
    return Cause(message, "copied-board", (by_value[0].line,), edit)


def _passed_a_copy(evidence: Evidence) -> Cause | None:
    statements = evidence.past.listing.statements
    boards = {t.array.text for s in evidence.statements() for t in s.targets if len(t.indices) == 2}
    given = [
        (s, p) for s in statements for call in evidence.recursive_calls([s]) for p in call.parts
    ]
    copies = [
        term
        for _statement, term in evidence.past.origins(given)
        if term.parts and term.type != NUMBER and term.names & boards
    ]
    if not copies:
        return None
    message = Id.BOARD_COPIED(code=copies[0].text, line=copies[0].line)
    return Cause(message, "copied-board", tuple(copy.line for copy in copies))


def unshared_variable(evidence: Evidence) -> Cause | None:
    """In Python, to assign to a name anywhere in a function makes it local in all of that."""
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
    message = Id.LACKS_GLOBAL(line=setters[0].line, name=name, code=sharing)
    first = next(statement for statement in crashed.routine.body if statement.names)
    edit = next(inserting.before("lost_sharing", first, sharing, listing), None)
    return Cause(message, lines=(first.line,), edit=edit)


def fraction(evidence: Evidence) -> Cause | None:
    listing = evidence.past.listing
    if evidence.outcome.run.error_kind != "fraction":
        return None
    if not (fed := list(filter(_is_a_fraction, evidence.terms()))):
        return None
    message = Id.DIVIDES_TO_FLOAT(
        code=fed[0].text, line=fed[0].line, sign=listing.spelling.division
    )
    # Who writes one `/` writes them all so.
    everywhere = (term for statement in evidence.statements() for term in statement.walk())
    signs = [t.signs[0] for t in (*fed, *filter(_is_a_fraction, everywhere))]
    change = {s: s.text.replace("/", "//") for s in signs if s.line.file == fed[0].line.file}
    return Cause(message, lines=(fed[0].line,), edit=edit_of("whole_division", change))


def _is_a_fraction(term: Term) -> bool:
    outer = term.parent
    while outer and outer.called not in ("int", "floor", "ceil", "round"):
        outer = outer.parent
    return term.sign in ("/", "/=") and outer is None
