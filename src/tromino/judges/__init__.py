"""The online judges' formats and strict rules."""
