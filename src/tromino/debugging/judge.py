"""The one judge: did a case pass, fail, or could it not be checked?

Under a task, the output of the unchanged program decides, and nothing else. Under an inferred plan,
`final_boards.py` judges the board of a run, and `witnesses.py` says whether a bad run proves that
the program is wrong. This module chooses the runs, and repeats those that need it.
"""

from dataclasses import replace
from functools import cached_property
from typing import Protocol, cast

from tromino.checking.verdict import FullVerdict, Problem
from tromino.debugging import outputs
from tromino.debugging.convention import Trial
from tromino.debugging.final_boards import judge_board
from tromino.debugging.findings import Id, of_ending
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.task_outputs import TaskReader
from tromino.debugging.witnesses import ending_doubt, prints_without_end
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.programs.program import Program
from tromino.programs.runs import NO_RUN, Feed, Run
from tromino.programs.traces import Trace


class Runnable(Protocol):
    """All that a task needs of a program, which may be any command."""

    def run(self, feed: Feed) -> Run: ...


class Judge:
    def __init__(self, program: Runnable, plan: Plan, *, is_edited: bool = False) -> None:
        """`program` must be a `Program`, unless the plan is a task's."""
        self.program, self.plan = cast(Program, program), plan
        self._reader = TaskReader(plan, program.run)
        # An edited program cannot run without tracing, and its failures are never reported.
        self._is_edited = self._trusts_tracing = is_edited

    def of_edit(self, program: Program, failed: Outcome) -> "Judge":
        """Return a judge for an edit that is to fix this failure. It may not just stop printing."""
        must_print = bool(self.plan.prints) or failed.is_in_print
        return Judge(program, replace(self.plan, must_print=must_print), is_edited=True)

    def outcome(self, trial: Trial) -> Outcome:
        if self.plan.task:
            return self._under_task(trial, self.program.run(trial.feed))
        if self.plan.layout.first + trial.case.side > self.plan.room:
            doubt = Id.SMALL_ARRAY(room=int(self.plan.room))
            return Outcome(trial, Trace(NO_RUN), FullVerdict(), doubt=doubt, is_limit=True)
        if trial.feed.override:
            return self._at_first_call(trial)
        outcome = self.on_trace(trial, self.trace(trial))
        needs_proof = outcome.is_failure and self.plan.function and not self._trusts_tracing
        return self._without_tracing(outcome) if needs_proof else outcome

    def trace(self, trial: Trial, *, full: bool = False) -> Trace:
        """Run a trial, and return the trace that is about its case."""
        traces = self.program.traces(trial.feed, full=full) if self.plan.function else []
        return self.plan.layout.choose(traces or [Trace(self.program.run(trial.feed))], trial.case)

    def _under_task(self, trial: Trial, run: Run) -> Outcome:
        assert self.plan.task
        waits_for_enter = run.error_kind == "input" and not self.plan.task.judge
        if waits_for_enter and outputs.on_output(run.stdout, trial.case).shape:
            run = run._replace(ending="finished", error=None, lines=())
        if run.ending != "finished":
            return _bad_ending(trial, Trace(run))
        guilty_board, verdict = self._reader.verdict(trial, run.stdout)
        return Outcome(trial, Trace(run), verdict, guilty_board=guilty_board)

    def on_trace(self, trial: Trial, trace: Trace) -> Outcome:
        """Judge one run."""
        if self.plan.task:
            return self._under_task(trial, trace.run)
        by_board = judge_board(self.plan, trial, trace)
        if trace.run.ending == "finished" or trace.run.error_kind == "exit":
            return by_board
        by_ending = _bad_ending(trial, trace)._replace(has_right_pieces=by_board.has_right_pieces)
        doubt, is_limit = ending_doubt(self.plan, trial, trace)
        if doubt is None:
            return by_ending
        passes_only_in_memory = by_board and by_board.source == "memory"
        if passes_only_in_memory and not is_limit and prints_without_end(trace):
            return by_board._replace(doubt=Id.ENDLESS_OUTPUT())
        if passes_only_in_memory and is_limit and trace.run.ending == "crashed":
            return by_ending._replace(doubt=doubt, is_limit=True)
        if by_board or _was_wrong_before_ending(by_board):
            return by_board
        return by_ending._replace(doubt=doubt, is_limit=is_limit)

    def _without_tracing(self, failed: Outcome) -> Outcome:
        """Repeat a failure, since tracing slows a program and moves what is in its memory."""
        trial = failed.trial
        if trial.feed.call or (self.plan.has_random_hole and not failed.is_costly):
            return failed  # the program cannot make this run by itself
        run = self.program.run(trial.feed)
        plain = self.on_trace(trial, Trace(run))
        # With the same output, the trace knows more: it saw which cell was marked as the hole.
        if plain and run.stdout != failed.run.stdout:
            return plain
        if not failed.is_finished and run.ending == "finished":
            return plain if plain.is_failure else failed._replace(doubt=Id.ONLY_WHEN_TRACED())
        self._trusts_tracing = True
        return failed

    def _at_first_call(self, trial: Trial) -> Outcome:
        """Judge a case that is put in at the first call. Any reading of the parameters may pass."""
        outcome = self.on_trace(trial, self.trace(trial))
        for reading in () if outcome or self._is_edited else self.plan.first_calls[1:]:
            other = self.plan.trial(trial.case, reading)
            if passed := self.on_trace(other, self.trace(other)):
                return passed
        if not outcome.is_failure:
            return outcome
        side, own_side = trial.case.side, self.plan.own_side or trial.case.side
        is_proved = self.plan.first_calls[0].is_proved
        is_fair = side == own_side and not self._may_need_own_hole(outcome)
        if is_proved and (is_fair or (side <= own_side and self._fails_unchanged)):
            return outcome
        if side == own_side or (is_proved and own_side < side <= EVERY_HOLE_SIDE):
            return outcome._replace(doubt=Id.OWN_CASE_ONLY(side=side, hole=trial.case.hole))
        return outcome._replace(doubt=Id.WRITTEN_FOR_SIDE(side=own_side), is_limit=True)

    def _may_need_own_hole(self, failed: Outcome) -> bool:
        """Return True if its search for the hole, or its colours, may be meant for one hole."""
        is_about_labels = {problem.kind for problem in failed.verdict.problems} == {"reused-number"}
        return self.plan.may_need_corner or (self.plan.has_few_labels and is_about_labels)

    @cached_property
    def _fails_unchanged(self) -> bool:
        if self._is_edited:
            return True  # it did before the edit, which has to fix every side
        trials = self.plan.trials(self.plan.own_side)
        return any(self.outcome(t).is_failure for t in trials if not t.feed.override)


def _was_wrong_before_ending(by_board: Outcome) -> bool:
    """Return True if the board was finished, and was already wrong, before the run ended badly."""
    trace = by_board.trace
    is_finished = by_board.has_right_pieces or trace.has_returned or by_board.source == "output"
    only_lacked_input = trace.has_returned and bool(trace.run.ran_out_of_input)
    return is_finished and not trace.is_cut_short and (by_board.is_failure or only_lacked_input)


def _bad_ending(trial: Trial, trace: Trace) -> Outcome:
    problem = Problem(trace.run.ending, str(of_ending(trace.run, trial.feed.seconds)))
    return Outcome(trial, trace, FullVerdict((problem,)), "ending")
