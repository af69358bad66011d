"""Hold the recursion for each way of dividing a board, with the places for its bugs.

A line `$name` stands for the lines of that part. `cover(row, col)` writes the current piece's
number on a cell. The arguments are in the order top, left, row, column, size. Those between `<`
and `>` are the taken cell of a quadrant that may not have the hole.
"""

BASE = """\
if size {early-base|== 1|<= 2}:
    {all-ones||board[top][left] = 1}
    return
"""

BLOCKS = """\
def tile(top, left, hole_row, hole_col, size):
    $use_counter
    $base
    $middle
    $next_number
    if hole_row < mid_row and hole_col < mid_col:
        tile(top, left, hole_row, hole_col, {not-halved|half|size})
    else:
        cover(mid_row - 1, {centre-off-by-one|mid_col - 1|mid_col})
        {lost-call|tile(top, left, <mid_row - 1, mid_col - 1>, half)|}
    if hole_row < mid_row and hole_col {strict-comparison|>=|>} mid_col:
        tile(top, mid_col, {swapped-arguments|hole_row, hole_col|hole_col, hole_row}, half)
    else:
        cover({centre-off-by-one|mid_row - 1|mid_row}, mid_col)
        tile(top, mid_col, <{exchanged-holes|mid_row - 1, mid_col|mid_row, mid_col - 1}>, half)
    if hole_row {strict-comparison|>=|>} mid_row and hole_col < mid_col:
        tile({swapped-arguments|mid_row, left|left, mid_row}, hole_row, hole_col, half)
    else:
        cover(mid_row, mid_col - 1)
        tile(mid_row, left, <{exchanged-holes|mid_row, mid_col - 1|mid_row - 1, mid_col}>, half)
    if hole_row >= mid_row and hole_col {strict-comparison|>=|>} mid_col:
        tile(mid_row, mid_col, hole_row, hole_col, {not-halved|half|size})
    else:
        cover({centre-off-by-one|mid_row|mid_row - 1}, mid_col)
        {lost-call|tile(mid_row, mid_col, <mid_row, mid_col>, half)|}
"""

LOOP = """\
def tile(top, left, hole_row, hole_col, size):
    $use_counter
    $base
    half = size // 2
    $next_number
    for i in range(2):
        for j in range(2):
            r = {no-offset|top + |}i * half
            c = {no-offset|left + |}j * half
            inner_row = top + half - 1 + i
            inner_col = left + half{centre-off-by-one| - 1|} + j
            rows_match = hole_row {strict-comparison|>=|>} r and hole_row < r + half
            cols_match = hole_col {strict-comparison|>=|>} c and hole_col < c + half
            if rows_match and cols_match:
                tile({swapped-arguments|r, c|c, r}, hole_row, hole_col, {not-halved|half|size})
            else:
                cover({swapped-arguments|inner_row, inner_col|inner_col, inner_row})
                {lost-call|tile(r, c, <inner_row, inner_col>, half)|}
"""

BASE_2X2 = """\
def tile(top, left, hole_row, hole_col, size):
    $use_counter
    $next_number
    if size <= {early-base|2|4}:
        $block
        {no-base|return|}
    $middle
    quadrant = 0
    if hole_row {strict-comparison|>=|>} mid_row:
        quadrant += 2
    if hole_col {strict-comparison|>=|>} mid_col:
        quadrant += 1
    rows = [mid_row - 1, {centre-off-by-one|mid_row - 1|mid_row}, mid_row, mid_row]
    cols = [mid_col - 1, mid_col, mid_col - 1, {centre-off-by-one|mid_col|mid_col + 1}]
    for q in range(4):
        if q != quadrant:
            cover({swapped-arguments|rows[q], cols[q]|cols[q], rows[q]})
    rows[quadrant] = hole_row
    cols[quadrant] = hole_col
    tile(top, left, <rows[0], cols[0]>, {not-halved|half|size})
    tile(top, mid_col, <{exchanged-holes|rows[1], cols[1]|rows[2], cols[2]}>, half)
    tile(mid_row, left, <{exchanged-holes|rows[2], cols[2]|rows[1], cols[1]}>, half)
    {lost-call|tile(mid_row, mid_col, <rows[3], cols[3]>, half)|}
"""

BLOCK = """\
for r in range(top, top + 2):
    for c in range(left, left + 2):
        if r != hole_row or c != hole_col:
            cover(r, c)
{all-ones||board[hole_row][hole_col] = 1}
"""

PAINTED_BLOCK = """\
old = board[hole_row][hole_col]
for r in range(top, top + 2):
    for c in range(left, left + 2):
        cover(r, c)
board[hole_row][hole_col] = {all-ones|old|1}
"""

SCAN = """\
def tile(top, left, size):
    $use_counter
    $base
    hole_row = top
    hole_col = left
    for r in range(top, top + size):
        for c in range(left, left + size):
            if board[r][c] != EMPTY:
                hole_row = r
                hole_col = c
    $middle
    $next_number
    if hole_row {strict-comparison|>=|>} mid_row or hole_col >= mid_col:
        cover(mid_row - 1, {centre-off-by-one|mid_col - 1|mid_col})
    if hole_row >= mid_row or hole_col < mid_col:
        cover(mid_row - 1, mid_col)
    if hole_row < mid_row or hole_col {strict-comparison|>=|>} mid_col:
        cover({centre-off-by-one|mid_row|mid_row - 1}, mid_col - 1)
    if hole_row < mid_row or hole_col < mid_col:
        cover(mid_row, mid_col)
    {lost-call|tile(top, left, half)|}
    tile({swapped-arguments|top, mid_col|mid_col, top}, half)
    tile({swapped-arguments|mid_row, left|left, mid_row}, {not-halved|half|size})
    {lost-call|tile(mid_row, mid_col, half)|}
"""

FOUR_LS = """\
def lay(top, left, gap_row, gap_col, size):
    $use_counter
    if size <= {early-base|2|4}:
        $next_number
        for i in range(2):
            for j in range(2):
                if i != gap_row or j != gap_col:
                    cover(top + i, left + j)
        return
    half = size // 2
    centre_row = {no-offset|top + |}half // 2
    centre_col = left + half // 2{centre-off-by-one|| - 1}
    {lost-call|lay(centre_row, centre_col, gap_row, gap_col, half)|}
    for i in range(2):
        for j in range(2):
            if i != gap_row or j != gap_col:
                r = top + i * half
                c = left + j * half
                lay(r, c, {swapped-arguments|1 - i, 1 - j|1 - j, 1 - i}, half)
def tile(top, left, hole_row, hole_col, size):
    $base
    half = size // 2
    gap_row = 1 if hole_row {strict-comparison|>=|>} top + half else 0
    gap_col = 1 if hole_col {strict-comparison|>=|>} {no-offset|left + |}half else 0
    lay(top, left, {swapped-arguments|gap_row, gap_col|gap_col, gap_row}, size)
    tile(top + gap_row * half, left + gap_col * half, hole_row, hole_col, {not-halved|half|size})
"""

MUTUAL = """\
def tile(top, left, hole_row, hole_col, size):
    $use_counter
    $base
    $middle
    $next_number
    {lost-call|visit(top, left, HOLE, half, mid_row - 1, mid_col - 1)|}
    visit(top, mid_col, HOLE, half, {exchanged-holes|mid_row - 1, mid_col|mid_row, mid_col - 1})
    visit(mid_row, left, HOLE, half, {exchanged-holes|mid_row, mid_col - 1|mid_row - 1, mid_col})
    visit(mid_row, mid_col, HOLE, {not-halved|half|size}, mid_row, mid_col)
def visit(top, left, hole_row, hole_col, size, inner_row, inner_col):
    rows_match = hole_row {strict-comparison|>=|>} top and hole_row < top + size
    cols_match = hole_col {strict-comparison|>=|>} left and hole_col < left + size
    if rows_match and cols_match:
        tile(top, left, {swapped-arguments|hole_row, hole_col|hole_col, hole_row}, size)
    else:
        cover(inner_row, inner_col{centre-off-by-one|| + 1})
        {lost-call|tile(top, left, <inner_row, inner_col>, size)|}
""".replace("HOLE", "hole_row, hole_col")

MIDDLE = """\
half = size // 2
mid_row = {no-offset|top + |}half
mid_col = {no-offset|left + |}half
"""

RECURSIONS = {
    "blocks": BLOCKS,
    "loop": LOOP,
    "base-2x2": BASE_2X2,
    "scan": SCAN,
    "four-ls": FOUR_LS,
    "mutual": MUTUAL,
}
