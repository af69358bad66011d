"""Running a checker in the sandbox. One process serves all cases, since it is slow to start."""

import pickle
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tromino import limits
from tromino.debugging.checkers import Checker, Ruling
from tromino.debugging.findings import of_ending
from tromino.judges.tasks import Task
from tromino.judges.templates import Case
from tromino.language import current_language
from tromino.programs import building, workspace
from tromino.programs.commands import Server
from tromino.programs.contexts import RunContext
from tromino.programs.runs import NO_RUN, Feed
from tromino.programs.sandbox import installations

_QUESTION, _ANSWER = "question", "answer"
_COMMAND = sys.executable, "-P", "-m", "tromino.debugging.checkers.server", _QUESTION, _ANSWER
_SECONDS = 2 * limits.LARGE_CASE_SECONDS  # the process has its own limit, which names the line
_LONGEST_ANSWER = 2**16


@contextmanager
def running_checker(
    task: Task | None, *, sandbox: bool = True, stop: threading.Event | None = None
) -> Iterator[Checker | None]:
    """Yield the task's checker, or None. It runs in its own folder, apart from the student's."""
    if task is None or task.checker is None:
        yield None
        return
    with (
        building.scratch(sandbox=sandbox, stop=stop) as context,
        closing(_Client(task, context.needing(installations.python()))) as client,
    ):
        yield client.ask


class _Client:
    def __init__(self, task: Task, context: RunContext) -> None:
        self._task, self._context = task, context
        self._server: Server | None = None
        self._asking = threading.Lock()

    def close(self) -> None:
        if self._server:
            self._server.end()

    def ask(self, case: Case, output: str) -> Ruling:
        import msgspec

        folder = self._context.folder
        with self._asking:
            task = None if self._is_running else self._task  # a running server has it already
            for name in _QUESTION, _ANSWER:
                workspace.remove(folder / name)
            (folder / _QUESTION).write_bytes(pickle.dumps((task, current_language(), case, output)))
            if not self._is_running:
                self._server = Server(_COMMAND, self._context)
            assert self._server
            ending = self._server.work(workspace.limits_of(Feed(case.side, timeout=_SECONDS)))
            answer = workspace.read_left(folder / _ANSWER, _LONGEST_ANSWER)
        try:
            return msgspec.json.decode(answer, type=Ruling)
        except msgspec.MsgspecError:
            run = NO_RUN._replace(ending="crashed" if ending == "finished" else ending, status=1)
            return Ruling(error=str(of_ending(run, _SECONDS)))

    @property
    def _is_running(self) -> bool:
        return self._server is not None and self._server.is_running
