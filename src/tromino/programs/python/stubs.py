"""A stub for a library that would open a window, or that is not installed.

Every use of it works, and does nothing. It notes that it was called, since the program may then
have shown something that tromino cannot see, or have got a value that the library would not give.
"""

from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any


class Stub(ModuleType):
    __path__ = ()  # type: ignore[assignment]

    def __init__(self, library: str, called: dict[str, None]) -> None:
        super().__init__(library)
        self._called = called  # the libraries, as an ordered set that all stubs of a run share
        vars(self)["__init__"] = _nothing  # as in: Canvas.__init__(self, width=9)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Stub(self.__name__, self._called)

    def __call__(self, *args: object, **_options: object) -> object:
        self._called[self.__name__.partition(".")[0]] = None
        if len(args) == 1 and isinstance(args[0], FunctionType):
            return args[0]  # it is a decorator
        return Stub(self.__name__, self._called)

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
