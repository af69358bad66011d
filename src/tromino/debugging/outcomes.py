"""How one case went."""

from typing import NamedTuple, Protocol, Self

from tromino.checking.verdict import FullVerdict
from tromino.debugging.convention import Trial
from tromino.programs.program import Program
from tromino.programs.runs import Run


class Outcome(NamedTuple):
    trial: Trial
    run: Run
    verdict: FullVerdict
    doubt: str = ""  # why the case could not be judged; then the verdict counts for nothing
    is_limit: bool = False  # the doubt holds for all of this side, and for the larger ones
    is_in_print: bool = False  # the recursion was right, and what followed was not
    has_right_pieces: bool = False  # the trace shows them, whatever came after

    def __bool__(self) -> bool:
        return self.verdict.valid and not self.doubt

    @property
    def is_finished(self) -> bool:
        """Is it judged by its board, and not by how its run ended?"""
        return self.kind in ("passed", "wrong", "unreadable")

    @property
    def is_costly(self) -> bool:
        """Did its run go on until it met a limit?"""
        return self.kind in ("timeout", "endless-output", "memory", "disk")

    @property
    def kind(self) -> str:
        """Passed, wrong, unreadable, or how the run ended: a stable word."""
        if self.verdict:
            return "passed"
        kind = self.verdict.problems[0].kind
        return kind if kind in (self.run.ending, "unreadable") else "wrong"


class Examiner(Protocol):
    """Judges one program, case by case."""

    program: Program

    def outcome(self, trial: Trial) -> Outcome: ...

    def of_edit(self, program: Program, failed: Outcome) -> Self:
        """For the same program with a small change, which is to mend this failure."""
