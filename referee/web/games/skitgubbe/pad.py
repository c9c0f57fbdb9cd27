"""The pad for a Skitgubbe game: a tap on the loser, or card by card."""

import re
from functools import cached_property
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import Entry
from referee.games.skitgubbe.replay import Start, replay, step
from referee.games.skitgubbe.state import RANKS, Action, Move, State
from referee.tables.table import Place
from referee.web.forms import Number, per_player
from referee.web.pads import Pad
from referee.web.shapes import shaped

LETTERS: dict[Action, str] = {"play": "p", "turn": "t", "pickup": "u", "show": "s", "trump": "r"}
ACTIONS = {letter: action for action, letter in LETTERS.items()}
MOVE = re.compile(rf"(\d)([{''.join(ACTIONS)}])((?:[CSHD][{RANKS}])*)")
"""A move as it stands in a field or an address: seat, action, cards. Dots join them: 0pH5.1u"""


class SkitgubbePad(Pad):
    """`step` is empty, `start` while the start of phase two is set out, or `follow`."""

    ranks = RANKS

    step = StringField(default="")
    loser = StringField()
    trump = StringField(default="")
    leader = StringField(default="")
    cards = per_player(Number())
    known = per_player(StringField(default=""))
    moves = StringField(default="")
    turned = BooleanField()

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "follow" and self.state:
            return "skitgubbe/follow.html"
        return "skitgubbe/start.html" if self.step.data == "start" else "skitgubbe/loser.html"

    @property
    def in_progress(self) -> bool:
        return self.step.data == "follow" or bool(self.moves.data)

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        if not entry.followed:
            return {"loser": str(entry.losers[0])}
        values: dict[str, Any] = {"step": "follow", "moves": ".".join(map(_token, entry.moves))}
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

    def press(self, key: str, value: str) -> None:
        match key:
            case "back":
                self.step.data = ""
            case "start":
                self.step.data = "start"
            case "deal":
                self.place  # noqa: B018  # Refuses guests who share a name.
                self.step.data, self.trump.data, self.moves.data = "follow", "", ""
            case "shed":
                replay(self.place.seats, self._start(), ())
                self.step.data, self.moves.data = "follow", ""
            case "resume":
                self.step.data = "follow"
            case "undo":
                self.moves.data = (self.moves.data or "").rpartition(".")[0]
            case "card" | "pickup":
                state = self._replay()
                move = self.move(state, value)
                step(state, move)
                self.moves.data = f"{self.moves.data}.{_token(move)}".lstrip(".")
                self.turned.data = False
            case _:
                super().press(key, value)

    def move(self, state: State, card: Card = "") -> Move:
        """What a tap on this card means now. No card is a pick-up."""
        seat = state.to_move or 0
        if not card:
            return Move(seat, "pickup")
        if state.stage == "showing":
            return Move(seat, "trump", (card,))
        turned = self.turned.data and state.stage == "collecting"
        return Move(seat, "turn" if turned else "play", (card,))

    def look(self, state: State, card: Card) -> str:
        """`can` be tapped, `dim` (a tap says why not), or `gone` from everybody's hand."""
        try:
            step(state, self.move(state, card))
        except Refusal as refusal:
            gone = refusal.code in ("card_discarded", "card_on_table", "card_on_pile")
            return "gone" if gone else "dim"
        return "can"

    def entry(self) -> Entry:
        if self.step.data == "follow":
            return Entry(start=self._start() if self.trump.data else None, moves=self._moves())
        return Entry(losers=(self.seat(self.loser.data),) if self.loser.data else ())

    def _replay(self) -> State:
        return replay(self.place.seats, self._start() if self.trump.data else None, self._moves())

    def _start(self) -> Start:
        if not self.trump.data:
            raise Refusal("no_trump", "trump")
        if not self.leader.data:
            raise Refusal("no_leader", "leader")
        hands = [self.known[s].data.split() or self.cards[s].data for s in range(len(self.names))]
        if None in hands:
            raise Refusal("bad_hand_size", "cards", player=hands.index(None))
        leader = self.seat(self.leader.data)
        return shaped(Start, {"trump": self.trump.data, "leader": leader, "hands": hands})

    def _moves(self) -> tuple[Move, ...]:
        moves = []
        for token in filter(None, (self.moves.data or "").split(".")):
            if not (match := MOVE.fullmatch(token)):
                raise Refusal("no_such_move", "moves", text=token)
            seat, letter, cards = match.groups()
            moves.append(Move(self.seat(seat), ACTIONS[letter], tuple(re.findall("..", cards))))
        return tuple(moves)


def _token(move: Move) -> str:
    return f"{move.player}{LETTERS[move.action]}{''.join(move.cards)}"
