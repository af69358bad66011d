"""The page loses no work, takes input as it was meant, and does not mislead."""

from urllib.parse import urlsplit

import pytest
from browsing import bring_back, links, middle, says
from conftest import exploring
from homework import C_MAIN, C
from playwright.sync_api import Error, expect

pytestmark = pytest.mark.long


def test_a_reload_restores_the_last_moment(page, address):
    page.goto(address + "#v=1&side=128&step=0")
    page.evaluate(  # so that the address cannot keep up
        """() => {
            history.replaceState = () => {};
            for (let i = 0; i < 139; i++) document.getElementById("forward").click();
        }"""
    )
    page.reload()
    expect(page.locator("#counter")).to_have_text("139 / 16383")
    page.keyboard.press(" ")
    page.wait_for_function("() => Number(location.hash.match(/step=(\\d+)/)[1]) > 139")


def test_the_view_the_theme_and_a_step_over_are_kept(page, address):
    page.goto(address + "#v=1&step=3")
    page.keyboard.press("ArrowDown")
    page.select_option("#view", "levels")
    page.click("#theme")
    links(page, "step=65&over=1&level=1")
    page.reload()
    page.select_option("#view", "calls")
    says(page, "by induction")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_drawing_survives_slips(page, address):
    def is_drawn(count):
        says(page, f"Pieces: {count}.")

    page.goto(address + "#v=1&mode=draw&cells=ooo,ooo,XXX,ooo,ooo")
    for typed, count in ("", 4), ("2", 2), ("5", 4):
        page.fill("#rows", typed)
        page.keyboard.press("Enter")
        is_drawn(count)
    page.click("#draw-clear")
    says(page, "Paint some cells")
    page.click("#draw-undo")
    page.mouse.move(*middle(page, 3, 0, 0))
    page.mouse.down()
    page.mouse.move(*middle(page, 3, 0, 2), steps=2)
    page.mouse.up()
    says(page, "no tiling")
    page.keyboard.press("Control+z")
    is_drawn(4)


def test_an_answer_survives_the_example_and_a_reload_elsewhere(page, address):
    page.goto(address + "#v=1&mode=check&answer=7+7%0A7+X")
    page.fill("#answer-hole", "1,1")
    page.click("#example")
    says(page, "Wrong")
    expect(page.locator("#answer-hole")).to_have_value("")
    page.click("#tab-play")
    links(page, "mode=play")
    assert "answer" not in page.url
    page.reload()
    page.click("#tab-check")
    bring_back(page, "answer", "7 7")
    expect(page.locator("#answer")).to_have_value("7 7\n7 X")
    expect(page.locator("#answer-hole")).to_have_value("1,1")


def test_an_answer_survives_the_browsers_error_page(page, address):
    page.goto(address + "#v=1&mode=check")
    page.fill("#answer", "7 7\n7 X")
    page.click("#tab-draw")
    links(page, "mode=draw")
    page.route(address, lambda route: route.abort(), times=1)
    with pytest.raises(Error):
        page.reload()
    page.wait_for_url("chrome-error://**")
    page.reload()
    page.click("#tab-check")
    expect(page.locator("#answer")).to_have_value("7 7\n7 X")


def test_a_move_survives_going_back_before_the_address_has_it(page, address):
    page.goto(address + "#v=1&step=3")
    page.goto(address + "#v=1&mode=play&play-side=4")
    links(page, "lang=")
    page.evaluate("() => { history.replaceState = () => {} }")
    page.mouse.click(*middle(page, 4, 1, 2))
    page.go_back()
    expect(page.locator("#counter")).to_have_text("3 / 255")
    page.reload()
    page.go_forward()
    says(page, "1 of 5")


def test_keys_reach_the_board(page, address):
    page.goto(address + "#v=1&step=0")
    page.focus("#side")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#counter")).to_have_text("1 / 255")
    page.locator("#tree .node").first.focus()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#counter")).to_have_text("3 / 255")
    page.focus("#tab-play")
    for key in "Enter", "ArrowDown", " ":
        page.keyboard.press(key)
    says(page, "1 of 21")


def test_only_a_tap_or_a_left_click_counts(page, address):
    def swipe(start, end):
        touch = page.context.new_cdp_session(page)
        for kind, points in ("Start", [start]), ("Move", [end]), ("End", []):
            fingers = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        touch.detach()

    page.goto(address + "#v=1&side=8&hole=1,1&step=0")
    swipe(middle(page, 8, 3, 6), middle(page, 8, 7, 6))
    page.mouse.click(*middle(page, 8, 5, 5), button="right")
    says(page, "hole at (1, 1)")
    swipe(middle(page, 8, 1, 1), middle(page, 8, 4, 1))
    says(page, "hole at (4, 1)")
    page.click("#tab-play")
    swipe(middle(page, 8, 1, 1), middle(page, 8, 5, 1))
    says(page, "0 of 21")
    page.mouse.dblclick(*middle(page, 8, 6, 6))
    says(page, "1 of 21")


@pytest.mark.parametrize("size", [(1000, 700), (360, 640), (740, 360)], ids=str)
def test_no_button_moves_with_an_answer(page, address, size):
    def places():
        return [button.bounding_box() for button in page.locator("aside button:visible").all()]

    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(address + "#v=1&mode=draw&cells=ooooXoooo,ooooooooo,ooooXoooo,ooooXoooo")
    says(page, "The door at")
    before = places()
    page.dblclick("#best-cover")
    says(page, "30 of 33 cells")
    assert places() == before


def test_a_double_click_spares_a_button_that_came_under_it(page, address):
    page.goto(address + "#v=1&mode=play&pieces=0.0.3")
    page.dispatch_event("#rotate", "click", {"detail": 1})
    page.dispatch_event("#play-clear", "click", {"detail": 2})
    says(page, "1 of 21")
    page.click("#tab-watch")
    page.dblclick("#back")
    expect(page.locator("#counter")).to_have_text("253 / 255")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (844, 390), (932, 430)], ids=str)
def test_a_phone_shows_the_board_with_undo_and_the_story(page, address, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(address)
    own = {"watch": ["#run", "#now"], "play": ["#undo", "#gap-2"], "draw": ["#draw-undo"]}
    for mode, parts in own.items():
        page.click(f"#tab-{mode}")
        for part in "#board", *parts, "#narration":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize("size", [(390, 844), (844, 390)], ids=str)
def test_a_phone_shows_all_of_a_long_message(page, address, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(address + "#v=1&mode=check")
    before = page.locator("#answer").bounding_box()
    page.fill("#answer", "1 1 2 2 3 3 3 3\n1 5 5 2 3 9 9 4\n6 5 X 7 7 7 9 4\n6 6 8 8 7 1 1 4\n" * 2)
    says(page, "The number 9")
    assert page.evaluate("story.scrollHeight - story.clientHeight") == 0
    assert page.locator("#answer").bounding_box() == before


def test_a_touch_on_the_board_applies_a_typed_size_and_paints_nothing(page, address):
    page.goto(address + "#v=1&mode=draw&cells=ooo,ooo,ooo")
    page.fill("#rows", "2")
    page.touchscreen.tap(*middle(page, 3, 0, 0))
    says(page, "Pieces: 2.")
    expect(page.locator("#rows")).not_to_be_focused()


@pytest.mark.parametrize(("mode", "text"), [("play", "1 of 21"), ("draw", "no tiling")])
def test_the_keyboard_finds_a_cursor_on_the_board(page, address, mode, text):
    pixels = "document.getElementById('board').toDataURL()"
    page.goto(f"{address}#v=1&mode={mode}&cells=oo,oX")
    says(page, "Pieces")
    before = page.evaluate(pixels)
    page.focus("#theme")
    page.keyboard.press("Tab")
    assert page.evaluate(pixels) != before
    page.keyboard.press(" ")
    says(page, text)


def test_a_button_that_has_done_its_work_keeps_the_focus(page, address):
    page.goto(address + "#v=1&mode=play")
    page.press("#finish", "Enter")
    says(page, "The solver has finished it")
    expect(page.locator("#finish")).to_be_disabled()
    expect(page.locator("#finish")).to_be_focused()


def test_copy_link(page, address):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address + "#v=1&step=7")
    page.keyboard.press("ArrowRight")
    page.click("#copy-link")
    expect(page.locator("#notice")).to_contain_text("only on this computer")
    assert "step=8" in page.evaluate("navigator.clipboard.readText()")


def test_a_question_waits_for_the_server_to_return(page):
    page.set_viewport_size({"width": 360, "height": 640})
    with exploring() as address:
        page.goto(address + "#v=1&mode=play&pieces=0.0.3")
    page.click("#hint")
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    expect(page.locator("#notice code")).to_contain_text("tromino explore --port")
    says(page, "1 of 21")
    with exploring("--port", urlsplit(address).port):
        says(page, "dashed piece")
    expect(page.locator("#notice")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "ERR_CONNECTION" not in error]


def test_the_notice_of_an_outage_ends_with_it_though_nothing_is_asked(page, address):
    page.route("**/api/*", lambda route: route.abort())
    page.goto(address + "#v=1&mode=play")
    page.click("#hint")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    page.mouse.click(*middle(page, 8, 1, 1))
    page.unroute("**/api/*")
    expect(page.locator("#notice")).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "ERR_FAILED" not in error]


def test_source_in_check_gets_the_command_that_debugs_it(page, address):
    page.goto(address + "#v=1&mode=check")
    page.fill("#answer", C + C_MAIN)
    expect(page.locator("#detail code")).to_have_text("tromino explore hw.c")


def test_a_silent_server_is_noticed(browser, address):
    with browser.new_page() as page:  # its own, because its clock stays false
        page.clock.install()
        page.route("**/api/*", lambda _route: None)
        page.goto(address + "#v=1&mode=play&lang=en")
        page.click("#hint")
        page.clock.fast_forward(9000)
        says(page, "Waiting for the server")


def test_without_its_scripts_the_page_says_why(page, address):
    page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(address)
    expect(page.locator("#unsupported")).to_contain_text("자바스크립트")
    expect(page.locator("main")).to_be_hidden()
