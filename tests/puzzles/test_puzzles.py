"""Puzzles against brute force, and worksheets as a reader of their PDFs sees them."""

import itertools
import re
import unicodedata
from pathlib import Path
from statistics import mean

import numpy
import oracle
import pypdfium2
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from reportlab.pdfbase.ttfonts import TTFontFile
from scipy import ndimage

from tromino import Board, limits, read_board
from tromino.drawing.pages import _FONT_FILE
from tromino.puzzles.clues import puzzle

CELL = r"\((\d+), (\d+)\)"


def completions(mask):
    return list(itertools.islice(oracle.all_tilings(mask), 2))


def assert_is_puzzle(board, seed):
    clues, solution = map(numpy.asarray, puzzle(board, seed))
    assert oracle.tiles(solution, board.mask)
    assert numpy.array_equal(solution[clues != 0], clues[clues != 0])
    assert completions(clues == 0) == [oracle.partition(solution * (clues == 0))]
    for number in range(1, clues.max() + 1):
        assert len(completions((clues == 0) | (clues == number))) == 2


@settings(max_examples=60)
@given(oracle.regions(), st.integers(0, 99))
def test_one_solution_and_no_clue_to_spare(mask, seed):
    assume(oracle.has_tiling(mask))
    assert_is_puzzle(Board.from_mask(mask), seed)


@pytest.mark.parametrize("board", [Board(12), Board(8, holes=[(1, 2)]), Board.aztec(5)], ids=repr)
def test_larger_puzzles(board):
    assert_is_puzzle(board, 1)


def test_a_seed_repeats_a_puzzle(run):
    first = run("puzzle", 10)
    assert run("puzzle", 10, "--seed", first.err.split()[-1]) == (0, first.out, "")
    assert len({run("puzzle", 9, "--seed", seed).out for seed in range(5)}) == 5


@pytest.mark.parametrize("command", ["puzzle 3 -o a.pdf", "worksheet 3 --kind puzzle -o a.pdf"])
def test_a_board_with_no_tiling_has_no_puzzle(command, run):
    status, _out, err = run(*command.split())
    assert status == 1
    assert err.startswith("No tiling.")
    assert "--best" in err
    assert not Path("a.pdf").exists()
    assert run(*command.split(), "--best").status == 0


def pages(name):
    return list(pypdfium2.PdfDocument(Path(name).read_bytes()))


def text_of(page):
    return page.get_textpage().get_text_range()


def make(run, line, seed=1):
    """The text of each sheet with that of its key, matched by their codes."""
    assert run(*line.split(), "--seed", seed, "-o", "a.pdf", "--key", "key.pdf") == (0, "", "")
    parts = re.split(r"(\d\d-[0-9A-F]{4})", "\n".join(map(text_of, pages("key.pdf"))))
    keys = dict(zip(parts[1::2], parts[2::2], strict=True))
    texts = list(map(text_of, pages("a.pdf")))
    assert len(keys) == len(texts)
    return [(text, keys[re.search(r"\d\d-[0-9A-F]{4}", text)[0]]) for text in texts]


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(CELL, text)]


def order_in(text):
    return tuple(int(a or b) for a, b in re.findall(r"quadrant\s+(\d)|제(\d)사분면", text))


def as_the_sheet_says(side, text):
    """The pieces in order, by the hole and the order of quadrants that the sheet states."""
    order = order_in(text)
    offsets = [{1: (0, 1), 2: (0, 0), 3: (1, 0), 4: (1, 1)}[quadrant] for quadrant in order]

    def fill(top, left, side, taken):
        if half := side // 2:
            calls = []
            for down, right in offsets:
                row, col = top + down * half, left + right * half
                holds = 0 <= taken[0] - row < half and 0 <= taken[1] - col < half
                centre = top + half - 1 + down, left + half - 1 + right
                calls.append((row, col, half, taken if holds else centre))
            yield sorted(call[3] for call in calls if call[3] != taken)
            for call in calls:
                yield from fill(*call)

    return dict(enumerate(fill(0, 0, side, cells_in(text)[0]), 1))


def numbers_by_cell(side, text):
    return {cell: n for n, cells in as_the_sheet_says(side, text).items() for cell in cells}


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("order", ["", "--order 2,1,3,4"], ids=["any order", "one order"])
def test_trace_keys_answer_their_sheets(language, order, run):
    pairs = make(run, f"--lang {language} worksheet 8 --count 13 {order}")
    assert len({cells_in(text)[0] for text, _key in pairs}) == 13
    for text, key in pairs:
        number = numbers_by_cell(8, text)
        answers = {(int(r), int(c)): int(n) for r, c, n in re.findall(CELL + r" → (\d+)", key)}
        assert answers == {cell: number[cell] for cell in cells_in(text)[1:]}
        assert len(set(answers.values())) == 3


@pytest.mark.parametrize("kind", ["trace", "mistake"])
def test_the_order_varies_from_the_textbooks(kind, run):
    orders = [order_in(text) for text, _key in make(run, f"worksheet 8 --kind {kind} --count 24")]
    assert orders[0] == (1, 2, 3, 4)
    assert len(set(orders)) == 24


@pytest.mark.parametrize("kind", ["trace", "mistake"])
def test_a_given_order_is_on_every_sheet(kind, run):
    pairs = make(run, f"worksheet 8 --kind {kind} --count 3 --order 2,1,3,4")
    assert {order_in(text) for text, _key in pairs} == {(2, 1, 3, 4)}


def copied_from_each(sheets, mark):
    """For each sheet, the average mark of all the others if they copy from it."""
    return [mean(mark(own, other) for own in sheets if own is not other) for other in sheets]


def copied_from_the_next(sheets, mark):
    return mean(itertools.starmap(mark, itertools.pairwise(sheets)))


def read_trace(side, text):
    """The cells that a sheet asks about, and its board as a good student fills it in."""
    return cells_in(text)[1:], numbers_by_cell(side, text)


def mark_for_copying_the_board(own, other):
    (asked, right), (_asked, copied) = own, other
    return mean(copied.get(cell) == right[cell] for cell in asked)


def mark_for_copying_the_numbers(own, other):
    (asked, right), (their_cells, copied) = own, other
    return mean(right[a] == copied[b] for a, b in zip(asked, their_cells, strict=True))


@pytest.mark.parametrize("seed", [1, 2, 3], ids="seed {}".format)
@pytest.mark.parametrize(
    "line",
    [
        "4 --count 16",
        "8 --count 2",
        "8 --count 60",
        "16 --count 10",
        "32 --count 3",
        "8 --count 30 --order 1,2,3,4",
        "16 --count 10 --order 2,1,3,4",
    ],
)
def test_copying_a_trace_earns_little(line, seed, run):
    side = int(line.split()[0])
    sheets = [read_trace(side, text) for text, _key in make(run, f"worksheet {line}", seed)]
    assert mean(copied_from_each(sheets, mark_for_copying_the_board)) < 0.4
    assert copied_from_the_next(sheets, mark_for_copying_the_board) < 0.4
    assert mean(copied_from_each(sheets, mark_for_copying_the_numbers)) < 0.4


def read_mistake(side, text):
    """The pieces that a sheet lists, and those that its rules give."""
    listed = re.findall(r"(\d+): ((?:\(\d+, \d+\)(?:, )?){3})", text)
    return {int(n): cells_in(cells) for n, cells in listed}, as_the_sheet_says(side, text)


def first_wrong(listed, right):
    """The answers to a sheet's two questions."""
    number = min(n for n, cells in listed.items() if cells != right[n])
    return number, right[number]


@pytest.mark.parametrize(("side", "count"), [(2, 4), (4, 96), (8, 30), (16, 9), (32, 3)])
def test_each_sheet_has_the_mistake_of_its_key(side, count, run):
    pairs = make(run, f"worksheet {side} --kind mistake --count {count}")
    assert len({(order_in(text), *cells_in(text)) for text, _key in pairs}) == count
    for text, key in pairs:
        number, cells = first_wrong(*read_mistake(side, text))
        assert f"Piece {number} should" in key
        assert cells_in(key) == cells


@pytest.mark.parametrize("side", [4, 8, 16, 32], ids="side {}".format)
def test_the_listed_pieces_tile_a_square_despite_the_mistake(side, run):
    for text, _key in make(run, f"worksheet {side} --kind mistake --count 6"):
        listed, _right = read_mistake(side, text)
        cells = [cell for piece in listed.values() for cell in piece]
        assert all(map(oracle.is_l, listed.values()))
        assert cells_in(text)[0] not in cells
        assert len(set(cells)) == len(cells) == min(side, 8) ** 2 - 1
        assert (numpy.ptp(cells, axis=0) + 1).tolist() == [min(side, 8)] * 2


def mark_for_copying_the_answers(own, other):
    return mean(a == b for a, b in zip(first_wrong(*own), first_wrong(*other), strict=True))


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2, 3], ids="seed {}".format)
@pytest.mark.parametrize(
    "line",
    [
        "4 --count 3",
        "4 --count 16",
        "8 --count 30",
        "16 --count 6",
        "4 --count 16 --order 1,2,3,4",
        "8 --count 21 --order 1,2,3,4 --hole 1,2",
    ],
)
def test_copying_a_mistake_earns_little(line, seed, run):
    side = int(line.split()[0])
    pairs = make(run, f"worksheet {line} --kind mistake", seed)
    sheets = [read_mistake(side, text) for text, _key in pairs]
    assert mean(copied_from_each(sheets, mark_for_copying_the_answers)) < 0.4
    assert copied_from_the_next(sheets, mark_for_copying_the_answers) < 0.4


def seen(page, side):
    """The grey level of each cell of a page's one board, and the areas that black lines enclose."""
    grey = numpy.asarray(page.render(scale=2).to_pil().convert("L"))
    ink = ndimage.find_objects(ndimage.label(grey < 90)[0])
    board = grey[max(ink, key=lambda box: box[0].stop - box[0].start)]
    at = numpy.ix_(*(((numpy.arange(side) + 0.5) * n / side).astype(int) for n in board.shape))
    return board[at], ndimage.label(board >= 90)[0][at]


def test_a_printed_puzzle_has_one_solution_and_the_key_shows_it(run):
    make(run, "worksheet 18 --kind puzzle --count 2 --paper letter")
    solutions = set()
    for sheet, key in zip(pages("a.pdf"), pages("key.pdf"), strict=True):
        assert sheet.get_size() == (612, 792)
        (levels, clues), (_levels, solved) = seen(sheet, 18), seen(key, 18)
        (rest,) = completions(levels > 240)
        assert rest | oracle.partition(clues * (levels <= 240)) == oracle.partition(solved)
        solutions.add(oracle.partition(solved))
    assert len(solutions) == 2


def photograph(*boxes):
    """Dark rectangles on grey paper, as photo.jpg."""
    photo = Image.new("L", (1200, 900), 190)
    for left, top, right, bottom in boxes:
        ImageDraw.Draw(photo).rectangle((left, top, right - 1, bottom - 1), 40)
    photo.save("photo.jpg")


def cells_on_the_key(run, options):
    """How many cells the pieces cover, by the white and grey areas that black lines enclose."""
    line = f"worksheet photo.jpg --kind puzzle {options} -o a.pdf --key key.pdf"
    assert run(*line.split()).status == 0
    grey = numpy.asarray(pages("key.pdf")[0].render(scale=3).to_pil().convert("L"))
    areas = numpy.bincount(ndimage.label(grey >= 90)[0].ravel())[2:]  # not the ink or the paper
    return 3 * numpy.count_nonzero(areas > areas.max() / 2)


SHAPE = 400, 300, 700, 500  # 3 cells by 2, when the photo is 12 across


@pytest.mark.parametrize(
    ("boxes", "options", "cells"),
    [
        pytest.param([SHAPE], "--best", 12 * 8, id="cropped"),
        pytest.param([SHAPE, (20, 20, 30, 30)], "--best", 12 * 8, id="a speck"),
        pytest.param([SHAPE, (100, 300, 300, 500)], "--best", 10 * 4 - 1, id="two parts"),
        pytest.param([(400, 300, 430, 320)], "--best", 12 * 8, id="smaller than a cell"),
        pytest.param([SHAPE], "", 3 * 2, id="kept without --best"),
        pytest.param([SHAPE], "--best --hole 3,4", 3, id="kept with --hole"),
    ],
)
def test_the_margins_of_a_photo(boxes, options, cells, run):
    photograph(*boxes)
    assert cells_on_the_key(run, f"--width 12 {options}") == cells


def test_a_photo_keeps_its_margins_to_stay_within_the_limits(run):
    photograph((400, 0, 500, 900))  # alone, it would be 216 cells tall
    ran = run("worksheet", "photo.jpg", "--kind", "puzzle", "--width", 24, "--best", "-o", "a.pdf")
    assert ran.status == 0
    assert "keeps its margins" in ran.err


def test_a_photo_keeps_its_margins_to_allow_the_count(run, monkeypatch):
    monkeypatch.setattr(limits, "WORKSHEET_CELLS", 100)
    photograph(SHAPE)
    line = "worksheet photo.jpg --kind puzzle --width 12 --best --count 2 -o a.pdf"
    assert run(*line.split()).status == 0


def test_a_blank_photo_has_no_shape(run):
    Image.new("L", (60, 40), 255).save("blank.png")
    ran = run("worksheet", "blank.png", "--kind", "puzzle", "--width", 6, "--best", "-o", "a.pdf")
    assert "No cell of the image" in ran.err


def test_other_readers_keep_the_margins_of_a_photo(run):
    photograph(SHAPE)
    assert read_board("photo.jpg", width=12).shape == (9, 12)
    assert len(run("tile", "photo.jpg", "--width", 12, "--best").out.splitlines()) == 9


@pytest.mark.parametrize("kind", ["trace", "mistake", "puzzle"])
def test_korean_sheets_carry_their_own_letters(kind, run):
    pairs = make(run, f"--lang ko worksheet 4 --kind {kind}")
    letters = set("".join(pairs[0])) - set("\r\n")
    assert {*"이름"} < letters
    assert set(map(ord, letters)) <= set(TTFontFile(str(_FONT_FILE)).charToGlyph)
    assert "\0" not in letters
    assert b"/FontFile2" in Path("a.pdf").read_bytes()


@pytest.mark.parametrize("kind", ["trace", "mistake", "puzzle"])
@pytest.mark.parametrize(
    "title",
    ["알고리즘 2차 퀴즈", unicodedata.normalize("NFD", "퀴즈"), "Q&A <b> {x} it's 8×8"],
    ids=["korean", "korean in parts", "markup"],
)
def test_a_title_heads_the_sheet_and_the_key(kind, title, run):
    run("worksheet", 4, "--kind", kind, "--title", title, "-o", "a.pdf", "--key", "key.pdf")
    assert unicodedata.normalize("NFC", title) in text_of(pages("a.pdf")[0])
    assert unicodedata.normalize("NFC", title) in text_of(pages("key.pdf")[0])


def boxes_of(page, pattern):
    """Where each character of each match is printed, as (left, bottom, right, top)."""
    letters = page.get_textpage()
    matches = re.finditer(pattern, text_of(page))
    return numpy.array([letters.get_charbox(i) for found in matches for i in range(*found.span())])


@pytest.mark.parametrize("title", ["@" * 100, "퀴즈 " * 33], ids=["one word", "korean words"])
def test_a_long_title_keeps_clear_of_the_codes(title, run):
    run("worksheet", 8, "--title", title, "-o", "a.pdf", "--key", "key.pdf")
    (sheet,), (key,) = pages("a.pdf"), pages("key.pdf")
    letter, code = "[@퀴즈]", "01-[0-9A-F]{4}"
    assert len(boxes_of(sheet, letter)) == len(title.replace(" ", ""))
    assert boxes_of(sheet, letter)[:, 2].max() < boxes_of(sheet, code)[:, 0].min()
    assert boxes_of(key, letter)[:, 1].min() > boxes_of(key, code)[:, 3].max()
    assert boxes_of(key, letter)[:, 2].max() < key.get_width()


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        pytest.param("Café", "cannot print 'é'", id="an accent"),
        pytest.param("똠방", "cannot print '똠'", id="a rare syllable"),
        pytest.param("a\uffff", r"cannot print '\uffff'", id="the font's own box"),
        pytest.param(" ", "1 to 100", id="blank"),
        pytest.param("a" * 101, "1 to 100", id="too long"),
    ],
)
def test_a_bad_title_is_refused_before_the_board_is_read(title, cause, run):
    ran = run("worksheet", "missing.txt", "--title", title, "-o", "a.pdf")
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize(
    ("board", "exist"),
    [
        ("4", 16),
        ("8 --hole 1,2", 1),
        ("4 --hole 0,0 --kind mistake", 6),
        ("8 --hole 0,0 --kind mistake", 30),
        ("2 --kind mistake", 4),
        ("2x9 --kind puzzle", 8),
        ("4 --kind puzzle", 16),
    ],
)
def test_as_many_sheets_as_exist_and_no_more(board, exist, run):
    assert len(make(run, f"worksheet {board} --count {exist}")) == exist
    status, _out, err = run("worksheet", *board.split(), "--count", exist + 1, "-o", "b.pdf")
    assert status == 2
    assert f"only {exist} different" in err
    assert not Path("b.pdf").exists()


@pytest.mark.parametrize(
    "line",
    [
        "puzzle 102",
        "puzzle 6 -o a.gif",
        "puzzle 6 -o a.html --axes",
        "worksheet 8",
        "worksheet 8 -o a.png",
        "worksheet 8 -o a.pdf --key a.pdf",
        "worksheet 8 -o a.pdf --key none/key.pdf",
        "worksheet 6 -o a.pdf",
        "worksheet 1 -o a.pdf",
        "worksheet 2^40 -o a.pdf",
        "worksheet 8 -o a.pdf --kind quiz",
        "worksheet 8 -o a.pdf --best",
        "worksheet 6 -o a.pdf --kind puzzle --order 1,2,3,4",
        "worksheet 99 -o a.pdf --kind puzzle --count 30",
    ],
)
def test_bad_input_is_one_line(line, run):
    status, out, err = run(*line.split())
    assert (status, out, err.count("\n"), list(Path().iterdir())) == (2, "", 1, [])
