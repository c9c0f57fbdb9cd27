"""How high can I go with these jacks?"""

from dataclasses import dataclass

from referee.games.skat.played import Played, count_matadors
from referee.games.skat.scoring import score
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.games.skat.data import tapped_trumps
from referee.web.support.forms import ListField
from referee.web.support.schemas import validate


@dataclass(frozen=True)
class Limit:
    """A game's value with the skat and as Hand, and the same if the skat spoils a "without"."""

    game: str
    matadors: int
    values: tuple[int, int]
    spoilt: tuple[int, int] | None


class BidLimitForm(DealForm):
    template = "skat/bid_limit.html"

    held = ListField()

    def result(self, context: DealContext) -> list[Limit]:
        limits = []
        for game in context.rules.bases:
            matadors = count_matadors(game, tapped_trumps(self.held.data, game))
            spoilt = self._values(game, 1) if matadors < -1 else None
            limits.append(Limit(game, matadors, self._values(game, matadors), spoilt))
        return limits

    def _values(self, game: str, matadors: int) -> tuple[int, int]:
        won = {"game": game, "matadors": matadors, "outcome": "won"}
        plain, hand = (validate(Played, won | {"hand": hand}) for hand in (False, True))
        return score(plain, self.rules).value, score(hand, self.rules).value
