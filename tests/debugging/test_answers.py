"""What the tracing process sends is data, which the learner's program may have written."""

import json
import pickle
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from homework import PROGRAMS, SMALL, last_report, program
from hypothesis import given, settings
from hypothesis import strategies as st

from tromino import limits
from tromino.debugging import answers
from tromino.debugging.debug import diagnose
from tromino.debugging.diagnosis import diagnosis_of
from tromino.debugging.findings import Id
from tromino.debugging.report.pictures import figure_of
from tromino.debugging.requests import Request
from tromino.judges.tasks import Task
from tromino.marking import feedback, results
from tromino.marking.grades import Grade
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.marking.submissions import Submission
from tromino.programs.program import LackingError
from tromino.programs.sources import Source
from tromino.web.reports import as_json

REQUEST = SMALL._replace(replay=True)
TASK = Request(Task("{side} {row} {col}"), most_side=4)
# The tracer's own folder is its home.
FORGER = """\
import os
with open(os.path.expanduser("~/answers"), "ab") as answers: answers.write({data!r})
os._exit(0)
"""


@cache
def honest(is_right):
    return last_report(program("hw.py", *[] if is_right else ["t, s, h", "t, left, h"]), REQUEST)


def shown(report):
    """Return all that any face of tromino makes of a report."""
    mark = Mark(Submission(Person("kim", "kim"), "hw.py", report.source), report)
    grade = Grade(results.result_of(mark, REQUEST))
    return [
        *(str(diagnosis_of(report)), json.dumps(as_json(report)), figure_of(report)),
        *(feedback.feedback_file(name, grade, with_fix=True) for name in ("a.html", "a.txt")),
        *(grade.result.cells, json.dumps(mark.to_dict())),
    ]


@pytest.mark.parametrize("is_right", [True, False])
def test_a_report_arrives_whole(is_right):
    report = honest(is_right)
    assert shown(answers.decode(answers.encode(report), report.source, REQUEST, None)) == shown(
        report
    )


def test_an_error_arrives_as_text():
    with pytest.raises(LackingError, match=r"^a\\x1b\nb$"):
        answers.decode(answers.encode(LackingError("a\x1b\nb")), honest(True).source, REQUEST, None)


def places_in(data):
    items = data.items() if isinstance(data, dict) else enumerate(data[:3])
    for key, value in items:
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


ODD_VALUES = st.sampled_from(
    [None, True, 0, -1, -7, 99, 10**30, 0.5, "", "\x1b[2J<b>", "passed", [], [[]], [9, 9], {}]
)


@settings(max_examples=400)
@given(st.booleans(), st.data())
def test_a_damaged_answer_is_refused_or_can_be_shown_safely(is_right, data):
    report = honest(is_right)
    sent = json.loads(answers.encode(replace(report, replay={"cases": []})))
    holder, key = data.draw(st.sampled_from(list(places_in(sent))))
    holder[key] = data.draw(ODD_VALUES)
    with suppress(answers.BadAnswerError):
        received = answers.decode(json.dumps(sent).encode(), report.source, REQUEST, None)
        text, _page, figure, page, *_rest = shown(received)
        assert "\x1b" not in text
        assert "<b>" not in figure + page.decode()


class Trap:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return open, (self.path, "w")


def test_a_pickle_runs_no_code_in_the_marker(tmp_path):
    trap = pickle.dumps(Trap(tmp_path / "sprung")) + b"\n"
    report = diagnose(Source("hw.py", FORGER.format(data=trap) + PROGRAMS["hw.py"], {}), SMALL)
    assert not (tmp_path / "sprung").exists()
    assert Id.NOT_TRACED in report.ids


def test_a_forged_report_earns_no_points_for_the_output():
    perfect = answers.encode(diagnose(program("hw.py"), TASK))
    forger = Source("hw.py", FORGER.format(data=perfect) + PROGRAMS["hw.py"], {})
    report = diagnose(forger, TASK)
    assert (report.valid, report.passed) == (False, 0)


def test_the_tracer_has_only_so_long(monkeypatch):
    monkeypatch.setattr(limits, "TRACING_SECONDS", 0)
    report = diagnose(program("hw.py"), TASK)
    assert report.valid
    assert Id.NOT_TRACED in report.ids
