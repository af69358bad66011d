import tromino


def check(side, hole, output):
    rows = output.splitlines()
    for number, row in enumerate(rows, 1):
        if row != "".join(cell.rjust(4) for cell in row.split()):
            return f"Line {number} must have each cell right-aligned in 4 columns."
    try:
        verdict = tromino.check(output, hole, board=side)
    except tromino.InputError as error:
        return str(error)
    return None if verdict else str(verdict.problems[0])
