"""Judging a case by what the unchanged program prints, and by nothing else."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from tromino.checking.answers.marks import EMPTY_MARKS, Answer
from tromino.checking.verdict import FullVerdict, Problem
from tromino.debugging import prints
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.outcomes import Outcome
from tromino.judges.catalogue import judge_named
from tromino.judges.demands import Demands, held_to
from tromino.judges.templates import Case, Counting
from tromino.language import _, cell_list, current_language, current_spelling, quoted
from tromino.model.piece import UNCOVERED
from tromino.programs.program import Program
from tromino.programs.runs import Run, asks_for_more, bad_ending

_LONGEST_KEPT = 2**17  # bytes of a print, which is enough for side 128


@lru_cache(maxsize=1024)
def _read_once(output: bytes, case: Case, demands: Demands, _wording: object) -> FullVerdict:
    """A class prints few different boards, and to read one takes as long as a run in C."""
    return prints.on_output(output, case, demands)


@dataclass
class PrintExaminer:
    program: Program
    convention: Convention
    demands: Demands
    judge: str | None = None
    counting: Counting = field(default_factory=Counting)  # of the cells in its messages
    hole_mark: str = ""  # that it has been seen to print, unless it leaves its hole empty

    def of_edit(self, program: Program, failed: Outcome) -> "PrintExaminer":
        return replace(self, program=program)

    def outcome(self, trial: Trial) -> Outcome:
        run = self.program.run(trial.feed)
        is_waiting = asks_for_more(run) and not self.judge
        if is_waiting and prints.on_output(run.stdout, trial.case).shape:
            run = run._replace(ending="finished", lines=())  # it only waits for Enter
        if problem := bad_ending(run, trial.feed.seconds):
            return Outcome(trial, run, FullVerdict((problem,)))
        with self.counting.in_use(trial.case.side):
            return Outcome(trial, run, self.verdict(trial, run))

    def verdict(self, trial: Trial, run: Run) -> FullVerdict:
        if self.judge:
            judge = judge_named(self.judge)
            return judge.check(judge.boards(trial.feed.stdin), run.stdout)
        if len(b"".join(run.stdout.split())) < trial.case.side**2 - 1:
            return FullVerdict((Problem("format", _("It prints no board.")),))
        if len(run.stdout) < _LONGEST_KEPT:
            wording = self.counting, current_language(), current_spelling()
            verdict = _read_once(run.stdout, trial.case, self.demands, wording)
        else:
            verdict = prints.on_output(run.stdout, trial.case, self.demands)
        if trial.case.side == 2:
            verdict = self._with_its_zeros(verdict)
        if self.demands.hole_mark is None:
            verdict = self._with_its_mark(verdict)
        return held_to(verdict, self.demands)

    def _with_its_zeros(self, verdict: FullVerdict) -> FullVerdict:
        """Three zeros on 2×2 may be a piece, or a board that was never written on."""
        answer, kinds = verdict.answer, [problem.kind for problem in verdict.problems]
        if self.demands.repeats_labels:
            is_all_zeros = verdict.valid and answer is not None and answer.marks.tolist() == [0]
            if is_all_zeros and not self._has_other_labels:
                return replace(verdict, problems=(Problem("uncovered", _("It lays no piece.")),))
        elif kinds == ["uncovered"] and not verdict.piece_count and self._counts_from_zero:
            return replace(verdict, problems=())
        return verdict

    def _with_its_mark(self, verdict: FullVerdict) -> FullVerdict:
        """A program that marks its hole, and then covers the mark, leaves another cell empty."""
        if not (verdict and verdict.answer and verdict.holes):
            return verdict
        mark = verdict.answer.hole_mark
        if mark not in EMPTY_MARKS:
            self.hole_mark = self.hole_mark if mark.isdecimal() else mark
        elif self.hole_mark:
            message = _(
                "{cell} is left empty, and no cell has the {mark} that marks its hole in other "
                "cases.",
                cell=cell_list(verdict.holes),
                mark=quoted(self.hole_mark),
            )
            return replace(verdict, problems=(Problem("lost-mark", message, verdict.holes),))
        return verdict

    @cached_property
    def _counts_from_zero(self) -> bool:
        """Three zeros on 2×2 are a piece if they are one on 4×4 too."""
        answer = self._on_side_4()
        if answer is None or answer.zero_is_a_piece:
            return bool(answer)
        # If that board is wrong too, zeros on its centre piece are enough.
        centre = answer.grid[1:3, 1:3]
        return bool((centre == UNCOVERED).sum() == 3 and (answer.grid > 0).sum() > 6)

    @cached_property
    def _has_other_labels(self) -> bool:
        answer = self._on_side_4()
        return bool(answer and answer.marks.any())

    def _on_side_4(self) -> Answer | None:
        trial = self.convention.trial(self.convention.case(4, (0, 1)))
        output = self.program.run(trial.feed).stdout
        return prints.on_output(output, trial.case, self.demands).answer
