"""How a program takes its case, and the cases that every program gets."""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges.catalogue import judge_named
from tromino.judges.tasks import holes_to_try
from tromino.language import N_, _, quoted
from tromino.model.piece import Cell
from tromino.programs.runs import Feed, Splice

_FIELD = re.compile(r"\{([^{}]*)\}")
_FIELDS = {
    "side": N_("the side"),
    "k": N_("the exponent k of the side 2^k"),
    "row": N_("the row from 0"),
    "col": N_("the column from 0"),
    "row1": N_("the row from 1"),
    "col1": N_("the column from 1"),
    "up": N_("the row from 0 at the bottom"),
    "up1": N_("the row from 1 at the bottom"),
}
_SIZES, _ROWS, _COLS = {"side", "k"}, {"row", "row1", "up", "up1"}, {"col", "col1"}


class Case(NamedTuple):
    side: int
    hole: Cell | None  # None where the program chooses its own

    def fields(self) -> dict[str, int]:
        row, col = self.hole or (0, 0)
        size = {"side": self.side, "k": self.side.bit_length() - 1}
        from_zero = {"row": row, "col": col, "up": self.side - 1 - row}
        return size | from_zero | {f"{name}1": value + 1 for name, value in from_zero.items()}


class Trial(NamedTuple):
    case: Case
    feed: Feed


@dataclass(frozen=True)
class Convention:
    """Templates with fields such as {side}, for each way in which a case can reach a program."""

    input: str = ""
    args: str = ""
    splices: tuple[Splice, ...] = ()
    draws: str = ""
    side: int = 0  # the only side that it tiles, if it cannot be given one
    judge: str | None = None
    stated: bool = False  # by the user, and not found by experiment
    sure: bool = True  # the experiments showed where the hole goes

    @property
    def fields(self) -> list[str]:
        texts = [self.args, self.input, *(splice.text for splice in self.splices), self.draws]
        return list(dict.fromkeys(_FIELD.findall(" ".join(texts))))

    @property
    def takes_hole(self) -> bool:
        return bool(self.judge or _ROWS.intersection(self.fields))

    def renamed(self, names: dict[str, str]) -> "Convention":
        return self._filled({old: "{" + new + "}" for old, new in names.items()})

    def feed(self, values: dict[str, int], side: int) -> Feed:
        done = self._filled({name: str(value) for name, value in values.items()})
        stdin = done.input + "\n" * (bool(done.input) and not done.input.endswith("\n"))
        draws = tuple(map(int, done.draws.split()))
        return Feed(side, stdin, tuple(done.args.split()), done.splices, draws)

    def trial(self, case: Case) -> Trial:
        return Trial(case, self.feed(case.fields(), case.side))

    def trials(self, most_side: int) -> list[Trial]:
        """Every hole to side 8, then a few holes on each larger side. Always the same ones."""
        if self.judge:
            return _trials_of_judge(self.judge, most_side)
        most_k = (self.side or most_side).bit_length() - 1
        cases = [Case(2**k, hole) for k, hole in holes_to_try(most_k, Random(0))]
        if self.side:
            cases = [case for case in cases if case.side == self.side] or [Case(self.side, None)]
        if not self.takes_hole:
            cases = list(dict.fromkeys(Case(case.side, None) for case in cases))
        if not self.sure:  # if it counts from 1 after all, a 0 is unfair: try those last
            cases.sort(key=lambda case: (case.side, 0 in (case.hole or ())))
        return list(map(self.trial, cases))

    def _filled(self, texts: dict[str, str]) -> "Convention":
        def fill(template: str) -> str:
            return _FIELD.sub(lambda field: texts.get(field[1], field[0]), template)

        splices = tuple(splice._replace(text=fill(splice.text)) for splice in self.splices)
        return replace(
            self,
            input=fill(self.input),
            args=fill(self.args),
            splices=splices,
            draws=fill(self.draws),
        )

    def __str__(self) -> str:
        if self.judge:
            return _("It is held to the format and the rules of {judge}.", judge=self.judge)
        ways = [
            (N_("It reads {what} from its input, as {form}."), self.input),
            (N_("It takes {what} as arguments, as {form}."), self.args),
            (
                N_("Its source sets {what}; that was overridden in memory."),
                " ".join(s.text for s in self.splices),
            ),
            (N_("It draws its hole at random; that was overridden in memory."), self.draws),
        ]
        said = [
            _(words, what=", ".join(_(_FIELDS[name]) for name in names), form=_spelt(template))
            for words, template in ways
            if (names := dict.fromkeys(_FIELD.findall(template)))
        ]
        return " ".join(said) or _("No way was found to give it a case.")


def stated(input: str | None, args: str | None, judge: str | None) -> Convention | None:
    """The convention that the user gave, checked; or None if it is to be discovered."""
    if judge is not None:
        if input is not None or args is not None:
            raise InputError(_("A judge has its own format: give a judge or a template, not both."))
        judge_named(judge)
        return Convention(judge=judge.lower(), stated=True)
    if input is None and args is None:
        return None
    convention = Convention(_checked(input), _checked(args), stated=True)
    fields = set(convention.fields)
    if not fields & _SIZES or bool(fields & _ROWS) != bool(fields & _COLS):
        example = '"{side} {row} {col}"'
        raise InputError(
            _(
                "A template names the size, and a row with a column, as in {example}.",
                example=example,
            )
        )
    return convention


def _checked(template: object) -> str:
    if not isinstance(template, str | None):
        raise InputError(_("A template is text, not {x}.", x=quoted(template)))
    text = (template or "").replace("\\n", "\n")
    wrong = [f"{{{name}}}" for name in _FIELD.findall(text) if name not in _FIELDS]
    if wrong := wrong or re.findall(r"[{}\0\ud800-\udfff]", _FIELD.sub("", text)):
        known = " ".join(f"{{{name}}}" for name in _FIELDS)
        raise InputError(
            _(
                "The template has {x}, which is no field: use {known}.",
                x=quoted(wrong[0]),
                known=known,
            )
        )
    return text


def _spelt(template: str) -> str:
    return '"' + quoted(template, 200)[1:-1] + '"'


def _trials_of_judge(name: str, most_side: int) -> list[Trial]:
    judge, trials = judge_named(name), []
    for task in judge.cases().values():
        first, *others = judge.boards(task)
        case = Case(first.rows, first.holes[0] if first.hole_count == 1 else None)
        cells = sum(board.rows * board.cols for board in [first, *others])
        if case.side <= most_side:
            trials.append(Trial(case, Feed(int(cells**0.5), task)))
    return trials
