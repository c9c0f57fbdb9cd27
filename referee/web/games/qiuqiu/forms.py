"""The forms for a hand of QiuQiu: the showdown, and at a table the betting before it."""

import re
from dataclasses import replace
from typing import Any, get_args

from wtforms import StringField

from referee.games.base import Judged
from referee.games.qiuqiu.betting import Action, Betting, Move, replay, step
from referee.games.qiuqiu.hands import Hand, Tile, check_tiles, worth_laying
from referee.games.qiuqiu.showdown import Entry, Participant
from referee.games.refusal import Refusal
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.games.qiuqiu.results import stacks
from referee.web.support.forms import ListField, NumberField, per_player
from referee.web.support.schemas import validate

GRID = tuple(
    f"{high}-{low}"
    for row in ((6, -1), (5, 0), (4, 1), (3, 2))
    for high, lows in ((row[0], range(row[0] + 1)), (row[1], range(row[1], -1, -1)))
    for low in lows
)
"""The 28 tiles folded into four rows of seven."""


def last_hand(table: Table) -> tuple[Entry, set[int]] | None:
    """The latest hand that was played, and the ids of the players who sat it out."""
    for deal in reversed(table.counted):
        if isinstance(deal.result, Judged) and (entry := deal.result.entry).players:
            return entry, set(deal.players) - {deal.players[p.seat] for p in entry.players}
    return None


class ShowdownForm(DealForm):
    """`step` is empty for the chips, then `tiles`, then `ruling`."""

    grid = GRID
    usual_guests = 2

    step = StringField(default="")
    winners = ListField()
    next_best = ListField()
    each = NumberField()
    put_in = per_player(NumberField())
    folded = ListField()
    out = ListField()
    shown = per_player(StringField(default=""))
    laid = ListField()
    showing = NumberField()

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "ruling" and self.choice:
            return "qiuqiu/pairs.html"
        return f"qiuqiu/{self.step.data if self.by_tiles else 'chips'}.html"

    @property
    def by_tiles(self) -> bool:
        return self.step.data in ("tiles", "ruling")

    @property
    def in_progress(self) -> bool:
        return self.by_tiles

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        """The last hand's stake again, and whoever sat it out still does."""
        if not (last := last_hand(table)):
            return {}
        out = [seat for seat, player in enumerate(table.players) if player.id in last[1]]
        return {"each": _stake(last[0]), "out": out}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        each, seats = _stake(entry), range(len(context.names))
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Participant(seat, each)) for seat in seats]
        return {
            "step": "" if entry.winners or not any(p.shown for p in players) else "ruling",
            "winners": entry.winners,
            "next_best": entry.next_best,
            "each": each,
            "put_in": [None if player.put_in == each else player.put_in for player in players],
            "folded": [player.seat for player in players if player.folded],
            "out": [seat for seat in seats if seat not in seated],
            "shown": [" ".join(player.shown) for player in players],
            "laid": [player.seat for player in players if player.pairs],
        }

    @property
    def dealt_in(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if str(seat) not in self.out.data]

    @property
    def live(self) -> list[int]:
        return [seat for seat in self.dealt_in if str(seat) not in self.folded.data]

    def tiles(self, seat: int) -> tuple[Tile, ...]:
        return tuple(dict.fromkeys(t for t in self.shown[seat].data.split() if t in GRID))

    @property
    def holders(self) -> dict[Tile, int]:
        return {tile: seat for seat in self.live for tile in self.tiles(seat)}

    @property
    def current(self) -> int | None:
        """Whose tiles are being tapped: the player chosen, or the first who lacks some."""
        if self.showing.data in self.live:
            return int(self.showing.data)
        return next((seat for seat in self.live if len(self.tiles(seat)) < 4), None)

    @property
    def choice(self) -> tuple[int, list[Hand]] | None:
        """In high-low, the next player who has yet to choose a pairing, and those worth laying."""
        for seat in self.live:
            undeclared = len(self.tiles(seat)) == 4 and str(seat) not in self.laid.data
            if undeclared and len(hands := worth_laying(self.tiles(seat), self.rules)) > 1:
                return seat, hands
        return None

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "chips":
                self.step.data = ""
            case "tiles":
                self._check_chips()
                self.winners.data, self.next_best.data, self.showing.data = [], [], None
                self.step.data = "tiles" if len(self.live) > 1 else "ruling"
            case "ruling":
                self.context.judge(Entry(self.players()))
                self.step.data = "ruling"
            case "player":
                self.showing.data = self.seat(value)
            case "tile":
                self._tap_tile(value)
            case "lay" if self.choice:
                seat = self.choice[0]
                self.shown[seat].data = value
                self.laid.data.append(str(seat))
            case "next":
                self.next_best.data.append(value)
            case _:
                super().on_button(key, value)

    def _tap_tile(self, tile: Tile) -> None:
        """Give a free tile to the current player, or take a tile back."""
        check_tiles([tile], "tiles")
        seat = self.holders.get(tile, self.current)
        if seat is None:
            raise Refusal("all_shown")
        tiles = [other for other in self.tiles(seat) if other != tile]
        if tile not in self.holders:
            tiles.append(tile)
        if len(tiles) > 4:
            raise Refusal("shows_not_four", "tiles", player=seat, count=len(tiles))
        self.shown[seat].data = " ".join(tiles)
        self.showing.data = seat if len(tiles) < 4 else None
        if self.current is None:
            self.step.data = "ruling"

    def entry(self) -> Entry:
        winners = tuple(map(self.seat, dict.fromkeys(self.winners.data)))
        if not winners and not self.by_tiles and len(self.live) > 1:
            raise Refusal("no_winner", "winners")
        next_best = (seat for seat in map(self.seat, self.next_best.data) if seat in self.live)
        return Entry(self.players(), winners, tuple(dict.fromkeys(next_best)))

    def players(self) -> tuple[Participant, ...]:
        return tuple(self._player(seat) for seat in self.dealt_in)

    def stake(self, seat: int) -> int:
        chips: int | None = self.put_in[seat].data
        chips = self.each.data if chips is None else chips
        if chips is None:
            raise Refusal("no_amount" if any(self.put_in.data) else "no_stake", player=seat)
        return chips

    def _check_chips(self) -> None:
        """Judge the chips alone, as if everyone still in had won."""
        players = (Participant(s, self.stake(s), s not in self.live) for s in self.dealt_in)
        self.context.judge(Entry(tuple(players), tuple(self.live)))

    def _player(self, seat: int) -> Participant:
        tiles = self.tiles(seat)
        if seat not in self.live or not tiles or not self.by_tiles:
            return Participant(seat, self.stake(seat), folded=seat not in self.live)
        if str(seat) in self.laid.data and len(tiles) == 4:
            return Participant(seat, self.stake(seat), pairs=(tiles[:2], tiles[2:]))
        return Participant(seat, self.stake(seat), tiles=tiles)


def _stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)


ACTIONS: tuple[Action, ...] = get_args(Action)
MOVE = re.compile(rf"(\d)({'|'.join(ACTIONS)})(\d{{0,15}})")
"""A move as it stands in the field: seat, action, amount. Spaces join them: 0bet20 1call"""


class QiuQiuForm(ShowdownForm):
    """Adds the steps `betting` and `buy_in`. `chips` are the stacks when the hand began."""

    moves = StringField(default="")
    chips = per_player(NumberField())
    amount = NumberField()
    buyer = StringField()
    bought = NumberField()
    also_bought = per_player(NumberField())
    """A script may have put several buy-ins on one line. A correction keeps the others."""

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "buy_in":
            return "qiuqiu/buy_in.html"
        if self.step.data == "betting":
            try:
                self.betting()
            except Refusal:
                return "qiuqiu/chips.html"
            return "qiuqiu/betting.html"
        return super().template

    @property
    def in_progress(self) -> bool:
        return self.step.data == "betting" or bool(self.moves.data) or super().in_progress

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        """Whoever has no chips sits out, and whoever has just bought some is back."""
        values = super().initial_data(table)
        out = set(values.get("out", ()))
        for deal in reversed(table.counted):
            if not isinstance(deal.result, Judged) or not deal.result.entry.buy_ins:
                break
            buyers = {deal.players[seat] for seat, _ in deal.result.entry.buy_ins}
            out = {seat for seat in out if table.seating[seat] not in buyers}
        out.update(seat for seat, chips in enumerate(stacks(table)) if chips <= 0)
        return values | {"out": sorted(out)}

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        if entry.buy_ins:
            (buyer, bought), *others = entry.buy_ins
            also = [dict(others).get(seat) for seat in range(len(context.names))]
            return {"step": "buy_in", "buyer": str(buyer), "bought": bought, "also_bought": also}
        chips = {player.seat: player.chips for player in entry.players}
        return super().data_from_entry(entry, context) | {
            "moves": " ".join(map(_token, entry.moves)),
            "chips": [chips.get(seat) for seat in range(len(context.names))],
        }

    def history(self) -> tuple[Move, ...]:
        moves = []
        for token in (self.moves.data or "").split():
            if not (match := MOVE.fullmatch(token)):
                raise Refusal("no_such_move", "moves", text=token)
            seat, action, to = match.groups()
            move = {"player": self.seat(seat), "action": action, "to": int(to) if to else None}
            moves.append(validate(Move, move))
        return tuple(moves)

    def betting(self) -> Betting:
        chips = {seat: self.chips[seat].data for seat in self.dealt_in}
        return replay(chips, self.context.seats, self.rules, self.history())

    def usual_raises(self, betting: Betting) -> list[int]:
        """A few multiples of the smallest bet, the size of the pot, and a limit if there is one."""
        allowed = betting.raises
        if not allowed or not betting.turn:
            return []
        steps = [self.rules.min_bet * times for times in (1, 2, 3, 5, 10)]
        totals = {betting.standing + size for size in (*steps, betting.pot + betting.to_call)}
        limited = self.chips[betting.turn.seat].data or self.rules.max_bet
        ends = {allowed[0], allowed[-1]} if limited else {allowed[0]}
        return sorted(ends.union(total for total in totals if total in allowed))

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "buy_in":
                self.step.data, self.bought.data = "buy_in", self.rules.stack
            case "betting":
                if not self.moves.data and self.table and not self.number:
                    for field, chips in zip(self.chips, stacks(self.table), strict=False):
                        field.data = chips
                self._show(self.betting())
            case "move":
                self._move(value)
            case "unmove":
                self.moves.data = (self.moves.data or "").rpartition(" ")[0]
                self.winners.data, self.next_best.data, self.step.data = [], [], "betting"
            case "no_betting":
                self.moves.data, self.step.data, self.folded.data = "", "", []
                for field in (*self.chips, *self.put_in):
                    field.data = None
            case _:
                super().on_button(key, value)

    def entry(self) -> Entry:
        if self.step.data == "buy_in":
            if not self.buyer.data or self.bought.data is None:
                raise Refusal("no_buyer", "buy_ins")
            buyer, also = self.seat(self.buyer.data), self.also_bought.data[: len(self.names)]
            others = ((seat, chips) for seat, chips in enumerate(also) if chips and seat != buyer)
            return Entry(buy_ins=((buyer, self.bought.data), *others))
        if self.step.data == "betting" and (turn := self.betting().turn):
            raise Refusal("betting_not_over", "moves", player=turn.seat)
        return replace(super().entry(), moves=self.history())

    def players(self) -> tuple[Participant, ...]:
        players = super().players()
        if not self.moves.data:
            return players
        return tuple(replace(player, chips=self.chips[player.seat].data) for player in players)

    def _move(self, value: str) -> None:
        """`value` is an action, a total to bet or raise to, or empty for the typed total."""
        betting = self.betting()
        action: object = value
        to = int(value) if value.isdecimal() and len(value) < 16 else None
        if to is not None or not value:
            action, to = "raise" if betting.to_call else "bet", to or self.amount.data
        seat = betting.turn.seat if betting.turn else 0
        move = validate(Move, {"player": seat, "action": action, "to": to})
        self._show(step(betting, move))
        self.moves.data, self.amount.data = f"{self.moves.data} {_token(move)}".strip(), None

    def _show(self, betting: Betting) -> None:
        """Stay with the betting, or hand its chips and folds on to the showdown."""
        self.step.data = "betting" if betting.turn else ""
        if not betting.turn:
            self.folded.data = [str(bettor.seat) for bettor in betting.bettors if bettor.folded]
            for bettor in betting.bettors:
                self.put_in[bettor.seat].data = bettor.put_in


def _token(move: Move) -> str:
    return f"{move.player}{move.action}{move.to or ''}"
