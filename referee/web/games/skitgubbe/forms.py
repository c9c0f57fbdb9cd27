"""The form for a game of Skitgubbe: a tap on the loser, or card by card."""

import json
import re
from functools import cached_property
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.cards import Card, check_cards
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import OUT_OF_TURN, Entry, Start, replay, step
from referee.games.skitgubbe.phase_one import must_show, sloughers
from referee.games.skitgubbe.phase_two import picked_up
from referee.games.skitgubbe.rules import PRESETS, DealRules
from referee.games.skitgubbe.state import PACK, RANKS, Action, Move, State, rank
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.support.forms import ListField, NumberField, per_player
from referee.web.support.schemas import validate


class CardPickerForm(DealForm):
    """In the `mode` called `run`, one tap is `picked` and the next is the run's other end."""

    ranks = RANKS

    mode = StringField(default="")
    picked = StringField(default="")

    @property
    def deal_rules(self) -> DealRules:
        options: DealRules = self.rules.deal_rules
        return options

    @property
    def picked_cards(self) -> tuple[Card, ...]:
        return tuple(card for card in (self.picked.data or "").split() if card in PACK)

    def tapped(self, card: Card) -> tuple[Card, ...]:
        """The cards that a tap on this one names, with those picked before it."""
        ends = (*self.picked_cards, card)
        if self.mode.data == "run" and len(ends) == 2 and card in PACK and ends[0][0] == card[0]:
            low, high = sorted(map(rank, ends))
            return tuple(card[0] + letter for letter in RANKS[low : high + 1])
        return ends

    def on_button(self, key: str, value: str) -> None:
        if key == "mode":
            self.mode.data, self.picked.data = "" if value == self.mode.data else value, ""
        elif key == "preset" and value in PRESETS and not self.table:
            self.rules_json.data = json.dumps({"preset": value})
        else:
            super().on_button(key, value)


LETTERS: dict[Action, str] = {
    "play": "p",
    "turn": "t",
    "pickup": "u",
    "slough": "g",
    "lay_aside": "a",
    "swap": "w",
    "show": "s",
    "trump": "r",
}
ACTIONS = {letter: action for action, letter in LETTERS.items()}
MOVE = re.compile(rf"(\d)([{''.join(ACTIONS)}])((?:[CSHD][{RANKS}])*)")
"""A move as it stands in a field or an address: seat, action, cards. Dots join them: 0pH5.1u"""
NOWHERE = ("card_discarded", "card_on_table", "card_on_pile", "card_face_up")


class SkitgubbeForm(CardPickerForm):
    """`step` is empty, `start` while phase two is set out, `follow`, or `moves` for their list.

    Besides `run`, the `mode` may be `turn`, or an action that the `actor` takes out of turn.
    """

    step = StringField(default="")
    loser = StringField()
    out = ListField()
    drawn = BooleanField()
    trump = StringField(default="")
    leader = StringField(default="")
    cards = per_player(NumberField())
    known = per_player(StringField(default=""))
    moves = StringField(default="")
    actor = StringField(default="")

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.following and self.state:
            return f"skitgubbe/{self.step.data}.html"
        if self.step.data == "start":
            return "skitgubbe/start.html"
        return "skitgubbe/loser.html" if self.table else "skitgubbe/check.html"

    @property
    def following(self) -> bool:
        return self.step.data in ("follow", "moves")

    @property
    def in_progress(self) -> bool:
        return self.following or bool(self.moves.data)

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        if not entry.followed:
            loser = " ".join(map(str, entry.losers))
            return {"loser": loser, "out": entry.out, "drawn": entry.drawn}
        moves = ".".join(map(_token, entry.moves))
        values: dict[str, Any] = {"step": "follow", "moves": moves, "drawn": entry.drawn}
        if start := entry.start:
            values |= {
                "trump": start.trump,
                "leader": str(start.leader),
                "cards": [hand if isinstance(hand, int) else len(hand) for hand in start.hands],
                "known": ["" if isinstance(hand, int) else " ".join(hand) for hand in start.hands],
            }
        return values

    @cached_property
    def state(self) -> State | None:
        try:
            return self._replay()
        except Refusal:
            return None

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "screen":
                self.step.data = value
            case "out":
                self._go_out(str(self.seat(value)))
            case "deal" | "shed":
                replay(
                    self.deal_rules,
                    self.context.seats,
                    self._start() if key == "shed" else None,
                    (),
                )
                self.trump.data = self.trump.data if key == "shed" else ""
                self._keep([])
            case "undo":
                kept = int(value[:4]) if value.isdecimal() else -1
                self._keep(self.history()[:kept])
            case "draw":
                self.step.data, self.drawn.data = "follow", True
            case "mode":
                super().on_button(key, value)
                self.step.data, self.actor.data = "follow", ""
            case "actor":
                self.actor.data = str(self.seat(value))
                if self.mode.data == "swap":
                    self._make(Move(self.seat(value), "swap"))
            case "pickup":
                self._make(Move(self._replay().to_move or 0, "pickup"))
            case "card":
                self._tap_card(value)
            case _:
                super().on_button(key, value)

    def move(self, state: State, card: Card) -> Move:
        """What a tap on this card means now."""
        seat, cards, mode = state.to_move or 0, self.tapped(card), self.mode.data
        for action in OUT_OF_TURN:
            if mode == action:
                return Move(self.seat(self.actor.data or seat), action, cards)
        if state.stage == "showing" and (hiding := must_show(state)) is not None:
            return Move(hiding, "show", cards)
        if state.stage in ("turning", "showing"):
            return Move(seat, "trump", cards)
        return Move(seat, "turn" if mode == "turn" else "play", cards)

    def look(self, state: State, card: Card) -> str:
        """The CSS class of a card: can (be played), picked, dim (a tap says why), or gone."""
        if card in self.picked_cards:
            return "picked"
        try:
            self._try(state, self.move(state, card))
        except Refusal as refusal:
            return "gone" if refusal.code in NOWHERE and not self.picked_cards else "dim"
        return "can"

    def actors(self, state: State, mode: str) -> list[int]:
        """Who could make that move out of turn."""
        if mode == "slough":
            return [seat for seat in sloughers(state) if state.holdings[seat].in_hand]
        if mode == "show" and state.stage == "showing":
            return [seat for seat, held in enumerate(state.holdings) if held.joined().hidden]
        mas = mode in ("lay_aside", "swap") and state.face_up
        return list(range(len(self.names))) if mas else []

    def to_pick_up(self, state: State) -> tuple[Card, ...]:
        if state.stage == "shedding" and state.table:
            return picked_up(state.table, state.rules)
        return state.table_cards if state.stage == "beating" else ()

    def history(self) -> list[Move]:
        moves = []
        for token in filter(None, (self.moves.data or "").split(".")):
            if not (match := MOVE.fullmatch(token)):
                raise Refusal("no_such_move", "moves", text=token)
            seat, letter, cards = match.groups()
            moves.append(Move(self.seat(seat), ACTIONS[letter], tuple(re.findall("..", cards))))
        return moves

    def entry(self) -> Entry:
        if self.following:
            start = self._start() if self.trump.data else None
            return Entry(start=start, moves=tuple(self.history()), drawn=self.drawn.data)
        out = tuple(dict.fromkeys(map(self.seat, self.out.data)))
        losers = () if self.drawn.data else tuple(map(self.seat, (self.loser.data or "").split()))
        return Entry(losers, out, drawn=self.drawn.data)

    def _go_out(self, seat: str) -> None:
        """Add to the order of going out, or cut it back. Whoever is left at the end has lost."""
        out = self.out.data
        self.out.data = out[: out.index(seat)] if seat in out else [*out, seat]
        left = {str(other) for other in range(len(self.names))}.difference(self.out.data)
        if len(left) == 1:
            self.loser.data = left.pop()

    def _tap_card(self, card: Card) -> None:
        check_cards([card], PACK, "cards")
        state = self._replay()
        move = self.move(state, card)
        if card in self.picked_cards:
            self.picked.data = " ".join(other for other in self.picked_cards if other != card)
        elif self._try(state, move):
            self._make(move)
        else:
            self.picked.data = " ".join(move.cards)

    def _try(self, state: State, move: Move) -> bool:
        """Refuse an illegal move. Say whether it is whole, or waits for more cards."""
        if move.action == "lay_aside" and len(move.cards) < 3 and move.cards[-1][0] == state.trump:
            state.played_from_hand(move.player, *move.cards)
            return False
        step(state, move)
        return self.mode.data != "run" or len(move.cards) > 1

    def _make(self, move: Move) -> None:
        step(self._replay(), move)
        self._keep([*self.history(), move])

    def _keep(self, moves: list[Move]) -> None:
        self.moves.data, self.step.data = ".".join(map(_token, moves)), "follow"
        self.mode.data = self.picked.data = self.actor.data = ""
        self.drawn.data = False

    def _replay(self) -> State:
        start = self._start() if self.trump.data else None
        return replay(self.deal_rules, self.context.seats, start, self.history())

    def _start(self) -> Start:
        if not self.trump.data:
            raise Refusal("no_trump", "trump")
        if not self.leader.data:
            raise Refusal("no_leader", "leader")
        hands = [self.known[s].data.split() or self.cards[s].data for s in range(len(self.names))]
        if None in hands:
            raise Refusal("bad_hand_size", "cards", player=hands.index(None))
        leader = self.seat(self.leader.data)
        return validate(Start, {"trump": self.trump.data, "leader": leader, "hands": hands})


def _token(move: Move) -> str:
    return f"{move.player}{LETTERS[move.action]}{''.join(move.cards)}"
