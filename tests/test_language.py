"""The Korean catalogue is whole and current. `make messages` brings it up to date."""

import ast
import gettext
import re
import string
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

import tromino
from tromino.classic import narration
from tromino.cli import COMMANDS
from tromino.web.words import WORDS

SOURCE = Path(tromino.__file__).parent
with (SOURCE / "locale/ko/LC_MESSAGES/tromino.po").open("rb") as stream:
    MESSAGES = [message for message in read_po(stream) if message.id]


def first(text):
    return text if isinstance(text, str) else text[0]


def extracted():
    methods = [("**.py", "python"), ("**.jinja", "jinja2")]
    return extract_from_dir(SOURCE, methods, keywords={**DEFAULT_KEYWORDS, "N_": None})


def test_no_translation_is_missing_or_stale():
    found = extracted()
    assert {first(entry[2]) for entry in found} == {first(message.id) for message in MESSAGES}

    def is_translated(message):
        has_words = re.search("[A-Za-z]{2}", re.sub(r"{.*?}", "", first(message.id)))
        return re.search("[가-힣]" if has_words else ".", first(message.string))

    assert [m.id for m in MESSAGES if m.fuzzy or not is_translated(m)] == []


def test_no_sentence_hides_in_an_f_string_where_babel_may_miss_it():
    trees = (ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py"))
    fields = (n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FormattedValue))
    assert [code for code in map(ast.unparse, fields) if re.search(r"\b_\(['\"]", code)] == []


def test_the_compiled_catalogue_is_current():
    compiled = gettext.translation("tromino", SOURCE / "locale", ["ko"])
    for message in MESSAGES:
        text = (
            compiled.ngettext(*message.id, 2)
            if message.pluralizable
            else compiled.gettext(message.id)
        )
        assert text == first(message.string)


def test_translations_keep_their_placeholders():
    def fields(text):
        return {part[1:3] for part in string.Formatter().parse(first(text)) if part[1]}

    assert [m.id for m in MESSAGES if fields(m.id) != fields(m.string)] == []


def test_the_page_uses_only_known_words_and_all_of_them():
    files = "".join(
        path.read_text(encoding="utf-8") for path in (SOURCE / "web/static").rglob("*.*")
    )
    used = re.findall(r'(?:say\(|data-text=|data-label=|data-placeholder=)"(\w+)"', files)
    assert set(used) <= {*WORDS, *narration.SENTENCES}
    assert [key for key in WORDS if f'"{key}"' not in files] == []


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_is_korean(run, command):
    english = run(*command, "--help").out.split("Examples:")[0]
    korean = run("--lang", "ko", *command, "--help").out
    assert "사용법" in korean
    assert not [words for words in re.findall(r"[A-Z][a-z]+ [a-z]+", english) if words in korean]


def test_the_locale_chooses_and_the_option_overrides(run, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert "제1사분면(오른쪽 위)" in run("steps", "8", "--hole", "1,6").out
    assert "quadrant 1" in run("--lang=en", "steps", "8", "--hole", "1,6").out


def test_the_library_speaks_korean_inside_a_block():
    with tromino.use_language("ko"):
        assert "정답" in str(tromino.check("1 1\n1 X"))
    assert "Valid" in str(tromino.check("1 1\n1 X"))


def test_only_the_two_faces_name_a_flag():
    found = extracted()
    flagged = {Path(entry[0]).parts[0] for entry in found if re.search("--[a-z]", first(entry[2]))}
    assert flagged == {"cli", "web"}


def test_korean_has_one_word_for_a_piece_and_numbers_its_quadrants():
    assert [m.id for m in MESSAGES if re.search("조각|t[lr],", first(m.string))] == []
    with tromino.use_language("ko"):
        assert "제2→1→3→4사분면" in str(tromino.check(tromino.tile(4, (0, 0), order="tl,tr,bl,br")))
        assert "1번 트로미노가" in str(tromino.check("1 1\n1 1"))
