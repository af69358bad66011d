"""What `tromino mark` tells the teacher of the programs that it ran."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tromino.cli import console
from tromino.debugging import scores
from tromino.language import _, listed, ngettext, printable, quoted
from tromino.marking import results, review
from tromino.marking.marking import Mark
from tromino.marking.people import Person

_MOST_FILES = 10
_FEW_FILES = 3


def show(marks: list[Mark]) -> None:
    _show_table(marks)
    for line in [*_on_scores(marks), *_on_files(marks), *_on_review(marks)]:
        console.say(line)


def _show_table(marks: list[Mark]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column as Heading
    from rich.table import Table
    from rich.text import Text

    def of_words(heading: str) -> Heading:
        return Heading(heading, overflow="fold")

    def of_numbers(heading: str) -> Heading:
        return Heading(heading, justify="right", no_wrap=True)

    has_parts = len(marks[0].report.parts) > 1
    columns = [
        of_words(_("name")),
        of_numbers(_("program") if marks[0].report.by_hand else _("score")),
    ]
    if has_parts:
        columns += [of_numbers(_(name).lower()) for name in scores.PART_NAMES.values()]
    columns += [
        of_numbers(_("cases passed")),
        of_words(_("smallest failing case")),
        of_words(_("cause")),
        of_numbers(_("line")),
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for mark in marks:
        points = [mark.report.score]
        if has_parts:
            points += mark.report.points.values()
        cells = [
            mark.person,
            *("?" if number is None else f"{number:g}" for number in points),
            f"{mark.report.passed}/{mark.report.total}",
            results.failing_case(mark.report),
            results.verdict_of(mark.report),
            results.line_of(mark.report),
        ]
        table.add_row(*(Text(printable(str(cell))) for cell in cells))
    terminal = Console(color_system=None, width=None if sys.stdout.isatty() else 400)
    with terminal.capture() as capture:
        terminal.print(table)
    console.say("\n".join(line.rstrip() for line in capture.get().splitlines()).lstrip("\n"))


def _on_scores(marks: list[Mark]) -> Iterator[str]:
    right = [mark for mark in marks if mark.report.outcome == "passed"]
    said = _("{right} of {n} pass every case.", right=len(right), n=len(marks))
    yield f"{said} {scores.rule(marks[0].report.task)}"
    for cause, people in _grouped((results.cause_of(m.report), m) for m in marks if m.report.cause):
        yield ngettext(
            "{n} student: {cause} ({names})",
            "{n} students: {cause} ({names})",
            len(people),
            cause=cause,
            names=names_of(people),
        )
    not_run = [mark for mark in marks if mark.report.outcome == "not-run"]
    for why, people in _grouped((mark.report.message, mark) for mark in not_run):
        yield f"{names_of(people)}: {why}"


def _on_files(marks: list[Mark]) -> Iterator[str]:
    """Name the files that were passed over. Code matters more than reports and pictures."""
    passed_over = []
    for mark in marks:
        one = mark.submission
        if one.other_code and one.can_be_scored:
            yield f"{names_of([one.person])}: {one.note}"
        code = set(one.other_code)
        paths = [path for path in one.passed_over if one.source and path not in code]
        if len(paths) > _FEW_FILES:  # such as a whole handout, which would bury the others
            passed_over.append(_("{n} files of {name}", n=len(paths), name=names_of([one.person])))
        else:
            passed_over += [quoted(path, 200) for path in paths]
    if passed_over:
        yield _("Passed over: {files}.", files=listed(passed_over, _MOST_FILES, quotes=False))


def _on_review(marks: list[Mark]) -> Iterator[str]:
    if to_review := [mark for mark in marks if mark.review]:
        yield _("To review by hand. No score was changed for any of this:")
        yield from (printable(f"  {mark.person}: {review.in_words(mark)}") for mark in to_review)


def _grouped(marks: Iterable[tuple[str, Mark]]) -> list[tuple[str, list[Person]]]:
    """List the people who share each text, the commonest first."""
    people = defaultdict(list)
    for text, mark in marks:
        people[text].append(mark.person)
    return sorted(people.items(), key=lambda item: -len(item[1]))


def names_of(people: list[Person]) -> str:
    return printable(", ".join(map(str, people)))
