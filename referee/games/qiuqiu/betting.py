"""The betting, move by move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.games.base import MAX_AMOUNT, MAX_MOVES, Seats
from referee.games.qiuqiu.rules import Rules
from referee.games.refusal import Refusal, within

Action = Literal["check", "bet", "call", "raise", "fold"]


@dataclass(frozen=True)
class Move:
    """`to` is the player's total for this round."""

    player: int
    action: Action
    to: int | None = None


@dataclass(frozen=True)
class Bettor:
    """`bet` is this round's part of `put_in`. Without a stack there is only the app's limit."""

    seat: int
    stack: int
    put_in: int = 0
    bet: int = 0
    folded: bool = False
    had_turn: bool = False

    @property
    def left(self) -> int:
        return self.stack - self.put_in

    @property
    def can_act(self) -> bool:
        return not self.folded and self.left > 0


@dataclass(frozen=True)
class Betting:
    """`bettors` run clockwise from the dealer."""

    rules: Rules
    bettors: tuple[Bettor, ...]
    round: int = 1
    turn: Bettor | None = None

    @property
    def standing(self) -> int:
        return max(bettor.bet for bettor in self.bettors)

    @property
    def pot(self) -> int:
        return sum(bettor.put_in for bettor in self.bettors)

    @property
    def to_call(self) -> int:
        return min(self.standing - self.turn.bet, self.turn.left) if self.turn else 0

    @property
    def closed(self) -> str | None:
        """The refusal that any bet or raise by the player to move would get."""
        if not self.turn or self.to_call == self.turn.left:
            return "cannot_cover_raise"
        if sum(bettor.can_act for bettor in self.bettors) == 1:
            return "nobody_to_raise"
        if self.turn.had_turn and self.to_call < self.rules.min_bet:
            return "not_reopened"
        return None

    @property
    def raises(self) -> range:
        """The totals that the player to move may bet or raise to. All in may be for less."""
        if self.closed or not self.turn:
            return range(0)
        all_in = self.turn.bet + self.turn.left
        least = self.standing + self.rules.min_bet
        most = self.standing + self.rules.largest_bet(self.round)
        return range(min(least, all_in), min(most, all_in) + 1)


def replay(
    stacks: Mapping[int, int | None], seats: Seats, rules: Rules, moves: Sequence[Move]
) -> Betting:
    """`stacks` has the seats that are dealt in, with their chips before the ante."""
    if len(moves) > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    if len(stacks) < 2:
        raise Refusal("hand_needs_two", "players")
    for index, (seat, chips) in enumerate(stacks.items()):
        if chips is not None and not 0 < chips <= MAX_AMOUNT:
            raise Refusal("bad_stack", f"players.{index}.chips", player=seat, most=MAX_AMOUNT)
    dealt_in = ((s, stacks[s] or MAX_AMOUNT) for s in seats.clockwise(seats.dealer) if s in stacks)
    bettors = tuple(Bettor(seat, chips, min(rules.ante, chips)) for seat, chips in dealt_in)
    betting = _pass_on(Betting(rules, bettors), 0)
    for index, move in enumerate(moves):
        with within("moves", index):
            betting = step(betting, move)
    return betting


def step(betting: Betting, move: Move) -> Betting:
    bettor = betting.turn
    if bettor is None:
        raise Refusal("betting_over")
    if move.player != bettor.seat:
        raise Refusal("out_of_turn", "player", player=bettor.seat, other=move.player)
    paid = _cost(betting, bettor, move)
    after = replace(
        bettor,
        put_in=bettor.put_in + paid,
        bet=bettor.bet + paid,
        folded=move.action == "fold",
        had_turn=True,
    )
    bettors = tuple(after if other is bettor else other for other in betting.bettors)
    return _pass_on(replace(betting, bettors=bettors), bettors.index(after) + 1)


def _cost(betting: Betting, bettor: Bettor, move: Move) -> int:
    if (move.to is None) == (move.action in ("bet", "raise")):
        raise Refusal("only_bets_take_to", "to")
    if betting.to_call and move.action in ("check", "bet"):
        raise Refusal("facing_a_bet", "action", player=bettor.seat, amount=betting.to_call)
    if not betting.to_call and move.action in ("call", "raise"):
        raise Refusal("no_bet_yet", "action", player=bettor.seat)
    if move.to is None:
        return betting.to_call if move.action == "call" else 0
    if betting.closed:
        raise Refusal(betting.closed, "action", player=bettor.seat)
    if move.to not in (allowed := betting.raises):
        code = "bet_too_small" if move.to < allowed[0] else "bet_too_large"
        raise Refusal(code, "to", player=bettor.seat, least=allowed[0], most=allowed[-1])
    return move.to - bettor.bet


def _pass_on(betting: Betting, first: int) -> Betting:
    """Find who is to move, from that place on; else start the next round, or end the betting."""
    bettors = betting.bettors
    contested = sum(bettor.can_act for bettor in bettors) > 1
    if sum(not bettor.folded for bettor in bettors) > 1:
        for bettor in bettors[first:] + bettors[:first]:
            due = bettor.bet < betting.standing or (contested and not bettor.had_turn)
            if bettor.can_act and due:
                return replace(betting, turn=bettor)
    if contested and betting.round < betting.rules.betting_rounds:
        fresh = tuple(replace(bettor, bet=0, had_turn=False) for bettor in bettors)
        return _pass_on(Betting(betting.rules, fresh, betting.round + 1), 0)
    return replace(betting, turn=None)
