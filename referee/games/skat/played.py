"""A played game as players report it, and whether it can have happened."""

from dataclasses import dataclass
from typing import Literal

from referee.games.cards import Card, check_cards
from referee.games.refusal import Refusal
from referee.games.skat.pack import PACK, count_matadors, possible_piles, trumps
from referee.games.skat.values import BIDS

GameName = Literal["diamonds", "hearts", "spades", "clubs", "grand", "null", "passed"]
Outcome = Literal["won", "schneider", "schwarz", "lost", "lost_schneider", "lost_schwarz"]


@dataclass(frozen=True)
class Played:
    """`outcome` is how the cards fell, whatever was bid or announced."""

    game: GameName
    matadors: int | None = None
    cards: tuple[Card, ...] | None = None
    hand: bool = False
    ouvert: bool = False
    announced: Literal["schneider", "schwarz"] | None = None
    bid: int | None = None
    outcome: Outcome | None = None
    points: int | None = None
    tricks: int | None = None


def check_bid(bid: int | None) -> None:
    if bid is not None and bid not in BIDS:
        nearest = min(BIDS, key=lambda value: abs(value - bid))
        raise Refusal("no_such_bid", "bid", bid=bid, nearest=nearest)


def check_twelve(cards: tuple[Card, ...] | None) -> None:
    if cards is not None:
        check_cards(cards, PACK, "cards")
        if len(cards) != 12:
            raise Refusal("not_twelve_cards", "cards", count=len(cards))


def matadors_of(played: Played) -> int:
    """The matadors of a suit game or Grand, as stated or as counted from the cards."""
    if played.cards is not None:
        counted = count_matadors(played.game, played.cards)
        if played.matadors not in (None, counted):
            raise Refusal("matadors_against_cards", "matadors", counted=counted)
        return counted
    if played.matadors is None:
        raise Refusal("no_matadors", "matadors")
    most = len(trumps(played.game))
    if not 1 <= abs(played.matadors) <= most:
        code = "grand_matadors" if played.game == "grand" else "suit_matadors"
        raise Refusal(code, "matadors")
    return played.matadors


def outcome_of(played: Played) -> Outcome:
    """How the cards of a suit game or Grand fell, as stated or as the points show."""
    if played.points is None:
        if played.tricks is not None:
            raise Refusal("tricks_without_points", "tricks")
        if played.outcome is None:
            raise Refusal("no_outcome", "outcome")
        return played.outcome
    check_pile(played.points, played.tricks)
    outcome = _by_points(played.points, played.tricks)
    if played.outcome not in (None, outcome):
        raise Refusal("outcome_against_points", "outcome", points=played.points)
    return outcome


def check_pile(points: int, tricks: int | None) -> None:
    """Refuse card points that the declarer's tricks and the skat can't add up to."""
    if not 0 <= points <= 120:
        raise Refusal("points_out_of_range", "points", points=points)
    if points in (1, 119):
        raise Refusal("no_one_point_card", "points", points=points)
    if tricks is None:
        return
    if not 0 <= tricks <= 10:
        raise Refusal("tricks_out_of_range", "tricks", tricks=tricks)
    if (3 * tricks + 2, points) not in possible_piles():
        code = {0: "points_without_trick", 10: "all_tricks"}.get(tricks, "points_against_tricks")
        raise Refusal(code, "points", points=points, tricks=tricks)


def _by_points(points: int, tricks: int | None) -> Outcome:
    if points >= 61:
        return "schwarz" if tricks == 10 else "schneider" if points >= 90 else "won"
    return "lost_schwarz" if tricks == 0 else "lost_schneider" if points <= 30 else "lost"
