"""One hand on the check page: what it is, and how good."""

from wtforms import StringField

from referee.games.qiuqiu.hands import Hand, best_hand, check_tiles, spell_tiles
from referee.games.qiuqiu.odds import Odds, odds
from referee.games.refusal import Refusal
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.games.qiuqiu.showdown import GRID
from referee.web.support.forms import ListField


class TilesField(ListField):
    """An address may have a tile's ends either way round."""

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(spell_tiles(valuelist))


class HandForm(DealForm):
    """`step` is `seen` while tiles that lie elsewhere are being tapped."""

    template = "qiuqiu/hand.html"
    grid = GRID

    step = StringField(default="")
    tile = TilesField()
    seen = TilesField()

    @property
    def back(self) -> str:
        return "screen:" if self.step.data == "seen" else ""

    def upgrade(self) -> None:
        """A tile that was held was not seen."""
        self.seen.data = [tile for tile in self.seen.data if tile not in self.tile.data]

    def on_tap(self, name: str, value: str) -> None:
        for tapped, other in ((self.tile, self.seen), (self.seen, self.tile)):
            if name == tapped.name and value in tapped.data:
                other.data = [tile for tile in other.data if tile != value]

    def on_button(self, key: str, value: str) -> None:
        if key == "screen":
            self.step.data = value

    def result(self, context: DealContext) -> Hand:
        check_tiles(self.tile.data, "tiles", taken=self.seen.data)
        return best_hand(tuple(self.tile.data), context.rules)

    @property
    def for_showdown(self) -> dict[str, str]:
        """The fields that make these tiles the first player's in a showdown."""
        tiles = [tile for tile in self.tile.data if tile in GRID]
        return {"comparing": "y", "shown-0": " ".join(tiles)} if 1 <= len(tiles) <= 4 else {}

    @property
    def odds(self) -> Odds | None:
        try:
            return odds(tuple(self.tile.data), tuple(self.seen.data), self.rules)
        except Refusal:
            return None
