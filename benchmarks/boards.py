"""Seeded boards that are hard in different ways. Each function returns a mask."""

import numpy
from scipy import ndimage

from tromino.model.piece import CORNERS, cells_of


def random_holes(side, share, seed):
    """A square with this share of holes, and up to two more so that 3 divides its area."""
    holes = round(side * side * share)
    holes += (side * side - holes) % 3
    mask = numpy.ones(side * side, bool)
    mask[numpy.random.default_rng(seed).choice(side * side, holes, replace=False)] = False
    return mask.reshape(side, side)


def greedy_packing(side, seed):
    """The cells covered by pieces dropped at random until no more fit: it has a tiling."""
    covered = set()
    for index in numpy.random.default_rng(seed).permutation(4 * (side - 1) ** 2).tolist():
        box, gap = divmod(index, 4)
        cells = cells_of((*divmod(box, side - 1), CORNERS[gap]))
        if covered.isdisjoint(cells):
            covered.update(cells)
    mask = numpy.zeros((side, side), bool)
    mask[tuple(numpy.array(list(covered)).T)] = True
    return mask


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


def _trimmed(mask, rng):
    """Remove outer corner cells until 3 divides the area."""
    while mask.sum() % 3:
        around = ndimage.convolve(mask.astype(int), numpy.ones((3, 3), int), mode="constant")
        corners = numpy.argwhere(mask & (around == around[mask].min()))
        mask[tuple(corners[rng.integers(len(corners))])] = False
    return mask
