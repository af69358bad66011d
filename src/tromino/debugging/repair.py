"""Confirming a diagnosis: try small edits, the likeliest first, until one makes every case pass."""

import ast
import difflib
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.checking.verdict import Verdict
from tromino.debugging.convention import Case, Convention
from tromino.debugging.discovery import COUNTINGS
from tromino.debugging.inquest import Inquest
from tromino.debugging.outcomes import Examiner, Outcome, on_output
from tromino.programs.python import statements
from tromino.programs.python.edits import Edit, Editor
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.python.syntax import Syntax, spliced
from tromino.programs.runs import Splice, asks_for_more

_LINES_PER_CELL = 300  # ten times what the wordiest right program runs
_MORE_EDITS = 60  # that are tried after a fix is found, for others that are as likely
# By these shares of the time, single edits give way to pairs, and pairs to single edits again.
_FIRST_SHARE, _PAIR_SHARE = 0.45, 0.7


class Repair(NamedTuple):
    lines: list[int]  # that it changes; then those at which another edit would do as well
    changed: int  # how many of those it changes
    splices: tuple[Splice, ...]

    def diff(self, syntax: Syntax, name: str) -> str:
        old, new = syntax.text.split("\n"), spliced(syntax.data, self.splices).split("\n")
        return (
            "\n".join(difflib.unified_diff(_whole(old), _whole(new), name, name, n=1, lineterm=""))
            + "\n"
        )


class Search:
    def __init__(self, inquest: Inquest, examiner: Examiner, failed: Outcome) -> None:
        self.program, self.examiner, self.trials = (
            inquest.program,
            examiner,
            inquest.findings.trials,
        )
        self.from_memory, self.ran = failed.from_memory, inquest.ran(failed)
        self.editor = Editor(self.program.syntax, inquest.types)
        # Losing the mark of the hole would hide some bugs: a cell left at 0 passes for the hole.
        seen = [failed, *map(examiner.outcome, inquest.findings.passed[-1:])]
        self.marks_hole = any(o.verdict.holes and not _hides_hole(o) for o in seen)
        convention = examiner.convention
        # If the counting is a guess, the failing case may be unfair; (1, 2) fits any counting.
        self.first = (
            failed.trial
            if convention.sure
            else convention.trial(Case(convention.side or max(failed.trial.case.side, 4), (1, 2)))
        )
        self.killers = [self.first]
        self.progress: dict[bytes, int] = {}  # by output on the first case
        self.halfway: list[tuple[int, Edit]] = []
        self.started = time.process_time()

    def run(self, suspects: list[int]) -> Repair | None:
        edits, before = self._edits(suspects), self._progress(())
        singles = iter(edits)
        return (
            self._single(singles, _FIRST_SHARE)
            or self._pair(edits, before)
            or self._single(singles, 1)
        )

    def _single(self, edits: Iterator[Edit], share: float) -> Repair | None:
        fixes = self._fixes(edits, (), share)
        return Repair([fix.line for fix in fixes], 1, fixes[0].splices) if fixes else None

    def _pair(self, edits: list[Edit], before: int) -> Repair | None:
        """For two bugs: keep the edit that helped most, and search again."""
        progress, first = max(self.halfway, key=lambda item: item[0], default=(before, None))
        if first is None or progress <= before:
            return None
        others = (edit for edit in edits if not _overlap(edit.splices, first.splices))
        if not (fixes := self._fixes(others, first.splices, _PAIR_SHARE)):
            return None
        lines = list(dict.fromkeys([first.line, fixes[0].line]))
        return Repair(lines, len(lines), first.splices + fixes[0].splices)

    def _edits(self, suspects: list[int]) -> list[Edit]:
        """By their own cost plus that of their line: suspects, the recursion, then the rest."""
        syntax = self.program.syntax
        ranked: dict[tuple[Splice, ...], tuple[float, Edit]] = {}
        nearness = {
            syntax.statement_at(line): min(rank * 0.25, 1.2)
            for rank, line in reversed(list(enumerate(suspects)))
        }
        for statement in syntax.statements:
            inside = any(above is syntax.recursive for above in syntax.ancestors(statement))
            # A line that the failing case never reaches is seldom why it fails.
            is_unreached = self.ran and statement.lineno not in self.ran
            is_unreached = is_unreached and not isinstance(statement, ast.Global | ast.Nonlocal)
            far = nearness.get(statement, 1.8 + 0.3 * (not inside) + 1.2 * bool(is_unreached))
            if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
                continue  # a docstring
            for edit in [
                *self.editor.within(statement),
                *statements.around(statement, self.editor),
            ]:
                is_change = any(
                    syntax.data[s.start : s.end] != s.text.encode() for s in edit.splices
                )
                if is_change and not _overlap(edit.splices, self.first.feed.splices):
                    ranked.setdefault(edit.splices, (edit.cost + far, edit))
        return [edit for _cost, edit in sorted(ranked.values(), key=lambda item: item[0])]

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
            progress = self._progress(earlier + edit.splices)
            if progress == self.first.case.side**2:
                progress += self._passes(earlier + edit.splices, thorough=not fixes)
            if progress > self.first.case.side**2 + len(self.trials):
                fixes.append(edit)
                last = min(last, index + _MORE_EDITS)
            elif not earlier:
                self.halfway.append((progress, edit))
        return fixes

    def _edited(self, splices: tuple[Splice, ...]) -> Interpreter:
        return replace(self.program, edits=splices, lines_per_cell=_LINES_PER_CELL)

    def _progress(self, splices: tuple[Splice, ...]) -> int:
        """How near the first case is to passing: -1 for no board, and its area if it passes."""
        examiner, case = replace(self.examiner, runner=self._edited(splices)), self.first.case
        if self.from_memory and self.examiner.convention.sure:
            return _right_cells(examiner.outcome(self.first).verdict, case.side**2)
        run = examiner.runner.run(self.first.feed)
        if run.ending != "finished" and not asks_for_more(run):
            return -1
        if run.stdout not in self.progress:
            if self.examiner.convention.sure:
                verdict = examiner.verdict(self.first, run._replace(ending="finished"))
            else:
                verdict = on_output(run.stdout, case._replace(hole=None))
            self.progress[run.stdout] = _right_cells(verdict, case.side**2)
        return self.progress[run.stdout]

    def _passes(self, splices: tuple[Splice, ...], *, thorough: bool) -> int:
        """How many cases pass before one fails; one more than all if none does."""
        best = 0
        for convention in self._conventions():
            examiner = replace(self.examiner, runner=self._edited(splices), convention=convention)
            trials = [trial for trial in self.trials if thorough or _is_in_sample(trial.case)]
            if convention is self.examiner.convention:
                trials = [*self.killers[1:], *trials]
            else:
                trials = [convention.trial(trial.case) for trial in trials]
            failed = next(
                (trial for trial in trials if not self._is_fine(examiner.outcome(trial))), None
            )
            if failed is None:
                return len(self.trials) + 1
            if convention is self.examiner.convention and failed not in self.killers:
                self.killers.append(failed)
            best = max(best, min(trials.index(failed), len(self.trials)))
        return best

    def _conventions(self) -> Iterator[Convention]:
        """The convention; then, if its way of counting cells is a guess, the other ways."""
        convention = self.examiner.convention
        yield convention
        if convention.sure:
            return
        for used in COUNTINGS:
            if [name for name in convention.fields if name in used.values()] == [*used.values()]:
                for other in COUNTINGS:
                    yield convention.renamed({used[name]: other[name] for name in used})
                return

    def _is_fine(self, outcome: Outcome) -> bool:
        if outcome.trial.case.side > 8 and outcome.kind in ("unreadable", "endless-output"):
            return True  # an edit need not make a large board readable
        return bool(outcome) and not (self.marks_hole and _hides_hole(outcome))


def _right_cells(verdict: Verdict, area: int) -> int:
    """Roughly how many cells no problem touches; -1 if the problems name no cell."""
    if verdict:
        return area
    wrong = len({cell for problem in verdict.problems for cell in problem.cells})
    wrong += 3 * verdict.omitted
    return max(area - wrong, 0) if wrong else -1


def _is_in_sample(case: Case) -> bool:
    """The cases that an edit must pass to be named beside a fix that has passed them all."""
    return case.side <= 4 or (case.side <= 16 and sum(case.hole or ()) % 5 == 0)


def _hides_hole(outcome: Outcome) -> bool:
    return bool(outcome.verdict._answer and outcome.verdict._answer.guessed_holes)


def _overlap(ones: tuple[Splice, ...], others: tuple[Splice, ...]) -> bool:
    return any(
        (a.start < b.end and b.start < a.end) or a.start == b.start for a in ones for b in others
    )


def _whole(lines: list[str]) -> list[str]:
    return lines[:-1] if lines[-1] == "" else lines
