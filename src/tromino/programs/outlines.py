"""What can be told of a program without running it, in no language.

Recursions are found in the graph of calls. A function *branches* if it reaches itself by several
calls, or by one in a loop. Where some do, the recursions that neither branch nor reach one that
does are helpers, such as a recursive power, and are not traced.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["number", "pair", "board", "optional", "other"]
_MOST_WORDS, _LONGEST_WORD = 6, 12


class Use(NamedTuple):
    """A call, as it stands in the source."""

    name: str
    arguments: tuple[str, ...]  # the name of each, which may be a function's; "" for another term
    is_in_loop: bool


@dataclass(eq=False)
class Function:
    name: str
    parameters: list[Kind]
    uses: list[Use] = field(default_factory=list)
    can_be_traced: bool = True
    parameter_names: tuple[str, ...] = ()  # a call by one of these is of a function passed in
    owner: str = ""  # its class; a constructor has the name of its class

    @property
    def calls_itself(self) -> bool:
        """Return True if it calls itself directly, and not only through another function."""
        return any(use.name == self.name for use in self.uses)


_Calls = dict[Function, list[tuple[Use, Function]]]
"""The calls that each function makes, with the functions that they may reach."""


class Outline(NamedTuple):
    recursions: list[Function]  # that are traced
    entries: list[Function]  # that reach a recursion or are one; first those that nothing calls
    constructors: list[Function]
    reads_input: bool
    reads_args: bool
    words: list[str]  # that a menu may wait for
    has_recursion: bool  # of any kind, even one that cannot be traced
    functions: list[Function]
    untraced_recursions: list[str]  # the names of the others, such as helpers and generators
    flags: tuple[str, ...] = ()  # of its command line
    draws: bool = False  # it may show its pieces in a window, or in the console's colours

    @property
    def callable_names(self) -> list[str]:
        """List the functions that may be called for a program that does not call them itself."""
        return [f.name for f in (*self.entries, *self.recursions, *self.constructors)]

    def also_tracing(self, name: str) -> "Outline":
        """Count the functions of this name, if there are any, as recursions."""
        more = [function for function in self.functions if function.name == name]
        return self._replace(recursions=[*self.recursions, *more])


def outline_of(
    functions: list[Function],
    start: Function,
    *,
    texts: list[str],
    reads_input: bool,
    reads_args: bool,
) -> Outline:
    """Make an outline. `start` is the code outside all functions; `texts` are its strings."""
    passed_on = {name for f in [start, *functions] for use in f.uses for name in use.arguments}
    for function in functions:
        function.uses += list(_uses_of_parameters(function, passed_on))
    calls = _calls_by_caller(functions, start)
    reach = {function: _reached(function, calls) for function in functions}
    cyclic = [f for f in functions if f in reach[f] and f.name != "main"]
    recursive = [f for f in cyclic if f.parameters and f.can_be_traced]
    branching = {f for f in recursive if _branches(f, calls, reach)}
    recursions = [f for f in recursive if reach[f] & branching] or recursive
    used = {callee for caller in calls for _use, callee in calls[caller] if callee is not caller}
    entries = [
        function
        for function in functions
        if function.name != "main" and function.can_be_traced and reach[function] & set(recursions)
    ]
    words = [text for text in texts if text.isalnum() and len(text) <= _LONGEST_WORD]
    of_any_kind = [f for f in functions if f in cyclic or _passes_itself(f)]
    return Outline(
        recursions,
        sorted(entries, key=lambda function: (function in used, function in recursions)),
        [function for function in functions if function.name == function.owner],
        reads_input,
        reads_args,
        list(dict.fromkeys(words))[:_MOST_WORDS],
        has_recursion=bool(of_any_kind),
        functions=functions,
        untraced_recursions=list(dict.fromkeys(f.name for f in of_any_kind if f not in recursions)),
    )


def _uses_of_parameters(function: Function, passed_on: set[str]) -> Iterator[Use]:
    """Take a call of a parameter, such as `self(self, n)`, for a call of all that is passed on."""
    for use in function.uses:
        if use.name in function.parameter_names:
            yield from (use._replace(name=name) for name in sorted(passed_on - {""}))


def _passes_itself(function: Function) -> bool:
    """Return True if it hands itself to other code, such as a thread, which may call it."""
    return any(function.name in use.arguments for use in function.uses)


def _calls_by_caller(functions: list[Function], start: Function) -> _Calls:
    by_name = defaultdict(list)
    for function in functions:
        by_name[function.name].append(function)

    def callees(use: Use) -> list[Function]:
        named = by_name[use.name]
        return [one for one in named if len(one.parameters) == len(use.arguments)] or named

    return {
        caller: [(use, callee) for use in caller.uses for callee in callees(use)]
        for caller in [start, *functions]
    }


def _reached(start: Function, calls: _Calls) -> set[Function]:
    found: set[Function] = set()
    waiting = [start]
    while waiting:
        new = {callee for _use, callee in calls[waiting.pop()]} - found
        found |= new
        waiting += new
    return found


def _branches(function: Function, calls: _Calls, reach: dict[Function, set[Function]]) -> bool:
    back = [use for use, callee in calls[function] if function in reach[callee]]
    return len(back) > 1 or any(use.is_in_loop for use in back)
