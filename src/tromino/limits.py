"""Every stated limit, in one place. docs/formats.md lists them for users."""

SIDE = 2**64  # of any board; the classic tiling reaches it
RECTANGLE_SIDE = 1_000_000  # of other rectangles, which keep a few whole rows in memory
REGION_CELLS = 4096**2  # of a board that needs a mask: many holes, a shape, a count
TIMEOUT = 60.0  # seconds of search, unless the caller says otherwise
LISTED_CELLS = 10_000  # in one problem, or in a component that is cut off

GRID_CELLS = 2**30  # of a grid built or written at once
BIG_NUMBER_CELLS = 2**22  # the same, when numbers pass int64 and are Python ints
ROW_CELLS = 2**22  # of one written row
STRING_CELLS = 2**26  # of str(tiling)

VECTOR_CELLS = 512**2  # of an SVG or PDF
PNG_SIDE = 4096  # cells along either side of a PNG
NOTEBOOK_SIDE = 256
TERMINAL_SIDE = 64  # of a board drawn beside a mistake or a reason
AXES_SIDE = 256  # of text with row and column numbers
COLOURED_CELLS = 256**2  # larger text stays plain on a terminal
ANIMATION_SIDE = 256
ANIMATION_CALLS = 341  # a side of 32 in full, or any side to depth 4
SLIDE_CELLS = 350_000  # on all the pages: a side of 32 in full, or 64 to depth 3
NARRATED_CALLS = 100_000
NARRATED_BOARD_SIDE = 32

PUZZLE_SIDE = 100
TRACED_SIDE = 32  # of a worksheet on the recursion
WORKSHEETS = 500
TITLE_LENGTH = 100  # characters, on a worksheet
WORKSHEET_CELLS = 100_000  # of all the puzzles in one set of sheets

FILE_BYTES = 2**28  # of a board file, an answer or a saved tiling, other than .npy
FILE_LINES = 2**21
IMAGE_PIXELS = 2**26

COUNT_BYTES = 8 * 10**9  # and no more than three quarters of the machine's memory

SOURCE_BYTES = 2**20  # of one file of a learner's program
NOTEBOOK_BYTES = 2**26  # which holds its pictures too
SOURCE_FILES = 200  # of one program's folder
PROGRAM_SIDE = 128  # of the largest case, unless a teacher says otherwise,
MOST_PROGRAM_SIDE = 1024  # and then at most this
SMALL_CASE_SIDE = 16
CASE_SECONDS = 2.0  # of processor time on one case, to that side;
LARGE_CASE_SECONDS = 10.0  # and above it
BUILD_SECONDS = 60.0
FIRST_BUILD_SECONDS = 1200.0  # in which the optional compiler builds its own libraries
TRACING_SECONDS = 1200.0  # for all the work of the process that traces a Python program
PROGRAM_MEMORY = 2**30  # bytes
PROGRAM_DISK = 2**26  # bytes that it may write on one case, beside its output
BUILD_DISK = 2**30
FREE_DISK = 2**25  # bytes that the temporary folder's disk must have left, for a run to count
REPAIR_ROUNDS = 3  # of the search for a fix, each of which may keep one edit
REPAIR_EDITS = 700  # that the first round tries,
LATER_EDITS = 300  # and each later one
RUNS_PER_EDIT = 2  # on average
REPAIR_FINALS = 3  # the edits that a round tries on every case
TRACE_SIDE = 32
CLASS_BYTES = 2**30  # of a class's archive, unpacked
CLASS_FILES = 20_000
SHEET_BYTES = 2**26  # of a roster, or of a spreadsheet to update; a workbook counts unpacked
RESULTS_BYTES = 2**31  # of the results that are kept beside it
MARK_LENGTH = 10  # of an assignment's hole mark, or of a code
FIRST_NUMBER = 10**6
POINTS = 10**6
PART_NAME = 40  # characters, of a part that is marked by hand

PAGE_SIDE = 128
PAGE_DRAW_SIDE = 64
PAGE_BODY_BYTES = 2**19
PAGE_HANDOUT_BYTES = 2**22  # from which an assignment is opened. It holds tromino's wheel too
PAGE_ASSIGNMENT_BYTES = 2**18  # with its files; in base64, a question still has room for a program
PAGE_SOLVE_SECONDS = 5.0
PAGE_COUNT_SECONDS = 1.0
PAGE_COUNT_WIDTH = 18
PAGE_JOBS = 4
PAGE_SILENCE_SECONDS = LARGE_CASE_SECONDS + 5  # after which the site ends its worker
