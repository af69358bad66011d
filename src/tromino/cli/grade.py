"""`tromino grade`."""

import json
import shlex
import subprocess
import sys
from collections.abc import Sequence

import click

from tromino.cli import console, options, showing
from tromino.cli.helptext import Translated
from tromino.debugging.convention import trials_of
from tromino.debugging.grading import Result, grade
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.judges.tasks import Task
from tromino.language import N_, _, current_language, excerpt, printable, use_language

_TIMEOUT = 10.0


@click.command(
    "grade",
    cls=Translated,
    help=N_(
        "Run a program on a judge's cases, smallest first. It stops at the first failure and "
        "shows the mistake. This is not a sandbox: run only programs that you trust."
    ),
    epilog="""tromino grade boj-14601 -- python solution.py
    tromino grade homework --all --json -- ./solution""",
)
@click.argument("name")
@click.argument("program", metavar="-- COMMAND...", nargs=-1)
@options.flag("--all", "go_on", N_("Go on after a failure, and give a score."))
@options.number("--case", N_("Run only this case."), 1)
@options.seed
@options.timeout(N_("Stop the program after S seconds on one case (default: 10)."))
@options.as_json
def command(
    name: str,
    program: tuple[str, ...],
    go_on: bool,
    case: int | None,
    seed: int | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    cases = dict(enumerate(trials_of(Task(judge=name), None, seed or 0), 1))
    if not program:
        raise InputError(
            _("Name the program after --, as in: tromino grade homework -- python a.py")
        )
    if case is not None:
        if case not in cases:
            raise InputError(_("This judge has only {n} cases.", n=len(cases)))
        cases = {case: cases[case]}
    with (
        use_language("en" if as_json else current_language()),
        console.progress(_("Grading")) as progress,
    ):
        results, first_failure = grade(
            name, cases, program, timeout or _TIMEOUT, go_on=go_on, progress=progress
        )
    passed = len([result for result in results if result.verdict])
    if as_json:
        records = [result.to_dict() for result in results]
        head = {"judge": name, "command": program, "seed": seed or 0}
        console.say(json.dumps({**head, "passed": passed, "total": len(cases), "cases": records}))
    else:
        if first_failure:
            _show_failure(first_failure)
            _show_repeat(name, program, first_failure.case, seed, timeout)
        if go_on or not first_failure:
            console.say(_("Passed {passed} of {total} cases.", passed=passed, total=len(cases)))
    return console.NO if first_failure else console.DONE


def _show_failure(result: Result) -> None:
    console.say(_("Case {case} failed. Its input:", case=result.case))
    console.say(excerpt(result.input, 8))
    if result.guilty_line:
        text = result.input.splitlines()[result.guilty_line - 1]
        console.say(
            _(
                "The mistake is on line {line} of that input: {text}",
                line=result.guilty_line,
                text=text,
            )
        )
    showing.show_verdict(result.verdict)
    if result.run.stdout.strip() and not showing.has_marks(result.verdict):
        console.say(_("Its output:"))
        console.say(excerpt(decode(result.run.stdout[:10_000]), 12))
    if result.run.stderr.strip():
        console.say(_("The end of its error output:"))
        console.say(excerpt(decode(result.run.stderr), 12, from_end=True))


def _show_repeat(
    name: str, program: Sequence[str], case: int, seed: int | None, timeout: float | None
) -> None:
    words = ["tromino", "grade", name, "--case", str(case)]
    words += ["--seed", str(seed)] if seed else []
    words += ["--timeout", f"{timeout:g}"] if timeout else []
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    console.say(_("To repeat this case:"))
    console.say("    " + printable(join([*words, "--", *program])))
