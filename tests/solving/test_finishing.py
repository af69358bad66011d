"""`tile --finish`, and the begun boards that it reads."""

from pathlib import Path

import numpy
import oracle
import pytest

from tromino import InputError
from tromino.formats.covers import parse_cover

BEGUN = [[0, 0, 0, 0], [0, 1, -1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]


def grid_in(text):
    return numpy.array([line.replace("X", "-1").split() for line in text.splitlines()], int)


@pytest.mark.parametrize(
    "text",
    [
        "0 0 0 0\n0 1 X 0\n0 1 1 0\n0 0 0 0\n",
        "0000\r\n01X0\r\n0110\r\n0000",
        "....\n.ax.\n.aa.\n....",
        "----\n-aX-\n-aa-\n----",
        "Title\n----\n4 4\n____\n_aX_\n_aa_\n____",
        "4\n,,,\n,1,X,\n,1,1,\n,,,\n",
        "4 4\n....\n.A#.\n.AA.\n....",
        "4\n. . . .\n. 7 -1 .\n. 7 7 .\n. . . .",
        "My board\n\n_ _ _ _\n_ 1 X _\n_ 1 1 _\n_ _ _ _",
        "# Exported: 2025-07-03\n0,0,0,0\n0,1,-1,0\n0,1,1,0\n0,0,0,0",
        "과제\n- - - -\n- 가 X -\n- 가 가 -\n- - - -",
        ",,,\n,1,X,\n,1,1,\n,,,\n",
        "\t\t\t\n\t1\tX\t\n\t1\t1\t\n\t\t\t\n",
        "sep=;\n0;0;0;0\n0;1.0;-1;0\n0;1.0;1.0;0\n0;0;0;0",
        "0,0,0,0,\n0,1,-1,0,\n0,1,1,0,\n0,0,0,0,\n,,,,\n",
        "00 00 00 00\n00 A -1 00\n00 A A 00\n00 00 00 00",
        "Saved 2025-07-03\n....\n.aX.\n.aa.\n....\n---",
        "Title\n|....|\n|.aX.|\n|.aa.|\n|....|",
        "Saved 2025-07-03\n----\n....\n.aX.\n.aa.\n....",
        "4,4\n0,0,0,0\n,,,\n0,1,X,0\n0,1,1,0\n0,0,0,0",
        "No. 2025\n....\n.aX.\n.aa.\n....",
        "=\n. . . .\n. a X .\n. a a .\n. . . .",
        "4 4\n+----+\n|. . . .|\n|. a X .|\n|. a a .|\n|. . . .|\n+----+",
        "[[0, 0, 0, 0],\n [0, 1, -1, 0],\n [0, 1, 1, 0],\n [0, 0, 0, 0]]",
        "[[0, 0, 0, 0], [0, 1, -1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]",
        "  0 1 2 3\n0 . . . .\n1 . 1 X .\n2 . 1 1 .\n3 . . . .",
        ",0,1,2,3\n0,0,0,0,0\n1,0,1,-1,0\n2,0,1,1,0\n3,0,0,0,0",
    ],
)
def test_boards_as_people_type_them(text):
    assert parse_cover(text.encode()).cover.grid.tolist() == BEGUN


def test_a_size_line_above_a_sheet_that_is_nearly_blank():
    assert parse_cover(b"2,3\n,X,\n,,").cover.grid.tolist() == [[0, -1, 0], [0, 0, 0]]


def test_a_letter_may_come_up_again():
    assert parse_cover(b"AA.AA\nA...A").cover.piece_count == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 1 1\n0 0 0", "Piece 1 is not one L"),
        ("1 1 0\n2 2 0\n2 0 0", "Piece 1 is not one L"),
        ("7 7 0 7 7\n7 0 0 0 7", "Piece 7 is not one L"),
        ("aaa\n...", "Piece a is not one L"),
        ("1 1 0\n1/2 2 0\n2 0 0", "'1/2' at line 2, column 1"),
        ("0 0 0\n0 -2 0", "'-2' at line 2, column 2"),
        ("0 0 0\n0 0\n0 0 0", "Line 2 has 2 cells"),
        ("0,nan,0\n0,0,0\n0,0,0", "'nan' at line 1, column 2"),
        ("aa.\na.\n..", "Line 2 has 2 cells"),
        ("[1 1]\n[' ']\n[1 X]", "Line 2 has 0 cells"),
        ("X X\nX X", "no cell to cover"),
        ("---\n", "empty"),
        ("[']\n[']", "empty"),
    ],
)
def test_refusals(text, cause, run):
    with pytest.raises(InputError, match=cause):
        parse_cover(text.encode())
    status, out, err = run("tile", "-", "--finish", stdin=text)
    assert (status, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    "options",
    [
        *(f"-o a.{end}" for end in ("txt", "csv", "json", "npy")),
        "-o a.txt --format boxes",
        "-o a.txt --axes",
    ],
)
def test_every_saved_cover_is_read_back(options, run):
    make = "puzzle", "aztec:5", "--seed", 1
    clues = grid_in(run(*make).out)
    assert run(*make, *options.split()).status == 0
    name = options.split()[1]
    assert numpy.array_equal(parse_cover(Path(name).read_bytes()).cover, clues)
    done = grid_in(run("tile", name, "--finish").out)
    assert oracle.tiles(done, clues >= 0)
    assert numpy.array_equal(done[clues > 0], clues[clues > 0])


@pytest.mark.parametrize(("name", "kept"), [("2", 2), ("9", 1), ("a", 1)])
def test_a_piece_keeps_its_number_if_it_can(name, kept, run):
    done = grid_in(run("tile", "-", "--finish", stdin="n n 0\nn 0 0".replace("n", name)).out)
    assert done.tolist() == [[kept, kept, 3 - kept], [kept, 3 - kept, 3 - kept]]


def test_a_finished_board_stays_as_it_is(run):
    whole = run("tile", 8, "--hole", "1,2").out
    assert run("tile", "-", "--finish", stdin=whole) == (0, whole, "")


def test_a_dead_end(run):
    status, out, err = run("tile", "-", "--finish", "-o", "a.svg", stdin="0 1 1\n0 1 0")
    assert (status, out) == (1, "")
    assert err.startswith("No tiling keeps these pieces.")
    assert "[.]" in err
    assert "#CC3311" in Path("a.svg").read_text(encoding="utf-8")


def test_options(run):
    assert run("tile", "-", "--finish", "--hole", "1,1", stdin="00\n00").status == 0
    assert "A piece lies on" in run("tile", "-", "--finish", "--hole", "0,0", stdin="11\n10").err
    assert "needs a file" in run("tile", 8, "--finish").err
    assert run("tile", "-", "--finish", "--best", stdin="00\n00").status == 2
