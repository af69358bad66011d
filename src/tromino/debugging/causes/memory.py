"""Mistakes about what a language does with a value: it shares it, copies it or makes a fraction."""

import re
from collections.abc import Iterator

from tromino.debugging.causes.evidence import Cause, Evidence
from tromino.debugging.endings import error_in
from tromino.debugging.fixes import inserting
from tromino.debugging.fixes.slips import edit_of
from tromino.language import _, printable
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
    return Cause(
        _("Make a new list for each row, at line {line}.", line=lines[0]), "", lines, edits[0]
    )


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
    message = _(
        "`{name}` is passed by value at line {line}, so a call writes on a copy of the board, "
        "which is lost when it returns. Pass it by reference, as `{sign}{name}`.",
        name=by_value[0].text,
        line=by_value[0].line,
        sign=sign,
    )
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
    message = _(
        "`{code}` at line {line} is a copy of the board or of a part, so what the call writes on "
        "it is lost. Pass the board itself, with the corner of the square.",
        code=printable(copies[0].text[:80]),
        line=copies[0].line,
    )
    return Cause(message, "copied-board", tuple(copy.line for copy in copies))


def unshared_variable(evidence: Evidence) -> Cause | None:
    """In Python, to assign to a name anywhere in a function makes it local in all of that."""
    run, listing = evidence.outcome.run, evidence.past.listing
    unbound = re.match(r"UnboundLocalError.*'(\w+)'", error_in(run.stderr))
    if not (unbound and run.lines and listing.at(run.lines[0])):
        return None
    name, crashed = unbound[1], listing.at(run.lines[0])[-1]
    setters = [s for s in crashed.routine.statements if s.changes(name)]
    is_outside = any(name in top.own for top in listing.named(""))
    # If a line above could have set it, it is meant to be local, and that line did not run.
    if not (is_outside and setters) or setters[0].start < crashed.start:
        return None
    sharing = listing.spelling.sharing.format(name=name)
    message = _(
        "Line {line} assigns to `{name}`, which makes it a local variable and not the `{name}` "
        "outside. Begin the function with `{code}`.",
        line=setters[0].line,
        name=name,
        code=sharing,
    )
    first = next(statement for statement in crashed.routine.body if statement.names)
    edit = next(inserting.before("lost_sharing", first, sharing, listing), None)
    return Cause(message, lines=(first.line,), edit=edit)


def fraction(evidence: Evidence) -> Cause | None:
    error, listing = error_in(evidence.outcome.run.stderr), evidence.past.listing
    if listing.spelling.division == "/" or not ("float" in error or "integers" in error):
        return None
    if not (fed := list(filter(_is_a_fraction, evidence.terms()))):
        return None
    message = _(
        "`{code}` at line {line} is a float, even when it comes out whole. Divide with `{sign}`.",
        code=printable(fed[0].text[:80]),
        line=fed[0].line,
        sign=listing.spelling.division,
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
