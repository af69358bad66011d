"""Every example in the docs is run, and what the docs name exists."""

import doctest
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from conftest import ROOT
from nbclient import NotebookClient

import tromino
from tromino import cli
from tromino.judges.catalogue import JUDGES

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


@each_page
def test_examples(page, run, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        assert "<" not in line, "PowerShell has no <"
        status, out, err = run(*shlex.split(line)[1:])
        is_no = re.match(
            r"(?s)Wrong|No tiling|Case \d+ failed|오답|채울 수 없|.*(fails|틀리는)", expected
        )
        assert status == bool(is_no or re.search(r'"valid": false|"passed": 0', expected)), line
        found = (out + err).replace("\r\n", "\n")
        assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), (
            line,
            found,
        )
    session = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(session).failed == 0
    for quoted in blocks(page, "python"):
        files = "src/tromino/classic/recursion.py", "examples/assignments/checker-width/checker.py"
        assert any(quoted in text_of(file) for file in files)


@each_page
def test_links(page):
    for link, figure in re.findall(r'\]\((?!http)([^)]+)\)|src="([^"]+)"', text_of(page)):
        path, _, anchor = (link or figure).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text_of(target).lower()


def test_the_reference_is_complete():
    docs = "".join(map(text_of, ROOT.glob("docs/*.md")))
    commands = [cli.tromino.get_command(None, name) for name in cli.COMMANDS]
    options = {name for c in commands for p in c.params for name in p.opts if name[0] == "-"}
    assert [
        name
        for name in [*tromino.__all__, *JUDGES, *options]
        if not re.search(rf"(?<![\w-]){name}(?![\w-])", docs)
    ] == []


def test_the_package_docstring():
    failed, attempted = doctest.testmod(tromino)
    assert failed == 0
    assert attempted > 0


def test_the_notebook():
    notebook = NotebookClient(nbformat.read(ROOT / "examples/tour.ipynb", 4), timeout=120).execute()
    shown = [set(cell.outputs[-1].data) for cell in notebook.cells if cell.cell_type == "code"]
    assert [len(kinds) for kinds in shown] == [2, 2, 2, 2, 1]
