"""Give a program in a process of its own the random numbers and stubs that a traced one gets."""

import builtins
import json
import os
import sys
from functools import cache
from pathlib import Path

from tromino.programs.python import seeding
from tromino.programs.python.stubs import STUBS_FILE, StubFinder


def _prepare() -> None:
    random_use = seeding.RandomUse(*json.loads(os.environ["TROMINO_RANDOM_USE"]))
    for (owner, name), value in seeding.seeded(int(os.environ["TROMINO_SEED"]), random_use).items():
        setattr(owner, name, value)

    note = Path(STUBS_FILE).absolute()
    finder = StubFinder(set(os.environ["TROMINO_STAR_NAMES"].split()), cache(note.write_text))
    sys.meta_path.insert(0, finder)
    builtins.__import__ = finder.import_

    # The program may have a `tromino.py` of its own.
    for name in [name for name in sys.modules if name.partition(".")[0] == "tromino"]:
        del sys.modules[name]


if __name__ == "sitecustomize":
    _prepare()
