"""One hand on the check page: what it is, and how good."""

from wtforms import StringField

from referee.games.qiuqiu.hands import Hand, best_hand
from referee.games.qiuqiu.odds import Odds, odds
from referee.games.refusal import Refusal
from referee.tables.table import Place
from referee.web.forms import Ticks
from referee.web.pads import Pad

GRID = tuple(
    f"{high}-{low}"
    for row in ((6, -1), (5, 0), (4, 1), (3, 2))
    for high, lows in ((row[0], range(row[0] + 1)), (row[1], range(row[1], -1, -1)))
    for low in lows
)
"""The 28 tiles folded into four rows of seven."""


class HandPad(Pad):
    """`step` is `seen` while tiles that lie elsewhere are being tapped."""

    template = "qiuqiu/hand.html"
    grid = GRID

    step = StringField(default="")
    tile = Ticks()
    seen = Ticks()

    def press(self, key: str, value: str) -> None:
        if key == "screen":
            self.step.data = value

    def result(self, place: Place) -> Hand:
        return best_hand(tuple(self.tile.data), place.rules)

    @property
    def odds(self) -> Odds | None:
        seen = (tile for tile in self.seen.data if tile not in self.tile.data)
        try:
            return odds(tuple(self.tile.data), tuple(seen), self.rules)
        except Refusal:
            return None
