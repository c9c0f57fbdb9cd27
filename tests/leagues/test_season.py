"""A seeded organiser runs a season, and keeps plain sums to check the league against."""

import os
import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from string import ascii_uppercase

import pytest

from tests.leagues.club import League

STEPS = int(os.environ.get("REFEREE_STEPS", 100))
SEED = int(os.environ.get("REFEREE_SEED", 0))
STEPS_OF_A_SEASON = 100
PEOPLE = "Anke Bernd Claus Dora Emil Frieda Gerd Heike Ingo Jutta Kurt Lotte".split()
RULES = {"series": 400, "kitty_fee": "0.50"}
KITTY = Fraction(1, 2)
LOST_NULL = -46


class NotNow(Exception):
    """That step can't be taken at this point of the season."""


@dataclass
class Night:
    """A series is a list of tables. A table has its `key`, its `players` and its `deals`."""

    terms: tuple
    series: list = field(default_factory=list)
    fees: list = field(default_factory=list)
    is_open: bool = True
    keeps_terms: bool = False
    settled: dict | None = None


class Organiser:
    def __init__(self, api, seed):
        self.api, self.league, self.random = api, League(api), random.Random(seed)
        self.nights, self.sheets, self.merged = [], {}, {}
        self.terms, self.numbers = (0, (50, 30, 20)), count(1)
        # No two are alike, so that no sheet is a copy of another by chance.
        self.figures = self.random.sample(range(300, 3000), 1000)

    # The plain sums

    def who(self, name):
        return self.merged.get(name, name)

    def scores(self, night):
        """For each player at each table: the member, their total and their lost games."""
        for table in (table for series in night.series for table in series):
            for name in {name for scores, _ in table["deals"] for name in scores}:
                total = sum(scores.get(name, 0) for scores, _ in table["deals"])
                yield self.who(name), total, sum(name == loser for _, loser in table["deals"])

    def money(self, night):
        """What each member owes, and their prize."""
        (fee, shares), totals, owes = night.terms, Counter(), defaultdict(Fraction)
        for name, total, lost in self.scores(night):
            owes[name] += KITTY * lost + (0 if name in totals else fee)
            totals[name] += total
        for name, amount in night.fees:
            owes[self.who(name)] += amount
        order, shares = sorted(totals.values(), reverse=True), shares[: len(totals)]
        prizes = defaultdict(Fraction)
        for name, total in totals.items():
            own = sum(share for share, at in zip(shares, order, strict=False) if at == total)
            prizes[name] = Fraction(fee * len(totals) * own, sum(shares) * order.count(total))
        return {name: (owes[name], prizes[name]) for name in owes}

    def check(self):
        season = defaultdict(list)
        for number, night in enumerate(self.nights, start=1):
            for name, total, _ in self.scores(night):
                season[name].append(total)
            self.check_night(number, night)
        for sheet in self.sheets.values():
            for name, figures in sheet.items():
                season[self.who(name)] += figures
        ranked = self.league.ranked("name total tables")
        assert sorted(ranked) == sorted((name, sum(own), len(own)) for name, own in season.items())
        assert ranked == sorted(ranked, key=lambda rank: -rank[1])

    def check_night(self, number, night):
        money, totals = self.money(night), Counter()
        for name, total, _ in self.scores(night):
            totals[name] += total
        by = self.random.choice(["total", "average"])
        ranked = self.league.ranked("name total owes prize", evening=number, by=by)
        assert {name: total for name, total, *_ in ranked} == dict(totals)
        for name, _, owes, prize in ranked:
            assert Fraction(owes) == money[name][0]
            assert abs(Fraction(prize) - money[name][1]) < Fraction(1, 100)
        if night is self.nights[-1] or self.random.random() < 0.2:
            self.check_page(number, night, money)

    def check_page(self, number, night, money):
        text = self.league.page(f"?evening={number}").text
        taken, paid = (sum(each[column] for each in money.values()) for column in (0, 1))
        shown = re.findall(r"(?:Taken in|Paid out as prizes|Left for the club)([\d.]+)", text)
        assert list(map(Fraction, shown)) == ([taken, paid, taken - paid] if taken else [])
        if night.settled is not None and self.has_changed(night, money):
            assert "The money has changed" in text
            if self.random.random() < 0.5:
                assert "The money has changed" not in self.league.settle(number).text
                night.settled = money

    def has_changed(self, night, money):
        """By more than the cent that a shared prize may be rounded by."""
        differences = Counter()
        for sign, accounts in ((1, money), (-1, night.settled)):
            for name, account in accounts.items():
                for column, amount in enumerate(account):
                    differences[self.who(name), column] += sign * amount
        return any(abs(each) > Fraction(2, 100) for each in differences.values())

    # The steps

    @property
    def tonight(self):
        return next((night for night in self.nights[-1:] if night.is_open), None)

    def spelling(self, person):
        """Each slip is a new one."""
        return person if self.random.random() < 0.85 else f"{person}-{next(self.numbers)}"

    def absent(self, series):
        here = {name.split("-")[0] for table in series for name in self.on_sheet(table)}
        return [person for person in PEOPLE if person not in here]

    def on_sheet(self, table):
        return {*table["players"], *(name for scores, _ in table["deals"] for name in scores)}

    def any_table(self):
        series = self.random.choice(self.random.choice(self.nights[-3:]).series)
        return series, self.random.choice(series)

    def note_closed(self):
        if night := self.tonight:
            night.is_open, night.keeps_terms = False, True
            night.settled = self.money(night) if night.settled is None else night.settled

    def seat(self):
        new = not self.tonight or self.random.random() < 0.3
        if new:
            self.note_closed()
            self.nights.append(Night(self.terms))
        names = map(self.spelling, self.random.sample(PEOPLE, self.random.randint(3, 9)))
        tables = self.league.seat(names, new_evening=new, rules=RULES)["tables"]
        series = [{"key": t["key"], "players": t["players"], "deals": []} for t in tables]
        self.tonight.series.append(series)
        for table in series:
            self.deal(table)

    def entry(self, names):
        if len(names) == 3 and self.random.random() < 0.4:
            loser = self.random.choice(names)
            scores = dict.fromkeys(names, 0) | {loser: LOST_NULL}
            return {"declarer": loser, "game": "null", "outcome": "lost"}, (scores, loser)
        scores = {name: 10 * self.random.randint(1, 6) for name in names}
        return {"scores": scores}, (scores, None)

    def deal(self, table):
        sent, kept = self.entry(table["players"])
        self.api.deal(table, sent)
        table["deals"].append(kept)

    def play(self):
        if not self.tonight:
            raise NotNow
        self.deal(self.random.choice(self.tonight.series[-1]))

    def correct(self):
        _, table = self.any_table()
        index = self.random.randrange(len(table["deals"]))
        sent, table["deals"][index] = self.entry(list(table["deals"][index][0]))
        self.api.put(table, f"deals/{index + 1}", deal=sent)

    def arrive_late(self):
        series, table = self.any_table()
        if len(table["players"]) == 5 or not self.absent(series):
            raise NotNow
        table["players"].append(self.spelling(self.random.choice(self.absent(series))))
        self.api.put(table, "players", players=table["players"])
        self.deal(table)

    def stand_in(self):
        series, table = self.any_table()
        if not self.absent(series):
            raise NotNow
        old, new = self.random.choice(table["players"]), self.random.choice(self.absent(series))
        self.league.rename(table, old, new)
        renamed = {old: new}
        table["players"] = [renamed.get(name, name) for name in table["players"]]
        table["deals"] = [
            ({renamed.get(name, name): n for name, n in scores.items()}, renamed.get(loser, loser))
            for scores, loser in table["deals"]
        ]

    def merge(self):
        slips = [name for (name,) in self.league.ranked("name") if "-" in name]
        if not slips:
            raise NotNow
        wrong = self.random.choice(sorted(slips))
        self.merged[wrong] = wrong.split("-")[0]
        assert "now has a total" in self.league.merge(wrong, self.merged[wrong]).text

    def unmerge(self):
        if not self.merged:
            raise NotNow
        del self.merged[wrong := self.random.choice(sorted(self.merged))]
        self.league.page("/members").submit(unmerge=wrong)

    def add_fee(self):
        if not self.tonight:
            raise NotNow
        name = self.random.choice(sorted(name for name, *_ in self.scores(self.tonight)))
        self.league.page("/fees").submit(member=name, amount="0.20")
        self.tonight.fees.append((name, Fraction(1, 5)))

    def change_terms(self):
        shares = self.random.choice([(100,), (60, 40), (50, 30, 20), (40, 30, 15, 10, 5)])
        self.terms = self.random.randint(1, 9), shares
        self.league.set_rules(entry_fee=str(self.terms[0]), prizes=list(shares))
        if self.tonight and not self.tonight.keeps_terms:
            self.tonight.terms = self.terms

    def close_or_reopen(self):
        self.league.press("close" if self.tonight else "reopen")
        if self.tonight:
            self.note_closed()
        else:
            self.nights[-1].is_open = True

    def send_sheet(self):
        names = [*self.random.sample(PEOPLE, 3), f"Anke-{next(self.numbers)}"]
        sheet = {name: [self.figures.pop()] for name in names}
        self.keep(sheet)

    def send_sheet_again(self):
        if not self.sheets:
            raise NotNow
        old = self.random.choice(sorted(self.sheets))
        sheet = {name: [*own, self.figures.pop()] for name, own in self.sheets.pop(old).items()}
        assert self.send(sheet).json["error"]["field"] == "replace"
        self.keep(sheet, replace=old)
        assert self.send(sheet, replace=old).status_code == 200

    def keep(self, sheet, **query):
        response = self.send(sheet, **query)
        assert response.status_code == 201, response.text
        self.sheets[response.json["results"][-1]["id"]] = sheet

    def send(self, sheet, **query):
        """Random figures may look like years or a count, so it says that every line counts."""
        rows = [",".join(map(str, [name, *own])) for name, own in sheet.items()]
        columns = ascii_uppercase[1 : 1 + rows[0].count(",")]
        keep = [*range(1, len(rows) + 1), *columns]
        return self.league.send("\n".join(rows), keep=keep, **query)

    def step(self):
        steps = [self.seat, self.play, self.correct, self.arrive_late, self.stand_in, self.merge]
        steps += [self.unmerge, self.add_fee, self.change_terms, self.close_or_reopen]
        steps += [self.send_sheet, self.send_sheet_again]
        while True:
            with suppress(NotNow):
                return self.random.choice(steps)()


@pytest.mark.parametrize("season", range(max(1, STEPS // STEPS_OF_A_SEASON)))
def test_the_ranking_and_the_money_are_the_plain_sums_all_season(api, season):
    organiser = Organiser(api, SEED + season)
    organiser.seat()
    for _ in range(STEPS_OF_A_SEASON):
        organiser.step()
        organiser.check()
