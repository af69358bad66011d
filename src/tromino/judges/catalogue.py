"""The online judges. To add one, pair a form (`inputs.py`) with a style (`styles.py`) below."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy

from tromino.checking.answers import Answer, Expected
from tromino.checking.check import verdict_on
from tromino.checking.verdict import FullVerdict, Problem
from tromino.errors import InputError
from tromino.formats.decoding import lines_of
from tromino.judges import inputs, styles
from tromino.judges.styles import Output, RejectedError
from tromino.language import N_, _, cell_list, quoted
from tromino.model.board import Board, is_classic
from tromino.model.piece import Grid, first_cells, in_reading_order
from tromino.solving import tile
from tromino.solving.rectangle_rule import can_tile


def _model(board: Board) -> Grid:
    order = "tl,tr,bl,br" if is_classic(board) else None
    return numpy.asarray(tile(board, order=order, timeout=None))


@dataclass(frozen=True)
class Judge:
    about: str
    form: inputs.Form
    style: styles.Style
    model: Callable[[Board], Grid] = _model
    exact: bool = False  # only the model answer is right
    highest: Callable[[Board], int] | None = None  # the largest number that a piece may have
    possible: Callable[[Board], bool] = lambda _board: True
    yes: str = ""  # the line before a tiling
    no: str = ""  # the line instead of one

    def boards(self, text: bytes | str) -> list[Board]:
        numbers = inputs.Input(lines_of(text))
        boards = self.form.read(numbers)
        numbers.require_end()
        return boards

    def cases(self, seed: int = 0) -> dict[int, str]:
        """The inputs to grade with, by number."""
        return dict(enumerate(self.form.cases(Random(seed)), 1))

    def answer(self, boards: list[Board]) -> Iterator[bytes]:
        for board in boards:
            if not self.possible(board):
                yield f"{self.no}\n".encode()
            else:
                yield f"{self.yes}\n".lstrip().encode() + self.style.write(self.model(board))

    def check(self, boards: list[Board], answer: bytes) -> FullVerdict:
        """The verdict on the first wrong case, or else on the last."""
        return self.check_in_turn(boards, answer)[1]

    def check_in_turn(self, boards: list[Board], answer: bytes) -> tuple[int, FullVerdict]:
        """As `check`, with the number of that case, from 1."""
        if b"\0" in answer:
            why = _("The output holds NUL bytes, as UTF-16 does. A judge takes only plain ASCII.")
            return 1, FullVerdict(problems=(Problem("format", why),))
        output = Output(answer.decode("utf-8-sig", "replace"))
        for number, board in enumerate(boards, 1):
            verdict = self._check_case(board, output, is_last=number == len(boards))
            if not verdict:
                break
        if len(boards) > 1:
            note = _("This is case {number} of {count}.", number=number, count=len(boards))
            verdict = replace(verdict, notes=(*verdict.notes, note))
        return number, verdict

    def _check_case(self, board: Board, output: Output, *, is_last: bool) -> FullVerdict:
        try:
            answer = self._read_case(board, output)
            if is_last:
                output.require_end()
        except RejectedError as rejection:
            return FullVerdict(problems=(rejection.problem,))
        if answer is None:
            return FullVerdict(notes=(_("This board has no tiling, as the answer says."),))
        verdict = verdict_on(answer, Expected(board.shape, board.holes))
        if verdict and (problem := self._numbering_problem(board, answer)):
            return replace(verdict, problems=(problem,))
        return verdict

    def _read_case(self, board: Board, output: Output) -> Answer | None:
        if self.no and output.take_if(self.no):
            if self.possible(board):
                raise RejectedError(
                    _("The answer is {no}, but this board has a tiling.", no=self.no), "wrong-claim"
                )
            return None
        if not self.possible(board):
            raise RejectedError(
                _("This board has no tiling, so the answer must be {no}.", no=self.no),
                "wrong-claim",
            )
        if self.yes and output.take(skip_empty=True).strip() != self.yes:
            raise output.reject(self.yes)
        return self.style.read(output, board)

    def _numbering_problem(self, board: Board, answer: Answer) -> Problem | None:
        if not (self.exact or self.highest) or not len(answer.marks):
            return None
        numbers = numpy.where(answer.grid > 0, answer.marks[answer.grid.clip(1) - 1], answer.grid)
        if self.highest:
            most = self.highest(board)
            cells = first_cells((answer.grid > 0) & ((numbers < 1) | (numbers > most)))
            message = _(
                "Pieces must be numbered from 1 to {most}; see {cells}.",
                most=most,
                cells=cell_list(cells),
            )
            return Problem("numbering", message, cells) if cells else None
        model = self.model(board)
        if not (cells := first_cells((numbers != model) | ((answer.grid > 0) != (model > 0)))):
            return None
        message = _(
            "The tiling is valid, but this judge accepts only its own: {cell} should be {number}.",
            cell=cell_list(cells[:1]),
            number=model[cells[0]],
        )
        return Problem("numbering", message, cells)


def _baekjoon(about: str, most_k: int) -> Judge:
    form = inputs.OneSquare("{k}\n{hole}\n", most_k, inputs.FROM_BOTTOM_LEFT)
    return Judge(about, form, styles.Numbers(hole=-1), highest=lambda _board: 19000)


JUDGES = {
    "homework": Judge(
        N_("the textbook exercise: exactly the order tl,tr,bl,br"),
        inputs.OneSquare("{side} {hole}\n", 12, inputs.FROM_ZERO, graded_k=7),
        styles.Numbers(hole=0, single_spaces=True),
        exact=True,
    ),
    "boj-14600": _baekjoon(N_("Baekjoon: sides to 4, counted from the bottom left"), 2),
    "boj-14601": _baekjoon(N_("Baekjoon: sides to 128, counted from the bottom left"), 7),
    "boj-22359": Judge(
        N_("Baekjoon: many squares, in three colours"),
        inputs.ManySquares(most_count=1024, most_k=10, most_cells=2**22),
        styles.Letters("abc", hole="@"),
    ),
    "boj-20123": Judge(
        N_("Baekjoon: a staircase of up to 1000 steps"),
        inputs.Staircase(1000),
        styles.Elbows(),
        possible=lambda board: board.rows % 3 != 1 and board.rows not in (3, 5),
        no="impossible",
    ),
    "timus-1401": Judge(
        N_("Timus: sides to 512"),
        inputs.OneSquare("{k}\n{hole}\n", 9, inputs.FROM_ONE),
        styles.Numbers(hole=0),
        highest=lambda board: board.area // 3,
    ),
    "luogu-p1228": Judge(
        N_("Luogu: sides to 1024, as a list of pieces"),
        inputs.OneSquare("{k}\n{hole}\n", 10, inputs.FROM_ONE),
        styles.PieceList(),
    ),
    "luogu-p1911": Judge(
        N_("Luogu: sides to 1024, exactly the classic tiling in reading order"),
        inputs.OneSquare("{k} {hole}\n", 10, inputs.FROM_ONE),
        styles.Numbers(hole=0),
        model=lambda board: in_reading_order(_model(board)),
        exact=True,
    ),
    "cses-2423": Judge(
        N_("CSES: rectangles to 100×100 with no hole"),
        inputs.Rectangles(most_count=100, most_side=100),
        styles.Letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        possible=lambda board: can_tile(*board.shape, None),
        yes="YES",
        no="NO",
    ),
}


def judge_named(name: str) -> Judge:
    if name.lower() not in JUDGES:
        raise InputError(
            _("Unknown judge {x}: use one of {known}.", x=quoted(name), known=", ".join(JUDGES))
        )
    return JUDGES[name.lower()]
