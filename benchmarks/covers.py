"""Best covers, puzzles and a large PDF. Every cover that is timed is checked."""

import io

import numpy
from PIL import Image, ImageDraw, ImageFont

import tromino
from benchmarks import rivals
from benchmarks.measure import Row, at_most, best, faster, timed, under
from tromino import Board
from tromino.formats.boards import parse_board
from tromino.model import rules
from tromino.puzzles.clues import puzzle

CAP = 15  # seconds of CP-SAT on one board
WIDTHS = range(16, 61)
RIVAL_WIDTHS = (16, 38, 60)


def glyph(letter):
    image = Image.new("L", (1200, 1200), "white")
    ImageDraw.Draw(image).text((100, 0), letter, "black", ImageFont.load_default(900))
    return image


def cat():
    """A body and a head, with pointed ears, thin legs and a thin tail."""
    image = Image.new("L", (1200, 1200), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((250, 450, 950, 850), "black")
    pen.ellipse((60, 230, 400, 540), "black")
    pen.polygon([(80, 330), (90, 110), (220, 250)], "black")
    pen.polygon([(250, 250), (380, 110), (385, 340)], "black")
    for top, foot in (340, 290), (450, 470), (760, 720), (860, 930):
        pen.line((top, 720, foot, 1100), "black", 55)
    pen.arc((760, 200, 1150, 650), -70, 100, "black", 40)
    return image


def star():
    image = Image.new("L", (1200, 1200), "white")
    turns = numpy.arange(10)
    points = (600 + 600j) - 1j * numpy.where(turns % 2, 220, 580) * numpy.exp(
        0.2j * numpy.pi * turns
    )
    ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in points], "black")
    return image


def board_of(image, width):
    """Read as a user's picture is, once cut to its ink."""
    stream = io.BytesIO()
    image.crop(image.point(lambda grey: 255 - grey).getbbox()).save(stream, "PNG")
    return parse_board(stream.getvalue(), width=width).board


def checked(board):
    seconds, cover = timed(lambda: tromino.best_cover(board, timeout=CAP))
    grid = numpy.asarray(cover)
    assert numpy.array_equal(grid >= 0, board.mask)
    assert rules.is_tiling(numpy.where(grid == 0, -1, grid))
    return seconds, cover


def cp_sat(mask):
    """Seconds of search, the most pieces found, and the bound. Building the model is not timed."""
    from ortools.sat.python import cp_model

    model, over, pieces = cp_model.CpModel(), {}, []
    for cells in rivals.placements(mask):
        pieces.append(model.new_bool_var(""))
        for cell in cells:
            over.setdefault(cell, []).append(pieces[-1])
    for rivalling in over.values():
        model.add_at_most_one(rivalling)
    model.maximize(sum(pieces))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CAP
    seconds, status = timed(lambda: solver.solve(model))
    if status == cp_model.UNKNOWN:
        return CAP, 0, len(pieces)
    return min(seconds, CAP), round(solver.objective_value), round(solver.best_objective_bound)


def small_pictures():
    rivalled = [glyph("R"), glyph("&"), cat(), star()]
    pictures = [*rivalled, *map(glyph, "AS8")]
    results = [checked(board_of(image, width)) for image in pictures for width in WIDTHS]
    proved = sum(cover.piece_count == cover.bound for _seconds, cover in results)
    slowest = max(seconds for seconds, _cover in results)
    yield Row(
        "best covers of 5 glyphs and 2 silhouettes, at every width from 16 to 60",
        f"{proved} of {len(results)} proved, the slowest in {slowest:.2g} s",
        "all proved",
        proved == len(results),
    )
    ours = theirs = 0
    for board in [board_of(image, width) for image in rivalled for width in RIVAL_WIDTHS]:
        (seconds, cover), (rival, found, bound) = checked(board), cp_sat(board.mask)
        assert found <= cover.bound
        assert cover.piece_count <= bound
        ours, theirs = ours + seconds, theirs + rival
    yield faster(f"12 of them, against CP-SAT capped at {CAP} s a board", ours, theirs, 100)


def large_picture():
    board = board_of(cat(), 500)
    cover = checked(board)[1]
    gap = 100 * (cover.bound - cover.piece_count) / cover.bound
    yield under("best cover of a silhouette 500 wide: short of its bound by", gap, 0.01, "%")
    tileable = Board.from_mask(numpy.asarray(cover) > 0)
    times = best(lambda: tromino.best_cover(board), lambda: tromino.tile(tileable), runs=3)
    yield at_most("the same, against tiling the cells that it covers", *times, 3)


def covers(folder):
    yield from small_pictures()
    yield from large_picture()
    slowest = max(timed(lambda seed=seed: puzzle(Board(12), seed))[0] for seed in range(10))
    yield under("a puzzle on 12×12, the slowest of 10 seeds", slowest, 2, "s")
    tiling = tromino.tile(512, (3, 5))
    works = [lambda name=name: tiling.save(folder / name) for name in ("a.pdf", "a.svg")]
    yield at_most("a 512×512 PDF, against the SVG", *best(*works, runs=3), 2)
