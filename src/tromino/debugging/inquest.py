"""Tracing a program on a few cases, to learn how to read it and then to say where it goes wrong."""

import re
from dataclasses import replace
from functools import cache, cached_property

import numpy

from tromino import limits
from tromino.debugging.blame import first_fault
from tromino.debugging.convention import Trial
from tromino.debugging.diagnosis import Picture
from tromino.debugging.examining import Findings
from tromino.debugging.ledger import Fault
from tromino.debugging.outcomes import Outcome, on_board
from tromino.debugging.roles import Frame, Roles, Sample, find_frame, find_roles
from tromino.language import _
from tromino.model.cover import Cover
from tromino.model.piece import HOLE
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.runs import Splice

# Holes off every axis of symmetry, so that rows, columns and their directions can be told apart.
_TELLING = [(4, (0, 1)), (4, (3, 2)), (8, (2, 6)), (8, (7, 3))]


class Inquest:
    def __init__(self, program: Interpreter, findings: Findings) -> None:
        self.program, self.findings = program, findings
        self.sample = cache(self._sample)
        self._is_misread: bool | None = None  # None until a repair has shown it

    def _sample(self, trial: Trial) -> Sample:
        return trial.case, self.program.trace(trial.feed, trial.case.side)

    @cached_property
    def reading(self) -> tuple[Frame, Roles | None]:
        return self._read(list(map(self.sample, self._telling)))

    @property
    def _telling(self) -> list[Trial]:
        trials = [trial for trial in self.findings.trials if can_trace(trial)]
        return [trial for trial in trials if trial.case in _TELLING] or trials[1:3] or trials

    def _read(self, samples: list[Sample]) -> tuple[Frame, Roles | None]:
        frame = find_frame(samples)
        return frame, find_roles(samples, frame)

    def learn_from(self, repair: tuple[Splice, ...], failed: Outcome) -> None:
        """A repaired program shows what the parameters mean, and must show no fault itself."""
        mended = replace(self.program, edits=repair)
        if can_trace(failed.trial):
            self.reading = self._read(
                [(t.case, mended.trace(t.feed, t.case.side)) for t in self._telling]
            )
            sample = failed.trial.case, mended.trace(failed.trial.feed, failed.trial.case.side)
            self._is_misread = self._fault_in(sample, reuse_is_wrong=False) is not None

    def fault(self, outcome: Outcome) -> Fault | None:
        """The first wrong step, unless passing runs have such steps too: it may be no fault."""
        found = self.hunch(outcome)
        if found is None or found.cause in ("wrong-output", "shared-rows"):
            return found
        passing = [trial for trial in self.findings.passed if can_trace(trial)][-3:]
        alarms = (self._fault_in(self.sample(trial), reuse_is_wrong=False) for trial in passing)
        is_doubtful = self._is_misread is None and passing and all(alarms)
        return None if self._is_misread or is_doubtful else found

    def hunch(self, outcome: Outcome) -> Fault | None:
        """The first step that looks wrong. It is good enough to say where to look."""
        if outcome or not can_trace(outcome.trial):
            return None
        sample, answer = self.sample(outcome.trial), outcome.verdict._answer
        if not sample[1].shares_rows and self._is_right_inside(sample):
            return self._in_printing(outcome)
        return self._fault_in(sample, reuse_is_wrong=not (answer and answer.lettered))

    def _fault_in(self, sample: Sample, *, reuse_is_wrong: bool) -> Fault | None:
        return first_fault(
            sample, *self.reading, self.program.syntax, reuse_is_wrong=reuse_is_wrong
        )

    def _is_right_inside(self, sample: Sample) -> bool:
        (case, trace), first = sample, self.reading[0].first
        board = [row[first : first + case.side] for row in trace.end[first : first + case.side]]
        row, col = self.reading[0].hole(sample)
        hole = case.hole and (max(row - first, 0), max(col - first, 0))
        return bool(board and on_board(board, case._replace(hole=hole)))

    def _in_printing(self, outcome: Outcome) -> Fault | None:
        kinds = {problem.kind for problem in outcome.verdict.problems}
        is_a_tiling = kinds & {"misplaced-hole", "lost-mark", "numbering"}
        if outcome.kind not in ("wrong", "unreadable") or is_a_tiling:
            return None
        syntax, trace = self.program.syntax, self.sample(outcome.trial)[1]
        printing = [
            n
            for n, text in enumerate(syntax.text.split("\n"), 1)
            if n in trace.ran and re.search(r"print\(|write\(", text)
        ]
        message = (
            _("The board in memory is a tiling, but what is printed is not.")
            + f" {outcome.verdict.problems[0]}"
        )
        return Fault("wrong-output", message, syntax.feeding(printing[::-1], []), -1)

    def ran(self, outcome: Outcome) -> set[int]:
        return self.sample(outcome.trial)[1].ran if can_trace(outcome.trial) else set()

    @property
    def types(self) -> dict[str, str]:
        return {name: kind for t in self._telling for name, kind in self.sample(t)[1].types.items()}

    @property
    def last_lines(self) -> list[int]:
        """What ran before the failing case ended: the module's lines, then the last call's."""
        failed = self.findings.failed
        if failed is None or not can_trace(failed.trial):
            return []
        trace = self.sample(failed.trial)[1]
        return sorted(trace.ran) + (trace.calls[-1].ran if trace.calls else [])

    def picture(self, fault: Fault) -> Picture | None:
        """The board just after the wrong step of the failing case."""
        if self.findings.failed is None or fault.step < 0:
            return None
        sample, frame = self.sample(self.findings.failed.trial), self.reading[0]
        (case, trace), first = sample, frame.first
        texts = numpy.array(trace.start, object)
        for step in trace.steps[: fault.step + 1]:
            if step.kind == "write":
                texts[step.cell] = step.text
        texts = texts[first : first + case.side, first : first + case.side]
        names = [trace.empty, *sorted(set(texts.flat) - {trace.empty})]
        grid = numpy.array([[names.index(text) for text in row] for row in texts])
        hole = tuple(at - first for at in frame.hole(sample))
        if max(hole) < case.side and (grid[hole] == 0 or (grid == grid[hole]).sum() == 1):
            grid[hole] = (
                HOLE
                if fault.cause != "wrong-write" or frame.hole(sample) not in fault.cells
                else grid[hole]
            )
        cells = tuple(
            (r - first, c - first)
            for r, c in fault.cells
            if first <= min(r, c) and max(r, c) < first + case.side
        )
        square = fault.square and (
            fault.square.row - first,
            fault.square.col - first,
            fault.square.side,
        )
        return Picture(Cover(grid, names.__getitem__), cells, square, first)


def can_trace(trial: Trial) -> bool:
    side = trial.case.side
    return side == trial.feed.side and side.bit_count() == 1 and 1 < side <= limits.TRACE_SIDE
