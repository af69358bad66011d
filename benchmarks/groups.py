"""The benchmarks. Each group yields rows, and checks the answers that it times."""

import filecmp
import io
import sys
import time

import numpy
from PIL import Image

import tromino
from benchmarks import rivals
from benchmarks.covers import covers
from benchmarks.hard import hard
from benchmarks.measure import (
    HERE,
    TROMINO,
    allocated_mb,
    at_most,
    best,
    command,
    compiled,
    faster,
    output,
    resident_mb,
    timed,
    under,
)
from benchmarks.page import page
from benchmarks.programs import debug, mark
from tests import shapes
from tromino import Board
from tromino.model import rules

HOLE = (3, 5)
PLAIN = [sys.executable, HERE / "plain.py"]
SEEDS = range(10)


def classic(folder):
    side = 16384
    ours, full = best(
        lambda: numpy.asarray(tromino.tile(side, HOLE)),
        lambda: numpy.full((side, side), 1, numpy.int32),
    )
    yield at_most("16384² to an array, against `numpy.full`", ours, full, 1.5)
    program = compiled("recursion", folder)
    runs = [output(program, side, *HOLE).split() for _run in range(3)]
    assert int(runs[0][1]) == tromino.tile(side, HOLE)[side // 3, side // 5]
    yield faster("the same, against the recursion in C", ours, min(float(r[0]) for r in runs), 4)

    def fresh(*words, into):
        into.unlink(missing_ok=True)  # outside the timing: emptying the old file takes a while
        return timed(command(*words, into=into))[0]

    tile = [*TROMINO, "tile", 4096, "--hole", "3,5"]
    ours = min(fresh(*tile, into=folder / "ours.txt") for _run in range(5))
    plain = fresh(*PLAIN, 4096, "cells", into=folder / "plain.txt")
    assert filecmp.cmp(folder / "ours.txt", folder / "plain.txt", shallow=False)
    yield faster("`tile 4096 > file`, against plain Python", ours, plain, 25)

    memory = resident_mb(*TROMINO, "tile", side, "-o", folder / "big.npy")
    assert numpy.load(folder / "big.npy", mmap_mode="r").shape == (side, side)
    yield under("`tile 16384 -o big.npy`, resident", memory, 300, "MB")
    bare, least = best(command(*TROMINO), command(sys.executable, "-c", "import numpy"), runs=100)
    yield at_most("a bare `tromino`, against `import numpy`", bare, least, 1.3)


def _decide(mask):
    """Seconds to a checked tiling or to a reason, and which it was."""
    started = time.perf_counter()
    try:
        tiling = tromino.tile(Board.from_mask(mask))
    except tromino.NoTilingError:
        return time.perf_counter() - started, False
    seconds, grid = time.perf_counter() - started, numpy.asarray(tiling)
    assert rules.is_tiling(grid)
    assert numpy.array_equal(grid > 0, mask)
    return seconds, True


def _tileable(side):
    masks = (shapes.random_holes(side, 0.01, seed) for seed in range(100))
    return next(mask for mask in masks if _decide(mask)[1])


def regions(_folder):
    shape = (10000, 9997)
    ours, full = best(
        lambda: numpy.asarray(tromino.tile(shape, HOLE)), lambda: numpy.full(shape, 1, numpy.int32)
    )
    assert rules.is_tiling(numpy.asarray(tromino.tile(shape, HOLE)))
    yield at_most("10000×9997 to an array, against `numpy.full`", ours, full, 4)

    mask = _tileable(200)
    theirs, satisfiable = timed(rivals.kissat(mask))
    assert satisfiable
    ours = min(_decide(mask)[0] for _run in range(5))
    yield faster("200² with 1% holes, against Kissat", ours, theirs, 25)

    works = [lambda m=m: tromino.tile(Board.from_mask(m)) for m in map(_tileable, (1000, 316))]
    yield at_most("1000² against 316², 1% holes: time", *best(*works, runs=2), 15)
    yield at_most("the same: memory", *map(allocated_mb, works), 15, "MB")

    kinds = {
        "200² with 5% holes": lambda seed: shapes.random_holes(200, 0.05, seed),
        "300² greedy packing": lambda seed: shapes.greedy_packing(300, seed),
        "ring 400 across, 5 wide": lambda seed: shapes.ring(400, 5, seed),
        "150² maze, corridors 4 wide": lambda seed: shapes.maze(150, 4, seed),
        "150² maze, corridors 5 wide": lambda seed: shapes.maze(150, 5, seed),
        "two 40² rooms": lambda seed: shapes.two_rooms(40, seed),
        "corner pocket in 300²": lambda seed: shapes.corner_pocket(300, seed),
    }
    for name, make in kinds.items():
        times, tiled = zip(*(_decide(make(seed)) for seed in SEEDS), strict=True)
        yield under(f"{name}: slowest of {len(SEEDS)}, {sum(tiled)} tiled", max(times), 15, "s")


def check(folder):
    (plain,) = best(command(*PLAIN, 1024, "rows", into=folder / "answer.txt"), runs=3)
    answer = "size and hole?\n" + (folder / "answer.txt").read_text()
    (folder / "titled.txt").write_text(answer)
    (ours,) = best(command(*TROMINO, "check", folder / "titled.txt", "--hole", "3,5"), runs=3)
    yield at_most("`check` of 1024², against printing it in plain Python", ours, plain, 1)

    texts = [f"answer\n{tromino.tile(side, HOLE)}" for side in (3163, 1000)]
    works = [lambda text=text: tromino.check(text, HOLE) for text in texts]
    assert all(work() for work in works)
    yield at_most("checking 3163² against 1000²: time", *best(*works, runs=2), 15)
    yield at_most("the same: memory", *map(allocated_mb, works), 15, "MB")

    trace = "".join(f"{n} {n % 64} {n // 64} {n % 7}\n" for n in range(4500))
    awkward = {
        "512² without separators": (
            "\n".join("".join(map(str, r)) for r in tromino.tile(512, HOLE)[:].tolist()),
            None,
        ),
        "a line of a million dots": ("." * 10**6, None),
        f"a {len(trace) // 1000} KB trace before a board": (
            f"{trace}{tromino.tile(8, HOLE)}",
            True,
        ),
    }
    for name, (text, expected) in awkward.items():
        seconds, found = timed(lambda text=text: _verdict(text))
        assert found == expected
        yield under(f"checking {name}", seconds, 1, "s")


def _verdict(text):
    try:
        return tromino.check(text, HOLE).valid
    except tromino.InputError:
        return None


def pictures(folder):
    (ours,) = best(lambda: tromino.tile(4096, HOLE).save(folder / "a.png"), runs=3)
    image = Image.open(folder / "a.png")
    image.load()
    (encode,) = best(lambda: image.save(io.BytesIO(), "PNG"), runs=3)
    yield at_most("PNG of 4096², against Pillow's encoding alone", ours, encode, 3)

    paths = {side: folder / f"{side}.svg" for side in (512, 128)}
    works = [lambda s=s: tromino.tile(s, HOLE).save(paths[s]) for s in paths]
    yield at_most("SVG of 16× the pieces: time", *best(*works, runs=3), 20)
    yield at_most("the same: size", *(p.stat().st_size / 1e6 for p in paths.values()), 20, "MB")


def count(folder):
    for side, limbs in (18, 2), (21, 3):
        program = compiled("profile_count", folder, f"-DLIMBS={limbs}")
        assert int(output(program, side), 16) == tromino.count(side)
        times = best(lambda s=side: tromino.count(s), command(program, side), runs=3)
        yield faster(f"counting {side}², against the plain sweep in C", *times, 1)

    assert rivals.xcover_count(12) == tromino.count(12)  # this also compiles it
    theirs, total = timed(lambda: rivals.xcover_count(15))
    # Its cache is keyed by a hash alone, and at this size collisions put its count slightly off.
    assert abs(total / tromino.count(15) - 1) < 0.05
    yield faster("counting 15², against `xcover`", *best(lambda: tromino.count(15)), theirs, 100)
    seconds, memory = timed(lambda: resident_mb(*TROMINO, "count", 24))
    yield under(f"`count 24`, resident; it takes {seconds:.0f} s", memory / 1000, 8, "GB")


# Reading a pixel back makes the browser finish painting before the clock stops.


GROUPS = {
    group.__name__: group
    for group in (classic, regions, hard, check, pictures, count, covers, debug, mark, page)
}
