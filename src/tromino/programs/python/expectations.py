"""What a Python program's source shows that it needs from whatever runs it."""

import ast
import re
from typing import NamedTuple

from tromino.programs.python.seeding import RandomUse
from tromino.programs.python.stubs import DRAWING
from tromino.programs.python.syntax import ParsedFile, imported_modules, unbound_names

_NAMES_RANDOMNESS = re.compile("random|secrets|uuid")


class Expectations(NamedTuple):
    star_names: set[str]  # that it may expect from a star import
    random_use: RandomUse
    draws_or_is_random: bool


def expectations_of(files: dict[str, ParsedFile]) -> Expectations:
    trees = [parsed.tree for parsed in files.values()]
    texts = [parsed.data.decode() for parsed in files.values()]
    modules = {module for text in texts for module in imported_modules(text)}
    is_random = any(map(_NAMES_RANDOMNESS.search, texts))
    values = (n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant))
    numbers = {value for value in values if type(value) is int and value.bit_length() <= 64}
    return Expectations(
        {name for tree in trees for name in unbound_names(tree)},
        RandomUse(sorted(numbers), is_random and "numpy" in modules),
        is_random or not DRAWING.isdisjoint(modules),
    )
