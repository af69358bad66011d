"""The programs that a teacher should look at. Being on this list changes no score."""

import posixpath
from collections import defaultdict

from tromino.debugging.findings import Id
from tromino.debugging.report.report import Report
from tromino.judges.tasks import Task
from tromino.language import N_, _, listed
from tromino.marking import fingerprints
from tromino.marking.marking import Mark
from tromino.marking.submissions import Submission
from tromino.programs.python.syntax import imported_modules
from tromino.programs.sources import Source

REASONS = {
    "imports-tromino": N_("it imports tromino"),
    "no-recursion": N_("no function calls itself"),
    "unusual-recursion": N_("its recursion gets no points, though some pieces are right"),
    "samples-only": N_("it passes only the samples"),
    "other-format": N_("it is right, but in another format or numbering"),
    "same-as-classmate": N_("it is the same as {names} but for names, comments and spacing"),
    "recursion-not-followed": N_("its recursion could not be followed"),
    "other-code": N_("it does not pass, and other code was handed in with it"),
    "does-not-compile": N_("it does not compile"),
    "varies": N_("its score may differ on another run"),
    "refused": N_("it tried something that is not allowed"),
}
"""The stable words, with what a teacher reads."""

_MOST_TWINS = 20


class Reviewer:
    def __init__(self, classmates: list[Submission], task: Task | None) -> None:
        """Compare the whole class, also those who are not marked this time."""
        self._prints = {one.person: fingerprints.of_program(one.source) for one in classmates}
        self._authors = defaultdict(list)
        for person, fingerprint in self._prints.items():
            self._authors[fingerprint].append(person)
        for not_theirs in [fingerprints.of_files({}), *fingerprints.of_starters(task)]:
            self._authors.pop(not_theirs, None)

    def reviewed(self, mark: Mark) -> Mark:
        authors = self._authors.get(self._prints[mark.person], [])
        mark = mark._replace(same_as=tuple(other for other in authors if other != mark.person))
        return mark._replace(review=tuple(_reasons(mark)))


def in_words(mark: Mark) -> str:
    names = listed([str(person) for person in mark.same_as], _MOST_TWINS, quotes=False)
    return "; ".join(_(REASONS[word], names=names) for word in mark.review)


def _reasons(mark: Mark) -> list[str]:
    report = mark.report
    applies = {
        "imports-tromino": report.source and _imports_tromino(report.source),
        "no-recursion": report.has_recursion is False,
        "unusual-recursion": report.is_recursion_rejected and not report.fix,  # which explains it
        "samples-only": _passes_only_samples(report),
        "other-format": report.is_right_its_own_way,
        "same-as-classmate": mark.same_as,
        "recursion-not-followed": report.has_recursion and report.is_not_followed,
        "other-code": mark.submission.other_code and not report.valid,
        "does-not-compile": report.cause == "compile-error",
        "varies": Id.VARIES in report.ids,
        "refused": report.was_refused,
    }
    return [word for word in REASONS if applies[word]]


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
