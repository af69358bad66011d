"""Making a Java program's random numbers depend on the case's seed alone.

A seed that is written as a number is kept. Any other comes from `trominotrace/Seeds.java`. A
program that does not build with these changes is built without.
"""

from tree_sitter import Node

from tromino.programs.java.syntax import qualified
from tromino.programs.trees import Copy, code, items, part, walk

_SEEDS = "trominotrace.Seeds"
_GENERATORS = {"Random", "java.util.Random", "SplittableRandom", "java.util.SplittableRandom"}


def may_need_seeds(text: str) -> bool:
    return any(word in text for word in ("Random", "random", "shuffle"))


def replace_seeds(root: Node, copy: Copy) -> None:
    """Call this after the other changes to the copy, since these must be the innermost."""
    for node in walk(root):
        if (brackets := part(node, "arguments")) is None:
            continue
        arguments, owner = items(brackets), part(node, "object")
        if code(part(node, "type")) in _GENERATORS and not arguments:
            copy.insert(brackets.start_byte + 1, f"{_SEEDS}.seed()")
        elif code(part(node, "type")) in _GENERATORS and not arguments[0].type.endswith("literal"):
            copy.wrap(brackets, f"({_SEEDS}.seed", ")")
        elif qualified(node) == "Math.random" and owner is not None:
            copy.replace(owner, _SEEDS)
        elif qualified(node).endswith("ThreadLocalRandom.current") and "\n" not in code(node):
            copy.replace(node, f"{_SEEDS}.generator()")
        elif qualified(node) == "Collections.shuffle" and len(arguments) == 1:
            copy.insert(brackets.end_byte - 1, f", {_SEEDS}.generator()")
