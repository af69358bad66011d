"""The report on one program: `summary.py` makes it, and `explained.py` adds to it."""
