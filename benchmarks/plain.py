"""The classic puzzle as a learner writes it. `plain.py SIDE cells|rows` says how to print."""

import itertools
import sys

side = int(sys.argv[1])
grid = [[-1] * side for _ in range(side)]
numbers = itertools.count(1)


def solve(top, left, size, row, col):
    if size == 1:
        return
    half, number = size // 2, next(numbers)
    for down, right in (0, 1), (0, 0), (1, 0), (1, 1):
        r, c = row, col
        if (row >= top + half) != down or (col >= left + half) != right:
            r, c = top + half - 1 + down, left + half - 1 + right
            grid[r][c] = number
        solve(top + down * half, left + right * half, half, r, c)


solve(0, 0, side, 3, 5)
width = max(3, len(str((side * side - 1) // 3)) + 1)
for line in grid:
    if sys.argv[2] == "rows":
        print(*line)
        continue
    for number in line:
        print(f"{'X' if number < 0 else number:>{width}}", end="")
    print()
