"""The record that describes one course system."""

from collections.abc import Callable
from typing import NamedTuple

from tromino.marking.matching import Matches
from tromino.marking.people import Person, words_in
from tromino.marking.rosters import Member, Roster
from tromino.marking.tables import Table

UNKNOWN_ORDER = -1


class Upload(NamedTuple):
    """What the name of a file or a folder in an export says."""

    person: Person
    own: str  # its name as its author gave it; "" if the system made it
    order: int = 0  # higher for a later one, or UNKNOWN_ORDER


class Addresses(NamedTuple):
    """How one work's feedback is sent through the system."""

    files: list[str]  # the names in the zip by which the system finds its authors
    missed: list[Member]  # the authors whom those names may not reach


class Candidate(NamedTuple):
    """A table that may be a system's sheet for grades."""

    table: Table
    header: int  # the row that may have its headings
    below: list[int]  # the rows under that which are not empty
    export: str  # the system that exported the class

    @property
    def headings(self) -> list[str]:
        return self.table.cells(self.header)

    @property
    def places(self) -> dict[str, int]:
        """Map each heading, as its lower-case letters and digits, to its first column."""
        headings = reversed(list(enumerate(self.headings)))
        return {"".join(words_in(heading)): at for at, heading in headings}


class System(NamedTuple):
    name: str
    # Each of the two returns None for what this system would not have made.
    read_sheet: Callable[[Candidate], Roster | None]
    read_name: Callable[[str], Upload | None] = lambda _name: None
    # Find whose work is whose on the system's own sheet. Those left out are matched by name.
    match: Callable[[list[Person], Roster], Matches] = lambda _people, _roster: {}
    # Name the files in a zip of feedback by which the system finds each work's authors.
    name_feedback: Callable[[Matches, Roster | None], dict[Person, Addresses]] | None = None
    # Tell whether work that was matched to one student may be a whole group's.
    may_be_a_group: Callable[[Person, Member], bool] = lambda _person, _member: False
    title_of: Callable[[Person], str] = lambda _person: ""  # the homework's, from an export's name
    has_usernames: bool = False  # its export's ids are the school's own, and so on any list
    has_attempts: bool = False  # its export has each of a student's attempts
    gradebook_advice: str = ""  # to be translated
    feedback_advice: str = ""
