"""Draws the docs' figures with tromino itself: `make figures`."""

import shutil
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

import tromino
from tromino import cli, saving
from tromino.drawing.scene import board_scene, so_far, tiling_scene
from tromino.model.window import Window
from tromino.web import server

FOLDER = Path(__file__).with_name("figures")
COMMANDS = {
    "classic.svg": "tile 8 --hole 1,2",
    "depth.svg": "tile 16 --hole 3,5 --colour depth",
    "steps.gif": "steps 8 --hole 1,2",
    "colouring.svg": "tile 5 --hole 0,1",
    "holes.svg": "holes 8 --counts",
}


def run(line, path):
    path.unlink(missing_ok=True)
    cli.run(["--lang", "en", *line.split(), "-o", str(path)])
    assert path.exists(), line


def induction():
    tiling = tromino.tile(8, (1, 2))
    whole, board = tiling_scene(tiling, Window.whole(tiling.shape)), tromino.Square(0, 0, 8)
    scenes = {
        "board": board_scene(tiling.board, 8),
        "first-piece": so_far(whole, 1, board),
        "first-quadrant": so_far(whole, 6, board.quadrant("tr")),
        "second-quadrant": so_far(whole, 11, board.quadrant("tl")),
    }
    for name, scene in scenes.items():
        saving.save_bytes(saving.picture(scene, "svg"), FOLDER / f"{name}.svg")


def screenshot():
    with server.listen(0) as listener, sync_playwright() as playwright:
        threading.Thread(target=server.serve, args=[listener], daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.address_of(listener) + "#v=1&lang=en&step=149")
        page.screenshot(path=FOLDER / "explorer.png")


for name, line in COMMANDS.items():
    run(line, FOLDER / name)
with tromino.use_language("en"):
    induction()
screenshot()
