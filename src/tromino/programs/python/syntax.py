"""What a Python source says, by its syntax tree: spans, functions, and what feeds a line."""

import ast
import itertools
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property

from tromino.programs.runs import Splice

Function = ast.FunctionDef | ast.AsyncFunctionDef
Located = ast.expr | ast.stmt


class Syntax:
    """Raises SyntaxError."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "program.py", "exec", dont_inherit=True)  # `ast` alone accepts more
            self.tree = ast.parse(text)
        self.text, self.data = text, text.encode()
        self.starts = [0, *itertools.accumulate(len(line) + 1 for line in self.data.split(b"\n"))]
        self.parent = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.statements = sorted(
            (n for n in ast.walk(self.tree) if isinstance(n, ast.stmt)), key=self.span
        )

    def span(self, node: Located) -> tuple[int, int]:
        last, end = node.end_lineno or node.lineno, node.end_col_offset or 0
        return self.starts[node.lineno - 1] + node.col_offset, self.starts[last - 1] + end

    def code(self, node: Located) -> str:
        return self.data[slice(*self.span(node))].decode()

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            yield (node := self.parent[node])

    def scope(self, node: ast.AST) -> Function | ast.Module:
        return next((a for a in self.ancestors(node) if isinstance(a, Function)), self.tree)

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost statement that holds a line."""
        holding = [s for s in self.statements if s.lineno <= line <= (s.end_lineno or 0)]
        return holding[-1] if holding else None

    @cached_property
    def recursive(self) -> Function | None:
        """The largest function that calls itself, directly or through others."""
        functions = [node for node in self.statements if isinstance(node, Function)]
        calls = {
            f.name: {
                called(n) for n in ast.walk(f) if isinstance(n, ast.Call) and self.scope(n) is f
            }
            for f in functions
        }

        def is_recursive(function: Function) -> bool:
            reached = set(calls[function.name])
            for _step in calls:
                reached = reached.union(*(calls.get(name, ()) for name in reached))
            return function.name in reached

        return max(
            filter(is_recursive, functions), key=lambda f: len(list(ast.walk(f))), default=None
        )

    def feeding(self, lines: Iterable[int], ran: list[int]) -> list[int]:
        """The lines in `ran` that gave these their values or let them run, the nearest first."""
        found = list(lines)
        for line in itertools.islice(found, 12):
            if (statement := self.statement_at(line)) is None:
                continue
            used = names_in(statement, ast.Load)
            earlier = [s for s in map(self.statement_at, dict.fromkeys(reversed(ran))) if s]
            near = [s.lineno for s in earlier if used & names_in(s, ast.Store)]
            near += [
                a.lineno
                for a in self.ancestors(statement)
                if isinstance(a, ast.If | ast.For | ast.While)
            ]
            found += [other for other in dict.fromkeys(near) if other not in found]
        return found


def called(call: ast.Call) -> str:
    """The last name of what is called: f for f(x), and for self.f(x)."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def own_nodes(statement: ast.stmt) -> Iterator[ast.expr]:
    """The expressions of a statement, without those of the statements in its blocks."""
    for child in ast.iter_child_nodes(statement):
        if isinstance(child, ast.expr | ast.withitem | ast.arguments):
            yield from (node for node in ast.walk(child) if isinstance(node, ast.expr))


def names_in(statement: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    """The names and attributes that a statement reads (Load) or changes (Store)."""
    found = set()
    for node in own_nodes(statement):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, use):
            found.add(ast.unparse(node))
        elif use is ast.Store and isinstance(node, ast.Call) and called(node) == "append":
            found.add(ast.unparse(node.func).removesuffix(".append"))
    return found


def spliced(data: bytes, splices: Iterable[Splice]) -> str:
    for start, end, text in sorted(splices, key=lambda splice: splice[:2], reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data.decode()
