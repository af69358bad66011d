"""Describe one build of a C or C++ program, for whichever compiler is to do it."""

import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tromino.programs.c import windows_names
from tromino.programs.runs import Feed, Run

# Newer compilers refuse an undeclared function, and stop a program at a lost `return`.
LENIENT_CLANG = "-Wno-everything", "-fno-strict-return"

_INCLUDE = Path(__file__).with_name("include")
# For the headers that this computer may lack. A real one is always found first.
_STUBS = {
    **dict.fromkeys(["stdafx.h", "pch.h", "tchar.h", "process.h", "dos.h", "malloc.h"], ""),
    **dict.fromkeys(["windows.h", "Windows.h"], '#include "tromino_windows.h"\n'),
    "conio.h": '#include "tromino_conio.h"\n',
    "bits/stdc++.h": "#include <tromino_all.h>\n",
}


class Recipe(NamedTuple):
    language: str
    standard: str
    adds_headers: bool = False  # that Visual Studio brings in unasked
    needs_clang: bool = False
    names: frozenset[str] = frozenset()  # that must be as on Windows: see `windows_names.py`
    undeclared: frozenset[str] = frozenset()  # `void` functions that are called above their code


class Build(NamedTuple):
    name: str  # "plain", "traced" or "checked"; the last has the compiler's address checks
    recipe: Recipe
    texts: dict[str, str]  # of the program's files, by the names of their copies
    compiled: list[str]  # those of the copies that are not just included
    helpers: list[str]  # tromino's own code, each as a .h and a .c file of this name

    @property
    def own_files(self) -> dict[str, str]:
        """Return the text of each of tromino's files that a build may use."""
        names = windows_names.header_for(self.recipe.names)
        names += "".join(f"void {name}();\n" for name in sorted(self.recipe.undeclared))
        return {**_STUBS, **texts_in(_INCLUDE), "tromino_names.h": names}

    @property
    def first_headers(self) -> list[str]:
        """List the headers that go before the helpers' headers and the program's text."""
        return [
            "tromino_course.h",
            *(["tromino_names.h"] if self.recipe.names | self.recipe.undeclared else []),
            *(["tromino_usual.h"] if self.recipe.adds_headers else []),
        ]

    def options(self, own_folder: str) -> list[str]:
        """List the options that GCC and Clang share. `own_folder` holds `own_files`."""
        folders = dict.fromkeys(posixpath.dirname(f"./{copy}") for copy in self.texts)
        return [
            f"-std={self.recipe.standard}",
            # Clang knows `index` even with no header.
            *(f"-fno-builtin-{word}" for word in sorted(self.recipe.names)),
            *(word for folder in folders for word in ("-iquote", folder)),
            *("-idirafter", own_folder),
        ]


class Executable(NamedTuple):
    recipe: Recipe
    # Takes the recorder's orders, if it is traced. Returns the run and the recorder's events.
    run: Callable[[Feed, str | None], tuple[Run, bytes]]


@cache
def texts_in(folder: Path) -> dict[str, str]:
    """Read the files of one of tromino's own folders."""
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())}
