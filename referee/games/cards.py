"""Playing cards, written suit then rank: CJ, SA, HT, D7."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

from referee.games.refusal import Refusal

Card: TypeAlias = str
SUITS = "CSHD"


def spell_cards(cards: Iterable[str]) -> tuple[Card, ...]:
    """The one spelling of each card: h10 becomes HT."""
    return tuple(card.strip().upper().replace("10", "T") for card in cards)


def check_cards(cards: Iterable[Card], pack: Collection[Card], field: str) -> None:
    """Refuse a card that is not in the pack, or is named twice."""
    seen = set()
    for card in cards:
        if card not in pack:
            raise Refusal("no_such_card", field, text=card)
        if card in seen:
            raise Refusal("card_twice", field, card=card)
        seen.add(card)
