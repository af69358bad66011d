"""Generate learners' programs that cross habits with bugs, and judge them by brute force.

A recipe names the habits and at most one bug. Its logic is written once, in a small part of Python,
and is translated line by line. Whether a program is right comes only from running it.
"""

from generator.brute_force import Verdict, fails_on, smallest_side, truth, verdict_on, verdicts
from generator.languages import LANGUAGES
from generator.recipe import Recipe
from generator.rendering import Program, render
from generator.sampling import makes_sense, recipes

__all__ = [
    "LANGUAGES",
    "Program",
    "Recipe",
    "Verdict",
    "fails_on",
    "makes_sense",
    "recipes",
    "render",
    "smallest_side",
    "truth",
    "verdict_on",
    "verdicts",
]
