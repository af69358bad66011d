"""Run a program unchanged, with each C compiler that is installed."""

import importlib.util

import pytest
from conftest import needs

from tromino.programs import building
from tromino.programs.c import compilers
from tromino.programs.runs import Feed


@pytest.fixture(params=["system", "zig"] if importlib.util.find_spec("ziglang") else ["system"])
def compiler(request, monkeypatch):
    needs("C", "C++")
    if request.param == "zig":
        monkeypatch.setattr(compilers, "_NAMES", dict.fromkeys(["C", "C++"], ("absent",) * 3))


def output_of(source, stdin=""):
    """Return the words that a program prints."""
    with building.scratch() as context, building.built(source, context) as built:
        run = built.run(Feed(2, stdin))
    assert run.ending == "finished"
    return run.stdout.decode().split()
