"""Python programs, run inside this process: overridden, traced, blamed and repaired.

Nothing here needs a thread or a child process, so it all runs in a browser too. On a computer,
`child.py` keeps it in a process of its own.
"""
