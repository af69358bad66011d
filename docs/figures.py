"""Draws the docs' figures with tromino itself: `make figures`."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tromino import cli

FOLDER = Path(__file__).with_name("figures")
COMMANDS = {
    "classic.svg": "tile 8 --hole 1,2",
    "depth.svg": "tile 16 --hole 3,5 --colour depth",
    "steps.gif": "steps 8 --hole 1,2",
    "board.svg": "steps 8 --hole 1,2 --after 0 --axes",
    "first-piece.svg": "steps 8 --hole 1,2 --after 1",
    "first-quadrant.svg": "steps 8 --hole 1,2 --after 6",
    "second-quadrant.svg": "steps 8 --hole 1,2 --after 11",
    "colouring.svg": "tile 5 --hole 0,1",
    "holes.svg": "holes 8 --counts",
}


def run(line, path):
    path.unlink(missing_ok=True)
    cli.run(["--lang", "en", *line.split(), "-o", str(path)])
    assert path.exists(), line


def screenshot():
    command = [sys.executable, "-m", "tromino", "explore", "--no-browser"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(server.stdout.readline().strip() + "#v=1&lang=en&step=149")
            page.screenshot(path=FOLDER / "explorer.png")
    finally:
        server.terminate()


for name, line in COMMANDS.items():
    run(line, FOLDER / name)
screenshot()
