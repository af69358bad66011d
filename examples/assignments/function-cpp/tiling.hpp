#include <vector>

// Cover the square whose top left cell is (top, left), but for the cell (row, col).
// Write a new number, from 1 up, on the three cells of each piece.
void fill(std::vector<std::vector<int>> &board, int top, int left, int side, int row, int col) {
}
