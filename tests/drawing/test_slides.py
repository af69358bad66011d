"""Slides, as a reader of the PDF sees them."""

import re
from pathlib import Path

import pypdfium2
import pytest


def slides(run, line):
    assert run(*line.split(), "-o", "a.pdf") == (0, "", "")
    return list(pypdfium2.PdfDocument(Path("a.pdf").read_bytes()))


def on_the_board(page):
    """The numbers in the square at the left."""
    return sorted(map(int, page.get_textpage().get_text_bounded(right=page.get_height()).split()))


def beside_the_board(page):
    return page.get_textpage().get_text_bounded(left=page.get_height() - 1)


@pytest.mark.parametrize(
    ("line", "lays_pieces"),
    [
        pytest.param("steps 8 --hole 1,2", "Piece", id="english"),
        pytest.param("--lang ko steps 8 --hole 1,2", "번 트로미노", id="korean"),
        pytest.param("steps 4 --hole 1,2 --order 2,1,3,4", "Piece", id="another order"),
        pytest.param("steps 64 --hole 1,2 --depth 1", "Piece|induction", id="to a depth"),
    ],
)
def test_each_page_has_its_sentence_of_the_narration(line, lays_pieces, run):
    told = [text for text in run(*line.split()).out.splitlines() if re.search(lays_pieces, text)]
    shown = map(beside_the_board, slides(run, line))
    assert [text.split() for text in shown] == [text.split() for text in told]


def test_each_page_lays_one_more_piece(run):
    pages = slides(run, "steps 4 --hole 1,2")
    assert list(map(on_the_board, pages)) == [list(range(1, last + 1)) for last in range(1, 6)]


def test_no_line_ends_inside_a_cell(run):
    for page in slides(run, "steps 8 --hole 1,2"):
        assert not re.search(r"\(\d+,\s*\n", beside_the_board(page))


def test_axes_without_numbers(run):
    (page,) = slides(run, "steps 2 --hole 0,0 --axes --no-numbers")
    assert on_the_board(page) == [0, 0, 1, 1]


def test_after_gives_one_picture_with_no_sentence(run):
    (page,) = slides(run, "steps 4 --hole 1,2 --after 2")
    assert sorted(page.get_textpage().get_text_range().split()) == ["1", "2"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("64", "350,000"),
        ("64 --depth 4", "350,000"),
        ("2^64 --depth 0", "350,000"),
        ("1 --hole 0,0", "no piece"),
        ("8 --boards", "--boards does not apply"),
        ("8 --no-source", "--no-source does not apply"),
        ("8 --after 1 --depth 1", "cannot go together"),
    ],
)
def test_slides_that_cannot_be_made(options, cause, run):
    ran = run("steps", *options.split(), "-o", "a.pdf")
    assert ran.status == 2
    assert cause in ran.err
    assert not Path("a.pdf").exists()
