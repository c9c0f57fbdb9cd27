"""Numbers, lists and cards as the reader writes them. Templates have this module as `fmt`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from babel.lists import format_list
from babel.numbers import format_compact_decimal, format_decimal, format_percent

from referee.games.cards import Card
from referee.web.support.i18n import (
    LazyString,
    current,
    get_locale,
    gettext,
    lazy_gettext,
    lazy_pgettext,
)

ISOLATES = "\N{LEFT-TO-RIGHT ISOLATE}\N{POP DIRECTIONAL ISOLATE}"
SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}


@dataclass(frozen=True)
class Faces:
    """How a pack's cards look and what they are called. `symbols` are ids in the sprite."""

    suits: Mapping[str, LazyString]
    ranks: Mapping[str, LazyString]
    letters: Mapping[str, LazyString]
    symbols: Mapping[str, str]
    colours: Mapping[str, str]

    def letter(self, card: Card) -> str:
        return str(self.letters.get(card[1], card[1].replace("T", "10")))

    def rank(self, card: Card) -> str:
        return str(self.ranks.get(card[1]) or self.letter(card))

    def name(self, card: Card) -> str:
        return gettext("%(rank)s of %(suit)s", rank=self.rank(card), suit=self.suits[card[0]])

    def names(self, cards: Iterable[Card]) -> str:
        return listed(map(self.name, cards))


FRENCH = Faces(
    suits={
        "C": lazy_gettext("clubs"),
        "S": lazy_gettext("spades"),
        "H": lazy_gettext("hearts"),
        "D": lazy_gettext("diamonds"),
    },
    ranks={
        "J": lazy_gettext("jack"),
        "Q": lazy_gettext("queen"),
        "K": lazy_gettext("king"),
        "A": lazy_gettext("ace"),
    },
    letters={
        "J": lazy_pgettext("jack", "J"),
        "Q": lazy_pgettext("queen", "Q"),
        "K": lazy_pgettext("king", "K"),
        "A": lazy_pgettext("ace", "A"),
    },
    symbols={suit: suit for suit in SUIT_SIGNS},
    colours={"H": "red", "D": "red"},
)
GERMAN = Faces(
    suits={
        "C": lazy_gettext("acorns"),
        "S": lazy_gettext("leaves"),
        "H": lazy_pgettext("German suit", "hearts"),
        "D": lazy_gettext("bells"),
    },
    ranks={**FRENCH.ranks, "J": lazy_gettext("Unter"), "Q": lazy_gettext("Ober")},
    letters={**FRENCH.letters, "J": lazy_pgettext("Unter", "U"), "Q": lazy_pgettext("Ober", "O")},
    symbols={"C": "acorn", "S": "leaf", "H": "H", "D": "bell"},
    colours={"S": "green", "H": "red", "D": "gold"},
)


Names: TypeAlias = Sequence[str]
Total = TypeVar("Total", int, float)


class Description(NamedTuple):
    """A deal in words: `what` and `why` for the sheet, and all of it as one `explanation`.

    An `aside` says what follows for the list, which the pad has no room for.
    """

    what: str
    why: str
    explanation: str
    who: str = ""
    score: int | None = None
    aside: str = ""


def ltr(text: str) -> str:
    """Keep a signed number, a card or a sum in its order amid text that runs right to left."""
    if current.get().right_to_left:
        return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def isolated(text: str) -> str:
    """The same for a user's own text, which may run either way."""
    return (
        f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
        if current.get().right_to_left
        else text
    )


def figure(number: int) -> str:
    """From five digits on, thousands are set off by a narrow space, which no language misreads."""
    if 0 <= number <= 9999:
        return str(number)
    digits = f"{number:,}" if abs(number) > 9999 else str(number)
    return ltr(digits.replace(",", "\N{NARROW NO-BREAK SPACE}").replace("-", "−"))


def signed(number: int) -> str:
    return ltr(f"+{figure(number)}") if number > 0 else figure(number)


def money(amount: Decimal) -> str:
    text = format_decimal(amount, "#,##0.00####", locale=get_locale())
    return ltr(text.replace("-", "−"))


def rounded(number: float, places: int = 0) -> Decimal:
    """As on paper, where a half goes up."""
    return Decimal(str(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def tenths(number: float) -> str:
    if abs(number) > 9999:
        return figure(int(rounded(number)))
    return format_decimal(rounded(number, 1), "0.0", locale=get_locale()).replace("-", "−")


def percent(share: float) -> str:
    return format_percent(rounded(share, 2), "0%", get_locale())


def share_lost(lost: int, games: int) -> str:
    """2 of 12 (17%)"""
    facts = {"lost": figure(lost), "games": games, "share": percent(lost / games)}
    return gettext("%(lost)s of %(games)s (%(share)s)", **facts)


def short(number: int) -> str:
    """A round number, in little room: 250, 1.5M."""
    if abs(number) < 100_000:
        return figure(number)
    return format_compact_decimal(number, locale="en", fraction_digits=1).replace("-", "−")


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(list(map(isolated, items)), style, locale=get_locale())


def named(seats: Iterable[int], names: Sequence[str]) -> str:
    return listed(names[seat] for seat in seats)


def highest(totals: Mapping[str, Total]) -> tuple[list[str], Total]:
    """Everyone who has the highest total, and that total."""
    most = max(totals.values())
    return [name for name, total in totals.items() if total == most], most


def card_sign(card: Card) -> str:
    """J♥"""
    return ltr(FRENCH.letter(card) + SUIT_SIGNS[card[0]])
