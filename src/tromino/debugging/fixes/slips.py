"""The slips that learners make within one statement, each with the edits that would undo it.

One table serves every language. A listing says where each kind applies, and how it is spelt.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from tromino.programs.listings import NUMBER, Routine, Spelling, Statement, Term
from tromino.programs.program import Edit, Splice

Change = dict[Term, str]
"""A new text for each of some terms."""
Slip = Callable[[Statement, Spelling], Iterator[Change]]

_COMPARISONS = {
    "<": ["<=", ">=", ">"],
    "<=": ["<", ">", ">=", "=="],
    ">": [">=", "<=", "<", "!="],
    ">=": [">", "<", "<=", "!="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
}
_SUMS = {"+": ["-"], "-": ["+"], "+=": ["=", "-="], "-=": ["+="], "<<": [">>"], ">>": ["<<"]}
_MOST_ITEMS = 8  # of a call or a tuple, that are exchanged


def _sign(statement: Statement, spelling: Spelling) -> Iterator[Change]:
    """`<` for `<=`, `or` for `and`, `-` for `+`, `/` for `//`."""
    divide = spelling.division
    others = {
        **_COMPARISONS,
        **_SUMS,
        "*": [divide],
        "%": [divide],
        "/": ["//"],
        divide: ["*", "%"],  # in all but Python, that is the `/` again
        spelling.both: [spelling.either],
        spelling.either: [spelling.both],
    }
    for term in statement.walk():
        for sign in term.signs:
            if term.kind == "assignment" and term is statement.test:
                yield {sign: "=="}
            elif sign.text in (spelling.both, spelling.either) or _is_arithmetic(term):
                yield from ({sign: new} for new in others.get(sign.text, []))
            elif sign.text in ("==", "!="):
                yield {sign: others[sign.text][0]}


def _constant(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """A number that is one too many or too few, or twice what it should be; or true for false."""
    for term in statement.walk():
        if term.kind == "truth":
            new = "false" if term.text.lower() == "true" else "true"
            yield {term: new.title() if term.text.istitle() else new}
        elif term.kind == "number" and not _is_added_one(term):
            old = int(term.text)
            divides = term.parent is not None and term.parent.sign in ("/", "//", "%")
            for new_number in dict.fromkeys([old // 2, old - 1, old + 1, 1, 0]):
                if new_number > 1 or (new_number >= -1 and not divides):
                    yield {term: str(new_number)}


def _spare_one(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """Better to take a `- 1` away than to make up for it with a `+ 1` elsewhere."""
    for term in _whole_numbers(statement):
        changes = ({term: _plus_one(term, sign)} for sign in "+-")
        yield from (change for change in changes if len(change[term]) < len(term.text))


def _off_by_one(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """A variable that is off by one wherever it is used is mended where it is made."""
    for term, sign in itertools.product(_whole_numbers(statement), "+-"):
        yield from ({value: _plus_one(value, sign)} for value in _only_value(term, statement))
        yield {term: _plus_one(term, sign)}


def _kindred_name(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """The row for the column, the size for its half, the counter for its copy."""
    for term in _variables_in(statement):
        kin = _kin(statement.routine)[term.text]
        yield from ({term: name} for name in _like(term, statement) if name in kin)


def _any_name(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    for term in _variables_in(statement):
        yield from ({term: name} for name in _like(term, statement))


def _spare_term(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    for term in statement.walk():
        if term.kind == "operation" and term.type == NUMBER:
            yield from ({term: part.text} for part in term.parts if part.kind != "number")
        elif term.kind == "not" or (term.kind == "step" and term.parent):
            yield {term: term.parts[0].text}


def _exchange(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """Two arguments, indices or items the other way round."""
    for row in _rows(statement):
        for one, other in itertools.combinations(row[:_MOST_ITEMS], 2):
            is_alike = one.type == other.type and (one.type or one.kind == other.kind != "other")
            if is_alike and one.text != other.text:
                yield {one: other.text, other: one.text}


def _not_halved(statement: Statement, spelling: Spelling) -> Iterator[Change]:
    indices = [index for term in statement.walk() for index in term.indices]
    for term in (t for t in statement.walk() if t.type == NUMBER and t not in indices):
        if term.kind == "name" and _is_read(term, statement) and not _is_in_product(term):
            yield {term: f"{term.text} {spelling.division} 2"}
        elif term.sign == "-" and term.parts[0].kind == "name" and term.parts[1].kind == "number":
            yield {term: f"{term.parts[0].text} {spelling.division} 2"}


def _test_of_cell(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """A search that finds the hole's mark, but not the cell of a piece."""
    for term in statement.walk():
        if term.sign == "==" and len(term.parts[0].indices) == 2 and term.parts[1].kind == "number":
            yield {term.signs[0]: "!=", term.parts[1]: "0"}
        elif term.sign == "!=" and term.parts[0].indices and term.parts[1].kind == "number":
            yield {term.signs[0]: "==", term.parts[1]: "0"}


def _lost_not(statement: Statement, spelling: Spelling) -> Iterator[Change]:
    test = statement.test
    for term in [test, *test.parts] if test else []:
        is_tested = term is test or (test and test.sign in (spelling.both, spelling.either))
        if is_tested and term.kind in ("call", "name", "element"):
            yield {term: spelling.negation + term.text}


def _offset(statement: Statement, spelling: Spelling) -> Iterator[Change]:
    """A lost term: most often the square's own corner, or half its side."""
    halves = [t.text for t in _terms_near(statement) if t.sign == spelling.division]
    for term in _whole_numbers(statement):
        for name in dict.fromkeys([*_like(term, statement), *halves]):
            if name not in term.names:
                is_corner = name in (parameter.text for parameter in statement.routine.parameters)
                yield {term: f"{name} + {term.text}" if is_corner else f"{term.text} + {name}"}
        if term.kind == "name":  # a cell that counts from the corner of its own quadrant
            yield from ({term: f"{term.text} - {half}"} for half in dict.fromkeys(halves))
    for term in statement.walk():
        if term.kind == "number" and term.text == "0":
            yield from ({term: name} for name in _like(term, statement))


def _other_pair(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """Another cell, as when the hole is passed for a centre cell: a pair that stands elsewhere."""
    rows = [
        statement.routine.parameters,
        *(r for s in statement.routine.statements for r in _rows(s)),
    ]
    pairs = [pair for row in rows for pair in itertools.pairwise(row)]
    for row in _rows(statement):
        for one, other in itertools.pairwise(row):
            for first, second in pairs:
                is_alike = one.type and (first.type, second.type) == (one.type, other.type)
                differs = first.text != one.text and second.text != other.text
                if is_alike and differs and _has_values([first, second], statement):
                    yield {one: first.text, other: second.text}


def _other_term(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """A sum that stands elsewhere in the function."""
    sums = [term.text for term in _terms_near(statement) if term.kind in ("operation", "element")]
    for term in _whole_numbers(statement):
        yield from ({term: text} for text in dict.fromkeys(sums))


def _both_axes(statement: Statement, _spelling: Spelling) -> Iterator[Change]:
    """The same slip in the row and in the column, or the one's name for the other's throughout."""
    for row in _rows(statement):
        numbers = [term for term in row if term.type == NUMBER]
        for pair, sign in itertools.product(itertools.pairwise(numbers), "+-"):
            yield {term: _plus_one(term, sign) for term in pair}
    terms = [term for term in _variables_in(statement) if term.text in statement.variables]
    for one, other in itertools.combinations({term.text: term for term in terms}.values(), 2):
        if one.type == other.type:
            new = {one.text: other.text, other.text: one.text}
            yield {term: new[term.text] for term in terms if term.text in new}
    for old in {term.text: term for term in terms}.values():
        if len(uses := [term for term in terms if term.text == old.text]) > 1:
            yield from (dict.fromkeys(uses, name) for name in _like(uses[0], statement))


# Where two edits mend a program, the earlier is what a teacher would say.
FIRST_SLIPS: list[Slip] = [_spare_one]
SIGN_SLIPS: list[Slip] = [_constant, _sign, _test_of_cell, _lost_not, _off_by_one]
WORD_SLIPS: list[Slip] = [_exchange, _kindred_name, _spare_term, _not_halved]
PLACE_SLIPS: list[Slip] = [_offset, _other_pair]
OTHER_SLIPS: list[Slip] = [_any_name, _both_axes, _other_term]


def edits_of(statement: Statement, slips: list[Slip], spelling: Spelling) -> Iterator[Edit]:
    for slip in slips:
        for change in slip(statement, spelling):
            if new := {term: text for term, text in change.items() if text != term.text}:
                yield edit_of(slip.__name__.lstrip("_"), new)


def edit_of(kind: str, change: Change) -> Edit:
    splices = tuple(Splice(term.start, term.end, text) for term, text in change.items())
    return Edit(kind, min(term.line for term in change), splices)


def _is_read(term: Term, statement: Statement) -> bool:
    return term not in statement.targets


def _is_arithmetic(term: Term) -> bool:
    """And not a joining of texts, or a printing with <<."""
    has_text = any(part.text.startswith(('"', "cout", "cin", "std::c")) for part in term.walk())
    return term.kind != "step" and not has_text and any(p.type == NUMBER for p in term.walk())


def _is_in_product(term: Term) -> bool:
    return term.parent is not None and term.parent.sign in ("*", "/", "//", "%", "**", "<<", ">>")


def _is_added_one(term: Term) -> bool:
    """A teacher would not write `n - 0`."""
    return term.text == "1" and term.parent is not None and term.parent.sign in ("+", "-")


def _whole_numbers(statement: Statement) -> Iterator[Term]:
    """Those that are no part of a longer sum or product, and so can take one more term."""
    for term in statement.walk():
        outer = term.parent
        is_part = outer is not None and (outer.sign in ("+", "-") or _is_in_product(term))
        is_part = is_part and not (outer and outer.sign == "<<" and outer.type != NUMBER)
        is_loose = term.kind in ("choice", "number") or term.sign in ("<<", ">>")
        is_bracketed = is_part and term.sign in ("+", "-") and _is_in_product(term)
        is_whole = is_bracketed or not (is_part or is_loose)
        if term.type == NUMBER and is_whole and _is_read(term, statement) and outer:
            yield term


def _only_value(name: Term, statement: Statement) -> list[Term]:
    """The sum that a local variable is set to, if it is set just once."""
    setters = [s for s in statement.routine.statements if name.text in (t.text for t in s.targets)]
    if name.text not in statement.routine.own or len(setters) != 1:
        return []
    pairs = (term.parts for term in setters[0].terms if term.kind == "assignment")
    return [
        value for target, value in pairs if target.text == name.text and value.sign in ("+", "-")
    ]


def _plus_one(term: Term, sign: str) -> str:
    """`n - 1` plus one is `n`, and it is spaced as its author spaces."""
    if term.kind == "number":
        return str(int(term.text) + int(f"{sign}1"))
    if term.sign in ("+", "-") and term.sign != sign and term.parts[1].text == "1":
        return re.sub(r"\s*[-+]\s*1$", "", term.text)
    is_tight = term.kind == "operation" and " " not in term.text
    return f"{term.text}{sign}1" if is_tight else f"{term.text} {sign} 1"


def _variables_in(statement: Statement) -> Iterator[Term]:
    """Not one that may get its first value here: it would be left with none."""
    for term in statement.walk():
        is_set = term in statement.targets and term.parent and term.parent.kind == "assignment"
        if (
            term.kind == "name"
            and term.type
            and not (is_set and term.text in statement.routine.own)
        ):
            yield term


def _like(term: Term, statement: Statement) -> list[str]:
    """The variables that could stand in its place."""
    types, kind = statement.routine.types, term.type.rstrip("&")
    fixed = statement.routine.constants if term in statement.targets else frozenset()
    names = (name for name in statement.variables_at(term) if name not in fixed)
    return [name for name in names if types.get(name, "").rstrip("&") == kind]


@lru_cache(maxsize=32)
def _kin(routine: Routine) -> dict[str, set[str]]:
    """For each variable, those that are made beside it or from it, or are used as it is."""
    made = [term.text for term in routine.parameters]
    made += [target.text for statement in routine.statements for target in statement.targets]
    groups = [set(pair) for pair in itertools.pairwise(dict.fromkeys(made))]
    uses: dict[object, set[str]] = defaultdict(set)
    for term in (term for statement in routine.statements for term in statement.walk()):
        if term.kind == "assignment" and term.parts[0].kind == "name":
            groups += [{term.parts[0].text, name} for name in term.parts[1].names]
        elif term.kind == "name" and term.parent:
            uses[_use_of(term, term.parent)].add(term.text)
    kin: dict[str, set[str]] = defaultdict(set)
    for group in [*groups, *uses.values()]:
        for name in group:
            kin[name] |= group
    for parameter in routine.parameters:  # a call gives each parameter its like
        for name in uses[routine.name, routine.parameters.index(parameter)]:
            kin[name].add(parameter.text)
            kin[parameter.text].add(name)
    return kin


def _use_of(name: Term, outer: Term) -> object:
    """The same for `top` in top + half and for `left` in left + half."""
    if outer.kind == "call":
        return outer.called, outer.parts.index(name)
    if outer.kind == "element":
        return outer.array.text, outer.parts.index(name)
    return tuple("" if part is name else part.text for part in outer.parts)


def _rows(statement: Statement) -> Iterator[list[Term]]:
    """The terms that stand side by side: arguments, indices, items, or a choice's two values."""
    for term in statement.walk():
        is_inner_index = term.parent is not None and term.parent.array is term.array
        if term.kind in ("call", "items"):
            yield term.parts
        elif term.kind == "choice":
            yield term.parts[1:]
        elif term.kind == "element" and not is_inner_index:
            yield term.indices


def _has_values(terms: list[Term], statement: Statement) -> bool:
    is_plain = all(part.kind not in ("call", "step") for term in terms for part in term.walk())
    return is_plain and all(term.names <= set(statement.variables) for term in terms)


def _terms_near(statement: Statement) -> Iterator[Term]:
    """The numbers of its function that could stand in it."""
    for other in statement.routine.statements:
        numbers = (term for term in other.walk() if term.type == NUMBER and term.names)
        yield from (term for term in numbers if _has_values([term], statement))
