import os
import shutil
from functools import reduce
from math import dist
from time import monotonic, sleep, time

import pytest
from playwright.sync_api import Locator, expect

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first opens a page in a third of the time, since it draws no window around it."""


def chromium_path():
    path = os.environ.get("REFEREE_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), "")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no browser: install Chromium (apt install chromium), or set REFEREE_BROWSER")
    return path


class Phone:
    """A page that is used as a person would: by the names of its controls."""

    def __init__(self, page):
        self.page, self.errors, self.last_tap = page, [], (0, 0, 0)
        self.turn = []
        page.set_default_timeout(10_000)
        page.on("pageerror", self.errors.append)
        page.on("console", lambda log: "Security Policy" in log.text and self.errors.append(log))

    def control(self, name):
        roles = ("radio", "checkbox", "button", "link")
        controls = [self.page.get_by_role(role, name=name, exact=True) for role in roles]
        return reduce(Locator.or_, controls, self.page.locator("summary", has_text=name)).first

    def tap(self, *names):
        for name in names:
            self.click(self.control(name))
            self.settle()

    def click(self, control):
        control.scroll_into_view_if_needed()
        self.aim(control.bounding_box())
        control.click()
        self.last_tap = (monotonic(), *self.last_tap[1:])

    def aim(self, box):
        """Wait if need be, so that this tap and the last are no double tap."""
        at, *last = self.last_tap
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        turns = self.page.locator("[data-turn]")
        before, self.turn = self.turn, turns.evaluate_all("all => all.map(e => e.dataset.turn)")
        if dist(spot, last) < 30:
            guard = 0.75 if before and before != self.turn else 0.4
            sleep(max(0, at + guard - monotonic()))
        self.last_tap = (monotonic(), *spot)
        return spot

    def tap_in_view(self, *names):
        """Tap controls that must be large, on the first screen, and under nothing else."""
        for name in names:
            box = self.control(name).bounding_box()
            assert self.page.evaluate("scrollY") == 0
            assert box["y"] + box["height"] <= self.page.viewport_size["height"], name
            assert min(box["width"], box["height"]) >= 44, name
            with self.page.expect_response(lambda response: True):
                self.page.mouse.click(*self.aim(box))
            self.settle()

    def double_tap(self, name, seconds):
        """Each tap carries its own time, so that a busy machine can't stretch the gap."""
        self.control(name).scroll_into_view_if_needed()
        sleep(0.75)
        (x, y), at = self.aim(self.control(name).bounding_box()), time()
        devtools = self.page.context.new_cdp_session(self.page)
        for timestamp in (at, at + seconds):
            sleep(max(0, timestamp - time()))
            tap = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": timestamp}
            for kind in ("mousePressed", "mouseReleased"):
                devtools.send("Input.dispatchMouseEvent", tap | {"type": kind})
        self.settle()

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def type(self, label, text):
        self.page.get_by_label(label).first.fill(str(text))
        self.settle()

    def sees(self, *texts, within="main"):
        for text in texts:
            expect(self.page.locator(within).first).to_contain_text(text, use_inner_text=True)

    def go_home(self):
        self.page.goto("/")

    def start_table(self, game, *names, choose=()):
        self.go_home()
        self.page.get_by_role("region", name=game, exact=True).get_by_text("Start a table").click()
        for number, name in enumerate(names, start=1):
            self.type(f"Player {number}", name)
        self.tap(*choose, "Start the table")

    def has_totals(self, *totals):
        figures = self.page.get_by_role("list", name="Standings").locator("b")
        expect(figures).to_have_text([str(total).replace("-", "−") for total in totals])
