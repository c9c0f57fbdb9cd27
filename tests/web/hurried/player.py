"""The player taps whatever the page offers, and checks the page after every step."""

import json
import random
import re
from collections import Counter
from urllib.parse import urlencode

from tests.helpers import Api
from tests.web.hurried.games import BAD_NETWORK
from tests.web.hurried.ledger import Ledger
from tests.web.hurried.outbox import OutboxPhone
from tests.web.hurried.phone import Phone
from tests.web.hurried.screen import Screen
from tests.web.hurried.twin import Twin

NAMES = ("Ana", "Ben", "Cem", "Dora", "Eli")
STRAY_FIGURES = ("", "0", "1", "7", "61", "999")
OFF_THE_PAD = "Back|Drop the hand.*|Bring back.*"
ANSWERS = "Count it|Drop it|Change it|Instead of .*"
MOST_STEPS = 2000


def has_all(later, earlier):
    return all(later.get(name, [])[: len(moves)] == moves for name, moves in earlier.items())


class Player:
    """He works towards his `aim` at a new table, or on the check `page` of that name."""

    def __init__(self, app, game, aim, seed, page=None):
        self.rng = rng = random.Random(f"{game.name} {aim.name} {page} {seed}")
        self.api, self.game, self.aim, self.page = Api(app.test_client()), game, aim, page
        self.seed = seed
        self.rules = game.random_rules(rng) | aim.rules
        self.names = game.guests if page else NAMES[: max(rng.choice(game.players), aim.fewest)]
        self.table = self.api.table(game.name, self.names, rules=self.rules)
        self.url = f"/t/{self.table['key']}"
        self.start = f"/{game.name}/{page}?{urlencode({'rules': json.dumps(self.rules)})}"
        self.start = self.start if page else self.url
        self.ledger, self.ever_tapped = Ledger(self.api, game, self.table), set()
        if page:
            self.phones = [Phone(app.test_client(), self.start)]
        else:
            self.phones = [OutboxPhone(app.test_client(), self.url, self.ledger) for _ in range(2)]
        self.log, self.count, self.reopened, self.twin = [], Counter(), [], None
        self.is_late = False
        self.look_at_table()
        self.token = self.shared.fields["csrf_token"]

    @property
    def phone(self):
        return self.phones[0]

    def play(self, steps):
        """Take that many steps, and then as many as the aim needs."""
        while self.count["steps"] < steps or not self.has_reached_the_aim:
            assert self.count["steps"] < MOST_STEPS, f"no way on to {self.aim.name}"
            self.is_late = self.count["steps"] >= steps and self.aim is not BAD_NETWORK
            self.step()
        for phone in self.phones:
            if not phone.online:
                phone.come_back()
        self.ledger.check_all_have_arrived()
        return self.count + self.ledger.count

    @property
    def has_reached_the_aim(self):
        if self.aim is BAD_NETWORK:
            return self.ledger.count["held"]
        return self.page or self.count["aims"]

    def step(self):
        self.count["steps"] += 1
        try:
            if not self.phone.online:
                self.act_offline()
            elif len(self.phones) > 1 and self.rng.random() < self.trouble:
                self.lose_the_network()
            else:
                self.act()
            if not self.phone.online:
                return
            assert self.phone.screen.status in (200, 409, 422), self.phone.screen.main.text
            self.check_ways()
            self.check_what_save_would_store()
        except Exception as error:
            screen = self.phone.screen
            error.add_note(f"Seed {self.seed}: {self.names} play {self.rules}. The last steps:")
            error.add_note("\n".join(self.log[-25:]))
            error.add_note(f"Now: {screen.entry}\n{screen.alert or screen.ruling}")
            raise

    # What he does

    def act(self):
        roll, before = self.rng.random(), self.phone.screen
        if roll < 0.03 and len(self.phones) > 1:
            self.log.append("the other phone")
            self.phones.reverse()
        elif roll < 0.06:
            self.log.append("reload")
            self.phone.reload()
            if (self.page or self.phone.at_table) and self.is_current(before) and not before.alert:
                assert self.phone.screen.entry == before.entry, "a reload changes the entry"
        elif roll < 0.08:
            self.log.append("the phone's Back")
            self.phone.go_back()
            self.check_moves(before)
        else:
            self.tap(self.choose(before))
            if roll > 0.95 and (again := self.phone.screen.find(re.escape(self.tapped.label))):
                self.check_what_save_would_store()
                self.tap(again[0])
        if not self.is_current(self.phone.screen) and self.rng.random() < 0.5:
            self.log.append("a poll")
            self.phone.poll()

    @property
    def trouble(self):
        """A long hand would never be finished if it were cut short as often."""
        if self.is_late:
            return 0
        return self.aim.trouble * (self.aim.haste if self.phone.screen.moves else 1)

    def lose_the_network(self):
        """At once, or between his next tap and its answer."""
        phone = self.phone
        if self.rng.random() < 0.5:
            self.log.append("offline")
            phone.online = False
            return
        key = (self.ready and phone.screen.save) or self.choose(phone.screen)
        self.log.append("the next answer is lost")
        phone.loses_an_answer = True
        self.tap_unchecked(phone, key)
        phone.loses_an_answer = False

    def act_offline(self):
        roll, phone = self.rng.random(), self.phone
        self.count["offline"] += 1
        if roll < 0.14 or "data-outbox" not in phone.screen.pad:
            phone.loses_an_answer = self.rng.random() < 0.3
            self.log.append("online" + ", for one request" * phone.loses_an_answer)
            phone.come_back()
            phone.loses_an_answer = False
            self.look_at_table()
        elif roll < 0.18:
            self.log.append("the other phone")
            self.phones.reverse()
        elif roll < 0.27:
            self.save_meanwhile(self.phones[1])
        elif phone.screen.save and phone.keys:
            self.tap_unchecked(phone, self.choose_quickly(phone))
        elif phone.at_table and roll < 0.5:
            self.log.append("'Enter the result'")
            phone.go_ahead()

    def save_meanwhile(self, phone):
        self.log.append("meanwhile, on the other phone:")
        if phone.online:
            phone.load(self.url)
        for _ in range(8):
            if not (phone.screen.save and phone.keys):
                break
            self.tap_unchecked(phone, key := self.choose_quickly(phone))
            if key.saves:
                break
        self.log.append("and on the first again:")

    def choose_quickly(self, phone):
        """Mostly the next key of the shortest entry, and then Save."""
        screen = phone.screen
        if self.rng.random() < 0.15:
            return self.rng.choice([*phone.keys, screen.save])
        for part in screen.empty_parts:
            group = part.closest("fieldset") if part.tag in ("legend", "span") else part
            inputs = set(map(id, group.all("input")))
            return self.rng.choice([k for k in phone.keys if id(k.node) in inputs] or phone.keys)
        return screen.save

    def tap_unchecked(self, phone, key):
        """Only the ledger checks what comes of it."""
        text = self.figure_for(key) if key.kind == "text" else ""
        self.log.append(f"{phone.screen.name}: {key.label!r} {text}")
        self.ever_tapped.add(key.label)
        phone.tap(key, text)
        if not key.is_input:
            self.look_at_table()

    def choose(self, screen):
        rng = self.rng
        if not screen.name:
            return rng.choice(screen.find(OFF_THE_PAD))
        keys = [key for key in screen.keys if self.may_tap(key)]
        if (answers := screen.find(ANSWERS)) and rng.random() < 0.15:
            return rng.choice(answers)
        if "/held/" in self.phone.request[0] and screen.find("Undo") and rng.random() < 0.3:
            return screen.find("Undo")[0]
        if rng.random() < (self.aim.haste if screen.moves else 0.35):
            group = rng.choice(sorted({(key.kind, key.group) for key in keys}))
            return rng.choice([key for key in keys if (key.kind, key.group) == group])
        if screen.save and self.ready and rng.random() < (0.5 if self.is_aim(self.ready) else 0.1):
            return screen.save
        in_sight = [key for key in keys if key.is_input and not key.under_more]
        answered = {key.group for key in in_sight if key.lit}
        wishes = [
            [key for key in in_sight if key.kind != "text" and key.group not in answered],
            [key for key in in_sight if key.kind == "text" and not key.value],
            [key for key in keys if self.is_offer(key)],
        ]
        for pattern, weight in self.aim.keys.items():
            named = (key for key in keys if re.fullmatch(pattern, key.label))
            wishes += [[key for key in named if not key.lit]] * weight
        return rng.choice(rng.choice([wish for wish in wishes if wish] or [keys]))

    def is_offer(self, key):
        """Whether the ruling line offers it."""
        return any(node.get("id") == "ruling" for node in key.node.above)

    def may_tap(self, key):
        """He leaves names and rules alone, and stays at his table or on the check pages."""
        if key.kind == "a":
            here = f"/{self.game.name}/(?!rules)" if self.page else f"{self.url}($|/[dmw]|/held)"
            return re.match(rf"\?|{here}", key.node["href"])
        if key.kind == "text":
            return "inputmode" in key.node
        return "formaction" not in key.node or "form" in key.node

    def figure_for(self, key):
        likely = [v for pattern, v in self.game.figures.items() if re.search(pattern, key.label)]
        usual = likely and self.rng.random() < 0.85
        return str(self.rng.choice(likely[0] if usual else STRAY_FIGURES))

    def tap(self, key):
        rng, phone, before = self.rng, self.phone, self.phone.screen
        others = [k for k in before.keys if k.kind == "radio" and k.group == key.group and k != key]
        if key.kind == "radio" and others and rng.random() < 0.15:
            self.log.append(f"{(wrong := rng.choice(others)).label!r}, and at once")
            self.ever_tapped.add(wrong.label)
            phone.tap(wrong, wait=False)
        text, twice = self.figure_for(key) if key.kind == "text" else "", rng.random() < 0.15
        self.log.append(f"{before.name}: {key.label!r} {text}{' twice' * twice}")
        self.tapped = key
        self.ever_tapped.add(key.label)
        phone.tap(key, text, twice=twice)
        if key.is_input:
            self.check_lit(key, text, before)
        elif key.name == "press" and not key.lit and not phone.screen.alert:
            same = (phone.screen.entry, phone.screen.pad.text) == (before.entry, before.pad.text)
            assert not same, "a button does nothing, and the page doesn't say why"
        if key.saves and "/held/" not in before.url:
            self.check_saved(before)
        if not key.is_input:
            self.check_moves(before)

    # What he knows of the table

    def look_at_table(self):
        self.shared = Screen(self.api.client.get(self.url).text, self.url)
        if self.shared.fields["version"] != str(self.table["version"]):
            self.table, self.twin = self.api.get(self.table), None
        self.ready = None

    def is_current(self, screen):
        """Whether the screen was drawn from the table as it is now."""
        seen = ("version", "revision") if screen.url.startswith("/t/") else ()
        return all(screen.fields.get(name) == self.shared.fields.get(name) for name in seen)

    def is_aim(self, line):
        return self.aim.reached(line["deal"])

    def fresh_twin(self):
        if not self.twin or self.twin.used:
            self.twin = Twin(self.api, self.game, self.table)
        return self.twin

    # What he checks

    def check_lit(self, key, text, before):
        """A key that was just tapped is lit, or the page says why not."""
        screen = self.phone.screen
        same = [k for k in screen.shown if (k.name, k.label) == (key.name, key.label)]
        same.sort(key=lambda k: k.value != key.value)  # Each pot has a key for the same player.
        if same and not screen.alert:
            if key.kind == "text":
                assert same[0].value == text or not text, "a typed figure is gone"
            else:
                assert same[0].lit == (key.kind == "radio" or not key.lit), "a tap doesn't show"

    def check_what_save_would_store(self):
        screen, self.ready = self.phone.screen, None
        if self.page:
            like_a_table = screen.find("Clear") and screen.url.startswith(self.game.deal_page)
            if not like_a_table or not self.has_the_guests(screen):
                return
        elif not screen.save or not self.is_current(screen) or "/held/" in screen.url:
            return
        twin = self.fresh_twin()
        self.ready = line = twin.save(screen, self.token)
        if not line:
            assert self.page or not re.search(r"[+−]\d+$", screen.ruling), "Save refuses a ruling"
            return
        self.count["rulings"] += 1
        twin.check_agreement(screen, line)
        if answers := self.game.in_doubt(screen, line["deal"]):
            assert self.ever_tapped & set(answers), f"a default decides: {line['explanation']}"
        if line["deal"] not in self.reopened:
            self.reopened.append(line["deal"])
            twin.check_correction(line, self.rng)

    def has_the_guests(self, screen):
        """Whether a check page still has the players and the rules of the twin."""
        rules = json.loads(screen.fields.get("rules") or "{}")
        count = int(screen.fields.get("count") or len(self.names))
        return count == len(self.names) and rules == self.rules

    def check_saved(self, before):
        """Save stores one line, which is the one that was on the screen; or it says why not."""
        lines = (table := self.api.get(self.table))["deals"]
        earlier = [line["deal"] for line in self.table["deals"]]
        changed = [n for n in lines if [n["deal"]] != earlier[n["number"] - 1 : n["number"]]]
        if self.phone.screen.alert:
            assert not changed, "a refused Save has changed the sheet"
            return
        if len(table["held"]) > len(self.table["held"]):
            assert not changed, "a held result has changed the sheet"
            # A correction that would move the dealer waits for the hand in progress.
            waits = "/deals/" in before.url and "data-hand" in self.shared.pad
            waits = waits and "A hand is in progress" in table["held"][-1]["explanation"]
            assert waits or not self.is_current(before), "held, though its phone missed nothing"
            return
        assert len(changed) == 1 or (not changed and "/deals/" in before.url)
        for line in changed:
            self.count["saves"] += 1
            self.count["aims"] += self.is_aim(line)
            Twin(self.api, self.game, table).check_agreement(before, line)
            if line["number"] > len(earlier) and "buy_ins" not in line["deal"]:
                self.look_at_table()  # Saving a hand ends it.

    def check_moves(self, before):
        """Moves that are gone from the hand can be brought back."""
        phone = self.phone
        if self.page:
            same_page = before.url.partition("?")[0] == phone.screen.url.partition("?")[0]
            pressed = same_page and "press=" in phone.screen.url
            if pressed and not has_all(phone.screen.moves, before.moves):
                assert phone.screen.find("Redo"), "moves are lost for good"
            return
        screen, moves = phone.screen, self.shared.moves
        went_on = moves and screen.moves != moves and has_all(screen.moves, moves)
        went_on = went_on and screen.fields["version"] == str(self.table["version"])
        if went_on and phone.at_table and screen.status == 200 and self.rng.random() < 0.8:
            self.shared = screen  # To save time, he mostly trusts that a new move is stored.
            return
        self.look_at_table()
        if phone.at_table and self.is_current(screen) and not screen.alert:
            assert has_all(self.shared.moves, screen.moves), "a move is on one phone only"
        if not has_all(self.shared.moves, moves):
            self.bring_back(moves)

    def bring_back(self, moves):
        """The menu offers them. Now and then he takes the latest offer, and then the oldest."""
        menu = Screen(self.api.client.get(f"{self.url}/menu").text, "")
        offers = len(menu.find("Bring back.*"))
        if offers and self.rng.random() < 0.6:
            return
        for attempt in range(offers):
            self.log.append("brings the hand back")
            for _ in range(5):  # The menu may be some screens away.
                if not (screen := self.phone.screen).find("Bring back.*"):
                    self.phone.tap((screen.find("Menu") or screen.find("Back"))[0])
            self.phone.tap(self.phone.screen.find("Bring back.*")[-1 if attempt else 0])
            self.look_at_table()
            if has_all(self.shared.moves, moves):
                return
        raise AssertionError(f"moves are lost for good: {moves}")

    def check_ways(self):
        """Every screen has a way on and a way back."""
        screen = self.phone.screen
        assert screen.find("Back|Home"), "no way back"
        on = [key for key in screen.keys if key.node.closest("header") is None]
        assert any(not re.match("Back|Undo", key.label) for key in on), "no way on"
