"""The form for a hand at a table: the showdown, the betting before it, and buy-ins."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from wtforms import BooleanField, StringField

from referee.games.base import MAX_MOVES, Judged, Seats
from referee.games.qiuqiu.betting import Action, Betting, Move, replay, step
from referee.games.qiuqiu.game import Draft
from referee.games.qiuqiu.rules import Rules
from referee.games.qiuqiu.showdown import Entry, Participant
from referee.games.refusal import Refusal
from referee.tables.table import DealContext, Table
from referee.web.games.qiuqiu.chips import ChipsField, usual_raises, usual_stake
from referee.web.games.qiuqiu.results import latest_buy_ins, newcomers, stacks
from referee.web.games.qiuqiu.showdown import ShowdownForm
from referee.web.support.forms import NumberField, per_player
from referee.web.support.schemas import validate

ACTIONS: tuple[Action, ...] = get_args(Action)
MOVE = re.compile(rf"(\d)({'|'.join(ACTIONS)})(\d{{0,15}})")
"""A move as it stands in the field: seat, action, amount. Spaces join them: 0bet20 1call"""


class QiuQiuForm(ShowdownForm):
    """Adds the step `buy_in`. While `following` the betting, it gives the amounts and the folds."""

    following = BooleanField()
    moves = StringField(default="")
    chips = per_player(NumberField())
    """The stacks when the hand began."""
    amount = ChipsField()
    buyer = StringField()
    bought = ChipsField()
    also_bought = per_player(ChipsField())
    """A script may have put several buy-ins on one line. Its correction shows them all."""

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.is_aside:
            return "qiuqiu/buy_in.html"
        return "qiuqiu/betting.html" if self.is_betting else super().template

    @property
    def back(self) -> str:
        if self.is_aside:
            return "" if self.saved.buy_ins else "chips"
        return "" if self.is_betting else super().back

    @property
    def is_aside(self) -> bool:
        return bool(self.step.data == "buy_in")

    @property
    def is_betting(self) -> bool:
        betting = self.betting
        return bool(betting and betting.turn)

    @property
    def saved(self) -> Entry:
        """The entry that is being corrected, or an empty one."""
        result = self.table.deal(self.number).result if self.table and self.number else None
        return result.entry if isinstance(result, Judged) else Entry()

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        """The last hand's stake again. Whoever sat it out still does, unless they had only just
        come or bought in, and so does anyone without chips.
        """
        each, away = None, set[int]()
        for deal in reversed(table.counted):
            if isinstance(deal.result, Judged) and (entry := deal.result.entry).players:
                each = usual_stake(entry)
                away = set(deal.players) - {deal.players[p.seat] for p in entry.players}
                away -= newcomers(table, before=deal.number)
                break
        out = {seat for seat, chips in enumerate(stacks(table)) if chips <= 0}
        out.update(seat for seat, player in enumerate(table.seating) if player in away)
        return {"each": each, "out": sorted(out)}

    @property
    def newcomers(self) -> list[int]:
        """The seats that play the next hand even if they sit this one out."""
        if not self.table:
            return []
        new = newcomers(self.table, before=len(self.table.deals) + 1)
        return [seat for seat, player in enumerate(self.table.seating) if player in new]

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        if entry.buy_ins:
            (buyer, bought), *others = entry.buy_ins
            also = [dict(others).get(seat) for seat in range(len(context.names))]
            return {"step": "buy_in", "buyer": str(buyer), "bought": bought, "also_bought": also}
        chips = {player.seat: player.chips for player in entry.players}
        return super().data_from_entry(entry, context) | {
            "following": bool(entry.moves),
            "moves": _write_moves(entry.moves),
            "chips": [chips.get(seat) for seat in range(len(context.names))],
        }

    @classmethod
    def data_from_draft(cls, draft: Draft, table: Table) -> dict[str, Any]:
        data = super().data_from_draft(draft, table) | {
            "following": draft.bets is not None,
            "moves": _write_moves(draft.bets or ()),
            "chips": [player.chips for player in draft.players],
        }
        if draft.tiles is not None:
            form = cls(table.game, table, data=data, meta={"csrf": False})
            data["step"] = "tiles" if form.current is not None and form.live[1:] else "ruling"
        return data

    @property
    def draft(self) -> Draft | None:
        if not self.betting:
            return super().draft
        draft = self._draft()
        players = (replace(p, chips=self.chips[s].data) for s, p in enumerate(draft.players))
        return replace(draft, players=tuple(players), bets=self.history())

    def on_tap(self, name: str, value: str) -> None:
        super().on_tap(name, value)
        for seat in self.seats:
            if (name, value) == ("buyer", str(seat)):
                self.also_bought[seat].process(None)

    def history(self) -> tuple[Move, ...]:
        return _read_moves(self.moves.data or "", len(self.seats))

    @property
    def betting(self) -> Betting | None:
        """As it stands, if it is followed. This never refuses."""
        with suppress(Refusal):
            return self._replay() if self.following.data else None
        return None

    def _replay(self) -> Betting:
        chips = tuple((seat, self.chips[seat].data) for seat in self.dealt_in)
        return _replay(self.moves.data or "", chips, self.context.seats, self.rules)

    @property
    def live(self) -> list[int]:
        if betting := self.betting:
            return sorted(bettor.seat for bettor in betting.bettors if not bettor.folded)
        return super().live

    def stakes(self) -> tuple[Participant, ...]:
        if not self.following.data:
            return tuple(map(self._with_stack, super().stakes()))
        betting = self._replay()
        if betting.turn:
            raise Refusal("betting_not_over", "moves", player=betting.turn.seat)
        bettors = sorted(betting.bettors, key=lambda bettor: bettor.seat)
        return tuple(self._with_stack(Participant(b.seat, b.put_in, b.folded)) for b in bettors)

    def _with_stack(self, player: Participant) -> Participant:
        """A stack has no key, so it gives way to an amount that is typed."""
        chips = self.chips[player.seat].data
        return replace(player, chips=chips) if chips and chips >= player.put_in else player

    @property
    def latest_buy_ins(self) -> list[str]:
        return latest_buy_ins(self.table) if self.table and not self.number else []

    def usual_raises(self, betting: Betting) -> list[int]:
        has_stack = bool(betting.turn and self.chips[betting.turn.seat].data)
        return usual_raises(betting, self.each.data, has_stack)

    @property
    def beyond_stacks(self) -> list[int]:
        """The seats that put more into a new hand than they have."""
        held = stacks(self.table) if self.table and not self.number else []
        with suppress(Refusal):
            return [p.seat for p in self.stakes() if held and p.put_in > held[p.seat]]
        return []

    def check_unseen(self) -> None:
        if not self.is_aside and (short := self.beyond_stacks):
            raise Refusal("stack_unseen", "put_in", player=short[0])

    def press(self, button: str) -> None:
        """What is typed for one button is no reason to refuse another.

        The large button makes a bet that is typed, even before its face has come to say so.
        """
        if button in ("move:check", "move:call") and self.amount.text:
            button = "move:"
        if button == "aside_saved":
            button = "chips"
            if not (self.draft or self.winners.data or self.folded.data):  # It is yet to be played.
                self._clear("out", self.seat(self.buyer.data))
        if button not in ("check", "move:"):
            self.amount.process(None)
        if button == "chips":
            self.buyer.process(None)
            self.bought.process(None)
        super().press(button)

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "buy_in":
                self.step.data, self.bought.data = "buy_in", self.rules.stack
            case "betting" if not self.following.data:
                self._follow()
            case "move" if self.following.data:
                self._move(value)
            case "unmove":
                self.moves.data = (self.moves.data or "").rpartition(" ")[0]
                self._reopen()
            case "no_betting":
                self.following.data, self.moves.data = False, ""
                for field in self.chips:
                    field.data = None
                self._reopen()
            case _:
                super().on_button(key, value)

    def _follow(self) -> None:
        held = stacks(self.table) if self.table and not self.number else []
        chips = {seat: held[seat] if held else self.chips[seat].data for seat in self.dealt_in}
        replay(chips, self.context.seats, self.rules, ())
        for seat, stack in chips.items():
            self.chips[seat].data = stack
        self.following.data, self.moves.data = True, ""
        self._reopen()

    def _reopen(self) -> None:
        """Go back to before the showdown. Redo brings tiles back, so a correction keeps them."""
        self.step.data, self.winners.data, self.side.data = "", [], []
        self.halves.data = []
        if not self.number:
            self._forget_tiles()

    def _move(self, value: str) -> None:
        """`value` is an action, a total to bet or raise to, or empty for the typed total."""
        betting = self._replay()
        action: object = value
        to = int(value) if value.isdecimal() and len(value) < 16 else None
        if not value:
            to = self.amount.data
            if to is None:
                raise Refusal("no_bet_amount", "amount")
        if to is not None:
            action = "raise" if betting.to_call else "bet"
        seat = betting.turn.seat if betting.turn else 0
        move = validate(Move, {"player": seat, "action": action, "to": to})
        step(betting, move)
        self.moves.data, self.amount.data = _write_moves((*self.history(), move)), None

    def entry(self) -> Entry:
        """In a correction, what no key shows stays as it was saved, such as the players' order."""
        entry, saved = self._entry(), self.saved
        self._check_amounts(entry)
        if saved == Entry():
            return entry
        data = self.data_from_entry(saved, self.context)
        untouched = type(self)(self.game, self.table, self.number, data=data, meta={"csrf": False})
        if entry == (opened := untouched._entry()):
            return saved
        if (entry.winners, entry.halves) == (opened.winners, opened.halves):
            entry = replace(entry, halves=saved.halves)
        order = [*(player.seat for player in saved.players), *self.seats]
        players = sorted(entry.players, key=lambda player: order.index(player.seat))
        winners = sorted(entry.winners, key=[*saved.winners, *self.seats].index)
        return replace(entry, players=tuple(players), winners=tuple(winners))

    def _check_amounts(self, entry: Entry) -> None:
        """Ask about amounts that no betting leads to, unless they were saved so.

        Only a player who is all in pays less than the ante. Without stacks, anyone may be who
        stayed in for less than another.
        """
        if not self.table or entry.moves:
            return
        ante, held = self.rules.ante, [] if self.number else stacks(self.table)
        stake = max((p.put_in for p in entry.players if not p.folded), default=0)
        saved = {(p.seat, p.put_in) for p in self.saved.players}
        for player in (p for p in entry.players if (p.seat, p.put_in) not in saved):
            seat, chips = player.seat, player.put_in
            is_all_in = chips >= held[seat] if held else not player.folded and chips < stake
            if 0 <= chips < ante and not is_all_in:
                raise Refusal("below_ante", "put_in", player=seat, ante=ante)
            if self.live and chips > max(stake, ante, self.each.data or 0):
                raise Refusal("fold_above_stake", "each", player=seat)

    def _entry(self) -> Entry:
        if self.is_aside:
            return self._buy_in()
        if not self.following.data:
            return super().entry()
        self.stakes()  # Unfinished betting is named before a missing winner.
        return replace(super().entry(), moves=self.history())

    def _buy_in(self) -> Entry:
        if not self.buyer.data or self.bought.data is None:
            raise Refusal("no_buyer", "buy_ins")
        buyer, also = self.seat(self.buyer.data), self.also_bought.data[: len(self.seats)]
        if also[buyer]:
            raise Refusal("two_amounts", "buy_ins", player=buyer)
        others = ((seat, chips) for seat, chips in enumerate(also) if chips)
        return Entry(buy_ins=((buyer, self.bought.data), *others))


def _write_moves(moves: tuple[Move, ...]) -> str:
    return " ".join(f"{move.player}{move.action}{move.to or ''}" for move in moves)


def _read_moves(text: str, seats: int) -> tuple[Move, ...]:
    if text.count(" ") > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    moves = []
    for token in text.split():
        if not (match := MOVE.fullmatch(token)) or int(match[1]) >= seats:
            raise Refusal("no_such_move", "moves", text=token)
        seat, action, to = match.groups()
        move = {"player": int(seat), "action": action, "to": int(to) if to else None}
        moves.append(validate(Move, move))
    return tuple(moves)


@lru_cache(maxsize=8)
def _replay(
    moves: str, chips: tuple[tuple[int, int | None], ...], seats: Seats, rules: Rules
) -> Betting:
    """Drawing one screen asks for the same betting many times."""
    return replay(dict(chips), seats, rules, _read_moves(moves, seats.count))
