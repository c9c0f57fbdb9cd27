"""What spans deals: Bock and Ramsch rounds, the three kinds of list, and the settlement."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple, TypeAlias

from referee.games.base import Deal, Judged
from referee.games.money import CENT, to_cents
from referee.games.skat.deals import Entry, Ruling, active
from referee.games.skat.played import Played
from referee.games.skat.rules import DealRules, Rules, Trigger

SkatDeal: TypeAlias = Deal[Rules, Entry, Ruling]
RoundKind = Literal["bock", "ramsch"]
SEEGER_GAME = 50
SEEGER_OTHERS = {3: 40, 4: 30, 5: 24}


class Booking(NamedTuple):
    """`points` are the deal's own, with Bock; `scores` are what the list makes of them.

    `ahead` are the runs of Bock and Ramsch deals that are due. Only the last deal has them.
    """

    scores: tuple[int, ...]
    points: tuple[int, ...]
    bock: int = 0
    trigger: Trigger | Literal["by_hand"] | None = None
    ahead: tuple[tuple[RoundKind, int], ...] = ()


def with_bock(scores: Sequence[int], bock: int, ramsch: bool, rules: DealRules) -> tuple[int, ...]:
    """A Ramsch's cap is on the final loss."""
    doubled = (score << bock for score in scores)
    if ramsch and rules.ramsch_cap:
        return tuple(max(score, -rules.ramsch_cap) for score in doubled)
    return tuple(doubled)


def tally(deals: Sequence[SkatDeal]) -> list[Booking]:
    ahead: deque[tuple[RoundKind, int]] = deque()
    bookings = [_book(deal, ahead) for deal in deals]
    if bookings:
        bookings[-1] = bookings[-1]._replace(ahead=tuple(ahead))
    return bookings


def _book(deal: SkatDeal, ahead: deque[tuple[RoundKind, int]]) -> Booking:
    """The deal uses up one of those `ahead`, and may add more."""
    result, rules = deal.result, deal.rules
    if not rules.bock:
        ahead.clear()
    bock = int(bool(ahead) and ahead[0][0] == "bock")
    if ahead and not (isinstance(result, Judged) and result.ruling.redeal):
        kind, left = ahead.popleft()
        if left > 1:
            ahead.appendleft((kind, left - 1))
    if not isinstance(result, Judged):
        return Booking(result.scores, result.scores)
    if trigger := _trigger(result, rules):
        _queue(ahead, len(deal.players), rules)
    bock = bock if result.entry.bock is None else result.entry.bock
    points = with_bock(result.scores, bock, bool(result.ruling.ramsch), rules)
    return Booking(_listed(points, deal, result), points, bock, trigger)


def _queue(ahead: deque[tuple[RoundKind, int]], deals: int, rules: Rules) -> None:
    if rules.ramsch_rounds:
        ahead.extend([("bock", deals), ("ramsch", deals)])
    elif ahead and ahead[-1][0] == "bock":
        ahead[-1] = ("bock", ahead[-1][1] + deals)
    else:
        ahead.append(("bock", deals))


def _trigger(judged: Judged[Entry, Ruling], rules: Rules) -> Trigger | Literal["by_hand"] | None:
    """Why the deal starts a Bock round. It starts one at most."""
    played, game = judged.entry.played, judged.ruling.game
    if judged.entry.starts_bock:
        return "by_hand"
    if not rules.bock_triggers or not isinstance(played, Played):
        return None
    applies: dict[Trigger, bool] = {"passed": not game and not judged.ruling.redeal}
    if game:
        applies = {
            "sixty": game.points == 60,
            "re": played.re,
            "kontra_lost": played.kontra and not game.won,
            "grand_hand": game.won and played.game == "grand" and played.is_hand,
            "hundred": game.won and game.value >= 100,
            "lost": not game.won,
        }
    return next((name for name in applies if applies[name] and name in rules.bock_triggers), None)


def _listed(
    points: tuple[int, ...], deal: SkatDeal, judged: Judged[Entry, Ruling]
) -> tuple[int, ...]:
    game, declarer = judged.ruling.game, judged.entry.declarer
    if deal.rules.scoring == "seeger" and game:
        own, others = (SEEGER_GAME, 0) if game.won else (-SEEGER_GAME, SEEGER_OTHERS[len(points)])
        return tuple(n + (own if seat == declarer else others) for seat, n in enumerate(points))
    if deal.rules.scoring == "bierlachs" and max(points) > 0:
        playing = active(deal.seats)
        return tuple(-max(points) * (seat in playing and not n) for seat, n in enumerate(points))
    return points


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
    played: set[int] = set()
    for deal, booking in booked:
        played.update(deal.players)
        for player, score, points in zip(deal.players, booking.scores, booking.points, strict=True):
            book[player].total += score
            book[player].points += points
            book[player].settlement += len(deal.players) * score - sum(booking.scores)
        if isinstance(deal.result, Judged) and (game := deal.result.ruling.game):
            declarer = book[deal.players[deal.result.entry.declarer or 0]]
            if game.won:
                declarer.won += 1
            else:
                declarer.lost += 1
                for player in set(deal.players) - {declarer.player}:
                    book[player].others_lost += SEEGER_OTHERS[len(deal.players)]

    stake = rules.stake
    money = to_cents({p: a.settlement * stake for p, a in book.items()}) if stake else {}
    best = max((book[player].total for player in played), default=0)
    for account in book.values():
        account.money = money.get(account.player)
        gap = best - account.total if account.player in played else 0
        account.kitty = _kitty(gap, account.lost, rules)
    return list(book.values())


def _kitty(gap: int, lost: int, rules: Rules) -> Decimal | None:
    if not (rules.kitty_gap or rules.kitty_fee):
        return None
    fee = rules.kitty_fee or Decimal(0)
    raised = max(0, lost - rules.kitty_raised_from + 1)
    owed = fee * (lost - raised) + (rules.kitty_raised_fee or fee) * raised
    return (owed + gap * (rules.kitty_gap or 0)).quantize(CENT, ROUND_HALF_UP)
