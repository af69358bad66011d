"""An edit that passes a column for a row is no fix, though it may pass every case.

On a 4×4 board only the first call has calls that matter, and its top and its left are both 0.
"""

import re

from tromino.debugging.inferring.roles import Roles
from tromino.debugging.locating.fixes.places import with_splices
from tromino.programs.listings import Listing, Term
from tromino.programs.program import Edit


def mixes_axes(edit: Edit, listing: Listing, function: str, roles: Roles) -> bool:
    """In an argument that it changes, of a call that `function` makes of itself."""
    rows, cols = {roles.shape.top.name}, {roles.shape.left.name}
    if roles.taken:
        rows, cols = rows | {roles.taken.row}, cols | {roles.taken.col}
    foreign = {**dict.fromkeys(rows, cols), **dict.fromkeys(cols, rows)}
    for statement in (s for s in listing.at(edit.line) if s.routine.name == function):
        for call in statement.calls_to(function):
            for parameter, argument in zip(statement.routine.parameters, call.parts, strict=False):
                if _new_names(argument, edit) & foreign.get(parameter.text, set()):
                    return True
    return False


def _new_names(argument: Term, edit: Edit) -> set[str]:
    """Those that the edit brings into it."""
    within = [s for s in edit.splices if argument.start <= s.start and s.end <= argument.end]
    return set(re.findall(r"\w+", with_splices(argument, within))) - argument.names
