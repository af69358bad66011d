"""The pages that are one file, and the page that follows a learner's file."""

import shlex
from pathlib import Path

import pytest
from browsing import bring_back, colour_at, earlier, links, middle, says
from conftest import exploring, needs
from homework import C_MAIN, PYTHON, PYTHON_MAIN, C, changed
from learners import program
from playwright.sync_api import expect

import tromino
from tromino.debugging.findings import Id
from tromino.debugging.report.report import Report
from tromino.programs.sources import Source
from tromino.puzzles.clues import puzzle
from tromino.web.page import replay_page

pytestmark = pytest.mark.long


@pytest.fixture
def offline(page):
    """Opens a file, which must ask for nothing."""
    requests = []
    page.route("http*://**", lambda route: requests.append(route.request.url) or route.abort())
    yield lambda name: page.goto(Path(name).resolve().as_uri())
    assert requests == []


def test_the_lesson(page, run, offline):
    assert run("--lang", "ko", "steps", "8", "--hole", "1,2", "-o", "lesson.html").status == 0
    offline("lesson.html")
    says(page, "T(8) = 21")
    says(page, "다 채웠습니다")
    page.mouse.click(*middle(page, 8, 6, 6))
    links(page, "hole=6,6")
    page.select_option("#side", "128")
    says(page, "T(128) = 5461")
    page.click("#tab-play")
    page.mouse.click(*middle(page, 8, 4, 4))
    says(page, "21개 중 1개")
    assert page.locator("#hint:visible, #tab-draw:visible, #tab-check:visible").count() == 0


def test_a_lesson_that_is_written_again_shows_its_new_board(page, run, offline):
    run("steps", "8", "--hole", "1,2", "-o", "lesson.html")
    offline("lesson.html")
    page.mouse.click(*middle(page, 8, 6, 6))
    page.click("#tab-play")
    page.mouse.click(*middle(page, 8, 4, 4))
    page.click("#tab-watch")
    page.keyboard.press("Home")
    page.reload()
    says(page, "8×8 board has its hole at (6, 6)")
    run("steps", "4", "--hole", "0,3", "-o", "lesson.html")
    page.reload()
    page.keyboard.press("Home")
    says(page, "4×4 board has its hole at (0, 3)")
    expect(page.locator("#notice")).to_contain_text("now has another board")
    page.click("#tab-play")
    says(page, "0 of 5")
    bring_back(page, "play", "1 of 21")
    page.reload()
    says(page, "1 of 21")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_link_into_an_earlier_lesson_gives_only_its_game(page, run):
    run("steps", "4", "--hole", "0,3", "-o", "lesson.html")
    link = "#v=1&mode=play&lesson=old&side=8&play-side=8&play-hole=1,2&pieces=4.4.0"
    page.goto(Path("lesson.html").resolve().as_uri() + link)
    says(page, "0 of 5")
    expect(page.locator("#notice")).to_contain_text("now has another board")
    assert earlier(page, "play") == ["pieces: 1 of 21"]
    page.click("#tab-watch")
    says(page, "T(4)")


def test_a_lesson_without_the_source_holds_none_and_lights_the_proof(page, run, offline):
    run("steps", "8", "--hole", "1,2", "-o", "with.html")
    run("steps", "8", "--hole", "1,2", "-o", "lesson.html", "--no-source")
    assert b"QUADRANTS" in Path("with.html").read_bytes()
    assert b"QUADRANTS" not in Path("lesson.html").read_bytes()
    offline("lesson.html")
    steps = {"ArrowRight": "Cut a larger one", "ArrowDown": "Then the whole square"}
    page.keyboard.press("Home")
    for key, words in steps.items():
        page.keyboard.press(key)
        expect(page.locator("#source .lit")).to_contain_text(words)
    assert run("steps", "8", "--no-source").status == 2


def test_a_puzzle_keeps_its_clues_and_gives_hints(page, run, offline):
    assert run("puzzle", "aztec:5", "--seed", "1", "-o", "play.html").status == 0
    made = puzzle(tromino.Board.aztec(5), 1)
    offline("play.html")
    says(page, "just one way")
    page.mouse.click(*middle(page, 10, *next(iter(made.clues.pieces())).elbow))
    says(page, "is a clue")
    page.click("#hint")
    says(page, "dashed piece")
    for cell in made.clues.uncovered[:12]:
        page.mouse.click(*middle(page, 10, *cell))
    page.click("#can-finish")
    says(page, "not in the solution")
    page.click("#play-clear")
    page.click("#finish")
    page.reload()
    says(page, "The solver has finished it")
    assert run("puzzle", "6", "--seed", "1", "-o", "play.html").status == 0
    page.reload()
    says(page, "Pieces laid: 0")
    expect(page.locator("#notice")).to_contain_text("now has another puzzle")
    expect(page.locator("#play-back button").first).to_be_disabled()
    run("puzzle", "aztec:5", "--seed", "1", "-o", "play.html")
    page.reload()
    bring_back(page, "play", "pieces")
    says(page, "The solver has finished it")


def test_a_replay_opens_on_the_first_wrong_step(page, run, offline):
    learner = program("lecture", "corner")
    assert run("debug", learner.write("."), "-o", "replay.html").status == 1
    offline("replay.html")
    says(page, f"Line {learner.line} calls fill(top=0, left=0, n=2")
    expect(page.locator("#source .lit")).to_contain_text("fill(top, left, half, sw[0], sw[1])")
    expect(page.locator("#tree .wrong")).to_have_text("0, 0, 2, 2, 1")
    expect(page.locator("#right-board")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#cost")).to_be_hidden()
    expect(page.locator("#fix")).to_be_hidden()
    page.click("#show-fix")
    expect(page.locator("#fix ins")).to_contain_text("fill(mr, left, half")
    page.select_option("#case", "2,1,0")
    says(page, "This case passes")
    for key in "Home", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    page.reload()
    says(page, "writes 1 on (0, 0)")
    page.click("#to-fault")
    says(page, f"Line {learner.line} calls")


def test_a_replay_of_a_right_program_shows_its_cost(page, run, offline):
    assert run("debug", program("lecture").write("."), "-o", "replay.html").status == 0
    offline("replay.html")
    says(page, "Θ(n²)")
    expect(page.locator("#cost tr").nth(1).locator("td")).to_have_text(["5", "21", "85", "341"])


def test_a_replay_draws_a_piece_whose_number_is_0(page, run, offline, tmp_path):
    (tmp_path / "hw.py").write_text(changed(PYTHON + PYTHON_MAIN, "], 0", "], -1"))
    run("debug", "hw.py", "-o", "replay.html")
    offline("replay.html")
    page.select_option("#case", "2,0,0")
    page.click("#to-start")
    uncovered = colour_at(page, 2, 1, 1)
    page.click("#to-end")
    assert colour_at(page, 2, 1, 1) != uncovered


def test_a_replay_of_c_shows_the_file_that_each_step_is_in(page, run, offline):
    needs("C")
    Path("tiles.h").write_text(changed(C, "fill(t, s,", "fill(t, left,"))
    Path("main.c").write_text('#include "tiles.h"\n' + C_MAIN)
    assert run("debug", "main.c", "-o", "replay.html").status == 1
    offline("replay.html")
    says(page, "Line 11 (tiles.h) calls fill(top=0, left=0, n=2")
    expect(page.locator("#source-name")).to_have_text("tiles.h")
    expect(page.locator("#source .lit")).to_contain_text("fill(t, left, h, r, c);")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#source-name")).to_have_text("main.c")
    expect(page.locator("#source .lit")).to_contain_text("fill(0, 0, n, x, y);")


def test_a_replay_takes_any_calls_and_keeps_text_as_text(page, tmp_path, offline):
    """A stored link into it must keep opening, too."""
    markup = "</script><!--facts--><img src=x>"
    calls = [[None, {"n": markup}, None], *([0, {"n": str(n)}, [-3, 9, 0, 2]] for n in range(11))]
    steps = [["call", call, 1] for call in range(12)]
    steps += [["write", 11, 1, row, col, "<b>"] for row, col in [(0, 0), (1, 1), (2, 2), (-1, 0)]]
    case = {"side": 2, "hole": None, "holeInMemory": [0, 1], "first": 1, "passed": False}
    case |= {"verdict": markup, "function": "f", "empty": "0", "start": [], "fault": None}
    cases = [{**case, "calls": calls, "steps": steps}]
    source, findings = Source(markup, markup, {}), (Id.TEXT(text=markup),)
    found = Report(source, (), "wrong", findings, cause="unknown", replay={"cases": cases})
    (tmp_path / "a.html").write_text(replay_page(found), encoding="utf-8")
    offline(tmp_path / "a.html")
    says(page, markup)
    expect(page.locator("#tree .current")).to_have_text("10")
    assert page.locator("img, b").count() == 0
    page.goto((tmp_path / "a.html").as_uri() + "#v=1&mode=debug&program=lpj76s&case=2&at=14")
    says(page, "writes <b> on (2, 2)")


def test_explore_runs_a_file_again_when_it_is_saved(page, tmp_path):
    path = tmp_path / "hw.py"
    path.write_text("print(1\n")
    with exploring(path) as address:
        page.goto(address)
        says(page, "does not compile")
        path.unlink()
        says(page, "hw.py")
        expect(page.locator("#source")).to_be_hidden()
        path.write_text("side = 2\nprint(side]\n")
        expect(page.locator("#source .lit")).to_have_text("print(side]")
        page.goto("about:blank")
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_the_advice_after_an_outage_brings_the_program_back(page, tmp_path):
    (path := tmp_path / "my hw.py").write_text("print(1\n")
    with exploring(path, "--input", "{k}\n{row} {col}") as address:
        page.goto(address)
        says(page, "does not compile")
    words = [
        word.strip("'\"") for word in shlex.split(page.inner_text("#notice code"), posix=False)
    ]
    assert words[:5] == ["tromino", "explore", str(path), "--input", r"{k}\n{row} {col}"]
    with exploring(*words[-2:]):
        says(page, "started without this page's files")
        expect(page.locator("#narration code")).to_contain_text("my hw.py")
    with exploring(*words[2:]):
        says(page, "does not compile")
        page.goto("about:blank")
    page.errors[:] = [error for error in page.errors if "Failed to load" not in error]


def test_explore_gives_an_assignments_statement_starter_and_score(page, tmp_path):
    toml, path = tmp_path / "hw.toml", tmp_path / "hw.py"
    toml.write_text('title = "First"\ninput = "{side} {row} {col}"\nmax_side = 4\n')
    with exploring("--assignment", toml) as address:
        page.goto(address)
        expect(page.locator("#statement h1")).to_have_text("First")
        with page.expect_download() as download:
            page.click("#save-starter")
        download.value.save_as(path)
    with exploring(path, "--assignment", toml) as address:
        page.goto(address)
        says(page, "Score: 0 of 100")
        path.write_text(PYTHON + PYTHON_MAIN)
        says(page, "Score: 100 of 100")
        toml.write_text(toml.read_text().replace("First", "Second") + 'hole_mark = "X"')
        says(page, "Score: 0 of 100")
        page.click("#show-statement")
        expect(page.locator("#statement h1")).to_have_text("Second")
        expect(page.locator("#statement")).to_be_visible()
        page.goto("about:blank")
