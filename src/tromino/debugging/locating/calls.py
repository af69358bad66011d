"""Holding a program's calls to the four quadrants, and each return to a covered square."""

from tromino.classic.steps import Square, centre_piece, smaller_puzzle
from tromino.debugging.findings import Finding, Id
from tromino.debugging.inferring.roles import Box, cells_of_square
from tromino.debugging.locating.ledger import Fault, Ledger
from tromino.model.piece import CORNERS, HOLE, Cell, Corner
from tromino.programs.runs import Line
from tromino.programs.traces import Step

# When two calls are on one quadrant, the wrong one is the one that spoils such an order.
_USUAL_ORDERS = [
    order.split()
    for order in ("tl tr bl br", "tr tl bl br", "tl bl tr br", "tl tr br bl", "tl bl br tr")
]


class CallReferee:
    """Each public method gives the fault in a step, if it has one."""

    def __init__(self, ledger: Ledger, *, has_board: bool, is_strict: bool) -> None:
        self.ends_whole, self.is_strict = ledger.ends_whole, is_strict
        self.trace, self.layout, self.puzzles = ledger.trace, ledger.layout, ledger.puzzles
        self.children, self.writes = ledger.children, ledger.writes if has_board else {}
        self.laid, self.piece_on, self.has_board = ledger.laid, ledger.piece_on, has_board

    def on_call(self, step: Step) -> Fault | None:
        call = self.trace.calls[step.call]
        if call.parent is None or call.parent not in self.puzzles or self._box(step.call) is None:
            return None
        square, taken = self.puzzles[call.parent]
        if square.side <= 2 and self._is_idle(step.call):
            return None  # it does nothing, wherever it is
        if square.side == 1:
            message = Id.CALL_BELOW_ONE(line=call.line, call=self.trace.spelt(step.call))
            return Fault(
                "base-case",
                (message,),
                [*self.trace.calls[call.parent].ran[:2], call.line],
                square=square,
            )
        corner = self._meant(step.call, square)
        if fault := self._wrong_square(step, square, corner):
            return fault
        assert corner
        self.puzzles[step.call] = smaller_puzzle(square, taken, corner)
        return self._wrong_taken(step, corner)

    def _box(self, call: int) -> Box | None:
        return self.layout.box(self.trace.calls[call].numbers)

    def _is_idle(self, call: int) -> bool:
        return call not in self.children and call not in self.writes

    def _meant(self, call: int, square: Square) -> Corner | None:
        """The quadrant that a call is on, or should be on, if that can be told."""
        siblings = self.children[self.trace.calls[call].parent]
        by_box = {(*square.quadrant(corner), square.side // 2): corner for corner in CORNERS}
        corners = [by_box.get(self._box(sibling) or (0, 0, 0, 0)) for sibling in siblings]
        at = siblings.index(call)
        own, missing = corners[at], [corner for corner in CORNERS if corner not in corners]
        if own and corners.count(own) == 1:
            return own
        # It is on no quadrant, or shares one. Its taken cell may show which was meant.
        if taken := self.layout.taken(self.trace.calls[call].numbers):
            hinted = square.corner_of(taken)
            if hinted in (own, *missing):
                return hinted
        # Or it may start at the right cell, and have a wrong size.
        start = (self._box(call) or ())[:2]
        if not own and (begun := [c for c in missing if square.quadrant(c)[:2] == start]):
            return begun[0]
        is_first = own is not None and own not in corners[:at]
        if len(missing) != 1 or len(corners) != len(CORNERS):
            return own if is_first else None
        mended = [*corners[:at], missing[0], *corners[at + 1 :]]
        return own if is_first and mended not in _USUAL_ORDERS else missing[0]

    def _wrong_square(self, step: Step, square: Square, corner: Corner | None) -> Fault | None:
        top, left, height, width = self._box(step.call) or (0, 0, 0, 0)
        half = square.side // 2
        words = {"line": step.lines[0], "call": self.trace.spelt(step.call), "at": (top, left)}
        if corner is None:
            is_again = (height, width) == (half, half) and any(
                square.quadrant(c)[:2] == (top, left) for c in CORNERS
            )
            if is_again:
                return Fault(
                    "repeated-quadrant",
                    (Id.REPEATED_QUADRANT(**words),),
                    list(step.lines),
                    square=square,
                )
            message = Id.NO_QUADRANT(side=square.side, corner=square[:2], **words)
            return Fault("wrong-call", (message,), list(step.lines), square=square)
        quadrant = square.quadrant(corner)
        if (top, left) != quadrant[:2]:
            why = Id.QUADRANT_STARTS_ELSEWHERE(due=quadrant[:2], at=(top, left))
        elif (height, width) != (half, half):
            why = Id.QUADRANT_HAS_OTHER_SIZE(half=half, height=height, width=width)
        else:
            return None
        return self._wrong_call(step, corner, why)._replace(cells=(quadrant[:2],))

    def _wrong_taken(self, step: Step, corner: Corner) -> Fault | None:
        call, due = self.trace.calls[step.call], self.puzzles[step.call][1]
        found = self.layout.taken(call.numbers)
        if found and found != due and not self._does_no_harm(step.call):
            why = Id.OTHER_TAKEN_CELL(due=due, found=found)
            return self._wrong_call(step, corner, why)._replace(cells=(due, found))
        if not self.has_board or due in self.laid or self.piece_on(due) == HOLE:
            return None
        if due == self.puzzles[call.parent][1]:
            return None  # it is on the piece of an outer call
        if found and not self._lays_too_few(call.parent):
            return None  # it may be written later
        later = any(
            write.cell == due
            for writes in self.writes.values()
            for write in writes
            if write.text in {w.text for w in self.writes.get(call.parent, [])}
        )
        if later:
            return None
        fault = self._missed_write(call.parent, step.ran, (due,))
        # Where writes and calls take turns, the write belongs just before its call.
        is_in_turns = found and any(w.ran > step.ran for w in self.writes[call.parent])
        return fault._replace(lines=[call.line, *fault.lines]) if is_in_turns else fault

    def _does_no_harm(self, call: int) -> bool:
        """Any cell of the right quadrant may do, and the square may be tiled in spite of it."""
        if self.is_strict or not self.has_board:
            return False
        return all(map(self.ends_whole, cells_of_square(self.puzzles[call][0])))

    def _lays_too_few(self, call: int | None) -> bool:
        """Does it return with only one or two cells of its piece written?"""
        return call in self.trace.returned_calls and 0 < len(self.writes.get(call, [])) < 3

    def on_return(self, step: Step) -> Fault | None:
        if step.call not in self.puzzles or (square := self.puzzles[step.call][0]).side == 1:
            return None
        taken, call = self.puzzles[step.call][1], self.trace.calls[step.call]
        cells = cells_of_square(square)
        done = {self.puzzles[c][0] for c in self.children.get(step.call, []) if c in self.puzzles}
        missed = [corner for corner in CORNERS if square.quadrant(corner) not in done]
        if not self.has_board and (square.side == 2 or not missed):
            return None  # what it does for its piece cannot be seen
        if not (left := tuple(cell for cell in cells if cell != taken and cell not in self.laid)):
            return None
        words = {"call": self.trace.spelt(step.call), "side": square.side, "at": square[:2]}
        if self._is_idle(step.call):
            message = Id.RETURNS_EARLY(line=step.lines[0], **words)
            return Fault(
                "base-case",
                (message,),
                [*call.ran[-2:-1], *call.ran[::-1]][:6],
                cells=left,
                square=square,
            )
        if square.side == 2 or not missed or set(left) <= set(centre_piece(square, taken, 0).cells):
            return self._missed_write(step.call, step.ran, left)
        message = Id.MISSED_QUADRANT(quadrant=missed[0], **words)
        return Fault(
            "missed-quadrant",
            (message,),
            self._lines_for_lost(step.call, missed[0]),
            cells=left,
            square=square.quadrant(missed[0]),
        )

    def _lines_for_lost(self, call: int, corner: Corner) -> list[Line]:
        """Where the call on a quadrant would stand, if they go in a usual order."""
        square, ran = self.puzzles[call][0], self.trace.calls[call].ran
        earlier, later = self._calls_round(call, corner)
        start = earlier[-1].ran if earlier else 0
        between = ran[start : later[0].ran - 1] if later else ran[start:]
        # Where writes and calls take turns, it belongs just after its quadrant's write.
        writes = [w for w in self.writes.get(call, []) if w.cell == square.centre(corner)]
        own = [write.lines[-1] for write in writes if earlier and write.ran > start]
        beside = [step.lines[-1] for step in [*earlier[-1:], *later[:1]]]
        nearest = [*between[:1], *beside] if earlier else [*beside, *between[-1:]]
        return list(dict.fromkeys([*own, *nearest, *between[::-1]]))[:6]

    def _calls_round(self, call: int, lost: Corner) -> tuple[list[Step], list[Step]]:
        """Its calls that come before the one on this quadrant would, and those that come after."""
        square = self.puzzles[call][0]
        children = [child for child in self.children.get(call, []) if child in self.puzzles]
        steps = [step for step in self.trace.steps if step.kind == "call" and step.call in children]
        corners = [square.corner_of(self.puzzles[child][0][:2]) for child in children]
        orders = (order for order in _USUAL_ORDERS if [c for c in order if c in corners] == corners)
        order = next(orders, [*corners, lost])
        count = len([corner for corner in order[: order.index(lost)] if corner in corners])
        return steps[:count], steps[count:]

    def _missed_write(self, call: int | None, ran: int, cells: tuple[Cell, ...]) -> Fault:
        assert call is not None
        message = Id.MISSED_WRITE(call=self.trace.spelt(call), cells=cells)
        lines = [line for write in self.writes.get(call, []) for line in write.lines]
        lines = list(dict.fromkeys([*lines[::-1], *self.trace.calls[call].ran[:ran][::-1]]))
        return Fault(
            "missed-write", (message,), lines[:8], cells=cells, square=self.puzzles[call][0]
        )

    def _wrong_call(self, step: Step, corner: Corner, why: Finding) -> Fault:
        call = self.trace.calls[step.call]
        quadrant, taken = smaller_puzzle(*self.puzzles[call.parent], corner)
        due = self.layout.numbers_for(quadrant, taken)
        wrong = [name for name, found in call.numbers.items() if due.get(name, found) != found]
        said = Id.WRONG_CALL(line=step.lines[0], call=self.trace.spelt(step.call), quadrant=corner)
        fix = Id.SHOULD_PASS(values=", ".join(f"{n}={due[n]}" for n in wrong))
        # Of two calls on one quadrant, either may be the wrong one.
        siblings = (self.trace.calls[other] for other in self.children[call.parent])
        twins = [
            other.line
            for other in siblings
            if other is not call and self.layout.box(other.numbers) == self._box(step.call)
        ]
        lines = [*step.lines, *twins]
        return Fault("wrong-call", (said, why, fix), lines, square=quadrant, wrong=tuple(wrong))
