"""The outline of a Python program."""

import ast
from collections.abc import Iterator

from tromino.programs import outlines
from tromino.programs.outlines import Kind, Outline, Use
from tromino.programs.python.syntax import Function, ParsedFile, called, last_name

_LOOPS = ast.For, ast.While, ast.ListComp, ast.GeneratorExp
_INPUT_NAMES = {"input", "stdin", "fileinput"}
_ARGUMENT_NAMES = {"argv", "parse_args"}


def outline(files: list[ParsedFile]) -> Outline:
    functions = [function for parsed in files for function in _functions(parsed)]
    outside = [use for parsed in files for use in _uses(parsed.tree, parsed)]
    nodes = [node for parsed in files for node in ast.walk(parsed.tree)]
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    calls = [node for node in nodes if isinstance(node, ast.Call) and node.args]
    opens_input = any(
        called(call) in ("open", "read") and _is_input(call.args[0]) for call in calls
    )
    compared = [
        text
        for node in nodes
        if isinstance(node, ast.Compare | ast.MatchValue)
        for text in _texts(node)
    ]
    flags = [
        text
        for call in calls
        if called(call) == "add_argument"
        for text in _texts(call.args[0])
        if text.startswith("-")
    ]
    found = outlines.outline_of(
        functions,
        outlines.Function("", [], outside),
        texts=compared,
        reads_input=opens_input or bool(names & _INPUT_NAMES),
        reads_args=bool(names & _ARGUMENT_NAMES),
    )
    return found._replace(flags=tuple(flags))


def named_lambdas(parsed: ParsedFile) -> Iterator[tuple[str, ast.Lambda]]:
    for node in parsed.statements:
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            yield last_name(node.targets[0]), node.value


def _functions(parsed: ParsedFile) -> Iterator[outlines.Function]:
    for node in parsed.statements:
        if isinstance(node, Function):
            above = parsed.parent[node]
            owner = above.name if isinstance(above, ast.ClassDef) else ""
            yield outlines.Function(
                name_of(node, parsed),
                _kinds(node),
                list(_uses(node, parsed)),
                can_be_traced=not _yields(node, parsed),
                parameter_names=tuple(argument.arg for argument in node.args.args),
                owner=owner,
            )
    for name, function in named_lambdas(parsed):
        uses = [_use(call, parsed) for call in ast.walk(function) if isinstance(call, ast.Call)]
        names = tuple(argument.arg for argument in function.args.args)
        yield outlines.Function(name, _kinds(function), uses, parameter_names=names)


def name_of(function: Function, parsed: ParsedFile) -> str:
    """Return the name by which it is called, which for a constructor is that of its class."""
    owner = parsed.parent[function]
    is_constructor = function.name == "__init__" and isinstance(owner, ast.ClassDef)
    return getattr(owner, "name", "") if is_constructor else function.name


def _yields(function: Function, parsed: ParsedFile) -> bool:
    """A generator is entered again at each `yield`, so its calls cannot be followed."""
    yields = (node for node in ast.walk(function) if isinstance(node, ast.Yield | ast.YieldFrom))
    return any(parsed.scope(node) is function for node in yields)


def _uses(scope: Function | ast.Module, parsed: ParsedFile) -> Iterator[Use]:
    for node in ast.walk(scope):
        if isinstance(node, ast.Call) and parsed.scope(node) is scope:
            yield _use(node, parsed)


def _use(call: ast.Call, parsed: ParsedFile) -> Use:
    is_in_loop = any(isinstance(above, _LOOPS) for above in parsed.ancestors(call))
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    return Use(called(call), tuple(map(last_name, arguments)), is_in_loop)


def _kinds(function: Function | ast.Lambda) -> list[Kind]:
    """By how each parameter is used. One with a default need not be given."""
    names = [argument.arg for argument in [*function.args.posonlyargs, *function.args.args]]
    first_optional = len(names) - len(function.args.defaults)
    return [
        _kind(name, function) if index < first_optional else "optional"
        for index, name in enumerate(names)
        if name not in ("self", "cls")
    ]


def _kind(name: str, function: Function | ast.Lambda) -> Kind:
    def is_it(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == name

    kind: Kind = "number"
    for node in ast.walk(function):
        if isinstance(node, ast.Subscript):
            is_twice = isinstance(node.value, ast.Subscript) and is_it(node.value.value)
            if is_twice or (is_it(node.value) and not isinstance(node.slice, ast.Constant)):
                return "board"
            if is_it(node.value):
                kind = "pair"
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            kind = "pair" if is_it(node.value) else kind
        elif isinstance(node, ast.Starred) and is_it(node.value):
            kind = "pair"
    return kind


def _is_input(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value in (0, "/dev/stdin")


def _texts(node: ast.AST) -> list[str]:
    constants = (inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant))
    return [value for value in constants if isinstance(value, str)]
