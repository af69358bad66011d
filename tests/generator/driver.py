"""Run a Python program afresh for each line `arguments|input`, where `;` is a line break."""

import io
import sys
from contextlib import redirect_stdout


def run(code, line):
    args, text = line.split("|")
    sys.argv = ["program", *args.split()]
    sys.stdin = io.StringIO(text.replace(";", "\n"))
    try:
        with redirect_stdout(io.StringIO()) as output:
            exec(code, {"__name__": "__main__"})
    except (IndexError, RecursionError):  # any other error is the generator's, and stops the driver
        return ""
    return output.getvalue()


if __name__ == "__main__":
    with io.open_code(sys.argv[1]) as source:
        program = compile(source.read(), sys.argv[1], "exec")
    sys.setrecursionlimit(100)  # a right program never goes this deep
    for feed in sys.stdin.read().splitlines():
        print(run(program, feed), end="\f")
