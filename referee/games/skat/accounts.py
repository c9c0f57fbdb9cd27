"""The end of a list: games won and lost, the ranking, the settlement and the kitty."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from referee.games.game import Judged
from referee.games.money import CENT, to_cents
from referee.games.places import places
from referee.games.skat.lists import SEEGER_GAME, SEEGER_OTHERS, Booking, SkatDeal
from referee.games.skat.rules import Rules


@dataclass
class Account:
    """`points` are the total before the list's bonuses, and `others_lost` the Seeger-Fabian bonus
    for the others' lost games. `settlement` is in points too."""

    player: int
    total: int = 0
    points: int = 0
    won: int = 0
    lost: int = 0
    others_lost: int = 0
    settlement: int = 0
    place: int = 1
    money: Decimal | None = None
    kitty: Decimal | None = None

    @property
    def own_games(self) -> int:
        return SEEGER_GAME * (self.won - self.lost)

    @property
    def seeger(self) -> int:
        """The total by Seeger-Fabian, whichever way the list is kept."""
        return self.points + self.own_games + self.others_lost


def accounts(
    players: Iterable[int], booked: Iterable[tuple[SkatDeal, Booking]], rules: Rules
) -> list[Account]:
    """Everyone's account, in the order given. A deal is settled among those who sat at it."""
    book = {player: Account(player) for player in players}
    for deal, booking in booked:
        for player, score, points in zip(deal.players, booking.scores, booking.points, strict=True):
            book[player].total += score
            book[player].points += points
            book[player].settlement += len(deal.players) * score - sum(booking.scores)
        if isinstance(deal.result, Judged) and (game := deal.result.ruling.game):
            declarer = book[deal.players[deal.result.entry.declarer or 0]]
            declarer.won += game.won
            declarer.lost += not game.won
            for player in () if game.won else set(deal.players) - {declarer.player}:
                book[player].others_lost += SEEGER_OTHERS[len(deal.players)]

    stake = rules.stake
    money = to_cents({p: a.settlement * stake for p, a in book.items()}) if stake else {}
    best = max(account.total for account in book.values())
    ranks = [_rank(account, rules) for account in book.values()]
    for account, place in zip(book.values(), places(ranks), strict=True):
        account.place = place
        account.money = money.get(account.player)
        account.kitty = _kitty(best - account.total, account.lost, rules)
    return list(book.values())


def _rank(account: Account, rules: Rules) -> tuple[int, ...]:
    ties = (account.won, -account.lost) if rules.scoring == "seeger" else ()
    return account.total, *ties


def _kitty(gap: int, lost: int, rules: Rules) -> Decimal | None:
    if not (rules.kitty_gap or rules.kitty_fee):
        return None
    fee = rules.kitty_fee or Decimal(0)
    raised = max(0, lost - rules.kitty_raised_from + 1)
    owed = fee * (lost - raised) + (rules.kitty_raised_fee or fee) * raised
    return (owed + gap * (rules.kitty_gap or 0)).quantize(CENT, ROUND_HALF_UP)
