"""A task: what is demanded of a program. A judge, a template and an assignment each make one."""

import math
import posixpath
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges import templates
from tromino.judges.catalogue import judge_named
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.judges.inputs import OneSquare
from tromino.judges.languages import BY_SUFFIX, LANGUAGES, Language
from tromino.judges.templates import ROWS, Case, Counting
from tromino.language import _

FULL_SCORE = 100
# Holes on no axis of symmetry, so that a sample shows how rows and columns count.
_SAMPLES = [Case(4, (0, 1)), Case(8, (5, 3))]


class Points(NamedTuple):
    """The automatic points. With those of the parts by hand, they add up to the full score."""

    output: float = FULL_SCORE
    recursion: float = 0


class PartByHand(NamedTuple):
    """A part that the teacher marks, such as a proof."""

    name: str
    most: float


class GivenFile(NamedTuple):
    """One of the teacher's own."""

    name: str  # within the assignment's folder
    data: bytes

    @property
    def base_name(self) -> str:
        """By which a copy of it is known, in any folder and on any system."""
        return posixpath.basename(self.name).casefold()


class Task(NamedTuple):
    """A judge, or else templates: text with fields such as {side}."""

    input: str = ""
    args: str = ""
    judge: str | None = None
    # Only an assignment states the rest.
    demands: Demands = NO_DEMANDS
    most_side: int | None = None
    files: tuple[GivenFile, ...] = ()  # laid beside each program
    main: str = ""  # the one of them that starts it
    starter: GivenFile | None = None  # that students get, in place of the usual ones
    points: Points = Points()
    title: str = ""
    by_hand: tuple[PartByHand, ...] = ()
    one_mistake: float = 0  # the least percent of the automatic points for a program that has one
    languages: tuple[Language, ...] = LANGUAGES
    statement: GivenFile | None = None  # the teacher's own part of it, in Markdown
    checker: GivenFile | None = None  # judges the output, in place of the demands

    @property
    def is_assignment(self) -> bool:
        return self.most_side is not None

    def allows(self, file: str) -> bool:
        """Return False for a file in another language than the task's. A header goes with any."""
        language = BY_SUFFIX.get(posixpath.splitext(file)[1].lower())
        return language is None or language in self.languages

    @property
    def fields(self) -> list[str]:
        return templates.fields_in(" ".join(self.templates))

    @property
    def takes_hole(self) -> bool:
        return not ROWS.isdisjoint(self.fields)

    @property
    def samples(self) -> list[Case]:
        """The cases that an assignment's statement shows."""
        if self.most_side is None:
            return []
        cases = [case for case in _SAMPLES if case.side <= self.most_side] or [Case(2, (0, 1))]
        return cases if self.takes_hole else [Case(case.side, None) for case in cases]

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
