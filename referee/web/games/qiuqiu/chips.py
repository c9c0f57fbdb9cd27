"""The first part of the form for a hand: who put in what, who folded, and who won."""

from contextlib import suppress
from typing import Any

from referee.games.qiuqiu.showdown import Entry, Participant, SidePot, side_pots
from referee.games.refusal import Refusal
from referee.tables.table import DealContext
from referee.web.games.forms import DealForm
from referee.web.support.forms import ListField, NumberField, per_player

CONTRADICTS = {
    "winners": ("folded", "out"),
    "folded": ("winners", "out"),
    "out": ("winners", "folded", "put_in"),
    "put_in": ("out",),
    "each": (),
}
"""What a tap on one of a player's keys clears of the others. Each also reopens the side pots."""


class ChipsForm(DealForm):
    """`side` holds the answers about side pots: `0:2` gives the first of them to seat 2."""

    usual_guests = 2

    winners = ListField()
    side = ListField()
    next_best = ListField()
    """The first release's answers, which `upgrade` moves to `side`."""
    each = NumberField()
    put_in = per_player(NumberField())
    folded = ListField()
    out = ListField()

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        each, seats = usual_stake(entry), range(len(context.names))
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Participant(seat, each)) for seat in seats]
        return {
            "winners": entry.winners,
            "side": _answers(side_pots(entry, len(seats))),
            "each": each,
            "put_in": [None if player.put_in == each else player.put_in for player in players],
            "folded": [player.seat for player in players if player.folded],
            "out": [seat for seat in seats if seat not in seated],
        }

    def upgrade(self) -> None:
        """Sitting out outranked a fold and an amount."""
        for seat in set(self.seats).difference(self.dealt_in):
            self._clear("folded", seat)
            self._clear("put_in", seat)
        next_best, self.next_best.data = self.next_best.data, []
        with suppress(Refusal):
            entry = Entry(self.stakes(), self.named_winners(), tuple(map(self.seat, next_best)))
            self.side.data = _answers(side_pots(entry, len(self.seats)))

    def on_tap(self, name: str, value: str) -> None:
        key, _, index = name.partition("-")
        if key == "side":
            self.side.data = [each for each in _answers(self.side_pots) if each in self.side.data]
        elif key in CONTRADICTS:
            self.side.data = []
            for seat in self.seats:
                if str(seat) == (index or value) and self._is_set(key, seat):
                    for other in CONTRADICTS[key]:
                        self._clear(other, seat)

    def clears(self, key: str, seat: int = 0) -> str:
        """The inputs that `on_tap` clears, so that they go dark without a network too."""
        inputs = (f"put_in-{seat}" if k == "put_in" else f"{k}:{seat}" for k in CONTRADICTS[key])
        return " ".join((*inputs, "side"))

    def _is_set(self, key: str, seat: int) -> bool:
        if key == "put_in":
            return bool(self.put_in[seat].text)
        return key == "each" or str(seat) in self[key].data

    def _clear(self, key: str, seat: int) -> None:
        if key == "put_in":
            self.put_in[seat].process(None)
        else:
            self[key].data = [other for other in self[key].data if other != str(seat)]

    @property
    def seats(self) -> range:
        return range(len(self.names))

    def ticked(self, field: ListField) -> list[int]:
        return [seat for seat in self.seats if str(seat) in field.data]

    @property
    def dealt_in(self) -> list[int]:
        return [seat for seat in self.seats if str(seat) not in self.out.data]

    @property
    def live(self) -> list[int]:
        return [seat for seat in self.dealt_in if str(seat) not in self.folded.data]

    @property
    def other_amounts(self) -> list[int]:
        return [seat for seat in self.seats if self._is_set("put_in", seat)]

    @property
    def side_pots(self) -> list[SidePot]:
        """Those to ask about. This never refuses."""
        try:
            return side_pots(self._agreed(), len(self.seats))
        except Refusal:
            return []

    def named_winners(self) -> tuple[int, ...]:
        return tuple(sorted(set(map(self.seat, self.winners.data))))

    def stakes(self) -> tuple[Participant, ...]:
        """Those who were dealt in, without their tiles."""
        for seat in self.ticked(self.out):
            if self._is_set("folded", seat) or self._is_set("put_in", seat):
                raise Refusal("out_and_in", "out", player=seat)
        live = self.live
        return tuple(Participant(s, self._stake(s), s not in live) for s in self.dealt_in)

    def entry(self) -> Entry:
        if not self.winners.data and len(self.live) > 1:
            raise Refusal("no_winner", "winners")
        entry = self._agreed()
        if set(self.side.data) != set(_answers(side_pots(entry, len(self.seats)))):
            raise Refusal("side_pot_changed", "side")
        return entry

    def _agreed(self) -> Entry:
        answers = (
            tuple(seat for seat in self.seats if f"{pot}:{seat}" in self.side.data)
            for pot in self.seats
        )
        places = tuple(filter(None, answers))
        if any(len(place) > 1 for place in places):
            return Entry(self.stakes(), self.named_winners(), runners_up=places)
        return Entry(self.stakes(), self.named_winners(), tuple(seat for (seat,) in places))

    def _stake(self, seat: int) -> int:
        chips: int | None = self.put_in[seat].data
        chips = self.each.data if chips is None else chips
        if chips is None:
            raise Refusal("no_amount" if any(self.put_in.data) else "no_stake", player=seat)
        return chips


def usual_stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)


def _answers(pots: list[SidePot]) -> list[str]:
    return [f"{index}:{seat}" for index, pot in enumerate(pots) for seat in pot.winners]
