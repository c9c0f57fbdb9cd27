"""Card points by tapping the cards of a pile."""

from typing import Any

from wtforms import BooleanField

from referee.games.skat.pack import PACK, card_points
from referee.web.forms import Ticks
from referee.web.games.skat.pads.game import GameScreen


class CountingScreen(GameScreen):
    pile = Ticks()
    defenders = BooleanField()

    @property
    def pile_points(self) -> int:
        return card_points(set(self.pile.data).intersection(PACK))

    @property
    def counted(self) -> int:
        """The declarer's card points."""
        return 120 - self.pile_points if self.defenders.data else self.pile_points

    def press(self, key: str, value: str) -> None:
        if key == "counted":
            self.step.data = ""
            if self.pile.data or self.defenders.data:
                self.points.data = self.counted
        else:
            super().press(key, value)

    def ending(self) -> dict[str, Any]:
        return {"points": self.counted} if self.step.data == "count" else super().ending()
