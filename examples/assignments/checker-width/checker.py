import re

import tromino

NUMBER = re.compile(r" +-?\d+")


def check(side, hole, output):
    rows = output.splitlines()
    cells = [row[at : at + 4] for row in rows for at in range(0, len(row), 4)]
    if [len(row) for row in rows] != [4 * side] * side or not all(map(NUMBER.fullmatch, cells)):
        return f"Print {side} lines, with each number right-aligned in 4 columns."
    if cells[hole[0] * side + hole[1]] != "  -1":
        return "Print -1 on the hole."
    try:
        verdict = tromino.check(output, hole, board=side)
    except tromino.InputError as error:
        return str(error)
    return None if verdict else str(verdict.problems[0])
