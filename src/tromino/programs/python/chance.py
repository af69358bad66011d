"""Making a Python program's random numbers depend on the case's seed alone.

A seed that is written as a number in the program is kept. Any other comes from the clock or the
system, and is replaced by the next number of a stream that the case's seed starts.
"""

import os
import random
from importlib import import_module
from typing import Any, NamedTuple


class Habits(NamedTuple):
    """What a program's source shows of how it gets random numbers."""

    numbers: list[int]  # that are written in it
    uses_numpy_random: bool


def seeded(seed: int, habits: Habits) -> dict[tuple[object, str], object]:
    """Seed the shared generators. Return what to put in place of each source of other seeds."""
    numpy_random: Any = import_module("numpy.random") if habits.uses_numpy_random else None
    stream = random.Random(f"after {seed}")
    seed_generator, seed_shared = random.Random.seed, random.seed

    def repeatable(given: Any) -> Any:
        is_unknown = isinstance(given, int | float) and given not in habits.numbers
        return stream.getrandbits(32) if given is None or is_unknown else given

    seed_shared(seed)
    changes: dict[tuple[object, str], object] = {
        (random, "seed"): lambda a=None, version=2: seed_shared(repeatable(a), version),
        (random.Random, "seed"): lambda self, a=None, version=2: seed_generator(
            self, repeatable(a), version
        ),
        # `secrets`, `uuid` and NumPy's generators all get their seeds through these two.
        (random, "_urandom"): stream.randbytes,
        (os, "urandom"): stream.randbytes,
    }
    if numpy_random:
        seed_numpy, new_generator = numpy_random.seed, numpy_random.default_rng
        seed_numpy(seed)
        changes[numpy_random, "seed"] = lambda seed=None: seed_numpy(repeatable(seed))
        changes[numpy_random, "default_rng"] = lambda seed=None: new_generator(repeatable(seed))
    return changes
