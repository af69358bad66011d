"""Making a Python program's random numbers depend on the case's seed alone.

A seed that is written as a number in the program is kept. Any other may come from the clock, and is
replaced by a number from a stream that the case's seed starts. Equal seeds get equal replacements.
"""

import os
import random
from collections import defaultdict
from importlib import import_module
from numbers import Real
from typing import Any, NamedTuple


class RandomUse(NamedTuple):
    """What a program's source shows of how it gets random numbers."""

    numbers: list[int]  # that are written in it
    uses_numpy_random: bool


def seeded(seed: int, random_use: RandomUse) -> dict[tuple[object, str], object]:
    """Seed the shared generators. Return what to put in place of each source of other seeds."""
    numpy_random: Any = import_module("numpy.random") if random_use.uses_numpy_random else None
    stream = random.Random(f"after {seed}")
    replacements = defaultdict[object, int](lambda: stream.getrandbits(32))
    seed_generator, seed_shared = random.Random.seed, random.seed

    def repeatable(given: Any) -> Any:
        if given is None:
            return stream.getrandbits(32)
        is_computed = isinstance(given, Real) and given not in random_use.numbers
        return replacements[given] if is_computed else given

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
