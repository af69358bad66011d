"""A stub for a library that would open a window, or that is not installed.

Every use of it works, and does nothing. It notes that it was called, since the program may then
have shown something that tromino cannot see, or have got a value that the library would not give.
"""

import builtins
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

DRAWING = {
    *("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "cv2", "PIL"),
    *("turtle", "tkinter", "pygame"),
}
STUBS_FILE = ".tromino-stub"  # in which a process names the last stub that it called
_import = builtins.__import__


class StubFinder:
    """An import hook, which gives a stub for each drawing library."""

    def __init__(self, star_names: set[str], on_call: Callable[[str], object]) -> None:
        """`star_names` are those that the program may expect from a star import."""
        self.stubbed = set(DRAWING)
        self._star_names = star_names - vars(builtins).keys()
        self._on_call = on_call

    def import_(self, name: str, globals: Any = None, *more: Any, **options: Any) -> ModuleType:
        module = _import(name, globals, *more, **options)
        if isinstance(module, Stub):  # a star takes from it what no other star has given
            vars(module)["__all__"] = sorted(self._star_names - (globals or {}).keys())
        return module

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        is_stubbed = name.partition(".")[0] in self.stubbed
        return ModuleSpec(name, self) if is_stubbed else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Stub(spec.name, self._on_call)

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, since a stub has no code."""


class Stub(ModuleType):
    __path__ = ()  # type: ignore[assignment]

    def __init__(self, library: str, on_call: Callable[[str], object]) -> None:
        super().__init__(library)
        self._on_call = on_call  # is told the name of the library
        vars(self)["__init__"] = _nothing  # as in: Canvas.__init__(self, width=9)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Stub(self.__name__, self._on_call)

    def __call__(self, *args: object, **_options: object) -> object:
        self._on_call(self.__name__.partition(".")[0])
        if len(args) == 1 and isinstance(args[0], FunctionType):
            return args[0]  # it is a decorator
        return Stub(self.__name__, self._on_call)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        """Return what a class inherits from it, as `class App(Tk)` does."""
        members = {"__init__": _nothing, "__getattr__": lambda _own, name: self.__getattr__(name)}
        return (type(self.__name__, (), members),)

    def __iter__(self) -> Iterator["Stub"]:
        return iter((self, self))  # as in: figure, axes = subplots()

    def __add__(self, other: object) -> object:
        return other if isinstance(other, str) else self  # as in: RED + text

    def __str__(self) -> str:
        return ""

    def __format__(self, _form: str) -> str:
        return ""

    def __int__(self) -> int:
        return 1

    def __float__(self) -> float:
        return 1.0

    def __exit__(self, *_error: object) -> None:
        pass

    def _itself(self, *_others: object) -> "Stub":
        return self

    __radd__ = __add__
    __getitem__ = __setitem__ = __enter__ = __neg__ = __or__ = _itself
    __sub__ = __mul__ = __truediv__ = __floordiv__ = _itself
    __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = _itself


def _nothing(*_args: object, **_options: object) -> None:
    pass
