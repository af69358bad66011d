"""The colours of every picture, by index.

The pieces' colours are Paul Tol's "light" scheme and the ramp is from his "iridescent" one. Both
are designed for colour-blind readers, and to carry dark text.
"""

PIECES = ("#77AADD", "#EEDD88", "#EE8866", "#44BB99", "#FFAABB", "#99DDFF", "#BBCC33", "#AAAA00")
RAMP = ("#FCF7D5", "#EAF0B5", "#D0E7CA", "#B5DDD8", "#9BD2E1", "#7BBCE7", "#88A5DD", "#9B8AC4")

# Sixteen entries, so that a PNG needs four bits a pixel. The two line colours come last: where
# several meet at one pixel, the highest index wins.
PAPER, EMPTY, QUIET, FAULT, HOLE_FILL, ALERT = range(8, 14)
GRID_LINE, INK = 14, 15
_FIXED = ("#FFFFFF", "#F4F1EA", "#DCE6F0", "#FFC9B5", "#23272F", "#CC3311", "#CFCABE", "#23272F")

PIECE_PALETTE = PIECES + _FIXED
RAMP_PALETTE = RAMP + _FIXED


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
