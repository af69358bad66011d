"""Draw recipes at random, and keep those whose habits and bug go together."""

import random

from generator.recipe import BUGS, EXTRAS, INPUTS, NAMINGS, ORDERS, WAYS, Recipe

# A bug that is not here fits every way of dividing.
WAYS_FOR = {
    "exchanged-holes": ("blocks", "base-2x2", "mutual"),
    "real-hole-to-all": ("blocks", "loop", "base-2x2", "mutual"),
    "late-counter": ("blocks", "loop", "mutual"),
}
SHARE_WITH_BUG = 0.6


def recipes(seed, count, language):
    """Return a sample that the arguments determine. A larger one begins with the smaller one."""
    chance = random.Random(f"{seed} {language}")
    return [draw(chance, language) for _ in range(count)]


def draw(chance, language):
    """Choose the way and the bug first, so that those with few habits to match are not rare."""
    way = chance.choice(WAYS)
    bugs = [bug for bug in BUGS if way in WAYS_FOR.get(bug, WAYS)]
    bug = chance.choice(bugs) if chance.random() < SHARE_WITH_BUG else None
    while True:
        side = chance.choice((8, 8, 16))
        recipe = Recipe(
            language=language,
            way=way,
            order=chance.choice(ORDERS),
            naming=chance.choice(NAMINGS),
            input=chance.choice(INPUTS),
            own_case=(side, (chance.randrange(side), chance.randrange(side))),
            empty=chance.choice((0, 0, -1, 99)),
            mark=chance.choice((-1, 0, None)),
            first=chance.choice((0, 1, 1)),
            fixed_array=chance.choice((False, True)),
            extras=tuple(sorted(chance.sample(EXTRAS, chance.choice((0, 1, 1, 2, 3))))),
            bug=bug,
            spot=chance.randrange(12),
        )
        if makes_sense(recipe):
            return recipe


def makes_sense(recipe):
    """Return True if the bug can be planted, and the program is right on every side without it."""

    def is_a_number(value):
        return value >= recipe.first  # even 99 is a piece's number, from side 32 on

    hole_value = recipe.empty if recipe.mark is None else recipe.mark
    clashes = (
        recipe.way not in WAYS_FOR.get(recipe.bug, WAYS),
        recipe.mark == recipe.empty,
        is_a_number(hole_value),
        recipe.way == "scan" and (recipe.mark is None or is_a_number(recipe.empty)),
        "prompt" in recipe.extras and recipe.input in ("arguments", "literals"),
        "paint-block" in recipe.extras and recipe.way != "base-2x2",
        "helper" in recipe.extras and recipe.bug == "no-piece",
    )
    return not any(clashes)
