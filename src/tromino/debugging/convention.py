"""How a program takes its case, and one case as a program is given it."""

from collections.abc import Iterator
from typing import NamedTuple

from tromino import limits
from tromino.debugging.findings import Finding, Id
from tromino.judges import templates
from tromino.judges.tasks import Task, cases_of_judge
from tromino.judges.templates import ROWS, SIZES, Case, Counting, fields_in, filled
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
    call: str = ""  # see `Feed.call`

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

    def with_texts(self, texts: dict[str, str]) -> "Convention":
        return Convention(*(filled(template, texts) for template in self))

    def renamed(self, names: dict[str, str]) -> "Convention":
        return self.with_texts({old: "{" + new + "}" for old, new in names.items()})

    def feed(self, values: dict[str, int], side: int) -> Feed:
        stdin, args, call = self.with_texts({name: str(value) for name, value in values.items()})
        if stdin and not stdin.endswith("\n"):
            stdin += "\n"
        return Feed(side, stdin, tuple(args.split()), tuple(call.split()))

    def trial(self, case: Case) -> Trial:
        """Write a case in this convention. Its hole is left out if there is no field for one."""
        case = case if self.takes_hole else Case(case.side, None)
        return Trial(case, self.feed(case.fields(), case.side))

    def as_found(self) -> Iterator[Finding]:
        if fields_in(self.input):
            yield Id.READS_INPUT(fields=fields_in(self.input))
            yield Id.TEMPLATE(template=self.input)
        if fields_in(self.args):
            yield Id.TAKES_ARGUMENTS(fields=fields_in(self.args))
            yield Id.TEMPLATE(template=self.args)
        if self.call:
            yield Id.WAS_CALLED(call=".".join(map(_as_code, self.call.split(" . "))))

    def as_demanded(self) -> Iterator[Finding]:
        if fields_in(self.input):
            yield Id.MUST_READ_INPUT(fields=fields_in(self.input))
            yield Id.TEMPLATE(template=self.input)
        if fields_in(self.args):
            yield Id.MUST_TAKE_ARGUMENTS(fields=fields_in(self.args))
            yield Id.TEMPLATE(template=self.args)


def _as_code(call: str) -> str:
    function, *words = call.split()
    words = ["board" if word.startswith("board:") else word for word in words]
    return f"{function}({', '.join(f'({word})' if ',' in word else word for word in words)})"


def trials_of(task: Task, most_side: int | None, seed: int = 0) -> list[Trial]:
    """List a task's cases, to `most_side` or else as far as its own go."""
    if task.judge:
        return [
            _seeded(Trial(case, Feed(side, text)))
            for case, text, side in cases_of_judge(task.judge, seed)
            if most_side is None or case.side <= most_side
        ]
    convention = Convention(task.input, task.args)
    cases = templates.usual_cases(most_side or task.most_side or limits.PROGRAM_SIDE)
    trials = [_seeded(convention.trial(case)) for case in cases]
    return trials if convention.takes_hole else list(dict.fromkeys(trials))


def _seeded(trial: Trial) -> Trial:
    """Give each case a seed of its own, so that one lucky seed cannot pass them all."""
    side, (row, col) = trial.case.side, trial.case.hole or (0, 0)
    return Trial(trial.case, trial.feed._replace(seed=side**2 + row * side + col))
