"""From a failing case to the statements that are to blame, and the reason."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tromino.debugging.convention import Trial
from tromino.debugging.inferring.layout import TracedCase
from tromino.debugging.locating import suspects
from tromino.debugging.locating.causes import Cause, Evidence, cause_of, lost_address
from tromino.debugging.locating.ledger import Fault
from tromino.debugging.locating.slicing import Past, Suspect, whole
from tromino.debugging.locating.traced_cases import TracedCases
from tromino.debugging.outcomes import Outcome
from tromino.model.piece import CORNERS
from tromino.programs.listings import Routine, Statement
from tromino.programs.runs import Line
from tromino.programs.traces import Trace, parameter_of


class Explanation(NamedTuple):
    failed: Outcome
    traced: TracedCase  # the same case, traced in full
    fault: Fault | None  # the wrong step to report, if one is sure
    suspect_step: Fault | None  # the first step that looks wrong, even if it did no harm
    cause: Cause | None
    past: Past
    suspects: list[Suspect]  # the most suspect first
    others: list[Statement]  # all that may have had a part

    @property
    def sizes(self) -> set[str]:
        """Return the parameters that tell how large a square is."""
        if roles := self.traced.layout.roles:
            return {name for shape in (roles.shape, *roles.spares) for name in shape.sizes}
        first = self.traced.trace.calls[0].numbers if self.traced.trace.calls else {}
        return {name for name, value in first.items() if value == self.traced.side}

    @property
    def leaves_cells(self) -> bool:
        """Return True if the program may go wrong by doing too little."""
        if self.suspect_step:
            return self.suspect_step.cause in ("missed-quadrant", "missed-write")
        return self.failed.is_finished and len(self.traced.trace.written) < self.traced.side**2 - 1

    @property
    def may_be_the_labels(self) -> bool:
        """Return True if a write had the wrong number, or some number is on too many cells."""
        if self.suspect_step:
            return self.suspect_step.is_in_number
        return max(Counter(self.traced.trace.written.values()).values(), default=0) > 3


def explain(failed: Outcome, traced_cases: TracedCases) -> Explanation:
    traced, listing = traced_cases.get(failed.trial), traced_cases.program.listing
    trace, step, fault = traced.trace, traced_cases.suspect_step(failed), traced_cases.fault(failed)
    recursion = listing.reached_from([trace.function]) if trace.calls else []
    recursion.sort(key=lambda routine: not _is_the_recursion(routine, trace))
    if not recursion:  # such as a lambda, which has no statements
        step = fault = None
    past = Past(listing, recursion, _lines_before(step, trace))
    if step and step.is_in_trace:
        deciding = suspects.deciding(_misled_lines(step, traced, traced_cases), past)
        own = suspects.at_step(step, trace, past)
        nearest = own
        if deciding:
            nearest = [*deciding, *own[:2]]
        elif step.cause == "missed-write":  # a call on a quadrant is seldom to blame for that
            nearest = [s for s in own if not s.statement.calls_to(trace.function)]
        found = past.feeding(nearest, own)
        found = _with_its_caller(found, step, traced, past)
    else:
        own = _at_ending(failed, trace, past, is_in_print=step is not None)
        found = past.feeding(own)
    if recursion and (fault or not step):
        cause = cause_of(Evidence(failed, traced, fault, past, found))
    else:
        cause = lost_address(listing, trace)
    if cause:
        found = past.feeding([*suspects.on_lines(cause.lines, past), *found])
    others = _others(past, trace, failed.trial)
    return Explanation(failed, traced, fault, step, cause, past, found, others)


def _is_the_recursion(routine: Routine, trace: Trace) -> bool:
    """Tell it from an overload of the same name that only starts it."""
    calls = (call for statement in routine.recursing for call in statement.calls_to(routine.name))
    is_self = any(len(call.parts) == len(routine.parameters) for call in calls)
    return routine.name == trace.function and is_self


def _lines_before(step: Fault | None, trace: Trace) -> list[Line]:
    """Those of the call that went wrong."""
    if step and step.owner is not None:
        return list(step.ran)
    return trace.calls[trace.open_call].ran if trace.is_cut_short else sorted(trace.ran)


def _misled_lines(fault: Fault, traced: TracedCase, traced_cases: TracedCases) -> tuple[Line, ...]:
    """Those that write this centre cell in other calls, and here ran or did not run by mistake."""
    square = traced.square_of(fault.owner)
    if not square or square.side < 2 or fault.is_in_number:
        return ()
    for corner in (corner for corner in CORNERS if square.centre(corner) in fault.cells[:1]):
        usual, own = traced_cases.writers(square, corner), traced.trace.steps[fault.step].lines
        if fault.cause == "wrong-write" and own in usual:
            return own
        if fault.cause == "missed-write" and usual:
            return usual[0]
    return ()


def _with_its_caller(
    found: list[Suspect], fault: Fault, traced: TracedCase, past: Past
) -> list[Suspect]:
    """The step may rest on a parameter that no role has checked, and that was passed wrong."""
    call, roles = traced.trace.calls[fault.owner or 0], traced.layout.roles
    checked = {*roles.shape.names, *(roles.taken or ())[:2]} if roles else set()
    unchecked = set(map(parameter_of, call.numbers.keys() - checked))
    if call.parent is None or not any(suspect.names & unchecked for suspect in found):
        return found
    above = Past(past.listing, past.recursion, traced.trace.calls[call.parent].ran)
    calling = above.feeding(suspects.on_lines([call.line], above))
    return [*found[:2], *calling[:1], *found[2:], *calling[1:]]


def _at_ending(failed: Outcome, trace: Trace, past: Past, *, is_in_print: bool) -> list[Suspect]:
    """With no wrong step: where the run stopped, or else what made its wrong print."""
    stopped_at = [] if failed.is_finished else [*failed.run.lines]
    if trace.is_cut_short:
        last = trace.calls[trace.open_call].ran[-1:]
        return suspects.on_lines([*stopped_at[:1], *last, *_callers(trace), *stopped_at], past)
    if not failed.is_finished and failed.kind != "endless-output":
        return suspects.on_lines(stopped_at, past)
    kinds = {problem.kind for problem in failed.verdict.problems}
    if failed.kind == "wrong" and not (is_in_print or kinds & {"size", "format"}):
        return whole(suspects.writing(past))
    statements = suspects.printing(past.listing)
    if "size" in kinds and statements:  # a row or a column too many or too few
        statements[:0] = [outer for outer in statements[0].enclosing() if outer.kind == "loop"]
    return [*suspects.on_lines(stopped_at, past), *whole(statements)]


def _callers(trace: Trace) -> Iterator[Line]:
    """Yield the lines of the recursive calls that were still open, the innermost first."""
    call = trace.calls[trace.open_call]
    while call.parent is not None:
        yield call.line
        call = trace.calls[call.parent]


def _others(past: Past, trace: Trace, trial: Trial) -> list[Statement]:
    """Not what makes the first call, if an edit there could choose an easier case."""
    everything = Past(past.listing, past.recursion, sorted(trace.ran))
    first_call = suspects.on_lines([call.line for call in trace.calls[:1]], past)
    start = [suspect.statement for suspect in past.feeding(first_call)]
    is_given_its_case = trial.case.hole and not trial.feed.override
    outside = [*start, *past.outside] if is_given_its_case or not trace.calls else []
    return list(dict.fromkeys([*past.within, *everything.within, *(s for s in outside if s.terms)]))
