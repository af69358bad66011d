"""Compiling a Python file with three additions, none of which changes what it does or its lines.

- Each loop and function begins with a *tick*, by which a run is counted and stopped. Python's own
  line events would not do: they are slow, and differ between versions.
- Each assignment to an element is reported, since writing 0 on 0 leaves nothing else to see.
- No `except` catches what stops the program, or a loop that retries on any error would never end.
"""

import __future__

import ast
import warnings
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType
from typing import TypeVar

from tromino.programs.program import Splice, spliced
from tromino.programs.python import generators
from tromino.programs.python.syntax import ParsedFile, first_line_of

OWN = "<own>/"  # begins the name under which each of the program's files is compiled
TICK, WROTE, STOPPED = "__tick__", "__wrote__", "__stopped__"  # that the run must provide
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag

_Node = TypeVar("_Node", bound=ast.AST)


@lru_cache(maxsize=16)
def compiled(name: str, text: str, flags: int = 0, traced: str = "") -> CodeType:
    """Compile a file. The function `traced` is made one that can be traced."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
        if traced:
            generators.collect_values(tree, traced)
        _add_to_blocks(tree)
        code: CodeType = compile(tree, OWN + name, "exec", flags, dont_inherit=True)
    return code


class FileInParts:
    """A file whose outermost statements are compiled apart, so that an edit costs only its own."""

    def __init__(self, name: str, parsed: ParsedFile) -> None:
        self.name, self.data = name, parsed.data
        self.flags = compiled(name, parsed.data.decode()).co_flags & _LAZY_ANNOTATIONS
        beginning = (node for node in parsed.tree.body[1:] if node.col_offset == 0)
        self.lines = [1, *map(first_line_of, beginning)]  # on which each part begins
        self.starts = [*(parsed.starts[line - 1] for line in self.lines), len(self.data)]
        self.parts = [self._compiled(at, at + 1, ()) for at in range(len(self.lines))]

    def with_splices(self, splices: Sequence[Splice]) -> list[CodeType]:
        """Return the code to run in turn. Raises SyntaxError."""
        count = len(self.parts)
        first = bisect_right(self.starts, min(splice.start for splice in splices), hi=count) - 1
        beyond = bisect_right(self.starts, max(splice.end for splice in splices), hi=count)
        return [*self.parts[:first], self._compiled(first, beyond, splices), *self.parts[beyond:]]

    def _compiled(self, first: int, beyond: int, splices: Sequence[Splice]) -> CodeType:
        start, end = self.starts[first], self.starts[beyond]
        within = [Splice(one.start - start, one.end - start, one.text) for one in splices]
        text = "\n" * (self.lines[first] - 1) + spliced(self.data[start:end], within)
        return compiled(self.name, text, self.flags)


def _add_to_blocks(node: ast.AST) -> None:
    for name in "body", "orelse", "finalbody", "handlers", "cases":
        if block := getattr(node, name, None):
            setattr(node, name, [new for inner in block for new in _with_additions(inner)])


def _with_additions(node: ast.AST) -> list[ast.AST]:
    _add_to_blocks(node)
    if isinstance(node, ast.For | ast.While):
        node.body.insert(0, _call(TICK, [], node))
    elif isinstance(node, ast.FunctionDef):
        at = 0 if ast.get_docstring(node, clean=False) is None else 1
        code = [
            inner for inner in node.body[at:] if not isinstance(inner, ast.Global | ast.Nonlocal)
        ]
        node.body.insert(at, _call(TICK, [], code[0] if code else node))
    elif isinstance(node, ast.Try) and node.handlers:
        let_pass = ast.ExceptHandler(ast.Name(STOPPED, ast.Load()), None, [ast.Raise()])
        node.handlers.insert(0, _placed(let_pass, node.handlers[0]))
    elif isinstance(node, ast.Assign):
        return [node, *_reports_of_writes(node)]
    return [node]


def _reports_of_writes(assignment: ast.Assign) -> list[ast.stmt]:
    """Keep the container and the index of each target in variables, to compute each once."""
    targets = [one for target in assignment.targets for one in getattr(target, "elts", [target])]
    reports = []
    for number, target in enumerate(filter(_is_one_element, targets)):
        names = f"__container{number}__", f"__index{number}__"
        target.value = _kept(names[0], target.value)
        target.slice = _kept(names[1], target.slice)
        pair = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
        reports.append(_call(WROTE, [pair], assignment))
    return reports


def _is_one_element(target: ast.expr) -> bool:
    if not isinstance(target, ast.Subscript):
        return False
    indices = getattr(target.slice, "elts", [target.slice])
    return not any(isinstance(index, ast.Slice) for index in indices)


def _kept(name: str, value: ast.expr) -> ast.expr:
    variable = ast.copy_location(ast.Name(name, ast.Store()), value)
    return ast.copy_location(ast.NamedExpr(variable, value), value)


def _call(function: str, arguments: list[ast.expr], beside: ast.stmt) -> ast.stmt:
    return _placed(ast.Expr(ast.Call(ast.Name(function, ast.Load()), arguments, [])), beside)


def _placed(new: _Node, beside: ast.stmt | ast.ExceptHandler) -> _Node:
    """Put new code on the first line of old code."""
    place = {"lineno": beside.lineno, "end_lineno": beside.lineno}
    vars(new).update(place, col_offset=0, end_col_offset=0)
    return ast.fix_missing_locations(new)
