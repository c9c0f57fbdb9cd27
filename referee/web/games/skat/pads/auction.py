"""The auction, call by call."""

from typing import Any

from wtforms import StringField

from referee.games.refusal import Refusal, reseated
from referee.games.skat import auction
from referee.games.skat.deals import Entry
from referee.games.skat.rules import bids
from referee.tables.table import Place
from referee.web.forms import Number
from referee.web.games.skat.pads.game import LOWEST_BID, PASSED, GameScreen, bid_field
from referee.web.shapes import shaped


class AuctionScreen(GameScreen):
    calls = StringField(default="")
    jump = Number()

    @property
    def in_progress(self) -> bool:
        return self.step.data == "auction" or bool(self.calls.data) or super().in_progress

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        values = super().filled(entry, place) | {"calls": " ".join(map(str, entry.calls))}
        if entry.declarer is not None and (bid := auction.run(entry.calls, place.rules).bid):
            values[bid_field(bid, place.rules)] = bid
        return values

    @property
    def spoken(self) -> list[tuple[int | None, auction.Call]]:
        """Each call with its speaker, as far as the calls make sense."""
        state, spoken = auction.Auction(), []
        try:
            for call in _read(self.calls.data or ""):
                speaker, state = state.to_speak, auction.step(state, call, self.rules)
                spoken.append((speaker, call))
        except Refusal:
            pass
        return spoken

    @property
    def auction(self) -> auction.Auction:
        return auction.run([call for _, call in self.spoken], self.rules)

    @property
    def next_bids(self) -> list[int]:
        standing = self.auction.bid or 0
        return [bid for bid in bids(self.rules) if bid > standing]

    def press(self, key: str, value: str) -> None:
        if key == "call":
            self._call(value or self.jump.text)
        elif key == "uncall":
            self.calls.data = (self.calls.data or "").rpartition(" ")[0]
        elif key == "no_auction":
            self.calls.data = self.step.data = ""
        else:
            super().press(key, value)

    def values(self) -> dict[str, Any]:
        return super().values() | {"calls": _read(self.calls.data or "")}

    def _call(self, text: str) -> None:
        if not text.strip():
            raise Refusal("no_jump", "jump")
        calls = (*(call for _, call in self.spoken), *_read(text))
        with reseated(self.playing):
            state = auction.run(calls, self.rules)
        self.calls.data, self.jump.data = " ".join(map(str, calls)), None
        if not state.done:
            return
        self.step.data = "ramsch" if calls[-1] == "ramsch" else ""
        self.declarer.data = PASSED if state.declarer is None else str(self.playing[state.declarer])
        on_a_key = state.bid in self.bid_keys
        self.bid.data = state.bid if on_a_key else LOWEST_BID
        self.higher_bid.data = None if on_a_key else state.bid


def _read(text: str) -> tuple[auction.Call, ...]:
    calls = [int(call) if call.isdecimal() and len(call) < 9 else call for call in text.split()]
    return shaped(tuple[auction.Call, ...], calls)
