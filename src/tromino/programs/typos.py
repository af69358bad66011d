"""Tell a misspelt name from the name of something that was not handed in."""

from collections.abc import Iterable

_SHORTEST = 4  # most shorter names are one letter away from some other


def resembles_any(name: str, known: Iterable[str]) -> bool:
    """Return True if the name is a known one, except for its case and one typing mistake."""
    return any(_resembles(name.lower(), other.lower()) for other in known)


def _resembles(name: str, other: str) -> bool:
    start = next(i for i in range(len(name) + 1) if i == len(name) or name[i] != other[i : i + 1])
    # A first letter is seldom mistyped, and a `Tile` is no `File`.
    if start == 0 or max(len(name), len(other)) < _SHORTEST:
        return name == other
    typed, meant = name[start:], other[start:]
    swapped = typed[:2][::-1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
