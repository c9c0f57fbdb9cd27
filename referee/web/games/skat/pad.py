"""The pad for one Skat game."""

from typing import Any

from wtforms import BooleanField, StringField

from referee.games.refusal import Refusal
from referee.games.skat.game import Entry, active
from referee.games.skat.pack import TRUMP_SUITS, count_matadors, trumps
from referee.games.skat.values import BASE_VALUES, BIDS, NULL_VALUES
from referee.web.forms import Number, Ticks
from referee.web.pads import Pad
from referee.web.shapes import shaped

PASSED = "passed"
TRUMP_SUIT = "T"
"""Stands for whichever suit is trumps, so that tapped trumps outlast a change of game."""


class SkatPad(Pad):
    """What is typed or tapped under More outranks the quick keys above it."""

    template = "skat/pad.html"
    base_values = BASE_VALUES | {"null": NULL_VALUES[False, False]}
    suits = TRUMP_SUITS
    bid_keys = BIDS[:12]

    declarer = StringField()
    played = StringField(name="game")
    matadors = Number()
    held = Ticks()
    hand = BooleanField()
    null_ouvert = BooleanField()
    outcome = StringField(default="won")
    schneider = BooleanField()
    schwarz = BooleanField()
    bid = Number(default=BIDS[0])
    higher_bid = Number()
    announced = StringField(default="")
    points = Number()
    tricks = Number()

    @classmethod
    def filled(cls, entry: Entry) -> dict[str, Any]:
        outcome, bid = entry.outcome or "won", entry.bid or BIDS[0]
        null = entry.game == "null"
        return {
            "declarer": PASSED if entry.declarer is None else str(entry.declarer),
            "played": entry.game,
            "matadors": count_matadors(entry.game, entry.cards) if entry.cards else entry.matadors,
            "hand": entry.hand,
            "null_ouvert": null and entry.ouvert,
            "outcome": "lost" if outcome.startswith("lost") else "won",
            "schneider": outcome.endswith("schneider"),
            "schwarz": outcome.endswith("schwarz"),
            "bid" if bid in cls.bid_keys else "higher_bid": bid,
            "announced": "ouvert" if entry.ouvert and not null else entry.announced or "",
            "points": entry.points,
            "tricks": entry.tricks,
        }

    @property
    def playing(self) -> list[int]:
        return sorted(active(self.place.seats))

    @property
    def has_more(self) -> bool:
        """Whether anything is entered under More."""
        rare = (self.higher_bid.text, self.announced.data, self.points.text, self.tricks.text)
        return any(rare) or bool(self.held.data) or self.many_matadors or self.bid.data != BIDS[0]

    @property
    def many_matadors(self) -> bool:
        return abs(self.matadors.data or 0) > 4

    def press(self, key: str, value: str) -> None:
        if key == "lost":  # A Null below the bid is written as a lost game of another kind.
            self.played.data, self.outcome.data = value, "lost"

    def entry(self) -> Entry:
        if self.declarer.data == PASSED:
            return Entry("passed")
        if self.seated and not self.declarer.data:
            raise Refusal("no_declarer", "declarer")
        if self.played.data not in self.base_values:
            raise Refusal("no_game", "game")
        null, announced = self.played.data == "null", self.announced.data
        values = {
            "declarer": self.seat(self.declarer.data or 0),
            "game": self.played.data,
            "matadors": None if null else self._matadors(self.played.data),
            "hand": self.hand.data,
            "ouvert": announced == "ouvert" or (null and self.null_ouvert.data),
            "announced": None if announced in ("", "ouvert") else announced,
            "bid": self.bid.data if self.higher_bid.data is None else self.higher_bid.data,
        }
        return shaped(Entry, values | self._ending())

    def _matadors(self, game: str) -> int | None:
        tapped = {
            card.replace(TRUMP_SUIT, TRUMP_SUITS.get(game, "-"), 1) for card in self.held.data
        }
        held = tapped.intersection(trumps(game))
        return count_matadors(game, held) if held else self.matadors.data

    def _ending(self) -> dict[str, Any]:
        points, tricks = self.points.data, self.tricks.data
        if points is not None or tricks is not None:
            if tricks is None and self.schwarz.data:
                tricks = 10 if points and points > 60 else 0
            return {"points": points, "tricks": tricks}
        level = "schwarz" if self.schwarz.data else "schneider" if self.schneider.data else None
        if self.outcome.data == "lost":
            return {"outcome": f"lost_{level}" if level else "lost"}
        return {"outcome": level or self.outcome.data}
