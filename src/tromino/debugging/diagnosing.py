"""The whole diagnosis of a Python program: its cases, its first wrong step, and a repair."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from tromino.debugging import constants, examining, replay
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.diagnosis import Diagnosis
from tromino.debugging.discovery import Experiments
from tromino.debugging.examining import Request
from tromino.debugging.inquest import Inquest
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.debugging.repair import Repair, Search
from tromino.debugging.roles import Frame
from tromino.errors import InputError
from tromino.language import _, ngettext, quoted
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.python.syntax import Function, Syntax
from tromino.programs.sources import Source

_PROBE_LINES_PER_CELL = 3000  # so that an endless loop costs discovery little
_MOST_LINES = 5


def diagnoses(
    source: Source,
    request: Request,
    beat: Callable[[], object] = lambda: None,
    doubt: Callable[[Examiner, Outcome], None] = lambda _examiner, _outcome: None,
) -> Iterator[Diagnosis]:
    """Ever better ones, so that a repair which takes the process with it loses little.

    `doubt` is shown the first failure, and may raise if this way of running is to blame for it.
    """
    try:
        program = Interpreter(source, Syntax(source.text), beat)
    except (SyntaxError, ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        said = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        found = examining.does_not_compile(source, said, (line,) if line else ())
        yield replace(found, _shown=found.lines)
        return
    probing = replace(program, lines_per_cell=_PROBE_LINES_PER_CELL)
    convention = request.convention or constants.discover(
        program.syntax, Experiments(probing, probing.peek)
    )
    examiner = Examiner(program, convention, request.order)
    trials = _trials(convention, program.syntax, request)
    findings = examining.run_cases(examiner, trials, every_case=request.every_case)
    if (failed := findings.failed) is not None:
        _require_modules(failed)
        doubt(examiner, failed)
    diagnosis, opening = examining.from_outputs(examiner, findings)
    inquest = Inquest(program, findings)
    if failed is not None and diagnosis.cause not in ("no-board", "numbering"):
        yield _with_fault(diagnosis, opening, inquest, failed, None)
        suspects = _suspects(diagnosis, inquest, failed)
        repair = Search(inquest, examiner, failed).run(suspects)
        if repair:
            inquest.learn_from(repair.splices, failed)
        diagnosis = _with_fault(diagnosis, opening, inquest, failed, repair)
    if request.replay:
        yield replace(diagnosis, _replay=replay.of_cases(inquest, examiner, every=False))
        diagnosis = replace(diagnosis, _replay=replay.of_cases(inquest, examiner, every=True))
    yield diagnosis


def _trials(convention: Convention, syntax: Syntax, request: Request) -> list[Trial]:
    """A program that fixes its side and stops at side 4 never claimed to tile 2×2."""
    if request.every_case:
        return convention.trials(request.most_side)
    fixes_side = any(re.search("{side}|{k}", splice.text) for splice in convention.splices)
    stops_at_4 = syntax.recursive and re.search(r"[=<]= *4\b", syntax.code(syntax.recursive))
    return [
        t
        for t in convention.trials(request.most_side)
        if t.case.side > 2 or not (fixes_side and stops_at_4)
    ]


def _require_modules(failed: Outcome) -> None:
    if found := re.match(rb"ModuleNotFoundError: No module named '(\w+)", failed.run.stderr):
        raise InputError(
            _(
                "The program imports {name}, which is not installed here.",
                name=quoted(found[1].decode()),
            )
        )


def _suspects(diagnosis: Diagnosis, inquest: Inquest, failed: Outcome) -> list[int]:
    if fault := inquest.hunch(failed):
        return list(dict.fromkeys([*fault.lines, *diagnosis.lines]))
    syntax = inquest.program.syntax
    if diagnosis.cause == "endless-recursion" and syntax.recursive:
        return [statement.lineno for statement in syntax.recursive.body[:3]] + list(diagnosis.lines)
    lines = syntax.feeding(diagnosis.lines, inquest.last_lines)
    if b"NoneType" in failed.run.stderr:  # the mark of a function that ends with no `return`
        functions = (s for s in syntax.statements if isinstance(s, Function))
        used = " ".join(syntax.text.split("\n")[line - 1] for line in lines)
        lines[1:1] = [f.body[-1].lineno for f in functions if f"{f.name}(" in used]
    return list(dict.fromkeys(lines))


def _with_fault(
    diagnosis: Diagnosis, opening: str, inquest: Inquest, failed: Outcome, repair: Repair | None
) -> Diagnosis:
    lines = _suspects(diagnosis, inquest, failed)
    if fault := inquest.fault(failed):
        ending = [diagnosis.message.removeprefix(opening).strip()] * (
            diagnosis._outcome not in ("wrong", "unreadable")
        )
        own_indices = [_("Below, cells go by the program's own indices.")] * (
            inquest.reading[0] != Frame() and fault.step >= 0
        )
        cause = diagnosis.cause if diagnosis.cause == "endless-recursion" else fault.cause
        diagnosis = replace(
            diagnosis,
            cause=cause,
            message="\n".join([opening, *own_indices, fault.message, *ending]),
            _shown=tuple(fault.lines[:1]),
            _picture=inquest.picture(fault) or diagnosis._picture,
        )
    if repair is None:
        return replace(diagnosis, lines=tuple(lines[:_MOST_LINES]))
    changed = repair.lines[: repair.changed]
    said = ngettext(
        "A small change at line {lines} makes every case pass.",
        "Small changes at lines {lines} make every case pass.",
        len(changed),
        lines=", ".join(map(str, sorted(changed))),
    )
    return replace(
        diagnosis,
        message=f"{diagnosis.message}\n{said}",
        lines=tuple(dict.fromkeys([*repair.lines, *lines]))[:_MOST_LINES],
        fix=repair.diff(inquest.program.syntax, inquest.program.source.name),
        _shown=(*diagnosis._shown, *changed),
    )
