"""Edits of whole statements: one that is lost, spare, in the wrong place, or drops its result."""

import ast
import itertools
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from tromino.programs.program import Edit, Splice
from tromino.programs.python.edits import Editor
from tromino.programs.python.syntax import Function, called, own_nodes

_FEW_MIXTURES, _MOST_MIXTURES = 40, 300


def around(statement: ast.stmt, editor: Editor) -> Iterator[Edit]:
    syntax = editor.syntax
    if syntax.data[syntax.starts[statement.lineno - 1] : syntax.span(statement)[0]].strip():
        return  # it shares its line
    yield from _changed(statement, editor)
    yield from _moved(statement, editor)
    if isinstance(statement, Function | ast.ClassDef | ast.Import | ast.ImportFrom) or syntax.code(
        statement
    ).startswith("elif"):
        return
    for cost, text in _lost(statement, editor):
        if isinstance(statement, ast.Pass):
            yield editor.replacing(statement, text, cost - 1.5)
        else:
            yield _inserted(statement, editor, text, cost, after=True)
            if _block_of(statement, editor)[0] is statement:
                yield _inserted(statement, editor, text, cost, after=False)


def _changed(statement: ast.stmt, editor: Editor) -> Iterator[Edit]:
    code, names = editor.syntax.code(statement), editor.like("", editor.syntax.scope(statement))
    start = editor.syntax.span(statement)[0]
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        yield from (editor.replacing(statement, f"{name} = {code}", 1.5) for name in names)
        yield editor.replacing(statement, f"return {code}", 2)
    if isinstance(statement, ast.Return):
        others = (
            [f"return {name}" for name in names]
            if statement.value is None
            else [editor.syntax.code(statement.value)]
        )
        yield from (editor.replacing(statement, text, 1.5) for text in others)
    if isinstance(statement, ast.Break | ast.Continue | ast.Return) and len(code.split()) == 1:
        yield from (
            editor.replacing(statement, word, 1.5) for word in ("break", "continue", "return")
        )
    if isinstance(statement, ast.If):
        old, new = ("elif", "if") if code.startswith("elif") else ("if", "elif")
        yield Edit(1.5, statement.lineno, (Splice(start, start + len(old), new),))
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        target, value = map(editor.syntax.code, (statement.targets[0], statement.value))
        yield editor.replacing(statement, f"{target} += {value}", 1.5)
    if not hasattr(statement, "body"):
        yield editor.replacing(statement, "pass", 2.5)


def _moved(statement: ast.stmt, editor: Editor) -> Iterator[Edit]:
    """Exchanged with a later statement, or indented one level more or less."""
    syntax, block = editor.syntax, _block_of(statement, editor)
    at, first = block.index(statement), syntax.starts[statement.lineno - 1]
    end = syntax.starts[statement.end_lineno or 0] - 1
    lines = syntax.data[first:end].decode().split("\n")
    for later in block[at + 1 : at + 5]:
        stop = syntax.starts[later.end_lineno or 0] - 1
        passed, own = syntax.data[end + 1 : stop].decode(), "\n".join(lines)
        yield Edit(2.5, statement.lineno, (Splice(first, stop, f"{passed}\n{own}"),))
    for earlier in block[max(at - 8, 0) : max(at - 1, 0)]:
        start = syntax.starts[earlier.lineno - 1]
        yield Edit(
            2.6,
            statement.lineno,
            (Splice(start, end, "\n".join([*lines, syntax.data[start : first - 1].decode()])),),
        )
    outer = syntax.parent[statement]
    if isinstance(outer, ast.For | ast.If | ast.While) and not at and len(lines) == 1:  # out of it
        above = _inserted(outer, editor, syntax.code(statement), 0, after=False).splices
        yield Edit(2, statement.lineno, (*above, Splice(first, end + 1, "")))
    inner = (
        getattr(block[at - 1], "orelse", None) or getattr(block[at - 1], "body", None)
        if at
        else None
    )
    levels = [
        *([outer] if isinstance(outer, ast.stmt) and at == len(block) - 1 else []),
        *(inner or [])[:1],
    ]
    for like in levels:
        indent = _indent(like, editor)
        moved = "\n".join(indent + line[statement.col_offset :] for line in lines)
        yield Edit(1.8, statement.lineno, (Splice(first, end, moved),))


def _lost(statement: ast.stmt, editor: Editor) -> Iterator[tuple[float, str]]:
    """What may be missing next to a statement."""
    scope = editor.syntax.scope(statement)
    names = editor.like("", scope)
    if isinstance(scope, Function):
        yield 2.5, "return"
        if _block_of(statement, editor)[-1] is statement:
            yield from ((2.8, f"return {name}") for name in names)
        if statement is scope.body[-1]:
            yield from ((1.5, f"return {name}") for name in editor.names(scope))
        if statement is scope.body[0]:
            yield from ((2, f"{word} {name}") for name in names for word in ("global", "nonlocal"))
            yield from ((3, f"if {name} <= 1: return") for name in names)
    counters = {
        name
        for other in editor.syntax.statements
        if isinstance(other, ast.Global | ast.Nonlocal) and editor.syntax.scope(other) is scope
        for name in other.names
    }
    yield from ((0.5 if name in counters else 3, f"{name} += 1") for name in names)
    yield from ((0.5, text) for text in _as_in_other_branches(statement, editor))
    models = [s for s in editor.syntax.statements if editor.syntax.scope(s) is scope]
    yield from (
        (3.2, text)
        for text in itertools.islice(_mixtures(statement, models, editor), _MOST_MIXTURES)
    )


def _as_in_other_branches(statement: ast.stmt, editor: Editor) -> Iterator[str]:
    """What ends the other branches of an `if`, where this statement ends a shorter one."""
    block, top = _block_of(statement, editor), editor.syntax.parent[statement]
    if not isinstance(top, ast.If) or block[-1] is not statement:
        return
    while isinstance(above := editor.syntax.parent[top], ast.If) and above.orelse == [top]:
        top = above
    branches = [b for n in ast.walk(top) if isinstance(n, ast.If) for b in (n.body, n.orelse)]
    ends = [branch[-1] for branch in branches if len(branch) > len(block)]
    yield from itertools.islice(_mixtures(statement, ends, editor, any_form=True), _FEW_MIXTURES)


def _mixtures(
    near: ast.stmt, models: list[ast.stmt], editor: Editor, *, any_form: bool = False
) -> Iterator[str]:
    """One more of a row of like calls or writes, from the arguments that the others have."""
    alike: dict[str, list[list[str]]] = {}
    for model in models:
        if found := _pattern(model, editor):
            alike.setdefault(found[0], []).append(found[1])
    own = _pattern(near, editor)
    takes_any = any_form or (not own and isinstance(near, ast.Pass | ast.Assign | ast.AugAssign))
    for form, rows in alike.items():
        if len(rows) > 1 and (takes_any or (own and own[0] == form)):
            choices = [_choices(column, near, editor) for column in zip(*rows, strict=True)]
            yield from (
                form.format(*mixed)
                for mixed in itertools.product(*choices)
                if list(mixed) not in rows
            )


def _choices(column: tuple[str, ...], near: ast.stmt, editor: Editor) -> list[str]:
    """What the others have in one place; or if each has its own variable, a variable none has."""
    names = [re.split(r"\W", text)[0] for text in column]
    if len(set(names)) < len(names):
        return list(dict.fromkeys(column))
    spare = [name for name in editor.like(names[0], editor.syntax.scope(near)) if name not in names]
    spare.sort(key=lambda name: -SequenceMatcher(None, name, names[0]).ratio())
    return [*(name + column[0].removeprefix(names[0]) for name in spare[:3]), *column]


def _pattern(statement: ast.stmt, editor: Editor) -> tuple[str, list[str]] | None:
    """A call, write or assignment with {} for its arguments, indices or targets, and those."""
    syntax, holes = editor.syntax, []
    if isinstance(statement, ast.Expr | ast.Assign):
        for node in own_nodes(statement):
            if isinstance(node, ast.Call) and called(node) != "print" and node is statement.value:
                holes = node.args
            elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                holes = (
                    [node.value.slice, node.slice]
                    if isinstance(node.value, ast.Subscript)
                    else getattr(node.slice, "elts", [])
                )
    if isinstance(statement, ast.Assign) and not holes:
        holes = list(getattr(statement.targets[0], "elts", statement.targets[:1]))
    start, end = syntax.span(statement)
    cuts = [start, *(at for hole in holes for at in syntax.span(hole)), end]
    fixed = [syntax.data[a:b].decode() for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
    return (
        ("{}".join(fixed), list(map(syntax.code, holes)))
        if holes and "{" not in "".join(fixed)
        else None
    )


def _inserted(statement: ast.stmt, editor: Editor, text: str, cost: float, *, after: bool) -> Edit:
    last, starts = statement.end_lineno or 0, editor.syntax.starts
    if after:
        at = starts[last] - 1
        return Edit(cost, last, (Splice(at, at, f"\n{_indent(statement, editor)}{text}"),))
    at = starts[statement.lineno - 1]
    return Edit(cost, statement.lineno, (Splice(at, at, f"{_indent(statement, editor)}{text}\n"),))


def _indent(statement: ast.stmt, editor: Editor) -> str:
    line = editor.syntax.text.split("\n")[statement.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _block_of(statement: ast.stmt, editor: Editor) -> list[ast.stmt]:
    fields = (value for _name, value in ast.iter_fields(editor.syntax.parent[statement]))
    return next(block for block in fields if isinstance(block, list) and statement in block)
