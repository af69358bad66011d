"""Check that compilers are found, and named when they refuse a program."""

import platform
import re
import shutil
import sys
from pathlib import Path

import pytest
from homework import program
from toolchains import compiler, output_of  # noqa: F401 - a fixture

from tromino.programs.c import compilers
from tromino.programs.java import building
from tromino.programs.program import BuildError
from tromino.programs.python.syntax import parsed_files

pytestmark = pytest.mark.long

RIGHT = ["-1", "1", "1", "1"]


def test_python_is_named():
    with pytest.raises(BuildError) as caught:
        parsed_files(program("hw.py", "n == 1:", "n == 1"))
    assert caught.value.compiler == f"Python {platform.python_version()}"


@pytest.mark.parametrize(
    ("name", "command"),
    [("hw.c", r"gcc|clang|zig cc \(clang"), ("hw.cpp", r"g\+\+|clang\+\+|zig c\+\+ \(clang")],
)
@pytest.mark.usefixtures("compiler")
def test_a_c_compiler_is_named(name, command):
    with pytest.raises(BuildError) as caught:
        output_of(program(name, "return 0;", "return 0"))
    assert re.fullmatch(rf"(Apple )?({command}) \d+\.\d+\.\d+\)?", caught.value.compiler)


def test_javac_is_named():
    with pytest.raises(BuildError) as caught:
        output_of(program("Main.java", "return;", "return"))
    assert re.fullmatch(r"javac \d\S*", caught.value.compiler)


@pytest.mark.parametrize("name", ["hw.c", "Main.java"])
def test_no_version_is_asked_for_a_program_that_builds(name, monkeypatch):
    monkeypatch.delattr(compilers, "name_of")
    monkeypatch.delattr(building, "_version")
    assert output_of(program(name), "2 0 0") == RIGHT


@pytest.mark.skipif(sys.platform == "win32", reason="the shim is a shell script")
@pytest.mark.parametrize("is_linked", [False, True])
def test_java_is_found_behind_a_shim(is_linked, tmp_path, monkeypatch):
    source = program("Main.java")
    shim = tmp_path / "shims" / "javac"
    shim.parent.mkdir()
    script = tmp_path / "manager" if is_linked else shim
    script.write_text(f'#!/bin/sh\nexec "{Path(shutil.which("javac")).resolve()}" "$@"\n')
    script.chmod(0o755)
    if is_linked:
        shim.symlink_to(script)
    monkeypatch.setenv("PATH", str(shim.parent))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert output_of(source, "2 0 0") == RIGHT
