"""From text to tables of marks, for boards, begun boards and answers alike.

1. `lines.py` classifies each line once: a row, a rule, or text.
2. `layouts.py` has the ways in which a row splits into cells.
3. The rows are grouped into tables. A file that someone drew is one table below its titles
   (`drawings.py`). What a program printed may hold many, among any text (`grouping.py`).

What the marks mean is left to three readers: `formats/boards.py`, `formats/covers.py` and
`checking/answers/marks.py`.
"""
