"""Whose fault it is when a run ends badly. With no task, only the program's own counts."""

import re

from tromino.debugging.convention import Trial
from tromino.debugging.habits import Habits
from tromino.formats.decoding import decode
from tromino.judges.inputs import EVERY_HOLE_SIDE
from tromino.language import _, printable
from tromino.programs.runs import Run, asks_for_more, bad_ending
from tromino.programs.traces import Trace

_ERROR = re.compile(
    r"(?:runtime error|SUMMARY: AddressSanitizer): [-\w]+(?: [^/\n]*)?"
    r"|[\w.]*(?:Error|Exception)(?::.*)?$",
    re.MULTILINE,
)
_NO_WINDOW = re.compile("HeadlessException|TclError|AWTError|UnsatisfiedLink")
_NO_FILE = re.compile("FileNotFound|NoSuchFile")
_RECURSIONS_ERRORS = "IndexError", "RecursionError", "UnboundLocalError"  # that no stand-in causes
NAME_ERRORS = "NameError", "UnboundLocalError"  # that no input can cause
_NEVER_A_LIMIT = *NAME_ERRORS, "TypeError", "AttributeError", "ZeroDivisionError"
_LARGEST_QUICK_SIDE = 16  # even for a program that prints its board at each step
_FIRST_SYSTEM_STATUS = 256  # Windows reports a crash so, where others give a signal


def error_in(stderr: bytes) -> str:
    """The line of a stack trace that names the error."""
    found = _ERROR.findall(decode(stderr).replace("\r\n", "\n")) if stderr else []
    return printable(found[-1].removeprefix("SUMMARY: ").strip()[:200]) if found else ""


def is_endless(run: Run) -> bool:
    errors = b"RecursionError", b"StackOverflow", b"stack-overflow"
    return any(error in run.stderr for error in errors)


def is_so_for_any_hole(trace: Trace) -> bool:
    """No hole, however misread, makes calls endless or gives them a fraction for an index."""
    error = error_in(trace.run.stderr)
    has_fraction = error.startswith("TypeError") and "float" in error
    return trace.is_endless or (trace.is_cut_short and has_fraction)


def has_ended_itself(run: Run) -> bool:
    """By coming to its end, or by `exit` with any status."""
    is_own_status = 0 < (run.status or 0) < _FIRST_SYSTEM_STATUS and not error_in(run.stderr)
    return run.ending == "finished" or (run.ending == "crashed" and is_own_status)


def needs_window(run: Run) -> bool:
    return bool(_NO_WINDOW.search(run.stderr.decode(errors="replace")))


def lack_in(run: Run) -> str:
    """What a crash shows that the program was not given."""
    errors = run.stderr.decode(errors="replace")
    if asks_for_more(run):
        return _("It asks for more input than it was given.")
    if needs_window(run):
        return _("It opens a window, and none can be opened here.")
    if _NO_FILE.search(errors):
        return _("It needs a file that is not here: {error}", error=error_in(run.stderr))
    return ""


def excuse(trial: Trial, trace: Trace, habits: Habits) -> str:
    """Why a bad ending may be no mistake, if it may be none."""
    run, side = trace.run, trial.case.side
    error = error_in(run.stderr)
    how = error or str(bad_ending(run, trial.feed.seconds))
    if lack := lack_in(run):
        return lack
    is_recursions_own = run.ending != "crashed" or error.startswith(_RECURSIONS_ERRORS)
    if run.stand_ins and not (trace.is_cut_short and is_recursions_own):
        return _("It needs {name}, which does nothing here: {how}", name=run.stand_ins[0], how=how)
    if run.ending == "crashed":
        is_large = side > max(EVERY_HOLE_SIDE, habits.own_side)
        may_be_a_limit = is_large and not is_own_mistake(trial, trace, habits)
        return _("It crashes there: {how}", how=how) if may_be_a_limit else ""
    if trace.is_cut_short:
        return how if _may_be_only_slow(run, side, habits) else ""
    may_be_a_menu = bool(habits.convention.input) or run.ending != "endless-output"
    return how if may_be_a_menu or side > EVERY_HOLE_SIDE else ""


def is_own_mistake(trial: Trial, trace: Trace, habits: Habits) -> bool:
    """Did its recursion crash in a way that a board too large for it does not explain?"""
    if not trace.is_cut_short or trace.run.ending != "crashed":
        return False
    # On a larger side, it may be a list of letters or colours that runs out.
    fits = (
        trial.case.side <= EVERY_HOLE_SIDE and trace.room >= habits.layout.first + trial.case.side
    )
    return fits or error_in(trace.run.stderr).startswith(_NEVER_A_LIMIT)


def _may_be_only_slow(run: Run, side: int, habits: Habits) -> bool:
    """It may print its board at each step, or search for a tiling where others divide."""
    if habits.layout.roles is None:
        return side > 4
    if run.ending == "endless-output":
        return side >= _LARGEST_QUICK_SIDE
    return side > _LARGEST_QUICK_SIDE
