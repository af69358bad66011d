"""How many tilings a board has, all of them, one at random, and where a hole can go."""
