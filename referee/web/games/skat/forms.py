"""The form for a Skat deal. All its screens share it, so nothing is lost between them."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from wtforms import BooleanField, FieldList, StringField

from referee.games.base import Judged
from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat.deals import Entry, active, needs_judgement
from referee.games.skat.game import Draft
from referee.games.skat.incidents import REST_COUNTED
from referee.games.skat.lists import RoundKind
from referee.games.skat.played import (
    PACK,
    TRUMP_SUITS,
    Outcome,
    Played,
    card_points,
    count_matadors,
    count_pile,
    may_be_schwarz,
    outcome_of,
)
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.games.skat import buttons, data, ramsch, released, taps
from referee.web.games.skat.data import GRANTED, LOWEST_BID, PASSED, UNSAID, Data
from referee.web.games.skat.moves import Moves
from referee.web.games.skat.results import ahead
from referee.web.games.skat.words import matadors, positions
from referee.web.support.forms import ListField, NumberField
from referee.web.support.schemas import validate


class SkatForm(DealForm):
    """`step` names the screen. The keys alone give the score, except on the screen of the tricks.

    The calls and the cards are saved with the deal as long as the keys agree with them.
    """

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
    not_schwarz = BooleanField()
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
    sure_trick = StringField(default="")
    # A Ramsch
    losers = ListField()
    lost_with = NumberField()
    jungfrau = BooleanField()
    durchmarsch = BooleanField()
    pushes = NumberField(default=0)
    all_points = FieldList(NumberField(), min_entries=3, max_entries=3)
    all_tricks = FieldList(NumberField(), min_entries=3, max_entries=3)
    last_trick = NumberField()

    def __init__(self, *args: Any, formdata: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, formdata=formdata, **kwargs)  # type: ignore[misc]
        if formdata and "tap" in formdata:
            taps.clear_unused(self)
        if self.higher_bid.text and self.bid.data == LOWEST_BID:
            self.bid.data = None  # Without the script, no tap can put its key out.

    @classmethod
    def initial_data(cls, table: Table) -> Data:
        due = ahead(table)
        return {"step": "ramsch"} if due and due[0][0] == "ramsch" else {}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> Data:
        return data.from_entry(entry, context)

    @classmethod
    def data_from_draft(cls, draft: Draft, table: Table) -> Data:
        return data.from_draft(draft, table.rules)

    def upgrade(self) -> None:
        released.upgrade(self)

    def on_tap(self, name: str, value: str) -> None:
        if name == "held" and value not in self.held.data:
            self.fill(skat=[jack for jack in self.skat.data if jack != value])
        taps.follow(self, "played" if name == self.played.name else name)
        ramsch.follow(self, name.partition("-")[0])

    def on_button(self, key: str, value: str) -> None:
        buttons.press(self, key, value)

    def fill(self, **values: Any) -> None:
        for name, value in values.items():
            self[name].process(None, value)

    def clear(self, *names: str) -> None:
        for field in (self[name] for name in names):
            for part in field if isinstance(field, FieldList) else [field]:
                part.process(None)

    def is_set(self, name: str) -> bool:
        field = self[name]
        return bool(field.text if isinstance(field, NumberField) else field.data)

    # What is saved

    def entry(self) -> Entry:
        entry = self._entry()
        if needs_judgement(entry, self.context.seats, self.rules):
            entry = replace(entry, granted=GRANTED.get(self.granted.data or ""))
        return data.with_what_was_saved(entry, self.saved, self.context) if self.saved else entry

    def _entry(self) -> Entry:
        screen, moves = self.screen, self.moves
        incident = None if screen in ("tricks", "ramsch") else moves.dispute.incident
        if incident and incident.redeal:
            return Entry(Played("passed"), calls=moves.calls, incident=incident)
        values: Data = {"bock": self.bock.data, "starts_bock": self.starts_bock.data}
        if screen == "ramsch":
            values["played"] = asdict(ramsch.read(self))
        elif self.declarer.data != PASSED:
            values |= self._declared()
        elif self.played.data or self.matadors.data or incident:
            raise Refusal("passed_has_no_game", "declarer")
        else:
            values["played"] = {"game": "passed"}
        return validate(Entry, values | {"calls": moves.calls if moves.calls_agree else ()})

    def _declared(self) -> Data:
        moves, in_ramsch = self.moves, self.ramsch_due and self.rules.schieberamsch
        values = {
            "declarer": self.declarer_seat(),
            "played": self.declaration(),
            "instead_of_ramsch": self.instead_of_ramsch.data or (in_ramsch and self.is_grand_hand),
        }
        if self.screen == "tricks" and not moves.plays:
            raise Refusal("game_not_over", "plays", player=self.playing[0])
        if self.screen == "tricks" or moves.plays_agree:
            return values | {"plays": moves.plays}
        if (dispute := moves.dispute).answered and not dispute.incident:
            raise Refusal("dispute_unanswered", "answers")
        played = self.declaration() | self._holding() | self._ending()
        if self.asks_sure_trick and self.sure_trick.data not in GRANTED:
            raise Refusal("sure_trick_unsaid", "sure_trick")
        return values | {
            "played": played,
            "incident": self._incident(),
            "plays": moves.plays if moves.plays_prove_incident else (),
        }

    def _incident(self) -> Data | None:
        sure_trick = self.asks_sure_trick and self.sure_trick.data == "yes"
        incident = self.moves.dispute.incident
        return asdict(replace(incident, sure_trick=sure_trick)) if incident else None

    def declarer_seat(self) -> int:
        if self.declarer.data == PASSED or (self.table_context and not self.declarer.data):
            raise Refusal("no_declarer", "declarer")
        return self.seat(self.declarer.data or self.playing[0])

    def declaration(self) -> Data:
        if self.played.data not in self.games:
            raise Refusal("no_game", "game")
        if self.higher_bid.text and self.bid.data not in (None, self.higher_bid.data):
            raise Refusal("two_bids", "bid", bid=self.bid.data, higher=self.higher_bid.data)
        return self._declared_so_far()

    def _declared_so_far(self) -> Data:
        announced = self.announced.data or None
        return {
            "game": "revolution" if self.is_null and self.revolution.data else self.played.data,
            "hand": self.hand.data,
            "ouvert": announced == "ouvert" or (self.is_null and self.null_ouvert.data),
            "announced": None if announced == "ouvert" else announced,
            "bid": self.final_bid,
            "kontra": bool(self.kontra.data),
            "re": self.kontra.data == "re",
            "spitze": self.spitze.data or None,
        }

    def _holding(self) -> Data:
        if self.is_null:
            return {}
        held, skat = self.tapped(self.held), self.tapped(self.skat)
        if skat and not held:
            raise Refusal("skat_without_trumps", "held")
        if not held:
            return {"matadors": self.matadors.data}
        if self.matadors.data not in (None, counted := self.matadors_by_trumps):
            raise Refusal("matadors_against_trumps", "matadors", counted=matadors(counted or 0))
        return {"trumps": self.tapped(self.held, self.skat), "skat": skat or None}

    def _ending(self) -> Data:
        points, tricks = self.points.data, self.tricks.data
        if self.incident_decides:
            return {}
        if self.screen == "count":
            points, tricks = count_pile(self.pile.data, self.defenders.data)
        elif points is None and tricks is None:
            return {"outcome": None if self.outcome.data == UNSAID else self.outcome_by_keys}
        elif not self.is_null:
            if self.asks_schwarz and self.is_schwarz is None:
                raise Refusal("schwarz_unsaid", "tricks", points=points)
            if self.outcome_by_points() != self.outcome_by_keys:
                raise Refusal("outcome_against_points", "outcome", points=points)
            tricks = self._tricks_taken
        return {"points": points, "tricks": tricks}

    @property
    def draft(self) -> Draft | None:
        screen, moves, passed = self.screen, self.moves, self.declarer.data == PASSED
        if not (moves.calls or moves.plays or screen in ("auction", "tricks")):
            return None
        seats = {str(seat): seat for seat in range(len(self.names))}
        same = "matadors points tricks not_schwarz bock starts_bock instead_of_ramsch".split()
        values = self._declared_so_far() | {name: self[name].data for name in same}
        values |= {
            "calls": moves.calls,
            "plays": moves.plays,
            "stage": screen if screen in ("auction", "tricks", "ramsch") else None,
            "declarer": seats.get(self.declarer.data or ""),
            "game": PASSED if passed else values["game"],
            "trumps": self.tapped(self.held),
            "skat": self.tapped(self.skat),
            "outcome": self.outcome_by_keys,
            "incident": self._incident(),
            "granted": GRANTED.get(self.granted.data or ""),
        }
        while True:
            try:
                return validate(Draft, values)
            except Refusal as refusal:  # A draft has no place for that value.
                del values[refusal.field.partition(".")[0]]

    # What the keys say

    @property
    def is_null(self) -> bool:
        return self.played.data == "null"

    @property
    def is_grand_hand(self) -> bool:
        return self.played.data == "grand" and (self.hand.data or self.announced.data == "ouvert")

    @property
    def final_bid(self) -> Any:
        return self.bid.data if self.higher_bid.data is None else self.higher_bid.data

    @property
    def trump_game(self) -> str:
        """Until the game is chosen, tapped trumps count as in any suit."""
        return str(self.played.data) if self.played.data in self.rules.bases else "clubs"

    def tapped(self, *fields: ListField) -> list[Card]:
        return data.tapped_trumps([key for field in fields for key in field.data], self.trump_game)

    @property
    def matadors_by_trumps(self) -> int | None:
        held = self.tapped(self.held, self.skat)
        return count_matadors(self.trump_game, held) if self.held.data else None

    @property
    def many_matadors(self) -> bool:
        return abs(self.matadors.data or 0) > 4

    @property
    def outcome_by_keys(self) -> str:
        level = "schwarz" if self.schwarz.data else "schneider" if self.schneider.data else ""
        if self.is_null or not level or self.outcome.data == UNSAID:
            return self.outcome.data or ""
        return f"lost_{level}" if self.outcome.data == "lost" else level

    def outcome_by_points(self) -> Outcome:
        counted = Played("grand", points=self.points.data, tricks=self._tricks_taken)
        return outcome_of(counted, self.rules)

    @property
    def _tricks_taken(self) -> Any:
        if self.tricks.data is None and self.schwarz.data and may_be_schwarz(self.points.data):
            return 10 if self.points.data == 120 else 0
        return self.tricks.data

    @property
    def asks_schwarz(self) -> bool:
        return may_be_schwarz(self.points.data) and not (self.is_null or self.incident_decides)

    @property
    def is_schwarz(self) -> bool | None:
        if (tricks := self._tricks_taken) is not None:
            return tricks in (0, 10)
        return False if self.not_schwarz.data else None

    @property
    def asks_sure_trick(self) -> bool:
        incident = self.moves.dispute.incident
        return bool(incident and incident.leaves_no_trick(self.outcome_by_keys))

    @property
    def asks_judgement(self) -> bool:
        with suppress(Refusal):
            return needs_judgement(self._entry(), self.context.seats, self.rules)
        return False

    @property
    def incident_decides(self) -> bool:
        """Whether the ruling takes the place of how the cards fell."""
        incident = self.moves.dispute.incident
        return bool(incident and (self.is_null or incident.what not in REST_COUNTED))

    @property
    def pile_points(self) -> int:
        return card_points(set(self.pile.data).intersection(PACK))

    @property
    def counted(self) -> int:
        """The declarer's card points."""
        return 120 - self.pile_points if self.defenders.data else self.pile_points

    @property
    def in_full(self) -> bool:
        return any(field.text for field in (*self.all_points, *self.all_tricks))

    # The screen and the table

    @property
    def moves(self) -> Moves:
        return Moves(self)

    @property
    def screen(self) -> str:
        step, incident = self.step.data, self.moves.dispute.incident
        if step in self.screens and (step != "tricks" or self.moves.play):
            return str(step)
        return "dispute" if incident and incident.redeal else "game"

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"skat/{self.screen}.html"

    @property
    def back(self) -> str:
        return buttons.back(self)

    @property
    def reusable(self) -> bool:
        """A Ramsch is entered by position, which moves with the dealer."""
        return self.screen == "game" and super().reusable

    @cached_property
    def saved(self) -> Entry | None:
        """In a correction, the entry that is on the sheet."""
        result = self.table.deal(self.number).result if self.table and self.number else None
        return result.entry if isinstance(result, Judged) else None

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
        return data.bid_keys(self.rules)

    @property
    def due(self) -> tuple[RoundKind, int] | None:
        """The Bock or Ramsch round that this deal belongs to, and the deals left of it."""
        return next(iter(ahead(self.table)), None) if self.table and not self.number else None

    @property
    def ramsch_due(self) -> bool:
        return (due := self.due) is not None and due[0] == "ramsch"
