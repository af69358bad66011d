"""Give the site the part of py-tree-sitter that tromino uses, since that has no wheel for it.

The parser is the same one, built for the browser: see compiler/parsing.js.
"""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

import browser_tools


@dataclass(eq=False, repr=False, slots=True)
class Node:
    data: bytes | bytearray  # of the whole file. As in py-tree-sitter, it is not copied
    parent: "Node | None"
    field_name: str | None
    type: str
    is_named: bool
    has_error: bool
    start_byte: int
    end_byte: int
    row: int
    children: list["Node"] = field(default_factory=list)
    named_children: list["Node"] = field(default_factory=list)

    @property
    def text(self) -> bytes:
        return bytes(self.data[self.start_byte : self.end_byte])

    @property
    def start_point(self) -> tuple[int, int]:
        return self.row, self.start_byte - self.data.rfind(b"\n", 0, self.start_byte) - 1

    def children_by_field_name(self, name: str) -> list["Node"]:
        return [child for child in self.children if child.field_name == name]

    def child_by_field_name(self, name: str) -> "Node | None":
        return next(iter(self.children_by_field_name(name)), None)


class Tree(NamedTuple):
    root_node: Node


class Language(NamedTuple):
    name: str


class Parser(NamedTuple):
    language: Language

    def parse(self, data: bytes | bytearray) -> Tree:
        path: list[Node] = []  # from the root to the latest node
        for depth, *facts in json.loads(browser_tools.parse(data.decode())):
            del path[depth:]
            node = Node(data, path[-1] if path else None, *facts)
            if path:
                path[-1].children.append(node)
            if path and node.is_named:
                path[-1].named_children.append(node)
            path.append(node)
        return Tree(path[0])
