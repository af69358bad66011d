count = 0


def fill(board, top, left, side, row, col):
    """Cover the square whose top left cell is (top, left), but for the cell (row, col)."""
    global count
    if side == 1:
        return
    count += 1
    # The gap: lay one piece in the centre, and then cover each quadrant.


side, row, col = map(int, input().split())
board = [[0] * side for _ in range(side)]
board[row][col] = -1
fill(board, 0, 0, side, row, col)
for cells in board:
    print(*cells)
