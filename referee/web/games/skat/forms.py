"""The form for a Skat deal: its screens, its buttons, and the entry or draft that it gives."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import get_args
from urllib.parse import urlencode

from referee.games.refusal import Refusal, players_as
from referee.games.skat import auction, tricks
from referee.games.skat.deals import Entry, needs_judgement
from referee.games.skat.game import Draft
from referee.games.skat.incidents import REST_COUNTED
from referee.games.skat.lists import RoundKind
from referee.games.skat.played import (
    TRUMP_SUITS,
    Announcement,
    GameName,
    Outcome,
    Played,
    Spitze,
    count_matadors,
    count_pile,
    may_be_schwarz,
)
from referee.tables.table import DealContext, Table
from referee.web.games.skat import data
from referee.web.games.skat.data import GRANTED, PASSED, RAMSCH, UNSAID, Data
from referee.web.games.skat.disputes import answers_for
from referee.web.games.skat.keys import KeysForm
from referee.web.games.skat.moves import Moves, read_calls
from referee.web.games.skat.results import ahead
from referee.web.games.skat.words import matadors
from referee.web.support.forms import values_of
from referee.web.support.schemas import validate

DRAFT_CHOICES = {"game": GameName, "announced": Announcement, "spitze": Spitze, "outcome": Outcome}
"""The fields that may hold any text, and those values of each that a draft can keep."""


class SkatForm(KeysForm):
    """`step` names the screen. The keys alone give the score, except on the screen of the tricks.

    The calls and the cards are saved with the deal as long as the keys agree with them.
    """

    screens = ("auction", "count", "tricks", "dispute")
    suits = TRUMP_SUITS

    @classmethod
    def initial_data(cls, table: Table) -> Data:
        due = ahead(table)
        return {"declarer": RAMSCH} if due and due[0][0] == "ramsch" else {}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> Data:
        return data.from_entry(entry, context)

    @classmethod
    def data_from_draft(cls, draft: Draft, table: Table) -> Data:
        return data.from_draft(draft, table.rules)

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
            values["played"] = asdict(self.ramsch())
            if self.rules.schieberamsch and self.pushes.data is None:
                raise Refusal("pushes_unsaid", "pushes")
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
        if moves.dispute.answered and not moves.dispute.incident:
            raise Refusal("dispute_unanswered", "answers")
        played = self.declaration() | self._holding() | self._ending()
        self._check_matadors_by_plays()
        if self.asks_sure_trick and self.sure_trick.data not in GRANTED:
            raise Refusal("sure_trick_unsaid", "sure_trick")
        return values | {
            "played": played,
            "incident": self._incident(),
            "plays": moves.plays if moves.plays_prove_incident else (),
        }

    def _check_matadors_by_plays(self) -> None:
        moves, count = self.moves, self.matadors.data
        if not (count and moves.play and moves.plays_prove_incident) or moves.play.allows(count):
            return
        if not self._is_as_saved("matadors"):
            raise Refusal("matadors_against_plays", "matadors", lit=matadors(count))

    def _is_as_saved(self, *names: str) -> bool:
        """A correction asks nothing about the keys that it leaves as they were."""
        saved = data.from_entry(self.saved, self.context) if self.saved else {}
        return all(name in saved and self[name].data == saved[name] for name in names)

    def _incident(self) -> Data | None:
        sure_trick = self.asks_sure_trick and self.sure_trick.data == "yes"
        incident = self.moves.dispute.incident
        return asdict(replace(incident, sure_trick=sure_trick)) if incident else None

    def _holding(self) -> Data:
        if self.is_null:
            return {}
        held, skat = self.tapped(self.held), self.tapped(self.skat)
        if skat and not held:
            raise Refusal("skat_without_trumps", "held")
        if not held:
            return {"matadors": self.matadors.data}
        counted = self.matadors_by_trumps
        if self.matadors.data not in (None, counted):
            raise Refusal("matadors_against_trumps", "matadors", counted=matadors(counted or 0))
        return {"trumps": self.tapped(self.held, self.skat), "skat": skat or None}

    def _ending(self) -> Data:
        points, tricks = self.points.data, self.tricks.data
        if self.incident_decides:
            return {}
        if self.screen == "count":
            points, tricks = count_pile(self.pile.data, self.defenders.data)
        elif points is None and tricks is None:
            return {"outcome": self._outcome_said()}
        elif not self.is_null:
            if self.asks_schwarz and self.is_schwarz is None:
                raise Refusal("schwarz_unsaid", "tricks", points=points)
            if self.outcome_by_points() != self.outcome_by_keys:
                raise Refusal("outcome_against_points", "outcome", points=points)
            tricks = self.tricks_taken
        return {"points": points, "tricks": tricks}

    def _outcome_said(self) -> str | None:
        """Without the script, no tap can put Won out. A check's address keeps its ruling."""
        is_dark = self.outcome.data == UNSAID
        is_settled = not self.table or self._is_as_saved("announced", "outcome", "schneider")
        if self.level_announced and (is_dark or (self.is_won_short and not is_settled)):
            code = "ask_schwarz" if self.level_announced == "schwarz" else "ask_schneider"
            raise Refusal(code, "outcome", player=self.declarer_seat())
        if is_dark and self.moves.dispute.incident:
            raise Refusal("ask_won", "outcome", player=self.declarer_seat())
        return None if is_dark else self.outcome_by_keys

    @property
    def draft(self) -> Draft | None:
        screen, moves, passed = self.screen, self.moves, self.declarer.data == PASSED
        if not (moves.calls or moves.plays or screen in ("auction", "tricks")):
            return None
        seats = {str(seat): seat for seat in range(len(self.names))}
        same = "matadors points tricks not_schwarz bock starts_bock instead_of_ramsch".split()
        values = self.declared_so_far() | {name: self[name].data for name in same}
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
        for name, choices in DRAFT_CHOICES.items():
            if values[name] not in get_args(choices):
                del values[name]
        return validate(Draft, values)

    # The screen

    @property
    def moves(self) -> Moves:
        return Moves(self)

    @property
    def screen(self) -> str:
        step, incident = self.step.data, self.moves.dispute.incident
        if step in self.screens and (step != "tricks" or self.moves.play):
            return str(step)
        if self.is_ramsch:
            return "ramsch"
        return "dispute" if incident and incident.redeal else "game"

    @property
    def template(self) -> str:  # type: ignore[override]
        """A Ramsch's keys are on the pad of the games, so that they need no network."""
        return "skat/game.html" if self.screen == "ramsch" else f"skat/{self.screen}.html"

    @property
    def address(self) -> str:
        """The entry, as in a check's address."""
        return urlencode({part.name: values_of(part) for part in self.parts()}, doseq=True)

    @property
    def reusable(self) -> bool:
        """A round of Ramsch may end with any deal."""
        return self.screen == "game" and super().reusable

    @property
    def asks_schwarz(self) -> bool:
        return may_be_schwarz(self.points.data) and not (self.is_null or self.incident_decides)

    @property
    def is_schwarz(self) -> bool | None:
        if (tricks := self.tricks_taken) is not None:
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
    def position_names(self) -> list[str]:
        return [self.names[seat] for seat in self.playing]

    @property
    def bid_keys(self) -> tuple[int, ...]:
        return data.bid_keys(self.rules)

    @property
    def due(self) -> tuple[RoundKind, int] | None:
        """The Bock or Ramsch round that this deal belongs to, and the deals left of it."""
        return next(iter(ahead(self.table)), None) if self.table and not self.number else None

    @property
    def ramsch_due(self) -> bool:
        due = self.due
        return due is not None and due[0] == "ramsch"

    # The buttons

    def on_button(self, key: str, value: str) -> None:
        moves = self.moves
        match key:
            case "screen" if value == RAMSCH:
                self.fill(step="", declarer=RAMSCH)
            case "screen":
                if self.screen == "tricks" and moves.play and moves.play.over:
                    self.fill(**data.from_play(moves.play, self.rules))
                self.fill(step=value, jump=None)
            case "passed":
                self.fill(declarer=PASSED)
                self.clear_unused()
            case "lost":  # A Null below the bid is written as a lost game of another kind.
                self.clear("announced")
                self._set_keys(played=value, outcome="lost")
            case "schwarz":
                self.light_outcome()
                self._set_keys(schwarz=value == "yes")
            case "made":
                self.clear("schneider", "schwarz")
                self._set_keys(outcome="won" if value == "yes" else "lost")
            case "grant":
                self.fill(granted=value)
            case "sure_trick":
                self.fill(sure_trick=value)
            case "no_jack":
                self.clear("held", "skat")
                self._set_keys(played="grand", matadors=count_matadors("grand", ()))
            case "counted":
                if self.pile.data or self.defenders.data:
                    points, taken = count_pile(self.pile.data, self.defenders.data)
                    self._set_keys(points=points, tricks=taken)
                self.clear("step")
            # The auction
            case "call":
                self._call(value or self.jump.text)
            case "uncall":
                if moves.calls_agree:
                    self.clear("declarer", "bid", "higher_bid")
                self.fill(calls=" ".join(map(str, moves.calls[:-1])))
            case "no_auction":
                self.clear("calls", "jump", "step")
            # Card by card
            case "follow":
                self._follow_cards()
            case "card":
                tricks.step(moves.play or moves.start(), value)
                self.fill(plays=" ".join([*moves.plays, value]))
            case "unplay":
                self.fill(plays=" ".join(moves.plays[:-1]))
            case "revoked" if moves.play and moves.play.revoke:
                self._rule_on_revoke(moves.play)
            # A dispute
            case "answer" if value in moves.dispute.choices:
                self.fill(
                    answers=" ".join([*moves.dispute.answered.values(), value]), sure_trick=""
                )
                incident = self.moves.dispute.incident
                if incident and not incident.redeal:
                    self.follow_game_key("answers")
                    self._doubt_won()
            case "unanswer":
                self.fill(answers=" ".join(list(moves.dispute.answered.values())[:-1]), granted="")
            case "play_on" | "no_dispute":
                if key == "play_on" and moves.standings and moves.play:
                    self.fill(plays=" ".join(tricks.before_revoke(moves.play)))
                self.fill(step="tricks" if moves.standings else "", answers="", granted="")

    @property
    def back(self) -> str:
        """The screen on which a deal or a correction opens has no other behind it."""
        screen, moves = self.screen, self.moves
        opens_on = data.from_entry(self.saved, self.context) if self.saved else {}
        if screen == "dispute":
            if opens_on.get("step") == screen and opens_on["answers"] == self.answers.data:
                return ""
            return "unanswer" if moves.can_unanswer else "no_dispute"
        return "" if screen in ("game", "ramsch", opens_on.get("step")) else "screen:"

    def _doubt_won(self) -> None:
        """Once cards are thrown in or claimed, Won may be lit only because it was at first."""
        incident = self.moves.dispute.incident
        is_untouched = self.outcome.data == "won" and not self.points.text
        if incident and incident.what in REST_COUNTED and is_untouched:
            self.fill(outcome=UNSAID)

    def _set_keys(self, **values: object) -> None:
        """Set fields as taps on their keys would."""
        self.fill(**values)
        for name in values:
            self.follow_game_key(name)
        self.clear_unused()

    def _call(self, text: str) -> None:
        if not text.strip():
            raise Refusal("no_jump", "jump")
        calls = (*self.moves.calls, *read_calls(text))
        with players_as(self.playing):
            state = auction.run(calls, self.rules)
        self.fill(calls=" ".join(map(str, calls)), jump=None)
        if state.done:
            self.fill(step="", declarer=self.moves.declarer_key)
            self.fill(**data.from_bid(state.bid, self.rules))
            self.clear_unused()
            if state.declarer is None and self.rules.ramsch:
                self.fill(declarer=RAMSCH)

    def _follow_cards(self) -> None:
        """The game may have been changed to a Null, which ends before the cards do."""
        play = self.moves.start()
        for card in self.moves.plays:
            play = play if play.over else tricks.step(play, card)
        self.fill(step="tricks", plays=" ".join(play.players), answers="")
        self.fill(declarer=str(self.declarer_seat()))

    def _rule_on_revoke(self, play: tricks.PlayState) -> None:
        """The cards answer the questions, unless the standing depends on the unseen skat."""
        first, *others = tricks.incidents(play, self.rules)
        self.fill(step="dispute", answers=f"revoke {first.by}" if others else answers_for(first))
        if play.matadors:
            self._set_keys(matadors=play.matadors)
