"""Rewriting a generator so that its calls can be traced.

A generator is left and entered again at each `yield`. One that collects its values in a list, and
then returns them all, gives the same values in one plain call.
"""

import ast
from typing import Any

_VALUES = "__values__"


def collect_values(tree: ast.Module, name: str) -> None:
    """Rewrite each generator of this name in place."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            rewriter = _Rewriter()
            rewriter.generic_visit(node)
            if rewriter.has_yielded:
                for end in rewriter.returns:
                    end.value = _code(f"iter({_VALUES})", end).value
                last = _code(f"return iter({_VALUES})", node.body[-1])
                node.body = [_code(f"{_VALUES} = []", node.body[0]), *node.body, last]


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.has_yielded = False
        self.returns: list[ast.Return] = []

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            return node  # its `yield` and `return` are its own
        self.generic_visit(node)
        if isinstance(node, ast.Return):
            self.returns.append(node)
        if not isinstance(node, ast.Yield | ast.YieldFrom):
            return node
        self.has_yielded = True
        method = "append" if isinstance(node, ast.Yield) else "extend"
        call: ast.Call = _code(f"{_VALUES}.{method}(None)", node).value
        call.args = [node.value] if node.value else call.args
        return call


def _code(text: str, beside: ast.AST) -> Any:
    """Parse one statement, and put it on the line of another."""
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, beside)
    return statement
