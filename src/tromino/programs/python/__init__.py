"""Python programs. `script.py` runs one in a process of its own, as its author would.

All the rest runs it inside this process, to trace it and to try edits. That needs no thread and no
child process, so it works in a browser too.
"""
