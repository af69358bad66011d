"""`debug`, on programs in the styles that courses teach, right and with a planted bug."""

import pytest

import tromino
from benchmarks import learners


def test_a_wrong_call_is_named_with_its_line(run):
    program = learners.program("lecture", "corner")
    status, out, _err = run("debug", program.write("."))
    assert status == 1
    assert f"Line {program.line} calls fill(top=0, left=0, n=2, hr=2, hc=1) for quadrant 3" in out
    assert "That quadrant starts at (2, 0), not at (0, 0)." in out
    assert ("add --fix" in out, "fill(mr, left" in out) == (True, False)


@pytest.mark.parametrize("style", ["textbook", "c"])
def test_a_right_program_passes(style, tmp_path):
    assert tromino.debug(learners.program(style).write(tmp_path))
