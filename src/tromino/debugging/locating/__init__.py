"""From a case that fails to the line to look at. Nothing here changes a verdict.

`blame.py` finds the first wrong step of a trace. `explaining.py` finds the lines that fed it, and
`causes/` the reason. `fixes/` searches for a fix.
"""
