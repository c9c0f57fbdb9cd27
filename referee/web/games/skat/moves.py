"""The calls, cards and answers in the Skat form, as far as they make sense."""

from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat import auction, tricks
from referee.games.skat.incidents import NULL_STANDINGS, Stood
from referee.games.skat.played import PACK, Played
from referee.games.skat.rules import bids
from referee.web.games.skat import data
from referee.web.games.skat.disputes import ASKED, CLAIMS, Dispute
from referee.web.games.skat.keys import KeysForm
from referee.web.support.i18n import LazyString
from referee.web.support.schemas import validate


def read_calls(text: str) -> tuple[auction.Call, ...]:
    calls = [int(call) if call.isdecimal() and len(call) < 9 else call for call in text.split()]
    return validate(tuple[auction.Call, ...], calls)


class Moves:
    """It remembers what it has read, so ask the form for a new one after changing a field."""

    def __init__(self, form: KeysForm) -> None:
        self.form, self.rules = form, form.rules

    # The auction

    @cached_property
    def spoken(self) -> list[tuple[int | None, auction.Call]]:
        """Each call with its speaker."""
        state, spoken = auction.Auction(), []
        with suppress(Refusal):
            for call in read_calls(self.form.calls.data or ""):
                speaker, state = state.to_speak, auction.step(state, call, self.rules)
                spoken.append((speaker, call))
        return spoken

    @property
    def calls(self) -> tuple[auction.Call, ...]:
        return tuple(call for _, call in self.spoken)

    @property
    def auction(self) -> auction.Auction:
        return auction.run(self.calls, self.rules)

    @property
    def next_bids(self) -> list[int]:
        standing = self.auction.bid or 0
        return [bid for bid in bids(self.rules) if bid > standing]

    @property
    def declarer_key(self) -> str:
        position = self.auction.declarer
        return data.PASSED if position is None else str(self.form.playing[position])

    @property
    def calls_agree(self) -> bool:
        """Whether the auction has ended with the declarer and the bid that are lit."""
        form, ended = self.form, self.auction
        declarer = data.PASSED if form.is_ramsch else form.declarer.data
        return ended.done and declarer == self.declarer_key and ended.bid in (None, form.final_bid)

    # Card by card

    @property
    def plays(self) -> tuple[Card, ...]:
        words = (self.form.plays.data or "").split()
        cards = takewhile(lambda word: word in PACK, words)
        return tuple(dict.fromkeys(cards))

    def start(self) -> tricks.PlayState:
        """The game that is lit, before its first card."""
        form = self.form
        declarer, played = form.declarer_seat(), validate(Played, form.declaration())
        if declarer not in form.playing:
            raise Refusal("sits_out", "declarer", player=declarer)
        return tricks.replay(played, form.playing.index(declarer), (), self.rules)

    @cached_property
    def play(self) -> tricks.PlayState | None:
        """That game after the cards played, if they fit it."""
        with suppress(Refusal):
            start = self.start()
            return tricks.replay(start.played, start.declarer, self.plays, self.rules)
        return None

    @property
    def plays_agree(self) -> bool:
        """Whether the game is over, and the keys say just what its cards do."""
        if not (self.plays and self.play and self.play.over) or self.form.step.data == "count":
            return False
        shown = data.from_play(self.play, self.rules)
        return all(self.form[name].data == value for name, value in shown.items())

    # A dispute

    @cached_property
    def dispute(self) -> Dispute:
        """A standing that is still to be given must be one that the game can have."""
        answers = self.form.answers.data or ""
        dispute = Dispute(answers, NULL_STANDINGS) if self.form.is_null else Dispute(answers)
        if not dispute.incident and (standings := self._standings(dispute)):
            return Dispute(answers, standings)
        return dispute

    @property
    def answers_offered(self) -> dict[str, LazyString]:
        """The old rule for shown cards is only for correcting a deal that was scored by it."""
        saved = self.form.saved and self.form.saved.incident
        left_out = [] if saved and saved.what in CLAIMS else [*CLAIMS]
        if self.form.is_null:
            left_out += [answer for answer, level in ASKED.items() if level]
        return {key: text for key, text in self.dispute.choices.items() if key not in left_out}

    @property
    def standings(self) -> tuple[Stood, ...]:
        """Those that the cards allow, if the dispute is about a revoke that they prove."""
        return self._standings(self.dispute)

    @property
    def can_unanswer(self) -> bool:
        """Whether the last answer was the table's own, and not one that the cards gave."""
        if standings := self.standings:
            return len(standings) > 1 and bool(self.dispute.incident)
        return bool(self.dispute.answered)

    @property
    def plays_prove_incident(self) -> bool:
        incident = self.dispute.incident
        return bool(incident and self.play and tricks.proves(self.play, incident, self.rules))

    def _standings(self, dispute: Dispute) -> tuple[Stood, ...]:
        if dispute.answered.get("what") != "revoke" or not self.play:
            return ()
        possible = tricks.incidents(self.play, self.rules)
        return tuple(each.stood for each in possible if each.by == dispute.answered.get("by"))
