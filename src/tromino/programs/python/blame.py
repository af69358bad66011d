"""The first wrong step of a trace.

Every divide-and-conquer program lays the same pieces, whatever its order and its numbers. So each
write can be held to them as it happens, and each call to the four quadrants of its caller.
"""

import ast
import re
from collections import Counter
from typing import NamedTuple

from tromino.classic.narration import QUADRANTS
from tromino.classic.steps import Square, centre_piece, smaller_puzzle
from tromino.language import _, cell_list
from tromino.model.piece import CORNERS, HOLE, Cell, Corner, cells_in
from tromino.programs.python.roles import Box, Frame, Roles, Sample, has_numbers
from tromino.programs.python.syntax import Syntax
from tromino.programs.python.tracing import Step

# When two calls are on one quadrant, the wrong one is the one that spoils such an order.
_USUAL_ORDERS = [
    order.split()
    for order in ("tl tr bl br", "tr tl bl br", "tl bl tr br", "tl tr br bl", "tl bl br tr")
]


class Fault(NamedTuple):
    cause: str
    message: str
    lines: list[int]  # the most suspect first
    step: int = 0  # an index into the trace's steps
    cells: tuple[Cell, ...] = ()  # by the program's own indices, as is the square
    square: Square | None = None


def first_fault(
    sample: Sample, frame: Frame, roles: Roles | None, syntax: Syntax, *, reuse_is_wrong: bool
) -> Fault | None:
    trace = sample[1]
    if trace.shares_rows:
        lines = [
            n
            for n, text in enumerate(syntax.text.split("\n"), 1)
            if re.search(r"\]\s*\*|\*\s*\[|append\(|\[\w+ for", text)
        ]
        lines.sort(
            key=lambda n: (
                not re.search(r"\[.*\]\s*\*.*\]\s*\*|\[\w+\]\s*\*", syntax.text.split("\n")[n - 1])
            )
        )
        message = _(
            "The rows of the board are all one list, so a write to one row changes every row."
        )
        return Fault(
            "shared-rows",
            message,
            lines,
            next((i for i, s in enumerate(trace.steps) if s.kind == "write"), 0),
        )
    if not (trace.start and trace.calls):
        return None
    referee = _Referee(sample, frame, roles, reuse_is_wrong)
    for index, step in enumerate(trace.steps):
        judge = {"call": referee.on_call, "write": referee.on_write, "return": referee.on_return}
        if step.call is not None and (fault := judge[step.kind](step)):
            owner = trace.calls[step.call].parent if step.kind == "call" else step.call
            ran = trace.calls[owner].ran[: step.ran] if owner is not None else []
            gaps = [
                s.lineno for s in syntax.statements if isinstance(s, ast.Pass) and s.lineno in ran
            ]
            lines = [*gaps * fault.cause.startswith("missed"), *fault.lines]
            return fault._replace(lines=syntax.feeding(dict.fromkeys(lines), ran), step=index)
    return None


class _Referee:
    """Follows a trace step by step. Each method gives the fault in a step, if it has one."""

    def __init__(
        self, sample: Sample, frame: Frame, roles: Roles | None, reuse_is_wrong: bool
    ) -> None:
        self.trace, self.roles, self.reuse_is_wrong = sample[1], roles, reuse_is_wrong
        self.pieces, self.empty = frame.pieces(sample), self.trace.empty
        self.puzzles = {0: (frame.whole(sample), frame.hole(sample))} if roles else {}
        self.laid: dict[Cell, str] = {}
        self.piece_of: dict[str, int] = {}  # by the number that was first written on it
        self.number_of: dict[int, str] = {}
        self.children: dict[int | None, list[int]] = {}
        self.writes: dict[int | None, list[Step]] = {}
        for index, call in enumerate(self.trace.calls):
            self.children.setdefault(call.parent, []).append(index)
        for step in (step for step in self.trace.steps if step.kind == "write"):
            self.writes.setdefault(step.call, []).append(step)

    def on_call(self, step: Step) -> Fault | None:
        assert step.call is not None
        call = self.trace.calls[step.call]
        if call.parent not in self.puzzles or not (self.roles and has_numbers(call, self.trace)):
            return None
        square, taken = self.puzzles[call.parent]
        if square.side <= 2 and step.call not in self.children and step.call not in self.writes:
            return None  # it does nothing, wherever it is
        if square.side == 1:
            message = _(
                "Line {line} calls {call} from a 1×1 square, where the recursion should have "
                "stopped.",
                line=call.line,
                call=self.trace.spelt(step.call),
            )
            return Fault(
                "base-case",
                message,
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
        found = self.trace.calls[call]
        return (
            self.roles.box(found.numbers) if self.roles and has_numbers(found, self.trace) else None
        )

    def _meant(self, call: int, square: Square) -> Corner | None:
        """The quadrant that a call is on, or should be on, if that can be told."""
        siblings = self.children[self.trace.calls[call].parent]
        by_box = {(*square.quadrant(corner), square.side // 2): corner for corner in CORNERS}
        corners = [by_box.get(self._box(sibling) or (0, 0, 0, 0)) for sibling in siblings]
        at, missing = siblings.index(call), [corner for corner in CORNERS if corner not in corners]
        if corners[at] and corners.count(corners[at]) == 1:
            return corners[at]
        taken = (
            self.roles.taken(self.trace.calls[call].numbers)
            if self.roles and self.roles.taken
            else None
        )
        if (
            taken
            and square.corner_of(taken) in (corners[at], *missing)
            and (corners[at] or len(missing) > 1 or square.corner_of(taken) in missing)
        ):
            return square.corner_of(taken)
        if len(missing) != 1 or len(corners) != len(CORNERS):
            return corners[at] if corners[at] not in corners[:at] else None
        mended = [*corners[:at], missing[0], *corners[at + 1 :]]
        is_first = corners[at] is not None and corners[at] not in corners[:at]
        return corners[at] if is_first and mended not in _USUAL_ORDERS else missing[0]

    def _wrong_square(self, step: Step, square: Square, corner: Corner | None) -> Fault | None:
        assert step.call is not None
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
                    _("Line {line} calls {call} on the quadrant at {at} a second time.", **words),
                    list(step.lines),
                    square=square,
                )
            message = _(
                "Line {line} calls {call}, which is no quadrant of the {side}×{side} square at "
                "{corner}.",
                side=square.side,
                corner=square[:2],
                **words,
            )
            return Fault("wrong-call", message, list(step.lines), square=square)
        quadrant = square.quadrant(corner)
        if (top, left) != quadrant[:2]:
            why = _("That quadrant starts at {due}, not at {at}.", due=quadrant[:2], at=(top, left))
        elif (height, width) != (half, half):
            why = _(
                "That quadrant is {half}×{half}, not {height}×{width}.",
                half=half,
                height=height,
                width=width,
            )
        else:
            return None
        return Fault(
            "wrong-call",
            f"{self._call_for(step, corner)}\n{why}",
            list(step.lines),
            cells=(quadrant[:2],),
            square=quadrant,
        )

    def _wrong_taken(self, step: Step, corner: Corner) -> Fault | None:
        assert step.call is not None
        assert self.roles
        call, (quadrant, due) = self.trace.calls[step.call], self.puzzles[step.call]
        if self.roles.taken and (found := self.roles.taken(call.numbers)) != due:
            why = _("Its taken cell is {due}, not {found}.", due=due, found=found)
            return Fault(
                "wrong-call",
                f"{self._call_for(step, corner)}\n{why}",
                list(step.lines),
                cells=(due, found),
                square=quadrant,
            )
        if self.roles.taken or due in self.laid or self.pieces[due] == HOLE:
            return None
        later = any(
            write.cell == due
            for writes in self.writes.values()
            for write in writes
            if write.text in {w.text for w in self.writes.get(call.parent, [])}
        )
        return None if later else self._missed_write(call.parent, step.ran, (due,))

    def on_write(self, step: Step) -> Fault | None:
        piece, old = int(self.pieces[step.cell]), self.laid.get(step.cell)
        own = [write for write in self.writes[step.call] if write.cell == step.cell]
        if own[-1] is not step and (piece == HOLE or own[-1].lines != step.lines):
            return None  # the same call will put this right
        if piece == HOLE and (
            len(own) > 1 or not (step.text.isdecimal() and int(step.text))
        ):  # its mark
            return None
        words = {"line": step.lines[0] if step.lines else 0, "number": step.text, "cell": step.cell}
        square = self.puzzles[step.call][0] if step.call in self.puzzles else None
        self.laid[step.cell] = step.text
        if why := self._misplaced(step, piece, old):
            message = _("Line {line} writes {number} on {cell}.", **words) + " " + why
            return Fault(
                "wrong-write", message, list(step.lines), cells=(step.cell,), square=square
            )
        cells = self._cells_of(piece)
        if self.number_of.setdefault(piece, step.text) != step.text:
            message = _(
                "Line {line} writes {number} on {cell}, but the rest of that piece has the number "
                "{other}.",
                other=self.number_of[piece],
                **words,
            )
            return Fault("wrong-number", message, list(step.lines), cells=cells, square=square)
        if self.piece_of.setdefault(step.text, piece) != piece and self.reuse_is_wrong:
            earlier = self._cells_of(self.piece_of[step.text])
            message = _(
                "Line {line} writes {number} on {cell}, the right cell for a new piece. But the "
                "piece on {cells} has that number already.",
                cells=cell_list(earlier),
                **words,
            )
            return Fault(
                "reused-number",
                message,
                list(step.lines),
                cells=(step.cell, *earlier),
                square=square,
            )
        return None

    def _misplaced(self, step: Step, piece: int, old: str | None) -> str:
        """Why no piece of this call belongs on that cell, if none does."""
        if piece == HOLE:
            return _("That is the hole.")
        if piece == 0:
            return _("That is off the board.")
        if old is not None:
            return _("Piece {number} is there already.", number=old)
        if step.call in self.puzzles:
            square, taken = self.puzzles[step.call]
            lays_all = step.call not in self.children and square.side != 2
            inside = all(
                0 <= at - corner < square.side
                for at, corner in zip(step.cell, square[:2], strict=True)
            )
            due = centre_piece(square, taken, 0).cells if square.side > 1 else (taken,)
            is_right = (
                step.cell in due
                or (lays_all and inside)
                or (
                    step.cell == taken
                    and self.roles is not None
                    and self.roles.taken is not None
                    and len({w.text for w in self.writes[step.call]}) > 1
                )
            )
        else:
            fellows = Counter(
                int(self.pieces[w.cell]) for w in self.writes[step.call] if w.text == step.text
            )
            usual, count = fellows.most_common(1)[0]
            due, is_right = (
                self._cells_of(usual),
                usual == piece or count < 2 or usual < 1 or fellows.total() > 4,
            )
        return (
            ""
            if is_right
            else _("The piece of this call belongs on {cells}.", cells=cell_list(due))
        )

    def on_return(self, step: Step) -> Fault | None:
        if step.call not in self.puzzles or (square := self.puzzles[step.call][0]).side == 1:
            return None
        assert step.call is not None
        taken, call = self.puzzles[step.call][1], self.trace.calls[step.call]
        cells = [
            (square.row + r, square.col + c) for r in range(square.side) for c in range(square.side)
        ]
        if not (left := tuple(cell for cell in cells if cell != taken and cell not in self.laid)):
            return None
        words = {"call": self.trace.spelt(step.call), "side": square.side, "at": square[:2]}
        if step.call not in self.children and step.call not in self.writes:
            message = _(
                "{call} returns at line {line} with nothing laid on its {side}×{side} square at "
                "{at}.",
                line=step.lines[0],
                **words,
            )
            return Fault(
                "base-case",
                message,
                [*call.ran[-2:-1], *call.ran[::-1]][:6],
                cells=left,
                square=square,
            )
        done = {
            self.puzzles[child][0]
            for child in self.children.get(step.call, [])
            if child in self.puzzles
        }
        missed = [corner for corner in CORNERS if square.quadrant(corner) not in done]
        if square.side == 2 or not missed or set(left) <= set(centre_piece(square, taken, 0).cells):
            return self._missed_write(step.call, step.ran, left)
        message = _(
            "{call} makes no call for {quadrant} of its {side}×{side} square at {at}.",
            quadrant=_(QUADRANTS[missed[0]]),
            **words,
        )
        lines = [self.trace.calls[child].line for child in self.children.get(step.call, [])]
        return Fault(
            "missed-quadrant",
            message,
            list(dict.fromkeys([*lines[::-1], *call.ran[::-1]]))[:6],
            cells=left,
            square=square.quadrant(missed[0]),
        )

    def _missed_write(self, call: int | None, ran: int, cells: tuple[Cell, ...]) -> Fault:
        assert call is not None
        message = _(
            "{call} does not write its piece on {cells}.",
            call=self.trace.spelt(call),
            cells=cell_list(cells),
        )
        lines = [line for write in self.writes.get(call, []) for line in write.lines]
        lines = list(dict.fromkeys([*lines[::-1], *self.trace.calls[call].ran[:ran][::-1]]))
        return Fault("missed-write", message, lines[:8], cells=cells, square=self.puzzles[call][0])

    def _cells_of(self, piece: int) -> tuple[Cell, ...]:
        return tuple(cells_in(self.pieces == piece))

    def _call_for(self, step: Step, corner: Corner) -> str:
        assert step.call is not None
        return _(
            "Line {line} calls {call} for {quadrant}.",
            line=step.lines[0],
            call=self.trace.spelt(step.call),
            quadrant=_(QUADRANTS[corner]),
        )
