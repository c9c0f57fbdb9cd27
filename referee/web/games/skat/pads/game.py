"""The first screen: the declarer, the game and how it ended."""

from typing import Any

from wtforms import BooleanField, StringField

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat.deals import Entry, active
from referee.games.skat.lists import Special
from referee.games.skat.pack import TRUMP_SUITS, trumps
from referee.games.skat.played import Played
from referee.games.skat.rules import Rules, bids
from referee.tables.table import Place
from referee.web.forms import Number, Ticks
from referee.web.games.skat.results import ahead
from referee.web.games.skat.words import positions
from referee.web.pads import Pad
from referee.web.shapes import shaped

PASSED = "passed"
LOWEST_BID = 18
TRUMP_SUIT = "T"
"""Stands for whichever suit is trumps, so that tapped trumps outlast a change of game."""


def tapped_trumps(keys: list[str], game: str) -> list[Card]:
    suit = TRUMP_SUITS.get(game, "")
    tapped = {suit + key[1:] if key.startswith(TRUMP_SUIT) else key for key in keys}
    return [card for card in trumps(game) if card in tapped]


def bid_keys(rules: Rules) -> tuple[int, ...]:
    return bids(rules)[:12]


def bid_field(bid: int, rules: Rules) -> str:
    return "bid" if bid in bid_keys(rules) else "higher_bid"


class GameScreen(Pad):
    """What is typed or tapped under More outranks the quick keys above it."""

    screens = ("auction", "count", "tricks", "ramsch", "dispute")
    suits = TRUMP_SUITS

    step = StringField(default="")
    declarer = StringField()
    played = StringField(name="game")
    matadors = Number()
    held = Ticks()
    skat = Ticks()
    hand = BooleanField()
    null_ouvert = BooleanField()
    revolution = BooleanField()
    outcome = StringField(default="won")
    schneider = BooleanField()
    schwarz = BooleanField()
    bid = Number(default=LOWEST_BID)
    higher_bid = Number()
    announced = StringField(default="")
    points = Number()
    tricks = Number()
    kontra = StringField(default="")
    spitze = StringField(default="")
    bock = Number()
    starts_bock = BooleanField()
    instead_of_ramsch = BooleanField()

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"skat/{self.step.data if self.step.data in self.screens else 'game'}.html"

    @property
    def names(self) -> tuple[str, ...]:
        """Without a table, the first player deals and so is rearhand."""
        if self.seated:
            return self.seated.names
        forehand, middlehand, rearhand = (name.capitalize() for name in positions())
        return rearhand, forehand, middlehand

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats of forehand, middlehand and rearhand."""
        return active(self.place.seats)

    @property
    def position_names(self) -> list[str]:
        return [self.names[seat] for seat in self.playing]

    @property
    def games(self) -> dict[str, int]:
        return {**self.rules.bases, "null": self.rules.null()}

    @property
    def bid_keys(self) -> tuple[int, ...]:
        return bid_keys(self.rules)

    @property
    def due(self) -> tuple[Special, int] | None:
        """The Bock or Ramsch round that this deal belongs to, and the deals left of it."""
        return next(iter(ahead(self.table)), None) if self.table and not self.number else None

    @property
    def has_more(self) -> bool:
        """Whether anything is entered under More."""
        numbers = (self.higher_bid, self.points, self.tricks, self.bock)
        keys = (self.announced, self.held, self.skat, self.kontra, self.spitze, self.starts_bock)
        return (
            any(field.text for field in numbers)
            or any(field.data for field in keys)
            or self.many_matadors
        )

    @property
    def many_matadors(self) -> bool:
        return abs(self.matadors.data or 0) > 4

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        values = {name: vars(entry)[name] for name in ("bock", "starts_bock", "instead_of_ramsch")}
        played = entry.played
        if not isinstance(played, Played) or entry.declarer is None:
            return values | {"declarer": PASSED}

        def keys(cards: tuple[Card, ...] | None) -> list[str]:
            held = [] if played.is_null else tapped_trumps(list(cards or ()), played.game)
            return [card if card[1] == "J" else TRUMP_SUIT + card[1] for card in held]

        outcome, bid = played.outcome or "won", played.bid or LOWEST_BID
        lacks_all = -len(trumps(played.game)) if played.held is not None else None
        return values | {
            "declarer": str(entry.declarer),
            "played": "null" if played.is_null else played.game,
            "matadors": None if keys(played.held) else played.matadors or lacks_all,
            "held": keys(played.held),
            "skat": keys(played.skat),
            "hand": played.hand,
            "null_ouvert": played.is_null and played.ouvert,
            "revolution": played.game == "revolution",
            "outcome": "lost" if outcome.startswith("lost") else "won",
            "schneider": outcome.endswith("schneider"),
            "schwarz": outcome.endswith("schwarz"),
            bid_field(bid, place.rules): bid,
            "announced": "ouvert" if played.ouvert and not played.is_null else played.announced,
            "points": played.points,
            "tricks": played.tricks,
            "kontra": "re" if played.re else "kontra" if played.kontra else "",
            "spitze": played.spitze,
        }

    def press(self, key: str, value: str) -> None:
        if key == "screen":
            self.step.data = value
        elif key == "lost":  # A Null below the bid is written as a lost game of another kind.
            self.played.data, self.outcome.data = value, "lost"

    def entry(self) -> Entry:
        return shaped(Entry, self.values())

    def values(self) -> dict[str, Any]:
        """The entry as JSON values. Each screen adds its own."""
        if self.declarer.data == PASSED:
            return self.list_values() | {"played": {"game": "passed"}}
        declarer, declared = self.declarer_seat(), self.declaration()
        in_ramsch = self.instead_of_ramsch.data or (self.due or ("",))[0] == "ramsch"
        grand_hand = declared["game"] == "grand" and (declared["hand"] or declared["ouvert"])
        return self.list_values() | {
            "declarer": declarer,
            "played": declared | self.holding() | self.ending(),
            "instead_of_ramsch": bool(in_ramsch and grand_hand and self.rules.schieberamsch),
        }

    def list_values(self) -> dict[str, Any]:
        return {"bock": self.bock.data, "starts_bock": self.starts_bock.data}

    def declarer_seat(self) -> int:
        if self.seated and not self.declarer.data:
            raise Refusal("no_declarer", "declarer")
        return self.seat(self.declarer.data or self.playing[0])

    def declaration(self) -> dict[str, Any]:
        if self.played.data not in self.games:
            raise Refusal("no_game", "game")
        null, announced = self.played.data == "null", self.announced.data or None
        return {
            "game": "revolution" if null and self.revolution.data else self.played.data,
            "hand": self.hand.data,
            "ouvert": announced == "ouvert" or (null and self.null_ouvert.data),
            "announced": None if announced == "ouvert" else announced,
            "bid": self.bid.data if self.higher_bid.data is None else self.higher_bid.data,
            "kontra": bool(self.kontra.data),
            "re": self.kontra.data == "re",
            "spitze": self.spitze.data or None,
        }

    def holding(self) -> dict[str, Any]:
        game = self.played.data or ""
        if game == "null":
            return {}
        if held := tapped_trumps(self.held.data + self.skat.data, game):
            return {"trumps": held, "skat": tapped_trumps(self.skat.data, game) or None}
        return {"matadors": self.matadors.data}

    def ending(self) -> dict[str, Any]:
        points, tricks = self.points.data, self.tricks.data
        if points is not None or tricks is not None:
            if tricks is None and self.schwarz.data:
                tricks = 10 if points and points > 60 else 0
            return {"points": points, "tricks": tricks}
        level = "schwarz" if self.schwarz.data else "schneider" if self.schneider.data else None
        if self.outcome.data == "lost":
            return {"outcome": f"lost_{level}" if level else "lost"}
        return {"outcome": level or self.outcome.data}
