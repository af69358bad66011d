"""Write a sample of programs into a folder, with their truth in index.tsv."""

import argparse
from pathlib import Path

from generator import LANGUAGES, recipes, render, smallest_side

COLUMNS = ("id", "entry", "language", "truth", "lines", "note")


def write_program(name, recipe, folder):
    """Save one program, and return its row of the index."""
    program = render(recipe)
    entry = program.save(folder / name).resolve()
    side = smallest_side(program)
    lines = ",".join(map(str, program.bug_lines)) if side else ""
    note = f"{recipe} smallest_failing_side={side}"
    return name, str(entry), recipe.language, "wrong" if side else "right", lines, note


def main():
    parser = argparse.ArgumentParser(prog="python -m generator", description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="programs in all; the languages take turns")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", action="append", choices=LANGUAGES, help="default: all")
    options = parser.parse_args()
    samples = [recipes(options.seed, options.count, each) for each in options.language or LANGUAGES]
    in_turn = [recipe for group in zip(*samples, strict=True) for recipe in group]
    options.folder.mkdir(parents=True, exist_ok=True)
    with (options.folder / "index.tsv").open("w") as index:
        print(*COLUMNS, sep="\t", file=index)
        for number, recipe in enumerate(in_turn[: options.count]):
            row = write_program(f"g{options.seed}_{number:03}", recipe, options.folder)
            print(*row, sep="\t", file=index, flush=True)


if __name__ == "__main__":
    main()
