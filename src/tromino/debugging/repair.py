"""Confirming a diagnosis: try small edits, the likeliest first, until one makes every case pass."""

import difflib
import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from tromino import limits
from tromino.debugging.convention import Trial
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.judges.templates import Case
from tromino.programs.program import Edit, Editable, Splice, spliced
from tromino.programs.sources import Source

_MORE_EDITS = 60  # that are tried after a fix is found, for others that are as likely
# By these shares of the time, single edits give way to pairs, and pairs to single edits again.
_FIRST_SHARE, _PAIR_SHARE = 0.45, 0.7


class Repair(NamedTuple):
    lines: list[int]  # that it changes; then those at which another edit would do as well
    changed: int  # how many of those it changes
    splices: tuple[Splice, ...]

    def diff(self, source: Source) -> str:
        old, new = _lines(source.text), _lines(spliced(source.text.encode(), self.splices))
        diff = difflib.unified_diff(old, new, source.name, source.name, n=1, lineterm="")
        return "\n".join(diff) + "\n"


class Search:
    def __init__(
        self, program: Editable, examiner: Examiner, trials: list[Trial], failed: Outcome
    ) -> None:
        self.program, self.examiner, self.trials = program, examiner, trials
        self.first, self.area = failed.trial, failed.trial.case.side**2
        self.before = _right_cells(failed)
        # Losing the mark of the hole would hide some bugs: a cell left at 0 passes for the hole.
        self.marks_hole = bool(failed.verdict.holes) and not _hides_hole(failed)
        self.hard: list[Trial] = []  # that other edits have failed on, and so are tried early
        self.halfway: list[tuple[int, Edit]] = []
        self.started = time.process_time()

    def run(self, edits: list[Edit]) -> Repair | None:
        singles = iter(edits)
        return self._single(singles, _FIRST_SHARE) or self._pair(edits) or self._single(singles, 1)

    def _single(self, edits: Iterator[Edit], share: float) -> Repair | None:
        fixes = self._fixes(edits, (), share)
        return Repair([fix.line for fix in fixes], 1, fixes[0].splices) if fixes else None

    def _pair(self, edits: list[Edit]) -> Repair | None:
        """For two bugs: keep the edit that helped most, and search again."""
        progress, first = max(self.halfway, key=lambda item: item[0], default=(self.before, None))
        if first is None or progress <= self.before:
            return None
        others = (edit for edit in edits if not _overlap(edit.splices, first.splices))
        if not (fixes := self._fixes(others, first.splices, _PAIR_SHARE)):
            return None
        lines = list(dict.fromkeys([first.line, fixes[0].line]))
        return Repair(lines, len(lines), first.splices + fixes[0].splices)

    def _fixes(
        self, edits: Iterator[Edit], earlier: tuple[Splice, ...], share: float
    ) -> list[Edit]:
        fixes: list[Edit] = []
        last = math.inf
        for index, edit in enumerate(edits):
            if index > last or time.process_time() > self.started + share * limits.REPAIR_SECONDS:
                break
            if any(fix.line == edit.line for fix in fixes):
                continue
            examiner = self.examiner.of_edit(self.program.edited(earlier + edit.splices))
            progress = _right_cells(examiner.outcome(self.first))
            if progress == self.area:
                progress += self._passes(examiner, thorough=not fixes)
            if progress > self.area + len(self.trials):
                fixes.append(edit)
                last = min(last, index + _MORE_EDITS)
            elif not earlier:
                self.halfway.append((progress, edit))
        return fixes

    def _passes(self, examiner: Examiner, *, thorough: bool) -> int:
        """How many cases pass before one fails; one more than all if none does."""
        trials = [*self.hard, *(t for t in self.trials if thorough or _is_in_sample(t.case))]
        failed = next((t for t in trials if not self._is_fine(examiner.outcome(t))), None)
        if failed is None:
            return len(self.trials) + 1
        if failed not in self.hard:
            self.hard.append(failed)
        return min(trials.index(failed), len(self.trials))

    def _is_fine(self, outcome: Outcome) -> bool:
        if outcome.trial.case.side > 8 and outcome.doubt:
            return True  # an edit need not lift the program's own limits
        return bool(outcome) and not (self.marks_hole and _hides_hole(outcome))


def _right_cells(outcome: Outcome) -> int:
    """Roughly how many cells no problem touches; -1 if the problems name no cell."""
    verdict, area = outcome.verdict, outcome.trial.case.side**2
    if outcome:
        return area
    wrong = len({cell for problem in verdict.problems for cell in problem.cells})
    wrong += 3 * verdict.omitted
    return max(area - wrong, 0) if wrong and not outcome.doubt else -1


def _is_in_sample(case: Case) -> bool:
    """The cases that an edit must pass to be named beside a fix that has passed them all."""
    return case.side <= 4 or (case.side <= 16 and sum(case.hole or ()) % 5 == 0)


def _hides_hole(outcome: Outcome) -> bool:
    return bool(outcome.verdict._answer and outcome.verdict._answer.guessed_holes)


def _overlap(ones: tuple[Splice, ...], others: tuple[Splice, ...]) -> bool:
    return any(
        (a.start < b.end and b.start < a.end) or a.start == b.start for a in ones for b in others
    )


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")
