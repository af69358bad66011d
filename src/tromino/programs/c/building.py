"""Building a C or C++ program in whichever way a course's compiler would have taken it.

No one standard takes every program: `using namespace std` with a global `size` needs an old one,
and newer syntax a new one. So a few *recipes* are tried in turn, and each names its standard.
"""

import os
import posixpath
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

from tromino.language import _, quoted
from tromino.programs import events, switching, tree_listing
from tromino.programs.ascii_names import in_ascii
from tromino.programs.c import missing, syntax, windows_names
from tromino.programs.c.builds import Build, Executable, Recipe
from tromino.programs.c.instrumenting import SWITCH, Files
from tromino.programs.diagnostics import with_lines
from tromino.programs.listings import Listing
from tromino.programs.program import BuildError, CannotRunError, Edit, Program
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import HEADERS, Source, suffix_of
from tromino.programs.traces import Trace

_ONLY_CLANG = "use of parameter outside function body"  # as in: void f(int n, int a[n][n])
# GCC only warns if a `void` function is called before it is declared. These are Clang's words.
_CALLED_EARLY = re.compile(
    r"conflicting types for '(\w+)'\n.*\bvoid\s+\1\b.*\n.*\n.*previous implicit declaration"
)
# Windows says the second of a name that its code page cannot read.
_NOT_OPENED = "No such file or directory|Invalid argument"
_NO_HEADER = re.compile(rf"^(?:(\S+): (?:{_NOT_OPENED})|'(\S+)' file not found)")
_C_RECIPES = [Recipe("C", "gnu11"), Recipe("C", "gnu11", adds_headers=True)]
_CPP_RECIPES = [
    Recipe("C++", "gnu++17"),
    Recipe("C++", "gnu++14", adds_headers=True),
    Recipe("C++", "gnu++2a", adds_headers=True),
]


class CProgram(ABC):
    """Do all but compile and run, which a computer and a browser each do in their own way."""

    can_grow = False
    runs_at_once: bool

    def __init__(self, source: Source, recipe: Recipe | None = None) -> None:
        """Try each recipe that may suit the source, unless one is given."""
        self.source = source
        self._given_recipe = recipe
        # Cases run in threads, and from Python 3.12 on, `cached_property` has no lock of its own.
        self._building = threading.Lock()
        self._files = Files(source)
        self.outline = self._files.outline
        self.copies = {in_ascii(name): name for name in source.files}
        self._included = {
            posixpath.basename(name.strip('"<>'))
            for file in source.files
            for name in self._files.includes(file).values()
        }

    @abstractmethod
    def compile(self, build: Build) -> Executable:
        """Compile and link it. Raise BuildError or CannotRunError if that fails."""

    @abstractmethod
    def another(self, source: Source, recipe: Recipe) -> "CProgram":
        """Load another program, for the same compiler."""

    @abstractmethod
    def compiler_name(self, recipe: Recipe) -> str:
        """Name the compiler, with its version."""

    @abstractmethod
    def require_working_compiler(self, language: str) -> None:
        """Raise LackingError if the compiler would fail on any program."""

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
                program = self._build("checked", self._traced.recipe, is_traced=True)
                run = self._traces(program, feed, full=False)[0].run
            else:
                recipe = (self._traced or self._plain).recipe
                run = self._run(self._build("checked", recipe), feed)
        except BuildError:
            return None
        return run if run.ending == "crashed" and run.lines and run.stderr else None

    @cached_property
    def listing(self) -> Listing:
        return tree_listing.listing(self._files, syntax.SPELLING)

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        return switching.with_edits(self, edits, SWITCH, self._switched)

    def changed(self, source: Source) -> "CProgram":
        return self.another(source, (self._traced or self._plain).recipe)

    def tracing(self, strides: dict[str, str]) -> switching.Tracing:
        """Builds now. The strides are from before the edits, since an edited index hides one."""
        self._files.strides = strides
        program = self._build("traced", self._recipes[0], is_traced=True)
        return lambda feed, full: self._traces(program, feed, full=full)

    def _switched(self, source: Source) -> switching.Tracing:
        return self.changed(source).tracing(self._files.strides)

    def _run(self, program: Executable, feed: Feed) -> Run:
        run, _events = program.run(feed, None)
        return with_lines(run, self.source, self.copies)

    def _traces(self, program: Executable, feed: Feed, *, full: bool) -> list[Trace]:
        sites = self._instrumented[1]
        run, recorded = program.run(feed, events.orders(feed, sites, full=full))
        run = with_lines(run, self.source, self.copies)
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
            self.require_working_compiler(self._recipes[0].language)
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
                return self._build(name, recipe, is_traced=is_traced)
            except BuildError as error:
                errors[recipe] = error
                self._require_header(error)
                if names := windows_names.blamed_in(error) - recipe.names:
                    again = [other._replace(names=other.names | names) for other in recipes]
                    return self._first_that_builds(name, again, is_traced=is_traced)
                if late := set(_CALLED_EARLY.findall(str(error))) - recipe.undeclared:
                    again = [one._replace(undeclared=one.undeclared | late) for one in recipes]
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
        failure = errors[nearest]
        if "windows.h" in map(str.lower, self._included) and os.name != "nt" and not is_traced:
            missing.require_windows_names(failure)
        if not is_traced:  # the errors of a traced copy are never shown
            failure.compiler = self.compiler_name(nearest)
            failure.lines = failure.lines or missing.lines_of_undefined(failure, self.source)
        raise failure

    def _require_header(self, error: BuildError) -> None:
        if found := _NO_HEADER.search(error.first):
            # A compiler that does not work may find no header at all.
            self.require_working_compiler(self._recipes[0].language)
            raise CannotRunError(
                _(
                    "The program includes {name}, which is neither with it nor installed here. Add "
                    "it, or take out the code that needs it.",
                    name=quoted(found[1] or found[2]),
                ),
                error.lines[:1],
            )

    def _build(self, name: str, recipe: Recipe, *, is_traced: bool = False) -> Executable:
        def build(texts: dict[str, str], is_seeded: bool) -> Executable:
            copied = {copy: texts[file] for copy, file in self.copies.items()}
            used = {"tromino_seeds": is_seeded, "tromino_trace": is_traced}
            helpers = [helper for helper, is_used in used.items() if is_used]
            return self.compile(Build(name, recipe, copied, self._compiled_files, helpers))

        return self._files.build_copy(build, self._instrumented[0] if is_traced else None)

    @property
    def _compiled_files(self) -> list[str]:
        others = [
            copy
            for copy in self.copies
            if suffix_of(copy) not in HEADERS and posixpath.basename(copy) not in self._included
        ]
        return [f"./{copy}" for copy in dict.fromkeys([in_ascii(self.source.start), *others])]


def _size_of(error: BuildError) -> int:
    return str(error).count("error:") or len(str(error))
