"""Boards, pieces, tilings and covers, and the rules, which share no logic with a solver."""
