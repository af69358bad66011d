"""Prints each figure beside its target; docs/performance.md has some. Name groups to run."""

import os
import sys
import tempfile
import warnings
from pathlib import Path

from benchmarks.groups import GROUPS

# Unbuffered output would slow the plain Python rivals, and no bytecode would slow tromino's start.
for variable in "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE":
    os.environ.pop(variable, None)
# Compiling xcover warns in the middle of the table.
warnings.filterwarnings("ignore", ".*unsafe cast")

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"Unknown group {min(unknown)}: use {', '.join(GROUPS)}.")
print("| work | measured | target | met |\n| --- | --- | --- | --- |")
for name in sys.argv[1:] or GROUPS:
    with tempfile.TemporaryDirectory() as folder:
        for work, measured, target, met in GROUPS[name](Path(folder)):
            print(f"| {work} | {measured} | {target} | {'yes' if met else 'NO'} |", flush=True)
