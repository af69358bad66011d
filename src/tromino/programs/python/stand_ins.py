"""A stand-in for a library that would open a window, or that is not installed.

Every use of it works, and nearly all do nothing. A window is used as a person would use it: its
fields are filled in from the input, and then its buttons are pressed.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FunctionType, MethodType, ModuleType
from typing import Any

_FIELDS = {"Entry": str, "StringVar": str, "Spinbox": str, "Combobox": str, "IntVar": int}
_QUESTIONS = {"askinteger": int, "askstring": str, "textinput": str, "numinput": float}
WAYS_TO_ASK = {*_FIELDS, *_QUESTIONS}


class Window:
    """What all the stand-ins of one run share."""

    def __init__(self) -> None:
        self.buttons: list[Callable[[], object]] = []
        self._words: list[str] = []

    def typed(self) -> str:
        self._words = self._words or sys.stdin.readline().split()
        if not self._words:
            raise EOFError
        return self._words.pop(0)

    def press_buttons(self) -> None:
        while self.buttons:
            with suppress(SystemExit):  # the button to quit may come first
                self.buttons.pop(0)()


class Anything(ModuleType):
    __path__ = ()  # type: ignore[assignment]

    def __init__(self, name: str, window: Window) -> None:
        super().__init__(name)
        self._window, self._typed = window, ""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "get" and self.__name__ in _FIELDS:
            return self._get
        return Anything(name, self._window)

    def _get(self) -> object:
        self._typed = self._typed or self._window.typed()
        return _FIELDS[self.__name__](self._typed)

    def __call__(self, *args: object, **options: object) -> object:
        if len(args) == 1 and isinstance(args[0], FunctionType):
            return args[0]  # it is a decorator
        if self.__name__ in _QUESTIONS:
            return _QUESTIONS[self.__name__](self._window.typed())
        if self.__name__ == "mainloop":
            self._window.press_buttons()
        if isinstance(command := options.get("command"), FunctionType | MethodType):
            self._window.buttons.append(command)
        return Anything(self.__name__, self._window)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        """What a class inherits from it, as `class App(Tk)` does."""
        members = {
            "__init__": lambda *_args, **_options: None,
            "__getattr__": lambda _own, name: self.__getattr__(name),
        }
        return (type(self.__name__, (), members),)

    def __iter__(self) -> Iterator["Anything"]:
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

    def _itself(self, *_others: object) -> "Anything":
        return self

    __radd__ = __add__
    __getitem__ = __setitem__ = __enter__ = __neg__ = __or__ = _itself
    __sub__ = __mul__ = __truediv__ = __floordiv__ = _itself
    __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = _itself
