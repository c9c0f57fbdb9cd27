"""Settling up. Sums are whole numbers or exact decimals, never floats."""

from collections.abc import Iterator, Mapping
from decimal import ROUND_FLOOR, Decimal
from typing import TypeVar

Amount = TypeVar("Amount", int, Decimal)
Player = TypeVar("Player")
CENT = Decimal("0.01")


def to_cents(balances: Mapping[int, Decimal]) -> dict[int, Decimal]:
    """Round balances that sum to zero so that they still do: the largest remainders go up."""
    rounded = {player: owed.quantize(CENT, ROUND_FLOOR) for player, owed in balances.items()}
    by_remainder = sorted(balances, key=lambda player: rounded[player] - balances[player])
    for player in by_remainder[: int(-sum(rounded.values()) / CENT)]:
        rounded[player] += CENT
    return rounded


def payments(balances: Mapping[Player, Amount]) -> Iterator[tuple[Player, Player, Amount]]:
    """Who pays whom how much, in fewer payments than there are players."""
    left = dict(balances)
    while left:
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        if amount <= 0:
            return
        yield payer, payee, amount
        left[payer] += amount
        left[payee] -= amount
