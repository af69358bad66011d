"""The search for a fix: one table of edits for every language, and one way to try them.

`slips.py` and `lost.py` have the edits, with `places.py` and `inserting.py` for where they apply.
`candidates.py` puts them in order, and `search.py` runs them.
"""
