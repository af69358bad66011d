"""A task: what is demanded of a program. A judge and a template each make one."""

import math
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges import templates
from tromino.judges.catalogue import judge_named
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.judges.inputs import OneSquare
from tromino.judges.templates import Case, Counting
from tromino.language import _


class Task(NamedTuple):
    """A judge, or else templates: text with fields such as {side}."""

    input: str = ""
    args: str = ""
    judge: str | None = None
    demands: Demands = NO_DEMANDS

    @property
    def templates(self) -> tuple[str, str]:
        """For the input and the arguments. A judge has one if it gives just a square and a hole."""
        if self.judge is None:
            return self.input, self.args
        form = judge_named(self.judge).form
        return form.template if isinstance(form, OneSquare) else "", ""

    @property
    def counting(self) -> Counting:
        return templates.counting_of(" ".join(self.templates))


class JudgesCase(NamedTuple):
    case: Case  # of its first board
    input: str
    side: int  # of a square as large as all its boards together


def task_from(input: str | None, args: str | None, judge: str | None) -> Task | None:
    """What the user stated, checked; or None if nothing was."""
    if judge is not None:
        if input is not None or args is not None:
            raise InputError(_("A judge has its own format: give a judge or a template, not both."))
        judge_named(judge)
        return Task(judge=judge.lower())
    if input is None and args is None:
        return None
    task = Task(templates.checked(input), templates.checked(args))
    templates.require_whole_case(task.input, task.args)
    return task


def cases_of_judge(name: str, seed: int) -> list[JudgesCase]:
    judge, found = judge_named(name), []
    for text in judge.cases(seed).values():
        first, *others = judge.boards(text)
        case = Case(first.rows, first.holes[0] if first.hole_count == 1 else None)
        cells = sum(board.rows * board.cols for board in [first, *others])
        found.append(JudgesCase(case, text, math.isqrt(cells)))
    return found
