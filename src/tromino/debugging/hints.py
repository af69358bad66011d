"""What to do next: from a known cause, from how far the program has got, or from the fix's kind.

A hint from a fix says what to look for on its line, and leaves the change itself to the learner.
"""

from typing import NamedTuple

from tromino.debugging.findings import Finding, Id
from tromino.programs.listings import Listing
from tromino.programs.program import Edit
from tromino.programs.runs import Line


class Hint(NamedTuple):
    finding: Finding
    lines: tuple[Line, ...] = ()  # where to do it
    word: str = ""  # a key of `report.CAUSES`, unless the wrong step's own fits


_BY_KIND = {
    "boundary": Id.CHECK_BOUNDARY,
    "join": Id.CHECK_JOIN,
    "sign": Id.CHECK_OPERATORS,
    "constant": Id.CHECK_CONSTANTS,
    "test_of_cell": Id.CHECK_TEST_OF_CELL,
    **dict.fromkeys(["spare_one", "off_by_one", "both_axes"], Id.CHECK_OFF_BY_ONE),
    **dict.fromkeys(["exchange", "exchanged_names"], Id.CHECK_ORDER),
    **dict.fromkeys(["kindred_name", "renamed", "other_pair", "other_axis"], Id.CHECK_VARIABLES),
    **dict.fromkeys(["not_halved", "lost_halving"], Id.CHECK_HALVING),
    **dict.fromkeys(["lost_corner", "lost_term"], Id.CHECK_OFFSET),
    "search_of_square": Id.CHECK_SEARCH,
    "arguments": Id.CHECK_ARGUMENTS,
    "new_counter": Id.USE_A_COUNTER,
    "kept_number": Id.KEEP_THE_NUMBER,
    "lost_step": Id.INCREMENT_THE_COUNTER,
    "lost_base_case": Id.ADD_A_BASE_CASE,
    "lost_call": Id.ADD_A_CALL,
    "lost_helper_call": Id.ADD_A_HELPER_CALL,
    "lost_write": Id.ADD_A_WRITE,
    "lost_like": Id.COMPARE_BRANCHES,
    **dict.fromkeys(["lost_exit", "lost_return"], Id.ADD_A_RETURN),
    "lost_result": Id.KEEP_THE_RESULT,
    "jump": Id.CHECK_JUMP,
    "spare_else": Id.CHECK_ELSES,
    "too_deep": Id.CHECK_INDENT,
    "idle_comparison": Id.ASSIGN_THE_VALUE,
    "misspelt": Id.CHECK_SPELLING,
    "lost_argument": Id.ADD_AN_ARGUMENT,
    "spare_print": Id.DROP_THE_PRINT,
}
_WORDS = {"lost_base_case": "base-case", "lost_exit": "base-case", "new_counter": "reused-number"}


def hint_from(edit: Edit, listing: Listing, sizes: set[str]) -> Hint | None:
    """Advise by the kind of an edit that was run. `sizes` are the recursion's size parameters."""
    tests = [s for s in listing.at(edit.line) if s.test and s.names and s.names <= sizes]
    if any(s.test and s.test.start <= edit.splices[0].start < s.test.end for s in tests):
        return Hint(Id.CHECK_BASE_CASE(), word="base-case")
    start, end, _text = edit.splices[0]
    if edit.kind == "kindred_name" and listing.data[edit.line.file][start:end].decode() in sizes:
        return Hint(Id.CHECK_HALVING())
    said = _BY_KIND.get(edit.kind)
    return said and Hint(said(), word=_WORDS.get(edit.kind, ""))
