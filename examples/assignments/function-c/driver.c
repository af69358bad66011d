#include <stdio.h>

#include "tiling.h"

int board[64][64];

int main(void) {
    int side, row, col;
    if (scanf("%d %d %d", &side, &row, &col) != 3) return 1;
    board[row][col] = -1;
    fill(0, 0, side, row, col);
    for (int r = 0; r < side; r++) {
        for (int c = 0; c < side; c++) printf("%d ", board[r][c]);
        printf("\n");
    }
    return 0;
}
