"""Learning a program's habits: from its traces or, where those show too little, from its print."""

from tromino.debugging.convention import Convention
from tromino.debugging.discovery import Experiments
from tromino.debugging.habits import Habits, find_habits


def learn(experiments: Experiments, stated: Convention | None = None) -> Habits | None:
    """None if no experiment showed a side."""
    habits = habits_by(experiments, stated)
    # A run is traced only to the end of its first call. The print may show more than that did.
    is_poor = not (habits and habits.can_be_judged and habits.is_sure)
    if is_poor and any(trace.has_returned for trace in experiments.traces):
        by_print = habits_by(Experiments(experiments.program, by_print=True), stated)
        return by_print if by_print and by_print.prints and by_print.is_sure else habits
    return habits


def habits_by(experiments: Experiments, stated: Convention | None = None) -> Habits | None:
    discovered = experiments.discover(stated)
    return find_habits(experiments.program, discovered) if discovered.probes else None
