"""A table's hand. Following the betting is optional, and fills in the showdown's chips."""

import re
from dataclasses import replace
from typing import Any, get_args

from wtforms import StringField

from referee.games.game import Judged
from referee.games.qiuqiu.betting import Action, Betting, Move, replay, step
from referee.games.qiuqiu.showdown import Entry, Player
from referee.games.refusal import Refusal
from referee.tables.table import Place, Table
from referee.web.forms import Number, per_player
from referee.web.games.qiuqiu.pads.showdown import ShowdownPad
from referee.web.games.qiuqiu.results import stacks
from referee.web.shapes import shaped

ACTIONS: tuple[Action, ...] = get_args(Action)
MOVE = re.compile(rf"(\d)({'|'.join(ACTIONS)})(\d{{0,15}})")
"""A move as it stands in the field: seat, action, amount. Spaces join them: 0bet20 1call"""


class BettingPad(ShowdownPad):
    """Adds the steps `betting` and `buy_in`. `chips` are the stacks when the hand began."""

    moves = StringField(default="")
    chips = per_player(Number())
    amount = Number()
    buyer = StringField()
    bought = Number()
    also_bought = per_player(Number())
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
    def blank(cls, table: Table) -> dict[str, Any]:
        """Whoever has no chips sits out, and whoever has just bought some is back."""
        values = super().blank(table)
        out = set(values.get("out", ()))
        for deal in reversed(table.counted):
            if not isinstance(deal.result, Judged) or not deal.result.entry.buy_ins:
                break
            buyers = {deal.players[seat] for seat, _ in deal.result.entry.buy_ins}
            out = {seat for seat in out if table.seating[seat] not in buyers}
        out.update(seat for seat, chips in enumerate(stacks(table)) if chips <= 0)
        return values | {"out": sorted(out)}

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        if entry.buy_ins:
            (buyer, bought), *others = entry.buy_ins
            also = [dict(others).get(seat) for seat in range(len(place.names))]
            return {"step": "buy_in", "buyer": str(buyer), "bought": bought, "also_bought": also}
        chips = {player.seat: player.chips for player in entry.players}
        return super().filled(entry, place) | {
            "moves": " ".join(map(_token, entry.moves)),
            "chips": [chips.get(seat) for seat in range(len(place.names))],
        }

    def history(self) -> tuple[Move, ...]:
        moves = []
        for token in (self.moves.data or "").split():
            if not (match := MOVE.fullmatch(token)):
                raise Refusal("no_such_move", "moves", text=token)
            seat, action, to = match.groups()
            move = {"player": self.seat(seat), "action": action, "to": int(to) if to else None}
            moves.append(shaped(Move, move))
        return tuple(moves)

    def betting(self) -> Betting:
        chips = {seat: self.chips[seat].data for seat in self.dealt_in}
        return replay(chips, self.place.seats, self.rules, self.history())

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

    def press(self, key: str, value: str) -> None:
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
                super().press(key, value)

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

    def players(self) -> tuple[Player, ...]:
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
        move = shaped(Move, {"player": seat, "action": action, "to": to})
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
