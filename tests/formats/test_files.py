"""Writing tilings, reading them back, and reading boards."""

import csv
import io
import json
import os
import struct
import sys

import numpy
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import tromino
from tromino import Board, InputError
from tromino.formats.boards import parse_board
from tromino.formats.digits import aligned, separated
from tromino.formats.files import replacing

TILINGS = [
    tromino.tile(1, (0, 0)),
    tromino.tile(2, (1, 1)),
    tromino.tile(256, (100, 3)),
    tromino.tile((5, 11), (0, 0)),
    tromino.tile(Board.aztec(5)),
    tromino.tile(Board.from_mask(oracle.drawn("XXX ... ... XXX XXX"))),
]


@pytest.mark.parametrize("tiling", TILINGS, ids=repr)
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.JSON", "a.npy", "boxes.txt"])
def test_every_format_loads_and_checks(tiling, name, tmp_path):
    path = tmp_path / name
    tiling.save(path, format="boxes" if name == "boxes.txt" else None)
    assert tromino.load(path) == tiling
    assert tromino.check(path.read_bytes(), board=tiling.board)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_other_decoders_read_the_formats(tmp_path):
    tiling = tromino.tile(2048, (7, 9))
    window, expected = ((0, 700), (5, 2000)), tiling[0:700, 5:2000].tolist()
    for name in "a.csv", "a.json", "a.npy":
        tiling.save(tmp_path / name, window=window)
    rows = csv.reader((tmp_path / "a.csv").read_text().splitlines())
    assert [list(map(int, row)) for row in rows] == expected
    assert json.loads((tmp_path / "a.json").read_text())["grid"] == expected
    assert numpy.load(tmp_path / "a.npy").tolist() == expected


@given(st.integers(1, 39), st.data())
def test_digits_match_python(digits, data):
    tidy = st.integers(0, digits - 1).map(lambda power: 10**power)
    cell = st.one_of(st.integers(-1, 10**digits - 1), tidy)
    rows = data.draw(st.lists(st.lists(cell, min_size=3, max_size=3), min_size=1, max_size=3))
    grid = numpy.array(rows, "int32" if digits < 10 else "int64" if digits < 19 else object)
    expected = "".join("".join(f"{n:>{digits + 2}}" for n in row) + "\n" for row in rows)
    assert aligned(grid, digits + 2).tobytes().decode() == expected.replace("-1", " X")
    assert separated(grid, b" ").decode() == "".join(" ".join(map(str, r)) + "\n" for r in rows)


def test_version_1_files_keep_opening(tmp_path):
    """Users have stored files like these. Never change them; add new ones beside them."""
    stored = {
        "a.json": '{"format": "tromino-tiling", "version": 1, "rows": 2, "cols": 2, "grid": [\n[1,-1],\n[1,1]\n]}\n',  # noqa: E501
        "a.txt": "  1  X\n  1  1\n",
        "a.csv": "1,-1\n1,1\n",
    }
    for name, text in stored.items():
        (tmp_path / name).write_text(text)
        assert tromino.load(tmp_path / name)[:, :].tolist() == [[1, -1], [1, 1]]
        tromino.tile(2, (0, 1)).save(tmp_path / name)
        assert (tmp_path / name).read_text() == text


def test_version_1_boxes_and_npy_keep_opening(tmp_path):
    """As above: never change these."""
    boxes = "┌───┬───┐\n│ 1 │ X │\n│   └───┤\n│ 1   1 │\n└───────┘\n".encode()
    header = b"\x93NUMPY\x01\x00v\x00{'descr': '<i4', 'fortran_order': False, 'shape': (2, 2), }"
    array = header.ljust(127) + bytes.fromhex("0a 01000000 ffffffff 01000000 01000000")
    for name, format, data in ("a.txt", "boxes", boxes), ("a.npy", "npy", array):
        (tmp_path / name).write_bytes(data)
        assert tromino.load(tmp_path / name)[:, :].tolist() == [[1, -1], [1, 1]]
        tromino.tile(2, (0, 1)).save(tmp_path / name, format=format)
        assert (tmp_path / name).read_bytes() == data


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("..X\n...\n", "ascii utf-8-sig utf-16 utf-16-le utf-16-be utf-32"),
        ("내 보드\r\n2 3\r\n1,1,0\r\n1,1,1\r\n", "utf-8 utf-16 utf-16-le utf-16-be cp949"),
        ("■■□\n■■■", "utf-8 utf-16 cp949"),
        ("棋盘覆盖\n# #\n# # #\n", "utf-8 gbk"),
        ("Café à côté\n 0  0 -1\n 0  0  0\n", "cp1252"),
    ],
    ids=["plain", "Korean title and size", "squares", "Chinese title", "French title"],
)
def test_version_1_boards_keep_opening(text, encodings, tmp_path):
    """As above: never change these."""
    for encoding in encodings.split():
        (tmp_path / "a.txt").write_bytes(text.encode(encoding))
        assert tromino.read_board(tmp_path / "a.txt") == Board(2, 3, [(0, 2)]), encoding


def test_a_gbk_mark_is_read_as_itself():
    assert parse_board("丂丄\n丂丂".encode("gbk"), cells="丂").board == Board(2, holes=[(0, 1)])


def npy(array, **options):
    stream = io.BytesIO()
    numpy.save(stream, array, **options)
    return stream.getvalue()


HEAD = b'{"format": "tromino-tiling", "rows": 2, "cols": 2, '


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"1 1\n1 1", "not a whole, valid"),
        ("a.txt", b"7 7\n7 X", "without gaps"),
        ("a.txt", b"1 1\n1", "Line 2"),
        ("a.json", HEAD + b'"version": 2}', "Upgrade"),
        ("a.json", HEAD + b'"version": 1, "window": 0}', "window"),
        ("a.json", HEAD + b'"version": 1, "grid": [[-1]]}', "rows and cols"),
        ("a.json", HEAD + b'"version": 1, "grid": [["a"]]}', "whole numbers"),
        ("a.json", HEAD, "damaged"),
        ("a.npy", npy(numpy.zeros((9, 9)))[:-8], "damaged"),
        ("a.npy", npy(numpy.array([[None]]), allow_pickle=True), "damaged"),
        ("a.npy", npy(numpy.full((2, 2), 0.5)), "whole numbers"),
    ],
)
def test_load_names_the_cause(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        tromino.load(tmp_path / name)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_harms_nothing(failure, tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")

    def write():
        with replacing(path) as stream:
            stream.write(b"half")
            raise failure

    with pytest.raises((KeyboardInterrupt, InputError)):
        write()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_saving_keeps_links_modes_and_devices(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    TILINGS[1].save(link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert tromino.load(real) == TILINGS[1]
    TILINGS[1].save(os.devnull, format="text")


MARKS = [(".", "X"), (".", "x"), (".", "#"), ("1", "0"), ("0", "-1"), ("#", " "), ("*", " ")]


@settings(max_examples=400)
@given(
    oracle.regions(most=9),
    st.sampled_from(MARKS),
    st.sampled_from(["", " ", "\t", ",", ";", ", "]),
    st.sampled_from(
        ["", "My board\n", "내 보드\n\n", "{rows} {cols}\n", "Shape 3\n{rows},{cols}\n"]
    ),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp949"]),
)
def test_boards_as_people_write_them(mask, marks, separator, title, newline, encoding):
    mask[0, :] = mask[:, 0] = mask[-1, -1] = True  # so that blanks do not hide the board's size
    lines = [separator.join(marks[0] if free else marks[1] for free in row) for row in mask]
    text = title.format(rows=mask.shape[0], cols=mask.shape[1]) + newline.join(lines) + newline
    assert parse_board(text.encode(encoding)).board == Board.from_mask(mask)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#\n##\n###\n", ".XX ..X ..."),
        (" ##\n####\n", "X..X ...."),
        ("##\n#\n\n##\n#\n", ".. .X XX .. .X"),
        ("..\n...\n", "..X ..."),
        ('"1","1",\n"1",,\n,,\n', ".. .X"),
        ("X,,\n,,\n", "X.. ..."),
        ("[[1, 1],\n [1, 0]]", ".. .X"),
        ("1.0,0.0\n1.0,1.0", ".X .."),
        (" 0  0 -1\n 0  0  0", "..X ..."),
        ("```\n1E+00,0.00E+00\n1,1\n```", ".X .."),
        ("11\n" * 12, ".. " * 12),
        (" X  \n    \n   X\n", ".X.. .... ...X"),
        ("⬛⬛\n⬛⬜", ".. .X"),
        ("2\n..\n.X", ".. .X"),
        ("1\n2 3\n#..\n...\n", "X.. ..."),
        ("2\n3\n#..\n...\n...", "X.. ... ..."),
        ("1\n1 1\n", ".X .."),
        ("2 3 1 2\n1 1 0\n1 1 1\n", "..X ..."),
        ("8 6 1\n..X\n...\n", "..X ..."),
        ("** Map **\n. . X\n. . .\n", "..X ..."),
        ("[[1, 1, 0], [1, 1, 1]]", "..X ..."),
        ("[[1, 1], [1, 1]]", ".. .."),
        ("Size 10 x 10\n1 1 1 0\n1 1 1 1\n", "...X ...."),
        ("[1] Room A\n. . X\n. . .\n", "..X ..."),
        ("--,,\n1,1,0\n1,1,1\n", "..X ..."),
        (",,\n1\n0\n1\n", ". X ."),
        ('"1"\n"0"\n"1"\n \n', ". X ."),
        ("[\n  [\n    1,\n    0\n  ],\n  [\n    1,\n    1\n  ]\n]\n", ".X .."),
    ],
)
def test_particular_drawings(text, expected):
    assert parse_board(text.encode()).board.mask.tolist() == oracle.drawn(expected).tolist()


@pytest.mark.parametrize(
    ("text", "cells"), [("2 2\n1 1\n1 2\n", "1"), ("** Map **\na a\na X\n", "a")]
)
def test_what_stands_above_may_use_the_marks(text, cells):
    assert parse_board(text.encode(), cells=cells).board == Board(2, holes=[(1, 1)])


def test_rows_below_the_stated_size_are_refused():
    text = "3 6 2 2\n" + "1 1 1 1 1 1\n" * 3 + "1 1\n0 1\n"
    with pytest.raises(InputError, match="3 rows, but the drawing goes on at line 5"):
        parse_board(text.encode())


@pytest.mark.parametrize(("cell", "hole"), ["[]", "()", "'X", "|.", "-X", "_=", "=-"])
def test_any_sign_may_be_a_mark(cell, hole):
    text = f"Title\n{cell * 3}\n{cell}{hole}{cell}\n"
    assert parse_board(text.encode(), cells=cell).board == Board(2, 3, [(1, 1)])


def test_an_ambiguous_drawing_says_so_and_cells_chooses():
    assert "`cells`" in parse_board(b"#.\n##").notes[0]
    assert parse_board(b"#.\n##", cells="#") == (Board(2, holes=[(0, 1)]), [])
    assert parse_board(b"ab\naa", cells="a").board == Board(2, holes=[(0, 1)])
    for text, row in (b"bbbb\naaaa\naaaa", 0), (b"aaaa\naaaa\nbbbb", 2):
        assert parse_board(text, cells="a") == (Board(3, 4, [(row, c) for c in range(4)]), [])
    assert parse_board(b".X\n..").notes == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"...\n.?.\n", "line 2, column 2"),
        (b"..q..\n.....\n", "line 1, column 3"),
        (b"nan,1,1\n1,1,1\n", "line 1, column 1"),
        (b"about 1,1,1\n1,1,1\n", "line 1, column 1"),
        (b"@@@@@.\n......\n", "line 1, column 1"),
        (b"3 3\n...\n...\n", "size line"),
        (b".#0\n...", "`cells`"),
        (b"2\n2 2\n..\n.#\n2 3\n...\n...\n", "several boards: another starts at line 5"),
        (b"XX\nXX", "always holes"),
        (b"PK\x03\x04abc", "binary"),
        (b"\x89PNG\r\n\x1a\nbroken", "damaged"),
        (b"." * 5000 + b"\n." * 5000, "16,777,216"),
    ],
    ids=[
        "empty",
        "a stray sign",
        "a stray letter",
        "nan",
        "a word beside a mark",
        "a row of another mark",
        "size",
        "three marks",
        "two boards",
        "only holes",
        "zip",
        "png",
        "too large",
    ],
)
def test_a_bad_board_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(data)


def silhouette(mode, ink, paper):
    image = Image.new(mode, (120, 80), paper)
    ImageDraw.Draw(image).polygon([(0, 0), (39, 0), (39, 40), (119, 40), (119, 79), (0, 79)], ink)
    return image


@pytest.mark.parametrize(
    ("name", "image", "options"),
    [
        ("a.png", silhouette("RGBA", "black", (0, 0, 0, 0)), {}),
        ("a.png", silhouette("RGB", "yellow", "white"), {}),
        ("a.png", silhouette("I", 5000, 0).convert("I;16"), {"transparency": 0}),
        ("a.jpg", silhouette("L", 70, 160), {}),
        ("a.jpg", silhouette("L", 10, 50), {}),
        *(
            (f"a.{kind}", silhouette("L", 0, 255), {})
            for kind in ("jpg", "bmp", "gif", "webp", "tif")
        ),
    ],
)
def test_a_silhouette(name, image, options, tmp_path):
    image.save(tmp_path / name, **options)
    assert tromino.read_board(tmp_path / name, width=3) == Board(2, 3, [(0, 1), (0, 2)])


def test_a_turned_photo_with_a_mistyped_tag(tmp_path):
    tags = [(0x0112, 3, 1, b"\x06\0\0\0"), (0x011A, 2, 3, b"72\0\0")]  # a resolution as text
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + b"".join(struct.pack("<HHI4s", *t) for t in tags)
    image = silhouette("L", 0, 255).rotate(90, expand=True)
    image.save(tmp_path / "a.jpg", exif=exif + bytes(4))
    assert tromino.read_board(tmp_path / "a.jpg", width=3) == Board(2, 3, [(0, 1), (0, 2)])


def test_an_image_past_the_limit(tmp_path):
    Image.new("1", (5000, 5000)).save(tmp_path / "a.png")
    with pytest.raises(InputError, match="`width`"):
        tromino.read_board(tmp_path / "a.png")
    with pytest.raises(InputError, match="too large"):
        tromino.read_board(tmp_path / "a.png", width=10**6)


@given(st.one_of(st.binary(), st.text('.X#01- \n,;\t"[]2').map(str.encode)))
def test_any_bytes_give_a_board_or_an_input_error(data):
    try:
        assert parse_board(data).board.area > 0
    except InputError as error:
        assert str(error).isprintable()  # noqa: PT017
