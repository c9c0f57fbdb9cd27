"""What spans deals: Bock and Ramsch rounds, and the three kinds of list."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from referee.games.game import Deal, Judged
from referee.games.skat.deals import Entry, Ruling, active
from referee.games.skat.played import Played
from referee.games.skat.rules import Rules, Trigger, Values

SkatDeal: TypeAlias = Deal[Rules, Entry, Ruling]
Special = Literal["bock", "ramsch"]
SEEGER_GAME = 50
SEEGER_OTHERS = {3: 40, 4: 30, 5: 24}


class Booking(NamedTuple):
    """`points` are the deal's own, with Bock; `scores` are what the list makes of them.

    `ahead` are the runs of Bock and Ramsch deals that are due after this one.
    """

    scores: tuple[int, ...]
    points: tuple[int, ...]
    bock: int = 0
    trigger: Trigger | Literal["by_hand"] | None = None
    ahead: tuple[tuple[Special, int], ...] = ()


def with_bock(scores: Sequence[int], bock: int, ramsch: bool, values: Values) -> tuple[int, ...]:
    """A Ramsch's cap is on the final loss."""
    doubled = (score << bock for score in scores)
    if ramsch and values.ramsch_cap:
        return tuple(max(score, -values.ramsch_cap) for score in doubled)
    return tuple(doubled)


def tally(deals: Sequence[SkatDeal]) -> Iterator[Booking]:
    ahead: tuple[tuple[Special, int], ...] = ()
    for deal in deals:
        result, rules = deal.result, deal.rules
        ahead = ahead if rules.bock else ()
        bock = int(bool(ahead) and ahead[0][0] == "bock")
        if ahead and not (isinstance(result, Judged) and result.ruling.redeal):
            (kind, left), *rest = ahead
            ahead = ((kind, left - 1), *rest) if left > 1 else tuple(rest)
        if not isinstance(result, Judged):
            yield Booking(result.scores, result.scores, ahead=ahead)
            continue
        if trigger := _trigger(result, rules):
            ahead = _queued(ahead, len(deal.players), rules)
        bock = bock if result.entry.bock is None else result.entry.bock
        points = with_bock(result.scores, bock, bool(result.ruling.ramsch), rules)
        yield Booking(_listed(points, deal, result), points, bock, trigger, ahead)


def _queued(
    ahead: tuple[tuple[Special, int], ...], deals: int, rules: Rules
) -> tuple[tuple[Special, int], ...]:
    if rules.ramsch_rounds:
        return (*ahead, ("bock", deals), ("ramsch", deals))
    if ahead and ahead[-1][0] == "bock":
        return (*ahead[:-1], ("bock", ahead[-1][1] + deals))
    return (*ahead, ("bock", deals))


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
