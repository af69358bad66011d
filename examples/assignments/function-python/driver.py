from tiling import fill

side, row, col = map(int, input().split())
board = [[0] * side for _ in range(side)]
board[row][col] = -1
fill(board, 0, 0, side, row, col)
for cells in board:
    print(*cells)
