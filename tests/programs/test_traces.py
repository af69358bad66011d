"""Traces: that every language gives the same one, and what is read from one made by hand."""

import pytest
from homework import PROGRAMS, program

from tromino.classic.steps import Enter, Leave, Square, steps
from tromino.debugging.inferring.layout import TracedCase, find_layout
from tromino.debugging.inferring.roles import Taken, find_roles
from tromino.debugging.locating.blame import first_fault
from tromino.programs import building
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.runs import NO_RUN, Feed, Line, Override
from tromino.programs.traces import Call, Step, Trace

CALL_LINE, WRITE_LINE, HOLE = Line(11), Line(10), (2, 5)


def traced(name, feed):
    source = program(name)
    if source.language == "Python":
        return Interpreter(source).traces(feed, full=True)[0]
    with building.scratch() as context, building.built(source, context) as built:
        return built.traces(feed, full=True)[0]


def gist(trace):
    inner = [step for step in trace.steps[1:] if step.kind != "return"]
    return {
        "calls": [(call.parent, call.numbers) for call in trace.calls],
        "kinds": [step.kind for step in trace.steps],
        "steps": [(step.call, step.lines[0], step.cell, step.text) for step in inner],
        "board": (trace.empty, trace.marks, trace.written, trace.room),
    }


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name != "hw.py"])
def test_every_language_gives_the_trace_that_python_does(name):
    feed = Feed(8, "8 2 5\n")
    expected = gist(traced("hw.py", feed))
    assert len(expected["calls"]) == 1 + 4 + 16 + 64
    assert {line for _call, line, _cell, _text in expected["steps"]} == {CALL_LINE, WRITE_LINE}
    assert gist(traced(name, feed)) == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_case_is_given_at_the_first_call(name):
    own = traced(name, Feed(8, "8 2 5\n"))
    numbers = ("n", 4), ("hr", 3), ("hc", 0)
    given = Override(numbers, (3, 0), own.mark_lines.get(HOLE), room=4)
    trace = traced(name, Feed(4, "8 2 5\n", override=given))
    assert trace.calls[0].numbers == {"top": 0, "left": 0, **dict(numbers)}
    assert trace.marks == {(3, 0): "-1"}
    assert len(trace.written) == 15


def by_hand(numbers, first=0):
    """The classic recursion on side 8, with `numbers` for the arguments of each call."""
    trace, open_calls = Trace(NO_RUN, empty="0", has_returned=True), []
    for step in steps(8, HOLE):
        if isinstance(step, Enter):
            given, parent = numbers(*step.square, *step.taken), (open_calls or [None])[-1]
            open_calls.append(len(trace.calls))
            trace.calls.append(Call("f", parent, CALL_LINE, {}, given))
            trace.steps.append(Step("call", open_calls[-1], (CALL_LINE,)))
        elif isinstance(step, Leave):
            trace.steps.append(Step("return", open_calls.pop(), (CALL_LINE,)))
        else:
            for row, col in step.piece.cells:
                cell, text = (row + first, col + first), str(step.piece.number)
                trace.written[cell] = text
                trace.steps.append(Step("write", open_calls[-1], (WRITE_LINE,), 0, cell, text))
    return trace


def corner_and_side(top, left, side, row, col):
    return {"c": left, "r": top, "n": side, "x": row, "y": col}


FORMS = {
    "corner and side": corner_and_side,
    "exponent": lambda t, s, n, r, c: {"k": n.bit_length() - 1, "t": t, "s": s, "x": r, "y": c},
    "last row": lambda t, s, n, r, c: {
        "a": t,
        "b": t + n - 1,
        "c": s,
        "d": s + n - 1,
        "x": r,
        "y": c,
    },
    "beyond": lambda t, s, n, r, c: {"a": t, "c": s, "b": t + n, "d": s + n, "x": r, "y": c},
    "centre": lambda t, s, n, r, c: {"a": t + n // 2, "b": s + n // 2, "n": n, "x": r, "y": c},
    "relative": lambda t, s, n, r, c: {"t": t, "s": s, "n": n, "x": r - t, "y": c - s},
}


@pytest.mark.parametrize("form", FORMS)
def test_roles_are_found_in_each_usual_form(form):
    trace = by_hand(FORMS[form])
    roles = find_roles([trace])
    entered = [step for step in steps(8, HOLE) if isinstance(step, Enter)]
    assert [roles.box(c.numbers) for c in trace.calls] == [
        (*e.square, e.square.side) for e in entered
    ]
    assert [roles.taken_cell(c.numbers) for c in trace.calls] == [e.taken for e in entered]
    smaller = roles.shape.numbers_for(Square(4, 0, 4)) | roles.taken.numbers_for((7, 1), (4, 0))
    assert smaller == FORMS[form](4, 0, 4, 7, 1)


def test_a_board_that_starts_at_1():
    trace = by_hand(lambda t, s, n, r, c: corner_and_side(t + 1, s + 1, n, r + 1, c + 1), first=1)
    layout = find_layout([trace])
    assert layout.first == 1
    assert layout.roles.taken == Taken("x", "y", offset=1)
    assert layout.holes_given(trace, 8) == [(3, 6)]


def test_a_hole_that_is_passed_on_unchanged_is_no_taken_cell():
    assert (
        find_roles([by_hand(lambda t, s, n, r, c: corner_and_side(t, s, n, *HOLE))]).taken is None
    )


def test_two_calls_with_each_others_hole_do_not_make_rows_look_like_columns():
    trace = by_hand(corner_and_side)
    for parent in range(len(trace.calls)):
        if children := [call.numbers for call in trace.calls if call.parent == parent]:
            top_right, bottom_left = children[0], children[2]
            for name in "xy":
                top_right[name], bottom_left[name] = bottom_left[name], top_right[name]
    assert find_roles([trace]).taken == Taken("x", "y")


def test_numbers_that_name_no_square_have_no_roles():
    assert find_roles([by_hand(lambda t, s, n, r, c: {"n": n, "x": r, "y": c})]) is None


def with_wrong_corner(trace):
    trace.calls[2].numbers["r"] += 1


def with_wrong_taken_cell(trace):
    trace.calls[1].numbers["y"] -= 1
    trace.written[HOLE] = "2"


def with_write_on_the_hole(trace):
    trace.marks[HOLE] = "-1"
    trace.written[HOLE] = trace.written.pop(trace.steps[1].cell)
    trace.steps[1] = trace.steps[1]._replace(cell=HOLE)


def with_second_number(trace):
    trace.written[trace.steps[2].cell] = "9"
    trace.steps[2] = trace.steps[2]._replace(text="9")


def with_number_used_again(trace):
    trace.steps[5:8] = [step._replace(text="1") for step in trace.steps[5:8]]


def with_piece_not_written(trace):
    del trace.steps[9:12]


@pytest.mark.parametrize(
    ("spoil", "cause", "step"),
    [
        (with_wrong_corner, "wrong-call", 8),
        (with_wrong_taken_cell, "wrong-call", 4),
        (with_write_on_the_hole, "wrong-write", 1),
        (with_second_number, "wrong-number", 2),
        (with_number_used_again, "reused-number", 5),
        (with_piece_not_written, "base-case", 9),
    ],
)
def test_the_first_wrong_step(spoil, cause, step):
    trace = by_hand(corner_and_side)
    traced = TracedCase(trace, find_layout([trace]), 8, HOLE)
    assert first_fault(traced, "own numbers") is None
    spoil(trace)
    fault = first_fault(traced, "own numbers")
    assert (fault.cause, fault.step) == (cause, step)


def test_a_wrong_taken_cell_that_does_no_harm_is_passed_over():
    trace = by_hand(corner_and_side)
    trace.calls[1].numbers["y"] -= 1
    traced = TracedCase(trace, find_layout([trace]), 8, HOLE)
    assert first_fault(traced, "own numbers") is None
    assert first_fault(traced, "own numbers", is_strict=True).wrong == ("y",)


def test_a_hole_that_was_not_seen_is_held_against_no_step():
    trace = by_hand(corner_and_side)
    guessed = TracedCase(trace, find_layout([trace]), 8, (0, 0), is_hole_seen=False)
    assert first_fault(guessed, "own numbers") is None
