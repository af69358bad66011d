"""What the site's worker tells the page that it is about to do: see `python.js`."""

from typing import Literal

Activity = Literal[
    "runningPython",  # a user's code, after which the worker cannot be trusted
    "runningCompiled",  # the page ends the worker if either kind of run takes too long
    "judging",  # the compiled program has ended, and its output is being checked
    "compiling",
]
