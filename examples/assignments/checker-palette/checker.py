import tromino


def check(side, hole, output):
    cells = output.split()
    if len(cells) != side * side or cells.pop(hole[0] * side + hole[1]) != "X":
        return f"Print {side} lines of {side} cells, with X on the hole."
    if others := set(cells) - {"R", "G", "B"}:
        return f"Use only R, G and B for the pieces, and not {min(others)}."
    try:
        verdict = tromino.check(output, hole, board=side)  # each patch of a colour must be a piece
    except tromino.InputError as error:
        return str(error)
    return None if verdict else str(verdict.problems[0])
