"""Copies of a Java source that keep its line numbers: one to run, and one to trace.

The traced copy has calls to the recorder (`trominotrace/Recorder.java`) put in.
"""

from tree_sitter import Node

from tromino.programs.events import Site
from tromino.programs.instrumenting import Definition, Instrumenter, ParsedFiles
from tromino.programs.java import seeding, syntax
from tromino.programs.sources import Source
from tromino.programs.trees import (
    LOOPS,
    Copy,
    code,
    items,
    line_of,
    on_one_line,
    part,
    walk,
)

COMPACT_CLASS = "CompactProgram"
_RECORDER = "trominotrace.Recorder"
SWITCH = f"{_RECORDER}.edit"
_BLOCKS = {"block", "constructor_body", "switch_block_statement_group"}
_NO_STATEMENTS = {"switch_label", "explicit_constructor_invocation"}
_PRIMITIVES = {"integral_type", "floating_point_type"}
# A compact file imports all of java.base unasked.
_COMPACT_IMPORTS = ["java.io", "java.math", "java.util", "java.util.function", "java.util.stream"]


class Files(ParsedFiles):
    def __init__(self, source: Source) -> None:
        super().__init__(source, syntax)
        self.needs_seeds = any(map(seeding.may_need_seeds, source.files.values()))

    def class_with(self, word: str) -> str | None:
        """Return the JVM's name for the class of this name, or for one with a method of this name.

        The file that starts the program is searched first.
        """
        for name in dict.fromkeys([self.source.start, *self.defined]):
            text, defined = self.source.files[name], self.defined[name]
            for found in (
                found for found in defined if word in (found.function.name, found.function.owner)
            ):
                outer = [COMPACT_CLASS] if syntax.is_compact(text) else []
                within = "$".join([*outer, *syntax.class_names(found.node)])
                return ".".join(filter(None, [syntax.package_of(text), within]))
        return None

    def plain(self, *, is_seeded: bool) -> dict[str, str]:
        copies = {name: _in_a_class(text) for name, text in self.source.files.items()}
        return {name: self._text_of(name, copy, is_seeded) for name, copy in copies.items()}

    def traced(self, *, is_seeded: bool) -> tuple[dict[str, str], list[Site]]:
        texts, sites = {}, list[Site]()
        for name, defined in self.defined.items():
            copy = _in_a_class(self.source.files[name])
            for definition in defined:
                _Instrumenter(self, name, definition, copy, sites).run()
            texts[name] = self._text_of(name, copy, is_seeded)
        return texts, sites

    def _text_of(self, name: str, copy: Copy, is_seeded: bool) -> str:
        if is_seeded:
            seeding.replace_seeds(self.roots[name], copy)
        return copy.text()


def _in_a_class(text: str) -> Copy:
    """So that a compact file builds with any version of Java."""
    copy = Copy(text)
    if syntax.is_compact(text):
        members = [n for n in items(syntax.parsed(text)) if n.type != "import_declaration"]
        imports = "".join(f"import {package}.*; " for package in _COMPACT_IMPORTS)
        opening = f"{imports}import trominotrace.IO; class {COMPACT_CLASS} {{ "
        copy.insert(members[0].start_byte, opening)
        copy.insert(members[-1].end_byte, " }")
    return copy


class _Instrumenter(Instrumenter):
    def __init__(
        self, files: Files, file: str, definition: Definition, copy: Copy, sites: list[Site]
    ) -> None:
        super().__init__(files, file, definition, copy, sites)
        # A class that is declared in this method has methods of its own.
        others = {found.node for found in files.all_defined}
        self.nodes = list(walk(definition.body, without=others))
        # A table of the four quadrants, made anew by each call, is no board.
        self.own_tables = {
            code(part(node, "name"))
            for node in self.nodes
            if self.is_recursion
            and (value := part(node, "value")) is not None
            and value.type in ("array_creation_expression", "array_initializer")
        }

    def run(self) -> None:
        # Java lets nothing come before a constructor's `super(...)` or `this(...)`.
        is_chained = any(node.type == "explicit_constructor_invocation" for node in self.nodes)
        if self.is_recursion and not is_chained:
            self._enter()
        for node in self.nodes:
            self._statement(node)
            if node.type == "assignment_expression":
                self._write(node)
            elif node.type == "method_invocation":
                self._call(node)

    def _enter(self) -> None:
        """A number is passed under another name, so that its own is still assigned only once."""
        function, node, body, parameters = self.definition
        entering = [f'boolean tromino$ = {_RECORDER}.enter("{function.name}");']
        for parameter in parameters:
            name, type_ = part(parameter, "name"), part(parameter, "type")
            if name is None or type_ is None:
                continue
            own = code(name)
            if type_.type in _PRIMITIVES and part(parameter, "dimensions") is None:
                self.copy.replace(name, f"{own}$")
                value = f'({code(type_)}) {_RECORDER}.number("{own}", {own}$)'
                entering.append(f"{code(type_)} {own} = {value};")
            else:
                entering.append(f'{_RECORDER}.numbersIn("{own}", {own});')
        is_static = any("static" in code(word).split() for word in node.children[:1])
        if not (parameters or is_static) and node.type == "method_declaration":
            entering.append(f'{_RECORDER}.numbersIn("this", this);')  # all that it is given
        entering.append(f'{_RECORDER}.call("{function.name}");')
        self.copy.wrap(
            body,
            f"{{ {' '.join(entering)} try ",
            " catch (RuntimeException | Error error$) { tromino$ = false; throw error$; }"
            f" finally {{ {_RECORDER}.leave(tromino$); }} }}",
        )

    def _statement(self, node: Node) -> None:
        parent = node.parent
        if parent is None or node.type in _NO_STATEMENTS or node.type.endswith("comment"):
            return
        if code(part(node, "condition")).startswith(f"({SWITCH} "):
            return  # it is no line of the program's
        branches = [part(parent, name) for name in ("consequence", "alternative")]
        is_branch = parent.type == "if_statement" and node in branches and node.type != "block"
        if is_branch or (parent.type in LOOPS and node == part(parent, "body")):
            self.copy.wrap(node, f"{{ {self._reached(node)} ", " }")
        elif parent.type in _BLOCKS and node.type != "block":
            self.copy.insert(node.start_byte, f"{self._reached(node)} ")

    def _reached(self, statement: Node) -> str:
        names = {
            syntax.called(node)
            for node in walk(statement)
            if part(node, "arguments") and line_of(node) == line_of(statement)
        }
        site = self.new_site(statement, calls=min(names & self.recursions, default=""))
        return f"{_RECORDER}.line({site});"

    def _write(self, assignment: Node) -> None:
        target, field = part(assignment, "left"), ""
        if target is not None and target.type == "field_access":
            target, field = part(target, "object"), code(part(target, "field"))
        array, row = part(target, "array", "array"), part(target, "array", "index")
        col = part(target, "index")
        if (flat := part(target, "array")) and col and code(flat) in self.files.strides:
            self._write_on_flat(assignment, flat, col, self.files.strides[code(flat)])
        if array is None or row is None or col is None or code(array) in self.own_tables:
            return
        site = self.new_site(assignment, array=on_one_line(array), member=field)
        self.copy.wrap(assignment, f"{_RECORDER}.wrote(", ")")
        self.copy.wrap(array, f"{_RECORDER}.array({site}, ", ")")
        self.copy.wrap(row, f"{_RECORDER}.index(0, ", ")")
        self.copy.wrap(col, f"{_RECORDER}.index(1, ", ")")

    def _write_on_flat(self, assignment: Node, array: Node, index: Node, stride: str) -> None:
        if stride in code(index):  # else it may be unknown here
            site = self.new_site(assignment, array=on_one_line(array))
            self.copy.wrap(assignment, f"{_RECORDER}.wrote(", ")")
            self.copy.wrap(array, f"{_RECORDER}.array({site}, ", ")")
            self.copy.wrap(index, f"{_RECORDER}.flatIndex({stride}, ", ")")

    def _call(self, call: Node) -> None:
        """Keep the JVM alive for the next case, and let nothing wait."""
        name, owner = syntax.qualified(call), part(call, "object")
        arguments = items(part(call, "arguments"))
        if name == "System.exit" and owner is not None:
            self.copy.replace(owner, _RECORDER)
        elif name.endswith(".sleep") and name.startswith(("Thread", "TimeUnit")) and arguments:
            self.copy.wrap(arguments[0], "0 * (", ")")
