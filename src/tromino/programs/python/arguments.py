"""The numbers in the arguments of a Python call: reading them, and replacing them."""

from numbers import Integral, Real
from typing import Any

from tromino.programs.python.arrays import is_own, text_of

_LONGEST_TUPLE = 4
_DEEPEST = 2  # as in square.corner.x


def described(values: dict[str, Any]) -> tuple[dict[str, str], dict[str, int]]:
    """Each argument that can be shown, as text; and each whole number, by a name like hole[0]."""
    texts, numbers = {}, {}
    for name, value in values.items():
        found = _numbers_in(name, value, _DEEPEST)
        numbers.update(found)
        if isinstance(value, Real | str | None):
            texts[name] = text_of(value)
        elif found:
            texts[name] = text_of(list(found.values()))
    return texts, numbers


def replaced(name: str, value: Any, numbers: dict[str, int], depth: int = _DEEPEST) -> Any:
    """An argument with those of these numbers that belong in it. An object is changed in place."""
    if name in numbers:
        return type(value)(numbers[name])
    parts = _parts(name, value) if depth else {}
    new = [replaced(own, part, numbers, depth - 1) for own, part in parts.items()]
    if all(after is before for after, before in zip(new, parts.values(), strict=True)):
        return value
    if isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))(new)
    vars(value).update(zip(list(vars(value)), new, strict=True))
    return value


def _numbers_in(name: str, value: object, depth: int) -> dict[str, int]:
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return {name: int(value)}
    parts = _parts(name, value) if depth else {}
    inner = (_numbers_in(own, part, depth - 1) for own, part in parts.items())
    return {own: number for found in inner for own, number in found.items()}


def _parts(name: str, value: object) -> dict[str, object]:
    if isinstance(value, tuple | list) and len(value) <= _LONGEST_TUPLE:
        return {f"{name}[{index}]": part for index, part in enumerate(value)}
    if is_own(value) and not isinstance(value, type):
        return {f"{name}.{key}": part for key, part in vars(value).items()}
    return {}
