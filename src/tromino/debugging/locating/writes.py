"""Holding a program's writes to the pieces that every divide-and-conquer program lays."""

from collections import Counter

from tromino.classic.steps import centre_piece
from tromino.debugging.findings import Finding, Id
from tromino.debugging.locating.ledger import OFF_THE_BOARD, Fault, Labels, Ledger
from tromino.model.piece import HOLE, Cell
from tromino.programs.traces import Step


class WriteReferee:
    def __init__(self, ledger: Ledger, labels: Labels) -> None:
        self.puzzles, self.children, self.writes = ledger.puzzles, ledger.children, ledger.writes
        self.laid, self.piece_on, self.cells_of = ledger.laid, ledger.piece_on, ledger.cells_of
        self.roles, self.labels, self.empty = ledger.layout.roles, labels, ledger.trace.empty
        self.last, self.ends_whole, self.touch = (
            ledger.trace.written,
            ledger.ends_whole,
            ledger.touch,
        )
        self.is_hole_free = ledger.is_hole_free_at_end()
        self.pieces_of: dict[str, list[int]] = {}  # by the number that was first written on them
        self.number_of: dict[int, str] = {}

    def on_write(self, step: Step) -> Fault | None:
        piece, old = self.piece_on(step.cell), self.laid.get(step.cell)
        if step.text == old or (old is None and self._only_clears(step)):
            return None  # it changes nothing
        own = [write for write in self.writes[step.call] if write.cell == step.cell]
        if own[-1] is not step and (piece == HOLE or own[-1].lines != step.lines):
            return None  # the same call will put this right
        is_piece_number = step.text.isdecimal() and int(step.text) > 0
        if piece == HOLE and (len(own) > 1 or not is_piece_number or self.is_hole_free):
            return None  # it marks the hole, or the program will
        words: dict[str, object] = {"line": step.lines[0], "number": step.text, "cell": step.cell}
        square = self.puzzles[step.call][0] if step.call in self.puzzles else None
        why = self._misplaced(step, piece, old)
        if why and self._does_no_harm(step, piece):
            return None
        self.laid[step.cell] = step.text
        if why:
            findings = Id.WRONG_WRITE(**words), why
            return Fault("wrong-write", findings, [*step.lines], cells=(step.cell,), square=square)
        fault = self._on_number(step, piece, words)
        return fault and fault._replace(square=square)

    def _only_clears(self, step: Step) -> bool:
        """Return True if it writes the empty value, and not as the number of a piece."""
        alike = [write for write in self.writes[step.call] if write.text == self.empty]
        return step.text == self.empty and len(alike) > 3

    def _on_number(self, step: Step, piece: int, words: dict[str, object]) -> Fault | None:
        if self.number_of.setdefault(piece, step.text) != step.text:
            if self.ends_whole(step.cell):
                return None  # it is labelled again later
            findings = (Id.SECOND_NUMBER(other=self.number_of[piece], **words),)
            cells = self.cells_of(piece)
            return Fault("wrong-number", findings, [*step.lines], cells=cells, is_in_number=True)
        alike = self.pieces_of.setdefault(step.text, [])
        for other in (other for other in alike if other != piece):
            if self.labels == "own numbers" or (
                self.labels == "numbers" and self.touch(other, piece)
            ):
                return self._on_two_pieces(step, other, words)
        alike += [] if piece in alike else [piece]
        return None

    def _does_no_harm(self, step: Step, piece: int) -> bool:
        """Is it written over, so that its cell's piece and its call's own both end up whole?"""
        if piece < 1 or step.call not in self.puzzles or self.puzzles[step.call][0].side < 2:
            return False
        own = centre_piece(*self.puzzles[step.call], 0).elbow
        is_whole = self.ends_whole(step.cell) and self.ends_whole(own)
        return is_whole and self.last[step.cell] != step.text

    def _on_two_pieces(self, step: Step, piece: int, words: dict[str, object]) -> Fault:
        """Unless the first piece is whole or this cell is known to be right, it may be wrong."""
        first = self.cells_of(piece)
        earlier = tuple(cell for cell in first if self.laid.get(cell) == step.text)
        is_another_calls = all(write.cell not in earlier for write in self.writes[step.call])
        is_reused = earlier == first or (step.call in self.puzzles and is_another_calls)
        if is_reused:
            cause, message = (
                "reused-number",
                Id.REUSED_NUMBER(cells=earlier, **words),
            )
        else:
            cause, message = (
                "wrong-write",
                Id.NUMBER_ON_NO_PIECE(cells=earlier, **words),
            )
        cells = step.cell, *earlier
        # The counter may have been left standing where the earlier piece was laid.
        writes = (write for own in self.writes.values() for write in own)
        before = [w for w in writes if is_reused and w.cell in earlier and w.text == step.text]
        lines = list(dict.fromkeys([*step.lines, *(before[-1].lines if before else ())]))
        return Fault(cause, (message,), lines, cells=cells, is_in_number=is_reused)

    def _misplaced(self, step: Step, piece: int, old: str | None) -> Finding | None:
        """Why no piece of this call belongs on that cell, if none does."""
        if piece == HOLE:
            return Id.ON_THE_HOLE()
        if piece == OFF_THE_BOARD:
            return Id.OFF_THE_BOARD()
        if old is not None:
            return Id.ON_ANOTHER_PIECE(number=old)
        is_known = step.call in self.puzzles
        due = self._due_in_square(step) if is_known else self._due_by_fellows(step, piece)
        return Id.BELONGS_ELSEWHERE(cells=due) if due else None

    def _due_in_square(self, step: Step) -> tuple[Cell, ...]:
        """The cells that a call with a known square should write, if the write is not on them."""
        square, taken = self.puzzles[step.call]
        due = centre_piece(square, taken, 0).cells if square.side > 1 else (taken,)
        # A base case above 2×2 lays every piece of its square.
        lays_all = step.call not in self.children and square.side != 2
        row, col = step.cell[0] - square.row, step.cell[1] - square.col
        is_inside = 0 <= row < square.side and 0 <= col < square.side
        # Some programs leave each cell of the centre piece to the call whose taken cell it is.
        finishes_its_callers_piece = (
            step.cell == taken
            and self.roles is not None
            and self.roles.taken is not None
            and len({write.text for write in self.writes[step.call]}) > 1
        )
        is_right = step.cell in due or (lays_all and is_inside) or finishes_its_callers_piece
        return () if is_right else due

    def _due_by_fellows(self, step: Step, piece: int) -> tuple[Cell, ...]:
        """The piece that the call's other writes of this number are on, if this one is not."""
        fellows = Counter(
            self.piece_on(write.cell) for write in self.writes[step.call] if write.text == step.text
        )
        usual, count = fellows.most_common(1)[0]
        # With more than four, the call lays several pieces under one number.
        is_outvoted = usual != piece and usual >= 1 and count >= 2 and fellows.total() <= 4
        return self.cells_of(usual) if is_outvoted else ()
