def fill(board, top, left, side, row, col):
    """Cover the square whose top left cell is (top, left), but for the cell (row, col).

    Write a new number, from 1 up, on the three cells of each piece.
    """
