"""The page, in real Chromium."""

import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import start_server
from PIL import Image
from playwright.sync_api import expect

import tromino
from tromino.classic import narration
from tromino.drawing import palette

LIT = {tromino.Enter: "def fill", tromino.Place: "] = number", tromino.Leave: "return number"}


@pytest.fixture
def page(browser):
    """A page that must end without an error in its console."""
    context = browser.new_context(
        viewport={"width": 1300, "height": 850}, locale="en-US", has_touch=True
    )
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    yield page
    context.close()
    assert page.errors == []


def middle(page, side, row, col):
    box = page.locator("#board").bounding_box()
    cell = (box["width"] - 35) / side
    return box["x"] + 27 + (col + 0.5) * cell, box["y"] + 27 + (row + 0.5) * cell


def colour_at(page, side, row, col):
    x, y = middle(page, side, row - 0.3, col - 0.3)
    return "#{:02X}{:02X}{:02X}".format(*Image.open(io.BytesIO(page.screenshot())).getpixel((x, y)))


def says(page, text):
    expect(page.locator("#story")).to_contain_text(text)


def links(page, text):
    page.wait_for_function("text => location.hash.includes(text)", arg=text)


@pytest.mark.parametrize(
    ("side", "hole", "order"),
    [(2, (1, 0), "tr,tl,bl,br"), (16, (3, 5), "tl,tr,bl,br"), (128, (77, 126), "br,tl,bl,tr")],
)
def test_the_trace_equals_the_steps(page, address, side, hole, order):
    page.goto(address)
    traced = page.evaluate(
        """async ([side, hole, order]) => {
            const { trace } = await import("/static/trace.js");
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
    links(page, "step=64")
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
    for key in ["ArrowLeft"] * 30 + ["ArrowRight"] * 10:
        page.keyboard.press(key)
    links(page, f"step={end - 20}")
    repainted = page.evaluate(pixels)
    page.reload()
    expect(page.locator("#counter")).to_have_text(f"{end - 20} / {end}")
    assert page.evaluate(pixels) == repainted


def test_play(page, address):
    page.goto(address + "#v=1&mode=play")
    page.click("#gap-3")
    page.touchscreen.tap(*middle(page, 8, 5, 5))
    says(page, "1 of 21")
    page.click("#can-finish")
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
    says(page, "Well done")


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


def test_check_keeps_text_as_text(page, address):
    page.goto(address + "#v=1&mode=check")
    page.fill("#answer", "<img src=x onerror=alert(1)>\n< < 2\n< < 2")
    says(page, "Piece < has 4 cells")
    links(page, "onerror")
    page.reload()
    says(page, "Piece < has 4 cells")
    assert page.locator("img").count() == 0
    page.fill("#answer", "1 1\n1 X")
    says(page, "Valid")
    page.fill("#answer-hole", "0 0")
    says(page, "should be at (0, 0)")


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


@pytest.mark.parametrize(
    "fragment",
    [
        "junk",
        "v=2",
        "v=1&side=7",
        "v=1&hole=99,0",
        "v=1&pieces=0.0.0,0.0.1",
        "v=1&mode=constructor",
    ],
)
def test_a_broken_link_opens_the_default(page, address, fragment):
    page.goto(f"{address}#{fragment}")
    expect(page.locator("#notice")).to_contain_text("could not be read")
    says(page, "T(16) = 85")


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
    for mode in "watch", "play", "draw", "check":
        page.click(f"#tab-{mode}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_position_outlives_the_server(page):
    with start_server() as server:
        page.goto(server.stdout.readline().strip() + "#v=1&mode=play&pieces=0.0.0")
        says(page, "1 of 21")
        server.terminate()
    page.click("#hint")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    says(page, "1 of 21")
    page.errors[:] = [error for error in page.errors if "ERR_CONNECTION" not in error]


def test_the_lesson_works_offline(page, run):
    assert run("--lang", "ko", "steps", "8", "--hole", "1,2", "-o", "lesson.html").status == 0
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("lesson.html").resolve().as_uri())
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
    assert not [url for url in requests if url.startswith("http")]
