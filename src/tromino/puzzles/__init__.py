"""Puzzles with one solution, and worksheets for a class."""
