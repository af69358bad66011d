"""The built site, from a plain file server under a sub-path. `make site` builds it."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import browsing
import pytest
from browsing import (
    SITE,
    SLOW,
    bring_back,
    choose_file,
    file_server,
    follow,
    link_for,
    links,
    middle,
    paste_code,
    run_code,
    says,
)
from classroom import zipped
from conftest import EXAMPLES
from homework import PROGRAMS, PYTHON, PYTHON_MAIN, changed, solved
from learners import program
from playwright.sync_api import expect

pytestmark = pytest.mark.long

DEEP = """import sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(2**26)
def fill(side):
    fill(side // 2)
threading.Thread(target=lambda: fill(int(input()))).start()
"""


def test_the_site_is_small(site):
    sizes = [path.stat().st_size for path in SITE.rglob("*")]
    assert sum(sizes) <= 60e6
    assert max(sizes) <= 25e6


def test_watch_needs_no_python_and_the_other_modes_get_it(visitor, site):
    page, held = visitor, []
    page.route("**/packages.zip", lambda route: held.append(route))
    page.goto(site + "#v=1&step=0&cells=" + ",".join(["oooooo"] * 6))
    page.keyboard.press("ArrowRight")
    says(page, "The 16×16 square")
    expect(page.locator("#progress")).to_be_visible()
    page.click("#tab-play")
    page.click("#hint")
    says(page, "Python is loading")
    page.route("**/packages.zip", lambda route: route.abort())
    held[0].abort()
    says(page, "could not be loaded")
    page.unroute("**/packages.zip")
    page.click("#hint")
    says(page, "dashed piece", **SLOW)
    page.click("#tab-draw")
    says(page, "Number of tilings: 162")
    page.mouse.click(*middle(page, 6, 0, 0))
    page.click("#best-cover")
    says(page, "33 of 35 cells")
    choose_file(page, "#draw-open", {"a.txt": "■■\n■□".encode()})
    says(page, "Pieces: 1")
    page.click("#tab-check")
    page.fill("#answer", "1 1\n1 X")
    says(page, "Valid")
    page.click("#language")
    says(page, "정답")


def test_a_program_from_a_link_is_debugged_on_run(visitor, site):
    page, learner = visitor, program("lecture", "corner")
    page.goto(site + "#v=1&mode=debug")
    page.fill("#code", "# mine")
    page.goto(site + "#" + urlencode({"v": 1, "mode": "debug", "code": learner.source}))
    expect(page.locator("#loading")).to_be_hidden(**SLOW)
    says(page, "not before you press Run")
    page.click("#run-code")
    says(page, f"Line {learner.line} calls fill(", **SLOW)
    page.click("#show-fix", **SLOW)
    expect(page.locator("#fix ins")).to_contain_text("fill(mr, left, half")
    page.select_option("#case", "8,2,6", **SLOW)
    page.keyboard.press("Home")
    links(page, "case=8,2,6&at=0")
    page.reload()
    says(page, "not begun")
    expect(page.locator("#save-code")).to_be_visible()
    page.click("#edit")
    bring_back(page, "code", "# mine")
    expect(page.locator("#code")).to_have_value("# mine")


def earlier(page):
    return browsing.earlier(page, "code")


def test_no_program_is_replaced_for_good(visitor, site):
    page = visitor
    page.goto(site + "#v=1&mode=debug")
    page.fill("#code", "# mine")
    for name in "one", "two":
        choose_file(page, "#open-code", {f"{name}.py": f"# {name}".encode()})
        expect(page.locator("#code")).to_have_value(f"# {name}")
    page.goto(site + "#v=1&mode=debug&code=link")
    links(page, "lang=")
    page.press("#code", "End")
    page.keyboard.type("ed")
    page.click("#skeleton")
    page.fill("#code", "# typed over all")
    page.fill("#code", "# last")
    another_day = page.context.new_page()
    page.close()
    another_day.goto(site + "#v=1&mode=debug")
    expect(another_day.locator("#code")).to_have_value("# last")
    assert earlier(another_day) == ["# typed over all", "linked", "# two", "# one", "# mine"]
    bring_back(another_day, "code", "# mine")
    another_day.once("dialog", lambda dialog: dialog.accept())
    another_day.click("#code-back summary")
    another_day.click("#code-back button:has-text('linked') + button")
    assert earlier(another_day) == ["# last", "# typed over all", "# two", "# one"]


def test_two_tabs_keep_both_their_programs(visitor, site):
    tabs = {"a": visitor, "b": visitor.context.new_page()}
    for page in tabs.values():
        page.goto(site + "#v=1&mode=debug")
    for letter in "ababa":
        tabs[letter].press("#code", letter)
    for page in tabs.values():
        page.close()
    page = visitor.context.new_page()
    page.goto(site + "#v=1&mode=debug")
    expect(page.locator("#code")).to_have_value("aaa")
    assert earlier(page) == ["bb"]


def test_a_second_tab_does_not_write_over_the_firsts_program(visitor, site):
    visitor.goto(site + "#v=1&mode=debug")
    visitor.fill("#code", "# first")
    second = visitor.context.new_page()
    second.goto(site + "#v=1&mode=debug")
    second.reload()
    second.press("#code", "Delete")
    visitor.reload()
    expect(visitor.locator("#code")).to_have_value("# first")
    assert earlier(visitor) == ["first"]


def test_a_task_in_a_link_to_another_mode_does_no_harm(visitor, site):
    visitor.goto(site + "#v=1&mode=debug")
    visitor.fill("#code", "# mine")
    follow(visitor, site + "#v=1&input=%7Bside%7D")
    visitor.click("#tab-debug")
    expect(visitor.locator("#code")).to_have_value("# mine")


def test_version_1_stored_programs_keep_opening(visitor, site):
    """Users' browsers hold these. Never change it."""
    visitor.goto(site + "sandbox.html")
    for name, text in {"code": "# now", "code-aside": "# before"}.items():
        visitor.evaluate(f"localStorage.setItem('tromino /site/ {name}', '{text}')")
    visitor.goto(site + "#v=1&mode=debug")
    expect(visitor.locator("#code")).to_have_value("# now")
    visitor.click("#skeleton")
    visitor.reload()
    assert earlier(visitor) == ["# now", "# before"]


def test_a_stored_list_and_starter_of_the_last_release_keep_opening(visitor, site):
    visitor.goto(site + "sandbox.html")
    texts = [{"text": text, "note": "", "time": 1} for text in ("# second", "# first")]
    stored = {"code": "# starter", "starter": "# starter", "code-earlier": json.dumps(texts)}
    for name, text in stored.items():
        visitor.evaluate(
            "([key, text]) => localStorage.setItem(key, text)", [f"tromino /site/ {name}", text]
        )
    visitor.goto(site + "#v=1&mode=debug")
    expect(visitor.locator("#code")).to_have_value("# starter")
    visitor.click("#skeleton")
    visitor.reload()
    assert earlier(visitor) == ["# second", "# first"]


def test_a_result_shows_only_beside_the_text_that_it_is_about(visitor, site):
    page, code = visitor, PYTHON + PYTHON_MAIN
    page.goto(site + "#v=1&mode=check")
    page.fill("#answer", code)
    page.click("#to-debug", **SLOW)
    page.evaluate(  # from within, since the moment is short
        """() => new MutationObserver(
            () => story.textContent.includes("Still working") && location.reload()
        ).observe(detail, { childList: true })"""
    )
    page.press("#code", "Control+Enter")
    says(page, "cut short", **SLOW)
    page.click("#run-code")
    expect(page.locator("#stop")).to_be_disabled(**SLOW)
    says(page, "cases pass")
    expect(page.locator("#story")).not_to_contain_text("cut short")
    expect(page.locator("#run")).to_have_text("Replay")
    page.click("#edit")
    page.press("#code", "(")
    expect(page.locator("#narration")).to_contain_text("has changed")
    expect(page.locator("#story")).not_to_contain_text("pass")
    expect(page.locator("#run")).to_be_hidden()
    page.press("#code", "Backspace")
    expect(page.locator("#story")).to_have_attribute("data-tone", "good")


def test_dead_ends_in_the_editor_name_the_way_on(visitor, site):
    page = visitor
    page.goto(site + "#v=1&mode=debug")
    run_code(page, PROGRAMS["Main.java"])
    says(page, "This is Java,", **SLOW)
    expect(page.locator("#narration code")).to_have_text("tromino debug Main.java")
    run_code(page, "pass\n" * 80 + "if x\n" + "pass\n" * 80)
    says(page, "Line 81 does not compile")
    expect(page.locator("#code-box.marked")).to_have_css("--line", "81")
    assert page.evaluate("Math.abs(code.scrollTop / code.scrollHeight - 0.5)") < 0.1
    run_code(page, "print(input().split('=')[1].replace('2;0;0', 'X 1\\n1 1'))")
    says(page, "state its format with “Input format”", **SLOW)
    page.click("#format summary")
    page.get_by_label("Input format").fill("n={side};{row};{col}")
    page.reload()
    page.click("#run-code")
    says(page, "Its input: n=2;0;1", **SLOW)


def test_tab_shifts_every_selected_line(visitor, site):
    visitor.goto(site + "#v=1&mode=debug&code=a%0Ab%0Ac%0Ad")
    visitor.focus("#code")
    visitor.evaluate("code.setSelectionRange(2, 6)")
    for key, text in [
        ("Tab", "a\n    b\n    c\nd"),
        ("Tab", "a\n        b\n        c\nd"),
        ("Shift+Tab", "a\n    b\n    c\nd"),
    ]:
        visitor.keyboard.press(key)
        expect(visitor.locator("#code")).to_have_value(text)
    for key in "Escape", "Shift+Tab":
        visitor.keyboard.press(key)
    expect(visitor.locator("#code")).not_to_be_focused()


def test_a_teachers_link_gives_the_statement_the_starter_and_the_score(visitor, site):
    page, folder = visitor, EXAMPLES / "function-python"
    files = {path.name: path.read_bytes() for path in folder.glob("*.*")}
    page.goto(site + "#v=1&mode=debug&code=the+solution")
    choose_file(page, "#open-assignment", {"hw.toml": files["hw.toml"]})
    expect(page.locator("#notice")).to_contain_text("Choose 'driver.py' too", **SLOW)
    choose_file(page, "#open-assignment", files)
    expect(page.locator("#statement h1")).to_have_text("Only the function, in Python")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#code")).to_have_value("the solution")
    page.evaluate(
        "() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }"
    )
    page.click("#share-assignment")
    link = page.evaluate("localStorage.clear(), copied")
    assert "solution" not in link
    page.close()
    page = page.context.new_page()
    page.goto(link)
    starter = files["tiling.py"].decode().replace("\r\n", "\n")
    expect(page.locator("#code")).to_have_value(starter, **SLOW)
    run_code(page, solved(starter))
    says(page, "Score: 100 of 100", **SLOW)
    page.click("#tab-watch")
    page.reload()
    expect(page.locator("#source-name")).to_have_text("The proof")
    page.click("#tab-debug")
    says(page, "Score: 100 of 100")


def test_a_program_comes_back_with_its_assignment(visitor, site):
    page = visitor
    first = link_for(
        site, {"a.toml": b'title = "First"\ninput = "{side} {row} {col}"\nmax_side = 4'}
    )
    second = link_for(site, {"b.toml": b'title = "Second"\ninput = "{k}"'})
    page.goto(first)
    paste_code(page, PYTHON + PYTHON_MAIN)
    page.close()
    page = page.context.new_page()
    page.goto(site)
    page.click("#tab-debug")
    page.click("#run-code")
    says(page, "Score: 100 of 100", **SLOW)
    page.goto(second)
    expect(page.locator("#notice")).to_contain_text("Bring back")
    expect(page.locator("#statement h1")).to_have_text("Second", **SLOW)
    page.fill("#code", "# for the second")
    page.goto(first)
    expect(page.locator("#statement h1")).to_have_text("First")
    expect(page.locator("#code")).to_have_value(PYTHON + PYTHON_MAIN)
    bring_back(page, "code", "# for the second")
    expect(page.locator("#statement h1")).to_have_text("Second")


def test_save_waits_for_the_starters_name(visitor, site, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("its driver does not see a download")
    page, held = visitor, []
    files = {path.name: path.read_bytes() for path in (EXAMPLES / "function-python").glob("*.*")}
    page.route("**/packages.zip", lambda route: held.append(route), times=1)
    follow(page, link_for(site, files))
    page.fill("#code", "# mine")
    page.click("#save-code")
    says(page, "Python is loading")
    while not held:
        page.wait_for_timeout(20)
    with page.expect_download(**SLOW) as download:
        held[0].continue_()
    assert download.value.suggested_filename == "tiling.py"


def test_an_error_about_an_assignment_goes_when_it_no_longer_holds(visitor, site):
    page = visitor
    page.route("**/packages.zip", lambda route: route.abort())
    page.goto(link_for(site, {"a.toml": b'title = "First"\ninput = "{k}"\nmax_side = 2'}))
    expect(page.locator("#statement")).to_contain_text("could not be loaded")
    page.unroute("**/packages.zip")
    page.click("#show-statement")
    expect(page.locator("#statement h1")).to_have_text("First", **SLOW)
    page.fill("#code", "pass")
    for move_on in "#close-assignment", "#skeleton", "#tab-play":
        choose_file(page, "#open-assignment", {"b.toml": b"title = 3"})
        expect(page.locator("#notice")).to_contain_text("was not opened", **SLOW)
        page.dispatch_event(move_on, "click")
        expect(page.locator("#notice")).to_be_hidden()


def test_another_assignment_takes_over_from_an_untouched_starter(visitor, site):
    page = visitor
    page.goto(site + "#v=1&mode=debug")
    choose_file(page, "#open-code", {"a.toml": b'input = "{k}"'})
    expect(page.locator("#code")).to_have_value(re.compile("k = "), **SLOW)
    page.click("#run-code")
    says(page, "Score: 0 of 100", **SLOW)
    expect(page.locator("#stop")).to_be_disabled(**SLOW)
    if not page.is_visible("#code"):
        page.click("#edit")
    page.click("#close-assignment")
    says(page, "Paste or open")
    page.close()
    page = page.context.new_page()
    page.goto(site + "#v=1&mode=debug")
    choose_file(page, "#open-assignment", {"b.toml": b'args = "{side}"'})
    expect(page.locator("#code")).to_have_value(re.compile("sys.argv"), **SLOW)
    files = {"c.toml": b'input = "{k}"\nmain = "Main.java"', "Main.java": b"class Main {}"}
    choose_file(page, "#open-assignment", files)
    says(page, "This homework is in Java")
    expect(page.locator("#statement")).to_contain_text("Main.java starts the program")


def test_the_licences_are_there(visitor, site):
    visitor.goto(site)
    notices = (SITE / visitor.get_attribute("#licences", "href")).read_text(encoding="utf-8")
    expect(visitor.locator("#licences")).to_be_visible()
    assert (SITE.parent.parent / "LICENSE").read_text(encoding="utf-8") in notices
    for words in "Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE":
        assert words in notices
    for words in "LLVM Exceptions", "wasi-libc", "web-tree-sitter/LICENSE", "browser_wasi_shim":
        assert words in notices
    for package in "numpy", "python_sat", "beautifulsoup4", "markdown_it_py":
        assert f"\n{package}-" in notices


def test_a_slow_first_load_is_waited_for(visitor, site):
    page = visitor
    page.clock.install()
    page.goto(link_for(site, {"a.toml": b'title = "First"\ninput = "{k}"'}))
    expect(page.locator("#loading")).to_be_hidden(**SLOW)
    page.clock.fast_forward(60_000)  # while Python imports what a statement needs
    expect(page.locator("#statement h1")).to_have_text("First", **SLOW)


def test_a_link_that_opens_during_a_run_is_not_run(visitor, site):
    page = visitor
    page.goto(site + "#v=1&mode=debug")
    run_code(page, "pass")
    expect(page.locator("#stop")).to_be_enabled()
    page.goto(site + "#v=1&mode=debug&code=from+a+link")
    expect(page.locator("#code")).to_have_value("from a link")
    says(page, "not before you press Run")


def test_endless_programs_are_stopped(visitor, site):
    page = visitor
    page.clock.install()
    page.goto(site + "#v=1&mode=debug")
    expect(page.locator("#loading")).to_be_hidden(**SLOW)
    run_code(page, "sum(iter(int, 1))")  # no line of it ever ends, so only the page can stop it
    says(page, "Running")
    page.wait_for_timeout(2000)
    page.clock.fast_forward(20_000)
    says(page, "did not end")
    run_code(page, "side = int(input())\nwhile True:\n    pass")
    says(page, "still running", **SLOW)


def test_a_deep_recursion_in_a_thread_is_diagnosed(visitor, site):
    visitor.goto(site + "#v=1&mode=debug")
    run_code(visitor, DEEP)
    says(visitor, "The calls never stop", **SLOW)
    expect(visitor.locator("#source .lit")).to_be_visible(**SLOW)


def test_a_program_reaches_neither_the_page_nor_another_host(site, browser, tmp_path):
    if browser.browser_type.name == "firefox":
        pytest.skip("its driver cannot run a script in a worker that has no origin")
    # Nothing is blocked from outside here: the site's own policy must do it.
    with file_server(tmp_path) as (other, asked), browser.new_page(locale="en-US") as page:
        page.goto(site + "#v=1&mode=debug")
        expect(page.locator("#loading")).to_be_hidden(**SLOW)
        # Let it be that a program has got hold of all of the worker's JavaScript.
        outcomes = page.workers[0].evaluate(
            """async (urls) => {
                const tries = urls.flatMap((url) => [
                    () => WorkerGlobalScope.prototype.fetch.call(self, url, { mode: "no-cors" }),
                    () => import(url),
                    () => { const r = new XMLHttpRequest(); r.open("GET", url, false); r.send(); },
                    () => new Promise((onopen, onerror) =>
                        Object.assign(new WebSocket("ws" + url.slice(4)), { onopen, onerror })),
                ]);
                tries.push(() => indexedDB.open("a"));
                const ends = await Promise.allSettled(tries.map(async (attempt) => attempt()));
                return [self.origin, ...new Set(ends.map((end) => end.status))];
            }""",
            [other, site + "static/core/facts.js"],
        )
        assert outcomes == ["null", "rejected"]
        run_code(page, f"import js\njs.fetch({other!r})")
        says(page, "AttributeError", **SLOW)
        assert asked == []


def test_a_handouts_checker_and_seeds_give_the_commands_score(visitor, site, run):
    assert run("assignment", EXAMPLES / "checker-width/hw.toml", "-o", "out").status == 0
    code = changed(
        PYTHON + PYTHON_MAIN,
        *("map(int, input().split())", "map(int, open(0).read().split())", "16", "32"),
        *("print(*row[:n])", "print(''.join('%4d' % cell for cell in row[:n]))"),
        *("count += 1; number = count", "import random; number = random.randint(1, 99)"),
    )
    Path("hw.py").write_text(code)
    Path("out/hw.toml").write_text(changed(Path("out/hw.toml").read_text(), "= 70", "= 0"))
    score = run("debug", "hw.py", "--assignment", "out/hw.toml").out.splitlines()[:3]
    assert "of 75 for the program" in score[0]

    page = visitor
    page.goto(site + "#v=1&mode=debug")
    handout = zipped({path.name: path.read_bytes() for path in Path("out").iterdir()})
    choose_file(page, "#open-assignment", {"handout.zip": handout})
    expect(page.locator("#statement")).to_contain_text("right-aligned in 4 columns", **SLOW)
    run_code(page, code)
    for line in score:
        expect(page.locator("body")).to_contain_text(line.strip(), **SLOW)
