extern int board[64][64];

void fill(int top, int left, int side, int row, int col);
