"""A Ramsch: the loser and their points, or everyone's points and tricks."""

from typing import Any

from wtforms import BooleanField, FieldList

from referee.games.refusal import Refusal
from referee.games.skat.deals import Entry
from referee.games.skat.ramsch import Ramsch
from referee.tables.table import Place, Table
from referee.web.forms import Number, Ticks
from referee.web.games.skat.pads.game import GameScreen
from referee.web.games.skat.results import ahead


class RamschScreen(GameScreen):
    losers = Ticks()
    lost_with = Number()
    jungfrau = BooleanField()
    durchmarsch = BooleanField()
    pushes = Number(default=0)
    all_points = FieldList(Number(), min_entries=3, max_entries=3)
    all_tricks = FieldList(Number(), min_entries=3, max_entries=3)
    last_trick = Number()

    @property
    def reusable(self) -> bool:
        """A Ramsch is entered by position, which moves with the dealer."""
        return self.step.data != "ramsch" and super().reusable

    @classmethod
    def blank(cls, table: Table) -> dict[str, Any]:
        due = ahead(table)
        return {"step": "ramsch"} if due and due[0][0] == "ramsch" else {}

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        values, ramsch = super().filled(entry, place), entry.played
        if not isinstance(ramsch, Ramsch):
            return values
        return values | {
            "step": "ramsch",
            "losers": ramsch.losers,
            "lost_with" if isinstance(ramsch.points, int) else "all_points": ramsch.points,
            "jungfrau": ramsch.jungfrau,
            "pushes": ramsch.pushes,
            "all_tricks": ramsch.tricks,
            "last_trick": ramsch.last_trick,
        }

    @property
    def in_full(self) -> bool:
        return any(field.text for field in (*self.all_points, *self.all_tricks))

    def values(self) -> dict[str, Any]:
        if self.step.data != "ramsch":
            return super().values()
        ramsch = {"game": "ramsch", "pushes": self.pushes.data or 0} | self._count()
        return self.list_values() | {"played": ramsch}

    def _count(self) -> dict[str, Any]:
        if self.in_full:
            return {
                "points": [points or 0 for points in self.all_points.data],
                "tricks": [tricks or 0 for tricks in self.all_tricks.data],
                "last_trick": self.last_trick.data,
            }
        losers = [position for position in range(3) if str(position) in self.losers.data]
        if not losers or (self.durchmarsch.data and len(losers) > 1):
            raise Refusal("no_ramsch_loser", "losers")
        if self.durchmarsch.data:
            took = [int(position in losers) for position in range(3)]
            return {"points": [120 * n for n in took], "tricks": [10 * n for n in took]}
        if self.lost_with.data is None:
            raise Refusal("no_ramsch_points", "points")
        return {"losers": losers, "points": self.lost_with.data, "jungfrau": self.jungfrau.data}
