"""A learner's answer to boj-14601. Its argument names a common bug to switch on."""

import subprocess
import sys

bug = sys.argv[1] if len(sys.argv) > 1 else ""
side = 2 ** int(input())
x, y = map(int, input().split())
if bug == "swapped-axes":
    x, y = y, x
grid = [[0] * side for _ in range(side)]
grid[side - y][x - 1] = -1


def is_taken(top, left, size):
    size -= bug == "hole-search-bounds" and size > 1
    return any(grid[r][c] for r in range(top, top + size) for c in range(left, left + size))


def fill(top, left, size, last):
    if size == 1:
        return last
    half, number = size // 2, last + 1
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    for down, right in corners:
        if not is_taken(top + down * half, left + right * half, half):
            grid[top + half - 1 + down][left + half - 1 + right] = number
    for down, right in corners:
        shift = half - 1 if bug == "quadrant-offset" and half > 1 else half
        used = fill(top + down * half, left + right * shift, half, number)
        number = number if bug == "counter-by-value" else used
    return number


if bug == "child":
    child = subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True
    )
    print(child.pid, file=sys.stderr, flush=True)
while bug in ("endless-loop", "child"):
    pass
while bug == "endless-output":
    print("1 " * 1000)
if bug == "crash":
    print("\x1b[2Jwiped")
    raise IndexError("list index out of range")
fill(0, 0, side, 0)
for row in grid:
    print(*row)
