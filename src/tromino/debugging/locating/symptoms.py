"""A cause from the end of a run alone: what is seen, then what it suggests."""

from typing import NamedTuple

import numpy

from tromino.classic.steps import Place, steps
from tromino.debugging.cases import Results
from tromino.debugging.findings import Finding, Id
from tromino.debugging.judge import Judge
from tromino.debugging.outcomes import Outcome
from tromino.judges.demands import SLIPS
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.judges.tasks import Task
from tromino.judges.templates import Counting
from tromino.model.piece import CORNERS, UNCOVERED, Grid
from tromino.programs.program import Program
from tromino.programs.runs import Run

_CELLS_OF_A_PIECE = 3


class Symptom(NamedTuple):
    cause: str  # a key of `report.CAUSES`
    findings: list[Finding]


def symptom_of(judge: Judge, results: Results, failed: Outcome) -> Symptom:
    task, side = judge.plan.task, failed.trial.case.side
    if not failed.is_finished:
        if cause_of(failed.run) == "crash" and task and results.passed and side > EVERY_HOLE_SIDE:
            return Symptom("too-large", [failed.ending, Id.MAY_BE_TOO_LARGE()])
        return Symptom(cause_of(failed.run), [failed.ending])
    if failed.kind == "unreadable":
        return Symptom("wrong-output", problems_of(failed)[:1])
    # A pattern shows better on a larger board than on 2×2.
    four = next((trial for trial in results.trials if trial.case == (4, (0, 1))), None)
    return _of_board(failed, judge.outcome(four) if four and side == 2 else None, task)


def cause_of(run: Run) -> str:
    """Return the stable word for a run that did not finish."""
    if run.ending != "crashed":
        return run.ending
    return "endless-recursion" if run.error_kind == "stack" else "crash"


def problems_of(outcome: Outcome) -> list[Finding]:
    return [Id.PROBLEM(problem=problem) for problem in outcome.verdict.problems]


def _of_board(outcome: Outcome, larger: Outcome | None, task: Task | None) -> Symptom:
    kinds, said = _kinds(outcome), problems_of(outcome)[:2]
    if kinds & {"size", "format"}:
        return Symptom("wrong-output", said)
    if kinds == {"numbering"}:
        return Symptom("numbering", said)
    if kinds <= SLIPS:
        return Symptom("wrong-format", problems_of(outcome))
    if task and task.demands.repeats_labels and kinds <= {"code", "reused-number"}:
        return Symptom("wrong-label", said)
    if kinds == {"lost-mark"}:
        return Symptom("misplaced-hole", said)
    if kinds == {"misplaced-hole"}:
        # Another bug can move the hole too, and the verdict guesses at a slip as if from 0.
        counting = task.counting if task else Counting()
        is_all = task is not None and (larger is None or _kinds(larger) <= kinds)
        if not is_all or counting != Counting():
            said = [_where_the_hole_is(outcome, counting)]
        if is_all:
            return Symptom("misplaced-hole", said)
    return _by_pattern(outcome, larger, said)


def _by_pattern(outcome: Outcome, larger: Outcome | None, said: list[Finding]) -> Symptom:
    outcomes = [outcome] if larger is None else [larger, outcome]
    for found in outcomes:
        answer, (side, hole) = found.verdict.answer, found.trial.case
        is_classic = side > 2 and side.bit_count() == 1
        if answer and hole and is_classic and answer.grid.shape == (side, side):
            placed = [step for step in steps(side, hole) if isinstance(step, Place)]
            if symptom := _empty_places(answer.grid, placed) or _numbers(answer.grid, placed):
                return Symptom(symptom.cause, said + symptom.findings)
    return Symptom("reused-number" if _kinds(outcome) == {"reused-number"} else "unknown", said)


def _where_the_hole_is(outcome: Outcome, counting: Counting) -> Finding:
    side, hole = outcome.trial.case
    found = counting.name(side, outcome.verdict.holes[0])
    return Id.HOLE_IS_ELSEWHERE(found=found, due=hole and counting.name(side, hole))


def of_no_recursion(program: Program, outcome: Outcome) -> Symptom | None:
    """For a skeleton: it may have its base case and its centre piece, but no more."""
    answer = outcome.verdict.answer
    if (
        program.outline.has_recursion
        or answer is None
        or (answer.grid > 0).sum() > _CELLS_OF_A_PIECE
    ):
        return None
    return Symptom("no-recursion", [Id.NO_RECURSION_YET()])


def _marks(grid: Grid, step: Place) -> set[int]:
    return {int(grid[cell]) for cell in step.piece.cells}


def _kinds(outcome: Outcome) -> set[str]:
    return {problem.kind for problem in outcome.verdict.problems}


def _empty_places(grid: Grid, placed: list[Place]) -> Symptom | None:
    # On side 4, that is also what a function leaves that does not call itself yet.
    if len(grid) > 4 and all(
        (_marks(grid, step) == {UNCOVERED}) == (step.square.side == 2) for step in placed
    ):
        return Symptom("base-case", [Id.SMALL_SQUARES_EMPTY()])
    half = len(grid) // 2
    covered = (grid > 0).reshape(2, half, 2, half).sum(axis=(1, 3)).ravel()
    # The centre piece may lie on one of its cells.
    # Zeros in one quadrant are also what a counter that is not stepped leaves: few numbers.
    has_numbers = len(numpy.unique(grid[grid > 0])) > len(placed) // 2
    if len(empty := numpy.flatnonzero(covered <= 1)) == 1 and has_numbers:
        finding = Id.QUADRANT_EMPTY(side=len(grid), quadrant=CORNERS[empty[0]])
        return Symptom("missed-quadrant", [finding])
    return None


def _numbers(grid: Grid, placed: list[Place]) -> Symptom | None:
    marks = [_marks(grid, step) for step in placed]
    if (
        any(len(found) > 1 for found in marks)
        or (grid == UNCOVERED).any()
        or len(numpy.unique(grid[grid > 0])) == len(placed)
        # With one number all over, nothing shows where the pieces lie.
        or len(numpy.unique(grid[:4, :4][grid[:4, :4] > 0])) < 3
    ):
        return None
    pairs = {(step.depth, *found) for step, found in zip(placed, marks, strict=True)}
    if all(len(set(column)) == len(pairs) for column in zip(*pairs, strict=True)):
        return Symptom("reused-number", [Id.NUMBERS_BY_DEPTH()])
    return Symptom("reused-number", [Id.NUMBERS_REPEAT()])
