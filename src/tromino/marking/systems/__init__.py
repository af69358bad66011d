"""The course systems, as the rows of one table. Each has a module that knows its formats."""

from pathlib import Path

from tromino.errors import InputError
from tromino.language import N_, _, quoted
from tromino.marking.people import Person
from tromino.marking.rosters import Roster, plain_roster
from tromino.marking.systems import blackboard, brightspace, canvas, github, moodle
from tromino.marking.systems.system import Candidate, System
from tromino.marking.tables import HEADER_ROWS, read_tables

SYSTEMS = (
    System(
        moodle.NAME,
        moodle.read_sheet,
        moodle.read_name,
        moodle.match,
        moodle.name_feedback,
        gradebook_advice=N_(
            'In Moodle, choose "Upload grading worksheet", and tick "Allow updating records that '
            'have been modified more recently". Otherwise Moodle skips each student whose '
            "feedback was uploaded first."
        ),
        feedback_advice=N_(
            'In Moodle, choose "Upload multiple feedback files in a zip". For group work, the zip '
            "is safe to upload only if the worksheet was given as the roster."
        ),
    ),
    System(
        brightspace.NAME,
        brightspace.read_sheet,
        brightspace.read_name,
        has_attempts=True,
        gradebook_advice=N_('In Brightspace\'s grades, choose "Import".'),
    ),
    System(
        canvas.NAME,
        canvas.read_sheet,
        canvas.read_name,
        canvas.match,
        canvas.name_feedback,
        canvas.may_be_a_group,
        gradebook_advice=N_(
            'In Canvas\'s gradebook, choose "Import". Canvas takes an empty cell for a grade too, '
            "so if you have graded this homework there since, download the roster again first."
        ),
        feedback_advice=N_(
            'In Canvas, choose "Re-Upload Submissions". Canvas shows the feedback under the name '
            "of the student's own file, so each is in that file's format: plain text for a "
            "source file."
        ),
    ),
    System(
        blackboard.NAME,
        blackboard.read_sheet,
        blackboard.read_name,
        blackboard.match,
        title_of=blackboard.title_of,
        has_usernames=True,
        has_attempts=True,
        gradebook_advice=N_(
            "In Blackboard's Grade Center, upload only this column. The others are as old as the "
            "roster."
        ),
    ),
    System(github.NAME, github.read_sheet, match=github.match),
)
BY_NAME = {system.name: system for system in SYSTEMS}


def has_username(person: Person) -> bool:
    return bool(person.system and person.id) and BY_NAME[person.system].has_usernames


def exporter_of(people: list[Person]) -> System | None:
    """Return the system that exported their work. A late student's may have come by other ways."""
    return next((BY_NAME[person.system] for person in people if person.system), None)


def read_roster(path: Path, encoding: str | None = None, export: str = "") -> Roster:
    """Read a system's sheet, or else a plain list. `export` is the system of the class's files."""
    table = read_tables(path, encoding)[0]
    filled = [row for row, cells in enumerate(table.rows) if any(map(str.strip, cells))]
    for at, header in enumerate(filled[:-1][:HEADER_ROWS]):
        for system in SYSTEMS:
            if roster := system.read_sheet(Candidate(table, header, filled[at + 1 :], export)):
                return roster
    roster = plain_roster(table, filled)
    if not roster.members:
        raise InputError(_("{path} lists no students.", path=quoted(path, 200)))
    return roster
