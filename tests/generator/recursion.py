"""Write a recipe's recursion from the template for its way of dividing."""

import re
from textwrap import indent

from generator import ways
from generator.bugs import PLANTED, plant

WRONG_LABELS = {"label-size": "size", "label-constant": "1", "all-ones": "1"}
HELPER = "def put(r, c, value):\n    board[r][c] = value\n"


def write_recursion(recipe):
    """Return the recursive functions, and the helper that writes for them."""
    text = re.sub(
        r"(?m)^( *)\$(\w+)\n",
        lambda line: indent(make_parts(recipe)[line[2]], line[1]),
        ways.RECURSIONS[recipe.way],
    )
    text = plant(text, recipe.bug, recipe.spot)
    taken_cell = f"hole_row, hole_col{PLANTED}" if recipe.bug == "real-hole-to-all" else r"\1"
    text = re.sub(r"(?<=, )<(.*)>(?=, )", taken_cell, text)
    text = re.sub(r"cover\((.*), (.*)\)", lambda cell: write_cell(recipe, *cell.groups()), text)
    text = arrange_calls(recipe, text.replace("EMPTY", str(recipe.empty)))
    return HELPER + text if "helper" in recipe.extras else text


def has_counter(recipe):
    """Return True if the program numbers its pieces with a global counter."""
    return recipe.bug not in (*WRONG_LABELS, "label-by-value")


def make_parts(recipe):
    return {
        "use_counter": "global count\n" if has_counter(recipe) else "",
        "base": f"{PLANTED}\n" if recipe.bug == "no-base" else ways.BASE,
        "middle": ways.MIDDLE,
        "next_number": write_next_number(recipe),
        "block": ways.PAINTED_BLOCK if "paint-block" in recipe.extras else ways.BLOCK,
    }


def write_next_number(recipe):
    if recipe.bug in WRONG_LABELS:
        return f"number = {WRONG_LABELS[recipe.bug]}{PLANTED}\n"
    if recipe.bug == "label-by-value":
        return f"number += 1{PLANTED}\n"
    if recipe.bug == "late-counter":
        return "count += 1\n"
    return "count += 1\nnumber = count\n" if recipe.first else "number = count\ncount += 1\n"


def write_cell(recipe, row, col):
    if recipe.bug == "no-piece":
        return f"pass{PLANTED}"
    label = f"count{PLANTED}" if recipe.bug == "late-counter" else "number"
    if "helper" in recipe.extras:
        return f"put({row}, {col}, {label})"
    return f"board[{row}][{col}] = {label}"


def arrange_calls(recipe, text, number="number"):
    """Put parameters and arguments in the recipe's order, and pass `number` where it is needed."""
    roles = "TLS" if recipe.way == "scan" else "TLRCS"

    def arrange(call):
        keyword, name, given = call[1] or "", call[2], call[3].split(", ")
        arguments = [given[roles.index(role)] for role in recipe.order if role in roles]
        arguments += given[len(roles) :]
        if name == "visit" and recipe.bug != "late-counter":
            arguments.append(number)
        elif recipe.bug == "label-by-value":
            arguments.append(number + PLANTED if keyword else number)
        return f"{keyword}{name}({', '.join(arguments)})"

    return re.sub(r"(def )?\b(tile|lay|visit)\((.*)\)", arrange, text)
