"""An assignment's statement. It is written once, in Markdown, and the page is made from that."""

import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator
from html import escape

from tromino import limits, saving
from tromino.debugging.cases import Patience, tallies
from tromino.debugging.requests import Request
from tromino.judges import templates
from tromino.judges.assignments import Assignment
from tromino.judges.demands import Demands
from tromino.judges.labels import CORNER_NAMES
from tromino.judges.tasks import Task
from tromino.language import N_, _, printable
from tromino.marking.handout import samples
from tromino.marking.handout.starters import starters
from tromino.marking.pages import page
from tromino.model.piece import CORNERS, OFFSET, SHAPE
from tromino.programs.given import wanted_file
from tromino.programs.sources import family_of

_FIGURE = "figure.svg"
_MEANINGS = {
    "side": N_("the side of the board, a power of two from 2 to {most}"),
    "k": N_("the side of the board is 2^k, with k from 1 to {most_k}"),
    "row": N_("the hole's row, counted from 0 at the top"),
    "row1": N_("the hole's row, counted from 1 at the top"),
    "up": N_("the hole's row, counted from 0 at the bottom"),
    "up1": N_("the hole's row, counted from 1 at the bottom"),
    "col": N_("the hole's column, counted from 0 at the left"),
    "col1": N_("the hole's column, counted from 1 at the left"),
}
_PLAIN_NAMES = {"row1": "row", "up": "row", "up1": "row", "col1": "col"}

Sections = dict[str, Iterable[str]]
"""Blocks of Markdown, by their heading."""


def files(assignment: Assignment) -> dict[str, bytes]:
    task = assignment.task
    sections = {
        **_problem(task),
        _("Samples"): [*_samples(task), _("They are in the folder `samples` too.")],
        _("What to hand in"): [*_handing_in(task, wanted_file(task)), *_testing(assignment)],
        _("Score"): _score(task),
    }
    text, figure = _markdown(task, sections), _figure(task)
    return {
        "statement.md": text.encode(),
        "statement.html": page(_title(task), [_html(text, figure)]),
        _FIGURE: figure,
    }


def for_the_page(task: Task) -> str:
    """As HTML, for a reader who has neither the handout's folder nor the command."""
    sections = {**_problem(task), _("Samples"): _samples(task)}
    if task.starter or task.main:
        is_python = family_of(task.main) == "Python"  # a browser can read no other language
        sections[_("What to hand in")] = _handing_in(task, wanted_file(task) if is_python else "")
    sections[_("Score")] = _score(task)
    return _html(_markdown(task, sections), _figure(task))


def debug_command(assignment: Assignment, own: str = "") -> str:
    """`own` is the student's file, if it is not the first starter."""
    task = assignment.task
    own = own or next((name for name, _data in starters(task)), wanted_file(task) or "FILE")
    names = [own, assignment.file.name]
    own, file = (name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"' for name in names)
    return printable(f"tromino debug {own} --assignment {file}")


def _title(task: Task) -> str:
    return task.title or _("Tiling a board with L-trominoes")


def _figure(task: Task) -> bytes:
    return saving.picture(samples.figure(task), "svg")


def _html(markdown: str, figure: bytes) -> str:
    from markdown_it import MarkdownIt

    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    renderer.add_render_rule("image", lambda *_about: figure.decode())
    return str(renderer.render(markdown))


def _markdown(task: Task, sections: Sections) -> str:
    blocks = [f"# {_as_text(_title(task))}", *_opening(task)]
    for heading, below in sections.items():
        blocks += [f"## {heading}", *below]
    return "\n\n".join(blocks) + "\n"


def _problem(task: Task) -> Sections:
    return {_("Input"): _input(task), _("Output"): _output(task.demands)}


def _opening(task: Task) -> Iterator[str]:
    yield _(
        "The side of a square board is a power of two, and one of its cells is a hole. Cover all "
        "the other cells with L-trominoes: pieces of three cells in the shape of an L, which may "
        "be turned any way. No two may overlap, and none may stick out."
    )
    if task.points.recursion:
        yield _("Divide and conquer: write a recursive function that lays the pieces on an array.")
    yield "![{}]({})".format(_("The board of the last sample, tiled"), _FIGURE)


def _input(task: Task) -> Iterator[str]:
    fields = task.fields
    names = {field: _PLAIN_NAMES.get(field, field) for field in fields}
    if len(set(names.values())) < len(names):
        names = {field: field for field in fields}
    if task.input:
        yield _("The program reads one case from its standard input:")
        yield _as_code(templates.filled(task.input, names))
    if task.args:
        yield _("The program gets these arguments on its command line:")
        yield _as_code(" ".join(templates.filled(task.args, names).split()))
    most = task.most_side or limits.PROGRAM_SIDE
    words = {"most": most, "most_k": most.bit_length() - 1}
    yield "\n".join(f"- `{names[field]}`: {_(_MEANINGS[field], **words)}" for field in fields)
    if not task.takes_hole:
        yield _("The program chooses the hole. Any cell will do.")


def _output(demands: Demands) -> Iterator[str]:
    said = _("Print the board from the top: a line for each row, with a space between its cells.")
    if demands.hole_mark:
        yield said + " " + _("On the hole, print `{mark}`.", mark=demands.hole_mark)
    else:
        mark = samples.hole_mark(demands)
        yield (
            said
            + " "
            + _("On the hole, print a mark that no piece has, such as `{mark}`.", mark=mark)
        )
    if demands.codes:
        yield _(
            "A piece is a 2×2 square less one corner. On its three cells, print the code for the "
            "corner that it lacks:"
        )
        yield _as_code(_shapes(demands))
        yield ", ".join(
            f"`{code}`: {_(CORNER_NAMES[gap])}"
            for code, gap in zip(demands.codes, CORNERS, strict=True)
        )
    elif demands.labels == "colours":
        yield _(
            "On the three cells of each piece, print its colour: a letter, a number or a word. "
            "Pieces that share an edge must differ in colour."
        )
    else:
        yield _("On the three cells of each piece, print its number. No two pieces share a number.")
    if demands.order:
        yield _(
            "Only one answer is right. Cut the board into four quadrants, and lay a piece in its "
            "centre, on the three quadrants that do not hold the hole. Then tile the quadrants in "
            "the same way, in this order: {order}. Number the pieces from {first}, as they are "
            "laid.",
            order=", ".join(_(CORNER_NAMES[corner]) for corner in demands.order),
            first=demands.first_number,
        )
    else:
        yield _("Any tiling is right, so yours need not be that of the samples.")


def _shapes(demands: Demands) -> str:
    """The four pieces, side by side."""
    width = max(map(len, demands.codes))
    rows: list[list[str]] = [[], []]
    for code, gap in zip(demands.codes, CORNERS, strict=True):
        cells = [(code if cell in SHAPE[gap] else ".").ljust(width) for cell in OFFSET.values()]
        rows[0].append(" ".join(cells[:2]))
        rows[1].append(" ".join(cells[2:]))
    return "\n".join("     ".join(row).rstrip() for row in rows)


def _samples(task: Task) -> Iterator[str]:
    for number, sample in enumerate(samples.samples_of(task), 1):
        headings = _("Input {n}", n=number), _("Arguments {n}", n=number), _("Output {n}", n=number)
        for heading, text in zip(headings, sample, strict=True):
            if text:
                yield f"### {heading}"
                yield _as_code(text)


def _handing_in(task: Task, wanted: str) -> Iterator[str]:
    """`wanted` is the name that the teacher's `main` needs the student's file to have, if any."""
    names = [_as_text(name) for name, _data in starters(task)]
    if task.starter:
        yield _("Complete {file}, and hand it in.", file=names[0])
    elif wanted:
        yield _("Write {file}, and hand it in.", file=_as_text(wanted))
    elif not task.main:
        yield _(
            "Hand in one program in Python, C, C++ or Java. You may start from one of {files}: "
            "each reads and prints in this format, and lacks only the recursion.",
            files=", ".join(names),
        )
    if task.main:
        main = _as_text(posixpath.basename(task.main))
        yield _("{main} starts the program. Hand in only the code that it calls.", main=main)
    if task.files:
        names = [_as_text(file.name) for file in task.files]
        yield _(
            "Your work is marked with the teacher's own copy of {files}.", files=", ".join(names)
        )


def _testing(assignment: Assignment) -> Iterator[str]:
    yield _(
        "With tromino installed, run this in the folder of this statement, with the name of the "
        "file that you wrote. It gives the score that the teacher will get, and helps to find a "
        "mistake."
    )
    yield _as_code(debug_command(assignment))


def _score(task: Task) -> Iterator[str]:
    sides = tallies(Request(task), [])
    yield _("Every program gets the same cases:")
    rows: list[list[object]] = [
        [_("side"), *(side.side for side in sides)],
        ["---"] * (len(sides) + 1),
        [_("cases"), *(side.total for side in sides)],
    ]
    yield "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    yield _(
        "The score is out of 100. Take the share of the cases that pass on each side, and the mean "
        "of those shares. You get that much of these points:"
    )
    parts = [
        (
            task.points.output,
            N_("**Output, {most:g} points.** A case passes if the print is right."),
        ),
        (
            task.points.recursion,
            N_(
                "**Recursion, {most:g} points.** A case passes if a function that calls itself "
                "writes the right pieces on a board in memory, whatever is read or printed. If it "
                "cannot be followed, the teacher gives these points."
            ),
        ),
    ]
    yield "\n".join(f"- {_(words, most=most)}" for most, words in parts if most)
    small, large = limits.CASE_SECONDS, limits.LARGE_CASE_SECONDS
    if sides[-1].side <= limits.SMALL_CASE_SIDE:
        time = _("A case may take {small:g} s of processor time.", small=small)
    else:
        time = _(
            "A case may take {small:g} s of processor time to side {side}, "
            "and {large:g} s above that.",
            small=small,
            side=limits.SMALL_CASE_SIDE,
            large=large,
        )
    rest = _(
        "After {n} cases that run out of time, output or memory, the rest count as failed.",
        n=Patience().costly,
    )
    yield f"{time} {rest}"


def _as_text(text: str) -> str:
    """So that Markdown takes nothing in it for a tag, a link or an emphasis."""
    return re.sub(r"[\\`*_\[\]#|!~$]", r"\\\g<0>", escape(text, quote=False))


def _as_code(text: str) -> str:
    return textwrap.indent(text.rstrip("\n"), "    ")
