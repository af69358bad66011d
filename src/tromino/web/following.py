"""Following the files that `tromino explore` was given: a program is run again on any change.

The page asks every moment how things stand. No question names a file, or holds any code or input.
"""

import contextvars
import threading
import uuid
from pathlib import Path

from tromino.clock import Progress
from tromino.debugging.checkers.sandboxed import running_checker
from tromino.debugging.debug import diagnose
from tromino.debugging.requests import Request
from tromino.errors import TrominoError
from tromino.handout import samples
from tromino.judges.assignments import read_assignment
from tromino.judges.languages import LANGUAGES
from tromino.judges.tasks import Task
from tromino.language import current_language, current_spelling, spelling_options
from tromino.programs.projects import read_source
from tromino.programs.sources import Source
from tromino.web import assignments
from tromino.web.questions import Json, Question
from tromino.web.reports import as_json


class Follower:
    """Of a program, of an assignment file, or of both. `task` stands in for an assignment's."""

    def __init__(
        self, path: str | None, task: Task | None, assignment: str | None, *, sandbox: bool = True
    ) -> None:
        self._path, self._task, self._assignment = path, task, assignment
        self._sandbox = sandbox
        self._read_last = self._read()
        self.name = Path(path).name if path else None
        self._spelling = current_spelling()  # the command's: only it can state a format
        self._jobs: dict[str, _Job] = {}  # by language: two tabs may differ
        self._lock = threading.Lock()
        self._is_closed = False

    @property
    def questions(self) -> dict[str, Question]:
        questions: dict[str, Question] = {}
        if self._path:
            questions["program"] = self._report
        if self._assignment:
            questions["assignment"] = self._statement
        return questions

    def _statement(self, _request: Json, _progress: Progress | None = None) -> Json:
        assert self._assignment
        assignment = read_assignment(self._assignment)
        with running_checker(assignment.task, sandbox=self._sandbox) as checker:
            complaint = samples.complaint_about(assignment, checker)
        return assignments.as_json(assignment, LANGUAGES, has_usual_format=not complaint)

    def _read(self) -> tuple[Source | None, Task | None]:
        task = read_assignment(self._assignment).task if self._assignment else self._task
        return read_source(self._path, task) if self._path else None, task

    def _report(self, request: Json, _progress: Progress | None = None) -> Json:
        """The report on the files as they are now, unless the page has that version already."""
        with self._lock, spelling_options(self._spelling):
            if self._is_closed:
                return {"status": "running"}
            if (read := self._read()) != self._read_last:
                self._end_jobs()
                self._read_last = read
            source, task = read
            assert source
            if (language := current_language()) not in self._jobs:
                asked = Request(task, every_case=self._assignment is not None, replay=True)
                self._jobs[language] = _Job(source, asked._replace(sandbox=self._sandbox))
            job = self._jobs[language]
        if job.reply is None:
            return {"status": "running"}
        if request.get("version") == job.version:
            return {"status": "same"}
        return {**job.reply, "name": self.name}

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end_jobs()

    def _end_jobs(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].end()


class _Job:
    """One diagnosis, made in the background."""

    def __init__(self, source: Source, request: Request) -> None:
        self.version = uuid.uuid4().hex  # not a count: the page may outlive this server
        self.reply: Json | None = None
        self._stop = threading.Event()
        wording = contextvars.copy_context()
        self._thread = threading.Thread(target=wording.run, args=(self._run, source, request))
        self._thread.start()

    def _run(self, source: Source, request: Request) -> None:
        try:
            found = as_json(diagnose(source, request, self._stop))
            self.reply = {"status": "done", "version": self.version, "report": found}
        except (TrominoError, OSError) as error:
            self.reply = {"status": "failed", "message": str(error)}
        except KeyboardInterrupt:
            pass  # how a run ends when it is told to stop

    def end(self) -> None:
        self._stop.set()
        self._thread.join()
