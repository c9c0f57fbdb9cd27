"""The form on which players join, leave, change seats and are renamed."""

from dataclasses import dataclass
from typing import Any

from wtforms import StringField

from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.events import Seated
from referee.tables.table import Table
from referee.web.forms import Change, Ticks


@dataclass(frozen=True)
class Seat:
    """`player` is an id, or starts with `new` for somebody who has none yet."""

    player: str
    name: str


class Seating(Change):
    players = Ticks()
    names = Ticks()
    dealer = StringField()
    newcomer = StringField(default="")

    @classmethod
    def of(cls, table: Table) -> "Seating":
        values: dict[str, Any] = {"players": table.seating, "names": table.place().names}
        form = cls(data=values | {"dealer": str(table.seating[table.dealer])})
        form.renew(table.version)
        return form

    @property
    def seats(self) -> list[Seat]:
        return list(map(Seat, self.players.data, self.names.data))

    def press(self, button: str) -> None:
        """Any button first seats a newcomer whose name has been typed."""
        key, _, value = button.partition(":")
        seats = self.seats
        for name in filter(str.strip, (self.newcomer.data or "", value if key == "back" else "")):
            labels = (f"new{n}" for n in range(len(seats) + 1))
            seats.append(Seat(next(n for n in labels if all(n != s.player for s in seats)), name))
        if (at := next((i for i, s in enumerate(seats) if s.player == value), None)) is not None:
            if key == "up":
                seats[at - 1], seats[at] = seats[at], seats[at - 1]
            elif key == "leave":
                del seats[at]
        self.players.data, self.names.data = [s.player for s in seats], [s.name for s in seats]
        self.newcomer.data = ""

    def event(self, table: Table) -> Seated:
        ids, players = {str(player): player for player in table.known}, self.players.data
        if len(set(players)) < len(players):
            raise Refusal("wrong_shape", "players")
        dealer = players.index(self.dealer.data) if self.dealer.data in players else None
        return changes.seat(table, [(ids.get(s.player), s.name) for s in self.seats], dealer)
