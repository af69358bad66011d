"""The search for a fix: one table of edits for every language, and one way to try them.

search.py       tries the edits, keeps the one that helps most, and searches again from there
fitness.py      how near an edited run comes to a tiling
vetting.py      whether an edit that passes is a fix that a teacher would give
candidates.py   puts the edits in order
slips.py        edits within a statement; parallel.py makes one in all like branches
lost.py         edits of whole statements; branches.py finds a branch that lacks one
arguments.py    arguments that meet the induction hypothesis, found with evaluating.py
typos.py        a misspelt name, `==` for `=`, and a lost argument
labels.py       a shared counter for the pieces' numbers
places.py       where a slip can be; inserting.py puts a new statement beside an old one
"""
