"""The 32 cards, a game as players report it, and whether it can have happened."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Literal

from referee.games.cards import SUITS, Card, check_cards
from referee.games.refusal import Refusal
from referee.games.skat.rules import DealRules

PLAIN_RANKS = "ATKQ987"
JACKS = tuple(suit + "J" for suit in SUITS)
PACK = JACKS + tuple(suit + rank for suit in SUITS for rank in PLAIN_RANKS)
POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0, "7": 0}
TRUMP_SUITS = {"diamonds": "D", "hearts": "H", "spades": "S", "clubs": "C"}


def trumps(game: str) -> tuple[Card, ...]:
    """The trumps of a suit game or Grand, from the top."""
    if game in TRUMP_SUITS:
        return JACKS + tuple(TRUMP_SUITS[game] + rank for rank in PLAIN_RANKS)
    return JACKS


def card_points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card[1]] for card in cards)


def count_matadors(game: str, cards: Collection[Card]) -> int:
    """The unbroken run of top trumps: positive if held ("with"), negative if lacked."""
    with_ = JACKS[0] in cards
    run = len(list(takewhile(lambda trump: (trump in cards) == with_, trumps(game))))
    return run if with_ else -run


@cache
def possible_piles() -> frozenset[tuple[int, int]]:
    """Every (number of cards, card points) that some pile has."""
    piles = {(0, 0)}
    for card in PACK:
        piles |= {(size + 1, points + POINTS[card[1]]) for size, points in piles}
    return frozenset(piles)


def count_pile(pile: Collection[Card], defenders: bool) -> tuple[int, int]:
    """The declarer's card points and tricks, from their pile and skat or from the other pile."""
    check_cards(list(pile), PACK, "pile")
    size, points = len(pile), card_points(pile)
    if defenders:
        size, points = len(PACK) - size, 120 - points
    if size % 3 != 2:
        raise Refusal("defenders_pile" if defenders else "declarers_pile", "pile", count=len(pile))
    return points, size // 3


def may_be_schwarz(points: int | None) -> bool:
    """Whether the declarer can have these card points with every trick, or with the skat alone."""
    return points == 120 or (2, points) in possible_piles()


GameName = Literal["diamonds", "hearts", "spades", "clubs", "grand", "null", "revolution", "passed"]
Announcement = Literal["schneider", "schwarz"]
Spitze = Literal["made", "failed"]
Outcome = Literal["won", "schneider", "schwarz", "lost", "lost_schneider", "lost_schwarz"]


@dataclass(frozen=True)
class Played:
    """`outcome` is how the cards fell, whatever was bid or announced.

    In place of `matadors` there may be the declarer's twelve `cards`, or just the `trumps` among
    them. `skat` says which of those lay in the skat.
    """

    game: GameName
    matadors: int | None = None
    cards: tuple[Card, ...] | None = None
    trumps: tuple[Card, ...] | None = None
    skat: tuple[Card, ...] | None = None
    hand: bool = False
    ouvert: bool = False
    announced: Announcement | None = None
    bid: int | None = None
    outcome: Outcome | None = None
    points: int | None = None
    tricks: int | None = None
    kontra: bool = False
    re: bool = False
    spitze: Spitze | None = None

    @property
    def is_null(self) -> bool:
        return self.game in ("null", "revolution")

    @property
    def must_take_all(self) -> bool:
        return not self.is_null and (self.ouvert or self.announced == "schwarz")

    @property
    def is_hand(self) -> bool:
        return self.hand or self.game == "revolution" or (self.ouvert and not self.is_null)

    @property
    def held(self) -> tuple[Card, ...] | None:
        return self.trumps if self.cards is None else self.cards


def check_held(played: Played) -> None:
    if played.cards is not None:
        check_cards(played.cards, PACK, "cards")
        if len(played.cards) != 12:
            raise Refusal("not_twelve_cards", "cards", count=len(played.cards))
    if played.trumps is not None:
        check_cards(played.trumps, PACK, "trumps")
        if played.cards is not None or not set(played.trumps) <= set(trumps(played.game)):
            raise Refusal("not_the_trumps", "trumps")
    skat = played.skat or ()
    check_cards(skat, PACK, "skat")
    if len(skat) > 2 or not set(skat) <= set(played.held or ()):
        raise Refusal("not_the_skat", "skat")


def matadors_of(played: Played) -> int:
    """The matadors of a suit game or Grand, as stated or as counted from the cards."""
    if played.held is not None:
        counted = count_matadors(played.game, played.held)
        if played.matadors not in (None, counted):
            raise Refusal("matadors_against_cards", "matadors")
        return counted
    if played.matadors is None:
        raise Refusal("no_matadors", "matadors")
    if not 1 <= abs(played.matadors) <= len(trumps(played.game)):
        code = "grand_matadors" if played.game == "grand" else "suit_matadors"
        raise Refusal(code, "matadors")
    return played.matadors


def outcome_of(played: Played, rules: DealRules) -> Outcome:
    """How the cards of a suit game or Grand fell, as stated or as the points show."""
    if played.points is None:
        if played.tricks is not None:
            raise Refusal("tricks_without_points", "tricks")
        if played.outcome is None:
            raise Refusal("no_outcome", "outcome")
        return played.outcome
    check_pile(played.points, played.tricks)
    outcome = _by_points(played.points, played.tricks, rules.schneider_from)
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


def _by_points(points: int, tricks: int | None, schneider_from: int) -> Outcome:
    if points >= 61:
        return "schwarz" if tricks == 10 else "schneider" if points >= schneider_from else "won"
    return "lost_schwarz" if tricks == 0 else "lost_schneider" if points <= 30 else "lost"
