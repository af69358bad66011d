"""Loading, building, running and tracing a learner's program.

`python/`, `c/` and `java/` each give a `Program` (see `program.py`), and all of them emit the
same `Trace` and the same `Listing`. Nothing here judges what a program did.
"""
