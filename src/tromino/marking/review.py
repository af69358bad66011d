"""The programs that a teacher should look at. Being on this list changes no score."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from tromino.debugging.report import Report
from tromino.judges.tasks import Task
from tromino.language import N_, _
from tromino.marking import fingerprints
from tromino.marking.marking import Mark
from tromino.programs.python.syntax import imported_modules
from tromino.programs.sources import Source

REASONS = {
    "imports-tromino": N_("it imports tromino"),
    "no-recursion": N_("no function calls itself"),
    "unusual-recursion": N_("its recursion may not be what finds the pieces"),
    "samples-only": N_("it passes only the samples"),
    "other-format": N_("it is right in another format"),
    "same-as-classmate": N_("it is the same as {names} but for names, comments and spacing"),
    "not-followed": N_("its recursion could not be followed"),
}
"""The stable words, with what a teacher reads."""


def reviewed(marks: list[Mark], task: Task | None) -> list[Mark]:
    keys = [fingerprints.of_program(mark.submission.source) for mark in marks]
    students = defaultdict(list)
    for mark, key in zip(marks, keys, strict=True):
        students[key].append(mark.submission.student)
    for not_theirs in [fingerprints.of_files({}), *fingerprints.of_starters(task)]:
        students.pop(not_theirs, None)
    found = []
    for mark, key in zip(marks, keys, strict=True):
        same_as = tuple(name for name in students[key] if name != mark.submission.student)
        review = tuple(_reasons(mark.report, has_twin=bool(same_as)))
        found.append(mark._replace(review=review, same_as=same_as))
    return found


def in_words(mark: Mark) -> str:
    return "; ".join(_(REASONS[word], names=", ".join(mark.same_as)) for word in mark.review)


def _reasons(report: Report, *, has_twin: bool) -> Iterator[str]:
    if report.source and _imports_tromino(report.source):
        yield "imports-tromino"
    if report.has_recursion is False:
        yield "no-recursion"
    if report.is_recursion_unusual:
        yield "unusual-recursion"
    if _passes_only_samples(report):
        yield "samples-only"
    if report.is_right_its_own_way:
        yield "other-format"
    if has_twin:
        yield "same-as-classmate"
    if report.has_recursion and report.is_not_followed:
        yield "not-followed"


def _imports_tromino(source: Source) -> bool:
    """This library, and not a file or a folder of its own by that name."""
    names = {posixpath.splitext(name)[0] for path in source.others for name in path.split("/")}
    if source.main:
        names.add(posixpath.splitext(posixpath.basename(source.name))[0])
    if source.language != "Python" or "tromino" in names:
        return False
    return any("tromino" in imported_modules(text) for text in source.own_files.values())


def _passes_only_samples(report: Report) -> bool:
    """Side 2 is left aside, if there are others: its four boards take no recursion."""
    samples = report.task.samples if report.task else []
    passed = {case for case in report.passed_cases if samples and case.side >= samples[0].side}
    return bool(passed) and passed <= set(samples) and not report.valid
