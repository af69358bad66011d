"""What C, C++ and Java do alike to instrument a source. Each adds the text that it puts in."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from tree_sitter import Node

from tromino.programs.events import Site
from tromino.programs.outlines import Function, Outline
from tromino.programs.program import BuildError
from tromino.programs.sources import Source
from tromino.programs.trees import Copy, code, line_of, strides, walk, words_of

_MAKE_CONSTANT = {"const", "constexpr", "final"}

Built = TypeVar("Built")


class Definition(NamedTuple):
    function: Function
    node: Node
    body: Node
    parameters: list[Node]


class TreeSyntax(Protocol):
    """What a language's `syntax.py` tells of its trees."""

    def parsed(self, text: str) -> Node: ...

    def definitions(self, root: Node) -> Iterator[Definition]: ...

    def outline(self, nodes: list[Node], defined: list[Definition]) -> Outline:
        """From the nodes and the definitions of all of a program's files."""

    def indexed(self, node: Node | None) -> tuple[Node | None, Node | None]:
        """The array and the index, if this is an element of an array."""

    def called(self, call: Node) -> str: ...

    def declared(self, node: Node) -> Iterator[tuple[Node, str]]:
        """The name and the type of each variable, if this declares any. See `listings.py`."""


class ParsedFiles:
    """A program's files, parsed once."""

    needs_seeds = False  # it may use random numbers
    lacks_seeds = False  # and its plain copy was built without the seeding

    def __init__(self, source: Source, syntax: TreeSyntax) -> None:
        self.source, self.syntax = source, syntax
        self.roots = {name: syntax.parsed(text) for name, text in source.files.items()}
        self.defined = {name: list(syntax.definitions(root)) for name, root in self.roots.items()}
        self.all_defined = [found for own in self.defined.values() for found in own]
        nodes = [node for root in self.roots.values() for node in walk(root)]
        self.outline = syntax.outline(nodes, self.all_defined).also_tracing(source.traced)
        accesses = map(syntax.indexed, nodes)
        self.strides = strides(
            [(code(array), index) for array, index in accesses if array and index]
        )

    def plain(self, *, is_seeded: bool) -> dict[str, str]:
        """Return the text of each file, in the copy that is run."""
        raise NotImplementedError

    def traced(self, *, is_seeded: bool) -> tuple[dict[str, str], list[Site]]:
        """Return the text of each file in the copy that is traced, and that copy's sites."""
        raise NotImplementedError

    def build_copy(
        self, build: Callable[[dict[str, str], bool], Built], traced: dict[str, str] | None
    ) -> Built:
        """Build the plain copy, or else this traced one. If that fails, leave out the seeding.

        So seeding never breaks a program, and a compiler's error quotes the student's own code.
        """
        if not self.needs_seeds:
            return build(traced or self.plain(is_seeded=False), False)
        with suppress(BuildError):
            return build(traced or self.plain(is_seeded=True), True)
        if traced:
            return build(self.traced(is_seeded=False)[0], False)
        built = build(self.plain(is_seeded=False), False)
        self.lacks_seeds = True
        return built

    @cached_property
    def outer_types(self) -> dict[str, str]:
        """Of the global variables and the fields."""
        functions = {found.node for found in self.all_defined}
        nodes = (node for root in self.roots.values() for node in walk(root, without=functions))
        return {code(name): type_ for node in nodes for name, type_ in self.syntax.declared(node)}

    @cached_property
    def constants(self) -> frozenset[str]:
        return frozenset(
            code(name)
            for root in self.roots.values()
            for node in walk(root)
            for name, _type in self.syntax.declared(node)
            if _declares_constants(node)
        )


def _declares_constants(declaration: Node) -> bool:
    words = (word.text for word in words_of(declaration))
    before_the_value = itertools.takewhile(lambda word: word != "=", words)
    return declaration.type == "preproc_def" or not _MAKE_CONSTANT.isdisjoint(before_the_value)


class Instrumenter:
    """For one function. It makes its changes in `copy`, and adds its sites to `sites`."""

    def __init__(
        self, files: ParsedFiles, file: str, definition: Definition, copy: Copy, sites: list[Site]
    ) -> None:
        self.files, self.file, self.definition = files, file, definition
        self.copy, self.sites = copy, sites
        self.recursions = {function.name for function in files.outline.recursions}
        self.is_recursion = definition.function in files.outline.recursions

    def new_site(self, node: Node, **more: str) -> int:
        line = self.files.source.line(self.file, line_of(node))
        self.sites.append(Site(line, self.definition.function.name, **more))
        return len(self.sites) - 1
