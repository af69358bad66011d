"""Reading a tree-sitter tree, and writing a copy of its source with the same line numbers."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, Protocol

from tree_sitter import Node

from tromino.programs.sources import Word

LOOPS = {"while_statement", "do_statement", "for_statement"}
LOOPS |= {"for_range_loop", "enhanced_for_statement"}


def walk(node: Node, without: Collection[Node] = ()) -> Iterator[Node]:
    """Each node before those within it. No recursion, since a long `else if` chain is deep."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node not in without:
            yield node
            waiting += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        node = node.parent
        yield node


def part(node: Node | None, *fields: str) -> Node | None:
    """The child in a field, that child's in the next, and so on."""
    for name in fields:
        node = None if node is None else node.child_by_field_name(name)
    return node


def items(node: Node | None) -> list[Node]:
    """The things in a list of arguments or parameters."""
    children = [] if node is None else node.named_children
    return [child for child in children if not child.type.endswith("comment")]


def code(node: Node | None) -> str:
    return "" if node is None or node.text is None else node.text.decode(errors="replace")


def on_one_line(node: Node) -> str:
    return " ".join(code(node).split())


def last_name(node: Node) -> str:
    """The f of f, &f, A::f and a.f; nothing for any other kind of term."""
    found = re.fullmatch(r"&?(?:\w+(?:::|\.))*(\w+)", code(node))
    return found[1] if found else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


class Span(Protocol):
    """Such as a node."""

    @property
    def start_byte(self) -> int: ...

    @property
    def end_byte(self) -> int: ...


class _Change(NamedTuple):
    at: int
    rank: int  # among those at one place: what ends comes first, the innermost first
    end: int
    text: str


class Copy:
    """Changes may nest, if the outer is made first. No new text may hold a line break."""

    def __init__(self, text: str) -> None:
        self._data = text.encode()
        self._changes: list[_Change] = []

    def insert(self, at: int, text: str) -> None:
        self._changes.append(_Change(at, len(self._changes) + 1, at, text))

    def wrap(self, node: Span, before: str, after: str) -> None:
        self.insert(node.start_byte, before)
        self._changes.append(_Change(node.end_byte, -len(self._changes), node.end_byte, after))

    def replace(self, word: Node, text: str) -> None:
        self._changes.append(_Change(word.start_byte, len(self._changes) + 1, word.end_byte, text))

    def text(self) -> str:
        pieces, done = [], 0
        for change in sorted(self._changes):
            pieces += [self._data[done : change.at], change.text.encode()]
            done = max(done, change.end)
        return b"".join([*pieces, self._data[done:]]).decode()


def strides(accesses: list[tuple[str, Node]]) -> dict[str, str]:
    """The row length of each array that is a flat board, from each access's array and index.

    In a[row * n + col], it is the factor that every access to that array has.
    """
    common: dict[str, list[str]] = {}
    for array, index in accesses:
        products = [node for node in walk(index) if code(part(node, "operator")) == "*"]
        factors = [code(part(node, side)) for node in products for side in ("right", "left")]
        if any(code(part(node, "operator")) == "+" for node in walk(index)) and factors:
            common[array] = [factor for factor in common.get(array, factors) if factor in factors]
    return {array: factors[0] for array, factors in common.items() if factors}


def words_of(root: Node) -> Iterator[Word]:
    """The leaves, but for the comments. The body of a macro is one leaf, so it is split here."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type.endswith("comment"):
            continue
        if node.type == "preproc_arg":
            found = re.findall(r"\w+|\S", code(node).partition("//")[0])
            yield from (Word(text, text.isidentifier()) for text in found)
        elif not node.children and code(node).strip():
            yield Word(code(node), node.type.endswith("identifier"))
        waiting += reversed(node.children)
