import tromino


def check(side, hole, output):
    if others := set(output.split()) - {"R", "G", "B", "X"}:
        return f"Use only R, G, B and X, and not {min(others)}."
    try:
        verdict = tromino.check(output, hole, board=side)  # each patch of a colour must be a piece
    except tromino.InputError as error:
        return str(error)
    return None if verdict else str(verdict.problems[0])
