"""An assignment's statement. Its text is a Markdown template, and the page is made from that."""

import posixpath
import re
import textwrap
from html import escape
from typing import Any, NamedTuple

from tromino import limits, saving
from tromino.debugging.cases import Patience, tallies
from tromino.debugging.requests import Request
from tromino.debugging.scores import as_percent
from tromino.formats.decoding import decode
from tromino.handout import samples
from tromino.handout.starters import starters
from tromino.judges import templates
from tromino.judges.assignments import Assignment
from tromino.judges.demands import Demands
from tromino.judges.labels import CORNER_NAMES
from tromino.judges.languages import Language
from tromino.judges.tasks import Task
from tromino.language import N_, _, printable
from tromino.model.piece import CORNERS, OFFSET, SHAPE
from tromino.programs.given import wanted_file
from tromino.programs.sources import family_of, language_of, tidied
from tromino.templating import render, template_filter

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


Toolchains = tuple[tuple[str, str], ...]
"""Each language, with its compiler and version if it has one."""


class _Setting(NamedTuple):
    """What a statement depends on, beside the task. On the site there is no command."""

    has_usual_format: bool  # that of the samples and the usual starters
    wanted: str = ""  # the file name that the teacher's `main` needs, if any
    command: str = ""
    package: str = ""  # the file from which tromino is installed
    toolchains: Toolchains = ()


def files(
    assignment: Assignment, package: str, toolchains: Toolchains, *, has_usual_format: bool
) -> dict[str, bytes]:
    task = assignment.task
    command = debug_command(assignment)
    text = _markdown(
        task, _Setting(has_usual_format, wanted_file(task), command, package, toolchains)
    )
    figure = _figure(task)
    page = render(
        "statement.html", title=_title(task), statement=_html(text, figure, is_in_folder=True)
    )
    return {
        "statement.md": text.encode(errors="replace"),
        "statement.html": page.encode(errors="replace"),
        **({_FIGURE: figure} if has_usual_format else {}),
    }


def for_the_page(task: Task, *, has_usual_format: bool) -> str:
    """Write it as HTML, for a reader who has neither the handout's folder nor the command."""
    is_python = family_of(task.main) == "Python"  # a browser can read no other language
    setting = _Setting(has_usual_format, wanted_file(task) if is_python else "")
    return _html(_markdown(task, setting), _figure(task), is_in_folder=False)


def languages_of(task: Task) -> list[Language]:
    """List the languages that students can use. The teacher's `main` may rule some out."""
    package = task.main and language_of(task.main).package
    return [language for language in task.languages if package in ("", language.package)]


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


def _html(markdown: str, figure: bytes, *, is_in_folder: bool) -> str:
    """Render it with the figure built in. The teacher's pictures are found only in the folder."""
    from markdown_it import MarkdownIt

    def image(_renderer: Any, tokens: list[Any], at: int, *more: object) -> str:
        if tokens[at].attrs["src"] == _FIGURE:
            return figure.decode()
        return str(usual_image(tokens, at, *more) if is_in_folder else escape(tokens[at].content))

    parser: Any = MarkdownIt("commonmark", {"html": False}).enable("table")
    usual_image = parser.renderer.rules["image"]
    parser.add_render_rule("image", image)
    return str(parser.render(markdown))


def _markdown(task: Task, setting: _Setting) -> str:
    demands, names = task.demands, _field_names(task)
    most = task.most_side or limits.PROGRAM_SIDE
    sizes = {"most": most, "most_k": most.bit_length() - 1}
    return render(
        "statement.md",
        task=task,
        title=_title(task),
        figure=_FIGURE,
        input=templates.filled(task.input, names),
        args=" ".join(templates.filled(task.args, names).split()),
        fields=[(names[field], _(_MEANINGS[field], **sizes)) for field in task.fields],
        hole_mark=samples.hole_mark(demands),
        shapes=_shapes(demands) if demands.codes else "",
        codes=zip(demands.codes, [_(CORNER_NAMES[gap]) for gap in CORNERS], strict=False),
        order=[_(CORNER_NAMES[corner]) for corner in demands.order or ()],
        samples=samples.samples_of(task),
        own_text=tidied(decode(task.statement.data)).strip() if task.statement else "",
        one_mistake=as_percent(task.one_mistake),
        languages=languages_of(task),
        is_main_in_python=family_of(task.main) == "Python",
        main=posixpath.basename(task.main),
        sides=tallies(Request(task), []),
        limits=limits,
        costly_cases=Patience().costly,
        **setting._asdict(),
    )


def _field_names(task: Task) -> dict[str, str]:
    """Call a row "row" however it is counted, unless the task has two kinds of row."""
    names = {field: _PLAIN_NAMES.get(field, field) for field in task.fields}
    if len(set(names.values())) < len(names):
        return {field: field for field in task.fields}
    return names


def _shapes(demands: Demands) -> str:
    """The four pieces, side by side."""
    width = max(map(len, demands.codes))
    rows: list[list[str]] = [[], []]
    for code, gap in zip(demands.codes, CORNERS, strict=True):
        cells = [(code if cell in SHAPE[gap] else ".").ljust(width) for cell in OFFSET.values()]
        rows[0].append(" ".join(cells[:2]))
        rows[1].append(" ".join(cells[2:]))
    return "\n".join("     ".join(row).rstrip() for row in rows)


@template_filter
def as_text(text: str) -> str:
    """Escape a text, so that Markdown takes nothing in it for a tag, a link or an emphasis."""
    return re.sub(r"[\\`*_\[\]#|!~$]", r"\\\g<0>", escape(text, quote=False))


@template_filter
def as_code(text: str) -> str:
    return textwrap.indent(text.rstrip("\n"), "    ")
