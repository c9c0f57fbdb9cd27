"""Skitgubbe at a table: a point against each loser."""

from dataclasses import dataclass
from typing import Literal

from referee.games.game import Game, Seats
from referee.games.refusal import Refusal
from referee.games.skitgubbe.replay import Start, replay
from referee.games.skitgubbe.state import Move


@dataclass(frozen=True)
class Rules:
    preset: Literal["skitgubbe"] = "skitgubbe"


@dataclass(frozen=True)
class Entry:
    """The losers as the table names them, or the game itself."""

    losers: tuple[int, ...] = ()
    start: Start | None = None
    moves: tuple[Move, ...] = ()

    @property
    def followed(self) -> bool:
        return bool(self.start or self.moves)


@dataclass(frozen=True)
class Ruling:
    """Of a followed game we also know who went `out` in which order, and the loser's cards."""

    scores: tuple[int, ...]
    out: tuple[int, ...] = ()
    cards_left: int | None = None

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(seat for seat, lost in enumerate(self.scores) if lost)


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    if not entry.followed:
        if not entry.losers:
            raise Refusal("no_loser", "losers")
        if len(set(entry.losers)) == seats.count:
            raise Refusal("all_lose", "losers")
        return Ruling(_losses(entry.losers, seats))
    state = replay(seats, entry.start, entry.moves)
    if state.stage != "over":
        raise Refusal("game_not_over", "moves", player=state.to_move)
    if entry.losers and set(entry.losers) != set(state.losers):
        raise Refusal("losers_against_moves", "losers", player=state.losers[0])
    cards_left = sum(state.holdings[seat].count for seat in state.losers)
    return Ruling(_losses(state.losers, seats), state.out, cards_left)


def _losses(losers: tuple[int, ...], seats: Seats) -> tuple[int, ...]:
    return tuple(int(seat in losers) for seat in range(seats.count))


GAME = Game("skitgubbe", range(2, 9), Rules, Entry, Ruling, judge)
