"""Name the habits and the bugs that a program can have."""

from dataclasses import dataclass, fields

WAYS = ("blocks", "loop", "base-2x2", "scan", "four-ls", "mutual")
# Top, Left, the hole's Row and Column, and Size.
ORDERS = ("TLRCS", "STLRC", "TLSRC", "RCTLS", "SRCTL", "LTCRS", "TRLCS")
NAMINGS = ("long", "textbook", "short")
INPUTS = ("side-row-col", "k-from-1", "baekjoon", "arguments", "literals", "random-hole")
EXTRAS = (
    "fibonacci",
    "hanoi",
    "unused-function",
    "prompt",
    "title",
    "own-test",
    "helper",
    "paint-hole",  # paints the hole before the first call, and clears it afterwards
    "paint-block",  # paints a whole 2×2 block, and then restores its taken cell
)
BUGS = (
    "strict-comparison",
    "no-offset",
    "swapped-arguments",
    "lost-call",
    "exchanged-holes",
    "real-hole-to-all",
    "late-counter",
    "label-size",
    "label-constant",
    "label-by-value",
    "early-base",
    "no-base",
    "not-halved",
    "centre-off-by-one",
    "dropped-row",
    "all-ones",
    "no-piece",
)


@dataclass(frozen=True)
class Recipe:
    """Describe one program completely."""

    language: str = "Python"
    way: str = "blocks"
    order: str = "TLRCS"
    naming: str = "long"
    input: str = "side-row-col"
    own_case: tuple[int, tuple[int, int]] = (8, (2, 5))  # used only by "literals"
    empty: int = 0
    mark: int | None = -1  # None leaves the hole unmarked
    first: int = 1
    fixed_array: bool = False
    extras: tuple[str, ...] = ()
    bug: str | None = None
    spot: int = 0  # chooses among the places where the bug can be planted

    @property
    def reads_case(self):
        """Return True if the program takes both the side and the hole from its input."""
        return self.input not in ("literals", "random-hole")

    def __str__(self):
        shown = {field.name: getattr(self, field.name) for field in fields(self)}
        shown["extras"] = "+".join(self.extras) or None
        if self.input != "literals":
            del shown["own_case"]
        return " ".join(f"{name}={value}".replace(" ", "") for name, value in shown.items())
