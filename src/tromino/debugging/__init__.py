"""From a program's runs to a diagnosis. Nothing here knows a language.

Three rules decide what is said of a program.

1. Only the puzzle's rules, or the task, can fail it. A guess about the program, such as its input
   format, leads to a test or to "not checked".
2. A failure needs a witness: a run that breaks those rules, on a case that it was seen to receive.
3. A finding is data until `findings.py` words it.

`pipeline.py` takes these steps in turn, and `debug.py` keeps the program in other processes.

    plans.py, inferring/   how the case goes in and where the board comes out: given, or inferred
    cases.py               the one loop over the cases
    judge.py               one case: passed, failed or not checked
    locating/              the first wrong step, its cause, and a fix
    report/                all of it, for the reader
"""
