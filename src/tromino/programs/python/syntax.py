"""What a Python source says, by its syntax tree: spans, functions and imports."""

import ast
import itertools
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

from tromino import limits
from tromino.language import _
from tromino.programs.outlines import Outline
from tromino.programs.program import BuildError, CannotRunError
from tromino.programs.python.stubs import DRAWING
from tromino.programs.sources import Source, Word

Function = ast.FunctionDef | ast.AsyncFunctionDef
Located = ast.expr | ast.stmt | ast.arg
UNPARSABLE = SyntaxError, ValueError, RecursionError
_PYTHON_2_NAMES = {"raw_input", "xrange"}
_PYTHON_2_ERRORS = (
    "Missing parentheses in call to",
    "Function parameters cannot be parenthesized",
    "multiple exception types must be parenthesized",
)


class ParsedFile:
    """Raises SyntaxError."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "program.py", "exec", dont_inherit=True)  # `ast` alone accepts more
            self.tree = ast.parse(text)
        self.data = text.encode()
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


def parsed_files(source: Source) -> dict[str, ParsedFile]:
    """Raises BuildError, or CannotRunError for Python 2."""
    found = {}
    for name, text in source.files.items():
        try:
            found[name] = ParsedFile(text)
        except UNPARSABLE as error:
            number, why = getattr(error, "lineno", None), str(getattr(error, "msg", error))
            if name not in (source.name, source.start) and name not in _imported_files(source):
                continue
            if why.startswith(_PYTHON_2_ERRORS):
                raise _python_2(source, name, number or 1) from None
            lines = (source.line(name, number),) if number else ()
            python = "Python {}.{}.{}".format(*sys.version_info)
            raise BuildError(f"{type(error).__name__}: {why}", "", lines, python) from None
        old_names = unbound_names(found[name].tree) & _PYTHON_2_NAMES
        for node in ast.walk(found[name].tree):
            if isinstance(node, ast.Name) and node.id in old_names:
                raise _python_2(source, name, node.lineno)
    return found


def outline_of_text(text: str) -> Outline | None:
    from tromino.programs.python.outline import outline  # it imports this module

    try:
        return outline([ParsedFile(text)])
    except UNPARSABLE:
        return None


def _imported_files(source: Source) -> set[str]:
    """A folder may hold a broken file that the program never uses."""
    named = {
        path.rpartition("/")[2] for text in source.files.values() for path in named_files(text)
    }
    return {name for name in source.others if name.rpartition("/")[2] in named}


def _python_2(source: Source, file: str, number: int) -> CannotRunError:
    return CannotRunError(
        _(
            "Line {line} is Python 2, and only Python 3 can be run. Write print(...), input(), "
            "range, and // to divide whole numbers.",
            line=source.line(file, number),
        ),
        (source.line(file, number),),
    )


def unbound_names(tree: ast.Module) -> set[str]:
    """Those that a file reads but never sets: built in, from a star import, or mistyped."""
    read, bound = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            read.add(node.id)
        elif isinstance(node, ast.Name):
            bound.add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.alias):
            bound.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, Function | ast.ClassDef):
            bound.add(node.name)
    return read - bound


def named_files(text: str) -> Iterator[str]:
    """The files that its imports may mean."""
    for module in _imports(text):
        for name in module:
            yield from (name, f"{name.removesuffix('.py')}/__init__.py")


@lru_cache(maxsize=limits.SOURCE_FILES)
def own_imports(text: str) -> list[list[str]]:
    """Those that are of no library. Each is the files of which one must be there."""
    tops = ((module, module[0].removesuffix(".py")) for module in _imports(text))
    return [module for module, top in tops if top not in DRAWING and not _is_library(top)]


def _imports(text: str) -> Iterator[list[str]]:
    """For `from a import b`: a.py and a/b.py. Those of a relative import begin with a dot."""
    for node in _nodes(text):
        if isinstance(node, ast.Import):
            above, modules = "", [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = "./" + "../" * (node.level - 1) if node.level else ""
            modules = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
        else:
            continue
        for module in modules:
            paths = itertools.accumulate(module.split("."), "{}/{}".format)
            yield [f"{above}{path}.py" for path in paths]


def required_files(text: str) -> Iterator[str]:
    """The files that it imports, but for the libraries that are installed."""
    return (f"{name}.py" for name in imported_modules(text) if not _is_library(name))


def _is_library(name: str) -> bool:
    return name in sys.stdlib_module_names or name in _installed()


@cache
def _installed() -> set[str]:
    """Many a learner's file is called tromino.py, so that is not among them."""
    from importlib import metadata  # slow to load, and a single file needs none of it

    return {*metadata.packages_distributions()} - {"tromino"}


def defined_in(text: str) -> set[str]:
    return {node.name for node in _nodes(text) if isinstance(node, Function | ast.ClassDef)}


def can_start(text: str) -> bool:
    """Does it ask whether it is the main module, or set to work as soon as it is loaded?"""
    nodes = list(_nodes(text))
    if any(isinstance(node, ast.Constant) and node.value == "__main__" for node in nodes):
        return True
    definitions = [node for node in nodes if isinstance(node, Function | ast.ClassDef)]
    inside = {inner for node in definitions for inner in ast.walk(node)}
    steps = [node.value for node in nodes if isinstance(node, ast.Expr) and node not in inside]
    own = {node.name for node in definitions}
    calls = [step for step in steps if isinstance(step, ast.Call)]
    return any(called(call) in own or _prints_a_result(call) for call in calls)


def _prints_a_result(call: ast.Call) -> bool:
    return called(call) == "print" and not all(map(_is_text, call.args))


def words(text: str) -> Iterator[Word]:
    """Its tree, node by node. A text that stands alone is a comment too."""
    nodes = list(_nodes(text))
    remarks: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.Expr) and _is_text(node.value):
            remarks |= {node, node.value}
    said = [node for node in nodes if node not in remarks]
    if len(said) > 1:  # an empty file has the node of its module
        for node in said:
            yield from _words_of(node, remarks)


def _words_of(node: ast.AST, remarks: set[ast.AST]) -> Iterator[Word]:
    """Its kind; then its value, or how many things each of its fields holds, and their names."""
    yield Word(type(node).__name__)
    for _field, value in ast.iter_fields(node):
        if isinstance(node, ast.Constant):  # `repr` refuses a number of thousands of digits
            yield Word(hex(value) if type(value) is int else repr(value))
            continue
        values = value if isinstance(value, list) else [value]
        held = [one for one in values if one is not None and one not in remarks]
        yield Word(str(len(held)))
        yield from (Word(one, is_name=True) for one in held if isinstance(one, str))


def _is_text(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def imported_modules(text: str) -> Iterator[str]:
    """The outermost package of each, also where a function imports it."""
    for node in _nodes(text):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
        elif isinstance(node, ast.Call) and called(node) in ("__import__", "import_module"):
            names = (str(one.value) for one in node.args[:1] if isinstance(one, ast.Constant))
            yield from (name.partition(".")[0] for name in names)


def _nodes(text: str) -> Iterator[ast.AST]:
    with suppress(*UNPARSABLE), warnings.catch_warnings(action="ignore"):
        return ast.walk(ast.parse(text))
    return iter(())


def first_line_of(statement: ast.stmt) -> int:
    """Return the line on which a statement begins, with its decorators."""
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def called(call: ast.Call) -> str:
    """The last name of what is called: f for f(x), and for self.f(x)."""
    return last_name(call.func)


def last_name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")
