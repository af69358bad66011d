"""Trying edits, the likeliest first, until one is a fix that a teacher would give.

After a fix every case passes, the trace has no wrong step, and no write has been switched off. The
search is bounded by a count of runs, and a run by a count of lines, so it ends alike on every
machine.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tromino import limits
from tromino.debugging.cases import Results, at_once
from tromino.debugging.convention import Trial
from tromino.debugging.inferring.layout import traced_case
from tromino.debugging.inferring.roles import find_roles
from tromino.debugging.judge import Judge
from tromino.debugging.locating.explaining import Explanation
from tromino.debugging.locating.fixes.axes import mixes_axes
from tromino.debugging.locating.fixes.candidates import candidates
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.programs.program import BuildError, CannotRunError, Edit, Program
from tromino.programs.runs import Line

# A run on a larger side, or one that prints more or does not end, counts as several.
_USUAL_SIDE, _USUAL_BYTES, _RUNS_PER_TIMEOUT = 8, 4000, 5
_SMALL_SIDE, _QUICK_SIDE = 4, 16
_BATCH = 12  # edits

Examine = Callable[[Judge], Results]
"""Runs a program on all its cases, as the first was run."""


class Repair(NamedTuple):
    fix: Edit | None
    lines: list[Line]  # the fix's; then those of edits that mend the board, but not all else


class Search:
    def __init__(
        self, traced_cases: TracedCases, explanation: Explanation, examine: Examine
    ) -> None:
        self.judge, self.traced_cases, self.examine = traced_cases.judge, traced_cases, examine
        self.program, self.explanation, found = (
            self.judge.program,
            explanation,
            traced_cases.results,
        )
        assert found.failed is not None
        self.failed = found.failed
        # A trial on which an edit fails moves to the front, since the next may fail on it too.
        self.trials = list(dict.fromkeys([self.failed.trial, *filter(_is_quick, found.trials)]))
        # Losing the mark of the hole would hide some bugs: a cell left at 0 passes for the hole.
        self.marks_hole = bool(self.failed.verdict.holes) and not _hides_hole(self.failed)
        self.runs_left, self.finals_left = limits.REPAIR_RUNS, limits.REPAIR_FINALS

    def run(self) -> Repair:
        cause, near_misses = self.explanation.cause, list[Line]()
        if cause and cause.edit and self._is_a_fix_when_built(cause.edit):
            return Repair(cause.edit, [cause.edit.line])
        for edit, edited in self._promising():
            if self._mixes_axes(edit) or self._still_has_a_wrong_step(edited):
                continue
            if not self._passes_quick_trials(edited):
                if not near_misses and self._is_own_case_telling:
                    near_misses.append(edit.line)
            elif not self._keeps_its_writes(edited, edit):
                continue
            elif not self._is_clean(edited):
                near_misses.append(edit.line)
            elif self._passes_all(edited):
                return Repair(edit, [edit.line, *near_misses])
        return Repair(None, [] if cause and cause.lines else near_misses)

    def _promising(self) -> Iterator[tuple[Edit, Program]]:
        """The edits that pass one case. Nearly all fail it, so a batch is run at once."""
        most = limits.REPAIR_EDITS // _cost(self.failed)
        edits = candidates(self.explanation, self.program, most)
        waiting = self.program.with_edits(edits) if edits else iter(())
        while batch := list(itertools.islice(waiting, _BATCH)):
            run = partial(self._outcome, trial=self._first_trial)
            programs = [edited for _edit, edited in batch]
            outcomes = list(
                at_once(run, programs) if self.program.runs_at_once else map(run, programs)
            )
            self.runs_left -= sum(map(_cost, outcomes))
            for found, outcome in zip(batch, outcomes, strict=True):
                if self._is_fine(outcome) and self.finals_left > 0:
                    yield found
            if self.runs_left <= 0 or self.finals_left <= 0:
                return

    @property
    def _first_trial(self) -> Trial:
        """A program that fails with a hole of its own may be written for no other."""
        return self.trials[0] if self.failed.trial.case.hole else self.failed.trial

    def _outcome(self, edited: Program, trial: Trial) -> Outcome:
        return self.judge.of_edit(edited, self.failed).outcome(trial)

    def _mixes_axes(self, edit: Edit) -> bool:
        roles = self.traced_cases.layout.roles
        function = self.traced_cases.trace(self.failed.trial).function
        if roles is None or any(trial.feed.side > _SMALL_SIDE for trial in self.trials):
            return False  # a larger board tells the axes apart by itself
        return mixes_axes(edit, self.program.listing, function, roles)

    def _still_has_a_wrong_step(self, edited: Program) -> bool:
        """A quick look, where the roles are beyond doubt. Many a wrong taken cell does no harm."""
        fault, layout, trial = self.explanation.fault, self.traced_cases.layout, self.failed.trial
        if not (fault and fault.wrong and layout.passes_taken):
            return False
        self.runs_left -= _cost(self.failed)
        traced = traced_case(self.traced_cases.trace_of(edited, trial), layout, trial.case)
        return self.traced_cases.has_fault(traced, is_strict=True)

    def _passes_quick_trials(self, edited: Program) -> bool:
        for trial in self.trials:
            outcome = self._outcome(edited, trial)
            self.runs_left -= _cost(outcome)
            if not self._is_fine(outcome):
                self.trials.remove(trial)
                self.trials.insert(0, trial)
                return False
        return True

    @property
    def _is_own_case_telling(self) -> bool:
        """Does it say much if an edit passes only that? On a small board, it can be luck."""
        case = self.failed.trial.case
        return case.hole is None and case.side >= _USUAL_SIDE

    def _is_fine(self, outcome: Outcome) -> bool:
        if outcome.trial != self.failed.trial and outcome.is_limit:
            return True  # an edit need not lift the program's own limits
        broke_in_print = self.failed.is_in_print and not self.failed.is_finished
        if broke_in_print and outcome.run.ending != "finished":
            return False
        return bool(outcome) and not (self.marks_hole and _hides_hole(outcome))

    def _keeps_its_writes(self, edited: Program, edit: Edit) -> bool:
        """A wrong base case, say, must be mended and not just skipped."""
        data = self.program.listing.data[edit.line.file]
        if any(b"\n" in data[start:end] or "\n" in text for start, end, text in edit.splices):
            return True  # it only adds, drops or moves a statement, and the lines have shifted
        before, after = set[Line](), set[Line]()
        for trial in self.traced_cases.telling:
            writes = self.traced_cases.trace(trial).writes
            before.update(line for write in writes for line in write.lines)
            after |= self.traced_cases.trace_of(edited, trial).ran
        return before <= after

    def _is_clean(self, edited: Program) -> bool:
        """Its roles are found anew, since a bug may have hidden them."""
        if self.explanation.suspect_step is None:
            return True
        trials = [self.failed.trial, *self.traced_cases.telling]
        traces = {trial: self.traced_cases.trace_of(edited, trial) for trial in trials}
        layout = self.traced_cases.layout._replace(roles=find_roles(list(traces.values())))
        mended = (traced_case(trace, layout, trial.case) for trial, trace in traces.items())
        return not any(self.traced_cases.has_fault(traced, is_strict=True) for traced in mended)

    def _passes_all(self, edited: Program) -> bool:
        self.finals_left -= 1
        found = self.examine(self.judge.of_edit(edited, self.failed))
        return found.failed is None and found.open_doubt is None

    def _is_a_fix_when_built(self, edit: Edit) -> bool:
        """For an edit that fits behind no switch, such as a new variable."""
        if edit.line.file in self.program.source.given:
            return False
        with suppress(BuildError, CannotRunError):
            mended = self.program.changed(edit.made_in(self.program.source))
            is_fine = self._is_fine(self._outcome(mended, self.failed.trial))
            return is_fine and self._is_clean(mended) and self._passes_all(mended)
        return False


def _cost(outcome: Outcome) -> int:
    """As so many usual runs."""
    side = outcome.trial.feed.side
    boards = max(side // _USUAL_SIDE, (side // _QUICK_SIDE) ** 2)
    least = _RUNS_PER_TIMEOUT if outcome.run.ending == "timeout" else 1
    return max(boards, len(outcome.run.stdout) // _USUAL_BYTES, least)


def _is_quick(trial: Trial) -> bool:
    """Every hole to side 4, and one in seven above: enough to stop nearly every other edit."""
    hole, side = trial.case.hole, trial.feed.side
    is_chosen = hole is None or side <= 4 or (hole[0] + 2 * hole[1]) % 7 == 0
    return is_chosen and side <= _QUICK_SIDE and not trial.feed.seed


def _hides_hole(outcome: Outcome) -> bool:
    return bool(outcome.verdict.answer and outcome.verdict.answer.guessed_holes)
