"""Edits for typing mistakes. The run's error or the source points to each."""

import difflib
from collections.abc import Iterator

from tromino.debugging.locating.fixes.slips import edit_of
from tromino.programs.errors import Error
from tromino.programs.listings import Listing, Term
from tromino.programs.program import Edit, Splice
from tromino.programs.runs import Line


def idle_comparisons(listing: Listing) -> Iterator[Edit]:
    """Make an assignment of each statement such as `board[r][c] == number`."""
    terms = (term for s in listing.statements if s.kind == "simple" for term in s.terms)
    signs = [t.signs[0] for t in terms if t.sign == "==" and t.parts[0].kind in ("name", "element")]
    if signs:
        change = {sign: "=" for sign in signs if sign.line.file == signs[0].line.file}
        yield edit_of("idle_comparison", change)


def misspelt_names(error: Error, crashed: Line, listing: Listing) -> Iterator[Edit]:
    """Replace a name that is not defined by each of the nearest that are."""
    if error.kind != "name":
        return
    known = [routine.name for routine in listing.routines]
    known += [name for statement in listing.at(crashed) for name in statement.variables]
    uses = [term for term in _terms_in(listing, crashed) if _name_in(term) == error.name]
    for name in difflib.get_close_matches(error.name, set(known) - {error.name}) if uses else []:
        size = len(error.name.encode())
        yield _edit(
            "misspelt", crashed, uses, [Splice(t.start, t.start + size, name) for t in uses]
        )


def lost_arguments(error: Error, crashed: Line, listing: Listing) -> Iterator[Edit]:
    """Give calls that lack one argument the variable that has that parameter's name."""
    if error.kind != "arguments":
        return
    for called in dict.fromkeys(call.called for s in listing.at(crashed) for call in s.calls):
        for routine in listing.named(called):
            count = len(routine.parameters) - 1
            calls = [t for t in _terms_in(listing, crashed) if t.called == called]
            calls = [call for call in calls if 0 < len(call.parts) == count]
            for at, parameter in enumerate(routine.parameters if calls else []):
                splices = [_inserted(call, at, parameter.text) for call in calls]
                yield _edit("lost_argument", crashed, calls, splices)


def _terms_in(listing: Listing, line: Line) -> list[Term]:
    """List the expressions of the file that has this line."""
    return [term for s in listing.statements if s.line.file == line.file for term in s.walk()]


def _name_in(term: Term) -> str:
    if term.kind == "call":
        return term.text.partition("(")[0]
    return term.text if term.kind == "name" else ""


def _inserted(call: Term, at: int, argument: str) -> Splice:
    if at < len(call.parts):
        return Splice(call.parts[at].start, call.parts[at].start, f"{argument}, ")
    return Splice(call.parts[-1].end, call.parts[-1].end, f", {argument}")


def _edit(kind: str, crashed: Line, terms: list[Term], splices: list[Splice]) -> Edit:
    others = dict.fromkeys(term.line for term in terms if term.line != crashed)
    return Edit(kind, crashed, tuple(dict.fromkeys(splices)), tuple(others))
