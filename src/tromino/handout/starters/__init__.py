"""Programs that read and print as a task demands, and lack only the recursion.

Each language has a template in `templates/starters/`. In all of them the recursion
writes plain numbers on a board that counts from 0, whatever the task's format is.
"""

import json
import textwrap

from tromino.handout import samples
from tromino.handout.starters import reading
from tromino.judges.languages import LANGUAGES
from tromino.judges.tasks import GivenFile, Task
from tromino.language import N_, _, current_language
from tromino.templating import render, template_filter

_INPUT_CODE = {language.starter: getattr(reading, language.starter_input) for language in LANGUAGES}
_COMMENTS = {
    "about": N_("Write the body of fill. The rest reads and prints as the statement demands."),
    "new_number": N_("A number that no piece has yet: 1, then 2, and so on."),
    "fill": N_(
        "Cover the square of this side whose top left cell is (top, left), but for its taken cell "
        "(row, col). Here rows and columns count from 0 at the top left. For each piece, take a "
        "new number, and write it on the piece's three cells of the board."
    ),
    "todo": N_("Write the recursion here."),
    "label": N_("What is printed on a cell."),
    "colour": N_("The colour that this piece has already, or else one that no piece nearby has."),
    "code": N_("The code for the corner that this piece lacks of its 2×2 square."),
}
_EMPTY_MARKS = ".?_-·□"  # one more than a hole and four codes can take


def starters(task: Task, *, has_usual_format: bool = True) -> list[GivenFile]:
    """Return the teacher's own starter, or else the usual ones if they suit the task.

    They do not if a checker rejects their format, or if the teacher's `main` starts the program.
    """
    if task.starter or task.main or not has_usual_format:
        return [task.starter] if task.starter else []
    names = [language.starter for language in task.languages]
    return [GivenFile(name, _encoded(name, _text(name, task))) for name in names]


def _text(name: str, task: Task) -> str:
    demands = task.demands
    taken_marks = demands.hole_mark, *demands.codes
    return render(
        f"starters/{name}",
        task=task,
        say={key: _(words) for key, words in _COMMENTS.items()},
        labels="codes" if demands.codes else demands.labels or "numbers",
        reading=_INPUT_CODE[name](task),
        hole_mark=samples.hole_mark(demands),
        empty_mark=next(mark for mark in _EMPTY_MARKS if mark not in taken_marks),
        colours=samples.colours(demands),
        codes=demands.codes,
        shift=_added(demands.first_number - 1),
    )


def _added(number: int) -> str:
    """As it is written after another term."""
    if number == 0:
        return ""
    return f" + {number}" if number > 0 else f" - {-number}"


@template_filter
def comment(text: str, prefix: str) -> str:
    """Wrap a text, and begin each line with the prefix that makes it a comment."""
    width = 52 if current_language() == "ko" else 88  # Hangul is two columns wide
    return "\n".join(f"{prefix} {line}" for line in textwrap.wrap(text, width))


@template_filter
def literal(text: str) -> str:
    """Write a string literal. JSON's spelling is that of all four languages too."""
    return json.dumps(text, ensure_ascii=False)


def _encoded(name: str, text: str) -> bytes:
    """With no byte order mark, Visual Studio reads Hangul in the system's code page."""
    needs_mark = name.endswith((".c", ".cpp")) and not text.isascii()
    return text.encode("utf-8-sig" if needs_mark else "utf-8")
