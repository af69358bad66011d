"""What the tests of the page share."""

import pytest
from playwright.sync_api import expect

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


# The page stores its position as it goes, so the stores are cleared after that.
_LEAVE_NOTHING = """() => {
    for (const event of ["pagehide", "visibilitychange"])
        addEventListener(event, () => [localStorage, sessionStorage].map((store) => store.clear()));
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


def bring_back(page, draft, start):
    page.click(f"#{draft}-back summary")
    page.click(f"#{draft}-back button:has-text({start!r})")


def choose_file(page, button, files):
    """`files` are bytes by name."""
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
