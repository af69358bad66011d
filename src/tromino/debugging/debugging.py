"""`debug`: from a learner's source to a diagnosis, with the program kept in other processes."""

import pickle
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tromino import limits
from tromino.debugging import examining, symptoms
from tromino.debugging.convention import Convention, stated
from tromino.debugging.diagnosis import Diagnosis
from tromino.debugging.discovery import Experiments, input_forms
from tromino.debugging.examining import Request
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.errors import InputError
from tromino.formats.files import PathLike
from tromino.language import _, current_language
from tromino.programs import building, running
from tromino.programs.building import BuildError, Built
from tromino.programs.running import Limits, Place
from tromino.programs.sources import Source, read_source


def debug(path: PathLike, input: str | None = None, args: str | None = None) -> Diagnosis:
    """Run a Python, C, C++ or Java program on many cases, and say where it goes wrong.

    `input` and `args` are templates such as "{k}\\n{row1} {col1}". Without them, the way in which
    the program takes its case is found by experiment. This is not a sandbox.
    """
    return diagnose(read_source(path), Request(stated(input, args, None)))


def diagnose(source: Source, request: Request, stop: threading.Event | None = None) -> Diagnosis:
    with tempfile.TemporaryDirectory(prefix="tromino-", ignore_cleanup_errors=True) as scratch:
        place = Place(Path(scratch, "work"), building.VARIABLES, stop)
        Path(scratch, "work").mkdir()
        try:
            program = Built(source, place)
        except BuildError as error:
            return examining.does_not_compile(source, str(error), error.lines)
        if source.language == "Python":
            found = _in_child(source, request, place, Path(scratch, "answers"))
            if found is not None:
                return found
        return _by_outputs(program, request)


def _in_child(source: Source, request: Request, place: Place, answers: Path) -> Diagnosis | None:
    """The last diagnosis that the child gave, if it lived to give one."""
    question = pickle.dumps((source, request, current_language(), answers))
    allowed = Limits(
        2 * limits.LARGE_CASE_SECONDS,
        2**24,
        1.5 * limits.PROGRAM_MEMORY,
        building.PATIENCE,
        beats=True,
    )
    # -P: a learner's own random.py must not shadow the one that tromino imports.
    running.run([sys.executable, "-P", "-m", "tromino.debugging.child"], question, allowed, place)
    found = None
    with suppress(OSError, EOFError, pickle.UnpicklingError), answers.open("rb") as stream:
        while True:
            found = pickle.load(stream)
    if isinstance(found, InputError):
        raise found
    return found if isinstance(found, Diagnosis) else None


def _by_outputs(program: Built, request: Request) -> Diagnosis:
    convention = (
        request.convention
        or Experiments(program).best(input_forms(program.source) or [Convention()]).convention
    )
    examiner = Examiner(program, convention, request.order)
    findings = examining.run_cases(
        examiner, convention.trials(request.most_side), every_case=request.every_case
    )
    diagnosis, _opening = examining.from_outputs(examiner, findings)
    if findings.failed is None or findings.failed.kind not in ("wrong", "crashed"):
        return diagnosis
    return _with_address_checks(diagnosis, program, findings.failed)


def _with_address_checks(diagnosis: Diagnosis, program: Built, failed: Outcome) -> Diagnosis:
    if diagnosis.cause in ("misplaced-hole", "numbering", "reused-number") or not (
        run := program.bad_access(failed.trial.feed)
    ):
        return diagnosis
    error = symptoms.error_in(run.stderr)
    said = _(
        "The compiler's checks stop it at line {line}: {error}", line=run.lines[0], error=error
    )
    cause = (
        "too-large" if failed.trial.case.side > 8 and "out of bounds" in error else diagnosis.cause
    )
    cause = "endless-recursion" if "stack-overflow" in error else cause
    return replace(
        diagnosis,
        cause=cause,
        message=f"{diagnosis.message}\n{said}",
        lines=run.lines,
        _shown=run.lines[:1],
    )
