"""C and C++ on the built site, held to what the command says with this computer's compiler."""

import re

import pytest
from browsing import SITE, SLOW, choose_file, file_server, link_for, run_code, says
from conftest import EXAMPLES, chromium_path, needs
from homework import PROGRAMS, changed, solved
from playwright.sync_api import expect

import tromino
from tromino.web.skeletons import skeletons

pytestmark = pytest.mark.long

RIGHT = PROGRAMS["hw.c"]
TOML = b'input = "{side} {row} {col}"\nmax_side = 4\nhole_mark = "-1"\n'
IN_CPP = (
    *("#include <stdio.h>", "#include <bits/stdc++.h>\nusing namespace std;"),
    *("count", "pieces"),
)
VECTOR = (
    *IN_CPP,
    *("int board[16][16], pieces;", "vector<vector<int>> board; int pieces;"),
    *("board[x][y] =", "board.assign(n, vector<int>(n)); board[x][y] ="),
)
ROWS = "board = (int **)malloc(n * sizeof(int *)); for (int i = 0; i < n; i++) board[i] = ROW;"
MALLOC = (
    *("<stdio.h>", "<stdio.h>\n#include <stdlib.h>", "int board[16][16]", "int **board"),
    *("board[x][y] =", ROWS.replace("ROW", "calloc(n, sizeof *board[0])") + " board[x][y] ="),
)
ONE_ROW_MORE = "i < n; i++, puts", "i <= n; i++, puts"

_DEBUG = """async (body) => {
    const { Asker } = await import("./static/asking/asking.js");
    let last;
    return new Promise((resolve) => new Asker(() => null).ask("debug", body, (reply) => {
        if (reply.report) last = reply.report;
        else resolve(last ?? reply);
    }));
}"""


@pytest.fixture(scope="module")
def debug(site, browser):
    """Give a program's last report. One page serves all, since the compiler is slow to start."""
    with browser.new_page(locale="en-US") as page:
        page.goto(site)
        yield lambda code, **task: page.evaluate(_DEBUG, {"code": code, **task})


def packed(toml):
    return link_for("", {"hw.toml": toml}).partition("assignment=")[2]


SAME = {
    "right.c": (),
    "wrong_call.c": ("fill(t, s,", "fill(t, left,"),
    "hangul.c": ("int number", "/* 번호 😀 */ int number", "h - 1 + q % 2", "h + q % 2"),
    "visual_c.c": ("<stdio.h>", "<stdio.h>\n#include <conio.h>", "scanf(", "scanf_s("),
    "no_headers.c": ("return 0;", 'srand(time(0)); clock(); system("pause"); return 0;'),
    "called_early.c": ("return 0;\n}", "end();\nreturn 0;\n}\nvoid end(void) {}"),
    "long_double.c": ("return 0;", 'fprintf(stderr, "%Lf", 1.5L); return 0;'),
    "goto_into_a_loop.c": ("return 0;", "if (n) goto in; while (n < 0) { n--; in: n++; }"),
    "large_array.c": ("[16][16]", "[2048][2048]"),
    "no_base_case.c": ("if (n == 1) return;", ""),
    "null_row.c": (*MALLOC, *ONE_ROW_MORE),
    "scanf_with_null.c": ("int n, x, y;", "int n, x = 0, y = 0;", "&x, &y", "x, y"),
    "vector.cpp": VECTOR,
    "vector_row.cpp": (*VECTOR, *ONE_ROW_MORE),
    "unused_catch.cpp": (*IN_CPP, "return 0;", "try { if (!n) throw 1; } catch (int) {}"),
}


@pytest.mark.parametrize("name", SAME)
def test_the_verdict_and_the_line_are_the_commands(name, debug, tmp_path):
    needs("C++")
    code = changed(RIGHT, *SAME[name])
    (tmp_path / name).write_text(code, encoding="utf-8")
    native, report = tromino.debug(tmp_path / name), debug(code)
    assert report["tone"] == ("good" if native.valid else "bad")
    assert report["lines"][:1] == list(native.lines[:1])
    assert bool(report["fix"]) == bool(native.fix)
    assert report["cases"]


CRASHES = {
    "null pointer": ("SIGSEGV", "return 0;", "int *p = 0; return *p;"),
    "scanf with no &": ("SIGSEGV", "return 0;", 'sscanf("7", "%d", n);'),
    "fscanf from no file": ("SIGSEGV", "scanf(", 'fscanf(fopen("input.txt", "r"), '),
    "fprintf to no file": ("SIGSEGV", "return 0;", 'fprintf(fopen("/no/f", "w"), "%d", n);'),
    "division by 0": ("SIGFPE", "return 0;", "return 1 / (n - n);"),
    "freed twice": ("SIGABRT", *MALLOC, "return 0;", "free(board[0]); free(board[0]);"),
    "exception": ("out_of_range", *VECTOR, "return 0;", "return board.at(n).size();"),
}


@pytest.mark.parametrize("name", CRASHES)
def test_it_crashes_where_a_computer_would(name, debug):
    error, *changes = CRASHES[name]
    report = debug(changed(RIGHT, *changes), assignment=packed(TOML))
    assert error in report["message"]
    assert report["score"][0].startswith("Score: 0 of 100")


IN_DOUBT = {
    "sizeof(int *)": (*MALLOC, "sizeof(int *)", "sizeof(int)"),
    "outside an array": ("return 0;", "return board[0][15 + n] * 0;"),
    "other effects": (*VECTOR, "return 0;", "return board[0][n] * 0;"),
    "random numbers": ("return 0;", "rand();"),
}


@pytest.mark.parametrize("why", IN_DOUBT)
def test_a_score_that_a_computer_may_not_give_is_in_doubt(why, debug):
    report = debug(changed(RIGHT, *IN_DOUBT[why]), assignment=packed(TOML))
    assert report["score"][0].startswith("Score: 100 of 100. The teacher may get another.")
    assert why in report["score"][0]
    assert report["tone"] == "unsure"


def test_a_doubt_comes_before_a_pass(debug):
    first, second, *_rest = debug(changed(RIGHT, *IN_DOUBT["sizeof(int *)"]))["message"].split("\n")
    assert "sizeof(int *)" in first
    assert "cases pass" in second


def test_a_variable_of_main_is_not_0_before_it_is_set(debug):
    code = changed(RIGHT, "return 0;", "int unset; return unset;")
    assert debug(code, assignment=packed(TOML))["score"][0].startswith("Score: 0 of 100")


def test_calls_that_are_too_deep_only_for_a_browser_leave_the_score_in_doubt(debug):
    deep = "void down(int n) { if (n) down(n - 1); }\nint main() {"
    code = changed(RIGHT, "[16][16]", "[32][32]", "int main() {", deep)
    code = changed(code, "return 0;", "if (n == 32) down(100000);")
    report = debug(code, assignment=packed(TOML.replace(b"= 4", b"= 32")))
    assert "a browser's limits are tighter" in report["score"][0]


NOT_CHECKED = {
    "Line 5 does not compile": ("n / 2;", "n / 2"),
    "Line 20 does not compile: undefined symbol: print": ("printf(", "print("),
    "another `count`": ("#include <stdio.h>", "#include <iostream>\nusing namespace std;"),
    "could not build": ("return 0;\n}", "end(n);\n}\nint end(int a, int b) { return a; }"),
    "'graphics.h'": ("<stdio.h>", "<stdio.h>\n#include <graphics.h>"),
    "cannot catch": (*IN_CPP, "return 0;", "try { throw 1; } catch (int) {}"),
    "did not allow": (*IN_CPP, "return 0;", "thread([] {}).join();"),
}


@pytest.mark.parametrize("why", NOT_CHECKED)
def test_what_a_browser_cannot_build_or_run_gets_the_command(why, debug):
    report = debug(changed(RIGHT, *NOT_CHECKED[why]), assignment=packed(TOML))
    assert why in report["message"]
    assert re.search(r"`tromino debug hw\.c(pp)? --assignment hw\.toml`", report["message"])
    assert (report["tone"], report["score"]) == ("unsure", [])


ENDLESS = {
    "still running": "for (;;) {}",
    "printed far more": 'for (;;) printf("%9999d", n);',
    "memory": "for (;;) *(volatile char *)malloc(1 << 20) = 1;",
}


@pytest.mark.parametrize("ending", ENDLESS)
def test_a_limit_ends_the_run_and_not_the_worker(ending, debug):
    code = f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n; {ENDLESS[ending]} }}"
    assert ending in debug(code, input="{side} {row} {col}")["message"]


def test_a_program_has_only_its_assignments_files(debug):
    files = {"hw.toml": b'files = ["data/start.txt"]\n' + TOML, "start.txt": b"-1"}
    reading = """fscanf(fopen("data/start.txt", "r"), "%d", &board[x][y]);
        if (fopen("../index.html", "r") || fopen("/usr/include/stdio.h", "r")) return 1;"""
    code = changed(RIGHT, "board[x][y] = -1;", reading)
    report = debug(code, assignment=link_for("", files).partition("assignment=")[2])
    assert report["score"][0] == "Score: 100 of 100."


def test_a_student_goes_from_the_starter_to_the_fix_and_the_score(visitor, site):
    page = visitor
    page.goto(link_for(site, {"hw.toml": TOML}))
    page.select_option("#code-language", "C++", **SLOW)
    expect(page.locator("#code")).to_have_value(re.compile("iostream"))
    right = solved(page.input_value("#code"))
    run_code(page, changed(right, "t, s, half", "t, left, half"))
    page.click("#show-fix", **SLOW)
    expect(page.locator("#fix ins")).to_contain_text("t, s, half")
    expect(page.locator("#source .lit")).to_contain_text("t, left, half", **SLOW)
    expect(page.locator("#stop")).to_be_disabled(**SLOW)
    run_code(page, right)
    says(page, "Score: 100 of 100.", **SLOW)
    page.click("#edit", **SLOW)
    page.select_option("#code-language", "C")
    expect(page.locator("#code")).to_have_value(right)


def test_a_pasted_program_is_saved_under_a_name_for_its_language(visitor, site, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("its driver does not see a download")
    visitor.goto(site + "#v=1&mode=debug")
    visitor.fill("#code", changed(RIGHT, *IN_CPP))
    with visitor.expect_download(**SLOW) as download:
        visitor.click("#save-code")
    assert download.value.suggested_filename == "hw.cpp"


def test_a_teachers_main_starts_the_students_function(visitor, site):
    page = visitor
    files = {path.name: path.read_bytes() for path in (EXAMPLES / "function-c").iterdir()}
    page.goto(site + "#v=1&mode=debug")
    choose_file(page, "#open-assignment", files)
    expect(page.locator("#code")).to_have_value(re.compile("void fill"), **SLOW)
    run_code(page, solved(page.input_value("#code")))
    says(page, "Score: 100 of 100.", **SLOW)


@pytest.mark.parametrize("language", ["Python", "C", "C++"])
def test_each_skeleton_runs(language, debug):
    text = next(one["text"] for one in skeletons() if one["language"] == language)
    report = debug(text)
    assert report["name"] == {"Python": "hw.py", "C": "hw.c", "C++": "hw.cpp"}[language]
    assert report["tone"] == "bad"
    assert "Next:" in report["message"]


def test_the_compiler_comes_with_the_first_c_program_and_is_then_cached(site, browser, tmp_path):
    if browser.browser_type.name == "firefox":
        pytest.skip("this starts Chromium with a profile, since a private window caches less")
    with (
        file_server(SITE) as (address, asked),
        browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium_path(), locale="en-US"
        ) as context,
    ):
        page = context.new_page()
        page.goto(address + "#v=1&mode=debug")
        run_code(page, PROGRAMS["hw.py"])
        says(page, "cases pass", **SLOW)
        assert [path for path, _status in asked if "compiler/" in path] == []
        for visit in range(2):
            page.reload()
            run_code(page, RIGHT + "\n" * visit)
            says(page, "The compiler for C and C++ is loading", **SLOW)
            expect(page.locator("#progress")).to_be_visible()
            says(page, "cases pass", **SLOW)
        assert [status for path, status in asked if "llvm.core.wasm" in path] == [200, 304]


def test_a_failed_or_stopped_download_can_be_tried_again(visitor, site):
    page, held = visitor, []
    page.route("**/compiler.js", lambda route: route.abort(), times=1)
    page.goto(site + "#v=1&mode=debug")
    run_code(page, RIGHT)
    says(page, "The compiler could not be loaded", **SLOW)
    page.route("**/compiler.js", lambda route: held.append(route), times=1)
    page.click("#run-code")
    says(page, "The compiler for C and C++ is loading", **SLOW)
    page.click("#stop")
    page.click("#tab-check")
    page.fill("#answer", RIGHT)
    page.click("#to-debug", **SLOW)
    held[0].continue_()
    page.click("#run-code")
    says(page, "cases pass", **SLOW)


def test_braces_indent(visitor, site):
    visitor.goto(site + "#v=1&mode=debug")
    visitor.focus("#code")
    visitor.keyboard.type("if (a) {\nb;\n}\nc;")
    expect(visitor.locator("#code")).to_have_value("if (a) {\n    b;\n}\nc;")
