"""The tromino puzzle, as a lecture solves it. It runs alone: python recursion.py 8 1 2

A piece is an L: a 2×2 box less one corner.

Theorem (Golomb, 1954). A square of side 2^k with one cell taken can be covered by pieces.

Proof. A 1×1 square needs nothing. Cut a larger one into four quadrants. One of them holds the
taken cell. Lay a piece on the centre cells of the other three. Now each quadrant has exactly one
taken cell, and is the same puzzle at half the side. ∎

`fill` is that proof, run. Each call on a side of 2 or more lays one piece, so a side of n takes
T(n) = 4 T(n/2) + 1 = (n² − 1)/3 pieces, and time in proportion.
"""

import sys

Board = list[list[int]]
Cell = tuple[int, int]  # row and column, from 0 at the top left

# Quadrants 1 to 4 of the textbook, each as (down, right) from the top left one.
QUADRANTS = [(0, 1), (0, 0), (1, 0), (1, 1)]


def fill(board: Board, top: int, left: int, side: int, taken: Cell, number: int) -> int:
    """Cover a square but for its taken cell. Return the next free number."""
    if side == 1:
        return number
    half = side // 2
    smaller = []
    for down, right in QUADRANTS:
        row, col = top + down * half, left + right * half
        if row <= taken[0] < row + half and col <= taken[1] < col + half:
            cell = taken
        else:
            cell = top + half - 1 + down, left + half - 1 + right
            board[cell[0]][cell[1]] = number
        smaller.append((row, col, cell))
    number += 1
    for row, col, cell in smaller:
        number = fill(board, row, col, half, cell, number)
    return number


def tile(side: int, hole: Cell) -> Board:
    """The board with its pieces numbered from 1, and -1 on the hole."""
    board = [[0] * side for _ in range(side)]
    board[hole[0]][hole[1]] = -1
    fill(board, 0, 0, side, hole, 1)
    return board


if __name__ == "__main__":
    try:
        side, row, col = map(int, sys.argv[1:] or ["8", "1", "2"])
    except ValueError:
        sys.exit("Give three whole numbers: the side, and the hole's row and column.")
    if side.bit_count() != 1 or not (0 <= row < side and 0 <= col < side):
        sys.exit("The side must be a power of two, and the hole must be on the board.")
    for line in tile(side, (row, col)):
        print(*(f"{number:3}" for number in line))
