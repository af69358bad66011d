"""Compile and link a build with the browser's Clang.

That is about five times as slow as a computer's, and a diagnosis builds several copies of a
program. So the library headers with which a file begins are compiled once and kept.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import browser_tools

from tromino.language import _
from tromino.programs.c.builds import LENIENT_CLANG, Build, texts_in
from tromino.programs.program import CannotRunError

Binary = Any
"""An array of bytes that stays in JavaScript."""

_OWN = "tromino"  # the folder of tromino's own files
_BROWSER_FILES = texts_in(Path(__file__).with_name("include"))
_COMMON = "-O0", *LENIENT_CLANG, "-include", f"{_OWN}/tromino_browser.h"
_FOR_PROGRAMS = (
    "-fsanitize-coverage=bb,no-prune,trace-pc",  # for the time limit
    "-fsanitize=array-bounds",
    # For bad pointers. This kind of check needs no library, and so tromino_browser.c can do it.
    *("-Xclang", "-fsanitize=kernel-address", "-Xclang", "-fsanitize-recover=kernel-address"),
    *("-mllvm", "-asan-instrumentation-with-call-threshold=0"),
    *("-mllvm", "-asan-stack=0", "-mllvm", "-asan-globals=0"),
    "-fignore-exceptions",
    "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES",
)
# Only `goto` can jump into a loop. The search for that takes 95% of a build that holds many edits.
_WITHOUT_GOTO = "-mllvm", "-wasm-disable-fix-irreducible-control-flow-pass"
_STACK_BYTES = 2**23  # as on Linux
_FOR_THE_LINKER = (
    "--stack-first",  # so that a full stack traps, and does not spoil the globals
    f"-z,stack-size={_STACK_BYTES}",
    "--export=__stack_pointer",
    "--fatal-warnings",  # as of an undeclared `time`, which would trap when it is called
    *("--wrap=free", "--wrap=vfscanf"),
    "--strip-all",
)
_LIBRARIES = (
    *("wasi-emulated-signal", "wasi-emulated-process-clocks", "wasi-emulated-getpid"),
    "c-printscan-long-double",
)
_KEPT_HEADERS = 4  # sets, of up to 30 MB each
_COMMENT = r"//.*|/\*(?s:.*?)\*/"
_LIBRARY_HEADER = r"#[ \t]*include[ \t]*(<[\w./+]+>)"
# Visual Studio's users begin with these, which mean nothing to Clang.
_FOR_VISUAL_C = r"#[ \t]*(?:define[ \t]+_CRT_|pragma[ \t]+warning).*"
_OPENING = re.compile(rf"\s*(?:{_COMMENT}|{_LIBRARY_HEADER}|{_FOR_VISUAL_C})")


class ClangError(Exception):
    """Holds the output of a command that failed."""


def link(build: Build) -> Binary:
    """Compile each file, and link them. Raise ClangError if that fails."""
    own_files = {
        f"{_OWN}/{name}": text for name, text in (build.own_files | _BROWSER_FILES).items()
    }
    objects = [_object_of(build, path, own_files) for path in build.compiled]
    helpers = [*build.helpers, "tromino_browser"]
    objects += [_helper(name, own_files[f"{_OWN}/{name}.c"]) for name in helpers]
    files = {f"{number}.o": made for number, made in enumerate(objects)}
    command = [
        *("clang++" if build.recipe.language == "C++" else "clang", *files),
        "-Wl," + ",".join(_FOR_THE_LINKER),
        *(f"-l{library}" for library in _LIBRARIES),
    ]
    return _run(command, files)


def _object_of(build: Build, path: str, own_files: dict[str, str]) -> Binary:
    language = build.recipe.language.lower()
    options = *_COMMON, *_FOR_PROGRAMS, *build.options(_OWN)
    first = [f'"{_OWN}/{header}"' for header in build.first_headers]
    opening = _library_headers(build.texts[path.removeprefix("./")])
    precompile = partial(_precompiled, language, options, tuple(own_files.items()))
    try:
        precompiled = precompile(*first, *opening)
    except ClangError:  # it will fail again below, on the program's own line
        precompiled = precompile(*first)
    command = [
        *("clang", "-c", *options, "-include-pch", "first.pch", "-Xclang", "-fno-validate-pch"),
        *(word for helper in build.helpers for word in ("-include", f"{_OWN}/{helper}.h")),
        *(() if any("goto" in text for text in build.texts.values()) else _WITHOUT_GOTO),
        *("-x", language, path),
    ]
    return _run(command, {**own_files, **build.texts, **precompiled})


def _library_headers(text: str) -> list[str]:
    """List the headers that a file includes before it says anything that could change them."""
    headers, at = [], 0
    while opening := _OPENING.match(text, at):
        headers += [opening[1]] if opening[1] else []
        at = opening.end()
    return headers


@lru_cache(maxsize=_KEPT_HEADERS)
def _precompiled(
    language: str, options: tuple[str, ...], files: tuple[tuple[str, str], ...], *headers: str
) -> dict[str, Any]:
    """Compile these headers. Return the files that Clang needs in order to use the result."""
    source = {"first.h": "".join(f"#include {header}\n" for header in headers)}
    command = ["clang", *options, "-x", f"{language}-header", "first.h"]
    return {**source, "first.pch": _run(command, dict(files) | source)}


@cache
def _helper(name: str, text: str) -> Binary:
    files = {f"{_OWN}/tromino_browser.h": _BROWSER_FILES["tromino_browser.h"], f"{name}.c": text}
    return _run(["clang", "-c", *_COMMON, f"{name}.c"], files)


def _run(command: Sequence[str], files: Mapping[str, Any]) -> Binary:
    result = browser_tools.compile(command, files)
    if result.hasCrashed or "error in backend" in result.errors:
        raise CannotRunError(_("The compiler could not build it in a browser."))
    if result.made is None:
        raise ClangError(result.errors)
    return result.made
