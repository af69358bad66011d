"""How a program takes its case, and one case as a program is given it."""

from random import Random
from typing import NamedTuple

from tromino import limits
from tromino.judges import templates
from tromino.judges.tasks import Task, cases_of_judge
from tromino.judges.templates import FIELDS, ROWS, SIZES, Case, Counting, fields_in, filled
from tromino.language import N_, _, quoted
from tromino.model.piece import Cell
from tromino.programs.runs import Feed


class Trial(NamedTuple):
    case: Case
    feed: Feed


class Convention(NamedTuple):
    """Templates, for each way in which numbers can reach a program.

    While their meaning is unknown, the fields are {s} for the size, and {a} and {b} for the hole.
    """

    input: str = ""
    args: str = ""
    call: str = ""  # a function that the program never calls, and its arguments

    @property
    def fields(self) -> set[str]:
        return set(fields_in(" ".join(self)))

    @property
    def takes_side(self) -> bool:
        return bool(self.fields & SIZES)

    @property
    def takes_hole(self) -> bool:
        return bool(self.fields & ROWS)

    @property
    def counting(self) -> Counting:
        return templates.counting_of(" ".join(self))

    def case(self, side: int, hole: Cell) -> Case:
        """With that hole only if it can be given one."""
        return Case(side, hole if self.takes_hole else None)

    def with_texts(self, texts: dict[str, str]) -> "Convention":
        return Convention(*(filled(template, texts) for template in self))

    def renamed(self, names: dict[str, str]) -> "Convention":
        return self.with_texts({old: "{" + new + "}" for old, new in names.items()})

    def feed(self, values: dict[str, int], side: int) -> Feed:
        stdin, args, call = self.with_texts({name: str(value) for name, value in values.items()})
        if stdin and not stdin.endswith("\n"):
            stdin += "\n"
        return Feed(side, stdin, tuple(args.split()), tuple(call.split()))

    def trial(self, case: Case, seed: int = 0) -> Trial:
        """Where {a} and {b} are left, they get a cell that is on the board however it counts."""
        chance = Random(seed)
        unknown = {name: chance.randrange(1, max(case.side, 2)) for name in "ab"}
        return Trial(case, self.feed(case.fields() | unknown, case.side)._replace(seed=seed))

    def __str__(self) -> str:
        function, *arguments = self.call.split() or [""]
        shown = ["board" if word.startswith("board:") else word for word in arguments]
        said = self._in_words(
            N_("It reads {what} from its input, as {form}."),
            N_("It takes {what} as arguments, as {form}."),
        )
        if function:
            spelt = f"{function}({', '.join(f'({w})' if ',' in w else w for w in shown)})"
            said.append(_("Its function was called as {call}.", call=spelt))
        return " ".join(said)

    def as_demanded(self) -> str:
        said = self._in_words(
            N_("It must read {what} from its input, as {form}."),
            N_("It must take {what} as arguments, as {form}."),
        )
        return " ".join(said)

    def _in_words(self, of_input: str, of_args: str) -> list[str]:
        return [
            _(words, what=", ".join(names), form='"' + quoted(template, 200)[1:-1] + '"')
            for words, template in [(of_input, self.input), (of_args, self.args)]
            if (names := [_(FIELDS[name]) for name in fields_in(template) if name in FIELDS])
        ]


def trials_of(task: Task, most_side: int | None, seed: int = 0) -> list[Trial]:
    """With no `most_side`, the cases go as far as the task's own."""
    if task.judge:
        return [
            Trial(case, Feed(side, text))
            for case, text, side in cases_of_judge(task.judge, seed)
            if most_side is None or case.side <= most_side
        ]
    convention = Convention(task.input, task.args)
    cases = templates.usual_cases(most_side or task.most_side or limits.PROGRAM_SIDE)
    if not convention.takes_hole:
        cases = list(dict.fromkeys(Case(case.side, None) for case in cases))
    return list(map(convention.trial, cases))
