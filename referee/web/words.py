"""Words for the things that all games share. Templates have this module as `words`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from babel.lists import format_list
from flask_babel import get_locale, gettext, lazy_gettext, lazy_pgettext

from referee.games.cards import Card
from referee.games.refusal import Refusal

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
SUIT_NAMES = {
    "C": lazy_gettext("clubs"),
    "S": lazy_gettext("spades"),
    "H": lazy_gettext("hearts"),
    "D": lazy_gettext("diamonds"),
}
RANK_LETTERS = {
    "T": "10",
    "J": lazy_pgettext("jack", "J"),
    "Q": lazy_pgettext("queen", "Q"),
    "K": lazy_pgettext("king", "K"),
    "A": lazy_pgettext("ace", "A"),
}
RANK_NAMES = {
    "T": "10",
    "J": lazy_gettext("jack"),
    "Q": lazy_gettext("queen"),
    "K": lazy_gettext("king"),
    "A": lazy_gettext("ace"),
}


@dataclass(frozen=True)
class Summary:
    """A deal in words: `what` and `why` for the sheet, and all of it as one `explanation`."""

    what: str
    why: str
    explanation: str
    who: str = ""
    score: int | None = None


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=get_locale())


def named(seats: Iterable[int], names: Sequence[str]) -> str:
    return listed(names[seat] for seat in seats)


def rank_letter(card: Card) -> str:
    return str(RANK_LETTERS.get(card[1], card[1]))


def card_sign(card: Card) -> str:
    """J♥"""
    return rank_letter(card) + SUIT_SIGNS[card[0]]


def card_name(card: Card) -> str:
    """jack of hearts"""
    rank = RANK_NAMES.get(card[1], card[1])
    return gettext("%(rank)s of %(suit)s", rank=rank, suit=SUIT_NAMES[card[0]])


@contextmanager
def naming(names: Sequence[str]) -> Iterator[None]:
    """Turn the seats in any refusal from the block into names."""
    try:
        yield
    except Refusal as refusal:
        for fact in ("player", "other"):
            if isinstance(seat := refusal.facts.get(fact), int):
                refusal.facts[fact] = names[seat]
        raise
