"""Plant a bug in a template, and keep track of its lines.

`{bug|right|wrong}` in a template is a place for that bug. A planted line carries `PLANTED` until
the program is complete, so no later step needs to count lines.
"""

import re

PLANTED = "\0"
PLACE = re.compile(r"\{([a-z-]+)\|([^|{}]*)\|([^|{}]*)\}")
# These are planted in one of their places, and the others in all of them.
PLANTED_ONCE = {
    "strict-comparison",
    "no-offset",
    "swapped-arguments",
    "lost-call",
    "early-base",
    "not-halved",
    "centre-off-by-one",
    "dropped-row",
}


def plant(template, bug, spot):
    """Fill each place with its right text, or with its wrong text where the bug goes."""
    starts = [place.start() for place in PLACE.finditer(template) if place[1] == bug]
    if starts and bug in PLANTED_ONCE:
        starts = [starts[spot % len(starts)]]
    return PLACE.sub(
        lambda place: place[3] + PLANTED if place.start() in starts else place[2], template
    )


def split_lines(text):
    """Return the lines, each with `PLANTED` at its end if at all. Blame a gap on its neighbours."""
    lines = []
    after_gap = False
    for line in text.splitlines():
        if line.strip() == PLANTED:
            above = -2 if lines[-1].strip() == "global count" else -1  # C and Java lack that line
            lines[above] += PLANTED
            after_gap = True
        elif line.strip():
            lines.append(line.replace(PLANTED, "") + PLANTED * (after_gap or PLANTED in line))
            after_gap = False
    return lines
