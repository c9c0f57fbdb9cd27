"""House rules."""

from dataclasses import dataclass
from typing import Literal

from referee.games.base import MAX_AMOUNT
from referee.games.refusal import Refusal, check_range

Special = Literal["dewa", "balak", "besar", "kecil"]


@dataclass(frozen=True, kw_only=True)
class DealRules:
    """The rules that say which hand wins. `specials` run from the best."""

    specials: tuple[Special, ...] = ("dewa", "balak", "besar", "kecil")
    besar_from: int = 39
    kecil_to: int = 9
    seri: bool = False
    hui: bool = False
    three_doubles: bool = False
    tie_break: Literal["split", "double", "tile"] = "split"
    high_low: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules(DealRules):
    """With a `stack`, each player of a table starts with that many chips."""

    betting_rounds: int = 2
    ante: int = 1
    min_bet: int = 1
    max_bet: int | None = None
    last_max_bet: int | None = None
    stack: int | None = None

    def largest_bet(self, round: int) -> int:
        last = self.last_max_bet if round == self.betting_rounds else None
        return last or self.max_bet or MAX_AMOUNT


def check_rules(rules: Rules) -> None:
    if len(set(rules.specials)) < len(rules.specials):
        raise Refusal("special_twice", "specials")
    ranges = {
        "besar_from": (30, 43),
        "kecil_to": (5, 18),
        "betting_rounds": (1, 3),
        "ante": (0, MAX_AMOUNT),
        "min_bet": (1, MAX_AMOUNT),
        "max_bet": (rules.min_bet, MAX_AMOUNT),
        "last_max_bet": (rules.min_bet, MAX_AMOUNT),
        "stack": (1, MAX_AMOUNT),
    }
    for name, (least, most) in ranges.items():
        check_range(vars(rules)[name], least, most, name)
