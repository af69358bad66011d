"""Which edits to try, and in which order: a small slip near the wrong step is the likeliest."""

from collections.abc import Iterator

from tromino.debugging.locating.explaining import Explanation
from tromino.debugging.locating.fixes import lost
from tromino.debugging.locating.fixes.slips import (
    CORNER_SLIPS,
    FIRST_SLIPS,
    LARGER_SLIPS,
    SIGN_SLIPS,
    WORD_SLIPS,
    edits_of,
)
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Suspect, whole
from tromino.programs.listings import Listing, Statement
from tromino.programs.program import Edit, Program

_FIRST, _NEAR = 2, 10  # so many suspects


def candidates(explanation: Explanation, program: Program, most: int) -> list[Edit]:
    """None is in a file of the teacher's."""
    found: dict[object, Edit] = {}
    for edit in _in_order(explanation, program.listing):
        if len(found) == most:
            break
        if edit.line.file not in program.source.given:
            found.setdefault((edit.line.file, edit.splices), edit)
    return list(found.values())


def _in_order(explanation: Explanation, listing: Listing) -> Iterator[Edit]:
    """An edit may come more than once."""
    suspects, others = explanation.suspects, whole(explanation.others)
    for gap in explanation.gaps:
        names = suspects[0].statement.names if suspects else set()
        yield from lost.like_its_fellows(gap, names, listing)
    first, near = suspects[:_FIRST], suspects[:_NEAR]
    if explanation.fault and explanation.fault.is_in_number:  # and so its cells are right
        steps = [edit for suspect in near for edit in lost.lost_steps(suspect.statement, listing)]
        yield from sorted(steps, key=_is_a_new_statement)
    rounds = [
        (suspects, FIRST_SLIPS),
        (first, SIGN_SLIPS + WORD_SLIPS),
        (near, SIGN_SLIPS),
        # With no wrong step, no suspect stands out.
        (first if explanation.suspect_step else [], CORNER_SLIPS + LARGER_SLIPS),
        (near, WORD_SLIPS),
        (near, CORNER_SLIPS),
        (others, FIRST_SLIPS),
        (suspects + others, SIGN_SLIPS),
        (suspects, WORD_SLIPS + CORNER_SLIPS + LARGER_SLIPS),
        (others, WORD_SLIPS),
    ]
    for group, slips in rounds:
        for suspect in group:
            edits = edits_of(suspect.statement, slips, listing.spelling)
            yield from (edit for edit in edits if _matters(edit, suspect))
            if set(WORD_SLIPS) <= set(slips):  # a lost statement is about as likely as those
                yield from _of_whole(suspect.statement, explanation.suspect_step, listing)


def _is_a_new_statement(edit: Edit) -> bool:
    return any(splice.start == splice.end for splice in edit.splices)


def _matters(edit: Edit, suspect: Suspect) -> bool:
    """Not if it is only in a term of the statement that was right."""
    if not suspect.statement.start <= edit.splices[0].start < suspect.statement.end:
        return True
    return any(s.start < t.end and t.start < s.end for s in edit.splices for t in suspect.terms)


def _of_whole(statement: Statement, step: Fault | None, listing: Listing) -> Iterator[Edit]:
    if step is None or step.is_in_number:
        yield from lost.lost_steps(statement, listing)
    elif step.cause == "missed-quadrant":
        yield from lost.lost_calls(statement, listing)
    elif step.cause == "missed-write":
        yield from lost.lost_writes(statement, listing)
    yield from lost.lost_jumps(statement, listing)
    yield from lost.misplaced(statement, listing)
