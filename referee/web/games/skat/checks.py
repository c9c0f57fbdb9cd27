"""How high can I go with these jacks?"""

from dataclasses import dataclass

from wtforms import BooleanField, StringField

from referee.games.refusal import Refusal
from referee.games.skat.played import JACKS, TRUMP_SUITS, Played, count_matadors
from referee.games.skat.scoring import score
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.games.skat.data import tapped_trumps
from referee.web.support.forms import ListField
from referee.web.support.schemas import validate


@dataclass(frozen=True)
class Limit:
    """A game's value with the skat and as Hand, and the same if the skat spoils a "without"."""

    matadors: int
    values: tuple[int, int]
    spoilt: tuple[int, int] | None


class BidLimitForm(DealForm):
    """The cards below the jacks are of one `suit`. The other games go by the jacks alone."""

    template = "skat/bid_limit.html"
    suits = TRUMP_SUITS

    held = ListField()
    no_jack = BooleanField()
    suit = StringField(default="clubs")
    came_from = StringField()
    """The entry of the check page that led here, as in its address."""

    def on_tap(self, name: str, value: str) -> None:
        if name == "no_jack" and self.no_jack.data:
            self.held.data = [key for key in self.held.data if key not in JACKS]
        elif name == "held" and value in JACKS:
            self.no_jack.data = False

    def result(self, context: DealContext) -> dict[str, Limit]:
        if self.no_jack.data and set(self.held.data) & set(JACKS):
            raise Refusal("jack_and_no_jack", "no_jack")
        if not (self.held.data or self.no_jack.data):
            return {}
        return {game: self._limit(game) for game in context.rules.bases}

    def _limit(self, game: str) -> Limit:
        held = tapped_trumps(self.held.data, game)
        by_suit = game == self.suit.data and held
        matadors = count_matadors(game if by_suit else "grand", held)
        spoilt = self._values(game, 1) if matadors < -1 else None
        return Limit(matadors, self._values(game, matadors), spoilt)

    def _values(self, game: str, matadors: int) -> tuple[int, int]:
        won = {"game": game, "matadors": matadors, "outcome": "won"}
        plain, hand = (validate(Played, won | {"hand": hand}) for hand in (False, True))
        return score(plain, self.rules).value, score(hand, self.rules).value
