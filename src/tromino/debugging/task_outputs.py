"""Holding a program's output to a task: a judge's rules, or an assignment's demands or checker."""

import re
import string
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

from tromino.checking.answers.marks import EMPTY_MARKS, Answer
from tromino.checking.verdict import FullVerdict, Problem
from tromino.debugging import outputs
from tromino.debugging.checkers import Checker
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Id
from tromino.debugging.plans import Plan
from tromino.judges.catalogue import judge_named
from tromino.judges.demands import Demands, held_to
from tromino.judges.templates import Case
from tromino.language import current_language, current_spelling
from tromino.model.piece import UNCOVERED
from tromino.programs.runs import Feed, Run

CHECKER_ERROR = "checker-error"
REJECTED = "rejected"  # by a checker, and the built-in rules find no tiling in it either
_LONGEST_KEPT = 2**17  # bytes of an output, which is enough for side 128
_LINE_END = re.compile(r"(?<!\r)\r+\n")  # Windows adds its \r even to a line that has one
_SPACES = string.whitespace.encode()
_SAMPLE = Case(4, (0, 0))  # on the diagonal, so that swapped axes do not show in it


@lru_cache(maxsize=1024)
def _read_once(output: bytes, case: Case, demands: Demands, _wording: object) -> FullVerdict:
    """A class prints few different boards, and to read one takes as long as a run in C."""
    return outputs.on_output(output, case, demands)


class TaskReader:
    """Reads the outputs of one program. One more run settles what an output alone leaves open."""

    def __init__(self, plan: Plan, run: Callable[[Feed], Run]) -> None:
        self._plan, self._demands, self._run = plan, plan.demands, run

    def verdict(self, trial: Trial, output: bytes) -> tuple[int, FullVerdict]:
        """Judge an output. If its input has several boards, tell which is wrong too, from 1."""
        task = self._plan.task
        assert task
        with task.counting.in_use(trial.case.side):
            if task.judge:
                judge = judge_named(task.judge)
                boards = judge.boards(trial.feed.stdin)
                number, verdict = judge.check_in_turn(boards, output)
                return number if len(boards) > 1 else 0, verdict
            if self._plan.checker:
                return 0, self._by_checker(self._plan.checker, trial.case, output)
            return 0, self._on_board(trial.case, output)

    def _by_checker(self, checker: Checker, case: Case, output: bytes) -> FullVerdict:
        """Let the checker decide. A board that it rejects is read too, to help find the cause."""
        text = _LINE_END.sub("\n", output.decode(errors="replace"))
        complaint, error = checker(case, text)
        if error:
            return FullVerdict((Problem(CHECKER_ERROR, error),))
        if not complaint:
            return FullVerdict()
        verdict = outputs.on_output(output, case, self._demands)
        return replace(verdict, problems=(Problem("checker" if verdict else REJECTED, complaint),))

    def _on_board(self, case: Case, output: bytes) -> FullVerdict:
        if len(output.translate(None, _SPACES)) < case.side**2 - 1:
            return FullVerdict((Problem("format", str(Id.PRINTS_NOTHING())),))
        if len(output) < _LONGEST_KEPT:
            wording = self._plan.convention.counting, current_language(), current_spelling()
            verdict = _read_once(output, case, self._demands, wording)
        else:
            verdict = outputs.on_output(output, case, self._demands)
        if case.side == 2:
            verdict = self._with_its_zeros(verdict or self._with_its_word(case, output, verdict))
        if self._demands.hole_mark is None:
            verdict = self._with_its_mark(verdict)
        return held_to(verdict, self._demands)

    def _with_its_word(self, case: Case, output: bytes, wrong: FullVerdict) -> FullVerdict:
        """Read 2×2 again with its mark from 4×4. Here a word such as "Hole" looks like a label."""
        if self._demands.hole_mark or not (self._sample and self._sample.hole_mark.isalpha()):
            return wrong
        with_word = self._demands._replace(hole_mark=self._sample.hole_mark)
        return outputs.on_output(output, case, with_word) or wrong

    def _with_its_zeros(self, verdict: FullVerdict) -> FullVerdict:
        """Tell three zeros on 2×2 that are a piece from a board that was never written on."""
        answer, kinds = verdict.answer, [problem.kind for problem in verdict.problems]
        if self._demands.repeats_labels:
            is_all_zeros = verdict.valid and answer is not None and answer.marks.tolist() == [0]
            if is_all_zeros and not (self._sample and self._sample.marks.any()):
                return replace(verdict, problems=(Problem("uncovered", str(Id.LAYS_NO_PIECE())),))
        elif kinds == ["uncovered"] and not verdict.piece_count and self._counts_from_zero:
            return replace(verdict, problems=())
        return verdict

    def _with_its_mark(self, verdict: FullVerdict) -> FullVerdict:
        """Fail a program that covers the mark on its hole, and leaves another cell empty."""
        if not (verdict and verdict.answer and verdict.answer.hole_mark in EMPTY_MARKS):
            return verdict
        mark = self._sample.hole_mark if self._sample else ""
        if not mark or mark in EMPTY_MARKS or mark.isdecimal():
            return verdict
        message = str(Id.LOST_MARK(cells=verdict.holes, mark=mark))
        return replace(verdict, problems=(Problem("lost-mark", message, verdict.holes),))

    @property
    def _counts_from_zero(self) -> bool:
        """Return True if its output for 4×4, right or wrong, shows that its first piece is 0."""
        answer = self._sample
        if answer is None or answer.zero_is_a_piece:
            return bool(answer)
        if self._demands.first_number == 0:  # the task says so, but it may lay no piece at all
            return bool((answer.grid > 0).any())
        centre = answer.grid[1:3, 1:3]
        return bool((centre == UNCOVERED).sum() == 3 and (answer.grid > 0).sum() > 6)

    @cached_property
    def _sample(self) -> Answer | None:
        case, feed = self._plan.convention.trial(_SAMPLE)
        return outputs.on_output(self._run(feed).stdout, case, self._demands).answer
