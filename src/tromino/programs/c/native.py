"""Compile a C or C++ program with this computer's compiler, and run it as a process."""

from functools import partial

from tromino.programs import events, workspace
from tromino.programs.c import compilers
from tromino.programs.c.building import CProgram
from tromino.programs.c.builds import Build, Executable, Recipe
from tromino.programs.contexts import RunContext
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox.installations import Needs
from tromino.programs.sources import Source

_ADDRESS_CHECKS = [
    "-g",
    "-fsanitize=address,bounds,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
    "-DTROMINO_CHECKED",
]


class NativeProgram(CProgram):
    runs_at_once = True

    def __init__(self, source: Source, context: RunContext, recipe: Recipe | None = None) -> None:
        super().__init__(source, recipe)
        self._context = context

    @staticmethod
    def toolchain(language: str) -> str:
        return compilers.name_of(compilers.compiler_for(language), language)

    def close(self) -> None:
        """Do nothing, since no process outlives its run."""

    def another(self, source: Source, recipe: Recipe) -> "NativeProgram":
        return NativeProgram(source, workspace.within(self._context), recipe)

    def compiler_name(self, recipe: Recipe) -> str:
        return compilers.name_of(_compiler_for(recipe), recipe.language)

    def require_working_compiler(self, language: str) -> None:
        compilers.require_working(compilers.compiler_for(language), language, self._context)

    def compile(self, build: Build) -> Executable:
        recipe = build.recipe
        compiler = _compiler_for(recipe)
        compilers.prepare(compiler, recipe.language, self._context)
        folder = self._context.folder / build.name
        own = self._context.folder / f"{build.name}-include"
        workspace.write_out(build.texts, folder)
        workspace.write_out(build.own_files, own)
        headers = [*build.first_headers, *(f"{helper}.h" for helper in build.helpers)]
        program = folder / f"{build.name}.exe"
        command = [
            *(*compiler.command, *compiler.flags, *build.options(str(own))),
            *(_ADDRESS_CHECKS if build.name == "checked" else []),
            *(word for header in headers for word in ("-include", str(own / header))),
            *("-o", str(program), "-x", recipe.language.lower(), *build.compiled),
            *(str(own / f"{helper}.c") for helper in build.helpers),
            "-lm",
        ]
        context = self._context._replace(folder=folder, needs=compiler.build_needs.reading(own))
        workspace.compile_with(command, context, self.source, self.copies)
        program.chmod(0o700)  # which a confined linker cannot do
        needs = compiler.run_needs.reading(program)
        return Executable(recipe, partial(self._execute, str(program), needs))

    def _execute(
        self, path: str, needs: Needs, feed: Feed, orders: str | None
    ) -> tuple[Run, bytes]:
        with workspace.fresh(self._context.needing(needs), self.source) as own:
            if orders is None:
                return workspace.run_case([path], feed, own), b""
            workspace.write_out({events.ORDERS: orders, events.EVENTS: ""}, own.folder)
            run = workspace.run_case([path], feed, own)
            return run, workspace.read_left(own.folder / events.EVENTS, feed.most_written)


def _compiler_for(recipe: Recipe) -> compilers.Compiler:
    return compilers.compiler_for(recipe.language, needs_clang=recipe.needs_clang)
