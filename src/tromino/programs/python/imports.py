"""What a Python program gets when it imports: its own files, and stubs that do nothing.

A stub takes the place of each library that would open a window, and of each that is not
installed. Such a library is seldom part of the recursion.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from tromino.programs.python.stubs import StubFinder
from tromino.programs.sources import Source


class Importer(StubFinder):
    """An import hook, for one run."""

    def __init__(
        self, source: Source, run_file: Callable[[str, ModuleType], None], star_names: set[str]
    ) -> None:
        self._files, self._run_file = source.files, run_file
        folder, slash, _name = source.start.rpartition("/")
        self._folders = list(dict.fromkeys([folder + slash, ""]))
        self.called_stubs: dict[str, None] = {}
        self.missing: list[str] = []
        super().__init__(star_names, self.called_stubs.setdefault)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """A file of its own, such as `tromino.py`, hides a module that is loaded already."""
        hidden = self._take_out()
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._take_out()
            sys.modules.update(hidden)

    def _take_out(self) -> dict[str, ModuleType]:
        own = {
            name.removeprefix(folder).partition("/")[0].removesuffix(".py")
            for name in self._files
            for folder in self._folders
            if len(self._files) > 1
        }
        tops = (own | self.stubbed) & sys.modules.keys()
        names = [name for name in sys.modules if name.partition(".")[0] in tops] if tops else []
        return {name: sys.modules.pop(name) for name in names}

    def import_(self, name: str, *more: Any, **options: Any) -> ModuleType:
        """Do the program's own `import`. Only that may be given a stub for what is missing."""
        try:
            return super().import_(name, *more, **options)
        except ModuleNotFoundError as error:
            if error.name != name.partition(".")[0]:
                raise
            self.missing.append(error.name)
            self.stubbed.add(error.name)
            return super().import_(name, *more, **options)

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        for path in (folder + name.replace(".", "/") for folder in self._folders):
            if f"{path}.py" in self._files and len(self._files) > 1:
                return ModuleSpec(name, self, origin=f"{path}.py")  # type: ignore[arg-type]
            if any(file.startswith(f"{path}/") for file in self._files):
                return ModuleSpec(name, self, origin=f"{path}/__init__.py", is_package=True)  # type: ignore[arg-type]
        return super().find_spec(name)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ModuleType(spec.name) if spec.origin else super().create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.origin in self._files:
            self._run_file(module.__spec__.origin, module)
