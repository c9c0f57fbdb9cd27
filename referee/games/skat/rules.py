"""House rules. Every default is the international order."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from referee.games.refusal import Between, Refusal, check_bounds

SUIT_VALUES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12}
REVOLUTION = 92
MOST_LEVELS = 7

Trigger = Literal["sixty", "kontra_lost", "re", "grand_hand", "hundred", "lost", "passed"]


@dataclass(frozen=True, kw_only=True)
class DealRules:
    """The rules that bear on a single game."""

    schneider_from: Literal[90, 91] = 90
    null_hand_ouvert: Annotated[int, Between(23, 264)] = 59
    grand_base: Annotated[int, Between(12, 48)] = 24
    lost_hand_doubled: bool = True
    revolution: bool = False
    ramsch_skat: Literal["aside", "last_trick", "loser"] = "aside"
    jungfrau: bool = True
    durchmarsch: bool = True
    ramsch_cap: Annotated[int | None, Between(1, 100_000)] = None

    @property
    def bases(self) -> dict[str, int]:
        return SUIT_VALUES | {"grand": self.grand_base}

    def null(self, hand: bool = False, ouvert: bool = False) -> int:
        if hand:
            return self.null_hand_ouvert if ouvert else 35
        return 46 if ouvert else 23


@dataclass(frozen=True, kw_only=True)
class Rules(DealRules):
    """What a table plays, and how it keeps its list. Sums of money are per point or per game."""

    scoring: Literal["plain", "seeger", "bierlachs"] = "plain"
    bierlachs_limit: Annotated[int, Between(1, 100_000)] = 501
    series: Annotated[int | None, Between(1, 1000)] = None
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
    kitty_raised_from: Annotated[int, Between(1, 1000)] = 4
    suits: Literal["french", "german"] = "french"


MONEY = ("stake", "kitty_gap", "kitty_fee", "kitty_raised_fee")
NEEDS = (
    ("bock_triggers", "bock"),
    ("ramsch_rounds", "bock"),
    ("ramsch_rounds", "ramsch"),
    ("schieberamsch", "ramsch"),
    ("kitty_raised_fee", "kitty_fee"),
)


def check_rules(rules: DealRules) -> None:
    check_bounds(rules)
    chosen = vars(rules)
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
