"""Why a step is wrong, for the mistakes that people really make.

Each function in this folder looks for one mistake. It speaks only if the trace shows that mistake
at work and the listing bears it out, since a wrong reason is worse than none.
"""

from tromino.debugging.locating.causes import (
    counters,
    holes,
    loops,
    memory,
    numbers,
    offsets,
    sizes,
)
from tromino.debugging.locating.causes.evidence import Cause, Evidence

# One mistake can look like a later one: a base case that comes too early repeats a number too.
_FINDERS = [
    memory.shared_rows,
    memory.copied_board,
    memory.fraction,
    memory.unshared_variable,
    sizes.size_not_halved,
    sizes.no_base_case,
    sizes.early_base_case,
    holes.two_holes,
    holes.hole_not_passed,
    holes.hole_passed_to_all,
    loops.endless_loop,
    counters.counter_moved_on,
    counters.counter_set_anew,
    counters.counter_not_moved,
    numbers.size_as_number,
    numbers.number_by_value,
    counters.number_is_empty,
    offsets.lost_offset,
]


def cause_of(evidence: Evidence) -> Cause | None:
    return next(filter(None, (find(evidence) for find in _FINDERS)), None)
