"""The one judge: did a case pass, fail, or could it not be checked?

Under a task, the output of the unchanged program decides, and nothing else. Under an inferred plan,
a case passes if the output or the board in memory is a tiling. It fails only with a witness, and
each method that ends in `_doubt` gives the reason why a bad run is none.
"""

from dataclasses import replace
from functools import cached_property
from typing import Protocol, cast

from tromino.checking.verdict import FullVerdict, Problem
from tromino.debugging import boards, outputs
from tromino.debugging.boards import LabelledBoard
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id, of_ending
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.task_outputs import TaskReader
from tromino.debugging.witnesses import ending_doubt, input_doubt, lack_in, prints_without_end
from tromino.judges.demands import held_to
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case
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
        found = self.on_trace(trial, self.trace(trial))
        needs_proof = found.is_failure and self.plan.function and not self._trusts_tracing
        return self._without_tracing(found) if needs_proof else found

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
        """Judge one run under an inferred plan."""
        found = self._on_board(trial, trace)
        if trace.run.ending == "finished" or trace.run.error_kind == "exit":
            return found
        ending = _bad_ending(trial, trace)._replace(has_right_pieces=found.has_right_pieces)
        doubt, is_limit = ending_doubt(self.plan, trial, trace)
        if doubt is None:
            return ending
        if found and found.source == "memory" and not is_limit and prints_without_end(trace):
            return found._replace(doubt=Id.ENDLESS_OUTPUT())
        # What went wrong after a board was finished does not change that board.
        is_whole = found.has_right_pieces or trace.has_returned or found.source == "output"
        is_about_board = found.is_failure or (trace.has_returned and trace.run.ran_out_of_input)
        if found or (is_about_board and is_whole and not trace.is_cut_short):
            return found
        return ending._replace(doubt=doubt, is_limit=is_limit)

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
        """Judge a case by each reading of the parameters, and give it the benefit of the best."""
        found = self.on_trace(trial, self.trace(trial))
        for reading in () if found or self._is_edited else self.plan.first_calls[1:]:
            other = self.plan.trial(trial.case, reading)
            if better := self.on_trace(other, self.trace(other)):
                return better
        if not found.is_failure:
            return found
        side, own_side = trial.case.side, self.plan.own_side or trial.case.side
        is_proved = self.plan.first_calls[0].is_proved
        is_fair = side == own_side and not self.plan.may_need_corner
        if is_proved and (is_fair or (side <= own_side and self._fails_unchanged)):
            return found
        if side == own_side or (is_proved and own_side < side <= EVERY_HOLE_SIDE):
            return found._replace(doubt=Id.OWN_CASE_ONLY(side=side, hole=trial.case.hole))
        return found._replace(doubt=Id.WRITTEN_FOR_SIDE(side=own_side), is_limit=True)

    @cached_property
    def _fails_unchanged(self) -> bool:
        if self._is_edited:
            return True  # it did before the edit, which has to fix every side
        trials = self.plan.trials(self.plan.own_side)
        return any(self.outcome(t).is_failure for t in trials if not t.feed.override)

    def _on_board(self, trial: Trial, trace: Trace) -> Outcome:
        """Judge the board in memory and the one in the output, and take the better."""
        plan, case = self.plan, trial.case
        board, verdict = self._in_memory(case, trace)
        in_memory = Outcome(trial, trace, verdict, "memory", has_right_pieces=verdict.valid)
        if trial.feed.override:
            return (
                self._held_to_order(in_memory, board)
                if verdict
                else self._with_board_doubt(in_memory, board)
            )
        may_be_shown = trace.written and (
            plan.prints == "board" or plan.must_print or trace.is_copied
        )
        is_shown = bool(may_be_shown) and outputs.shows(trace.output, board)
        if verdict and is_shown:
            return self._held_to_order(in_memory._replace(source="output"), board)
        if is_shown:  # the output alone cannot tell that the hole was covered, and another left
            case = case._replace(hole=board.hole)
        # Pieces that were laid on copies of the board count only if the output shows them.
        has_right_pieces = verdict.valid and (is_shown or not trace.is_copied)
        table, printed = self._in_output(case, trace, is_memory_broken=is_shown and not verdict)
        in_output = Outcome(trial, trace, printed, has_right_pieces=has_right_pieces)
        if printed:
            return in_output._replace(verdict=held_to(printed, plan.demands))
        if has_right_pieces:
            in_memory = self._held_to_order(in_memory, board)
            if may_be_shown and outputs.shows_some_way(trace.output, board):
                return in_memory._replace(source="output")
            return in_output if self._is_misprinted(case, trace, board, table) else in_memory
        if is_shown or (plan.keeps_board and trace.calls and not trace.is_copied):
            is_printed = is_shown or (table is not None and table.grid.shape == board.grid.shape)
            return self._with_board_doubt(in_memory, board, is_printed=is_printed)
        return self._with_board_doubt(in_output, table, is_printed=True)

    def _held_to_order(self, passed: Outcome, board: LabelledBoard) -> Outcome:
        """Hold a tiling in memory to the classic numbering, if that is demanded."""
        if not self.plan.demands.order:
            return passed
        case = Case(len(board.grid), passed.verdict.holes[0])
        verdict = outputs.on_output(board.as_text().encode(), case)
        return passed._replace(verdict=held_to(verdict, self.plan.demands))

    def _in_memory(self, case: Case, trace: Trace) -> tuple[LabelledBoard, FullVerdict]:
        """Judge the board as the recursion left it or, if that is better, as the program did."""
        board = self.plan.layout.board(trace, case)
        if not trace.written:
            return board, boards.verdict_on_board(board._replace(grid=board.grid * 0))
        verdict = boards.verdict_on_board(board)
        if not verdict and trace.rewritten:
            later = self.plan.layout.board(trace, case, with_later_writes=True)
            is_kept = (later.grid > 0).sum() + 1 >= (board.grid > 0).sum()  # and not cleared
            if is_kept:
                return later, boards.verdict_on_board(later)
        return board, verdict

    def _in_output(
        self, case: Case, trace: Trace, *, is_memory_broken: bool
    ) -> tuple[LabelledBoard | None, FullVerdict]:
        if self.plan.prints == "pieces":
            return None, outputs.on_pieces(trace.output[trace.printed_at_call :], case)
        if not (self.plan.prints or self.plan.must_print or trace.run.stdout.strip()):
            return None, FullVerdict((Problem("unreadable", str(Id.PRINTS_NOTHING())),))
        verdict = outputs.on_output(trace.output, case)
        if verdict or is_memory_broken:
            return None, verdict
        table = outputs.printed_table(trace.output[trace.printed_at_call :], case)
        is_whole = table is not None and table.grid.shape == (case.side, case.side)
        # `check` wants a number for each piece, where these rules let labels repeat.
        if table and is_whole and len(table.labels) - 2 < case.side**2 // 3:
            verdict = boards.verdict_on_board(table)
        return table, verdict

    def _is_misprinted(
        self, case: Case, trace: Trace, board: LabelledBoard, table: LabelledBoard | None
    ) -> bool:
        """Return True if the output is at odds with a right board in memory."""
        if self.plan.prints == "pieces":
            return True
        if case.side > EVERY_HOLE_SIDE or not (self.plan.prints or self.plan.must_print):
            return False  # a large board may not be printed, or its columns may run together
        is_all_empty = set(board.labels) - {board.labels[0]} <= set(trace.marks.values())
        if self.plan.must_print and not is_all_empty:
            return True
        after = outputs.printed_table(trace.output[trace.printed_at_return :], case)
        return bool(table and after and outputs.garbles(after, board))

    def _with_board_doubt(
        self, failed: Outcome, board: LabelledBoard | None, *, is_printed: bool = False
    ) -> Outcome:
        doubt = self._arrival_doubt(failed) or self._board_doubt(failed, board, is_printed)
        # Labels that come in turn have run out, and so has a type or a print on a large board.
        is_limit = doubt is not None and doubt.id is Id.LABELS_MEET and self.plan.has_palette
        return failed._replace(doubt=doubt, is_limit=is_limit)

    def _arrival_doubt(self, failed: Outcome) -> Finding | None:
        plan, case, trace = self.plan, failed.trial.case, failed.trace
        doubt = input_doubt(plan, trace)
        if plan.layout.has_arrived(trace, case):
            return doubt
        return lack_in(trace.run) or doubt or Id.MAKES_NO_BOARD(side=case.side)

    def _board_doubt(
        self, failed: Outcome, board: LabelledBoard | None, is_printed: bool
    ) -> Finding | None:
        plan, side = self.plan, failed.trial.case.side
        if not (plan.keeps_board if failed.source == "memory" else plan.prints):
            return Id.NO_BOARD()
        if plan.prints == "pieces" and failed.source == "output":
            return None
        if board is None or board.grid.shape != (side, side):
            return Id.UNREADABLE(problem=failed.verdict.problems[0])
        if not boards.only_labels_meet(board):
            return None
        is_all_it_shows = (is_printed or failed.trial.feed.override) and plan.prints == "board"
        may_be_meant = plan.has_palette or (plan.has_few_labels and plan.shows_more)
        is_witness = is_all_it_shows and not may_be_meant
        is_in_range = side <= max(EVERY_HOLE_SIDE, plan.own_side)  # a type may run out beyond that
        return None if is_witness and is_in_range else Id.LABELS_MEET(side=side)


def _bad_ending(trial: Trial, trace: Trace) -> Outcome:
    problem = Problem(trace.run.ending, str(of_ending(trace.run, trial.feed.seconds)))
    return Outcome(trial, trace, FullVerdict((problem,)), "ending")
