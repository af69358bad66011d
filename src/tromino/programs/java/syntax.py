"""What a Java source says, by its syntax tree."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from tromino.programs.instrumenting import Definition
from tromino.programs.listings import NUMBER
from tromino.programs.outlines import Function, Kind, Outline, Use, outline_of
from tromino.programs.sources import Word
from tromino.programs.trees import LOOPS, ancestors, code, items, last_name, part, walk, words_of

_GRAMMAR = Language(tree_sitter_java.language())
TYPES = {"class_declaration", "interface_declaration", "enum_declaration", "record_declaration"}
_DECLARING = {"local_variable_declaration", "field_declaration"}
_DECLARING |= {"formal_parameter", "enhanced_for_statement"}
_KINDS: dict[str, Kind] = {"int": "number", "int[][]": "board"}
_WINDOWS = {"awt", "swing", "javafx"}
_READERS = {"System.in", "System.console", "IO.readln"}


@lru_cache(maxsize=64)
def parsed(text: str) -> Node:
    return Parser(_GRAMMAR).parse(text.encode()).root_node


def definitions(root: Node) -> Iterator[Definition]:
    for node in walk(root):
        body = part(node, "body")
        if node.type in ("method_declaration", "constructor_declaration") and body is not None:
            parameters = items(part(node, "parameters"))
            kinds = list(map(_kind, parameters))
            owner = "".join(class_names(node)[-1:])
            function = Function(code(part(node, "name")), kinds, list(_uses(body)), owner=owner)
            yield Definition(function, node, body, parameters)
        elif node.type == "lambda_expression" and body is not None and body.type == "block":
            yield from _as_recursion(node, body)


def _as_recursion(lambda_: Node, body: Node) -> Iterator[Definition]:
    """Yield a lambda that calls itself, under the name of its interface's method.

    It reaches itself through the variable that holds it, or through its first parameter.
    """
    parameters = items(part(lambda_, "parameters"))
    holder = part(lambda_.parent, "left") or part(lambda_.parent, "name")
    first = [part(parameter, "name") or parameter for parameter in parameters[:1]]
    itself = {code(node).rpartition(".")[2] for node in [holder, *first] if node}
    for call in walk(body):
        is_on_itself = code(part(call, "object")).rpartition(".")[2] in itself
        if is_on_itself and len(items(part(call, "arguments"))) == len(parameters) > 1:
            kinds = list(map(_kind, parameters))
            # Its parameters may have no types, so its numbers may stay unseen.
            function = Function(called(call), kinds, list(_uses(body)), can_be_traced=False)
            yield Definition(function, lambda_, body, parameters)
            return


def _kind(parameter: Node) -> Kind:
    written = code(part(parameter, "type")) + code(part(parameter, "dimensions"))
    return _KINDS.get("".join(written.split()), "other")


def _uses(body: Node) -> Iterator[Use]:
    for node in walk(body):
        if node.type in ("method_invocation", "object_creation_expression"):
            is_in_loop = any(above.type in LOOPS for above in ancestors(node))
            arguments = tuple(map(last_name, items(part(node, "arguments"))))
            yield Use(called(node), arguments, is_in_loop)


def qualified(node: Node) -> str:
    """System.exit, for a call of it, and System.in for that field."""
    return f"{code(part(node, 'object'))}.{code(part(node, 'name') or part(node, 'field'))}"


def indexed(node: Node | None) -> tuple[Node | None, Node | None]:
    """The array and the index of a[i]."""
    return part(node, "array"), part(node, "index")


def called(call: Node) -> str:
    return code(part(call, "name") or part(call, "type"))


def declared(node: Node) -> Iterator[tuple[Node, str]]:
    """The type of an array ends in []&, since it is passed by reference."""
    if node.type in _DECLARING:
        for declarator in node.children_by_field_name("declarator") or [node]:
            written = code(part(node, "type")) + code(part(declarator, "dimensions"))
            if name := part(declarator, "name"):
                type_ = re.sub(r"^int\b", NUMBER, "".join(written.split()))
                yield name, f"{type_}&" if type_.endswith("]") else type_


def outline(nodes: list[Node], defined: list[Definition]) -> Outline:
    members = {qualified(n) for n in nodes if n.type in ("field_access", "method_invocation")}
    found = outline_of(
        [definition.function for definition in defined],
        Function("", []),
        texts=[code(node) for node in nodes if node.type == "string_fragment"],
        reads_input=bool(members & _READERS),
        reads_args=any(map(_uses_its_arguments, defined)),
    )
    names = {code(node) for node in nodes if node.type in ("identifier", "type_identifier")}
    return found._replace(draws=bool(names & _WINDOWS))


def outline_of_text(text: str) -> Outline:
    root = parsed(text)
    return outline(list(walk(root)), list(definitions(root)))


def _uses_its_arguments(definition: Definition) -> bool:
    if definition.function.name != "main" or not definition.parameters:
        return False
    name = [code(n) for n in walk(definition.parameters[0]) if n.type == "identifier"][-1:]
    return any(node.type == "identifier" and [code(node)] == name for node in walk(definition.body))


def package_of(text: str) -> str:
    found = [node for node in items(parsed(text)) if node.type == "package_declaration"]
    return code(items(found[0])[-1]) if found and items(found[0]) else ""


def class_names(node: Node) -> list[str]:
    """Those of the classes round a node, the outermost first."""
    return [code(part(above, "name")) for above in ancestors(node) if above.type in TYPES][::-1]


def public_class(text: str) -> str | None:
    """Its file must have that name."""
    for node in items(parsed(text)):
        modifiers = [code(child).split() for child in node.children if child.type == "modifiers"]
        if node.type in TYPES and modifiers and "public" in modifiers[0]:
            return code(part(node, "name"))
    return None


def is_compact(text: str) -> bool:
    """Since Java 25, a file may have methods outside any class."""
    root = parsed(text)
    return not root.has_error and any(node.type == "method_declaration" for node in items(root))


def named_files(text: str) -> Iterator[str]:
    """A class is in the file of its name: in this package, or in one that is imported."""
    root, package = parsed(text), package_of(text)
    nodes = list(walk(root))
    names = {code(node) for node in nodes if node.type in ("identifier", "type_identifier")}
    names -= {code(part(node, "name")) for node in nodes if node.type in TYPES}
    top = "../" * len(package.split(".")) if package else ""
    folders = [""]
    for node in items(root):
        if node.type == "import_declaration" and items(node):
            path = code(items(node)[0]).replace(".", "/")
            if not path.startswith(("java/", "javax/")):
                yield from (f"{top}{path}.java", f"{top}{path.rpartition('/')[0]}.java")
                folders.append(f"{top}{path}/")
    yield from (f"{folder}{name}.java" for folder in folders for name in sorted(names))


def required_files(text: str) -> Iterator[str]:
    return iter(())  # a class is found by its own name, whatever its file is called


def defined_in(text: str) -> set[str]:
    return {code(part(node, "name")) for node in items(parsed(text)) if node.type in TYPES}


def can_start(text: str) -> bool:
    return any(found.function.name == "main" for found in definitions(parsed(text)))


def words(text: str) -> Iterator[Word]:
    return words_of(parsed(text))
