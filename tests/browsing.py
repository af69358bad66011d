"""What the tests of the page share."""

import base64
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tromino.web import assignments

SITE = Path(__file__).parent.parent / "dist/site"
SLOW = {"timeout": 120_000}  # Python may have to start first
WINDOW = {"width": 1000, "height": 700}
expect.set_options(timeout=20_000)  # for a busy machine


@pytest.fixture(scope="session")
def tab(browser):
    """One for all the tests, since a new one costs as much as a test."""
    tab = browser.new_page(viewport=WINDOW, locale="en-US", has_touch=True)
    tab.errors = []
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
    return tab


# A reply that comes at the last moment must not be stored after all.
_LEAVE_NOTHING = """() => {
    Storage.prototype.setItem = () => {};
    if (location.protocol === "about:") return;
    for (const store of [localStorage, sessionStorage]) store.clear();
}"""


@pytest.fixture
def page(tab):
    """A blank page, which must end without an error in its console."""
    tab.errors.clear()
    yield tab
    tab.evaluate(_LEAVE_NOTHING)
    tab.unroute_all(behavior="ignoreErrors")
    tab.goto("about:blank")
    tab.set_viewport_size(WINDOW)
    assert tab.errors == []


@contextmanager
def file_server(folder):
    """Yield its address, and the path and the status of each request."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code, *_size):
            asked.append((getattr(self, "path", ""), code))

        def log_message(self, *_words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


@pytest.fixture(scope="module")
def site():
    if not (SITE / "index.html").exists():
        end = pytest.fail if os.environ.get("TROMINO_REQUIRE_SITE") else pytest.skip
        end("the site is not built: run `make site` to test it")
    with file_server(SITE.parent) as (address, _asked):
        yield address + "site/"


@pytest.fixture
def visitor(site, browser):
    """A first visit, on which nothing outside the site's folder can be reached."""
    with browser.new_context(locale="en-US") as context:
        page, faults = context.new_page(), []
        context.route(
            lambda url: not url.startswith(site),
            lambda route: faults.append(route.request.url) or route.abort(),
        )
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield page
        # Firefox reports each request that the sandbox blocks, such as the worker's test of it.
        assert [fault for fault in faults if "default-src 'none'" not in fault] == []


def paste_code(page, code):
    if not page.is_visible("#code"):
        page.click("#edit")
    page.locator("#code").select_text()
    # As a paste: in Firefox, `fill` types key by key, and the editor would indent.
    page.evaluate("code => document.execCommand('insertText', false, code)", code)


def run_code(page, code):
    paste_code(page, code)
    page.click("#run-code")


def link_for(site, files):
    chosen = {name: base64.b64encode(data) for name, data in files.items()}
    packed = assignments.pack({"files": chosen})["packed"]
    return f"{site}#v=1&mode=debug&source=0&assignment={packed}"


_MIDDLE = """(side, row, col) => {
    const board = document.getElementById("board");
    const cell = Math.floor((board.width - 27 - 8) / side);
    return [27 + (col + 0.5) * cell, 27 + (row + 0.5) * cell];
}"""


def middle(page, side, row, col):
    """Of a cell, in the window, on a board with so many columns."""
    return page.evaluate(
        f"""(cell) => {{
            const [x, y] = ({_MIDDLE})(...cell);
            const box = document.getElementById("board").getBoundingClientRect();
            return [box.x + x, box.y + y];
        }}""",
        [side, row, col],
    )


def colour_at(page, side, row, col):
    """Near the corner of a cell, where no label is."""
    red, green, blue, _alpha = page.evaluate(
        f"""(cell) => {{
            const pen = document.getElementById("board").getContext("2d");
            return [...pen.getImageData(...({_MIDDLE})(...cell), 1, 1).data];
        }}""",
        [side, row - 0.3, col - 0.3],
    )
    return f"#{red:02X}{green:02X}{blue:02X}"


def says(page, text, **options):
    expect(page.locator("#story")).to_contain_text(text, **options)


def links(page, text):
    page.wait_for_function("text => location.hash.includes(text)", arg=text)


def follow(page, link):
    """Click a link on another page, such as a course's."""
    page.goto("about:blank")
    page.set_content(f'<a href="{link}">link</a>')
    page.click("a")
    expect(page.locator("#narration")).not_to_be_empty()


def lay(page, count):
    """Lay so many pieces along the top of Play's 8×8 board."""
    for piece in range(count):
        page.mouse.click(*middle(page, 8, 1, 2 * piece + 1))
    says(page, f"{count} of 21")


def earlier(page, menu):
    """List the end of each line in a Bring back menu."""
    lines = page.locator(f"#{menu}-back button").all_text_contents()[::2]
    return [line.split(" · ")[-1] for line in lines]


def bring_back(page, menu, start):
    page.click(f"#{menu}-back summary")
    page.click(f"#{menu}-back button:has-text({start!r})")


def choose_file(page, button, files):
    """`files` are bytes by name."""
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
