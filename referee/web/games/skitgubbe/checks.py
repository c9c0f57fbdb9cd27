"""One question at a time, without a table. The game's own rules answer each."""

from dataclasses import dataclass
from itertools import takewhile
from string import ascii_uppercase
from typing import Any, ClassVar

from wtforms import BooleanField, StringField

from referee.games.base import Seats
from referee.games.cards import SUITS, Card, check_cards
from referee.games.refusal import Refusal, check_range
from referee.games.skitgubbe import phase_two
from referee.games.skitgubbe.game import Start, replay, step
from referee.games.skitgubbe.state import PACK, RANKS, Move, Play
from referee.tables.table import DealContext
from referee.web.games.skitgubbe import words
from referee.web.games.skitgubbe.forms import CardPickerForm
from referee.web.games.skitgubbe.options import SkitgubbeRulesForm
from referee.web.support.forms import NumberField
from referee.web.support.i18n import gettext as _

Runs = list[tuple[Card, ...]]


@dataclass(frozen=True)
class Answer:
    """With no `verdict` yet, `why` says what to tap. A `note` is a hint, or our own ruling."""

    why: str
    verdict: str = ""
    note: str = ""


class QuestionForm(CardPickerForm):
    """`laid` are the plays tapped so far, joined by dots.

    `came_from` holds the fields of the check page that asked, where a game may be paused.
    """

    template = "skitgubbe/question.html"
    name: ClassVar[str]
    takes_runs: ClassVar[bool] = False

    laid = StringField(default="")
    came_from = StringField(default="")

    @property
    def plays(self) -> tuple[Play, ...]:
        runs = (tuple(text.split()) for text in (self.laid.data or "").split("."))
        return tuple(Play(0, run) for run in runs if run and PACK.issuperset(run))

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for play in self.plays for card in play.cards)

    @property
    def answered(self) -> bool:
        """Whether the next card tapped starts the question afresh."""
        return False

    def look(self, card: Card) -> str:
        return "picked" if card in self.cards + self.picked_cards else "can"

    def on_button(self, key: str, value: str) -> None:
        if key != "card":
            return super().on_button(key, value)
        check_cards([value], PACK, "cards")
        plays = [] if self.answered else [play.cards for play in self.plays]
        if self.mode.data == "run" and value in self.picked_cards:
            self.picked.data = ""
        elif self.mode.data == "run" and not self.picked_cards:
            self.picked.data = value
        elif self.mode.data != "run" and (value in self.cards and plays):
            plays = self.without(plays, value)
        else:
            plays = _laid_on(plays, phase_two.as_play(self.tapped(value), self.deal_rules))
            self.mode.data = self.picked.data = ""
        self.laid.data = ".".join(map(" ".join, plays))
        return None

    def without(self, plays: Runs, card: Card) -> Runs:
        """A second tap on a card takes its play away."""
        return [play for play in plays if card not in play]


def _laid_on(plays: Runs, run: tuple[Card, ...]) -> Runs:
    """A run takes the place of any of its cards that were tapped one by one."""
    apart = [play for play in plays if set(play).isdisjoint(run)]
    place = next((i for i, play in enumerate(plays) if play not in apart), len(plays))
    return [*apart[:place], run, *apart[place:]]


class BeatsForm(QuestionForm):
    name, takes_runs = "beats", True

    trump = StringField(default="")

    @property
    def answered(self) -> bool:
        return len(self.plays) >= 2

    def result(self, context: DealContext) -> Answer:
        if not self.answered:
            if self.plays:
                return Answer(_("Now tap the card that is played on it."))
            return Answer(_("Tap the trump suit, then the card that lies on the table."))
        trump, (top, new) = self.trump.data, (play.cards for play in self.plays[:2])
        same_suit = top[0][0] == new[0][0]
        if trump not in tuple(SUITS) and not same_suit:
            return Answer(_("Tap the suit that is trumps."))
        facts = {"card": words.run_sign(new), "top": words.run_sign(top)}
        why = (
            SkitgubbeRulesForm.sentence(self.deal_rules, "anti_trump") if new[0][0] == trump else ""
        )
        why = why or _("Only a trump beats another suit.")
        why = _("In one suit the higher rank wins, whatever the length.") if same_suit else why
        try:
            phase_two.check_beats(
                new[0], top[-1], trump, phase_two.anti_trump(trump, self.deal_rules)
            )
        except Refusal:
            return Answer(why, _("No: %(card)s doesn’t beat %(top)s", **facts))
        return Answer(why, _("Yes: %(card)s beats %(top)s", **facts))


class SequenceForm(QuestionForm):
    name = "sequence"

    def result(self, context: DealContext) -> Answer:
        if len(self.cards) < 2:
            return Answer(_("Tap the cards, in any order."))
        why = SkitgubbeRulesForm.sentence(self.deal_rules, "sequences")
        try:
            run = phase_two.as_play(self.cards, self.deal_rules)
        except Refusal as refusal:
            if refusal.code == "not_a_sequence":
                why += " " + self._flaw()
            return Answer(why, _("No"))
        return Answer(why, _("Yes: %(run)s is one play", run=words.run_sign(run)))

    def _flaw(self) -> str:
        if len({card[0] for card in self.cards}) > 1:
            return _("These are not of one suit.")
        if {"A", "2"} <= {card[1] for card in self.cards}:
            return _("The ace is only high.")
        return _("There is a gap between these.")


class PickupForm(QuestionForm):
    name, takes_runs = "pickup", True

    def result(self, context: DealContext) -> Answer:
        options = self.deal_rules
        how = _("For several cards in one play, tap Sequence and then its two ends.")
        how = "" if options.sequences == "none" else how
        if not self.plays:
            return Answer(_("Tap what lies on the table, the oldest first."), note=how)
        phase_two.check_pile(self.plays, options, self.known_count or max(self.game.players))
        taken = words.run_sign(phase_two.picked_up(self.plays, options))
        why = SkitgubbeRulesForm.sentence(options, "pickup")
        return Answer(why, _("Pick up %(cards)s", cards=taken), how)


class CompleteForm(QuestionForm):
    """Plays out a trick of that shape in hearts, with spades as trumps."""

    name, template = "complete", "skitgubbe/complete.html"

    size = NumberField()
    lying = NumberField()
    trumped = BooleanField()
    went_out = BooleanField()

    def process(self, *args: Any, **kwargs: Any) -> None:
        """At first, every player is still in the game."""
        super().process(*args, **kwargs)
        if not self.size.text:
            self.size.process(None, self.count.data or self.usual_guests)

    def on_tap(self, name: str, value: str) -> None:
        """It takes one play on the table to go out, and two to trump."""
        lying = self.lying.data
        if lying is None:
            return
        if name == "lying":
            self.went_out.data &= lying >= 1
            self.trumped.data &= lying >= 2
        elif not max(self.went_out.data, 2 * self.trumped.data) <= lying <= (self.size.data or 0):
            self.lying.data = None

    def result(self, context: DealContext) -> Answer:
        size, lying = self.size.data or 0, self.lying.data
        check_range(size, 2, 8, "size")
        if lying is None or not 0 <= lying <= size:
            return Answer(_("Tap how many plays lie on the table: one per player at most."))
        moves = [Move(seat, "play", ("H" + RANKS[seat],)) for seat in range(max(lying, 1))]
        if not lying:
            moves.append(Move(1, "pickup"))
        elif self.trumped.data and lying > 1:
            moves[-1] = Move(lying - 1, "play", ("S2",))
        last = moves[-1].player
        hands = tuple(1 if lying and self.went_out.data and s == last else 2 for s in range(size))
        state = replay(self.deal_rules, Seats(size), Start("S", 0, hands), moves)
        rule = _("A trick has one play for each player who was in the game when it began.")
        rule = f"{rule} {SkitgubbeRulesForm.sentence(self.deal_rules, 'trump_ends_trick')}"
        if state.losers:
            return Answer(_("Only one player is left, and has lost."), _("The game is over"))
        if state.table:
            return Answer(
                rule + " " + _("The next player who isn’t out beats it or picks up."),
                _("Not yet"),
            )
        if not lying:
            return Answer(_("The player after the last to pick up leads."), _("All picked up"))
        leads = _("Whoever completed it leads.")
        leads = leads if state.to_move == last else _("The next player who isn’t out leads.")
        return Answer(f"{rule} {leads}", _("Yes: discard it"))


class TieForm(QuestionForm):
    """The players are A, B, C and so on, from the leader."""

    name = "tie"

    @property
    def answered(self) -> bool:
        return self._played_out()[1]

    def without(self, plays: Runs, card: Card) -> Runs:
        """The later cards go too, or they would pass to other players."""
        return list(takewhile(lambda play: card not in play, plays))

    def result(self, context: DealContext) -> Answer:
        return self._played_out()[0]

    def _played_out(self) -> tuple[Answer, bool]:
        options, count = self.deal_rules, len(self.names)
        if options.contest == "beat":
            return Answer(
                SkitgubbeRulesForm.sentence(options, "contest"), _("This game has no ties")
            ), True
        names, state = ascii_uppercase[:count], replay(options, Seats(count, count - 1), None, ())
        if not self.cards:
            return Answer(_("Tap the cards as they were played. Player A leads.")), False
        rule = SkitgubbeRulesForm.sentence(options, "ties")
        ours = SkitgubbeRulesForm.own_ruling(options, "ties") or SkitgubbeRulesForm.own_ruling(
            options, "contest"
        )
        for card in self.cards:
            state = step(state, Move(state.to_move or 0, "play", (card,)))
            if not state.table:
                break
        news, name = words.news(state, names), names[state.to_move or 0]
        if not state.table:
            return Answer(_("%(name)s leads.", name=name) + " " + rule, news, ours), True
        ask = _("Tap %(name)s’s card.", name=name)
        return Answer(f"{rule} {ask}", news, ours) if news else Answer(ask), False


QUESTION_FORMS = {
    question.name: question
    for question in (BeatsForm, SequenceForm, PickupForm, CompleteForm, TieForm)
}
