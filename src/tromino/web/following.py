"""Following the file that `tromino explore` was given: it is run again whenever it has changed.

The page asks every moment how things stand. No question names a file or holds any code.
"""

import threading
import uuid
from pathlib import Path

from tromino.clock import Progress
from tromino.debugging.debugging import diagnose
from tromino.debugging.requests import Request
from tromino.errors import TrominoError
from tromino.judges.tasks import Task
from tromino.language import current_language, use_language
from tromino.programs.projects import read_source
from tromino.programs.sources import Source
from tromino.web.questions import Json
from tromino.web.reports import as_json


class Follower:
    def __init__(self, path: str, task: Task | None) -> None:
        self._path, self._request = path, Request(task, replay=True)
        self._source = read_source(path)
        self.name = Path(path).name
        self._jobs: dict[str, _Job] = {}  # by language: two tabs may differ
        self._lock = threading.Lock()
        self._is_closed = False

    def answer(self, request: Json, _progress: Progress | None = None) -> Json:
        """The report on the file as it is now, unless the page has that version already."""
        with self._lock:
            if self._is_closed:
                return {"status": "running"}
            if (source := read_source(self._path)) != self._source:
                self._end_jobs()
                self._source = source
            if (language := current_language()) not in self._jobs:
                self._jobs[language] = _Job(source, self._request, language)
            job = self._jobs[language]
        if job.reply is None:
            return {"status": "running"}
        return {"status": "same"} if request.get("version") == job.version else job.reply

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end_jobs()

    def _end_jobs(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].end()


class _Job:
    """One diagnosis, made in the background."""

    def __init__(self, source: Source, request: Request, language: str) -> None:
        self.version = uuid.uuid4().hex  # not a count: the page may outlive this server
        self.reply: Json | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(source, request, language))
        self._thread.start()

    def _run(self, source: Source, request: Request, language: str) -> None:
        with use_language(language):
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
