"""From a source to a `Program`."""

import pkgutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from tromino.clock import Progress
from tromino.judges.languages import Language
from tromino.programs import disk, workspace
from tromino.programs.contexts import RunContext
from tromino.programs.probe import why_no_sandbox
from tromino.programs.program import LackingError, Program
from tromino.programs.sources import Source, language_of


@contextmanager
def scratch(
    *,
    sandbox: bool = True,
    stop: threading.Event | None = None,
    named_settings: frozenset[str] = frozenset(),
) -> Iterator[RunContext]:
    """Make a folder for all the work on one program, which is confined if it can be."""
    is_confined = sandbox and why_no_sandbox() is None
    with disk.needing_room():
        folder = Path(tempfile.mkdtemp(prefix="tromino-")).resolve()
        try:
            yield RunContext(folder, is_confined, [], stop=stop, named_settings=named_settings)
        finally:
            workspace.remove(folder)


@contextmanager
def built(source: Source, context: RunContext) -> Iterator[Program]:
    """Load a program, which is compiled when it is first run. Only its own language is imported."""
    language = language_of(source.start)
    with closing(_class_in(language, language.program)(source, context)) as program:
        yield program


def in_this_process(source: Source, beat: Callable[[], object]) -> Program:
    """Load a program whose language traces in process. `beat` is called before each run."""
    language = language_of(source.start)
    return cast(Program, _class_in(language, language.tracer)(source, beat))


def toolchain_of(language: Language) -> str:
    """Name the compiler or the interpreter here, with its version. Return "" if there is none."""
    with suppress(LackingError):
        return str(_class_in(language, language.program).toolchain(language.name))
    return ""


def _class_in(language: Language, name: str) -> Any:
    """Import a class, named as "module:Class", from a language's package."""
    return pkgutil.resolve_name(f"tromino.programs.{language.package}.{name}")


def prepare_compiler(sources: list[Source], progress: Progress | None, *, sandbox: bool) -> None:
    """Do now, where it can be shown, what would make the first build of these slow."""
    for language in {source.language for source in sources} & {"C", "C++"}:
        from tromino.programs.c import compilers

        if (compiler := compilers.installed(language)) and compiler.is_zig:
            with scratch(sandbox=sandbox) as context:
                compilers.prepare(compiler, language, context, progress)
