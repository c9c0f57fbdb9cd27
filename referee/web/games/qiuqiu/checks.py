"""One hand on the check page: what it is, and how good."""

from wtforms import StringField

from referee.games.qiuqiu.hands import Hand, best_hand
from referee.games.qiuqiu.odds import Odds, odds
from referee.games.refusal import Refusal
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.games.qiuqiu.forms import GRID
from referee.web.support.forms import ListField


class HandForm(DealForm):
    """`step` is `seen` while tiles that lie elsewhere are being tapped."""

    template = "qiuqiu/hand.html"
    grid = GRID

    step = StringField(default="")
    tile = ListField()
    seen = ListField()

    def on_button(self, key: str, value: str) -> None:
        if key == "screen":
            self.step.data = value

    def result(self, context: DealContext) -> Hand:
        return best_hand(tuple(self.tile.data), context.rules)

    @property
    def odds(self) -> Odds | None:
        seen = (tile for tile in self.seen.data if tile not in self.tile.data)
        try:
            return odds(tuple(self.tile.data), tuple(seen), self.rules)
        except Refusal:
            return None
