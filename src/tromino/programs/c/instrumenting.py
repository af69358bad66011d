"""Copies of a C or C++ source that keep its line numbers: one to run, and one to trace.

The traced copy has calls to the recorder (`include/tromino_trace.h`) put in. Almost all go inside
expressions, behind a comma: a macro can hide where a statement begins, but not where a call does.
"""

import posixpath
import re
from collections.abc import Iterator

from tree_sitter import Node

from tromino.programs.ascii_names import in_ascii
from tromino.programs.c import seeding, syntax
from tromino.programs.c.syntax import MAINS, indexed, name_in
from tromino.programs.events import Site
from tromino.programs.instrumenting import Definition, Instrumenter, ParsedFiles
from tromino.programs.sources import Source
from tromino.programs.trees import (
    LOOPS,
    Copy,
    code,
    items,
    on_one_line,
    part,
    walk,
)
from tromino.programs.versions import file_meant

SWITCH = "tromino_edit"
_STATEMENTS = {"expression_statement", "comma_expression"}
_PAUSES = {"sleep", "usleep"}
# From <conio.h>. On Windows they would wait for the console, and elsewhere they do not exist.
_CONSOLE_CALLS = {"getch", "_getch", "getche", "_getche", "kbhit", "_kbhit", "clrscr"}
_ENTER_KEY = "'\\r'"
_REWIND = re.compile(r"(?:std::|::)?\brewind[ \t]*\([ \t]*stdin[ \t]*\)")
# As in `#define HOLE -1;`. That semicolon would not compile inside the calls that tracing adds.
_VALUE_AND_END = re.compile(r"^(\s*(?:-?\d+|'.')\s*);")
_COPIES = {"strcpy", "strncpy", "strcpy_s"}  # that write a text on a cell
_DEEPEST_FIELD = 2  # as in square.corner.x


class Files(ParsedFiles):
    def __init__(self, source: Source) -> None:
        super().__init__(source, syntax)
        self.has_main = any(found.function.name in MAINS for found in self.all_defined)
        self.needs_seeds = any(map(seeding.may_need_seeds, source.files.values()))
        # Those with a type: a constructor is no call, and a constant must stay one.
        self.functions = {
            found.function.name
            for found in self.all_defined
            if not _is_constant(found.node)
            and (part(found.node, "type") or found.node.type == "lambda_expression")
        }
        self.structs = {
            name: fields for root in self.roots.values() for name, fields in _structs(root)
        }

    def includes(self, name: str) -> dict[Node, str]:
        """What each #include says in the copy. Windows ignores case, and uploads rename."""
        found, folder = {}, "/" + posixpath.dirname(name)
        for word in syntax.include_words(self.source.files[name]):
            said = code(word)
            if said.startswith("<"):
                found[word] = (
                    said.lower() if said.lower().endswith(".h>") and "/" not in said else said
                )
            elif meant := file_meant(said[1:-1].replace("\\", "/"), name, self.source.files):
                path = posixpath.relpath("/" + meant, folder)
                found[word] = f'"{in_ascii(path)}"'
            else:
                found[word] = said
        return found

    def plain(self, *, is_seeded: bool) -> dict[str, str]:
        return {name: self._standard(name, is_seeded).text() for name in self.source.files}

    def traced(self, *, is_seeded: bool) -> tuple[dict[str, str], list[Site]]:
        texts, sites = {}, list[Site]()
        for name, defined in self.defined.items():
            copy = self._standard(name, is_seeded, is_traced=True)
            for definition in defined:
                if not _is_constant(definition.node):
                    _Instrumenter(self, name, definition, copy, sites).run()
            texts[name] = copy.text()
        texts[self.source.name] += self._entries()
        return texts, sites

    def _standard(self, name: str, is_seeded: bool, *, is_traced: bool = False) -> Copy:
        """With no wait for a key, and no `void main`, which leaves junk as the exit status."""
        copy = Copy(self.source.files[name])
        for word, header in self.includes(name).items():
            copy.replace(word, header)
        for node in walk(self.roots[name]):
            called = code(part(node, "function"))
            if called in _CONSOLE_CALLS - self.functions and "\n" not in code(node):
                copy.replace(node, _ENTER_KEY)
            elif is_traced and node.type == "preproc_arg" and _VALUE_AND_END.match(code(node)):
                copy.replace(node, _VALUE_AND_END.sub(r"\1", code(node)))
        self._replace_rewinds(name, copy)
        if is_seeded:
            seeding.replace_seeds(self.roots[name], copy)
        for function, node, body, _parameters in self.defined[name]:
            if function.name in MAINS:
                self._standardise_main(name, node, body, copy)
                if is_traced:
                    copy.insert(body.start_byte + 1, " TROMINO_CALL_ENTRY;")
        return copy

    def _replace_rewinds(self, name: str, copy: Copy) -> None:
        """Make `rewind(stdin)` drop a line. The input is a file here, so it would start again."""
        reads_a_file = any("freopen" in text for text in self.source.files.values())
        if reads_a_file or "rewind" in self.functions or "rewind" not in self.source.files[name]:
            return
        for node in walk(self.roots[name]):
            is_call = node.type == "call_expression" and _REWIND.fullmatch(code(node))
            if is_call or (node.type == "preproc_arg" and _REWIND.search(code(node))):
                copy.replace(node, _REWIND.sub("TROMINO_DROP_LINE()", code(node)))

    def _standardise_main(self, name: str, node: Node, body: Node, copy: Copy) -> None:
        if (type_ := part(node, "type")) is None:
            copy.insert(node.start_byte, "int ")
        elif code(type_) == "void":
            copy.replace(type_, "int")
        for statement in _own_nodes(body):
            if statement.type == "return_statement" and not items(statement):
                copy.replace(statement.children[0], "return 0")
        # Learners leave in the `main` with which they tried their function.
        start, own_name = self.source.start, part(node, "declarator", "declarator")
        if own_name and name != start and syntax.can_start(self.source.files[start]):
            copy.replace(own_name, f"tromino_unused_main_{list(self.defined).index(name)}")

    def _entries(self) -> str:
        """The code that calls a function which the program itself never comes to."""
        own = [found for found in self.defined[self.source.name] if _is_free(found.node)]
        calls = []
        for function in (found.function for found in own):
            if function in self.outline.entries and set(function.parameters) == {"number"}:
                values = ", ".join(f"tromino_value({i})" for i in range(len(function.parameters)))
                calls.append(f'if (tromino_is_entry("{function.name}")) {function.name}({values});')
        main = "" if self.has_main else "int main() { TROMINO_CALL_ENTRY; }"
        return f"\nvoid tromino_call_entry(void) {{ {' '.join(calls)} }}\n{main}\n"


class _Instrumenter(Instrumenter):
    files: Files

    def __init__(
        self, files: Files, file: str, definition: Definition, copy: Copy, sites: list[Site]
    ) -> None:
        super().__init__(files, file, definition, copy, sites)
        # A table of the four quadrants, made anew by each call, is no board.
        self.own_tables = {
            name_in(node)
            for node in _own_nodes(definition.body)
            if self.is_recursion and node.type == "array_declarator"
        }

    def run(self) -> None:
        if self.is_recursion:
            self._enter()
        for node in _own_nodes(self.definition.body):
            if node.type == "if_statement" or node.type in LOOPS:
                self._condition(node)
            elif node.has_error or _starts_with_a_type(node):
                continue
            elif node.type == "call_expression":
                self._call(node)
            elif node.type == "assignment_expression":
                self._change(node)
                self._write(node, part(node, "left"))
            elif node.type == "update_expression":
                self._change(node)
            elif node.type == "return_statement" and self.is_recursion:
                self.copy.wrap(node, f"{{ tromino_line({self.new_site(node)}); ", " }")

    def _enter(self) -> None:
        function, node, body, parameters = self.definition
        # Its object is all that a method with no parameters is given.
        given = {name_in(one): one for one in parameters} or _fields_in(node.parent)
        names = [
            name
            for own, declaration in given.items()
            if own
            for name in self._numbers_in(own, declaration, _DEEPEST_FIELD)
        ]
        number = self.files.outline.recursions.index(function)
        arguments = "".join(f" TROMINO_ARGUMENT({name});" for name in names)
        name = f'"{function.name}"'
        entering = f" TROMINO_ENTER({number}, {name});{arguments} tromino_call({name});"
        self.copy.insert(body.start_byte + 1, entering)

    def _numbers_in(self, name: str, declaration: Node, depth: int) -> list[str]:
        """The expressions that may be numbers. The recorder passes over those that are not."""
        type_, declared = part(declaration, "type"), part(declaration, "declarator")
        if declared is not None and declared.type in ("pointer_declarator", "array_declarator"):
            return []
        type_name = code(part(type_, "name") or type_).removeprefix("std::")
        if type_name.partition("<")[0] == "pair":
            return [f"{name}.first", f"{name}.second"]
        if depth and type_name in self.files.structs:
            fields = self.files.structs[type_name].items()
            return [
                n for f, node in fields for n in self._numbers_in(f"{name}.{f}", node, depth - 1)
            ]
        return [name]

    def _condition(self, statement: Node) -> None:
        condition = part(statement, "condition")
        if condition is not None and condition.type == "condition_clause":
            condition = part(condition, "value")
        if condition is None:
            ends = [child for child in statement.children if child.type == ";"]
            if statement.type == "for_statement" and ends:  # for (;;)
                self.copy.insert(ends[-1].start_byte, f"tromino_line({self.new_site(statement)})")
        elif condition.type == "parenthesized_expression" and statement.type == "do_statement":
            self.copy.wrap(condition, f"(tromino_line({self.new_site(condition)}), ", ")")
        elif code(condition).startswith(SWITCH):
            return  # it is no line of the program's
        elif condition.type != "declaration" and not condition.has_error:
            self.copy.wrap(condition, f"(tromino_line({self.new_site(statement)}), ", ")")

    def _call(self, call: Node) -> None:
        name, arguments = name_in(part(call, "function")), items(part(call, "arguments"))
        is_passed_in = name in self.definition.function.parameter_names and self.is_recursion
        if name in self.files.functions or is_passed_in:
            site = self.new_site(
                call, calls=name if name in self.recursions or is_passed_in else ""
            )
            self.copy.wrap(call, f"(tromino_line({site}), ", ")")
        elif name in _PAUSES and arguments:
            self.copy.wrap(arguments[0], "0 * (", ")")
        elif name in _COPIES and arguments:
            self._write(call, arguments[0])

    def _change(self, node: Node) -> None:
        """A variable gets a value. A write on the board notes its own line."""
        outer = node.parent
        # The grammar ends `rows = new int*[n]` too early, and takes the rest for an error.
        is_statement = outer is not None and outer.type in _STATEMENTS and not outer.has_error
        whole_row = indexed(part(node, "left"))[0]
        is_write = indexed(whole_row)[0] is not None or code(whole_row) in self.files.strides
        if is_statement and not is_write:
            self.copy.wrap(node, f"(tromino_line({self.new_site(node)}), ", ")")

    def _write(self, assignment: Node, target: Node | None) -> None:
        field = ""
        if target is not None and target.type == "field_expression":
            target, field = part(target, "argument"), code(part(target, "field"))
        whole_row, col = indexed(target)
        array, row = indexed(whole_row)
        if whole_row and col and (stride := self.files.strides.get(code(whole_row))):
            self._write_on_flat(assignment, whole_row, col, stride)
        if array is None or row is None or col is None or code(array) in self.own_tables:
            return
        site = self.new_site(assignment, array=on_one_line(array), member=field)
        self.copy.wrap(assignment, f"TROMINO_WRITE({site}, ({on_one_line(array)}), ", ")")
        self.copy.wrap(row, f"TROMINO_ROW({site}, (", "))")
        self.copy.wrap(col, f"TROMINO_COL({site}, (", "))")

    def _write_on_flat(self, assignment: Node, array: Node, index: Node, stride: str) -> None:
        if stride in code(index):  # else it may be unknown here
            site, name = self.new_site(assignment, array=on_one_line(array)), on_one_line(array)
            self.copy.wrap(assignment, f"TROMINO_WRITE_FLAT({site}, ({name}), ", ")")
            self.copy.wrap(index, f"TROMINO_FLAT({site}, ({stride}), (", "))")


def _starts_with_a_type(node: Node) -> bool:
    """Return True for `int (*rows)[n] = ...`, which the grammar takes for an assignment."""
    while node.children:
        node = node.children[0]
    return node.type == "primitive_type"


def _own_nodes(body: Node) -> Iterator[Node]:
    """Without those of the named lambdas in it, which are functions of their own."""
    return walk(body, without={found.node for found in syntax.definitions(body)})


def _structs(root: Node) -> Iterator[tuple[str, dict[str, Node]]]:
    """The names of each struct whose fields are all public, with the declaration of each field."""
    for node in walk(root):
        members = items(part(node, "body")) if node.type == "struct_specifier" else []
        if not members or any(member.type == "access_specifier" for member in members):
            continue
        fields = _fields_in(part(node, "body"))
        yield code(part(node, "name")), fields
        if node.parent is not None and node.parent.type == "type_definition":
            yield code(part(node.parent, "declarator")), fields


def _fields_in(body: Node | None) -> dict[str, Node]:
    """Return the declaration of each plain field, if this is the body of a class."""
    return {
        code(declared): member
        for member in items(body)
        for declared in member.children_by_field_name("declarator")
        if declared.type == "field_identifier"
    }


def _is_constant(function: Node) -> bool:
    return any(code(child) == "constexpr" for child in function.children)


def _is_free(function: Node) -> bool:
    """Is it outside every class and namespace?"""
    is_on_top = function.parent is not None and function.parent.type == "translation_unit"
    return is_on_top and "::" not in code(part(function, "declarator", "declarator"))
