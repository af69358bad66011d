"""An assignment file to start from, with a comment on every key."""

import textwrap

from tromino.judges.templates import FIELDS
from tromino.language import N_, _, current_language

# Each comment, with the lines that it is about.
_ENTRIES = [
    (
        N_(
            "An assignment for tromino. Only `input` or `args` is required. Students get this file "
            "too, with its comments."
        ),
        "",
    ),
    ("", 'title = "{title}"'),
    (
        N_(
            "How a program gets its case: on its input, where \\n is a line break, or as "
            "arguments. With no hole here, any hole will do. The fields:"
        ),
        '{fields}input = "{{k}}\\n{{row1}} {{col1}}"\n# args = "{{side}} {{row}} {{col}}"',
    ),
    (N_("The largest side: a power of two, to 1024. Left out: 128."), "max_side = 64"),
    (N_("What is printed on the hole. Left out: any mark."), 'hole_mark = "-1"'),
    (
        N_(
            'What is printed on the pieces: "numbers", each on one piece; "colours", which differ '
            "where pieces touch; or four codes, for a piece that lacks its top left, top right, "
            "bottom left or bottom right corner."
        ),
        'labels = "numbers"\n# labels = ["UL", "UR", "LL", "LR"]',
    ),
    (
        N_(
            "Demand the recursion's own numbering, with the quadrants in this order: 1 is the top "
            "right, 2 the top left, 3 the bottom left and 4 the bottom right. Left out: any tiling "
            "and any numbering."
        ),
        '# order = "2,1,3,4"\n# first_number = 1',
    ),
    (
        N_(
            "Your own files, in this folder. They are laid beside each program, and over its "
            "copies."
        ),
        '# files = ["board.py"]',
    ),
    (
        N_(
            "For a homework that is only a function: your file that starts the program and "
            "calls it."
        ),
        '# main = "driver.py"',
    ),
    (
        N_("Your own file for students to complete, in place of the usual starters."),
        '# starter = "hw.py"',
    ),
    (
        N_("The languages that students may use. Left out: all four."),
        '# languages = ["Python", "C"]',
    ),
    (
        N_("Your own text for the statement, such as a due date, in Markdown."),
        '# statement = "more.md"',
    ),
    (
        N_(
            "Your own rules for the output, in place of the built-in ones: a Python file whose "
            "check(side, hole, output) returns None, or a sentence that says what is wrong."
        ),
        '# checker = "checker.py"',
    ),
    (
        N_(
            "A program with only one mistake gets at least this percent of the automatic points. "
            "Left out: 0."
        ),
        "one_mistake = 70",
    ),
    (
        N_(
            "How the 100 points are shared. The output goes by the print alone, and the recursion "
            "by the pieces that it lays, in any format. Left out: all for the output. Keep "
            "the tables last."
        ),
        "[points]\noutput = 70\nrecursion = 30",
    ),
    (
        N_(
            "Parts that you mark, and type into the spreadsheet. They are scaled with [points], "
            "to 100 in all."
        ),
        "# [by_hand]\n# proof = 25",
    ),
]


def blank_assignment() -> str:
    width = 56 if current_language() == "ko" else 96  # Hangul is two columns wide
    fields = "".join(f"#   {'{' + name + '}':7} {_(words)}\n" for name, words in FIELDS.items())
    entries = []
    for comment, lines in _ENTRIES:
        said = [f"# {line}" for line in textwrap.wrap(_(comment), width, break_long_words=False)]
        keys = lines.format(title=_("Tiling a board with L-trominoes"), fields=fields)
        entries.append("\n".join([*said, keys]).strip())
    return "\n\n".join(entries) + "\n"
