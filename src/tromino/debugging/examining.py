"""Running a program on its cases, smallest first, and saying what the outputs alone show."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

from tromino import limits
from tromino.classic.steps import Order
from tromino.debugging import symptoms
from tromino.debugging.convention import Convention, Trial
from tromino.debugging.diagnosis import Diagnosis, Picture, Tally
from tromino.debugging.outcomes import Examiner, Outcome
from tromino.formats.decoding import decode
from tromino.language import _, excerpt, ngettext, printable
from tromino.programs.sources import Source

_COSTLY = ("timeout", "endless-output", "memory")
_MOST_COSTLY = 3  # such cases, after which the rest are not run
_GROWTH = 20  # from one side to the next, for a program that prints or scans the board at each step


class Request(NamedTuple):
    """What is asked about a program."""

    convention: Convention | None = None  # None: find it out
    most_side: int = limits.PROGRAM_SIDE
    order: Order | None = None
    every_case: bool = False  # go on after the first side that fails
    replay: bool = False  # keep traces for the page


@dataclass
class Findings:
    trials: list[Trial]
    passed: list[Trial] = field(default_factory=list)
    failed: Outcome | None = None  # the first
    unchecked: Outcome | None = None  # from which on the boards are too large for it to be checked
    from_memory: bool = False

    def tallies(self) -> tuple[Tally, ...]:
        sides = sorted({trial.case.side for trial in self.trials})
        return tuple(
            Tally(
                side,
                *(
                    sum(t.case.side == side for t in trials)
                    for trials in (self.passed, self.trials)
                ),
            )
            for side in sides
        )


def run_cases(examiner: Examiner, trials: list[Trial], *, every_case: bool) -> Findings:
    found, costly, last = Findings(trials), 0, None
    for _side, group in itertools.groupby(trials, lambda trial: trial.case.side):
        for trial in group:
            outcome = examiner.outcome(trial)
            found.from_memory |= outcome.from_memory and trial.case.side <= 8
            if outcome:
                found.passed.append(trial)
                last = outcome
            elif found.failed is None and last is not None and _is_only_large(outcome, last):
                found.unchecked = outcome
                return found
            else:
                found.failed = outcome if found.failed is None else found.failed
                if (costly := costly + (outcome.kind in _COSTLY)) >= (
                    _MOST_COSTLY if every_case else 1
                ):
                    return found
        if found.failed is not None and not every_case:
            break
    return found


def _is_only_large(outcome: Outcome, smaller: Outcome) -> bool:
    """Is a failure just what the size of the board does to a right program's print or time?"""
    feed, run = outcome.trial.feed, smaller.run
    if outcome.trial.case.side <= 8 or outcome.trial.case.side == smaller.trial.case.side:
        return False
    return {
        "unreadable": len(outcome.run.stdout) > outcome.trial.case.side**2,
        "endless-output": _GROWTH * len(run.stdout) > feed.most_bytes,
        "timeout": _GROWTH * run.seconds > feed.seconds,
    }.get(outcome.kind, False)


def from_outputs(examiner: Examiner, found: Findings) -> tuple[Diagnosis, str]:
    """The diagnosis that the outputs allow, and the first sentences of its message alone."""
    convention, failed = examiner.convention, found.failed
    common = {
        "convention": str(convention),
        "notes": tuple(_notes(convention, found)),
        "_source": examiner.runner.source.text,
        "_tallies": found.tallies(),
        "_has_own_case": not (convention.stated or (convention.takes_hole and not convention.side)),
        "_unchecked": 0 if found.unchecked is None else found.unchecked.trial.case.side,
    }
    if failed is None:
        return Diagnosis(message=_all_pass(convention, found), **common), ""  # type: ignore[arg-type]
    cause, said = _symptom(examiner, found, failed)
    opening = _opening(found, failed, is_checked=cause != "no-board")
    answer, lines = failed.verdict._answer, failed.run.lines
    marked = tuple(cell for problem in failed.verdict.problems for cell in problem.cells)
    diagnosis = Diagnosis(
        case=failed.trial.case,
        cause=cause,
        message=f"{opening}\n{said}",
        lines=lines,
        _shown=lines[:1] if cause != "endless-recursion" else (),  # it could stop anywhere
        _picture=answer and Picture(answer.cover, marked),
        _outcome=failed.kind,
        **common,  # type: ignore[arg-type]
    )
    return diagnosis, opening


def does_not_compile(source: Source, output: str, lines: tuple[int, ...]) -> Diagnosis:
    message = _("The program does not compile.") + "\n" + excerpt(output, 8)
    return Diagnosis(
        cause="compile-error",
        message=message,
        lines=lines,
        _source=source.text,
        _outcome="compile-error",
    )


def _symptom(examiner: Examiner, found: Findings, failed: Outcome) -> symptoms.Symptom:
    if failed.kind == "unreadable":
        nothing = (
            _("It prints no board.")
            if not failed.run.stdout.strip()
            else str(failed.verdict.problems[0])
        )
        nothing += _printed(failed)
        larger = next((trial for trial in found.trials if trial.case.side == 8), failed.trial)
        is_ever_read = found.passed or examiner.outcome(larger).kind != "unreadable"
        return "wrong-output" if is_ever_read else "no-board", nothing
    if failed.kind != "wrong":
        return symptoms.of_ending(failed, passes_smaller=bool(found.passed))
    four = next((t for t in found.trials if t.case.side == 4 and t.case.hole == (0, 1)), None)
    return symptoms.of_board(
        failed,
        examiner.outcome(four) if four and failed.trial.case.side == 2 else None,
        stated=examiner.convention.stated,
    )


def _printed(failed: Outcome) -> str:
    text = decode(failed.run.stdout[:5000])
    return f"\n{_('Its output:')}\n{excerpt(text, 8)}" if text.strip() else ""


def _opening(found: Findings, failed: Outcome, *, is_checked: bool) -> str:
    """What passes, and the smallest case that does not, also as the program is given it."""
    (side, hole), feed = failed.trial
    said = []
    if smaller := [t.side for t in found.tallies() if t.side < side and t.passed == t.total]:
        said.append(_("Every case up to {side}×{side} passes.", side=smaller[-1]))
    if not is_checked:
        said.append(_("It could not be checked, so it may be right or wrong."))
    elif hole:
        said.append(
            _(
                "The smallest case that fails is {side}×{side} with the hole at {hole}.",
                side=side,
                hole=hole,
            )
        )
    else:
        said.append(_("The smallest case that fails has side {side}.", side=side))
    tally = next(t for t in found.tallies() if t.side == side)
    if tally.passed:
        said.append(
            _(
                "It passes {passed} of the {total} cases of that side.",
                total=tally.total,
                passed=tally.passed,
            )
        )
    stdin, args = printable(feed.stdin.strip()[:100].replace("\n", " / ")), " ".join(feed.args)
    spelt = [_("Its input: {x}", x=stdin)] * bool(stdin) + [_("Its arguments: {x}", x=args)] * bool(
        args
    )
    if values := [*(s.text for s in feed.splices if s.text.isdecimal()), *map(str, feed.draws)]:
        spelt.append(_("In place of its own values: {x}", x=", ".join(values)))
    return "\n".join([" ".join(said), *spelt])


def _all_pass(convention: Convention, found: Findings) -> str:
    sides = [trial.case.side for trial in found.passed]
    if convention.takes_hole and not convention.side:
        return _(
            "All {n} cases pass, from side {low} to side {high}.",
            n=len(sides),
            low=min(sides),
            high=max(sides),
        )
    return ngettext(
        "Only {n} case could be tried, and it passes. That shows little.",
        "Only {n} cases could be tried, and they pass. That shows little.",
        len(sides),
    )


def _notes(convention: Convention, found: Findings) -> list[str]:
    notes = []
    if found.unchecked is not None:
        side, why = found.unchecked.trial.case.side, found.unchecked.verdict.problems[0]
        notes.append(_("Side {side} and above could not be checked. {why}", side=side, why=why))
    if found.from_memory:
        notes.append(_("It prints no board, so the one in its memory was checked."))
    if convention.side:
        notes.append(
            _(
                "Its side could not be changed, so only {side}×{side} was tried.",
                side=convention.side,
            )
        )
    if not convention.takes_hole:
        notes.append(
            _("Its hole could not be chosen, so the one that it prints was taken on trust.")
        )
    elif not convention.sure:
        note = _("The experiments did not show how it takes its case, so that is a guess.")
        can_be_stated = convention.input or convention.args
        notes.append(f"{note} {_('State the format to be sure.')}" if can_be_stated else note)
    elif not convention.stated and (convention.input or convention.args):
        notes.append(
            _(
                "The format was found by experiment, so swapped axes or counting from 1 are not "
                "called mistakes. State the format to check them."
            )
        )
    return notes
