"""A graded search for a fix.

Each edit is run on the failing case. One that does better there is scored on a few more cases, and
one that passes them all is tried as a fix. If none is a fix, the edit that helped most is made, and
the search starts again on the new program. That finds a second bug, or the rest of the first.

The search is bounded by a count of runs, and a run by a count of lines, so it ends alike on every
machine.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tromino import limits
from tromino.debugging.cases import at_once
from tromino.debugging.convention import Trial
from tromino.debugging.judge import Judge
from tromino.debugging.locating.explaining import Explanation, explain
from tromino.debugging.locating.fixes import fitness, vetting
from tromino.debugging.locating.fixes.candidates import candidates
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.programs.program import BuildError, CannotRunError, Edit, Program
from tromino.programs.runs import NO_RUN, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace

# A run on a larger side, or one that prints more or does not end, counts as several.
_USUAL_SIDE, _USUAL_BYTES, _RUNS_PER_TIMEOUT = 8, 4000, 5
_RUNS_PER_HANG = 250  # a loop outside the recursion is stopped only by the clock
_QUICK_SIDE = 16
_BATCH = 12  # edits
_WORTH_KEEPING = 0.1  # of the way to a perfect score
_NEARLY_AS_GOOD = 0.9  # of the best gain

Examine = Callable[[Judge], TracedCases]
"""Runs an edited program on all its cases, as the first was run."""


class Repair(NamedTuple):
    """What the search found. All lines are those of the program as it was handed in."""

    edits: list[Edit]  # made in turn: a fix, or else the start of one
    fixed: Source | None  # the program after them, if every case then passes
    passes_its_case: bool = False  # the first edit alone makes the failing case pass


class _Tried(NamedTuple):
    edit: Edit
    gain: float  # the share of the way to a perfect score
    passes_its_case: bool


def search(traced_cases: TracedCases, explanation: Explanation, examine: Examine) -> Repair:
    return _climb(_Round(traced_cases, explanation, examine, limits.REPAIR_EDITS), 1)


def _climb(here: "_Round", number: int) -> Repair:
    source = here.program.source
    if fix := here.find_fix():
        return Repair([fix], fix.made_in(source), passes_its_case=True)
    helpful = [t for t in here.tried if t.gain > (0 if t.passes_its_case else _WORTH_KEEPING)]
    if not helpful:
        return Repair([], None)
    # The edits were tried with the likeliest first, so a later one must do much better to win.
    enough = _NEARLY_AS_GOOD * max(tried.gain for tried in helpful)
    best = next(tried for tried in helpful if tried.gain >= enough)
    rest = Repair([], None)
    if number < limits.REPAIR_ROUNDS and (later := here.after(best.edit)):
        rest = _climb(later, number + 1)
    alone = rest.fixed and len(rest.edits) == 1 and rest.edits[0].without(best.edit)
    if alone and here.is_fixed_by(alone := _in_old_lines(alone, best.edit, source)):
        return Repair([alone], alone.made_in(source), passes_its_case=True)  # the first was spare
    later_edits = [_in_old_lines(edit, best.edit, source) for edit in rest.edits]
    return Repair([best.edit, *later_edits], rest.fixed, best.passes_its_case)


def _in_old_lines(edit: Edit, earlier: Edit, source: Source) -> Edit:
    lines = [earlier.line_before(line, source) for line in (edit.line, *edit.other_lines)]
    return edit._replace(line=lines[0], other_lines=tuple(lines[1:]))


class _Round:
    """The search among the single edits of one program."""

    def __init__(
        self, traced_cases: TracedCases, explanation: Explanation, examine: Examine, most: int
    ) -> None:
        self.traced_cases, self.explanation, self.examine = traced_cases, explanation, examine
        self.program, self.failed = traced_cases.program, explanation.failed
        self.most_edits = most // _size(self.failed.trial, self.failed.run)
        self.finals_left = limits.REPAIR_FINALS
        self.tried: list[_Tried] = []  # the edits that help, but are no fix
        self.scored = list(dict.fromkeys([self.failed.trial, *self._other_trials()]))
        outcomes = [self.failed, *map(traced_cases.judge.outcome, self.scored[1:])]
        self.scores = list(map(self._fitness, outcomes))
        self.runs_left = most * limits.RUNS_PER_EDIT
        # A trial on which an edit fails moves to the front, since the next may fail on it too.
        self.quick = [
            t for t in traced_cases.results.trials if _is_quick(t) and t not in self.scored
        ]

    def _other_trials(self) -> list[Trial]:
        """Choose more cases to score on. A program that picks its hole may work for no other."""
        if self.failed.trial.case.hole:
            return self.traced_cases.telling
        own = (t for t in reversed(self.traced_cases.results.trials) if not t.case.hole)
        return list({t.case.side: t for t in own if t.case.side <= _USUAL_SIDE}.values())

    def find_fix(self) -> Edit | None:
        for edit, edited, outcome in self._improvements():
            if vetting.mixes_axes(edit, self.explanation, self.traced_cases):
                continue
            scores = self._scores(edited, outcome)
            if min(scores) == 1 and self._is_a_fix(edit, edited):
                return edit
            gain = (sum(scores) - sum(self.scores)) / (len(scores) - sum(self.scores))
            self.tried.append(_Tried(edit, gain, passes_its_case=scores[0] == 1))
            if self.finals_left == 0:
                break
        return None

    def is_fixed_by(self, edit: Edit) -> bool:
        with suppress(BuildError, CannotRunError):
            edited = self.program.changed(edit.made_in(self.program.source))
            scores = self._scores(edited, self._outcome(edited, self.failed.trial))
            return min(scores) == 1 and self._is_a_fix(edit, edited)
        return False

    def after(self, edit: Edit) -> "_Round | None":
        """Make an edit, and begin the search for the next, if a case still fails."""
        with suppress(BuildError, CannotRunError):
            changed = self.program.changed(edit.made_in(self.program.source))
            cases = self.examine(self._judge(changed))
            if (failed := cases.results.failed) is not None:
                return _Round(cases, explain(failed, cases), self.examine, limits.LATER_EDITS)
        return None

    def _improvements(self) -> Iterator[tuple[Edit, Program, Outcome]]:
        """Yield the edits that do better on the failing case. Few do, so a batch is run at once."""
        for batch in self._batches():
            programs = [edited for _edit, edited in batch]
            in_turn = at_once if self.program.runs_at_once else map
            results = in_turn(self._screened, programs)
            for (edit, edited), outcome in zip(batch, results, strict=True):
                if isinstance(outcome, Run):
                    self.runs_left -= _cost(self.failed.trial, outcome)
                elif self._score(outcome) > self.scores[0]:
                    yield edit, edited, outcome
                if self.runs_left <= 0:
                    return

    def _screened(self, edited: Program) -> Outcome | Run:
        """Judge the failing case. Return just the run if a quick look finds it no better."""
        (case, feed), cases = self.failed.trial, self.traced_cases
        # Pieces with colours or codes may be right though they do not look like whole Ls.
        # Under a task the layout stays that of the buggy runs, so the bug may have shifted it.
        is_shifted = cases.judge.plan.task and cases.layout.may_be_shifted
        has_numbers = cases.labels in ("numbers", "own numbers")
        if has_numbers and not is_shifted and self.scores[0] < fitness.BEST_FAILURE:
            trace = cases.layout.choose(edited.traces(feed) or [Trace(NO_RUN)], case)
            if fitness.in_memory(trace, case, cases.layout) <= self.scores[0]:
                return trace.run
        return self._outcome(edited, self.failed.trial)

    def _batches(self) -> Iterator[list[tuple[Edit, Program]]]:
        edits = candidates(self.explanation, self.traced_cases, self.most_edits)
        for edit in (edit for edit in edits if edit.needs_own_build):
            with suppress(BuildError, CannotRunError):
                changed = self.program.changed(edit.made_in(self.program.source))
                self._outcome(changed, self.failed.trial)  # which builds it
                yield [(edit, changed)]
        switched = [edit for edit in edits if not edit.needs_own_build]
        waiting = self.program.with_edits(switched) if switched else iter(())
        while batch := list(itertools.islice(waiting, _BATCH)):
            yield batch

    def _judge(self, edited: Program) -> Judge:
        return self.traced_cases.judge.of_edit(edited, self.failed)

    def _outcome(self, edited: Program, trial: Trial) -> Outcome:
        return self._judge(edited).outcome(trial)

    def _score(self, outcome: Outcome) -> float:
        """Return the fitness of an edit's run, and count that run against the limit."""
        self.runs_left -= _cost(outcome.trial, outcome.run)
        return self._fitness(outcome)

    def _fitness(self, outcome: Outcome) -> float:
        if self._passes(outcome):
            return 1
        return fitness.of_failure(outcome, self.traced_cases.layout)

    def _scores(self, edited: Program, first: Outcome) -> list[float]:
        """Score an edit on each case. One that makes any case worse is not worth more runs."""
        scores = [self._score(first)]
        for trial, before in zip(self.scored[1:], self.scores[1:], strict=True):
            scores.append(self._score(self._outcome(edited, trial)))
            if scores[-1] < before == 1:
                break
        return scores + [0] * (len(self.scored) - len(scores))

    def _passes(self, outcome: Outcome) -> bool:
        failed = self.failed
        if outcome.trial != failed.trial and outcome.is_limit:
            return True  # an edit need not lift the program's own limits
        if failed.is_in_print and not failed.is_finished and outcome.run.ending != "finished":
            return False
        # Losing the mark of the hole would hide some bugs: a cell left at 0 passes for the hole.
        marked_its_hole = bool(failed.verdict.holes) and not _hides_hole(failed)
        return bool(outcome) and not (marked_its_hole and _hides_hole(outcome))

    def _is_a_fix(self, edit: Edit, edited: Program) -> bool:
        for trial in self.quick:
            if self._score(self._outcome(edited, trial)) < 1:
                self.quick.remove(trial)
                self.quick.insert(0, trial)
                return False
        if not vetting.keeps_its_writes(edit, edited, self.traced_cases):
            return False
        if not vetting.has_no_wrong_step(edited, self.explanation, self.traced_cases):
            return False
        self.finals_left -= 1
        results = self.examine(self._judge(edited)).results
        return results.failed is None and results.open_doubt is None


def _cost(trial: Trial, run: Run) -> int:
    """Count a run as so many usual ones."""
    hangs = run.ending == "timeout" and run.seconds >= trial.feed.seconds
    return _RUNS_PER_HANG if hangs else _size(trial, run)


def _size(trial: Trial, run: Run) -> int:
    """Count a run by its board and its output alone."""
    side = trial.feed.side
    boards = max(side // _USUAL_SIDE, (side // _QUICK_SIDE) ** 2)
    least = _RUNS_PER_TIMEOUT if run.ending == "timeout" else 1
    return max(boards, len(run.stdout) // _USUAL_BYTES, least)


def _is_quick(trial: Trial) -> bool:
    """Choose every hole to side 4, and one in seven above: enough to stop most wrong edits."""
    hole, side = trial.case.hole, trial.feed.side
    is_chosen = hole is None or side <= 4 or (hole[0] + 2 * hole[1]) % 7 == 0
    is_another_seed = hole is None and trial.feed.seed
    return is_chosen and side <= _QUICK_SIDE and not is_another_seed


def _hides_hole(outcome: Outcome) -> bool:
    return bool(outcome.verdict.answer and outcome.verdict.answer.guessed_holes)
