"""Matplotlib's list of the computer's fonts, which it keeps in the home folder.

Each run has a new home folder, and to make that list can take longer than a case may. So it is made
once, and each run of a program that draws gets a copy.
"""

import sys
import threading
from functools import cache

from tromino import limits
from tromino.programs import building, commands
from tromino.programs.python.syntax import imported_modules
from tromino.programs.sandbox import installations
from tromino.programs.sources import Source

_USES_MATPLOTLIB = {"matplotlib", "mpl_toolkits", "pylab", "seaborn"}
_MAKE_LIST = "import matplotlib.font_manager"
_making = threading.Lock()


def files_for(source: Source) -> dict[str, str]:
    """Return the files to put in the home folder of a run, by their names there."""
    if all(_USES_MATPLOTLIB.isdisjoint(imported_modules(text)) for text in source.files.values()):
        return {}
    with _making:
        return _files()


@cache
def _files() -> dict[str, str]:
    command = [sys.executable, "-c", _MAKE_LIST]
    with building.scratch(sandbox=False) as context:  # no learner's code runs here
        allowed = commands.Limits(limits.BUILD_SECONDS, 2**20)
        commands.run(command, b"", allowed, context.needing(installations.python()))
        return {
            path.relative_to(context.folder).as_posix(): path.read_text(encoding="utf-8")
            for path in context.folder.rglob("fontlist-*.json")
        }
