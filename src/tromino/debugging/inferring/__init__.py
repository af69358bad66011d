"""Inferring a plan for a program that has no task, by experiment.

`inputs.py` tries the usual `forms.py` of input, until the numbers that went in show in a run.
`roles.py` and `layout.py` find how the board lies in memory. `first_calls.py` finds how to give the
program the cases that its input cannot carry. `planning.py` puts these together.
"""
