import java.util.Scanner;

public class Driver {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int side = input.nextInt(), row = input.nextInt(), col = input.nextInt();
        int[][] board = new int[side][side];
        board[row][col] = -1;
        Tiling.fill(board, 0, 0, side, row, col);
        StringBuilder text = new StringBuilder();
        for (int[] cells : board) {
            for (int cell : cells) text.append(cell).append(' ');
            text.append('\n');
        }
        System.out.print(text);
    }
}
