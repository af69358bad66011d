"""The other two parts of a report on a wrong program: where the bug is, and what to do next."""

import difflib
from dataclasses import replace

from tromino.debugging import stages
from tromino.debugging.findings import Finding, Id
from tromino.debugging.hints import Hint, hint_from
from tromino.debugging.locating.explaining import Explanation
from tromino.debugging.locating.fixes.search import Repair
from tromino.debugging.locating.slicing import Past
from tromino.debugging.locating.suspects import on_lines
from tromino.debugging.report.report import Report
from tromino.programs.program import Program
from tromino.programs.runs import Line
from tromino.programs.sources import Source

_MOST_PLACES = 5
_NOT_SEARCHED = Repair([], None)


def located(
    report: Report, program: Program, explanation: Explanation, repair: Repair = _NOT_SEARCHED
) -> Report:
    """Lead with the line of a fix; else with that of a cause, a stage or an edit that helps."""
    source, edits = program.source, repair.edits
    known = _known_mistake(program, explanation)
    if repair.fixed:
        lines = list(dict.fromkeys(line for e in edits for line in (e.line, *e.other_lines)))
        by_edit = hint_from(edits[0], program.listing, explanation.sizes)
        is_borne_out = known is not None and not set(known.lines).isdisjoint(lines)
        report = _with_hint(report, known if is_borne_out or by_edit is None else by_edit)
        report = replace(report, fix=_diff(source, repair.fixed), where=_fixed_at(repair, lines))
    elif known or not _is_promising(repair, explanation):
        lines = [*(known.lines if known else ())]
        report = _with_hint(report, known or _induction_hint(explanation))
    else:
        lines = [edits[0].line]
        # What kind of edit helps a little is mostly chance.
        is_telling = explanation.failed.is_finished and (
            repair.passes_its_case or edits[0].needs_own_build
        )
        hint = hint_from(edits[0], program.listing, explanation.sizes) if is_telling else None
        hint = hint or _induction_hint(explanation)
        report = replace(report, advice=hint and hint.finding)  # a guess does not change the cause
        said = Id.HELPS_ITS_CASE if repair.passes_its_case else Id.HELPS_IN_PART
        report = replace(report, where=said(line=lines[0]))
    if report.cause != "no-recursion":  # a skeleton's lines are all right so far
        lines += [*(suspect.line for suspect in explanation.suspects[:2]), *(e.line for e in edits)]
        lines += [suspect.line for suspect in explanation.suspects]
    if any(line.file in source.given for line in report.shown):
        report = report.with_note(Id.TEACHERS_LINE())
    return _with_places(report, lines, source)


def _with_hint(report: Report, hint: Hint | None) -> Report:
    if hint is None:
        return report
    keeps_its_word = report.cause == "endless-recursion" or not hint.word
    return replace(report, advice=hint.finding, cause=report.cause if keeps_its_word else hint.word)


def with_feeders(report: Report, program: Program) -> Report:
    """List the lines that led to a crash which came before any case was seen to arrive."""
    past = Past(program.listing, [], [])
    found = past.feeding(on_lines(report.places[:1], past), on_lines(report.places, past))
    lines = [*report.places[:1], *(suspect.line for suspect in found)]
    return _with_places(report, lines, program.source)


def _known_mistake(program: Program, explanation: Explanation) -> Hint | None:
    if cause := explanation.cause:
        return Hint(cause.finding, cause.lines, cause.word)
    return stages.stage_of(program, explanation)


def _is_promising(repair: Repair, explanation: Explanation) -> bool:
    """Return True if an edit that helps is a better guess than the wrong step's own line."""
    fault = explanation.fault
    breaks_the_hypothesis = fault is not None and fault.cause == "wrong-call"
    if not repair.edits:
        return False
    return not breaks_the_hypothesis or (fault is not None and repair.edits[0].line in fault.lines)


def _induction_hint(explanation: Explanation) -> Hint | None:
    is_a_wrong_call = explanation.fault and explanation.fault.cause == "wrong-call"
    return Hint(Id.CHECK_ARGUMENTS()) if is_a_wrong_call else None


def _fixed_at(repair: Repair, lines: list[Line]) -> Finding:
    if len(lines) == 1:
        splices = (splice for edit in repair.edits for splice in edit.splices)
        is_an_argument = repair.edits[0].kind == "lost_argument"
        only_adds = all(splice.start == splice.end for splice in splices) and not is_an_argument
        return (Id.FIX_BY_ADDING if only_adds else Id.FIX_FOUND)(line=lines[0])
    said = Id.FIX_IN_SEVERAL_PLACES if len(repair.edits) == 1 else Id.FIX_OF_SEVERAL_MISTAKES
    return said(line=lines[0], lines=tuple(sorted(lines)))


def _with_places(report: Report, lines: list[Line], source: Source) -> Report:
    own = (line for line in dict.fromkeys(lines) if line.file not in source.given)
    return replace(report, places=tuple(own)[:_MOST_PLACES])


def _diff(old: Source, new: Source) -> str:
    diff: list[str] = []
    for name, text in old.files.items():
        before, after = (one.removesuffix("\n").split("\n") for one in (text, new.files[name]))
        diff += difflib.unified_diff(before, after, name, name, n=1, lineterm="")
    return "\n".join(diff) + "\n"
