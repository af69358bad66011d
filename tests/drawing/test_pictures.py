"""Each picture is decoded by other means, and must give the tiling back."""

import io
import re
from xml.etree import ElementTree

import numpy
import oracle
import pypdfium2
import pytest
from hypothesis import given
from PIL import Image, ImageDraw
from scipy import ndimage

import tromino
from tromino import Board, InputError, cli
from tromino.drawing.colouring import fills_for

SVG = "{http://www.w3.org/2000/svg}"
TILINGS = [tromino.tile(2, (0, 0)), tromino.tile(8, (1, 2)), tromino.tile((5, 11), (0, 0))]


def regions_between_lines(image, shape):
    """The cells that no dark line separates, for a picture of a whole rectangle."""
    light = numpy.asarray(image.convert("L")) > 110
    rows, cols = (numpy.flatnonzero((~light).any(axis=axis)) for axis in (1, 0))
    labels, _count = ndimage.label(light)
    down = rows[0] + (numpy.arange(shape[0]) + 0.5) * (rows[-1] - rows[0]) / shape[0]
    right = cols[0] + (numpy.arange(shape[1]) + 0.5) * (cols[-1] - cols[0]) / shape[1]
    found = labels[numpy.ix_(down.astype(int), right.astype(int))]
    return {piece for piece in oracle.partition(found) if len(piece) > 1}


@pytest.mark.parametrize("tiling", TILINGS, ids=repr)
@pytest.mark.parametrize("colour", ["neighbours", "orientation", "none"])
def test_png_and_pdf_outline_each_piece(tiling, colour, tmp_path):
    for name in "a.png", "a.pdf":
        tiling.save(tmp_path / name, colour=colour, numbers=False)
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].render(scale=3).to_pil()
    for image in Image.open(tmp_path / "a.png"), page:
        assert regions_between_lines(image, tiling.shape) == oracle.partition(tiling)


def test_a_pdf_is_vector_with_its_numbers_as_text(tmp_path):
    TILINGS[1].save(tmp_path / "a.pdf")
    text = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range()
    assert sorted(map(int, text.split())) == list(range(1, 22))
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()


def svg_shapes(path, shape):
    """The fill and the cells of each closed path."""
    for element in ElementTree.parse(path).iter(SVG + "path"):
        if element.get("d").endswith("Z"):
            numbers = [float(n) / 4 for n in re.findall(r"[\d.]+", element.get("d"))]
            image = Image.new("1", (10 * shape[1], 10 * shape[0]))
            ImageDraw.Draw(image).polygon(numbers, fill=1)
            yield element.get("fill"), oracle.cells_of(numpy.asarray(image)[5::10, 5::10])


@pytest.mark.parametrize("tiling", [*TILINGS, tromino.tile(Board.aztec(5))], ids=repr)
def test_svg_has_one_shape_and_one_number_for_each_piece(tiling, tmp_path):
    tiling.save(tmp_path / "a.svg")
    shapes = [cells for _fill, cells in svg_shapes(tmp_path / "a.svg", tiling.shape)]
    holes = {frozenset(tiling.board.holes)} if tiling.board.hole_count == 1 else set()
    assert sorted(map(sorted, shapes)) == sorted(map(sorted, oracle.partition(tiling) | holes))
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    texts = list(root.iter(SVG + "text"))
    assert len(texts) == tiling.piece_count
    assert all(
        tiling[int(float(t.get("y")) // 40), int(float(t.get("x")) // 40)] == int(t.text)
        for t in texts
    )
    assert "tiling" in root.find(SVG + "title").text
    assert "piece" in root.find(SVG + "desc").text


def test_depth_colours_follow_the_recursion(tmp_path):
    tromino.tile(16, (3, 5)).save(tmp_path / "a.svg", colour="depth")
    fills = {cells: fill for fill, cells in svg_shapes(tmp_path / "a.svg", (16, 16))}
    placed = (step for step in tromino.steps(16, (3, 5)) if isinstance(step, tromino.Place))
    pairs = {(step.depth, fills[frozenset(step.piece.cells)]) for step in placed}
    assert len(pairs) == len({fill for _depth, fill in pairs}) == 4


def test_a_window_of_a_huge_board(tmp_path):
    tiling, at = tromino.tile(2**64, (0, 0)), 2**63 - 3
    tiling.save(tmp_path / "a.png", window=((at, at + 7), (at, at + 9)))
    expected = {p for p in oracle.partition(tiling[at : at + 7, at : at + 9]) if len(p) > 1}
    assert regions_between_lines(Image.open(tmp_path / "a.png"), (7, 9)) == expected


@pytest.mark.parametrize("window", ["0:1,0:1", "0:1,0:3", "1:2,1:2", "0:2,0:2"])
@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.pdf"])
def test_the_smallest_windows_of_a_huge_board(run, window, name):
    assert run("tile", "2^40", "--hole", "0,0", "--window", window, "-o", name) == (0, "", "")


def assert_neighbours_differ(grid, fills):
    for numbers, colours in (grid, fills), (grid.T, fills.T):
        both = (numbers[1:] > 0) & (numbers[:-1] > 0)
        assert ((numbers[1:] == numbers[:-1]) == (colours[1:] == colours[:-1]))[both].all()


@given(oracle.regions(most=12))
def test_touching_pieces_differ_in_colour(mask):
    if tromino.count(Board.from_mask(mask)):
        grid = numpy.asarray(tromino.sample(Board.from_mask(mask), seed=0))
        assert_neighbours_differ(grid, fills_for(grid, (0, 0), "neighbours", 0))


def test_the_classic_tiling_takes_three_colours():
    grid = numpy.asarray(tromino.tile(64, (21, 40)))
    fills = fills_for(grid, (0, 0), "neighbours", 6)
    assert_neighbours_differ(grid, fills)
    assert fills.max() == 2


@pytest.mark.parametrize(
    ("tiling", "name", "options", "cause"),
    [
        (TILINGS[1], "a.bmp", {}, r"\.svg, \.png, \.pdf"),
        (TILINGS[1], "a.csv", {"colour": "depth"}, "apply to SVG"),
        (TILINGS[1], "a.png", {"format": "svg"}, "does not match"),
        (TILINGS[1], "a.png", {"colour": "red"}, "orientation"),
        (TILINGS[2], "a.png", {"colour": "depth"}, "classic"),
        (tromino.tile(1024, (0, 0)), "a.svg", {}, "PNG"),
        (tromino.tile(256, (0, 0)), "a.png", {"numbers": True}, "do not fit"),
        (tromino.tile(8192, (0, 0)), "a.png", {}, "`window`"),
    ],
    ids=[
        "unknown extension",
        "colour in text",
        "format against extension",
        "unknown colouring",
        "depth when not classic",
        "SVG too large",
        "numbers too small",
        "PNG too large",
    ],
)
def test_refusals(tiling, name, options, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        tiling.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_mistakes_are_marked_and_users_text_stays_text(tmp_path):
    tromino.check("< < 2\n< < 2").save(tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert sum(path.get("stroke") == "#CC3311" for path in root.iter(SVG + "path")) == 6
    assert "Piece < has 4 cells" in root.find(SVG + "desc").text


def test_the_animation_lays_the_pieces_in_order(run):
    assert run("steps", "8", "--hole", "1,2", "-o", "a.gif", "--no-numbers").status == 0
    gif, grid = Image.open("a.gif"), numpy.asarray(tromino.tile(8, (1, 2)))
    laid = []
    for frame in range(gif.n_frames):
        gif.seek(frame)
        pixels = numpy.asarray(gif.convert("RGB")).astype(int)
        at = (gif.width * (0.16 + numpy.arange(8) + 0.5) / 8.32).astype(int)
        coloured = numpy.ptp(pixels[numpy.ix_(at, at)], axis=2) > 40
        laid.append(int(grid[coloured].max(initial=0)))
        assert numpy.array_equal(coloured, (grid > 0) & (grid <= laid[-1]))
    assert sorted(set(laid)) == list(range(22))
    assert laid == sorted(laid)


def test_objects_draw_themselves_in_a_notebook():
    def kinds(thing):
        return set(thing._repr_mimebundle_(include=None)) - {"text/plain"}

    assert kinds(Board(8)) == kinds(TILINGS[1]) == {"image/svg+xml"}
    assert kinds(tromino.check("1 1\n1 1")) == {"text/html"}
    assert kinds(tromino.tile(128, (0, 0))) == {"image/png"}
    assert kinds(Board(2**40)) == kinds(tromino.tile(2**40, (0, 0))) == set()


def test_png_to_stdout(capsysbinary):
    assert cli.run(["tile", "6", "--format", "png", "--no-numbers"]) == 0
    image = Image.open(io.BytesIO(capsysbinary.readouterr().out))
    assert regions_between_lines(image, (6, 6)) == oracle.partition(tromino.tile(6))


def test_axes(run):
    assert run("tile", 2, "--hole", "0,1", "--axes").out == "   0  1\n0  1  X\n1  1  1\n"
    run(
        "tile",
        64,
        "--hole",
        "0,0",
        "--window",
        "40:42,50:53",
        "--axes",
        "--no-numbers",
        "-o",
        "a.svg",
    )
    texts = [text.text for text in ElementTree.parse("a.svg").iter(SVG + "text")]
    assert texts == ["40", "41", "50", "51", "52"]


@pytest.mark.parametrize(
    ("after", "frame"),
    [(0, None), (1, "160,0"), (6, "80,0"), (7, "240,0"), (8, "200,0"), (21, None)],
)
def test_the_board_after_some_pieces(after, frame, run):
    line = "steps", 8, "--hole", "1,2", "--order", "2,1,3,4", "--after", after
    assert run(*line, "-o", "a.svg") == (0, "", "")
    grid = numpy.asarray(tromino.tile(8, (1, 2), order="tl,tr,bl,br"))
    shapes = {cells for _fill, cells in svg_shapes("a.svg", (8, 8)) if len(cells) == 3}
    assert shapes == oracle.partition(grid * (grid <= after))
    red = [p for p in ElementTree.parse("a.svg").iter(SVG + "path") if p.get("stroke") == "#CC3311"]
    assert (red[-1].get("d").split()[0][1:] if red else None) == frame  # the middle of its top
    assert run(*line).out.count(".") == 63 - 3 * after


@pytest.mark.parametrize(
    "line",
    [
        "steps 8 --after 22",
        "steps 8 -o a.png",
        "steps 8 --after 1 -o a.gif",
        "steps 8 --after 1 --depth 1",
        "steps 2^40 --after 1",
        "steps 2^40 --after 1 -o a.png",
        "steps 8 --order 1,2,3,br",
        "tile 8 --axes -o a.csv",
        "tile 512 --axes",
    ],
)
def test_figures_that_cannot_be_drawn(line, run):
    status, out, err = run(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
