"""House rules. Every default is the international order."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from referee.games.refusal import Refusal, check_range

SUIT_VALUES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12}
REVOLUTION = 92
MOST_LEVELS = 7

Trigger = Literal["sixty", "kontra_lost", "re", "grand_hand", "hundred", "lost", "passed"]


@dataclass(frozen=True, kw_only=True)
class DealRules:
    """The rules that bear on a single game."""

    schneider_from: Literal[90, 91] = 90
    null_hand_ouvert: int = 59
    grand_base: int = 24
    lost_hand_doubled: bool = True
    revolution: bool = False
    ramsch_skat: Literal["aside", "last_trick", "loser"] = "aside"
    jungfrau: bool = True
    durchmarsch: bool = True
    ramsch_cap: int | None = None

    @property
    def bases(self) -> dict[str, int]:
        return SUIT_VALUES | {"grand": self.grand_base}

    def null(self, hand: bool = False, ouvert: bool = False) -> int:
        return ((23, 46), (35, self.null_hand_ouvert))[hand][ouvert]


@dataclass(frozen=True, kw_only=True)
class Rules(DealRules):
    """What a table plays, and how it keeps its list. Sums of money are per point or per game."""

    scoring: Literal["plain", "seeger", "bierlachs"] = "plain"
    bierlachs_limit: int = 501
    series: int | None = None
    kontra: bool = False
    spitze: bool = False
    bock: bool = False
    bock_triggers: tuple[Trigger, ...] = ()
    ramsch: bool = False
    ramsch_rounds: bool = False
    schieberamsch: bool = False
    stake: Decimal | None = None
    kitty_gap: Decimal | None = None
    kitty_fee: Decimal | None = None
    kitty_raised_fee: Decimal | None = None
    kitty_raised_from: int = 4
    suits: Literal["french", "german"] = "french"


RANGES = {
    "null_hand_ouvert": (23, 264),
    "grand_base": (12, 48),
    "ramsch_cap": (1, 100_000),
    "bierlachs_limit": (1, 100_000),
    "series": (1, 1000),
    "kitty_raised_from": (1, 1000),
}
MONEY = ("stake", "kitty_gap", "kitty_fee", "kitty_raised_fee")
NEEDS = (
    ("bock_triggers", "bock"),
    ("ramsch_rounds", "bock"),
    ("ramsch_rounds", "ramsch"),
    ("schieberamsch", "ramsch"),
    ("kitty_raised_fee", "kitty_fee"),
)


def check_rules(rules: DealRules) -> None:
    chosen = vars(rules)
    for name, (least, most) in RANGES.items():
        check_range(chosen.get(name), least, most, name)
    for name in MONEY:
        amount = chosen.get(name)
        if amount is not None and not (0 < amount <= 10_000 and amount == round(amount, 6)):
            raise Refusal("bad_money", name)
    for name, needed in NEEDS:
        if chosen.get(name) and not chosen[needed]:
            raise Refusal("option_needs", name, needed=needed)


@lru_cache(maxsize=64)
def bids(rules: DealRules) -> tuple[int, ...]:
    """Every value that a game can have. Spitze adds none."""
    found = {
        base * multiplier
        for game, base in rules.bases.items()
        for multiplier in range(2, (4 if game == "grand" else 11) + MOST_LEVELS + 1)
    }
    found |= {rules.null(hand, ouvert) for hand in (False, True) for ouvert in (False, True)}
    return tuple(sorted(found | {REVOLUTION} if rules.revolution else found))


def check_bid(bid: int, rules: DealRules, field: str) -> None:
    if bid not in bids(rules):
        nearest = min(bids(rules), key=lambda value: abs(value - bid))
        raise Refusal("no_such_bid", field, bid=bid, nearest=nearest)
