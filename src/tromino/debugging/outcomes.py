"""How one case went."""

from typing import Literal, NamedTuple

from tromino.checking.verdict import FullVerdict
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id, of_ending
from tromino.programs.errors import LACKS
from tromino.programs.runs import Run
from tromino.programs.traces import Trace


class Outcome(NamedTuple):
    """It is true if the case passed. One with a `doubt` was not checked, and any other failed."""

    trial: Trial
    trace: Trace  # with no calls, if the run was not traced
    verdict: FullVerdict  # on its board or, if its run ended badly, on that
    source: Literal["output", "memory", "ending"] = "output"  # of the verdict
    doubt: Finding | None = None
    is_limit: bool = False  # the doubt is explained by a limit of the program's own
    has_right_pieces: bool = False  # in memory, whatever came after
    guilty_board: int = 0  # which is wrong, from 1, if a judge's input has several

    def __bool__(self) -> bool:
        return self.verdict.valid and self.doubt is None

    @property
    def is_failure(self) -> bool:
        return not self.verdict.valid and self.doubt is None

    @property
    def run(self) -> Run:
        return self.trace.run

    @property
    def ending(self) -> Finding:
        return of_ending(self.run, self.trial.feed.seconds)

    @property
    def reasons(self) -> tuple[Finding, ...]:
        """Say why it was not checked: what was seen, and why that is no witness."""
        assert self.doubt
        if self.source == "ending" and self.is_limit and self.run.error_kind == "stack":
            return Id.CALLS_GO_DEEP(), self.doubt
        is_about_ending = self.source == "ending" and self.run.error_kind not in LACKS
        return (self.ending, self.doubt) if is_about_ending else (self.doubt,)

    @property
    def is_finished(self) -> bool:
        """Return True if it is judged by its board, and not by how its run ended."""
        return self.source != "ending"

    @property
    def is_in_print(self) -> bool:
        """Return True if the recursion was right, and what followed it was not."""
        return self.has_right_pieces and self.is_failure and not self.trace.is_cut_short

    @property
    def is_costly(self) -> bool:
        """Return True if its run went on until it met a limit."""
        return self.kind in ("timeout", "endless-output", "memory", "disk")

    @property
    def kind(self) -> str:
        """Return a stable word: passed, wrong, unreadable, or how the run ended."""
        if self.verdict:
            return "passed"
        kind = self.verdict.problems[0].kind
        return kind if self.source == "ending" or kind == "unreadable" else "wrong"
