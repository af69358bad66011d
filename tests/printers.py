"""The ways in which learners' programs print a board. Each takes rows of text cells."""

import numpy


def joined(separator, end=""):
    return lambda rows: "\n".join(separator.join(row) + end for row in rows)


def fixed(spare, align=str.rjust):
    def printer(rows):
        width = max(max(len(cell) for row in rows for cell in row) + spare, 2)
        return "\n".join("".join(align(cell, width) for cell in row) for row in rows)

    return printer


def ruled(rows):
    rule = "+" + "-----+" * len(rows[0]) + "\n"
    return rule + "".join("|" + "".join(f"{c:>4} |" for c in row) + "\n" + rule for row in rows)


def values(rows):
    return [[int(c) if c.lstrip("-").isdigit() else c for c in row] for row in rows]


def by_numpy(show, dtype):
    def printer(rows):
        with numpy.printoptions(threshold=10**6):
            return show(numpy.array(values(rows), dtype))

    return printer


ANY_MARK = {
    "spaces": joined(" "),
    "trailing space": joined(" ", " "),
    "tabs": joined("\t", "\t"),
    "commas": joined(","),
    "double spaced": joined(" ", "\n"),
    "right": fixed(1),
    "left": fixed(2, str.ljust),
    "touching": fixed(0),
    "ruled": ruled,
    "list rows": lambda rows: "\n".join(map(str, values(rows))),
    "nested list": lambda rows: str(values(rows)),
    "coloured": lambda rows: joined(" ")([[f"\x1b[4{len(c)}m{c}\x1b[0m" for c in r] for r in rows]),
}
NUMBERS_ONLY = {
    "numpy print": by_numpy(str, int),
    "numpy repr": by_numpy(repr, "int16"),
    "numpy floats": by_numpy(str, float),
    "savetxt": lambda rows: joined(" ")([[f"{int(c):.18e}" for c in row] for row in rows]),
}


def lettered(printer):
    letters = {str(number): chr(ord("a") + number - 1) for number in range(1, 24)}
    return lambda rows: printer([[letters.get(cell, cell) for cell in row] for row in rows])


LETTERS = {"packed": lettered(joined("")), "spaced letters": lettered(joined(" "))}


def texts(grid, hole="X", first=1):
    return [
        [hole if n == -1 else str(n + first - 1 if n else 0) for n in row] for row in grid.tolist()
    ]


def ways_for(grid, hole):
    """The printers that can show this grid with this mark for its hole."""
    ways = dict(ANY_MARK)
    if hole in ("-1", "0"):
        ways |= NUMBERS_ONLY
    if grid.max() < 24 and hole != "-1":
        ways |= LETTERS
    return ways
