"""What can be told of a program without running it, in no language.

The recursion is found in the graph of calls. It is a function that reaches itself and *branches*,
with several such calls or one in a loop. That leaves out helpers such as a recursive power.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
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


class Outline(NamedTuple):
    recursions: list[Function]  # a run traces the one that it calls first
    entries: list[Function]  # that nothing calls, and that reach a recursion or are one
    reads_input: bool
    reads_args: bool
    words: list[str]  # that a menu may wait for
    has_recursion: bool  # of any kind, even one that cannot be traced
    flags: tuple[str, ...] = ()  # of its command line


def outline_of(
    functions: list[Function],
    start: Function,
    *,
    texts: list[str],
    reads_input: bool,
    reads_args: bool,
) -> Outline:
    """`start` stands for the code outside all functions; `texts` are its string literals."""
    reach = {function: _reached(function, functions) for function in functions}
    cyclic = [f for f in functions if f in reach[f] and f.name != "main"]
    recursive = [f for f in cyclic if f.parameters and f.can_be_traced]
    branching = [f for f in recursive if _branches(f, functions, reach)]
    recursions = branching or recursive
    used = {
        callee
        for caller in [start, *functions]
        for _use, callee in _callees(caller, functions)
        if callee is not caller
    }
    entries = [
        function
        for function in functions
        if function not in used and function.name != "main" and function.can_be_traced
        if reach[function] & set(recursions)
    ]
    words = [text for text in texts if text.isalnum() and len(text) <= _LONGEST_WORD]
    words = list(dict.fromkeys(words))[:_MOST_WORDS]
    has_recursion = bool(cyclic) or _recurs_by_a_name_passed_on(functions)
    return Outline(recursions, entries, reads_input, reads_args, words, has_recursion)


def _recurs_by_a_name_passed_on(functions: list[Function]) -> bool:
    """As `self(self, n)` does in a lambda, or a function that hands itself to a thread."""
    if any(use.name and use.name in use.arguments for f in functions for use in f.uses):
        return True
    wider = []
    for function in functions:
        passed_on = [Use(name, (), False) for use in function.uses for name in use.arguments]
        wider.append(replace(function, uses=[*function.uses, *passed_on]))
    return any(f in _reached(f, wider) for f in wider if f.name != "main")


def _callees(caller: Function, functions: list[Function]) -> Iterator[tuple[Use, Function]]:
    for use in caller.uses:
        named = [function for function in functions if function.name == use.name]
        overloads = [
            function for function in named if len(function.parameters) == len(use.arguments)
        ]
        yield from ((use, function) for function in overloads or named)


def _reached(start: Function, functions: list[Function]) -> set[Function]:
    found: set[Function] = set()
    waiting = [start]
    while waiting:
        new = {callee for _use, callee in _callees(waiting.pop(), functions)} - found
        found |= new
        waiting += new
    return found


def _branches(
    function: Function, functions: list[Function], reach: dict[Function, set[Function]]
) -> bool:
    back = [use for use, callee in _callees(function, functions) if function in reach[callee]]
    return len(back) > 1 or any(use.is_in_loop for use in back)
