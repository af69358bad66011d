"""A cause from the end of a run alone: what is seen, then what it suggests."""

from typing import NamedTuple

import numpy

from tromino.classic.narration import QUADRANTS
from tromino.classic.steps import Place, steps
from tromino.debugging.endings import error_in, is_endless
from tromino.debugging.outcomes import Outcome
from tromino.judges.demands import SLIPS
from tromino.judges.tasks import Task
from tromino.judges.templates import Counting
from tromino.language import _
from tromino.model.piece import CORNERS, UNCOVERED, Grid
from tromino.programs.program import Program

_CELLS_OF_A_PIECE = 3


class Symptom(NamedTuple):
    cause: str  # a key of `report.CAUSES`
    message: str


def of_ending(outcome: Outcome, *, passes_smaller: bool) -> Symptom:
    """For a run that did not finish."""
    run, said = outcome.run, str(outcome.verdict.problems[0])
    if run.ending != "crashed":
        return Symptom(run.ending, said)
    error = error_in(run.stderr).rstrip(".")
    if is_endless(run):
        message = _(
            "The calls never stop: look at the base case, and at the size that each call passes on."
        )
        return Symptom("endless-recursion", message)
    if error and run.lines:
        said = _("Line {line} crashes: {how}.", line=run.lines[0], how=error)
    elif error:
        said = _("The program crashed: {how}.", how=error)
    if passes_smaller and outcome.trial.case.side > 8:
        why = _(
            "All smaller boards pass, so this may be only its limit: an array or a type that is "
            "too small, or a check of its own."
        )
        return Symptom("too-large", f"{said} {why}")
    return Symptom("crash", said)


def of_board(outcome: Outcome, larger: Outcome | None, task: Task | None) -> Symptom:
    """For a wrong board. A pattern shows better on a `larger` one than on 2×2."""
    kinds, said = _kinds(outcome), " ".join(map(str, outcome.verdict.problems[:2]))
    if kinds & {"size", "format"}:
        return Symptom("wrong-output", said)
    if kinds == {"numbering"}:
        return Symptom("numbering", said)
    if kinds <= SLIPS:
        return Symptom("wrong-format", " ".join(map(str, outcome.verdict.problems)))
    if task and task.demands.repeats_labels and kinds <= {"code", "reused-number"}:
        return Symptom("wrong-label", said)
    if kinds == {"lost-mark"}:
        return Symptom("misplaced-hole", said)
    if kinds == {"misplaced-hole"}:
        # Another bug can move the hole too, and the verdict guesses at a slip as if from 0.
        counting = task.counting if task else Counting()
        is_all = task is not None and (larger is None or _kinds(larger) <= kinds)
        if not is_all or counting != Counting():
            said = _where_the_hole_is(outcome, counting)
        if is_all:
            return Symptom("misplaced-hole", said)
    return _by_pattern(outcome, larger, said)


def _by_pattern(outcome: Outcome, larger: Outcome | None, said: str) -> Symptom:
    outcomes = [outcome] if larger is None else [larger, outcome]
    for found in outcomes:
        answer, (side, hole) = found.verdict.answer, found.trial.case
        if (
            answer
            and hole
            and side > 2
            and answer.grid.shape == (side, side)
            and side.bit_count() == 1
        ):
            placed = [step for step in steps(side, hole) if isinstance(step, Place)]
            if symptom := _empty_places(answer.grid, placed) or _numbers(answer.grid, placed):
                return Symptom(symptom.cause, f"{said}\n{symptom.message}")
    return Symptom("unknown", said)


def _where_the_hole_is(outcome: Outcome, counting: Counting) -> str:
    side, hole = outcome.trial.case
    return _(
        "The hole is at {found}, but it should be at {due}.",
        found=counting.name(side, outcome.verdict.holes[0]),
        due=hole and counting.name(side, hole),
    )


def of_no_recursion(program: Program, outcome: Outcome) -> Symptom | None:
    """For a skeleton: it may have its base case and its centre piece, but no more."""
    answer = outcome.verdict.answer
    if (
        program.outline.has_recursion
        or answer is None
        or (answer.grid > 0).sum() > _CELLS_OF_A_PIECE
    ):
        return None
    message = _(
        "No function calls itself yet. To divide and conquer, lay the centre piece, and then call "
        "the function again for each of the four quadrants."
    )
    return Symptom("no-recursion", message)


def _marks(grid: Grid, step: Place) -> set[int]:
    return {int(grid[cell]) for cell in step.piece.cells}


def _kinds(outcome: Outcome) -> set[str]:
    return {problem.kind for problem in outcome.verdict.problems}


def _empty_places(grid: Grid, placed: list[Place]) -> Symptom | None:
    # On side 4, that is also what a function leaves that does not call itself yet.
    if len(grid) > 4 and all(
        (_marks(grid, step) == {UNCOVERED}) == (step.square.side == 2) for step in placed
    ):
        message = _(
            "Every 2×2 square is left empty, as when the base case stops one level too early."
        )
        return Symptom("base-case", message)
    half = len(grid) // 2
    covered = (grid > 0).reshape(2, half, 2, half).sum(axis=(1, 3)).ravel()
    # The centre piece may lie on one of its cells.
    # Zeros in one quadrant are also what a counter that is not stepped leaves: few numbers.
    has_numbers = len(numpy.unique(grid[grid > 0])) > len(placed) // 2
    if len(empty := numpy.flatnonzero(covered <= 1)) == 1 and has_numbers:
        quadrant = _(QUADRANTS[CORNERS[empty[0]]])
        message = _(
            "On {side}×{side}, {quadrant} is never filled, as when no call covers it.",
            side=len(grid),
            quadrant=quadrant,
        )
        return Symptom("missed-quadrant", message)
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
        message = _(
            "Every piece is in its place, but the numbers follow the depth, as when the counter "
            "is passed by value."
        )
        return Symptom("reused-number", message)
    message = _("Every piece is in its place, but they do not each get a new number.")
    return Symptom("reused-number", message)
