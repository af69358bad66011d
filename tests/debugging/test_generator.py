"""Check the generator of programs by brute force, with no help from `debug`."""

import difflib
from dataclasses import replace

import pytest
from conftest import needs
from generator import (
    Recipe,
    Verdict,
    fails_on,
    makes_sense,
    recipes,
    render,
    smallest_side,
    verdicts,
)
from generator.brute_force import judge_output
from generator.recipe import BUGS, EXTRAS, INPUTS, WAYS
from generator.running import run_cases

BUGGY = [Recipe(way=way, bug=bug) for way in WAYS for bug in BUGS]
BUGGY = list(filter(makes_sense, BUGGY))


@pytest.mark.parametrize(
    ("language", "count"),
    [
        ("Python", 12),
        ("C", 3),
        pytest.param("Python", 100, marks=pytest.mark.long),
        pytest.param("C", 30, marks=pytest.mark.long),
        pytest.param("Java", 10, marks=pytest.mark.long),
    ],
)
def test_a_recipe_with_no_bug_is_right(language, count):
    needs(*{language} - {"Python"})
    for recipe in recipes(1, count, language):
        program = render(replace(recipe, bug=None))
        assert set(verdicts(program).values()) == {Verdict.RIGHT}, program.text
        assert not program.bug_lines


@pytest.mark.parametrize("language", ["Python", "C", pytest.param("Java", marks=pytest.mark.long)])
@pytest.mark.parametrize("kind", ["literals", "random-hole"])
def test_a_program_that_chooses_its_hole_tiles_its_own_case(language, kind):
    needs(*{language} - {"Python"})
    recipe = Recipe(language, input=kind)
    [output] = run_cases(render(recipe), [recipe.own_case])
    hole = divmod(output.split().index("-1"), 8)
    assert judge_output(output, 8, hole, recipe) is Verdict.RIGHT


@pytest.mark.long
def test_most_bugs_break_a_case():
    """Allow one exception: a wrong taken cell works if it lies beyond the right corner."""
    harmless = [recipe for recipe in BUGGY if not smallest_side(render(recipe))]
    assert harmless == [Recipe(way="blocks", bug="exchanged-holes")]


@pytest.mark.parametrize("language", ["Python", "C", "Java"])
def test_a_bug_is_where_the_program_differs_from_the_right_one(language):
    for recipe in BUGGY:
        wrong = render(replace(recipe, language=language))
        right = render(replace(wrong.recipe, bug=None))
        matcher = difflib.SequenceMatcher(None, right.text.split("\n"), wrong.text.split("\n"))
        near = set()
        for tag, _, _, start, end in matcher.get_opcodes():
            if tag != "equal":  # braces may lie between a gap and its neighbours
                near.update(range(start - 4, end + 3) if tag == "delete" else range(start, end))
        assert wrong.bug_lines, recipe
        assert {line - 1 for line in wrong.bug_lines} <= near, recipe


def test_a_case_of_any_side_can_be_run():
    assert not fails_on(render(Recipe(input="baekjoon")), 32, (3, 20))
    assert fails_on(render(Recipe(input="literals", bug="no-offset")), 32, (3, 20))


def test_a_sample_is_repeatable_and_has_every_habit_and_bug():
    sample = recipes(1, 300, "C")
    assert sample[:10] == recipes(1, 10, "C") != recipes(2, 10, "C")
    assert {recipe.way for recipe in sample} == set(WAYS)
    assert {recipe.input for recipe in sample} == set(INPUTS)
    assert {recipe.bug for recipe in sample} == {None, *BUGS}
    assert {extra for recipe in sample for extra in recipe.extras} == set(EXTRAS)


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("-1 1\n1 1\n", Verdict.RIGHT),
        ("Enter the side: -1 1\n1 1\n", Verdict.RIGHT),
        ("-1 0\n0 0\n", Verdict.DOUBTFUL),
        ("1 -1\n1 1\n", Verdict.WRONG),
        ("1 1\n1 1\n", Verdict.WRONG),
        ("-1 1\n1 0\n", Verdict.WRONG),
        ("-1 1\n", Verdict.WRONG),
        ("", Verdict.WRONG),
    ],
)
def test_an_output_is_judged_by_its_shapes(output, verdict):
    assert judge_output(output, 2, (0, 0), Recipe()) is verdict
