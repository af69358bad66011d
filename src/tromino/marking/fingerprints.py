"""Telling whether two programs are the same but for names, comments and spacing.

Every right program here is the same short recursion, so two that are only alike mean nothing. They
must be the same word for word, once each name is replaced by its rank.
"""

from tromino.handout.starters import starters
from tromino.judges.tasks import Task
from tromino.programs.languages import syntax_of
from tromino.programs.sources import Source, is_source, text_of

Fingerprint = frozenset[tuple[str | int, ...]]
"""The words of each file that has any, with a number for each name."""


def of_files(texts: dict[str, str]) -> Fingerprint:
    found = set()
    for name, text in texts.items():
        ranks: dict[str, int] = {}
        words = syntax_of(name).words(text)
        found.add(
            tuple(ranks.setdefault(w.text, len(ranks)) if w.is_name else w.text for w in words)
        )
    return frozenset(found - {()})


def of_program(source: Source | None) -> Fingerprint:
    """Of a homework that is only a function, just the file with that function counts."""
    if source is None:
        return of_files({})
    return of_files({source.name: source.text} if source.main else source.own_files)


def of_starters(task: Task | None) -> set[Fingerprint]:
    """Fingerprint the code in a handout that is no student's, unless it is changed."""
    files = [*starters(task), *filter(None, [task.checker])] if task and task.is_assignment else []
    return {of_files({name: text_of(name, data)}) for name, data in files if is_source(name)}
