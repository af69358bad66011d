"""Seeded boards that are hard in different ways. Each function returns a mask."""

import numpy
from scipy import ndimage

import tromino
from tromino.model.piece import CORNERS, cells_in, cells_of, placements_over


def random_holes(side, share, seed):
    """A square with this share of holes, and up to two more so that 3 divides its area."""
    holes = round(side * side * share)
    holes += (side * side - holes) % 3
    mask = numpy.ones(side * side, bool)
    mask[numpy.random.default_rng(seed).choice(side * side, holes, replace=False)] = False
    return mask.reshape(side, side)


def greedy_packing(side, seed, share=1):
    """The cells covered by pieces dropped at random: it has a tiling.

    They are dropped until no more fit, or until they cover this share of the square. Near 0.66
    the board is a sparse web of small rooms, through which remainders mod 3 must travel far.
    """
    covered = set()
    for index in numpy.random.default_rng(seed).permutation(4 * (side - 1) ** 2).tolist():
        box, gap = divmod(index, 4)
        cells = cells_of((*divmod(box, side - 1), CORNERS[gap]))
        if covered.isdisjoint(cells):
            covered.update(cells)
        if len(covered) >= share * side * side:
            break
    return _mask_of(covered, side)


def thinned_tiling(side, share, seed):
    """A tiled square, with this share of its pieces made holes. 3 must divide the side."""
    grid = numpy.asarray(tromino.tile(side))
    return (numpy.random.default_rng(seed).random(grid.max() + 1) >= share)[grid]


def many_rooms(count, side, seed):
    """Count² rooms with a door of one cell in each wall, cut down so that there is a tiling.

    What is kept is what a packing covers that lays a random piece on each cell in reading order.
    """
    rng = numpy.random.default_rng(seed)
    across = count * (side + 1) - 1
    plan = numpy.ones((across, across), bool)
    plan[side :: side + 1] = plan[:, side :: side + 1] = False
    for view in plan, plan.T:
        for wall in range(side, across, side + 1):
            for start in range(0, across, side + 1):
                view[wall, start + rng.integers(side)] = True
    free = set(cells_in(plan))
    for cell in cells_in(plan):
        if fits := [c for c in map(cells_of, placements_over(cell)) if free.issuperset(c)]:
            free.difference_update(fits[rng.integers(len(fits))])
    return _mask_of(set(cells_in(plan)) - free, across)


def ring(across, width, seed):
    rng = numpy.random.default_rng(seed)
    rows, cols = numpy.indices((across, across)) - (across - 1) / 2
    distance = numpy.hypot(rows - rng.random() / 2, cols - rng.random() / 2)
    return _trimmed((distance <= across / 2) & (distance > across / 2 - width), rng)


def maze(side, corridor, seed, wall=1):
    """Corridors carved by a random depth-first walk, so there is one way between two places."""
    rng = numpy.random.default_rng(seed)
    pitch = corridor + wall
    rooms = (side + wall) // pitch
    mask = numpy.zeros((side, side), bool)
    path, seen = [(0, 0)], {(0, 0)}
    while path:
        row, col = path[-1]
        near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        fresh = [room for room in near if room not in seen and 0 <= min(room) <= max(room) < rooms]
        if not fresh:
            path.pop()
            continue
        room = fresh[rng.integers(len(fresh))]
        (top, bottom), (left, right) = sorted((row, room[0])), sorted((col, room[1]))
        mask[top * pitch : bottom * pitch + corridor, left * pitch : right * pitch + corridor] = 1
        seen.add(room)
        path.append(room)
    return _trimmed(mask, rng)


def two_rooms(side, seed):
    """Two squares and a door of one cell. No tiling when side mod 3 is not 0."""
    mask = numpy.ones((side, 2 * side + 1), bool)
    mask[:, side] = False
    mask[numpy.random.default_rng(seed).integers(2, side - 2), side] = True
    return mask


def corner_pocket(side, seed):
    """A square in which the two cells of one corner both need the same neighbour."""
    mask = numpy.ones((side, side), bool)
    mask[2, 1] = mask[5, 0] = mask[5, 1] = False
    mask[side // 2, side // 2 : side // 2 + mask.sum() % 3] = False
    return numpy.rot90(mask, seed)


def two_rooms_for_a_hole(side, seed):
    """Two rooms less the corner cells that leave an area of 1 mod 3. Only one can take the hole."""
    mask = two_rooms(side, seed)
    mask[0, : (mask.sum() - 1) % 3] = False
    return mask


def _mask_of(cells, side):
    mask = numpy.zeros((side, side), bool)
    mask[tuple(numpy.array(list(cells)).T)] = True
    return mask


def _trimmed(mask, rng):
    """Remove outer corner cells until 3 divides the area."""
    while mask.sum() % 3:
        around = ndimage.convolve(mask.astype(int), numpy.ones((3, 3), int), mode="constant")
        corners = numpy.argwhere(mask & (around == around[mask].min()))
        mask[tuple(corners[rng.integers(len(corners))])] = False
    return mask
