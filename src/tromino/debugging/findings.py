"""Everything that can be said of a program, each with an id and one sentence.

The rest of the package passes findings round as data, as in `Id.SMALL_ARRAY(room=16)`. No code
reads a sentence back, and a test checks an id.
"""

import signal
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, unique
from typing import Any, NamedTuple

from tromino import limits
from tromino.classic.narration import QUADRANTS
from tromino.judges.templates import FIELDS
from tromino.language import N_, _, cell_list, excerpt, printable, printable_lines, quoted
from tromino.programs.runs import Run

_EXCERPT_LINES = 8


class Finding(NamedTuple):
    id: "Id"
    fields: dict[str, Any]
    text: str | None = None  # in place of the fields, if another process has worded it

    def __str__(self) -> str:
        if self.text is not None:
            return printable_lines(self.text)
        words = {
            name: _WORDING[name](value) if name in _WORDING else value
            for name, value in self.fields.items()
        }
        return printable_lines(_(self.id.value, **words).rstrip())  # a trace can hold any text


@unique
class Id(Enum):
    def __call__(self, **fields: object) -> Finding:
        return Finding(self, fields)

    # How it was tested.
    READS_INPUT = N_("It reads {fields} from its input.")
    TAKES_ARGUMENTS = N_("It takes {fields} as arguments.")
    MUST_READ_INPUT = N_("It must read {fields} from its input.")
    MUST_TAKE_ARGUMENTS = N_("It must take {fields} as arguments.")
    TEMPLATE = N_("As a template, that is {template}.")
    WAS_CALLED = N_("Its function was called as {call}.")
    HELD_TO_JUDGE = N_("It is held to the format and the rules of {judge}.")
    CELLS_ARE_NAMED = N_("A cell is named by {row_or_column}, then {column_or_row}.")
    GIVEN_SIDE_AND_HOLE = N_("Each side and hole was given to its first call of {name}.")
    GIVEN_HOLE = N_("Each hole was given to its first call of {name}.")
    RUN_AS_IT_IS = N_("It was run as it is.")

    # It passes.
    ALL_PASS = N_("All {n} cases pass, from side {low} to side {high}.")
    ALL_PASS_ON_ONE_SIDE = N_("All {n} cases pass, on side {low}.")
    OWN_CASE_PASSES = N_(
        "It tiles its own case, on side {low}. No other case could be given to it."
    )
    OWN_HOLES_PASS = N_(
        "It tiles a hole of its own choice, from side {low} to side {high}. No other hole could be "
        "given to it."
    )
    ONLY_IN_MEMORY = N_(
        "Only the board in its memory was checked, and not what it prints or draws."
    )
    LARGE_ONLY_IN_MEMORY = N_(
        "From side {side} on, its output could not always be read. The board in its memory was "
        "checked instead."
    )
    LABELS_REPEAT = N_(
        "Some pieces have the same label. An assignment may demand a number for each."
    )
    SIDES_NOT_CHECKED = N_("Side {side} and above could not be checked. {reasons}")
    CASES_NOT_CHECKED = N_("Not every case of side {side} could be checked. {reasons}")

    # It fails.
    PROBLEM = N_("{problem}")
    NO_CODE = N_("The file has no code in it.")
    DOES_NOT_COMPILE = N_("The program does not compile. {error}")
    LINE_DOES_NOT_COMPILE = N_("Line {line} does not compile: {error}")
    ARRAY_TOO_LARGE = N_("The program does not compile: one of its global arrays is too large.")
    NAME_IN_LIBRARY = N_(
        "`using namespace std` brings in another `{name}`. Give yours another name."
    )
    COMPILED_BY = N_("The compiler was {compiler}. Code for a newer version may fail on it.")
    HAS_NO_MAIN = N_("The program has no `main` to start from.")
    CRASHED = N_("The program crashed: {error}.")
    LINE_CRASHES = N_("Line {line} crashes: {error}.")
    EXITED = N_("The program ended with exit status {status}.")
    ENDLESS_CALLS = N_(
        "The calls never stop: look at the base case, and at the size that each call passes on."
    )
    TIMED_OUT = N_("The program was still running after {s:g} s.")
    ENDLESS_OUTPUT = N_("The program printed far more than any answer needs, and was stopped.")
    TOO_MUCH_MEMORY = N_("The program took more than {mb} MB of memory.")
    TOO_MUCH_DISK = N_("The program wrote more than {mb} MB to the disk.")
    MAY_BE_TOO_LARGE = N_(
        "All smaller boards pass, so this may be only its limit: an array or a type that is too "
        "small, or a check of its own."
    )
    STOPPED_BY_CHECKS = N_("The compiler's checks stop it at line {line}: {error}")
    LAYS_NO_BOARD = N_("It prints no tiling, and has no recursion or loop that could lay one.")
    PRINTS_NOTHING = N_("It prints no board.")
    LAYS_NO_PIECE = N_("It lays no piece.")
    LOST_MARK = N_(
        "{cells} is left empty, and no cell has the {mark} that marks its hole in other cases."
    )
    HOLE_IS_ELSEWHERE = N_("The hole is at {found}, but it should be at {due}.")
    MISPRINTED = N_("The board in memory is a tiling, but what is printed is not.")
    ITS_OUTPUT = N_("Its output:\n{excerpt}")
    EXCERPT = N_("{excerpt}")
    SMALLEST_CASE = N_("The smallest case that fails is {side}×{side} with the hole at {hole}.")
    FAILING_CASE = N_("It fails on {side}×{side} with the hole at {hole}.")
    FAILS_ON_OWN_HOLE = N_("It fails on {side}×{side} with its own hole, at {hole}.")
    FAILS_ON_SIDE = N_("It fails on side {side}.")
    SMALLER_CASES_PASS = N_("Every case up to {side}×{side} passes.")
    SMALLER_BOARDS_RIGHT = N_("Up to {side}×{side}, the board in its memory is always a tiling.")
    SHARE_THAT_PASSES = N_("It passes {passed} of the {total} cases of that side.")
    OWN_CASE_PASSES_TOO = N_(
        "Its own hole passes on that side. The other was put in by replacing the arguments of its "
        "first call."
    )
    ITS_INPUT = N_("Its input:\n{excerpt}")
    ITS_ARGUMENTS = N_("Its arguments: {x}")

    # It was not checked.
    NOT_CHECKED = N_("It could not be checked, so it may be right or wrong.")
    SIDE_IN_DOUBT = N_("Smaller boards pass, but side {side} is in doubt.")
    SMALL_ARRAY = N_("Its array is only {room}×{room}.")
    WRITTEN_FOR_SIDE = N_("It is written for side {side}.")
    OWN_CASE_ONLY = N_(
        "It tiles its own case, but not {side}×{side} with the hole put at {hole}. That is a bug "
        "only if it is meant to tile any side and hole. To find out, make that its own case."
    )
    MAKES_NO_BOARD = N_(
        "It was not seen to make a board of side {side} with the hole that it was given."
    )
    NO_BOARD = N_(
        "No board of pieces whose side is a power of two was found in its memory or in its output."
    )
    NEVER_RECURSES = N_("Its recursion was never reached, and it prints no board that can be read.")
    UNREADABLE = N_("Its output cannot be read as a board. {problem}")
    LABELS_MEET = N_(
        "On side {side}, touching cells of different pieces have the same label. The pieces may "
        "still lie right, but that cannot be seen."
    )
    INPUT_NOT_UNDERSTOOD = N_("It may not have been given the input that it expects.")
    STRANGE_INPUT = N_("Its input changes its board, but not as a side and a hole usually do.")
    ODD_SIDE = N_("Its first call is given the side {side}, which is no power of two.")
    WANTS_MORE_INPUT = N_("It asks for more input than it was given.")
    OPENS_A_WINDOW = N_("It opens a window, and none can be opened here.")
    CANNOT_CATCH = N_("It throws an exception, and C++ cannot catch one in a browser.")
    NOT_BUILT_IN_BROWSER = N_(
        "So it was not checked. This site's compiler is Clang. If your own takes the program, run "
        "`{command}` on a computer that has tromino."
    )
    TRY_ON_A_COMPUTER = N_("To try it on a computer that has tromino, run `{command}`.")
    RAN_AS_WEBASSEMBLY = N_(
        "It ran as 32-bit WebAssembly, which is slower, allows fewer nested calls, and may not "
        "crash where a computer would. To be sure, run `{command}` on a computer that has tromino."
    )
    NEEDS_A_FILE = N_("It needs a file that is not here: {error}")
    NEEDS_A_MODULE = N_("The program imports {module}, which is not installed here.")
    NEEDS_OLDER_LIBRARY = N_("It is written for an older library than the one here: {error}")
    MAY_BE_A_STUB = N_(
        "It uses {module}, which tromino replaces by a stub that does nothing. The stub may be the "
        "cause."
    )
    CALLS_GO_DEEP = N_("Its calls go deeper than can be followed.")
    MAY_BE_A_LIMIT = N_("That may be only a limit of its own.")
    MAY_BE_A_REFUSAL = N_("It had not begun that board, so it may not be meant to take this case.")
    MAY_BE_WAITING = N_("It may only be waiting for its user.")
    ONLY_WHEN_TRACED = N_("That happens only while tromino traces it.")
    NOT_CONFIRMED = N_(
        "That case was put in at its first call, and so cannot be run again without tracing."
    )
    MAY_BE_A_LARGE_BOARD = N_("No board was seen, so it may only be at work on a large one.")
    OUR_FAULT = N_("It met a fault in tromino itself: {error}")
    NOT_TRACED = N_("tromino could not trace this program, and so saw only its output.")
    TRACING_ENDED = N_(
        "The process that traced this program ended early, so this report may lack something."
    )
    TEXT = N_("{text}")
    REASONS = N_("{reasons}")
    STATE_THE_FORMAT = N_(
        "If it reads a side and a hole, and prints a board, state its format with {input} or "
        "{args}."
    )
    CALL_THE_FUNCTION = N_("Add code that makes a board, marks its hole, and calls the recursion.")
    PRINT_THE_ROWS = N_(
        "Print the finished board: each row on a line, with spaces between the numbers."
    )
    NUMBER_THE_PIECES = N_(
        "To have it checked, write a new number for each piece on a two-dimensional array."
    )

    # It was refused something.
    REFUSED_READ = N_("It tried to read {path}, which the sandbox does not allow.")
    REFUSED_WRITE = N_(
        "It tried to make, change or remove {path}, which the sandbox does not allow."
    )
    REFUSED_RUN = N_("It tried to run {path}, which the sandbox does not allow.")
    REFUSED_LINK = N_("It tried to make a symbolic link, which the sandbox does not allow.")
    REFUSED_NETWORK = N_("It tried to use the network, which the sandbox does not allow.")
    REFUSED_SIGNAL = N_("It tried to signal another program, which the sandbox does not allow.")
    WAS_DENIED = N_("The system did not allow something that it tried: {error}")
    MAY_FAIL_FOR_REFUSAL = N_("That may be the only reason why it failed. This is how it failed:")

    # Its format is not the task's.
    NEVER_CALLS_ITS_FUNCTION = N_("It never calls its function; {task} needs a whole program.")
    HAS_OWN_SIDE = N_("It always tiles a board of side {side}; {task} gives the size.")
    READS_THE_EXPONENT = N_("It reads the exponent k; {task} gives the side itself.")
    READS_THE_SIDE = N_("It reads the side; {task} gives the exponent k of the side 2^k.")
    HAS_OWN_HOLE = N_("It chooses its own hole; {task} gives the hole.")
    COUNTS_FROM_ELSEWHERE = N_("It counts from {own}; {task} counts from {due}.")
    SHOULD_READ_ROW_FIRST = N_(
        "Row and column are swapped, in input or print: {task} gives the row first."
    )
    SHOULD_READ_COLUMN_FIRST = N_(
        "Row and column are swapped, in input or print: {task} gives the column first."
    )
    SHOULD_COUNT_UP = N_("It counts the rows from the top; {task} counts them from the bottom.")
    SHOULD_COUNT_DOWN = N_("It counts the rows from the bottom; {task} counts them from the top.")
    OTHER_LAYOUT = N_("That is not how {task} gives a case.")
    PRINTS_NO_BOARD = N_("It prints no board that can be read.")
    PRINTS_OTHERWISE = N_("Its pieces are right, but it does not print them as a board.")
    LABELS_OTHERWISE = N_("Its pieces are right, but not labelled as {task} demands.")
    RIGHT_IN_OWN_FORMAT = N_("In its own format, its recursion lays the right pieces.")
    WRONG_IN_OWN_FORMAT = N_("In its own format and counting, it goes wrong too, on side {side}:")

    # Its score.
    OTHER_OPTIONS = N_("The options change the assignment, so this is not its own score.")
    GAVE_UP = N_("After {n} cases that ran out of time, output or space, the rest count as failed.")
    NO_POINTS_FOR_RECURSION = N_(
        "No function was seen to call itself, so there are no points for the recursion."
    )
    NOT_FOLLOWED = N_("Its recursion could not be followed. {reasons}")
    CANNOT_BE_TRACED = N_("It is of a kind that cannot be traced.")
    MAY_COPY_A_TILING = N_(
        "Its calls write the pieces, but they divide the board in the same way for every hole. So "
        "they may only copy a finished tiling."
    )
    SOURCE_OF_PIECES_UNKNOWN = N_("It could not be seen whether its calls make the pieces.")
    TAKES_NO_OTHER_CASES = N_("No way was found to give it the other cases.")
    ONLY_SOLVES_2X2 = N_(
        "It gets no case of 4×4 or 8×8 right, so there are no points for the recursion."
    )
    DOES_NOT_DIVIDE = N_("There are no points for the recursion. {reasons}")
    NEVER_RUNS = N_("The program ends without calling it.")
    DEPTH_IS_NOT_HALVING = N_(
        "Its calls go {shallow} deep on side {small}, and {deep} deep on side {large}. Calls that "
        "halve the board go one to three deeper when the side doubles."
    )
    CALLS_IGNORE_THE_HOLE = N_(
        "Its calls were not seen to depend on the hole, or to write its pieces."
    )
    CALLS_ARE_NOT_NEEDED = N_("The pieces are still right when its inner calls are cut short.")
    CALLS_DO_NOT_BRANCH = N_("Its calls do not branch, and were not seen to make its pieces.")
    LOOP_LAYS_THE_PIECES = N_("One of its calls writes a large part of the board by itself.")
    VARIES = N_(
        "It uses random numbers or the clock in a way that tromino cannot seed, or its board "
        "differed between two runs of one case. So its score may differ on another run."
    )
    OTHER_LANGUAGE = N_("This program is in {language}, but this homework must be in {allowed}.")
    CHECKER_FAILED = N_(
        "The teacher's checker {path} failed on side {side}, so there is no score. That is not "
        "this program's fault. In the checker: {text}"
    )
    CHECKER_RETURNS = N_("`check` must return None or a sentence, and not {x}.")
    NOT_EVERY_SIDE = N_("Not every side could be given to its recursion. {reasons}")

    # The cost of a right program.
    COST = N_(
        "From side {small_side} to {large_side}, its calls go from {small_calls:,} to "
        "{large_calls:,}, and the lines that they run from {small_steps:,} to {large_steps:,}."
    )
    GROWS_AS_CELLS = N_("That fits Θ(n²): twice the side n takes about four times the steps.")
    GROWS_BY_LEVEL = N_(
        "That fits Θ(n² log n) for the side n: the code at line {line} takes about as many steps "
        "on each level of the recursion."
    )
    GROWS_FASTER = N_(
        "That is more work than Θ(n² log n) for the side n. Line {line} adds the most."
    )
    GROWTH_NOT_TOLD = N_("How its running time grows could not be told from these counts.")

    # The first wrong step.
    SHARED_ROWS = N_(
        "The rows of the board are all one list, so a write to one row changes every row."
    )
    CALL_BELOW_ONE = N_(
        "Line {line} calls {call} from a 1×1 square, where the recursion should have stopped."
    )
    REPEATED_QUADRANT = N_("Line {line} calls {call} on the quadrant at {at} a second time.")
    NO_QUADRANT = N_(
        "Line {line} calls {call}, which is no quadrant of the {side}×{side} square at {corner}."
    )
    QUADRANT_STARTS_ELSEWHERE = N_("That quadrant starts at {due}, not at {at}.")
    QUADRANT_HAS_OTHER_SIZE = N_("That quadrant is {half}×{half}, not {height}×{width}.")
    OTHER_TAKEN_CELL = N_("Its taken cell is {due}, not {found}.")
    RETURNS_EARLY = N_(
        "{call} returns at line {line} with nothing laid on its {side}×{side} square at {at}."
    )
    MISSED_QUADRANT = N_("{call} makes no call for {quadrant} of its {side}×{side} square at {at}.")
    MISSED_WRITE = N_("{call} does not write its piece on {cells}.")
    WRONG_CALL = N_("Line {line} calls {call} for {quadrant}.")
    SHOULD_PASS = N_("It should pass {values}.")
    WRONG_WRITE = N_("Line {line} writes {number} on {cell}.")
    SECOND_NUMBER = N_(
        "Line {line} writes {number} on {cell}, but the rest of that piece has the number {other}."
    )
    REUSED_NUMBER = N_(
        "Line {line} writes {number} on {cell}, the right cell for a new piece. But the piece on "
        "{cells} has that number already."
    )
    NUMBER_ON_NO_PIECE = N_(
        "Line {line} writes {number} on {cell}. That number is on {cells} too, and the recursion "
        "lays no piece on all those cells."
    )
    ON_THE_HOLE = N_("That is the hole.")
    OFF_THE_BOARD = N_("That is off the board.")
    ON_ANOTHER_PIECE = N_("Piece {number} is there already.")
    BELONGS_ELSEWHERE = N_("The piece of this call belongs on {cells}.")
    OWN_INDICES = N_(
        "Those cells and the picture go by the program's own indices: its hole is at {hole}."
    )
    IN_CALL = N_("That happens in {call}.")
    IN_CALL_WHERE_TRUE = N_("That happens in {call}, where `{test}` is true.")
    IN_CALL_WHERE_FALSE = N_("That happens in {call}, where `{test}` is false.")
    NUMBERS_REPEAT = N_("Every piece is in its place, but they do not each get a new number.")
    TEACHERS_LINE = N_(
        "The line that is shown is the teacher's: check that your code gives it what it expects."
    )

    # Where the bug is.
    FIX_FOUND = N_("Where: line {line}. A small change there makes every case pass.")
    FIX_BY_ADDING = N_(
        "Where: next to line {line}. Adding a statement there makes every case pass."
    )
    FIX_IN_SEVERAL_PLACES = N_(
        "Where: line {line}. One kind of change, on lines {lines}, makes every case pass."
    )
    FIX_OF_SEVERAL_MISTAKES = N_(
        "Where: line {line}, and not only there. Changes on lines {lines} make every case pass."
    )
    HELPS_ITS_CASE = N_(
        "Where: maybe line {line}, but that is a guess. A change there makes this case pass, but "
        "no complete fix was found. There may be a second mistake."
    )
    HELPS_IN_PART = N_(
        "Where: maybe line {line}, but that is a guess. A change there helps, but this case still "
        "fails. There may be a second mistake."
    )
    GUESSED_LINE = N_("Where: maybe line {line}, but that is only a guess.")

    # What to do next, by the kind of edit that helped.
    NEXT = N_("Next: {advice}")
    CHECK_BOUNDARY = N_("Check the comparison there. What should happen when both sides are equal?")
    CHECK_JOIN = N_("Check how the conditions there are joined. Must both hold, or only one?")
    CHECK_OPERATORS = N_("Check each operator there.")
    CHECK_CONSTANTS = N_("Check each constant there.")
    CHECK_TEST_OF_CELL = N_("Check that test of a cell. A taken cell may be the hole or a piece.")
    CHECK_OFF_BY_ONE = N_("Work out the values there by hand for this case. Is any off by one?")
    CHECK_ORDER = N_("Check the order of the values there. A row and a column are easily swapped.")
    CHECK_VARIABLES = N_("Check that each value there uses the variable that you mean.")
    CHECK_HALVING = N_("Check the sizes there. A quadrant has half the side of its square.")
    CHECK_OFFSET = N_(
        "Check that each position there has all its offsets, such as the corner of its square."
    )
    CHECK_SEARCH = N_(
        "Check those loops. They must go over just this call's square, where the taken cell may "
        "be the hole or a piece."
    )
    CHECK_ARGUMENTS = N_(
        "Give each call its quadrant, and the one taken cell in it. That is the caller's own taken "
        "cell if it lies there, and otherwise the quadrant's cell of the centre piece."
    )
    CHECK_BASE_CASE = N_("Check that test of the size. On which size must the recursion stop?")
    CHECK_JUMP = N_("Should the loop stop there, or go on to its next turn?")
    CHECK_ELSES = N_("Only one branch of that chain can run. How many should?")
    CHECK_INDENT = N_("Check how far that line is indented.")
    USE_A_COUNTER = N_("Take each piece's number from one counter that all calls share.")
    KEEP_THE_NUMBER = N_(
        "Inner calls change the counter before it is read there. Keep this call's number in a "
        "local variable before the first of them, and write that."
    )
    INCREMENT_THE_COUNTER = N_("Increment the counter once for each piece.")
    ADD_A_BASE_CASE = N_("Add a base case, which returns when the square is 1×1.")
    ADD_A_CALL = N_("A recursive call is missing there. Which part of the square has none?")
    ADD_A_HELPER_CALL = N_("A call is missing there. Which cells are left empty without it?")
    ADD_A_WRITE = N_("A write is missing there. Which cell of the piece has none?")
    ADD_A_RETURN = N_("A `return` is missing there.")
    KEEP_THE_RESULT = N_("Keep the value that this call returns.")
    COMPARE_BRANCHES = N_(
        "Compare that branch with the others. It lacks a statement that they have."
    )
    ASSIGN_THE_VALUE = N_(
        "That statement compares with `==`, and changes nothing. Assign with `=`."
    )
    CHECK_SPELLING = N_("Check the spelling of the names there.")
    ADD_AN_ARGUMENT = N_("That call lacks an argument. Compare it with the function's parameters.")
    DROP_THE_PRINT = N_("Print nothing but the answer.")

    # What to do next, by how far the program has got.
    FUNCTION_IS_EMPTY = N_(
        "`{name}` is still empty. First make it lay one piece at the centre of its square, on the "
        "three quadrants that do not have the hole."
    )
    NO_RECURSION_YET = N_(
        "No function calls itself yet. To divide and conquer, lay the centre piece, and then call "
        "the function again for each of the four quadrants."
    )
    ONLY_THE_CENTRE = N_(
        "It lays the centre piece, so each quadrant now has one taken cell. Call the function "
        "again for each quadrant, and return at once on a 1×1 square."
    )
    NO_BASE_CASE = N_(
        "Every call of `{name}` makes another. Begin it with a base case, which returns when the "
        "square is 1×1."
    )
    NO_CENTRE_PIECE = N_(
        "Only the calls on 2×2 squares write on the board. A call on a larger square must lay the "
        "centre piece, so that each quadrant has one taken cell."
    )
    NEVER_CALLED = N_("Nothing calls `{name}` yet. Call it on the whole board before you print.")
    RETURNS_NOTHING = N_(
        "Line {line} uses the result of `{name}`, but that call returned nothing. Return the "
        "result at the end of every branch."
    )
    WRITES_NOTHING_YET = N_(
        "`{name}` writes on no cell yet. Write one new number on the three cells of each piece."
    )
    TOO_FEW_CALLS = N_("It makes {made} of its four calls. Add a call for: {quadrants}.")
    NEVER_USED = N_("Line {line} sets `{name}`, but nothing uses it. Is a call or a write missing?")
    ODD_SIDE_IS_NOT_TILED = N_("It does not tile that board.")
    USE_A_POWER_OF_TWO = N_(
        "Make the side a power of two, such as 4, 8 or 16, so that it halves evenly down to 1."
    )

    # What to do next, by a known cause.
    MAKE_OWN_ROWS = N_("Make a new list for each row, at line {line}.")
    BOARD_BY_VALUE = N_(
        "`{name}` is passed by value at line {line}, so a call writes on a copy of the board, "
        "which is lost when it returns. Pass it by reference, as `{sign}{name}`."
    )
    BOARD_COPIED = N_(
        "`{code}` at line {line} is a copy of the board or of a part, so what the call writes on "
        "it is lost. Pass the board itself, with the corner of the square."
    )
    DIVIDES_TO_FLOAT = N_(
        "`{code}` at line {line} is a float, even when it comes out whole. Divide with `{sign}`."
    )
    LACKS_AN_ADDRESS = N_(
        "Line {line} gives `scanf` the value of `{name}`, but it needs its address: `&{name}`."
    )
    LACKS_GLOBAL = N_(
        "Line {line} assigns to `{name}`, which makes it a local variable and not the `{name}` "
        "outside. Begin the function with `{code}`."
    )
    TWO_HOLES = N_(
        "The hole is marked on {cell}, but the first call, at line {line}, is told that it is "
        "{taken}. Make the two agree."
    )
    HOLE_PASSED_TO_ALL = N_(
        "Every call gets the same `{row}` and `{col}`: the real hole, even where that is not in "
        "its square. Give a quadrant without it its cell of the centre piece."
    )
    ENDLESS_LOOP = N_("It was stopped in the loop at line {line}. Check that this loop can end.")


# How a field of this name is put into words. Users' text is made safe to show.
_WORDING: dict[str, Callable[[Any], str]] = {
    "cells": cell_list,
    "quadrant": lambda corner: _(QUADRANTS[corner]),
    "quadrants": lambda corners: ", ".join(_(QUADRANTS[corner]) for corner in corners),
    "lines": lambda lines: ", ".join(map(str, lines)),
    "fields": lambda names: ", ".join(_(FIELDS[name]) for name in names),
    **dict.fromkeys(["row_or_column", "column_or_row"], lambda name: _(FIELDS[name])),
    "template": lambda text: f'"{quoted(text, 200)[1:-1]}"',
    "task": lambda task: _("this judge") if task.judge else _("this homework"),
    "reasons": lambda findings: " ".join(map(str, findings)),
    "excerpt": lambda text: excerpt(text, _EXCERPT_LINES),
    "path": lambda path: quoted(path, 200),
    "code": lambda text: printable(text[:80]),
    **dict.fromkeys(["name", "error", "x", "test"], lambda text: printable(text[:200])),
    **dict.fromkeys(["mark", "module"], quoted),
}


def of_ending(run: Run, seconds: float) -> Finding:
    """Say how a run ended that did not finish."""
    if run.ending != "crashed":
        return {
            "timeout": Id.TIMED_OUT(s=seconds),
            "endless-output": Id.ENDLESS_OUTPUT(),
            "memory": Id.TOO_MUCH_MEMORY(mb=limits.PROGRAM_MEMORY // 2**20),
            "disk": Id.TOO_MUCH_DISK(mb=limits.PROGRAM_DISK // 2**20),
        }[run.ending]
    if run.error_kind == "stack":
        return Id.ENDLESS_CALLS()
    if run.error_kind == "start":
        return Id.HAS_NO_MAIN()
    if run.error and run.error.text and run.lines:
        return Id.LINE_CRASHES(line=run.lines[0], error=run.error.text)
    if run.error and run.error.text:
        return Id.CRASHED(error=run.error.text)
    status = run.status or 0
    with suppress(ValueError):
        return Id.CRASHED(error=signal.Signals(-status).name)
    # Windows reports an access violation and the like as a large status, known by its hex form.
    return Id.CRASHED(error=hex(status)) if status > 255 else Id.EXITED(status=status)
