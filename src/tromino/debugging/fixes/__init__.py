"""The search for a fix: one table of edits for every language, and one way to try them.

`slips.py` and `lost.py` have the edits, `candidates.py` puts them in order, and `search.py` runs
them.
"""
