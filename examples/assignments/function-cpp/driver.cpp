#include <iostream>
#include <vector>

#include "tiling.hpp"

int main() {
    int side, row, col;
    std::cin >> side >> row >> col;
    std::vector<std::vector<int>> board(side, std::vector<int>(side));
    board[row][col] = -1;
    fill(board, 0, 0, side, row, col);
    for (const auto &cells : board) {
        for (int cell : cells) std::cout << cell << ' ';
        std::cout << '\n';
    }
}
