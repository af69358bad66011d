"""Hold the statements that differ from language to language."""

from collections.abc import Callable
from typing import NamedTuple


class Language(NamedTuple):
    """Give one language's text for the board, the input and the output."""

    file_name: str
    imports: dict[str, str]  # each line, and the pattern of the code that needs it
    fixed_board: str
    later_board: str
    new_board: str
    fills_new_board: bool
    read: Callable[[tuple[str, ...]], str]
    argument: Callable[[int], str]
    random_hole: str
    prompt: str
    say: str
    print_row: str


def read_in_python(names):
    value = "int(input())" if len(names) == 1 else "map(int, input().split())"
    return f"{', '.join(names)} = {value}"


def read_in_c(names):
    formats = " ".join("%d" for _ in names)
    return f'int {", ".join(names)};\nscanf("{formats}", &{", &".join(names)});'


def read_in_java(names):
    return "\n".join(f"{name} = in.nextInt()" for name in names)


PYTHON = Language(
    file_name="tiling.py",
    imports={"import random": r"random\.", "import sys": r"sys\."},
    fixed_board="board = [[{empty}] * {side} for _ in range({side})]",
    later_board="",
    new_board="board = [[{empty}] * {side} for _ in range({side})]",
    fills_new_board=True,
    read=read_in_python,
    argument=lambda index: f"int(sys.argv[{index + 1}])",
    random_hole="row = random.randrange(n)\ncol = random.randrange(n)",
    prompt='print("{}", end="")',
    say='print("{}", {})',
    print_row="    print(*board[i][:n])",
)
C = Language(
    file_name="tiling.c",
    imports={
        "#include <stdio.h>": "printf",
        "#include <stdlib.h>": "alloc|atoi|srand",
        "#include <time.h>": "srand",
    },
    fixed_board="int board[{side}][{side}];",
    later_board="int **board;",
    new_board="""\
board = malloc({side} * sizeof(int *));
for i in range({side}):
    board[i] = calloc({side}, sizeof(int));""",
    fills_new_board=False,
    read=read_in_c,
    argument=lambda index: f"atoi(argv[{index + 1}])",
    random_hole="srand(time(NULL));\nrow = rand() % n\ncol = rand() % n",
    prompt='printf("{}");',
    say='printf("{} %d\\n", {});',
    print_row="""\
    for j in range(n):
        printf("%3d ", board[i][j]);
    printf("\\n");""",
)
JAVA = Language(
    file_name="Main.java",
    imports={"import java.util.Random;": "Random", "import java.util.Scanner;": "Scanner"},
    fixed_board="int[][] board = new int[{side}][{side}];",
    later_board="int[][] board;",
    new_board="board = new int[{side}][{side}];",
    fills_new_board=False,
    read=read_in_java,
    argument=lambda index: f"Integer.parseInt(args[{index}])",
    random_hole="Random random = new Random();\nrow = random.nextInt(n)\ncol = random.nextInt(n)",
    prompt='System.out.print("{}");',
    say='System.out.println("{} " + {});',
    print_row="""\
    for j in range(n):
        System.out.print(board[i][j] + "\\t");
    System.out.println();""",
)
LANGUAGES = {"Python": PYTHON, "C": C, "Java": JAVA}
