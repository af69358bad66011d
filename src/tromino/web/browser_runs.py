"""Debug on the site, where a program runs inside the browser's Python.

`mark` judges a print by a process of its own, which a browser cannot start. Nearly every program
prints the same here. Where one may not, its report says so.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tromino.debugging import pipeline
from tromino.debugging.checkers.in_process import checker_of
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.handout.statement import debug_command
from tromino.judges.assignments import Assignment
from tromino.judges.tasks import task_from
from tromino.language import _, quoted
from tromino.programs.given import with_given
from tromino.programs.languages import syntax_of
from tromino.programs.program import BuildError, CannotRunError, MissingModuleError
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import LANGUAGE_OF, Source, suffix_of, text_of
from tromino.web import assignments
from tromino.web.pasted import file_name_for
from tromino.web.questions import Json
from tromino.web.reports import as_json

_SKIPPED = {"sleep", "atexit"}  # which take effect only in a process
_SMALLEST_DEEP_SIDE = 32  # on which a call for each cell is too many for a browser
_NO_PROCESSES = "support processes", "start new thread"


def reports(asked: Json, beat: Callable[[], object]) -> Iterator[Json]:
    """Ever better ones. Raises InputError."""
    assignment = assignments.unpacked(asked["assignment"]) if asked.get("assignment") else None
    stated = task_from(asked.get("input"), asked.get("args"), None)
    task = assignment.task if assignment else stated
    source = _source(asked["code"], assignment)
    request = Request(task, every_case=assignment is not None, replay=True)
    request = request._replace(checker=task and checker_of(task))
    as_marked, found = _AsMarked(source, beat), None
    try:
        with suppress(BuildError, CannotRunError):  # `pipeline.reports` words these
            if task:
                found = pipeline.run_task(as_marked, request)
        difference = as_marked.difference() if assignment and found else ""
        for report in pipeline.reports(Interpreter(source, beat), request, found):
            yield as_json(report, difference)
    except MissingModuleError as error:
        advice = _("This site runs one file, with the standard library and NumPy.")
        raise InputError(f"{error.finding} {advice}") from None


def _source(code: str, assignment: Assignment | None) -> Source:
    if assignment and (advice := assignments.not_for_the_site(assignment)):
        raise InputError(advice)
    text = text_of("program.py", code.encode(errors="replace"))
    if (name := file_name_for(text)) != "hw.py":
        command = debug_command(assignment, name) if assignment else f"tromino debug {name}"
        raise InputError(
            _(
                "This is {language}, and this site runs only Python. Save it as {file} on a "
                "computer that has tromino, and run `{command}`.",
                language=LANGUAGE_OF[suffix_of(name)],
                file=name,
                command=command,
            )
        )
    return with_given(Source("program.py", text, {}), assignment.task if assignment else None)


class _AsMarked(Interpreter):
    """Its runs end as those of a process would, as far as that can be known."""

    _missing: tuple[str, ...] = ()
    _has_met_limit = False

    def run(self, feed: Feed) -> Run:
        run = super().run(feed)
        self._missing = self._missing or run.missing
        self._has_met_limit = self._has_met_limit or _meets_limit(run, feed)
        return run

    def difference(self) -> str:
        """Why processes may find otherwise than these runs did, if they may."""
        words = {word.text for word in syntax_of(self.source.name).words(self.source.text)}
        names = {word.partition(".")[0] for word in words}
        if unused := [*self._missing, *sorted(names & _SKIPPED)]:
            return _("It uses {name}, which does nothing here.", name=quoted(unused[0]))
        if self._has_met_limit:
            return _("It met a limit, and a browser's limits are tighter than a computer's.")
        return ""


def _meets_limit(run: Run, feed: Feed) -> bool:
    is_too_deep = feed.side >= _SMALLEST_DEEP_SIDE and run.error_kind == "stack"
    needs_process = run.error is not None and any(text in run.error.text for text in _NO_PROCESSES)
    # One that waits for more input would do so in a process too.
    is_slow = run.ending == "timeout" and not run.ran_out_of_input
    return is_slow or run.ending == "memory" or is_too_deep or needs_process
