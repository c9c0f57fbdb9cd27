"""Where each saved result has to be. After every change, the table must agree."""

import re
from collections import Counter
from typing import NamedTuple


class Change(NamedTuple):
    """What Undo and Redo go between. `settled` is the version of the held result that it ended."""

    before: list
    after: list
    settled: int | None = None


def lines(table):
    return [(line["deal"], line.get("struck", False)) for line in table["deals"]]


class Ledger:
    def __init__(self, api, game, table):
        self.api, self.game, self.table = api, game, table
        self.saved, self.arrived, self.count = {}, set(), Counter()
        self.ever_held, self.held = {}, set()  # By the version that held them.
        self.done, self.undone = [], []

    def note(self, url, data, answer):
        """A request has reached the server, whether or not its answer will reach the phone."""
        old, new = self.table, self.api.send("GET", f"tables/{self.table['key']}").json
        self.table, result = new, self.saved.get(data.get("id"))
        change = Change(lines(old), lines(new))
        if result in self.arrived:
            assert new == old, f"{result} is doubled"
            self.count["sent again"] += 1
        elif result:
            self.arrive(result, change, new["version"] - old["version"], answer)
        elif new["version"] == old["version"]:
            assert change.after == change.before
        elif found := re.search(r"/held/(\d+)/?([a-z-]*)/?(\d*)", url):
            self.settle(change._replace(settled=int(found[1])), found[2] or "change", found[3])
        elif url.endswith(("/undo", "/redo")):
            self.take_back(url[-4:])
        else:
            assert "/deals/" in url, "a Save that the pad refused has changed the sheet"
            self.replace(change, url)
        assert len(new["held"]) == len(self.held), "a held result is lost or doubled"

    def arrive(self, result, change, events, answer):
        assert events == 1, f"{result} is neither counted nor held: {answer.alert}"
        self.arrived.add(result)
        if len(self.table["held"]) > len(self.held):
            assert change.after == change.before, f"{result} is both counted and held"
            self.ever_held[self.table["version"]] = result
            self.held.add(self.table["version"])
            self.count["held"] += 1
        else:
            self.check_line(result, self.enter(change, result.url))
            self.count["counted"] += 1

    def settle(self, change, how, number):
        assert change.settled in self.held, "a held result is settled twice"
        self.held.remove(change.settled)
        self.count[how] += 1
        result = self.ever_held[change.settled]
        if how == "drop":
            assert change.after == change.before
            self.record(change)
            return
        line = self.enter(change, f"/deals/{number}" if number else result.url)
        if how == "count":
            self.check_line(result, line)

    def enter(self, change, url):
        """It is one new line, or the line that it corrects, unless Undo has taken that away."""
        if "/deals/" in url and len(change.after) == len(change.before):
            return self.replace(change, url)
        assert change.after[:-1] == change.before != change.after, "not exactly one new line"
        self.record(change)
        return self.table["deals"][-1]

    def replace(self, change, url):
        at = int(re.search(r"/deals/(\d+)", url)[1]) - 1
        others = [each[:at] + each[at + 1 :] for each in (change.before, change.after)]
        assert others[0] == others[1], "another line has changed"
        self.record(change)
        return self.table["deals"][at]

    def record(self, change):
        self.done.append(change)
        self.undone.clear()

    def take_back(self, how):
        source, target = (self.done, self.undone) if how == "undo" else (self.undone, self.done)
        target.append(change := source.pop())
        assert lines(self.table) == (change.before if how == "undo" else change.after)
        if change.settled:
            self.held ^= {change.settled}
            self.count[f"{how} of an answer"] += 1

    def check_line(self, result, line):
        if result.screen.name != "write_in.html":
            self.game.gist(result.screen, line)

    def check_all_have_arrived(self):
        lost = [result for result in self.saved.values() if result not in self.arrived]
        assert not lost, f"{lost} never arrived"
