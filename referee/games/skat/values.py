"""What the games are worth, and so what can be bid."""

from referee.games.skat.pack import trumps

BASE_VALUES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
"""By (Hand, ouvert)."""
MOST_LEVELS = 7

BIDS = tuple(
    sorted(
        {
            base * multiplier
            for game, base in BASE_VALUES.items()
            for multiplier in range(2, len(trumps(game)) + MOST_LEVELS + 1)
        }.union(NULL_VALUES.values())
    )
)
