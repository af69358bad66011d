"""Making a C or C++ program's random numbers depend on the case's seed alone.

A seed that is written as a number is kept. Any other may come from the clock, and is replaced
through `include/tromino_seeds.h`. If the program does not build so, it is built unchanged.
"""

import re

from tree_sitter import Node

from tromino.programs.c.syntax import name_in
from tromino.programs.trees import Copy, code, items, part, walk

_SEEDERS = {"srand", "srandom", "srand48"}
_ENGINE = re.compile(r"(?:std::)?(?:mt19937(?:_64)?|default_random_engine|minstd_rand0?|knuth_b)")
_DEVICES = {"random_device", "std::random_device"}
_NAMES_A_SOURCE = re.compile(rf"{'|'.join(_SEEDERS)}|{_ENGINE.pattern}|random_device")
# Between brackets: nothing, a number, or the parameters of a function that returns an engine.
_NO_OUTSIDE_SEED = re.compile(r"\s*(?:\d\w*|void|[\w:]+[\s&*]+[a-zA-Z_][\w\s,&*:]*)?\s*")


def may_need_seeds(text: str) -> bool:
    return bool(_NAMES_A_SOURCE.search(text))


def replace_seeds(root: Node, copy: Copy) -> None:
    nodes = list(walk(root))
    declarations = [node for node in nodes if _ENGINE.fullmatch(code(part(node, "type")))]
    engines = set[str]()
    for declaration in declarations:
        _replace(part(declaration, "default_value"), copy)
        for declared in declaration.children_by_field_name("declarator"):
            engines.add(name_in(declared))
            _replace(part(declared, "value") or part(declared, "parameters"), copy)
    for node in nodes:
        if _takes_a_seed(part(node, "function"), engines):
            _replace(part(node, "arguments"), copy)
        elif node.type == "field_initializer" and code(items(node)[0]) in engines:
            _replace(items(node)[-1], copy)
        elif code(node) in _DEVICES and _is_whole_name(node):
            copy.replace(node, "tromino_random_device")


def _takes_a_seed(function: Node | None, engines: set[str]) -> bool:
    if name_in(function) == "seed":
        return name_in(part(function, "argument")) in engines
    return name_in(function) in _SEEDERS or bool(_ENGINE.fullmatch(code(function)))


def _is_whole_name(node: Node) -> bool:
    outer = node.parent
    return outer is not None and code(outer) not in _DEVICES and outer.type != "using_declaration"


def _replace(brackets: Node | None, copy: Copy) -> None:
    if brackets is None or not brackets.type.endswith("_list"):
        return
    if not _NO_OUTSIDE_SEED.fullmatch(code(brackets)[1:-1]):
        copy.insert(brackets.start_byte + 1, "tromino_seed_for(")
        copy.insert(brackets.end_byte - 1, ")")
