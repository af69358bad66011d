"""Tracing a failing case in full, to say where it goes wrong."""

from functools import cache, cached_property

import numpy

from tromino import limits
from tromino.debugging import boards
from tromino.debugging.blame import first_fault
from tromino.debugging.boards import Labels
from tromino.debugging.convention import Trial
from tromino.debugging.examining import Findings
from tromino.debugging.habits import Habits
from tromino.debugging.layout import Layout, Sample, find_layout, sample_of
from tromino.debugging.ledger import Fault
from tromino.debugging.outcomes import Outcome
from tromino.debugging.report import Picture
from tromino.debugging.roles import holds
from tromino.language import _
from tromino.model.cover import Cover
from tromino.model.piece import HOLE
from tromino.programs.program import Editable, Program
from tromino.programs.runs import NO_RUN, Line
from tromino.programs.traces import Trace

# Holes off every axis of symmetry, so that rows, columns and their directions can be told apart.
_TELLING = [(4, (0, 1)), (4, (3, 2)), (8, (2, 6)), (8, (7, 3))]


class Explainer:
    def __init__(self, program: Program, findings: Findings, habits: Habits | None) -> None:
        """Under a task there are no `habits`, and what is needed of them is learnt here."""
        self.program, self.findings, self._habits = program, findings, habits
        self.trace = cache(lambda trial: _full_trace(program, trial))
        self._is_misread: bool | None = None  # None until a fix has shown it

    @cached_property
    def layout(self) -> Layout:
        if self._habits:
            return self._habits.layout
        return find_layout(list(map(self.trace, self._telling)))

    @cached_property
    def labels(self) -> Labels | None:
        """None for a program that keeps no board."""
        if self._habits:
            return self._habits.labels if self._habits.keeps_board else None
        samples = [self.sample(trial) for trial in self._telling]
        if len({text for sample in samples for text in sample.trace.written.values()}) < 2:
            return None  # at most, it notes which cells are taken
        return boards.find_labels(samples[-1], are_random=False)

    @property
    def _telling(self) -> list[Trial]:
        trials = [trial for trial in self.findings.trials if can_trace(trial)]
        return [trial for trial in trials if trial.case in _TELLING] or trials[1:3] or trials

    def sample(self, trial: Trial) -> Sample:
        return sample_of(self.trace(trial), self.layout, trial.case)

    def learn_from(self, mended: Program, failed: Outcome) -> None:
        """A mended program shows what the parameters mean, and must show no fault itself."""
        if can_trace(failed.trial):
            roles = find_layout([_full_trace(mended, trial) for trial in self._telling]).roles
            self.layout = self.layout._replace(roles=roles)
            sample = sample_of(_full_trace(mended, failed.trial), self.layout, failed.trial.case)
            self._is_misread = self._has_fault_though_right(sample)

    def fault(self, outcome: Outcome) -> Fault | None:
        """The first wrong step, unless passing runs have such steps too: it may be no fault."""
        found = self.suspect_step(outcome)
        if found is None or found.cause in ("wrong-output", "shared-rows"):
            return found
        if self._is_misread is not None:
            return None if self._is_misread else found
        passing = [trial for trial in self.findings.passed if can_trace(trial)][-3:]
        alarms = (self._has_fault_though_right(self.sample(trial)) for trial in passing)
        return None if passing and all(alarms) else found

    def suspect_step(self, outcome: Outcome) -> Fault | None:
        """The first step that looks wrong. It is good enough to say where to look."""
        if outcome.verdict or not can_trace(outcome.trial):
            return None
        sample = self.sample(outcome.trial)
        if not sample.trace.calls:
            return None
        is_right = self.labels and sample.trace.written and boards.on_board(sample, self.labels)
        if outcome.is_in_print or (is_right and not sample.trace.shares_rows):
            return _in_printing(outcome)
        return first_fault(sample, self.labels)

    def _has_fault_though_right(self, sample: Sample) -> bool:
        labels = self.labels
        if labels and labels.kind == "numbers":  # a judge may allow a number to come again
            labels = labels._replace(kind="colours")
        return first_fault(sample, labels) is not None

    def suspects(self, outcome: Outcome, cause: str) -> list[Line]:
        """The lines to look at, the most suspect first."""
        fault, stopped_at = self.suspect_step(outcome), list(outcome.run.lines)
        lines = [*fault.lines, *stopped_at] if fault else stopped_at
        if not isinstance(self.program, Editable):
            return list(dict.fromkeys(lines))
        program, trace = (
            self.program,
            self.trace(outcome.trial) if can_trace(outcome.trial) else None,
        )
        usual = program.lines_of(fault.cause if fault else cause, outcome.run)
        ran = sorted(trace.ran) + (trace.calls[-1].ran if trace.calls else []) if trace else []
        if fault and fault.ran:
            ran = list(fault.ran)
        usual = [line for line in usual if line in ran or not ran]
        if fault:
            lines = [*program.feeding([*usual, *fault.lines], list(fault.ran)), *stopped_at]
        elif cause == "endless-recursion":
            lines = [*usual, *stopped_at]
        else:
            lines = [*stopped_at[:1], *usual, *program.feeding(stopped_at, ran)]
        return list(dict.fromkeys(lines))

    def ran(self, outcome: Outcome) -> set[Line]:
        return self.trace(outcome.trial).ran if can_trace(outcome.trial) else set()

    @property
    def types(self) -> dict[str, str]:
        return {name: kind for t in self._telling for name, kind in self.trace(t).types.items()}

    def picture(self, outcome: Outcome, fault: Fault) -> Picture | None:
        """The board just after the wrong step."""
        if fault.step < 0:
            return None
        trace, layout, side, hole = self.sample(outcome.trial)
        first, whole = layout.first, layout.square(side)
        steps = trace.steps[: fault.step + 1] if self.labels else []
        texts = {step.cell: step.text for step in steps if step.kind == "write"}
        texts = {c: text for c, text in texts.items() if holds(whole, c) and text != trace.empty}
        names = ["", *dict.fromkeys(texts.values())]
        grid = numpy.zeros((side, side), int)
        for (row, col), text in texts.items():
            grid[row - first, col - first] = names.index(text)
        if hole not in texts or hole not in fault.cells:
            grid[hole[0] - first, hole[1] - first] = HOLE
        cells = tuple((r - first, c - first) for r, c in fault.cells if holds(whole, (r, c)))
        square = fault.square
        focus = square and (square.row - first, square.col - first, square.side)
        return Picture(Cover(grid, names.__getitem__), cells, focus, first)


def can_trace(trial: Trial) -> bool:
    side = trial.case.side
    return side == trial.feed.side and side.bit_count() == 1 and 1 < side <= limits.TRACE_SIDE


def _full_trace(program: Program, trial: Trial) -> Trace:
    return program.trace(trial.feed, full=True) or Trace(NO_RUN)


def _in_printing(outcome: Outcome) -> Fault | None:
    kinds = {problem.kind for problem in outcome.verdict.problems}
    is_a_tiling = kinds & {"misplaced-hole", "lost-mark", "numbering"}
    if outcome.kind not in ("wrong", "unreadable") or is_a_tiling:
        return None
    said = _("The board in memory is a tiling, but what is printed is not.")
    return Fault("wrong-output", f"{said} {outcome.verdict.problems[0]}", [], -1)
