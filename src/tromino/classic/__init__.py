"""The classic puzzle: a square of side 2^k with one hole, tiled by divide and conquer."""
