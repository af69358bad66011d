"""A seeded random walk through the page, against a small model of the reader's work."""

import random
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

import pytest
from browsing import choose_file, follow, middle
from playwright.sync_api import expect

pytestmark = pytest.mark.long

STEPS = 60
MENUS = {"play": "#play-back", "draw": "#draw-back", "check": "#answer-back", "debug": "#code-back"}
SHARED_KEYS = {"v", "mode", "lang"}
BOXES = [(row, col) for row in (0, 4, 6) for col in (0, 2, 4, 6)]  # clear of every hole used here


@dataclass
class Work:
    """What one mode should show, by the keys of a link, and what its menu should list."""

    value: dict[str, str]
    is_own: bool = False
    displaced: list[dict[str, str]] = field(default_factory=list)

    @property
    def earlier(self):
        unique = [one for at, one in enumerate(self.displaced) if one not in self.displaced[:at]]
        return [one for one in unique if one != self.value]

    def edit(self, **changes):
        self.value, self.is_own = self.value | changes, True

    def replace(self, value):
        if value == self.value:
            return
        if self.is_own:
            self.displaced.insert(0, self.value)
        self.value, self.is_own = value, value in self.displaced
        if self.is_own:
            self.displaced.remove(value)


class Walk:
    def __init__(self, page, address, modes, seed):
        self.page, self.address = page, address
        self.random = random.Random(seed)
        self.count = 0
        self.last_cell = None
        self.works = {mode: Work({}) for mode in modes}
        self.watch = {}
        # The page's entries in the history, and the one that shows.
        self.entries, self.entry = 0, 0
        for mode in "watch", *modes:
            self.paste_link(mode)

    @property
    def mode(self):
        return self.page.get_attribute("html", "data-showing")

    def position_for(self, mode):
        self.count += 1
        pick = self.random.randrange
        if mode == "watch":
            return {"side": "8", "hole": "1,2", "order": "tl,tr,bl,br", "step": str(pick(60))}
        if mode == "play":
            return {"play-side": "8", "play-hole": f"{2 + pick(2)},{pick(8)}", "pieces": "0.0.0"}
        if mode == "draw":
            rows = ["".join(self.random.choices("oX", k=4)) for _ in range(3)]
            return {"cells": ",".join([*rows, "oooo"])}
        if mode == "check":
            return {"answer": f"answer {self.count}", "answer-hole": "1,1"}
        task = self.random.choice([{}, {"input": "{k}"}, {"assignment": f"zip{self.count}"}])
        return {"code": f"code {self.count}", **task}

    def link_to(self, mode):
        """Make a link, and tell the model that it is opened."""
        position = self.position_for(mode)
        if mode == "watch":
            self.watch = position
        else:
            self.works[mode].replace(position)
        return f"{self.address}#{urlencode({'v': 1, 'mode': mode, **position})}"

    def any_mode(self):
        return self.random.choice(["watch", *self.works])

    def paste_link(self, mode=None):
        mode = mode or self.any_mode()
        link = self.link_to(mode)
        self.page.goto(link)
        self.wait_until_taken()
        self.entry += 1
        self.entries = self.entry

    def link_from_another_page(self):
        follow(self.page, self.link_to(self.any_mode()))
        self.entries = self.entry = 1

    def link_with_no_position(self):
        follow(self.page, f"{self.address}#v=1&mode={self.any_mode()}")
        self.entries = self.entry = 1

    def wait_until_taken(self):
        self.page.wait_for_function("() => location.hash.includes('lang=')")

    def wait_for_events(self):
        self.page.evaluate("() => new Promise((resolve) => setTimeout(resolve))")

    def back(self):
        if self.entry > 1:
            self.page.go_back()
            self.wait_for_events()
            self.entry -= 1

    def forward(self):
        if self.entry < self.entries:
            self.page.go_forward()
            self.wait_for_events()
            self.entry += 1

    def leave_and_come_back(self):
        self.page.goto("about:blank")
        self.page.go_back()
        self.entries = self.entry

    def reload(self):
        self.page.reload()

    def change_language(self):
        self.page.click("#language")

    def choose(self, mode):
        self.page.dispatch_event(f"#tab-{mode}", "click")

    def click(self, side, *cell):
        if cell == self.last_cell:
            self.page.wait_for_timeout(450)  # or the page takes it for a double click
        self.last_cell = cell
        self.page.mouse.click(*middle(self.page, side, *cell))

    def edit(self, mode=None):
        mode = mode or self.random.choice(list(self.works))
        self.choose(mode)
        work = self.works[mode]
        self.count += 1
        if mode == "play":
            laid = work.value["pieces"].count(",") + 1
            row, col = BOXES[laid]
            self.click(8, row + 1, col + 1)
            work.edit(pieces=f"{work.value['pieces']},{row}.{col}.0")
        elif mode == "draw":
            row, col = divmod(self.count % 12, 4)
            self.click(4, row, col)
            marks = list(work.value["cells"])
            marks[5 * row + col] = "X" if marks[5 * row + col] == "o" else "o"
            work.edit(cells="".join(marks))
        else:
            key = "answer" if mode == "check" else "code"
            self.page.press(f"#{key}", "End")
            self.page.keyboard.press("x")
            work.edit(**{key: work.value[key] + "x"})

    def bring_back(self, mode=None, row=0):
        mode = mode or self.random.choice(list(self.works))
        if earlier := self.works[mode].earlier:
            self.choose(mode)
            self.page.locator(f"{MENUS[mode]} button").nth(2 * row).dispatch_event("click")
            self.works[mode].replace(earlier[row])

    def late_reply(self):
        """Ask for something that would change the work, and change the work before it comes."""
        mode, held = self.random.choice(["play", "draw"]), []
        self.choose(mode)
        pattern = "**/api/solve*" if mode == "play" else "**/api/board*"
        self.page.route(pattern, lambda route: held.append(route), times=1)
        if mode == "play":
            self.page.dispatch_event("#finish", "click")
        else:
            choose_file(self.page, "#draw-open", {"board.txt": b"###\n###"})
        while not held:
            self.page.wait_for_timeout(10)
        self.random.choice([self.edit, self.paste_link])(mode)
        held[0].fulfill(json={"status": "tiled", "pieces": [[2, 0, 0]], "cells": ["..."]})
        self.page.evaluate("() => fetch('api/ping', { method: 'POST', body: '{}' })")

    def shown(self, mode):
        self.choose(mode)
        link = dict(parse_qsl(self.page.evaluate("location.hash")[1:]))
        return {key: text for key, text in link.items() if key not in SHARED_KEYS}

    def check(self):
        mode_before = self.mode
        assert self.shown("watch") == self.watch
        for mode, work in self.works.items():
            assert self.shown(mode) == work.value
            expect(self.page.locator(f"{MENUS[mode]} button")).to_have_count(2 * len(work.earlier))
        self.choose(mode_before)

    def run(self, *more_steps):
        steps = [
            *[self.edit] * 5,
            *[self.paste_link, self.back, self.reload] * 2,
            *[self.link_from_another_page, self.link_with_no_position, self.leave_and_come_back],
            *[self.forward, self.change_language, self.bring_back, *more_steps],
        ]
        for step in self.random.choices(steps, k=STEPS):
            print(step.__name__)  # for the report of a failure
            step()
            # Looking writes the address, which would hide the faults of one that lags.
            if self.random.random() < 0.3:
                self.check()
        self.reload()
        self.check()
        for mode, work in self.works.items():
            for _ in work.earlier:
                self.bring_back(mode, row=len(work.earlier) - 1)
                assert self.shown(mode) == work.value


@pytest.mark.parametrize("seed", [1, 2])
def test_no_walk_through_the_served_page_loses_work(page, address, seed):
    walk = Walk(page, address, ["play", "draw", "check"], seed)
    walk.run(walk.late_reply, walk.late_reply)


def test_no_walk_through_the_site_parts_a_program_from_its_task(page, site):
    page.route("**/python/*", lambda _route: None)  # the walk runs no program
    Walk(page, site, ["debug", "check"], seed=3).run()
