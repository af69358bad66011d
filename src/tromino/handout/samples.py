"""The samples of an assignment: its cases as a program gets them, and one right answer to each."""

import string
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy

from tromino import limits
from tromino.debugging.checkers import Checker
from tromino.debugging.convention import Convention, trials_of
from tromino.drawing.colouring import fills_for
from tromino.drawing.scene import Scene, counted_from, tiling_scene
from tromino.judges.assignments import Assignment
from tromino.judges.demands import Demands
from tromino.judges.keys import bad_key
from tromino.judges.tasks import Task
from tromino.judges.templates import Case
from tromino.language import _, printable
from tromino.model.piece import CORNERS, HOLE
from tromino.model.tiling import Tiling
from tromino.model.window import Window
from tromino.solving import tile

_ANY_HOLE = 0, 1
_READING_ORDER = "tl,tr,bl,br"


class Sample(NamedTuple):
    input: str
    args: str
    output: str


def samples_of(task: Task) -> list[Sample]:
    return [_sample(case, task) for case in task.samples]


def complaint_about(assignment: Assignment, checker: Checker | None) -> str:
    """Return what a checker finds wrong with the samples' format, which is the starters' too.

    A format can fit a small board and not a large one, so a case of every side is tried.
    """
    task = assignment.task
    if checker is None:
        return ""
    most_side = min(task.most_side or limits.PROGRAM_SIDE, limits.PROGRAM_SIDE)
    one_of_each_side = {trial.case.side: trial.case for trial in trials_of(task, most_side)}
    for case in [*task.samples, *one_of_each_side.values()]:
        complaint, error = checker(case, _sample(case, task).output)
        if error:
            why = _("It fails on a board of side {side}. {error}", side=case.side, error=error)
            raise bad_key(assignment.file.name, "checker", printable(why))
        if complaint:
            return complaint
    return ""


def _sample(case: Case, task: Task) -> Sample:
    feed, tiling = Convention(task.input, task.args).trial(case).feed, _tiling(case, task)
    labels = _labels(tiling, task.demands)
    rows = (" ".join(labels[number] for number in row) for row in numpy.asarray(tiling).tolist())
    return Sample(feed.stdin, " ".join(feed.args), "".join(f"{row}\n" for row in rows))


def files(task: Task) -> Iterator[tuple[str, bytes]]:
    for number, sample in enumerate(samples_of(task), 1):
        texts = {
            "in": sample.input,
            "args": sample.args and f"{sample.args}\n",
            "out": sample.output,
        }
        for suffix, text in texts.items():
            if text:
                yield f"samples/{number}.{suffix}", text.encode()


def figure(task: Task) -> Scene:
    """The last sample, with its rows and columns numbered as the task counts them."""
    case, counting = task.samples[-1], task.counting
    tiling = _tiling(case, task)
    scene = tiling_scene(tiling, Window.whole(tiling.shape), numbers=True, axes=task.takes_hole)
    scene = replace(scene, name=_labels(tiling, task.demands).__getitem__)
    return counted_from(scene, counting.origin(case.side), counts_up=counting.counts_up)


def hole_mark(demands: Demands) -> str:
    """Where any will do, one that is no label."""
    usual = next(mark for mark in ("-1", "X", "*", "#", "@") if mark not in demands.codes)
    return demands.hole_mark or usual


def colours(demands: Demands) -> str:
    return string.ascii_lowercase.replace(hole_mark(demands), "")


def _tiling(case: Case, task: Task) -> Tiling:
    return tile(case.side, case.hole or _ANY_HOLE, order=task.demands.order or _READING_ORDER)


def _labels(tiling: Tiling, demands: Demands) -> dict[int, str]:
    """By the number of each piece."""
    labels, fills = (
        {HOLE: hole_mark(demands)},
        fills_for(numpy.asarray(tiling), (0, 0), "neighbours", 0),
    )
    for piece in tiling.pieces():
        if demands.codes:
            labels[piece.number] = demands.codes[CORNERS.index(piece.gap)]
        elif demands.labels == "colours":
            labels[piece.number] = colours(demands)[fills[piece.elbow]]
        else:
            labels[piece.number] = str(piece.number - 1 + demands.first_number)
    return labels
