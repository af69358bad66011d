"""From a program's traces and prints to a diagnosis. Nothing here knows a language.

1. `discovery.py` finds how the program takes its case, and `learning.py` its other habits.
2. `by_trace.py` judges each case or, under a task, `by_print.py` does. `examining.py` runs them.
3. `traced_cases.py` finds the first wrong step. `explaining.py` finds the lines that fed it, and
   `causes/` the reason. `fixes/` searches for a fix.
4. `basic_report.py` words how the cases went, and `explained_report.py` adds the mistake.

`pipeline.py` does all this in turn, and `debug.py` keeps the program out of the caller's process.
"""
