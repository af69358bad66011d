"""A class as the teacher has it, read into one submission for each student."""

from pathlib import Path
from typing import NamedTuple

from tromino.errors import InputError
from tromino.formats.files import natural_order
from tromino.judges.tasks import Task
from tromino.language import _, listed, option, quoted
from tromino.marking import fingerprints
from tromino.marking.archives import Opener
from tromino.marking.grouping import Grouping, grouping_of
from tromino.marking.people import Person, is_a_students_number, words_in
from tromino.marking.submissions import Submission, submission_of
from tromino.programs import projects
from tromino.programs.sources import is_source


class Class(NamedTuple):
    system: str  # that exported it; "" for a teacher's own folder
    submissions: list[Submission]  # in order of name
    remarks: list[str]  # on how it was read
    misfit: tuple[str, str] | None = None  # see `Grouping`


def read_class(
    path: Path, leave_out: list[Path], task: Task | None = None, encoding: str | None = None
) -> Class:
    """Raises InputError if the class as a whole cannot be read."""
    if is_source(path.name) and not path.is_dir():
        source = projects.read_source(path, task, is_own=False)
        time = path.stat().st_mtime
        return Class(
            "", [Submission(Person(path.name, path.name), path.name, source, time=time)], []
        )
    opener = Opener(encoding)
    grouping = grouping_of(opener.open_class(path, leave_out), opener)
    if not grouping.works:
        raise InputError(_("{path} holds no submissions.", path=quoted(path, 200)))
    starters = fingerprints.of_starters(task)
    found = [submission_of(work, opener, task, starters) for work in grouping.works]
    found.sort(key=lambda submission: natural_order(submission.person.student))
    remarks = _remarks(grouping, opener)
    if crowded := [one.person.student for one in found if _has_several_numbers(one)]:
        remarks.append(
            _(
                "Each of these is read as one student, but has programs with different numbers: "
                "{files}. If they are several students', move them up beside the others.",
                files=listed(crowded),
            )
        )
    return Class(grouping.system, found, remarks, grouping.misfit)


def _has_several_numbers(submission: Submission) -> bool:
    """As a folder for the late ones has, or for a section."""
    if submission.person.system:
        return False
    within = [path.partition("/")[2] for path in (submission.file, *submission.other_code)]
    numbers = {tuple(filter(is_a_students_number, words_in(path))) for path in within}
    return len(numbers - {()}) > 1


def _remarks(grouping: Grouping, opener: Opener) -> list[str]:
    if grouping.system:
        kind = _("an export from {system}", system=grouping.system)
    else:
        kind = _("a plain folder, with a file, a folder or an archive for each student")
    count = len(grouping.works)
    said = [_("Read as {kind}. Students found: {n}.", kind=kind, n=count)]
    if grouping.misfit:
        system, name = grouping.misfit
        said.append(
            _(
                "It looks like an export from {system}, but {name} is not named so. Rename it "
                "like the others, or mark it apart.",
                system=system,
                name=quoted(name, 200),
            )
        )
    if grouping.strays:
        said.append(_("Passed over, as no student's: {files}.", files=listed(grouping.strays, 20)))
    if opener.doubtful_name:
        said.append(
            _(
                "An archive does not say how its names are encoded. If {name} is nonsense, give "
                "{option} gbk, or cp949, or another code page.",
                name=quoted(opener.doubtful_name),
                option=option("encoding"),
            )
        )
    return said
