"""What the pads with a 52-card picker share."""

import json

from wtforms import StringField

from referee.games.cards import Card
from referee.games.skitgubbe.rules import PRESETS, Options
from referee.games.skitgubbe.state import PACK, RANKS, rank
from referee.web.pads import Pad


class Picker(Pad):
    """In the `mode` called `run`, one tap is `picked` and the next is the run's other end."""

    ranks = RANKS

    mode = StringField(default="")
    picked = StringField(default="")

    @property
    def options(self) -> Options:
        options: Options = self.rules.options
        return options

    @property
    def picked_cards(self) -> tuple[Card, ...]:
        return tuple(card for card in (self.picked.data or "").split() if card in PACK)

    def tapped(self, card: Card) -> tuple[Card, ...]:
        """The cards that a tap on this one names, with those picked before it."""
        ends = (*self.picked_cards, card)
        if self.mode.data == "run" and len(ends) == 2 and card in PACK and ends[0][0] == card[0]:
            low, high = sorted(map(rank, ends))
            return tuple(card[0] + letter for letter in RANKS[low : high + 1])
        return ends

    def press(self, key: str, value: str) -> None:
        if key == "mode":
            self.mode.data, self.picked.data = "" if value == self.mode.data else value, ""
        elif key == "preset" and value in PRESETS and not self.table:
            self.rules_json.data = json.dumps({"preset": value})
        else:
            super().press(key, value)
