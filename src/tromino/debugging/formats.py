"""A program that fails its task because it is written for another format.

Held to the task's case, such a program takes a wrong step in a line that is right. So its own plan
is inferred, as with no task. The format mistakes are then the differences between the two plans.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tromino import limits
from tromino.debugging.cases import Results, examine
from tromino.debugging.convention import Convention
from tromino.debugging.findings import Finding, Id
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.debugging.plans import Plan
from tromino.debugging.requests import Request
from tromino.judges.demands import SLIPS
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.judges.templates import SIZES, Case, fields_in

_ABOUT_THE_BOARD = {"size", "format", "misplaced-hole"}  # and not about its labels


class OtherFormat(NamedTuple):
    mistakes: list[Finding]
    judge: Judge  # by the program's own plan
    results: Results

    @property
    def is_right(self) -> bool:
        results = self.results
        return bool(results.passed) and results.failed is None and results.open_doubt is None


def other_format(judge: Judge, own: Plan, request: Request, failed: Outcome) -> OtherFormat | None:
    """Return None unless a format mistake can be named. `judge` is the task's."""
    task = request.task
    if task is None or own.doubt or not (own.is_understood or own.first_calls):
        return None
    reads_a_case = judge.program.outline.reads_input or judge.program.outline.reads_args
    # The teacher's `main` reads the case, if there is one.
    in_input = [] if task.main else list(_in_input(task, own, failed, reads_a_case=reads_a_case))
    in_output = list(_in_output(judge, own, failed))
    # A bug could look like one of these, so they hold only for a program that has none.
    if_right = [] if in_input or in_output else list(_if_right(task, own, failed))
    if not (in_input or in_output or if_right):
        return None
    own_judge = Judge(judge.program, own)
    stated_side = request.most_side or task.most_side or limits.PROGRAM_SIDE
    most_side = min(max(stated_side, EVERY_HOLE_SIDE), limits.PROGRAM_SIDE)
    found = OtherFormat(if_right, own_judge, examine(own_judge, Request(most_side=most_side)))
    bug = found.results.failed
    # A bug that moves the pieces or the print by one cell looks like another counting.
    if bug is not None and (own.layout.may_be_shifted or bug.is_in_print):
        in_input = [mistake for mistake in in_input if mistake.id is not Id.COUNTS_FROM_ELSEWHERE]
    if not (in_input or in_output):
        return found if if_right and found.is_right else None
    prints_nothing = not (own.prints or own.convention.call or request.demands.repeats_labels)
    return found._replace(
        mistakes=[*in_input, *in_output, *[Id.PRINTS_NO_BOARD()] * prints_nothing]
    )


def _in_input(task: Task, plan: Plan, failed: Outcome, *, reads_a_case: bool) -> Iterator[Finding]:
    own, stated = plan.convention, Convention(*task.templates)
    if own.call:
        if failed.is_finished or failed.run.error_kind == "start":  # else a crash may be why
            yield Id.NEVER_CALLS_ITS_FUNCTION(task=task)
        return
    if plan.own_side and not failed.is_finished and reads_a_case:
        return  # that board may be a test of its own, which fails before the case is read
    if plan.own_side:
        yield Id.HAS_OWN_SIDE(side=plan.own_side, task=task)
    elif "k" in own.fields - stated.fields:
        yield Id.READS_THE_EXPONENT(task=task)
    elif "side" in own.fields - stated.fields:
        yield Id.READS_THE_SIDE(task=task)
    if own.takes_side and _kinds_of_fields(own, stated) != _kinds_of_fields(stated, own):
        yield from (*own.as_found(), Id.OTHER_LAYOUT(task=task))
    if stated.takes_hole:
        yield from _in_hole(task, own) if own.takes_hole else [Id.HAS_OWN_HOLE(task=task)]


def _in_hole(task: Task, convention: Convention) -> Iterator[Finding]:
    own, due = convention.counting, task.counting
    if own.first != due.first:
        yield Id.COUNTS_FROM_ELSEWHERE(own=own.first, due=due.first, task=task)
    if own.has_row_first != due.has_row_first:
        mistake = Id.SHOULD_READ_ROW_FIRST if due.has_row_first else Id.SHOULD_READ_COLUMN_FIRST
        yield mistake(task=task)
    if own.counts_up != due.counts_up:
        yield (Id.SHOULD_COUNT_UP if due.counts_up else Id.SHOULD_COUNT_DOWN)(task=task)


def _in_output(judge: Judge, plan: Plan, failed: Outcome) -> Iterator[Finding]:
    """List what is amiss with an output that shows a tiling, if only on its own kind of input."""
    own, task = plan.convention, judge.plan.task
    if _kinds(failed) - SLIPS and own.takes_side and not (own.call or (task and task.judge)):
        in_own_format = Judge(judge.program, replace(judge.plan, convention=own))
        failed = in_own_format.outcome(own.trial(Case(4, (0, 1))))
    yield from (Id.PROBLEM(problem=one) for one in failed.verdict.problems if one.kind in SLIPS)


def _if_right(task: Task, plan: Plan, failed: Outcome) -> Iterator[Finding]:
    own, problem = plan.convention, Id.PROBLEM(problem=failed.verdict.problems[0])
    has_colours = plan.repeats_labels and (plan.has_few_labels or plan.has_palette)
    reads_its_case = own.takes_side and not (own.call or task.main)
    if reads_its_case and own != Convention(*task.templates):
        yield from (*own.as_found(), Id.OTHER_LAYOUT(task=task))
    elif not (plan.keeps_board and failed.is_finished):
        return
    elif failed.kind == "unreadable":
        yield from (Id.PRINTS_OTHERWISE(), problem)
    elif not _kinds(failed) & _ABOUT_THE_BOARD and (has_colours or task.demands.codes):
        yield from (Id.LABELS_OTHERWISE(task=task), problem)


def _kinds_of_fields(convention: Convention, other: Convention) -> list[list[str]]:
    """List what each field of its input and its arguments tells. A hole counts if both have one."""
    places = []
    for template in convention.input, convention.args:
        kinds = ["size" if name in SIZES else "hole" for name in fields_in(template)]
        places.append([kind for kind in kinds if kind == "size" or other.takes_hole])
    return places


def _kinds(outcome: Outcome) -> set[str]:
    return {problem.kind for problem in outcome.verdict.problems}
