"""Finding a C or C++ compiler, and making each one take what a course's compiler takes."""

import importlib.util
import shutil
import sys
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tromino import limits
from tromino.clock import Progress
from tromino.formats.decoding import decode
from tromino.language import _
from tromino.programs import commands
from tromino.programs.c.builds import LENIENT_CLANG
from tromino.programs.commands import Limits
from tromino.programs.contexts import RunContext
from tromino.programs.program import LackingError
from tromino.programs.runs import Run
from tromino.programs.sandbox import installations
from tromino.programs.sandbox.installations import Needs
from tromino.programs.workspace import broken_compiler, fresh, write_out

_NAMES = {"C": ("gcc", "clang", "cc"), "C++": ("g++", "clang++", "c++")}
_ZIG_COMMANDS = {"C": "cc", "C++": "c++"}
_ZIG_SECONDS = 120  # that its first build takes on a laptop, for the progress bar
_SYSROOT = "*-linux-gnu"  # where conda's gcc keeps its headers
_FIRST_GCC_TO_TRAP = 13
_GCC_VERSION = "__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"
_CLANG_VERSION = "__clang_major__", "__clang_minor__", "__clang_patchlevel__"
_prepared: set[tuple[str, ...]] = set()
_preparing = threading.Lock()


class Compiler(NamedTuple):
    command: tuple[str, ...]
    flags: tuple[str, ...]
    is_zig: bool = False

    @property
    def run_needs(self) -> Needs:
        """Return what its programs need: the libraries that are installed with it."""
        return Needs() if self.is_zig else installations.of_program(self.command[0], _SYSROOT)

    @property
    def build_needs(self) -> Needs:
        return _zig_needs(self.command[0]) if self.is_zig else self.run_needs


def compiler_for(language: str, *, needs_clang: bool = False) -> Compiler:
    names = _NAMES[language][1:2] if needs_clang else _NAMES[language]
    if compiler := installed(language, names):
        return compiler
    raise LackingError(
        _(
            "No compiler for {language} was found that can build it. Put {name} on the PATH, or "
            "get one by running this in tromino's folder: {command}",
            language=language,
            name=names[0],
            command='pip install ".[compiler]"',
        )
    )


def installed(language: str, names: tuple[str, ...] = ()) -> Compiler | None:
    for path in filter(None, map(shutil.which, names or _NAMES[language])):
        if macros := _macros((path,)):  # macOS has stubs, which only offer to install one
            return Compiler((path,), _lenient_flags(macros))
    if (package := importlib.util.find_spec("ziglang")) and package.origin:
        zig = Path(package.origin).with_name("zig.exe" if sys.platform == "win32" else "zig")
        command = str(zig), _ZIG_COMMANDS[language]
        # Zig's own checks would stop a program that any other build lets run.
        flags = *_lenient_flags({"__clang__": "1"}), "-fno-sanitize=undefined"
        return Compiler(command, flags, is_zig=True)
    return None


def _zig_needs(zig: str) -> Needs:
    """Let Zig keep its libraries between builds. What it makes of a program stays in the build."""
    import platformdirs

    cache_folder = platformdirs.user_cache_path("tromino", appauthor=False) / "zig"
    cache_folder.mkdir(parents=True, exist_ok=True)
    needs = Needs().reading(Path(zig).parent).writing(cache_folder)
    return needs.setting(ZIG_GLOBAL_CACHE_DIR=str(cache_folder), ZIG_LOCAL_CACHE_DIR="zig-cache")


def name_of(compiler: Compiler, language: str) -> str:
    """Name a compiler and its version by its macros, since `cc` or macOS's `gcc` may be either."""
    macros = _macros(compiler.command)
    gcc, clang, _cc = _NAMES[language]
    is_clang = "__clang__" in macros
    version = ".".join(
        macros.get(part, "?") for part in (_CLANG_VERSION if is_clang else _GCC_VERSION)
    )
    if compiler.is_zig:
        return f"zig {_ZIG_COMMANDS[language]} (clang {version})"
    maker = "Apple " if "__apple_build_version__" in macros else ""  # it has numbers of its own
    return f"{maker}{clang if is_clang else gcc} {version}"


def _lenient_flags(macros: dict[str, str]) -> tuple[str, ...]:
    """Choose the flags with which a compiler takes what older ones took."""
    common = "-O0", "-fcommon"
    if "__clang__" in macros:
        return *common, *LENIENT_CLANG
    if int(macros.get("__GNUC__", 0)) >= _FIRST_GCC_TO_TRAP:
        return *common, "-w", "-fpermissive", "-fno-unreachable-traps"
    return *common, "-w", "-fpermissive"


@cache
def _macros(command: tuple[str, ...]) -> dict[str, str]:
    """Those that a compiler defines by itself. They tell its make and its version."""
    run = commands.run(
        [*command, "-dM", "-E", "-x", "c", "-"], b"", Limits(limits.BUILD_SECONDS, 2**20), None
    )
    lines = [line.split(maxsplit=2) for line in run.stdout.decode(errors="replace").splitlines()]
    return {words[1]: words[2] for words in lines if len(words) == 3 and run.ending == "finished"}


def prepare(
    compiler: Compiler, language: str, context: RunContext, progress: Progress | None = None
) -> None:
    """Zig builds its libraries when they are first used. That is no part of a program's build."""

    def tick(waited: float) -> None:
        if progress:
            progress(waited / (waited + _ZIG_SECONDS / 2))  # it never claims to be done

    with _preparing:
        if not compiler.is_zig or compiler.command in _prepared:
            return
        _build_nothing(compiler, language, context._replace(tick=tick))
        _prepared.add(compiler.command)


def require_working(compiler: Compiler, language: str, context: RunContext) -> None:
    """A compiler that is half installed fails on every program, and that is no program's fault."""
    run = _build_nothing(compiler, language, context)
    if run.ending != "finished":
        said = _("The compiler for {language} fails even on an empty program:", language=language)
        raise broken_compiler(said, decode(run.stdout + run.stderr), context)


def _build_nothing(compiler: Compiler, language: str, context: RunContext) -> Run:
    name = "empty.c" if language == "C" else "empty.cpp"
    with fresh(context._replace(needs=compiler.build_needs, is_watched=False)) as own:
        write_out({name: "#include <stdio.h>\nint main() { return 0; }\n"}, own.folder)
        command = [*compiler.command, *compiler.flags, "-o", "empty.exe", name, "-lm"]
        return commands.run(command, b"", Limits(limits.FIRST_BUILD_SECONDS, 2**20), own)
