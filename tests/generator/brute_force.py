"""Judge a program by what it prints on each case, whatever bug its recipe names."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import Enum
from functools import cache

from oracle import components, is_l

from generator.rendering import render
from generator.running import run_cases

CASES = [(side, (row, col)) for side in (2, 4, 8) for row in range(side) for col in range(side)]


class Verdict(Enum):
    """Tell what one output shows.

    An output is doubtful if it shows only Ls, but two that do not touch have one label, or one has
    the label of the hole or of an empty cell. A fair judge may pass it or fail it.
    """

    RIGHT = "right"
    DOUBTFUL = "doubtful"
    WRONG = "wrong"


@cache
def verdicts(program):
    """Return the verdict on every hole of sides 2, 4 and 8."""
    return judge_cases(program, CASES)


def truth(program):
    """Return the cases (side, hole) up to side 8 that are wrong beyond doubt."""
    return {case for case, verdict in verdicts(program).items() if verdict is Verdict.WRONG}


def smallest_side(program):
    """Return the smallest side with a wrong case, or None."""
    return min((side for side, _ in truth(program)), default=None)


def verdict_on(program, side, hole):
    """Return the verdict on one case, of any side."""
    case = (side, tuple(hole))
    return verdicts(program).get(case) or judge_cases(program, [case])[case]


def fails_on(program, side, hole):
    """Return True if one case, of any side, is wrong beyond doubt."""
    return verdict_on(program, side, hole) is Verdict.WRONG


def judge_cases(program, cases):
    """Run the cases. Where the hole is a literal or random, read it from the input instead."""
    recipe = program.recipe
    if not recipe.reads_case:
        program = render(replace(recipe, input="side-row-col"))
    outputs = zip(cases, run_cases(program, cases), strict=True)
    return {case: judge_output(output, *case, recipe) for case, output in outputs}


def judge_output(output, side, hole, recipe):
    """Judge one output. The recipe tells only which value stands for an empty cell."""
    board = read_board(output, side)
    if not board:
        return Verdict.WRONG
    cells_with = defaultdict(set)
    for cell, label in board.items():
        cells_with[label].add(cell)
    areas = [area for cells in cells_with.values() for area in components(cells)]
    if not all(area == {hole} if hole in area else is_l(area) for area in areas):
        return Verdict.WRONG
    numbers = range(recipe.first, recipe.first + side * side // 3)
    looks_empty = recipe.empty not in numbers and cells_with.get(recipe.empty, {hole}) != {hole}
    return Verdict.DOUBTFUL if looks_empty or len(areas) > len(cells_with) else Verdict.RIGHT


def read_board(output, side):
    """Return the label of each cell from the last lines, or None if they are not a board."""
    lines = re.sub(r"(?m)^(Enter|k).*: ", "", output).splitlines()[-side:]  # without the prompts
    if len(lines) < side or not all(re.fullmatch(r"[-\d\s]*", line) for line in lines):
        return None
    rows = [line.split() for line in lines]
    if any(len(row) != side for row in rows):
        return None
    return {(r, c): int(label) for r, row in enumerate(rows) for c, label in enumerate(row)}
