"""Small edits of a Python source: the slips that learners make, undone.

Each edit has a cost, which is lower the likelier the slip is.
"""

import ast
import itertools
import re
from collections.abc import Iterator
from functools import cache

from tromino.programs.program import Edit, Splice
from tromino.programs.python.syntax import Function, Syntax, called, own_nodes

_ARITHMETIC = ["+", "-", "//", "*", "%", "**", ">>", "<<"]
_COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
_SWAPS = [
    _ARITHMETIC,
    _COMPARISONS,
    ["and", "or"],
    ["in", "not in"],
    ["is", "is not"],
    ["+=", "-=", "=", "*=", "//="],
]


class Editor:
    def __init__(self, syntax: Syntax, types: dict[str, str]) -> None:
        self.syntax, self.types = syntax, types
        self.names, self.parts = cache(self._names), cache(self._parts)

    def within(self, statement: ast.stmt) -> Iterator[Edit]:
        """The edits that stay within one statement."""
        nodes, scope = list(own_nodes(statement)), self.syntax.scope(statement)
        if isinstance(statement, ast.AugAssign):
            yield from self._operator(statement.target, statement.value)
        for node in nodes:
            if not any(isinstance(above, ast.JoinedStr) for above in self.syntax.ancestors(node)):
                yield from self._operators(node)
                yield from self._swaps(node)
                yield from self._twins(node)
                yield from (
                    self.replacing(node, text, cost) for cost, text in self._others(node, scope)
                )
        yield from self._renamings(nodes, scope)

    def like(self, name: str, scope: ast.AST) -> list[str]:
        """The variables that may hold what this one does; numbers, for an unknown name."""
        kind = self.types.get(name, "int")
        return [other for other in self.names(scope) if self.types.get(other, kind) == kind]

    def replacing(self, node: ast.expr | ast.stmt, text: str, cost: float) -> Edit:
        return Edit(cost, node.lineno, (Splice(*self.syntax.span(node), text),))

    def _others(self, node: ast.expr, scope: ast.AST) -> Iterator[tuple[float, str]]:
        """What else could stand in the place of an expression."""
        code, parent = self.syntax.code(node), self.syntax.parent[node]
        if (isinstance(parent, ast.Call) and node is parent.func) or isinstance(
            parent, ast.Attribute
        ):
            return
        yield from self._simple_others(node, code, scope)
        if isinstance(parent, ast.If | ast.While | ast.IfExp) and node is parent.test:
            yield 1.5, f"not {_wrapped(node, code)}"
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        is_indexed = isinstance(parent, ast.Subscript) and node is parent.value
        if _is_number(node) and self.types.get(code, "int") == "int" and is_read and not is_indexed:
            is_operand = isinstance(parent, ast.BinOp | ast.UnaryOp)
            form = "({})" if is_operand else "{}"
            yield from (
                (cost + is_operand / 2, form.format(text)) for cost, text in self._sums(node, scope)
            )

    def _sums(self, node: ast.expr, scope: ast.AST) -> Iterator[tuple[float, str]]:
        """A number with one more term or factor, or another expression of the same function."""
        code = self.syntax.code(node)
        factor = _wrapped(node, code)
        term = code if _is_sum(node) else factor
        yield from (
            (1.2, f"{term} + 1"),
            (1.2, f"{term} - 1"),
            (1.6, f"{factor} // 2"),
            (2.5, f"{factor} * 2"),
        )
        for name in self.like("", scope):
            yield from (
                (2, f"{term} + {name}" if term.isidentifier() else f"{name} + {term}"),
                (2.8, f"{term} - {name}"),
            )
            yield from ((3.2, f"{factor} {sign} {name}") for sign in "*%")
        for part in self.parts(scope):
            yield 3, part
            if "//" in part or "[" in part:
                yield 3, f"{term} + {part}"

    def _simple_others(
        self, node: ast.expr, code: str, scope: ast.AST
    ) -> Iterator[tuple[float, str]]:
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield 1, str(not node.value)
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            yield from (
                (1, str(value))
                for value in dict.fromkeys([node.value + 1, node.value - 1, 0, 1, 2, 4, -1])
            )
            yield from ((2, name) for name in self.like("", scope))
        elif isinstance(node, ast.Name | ast.Attribute):
            yield from ((1, name) for name in self.like(code, scope))
            yield from ((2, value) for value in "012")
        elif isinstance(node, ast.UnaryOp):
            yield 1.2, self.syntax.code(node.operand)
        elif isinstance(node, ast.BinOp):
            yield from ((1.2, self.syntax.code(side)) for side in (node.left, node.right))
            if (
                isinstance(node.op, ast.Mult)
                and isinstance(node.left, ast.List)
                and len(node.left.elts) == 1
            ):
                row, count = self.syntax.code(node.left.elts[0]), self.syntax.code(node.right)
                yield 0.5, f"[{row if '*' in row else f'list({row})'} for _ in range({count})]"
        elif isinstance(node, ast.BoolOp):
            yield from ((2, self.syntax.code(value)) for value in node.values)
        if (
            isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
            and isinstance(parent := self.syntax.parent[node], ast.ListComp | ast.Call)
            and (isinstance(parent, ast.ListComp) or called(parent) == "append")
        ):
            yield 2, f"list({code})"

    def _operators(self, node: ast.expr) -> Iterator[Edit]:
        operands: list[ast.expr] = []
        if isinstance(node, ast.BinOp):
            operands = [node.left, node.right]
        elif isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.BoolOp):
            operands = node.values
        for left, right in itertools.pairwise(operands):
            yield from self._operator(left, right)

    def _operator(self, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
        start, end = self.syntax.span(left)[1], self.syntax.span(right)[0]
        if found := re.search(rb"[-+*/%<>=!]+|not in|is not|\w+", self.syntax.data[start:end]):
            old = found[0].decode()
            choices = next((group for group in _SWAPS if old in group), ["//"])
            # A power of anything but a constant can be too large ever to compute.
            unsafe = () if isinstance(left, ast.Constant) else ("**", "<<")
            for rank, new in enumerate(c for c in choices if c != old and c not in unsafe):
                cost = 1 + (choices is _ARITHMETIC and rank > 2) * 2 + rank / 100
                yield Edit(
                    cost,
                    left.end_lineno or left.lineno,
                    (Splice(start + found.start(), start + found.end(), new),),
                )

    def _swaps(self, node: ast.expr) -> Iterator[Edit]:
        """Two arguments, two items or two indices the other way round."""
        items: list[ast.expr] = []
        if isinstance(node, ast.Call):
            items = node.args
        elif isinstance(node, ast.Tuple | ast.List):
            items = node.elts[:8]
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            items = [node.value.slice, node.slice]
        elif isinstance(node, ast.IfExp | ast.BinOp):
            items = (
                [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node.left, node.right]
            )
        for one, other in itertools.combinations(items, 2):
            there = self.replacing(one, self.syntax.code(other), 0).splices
            yield Edit(
                1.3, one.lineno, there + self.replacing(other, self.syntax.code(one), 0).splices
            )
        for one, other in itertools.pairwise(
            items if isinstance(node, ast.Call | ast.Subscript | ast.Tuple) else []
        ):
            for term in " + 1", " - 1":  # a cell that is off by one both ways
                splices = (
                    Splice(end, end, term) for _start, end in map(self.syntax.span, (one, other))
                )
                yield Edit(3, one.lineno, tuple(splices))

    def _twins(self, node: ast.expr) -> Iterator[Edit]:
        """Arguments that are written alike, for the row and the column, are off by one alike."""
        alike: dict[str, list[ast.expr]] = {}
        for argument in filter(_is_number, node.args) if isinstance(node, ast.Call) else ():
            alike.setdefault(self.syntax.code(argument), []).append(argument)
        for (code, twins), step in itertools.product(alike.items(), (1, -1)):
            text = str(int(code) + step) if code.isdecimal() else f"{code} {'+-'[step < 0]} 1"
            if len(twins) > 1:
                splices = tuple(Splice(*self.syntax.span(twin), text) for twin in twins)
                yield Edit(0.5, node.lineno, splices)

    def _renamings(self, nodes: list[ast.expr], scope: ast.AST) -> Iterator[Edit]:
        """A name wrong wherever it stands in the statement, or two names exchanged."""
        uses: dict[str, list[ast.expr]] = {}
        for node in (n for n in nodes if isinstance(n, ast.Name) and n.id in self.names(scope)):
            uses.setdefault(self.syntax.code(node), []).append(node)

        def renamed(old: str, new: str) -> tuple[Splice, ...]:
            return tuple(Splice(*self.syntax.span(node), new) for node in uses[old])

        for old in (name for name, found in uses.items() if len(found) > 1):
            yield from (
                Edit(2, uses[old][0].lineno, renamed(old, new)) for new in self.like(old, scope)
            )
        for one, other in itertools.combinations(uses, 2):
            yield Edit(2, uses[one][0].lineno, renamed(one, other) + renamed(other, one))

    def _names(self, scope: ast.AST) -> list[str]:
        """The variables of a function or of the module, and those that it may mean outside."""
        nodes = [n for n in ast.walk(scope) if self.syntax.scope(n) is scope]
        found = [n.arg for n in nodes if isinstance(n, ast.arg)]
        stored = {
            ast.unparse(n)
            for n in ast.walk(self.syntax.tree)
            if isinstance(n, ast.Name | ast.Attribute) and isinstance(n.ctx, ast.Store)
        }
        found += [n.id for n in nodes if isinstance(n, ast.Name) and n.id in stored]
        if isinstance(scope, Function):
            found += [
                name for name in sorted(stored) if name.startswith("self.") and "self" in found
            ]
            found += [
                t.id
                for s in self.syntax.tree.body
                if isinstance(s, ast.Assign)
                for t in s.targets
                if isinstance(t, ast.Name)
            ]
        return [name for name in dict.fromkeys(found) if name not in ("self", "_")]

    def _parts(self, scope: ast.AST) -> list[str]:
        """The short expressions that a function uses, one of which may be missing elsewhere."""
        nodes = (
            n
            for n in ast.walk(scope)
            if isinstance(n, ast.BinOp | ast.Subscript) and self.syntax.scope(n) is scope
        )
        return list(
            dict.fromkeys(
                code for code in map(self.syntax.code, nodes) if len(code) < 30 and code[0] != "["
            )
        )[:25]


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return called(node) in ("int", "len")
    return isinstance(node, ast.Name | ast.Attribute | ast.BinOp | ast.Subscript)


def _is_sum(node: ast.expr) -> bool:
    return not (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.LShift | ast.RShift | ast.BitAnd | ast.BitOr)
    )


def _wrapped(node: ast.expr, code: str) -> str:
    return f"({code})" if isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp) else code
