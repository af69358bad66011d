"""Holding a program's writes to the pieces that every divide-and-conquer program lays."""

from collections import Counter

from tromino.classic.steps import centre_piece
from tromino.debugging.boards import Labels
from tromino.debugging.ledger import OFF_THE_BOARD, Fault, Ledger
from tromino.debugging.roles import cells_of_square
from tromino.language import _, cell_list
from tromino.model.piece import HOLE, Cell
from tromino.programs.traces import Step


class WriteReferee:
    def __init__(self, ledger: Ledger, labels: Labels) -> None:
        self.puzzles, self.children, self.writes = ledger.puzzles, ledger.children, ledger.writes
        self.laid, self.piece_on, self.cells_of = ledger.laid, ledger.piece_on, ledger.cells_of
        self.roles, self.labels, self.empty = ledger.layout.roles, labels, ledger.trace.empty
        self.last, self.ends_whole = ledger.trace.written, ledger.ends_whole
        if labels.has_zero:  # a 0 on a 0 may leave no trace
            cells = cells_of_square(ledger.whole)
            unseen = (cell for cell in cells if cell not in ledger.trace.written)
            self.laid.update((cell, self.empty) for cell in unseen if self.piece_on(cell) != HOLE)
            if ledger.layout.passes_taken and 0 not in self.writes:  # though a bug writes over it
                self.laid.update(dict.fromkeys(centre_piece(*self.puzzles[0], 0).cells, self.empty))
        self.piece_of: dict[str, int] = {}  # by the number that was first written on it
        self.number_of: dict[int, str] = {}

    def on_write(self, step: Step) -> Fault | None:
        piece, old = self.piece_on(step.cell), self.laid.get(step.cell)
        if step.text == old or (step.text == self.empty and not (old or self.labels.has_zero)):
            return None  # it changes nothing
        own = [write for write in self.writes[step.call] if write.cell == step.cell]
        if own[-1] is not step and (piece == HOLE or own[-1].lines != step.lines):
            return None  # the same call will put this right
        is_piece_number = step.text.isdecimal() and int(step.text) > 0
        if piece == HOLE and (len(own) > 1 or not is_piece_number or self.labels.clears_hole):
            return None  # it marks the hole
        words: dict[str, object] = {"line": step.lines[0], "number": step.text, "cell": step.cell}
        square = self.puzzles[step.call][0] if step.call in self.puzzles else None
        why = self._misplaced(step, piece, old)
        if why and self._does_no_harm(step, piece):
            return None
        self.laid[step.cell] = step.text
        if why:
            message = _("Line {line} writes {number} on {cell}.", **words) + " " + why
            return Fault(
                "wrong-write", message, list(step.lines), cells=(step.cell,), square=square
            )
        if self.labels.kind == "cells":
            return None
        cells = self.cells_of(piece)
        if self.number_of.setdefault(piece, step.text) != step.text:
            if self.ends_whole(step.cell) and self.labels.kind == "colours":
                return None  # it is coloured again later
            message = _(
                "Line {line} writes {number} on {cell}, but the rest of that piece has the number "
                "{other}.",
                other=self.number_of[piece],
                **words,
            )
            fault = Fault("wrong-number", message, list(step.lines), cells=cells, square=square)
            return fault._replace(is_in_number=True)
        if self.piece_of.setdefault(step.text, piece) != piece and self.labels.kind == "numbers":
            return self._on_two_pieces(step, words)._replace(square=square)
        return None

    def _does_no_harm(self, step: Step, piece: int) -> bool:
        """Is it written over, so that its cell's piece and its call's own both end up whole?"""
        if piece < 1 or step.call not in self.puzzles or self.puzzles[step.call][0].side < 2:
            return False
        own = centre_piece(*self.puzzles[step.call], 0).elbow
        is_whole = self.ends_whole(step.cell) and self.ends_whole(own)
        return is_whole and self.last[step.cell] != step.text

    def _on_two_pieces(self, step: Step, words: dict[str, object]) -> Fault:
        """Unless the first piece is whole or this cell is known to be right, it may be wrong."""
        first = self.cells_of(self.piece_of[step.text])
        earlier = tuple(cell for cell in first if self.laid.get(cell) == step.text)
        is_another_calls = all(write.cell not in earlier for write in self.writes[step.call])
        is_reused = earlier == first or (step.call in self.puzzles and is_another_calls)
        if is_reused:
            cause, message = (
                "reused-number",
                _(
                    "Line {line} writes {number} on {cell}, the right cell for a new piece. But "
                    "the piece on {cells} has that number already.",
                    cells=cell_list(earlier),
                    **words,
                ),
            )
        else:
            cause, message = (
                "wrong-write",
                _(
                    "Line {line} writes {number} on {cell}. That number is on {cells} too, and the "
                    "recursion lays no piece on all those cells.",
                    cells=cell_list(earlier),
                    **words,
                ),
            )
        cells = step.cell, *earlier
        # The counter may have been left standing where the earlier piece was laid.
        writes = (write for own in self.writes.values() for write in own)
        before = [w for w in writes if is_reused and w.cell in earlier and w.text == step.text]
        lines = list(dict.fromkeys([*step.lines, *(before[-1].lines if before else ())]))
        return Fault(cause, message, lines, cells=cells, is_in_number=is_reused)

    def _misplaced(self, step: Step, piece: int, old: str | None) -> str:
        """Why no piece of this call belongs on that cell, if none does."""
        if piece == HOLE:
            return _("That is the hole.")
        if piece == OFF_THE_BOARD:
            return _("That is off the board.")
        if old is not None:
            return _("Piece {number} is there already.", number=old)
        is_known = step.call in self.puzzles
        due = self._due_in_square(step) if is_known else self._due_by_fellows(step, piece)
        return _("The piece of this call belongs on {cells}.", cells=cell_list(due)) if due else ""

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
