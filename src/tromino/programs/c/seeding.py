"""Making a C or C++ program's random numbers depend on the case's seed alone.

A seed that is written as a number is kept. Any other is replaced by a call of
`include/tromino_chance.h`.
"""

import re

from tree_sitter import Node

from tromino.programs.c.syntax import name_in
from tromino.programs.trees import Copy, code, part, walk

_SEEDERS = {"srand", "srandom", "srand48"}
_ENGINE = re.compile(r"(?:std::)?(?:mt19937(?:_64)?|default_random_engine|minstd_rand0?|knuth_b)")
_DEVICES = {"random_device", "std::random_device"}
_NAMES_A_SOURCE = re.compile(rf"{'|'.join(_SEEDERS)}|{_ENGINE.pattern}|random_device")
# Between brackets: nothing, a number, or the parameters of a function that returns an engine.
_NO_OUTSIDE_SEED = re.compile(r"\s*(?:\d\w*|void|[\w:]+[\s&*]+[a-zA-Z_][\w\s,&*:]*)?\s*")


def may_need_seeds(text: str) -> bool:
    return bool(_NAMES_A_SOURCE.search(text))


def replace_seeds(root: Node, copy: Copy) -> None:
    for node in walk(root):
        function = part(node, "function")
        if code(function).removeprefix("std::") in _SEEDERS:
            _replace(part(node, "arguments"), "tromino_seed", copy)
        elif _ENGINE.fullmatch(code(function)) or _is_seed_method(function):
            _replace(part(node, "arguments"), "tromino_next_seed", copy)
        elif node.type == "declaration" and _ENGINE.fullmatch(code(part(node, "type"))):
            for declared in node.children_by_field_name("declarator"):
                given = part(declared, "value") or part(declared, "parameters")
                _replace(given, "tromino_next_seed", copy)
        elif code(node) in _DEVICES and _is_whole_name(node):
            copy.replace(node, "tromino_random_device")


def _is_seed_method(function: Node | None) -> bool:
    """Return True for `engine.seed`, unless the program has a `seed` of its own."""
    if function is None or function.type != "field_expression" or name_in(function) != "seed":
        return False
    root = function
    while root.parent is not None:
        root = root.parent
    return all(name_in(node) != "seed" for node in walk(root) if node.type == "function_declarator")


def _is_whole_name(node: Node) -> bool:
    outer = node.parent
    return outer is not None and code(outer) not in _DEVICES and outer.type != "using_declaration"


def _replace(brackets: Node | None, source: str, copy: Copy) -> None:
    """Replace the seed between these brackets. It is still worked out, for its side effects."""
    if brackets is None or not brackets.type.endswith("_list"):
        return
    if not _NO_OUTSIDE_SEED.fullmatch(code(brackets)[1:-1]):
        copy.insert(brackets.start_byte + 1, "((void)(")
        copy.insert(brackets.end_byte - 1, f"), {source}())")
