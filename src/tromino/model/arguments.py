"""Plain values that callers pass to the library, checked."""

from typing import Any

import numpy

from tromino.errors import InputError
from tromino.language import _, option, quoted


def is_whole(value: object) -> bool:
    return isinstance(value, int | numpy.integer) and not isinstance(value, bool)


def whole_number(value: Any, name: str, low: int) -> int:
    """As a Python int: NumPy's integers overflow."""
    if not is_whole(value) or value < low:
        words = {"option": option(name), "low": low, "x": quoted(value)}
        raise InputError(_("{option} must be a whole number from {low} up, not {x}.", **words))
    return int(value)


def as_seed(seed: Any) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0)
