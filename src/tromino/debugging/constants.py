"""Forms for a Python program that fixes its side or its hole in the source, or draws them."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from tromino.debugging.convention import Convention
from tromino.debugging.discovery import HOLE_INPUTS, Experiments, Guess, input_forms
from tromino.programs.python.syntax import Syntax, called
from tromino.programs.runs import Splice

_DRAWS = {"randint", "randrange", "choice", "sample", "integers", "random"}
_SIZE_NAME = re.compile(r"(?i)\b(\w*(size|side|dim|len|order|level|exp|power)\w*|[kmn]|크기)\b")
_MOST_GUESSES = 12

Splices = tuple[Splice, ...]


def discover(syntax: Syntax, experiments: Experiments) -> Convention:
    """Input and arguments if they are enough; else the size first, and then the hole with it."""
    forms = input_forms(experiments.runner.source)
    guesses = [experiments.best(forms)] if forms else []
    if guesses and guesses[0].convention.sure:
        return guesses[0].convention
    reads, args = any(form.input for form in forms), any(form.args for form in forms)
    given = [Convention(input=form) for form in HOLE_INPUTS * reads]
    drawn = Convention(splices=_draw_sites(syntax), draws="{a} {b}")
    as_it_is = experiments.guess(Convention())
    holes = [*given, *[drawn] * bool(drawn.splices)]
    holes += [
        Convention(splices=sites) for sites in itertools.islice(_hole_sites(syntax), _MOST_GUESSES)
    ]
    sizes = [*[Convention(input="{s}")] * reads, *[Convention(args="{s}")] * args]
    sizes += [
        Convention(splices=sites)
        for sites in _size_sites(syntax, as_it_is.convention.side * bool(as_it_is.score[0]))
    ]
    both = (_joined(size, hole) for size in sizes[:_MOST_GUESSES] for hole in holes)
    for tier in [form for form in both if form], holes, sizes:
        guess = _best_of(tier, experiments, as_it_is)
        if guess and guess.convention.sure:
            return max([*guesses, guess], key=lambda g: (g.perfect, g.score)).convention
        guesses += [guess] if guess else []
    if as_it_is.passes:  # it works, so none of those failures is its own
        return as_it_is.convention
    return max(guesses or [as_it_is], key=lambda guess: guess.score).convention


def _best_of(forms: list[Convention], experiments: Experiments, as_it_is: Guess) -> Guess | None:
    """An override that breaks a program which works has missed a constant that depends on it."""
    guesses = []
    for form in forms:
        guess = experiments.guess(form)
        if guess.perfect:
            return guess
        if not as_it_is.passes or guess.passes > ("s" in form.fields):
            guesses.append(guess)
    return max(guesses, key=lambda guess: guess.evidence, default=None)


def _joined(size: Convention, hole: Convention) -> Convention | None:
    """Both in one form, unless they claim the same constant or both need the input."""
    inside = [h for h in hole.splices if any(s.start <= h.start <= s.end for s in size.splices)]
    if (size.input and hole.input) or (inside and not hole.draws):
        return None
    splices = size.splices + tuple(splice for splice in hole.splices if splice not in inside)
    return replace(hole, input=size.input or hole.input, args=size.args, splices=splices)


def _draws(syntax: Syntax) -> list[ast.Call]:
    return [n for n in ast.walk(syntax.tree) if isinstance(n, ast.Call) and called(n) in _DRAWS]


def _draw_sites(syntax: Syntax) -> Splices:
    spans = [syntax.span(call.func) for call in _draws(syntax)]
    return tuple(
        s
        for start, end in spans
        for s in (Splice(start, start, "__draw__("), Splice(end, end, ")"))
    )


def _literals(syntax: Syntax) -> list[tuple[ast.Constant, int]]:
    """The whole numbers that could set up a case: assigned, passed or used as an index."""
    found = []
    for node in ast.walk(syntax.tree):
        if isinstance(node, ast.Constant) and type(node.value) is int:
            above = list(syntax.ancestors(node))
            if syntax.recursive not in above and not isinstance(
                above[0], ast.Compare | ast.UnaryOp
            ):
                found.append((node, node.value))
    return sorted(found, key=lambda item: syntax.span(item[0]))


def _size_sites(syntax: Syntax, side: int) -> Iterator[Splices]:
    """The sets of places that may hold the size, likeliest first. `side` is 0 if unknown."""

    def is_named(node: ast.expr) -> bool:
        statement = syntax.statement_at(node.lineno)
        return isinstance(statement, ast.Assign) and bool(
            _SIZE_NAME.search(syntax.code(statement.targets[0]))
        )

    literals = [
        (node, value)
        for node, value in _literals(syntax)
        if side == 0 or side in (value, 2 ** min(value, 20))
    ]
    literals = [
        (node, value)
        for node, value in literals
        if 1 < value <= 10 or (value > 1 and value.bit_count() == 1)
    ]
    groups: list[list[ast.expr]] = [[call] for call in _draws(syntax) if is_named(call)]
    for node, value in sorted(literals, key=lambda item: not is_named(item[0])):
        groups += [[node], [other for other, same in literals if same == value]]
    spans = (tuple(Splice(*syntax.span(node), "{s}") for node in group) for group in groups)
    return iter(dict.fromkeys(spans))


def _hole_sites(syntax: Syntax) -> Iterator[Splices]:
    """Two numbers side by side, perhaps written in several places; the last in the file first."""
    plain = [
        (n, v)
        for n, v in _literals(syntax)
        if isinstance(
            syntax.parent[n],
            ast.Assign
            | ast.Call
            | ast.Tuple
            | ast.List
            | ast.Subscript
            | ast.keyword
            | ast.arguments,
        )
    ]
    pairs = [(a, b) for a, b in itertools.pairwise(plain) if b[0].lineno - a[0].lineno <= 1]
    pairs.sort(
        key=lambda pair: (
            not (pair[0][1] or pair[1][1]),
            not _names_a_hole(syntax, pair[0][0]),
            -pair[0][0].lineno,
        )
    )
    groups = []
    for pair in pairs:
        same = [p for p in pairs if (p[0][1], p[1][1]) == (pair[0][1], pair[1][1])]
        groups += [same, [pair], *([pair, other] for other in same[:4] if other is not pair)]
    sites = (
        tuple(
            sorted(
                Splice(*syntax.span(node), name)
                for pair in group
                for (node, _value), name in zip(pair, ("{a}", "{b}"), strict=True)
            )
        )
        for group in groups
    )
    return (s for s in dict.fromkeys(sites) if len({splice.start for splice in s}) == len(s))


def _names_a_hole(syntax: Syntax, node: ast.expr) -> bool:
    line = syntax.text.split("\n")[node.lineno - 1]
    return bool(
        re.search(r"(?i)hole|miss|defect|special|empty|block|구멍|= *-1|\b[hmd]?_?[xr]\b|row", line)
    )
