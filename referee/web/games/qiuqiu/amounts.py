"""The amounts that get a key, because the table is likely to need them."""

from collections.abc import Iterator

from referee.games.base import Judged
from referee.games.qiuqiu.betting import Betting
from referee.games.qiuqiu.rules import Rules
from referee.games.qiuqiu.showdown import Entry
from referee.tables.table import Table


def usual_stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)


def usual_bet(rules: Rules, stake: int | None) -> int:
    """As much as the ante, unless the table plays for so much more that this says nothing."""
    bet = max(rules.ante, rules.min_bet)
    return int(10 ** (len(str(stake // 5)) - 1)) if stake and stake > 50 * bet else bet


def usual_raises(betting: Betting, stake: int | None, has_stack: bool) -> list[int]:
    """A few multiples of the usual bet, the size of the pot, and the limits that matter."""
    allowed, bet = betting.raises, usual_bet(betting.rules, stake)
    sizes = (*(bet * times for times in (1, 2, 3, 5, 10)), betting.pot + betting.to_call)
    totals = {betting.standing + size for size in sizes if size >= bet}
    if betting.rules.min_bet > 1 or betting.standing + bet not in allowed:
        totals.update(allowed[:1])
    if has_stack or betting.rules.max_bet:
        totals.update(allowed[-1:])
    return sorted(total for total in totals if total in allowed)


def usual_folds(rules: Rules, stake: int | None, earlier: list[int]) -> list[int]:
    """Amounts between the ante and the stake, the likeliest first. Two may be `earlier` folds."""

    def between(amounts: list[int]) -> list[int]:
        return [n for n in dict.fromkeys(amounts) if n > rules.ante and (not stake or n < stake)]

    bet = usual_bet(rules, stake)
    start = rules.ante if bet in (rules.ante, rules.min_bet) else 0
    half = (stake or 0) // 2 // bet * bet
    steps = [start + bet * times for times in (1, 2, 4, 3, 5)]
    return between([*between(earlier)[:2], *steps[:2], half, *steps[2:]])


def recent_folds(table: Table) -> Iterator[int]:
    """What players folded for in the last few hands, the latest first."""
    for deal in reversed(table.counted[-20:]):
        if isinstance(deal.result, Judged):
            yield from (player.put_in for player in deal.result.entry.players if player.folded)
