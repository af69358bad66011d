"""When a wrong board, a crash or a hang is a witness against a program that has no task.

It is one if the program was seen to receive its case, and nothing else can explain it: not missing
input, not a stub or a fault of ours, and not a limit that the program is entitled to. Each function
whose name ends in `_doubt` gives a reason why a bad run is no witness, or else None.
"""

from typing import NamedTuple

from tromino import limits
from tromino.debugging import boards
from tromino.debugging.boards import LabelledBoard
from tromino.debugging.convention import Trial
from tromino.debugging.findings import Finding, Id
from tromino.debugging.inferring.layout import odd_side
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.programs.program import Program
from tromino.programs.runs import Feed, Run
from tromino.programs.traces import Trace

_CODING_ERRORS = "name", "local", "fraction", "arguments"
_WHATEVER_THE_HOLE = *_CODING_ERRORS, "stack"  # that no odd input causes in a recursion
_NEVER_A_LIMIT = *_CODING_ERRORS, "type"
# Even under a task.
_NOT_THE_PROGRAMS_FAULT = "window", "module", "version", "refused", "uncatchable", "ours"
_LARGEST_SEARCHED = 4  # side, on which even a search through all tilings is quick
_LONG_OUTPUT = 20_000  # bytes, for a board of side 8 at most


class Doubt(NamedTuple):
    reason: Finding | None = None  # None if the run is a witness
    is_limit: bool = False


def lack_in(run: Run) -> Finding | None:
    """Say what a crash shows that the program was not given, or that the fault is ours."""
    text = run.error.text if run.error else ""
    return {
        "input": Id.WANTS_MORE_INPUT(),
        "window": Id.OPENS_A_WINDOW(),
        "file": Id.NEEDS_A_FILE(error=text),
        "module": Id.NEEDS_A_MODULE(module=run.error.name if run.error else ""),
        "version": Id.NEEDS_OLDER_LIBRARY(error=text),
        "refused": Id.WAS_DENIED(error=text),
        "uncatchable": Id.CANNOT_CATCH(),
        "start": Id.HAS_NO_MAIN(),
        "ours": Id.OUR_FAULT(error=text),
    }.get(run.error_kind or "")


def excuse_under_task(failed: Outcome) -> Finding | None:
    """Say why a case that fails a task may be no fault of the program's, if it may."""
    run = failed.run
    if run.missing:
        return Id.NEEDS_A_MODULE(module=run.missing[0])
    if run.stubs and (run.ending == "timeout" or run.error_kind in ("type", "other")):
        return Id.REASONS(reasons=[failed.ending, Id.MAY_BE_A_STUB(module=run.stubs[0])])
    return lack_in(run) if run.error_kind in _NOT_THE_PROGRAMS_FAULT else None


def with_board_doubt(
    plan: Plan, failed: Outcome, board: LabelledBoard | None, *, is_printed: bool
) -> Outcome:
    """Mark a wrong board as not checked, if it is no witness."""
    doubt = _arrival_doubt(plan, failed) or _board_doubt(plan, failed, board)
    if board and not doubt:
        doubt = _label_doubt(plan, failed, board, is_printed=is_printed)
        # Labels that come in turn must meet on a board that is large enough.
        failed = failed._replace(is_limit=bool(doubt) and plan.has_palette)
    return failed._replace(doubt=doubt)


def _arrival_doubt(plan: Plan, failed: Outcome) -> Finding | None:
    case, trace = failed.trial.case, failed.trace
    doubt = _input_doubt(plan, trace)
    # A hole that we put in must be seen there alone, since moving the program's mark can fail.
    holes = set(plan.layout.holes_given(trace, case.side))
    is_hole_lost = failed.trial.feed.override and len(holes) != 1
    if plan.layout.has_arrived(trace, case) and not is_hole_lost:
        return doubt
    return lack_in(trace.run) or doubt or Id.MAKES_NO_BOARD(side=case.side)


def _board_doubt(plan: Plan, failed: Outcome, board: LabelledBoard | None) -> Finding | None:
    side = failed.trial.case.side
    if not (plan.keeps_board if failed.source == "memory" else plan.prints):
        return Id.NO_BOARD()
    if plan.prints == "pieces" and failed.source == "output":
        return None
    if board is None or board.grid.shape != (side, side):
        return Id.UNREADABLE(problem=failed.verdict.problems[0])
    return None


def _label_doubt(
    plan: Plan, failed: Outcome, board: LabelledBoard, *, is_printed: bool
) -> Finding | None:
    """Excuse equal labels that touch, unless the labels are all that tells the pieces apart."""
    if not boards.only_labels_meet(board):
        return None
    side = failed.trial.case.side
    is_all_it_shows = (is_printed or failed.trial.feed.override) and plan.prints == "board"
    may_be_meant = plan.has_palette or (plan.has_few_labels and plan.shows_more)
    may_overflow = side > max(EVERY_HOLE_SIDE, plan.own_side)  # as a `char` does
    is_witness = is_all_it_shows and not (may_be_meant or may_overflow)
    return None if is_witness else Id.LABELS_MEET(side=side)


def ending_doubt(plan: Plan, trial: Trial, trace: Trace) -> Doubt:
    """Say why a bad ending is no witness, if it is none."""
    run, is_in_recursion = trace.run, trace.is_cut_short
    if lack := lack_in(run):
        return Doubt(lack)
    if run.stubs and not (is_in_recursion and run.error_kind not in ("type", "other")):
        return Doubt(Id.MAY_BE_A_STUB(module=run.stubs[0]))
    if run.ran_out_of_input and not is_in_recursion:
        return Doubt(Id.WANTS_MORE_INPUT())
    is_certain = is_in_recursion and run.error_kind in _WHATEVER_THE_HOLE and not trial.feed.call
    if (unsure := _input_doubt(plan, trace)) and not is_certain:
        return Doubt(unsure)
    if run.error_kind in _NEVER_A_LIMIT:
        return Doubt()
    if run.ending == "crashed":
        return _crash_doubt(plan, trial, trace)
    return _hang_doubt(plan, trial, trace)


def _input_doubt(plan: Plan, trace: Trace) -> Finding | None:
    """Say that the program may have been given something that it does not expect, if it may."""
    if side := odd_side(trace, plan.layout.roles):
        return Id.ODD_SIDE(side=side)
    if trace.waited_for_input:
        return Id.WANTS_MORE_INPUT()
    # C carries on after a read that has failed, and then it may have no hole to work on.
    is_unwatched = plan.convention.input and trace.run.ran_out_of_input is None
    may_lack_hole = (trace.lacked_input or is_unwatched) and not plan.convention.takes_hole
    if plan.is_understood and not may_lack_hole:
        return None
    return Id.INPUT_NOT_UNDERSTOOD()


def _crash_doubt(plan: Plan, trial: Trial, trace: Trace) -> Doubt:
    side, is_too_large = trial.case.side, 0 < trace.room < plan.layout.first + trial.case.side
    if side > max(EVERY_HOLE_SIDE, plan.own_side) or (is_too_large and side > plan.seen_side):
        return Doubt(Id.MAY_BE_A_LIMIT(), is_limit=True)  # an array or the stack has run out
    reads_nothing = not any(plan.convention)
    if reads_nothing or plan.layout.has_arrived(trace, trial.case):
        return Doubt()
    # Before its board is made, an error of its own may be how it refuses a case.
    is_refusal = trace.run.error_kind != "index" or not plan.smallest_side < side <= plan.seen_side
    return Doubt(Id.MAY_BE_A_REFUSAL()) if is_refusal else Doubt()


def _hang_doubt(plan: Plan, trial: Trial, trace: Trace) -> Doubt:
    """Excuse a slow search, a print at every step, and a loop that keeps a console open."""
    if trial.case.side > (EVERY_HOLE_SIDE if plan.layout.roles else _LARGEST_SEARCHED):
        return Doubt(Id.MAY_BE_A_LIMIT(), is_limit=trial.case.side > EVERY_HOLE_SIDE)
    if trial.feed.override:
        return Doubt(Id.NOT_CONFIRMED())
    is_at_work = trace.is_cut_short or not (plan.function or any(plan.convention))
    return Doubt() if is_at_work else Doubt(Id.MAY_BE_WAITING())


def prints_without_end(trace: Trace) -> bool:
    """Return True if it was stopped in a loop that prints: an animation, or else a bug."""
    run = trace.run
    is_long = len(run.stdout) - trace.printed_at_return > _LONG_OUTPUT
    return is_long and run.ending != "crashed" and not run.ran_out_of_input


def certain_crash(program: Program, traces: list[Trace]) -> Run | None:
    """Find a witness among runs that made no board: a crash that no other input avoids.

    A run that met a limit is none, since its side may be far larger than the limits allow for.
    """
    outline, trace = program.outline, max(traces, key=progress_of)
    run = trace.run
    if run.ending != "crashed" or run.error_kind == "exit" or run.stubs or lack_in(run):
        return None
    if outline.reads_input or outline.reads_args:
        always_crashes = all(other.run.ending == "crashed" for other in traces)
        is_certain = run.error_kind in (_WHATEVER_THE_HOLE if trace.is_cut_short else ("name",))
        return run if is_certain and always_crashes else None
    plain = program.run(Feed(limits.SMALL_CASE_SIDE)) if trace.calls else run
    return run if plain.ending == run.ending and not run.missing else None


def progress_of(trace: Trace) -> tuple[bool, bool, bool]:
    """Rank a run by how far it got."""
    is_about_input = trace.run.error_kind in ("input", "index", "other", "exit")
    return trace.is_cut_short, bool(trace.calls), not is_about_input
