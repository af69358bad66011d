"""The page, served by `tromino explore` and as the site that `make site` builds.

A frame is timed from the event to the end of painting and layout, over 100 frames with no GPU.
"""

import shutil
import statistics
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from benchmarks.measure import HERE, TROMINO, Row, at_most, best, under
from tests.learners import program

SITE = HERE.parent / "dist/site"
PROGRAMS = [("lecture", "corner"), ("lecture", "boundary"), ("bounds", None)]
PROGRAMS += [("c", None), ("c", "three"), ("cpp", None), ("cpp", "off the board")]
FRAME_MS = 16.7

_REDRAWS = """async (kind) => {
    const [board, scrubber] = ["board", "scrubber"].map((id) => document.getElementById(id));
    const box = board.getBoundingClientRect();
    const times = [];
    for (let i = 0; i < 100; i++) {
        await new Promise(requestAnimationFrame);
        const started = performance.now();
        if (kind === "drag") {
            const at = { clientX: box.x + 40 + 13 * (i % 40), clientY: box.y + 40 + 5 * i };
            board.dispatchEvent(new PointerEvent("pointerdown", { ...at, pointerId: 1 }));
        } else {
            scrubber.value = 4095 - 7 * i;
            scrubber.dispatchEvent(new Event("input"));
        }
        await null;
        board.getContext("2d").getImageData(0, 0, 1, 1);
        document.body.getBoundingClientRect();
        times.push(performance.now() - started);
    }
    return times;
}"""
_HINT = """() => new Promise((resolve) => {
    const [started, story] = [performance.now(), document.getElementById("narration")];
    const done = () => story.textContent.includes("dashed") && resolve(performance.now() - started);
    new MutationObserver(done).observe(story, { childList: true });
    document.getElementById("hint").click();
})"""
# Seconds from Run until the report shows with its replay and its fix, and until every case does.
_DEBUG = """() => new Promise((resolve) => {
    const [cases, stop] = ["case", "stop"].map((id) => document.getElementById(id));
    const started = performance.now();
    const times = [];
    const watcher = new MutationObserver(() => {
        const seconds = (performance.now() - started) / 1000;
        if (cases.length && !times.length) times.push(seconds);
        if (stop.ariaDisabled !== "true") return;
        watcher.disconnect();
        resolve([...times, seconds]);
    });
    document.getElementById("run-code").click();
    watcher.observe(cases, { childList: true });
    queueMicrotask(() => watcher.observe(stop, { attributes: true }));
})"""


def page(folder):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1440, "height": 900}, locale="en-US")
        yield from _served(tab)
        with _site() as address:
            yield _first_visit(tab, address)
            for style, bug in PROGRAMS:
                yield from _debugged(tab, program(style, bug), f"{style}, {bug or 'right'}", folder)


def _served(tab):
    words = [*TROMINO, "explore", "--no-browser"]
    server = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        address = server.stdout.readline().strip()
        for kind, unmoved in ("drag", "hole=3,5&order"), ("scrub", "step=4095"):
            tab.goto(address + "#v=1&lang=en&side=64")
            tab.wait_for_url(lambda url, unmoved=unmoved: unmoved in url)
            times = tab.evaluate(_REDRAWS, kind)
            tab.wait_for_url(lambda url, unmoved=unmoved: unmoved not in url)
            slow = statistics.quantiles(times, n=20)[-1]
            yield under(
                f"page at side 64, {kind}: median", statistics.median(times), FRAME_MS, "ms"
            )
            yield under("the same: 95th percentile", slow, FRAME_MS, "ms")
        tab.goto(address + "#v=1&mode=play&play-side=16&pieces=7.6.1")
        tab.wait_for_selector("#hint")
        yield under("the first hint on 16²", tab.evaluate(_HINT), 200, "ms")
    finally:
        server.terminate()


@contextmanager
def _site():
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_words):
            pass

    assert SITE.is_dir(), "run `make site` first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _first_visit(tab, address):
    started = time.perf_counter()
    tab.goto(address + "#v=1&step=0")
    tab.keyboard.press("ArrowRight")
    assert tab.text_content("#counter") == "1 / 255"
    usable, is_early = time.perf_counter() - started, tab.is_visible("#loading")
    _wait_for_python(tab)
    measured = f"{usable:.2g} s; Python at {time.perf_counter() - started:.2g} s"
    return Row("the site: Watch takes its first step", measured, "before Python", is_early)


def _wait_for_python(tab):
    tab.wait_for_selector("#loading", state="hidden", timeout=120_000)


def _debugged(tab, learner, name, folder):
    runs = []
    tab.click("#tab-debug")
    for _run in range(2):
        if not tab.is_visible("#code"):
            tab.click("#edit")
        tab.fill("#code", learner.source)
        runs.append(tab.evaluate(_DEBUG))
        assert tab.get_attribute("#story", "data-tone") == ("bad" if learner.line else "good")
        _wait_for_python(tab)  # the next worker, which would slow the command

    def command(*options):
        words = [*TROMINO, "debug", learner.write(folder), *options]
        assert subprocess.run(words, capture_output=True).returncode == bool(learner.line)

    most = 4 if learner.file.endswith(".py") else 3
    report, everything = map(min, zip(*runs, strict=True))
    plain, replay = best(command, partial(command, "-o", folder / "replay.html"), runs=2)
    yield at_most(f"the site's debug report against the command ({name})", report, plain, most)
    yield at_most("the same with every case traced, against `-o`", everything, replay, most)
