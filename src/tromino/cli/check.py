"""`tromino check`."""

import glob
import json
import os
from collections import Counter
from collections.abc import Callable, Iterator

import click

from tromino.checking.answers.other_forms import OtherFormError
from tromino.checking.check import check_in_time
from tromino.checking.verdict import FullVerdict, headline
from tromino.cli import console, inputs, options, paths, showing
from tromino.cli.helptext import Translated
from tromino.clock import Clock
from tromino.errors import InputError
from tromino.formats.files import files_in, natural_order
from tromino.language import N_, _, current_language, printable, quoted, use_language
from tromino.model.board import Board, as_holes
from tromino.model.piece import Cell

Checker = Callable[[bytes], FullVerdict]
Outcome = FullVerdict | InputError


@click.command(
    "check",
    cls=Translated,
    help=N_(
        "Check answers as programs print them. Any valid tiling passes. "
        "FILE may be a folder, or - for standard input."
    ),
    epilog="""tromino check answer.txt --hole 6,1
    tromino check answer.txt --hole 6,1 -o mistakes.png
    tromino check answers --board 8 --json
    tromino check --judge boj-14601 --input case.txt answer.txt""",
)
@click.argument("files", metavar="FILE...", type=paths.SOURCE, nargs=-1, required=True)
@options.holes
@click.option(
    "--board", metavar="BOARD", type=paths.SOURCE, help=N_("The board that the answer must tile.")
)
@options.board_file
@click.option("--judge", metavar="NAME", help=N_("Apply this judge's own, strict rules."))
@click.option(
    "--input",
    "task",
    metavar="FILE",
    type=paths.SOURCE,
    help=N_("The judge's input, with --judge."),
)
@options.as_json
@options.output(N_("Draw the answer with its mistakes marked: .svg, .png or .pdf."))
def command(
    files: tuple[str, ...],
    holes: tuple[Cell, ...],
    board: str | None,
    cells: str | None,
    width: int | None,
    judge: str | None,
    task: str | None,
    as_json: bool,
    output: str | None,
) -> int:
    names = list(_expanded(files))
    several = names != list(files[:1])
    if [*names, board, task].count("-") > 1:
        raise InputError(_("Standard input can be read only once."))
    if showing.picture_format(output) and several:
        raise InputError(_("-o draws one answer: give one file."))
    if board is None:
        inputs.refuse_file_options(cells, width)
    if judge is None and task is None:
        checker = _by_the_rules(
            None if board is None else inputs.board(board, holes, cells, width), holes
        )
    else:
        checker = _by_judge(judge, task, other_options=bool(holes) or board is not None)
    if several:
        return _check_several(names, checker, as_json=as_json)
    outcome = _outcome(names[0], checker, as_json=as_json)
    if as_json:
        console.say(json.dumps(_record(names[0], outcome)))
    if isinstance(outcome, InputError):
        raise outcome
    if not as_json:
        showing.show_verdict(outcome)
    if output is not None:
        outcome.save(output)
    return _status(outcome)


def _expanded(files: tuple[str, ...]) -> Iterator[str]:
    """Folders and wildcards as their files. Windows shells leave wildcards to the program."""
    for name in files:
        if os.path.isdir(name):  # noqa: PTH112 - never raises
            found = list(map(str, files_in(name)))
            if not found:
                raise InputError(_("The folder {path} holds no files.", path=quoted(name, 200)))
        else:
            found = [] if os.path.exists(name) else glob.glob(name)  # noqa: PTH110, PTH207
        yield from sorted(found, key=natural_order) or [name]


def _by_the_rules(board: Board | None, holes: tuple[Cell, ...]) -> Checker:
    if board is not None:
        return lambda answer: check_in_time(answer, None, None, board, Clock())
    due = as_holes(holes) or None  # refuses bad holes before any file is read
    return lambda answer: check_in_time(answer, None, due, None, Clock())


def _by_judge(name: str | None, task: str | None, *, other_options: bool) -> Checker:
    from tromino.judges.catalogue import judge_named

    if name is None or task is None or other_options:
        raise InputError(_("--judge and --input go together, and instead of --hole and --board."))
    judge = judge_named(name)
    boards = judge.boards(inputs.read_input(task))
    return lambda answer: judge.check(boards, answer)


def _outcome(name: str, checker: Checker, *, as_json: bool) -> Outcome:
    try:
        with use_language("en" if as_json else current_language()):
            return checker(inputs.read_input(name))
    except OtherFormError as error:
        with use_language("en" if as_json else current_language()):
            if error.judge:
                advice = _("Check it with --judge {judge} --input FILE.", judge=error.judge)
            else:
                advice = _("To test a program, use `tromino debug`.")
        return InputError(f"{error} {advice}")
    except InputError as error:
        return error


def _status(outcome: Outcome) -> int:
    if isinstance(outcome, InputError):
        return console.BAD_INPUT
    return console.DONE if outcome else console.NO


def _record(name: str, outcome: Outcome) -> dict[str, object]:
    if isinstance(outcome, InputError):
        return {"file": name, "valid": False, "error": str(outcome)}
    return {"file": name, **outcome.to_dict()}


def _line(outcome: Outcome) -> str:
    if isinstance(outcome, InputError):
        return _("Unreadable. {why}", why=outcome)
    return " ".join([headline(outcome), *map(str, outcome.problems[:1] or outcome.notes)])


def _check_several(names: list[str], checker: Checker, *, as_json: bool) -> int:
    statuses: Counter[int] = Counter()
    for name in names:
        outcome = _outcome(name, checker, as_json=as_json)
        statuses[_status(outcome)] += 1
        line = (
            json.dumps(_record(name, outcome))
            if as_json
            else f"{printable(name)}: {_line(outcome)}"
        )
        console.say(line)
    total = _(
        "Total {files}: {valid} valid, {wrong} wrong, {unreadable} unreadable.",
        files=len(names),
        valid=statuses[console.DONE],
        wrong=statuses[console.NO],
        unreadable=statuses[console.BAD_INPUT],
    )
    if as_json:
        console.note(total)
    else:
        console.say(total)
    return max(statuses)
