"""What the referee knows at one moment of a game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from referee.games.base import Seats
from referee.games.cards import SUITS, Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.rules import DealRules

RANKS = "23456789TJQKA"
PACK = frozenset(suit + rank for suit in SUITS for rank in RANKS)
HAND_SIZE = 3

Action = Literal["play", "turn", "pickup", "slough", "lay_aside", "swap", "show", "trump"]
Stage = Literal["turning", "beating", "collecting", "showing", "shedding", "over"]
"""Phase one is `turning` then `beating`, or `collecting` then `showing`."""


def rank(card: Card) -> int:
    return RANKS.index(card[1])


@dataclass(frozen=True)
class Circle(Seats):
    """The seats of a game that some sit out. They get no cards, and every turn passes them by."""

    sat_out: tuple[int, ...] = ()

    def clockwise(self, first: int) -> tuple[int, ...]:
        return tuple(seat for seat in super().clockwise(first) if seat not in self.sat_out)


@dataclass(frozen=True, slots=True)
class Move:
    player: int
    action: Action
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Play:
    """What one move left on the table, lowest card first."""

    player: int
    cards: tuple[Card, ...]

    @property
    def rank(self) -> int:
        return rank(self.cards[0])


@dataclass(frozen=True)
class Holding:
    """One player's cards. The hand is `known` and `hidden`; the pile joins it for phase two."""

    known: frozenset[Card] = frozenset()
    hidden: int = 0
    pile: frozenset[Card] = frozenset()
    pile_hidden: int = 0
    trump_card: bool = False

    @property
    def in_hand(self) -> int:
        return len(self.known) + self.hidden

    @property
    def count(self) -> int:
        return self.in_hand + len(self.pile) + self.pile_hidden + self.trump_card

    def joined(self) -> "Holding":
        return Holding(
            self.known | self.pile, self.hidden + self.pile_hidden, trump_card=self.trump_card
        )


@dataclass(frozen=True)
class Trick:
    """A trick of phase one. A tie adds a round, and `due` have yet to play in the last."""

    leader: int
    rounds: tuple[tuple[Play, ...], ...] = ((),)
    due: tuple[int, ...] = ()
    winner: int | None = None


@dataclass(frozen=True)
class News:
    """What the last move brought about: who got which cards, or just who is concerned."""

    what: Literal["took", "tied", "taken_back", "shared", "picked_up", "completed", "dreck"]
    plays: tuple[Play, ...]


@dataclass(frozen=True)
class State:
    """`unseen` are the cards whose place is not known. `trick_size` plays complete a trick.

    `drawer` has drawn the stock's last card. `times_seen` counts this very position.
    """

    rules: DealRules
    seats: Seats
    stage: Stage
    to_move: int | None
    holdings: tuple[Holding, ...]
    stock: int = 0
    unseen: frozenset[Card] = PACK
    table: tuple[Play, ...] = ()
    trick: Trick | None = None
    face_up: Card | None = None
    drawer: int | None = None
    trump: str | None = None
    trick_size: int = 0
    discarded: int = 0
    out: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    news: News | None = None
    times_seen: int = 1

    @property
    def phase(self) -> int:
        return 2 if self.stage in ("shedding", "over") else 1

    @property
    def playing(self) -> tuple[int, ...]:
        return self.seats.clockwise(0)

    @property
    def table_cards(self) -> tuple[Card, ...]:
        return tuple(card for play in self.table for card in play.cards)

    def left_of(self, seat: int) -> int:
        return self.seats.clockwise(seat + 1)[0]

    def with_holding(self, seat: int, holding: Holding) -> Self:
        return replace(self, holdings=(*self.holdings[:seat], holding, *self.holdings[seat + 1 :]))

    def piled(self, seat: int, cards: Iterable[Card]) -> Self:
        holding = self.holdings[seat]
        return self.with_holding(seat, replace(holding, pile=holding.pile.union(cards)))

    def handed(self, seat: int, cards: Iterable[Card] = (), hidden: int = 0) -> Self:
        held = self.holdings[seat]
        more = replace(held, known=held.known.union(cards), hidden=held.hidden + hidden)
        return self.with_holding(seat, more)

    def revealed(self, card: Card) -> Self:
        """A card comes out of the stock or a closed hand, so it can't have been seen before."""
        if card in self.unseen:
            return replace(self, unseen=self.unseen - {card})
        for seat, holding in enumerate(self.holdings):
            if card in holding.known or card in holding.pile:
                code = "card_on_pile" if card in holding.pile else "card_held"
                raise Refusal(code, "cards", card=card, other=seat)
        if card == self.face_up:
            raise Refusal("card_face_up", "cards", card=card)
        code = "card_on_table" if card in self.table_cards else "card_discarded"
        raise Refusal(code, "cards", card=card)

    def played_from_hand(self, seat: int, *cards: Card) -> Self:
        state, holding = self, self.holdings[seat]
        hidden = [card for card in cards if card not in holding.known]
        for card in hidden:
            state = state.revealed(card)
        if len(hidden) > holding.hidden:
            code = "too_few_hidden" if holding.hidden else "not_in_hand"
            raise Refusal(code, "cards", card=hidden[-1], player=seat, hidden=holding.hidden)
        known, left = holding.known.difference(cards), holding.hidden - len(hidden)
        return state.with_holding(seat, replace(holding, known=known, hidden=left))
