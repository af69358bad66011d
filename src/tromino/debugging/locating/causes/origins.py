"""Where the number of a wrong write came from."""

from tromino.debugging.locating.causes.evidence import Evidence
from tromino.debugging.locating.slicing import Origin
from tromino.debugging.locating.suspects import numbers_written
from tromino.programs.listings import Statement, Term
from tromino.programs.traces import Step


def numbered_wrongly(evidence: Evidence) -> Step | None:
    """The wrong step, if it is a write with nothing wrong but its number."""
    step, fault = evidence.step, evidence.fault
    if not (step and fault and fault.is_in_number and step.text.isdecimal()):
        return None
    # Some programs write any number at first. This one may only have been left so by mistake.
    texts = {(write.cell, write.text) for write in evidence.trace.writes}
    writes_over = len(texts) > len({cell for cell, _text in texts})
    repeats_a_whole_piece = len(set(fault.cells) - {step.cell}) == 3
    return step if repeats_a_whole_piece or not writes_over else None


def origins_of_number(evidence: Evidence) -> list[Origin]:
    """The terms from which the number of the wrong step came, the nearest first."""
    line = evidence.step.lines[0] if evidence.step else evidence.recursion.line
    writing = evidence.past.listing.at(line)
    return evidence.past.origins([(s, term) for s in writing for term in numbers_written(s)])


def moving(counter: str, evidence: Evidence) -> list[Statement]:
    return [s for s in evidence.statements() if s.changes(counter)]


def counters_among(terms: list[Origin], evidence: Evidence) -> list[Origin]:
    """The variables among these that an inner call can change. It can by its result too."""

    def is_shared(statement: Statement, term: Term) -> bool:
        is_own = term.kind == "name" and term.text in statement.routine.own
        return not is_own or bool(evidence.recursive_calls(moving(term.text, evidence)))

    return [
        (statement, term)
        for statement, term in terms
        if term.is_variable and is_shared(statement, term)
    ]
