"""How Moodle, Canvas and Blackboard name the files that they export, and those they take back.

Moodle      Kim Minsu_41001_assignsubmission_file/hw.py, or with _ in place of the slash
Canvas      kimminsu_LATE_5502_90002_hw.py, or anon_aB3xZ_90002_hw.py
Blackboard  HW1_mskim_attempt_2026-03-01-10-52-33_hw.py, beside a receipt that ends in .txt
"""

import re
from typing import NamedTuple

from tromino.marking.people import Person, personal, words_in

MOODLE, CANVAS, BLACKBOARD = SYSTEMS = "Moodle", "Canvas", "Blackboard"

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<own>.*))?")
_CANVAS_FILE = r"_(?:(?P<order>\d{1,20})_(?P<own>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _CANVAS_FILE)
_CANVAS = re.compile(r"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<id>\d+)" + _CANVAS_FILE)
_BLACKBOARD = re.compile(
    r"(?P<key>.+_(?P<id>[^_]+))_attempt_(?P<order>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|\.txt)"
)


class Upload(NamedTuple):
    """What the name of a file or a folder in an export says."""

    person: Person
    own: str  # its name as its author gave it; "" if the system made it
    order: int = 0  # higher for a later one


def upload_in(name: str, system: str) -> Upload | None:
    """None unless this system would give that name."""
    return {MOODLE: _of_moodle, CANVAS: _of_canvas, BLACKBOARD: _of_blackboard}[system](name)


def _of_moodle(name: str) -> Upload | None:
    """The default group has no number."""
    if not (found := _MOODLE.fullmatch(name)):
        return None
    person = Person(found["id"] or found["name"], name, MOODLE, found["name"], found["id"])
    return Upload(person, found["own"] or "")


def _of_canvas(name: str) -> Upload | None:
    if not (found := _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)):
        return None
    if found["name"] and all(map(str.isdecimal, personal(words_in(found["name"])))):
        return None  # as in hw_1_20231234_kim.c
    is_late = bool(found["late"])
    person = Person(found["id"], name, CANVAS, found["name"] or None, found["id"], is_late)
    return Upload(person, found["own"] or "", int(found["order"] or 0))


def _of_blackboard(name: str) -> Upload | None:
    """The title and the user's name may both hold underscores, so together they are the key."""
    if not (found := _BLACKBOARD.fullmatch(name)):
        return None
    person = Person(found["key"], name, BLACKBOARD, None, found["id"])
    return Upload(person, found["own"] or "", int(found["order"].replace("-", "")))


def with_receipt(person: Person, receipt: str) -> Person:
    """Blackboard's begins "Name: Minsu Kim (mskim)", with the first word in any language."""
    found = re.match(r"[^:\n]*: *(.*?) *\(([^()\n]+)\)\s*$", receipt.partition("\n")[0][:500])
    if not (found and person.key.endswith(f"_{found[2]}")):
        return person
    return person._replace(name=found[1] or None, id=found[2])


def title_for(person: Person) -> str:
    """Of the homework, if the export tells it."""
    return person.key.removesuffix(f"_{person.id}") if person.system == BLACKBOARD else ""


def feedback_name(person: Person) -> str | None:
    """The path in a zip by which the system knows whose page this is, if it can know that."""
    if person.system == MOODLE and person.id:
        name = re.sub(r"[_/\\]", " ", person.name or "")  # its number must be the second field
        return f"{name}_{person.id}_assignsubmission_file_/feedback.html"
    upload = _of_canvas(person.student) if person.system == CANVAS else None
    if upload and upload.own:  # typed text has no file to which a page could belong
        return person.student.removesuffix(upload.own) + "feedback.html"
    return None
