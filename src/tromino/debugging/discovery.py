"""Finding out by experiment how a program takes its case.

A *form* is a convention with the fields {s}, {a} and {b}: it says where three numbers go, but not
what they mean. Each form is tried with a few numbers. The size of the board that comes back tells
whether {s} is a side or an exponent, and the place of its hole tells how {a} and {b} count.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy

from tromino.checking.answers import Expected, read_answer
from tromino.clock import Clock
from tromino.debugging.convention import Case, Convention
from tromino.debugging.outcomes import Runner
from tromino.errors import InputError
from tromino.model import rules
from tromino.model.piece import HOLE, UNCOVERED, Cell, cells_in
from tromino.programs.runs import Feed, Run, Sight, asks_for_more
from tromino.programs.sources import Source

# What {a} and {b} may mean, the most usual first.
COUNTINGS = [
    {"a": a, "b": b}
    for a, b in map(
        str.split,
        [
            "row col",
            "row1 col1",
            "col row",
            "col1 row1",
            "col1 up1",
            "col up",
            "up col",
            "up1 col1",
        ],
    )
]
_INPUTS = ["{s} {a} {b}", "{s}\n{a} {b}", "{s}\n{a}\n{b}", "{s}\n{a},{b}", "{s},{a},{b}"]
_RARER = ["{a} {b}\n{s}", "{a}\n{b}\n{s}", "{a} {b} {s}", "1\n{s}\n{a} {b}", "1\n{s} {a} {b}"]
HOLE_INPUTS = ["{a} {b}", "{a}\n{b}", "{a},{b}"]
_READS_INPUT = re.compile(r"\binput\s*\(|stdin|open\(0|scanf|\bcin\b|gets\(|System\.in")
_READS_ARGS = re.compile(
    r"argv\s*\[\s*[^\]\s]|\bargs\s*\[\s*[^\]\s]|sys\.argv|argparse|import argv"
)
_READ = re.compile(r"%l*[diu]|>>|next\w*\(|parseInt|ato[il]|sto[il]|strtol|\bfor\b|\bwhile\b")
_MOST_TIMEOUTS = 2


class Guess(NamedTuple):
    convention: Convention
    score: tuple[float, int]  # its evidence, then how far the program got
    passes: int = 0  # how many sides it was seen to tile
    perfect: bool = False
    sides: int = 0  # how many came out as asked

    @property
    def evidence(self) -> tuple[int, float]:
        """Faint signs of a hole must not outweigh the order of the forms, by likelihood."""
        return self.sides, self.score[0] * self.convention.sure


Peek = Callable[[Feed], Sight]
"""Looks into the memory of a program that printed no board."""


class Experiments:
    def __init__(self, runner: Runner, peek: Peek | None = None) -> None:
        self.runner, self._peek, self._timeouts = runner, peek, 0
        self.look = cache(self._look)

    def best(self, forms: Iterable[Convention]) -> Guess:
        guesses = []
        for form in forms:
            guesses.append(self.guess(form))
            if guesses[-1].perfect:
                break
        return max(guesses, key=lambda guess: (guess.perfect, *guess.evidence, guess.score[1]))

    def guess(self, form: Convention) -> Guess:
        """The meaning of a form's fields that best fits what the program does with them."""
        unit, first = self._unit(form)
        if unit is None:
            return Guess(replace(self._by_reading(form), sure=False), (0, first.progress))
        sides = [4, 8, 8, 2] if unit else [first.side] * 2
        pairs = [(1, 2), (2, 5), (6, 3), (1, 1)] if unit else [(1, 2), (3, 1)]
        probes = [
            (side, (min(a, side - 1), min(b, side - 1)))
            for side, (a, b) in zip(sides, pairs, strict=True)
        ]
        sights = [
            self._probe(form, Case(side, None).fields().get(unit, 0), pair, side)
            for side, pair in probes
        ]
        sized = [
            (side, pair, sight)
            for (side, pair), sight in zip(probes, sights, strict=True)
            if sight.side == side
        ]
        scores = [sum(_agreement(counting, *probe) for probe in sized) for counting in COUNTINGS]
        if unit and "a" in form.fields and not all(sight.valid for sight in sights):
            refused = self._refused_countings(form, unit)
            scores = [
                s * (c not in refused) - (c in refused)
                for s, c in zip(scores, COUNTINGS, strict=True)
            ]
        top = max(scores) if "a" in form.fields else 0
        convention = form.renamed({"s": unit, **COUNTINGS[scores.index(max(scores))]})
        right = [side for side, _pair, sight in sized if sight.valid]
        sure = "a" not in form.fields or (scores.count(top) == 1 and top >= (1 if right else 2))
        perfect = len(right) == len(probes) and (top >= len(probes) or "a" not in form.fields)
        sides_seen = len({side for side, _pair, _sight in sized})
        evidence = sides_seen + top + len(right) / 2
        convention = replace(convention, side=0 if unit else first.side, sure=sure)
        return Guess(
            convention,
            (evidence, sum(s.progress for s in sights)),
            len(set(right)),
            perfect,
            sides_seen,
        )

    def _refused_countings(self, form: Convention, unit: str) -> list[dict[str, str]]:
        """Those from 0, if the program asks again for the cell 0, 0 but takes 4, 4 on side 4."""
        size = Case(4, None).fields()[unit]
        low, high = (self._probe(form, size, (at, at), 4) for at in (0, 4))
        counts_from_one = low.asks_again and not low.side and not high.asks_again
        return [c for c in COUNTINGS if counts_from_one and not c["a"].endswith("1")]

    def _unit(self, form: Convention) -> tuple[str | None, Sight]:
        """Whether {s} is "side" or "k"; "" if the form has no size, and None if no board came."""
        first = self._probe(form, 4, (1, 2), 16)
        if "s" not in form.fields:
            return "" if first.side else None, first
        for size in 4, 2, 1:
            sight = first if size == 4 else self._probe(form, size, (1, 1), 4)
            if sight.side in (size, 2**size) and sight.side > 1:
                return "side" if sight.side == size else "k", first
        return None, first

    def _by_reading(self, form: Convention) -> Convention:
        """With nothing to see, go by the look of the source."""
        text = self.runner.source.all_text
        unit = "k" if re.search(r"1\s*<<\s*[a-zA-Z(]|2\s*\*\*|pow\(\s*2", text) else "side"
        return replace(
            form.renamed({"s": unit, **COUNTINGS[0]}), side=0 if "s" in form.fields else 8
        )

    def _probe(self, form: Convention, size: int, pair: Cell, side: int) -> Sight:
        if self._timeouts >= _MOST_TIMEOUTS:
            return Sight()
        return self.look(form.feed({"s": size, "a": pair[0], "b": pair[1]}, side))

    def _look(self, feed: Feed) -> Sight:
        run = self.runner.run(feed)
        self._timeouts += run.ending in ("timeout", "memory")
        return self._sight(feed, run)._replace(asks_again=asks_for_more(run))

    def _sight(self, feed: Feed, run: Run) -> Sight:
        seen = _printed(run) if run.ending != "endless-output" else Sight()
        if self._peek and not (seen.valid or len(seen.holes) == 1) and run.ending != "memory":
            inside = self._peek(feed)
            better = inside.side and (len(inside.holes) == 1 or not seen.side)
            return (
                inside
                if better and seen.side in (0, inside.side)
                else seen._replace(progress=inside.progress)
            )
        return seen


def input_forms(source: Source) -> list[Convention]:
    """The forms that go through standard input or arguments, if the source mentions them."""
    text, forms = source.all_text, []
    by_lines = source.language == "Python" or re.search(r"[lL]ine\s*\(|gets\(|split\(", text)
    inputs = [*_INPUTS, *_RARER] if by_lines else [_INPUTS[0], *_INPUTS[3:], *_RARER[2:4]]
    holes = HOLE_INPUTS if by_lines else HOLE_INPUTS[:1]
    reads = _reads(source)
    if _READS_INPUT.search(text):
        forms += [Convention(input=form) for form in (["{s}"] if reads == 1 else inputs)]
    if _READS_ARGS.search(text):
        flags = re.findall(r"""add_argument\(\s*["'](-[-\w]+)""", text)
        named = [
            " ".join(f"{flag} {{{name}}}" for flag, name in zip(flags, names, strict=False))
            for names in ("sab", "abs")
            if len(flags) > 2
        ]
        named += [f"{flags[0]} {{s}} {flags[1]} {{a}} {{b}}"] if len(flags) > 1 else []
        only_size = reads == 1 and not forms
        forms += [
            Convention(args=form)
            for form in (["{s}"] if only_size else [*named, _INPUTS[0], _RARER[2]])
        ]
    if reads == 2 and forms:
        forms += [Convention(input=form) for form in holes]
    return forms


def _reads(source: Source) -> int | None:
    """About how many numbers a C, C++ or Java program reads. It shows no sign if one is missing."""
    if source.language == "Python":
        return None
    reading = re.findall(
        r"scanf\w*\s*\(.*|\bcin\b.*|.*(?:next[A-Z]?\w*|parseInt|ato[il]|sto[il]|strtol)\s*\(.*",
        source.all_text,
    )
    count = sum(
        len(_READ.findall(line)) for line in reading if not re.search("(?i)rand|rnd|rng", line)
    )
    return (
        count
        if count != 1
        or not re.search(
            r"split|Tokenizer|\[i\]|int\s+\w+\(\)\s*(throws|\{\s*.*next)", "".join(reading)
        )
        else 3
    )


def _agreement(counting: dict[str, str], side: int, pair: Cell, sight: Sight) -> float:
    """1 if the hole is just where this counting puts it, less if it only may be, and else 0."""
    for hole in sight.holes:
        fields = Case(side, hole).fields()
        if (fields[counting["a"]], fields[counting["b"]]) == pair:
            return 1 / len(sight.holes)
    return 0


def _printed(run: Run) -> Sight:
    with suppress(InputError):
        text = run.stdout.decode() if run.stdout.isascii() else run.stdout
        grid = read_answer(text, Expected(tail=True), Clock()).grid
        side = 1 << round(float(numpy.log2(min(grid.shape[1], 2 * grid.shape[0]))))
        holes = cells_in(grid == HOLE) or cells_in(grid == UNCOVERED)
        if side == 2 and len(holes) == 1:
            return Sight(2, tuple(holes), valid=len(set(grid[grid != HOLE].tolist())) == 1)
        return Sight(side, tuple(holes), len(holes) == 1 and rules.is_tiling(grid))
    return Sight()
