"""The form for a Skat deal. All its screens share it, so nothing is lost between them."""

from dataclasses import asdict
from typing import Any

from wtforms import BooleanField, FieldList, StringField

from referee.games.cards import Card
from referee.games.refusal import Refusal, players_as
from referee.games.skat import auction, tricks
from referee.games.skat.deals import Entry, active
from referee.games.skat.incidents import REST_COUNTED
from referee.games.skat.lists import RoundKind
from referee.games.skat.played import PACK, TRUMP_SUITS, Played, card_points, trumps
from referee.games.skat.ramsch import Ramsch
from referee.games.skat.rules import Rules, bids
from referee.games.skat.tricks import PlayState
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.games.skat.disputes import Dispute, answers_for
from referee.web.games.skat.results import ahead
from referee.web.games.skat.words import positions
from referee.web.support.forms import ListField, NumberField
from referee.web.support.schemas import validate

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


class SkatForm(DealForm):
    """`step` names the screen. What is entered under More outranks the quick keys above it."""

    screens = ("auction", "count", "tricks", "ramsch", "dispute")
    suits = TRUMP_SUITS

    step = StringField(default="")
    declarer = StringField()
    played = StringField(name="game")
    matadors = NumberField()
    held = ListField()
    skat = ListField()
    hand = BooleanField()
    null_ouvert = BooleanField()
    revolution = BooleanField()
    outcome = StringField(default="won")
    schneider = BooleanField()
    schwarz = BooleanField()
    bid = NumberField(default=LOWEST_BID)
    higher_bid = NumberField()
    announced = StringField(default="")
    points = NumberField()
    tricks = NumberField()
    kontra = StringField(default="")
    spitze = StringField(default="")
    bock = NumberField()
    starts_bock = BooleanField()
    instead_of_ramsch = BooleanField()
    # The auction, the cards played and a pile that is counted
    calls = StringField(default="")
    jump = NumberField()
    plays = StringField(default="")
    pile = ListField()
    defenders = BooleanField()
    # A dispute
    answers = StringField(default="")
    granted = StringField(default="")
    # A Ramsch
    losers = ListField()
    lost_with = NumberField()
    jungfrau = BooleanField()
    durchmarsch = BooleanField()
    pushes = NumberField(default=0)
    all_points = FieldList(NumberField(), min_entries=3, max_entries=3)
    all_tricks = FieldList(NumberField(), min_entries=3, max_entries=3)
    last_trick = NumberField()

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        due = ahead(table)
        return {"step": "ramsch"} if due and due[0][0] == "ramsch" else {}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        data = {name: vars(entry)[name] for name in ("bock", "starts_bock", "instead_of_ramsch")}
        data["declarer"] = PASSED if entry.declarer is None else str(entry.declarer)
        data["calls"] = " ".join(map(str, entry.calls))
        data["granted"] = {True: "yes", False: "no", None: ""}[entry.granted]
        if isinstance(entry.played, Ramsch):
            return data | _ramsch_data(entry.played)
        if entry.declarer is not None:
            data |= _game_data(entry.played, context.rules)
            if bid := auction.run(entry.calls, context.rules).bid:
                data[bid_field(bid, context.rules)] = bid
        if entry.plays:
            data |= {"step": "tricks", "plays": " ".join(entry.plays)}
        if incident := entry.incident:
            data |= {"step": "dispute" if incident.redeal else "", "answers": answers_for(incident)}
        return data

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "screen":
                self.step.data = value
            case "lost":  # A Null below the bid is written as a lost game of another kind.
                self.played.data, self.outcome.data = value, "lost"
            case "call":
                self._call(value or self.jump.text)
            case "uncall":
                self.calls.data = (self.calls.data or "").rpartition(" ")[0]
            case "no_auction":
                self.calls.data = self.step.data = ""
            case "follow":
                self.play()
                self.step.data = "tricks"
            case "card":
                tricks.step(self.play(), value)
                self.plays.data = f"{self.plays.data} {value}".strip()
            case "unplay":
                self.plays.data = (self.plays.data or "").rpartition(" ")[0]
            case "revoked":  # The cards have answered the first two questions of a dispute.
                play = self.play()
                by_declarer = play.revoke and play.revoke.player == play.declarer
                self.answers.data = "revoke declarer" if by_declarer else "revoke defenders"
                self.matadors.data, self.step.data = play.matadors, "dispute"
            case "counted":
                self.step.data = ""
                if self.pile.data or self.defenders.data:
                    self.points.data = self.counted
            case "answer":
                self.answers.data = " ".join([*self.dispute.answered.values(), value])
            case "unanswer":
                self.answers.data = " ".join(list(self.dispute.answered.values())[:-1])
            case "no_dispute":
                self.answers.data = self.granted.data = self.step.data = ""
            case "grant":
                self.granted.data = value

    def entry(self) -> Entry:
        step = self.step.data
        values: dict[str, Any] = {"calls": _read_calls(self.calls.data or "")}
        incident = None if step in ("tricks", "ramsch") else self.dispute.incident
        if incident and incident.redeal:
            return validate(
                Entry, values | {"played": {"game": "passed"}, "incident": asdict(incident)}
            )
        values |= {
            "incident": incident and asdict(incident),
            "granted": {"yes": True, "no": False}.get(self.granted.data or ""),
            "bock": self.bock.data,
            "starts_bock": self.starts_bock.data,
        }
        if step == "ramsch":
            values["played"] = {"game": "ramsch", "pushes": self.pushes.data or 0} | self._ramsch()
        elif self.declarer.data == PASSED:
            values["played"] = {"game": "passed"}
        else:
            values |= self._declared()
        if step == "tricks":
            if not self.plays.data:
                raise Refusal("game_not_over", "plays", player=self.playing[0])
            values |= {"played": self.declaration(), "plays": self.plays.data.split()}
        return validate(Entry, values)

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "tricks":
            try:
                self.play()
            except Refusal:
                return "skat/game.html"
        return f"skat/{self.step.data if self.step.data in self.screens else 'game'}.html"

    @property
    def in_progress(self) -> bool:
        return self.step.data in ("auction", "tricks") or bool(self.calls.data or self.plays.data)

    @property
    def reusable(self) -> bool:
        """A Ramsch is entered by position, which moves with the dealer."""
        return self.step.data != "ramsch" and super().reusable

    # The game

    @property
    def names(self) -> tuple[str, ...]:
        """Without a table, the first player deals and so is rearhand."""
        if self.table_context:
            return self.table_context.names
        forehand, middlehand, rearhand = (name.capitalize() for name in positions())
        return rearhand, forehand, middlehand

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats of forehand, middlehand and rearhand."""
        return active(self.context.seats)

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
    def due(self) -> tuple[RoundKind, int] | None:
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

    def declarer_seat(self) -> int:
        if self.table_context and not self.declarer.data:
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

    def _declared(self) -> dict[str, Any]:
        declarer, declared = self.declarer_seat(), self.declaration()
        in_ramsch = self.instead_of_ramsch.data or (self.due or ("",))[0] == "ramsch"
        grand_hand = declared["game"] == "grand" and (declared["hand"] or declared["ouvert"])
        return {
            "declarer": declarer,
            "played": declared | self._holding() | self._ending(),
            "instead_of_ramsch": bool(in_ramsch and grand_hand and self.rules.schieberamsch),
        }

    def _holding(self) -> dict[str, Any]:
        game = self.played.data or ""
        if game == "null":
            return {}
        if held := tapped_trumps(self.held.data + self.skat.data, game):
            return {"trumps": held, "skat": tapped_trumps(self.skat.data, game) or None}
        return {"matadors": self.matadors.data}

    def _ending(self) -> dict[str, Any]:
        if self.incident_decides:
            return {}
        if self.step.data == "count":
            return {"points": self.counted}
        points, tricks = self.points.data, self.tricks.data
        if points is not None or tricks is not None:
            if tricks is None and self.schwarz.data:
                tricks = 10 if points and points > 60 else 0
            return {"points": points, "tricks": tricks}
        level = "schwarz" if self.schwarz.data else "schneider" if self.schneider.data else None
        if self.outcome.data == "lost":
            return {"outcome": f"lost_{level}" if level else "lost"}
        return {"outcome": level or self.outcome.data}

    # The auction

    @property
    def spoken(self) -> list[tuple[int | None, auction.Call]]:
        """Each call with its speaker, as far as the calls make sense."""
        state, spoken = auction.Auction(), []
        try:
            for call in _read_calls(self.calls.data or ""):
                speaker, state = state.to_speak, auction.step(state, call, self.rules)
                spoken.append((speaker, call))
        except Refusal:
            pass
        return spoken

    @property
    def auction(self) -> auction.Auction:
        return auction.run([call for _, call in self.spoken], self.rules)

    @property
    def next_bids(self) -> list[int]:
        standing = self.auction.bid or 0
        return [bid for bid in bids(self.rules) if bid > standing]

    def _call(self, text: str) -> None:
        if not text.strip():
            raise Refusal("no_jump", "jump")
        calls = (*(call for _, call in self.spoken), *_read_calls(text))
        with players_as(self.playing):
            state = auction.run(calls, self.rules)
        self.calls.data, self.jump.data = " ".join(map(str, calls)), None
        if not state.done:
            return
        self.step.data = "ramsch" if calls[-1] == "ramsch" else ""
        self.declarer.data = PASSED if state.declarer is None else str(self.playing[state.declarer])
        on_a_key = state.bid in self.bid_keys
        self.bid.data = state.bid if on_a_key else LOWEST_BID
        self.higher_bid.data = None if on_a_key else state.bid

    # Card by card, counting, and disputes

    def play(self) -> PlayState:
        declarer, played = self.declarer_seat(), validate(Played, self.declaration())
        if declarer not in self.playing:
            raise Refusal("sits_out", "declarer", player=declarer)
        plays = (self.plays.data or "").split()
        return tricks.replay(played, self.playing.index(declarer), plays, self.rules)

    @property
    def pile_points(self) -> int:
        return card_points(set(self.pile.data).intersection(PACK))

    @property
    def counted(self) -> int:
        """The declarer's card points."""
        return 120 - self.pile_points if self.defenders.data else self.pile_points

    @property
    def dispute(self) -> Dispute:
        return Dispute(self.answers.data or "")

    @property
    def incident_decides(self) -> bool:
        """Whether the ruling takes the place of how the cards fell."""
        null = self.played.data == "null"
        return bool(
            (incident := self.dispute.incident) and (null or incident.what not in REST_COUNTED)
        )

    # A Ramsch

    @property
    def in_full(self) -> bool:
        return any(field.text for field in (*self.all_points, *self.all_tricks))

    def _ramsch(self) -> dict[str, Any]:
        if self.in_full:
            return {
                "points": [points or 0 for points in self.all_points.data],
                "tricks": [tricks or 0 for tricks in self.all_tricks.data],
                "last_trick": self.last_trick.data,
            }
        losers = [position for position in range(3) if str(position) in self.losers.data]
        if not losers or (self.durchmarsch.data and len(losers) > 1):
            raise Refusal("no_ramsch_loser", "losers")
        if self.durchmarsch.data:
            took = [int(position in losers) for position in range(3)]
            return {"points": [120 * n for n in took], "tricks": [10 * n for n in took]}
        if self.lost_with.data is None:
            raise Refusal("no_ramsch_points", "points")
        return {"losers": losers, "points": self.lost_with.data, "jungfrau": self.jungfrau.data}


def _game_data(played: Played, rules: Rules) -> dict[str, Any]:
    def keys(cards: tuple[Card, ...] | None) -> list[str]:
        held = [] if played.is_null else tapped_trumps(list(cards or ()), played.game)
        return [card if card[1] == "J" else TRUMP_SUIT + card[1] for card in held]

    outcome, bid = played.outcome or "won", played.bid or LOWEST_BID
    lacks_all = -len(trumps(played.game)) if played.held is not None else None
    return {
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
        bid_field(bid, rules): bid,
        "announced": "ouvert" if played.ouvert and not played.is_null else played.announced,
        "points": played.points,
        "tricks": played.tricks,
        "kontra": "re" if played.re else "kontra" if played.kontra else "",
        "spitze": played.spitze,
    }


def _ramsch_data(ramsch: Ramsch) -> dict[str, Any]:
    return {
        "step": "ramsch",
        "losers": ramsch.losers,
        "lost_with" if isinstance(ramsch.points, int) else "all_points": ramsch.points,
        "jungfrau": ramsch.jungfrau,
        "pushes": ramsch.pushes,
        "all_tricks": ramsch.tricks,
        "last_trick": ramsch.last_trick,
    }


def _read_calls(text: str) -> tuple[auction.Call, ...]:
    calls = [int(call) if call.isdecimal() and len(call) < 9 else call for call in text.split()]
    return validate(tuple[auction.Call, ...], calls)
