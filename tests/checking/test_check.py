"""Reading answers, and the verdicts on them."""

import json
from contextlib import suppress

import numpy
import oracle
import printers
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from printers import texts

import tromino
from tromino import Board, InputError

GRID = numpy.asarray(tromino.tile(8, (6, 1), order="tl,tr,bl,br"))
BEFORE = [
    "",
    "Tromino puzzle\n",
    "크기를 입력하세요: 8\n\n",
    "棋盘覆盖\n",
    "size? row, col? ",
    "call 4 0 0\n" * 9,
]
AFTER = [
    "",
    "\n",
    "\n\nTime: 0.003 s\n",
    "\n조각 수: 21\n",
    "\nPress any key to continue . . .",
    "\n21\n",
]
EXTRA = settings(max_examples=4 * settings().max_examples)


def show(grid, **options):
    return printers.fixed(1)(texts(numpy.asarray(grid), **options)) + "\n"


@st.composite
def tilings(draw):
    rows, cols = draw(st.sampled_from([(2, 2), (4, 4), (8, 8), (32, 32), (7, 7), (4, 10), (10, 7)]))
    hole = draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))
    if rows < 32 and draw(st.booleans()):
        return tromino.sample((rows, cols), hole, seed=draw(st.integers(0, 99)))
    return tromino.tile((rows, cols), hole)


@st.composite
def printed(draw, grid):
    """The grid as some program might print it, with other text around it."""
    marks = ["X", "x", "-1", "0", "@", "#"]
    hole = draw(st.sampled_from([*marks, " "] if grid.size > 4 else marks))
    ways = {**printers.ANY_MARK, **(printers.NUMBERS_ONLY if hole in ("-1", "0") else {})}
    name = draw(st.sampled_from(sorted(ways)))
    before, after = draw(st.sampled_from(BEFORE)), draw(st.sampled_from(AFTER))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp949", "gbk"]))
    assume(before.encode(encoding, "ignore").decode(encoding) == before)
    text = before + ways[name](texts(grid, hole)) + after
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode(encoding, "replace")


@EXTRA
@given(tilings(), st.booleans(), st.data())
def test_any_tiling_in_any_layout_reads_back(tiling, tell_hole, data):
    (hole,) = tiling.board.holes
    verdict = tromino.check(data.draw(printed(numpy.asarray(tiling))), hole if tell_hole else None)
    assert verdict, str(verdict)
    assert verdict.holes == (hole,)
    assert oracle.partition(verdict._answer.grid) == oracle.partition(tiling)


@pytest.mark.parametrize("way", printers.NUMBERS_ONLY)
@pytest.mark.parametrize("mark", ["-1", "0"])
def test_a_prompt_is_not_cut_off_in_the_middle_of_a_number(way, mark):
    for hole in numpy.ndindex(4, 4):
        rows = texts(numpy.asarray(tromino.tile(4, hole)), mark)
        verdict = tromino.check("size? " + printers.NUMBERS_ONLY[way](rows))
        assert verdict
        assert verdict.holes == (hole,)


@EXTRA
@given(tilings(), st.booleans(), st.data())
def test_any_single_corruption_fails(tiling, tell_hole, data):
    grid, (hole,) = numpy.asarray(tiling), tiling.board.holes
    cell = tuple(data.draw(st.integers(0, side - 1)) for side in grid.shape)
    # In place of the hole, 0 or an unused number would only be another mark for it.
    low, high = (1, grid.max()) if cell == hole else (-1, grid.max() + 1)
    value = data.draw(st.integers(low, high).filter(lambda value: value != grid[cell]))
    grid[cell] = value
    with suppress(InputError):  # test_surroundings.py bounds how often
        verdict = tromino.check(data.draw(printed(grid)), hole if tell_hole else None)
        assert not verdict, str(verdict)


@EXTRA
@given(st.one_of(st.binary(), st.text("0112Xab \n\n,[]|-.\t:").map(str.encode)))
def test_arbitrary_bytes_raise_only_input_errors(data):
    try:
        report = str(tromino.check(data, (0, 1)))
    except InputError as error:
        report = str(error)
    assert report.replace("\n", "").isprintable()


def letters(grid, alphabet, hole, separator=""):
    return "\n".join(
        separator.join(alphabet[n - 1] if n > 0 else hole for n in row) for row in grid
    )


def frames(between):
    return between.join(show(numpy.where(last < GRID, 0, GRID)) for last in range(22))


ALPHABET = "ABCDEFGHIJKLMNOPQRSTU"
LINES = show(GRID).splitlines(keepends=True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (show(GRID, first=0), "0 was read as a piece"),
        (show(GRID, first=2, hole="1"), "'1' was read as a hole"),
        (show(GRID, hole="999"), "'999' was read as a hole"),
        (show(GRID, hole="■"), "'■' was read as a hole"),
        (" ".join(show(GRID).split()), "read from line 1"),
        ("== board ==\n" + letters(GRID, ALPHABET, " "), "A blank"),
        ("TROMINO!\n" + letters(GRID, ALPHABET, "@"), "lines 2 to 9"),
        (letters(GRID, "DEFGHIJKLMNOPQRSTUVWX", "X", " "), ""),
        (letters(GRID, "123456789abcdefghijkl", "."), "one cell"),
        (frames("\n"), "the last one counts"),
        (frames("step\n"), "the last one counts"),
        (frames(""), "the last one counts"),
        (frames("-----\n"), "the last one counts"),
        ("8 6 1\n" + show(GRID) + "4 0 0\n2 0 0\n2 0 2\n" * 9, "lines 2 to 9"),
        ("".join([*LINES[:4], "\n", *LINES[4:]]), ""),
        ("".join([*LINES[:3], "debug: here\n", *LINES[3:]]), "ignored"),
        (show(GRID).rstrip() + " done in 3 ms", ""),
        (
            "   0 1 2 3 4 5 6 7\n" + "".join(f"{i}: {line}" for i, line in enumerate(LINES)),
            "skipped",
        ),
        ("".join(f"row {i}: {line}" for i, line in enumerate(LINES)), "label"),
        ("".join(f"board[{i}] = {row}\n" for i, row in enumerate(GRID.tolist())), "label"),
        (
            "    A  B  C  D  E  F  G  H\n" + "".join(f"{i} {s}" for i, s in enumerate(LINES, 1)),
            "skipped",
        ),
        ("size? " + "".join([*LINES[:2], "\n", *LINES[2:]]), ""),
        (show(GRID) + "\n" + "".join(f"{number}: 3\n" for number in range(1, 22)), "lines 1 to 8"),
        (letters(GRID, "가나다라마바사아자차카타파하거너더러머버서", "X", " "), ""),
    ],
    ids=[
        "from 0",
        "the hole is 1",
        "the hole is 999",
        "the hole is a sign",
        "one line",
        "letters and a blank",
        "a caption as long as a row",
        "X is a piece too",
        "digits then letters",
        "frames with gaps",
        "frames with titles",
        "frames with no gap",
        "frames with rules",
        "an echo and a log",
        "an empty line within",
        "text within",
        "a remark after the last row",
        "headings",
        "row labels",
        "subscripts",
        "lettered columns",
        "a prompt and a gap",
        "counts of the pieces",
        "Hangul",
    ],
)
def test_kinds_of_right_answer(text, note):
    verdict = tromino.check(text, (6, 1))
    assert verdict, str(verdict)
    assert note in str(verdict)
    assert tromino.check(text).holes == ((6, 1),)


def test_letters_may_be_reused_as_colours_but_not_by_neighbours():
    assert tromino.check("AABB\nAGGB\nBGXA\nBBAA")
    assert tromino.check("AAAA\nAGGA\nBGXR\nBBRR").problems[0].kind == "reused-number"


@given(st.integers(2, 9), st.integers(2, 9), st.sampled_from([1, 4, 30]), st.data())
def test_a_plain_rectangle_keeps_its_shape(rows, cols, most, data):
    row = st.lists(st.integers(-1, most), min_size=cols, max_size=cols)
    grid = data.draw(st.lists(row, min_size=rows, max_size=rows))
    assert tromino.check(printers.joined(" ")([map(str, r) for r in grid])).shape == (rows, cols)


DAMAGE = {
    "a row added below": lambda grid, rng: numpy.vstack([grid, grid[-1]]),
    "a row added above": lambda grid, rng: numpy.vstack([grid[0] * 0, grid]),
    "a column added": lambda grid, rng: numpy.hstack([grid, grid[:, -1:]]),
    "a column lost": lambda grid, rng: grid[:, :-1],
    "cut short": lambda grid, rng: grid[: rng.integers(1, len(grid))],
    "all zeros": lambda grid, rng: grid * 0,
    "all ones": lambda grid, rng: grid * 0 + 1,
    "random numbers": lambda grid, rng: rng.integers(1, 22, grid.shape),
    "a piece left out": lambda grid, rng: grid * (grid != rng.integers(1, grid.max() + 1)),
}


@st.composite
def right_and_damaged(draw):
    """One layout's print of a tiling and of a damaged copy, with what `check` is told."""
    tiling = draw(tilings().filter(lambda tiling: tiling.shape[0] > 2))
    grid, hole = numpy.asarray(tiling), draw(st.sampled_from(["X", "-1", "0", "@"]))
    ways = printers.ways_for(grid, hole)
    way = ways[draw(st.sampled_from(sorted(ways)))]
    damage = DAMAGE[draw(st.sampled_from(sorted(DAMAGE)))]
    damaged = damage(grid, numpy.random.default_rng(draw(st.integers(0, 99))))
    return way(texts(grid, hole)), way(texts(damaged, hole)), tiling.board


BETWEEN = st.sampled_from(["\n\n\n", "\nResult:\n", "\n\nstep 2\n"])


@EXTRA
@given(right_and_damaged(), st.sampled_from(BEFORE), BETWEEN, st.sampled_from(AFTER))
def test_a_damaged_last_board_is_never_valid(prints, before, between, after):
    right, damaged, board = prints
    for text in before + damaged + after, right + between + damaged + after:
        with suppress(InputError):
            assert not tromino.check(text, board=board), text


@EXTRA
@given(right_and_damaged(), BETWEEN, st.sampled_from(AFTER))
def test_a_right_board_after_a_wrong_one_is_valid(prints, between, after):
    right, damaged, board = prints
    assert tromino.check(damaged + between + right + after, board=board)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "size? 0 0 0 0 0 0 0 0\n" + show(GRID),
            "9×8, but the board is 8×8. It is on lines 1 to 9",
        ),
        (show(GRID) + "0 0 0 0 0 0 0 0 done", "lines 1 to 9"),
        (show(GRID) + "\nResult:\n" + LINES[0][:15], "Line 11 looks like the start"),
        (show(GRID) + "again: " + LINES[0], "Line 9 looks like the start"),
        (show(GRID) + "Mine:\n1 1 1\n1 1 X\n1 1 1", "lines 10 to 12"),
        ("".join([*LINES[:4], "1 2\n", *LINES[4:]]), "Line 5 has 2 cells"),
        (show(GRID) + "0 0 #REF! 0 0 0 0 0", "lines 1 to 9"),
        (show(GRID) + "0.5 1.5 1.5 0 0 0 0 0", "lines 1 to 9"),
    ],
    ids=[
        "after a prompt",
        "before a remark",
        "half a row",
        "a labelled row",
        "a smaller board",
        "a short row within",
        "a spreadsheet's error",
        "fractions",
    ],
)
def test_no_row_is_silently_ignored(run, text, words):
    status, out, err = run("check", "-", "--board", "8", stdin=text)
    assert status > 0
    assert words in out + err


def cells_of_each_piece(form, first=0):
    pieces = [numpy.argwhere(number == GRID).ravel() + first for number in range(1, 22)]
    return [form.format(*cells) for cells in pieces]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    "form", ["tile: ({},{}) ({},{}) ({},{})", "[({}, {}), ({}, {}), ({}, {})]", "{} " * 6]
)
def test_a_list_of_the_cells_of_each_piece(form, first):
    lines = cells_of_each_piece(form, first)
    assert tromino.check("\n".join(lines), (6, 1))
    assert not tromino.check("\n".join([*lines[:-1], lines[0]]), (6, 1))
    assert not tromino.check("\n".join([*lines, lines[0]]), (6, 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 3 3\n1 1 4\n1 4 3\n4 1 2\n4 4 1", "--judge luogu-p1228"),
        ("|\nb-", "--judge boj-20123"),
        ("NW NW NE NE\nNW SW X NE\nSW SW SW SE\nSW SW SE SE", "orientations"),
        (" ___\n| |_|\n|___|", "outlines"),
        ("#include <cstdio>\nint a[2][2] = {\n{1, 1},\n{1, -1}};", "tromino debug"),
        ("def f(n):\n    f(1)\n    f(2)\n", "tromino debug"),
    ],
    ids=["elbows and gaps", "elbows and arms", "orientations", "outlines", "C", "Python"],
)
def test_unknown_is_not_wrong(run, text, words):
    status, out, err = run("check", "-", stdin=text)
    assert (status, out) == (2, "")
    assert words in err


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        (show(GRID), "Valid. "),
        (show(GRID, hole="0"), "Valid if the hole is (6, 1). "),
        (show(numpy.where(GRID == 21, -1, GRID)), "Valid if the holes are (6, 1), "),
        (show(numpy.where(GRID == 1, 1, -1)), "Unfinished, unless 61 "),
        (show(GRID, first=0), "Valid if the pieces are numbered from 0. "),
    ],
    ids=["certain", "hole guessed", "holes guessed", "unfinished", "from 0"],
)
def test_the_first_line_says_only_what_is_known(text, headline):
    verdict = tromino.check(text)
    assert verdict.valid
    assert str(verdict).startswith(headline)
    with tromino.use_language("ko"):
        assert str(verdict).startswith("정답입니다") == (headline == "Valid. ")


def test_a_piece_may_have_any_number():
    for number in 2**62, 10**18, 2 * 10**18 + 1:
        grid = numpy.where(GRID == 7, number, GRID.astype("int64"))
        assert tromino.check(grid, (6, 1))
        assert tromino.check(show(grid), (6, 1))
        grid[0, 0] = number
        assert f"Piece {number} has 4 cells" in str(tromino.check(grid))


def test_no_slip_is_named_on_a_broken_board():
    grid = numpy.asarray(tromino.tile(8, (1, 6)))
    assert "swapped" not in str(tromino.check(numpy.where(grid == 5, 0, grid), (6, 1)))


def test_the_picture_marks_every_bad_piece(run):
    text = show(numpy.arange(1, 17).reshape(4, 4).repeat(2, axis=1))
    assert run("check", "-", stdin=text).out.count("[") == 32


def test_lists_arrays_and_tilings():
    tiling = tromino.tile(Board.aztec(5))
    for answer in tiling, numpy.asarray(tiling, float), tiling[:, :].tolist(), texts(tiling[:, :]):
        assert tromino.check(answer, board=tiling.board)
    assert tromino.check([[1, None], [1, 1]]).holes == ((0, 1),)
    assert tromino.check(["1 1", "1 X"])


@pytest.mark.parametrize("order", ["tr,tl,bl,br", "tl,tr,bl,br", "br,tl,tr,bl"])
def test_the_classic_order_is_named(order):
    assert tromino.check(show(tromino.tile(16, (9, 9), order=order))).order == tuple(
        order.split(",")
    )


def test_another_tiling_has_no_order():
    verdict = tromino.check(tromino.sample(8, (0, 0), seed=1))
    assert verdict.valid
    assert verdict.order is None


@pytest.mark.parametrize(
    ("text", "options", "kinds"),
    [
        ("1 1 0\n1 0 0\n2 2 0\n2 0 0", {}, ["uncovered"]),
        ("1 1 2\n1 1 2", {}, ["piece-size", "piece-size"]),
        ("1 1 1\n2 2 2", {}, ["straight", "straight"]),
        ("1 2 1\n2 1 2", {}, ["scattered", "scattered"]),
        ("1 1 2 2\n1 3 3 2\n2 3 X 4\n2 2 4 4", {}, ["reused-number"]),
        ("1 1\n1 1", {"hole": (0, 0)}, ["covered-hole", "piece-size"]),
        ("1 1\n1 X", {"board": 4}, ["size"]),
        ("1 1 2\n1 2 2", {"hole": (5, 5)}, ["size"]),
        ("1 1 X\n1 X X", {"board": (2, 3)}, ["extra-hole"]),
        ("1 1 2\n1 2 2", {"board": Board(2, 3, [(0, 0), (0, 1), (1, 0)])}, ["covered-hole"]),
        (show(numpy.where(GRID == 21, -1, GRID)), {"board": 8}, ["extra-hole"]),
        (show(numpy.where(GRID == 21, 0, GRID)), {}, ["uncovered"]),  # not "numbered from 0"
        (show(numpy.where(GRID == 3, 0, GRID - (GRID > 3))), {}, ["uncovered"]),
        ("0 0\n0 X", {}, ["uncovered"]),
        ("-1 -1\n-1 -1", {}, ["uncovered"]),
        (show(GRID) + "\n" + show(GRID * 0), {}, ["uncovered"]),
        (printers.LETTERS["packed"](texts(GRID * (GRID < 21))), {}, ["uncovered"]),
        (show(GRID, hole="22"), {"hole": (6, 1)}, ["covered-hole", "piece-size"]),
    ],
    ids=[
        "zeros",
        "four and two",
        "straight",
        "scattered",
        "reused",
        "no hole",
        "small",
        "hole off the board",
        "extra holes",
        "holes covered",
        "a piece of holes",
        "last piece left out",
        "middle piece left out",
        "no piece",
        "only holes",
        "empty board last",
        "zeros among letters",
        "next number on the hole",
    ],
)
def test_problems(text, options, kinds):
    assert [problem.kind for problem in tromino.check(text, **options).problems] == kinds


@pytest.mark.parametrize("filler", ["*", "@", "O", "-2", "-858993460"])
def test_a_missing_piece_is_no_piece_whatever_the_board_was_filled_with(filler):
    assert [p.kind for p in tromino.check(show(GRID).replace("21", filler)).problems] == [
        "uncovered"
    ]


def test_letters_with_something_uncovered():
    assert not tromino.check("B B C C\nB A # C\nD A A @\nD D @ @")
    assert not tromino.check("bbcc\nba*c\ndaae\nddee\n....", board=4)


def test_a_trace_as_wide_as_the_board():
    board = show(tromino.tile(4, (1, 2)))
    assert tromino.check("1 0 0 4\n2 0 0 2\n3 0 2 2\n4 2 0 2\n5 2 2 2\n" + board, (1, 2))
    assert not tromino.check("0 0 0 0\n" + board, (1, 2))


def test_a_last_board_cut_short_is_the_one_that_counts():
    assert not tromino.check(show(GRID) + "again\n" + "".join(LINES[:3]))


@pytest.mark.parametrize(
    ("found", "slip"),
    [
        ((1, 6), "swapped"),
        ((5, 0), "counting from 1"),
        ((1, 1), "from the bottom"),
        ((4, 4), "(6, 1)."),
    ],
)
def test_slips_are_named(found, slip):
    (problem,) = tromino.check(tromino.tile(8, found), (6, 1)).problems
    assert slip in problem.message
    assert problem.cells == (found, (6, 1))


def test_problems_are_capped():
    verdict = tromino.check(numpy.arange(1, 101).reshape(10, 10).repeat(2, axis=1))
    assert (len(verdict.problems), verdict.omitted) == (10, 90)
    assert json.loads(json.dumps(verdict.to_dict()))["omitted"] == 90


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("", "empty"),
        ("Segmentation fault", "No board"),
        (printers.joined("")(texts(GRID, "0")), "run together"),
        ("1 1 2 3 3 4\n1 2 2 3 4 4 9\n5 5 6 7 7 8\n5 6 6 7 8 8\n", "Line 2 has 7 cells"),
        (str(numpy.asarray(tromino.tile(64, (0, 0)))), "NumPy left cells out"),
        (show(GRID) + "mine\n" + printers.joined("")(texts(GRID)), "run together"),
        (
            "\n".join("%3d" * 64 % tuple(row) for row in tromino.tile(64, (0, 0))[:, :]),
            "run together",
        ),
        ("answer.txt", "name of a file"),
        (bytes(range(256)), "binary"),
        (42, "An answer is"),
        ([[1, 1], [1]], "equal length"),
    ],
    ids=[
        "empty",
        "no board",
        "run together",
        "ragged",
        "NumPy's dots",
        "run together after a board",
        "too narrow",
        "a file's name",
        "binary",
        "a number",
        "ragged lists",
    ],
)
def test_unreadable(answer, cause):
    with pytest.raises(InputError, match=cause):
        tromino.check(answer)


@given(st.integers(0, 5), st.integers(0, 5), st.sampled_from([0, 2]), st.integers(0, 20))
def test_a_ragged_row_never_leaves_a_valid_part(row, col, copies, seed):
    rows = texts(numpy.asarray(tromino.sample(6, seed=seed)))
    rows[row][col : col + 1] = [rows[row][col]] * copies
    try:
        assert not tromino.check(printers.joined(" ")(rows))
    except InputError as error:
        assert "cells" in str(error)  # noqa: PT017


def test_an_empty_file_logs_nothing(caplog):
    with pytest.raises(InputError, match="empty"):
        tromino.check(b"\xef\xbb\xbf")
    assert not caplog.records


def test_a_word_at_the_end_of_two_lines_does_not_hold_the_reader():
    with pytest.raises(InputError, match="No board was found"):
        tromino.check("G G R B 보R\nR X G B R 끝끝")
