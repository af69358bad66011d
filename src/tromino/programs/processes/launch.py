"""All that is needed to start a command."""

from typing import NamedTuple

from tromino.programs.sandbox.access import Access


class Launch(NamedTuple):
    command: list[str]  # its first word is the path of a file
    folder: str
    environment: dict[str, str]
    access: Access | None = None  # None: it has the user's own rights
