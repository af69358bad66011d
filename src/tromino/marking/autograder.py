"""Mark one submission on Gradescope, with the code that `mark` uses for a class.

`run_autograder` starts this with the feedback's language and the assignment file's name, in the
folder that holds `source/`, `submission/` and `results/`. See `handout/gradescope.py`.
"""

import json
import sys
import traceback
from pathlib import Path

from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.formats.files import read_file
from tromino.handout import gradescope
from tromino.judges.assignments import read_assignment
from tromino.judges.tasks import Task
from tromino.language import _, use_language
from tromino.marking import fingerprints, privileges, review
from tromino.marking.archives import Opener, open_work
from tromino.marking.entries import Entry
from tromino.marking.feedback import feedback_text
from tromino.marking.grades import Grade
from tromino.marking.marking import Mark, mark_all
from tromino.marking.people import Person
from tromino.marking.results import Result, result_of
from tromino.marking.submissions import Submission, Work, submission_of
from tromino.programs.building import toolchain_of
from tromino.programs.probe import why_no_sandbox
from tromino.programs.sources import language_of

_ASSIGNMENT = Path("source/assignment")
_SUBMISSION = Path("submission")
_RESULTS = Path("results/results.json")


def main(language: str, assignment: str) -> None:
    # The file is opened while this process may still do so. It is not emptied yet, so what
    # `run_autograder` wrote there stays if this process is killed.
    with use_language(language), _RESULTS.open("r+b", buffering=0) as stream:
        earlier = stream.read()
        data = json.dumps(_results_or_excuse(assignment)).encode()
        stream.seek(0)
        stream.write(data.ljust(len(earlier)))  # one write, which covers all of the earlier text


def _results_or_excuse(assignment: str) -> dict[str, object]:
    try:
        task = read_assignment(assignment, _read_stored).task
        submission = _read_submission(task)
        request = Request(task, sandbox=_protect_results())
        return _results(_marked(submission, request), request)
    except InputError as error:
        return gradescope.without_score(str(error))
    except Exception as error:
        traceback.print_exc()  # which Gradescope shows only to the staff
        name = type(error).__name__
        return gradescope.without_score(_("The autograder failed, with {error}.", error=name))


def _read_stored(path: Path, most: int) -> bytes:
    return read_file(_ASSIGNMENT / gradescope.stored_name(path.as_posix()), most)


def _read_submission(task: Task) -> Submission:
    name = _SUBMISSION.name
    files = open_work(_SUBMISSION) if _SUBMISSION.exists() else {}
    work = Work(Person(name, name), [Entry(name, "", files)], [])
    return submission_of(work, Opener(), task, fingerprints.of_starters(task))


def _protect_results() -> bool:
    """See that no program can write the results. Return True if the sandbox is what stops it."""
    if (why := why_no_sandbox()) is None:
        return True
    if not privileges.is_root():
        risk = _("The autograder is not root either, so a program could write its own score.")
        raise InputError(f"{why} {risk}")
    print(why, _("The program runs as the user nobody instead."), flush=True)
    folder = _RESULTS.parent
    privileges.become_nobody([Path.cwd(), _ASSIGNMENT.parent, folder, *folder.iterdir()])
    return False


def _marked(submission: Submission, request: Request) -> Mark:
    marks: list[Mark] = []
    mark_all([submission], request, marks.append)
    return review.Reviewer([submission], request.task).reviewed(marks[0])


def _results(mark: Mark, request: Request) -> dict[str, object]:
    result = result_of(mark, request)
    score = _known_points(result) if result.score is None else result.score
    paragraphs = [feedback_text(Grade(result)).strip()]
    for_staff = [review.in_words(mark)] if mark.review else []
    if result.score is None:
        said = _(
            "The score here has only the {points:g} points that are known. The teacher must look "
            "at the rest.",
            points=score,
        )
        paragraphs.insert(0, said)
        for_staff.insert(0, said)
    source = mark.submission.source
    if source and (toolchain := toolchain_of(language_of(source.start))):
        paragraphs.append(_("The autograder uses {compiler}.", compiler=toolchain))
    tests = [_hidden_test("\n".join(for_staff))] if for_staff else []
    return gradescope.results(score, "\n\n".join(paragraphs)) | {"tests": tests}


def _known_points(result: Result) -> float:
    return round(sum(part.points or 0 for part in result.parts), 1)


def _hidden_test(text: str) -> dict[str, str]:
    """Build a test that only the staff can see. It has no points, so it changes no score."""
    return {"name": _("to review"), "output": text, "output_format": "text", "visibility": "hidden"}


if __name__ == "__main__":
    main(*sys.argv[1:])
