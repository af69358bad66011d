"""Write what surrounds the recursion: the input, the board, the first call and the output."""

from generator.bugs import plant
from generator.languages import LANGUAGES
from generator.recursion import arrange_calls, has_counter

CAPACITY = 128
FUNCTIONS = {
    "fibonacci": """\
def fib(m):
    if m < 2:
        return m
    return fib(m - 1) + fib(m - 2)
""",
    "hanoi": """\
def hanoi(disks, source, target, spare):
    if disks == 0:
        return 0
    moves = hanoi(disks - 1, source, spare, target)
    return moves + 1 + hanoi(disks - 1, spare, target, source)
""",
    "unused-function": """\
def clear(m):
    for i in range(m):
        for j in range(m):
            board[i][j] = 0
""",
}
EXERCISES = {"fibonacci": ("fib(6) =", "fib(6)"), "hanoi": ("Hanoi moves:", "hanoi(3, 1, 3, 2)")}
ROWS = "range({dropped-row||1, }n{dropped-row|| - 1})"


def write_globals(recipe):
    language = LANGUAGES[recipe.language]
    board = language.fixed_board if recipe.fixed_array else language.later_board
    lines = [board.format(side=CAPACITY, empty=recipe.empty)]
    return [*lines, "count = 0"] if has_counter(recipe) else lines


def write_other_functions(recipe):
    return "".join(FUNCTIONS.get(extra, "") for extra in recipe.extras)


def write_main(recipe):
    """Return the statements that the program runs, from first to last."""
    say = LANGUAGES[recipe.language].say
    lines = [say.format(*EXERCISES[extra]) for extra in recipe.extras if extra in EXERCISES]
    if "own-test" in recipe.extras:
        lines += write_board(recipe, 4, used=False)
        lines += write_first_call(recipe, 4, 0, 1)
        lines.append(say.format("Test, last cell:", "board[3][3]"))
        lines += ["count = 0"] if has_counter(recipe) else []
    lines += write_input(recipe)
    lines += write_board(recipe, "n", used="own-test" in recipe.extras)
    lines += write_first_call(recipe, "n", "row", "col")
    if "title" in recipe.extras:
        lines.append(say.format("Tiled board of side", "n"))
    rows = plant(ROWS, recipe.bug, recipe.spot)
    lines += [f"for i in {rows}:", LANGUAGES[recipe.language].print_row]
    return "\n".join(lines)


def write_input(recipe):
    language = LANGUAGES[recipe.language]

    def read(prompt, *names):
        asking = [language.prompt.format(prompt)] if "prompt" in recipe.extras else []
        return [*asking, language.read(names)]

    side, (row, col) = recipe.own_case
    power = "n = 2 ** k"
    return {
        "side-row-col": read("Enter the side and the hole: ", "n", "row", "col"),
        "k-from-1": [*read("k, row, column: ", "k", "row", "col"), power, "row -= 1", "col -= 1"],
        "baekjoon": [
            *read("k: ", "k"),
            *read("Drain: ", "x", "y"),
            *[power, "row = n - y", "col = x - 1"],
        ],
        "arguments": [
            f"{name} = {language.argument(index)}" for index, name in enumerate(("n", "row", "col"))
        ],
        "literals": [f"n = {side}", f"row = {row}", f"col = {col}"],
        "random-hole": [*read("Enter the side: ", "n"), language.random_hole],
    }[recipe.input]


def write_board(recipe, side, used):
    """Make an empty board. `used` tells whether an earlier call has written on it."""
    language = LANGUAGES[recipe.language]
    lines = [] if recipe.fixed_array else [language.new_board.format(side=side, empty=recipe.empty)]
    starts_empty = recipe.empty == 0 or language.fills_new_board
    if not starts_empty or (used and recipe.fixed_array):
        lines += [
            f"for i in range({side}):",
            f"    for j in range({side}):",
            f"        board[i][j] = {recipe.empty}",
        ]
    return lines


def write_first_call(recipe, side, row, col):
    hole = "" if recipe.way == "scan" else f"{row}, {col}, "
    call = arrange_calls(recipe, f"tile(0, 0, {hole}{side})", str(recipe.first - 1))
    cell = f"board[{row}][{col}]"
    if "paint-hole" in recipe.extras:
        return [
            f"{cell} = -2",
            call,
            f"{cell} = {recipe.empty if recipe.mark is None else recipe.mark}",
        ]
    return [call] if recipe.mark is None else [f"{cell} = {recipe.mark}", call]
