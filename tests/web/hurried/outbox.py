"""A phone at a table, on a network that comes and goes. It follows `save.js` and `outbox.js`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from werkzeug.datastructures import MultiDict

from tests.web.hurried.phone import Phone
from tests.web.hurried.screen import Screen

IDS = count()


class NoAnswer(Exception):
    pass


@dataclass(eq=False)
class Result:
    """`screen` is the pad as it was when Save was tapped."""

    screen: Screen
    url: str
    body: MultiDict
    waited: bool

    def __repr__(self):
        return f"<{self.body['id']}: {self.body['words']}>"


class OutboxPhone(Phone):
    """A pad is `ahead` from Save until the server answers. `own` are the ids that it follows."""

    def __init__(self, client, url, ledger):
        self.table_url, self.ledger, self.outbox, self.own = url, ledger, [], []
        self.online, self.loses_an_answer, self.ahead = True, False, False
        super().__init__(client, url)
        self.blank = client.get(f"{url}?blank").text

    def fetch(self, url, data=None, headers=None):
        if not self.online:
            raise NoAnswer
        screen = super().fetch(url, data, headers)
        if data is not None and "press" not in data:
            self.ledger.note(url, data, screen)
        if self.loses_an_answer:
            self.online = self.loses_an_answer = False
            raise NoAnswer
        return screen

    def send(self, url, data=None):
        super().send(url, data)
        self.ahead = False
        if data is None or data.get("press") != "check":
            self.own = []

    def entry(self):
        data = super().entry()
        data.setlist("after", list(dict.fromkeys(data.getlist("after") + self.own)))
        return data

    def tap(self, key, text="", *, twice=False, wait=True):
        with suppress(NoAnswer):
            if key.saves and "data-outbox" in self.screen.pad:
                self.save(twice)
            else:
                super().tap(key, text, twice=twice, wait=wait)
        if key.is_input and not self.online:
            self.screen.light(key, text)

    def load(self, url):
        with suppress(NoAnswer):
            super().load(url)

    def poll(self):
        with suppress(NoAnswer):
            super().poll()

    @property
    def keys(self):
        """Those that work without a network."""
        keys = (key for key in self.screen.keys if key.is_input)
        return [key for key in keys if not any("data-online" in node for node in key.node.above)]

    @property
    def is_ruled(self):
        return not self.taps and not self.ahead

    def save(self, twice):
        screen, pad = self.screen, self.screen.pad
        if self.is_ruled and "data-problem" in pad:
            return self.submit()  # The answer says what is wrong.
        if not self.is_ruled and (screen.empty_parts or not self.taps):
            return None
        body = self.entry()
        words = (self.is_ruled and pad.get("data-words")) or " · ".join(screen.lit())
        body["id"], body["words"] = f"result-{next(IDS)}", words[:500]
        self.outbox.append(result := Result(screen, screen.url, body, waited=bool(self.outbox)))
        self.ledger.saved[body["id"]] = result
        self.go_ahead()
        return self.flush(twice)

    def go_ahead(self):
        """A blank pad, for the table as this phone last saw it."""
        old, new = self.screen, Screen(self.blank, self.table_url)
        self.own = self.entry().getlist("after") + [result.body["id"] for result in self.outbox]
        lit = old.fields_of("pad")
        for key in new.shown:
            if key.is_input and any("data-keep" in node for node in key.node.above):
                if key.kind == "text":
                    key.node["value"] = lit.get(key.name, key.value)
                elif self.at_table:
                    key.node.check(key.value in lit.getlist(key.name))
        new.redraw()
        new.fields = new.fields_of("pad")
        for name in ("version", "revision"):
            new.fields[name] = lit.get(name, "0")
        for node in new.controls:
            if node.get("name") in ("version", "revision") and node.closest("form") is new.pad:
                node["value"] = new.fields[node["name"]]
        self.screen, self.taps, self.ahead = new, [], True

    def flush(self, twice=False):
        """Send the oldest until the server says that it has it."""
        while self.outbox:
            result = self.outbox[0]
            for _ in range(1 + twice):
                page = self.deliver(result)
            assert page.main.get("data-has") == result.body["id"], f"{result} blocks the outbox"
            self.own.append(self.outbox.pop(0).body["id"])
            if not self.outbox and self.at_table:
                self.catch_up(page)

    def deliver(self, result):
        body = result.body.copy()
        if result.waited:
            body["waited"] = "y"
        result.waited = True
        return self.fetch(result.url, body, {"Referee-Result": body["id"]})

    def catch_up(self, page):
        """The server's pad takes over, unless the entry on this one has missed something."""
        expected = int(self.screen.fields["version"]) + len(set(self.own))
        fits = page.fields["version"] == str(expected) and "data-hand" not in page.pad
        if not self.taps or (self.ahead and fits):
            offered = {node.get("name") for node in page.controls if node.get("type") != "hidden"}
            self.taps = [tap for tap in self.taps if re.match(r".([^:]*)", tap)[1] in offered]
            self.screen, self.own = page, []
        self.ahead = False

    def come_back(self):
        self.online = True
        with suppress(NoAnswer):
            self.flush()
            if self.taps:
                self.submit(press="check")
            elif self.ahead:
                self.send(self.table_url)
