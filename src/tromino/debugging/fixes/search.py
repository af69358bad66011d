"""Trying edits, the likeliest first, until one is a fix that a teacher would give.

After a fix every case passes, the trace has no wrong step, and no write has been switched off. The
search is bounded by a count of runs, and a run by a count of lines, so it ends alike on every
machine.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tromino import limits
from tromino.debugging.convention import Trial
from tromino.debugging.examining import Findings
from tromino.debugging.explaining import Explanation
from tromino.debugging.fixes.candidates import candidates
from tromino.debugging.layout import sample_of
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.debugging.roles import find_roles
from tromino.debugging.samples import Samples, full_trace
from tromino.programs.program import BuildError, CannotRunError, Edit, Program
from tromino.programs.runs import Line

# A run on a larger side, or one that prints more or does not end, counts as several.
_USUAL_SIDE, _USUAL_BYTES, _RUNS_PER_TIMEOUT = 8, 4000, 5
_SAMPLE_SIDE = 16

Examine = Callable[[Examiner], Findings]
"""Runs a program on all its cases, as the first was run."""


class Repair(NamedTuple):
    fix: Edit | None
    lines: list[Line]  # the fix's; then those of edits that mend the board, but not all else


class Search:
    def __init__(
        self, examiner: Examiner, samples: Samples, explanation: Explanation, examine: Examine
    ) -> None:
        self.examiner, self.samples, self.examine = examiner, samples, examine
        self.program, self.explanation, found = examiner.program, explanation, samples.findings
        assert found.failed is not None
        self.failed = found.failed
        # A trial on which an edit fails moves to the front, since the next may fail on it too.
        self.trials = list(dict.fromkeys([self.failed.trial, *filter(_is_in_sample, found.trials)]))
        # Losing the mark of the hole would hide some bugs: a cell left at 0 passes for the hole.
        self.marks_hole = bool(self.failed.verdict.holes) and not _hides_hole(self.failed)
        self.runs_left, self.builds_left = limits.REPAIR_RUNS, limits.REPAIR_BUILDS

    def run(self) -> Repair:
        cause, near_misses = self.explanation.cause, list[Line]()
        if cause and cause.edit and self._is_a_fix(cause.edit):
            return Repair(cause.edit, [cause.edit.line])
        edits = candidates(self.explanation, self.program.listing)
        edits = edits[: self.runs_left // _cost(self.failed)]
        for edit, edited in self.program.with_edits(edits) if edits else ():
            if self._passes_sample(edited) and self._keeps_its_writes(edited, edit):
                if not self._is_clean(edited):
                    near_misses.append(edit.line)
                elif self._is_a_fix(edit):
                    return Repair(edit, [edit.line, *near_misses])
            elif self._tiles_its_own_case(edited) and not near_misses:
                near_misses.append(edit.line)
            if self.runs_left <= 0 or self.builds_left <= 0:
                break
        return Repair(None, [] if cause and cause.lines else near_misses)

    def _passes_sample(self, edited: Program) -> bool:
        examiner = self.examiner.of_edit(edited, self.failed)
        for trial in self.trials:
            outcome = examiner.outcome(trial)
            self.runs_left -= _cost(outcome)
            if not self._is_fine(outcome):
                self.trials.remove(trial)
                self.trials.insert(0, trial)
                return False
        return True

    def _tiles_its_own_case(self, edited: Program) -> bool:
        """It may be written for no other. On a small board, an edit can pass by luck."""
        case = self.failed.trial.case
        if case.hole or case.side < _USUAL_SIDE or self.trials[0] == self.failed.trial:
            return False
        self.runs_left -= _cost(self.failed)
        return self._is_fine(self.examiner.of_edit(edited, self.failed).outcome(self.failed.trial))

    def _is_fine(self, outcome: Outcome) -> bool:
        if outcome.trial != self.failed.trial and outcome.is_limit:
            return True  # an edit need not lift the program's own limits
        return bool(outcome) and not (self.marks_hole and _hides_hole(outcome))

    def _keeps_its_writes(self, edited: Program, edit: Edit) -> bool:
        """A wrong base case, say, must be mended and not just skipped."""
        data = self.program.listing.data[edit.line.file]
        if any(b"\n" in data[start:end] or "\n" in text for start, end, text in edit.splices):
            return True  # it only adds, drops or moves a statement, and the lines have shifted
        before, after = set[Line](), set[Line]()
        for trial in self.samples.telling:
            writes = (step for step in self.samples.trace(trial).steps if step.kind == "write")
            before.update(line for write in writes for line in write.lines)
            after |= full_trace(edited, trial).ran
        return before <= after

    def _is_clean(self, edited: Program) -> bool:
        """Its roles are found anew, since a bug may have hidden them."""
        if self.explanation.suspect_step is None:
            return True
        trials = [self.failed.trial, *self.samples.telling]
        traces = {trial: full_trace(edited, trial) for trial in trials}
        layout = self.samples.layout._replace(roles=find_roles(list(traces.values())))
        mended = (sample_of(trace, layout, trial.case) for trial, trace in traces.items())
        return not any(self.samples.has_fault(sample, is_strict=True) for sample in mended)

    def _is_a_fix(self, edit: Edit) -> bool:
        """As its author would find it: built from the edited source, and on every case."""
        self.builds_left -= 1
        with suppress(BuildError, CannotRunError):
            mended = self.program.changed(edit.made_in(self.program.source))
            examiner = self.examiner.of_edit(mended, self.failed)
            if self._is_fine(examiner.outcome(self.failed.trial)) and self._is_clean(mended):
                found = self.examine(examiner)
                return found.failed is None and found.open_doubt is None
        return False


def _cost(outcome: Outcome) -> int:
    """As so many usual runs."""
    side = outcome.trial.feed.side
    boards = max(side // _USUAL_SIDE, (side // _SAMPLE_SIDE) ** 2)
    least = _RUNS_PER_TIMEOUT if outcome.run.ending == "timeout" else 1
    return max(boards, len(outcome.run.stdout) // _USUAL_BYTES, least)


def _is_in_sample(trial: Trial) -> bool:
    """Every hole to side 4, and one in seven above: enough to stop nearly every other edit."""
    hole, side = trial.case.hole, trial.feed.side
    is_chosen = hole is None or side <= 4 or (hole[0] + 2 * hole[1]) % 7 == 0
    return is_chosen and side <= _SAMPLE_SIDE and not trial.feed.seed


def _hides_hole(outcome: Outcome) -> bool:
    return bool(outcome.verdict._answer and outcome.verdict._answer.guessed_holes)
