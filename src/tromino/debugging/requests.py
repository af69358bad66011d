"""What is asked about a program, from the options that a user gives."""

from typing import NamedTuple

from tromino.classic.steps import Order, as_order
from tromino.debugging.checkers import Checker
from tromino.errors import InputError
from tromino.formats.files import PathLike
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.judges.tasks import Task, task_from
from tromino.language import _, option


class Request(NamedTuple):
    task: Task | None = None
    most_side: int | None = None  # None: the task's own largest, or 128
    order: Order | None = None  # None: the task's own, if it has one
    every_case: bool = False  # go on after the first side that fails
    replay: bool = False  # keep traces for the page
    cost: bool = True  # count the calls and the steps of a right program
    sandbox: bool = True  # confine the program, where this computer can
    checker: Checker | None = None  # runs the task's; each process sets its own

    @property
    def demands(self) -> Demands:
        own = self.task.demands if self.task else NO_DEMANDS
        return own._replace(order=self.order or own.order)

    @property
    def changes_assignment(self) -> bool:
        if not (self.task and self.task.is_assignment):
            return False
        has_other_side = self.most_side not in (None, self.task.most_side)
        return has_other_side or self.demands != self.task.demands


def request_from(
    input: str | None = None,
    args: str | None = None,
    judge: str | None = None,
    assignment: PathLike | None = None,
    max_side: int | None = None,
    order: str | None = None,
) -> Request:
    """Raises InputError if they are wrong, or do not go together."""
    task = task_from(input, args, judge)
    if assignment is not None:
        from tromino.judges.assignments import read_assignment

        if task is not None:
            raise InputError(_("An assignment has its own format: give no template or judge too."))
        task = read_assignment(assignment).task
    if order is not None and task and task.judge:
        words = {"order": option("order"), "judge": option("judge")}
        raise InputError(
            _("A judge has its own rules, so {order} does not go with {judge}.", **words)
        )
    if order is not None and task and task.demands.repeats_labels:
        raise InputError(_("The pieces of this assignment have no numbers, and so no order."))
    return Request(task, max_side, None if order is None else as_order(order))
