"""The usual ways in which programs take a size {s} and a hole {a}, {b}; the likeliest first.

Each is a *form*: a convention that says where those numbers go, but not yet what they mean.
"""

import itertools
from collections.abc import Iterator

from tromino.debugging.convention import Convention
from tromino.programs.outlines import Function, Outline

_WHOLE = ["{s} {a} {b}", "{s}\n{a} {b}", "{s}\n{a}\n{b}"]
_RARER = [
    *("{a} {b} {s}", "{a} {b}\n{s}", "{a}\n{b}\n{s}"),
    *("{s} {s}\n{a} {b}", "{s}\n{s}\n{a}\n{b}", "0\n0\n{a}\n{b}\n{s}"),
]
_PARTS = ["{s}", "{a} {b}", "{a}\n{b}"]
# These come last: C stops reading at a comma, and may then work long on a side that it never got.
_WITH_COMMAS = ["{s}\n{a},{b}", "{s},{a},{b}", "{a},{b}"]
_COUNTED = [f"1\n{form}" for form in _WHOLE]  # a count of cases, or the first choice of a menu
_MOST_ENTRIES = 6
_ONLY_ENTER = "\n" * 5
_ARGUMENTS = ["{s} {a} {b}", "{a} {b} {s}", "{s}", "{a} {b}"]
_CALLS = [
    *("", "{s}", "{a} {b}", "{s} {a} {b}", "{a} {b} {s}", "0 0 {s}", "{s} 0 0"),
    *("0 0 {a} {b} {s}", "0 0 {s} {a} {b}", "{s} 0 0 {a} {b}", "{s} {a} {b} 0 0"),
    *("{a} {b} 0 0 {s}", "{a} {b} {s} 0 0"),
]


def for_start(outline: Outline) -> Iterator[Convention]:
    """List the ways to start the program as its author does."""
    if outline.reads_input:
        for form in *_WHOLE, *_PARTS, *_COUNTED, *_RARER, *_WITH_COMMAS:
            yield Convention(input=form)
    if outline.reads_args:
        yield from (Convention(args=form) for form in [*_with_flags(outline.flags), *_ARGUMENTS])
    # A menu or a question waits for a word. The source says which there are.
    for word in dict.fromkeys(["1", *outline.words]):
        if outline.reads_input:
            yield from (Convention(input=f"{word}\n{form}") for form in [*_WHOLE, "{s}"])
            yield Convention(input=f"{{s}}\n{word}\n{{a}}\n{{b}}")
            yield Convention(input=f"{_WHOLE[-1]}\n{word}")
            yield Convention(input=f"{_COUNTED[-1]}\n{word}")
        if outline.reads_args:
            yield Convention(args=f"{word} {_WHOLE[0]}")
    yield Convention(input=_ONLY_ENTER if outline.reads_input else "")


def for_call(outline: Outline) -> Iterator[Convention]:
    """List the ways to call the functions of a program that never reaches its recursion."""
    for function in outline.entries[:_MOST_ENTRIES]:
        if function.owner in ("", function.name):
            yield from (Convention(call=call) for call in _calls_of(function))
            continue
        constructors = [found for found in outline.constructors if found.name == function.owner]
        for constructor in constructors or [Function(function.owner, [])]:
            pairs = itertools.product(_calls_of(constructor), _calls_of(function))
            yield from (Convention(call=f"{made} . {call}") for made, call in pairs)


def _calls_of(function: Function) -> list[str]:
    choices = (_arguments(function, form.split()) for form in _CALLS)
    return [" ".join([function.name, *words]) for words in choices if words is not None]


def _with_flags(flags: tuple[str, ...]) -> Iterator[str]:
    if len(flags) > 2:
        yield f"{flags[0]} {{s}} {flags[1]} {{a}} {flags[2]} {{b}}"
        yield f"{flags[0]} {{a}} {flags[1]} {{b}} {flags[2]} {{s}}"
    if len(flags) > 1:
        yield f"{flags[0]} {{s}} {flags[1]} {{a}} {{b}}"
    if flags:
        yield f"{flags[0]} {{s}}"


def _arguments(function: Function, numbers: list[str]) -> list[str] | None:
    """Return these numbers as its arguments, if it takes just so many."""
    needed = {"number": 1, "pair": 2}
    if "other" in function.parameters:
        return None
    if sum(needed.get(kind, 0) for kind in function.parameters) != len(numbers):
        return None
    left, words = iter(numbers), []
    for kind in function.parameters:
        if kind == "board":
            words.append("board:{s}:{a}:{b}")
        elif kind in needed:
            words.append(",".join(next(left) for _number in range(needed[kind])))
    return words
