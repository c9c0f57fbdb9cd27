"""Skitgubbe at a table: a point against each loser."""

from dataclasses import dataclass

from referee.games.game import Deal, Game, Judged, Seats, as_ruled, to_the_left
from referee.games.refusal import Refusal
from referee.games.skitgubbe.replay import Start, replay
from referee.games.skitgubbe.rules import Rules, check_rules
from referee.games.skitgubbe.state import Move


@dataclass(frozen=True)
class Entry:
    """The losers as the table names them, perhaps with the order of going `out`; or the game
    itself. `drawn` is a game that the table agreed to call off."""

    losers: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    start: Start | None = None
    moves: tuple[Move, ...] = ()
    drawn: bool = False

    @property
    def followed(self) -> bool:
        return bool(self.start or self.moves)


@dataclass(frozen=True)
class Ruling:
    """Of a followed game we also know how many cards the losers were left with."""

    scores: tuple[int, ...]
    out: tuple[int, ...] = ()
    cards_left: int | None = None

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(seat for seat, lost in enumerate(self.scores) if lost)


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    losers, out, cards_left = entry.losers, entry.out, None
    if entry.followed:
        if rules.tally_only:
            raise Refusal("tally_only", "moves")
        state = replay(rules.options, seats, entry.start, entry.moves)
        if state.stage != "over" and not entry.drawn:
            raise Refusal("game_not_over", "moves", player=state.to_move)
        if set(losers) not in (set(), set(state.losers)) or out not in ((), state.out):
            raise Refusal("losers_against_moves", "losers" if losers else "out")
        losers, out = state.losers, state.out
        cards_left = sum(state.holdings[seat].count for seat in losers)
    if bool(losers) == entry.drawn:
        raise Refusal("draw_with_loser" if losers else "no_loser", "losers")
    if len(set(losers)) == seats.count:
        raise Refusal("all_lose", "losers")
    for seat in set(losers).intersection(out):
        raise Refusal("loser_went_out", "out", player=seat)
    return Ruling(tuple(int(seat in losers) for seat in range(seats.count)), out, cards_left)


def next_dealer(deal: Deal[Rules, Entry, Ruling]) -> int:
    if deal.rules.loser_deals and isinstance(deal.result, Judged) and deal.result.ruling.losers:
        return deal.result.ruling.losers[0]
    return to_the_left(deal)


GAME = Game(
    "skitgubbe",
    range(2, 9),
    Rules,
    Entry,
    Ruling,
    judge,
    as_ruled,
    check_rules,
    next_dealer,
    fewest_wins=True,
)
