"""House rules."""

from dataclasses import dataclass
from typing import Annotated, Literal

from referee.games.base import MAX_AMOUNT
from referee.games.refusal import Between, Refusal, check_bounds

Special = Literal["dewa", "balak", "besar", "kecil"]


@dataclass(frozen=True, kw_only=True)
class DealRules:
    """The rules that say which hand wins. `specials` run from the best."""

    specials: tuple[Special, ...] = ("dewa", "balak", "besar", "kecil")
    besar_from: Annotated[int, Between(30, 43)] = 39
    kecil_to: Annotated[int, Between(5, 18)] = 9
    seri: bool = False
    hui: bool = False
    three_doubles: bool = False
    tie_break: Literal["split", "double", "tile"] = "split"
    high_low: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules(DealRules):
    """With a `stack`, each player of a table starts with that many chips."""

    betting_rounds: Annotated[int, Between(1, 3)] = 2
    ante: Annotated[int, Between(0, MAX_AMOUNT)] = 1
    min_bet: Annotated[int, Between(1, MAX_AMOUNT)] = 1
    max_bet: Annotated[int | None, Between("min_bet", MAX_AMOUNT)] = None
    last_max_bet: Annotated[int | None, Between("min_bet", MAX_AMOUNT)] = None
    stack: Annotated[int | None, Between(1, MAX_AMOUNT)] = None

    def largest_bet(self, round: int) -> int:
        last = self.last_max_bet if round == self.betting_rounds else None
        return last or self.max_bet or MAX_AMOUNT


def check_rules(rules: Rules) -> None:
    if len(set(rules.specials)) < len(rules.specials):
        raise Refusal("special_twice", "specials")
    check_bounds(rules)
