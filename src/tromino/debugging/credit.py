"""The points for the recursion: on which of a task's cases does the trace show the right pieces?

Each case goes in however the program takes it, so its format plays no part, and nor does its print.
A print that is right without such a trace earns nothing here. But where the program has a recursion
and the trace cannot speak for it, there is no number at all.
"""

from collections import defaultdict
from typing import NamedTuple

from tromino.checking.verdict import FullVerdict
from tromino.debugging import examining
from tromino.debugging.by_trace import TraceExaminer
from tromino.debugging.convention import Trial
from tromino.debugging.examining import Findings, Tally, tallies
from tromino.debugging.habits import Habits
from tromino.debugging.outcomes import Outcome
from tromino.debugging.requests import Request
from tromino.debugging.traced_cases import full_trace
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.templates import Case
from tromino.language import N_, _
from tromino.model.piece import Cell
from tromino.programs.program import Program
from tromino.programs.traces import Trace

_CELLS_OF_A_CALL = range(3, 17)  # from one piece to a base case of 4×4
_DEEPEST = 8  # twice what halving needs; a search goes one deeper for each of the 21 pieces


class Credit(NamedTuple):
    sides: tuple[Tally, ...] | None  # None if the recursion could not be followed
    note: str = ""
    is_unusual: bool = False  # its pieces are right, but its calls may not have found them


def for_recursion(
    program: Program, request: Request, printed: Findings, habits: Habits | None
) -> Credit:
    """`printed` is how the same cases went by their print."""
    if not program.outline.has_recursion:
        why = _("No function was seen to call itself, so there are no points for the recursion.")
        return Credit(tallies(request, []), why)
    if habits is None or not habits.function:
        return _not_followed(_("It never runs, or it is of a kind that cannot be traced."))
    if not habits.keeps_board:
        return _not_followed(_("No board was seen that it writes on."))
    cases = [trial.case for trial in printed.trials]
    if not _can_be_given(habits, cases):
        return _not_followed(_("No way was found to give it the other cases."))
    trials = [_trial(habits, case) for case in cases if habits.takes(case, cases[-1].side)]
    found, shown = _traced(program, habits, trials)
    if found.failed is None and (doubted := found.open_doubt) is not None:
        return _not_followed(doubted.doubt)
    sides = tallies(request, shown)
    for passed in printed.passed, found.passed:  # in the task's format, and in its own
        for by_print, by_trace in zip(tallies(request, passed), sides, strict=True):
            if by_trace.passed < by_print.passed == by_print.total:
                why = N_("Its print is right on side {side}, but its trace is not.")
                return _not_followed(_(why, side=by_print.side))
    note = ""
    if len(trials) < len(cases):
        why = _("It is written for side {side}.", side=habits.own_side)
        note = _("Not every side could be given to its recursion. {why}", why=why)
    telling = [trial for trial in shown if trial.case.side == EVERY_HOLE_SIDE]
    return Credit(sides, note, bool(telling) and not _divides(full_trace(program, telling[0])))


def _divides(trace: Trace) -> bool:
    """On 8×8: do its calls go only a few deep, and lay most of the pieces, each a few at most?

    One that wraps a loop lays them all in one call, and one that copies a tiling lays none whole.
    """
    cells_of: defaultdict[int, set[Cell]] = defaultdict(set)
    for write in trace.writes:
        cells_of[write.call].add(write.cell)
    laid = [cells for cells in cells_of.values() if len(cells) in _CELLS_OF_A_CALL]
    depths: list[int] = []
    for call in trace.calls:
        depths.append(0 if call.parent is None else depths[call.parent] + 1)
    is_shallow = max(depths, default=0) <= _DEEPEST
    return is_shallow and 2 * len(set().union(*laid)) > len(trace.written)


def _not_followed(why: str) -> Credit:
    return Credit(None, _("Its recursion could not be followed. {why}", why=why))


def _can_be_given(habits: Habits, cases: list[Case]) -> bool:
    takes_sides = not habits.own_side or habits.overrides_side
    return takes_sides and (habits.takes_any_hole or cases[0].hole is None)


def _trial(habits: Habits, case: Case) -> Trial:
    """Where the task gives no hole, a program that cannot run without one gets a corner."""
    if case.hole is None and (habits.own_side or habits.convention.takes_hole):
        case = case._replace(hole=(0, 0))
    return habits.trial(case)


def _traced(program: Program, habits: Habits, trials: list[Trial]) -> tuple[Findings, list[Trial]]:
    """With the trials on which the pieces are right. The others that pass do so by their print."""
    examiner, shown = TraceExaminer(program, habits), set[Trial]()

    def judge(trial: Trial) -> Outcome:
        outcome = examiner.outcome(trial)
        if not outcome.has_right_pieces:
            return outcome
        shown.add(trial)
        return Outcome(trial, outcome.run, FullVerdict())

    found = examining.run_cases(judge, trials, every_case=True, is_parallel=program.runs_at_once)
    return found, [trial for trial in found.passed if trial in shown]
