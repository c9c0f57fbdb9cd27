"""The keys of the Skat pad: what they say, and how a tap makes all of them agree."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from wtforms import BooleanField, FieldList, StringField

from referee.games.base import Judged
from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat.deals import Entry, active
from referee.games.skat.played import (
    JACKS,
    PACK,
    Outcome,
    Played,
    card_points,
    count_matadors,
    may_be_schwarz,
    outcome_of,
)
from referee.games.skat.ramsch import Ramsch, durchmarsch, least_points
from referee.web.games.forms import DealForm
from referee.web.games.skat import data
from referee.web.games.skat.data import PASSED, RAMSCH, UNSAID, Data
from referee.web.games.skat.words import positions
from referee.web.support.forms import ListField, NumberField

TRUMP_GAME = (
    *("matadors", "held", "skat", "announced", "spitze"),
    *("schneider", "schwarz", "points", "tricks", "not_schwarz", "instead_of_ramsch"),
)
NULL_GAME = ("null_ouvert", "revolution")
ANY_GAME = ("played", "hand", "outcome", "bid", "higher_bid", "kontra", "answers")
GAME = (*TRUMP_GAME, *NULL_GAME, *ANY_GAME)
IN_SHORT = ("took_most", "lost_with", "jungfrau", "durchmarsch")
HOW_IT_ENDED = ("played", "announced", "outcome", "schneider", "schwarz", "points")
IN_FULL = ("all_points", "all_tricks", "last_trick")


class KeysForm(DealForm):
    """The fields of every screen. `SkatForm` adds the screens, and makes an entry of the fields."""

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
    bid = NumberField()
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
    took_most = ListField()
    losers = ListField()
    """Older addresses and waiting results have these positions in place of the seats above."""
    lost_with = NumberField()
    jungfrau = BooleanField()
    durchmarsch = BooleanField()
    pushes = NumberField()
    all_points = FieldList(NumberField(), min_entries=3, max_entries=3)
    all_tricks = FieldList(NumberField(), min_entries=3, max_entries=3)
    last_trick = NumberField()

    def __init__(self, *args: Any, formdata: Any = None, **kwargs: Any) -> None:
        self.is_redrawn = bool(formdata) and formdata.get("press") == "check"
        super().__init__(*args, formdata=formdata, **kwargs)  # type: ignore[misc]
        if formdata and "tap" in formdata:
            self.clear_unused()
        if self.step.data == RAMSCH:
            self.fill(step="", declarer=RAMSCH)
        if self.losers.data:
            seats = [seat for at, seat in enumerate(self.playing) if str(at) in self.losers.data]
            self.fill(took_most=seats, losers=[])
        if self.higher_bid.text and self.bid.data == 18:
            self.bid.data = (
                None  # Older addresses and waiting results have 18 beside any typed bid.
            )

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

    # The table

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
    def games(self) -> dict[str, int]:
        return {**self.rules.bases, "null": self.rules.null()}

    # What the keys say

    def declarer_seat(self) -> int:
        if self.declarer.data in (PASSED, RAMSCH) or (
            self.table_context and not self.declarer.data
        ):
            raise Refusal("no_declarer", "declarer")
        return self.seat(self.declarer.data or self.playing[0])

    def declaration(self) -> Data:
        if self.played.data not in self.games:
            raise Refusal("no_game", "game")
        if self.higher_bid.text and self.bid.data not in (None, self.higher_bid.data):
            raise Refusal("two_bids", "bid", bid=self.bid.data, higher=self.higher_bid.data)
        return self.declared_so_far()

    def declared_so_far(self) -> Data:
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

    @property
    def is_null(self) -> bool:
        return self.played.data == "null"

    @property
    def is_ramsch(self) -> bool:
        return self.declarer.data == RAMSCH

    @property
    def level_announced(self) -> str:
        """The level that the declarer must make, unless the card points tell whether they did."""
        if self.is_null or self.points.text or not self.announced.data:
            return ""
        return "schneider" if self.announced.data == "schneider" else "schwarz"

    @property
    def is_won_short(self) -> bool:
        """Whether Won is lit without the level that was announced. That can be read both ways."""
        made = ("schwarz", self.level_announced)
        is_won = self.outcome.data == "won"
        return bool(self.level_announced) and is_won and self.outcome_by_keys not in made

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
        counted = Played("grand", points=self.points.data, tricks=self.tricks_taken)
        return outcome_of(counted, self.rules)

    @property
    def tricks_taken(self) -> Any:
        if self.tricks.data is None and self.schwarz.data and may_be_schwarz(self.points.data):
            return 10 if self.points.data == 120 else 0
        return self.tricks.data

    @property
    def pile_points(self) -> int:
        return card_points(set(self.pile.data).intersection(PACK))

    @property
    def counted(self) -> int:
        """The declarer's card points."""
        return 120 - self.pile_points if self.defenders.data else self.pile_points

    # The last tap sets its fact, and sets or clears the other keys

    def on_tap(self, name: str, value: str) -> None:
        if name == "held" and value not in self.held.data:
            self.fill(skat=[jack for jack in self.skat.data if jack != value])
        self.follow_game_key("played" if name == self.played.name else name)
        self._follow_ramsch_key(name.partition("-")[0])
        if self.is_redrawn:
            self.clear_unused()

    def may_take_back(self, name: str, value: str) -> bool:
        """The key for an unknown bid must not bring a typed bid back."""
        return (name, value) != ("bid", "")

    def follow_game_key(self, name: str) -> None:
        """The field of that name has just been set."""
        if name not in GAME:
            return
        is_set = self.is_set(name)
        if self.declarer.data == PASSED:
            self.clear("declarer")
        if is_set and name in NULL_GAME:
            self.fill(played="null")
        elif is_set and name in TRUMP_GAME and self.is_null and self[name].data != "ouvert":
            self.clear("played")
        match name:
            case "played" | "held" | "skat" | "matadors":
                self._matadors_key(name)
            case "outcome" | "schneider" | "schwarz":
                self._outcome_key(name)
            case "points" | "tricks":
                self._typed_count(name)
            case "bid":
                self.clear("higher_bid")
            case "higher_bid":
                self.clear("bid")
            case "hand" if not is_set and not self.is_null:
                self.clear("announced")
            case "null_ouvert" if not is_set:
                self.clear("announced")
            case "instead_of_ramsch" if is_set:
                self.fill(played="grand", hand=True)
                self._matadors_key("played")
        if self.announced.data and not self.is_null:
            self.fill(hand=True)
        if not self.is_grand_hand:
            self.clear("instead_of_ramsch")
        if self.is_won_short and name == "outcome":
            self.fill(**data.from_outcome(self.level_announced))
        elif self.is_won_short and name in HOW_IT_ENDED:
            self.fill(outcome=UNSAID)

    def clear_unused(self) -> None:
        """Clear the keys for which the game has no use.

        Unless the keys are redrawn, this waits for the last tap. A phone without a network still
        shows those keys after a wrong tap on Null and a right one on Hearts, so they must count.
        """
        if self.declarer.data == PASSED:
            self.clear(*GAME)
        elif self.is_null:
            ouvert = self.announced.data == "ouvert"
            self.clear(*TRUMP_GAME)
            if ouvert:
                self.fill(announced="ouvert", null_ouvert=True)
        else:
            self.clear(*NULL_GAME)
        if self.played.data == "grand":
            self.fill(held=[key for key in self.held.data if key in JACKS])

    def light_outcome(self) -> None:
        """Light the keys that the card points and tricks stand for, if those can be right."""
        with suppress(Refusal):
            self.fill(**data.from_outcome(self.outcome_by_points()))

    def _matadors_key(self, name: str) -> None:
        if name == "matadors":
            if self.matadors.data != self.matadors_by_trumps:
                self.clear("held", "skat")
        elif name != "played" or self.held.data:
            self.fill(skat=self.skat.data[-2:])
            self.fill(matadors=self.matadors_by_trumps)
        if self.played.data == "grand" and self.many_matadors:
            self.clear("played" if name == "matadors" else "matadors")

    def _outcome_key(self, name: str) -> None:
        if name != "outcome":
            self.clear("schneider" if name == "schwarz" else "schwarz")
        if name == "schwarz" and may_be_schwarz(self.points.data):
            self.fill(not_schwarz=not self.schwarz.data, schneider=not self.schwarz.data)
        elif name == "schneider" and may_be_schwarz(self.points.data):
            self.fill(not_schwarz=self.schneider.data)
        for counted in ("tricks", "points"):
            if self[counted].data is not None and not self._count_agrees():
                self.clear(counted)

    def _count_agrees(self) -> bool:
        with suppress(Refusal):
            return self.points.data is not None and self.outcome_by_points() == self.outcome_by_keys
        return False

    def _typed_count(self, name: str) -> None:
        """Points and tricks never clear each other, since each is wrong until its last digit."""
        points = self.points.data
        if name == "points":
            self.clear("not_schwarz")
            if points is not None and (points > 60) != (self.outcome.data == "won"):
                self.clear("schwarz")
            if not self.points.text and self.outcome_by_keys == "lost_schneider":
                self.fill(outcome=UNSAID, schneider=False)  # The last digit to be deleted lit them.
        self.light_outcome()

    # A Ramsch: in short, as its loser and their points, or in full

    @property
    def in_full(self) -> bool:
        return any(field.text for field in (*self.all_points, *self.all_tricks))

    def ramsch(self) -> Ramsch:
        pushes, losers = self.pushes.data or 0, self._losing_positions()
        if self.in_full:
            points = tuple(points or 0 for points in self.all_points.data)
            tricks = tuple(tricks or 0 for tricks in self.all_tricks.data)
            ramsch = Ramsch("ramsch", points, tricks, self.last_trick.data, pushes=pushes)
            for name, value in data.from_ramsch_score(ramsch, self.context).items():
                lit = sorted(self.took_most.data) if name == "took_most" else self[name].data
                if self.is_set(name) and lit != value:
                    raise Refusal("ramsch_twice", name)
            return ramsch
        if not losers or (self.durchmarsch.data and len(losers) > 1):
            raise Refusal("no_ramsch_loser", "losers")
        if self.durchmarsch.data:
            if self.lost_with.text or self.jungfrau.data:
                raise Refusal("durchmarsch_and_loss", "durchmarsch")
            return durchmarsch(losers[0], pushes)
        if (lost := self.lost_with.data) is None:
            raise Refusal("no_ramsch_points", "points")
        ramsch = Ramsch("ramsch", lost, losers=losers, jungfrau=self.jungfrau.data, pushes=pushes)
        is_as_saved = self.saved and self.saved.played == ramsch
        if lost < least_points(len(losers), ramsch.jungfrau, self.rules) and not is_as_saved:
            raise Refusal("ramsch_loser_points", "points", points=lost)
        return ramsch

    def _losing_positions(self) -> tuple[int, ...]:
        seats = set(map(self.seat, self.took_most.data))
        if sitting_out := seats.difference(self.playing):
            raise Refusal("sits_out", "took_most", player=min(sitting_out))
        return tuple(sorted(map(self.playing.index, seats)))

    def _follow_ramsch_key(self, name: str) -> None:
        if name in IN_FULL and self.in_full:
            self.light_ramsch()
        elif name in IN_SHORT:
            self.clear(*IN_FULL)
            if name in ("lost_with", "jungfrau") and self.is_set(name):
                self.clear("durchmarsch")
            if self.durchmarsch.data:
                self.clear("lost_with", "jungfrau")
            if self.durchmarsch.data and self.is_redrawn:
                self.fill(took_most=self.took_most.data[-1:])

    def light_ramsch(self) -> None:
        """Light the keys that everyone's points and tricks stand for, once those are complete."""
        self.clear(*IN_SHORT)
        with suppress(Refusal):
            self.fill(**data.from_ramsch_score(self.ramsch(), self.context))
