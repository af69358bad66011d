"""An answer to Baekjoon 14601 with one bug in it. `tromino grade` finds it."""

from itertools import count, product

k = int(input())
x, y = map(int, input().split())
floor = [[-1] * 2**k for _ in range(2**k)]
labels = count(1)


def lay(y0, x0, n, drain):
    if n > 1:
        n, label = n // 2, next(labels)
        for dy, dx in product((0, 1), repeat=2):
            y1, x1 = y0 + dy * n, x0 + dx * n
            if y1 <= drain[0] < y1 + n and x1 <= drain[1] < x1 + n:
                lay(y1, x1, n, drain)
            else:
                inner = y0 + n - 1 + dy, x0 + n - 1 + dx
                floor[inner[0]][inner[1]] = label
                lay(y1, x1, n, inner)


lay(0, 0, 2**k, (y - 1, x - 1))
for line in floor:
    print(*line)
