"""The deadline and the progress report of one long call."""

import time
from collections.abc import Callable, Iterable, Iterator
from numbers import Real
from typing import TypeVar

from tromino.errors import InputError, UndecidedError
from tromino.language import _, quoted

Progress = Callable[[float], None]
"""Is told, now and then, the share of the work that is done, from 0 to 1."""
Item = TypeVar("Item")


class Clock:
    def __init__(self, timeout: float | None = None, progress: Progress | None = None) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise InputError(
                _("The timeout must be a number of seconds above 0, not {x}.", x=quoted(timeout))
            )
        if not (progress is None or callable(progress)):
            raise InputError(
                _("The progress report must be a function, not {x}.", x=quoted(progress))
            )
        self._timeout = timeout
        self._progress = progress
        self._started = time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms
        self._total = 1
        self._done = 0

    def without_progress(self) -> "Clock":
        """The same deadline, for a task within this one."""
        inner = Clock(self._timeout)
        inner._started = self._started
        return inner

    def plan(self, total: int) -> None:
        """Say how many units of work the coming ticks will add up to."""
        self._total, self._done = max(total, 1), 0

    def each(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items of a loop whose steps are many and short, with a tick every so often."""
        for index, item in enumerate(items):
            if index % 256 == 0:
                self.tick()
            yield item

    def tick(self, done: int = 0) -> None:
        """Record some work, and end the call if its time is up."""
        self._done += done
        if self._progress:
            self._progress(min(self._done / self._total, 1.0))
        if self._timeout is not None and time.perf_counter() - self._started > self._timeout:
            raise UndecidedError(
                _("Undecided: the time limit of {s:g} s ran out.", s=self._timeout)
            )
