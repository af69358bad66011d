"""One small program in each language, to which a test adds a habit or a bug."""

import re
from contextlib import contextmanager

from conftest import needs

from tromino.debugging.debug import diagnose
from tromino.debugging.pipeline import reports
from tromino.debugging.requests import Request
from tromino.programs import building
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.sources import Source

# In all three, the call is on line 11 and the write on line 10.
PYTHON = """\
board, count = [[0] * 16 for _ in range(16)], 0
def fill(top, left, n, hr, hc):
    global count
    if n == 1: return
    count += 1; number = count; h = n // 2
    for q in range(4):
        t, s = top + q // 2 * h, left + q % 2 * h
        r, c = top + h - 1 + q // 2, left + h - 1 + q % 2
        if t <= hr < t + h and s <= hc < s + h: r, c = hr, hc
        else: board[r][c] = number
        fill(t, s, h, r, c)
"""
PYTHON_MAIN = """\
n, x, y = map(int, input().split())
board[x][y] = -1
fill(0, 0, n, x, y)
for row in board[:n]: print(*row[:n])
"""
_BODY = """\
    if (n == 1) return;
    int number = ++count, h = n / 2;
    for (int q = 0; q < 4; q++) {
        int t = top + q / 2 * h, s = left + q % 2 * h;
        int r = top + h - 1 + q / 2, c = left + h - 1 + q % 2;
        if (t <= hr && hr < t + h && s <= hc && hc < s + h) { r = hr; c = hc; }
        else board[r][c] = number;
        fill(t, s, h, r, c);
    }
}
"""
C = f"""\
#include <stdio.h>
int board[16][16], count;
void fill(int top, int left, int n, int hr, int hc) {{
{_BODY}"""
C_MAIN = """\
int main() {
    int n, x, y;
    scanf("%d %d %d", &n, &x, &y);
    board[x][y] = -1;
    fill(0, 0, n, x, y);
    for (int i = 0; i < n; i++, puts(""))
        for (int j = 0; j < n; j++) printf("%d ", board[i][j]);
    return 0;
}
"""
JAVA = f"""\
public class Main {{
static int board[][] = new int[16][16], count;
static void fill(int top, int left, int n, int hr, int hc) {{
{_BODY}"""
JAVA_MAIN = """\
public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt(), x = in.nextInt(), y = in.nextInt();
    board[x][y] = -1;
    fill(0, 0, n, x, y);
    for (int i = 0; i < n; i++, System.out.println())
        for (int j = 0; j < n; j++) System.out.print(board[i][j] + " ");
}
}
"""
PROGRAMS = {
    "hw.py": PYTHON + PYTHON_MAIN,
    "hw.c": C + C_MAIN,
    "hw.cpp": C + C_MAIN,
    "Main.java": JAVA + JAVA_MAIN,
}
SMALL = Request(most_side=8)


def changed(text, *changes):
    """With each old text replaced by the new one that follows it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def program(name, *changes):
    source = Source(name, changed(PROGRAMS[name], *changes), {})
    if source.language != "Python":
        needs(source.language)
    return source


def last_report(source, request=SMALL):
    """Return the report as it stands after the search for a fix."""
    with running(source) as built:
        return list(reports(built, request))[-1]


def report(source, request=SMALL):
    """Return the first report, before any search. Python runs in this process."""
    if source.language == "Python" and request.task:
        return diagnose(source, request)
    with running(source) as built:
        return next(reports(built, request))


@contextmanager
def running(source):
    if source.language == "Python":
        yield Interpreter(source)
        return
    with building.scratch() as context, building.built(source, context) as built:
        yield built


_PYTHON_RECURSION = """\
    if side == 1: return
    number, half = NEW, side // 2
    for down, right in (0, 0), (0, 1), (1, 0), (1, 1):
        t, s = top + down * half, left + right * half
        r, c = top + half - 1 + down, left + half - 1 + right
        if t <= row < t + half and s <= col < s + half: r, c = row, col
        else: board[r][c] = number
        fill(board, t, s, half, r, c)
"""
_OTHERS_RECURSION = """\
    if (side == 1) return;
    int number = NEW, half = side / 2;
    for (int q = 0; q < 4; q++) {
        int t = top + q / 2 * half, s = left + q % 2 * half;
        int r = top + half - 1 + q / 2, c = left + half - 1 + q % 2;
        if (t <= row && row < t + half && s <= col && col < s + half) { r = row; c = col; }
        else board[r][c] = number;
        fill(BOARD t, s, half, r, c);
    }
"""


def solved(starter):
    """A starter, with the plain recursion at the start of its `fill`."""
    head = re.search(r"(?m)^.*(def|void) fill\(.*\n", starter)
    helper = re.search(r"new_?[nN]umber", starter)
    if head[1] == "def":
        body = _PYTHON_RECURSION.replace("NEW", "new_number()" if helper else "next(numbers)")
        before = "" if helper else "numbers = iter(range(1, 9999))\n"
        return starter.replace(head[0], before + head[0] + body + "    return\n")
    body = _OTHERS_RECURSION.replace("NEW", f"{helper[0]}()" if helper else "++count")
    body = body.replace("BOARD ", "board, " if "board" in head[0] else "")
    return starter.replace(head[0], ("" if helper else "static int count;\n") + head[0] + body)
