"""The forms of a table that belong to no game: its players, and a score written in."""

from dataclasses import dataclass
from typing import Any

from wtforms import StringField

from referee.games.base import Written
from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.changes import write_in
from referee.tables.events import Seated
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.support.forms import ChangeForm, ListField, NumberField, per_player


@dataclass(frozen=True)
class SeatRow:
    """`player` is an id, or starts with `new` for somebody who has none yet."""

    player: str
    name: str


class PlayersForm(ChangeForm):
    players = ListField()
    names = ListField()
    dealer = StringField()
    newcomer = StringField(default="")

    @classmethod
    def for_table(cls, table: Table) -> "PlayersForm":
        values: dict[str, Any] = {"players": table.seating, "names": table.context().names}
        form = cls(data=values | {"dealer": str(table.seating[table.dealer])})
        form.renew(table.version)
        return form

    @property
    def seats(self) -> list[SeatRow]:
        return list(map(SeatRow, self.players.data, self.names.data))

    def on_button(self, button: str) -> None:
        """Any button first seats a newcomer whose name has been typed."""
        key, _, value = button.partition(":")
        seats = self.seats
        for name in filter(str.strip, (self.newcomer.data or "", value if key == "back" else "")):
            labels = (f"new{n}" for n in range(len(seats) + 1))
            seats.append(
                SeatRow(next(n for n in labels if all(n != s.player for s in seats)), name)
            )
        if (at := next((i for i, s in enumerate(seats) if s.player == value), None)) is not None:
            if key == "up":
                seats[at - 1], seats[at] = seats[at], seats[at - 1]
            elif key == "leave":
                del seats[at]
        self.players.data, self.names.data = [s.player for s in seats], [s.name for s in seats]
        self.newcomer.data = ""

    def catch_up(self, table: Table) -> None:
        """Make this form's changes on the table as it is now, and keep everybody else's."""
        seen, now = PlayersForm.for_table(self.as_seen(table)), PlayersForm.for_table(table)
        was = {seat.player: seat.name for seat in seen.seats}
        mine = {seat.player: seat.name for seat in self.seats}
        theirs = {seat.player: seat.name for seat in now.seats}
        moved = list(mine) != [player for player in was if player in mine]
        order = dict.fromkeys([*mine, *theirs] if moved else [*theirs, *mine])
        stay = [p for p in order if p not in was or (p in mine and p in theirs)]
        self.names.data = [theirs[p] if mine.get(p) == was.get(p) else mine[p] for p in stay]
        self.players.data = stay
        if self.dealer.data == seen.dealer.data:
            self.dealer.data = now.dealer.data
        self.renew(table.version)

    def event(self, table: Table) -> Seated:
        ids, players = {str(player): player for player in table.known}, self.players.data
        if len(set(players)) < len(players):
            raise Refusal("wrong_shape", "players")
        dealer = players.index(self.dealer.data) if self.dealer.data in players else None
        return changes.seat(table, [(ids.get(s.player), s.name) for s in self.seats], dealer)


class WriteInForm(DealForm):
    """Scores by hand, for whatever the table has agreed. A key gives each its minus sign."""

    template = "write_in.html"

    scores = per_player(NumberField())
    minus = ListField()
    note = StringField(default="")

    @classmethod
    def data_from_entry(cls, entry: Written, context: DealContext) -> dict[str, Any]:
        return {
            "scores": [abs(score) or None for score in entry.scores],
            "minus": [seat for seat, score in enumerate(entry.scores) if score < 0],
            "note": entry.note,
        }

    def result(self, context: DealContext) -> Written:
        typed = [score or 0 for score in self.scores.data[: len(context.names)]]
        minus = {self.seat(seat) for seat in self.minus.data}
        scores = [-abs(score) if seat in minus else score for seat, score in enumerate(typed)]
        written = write_in(scores, self.note.data or "")
        if not any(written.scores) and not written.note:
            raise Refusal("nothing_written", "scores")
        return written
