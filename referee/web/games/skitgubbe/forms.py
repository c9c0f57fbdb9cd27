"""The form for a game of Skitgubbe: a tap on the loser, or card by card."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.base import Judged, Seats
from referee.games.cards import Card, check_cards
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import (
    OUT_OF_TURN,
    Draft,
    Entry,
    Start,
    circle,
    legal_moves,
    replay,
    step,
)
from referee.games.skitgubbe.phase_one import must_show, sloughers
from referee.games.skitgubbe.phase_two import picked_up
from referee.games.skitgubbe.rules import PRESETS, DealRules
from referee.games.skitgubbe.state import PACK, RANKS, Move, State, rank
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.games.skitgubbe.notation import read_moves, read_start, write_moves, write_start
from referee.web.support.forms import ListField, NumberField, per_player
from referee.web.support.schemas import validate

DRAW = "draw"
NOWHERE = ("card_discarded", "card_on_table", "card_on_pile", "card_face_up")
GAME_SCREENS = ("follow", "moves", "mend")

# One page asks for the same state several times, and a game may have 2,000 moves.
_cached_replay = lru_cache(maxsize=8)(replay)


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
    def known_count(self) -> int | None:
        """The number of players, if a table or a tap has given it."""
        return len(self.names) if self.table or self.count.data in self.game.players else None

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


class SkitgubbeForm(CardPickerForm):
    """`step` names the screen: none for the loser, `start` to set out phase two, `follow` for the
    game, `moves` for their list, and `mend` to change the start of that game.

    Besides `run`, the `mode` may be `turn`, or an action that the `actor` takes out of turn.
    """

    step = StringField(default="")
    sat_out = ListField()

    # The result alone. A draw is one of the `loser` keys, so that only one of them can be lit.
    loser = StringField()
    out = ListField()

    # Phase two as it is being typed. Only a button makes it the game's `start`.
    trump = StringField(default="")
    leader = StringField(default="")
    cards = per_player(NumberField())

    # The game that is being followed.
    start = StringField(default="")
    moves = StringField(default="")
    drawn = BooleanField()
    actor = StringField(default="")

    @property
    def screen(self) -> str:
        step = self.step.data or ""
        return step if step == "start" or (step in GAME_SCREENS and self.state) else ""

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"skitgubbe/{self.screen or ('loser' if self.table else 'check')}.html"

    @property
    def back(self) -> str:
        if self.screen != "follow":
            backs = {"start": "screen:", "moves": "screen:follow", "mend": "screen:moves"}
            return backs.get(self.screen, "")
        if self.mode.data in OUT_OF_TURN:
            return "mode:"
        return "" if self.table else "screen:"

    @property
    def entered(self) -> dict[str, Any]:
        """What was left on another screen is no reason to keep this one from updating."""
        left = [] if self.screen in ("start", "mend") else ["trump", "leader", "cards"]
        left += ["loser", "out"] if self.screen in GAME_SCREENS else []
        return {name: value for name, value in super().entered.items() if name not in left}

    @property
    def draft(self) -> Draft | None:
        try:
            return self._game() if self.start.data else None
        except Refusal:
            return None

    @property
    def state(self) -> State | None:
        try:
            return self._replay() if self.start.data else None
        except Refusal:
            return None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if str(seat) in self.sat_out.data)

    @property
    def seats(self) -> Seats:
        return circle(self.context.seats, self.sitting_out)

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        """Whoever sat the last game out still does, as long as two are left to play."""
        games = (deal for deal in reversed(table.counted) if isinstance(deal.result, Judged))
        last = next(games, None)
        away = set(last.players).difference(table.taking_part(last)) if last else set()
        seats = [seat for seat, player in enumerate(table.seating) if player in away]
        return {"sat_out": seats if len(table.seating) - len(seats) >= 2 else []}

    @classmethod
    def data_from_draft(cls, draft: Draft, table: Table) -> dict[str, Any]:
        return _game_data(draft) | {"step": "" if draft.paused else "follow"}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        if entry.followed:
            return _game_data(entry) | {"step": "follow"}
        loser = DRAW if entry.drawn else _seats(entry.losers)
        return {"loser": loser, "out": entry.out, "sat_out": entry.sat_out}

    def on_tap(self, name: str, value: str) -> None:
        if name == "loser":
            self.out.data = [seat for seat in self.out.data if seat not in value.split()]
            self.sat_out.data = [seat for seat in self.sat_out.data if seat not in value.split()]
        elif name == "sat_out" and value in self.sat_out.data:
            self.out.data = [seat for seat in self.out.data if seat != value]
            if value in (self.loser.data or "").split():
                self.loser.data = ""

    def press(self, button: str) -> None:
        if button.startswith("screen:"):  # A count that is no number mustn't bar the way back.
            for field in self.cards:
                field.process_errors = []
        super().press(button)

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "screen":
                self._open(value)
            case "out":
                self._go_out(str(self.seat(value)))
            case "deal" | "shed":
                start = self._typed_start() if key == "shed" else None
                replay(self.deal_rules, self.seats, start, ())
                self.start.data = write_start(start)
                self._keep(())
            case "mend":
                start, moves = self._mended()
                drawn = self.drawn.data
                self.start.data = write_start(start)
                self._keep(moves)
                self.drawn.data = drawn and self._replay().stage != "over"
            case "undo":
                kept = int(value[:4]) if value.isdecimal() else -1
                self._keep(self._game().moves[:kept])
            case "draw":
                self._open("follow")
                self.drawn.data = True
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
        return list(state.playing) if mas else []

    def to_pick_up(self, state: State) -> tuple[Card, ...]:
        if state.stage == "shedding" and state.table:
            return picked_up(state.table, state.rules)
        return state.table_cards if state.stage == "beating" else ()

    @property
    def several(self) -> str:
        """The `loser` key for more than one, which stays on offer in such a deal's correction."""
        offers = (self.loser.data or "", _seats(self._saved().losers))
        return next((seats for seats in offers if " " in seats), "")

    @property
    def several_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if str(seat) in self.several.split())

    @property
    def typed_counts(self) -> list[int | None]:
        counts = enumerate(self.cards.data[: len(self.names)])
        return [0 if seat in self.sitting_out else count for seat, count in counts]

    @property
    def named_hands(self) -> list[tuple[Card, ...] | None]:
        """A hand that the game's start gives as cards stays so, unless another count is typed."""
        start = self._game().start
        return [
            hand if isinstance(hand, tuple) and len(hand) == typed else None
            for hand, typed in zip(start.hands if start else (), self.typed_counts, strict=False)
        ]

    @property
    def moves_lost_by_mending(self) -> int:
        try:
            return len(self._game().moves) - len(self._mended()[1])
        except Refusal:
            return 0

    def entry(self) -> Entry:
        if self.screen in GAME_SCREENS:
            game, saved = self._game(), self._saved()
            if saved.followed and _game_data(saved) == _game_data(game):
                return saved  # It may name its losers too, for which this screen has no keys.
            return Entry(start=game.start, moves=game.moves, drawn=game.drawn, sat_out=game.sat_out)
        out = tuple(dict.fromkeys(map(self.seat, self.out.data)))
        drawn = self.loser.data == DRAW
        losers = () if drawn else tuple(map(self.seat, (self.loser.data or "").split()))
        return Entry(losers, out, drawn=drawn, sat_out=self.sitting_out)

    def _saved(self) -> Entry:
        """The entry that is being corrected, or an empty one."""
        result = self.table.deal(self.number).result if self.table and self.number else None
        return result.entry if isinstance(result, Judged) else Entry()

    def _open(self, screen: str) -> None:
        if screen in GAME_SCREENS:
            self._replay()
        if screen == "mend" and (start := self._game().start):
            self.trump.data, self.leader.data = start.trump, str(start.leader)
            for field, count in zip(self.cards, start.counts, strict=False):
                field.data = count
        self.step.data = screen
        self.mode.data = self.picked.data = self.actor.data = ""

    def _go_out(self, seat: str) -> None:
        """Add to the order of going out, or take out of it. Whoever is left has lost."""
        self.sat_out.data = [other for other in self.sat_out.data if other != seat]
        playing = [str(other) for other in self.seats.clockwise(0)]
        if seat in self.out.data:
            if len(self.out.data) == len(playing) - 1:  # The order had named the loser.
                self.loser.data = ""
            self.out.data.remove(seat)
            return
        # Not everybody can go out, so the last player takes the place of the one before.
        self.out.data = [*self.out.data[: len(playing) - 2], seat]
        left = [other for other in playing if other not in self.out.data]
        losers = [loser for loser in (self.loser.data or "").split() if loser != seat]
        self.loser.data = " ".join(left if len(left) == 1 else losers)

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
        self._keep((*self._game().moves, move))

    def _keep(self, moves: tuple[Move, ...]) -> None:
        self.moves.data, self.step.data = write_moves(moves), "follow"
        self.mode.data = self.picked.data = self.actor.data = ""
        self.drawn.data = False

    def _game(self) -> Draft:
        start = read_start(self.start.data or "", len(self.names))
        moves = read_moves(self.moves.data or "", len(self.names))
        paused = self.step.data not in GAME_SCREENS
        return Draft(start, moves, self.drawn.data, paused, self.sitting_out)

    def _replay(self) -> State:
        game = self._game()
        return _cached_replay(self.deal_rules, self.seats, game.start, game.moves)

    def _mended(self) -> tuple[Start, tuple[Move, ...]]:
        start = self._typed_start(self.named_hands)
        return start, legal_moves(self.deal_rules, self.seats, start, self._game().moves)

    def _typed_start(self, named: Sequence[tuple[Card, ...] | None] = ()) -> Start:
        if not self.trump.data:
            raise Refusal("no_trump", "trump")
        if not self.leader.data:
            raise Refusal("no_leader", "leader")
        pairs = zip_longest(self.typed_counts, named)
        hands = [count if cards is None else cards for count, cards in pairs]
        if None in hands:
            raise Refusal("bad_hand_size", "cards", player=hands.index(None))
        leader = self.seat(self.leader.data)
        return validate(Start, {"trump": self.trump.data, "leader": leader, "hands": hands})


def _game_data(game: Draft | Entry) -> dict[str, Any]:
    return {
        "start": write_start(game.start),
        "moves": write_moves(game.moves),
        "drawn": game.drawn,
        "sat_out": game.sat_out,
    }


def _seats(seats: tuple[int, ...]) -> str:
    return " ".join(map(str, seats))
