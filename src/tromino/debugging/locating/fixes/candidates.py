"""Which edits to try, and in which order: a small slip near the wrong step is the likeliest.

Each edit starts from a statement that could have run on the failing case, and none is in a file of
the teacher's.
"""

from collections.abc import Callable, Iterator
from functools import partial

from tromino.debugging.locating.explaining import Explanation
from tromino.debugging.locating.fixes import arguments, labels, lost, parallel, typos
from tromino.debugging.locating.fixes.branches import gaps
from tromino.debugging.locating.fixes.slips import RARITY, Slip, edits_of
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Suspect, whole
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.programs.listings import Listing, Statement
from tromino.programs.program import Edit
from tromino.programs.runs import Run

Maker = Callable[[], Iterator[Edit]]

# How many places down the list of suspects an edit becomes half as likely.
_REACH_OF_A_STEP, _REACH_WITHOUT = 6, 20
_IN_ALL_BRANCHES = 2.5  # times as rare as the same slip in one
_RAREST_IN_ALL_BRANCHES = 5
_RARITY_OF_LOST, _RARITY_OF_ARGUMENTS = 3, 4


def candidates(explanation: Explanation, traced_cases: TracedCases, most: int) -> list[Edit]:
    found: dict[object, Edit] = {}
    sources = sorted(_sources(explanation, traced_cases), key=lambda source: source[0])
    for edit in (edit for _rarity, source in sources for edit in source()):
        if len(found) == most:
            break
        if edit.line.file not in traced_cases.program.source.given:
            found.setdefault((edit.line.file, frozenset(edit.splices)), edit)
    return list(found.values())


def _sources(explanation: Explanation, traced_cases: TracedCases) -> Iterator[tuple[float, Maker]]:
    """List each kind of edit at each place, with how rarely it is the right one."""
    listing, step = traced_cases.program.listing, explanation.suspect_step
    yield 0, partial(_typos, explanation.failed.run, listing)
    yield 0, partial(_called_for, explanation, traced_cases)
    yield _RARITY_OF_ARGUMENTS, partial(_right_arguments, explanation, traced_cases)
    reach = _REACH_OF_A_STEP if step else _REACH_WITHOUT
    for rank, suspect in enumerate([*explanation.suspects, *whole(explanation.others)]):
        distance, statement = 1 + rank / reach, suspect.statement
        yield _RARITY_OF_LOST * distance, partial(_of_whole, statement, explanation)
        for slip, rarity in RARITY.items():
            yield rarity * distance, partial(_in_wrong_terms, suspect, slip, listing)
            if rarity <= _RAREST_IN_ALL_BRANCHES:
                source = partial(parallel.in_all_branches, statement, slip, listing.spelling)
                yield rarity * _IN_ALL_BRANCHES * distance, source


def _typos(run: Run, listing: Listing) -> Iterator[Edit]:
    yield from typos.idle_comparisons(listing)
    if run.error and run.lines:
        yield from typos.misspelt_names(run.error, run.lines[0], listing)
        yield from typos.lost_arguments(run.error, run.lines[0], listing)


def _called_for(explanation: Explanation, traced_cases: TracedCases) -> Iterator[Edit]:
    """Yield the edits that the way in which the program fails points to."""
    past, step, suspects = explanation.past, explanation.suspect_step, explanation.suspects
    listing, failed = past.listing, explanation.failed
    if explanation.cause and explanation.cause.edit:
        yield explanation.cause.edit
    if not past.recursion:
        return
    if explanation.may_be_the_labels:
        results = (edit for s in past.recursion[0].statements for edit in lost.lost_results(s))
        yield from (edit._replace(needs_own_build=True) for edit in results)  # before a new counter
        yield from labels.own_numbers(past)
    for gap in gaps(past.within):
        yield from lost.like_its_fellows(gap, suspects[0].names if suspects else set(), listing)
    if step and step.is_in_number:  # and so its cells are right
        steps = [
            edit
            for statement in [*(suspect.statement for suspect in suspects), *explanation.others]
            for edit in lost.lost_steps(statement, listing, anywhere=False)
            if statement.routine in past.recursion
        ]
        yield from sorted(steps, key=_is_a_new_statement)
    if step and step.cause == "missed-quadrant" and (purpose := _purpose(step, explanation)):
        nearby = (statement for line in step.lines for statement in listing.at(line))
        for near in [*(suspect.statement for suspect in suspects[:1]), *nearby]:
            yield from arguments.lost_call(near, purpose, traced_cases.layout, listing)
    if not failed.is_finished or (step and step.cause == "base-case"):
        yield from lost.lost_base_cases(past.recursion[0], explanation.sizes, listing)


def _purpose(step: Fault, explanation: Explanation) -> arguments.Purpose | None:
    """Tell what the call that is wrong or missing should be for."""
    traced = explanation.traced
    square = traced.square_of(step.owner)
    if not (square and step.square):
        return None
    corner = square.corner_of(step.square[:2])
    taken = traced.layout.taken(traced.trace.calls[step.owner or 0].numbers)
    return arguments.Purpose(corner, taken and square.corner_of(taken) == corner)


def _right_arguments(explanation: Explanation, traced_cases: TracedCases) -> Iterator[Edit]:
    layout, cause = traced_cases.layout, explanation.cause
    if not (layout.roles and explanation.past.recursion):
        return
    if cause and cause.taken:
        layout = layout._replace(roles=layout.roles._replace(taken=cause.taken))
    traces = [explanation.traced.trace, *map(traced_cases.trace, traced_cases.telling)]
    yield from arguments.right_arguments(explanation.past.recursion[0], traces, layout)
    step, listing = explanation.suspect_step, explanation.past.listing
    if step and step.cause == "wrong-call" and (purpose := _purpose(step, explanation)):
        # Of two calls on one quadrant, the lower is likelier to be the copy.
        lines = sorted(step.lines, reverse=True)
        for statement in (s for line in lines for s in listing.at(line)):
            yield from arguments.right_call(statement, purpose, layout)


def _is_a_new_statement(edit: Edit) -> bool:
    return any(splice.start == splice.end for splice in edit.splices)


def _in_wrong_terms(suspect: Suspect, slip: Slip, listing: Listing) -> Iterator[Edit]:
    """Leave out the edits that touch only terms of the statement which were right."""
    statement, terms = suspect
    for edit in edits_of(statement, slip, listing.spelling):
        is_elsewhere = not statement.start <= edit.splices[0].start < statement.end
        if is_elsewhere or any(
            s.start < t.end and t.start < s.end for s in edit.splices for t in terms
        ):
            yield edit


def _of_whole(statement: Statement, explanation: Explanation) -> Iterator[Edit]:
    step, listing = explanation.suspect_step, explanation.past.listing
    if (step is None or step.is_in_number) and statement.routine in explanation.past.recursion:
        yield from lost.lost_steps(statement, listing)
    lacks_a_write = step is not None and step.cause == "missed-write"
    is_plain = not statement.blocks and (bool(statement.calls) or not lacks_a_write)
    if explanation.leaves_cells and is_plain:
        yield from lost.lost_calls(statement, listing)
    if lacks_a_write:
        yield from lost.lost_writes(statement, listing)
    yield from lost.lost_jumps(statement, listing)
    yield from lost.misplaced(statement, listing)
    yield from lost.spare_elses(statement, listing)
