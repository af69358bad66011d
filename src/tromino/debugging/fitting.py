"""Which online judges' formats a right program fits, so that their strict rules can be offered."""

from tromino.debugging.habits import Habits
from tromino.judges import inputs
from tromino.judges.catalogue import JUDGES
from tromino.language import _
from tromino.programs.program import Program
from tromino.programs.runs import Feed


def judges_in_words(program: Program, habits: Habits) -> list[str]:
    """A note, if any judge takes its output for one case of side 4."""
    convention = habits.convention
    if not (convention.input and convention.takes_side and convention.takes_hole and habits.prints):
        return []
    outputs: dict[str, bytes] = {}
    names: list[str] = []
    for name, judge in JUDGES.items():
        form = judge.form
        if not isinstance(form, inputs.OneSquare):
            continue
        if ("{k}" in form.layout) != ("k" in convention.fields):
            continue
        if 0 < habits.room < 2**form.most_k and names:
            continue  # a smaller judge has fitted, and this one's boards are too large for it
        # Off the diagonals, so that every way of counting gives another cell.
        text = form.layout.format(k=2, side=4, hole="1 2")
        if text not in outputs:
            trace = program.trace(Feed(4, text))
            outputs[text] = (trace.run if trace else program.run(Feed(4, text))).stdout
        if judge.check(judge.boards(text), outputs[text]):
            names.append(name)
    if not names:
        return []
    command = f"tromino debug FILE --judge {names[0]}"
    words = {"judges": ", ".join(names), "command": command}
    return [_("Its output fits {judges}. For a judge's own rules, run: {command}", **words)]
