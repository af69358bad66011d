"""Lists as languages print them, lists of pieces, and source code."""

import json
import pprint
import textwrap

import numpy
import pytest

import tromino

HOLE = 6, 1
GRID = numpy.asarray(tromino.tile(8, HOLE))
LISTS = {
    "with a count after it": lambda rows: str((rows, 21)),
    "with a count before it": lambda rows: str((21, rows)),
    "wrapped at spaces": lambda rows: textwrap.fill(str(rows), 80),
    "wrapped within numbers": lambda rows: "\n".join(
        str(rows)[at : at + 37] for at in range(0, len(str(rows)), 37)
    ),
    "compact": lambda rows: pprint.pformat(rows, compact=True),
    "a number a line": lambda rows: json.dumps(rows, indent=2),
    "of NumPy's numbers": lambda rows: str([list(row) for row in numpy.array(rows)]),
    "of arrays": lambda rows: str(list(numpy.array(rows))),
    "in braces": lambda rows: str(rows).replace("[", "{").replace("]", "}"),
}


@pytest.mark.parametrize("form", LISTS)
def test_a_list_of_lists(form):
    assert tromino.check("Result: " + LISTS[form](GRID.tolist()), HOLE)
    assert not tromino.check(LISTS[form](numpy.where(GRID == 9, 0, GRID).tolist()), HOLE)
    assert not tromino.check(LISTS[form]([*GRID.tolist(), [0] * 8]), HOLE)


def test_of_lists_on_neighbouring_lines_the_last_counts():
    right, empty = GRID.tolist(), numpy.minimum(GRID, 0).tolist()
    assert tromino.check(f"{empty}\n{right}", HOLE)
    assert not tromino.check(f"{right}\n{empty}", HOLE)


PIECES = {
    "tuples": str,
    "lists": lambda pieces: json.dumps(pieces),
    "sets": lambda pieces: str(list(map(set, pieces))),
    "flat": lambda pieces: str([cell for piece in pieces for cell in piece]),
    "wrapped": lambda pieces: textwrap.fill(str(pieces), 50),
}


@pytest.mark.parametrize("form", PIECES)
def test_pieces_in_one_list(form):
    pieces = [piece.cells for piece in tromino.tile(4, (1, 2)).pieces()]
    verdict = tromino.check(PIECES[form](pieces), (1, 2))
    assert verdict
    assert verdict.shape == (4, 4)
    overlapping = tromino.check(PIECES[form]([*pieces[:4], pieces[0]]), (1, 2))
    assert "overlap" in [problem.kind for problem in overlapping.problems]


@pytest.mark.parametrize("rows", [3, 6, 15])
def test_a_narrow_board_is_no_list_of_pieces(rows):
    grid = numpy.asarray(tromino.tile((rows, 2))).tolist()
    assert tromino.check(str(grid), board=(rows, 2))


def test_of_two_narrow_boards_the_last_counts():
    right, empty = numpy.asarray(tromino.tile((6, 2))).tolist(), [[0, 0]] * 6
    assert tromino.check(f"{empty}\n\n{right}", board=(6, 2))
    assert not tromino.check(f"{right}\n\n{empty}", board=(6, 2))


SAMPLE = str(tromino.tile(4, (1, 2)))
FUNCTION = "def fill(n):\n    return n\n"
SOURCES = {
    "a function's docstring": f'def fill(n):\n    """\n{SAMPLE}\n    """\n    return n\n',
    "a module's docstring": f'"""\n{SAMPLE}\n"""\n{FUNCTION}',
    "a script with no function": f'"""\n{SAMPLE}\n"""\nn = int(input())\n',
    "a string at the end": f"{FUNCTION}'''\n{SAMPLE}\n'''\n",
    "a list of cells": f"{FUNCTION}SHAPE = [(0, 0), (0, 1), (1, 0)]\n",
    "line comments": FUNCTION + textwrap.indent(SAMPLE, "# "),
    "a block comment": f"#include <stdio.h>\nint main() {{}}\n/*\n{SAMPLE}\n*/\n",
}


@pytest.mark.parametrize("place", SOURCES)
def test_a_sample_in_source_code_is_no_answer(run, place):
    status, out, err = run("check", "-", stdin=SOURCES[place])
    assert (status, out) == (2, "")
    assert "source" in err


def test_output_pasted_below_its_program_is_read():
    assert tromino.check(f"{FUNCTION}\n$ python hw.py\n{SAMPLE}", (1, 2))


def test_two_short_rows_below_a_board_are_not_the_board():
    with pytest.raises(tromino.InputError, match="Line 3 has 2 cells"):
        tromino.check("1 1 2 3 3 4\n1 2 2 3 4 4\n1 1\n0 1", (1, 0))


@pytest.mark.parametrize("side", [8, 16, 32, 64, 256])
def test_numbers_that_run_together_are_never_called_wrong(side):
    rows = tromino.tile(side, (3, 5))[:].tolist()
    with pytest.raises(tromino.InputError, match="run together"):
        tromino.check("\n".join("".join(map(str, row)) for row in rows), (3, 5))


def test_the_verdict_is_of_the_public_class():
    assert type(tromino.check(GRID)) is tromino.Verdict


@pytest.mark.parametrize("separator", ["", " "], ids=["packed", "spaced"])
def test_digits_and_then_letters_get_both_readings(separator):
    grid = numpy.asarray(tromino.tile(9))
    names = "0123456789ABCDEFGHIJKLMNOPQ"
    in_order, shifted = (
        "\n".join(separator.join(names[(n - first) % 27] for n in row) for row in grid.tolist())
        for first in (1, 8)
    )
    assert str(tromino.check(in_order)).startswith("Valid if the pieces are numbered from 0.")
    assert not tromino.check(shifted)
    assert str(tromino.check(shifted)).startswith("Wrong, unless the pieces are numbered from 0.")


def test_a_divider_is_no_row_unless_it_is_printed_like_one():
    board = str(tromino.tile(8, HOLE))
    assert tromino.check("* " * 8 + "\n" + board, HOLE)
    assert not tromino.check("  *" * 8 + "\n" + board, HOLE)
