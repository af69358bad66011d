"""The page keeps each mode's work through links, reloads, other tabs and a full store."""

import json
import os
import shutil
from urllib.parse import urlsplit

import pytest
from browsing import bring_back, choose_file, earlier, follow, lay, links, says
from conftest import exploring
from playwright.sync_api import Error, expect

pytestmark = pytest.mark.long

PLAY = "#v=1&mode=play&play-side=8&play-hole=3,5"
WATCH = "#v=1&mode=watch&side=4&step=3"


def notice_of(page):
    return expect(page.locator("#notice"))


def test_a_game_survives_links_from_a_course_page(page, address):
    follow(page, address + PLAY)
    lay(page, 3)
    page.go_back()
    follow(page, address + WATCH)
    page.click("#tab-play")
    says(page, "3 of 21")
    notice_of(page).to_be_hidden()


def test_a_copied_link_holds_only_its_own_mode(page, address):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address + "#v=1&mode=draw&cells=oo,oX")
    page.goto(address + PLAY)
    lay(page, 2)
    page.click("#tab-watch")
    page.click("#copy-link")
    notice_of(page).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == (
        address + "#v=1&mode=watch&lang=en&side=16&hole=3,5&order=tr,tl,bl,br&step=255"
    )


def test_a_released_links_other_modes_displace_nothing(page, address):
    page.goto(address + PLAY)
    lay(page, 1)
    page.goto(address + WATCH + "&play-side=2&play-hole=0,0&pieces=0.0.0&cells=broken")
    expect(page.locator("#counter")).to_have_text("3 / 15")
    notice_of(page).to_be_hidden()
    page.click("#tab-play")
    says(page, "1 of 21")
    assert earlier(page, "play") == ["pieces: 1 of 1"]


def test_a_tab_that_the_last_release_left_open_keeps_its_game_and_drawing(page, address):
    page.goto(address + "static/style.css")
    page.evaluate("sessionStorage.setItem('tromino / address', 'position abc')")
    page.goto(address + PLAY + "&pieces=0.0.0&cells=oo,oX")
    page.goto(address + "#v=1&mode=play&play-side=4")
    says(page, "0 of 5")
    assert earlier(page, "play") == ["pieces: 1 of 21"]
    page.goto(address + "#v=1&mode=draw&cells=ooo,ooo")
    says(page, "Pieces: 2.")
    assert earlier(page, "draw") == ["cells: 3"]
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_back_takes_back_no_move(page, address):
    page.goto(address + PLAY)
    page.goto(address + WATCH)
    page.click("#tab-play")
    lay(page, 2)
    page.click("#tab-watch")
    page.go_back()
    says(page, "2 of 21")
    notice_of(page).to_be_hidden()


def test_a_late_file_leaves_a_drawing_that_has_changed(page, address):
    held = []
    page.goto(address + "#v=1&mode=draw")
    choose_file(page, "#draw-open", {"board.txt": b"##.\n#.."})
    links(page, "cells=XXo,Xoo")
    page.route("**/api/board*", lambda route: held.append((route, route.fetch())))
    page.click("#language")
    while not held:
        page.wait_for_timeout(20)
    page.click("#draw-invert")
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#story")).to_have_attribute("data-tone", "good")
    links(page, "cells=ooX,oXX")


def test_an_edit_survives_a_reload_while_the_server_is_stopped(page):
    with exploring() as address:
        page.goto(address + PLAY)
    page.evaluate("() => { history.replaceState = () => {} }")  # as within the address's delay
    lay(page, 1)
    with pytest.raises(Error):
        page.reload()
    page.wait_for_url("chrome-error://**")
    with exploring("--port", urlsplit(address).port):
        page.reload()
        says(page, "1 of 21")
        notice_of(page).to_be_hidden()
    page.errors[:] = [error for error in page.errors if "ERR_CONNECTION" not in error]


def test_a_move_survives_a_reload_that_began_before_the_address_changed(browser, address):
    with browser.new_page(locale="en-US") as page:
        # Chromium then loads the old address, and without its mark.
        page.add_init_script("if (window.name) history.replaceState(null, '', window.name)")
        page.goto(address + PLAY)
        page.evaluate("window.name = location.hash")
        lay(page, 1)
        links(page, "pieces=")
        page.reload()
        says(page, "1 of 21")


def test_a_link_that_first_met_an_error_page_still_opens(page, address):
    page.goto(address + PLAY)
    lay(page, 1)
    page.goto("about:blank")
    page.route(address, lambda route: route.abort(), times=1)
    with pytest.raises(Error):
        page.goto(address + "#v=1&mode=play&play-side=4")
    page.wait_for_url("chrome-error://**")
    page.reload()
    says(page, "0 of 5")


def test_what_a_link_displaces_comes_back_after_a_reload(page, address):
    page.goto(address + PLAY)
    lay(page, 2)
    page.goto(address + "#v=1&mode=play")
    says(page, "2 of 21")
    notice_of(page).to_be_hidden()
    page.goto(address + "#v=1&mode=play&play-side=4&pieces=0.0.3")
    notice_of(page).to_contain_text("Bring back")
    page.reload()
    says(page, "1 of 5")
    bring_back(page, "play", "2 of 21")
    says(page, "2 of 21")
    expect(page.locator("#play-back")).to_be_hidden()  # the link still has its own position


def test_undo_across_a_link_keeps_both_games(page, address):
    page.goto(address + PLAY)
    lay(page, 3)
    page.goto(address + "#v=1&mode=play&play-side=8&play-hole=7,7")
    says(page, "0 of 21")
    lay(page, 1)
    bring_back(page, "play", "3 of 21")
    page.click("#undo")
    page.reload()
    says(page, "1 of 21")
    assert earlier(page, "play") == ["pieces: 3 of 21"]


def test_another_board_or_file_keeps_the_game_and_the_drawing(page, address):
    page.goto(address + PLAY)
    lay(page, 1)
    page.click("#tab-draw")
    page.click("#draw-invert")
    choose_file(page, "#draw-open", {"board.txt": b"###\n###"})
    says(page, "Pieces: 2.")
    assert earlier(page, "draw") == ["cells: 66"]
    page.click("#draw-play")
    says(page, "0 of 2")
    assert earlier(page, "play") == ["pieces: 1 of 21"]


def test_a_cleared_game_comes_back_after_a_reload(page, address):
    page.goto(address + PLAY)
    lay(page, 2)
    page.click("#play-clear")
    page.reload()
    says(page, "0 of 21")
    assert earlier(page, "play") == ["pieces: 2 of 21"]


@pytest.mark.parametrize("change", ["#draw-clear", "#draw-fill", "#rows"])
def test_a_drawing_that_is_painted_over_or_cut_comes_back_after_a_reload(page, address, change):
    page.goto(address + "#v=1&mode=draw")
    page.click("#draw-invert")
    if change == "#rows":
        page.fill("#rows", "2")
        page.press("#rows", "Enter")
    else:
        page.click(change)
    page.reload()
    assert earlier(page, "draw") == ["cells: 66"]


def test_an_earlier_program_is_listed_by_its_first_own_line(page, site):
    page.route("**/python/*", lambda _route: None)
    page.goto(site + "#v=1&mode=debug")
    page.fill("#code", "#include <math.h>\n\nint mine;")
    page.click("#skeleton")
    assert earlier(page, "code") == ["int mine;"]


def test_two_tabs_each_keep_their_game_and_their_place(browser, address):
    with browser.new_context(locale="en-US") as context:
        one, other = context.new_page(), context.new_page()
        for page in one, other:
            page.goto(address + PLAY)
        for page, count, step in (one, 1, 5), (other, 2, 7):
            lay(page, count)
            page.goto(f"{address}#v=1&step={step}")
            links(page, "lang=")
        for page, count, step in (one, 1, 5), (other, 2, 7):
            page.reload()
            expect(page.locator("#counter")).to_have_text(f"{step} / 255")
            page.click("#tab-play")
            says(page, f"{count} of 21")
            assert earlier(page, "play") == [f"pieces: {3 - count} of 21"]


def test_clearing_a_game_in_a_new_tab_leaves_it_to_the_first(browser, address):
    with browser.new_context(locale="en-US") as context:
        one, other = context.new_page(), context.new_page()
        one.goto(address + PLAY)
        lay(one, 2)
        other.goto(address + "#v=1&mode=play")
        says(other, "2 of 21")
        other.click("#play-clear")
        expect(other.locator("#play-back")).to_be_visible()
        one.reload()
        says(one, "2 of 21")


def test_a_page_from_the_back_forward_cache_shows_the_newer_work(browser, address):
    with (
        browser.browser_type.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            ignore_default_args=["--disable-back-forward-cache"],
        ) as caching,
        caching.new_page(locale="en-US") as page,
    ):
        page.goto(address + PLAY)
        page.evaluate("window.isFirst = true")
        page.goto(address + "?again" + PLAY)
        lay(page, 2)
        page.evaluate("history.back()")
        page.wait_for_function("() => window.isFirst")
        says(page, "2 of 21")


def test_a_full_store_is_announced_until_something_is_deleted(page, address):
    page.goto(address + "#v=1&mode=check")
    page.fill("#answer", "old " * 100)
    page.click("#example")
    page.evaluate(
        """() => {
            for (let size = 2 ** 23, key = 0; size >= 1; key++)
                try { localStorage.setItem(key, "x".repeat(size)) } catch { size /= 2 }
        }"""
    )
    page.fill("#answer", "7 7\n7 X")
    notice_of(page).to_contain_text("does not keep your work")
    links(page, "answer=7")
    page.reload()
    says(page, "Valid")
    notice_of(page).to_contain_text("does not keep your work")
    page.click("#answer-back summary")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#answer-back button:has-text('old') + button")
    notice_of(page).to_be_hidden()


def test_a_forbidden_store_is_announced_and_the_address_stands_in(browser, address):
    with browser.new_page(locale="en-US") as page:
        page.add_init_script(
            """for (const name of ["localStorage", "sessionStorage"])
                Object.defineProperty(window, name, { get() { throw new Error("forbidden") } })"""
        )
        page.goto(address + PLAY)
        notice_of(page).to_be_hidden()
        lay(page, 2)
        notice_of(page).to_contain_text("does not keep your work")
        page.select_option("#play-side", "4")
        bring_back(page, "play", "2 of 21")
        links(page, "2.0")
        page.reload()
        says(page, "2 of 21")


def test_links_that_are_only_looked_at_do_not_fill_the_store(page, address):
    def stored_after(numbers):
        for number in numbers:
            page.goto(f"{address}#v=1&mode=check&answer={number}{'x' * 1000}")
            links(page, "lang=")
        return page.evaluate("JSON.stringify(localStorage).length")

    assert stored_after(range(10, 20)) + 1000 > stored_after(range(20, 30))


def test_version_1_stored_answers_keep_opening(page, address):
    """Users' tabs hold these. Never change it."""
    page.goto(address + "static/style.css")
    stored = {
        "answer": "7 7\n7 X",
        "answer-note": "1,1",
        "answer-earlier": json.dumps([{"text": "second", "note": "0,1", "time": 1}]),
        "answer-aside": "first",
    }
    for name, text in stored.items():
        page.evaluate(
            "([key, text]) => sessionStorage.setItem(key, text)", [f"tromino / {name}", text]
        )
    page.goto(address + "#v=1&mode=check")
    page.reload()
    says(page, "Valid")
    expect(page.locator("#answer-hole")).to_have_value("1,1")
    assert earlier(page, "answer") == ["second", "first"]
    bring_back(page, "answer", "second")
    expect(page.locator("#answer-hole")).to_have_value("0,1")
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_version_1_stored_work_keeps_opening(page, address):
    """Users' browsers hold this. Never change it."""
    page.goto(address + "static/style.css")
    games = [
        {"play-side": "4", "play-hole": "3,3", "pieces": "0.0.0"},
        {"play-cells": "oo,oX", "pieces": "0.0.3"},
    ]
    stored = [
        {"id": str(at), "value": game, "author": "reader", "time": 1}
        for at, game in enumerate(games)
    ]
    page.evaluate("text => localStorage.setItem('tromino / play-work', text)", json.dumps(stored))
    page.goto(address + "#v=1&mode=play")
    says(page, "1 of 5")
    bring_back(page, "play", "1 of 1")
    says(page, "Well done")
    page.errors[:] = [error for error in page.errors if "404" not in error]
