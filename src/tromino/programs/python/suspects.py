"""Where in a Python source to look for a fault, and in which order to try the edits."""

import ast
from collections.abc import Iterator, Sequence

from tromino.programs.program import Edit, Splice
from tromino.programs.python import statements
from tromino.programs.python.edits import Editor
from tromino.programs.python.syntax import Function, Syntax, called
from tromino.programs.runs import Run

# What an edit costs for its place, beside its own cost, which is 1 for a wrong name or number.
_PER_SUSPECT = 0.25  # for each line that is more suspect
_LAST_SUSPECT = 1.2
_IN_RECURSION = 1.8
_ELSEWHERE = 2.1
_NOT_REACHED = 1.2  # more, since a line that the failing case never runs is seldom why it fails


def lines_of(cause: str, run: Run, syntax: Syntax, recursions: set[str]) -> list[int]:
    nodes = [node for node in ast.walk(syntax.tree) if isinstance(node, ast.expr | ast.stmt)]
    functions = [node for node in syntax.statements if isinstance(node, Function)]
    found: Sequence[ast.expr | ast.stmt] = []
    if cause == "shared-rows":
        found = [*filter(_repeats_a_row, nodes), *filter(_collects_a_name, nodes)]
    elif cause == "wrong-output":
        prints = [n for n in nodes if isinstance(n, ast.Call) and called(n) in ("print", "write")]
        return sorted((node.lineno for node in prints), reverse=True)
    elif cause == "endless-recursion":  # the base case comes first
        found = [s for f in functions if f.name in recursions for s in f.body[:3]]
    elif cause.startswith("missed"):
        found = [node for node in nodes if isinstance(node, ast.Pass)]
    elif b"NoneType" in run.stderr:  # the mark of a function that ends with no `return`
        near = syntax.feeding([line.number for line in run.lines], _all_lines(syntax))
        used = {called(n) for n in nodes if isinstance(n, ast.Call) and n.lineno in near}
        found = [function.body[-1] for function in functions if function.name in used]
    return [node.lineno for node in found]


def _all_lines(syntax: Syntax) -> list[int]:
    return [statement.lineno for statement in syntax.statements]


def _repeats_a_row(node: ast.AST) -> bool:
    """As in [row] * n, but not [0] * n."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    lists = [side for side in (node.left, node.right) if isinstance(side, ast.List) and side.elts]
    return any(not isinstance(found.elts[0], ast.Constant | ast.UnaryOp) for found in lists)


def _collects_a_name(node: ast.AST) -> bool:
    """As in board.append(row), or [row for _ in range(n)]."""
    if isinstance(node, ast.Call) and called(node) == "append" and node.args:
        return isinstance(node.args[0], ast.Name)
    return isinstance(node, ast.ListComp) and isinstance(node.elt, ast.Name)


def edits(
    syntax: Syntax, recursions: set[str], suspects: list[int], ran: list[int], types: dict[str, str]
) -> Iterator[Edit]:
    """By their own cost plus that of their place: the suspects, the recursion, then the rest."""
    editor, ranked = Editor(syntax, types), dict[tuple[Splice, ...], Edit]()
    suspected = list(map(syntax.statement_at, suspects))

    def cost_of_place(statement: ast.stmt) -> float:
        if statement in suspected:
            return min(_PER_SUSPECT * suspected.index(statement), _LAST_SUSPECT)
        names = {getattr(above, "name", "") for above in syntax.ancestors(statement)}
        cost = _IN_RECURSION if names & recursions else _ELSEWHERE
        is_run = statement.lineno in ran or isinstance(statement, ast.Global | ast.Nonlocal)
        return cost if is_run or not ran else cost + _NOT_REACHED

    for statement in syntax.statements:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue  # a docstring
        place = cost_of_place(statement)
        for edit in [*editor.within(statement), *statements.around(statement, editor)]:
            if any(syntax.data[s.start : s.end] != s.text.encode() for s in edit.splices):
                ranked.setdefault(edit.splices, edit._replace(cost=edit.cost + place))
    return iter(sorted(ranked.values(), key=lambda edit: edit.cost))
