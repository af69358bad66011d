"""The programs that the site's editor offers to start from, when there is no assignment."""

from string import Template

from tromino.judges.languages import CPP, PYTHON, C
from tromino.language import N_, _

_COMMENTS = {
    "goal": N_("Cover the square at (top, left), except its hole."),
    "find": N_("1. Find the quadrant that holds the hole."),
    "write": N_("2. Write the number on the centre cells of the other three quadrants."),
    "call": N_("3. Call fill on all four quadrants, each with its own hole."),
}
_IN_PYTHON = """\
def fill(top, left, side, hole_row, hole_col):
    # $goal
    global number
    if side == 1:
        return
    half = side // 2
    number += 1
    # $find
    # $write
    # $call


side, row, col = map(int, input().split())
board = [[0] * side for _ in range(side)]
board[row][col] = -1
number = 0
fill(0, 0, side, row, col)
for line in board:
    print(*line)
"""
_FILL_IN_C = """\
int board[128][128];
int number = 0;

// $goal
void fill(int top, int left, int side, int hole_row, int hole_col) {
    if (side == 1) return;
    int half = side / 2;
    number++;
    // $find
    // $write
    // $call
}
"""
_IN_C = f"""\
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>

{_FILL_IN_C}
int main(void) {{
    int side, row, col;
    scanf("%d %d %d", &side, &row, &col);
    board[row][col] = -1;
    fill(0, 0, side, row, col);
    for (int r = 0; r < side; r++) {{
        for (int c = 0; c < side; c++) printf("%d ", board[r][c]);
        printf("\\n");
    }}
    return 0;
}}
"""
_IN_CPP = f"""\
#include <iostream>

{_FILL_IN_C}
int main() {{
    int side, row, col;
    std::cin >> side >> row >> col;
    board[row][col] = -1;
    fill(0, 0, side, row, col);
    for (int r = 0; r < side; r++) {{
        for (int c = 0; c < side; c++) std::cout << board[r][c] << ' ';
        std::cout << '\\n';
    }}
}}
"""


def skeletons() -> list[dict[str, str]]:
    """List them as an assignment's starters are listed, with comments in the present language."""
    comments = {key: _(words) for key, words in _COMMENTS.items()}
    return [
        {
            "language": language.name,
            "name": language.starter,
            "text": Template(code).substitute(comments),
        }
        for language, code in ((PYTHON, _IN_PYTHON), (C, _IN_C), (CPP, _IN_CPP))
    ]
