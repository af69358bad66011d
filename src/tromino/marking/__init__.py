"""Marking answers: the check, the online judges, and the grader that runs a program."""
