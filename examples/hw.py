"""A program as a lecture gives it, with one bug. `tromino debug` finds it."""

import random

M = 8
board = [[0] * M for _ in range(M)]
count = 0


def fill(top, left, n, hr, hc):
    global count
    if n == 1:
        return
    count += 1
    half = n // 2
    mr, mc = top + half, left + half
    taken = [(mr - 1, mc - 1), (mr - 1, mc), (mr, mc - 1), (mr, mc)]
    own = 2 * (hr >= mr) + (hc >= mc)
    for quadrant, (r, c) in enumerate(taken):
        if quadrant != own:
            board[r][c] = count
    taken[own] = hr, hc
    fill(top, mc, half, *taken[1])
    fill(top, left, half, *taken[0])
    fill(top, left, half, *taken[2])
    fill(mr, mc, half, *taken[3])


x, y = random.randrange(M), random.randrange(M)
board[x][y] = -1
fill(0, 0, M, x, y)
for row in board:
    print(*(f"{number:3}" for number in row))
