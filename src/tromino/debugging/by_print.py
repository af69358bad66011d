"""Judging a case by what the unchanged program prints, and by nothing else."""

from dataclasses import dataclass, replace
from functools import cached_property

from tromino.checking.answers.marks import EMPTY_MARKS
from tromino.checking.verdict import Problem, Verdict
from tromino.classic.steps import Order
from tromino.debugging import prints
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.outcomes import Outcome, in_order
from tromino.judges.catalogue import judge_named
from tromino.judges.templates import Case
from tromino.language import _, quoted
from tromino.model.piece import UNCOVERED
from tromino.programs.program import Program
from tromino.programs.runs import Run, asks_for_more, bad_ending


@dataclass
class PrintExaminer:
    program: Program
    convention: Convention
    judge: str | None = None
    order: Order | None = None  # in which the pieces must be numbered
    hole_mark: str = ""  # that it has been seen to print, unless it leaves its hole empty

    def of_edit(self, program: Program, failed: Outcome) -> "PrintExaminer":
        return replace(self, program=program)

    def outcome(self, trial: Trial) -> Outcome:
        run = self.program.run(trial.feed)
        is_waiting = asks_for_more(run) and not self.judge
        if is_waiting and prints.on_output(run.stdout, trial.case).shape:
            run = run._replace(ending="finished", lines=())  # it only waits for Enter
        if problem := bad_ending(run, trial.feed.seconds):
            return Outcome(trial, run, Verdict((problem,)))
        return Outcome(trial, run, self.verdict(trial, run))

    def verdict(self, trial: Trial, run: Run) -> Verdict:
        if self.judge:
            judge = judge_named(self.judge)
            return judge.check(judge.boards(trial.feed.stdin), run.stdout)
        if len(b"".join(run.stdout.split())) < trial.case.side**2 - 1:
            return Verdict((Problem("format", _("It prints no board.")),))
        verdict = prints.on_output(run.stdout, trial.case)
        kinds = [problem.kind for problem in verdict.problems]
        is_all_zeros = trial.case.side == 2 and kinds == ["uncovered"] and not verdict.piece_count
        if is_all_zeros and self._counts_from_zero:
            verdict = replace(verdict, problems=())
        return in_order(self._with_its_mark(verdict), self.order)

    def _with_its_mark(self, verdict: Verdict) -> Verdict:
        """A program that marks its hole, and then covers the mark, leaves another cell empty."""
        if not (verdict and verdict._answer and verdict.holes):
            return verdict
        mark = verdict._answer.hole_mark
        if mark not in EMPTY_MARKS:
            self.hole_mark = self.hole_mark if mark.isdecimal() else mark
        elif self.hole_mark:
            message = _(
                "{cell} is left empty, and no cell has the {mark} that marks its hole in other "
                "cases.",
                cell=verdict.holes[0],
                mark=quoted(self.hole_mark),
            )
            return replace(verdict, problems=(Problem("lost-mark", message, verdict.holes),))
        return verdict

    @cached_property
    def _counts_from_zero(self) -> bool:
        """Three zeros on 2×2 are a piece if they are one on 4×4 too."""
        larger = self.convention.trial(Case(4, (0, 1) if self.convention.takes_hole else None))
        answer = prints.on_output(self.program.run(larger.feed).stdout, larger.case)._answer
        if answer is None or answer.zero_is_a_piece:
            return bool(answer)
        # If that board is wrong too, zeros on its centre piece are enough.
        centre = answer.grid[1:3, 1:3]
        return bool((centre == UNCOVERED).sum() == 3 and (answer.grid > 0).sum() > 6)
