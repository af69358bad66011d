"""The page, in real Chromium."""

import linecache
import sys
from xml.etree import ElementTree

import numpy
import pytest
from browsing import choose_file, colour_at, links, middle, says
from PIL import Image
from playwright.sync_api import expect

import tromino
from tromino.classic import narration, recursion
from tromino.drawing import palette
from tromino.drawing.scene import tiling_scene
from tromino.model.window import Window

pytestmark = pytest.mark.long

LIT = {tromino.Enter: "def fill", tromino.Place: "] = number", tromino.Leave: "return number"}


@pytest.mark.parametrize(
    ("side", "hole", "order"),
    [(2, (1, 0), "tr,tl,bl,br"), (16, (3, 5), "tl,tr,bl,br"), (128, (77, 126), "br,tl,bl,tr")],
)
def test_the_trace_equals_the_steps(page, address, side, hole, order):
    page.goto(address)
    traced = page.evaluate(
        """async ([side, hole, order]) => {
            const { trace } = await import("/static/steps/trace.js");
            return JSON.stringify(trace(side, hole, order).steps.map(({ kind, call: c }) => [
                kind, c.row, c.col, c.side, c.depth,
                ...(kind === "leave" ? [] : c.taken),
                ...(kind === "place" ? [c.number, c.piece.row, c.piece.col, c.piece.gap] : []),
            ].join(" ")));
        }""",
        [side, hole, order.split(",")],
    )
    expected = []
    for step in tromino.steps(side, hole, order=order):
        words = [type(step).__name__.lower(), *step.square, step.depth, *getattr(step, "taken", ())]
        if piece := getattr(step, "piece", None):
            words += [piece.number, *piece.box, ["tl", "tr", "bl", "br"].index(piece.gap)]
        expected.append('"' + " ".join(map(str, words)) + '"')
    assert traced == "[" + ",".join(expected) + "]"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_stepping_narrates_as_the_command_does(page, address, language):
    page.goto(f"{address}#v=1&side=4&hole=1,2&step=0&lang={language}")
    with tromino.use_language(language):
        for step in list(tromino.steps(4, (1, 2)))[:-1]:
            page.keyboard.press("ArrowRight")
            expect(page.locator("#narration")).to_have_text(narration.sentence(step))
            expect(page.locator("#source .lit")).to_contain_text(LIT[type(step)])


def real_steps(side, hole):
    """Python's own line and variables at each step, and in the caller after each return."""
    steps, resumed = [], {}

    def state(frame, line):
        names = "top", "left", "side", "taken", "number"
        values = ", ".join(f"{name}={frame.f_locals[name]}" for name in names)
        return [linecache.getline(recursion.__file__, line).strip(), values]

    def watch(frame, event, _value):
        if frame.f_code is not recursion.fill.__code__ or frame.f_locals["side"] == 1:
            return None
        now = state(frame, frame.f_lineno)
        if event == "line" and steps[-1][0] == "return number":
            resumed.setdefault(len(steps), now[1])
        is_first_write = now[0].startswith("board[") and now != steps[-1]
        if event in ("call", "return") or is_first_write:
            steps.append(now)
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        recursion.tile(side, hole)
    finally:
        sys.settrace(before)
    return steps, resumed


def test_the_line_and_the_values_are_those_of_python_at_every_step(page, address):
    def shown():
        return [page.text_content(part) for part in ("#lit-line", "h2 .values")]

    steps, resumed = real_steps(8, (1, 2))
    page.goto(address + "#v=1&side=8&hole=1,2&step=0")
    for step in steps[:-1]:
        page.keyboard.press("ArrowRight")
        assert shown() == step
    page.keyboard.press("ArrowRight")
    assert shown()[1] == steps[-1][1]
    assert len(resumed) == 20
    for position, values in resumed.items():
        page.goto(f"{address}#v=1&side=8&hole=1,2&step={position}&over=1")
        expect(page.locator("#counter")).to_have_text(f"{position} / 63")
        assert shown() == ["number = fill(board, row, col, half, cell, number)", values]


def test_a_link_shows_the_proof_in_place_of_the_source(page, address):
    page.goto(address + "#v=1&side=8&hole=1,2&step=17&over=1&source=0")
    expect(page.locator("#source .lit")).to_contain_text("cover it in the same way")
    page.keyboard.press("ArrowRight")
    links(page, "step=18&source=0")
    page.click("#language")
    expect(page.locator("#source .lit")).to_contain_text("사분면")
    assert "fill" not in page.inner_text("main")


def test_watch(page, address):
    page.goto(address)
    says(page, "T(16) = 85")
    page.mouse.move(*middle(page, 16, 3, 5))
    page.mouse.down()
    page.mouse.move(*middle(page, 16, 12, 9), steps=4)
    page.mouse.up()
    assert colour_at(page, 16, 12, 9) == palette.PIECE_PALETTE[palette.HOLE_FILL]
    page.click("#to-start")
    for key in "ArrowRight", "ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    says(page, "by induction it can be covered: pieces 2 to 22")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(page.locator("#counter")).to_have_text("64 / 255")
    links(page, "hole=12,9")
    for key in "++++++ ":
        page.keyboard.press(key)
    says(page, "Solved")
    page.select_option("#view", "levels")
    page.click("#forward")
    says(page, "each 8×8 square gets its centre piece, 4 in all")


@pytest.mark.parametrize("side", [8, 64])
def test_repainting_the_changes_gives_the_picture_of_a_fresh_load(page, address, side):
    pixels = "document.getElementById('board').toDataURL()"
    page.goto(f"{address}#v=1&side={side}&hole=1,1")
    page.mouse.move(*middle(page, side, 1, 1))
    page.mouse.down()
    page.mouse.move(*middle(page, side, side - 2, side - 3), steps=9)
    page.mouse.up()
    end = side * side - 1
    for key in ["ArrowLeft"] * 9 + ["ArrowRight"] * 4:
        page.keyboard.press(key)
    repainted = page.evaluate(pixels)
    page.reload()
    expect(page.locator("#counter")).to_have_text(f"{end - 5} / {end}")
    assert page.evaluate(pixels) == repainted


def test_play(page, address):
    page.goto(address + "#v=1&mode=play")
    page.click("#gap-3")
    page.touchscreen.tap(*middle(page, 8, 5, 5))
    says(page, "1 of 21")
    page.click("#can-finish")
    says(page, "dead end")
    page.click("#language")
    expect(page.locator("#detail")).to_contain_text("니다")
    page.click("#language")
    says(page, "dead end")
    assert colour_at(page, 8, 7.3, 7.3) == palette.PIECE_PALETTE[palette.FAULT]
    page.keyboard.press("Control+z")
    says(page, "0 of 21")
    page.click("#redo")
    page.mouse.click(*middle(page, 8, 5, 6))
    says(page, "0 of 21")
    page.click("#hint")
    says(page, "dashed piece")
    for key in "ArrowUp", "r", " ":
        page.keyboard.press(key)
    says(page, "1 of 21")
    page.reload()
    says(page, "1 of 21")
    page.click("#play-clear")
    page.click("#finish")
    says(page, "The solver has finished it")


def test_play_says_when_no_piece_fits(page, address):
    page.goto(address + "#v=1&mode=play&play-cells=ooo,ooo&pieces=0.0.2")
    says(page, "No piece fits on the cells that are left")
    page.mouse.click(*middle(page, 3, 0, 0))
    says(page, "Cover every free cell")


def test_a_stale_reply_changes_nothing(page, address):
    held = []
    page.route("**/api/solve*", lambda route: held.append((route, route.fetch())))
    page.goto(address + "#v=1&mode=play")
    page.click("#finish")
    says(page, "Working")
    page.mouse.click(*middle(page, 8, 1, 1))
    while not held:
        page.wait_for_timeout(20)
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)
    says(page, "1 of 21")


def test_draw(page, address):
    page.goto(address + "#v=1&mode=draw&cells=" + ",".join(["oooooo"] * 6))
    says(page, "Number of tilings: 162")
    page.mouse.click(*middle(page, 6, 0, 0))
    says(page, "35 is not a multiple of 3")
    page.click("#language")
    says(page, "3의 배수가 아닙니다")
    links(page, "cells=Xooooo,")
    page.click("#language")
    page.mouse.click(*middle(page, 6, 2, 2))
    says(page, "34 is not")
    assert colour_at(page, 6, 2, 2) == palette.PIECE_PALETTE[palette.HOLE_FILL]
    page.click("#best-cover")
    says(page, "33 of 34 cells are covered")


def test_a_drawing_as_text_and_as_a_game(page, address):
    page.goto(address + "#v=1&mode=draw")
    for data, text in (b"..\n.?", "Unknown mark"), ("제목\r\n■■□\r\n■□□".encode("cp949"), "title"):
        choose_file(page, "#draw-open", {"board.txt": data})
        says(page, text)
    with page.expect_download() as download:
        page.click("#draw-save")
    assert tromino.read_board(download.value.path()).mask.tolist() == [[1, 1, 0], [1, 0, 0]]
    page.click("#draw-play")
    says(page, "Cover every free cell")
    page.mouse.click(*middle(page, 3, 0, 1))  # an end of the only piece, and not its elbow
    says(page, "Well done")
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_a_file_is_not_dropped_by_a_change_of_mode_or_language(page, address):
    held = []
    page.route("**/api/board*", lambda route: held.append(route), times=1)
    page.goto(address + "#v=1&mode=draw")
    choose_file(page, "#draw-open", {"board.txt": b"###\n###"})
    says(page, "Working")
    for button in "#tab-play", "#tab-draw", "#language":
        page.click(button)
    links(page, "cells=ooo,ooo")
    held[0].abort()


def test_a_refused_file_is_the_headline_until_a_good_one_comes(page, address):
    page.goto(address + "#v=1&mode=draw")
    for data, why in (b"\xff\xfe\0\0", "as text"), (b"." * 600_000, "512 KB"), (b"@@\n@~", "'@'"):
        choose_file(page, "#draw-open", {"board.txt": data})
        says(page, why)
        expect(page.locator("#narration")).to_contain_text("not opened")
        expect(page.locator("#story")).to_have_attribute("data-tone", "bad")
    says(page, "with “Mark to cover”")
    page.get_by_label("Mark to cover").fill("@")
    says(page, "A tiling. Pieces: 1.")
    expect(page.locator("#detail")).to_have_text("Number of tilings: 1")
    expect(page.locator("#notice")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_a_mistyped_mark_does_not_deny_that_the_file_is_open(page, address):
    page.goto(address + "#v=1&mode=draw")
    choose_file(page, "#draw-open", {"board.txt": b"##.\n#.."})
    says(page, "Pieces: 1.")
    page.get_by_label("Mark to cover").fill("?")
    says(page, "That mark was not used")
    page.get_by_label("Mark to cover").fill("#")
    links(page, "cells=ooX,oXX")
    expect(page.locator("#draw-back")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_draw_says_why_it_has_no_count(page, address):
    page.goto(address + "#v=1&mode=draw&cells=" + ",".join(["o" * 24] * 24))
    says(page, "too wide")
    page.route(
        "**/api/count*", lambda route: route.fulfill(json={"count": None, "isTooWide": False})
    )
    page.goto(address + "#v=1&mode=draw&cells=ooo,ooo")
    says(page, "takes too long")


def test_backticks_are_set_as_code_unless_they_are_labels(page, address):
    page.goto(address)
    codes = page.evaluate(
        """async (sentences) => {
            const { write } = await import("/static/core/notice.js");
            return sentences.map((words) => {
                const node = document.createElement("p");
                write(node, words);
                return [...node.querySelectorAll("code")].map((code) => code.textContent);
            });
        }""",
        [
            "Use `=` in `fill(0, 0)`, where `'a' < <b>` is true.",
            "Piece ` has 4 cells, and touches '`' and '`'.",
        ],
    )
    assert codes == [["=", "fill(0, 0)", "'a' < <b>"], []]


def test_a_drawing_can_be_inverted(page, address):
    page.goto(address + "#v=1&mode=draw")
    choose_file(page, "#draw-open", {"board.txt": b"##.\n#.."})
    links(page, "cells=XXo,Xoo")
    page.click("#draw-invert")
    links(page, "cells=ooX,oXX")


@pytest.mark.parametrize(("mode", "key"), [("draw", "cells"), ("play", "play-cells")])
def test_the_rooms_behind_a_door_are_shaded(page, address, mode, key):
    page.goto(f"{address}#v=1&mode={mode}&{key}=ooooXoooo,ooooooooo,ooooXoooo,ooooXoooo")
    if mode == "play":
        page.click("#hint")
    says(page, "rooms of 16, 16 cells")
    left, right = (
        {colour_at(page, 9, row, col) for row in range(4) for col in cols}
        for cols in (range(4), range(5, 9))
    )
    assert len(left) == len(right) == 1
    assert left != right


@pytest.mark.parametrize(("key", "colour"), [("step=63", "neighbours"), ("level=3", "depth")])
def test_the_colours_are_those_of_a_saved_picture(page, address, key, colour):
    page.goto(f"{address}#v=1&side=8&hole=5,2&{key}")
    scene = tiling_scene(tromino.tile(8, (5, 2)), Window.whole((8, 8)), colour)
    for cell in numpy.ndindex(4, 8):
        assert colour_at(page, 8, *cell) == scene.colours[scene.fills[cell]]


@pytest.mark.parametrize(
    ("width", "height", "parts"),
    [(1366, 650, ["#tree .current", "#source .lit", "h2 .values"]), (360, 640, ["#now"])],
)
def test_a_step_is_seen_whole_without_scrolling(page, address, width, height, parts):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(address + "#v=1&step=130")
    expect(page.locator(parts[-1])).to_contain_text("top=8, left=0, side=8, taken=(8, 7)")
    for part in "#board", "#transport", "#narration", *parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_check_keeps_text_as_text(page, address):
    page.goto(address + "#v=1&mode=check")
    page.fill("#answer", "<img src=x onerror=alert(1)>\n< < 2\n< < 2")
    says(page, "Piece < has 4 cells")
    page.reload()
    says(page, "Piece < has 4 cells")
    assert page.locator("img").count() == 0
    page.fill("#answer", "1 1\n1 X")
    says(page, "Valid")
    page.fill("#answer-hole", "0 0")
    says(page, "should be at (0, 0)")
    page.fill("#answer-hole", "")
    page.fill("#answer", "1 1 -1 -1\n1 -1 -1 -1\n" + "-1 -1 -1 -1\n" * 2)
    says(page, "Unfinished")
    expect(page.locator("#story")).to_have_attribute("data-tone", "unsure")


def test_version_1_links_keep_opening(page, address):
    """Users have stored links like this. Never change it; add new ones beside it."""
    link = (
        "#v=1&mode=watch&lang=en&side=8&hole=1,2&order=tl,tr,bl,br&step=5&play-side=4&play-hole=0,0"
        "&pieces=0.0.0,2.2.1&cells=oo,oX&answer=1+1%0A1+X&answer-hole=1,1"
    )
    page.goto(address + link)
    says(page, "The 2×2 square at (0, 0) has its taken cell (1, 1)")
    for mode, text in {"play": "2 of 5", "draw": "tilings: 1", "check": "Valid"}.items():
        page.click(f"#tab-{mode}")
        says(page, text)


def test_links_with_the_later_keys_keep_opening(page, address):
    """Like the one above: never change it."""
    page.goto(
        address + "#v=1&lang=en&side=8&hole=1,2&step=17&over=1&level=2"
        "&play-cells=ooo,ooo&pieces=0.0.3&cells=ooo,ooo,ooo&best=1"
    )
    says(page, "Level 2")
    page.select_option("#view", "calls")
    says(page, "by induction it can be covered: pieces 2 to 6")
    for mode, text in {"play": "1 of 2", "draw": "6 of 9 cells"}.items():
        page.click(f"#tab-{mode}")
        says(page, text)


def test_a_broken_link_changes_nothing(page, address):
    broken = ["side=7", "hole=99,0", "side=4&step=16", "mode=constructor"]
    broken += ["mode=play&pieces=0.0.0,0.0.1", "mode=play&play-cells=oo,o"]
    for fragment in "junk", "v=2", *(f"v=1&{part}" for part in broken):
        page.goto(f"{address}#{fragment}")
        expect(page.locator("#notice")).to_contain_text("could not be read")
        says(page, "T(16) = 85")
        page.dispatch_event("#dismiss", "click")
        expect(page.locator("#notice")).to_be_hidden()
    page.goto(f"{address}#v=1&lang=ko&side=7")
    expect(page.locator("#notice")).to_contain_text("링크를 읽을 수 없")


def test_downloads(page, address):
    page.goto(address)
    files = {}
    for kind in "svg", "png":
        with page.expect_download() as download:
            page.click(f"#save-{kind}")
        files[kind] = download.value.path()
    texts = ElementTree.parse(files["svg"]).iter("{http://www.w3.org/2000/svg}text")
    assert sorted(int(text.text) for text in texts) == list(range(1, 86))
    assert Image.open(files["png"]).convert("RGB").getpixel((25, 25)) == (0x77, 0xAA, 0xDD)


def test_a_phone_needs_no_sideways_scrolling(page, address):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address + "#v=1&side=128")
    for mode in "watch", "play", "draw", "check", "debug":
        page.click(f"#tab-{mode}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
