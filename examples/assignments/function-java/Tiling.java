public class Tiling {
    // Cover the square whose top left cell is (top, left), but for the cell (row, col).
    // Write a new number, from 1 up, on the three cells of each piece.
    static void fill(int[][] board, int top, int left, int side, int row, int col) {
    }
}
