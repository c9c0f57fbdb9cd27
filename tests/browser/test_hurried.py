"""The hurried player in Chromium, with double taps. A phone without a browser taps once, at a
table of its own, and after each tap the two must show the same. No key may move meanwhile."""

import os
import re
from contextlib import suppress
from math import dist
from random import Random
from time import time

import pytest
from playwright.sync_api import Error

from tests.web.hurried.games import GAMES
from tests.web.hurried.phone import Phone
from tests.web.hurried.player import Player
from tests.web.hurried.screen import Screen

STEPS = int(os.environ.get("REFEREE_STEPS", 180)) // 10
SEED = int(os.environ.get("REFEREE_SEED", 0))
LANGUAGES = ("de", "id", "en", "fa", "sv")
AIMS_ON_THE_PAD = ("an announcement", "folds", "the order")
CONTROLS = "main :is(input, button, a)"
AS_IT_STANDS = """main => {
  const copy = main.cloneNode(true);
  for (const input of copy.querySelectorAll("input")) {
    input.toggleAttribute("checked", input.checked);
    input.setAttribute("value", input.value);
  }
  return copy.outerHTML;
}"""
BRING_INTO_VIEW = """key => {
  for (let more = key; (more = more.parentNode.closest("details")); ) more.open = true;
  key.scrollIntoView({ block: "center" });
}"""
PLACES = """() => {
  const places = {};
  // Past the pad's end, the dock has left the screen's edge, and Save follows the ruling's height.
  const end = document.querySelector("#pad")?.getBoundingClientRect().bottom;
  const isPast = scrollY > 0 && end < innerHeight;
  for (const key of document.querySelectorAll("#pad :is(.paper :is(input, button), .dock .main)")) {
    const face = key.closest("label") ?? key;
    if (key.type === "hidden" || !face.checkVisibility({ visibilityProperty: true })) continue;
    if (isPast && key.closest(".dock")) continue;
    const { x, y } = face.getBoundingClientRect();
    const name = key.type === "text" ? key.name : `${key.name}:${key.value}`;
    (places[name] ??= []).push(key.closest(".dock") ? [x, y] : [x + scrollX, y + scrollY]);
  }
  return places;
}"""


def identity(key):
    """What a key is in any language and at any table."""
    target = re.sub(r"^/t/[^/?]+", "", key.node.get("href") or key.node.get("formaction", ""))
    return key.kind, key.name, "" if key.kind == "text" else key.value, target


def state(screen, language):
    entered = [(identity(k), k.value) for k in screen.shown if k.lit or k.kind == "text"]
    return screen.name, entered, screen.moves, screen.ruling if language == "en" else None


class MirroredPhone(Phone):
    """Whatever it is told to do, the `real` phone does too."""

    def __init__(self, client, url, real, language):
        super().__init__(client, url)
        self.real, self.language, self.rng = real, language, Random(SEED)
        self.devtools = real.page.context.new_cdp_session(real.page)

    def tap(self, key, text="", *, twice=False, wait=True):
        control, screen = self.find(key), self.screen.name
        places = self.real.page.evaluate(PLACES)
        super().tap(key, text, wait=wait)
        if key.kind == "text":
            control.fill(text)
        else:
            spot, at = self.real.aim(control.bounding_box()), time()
            self.click(spot, at)
            if wait and self.rng.random() < 0.7:
                if key.kind == "a" or not key.name or self.rng.random() < 0.7:
                    self.compare()  # The second tap lands on the next screen.
                self.click(spot, at + 0.2)
        if wait:
            self.compare()
            if key.is_input and self.screen.name == screen:
                self.check_places(places, key)

    def check_places(self, before, tapped):
        """Keys may come and go, but those that stay keep their places."""
        after = self.real.page.evaluate(PLACES)
        moved = {
            name: (before[name], after[name])
            for name in before.keys() & after.keys()
            if min(dist(old, new) for old in before[name] for new in after[name]) > 1
        }
        assert not moved, f"keys move at a tap on {tapped.label!r}"

    def reload(self):
        super().reload()
        self.real.page.reload()
        self.compare()

    def go_back(self):
        if self.screen.back:
            Phone.tap(self, self.screen.back)
            self.real.page.evaluate("history.back()")
            self.compare()

    def click(self, spot, at):
        """The tap carries its own time, so a busy machine can't stretch a double tap."""
        event = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1, "timestamp": at}
        for kind in ("mousePressed", "mouseReleased"):
            self.devtools.send("Input.dispatchMouseEvent", event | {"type": kind})

    def seen(self):
        self.real.page.wait_for_load_state()
        self.real.settle()
        return Screen(self.real.page.locator("main").evaluate(AS_IT_STANDS), "")

    def find(self, key):
        seen = self.seen()
        node = next(k.node for k in seen.keys if identity(k) == identity(key))
        index = next(i for i, control in enumerate(seen.controls) if control is node)
        control = self.real.page.locator(CONTROLS).nth(index)
        control.evaluate(BRING_INTO_VIEW)
        return control

    def compare(self):
        """A page load gives no sign that it is about to begin, so this looks more than once."""
        expected = state(self.screen, self.language)
        for _ in range(100):
            with suppress(Error):
                seen = self.seen()
                if state(seen, self.language) == expected:
                    return
            self.real.page.wait_for_timeout(50)
        assert state(seen, self.language) == expected


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_double_tap_is_one_tap_and_no_key_moves(app, new_phone, server, game):
    language = LANGUAGES[(GAMES.index(game) + SEED) % len(LANGUAGES)]
    phone = new_phone(locale=language)
    player = Player(app, game, game.aims[1], SEED)
    table = {"game": game.name, "players": player.names, "rules": player.rules}
    key = phone.page.request.post(f"{server.url}/api/v1/tables", data=table).json()["key"]
    phone.page.goto(f"/t/{key}")
    player.phones = [MirroredPhone(app.test_client(), player.url, phone, language)]
    on_the_pad = next(aim for aim in game.aims if aim.name in AIMS_ON_THE_PAD)
    for step in range(STEPS):
        player.aim = on_the_pad if step % 20 < 8 else game.aims[1]
        player.step()
