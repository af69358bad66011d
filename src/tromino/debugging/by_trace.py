"""Judging a case with no task: is the recursion right, and does the print show its board?

A case is wrong only on evidence: it is seen to arrive, and then a step, the board or the print is
wrong. All else is a *doubt*, which neither passes nor fails.
"""

from dataclasses import dataclass, replace

from tromino import limits
from tromino.checking.verdict import FullVerdict, Problem
from tromino.classic.steps import Order
from tromino.debugging import boards, endings, prints
from tromino.debugging.blame import first_fault
from tromino.debugging.boards import Labels
from tromino.debugging.by_print import PrintExaminer
from tromino.debugging.convention import Trial
from tromino.debugging.habits import Habits
from tromino.debugging.memory_layout import TracedCase, traced_case
from tromino.debugging.outcomes import Outcome
from tromino.judges.demands import Demands, held_to
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case
from tromino.language import _
from tromino.programs.program import Program
from tromino.programs.runs import NO_RUN, Feed, bad_ending
from tromino.programs.traces import Trace


@dataclass
class TraceExaminer:
    program: Program
    habits: Habits
    order: Order | None = None
    needs_print: bool = False  # an edit must not pass by printing nothing

    def __post_init__(self) -> None:
        self._demands = Demands(order=self.order)
        self._by_print = PrintExaminer(self.program, self.habits.convention, self._demands)

    def of_edit(self, program: Program, failed: Outcome) -> "TraceExaminer":
        habits = self.habits
        if failed.is_in_print and not habits.prints:  # it broke down before it could print
            habits = replace(habits, prints="board")
        return replace(self, program=program, habits=habits, needs_print=True)

    def outcome(self, trial: Trial) -> Outcome:
        habits, side = self.habits, trial.case.side
        if 0 < habits.room < habits.layout.first + side:
            why = _("Its array is only {room}×{room}.", room=habits.room)
            return Outcome(trial, NO_RUN, FullVerdict(), why, is_limit=True)
        is_by_print = not habits.keeps_board and habits.prints and not trial.feed.override
        is_by_calls = not (habits.keeps_board or is_by_print)
        if is_by_calls and side > limits.TRACE_SIDE:
            return Outcome(trial, NO_RUN, FullVerdict(), _("Its calls are too many to follow."))
        trace = self.program.trace(trial.feed, full=is_by_calls) if habits.function else None
        trace = trace or Trace(self.program.run(trial.feed))
        if self.needs_print and not trace.calls and trace.run.ending == "endless-output":
            return Outcome(
                trial, trace.run, FullVerdict(), _("The case did not reach its first call.")
            )
        if is_by_print or not trace.calls:
            found = self._on_print_alone(trial, trace)
        else:
            found = self._on_recursion(trial, trace)
        return found if found else self._with_doubts(found, trace)

    def _with_doubts(self, failed: Outcome, trace: Trace) -> Outcome:
        habits, trial = self.habits, failed.trial
        is_unseen = not habits.own_side and habits.seen_side < min(trial.case.side, EVERY_HOLE_SIDE)
        if is_unseen and not endings.is_own_mistake(trial, trace, habits):
            said = [_("It makes no board of that side."), endings.error_in(failed.run.stderr)]
            is_too_small = 0 < trace.room < habits.layout.first + trial.case.side
            is_refused = bool(habits.function) and not trace.calls
            is_limit = is_too_small or is_refused
            return failed._replace(doubt=" ".join(said).strip(), is_limit=is_limit)
        is_plain = habits.convention.takes_side and endings.is_so_for_any_hole(trace)
        if not (failed.doubt or habits.is_sure or is_plain):
            return failed._replace(doubt=_("It may not have been given what it expects."))
        return failed

    def _on_recursion(self, trial: Trial, trace: Trace) -> Outcome:
        case, run = trial.case, trace.run
        if not self._has_arrived(trial, trace):
            return Outcome(trial, run, FullVerdict(), _("The case did not reach its first call."))
        if not trace.has_returned and (ending := self._on_ending(trial, trace)) is not None:
            return ending
        traced = traced_case(trace, self.habits.layout, case)
        judge = self._on_board if self.habits.keeps_board else self._on_calls
        found = judge(trial, traced)
        if not found or trial.feed.override:
            return found
        # Pieces that were laid on copies of the board count only if the print shows them.
        has_pieces = found.has_right_pieces and not trace.is_copied
        in_print = found._replace(is_in_print=True, has_right_pieces=has_pieces)
        ending = self._on_ending(trial, trace)
        if ending is not None and not ending.doubt:
            return in_print._replace(verdict=ending.verdict)
        if (verdict := self._fault_in_print(case, traced)) is not None:
            return in_print._replace(run=run._replace(ending="finished"), verdict=verdict)
        return found

    def _has_arrived(self, trial: Trial, trace: Trace) -> bool:
        layout, (side, hole) = self.habits.layout, trial.case
        box = layout.box(trace.calls[0].numbers)
        # Its parameter may be half the side, say. Then a full board shows that the side arrived.
        if box and box[2] != side and len(trace.written) < side * side - 1:
            return False
        given = layout.holes_given(trace, side)
        if hole is None:
            return bool(given) or not self.habits.overrides_hole_too
        due = layout.in_memory(hole, side)
        if trial.feed.override and self.habits.marks_hole:
            return layout.mark(trace, side) == due
        return due in given or not given

    def _on_board(self, trial: Trial, traced: TracedCase) -> Outcome:
        run, verdict = traced.trace.run, boards.on_board(traced, self.habits.labels)
        if verdict:
            return Outcome(trial, run, verdict, has_right_pieces=True)
        if traced.side > EVERY_HOLE_SIDE and boards.runs_out_of_numbers(traced):
            return Outcome(trial, run, verdict, _("Its numbers run out, and start again."))
        if _may_print_each_piece(traced):
            why = _("All its pieces have one label, so only its print can tell them apart.")
            return Outcome(trial, run, verdict, why)
        if self.habits.prints == "board" and not (trial.feed.override or self.needs_print):
            # It may make this one board in another array, and print that.
            printed = prints.on_output(run.stdout, trial.case)
            board = traced.layout.turned(traced.layout.texts(traced.trace, traced.side))
            if printed and not prints.shows(traced.trace, board):
                return Outcome(trial, run, printed)
        return Outcome(trial, run, verdict)

    def _on_calls(self, trial: Trial, traced: TracedCase) -> Outcome:
        run = traced.trace.run
        if not self.habits.layout.passes_taken:
            why = _("It keeps no board that can be found, and prints none that can be read.")
            return Outcome(trial, run, FullVerdict((Problem("unreadable", why),)), why)
        fault = first_fault(traced, None)
        if fault is None:
            return Outcome(trial, run, FullVerdict())
        # It may only look for one cell's piece, unless it draws them.
        is_unsure = fault.cause in ("missed-quadrant", "base-case") and not run.stand_ins
        why = _("It keeps no board, and does not go through all of one.") if is_unsure else ""
        return Outcome(
            trial, run, FullVerdict((Problem(fault.cause, fault.message, fault.cells),)), why
        )

    def _fault_in_print(self, case: Case, traced: TracedCase) -> FullVerdict | None:
        trace = traced.trace
        if self.habits.prints == "pieces":
            verdict = prints.on_pieces(trace.run.stdout, case._replace(hole=None))
            return None if verdict else verdict
        if self.habits.prints != "board":
            return None
        board = traced.layout.turned(traced.layout.texts(trace, case.side))
        if (found := prints.contradiction(trace, board)) is not None:
            return found
        is_due = (
            self.needs_print
            and case.side <= EVERY_HOLE_SIDE
            and not prints.shows_some_way(trace, board)
        )
        if not (self.order or is_due):
            return None
        printed = prints.on_output(trace.run.stdout, case._replace(hole=None))
        verdict = held_to(printed, self._demands)
        return None if verdict or not (is_due or verdict.shape) else verdict

    def _on_print_alone(self, trial: Trial, trace: Trace) -> Outcome:
        case, run = trial.case, trace.run
        if self.habits.prints == "pieces":
            verdict = prints.on_pieces(run.stdout, case)
        else:
            verdict = self._by_print.verdict(trial, run)
        has_board = prints.has_board(verdict, case.side) or prints.lacks_an_edge(verdict, case.side)
        has_board = has_board or self.habits.prints == "pieces"
        ending = self._on_ending(trial, trace)
        if ending is not None and not (has_board and ending.doubt and verdict):
            return ending
        run = run._replace(ending="finished")
        if verdict or (has_board and not self._is_too_large_to_read(case, verdict)):
            return Outcome(trial, run, verdict)
        return Outcome(trial, run, verdict, _("It prints no board that can be read."))

    def _is_too_large_to_read(self, case: Case, verdict: FullVerdict) -> bool:
        """Letters and colours run out, and then pieces that touch look like one."""
        answer = verdict.answer
        return case.side > EVERY_HOLE_SIDE and bool(answer and answer.lettered)

    def _on_ending(self, trial: Trial, trace: Trace) -> Outcome | None:
        """None unless the run ended badly."""
        problem = bad_ending(trace.run, trial.feed.seconds)
        if problem is None or endings.has_ended_itself(trace.run):
            return None
        doubt = endings.excuse(trial, trace, self.habits)
        if not doubt and self._has_run_out_of_input(trial.feed, trace):
            doubt = _("It asks for more input than it was given.")
        return Outcome(trial, trace.run, FullVerdict((problem,)), doubt)

    def _has_run_out_of_input(self, feed: Feed, trace: Trace) -> bool:
        """C reads on past the end without a word, and crashes later. More numbers prevent that."""
        if not (feed.stdin and trace.run.ending == "crashed") or self.needs_print:
            return False
        longer = (feed._replace(stdin=feed.stdin + f"{number}\n" * 8) for number in (0, 1, 2))
        return any(
            again and again.run.ending == "finished" for again in map(self.program.trace, longer)
        )


def _may_print_each_piece(traced: TracedCase) -> bool:
    """Does it cover the board with one label, and print a line or more for each piece?"""
    trace, pieces = traced.trace, traced.side**2 // 3
    lines = trace.run.stdout[: trace.printed_before].count(b"\n")
    has_one_label = len(set(trace.written.values())) == 1
    return has_one_label and lines >= pieces and bool(boards.on_board(traced, Labels("cells")))
