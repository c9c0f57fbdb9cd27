"""The 32 cards: their points, and which of them are trumps."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import takewhile

from referee.games.cards import SUITS, Card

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
