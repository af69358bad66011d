"""Check that a language's record is all that the other packages need."""

import subprocess
import sys

import pytest
from homework import PROGRAMS, program

from tromino.handout.starters import starters
from tromino.judges.languages import LANGUAGES
from tromino.judges.tasks import Task
from tromino.programs import building
from tromino.programs.languages import outline_of_file
from tromino.programs.runs import Feed
from tromino.programs.sources import Source, family_of, text_of
from tromino.web.pasted import file_name_for

each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)


@each_language
def test_a_source_finds_its_record(language):
    for suffix in (*language.suffixes, *language.notebook_suffixes):
        source = Source(f"hw{suffix.upper()}", "", {})
        assert source.language == language.name
        assert source.traces_in_process == (language.name == "Python")


def test_headers_and_cpp_go_with_c():
    assert {family_of(name) for name in ("a.c", "a.cpp", "a.h", "a.hpp")} == {"C"}


@each_language
def test_a_record_leads_to_its_outline_and_its_program(language):
    source = program(language.starter)
    assert outline_of_file(source.name, source.text).recursions
    with building.scratch() as context, building.built(source, context) as built:
        assert built.run(Feed(2, "2 0 0")).stdout.split() == [b"-1", b"1", b"1", b"1"]


@each_language
def test_a_pasted_starter_is_recognised(language):
    files = dict(starters(Task("{side} {row} {col}")))
    assert file_name_for(text_of(language.starter, files[language.starter])) == language.starter


def test_a_python_program_loads_no_grammar():
    script = (
        "import sys\n"
        "from tromino.web.pasted import file_name_for\n"
        "assert 'psutil' not in sys.modules\n"  # the site has none
        "from tromino.programs import building, languages, sources\n"
        "source = sources.Source(file_name_for(sys.argv[1]), sys.argv[1], {})\n"
        "with building.scratch() as context, building.built(source, context) as built:\n"
        "    assert built.outline and not languages.is_empty(source)\n"
        "assert 'tree_sitter' not in sys.modules\n"
    )
    subprocess.run([sys.executable, "-c", script, PROGRAMS["hw.py"]], check=True)
