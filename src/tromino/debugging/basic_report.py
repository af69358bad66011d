"""A report on how the cases went: the finding first, then its case, and last how it was tested."""

from dataclasses import replace

from tromino.debugging import symptoms
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.examining import Findings, Patience, tallies
from tromino.debugging.habits import Habits
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.debugging.report import Picture, Report
from tromino.debugging.requests import Request
from tromino.formats.decoding import decode
from tromino.judges.tasks import Task
from tromino.judges.templates import FIELDS, Counting
from tromino.language import _, excerpt, option, printable
from tromino.programs.program import BuildError
from tromino.programs.runs import Line, Run
from tromino.programs.sources import Source

_EXCERPT_LINES = 8


def not_built(source: Source, request: Request, error: BuildError) -> Report:
    said = _("The program does not compile.")
    if error.first.startswith("relocation"):
        said += " " + _("One of its global arrays is too large.")
        error.lines = ()  # they are only where the array is used
    elif error.first and error.lines:
        why = printable(error.first[:200])
        said = _("Line {line} does not compile: {why}", line=error.lines[0], why=why)
    elif error.first:
        said = f"{said} {printable(error.first[:200])}"
    message = f"{said}\n{excerpt(str(error), _EXCERPT_LINES)}" if str(error) else said
    report = _blank(source, request, [], "compile-error", message)
    shown = () if str(error) else error.lines[:1]  # a compiler shows the line itself
    report = replace(report, recursion_sides=report.sides)  # no case passes
    return replace(report, cause="compile-error", places=error.lines, shown=shown)


def empty(source: Source, request: Request) -> Report:
    report = _blank(source, request, [], "wrong", _("The file has no code in it."))
    return replace(report, cause="no-recursion", recursion_sides=report.sides)


def nothing_to_run(request: Request, why: str) -> Report:
    report = _blank(None, request, [], "not-run", why)
    return replace(report, cause="not-run", recursion_sides=report.sides, was_handed_in=False)


def not_run(
    source: Source | None, request: Request, why: str, lines: tuple[Line, ...] = ()
) -> Report:
    report = _blank(source, request, [], "not-run", why)
    return replace(report, cause="not-run", places=lines, shown=lines[:1])


def not_checked(source: Source, request: Request, why: str, run: Run) -> Report:
    """What was seen, and what to do."""
    opening = _("It could not be checked, so it may be right or wrong.")
    said = [f"{opening} {why}", *_output(run)]
    if request.task:
        said.append(_("Print each row of the board on a line, with spaces between the numbers."))
    else:
        said.append(
            _(
                "If it reads a side and a hole, state their format with {input} or {args}.",
                input=option("input"),
                args=option("args"),
            )
        )
    report = _blank(source, request, [], "unreadable", "\n".join(said))
    return replace(report, cause="no-board", places=run.lines, shown=run.lines[:1])


def crashed_at_start(source: Source, request: Request, outcome: Outcome) -> Report:
    cause, said = symptoms.of_ending(outcome, passes_smaller=False)
    report, lines = _blank(source, request, [], outcome.kind, said), outcome.run.lines
    return replace(report, cause=cause, places=lines, shown=lines[:1])


def report_of(
    examiner: Examiner, request: Request, found: Findings, habits: Habits | None
) -> Report:
    """As far as the ends of the runs show it."""
    source, failed = examiner.program.source, found.failed
    report = replace(
        _blank(source, request, found.passed, "passed", ""),
        convention=_how_tested(request, habits),
        notes=tuple(
            _notes(habits, found) if habits and failed is None else _on_score(request, found)
        ),
        is_comparable=habits is None or _is_comparable(habits),
        unchecked_side=found.unchecked_side if failed is None else 0,
    )
    if failed is None and (doubted := found.open_doubt) is not None:
        why = doubted.doubt
        side = doubted.trial.case.side
        if any(trial.case.side < side for trial in found.passed):
            why = _("Smaller boards pass, but side {side} is in doubt.", side=side) + f" {why}"
        return not_checked(source, request, why, doubted.run)
    if failed is None:
        outcome = "passed" if report.passed == report.total else "partly-checked"
        return replace(report, outcome=outcome, message=_all_pass(found))
    if failed.kind == "unreadable" and not found.passed and _is_never_read(examiner, found):
        unread = not_checked(source, request, str(failed.verdict.problems[0]), failed.run)
        return replace(unread, convention=report.convention, case=failed.trial.case)
    cause, said = _symptom(examiner, found, failed, task=request.task)
    answer, lines = failed.verdict.answer, () if failed.is_finished else failed.run.lines
    marked = tuple(cell for problem in failed.verdict.problems for cell in problem.cells)
    counting = report.counting
    origin = counting.origin(failed.trial.case.side)
    return replace(
        report,
        outcome=failed.kind,
        message=said,
        cause=cause,
        case=failed.trial.case,
        places=lines,
        shown=lines[:1] if cause != "endless-recursion" else (),  # it could stop anywhere
        picture=answer and Picture(answer.cover, marked, None, origin, counting.counts_up),
    )


def with_case(report: Report, found: Findings, habits: Habits | None) -> Report:
    """After the finding, the case that it is about."""
    if found.failed is None or not report.is_checked:
        return report
    lines = [report.message, _failing_case(report, found.failed.trial, habits)]
    if found.passes_own_case and habits:
        lines.insert(0, _("It tiles its own case, but not the others."))
        if not habits.promises_any_hole:
            lines[0] += " " + _("That is a mistake only if it is meant to tile any hole.")
            report = replace(report, cause="own-case-only", outcome="partly-checked")
    return replace(report, message="\n".join(lines))


def _blank(
    source: Source | None, request: Request, passed: list[Trial], outcome: str, message: str
) -> Report:
    report = Report(source, tallies(request, passed), outcome, message, task=request.task)
    return replace(report, passed_cases=frozenset(trial.case for trial in passed))


def _is_comparable(habits: Habits) -> bool:
    takes_any_side = not habits.own_side or (habits.overrides_side and habits.can_grow)
    return takes_any_side and habits.takes_any_hole and bool(habits.keeps_board or habits.prints)


def _is_never_read(examiner: Examiner, found: Findings) -> bool:
    larger = next((trial for trial in found.trials if trial.case.side == 8), found.trials[-1])
    return examiner.outcome(larger).kind == "unreadable"


def _symptom(
    examiner: Examiner, found: Findings, failed: Outcome, task: Task | None
) -> symptoms.Symptom:
    if failed.kind == "unreadable":
        said = [str(failed.verdict.problems[0]), *_output(failed.run)]
        return symptoms.Symptom("wrong-output", "\n".join(said))
    if failed.kind != "wrong":
        return symptoms.of_ending(failed, passes_smaller=bool(task and found.passed))
    four = next((t for t in found.trials if t.case == (4, (0, 1))), None)
    larger = examiner.outcome(four) if four and failed.trial.case.side == 2 else None
    return symptoms.of_board(failed, larger, task)


def _output(run: Run) -> list[str]:
    text = decode(run.stdout[:5000])
    return [_("Its output:"), excerpt(text, _EXCERPT_LINES)] if text.strip() else []


def _failing_case(report: Report, trial: Trial, habits: Habits | None) -> str:
    """The smallest case that fails, what passes, and that case as the program is given it."""
    (side, hole), feed = trial
    if hole:
        words = {"side": side, "hole": report.counting.name(side, hole)}
        said = [
            _("The smallest case that fails is {side}×{side} with the hole at {hole}.", **words)
        ]
    elif habits and habits.has_strange_input:  # it may have read a hole, but that did not show
        said = [_("It fails on side {side}.", side=side)]
    else:
        said = [_("It fails on side {side}, with a hole of its own.", side=side)]
    if smaller := [t.side for t in report.sides if t.side < side and t.passed == t.total]:
        said.append(_("Every case up to {side}×{side} passes.", side=smaller[-1]))
    tally = next((tally for tally in report.sides if tally.side == side), None)
    if hole and tally and tally.passed:
        words = {"passed": tally.passed, "total": tally.total}
        said.append(_("It passes {passed} of the {total} cases of that side.", **words))
    lines = [" ".join(said)]
    if feed.stdin.strip() and not feed.override:
        stdin = printable(feed.stdin.strip()[:100].replace("\n", " / "))
        lines.append(_("Its input: {x}", x=stdin))
    if feed.args and not feed.override:
        lines.append(_("Its arguments: {x}", x=" ".join(feed.args)))
    return "\n".join(lines)


def _all_pass(found: Findings) -> str:
    sides = [trial.case.side for trial in found.passed]
    words = {"n": len(sides), "low": min(sides), "high": max(sides)}
    has_holes = any(trial.case.hole for trial in found.passed)
    if min(sides) == max(sides) and has_holes:
        return _("All {n} cases pass, on side {low}.", **words)
    if has_holes:
        return _("All {n} cases pass, from side {low} to side {high}.", **words)
    if min(sides) == max(sides):
        return _("It tiles its own case, on side {low}.", **words)
    return _("It tiles a hole of its own, from side {low} to side {high}.", **words)


def _notes(habits: Habits, found: Findings) -> list[str]:
    """On a program that passes: how far that goes."""
    notes = []
    for outcome in found.doubted:
        words = {"side": outcome.trial.case.side, "why": outcome.doubt}
        if outcome.trial.case.side == found.unchecked_side:
            notes.append(_("Side {side} and above could not be checked. {why}", **words))
        else:
            notes.append(_("Not every case of side {side} could be checked. {why}", **words))
    if habits.has_strange_input:
        notes.append(
            _("The side or the hole that it gets from its input is not the usual one: check that.")
        )
    if not habits.takes_any_hole:
        notes.append(_("No way was found to give it another hole."))
    if not (habits.keeps_board or habits.prints):
        notes.append(_("It keeps no board, so its calls were checked, but not its pieces."))
    elif not habits.prints:
        notes.append(
            _("It prints no board that can be read, so the one in its memory was checked.")
        )
    if habits.keeps_board and habits.labels.kind != "numbers":
        notes.append(_("Its pieces have colours or codes, so they need not all differ."))
    elif habits.keeps_board and habits.labels.has_zero:
        notes.append(_("Its pieces are numbered from 0, which also stands for an empty cell."))
    return notes


def _on_score(request: Request, found: Findings) -> list[str]:
    notes = []
    if request.changes_assignment:
        notes.append(_("The options change the assignment, so this is not its own score."))
    if request.task and request.every_case and found.ran < len(found.trials):
        notes.append(
            _(
                "After {n} cases that ran out of time, output or space, the rest count as failed.",
                n=Patience().costly,
            )
        )
    return notes


def _how_tested(request: Request, habits: Habits | None) -> str:
    if habits is None:
        return _how_demanded(request.task) if request.task else ""
    said, function = [str(habits.convention)], printable(habits.function)
    if habits.overrides_side:
        said.append(_("Each side and hole was given to its first call of {f}.", f=function))
    elif habits.takes_any_hole and not habits.convention.takes_hole:
        said.append(_("Each hole was given to its first call of {f}.", f=function))
    return " ".join(filter(None, said)) or _("It was run as it is.")


def _how_demanded(task: Task) -> str:
    if task.judge:
        said = _("It is held to the format and the rules of {judge}.", judge=task.judge)
    else:
        said = Convention(task.input, task.args).as_demanded()
    if task.counting == Counting():
        return said
    one, other = (_(FIELDS[name]) for name in task.counting)
    return said + " " + _("A cell is named by {one}, then {other}.", one=one, other=other)
