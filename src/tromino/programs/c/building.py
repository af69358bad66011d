"""Building a C or C++ program in whichever way a course's compiler would have taken it.

No one standard takes every program: `using namespace std` with a global `size` needs an old one,
and newer syntax a new one. So a few *recipes* are tried in turn, and each names its standard.
"""

import os
import posixpath
import re
import shutil
import threading
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from tromino.language import _, quoted
from tromino.programs import events, switching, tree_listing, workspace
from tromino.programs.ascii_names import in_ascii
from tromino.programs.c import compilers, missing, syntax, windows_names
from tromino.programs.c.instrumenting import SWITCH, Files
from tromino.programs.contexts import RunContext
from tromino.programs.listings import Listing
from tromino.programs.program import BuildError, CannotRunError, Edit, Program
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox.installations import Needs
from tromino.programs.sources import HEADERS, Source, suffix_of
from tromino.programs.traces import Trace

_INCLUDE = Path(__file__).with_name("include")
# For the headers that this computer may lack. A real one is always found first.
_STUBS = {
    **dict.fromkeys(["stdafx.h", "pch.h", "tchar.h", "process.h", "dos.h", "malloc.h"], ""),
    **dict.fromkeys(["windows.h", "Windows.h"], '#include "tromino_windows.h"\n'),
    "conio.h": '#include "tromino_conio.h"\n',
    "bits/stdc++.h": "#include <tromino_all.h>\n",
}
_ADDRESS_CHECKS = [
    "-g",
    "-fsanitize=address,bounds,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
    "-DTROMINO_CHECKED",
]
_ONLY_CLANG = "use of parameter outside function body"  # as in: void f(int n, int a[n][n])
# Windows says the second of a name that its code page cannot read.
_NOT_OPENED = "No such file or directory|Invalid argument"
_NO_HEADER = re.compile(rf"^(?:(\S+): (?:{_NOT_OPENED})|'(\S+)' file not found)")


class Recipe(NamedTuple):
    language: str
    standard: str
    adds_headers: bool = False  # that Visual Studio brings in unasked
    needs_clang: bool = False
    names: frozenset[str] = frozenset()  # that must be as on Windows: see `windows_names.py`

    def compiler(self) -> compilers.Compiler:
        return compilers.compiler_for(self.language, needs_clang=self.needs_clang)


class Executable(NamedTuple):
    path: str
    recipe: Recipe
    needs: Needs


_C_RECIPES = [Recipe("C", "gnu11"), Recipe("C", "gnu11", adds_headers=True)]
_CPP_RECIPES = [
    Recipe("C++", "gnu++17"),
    Recipe("C++", "gnu++14", adds_headers=True),
    Recipe("C++", "gnu++2a", adds_headers=True),
]


class CProgram:
    can_grow, runs_at_once = False, True

    def __init__(self, source: Source, context: RunContext, recipe: Recipe | None = None) -> None:
        """With no `recipe`, each that may suit the source is tried."""
        self.source, self._context, self._folder = source, context, context.folder
        self._given_recipe = recipe
        # Cases run in threads, and from Python 3.12 on, `cached_property` has no lock of its own.
        self._building = threading.Lock()
        self._files = Files(source)
        self.outline = self._files.outline
        self._copies = {in_ascii(name): name for name in source.files}
        self._included = {
            posixpath.basename(name.strip('"<>'))
            for file in source.files
            for name in self._files.includes(file).values()
        }
        shutil.copytree(_INCLUDE, self._folder / "include", copy_function=shutil.copyfile)
        workspace.write_out(_STUBS, self._folder / "include")

    @staticmethod
    def toolchain(language: str) -> str:
        return compilers.name_of(compilers.compiler_for(language), language)

    def close(self) -> None:
        """Do nothing, since no process outlives its run."""

    def run(self, feed: Feed) -> Run:
        with self._building:
            program = self._plain
        return self._run(program, feed)._replace(lacks_seeds=self._files.lacks_seeds)

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        with self._building:
            traced = self._traced
        return [] if traced is None else self._traces(traced, feed, full=full)

    def bad_access(self, feed: Feed) -> Run | None:
        try:
            if (feed.override or feed.call) and self._traced:
                program = self._build(
                    "checked", self._traced.recipe, _ADDRESS_CHECKS, is_traced=True
                )
                run = self._traces(program, feed, full=False)[0].run
            else:
                recipe = (self._traced or self._plain).recipe
                run = self._run(self._build("checked", recipe, _ADDRESS_CHECKS), feed)
        except BuildError:
            return None
        return run if run.ending == "crashed" and run.lines and run.stderr else None

    @cached_property
    def listing(self) -> Listing:
        return tree_listing.listing(self._files, syntax.SPELLING)

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        return switching.with_edits(self, edits, SWITCH, self._switched)

    def changed(self, source: Source) -> "CProgram":
        recipe = (self._traced or self._plain).recipe
        return CProgram(source, workspace.within(self._context), recipe)

    def tracing(self, strides: dict[str, str]) -> switching.Tracing:
        """Builds now. The strides are from before the edits, since an edited index hides one."""
        self._files.strides = strides
        program = self._build("traced", self._recipes[0], [], is_traced=True)
        return lambda feed, full: self._traces(program, feed, full=full)

    def _switched(self, source: Source) -> switching.Tracing:
        return self.changed(source).tracing(self._files.strides)

    def _run(self, program: Executable, feed: Feed) -> Run:
        with workspace.fresh(self._context.needing(program.needs), self.source) as own:
            run = workspace.run_case([program.path], feed, own)
        return workspace.with_lines(run, self.source, self._copies)

    def _traces(self, program: Executable, feed: Feed, *, full: bool) -> list[Trace]:
        sites = self._instrumented[1]
        with workspace.fresh(self._context.needing(program.needs), self.source) as own:
            orders = events.orders(feed, sites, full=full)
            workspace.write_out({events.ORDERS: orders, events.EVENTS: ""}, own.folder)
            run = workspace.run_case([program.path], feed, own)
            recorded = workspace.read_left(own.folder / events.EVENTS, feed.most_written)
        run = workspace.with_lines(run, self.source, self._copies)
        return events.traces_of(recorded, sites, self.outline, run, full=full)

    @cached_property
    def _instrumented(self) -> tuple[dict[str, str], list[events.Site]]:
        return self._files.traced(is_seeded=self._files.needs_seeds)

    @cached_property
    def _recipes(self) -> list[Recipe]:
        """A header with no `.h` gives away C++ in a `.c` file."""
        if self._given_recipe:
            return [self._given_recipe]
        is_cpp = any("." not in name or name == "stdc++.h" for name in self._included)
        if is_cpp:
            return _CPP_RECIPES
        if self.source.language == "C":
            return [*_C_RECIPES, _CPP_RECIPES[1]]
        return [*_CPP_RECIPES, _C_RECIPES[1]]

    @cached_property
    def _plain(self) -> Executable:
        try:
            return self._first_that_builds("plain", self._recipes, is_traced=False)
        except BuildError:
            self._require_working_compiler()
            raise

    @cached_property
    def _traced(self) -> Executable | None:
        """Most programs build at once. The others show first whether they build unchanged."""
        if not self.outline.recursions:
            return None
        try:
            return self._first_that_builds("traced", self._recipes[:1], is_traced=True)
        except BuildError:
            recipes = [self._plain.recipe] if self._files.has_main else self._recipes
        try:
            return self._first_that_builds("traced", recipes, is_traced=True)
        except BuildError:
            return None

    def _first_that_builds(
        self, name: str, recipes: list[Recipe], *, is_traced: bool
    ) -> Executable:
        errors = {}
        for recipe in recipes:
            try:
                return self._build(name, recipe, [], is_traced=is_traced)
            except BuildError as error:
                errors[recipe] = error
                self._require_header(error)
                if names := windows_names.blamed_in(error) - recipe.names:
                    again = [other._replace(names=other.names | names) for other in recipes]
                    return self._first_that_builds(name, again, is_traced=is_traced)
                # In C that is allowed, so a C program has some other error.
                is_cpp = recipes[0].language == "C++"
                if is_cpp and _ONLY_CLANG in error.first and not recipe.needs_clang:
                    for_clang = recipe._replace(needs_clang=True)
                    return self._first_that_builds(name, [for_clang], is_traced=is_traced)
        for failure in errors.values():
            missing.require_definitions(failure, self.source)
        # The recipe with the fewest errors is the nearest to the author's compiler.
        nearest = min(errors, key=lambda recipe: _size_of(errors[recipe]))
        if "windows.h" in map(str.lower, self._included) and os.name != "nt" and not is_traced:
            missing.require_windows_names(errors[nearest])
        if not is_traced:  # the errors of a traced copy are never shown
            errors[nearest].compiler = compilers.name_of(nearest.compiler(), nearest.language)
        raise errors[nearest]

    def _require_header(self, error: BuildError) -> None:
        if found := _NO_HEADER.search(error.first):
            self._require_working_compiler()  # one that is not may find no header at all
            raise CannotRunError(
                _(
                    "The program includes {name}, which is neither with it nor installed here. Add "
                    "it, or take out the code that needs it.",
                    name=quoted(found[1] or found[2]),
                ),
                error.lines[:1],
            )

    def _require_working_compiler(self) -> None:
        language = self._recipes[0].language
        compilers.require_working(compilers.compiler_for(language), language, self._context)

    def _build(
        self, name: str, recipe: Recipe, flags: list[str], *, is_traced: bool = False
    ) -> Executable:
        build = partial(self._compile, name, recipe, flags, is_traced)
        return self._files.build_copy(build, self._instrumented[0] if is_traced else None)

    def _compile(
        self,
        name: str,
        recipe: Recipe,
        flags: list[str],
        is_traced: bool,
        texts: dict[str, str],
        is_seeded: bool,
    ) -> Executable:
        compiler = recipe.compiler()
        compilers.prepare(compiler, recipe.language, self._context)
        folder, own = self._folder / name, self._folder / "include"
        workspace.write_out({copy: texts[file] for copy, file in self._copies.items()}, folder)
        headers, helpers = ["tromino_course.h"], []
        if is_seeded:
            headers.append("tromino_seeds.h")
            helpers.append("tromino_seeds.c")
        if recipe.names:
            headers.append("tromino_names.h")
            workspace.write_out({headers[-1]: windows_names.header_for(recipe.names)}, own)
        if recipe.adds_headers:
            headers.append("tromino_usual.h")
        if is_traced:
            headers.append("tromino_trace.h")
            helpers.append("tromino_trace.c")
        folders = dict.fromkeys(posixpath.dirname(f"./{copy}") for copy in self._copies)
        program = folder / f"{name}.exe"
        command = [
            *(*compiler.command, *compiler.flags, f"-std={recipe.standard}", *flags),
            # Clang knows `index` even with no header.
            *(f"-fno-builtin-{word}" for word in sorted(recipe.names)),
            *(word for within in folders for word in ("-iquote", within)),
            *("-idirafter", str(own)),
            *(word for header in headers for word in ("-include", str(own / header))),
            *("-o", str(program), "-x", recipe.language.lower(), *self._compiled_files),
            *(str(own / helper) for helper in helpers),
            "-lm",
        ]
        context = self._context._replace(folder=folder, needs=compiler.build_needs.reading(own))
        workspace.compile_with(command, context, self.source, self._copies)
        program.chmod(0o700)  # which a confined linker cannot do
        return Executable(str(program), recipe, compiler.run_needs.reading(program))

    @property
    def _compiled_files(self) -> list[str]:
        others = [
            copy
            for copy in self._copies
            if suffix_of(copy) not in HEADERS and posixpath.basename(copy) not in self._included
        ]
        return [f"./{copy}" for copy in dict.fromkeys([in_ascii(self.source.start), *others])]


def _size_of(error: BuildError) -> int:
    return str(error).count("error:") or len(str(error))
