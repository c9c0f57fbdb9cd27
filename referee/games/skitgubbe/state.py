"""What the referee knows at one moment of a game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from referee.games.cards import SUITS, Card
from referee.games.game import Seats
from referee.games.refusal import Refusal

RANKS = "23456789TJQKA"
PACK = frozenset(suit + rank for suit in SUITS for rank in RANKS)

Action = Literal["play", "turn", "pickup", "show", "trump"]


def rank(card: Card) -> int:
    return RANKS.index(card[1])


@dataclass(frozen=True)
class Move:
    player: int
    action: Action
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Play:
    """What one move left on the table."""

    player: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Holding:
    """One player's cards. The hand is `known` and `hidden`; the pile joins it for phase two."""

    known: frozenset[Card] = frozenset()
    hidden: int = 0
    pile: frozenset[Card] = frozenset()
    trump_card: bool = False

    @property
    def in_hand(self) -> int:
        return len(self.known) + self.hidden

    @property
    def count(self) -> int:
        return self.in_hand + len(self.pile) + self.trump_card


@dataclass(frozen=True)
class News:
    """What the last move brought about, and for whom."""

    what: Literal["took", "stunsa", "picked_up", "completed"]
    player: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class State:
    """`unseen` are the cards whose place is not known. `trick_size` plays complete a trick."""

    stage: Literal["collecting", "showing", "shedding", "over"]
    to_move: int | None
    holdings: tuple[Holding, ...]
    stock: int = 0
    unseen: frozenset[Card] = PACK
    table: tuple[Play, ...] = ()
    trump: str | None = None
    trick_size: int = 0
    discarded: int = 0
    out: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    news: News | None = None

    @property
    def phase(self) -> int:
        return 1 if self.stage in ("collecting", "showing") else 2

    @property
    def table_cards(self) -> tuple[Card, ...]:
        return tuple(card for play in self.table for card in play.cards)

    def clockwise(self, first: int) -> tuple[int, ...]:
        return Seats(len(self.holdings)).clockwise(first)

    def holder(self, card: Card) -> int | None:
        """The seat that is known to have the card, in hand or on its pile."""
        for seat, holding in enumerate(self.holdings):
            if card in holding.known or card in holding.pile:
                return seat
        return None

    def with_holding(self, seat: int, holding: Holding) -> Self:
        return replace(self, holdings=(*self.holdings[:seat], holding, *self.holdings[seat + 1 :]))

    def piled(self, seat: int, cards: Iterable[Card]) -> Self:
        holding = self.holdings[seat]
        return self.with_holding(seat, replace(holding, pile=holding.pile.union(cards)))

    def revealed(self, card: Card) -> Self:
        """A card comes out of the stock or a closed hand, so it can't have been seen before."""
        if card in self.unseen:
            return replace(self, unseen=self.unseen - {card})
        if (holder := self.holder(card)) is not None:
            code = "card_on_pile" if card in self.holdings[holder].pile else "card_held"
            raise Refusal(code, "cards", card=card, other=holder)
        code = "card_on_table" if card in self.table_cards else "card_discarded"
        raise Refusal(code, "cards", card=card)

    def played_from_hand(self, seat: int, card: Card) -> Self:
        holding = self.holdings[seat]
        if card in holding.known:
            return self.with_holding(seat, replace(holding, known=holding.known - {card}))
        state = self.revealed(card)
        if not holding.hidden:
            raise Refusal("not_in_hand", "cards", card=card, player=seat)
        return state.with_holding(seat, replace(holding, hidden=holding.hidden - 1))
