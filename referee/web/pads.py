"""A pad is the form that a deal is entered on: at a table, in a correction, or as a check."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from string import ascii_uppercase
from typing import Any, ClassVar

from wtforms import StringField

from referee.games.game import Written
from referee.games.refusal import Refusal
from referee.tables.changes import enter, write_in
from referee.tables.events import AnyGame, Result
from referee.tables.names import roster
from referee.tables.table import Line, Place, Table
from referee.web.forms import Change, Number, Ticks, per_player
from referee.web.options import guest_rules
from referee.web.texts import gettext
from referee.web.words import Summary, listed, signed


class Pad(Change):
    """All of a pad's state is in its fields, so it can live in an address or a stored draft."""

    template: ClassVar[str]
    usual_guests: ClassVar[int] = 3

    revision = Number()
    """Of the table's hand in progress, as this phone last saw it."""

    # Without a table, the pad holds the players too, and the house rules as JSON.
    rules_json = StringField(name="rules", default="")
    count = Number()
    guests = per_player(StringField(default=""))

    def __init__(
        self, game: AnyGame, table: Table | None = None, number: int | None = None, **kwargs: Any
    ) -> None:
        """At a `table` it is for deal `number`, or else for the next one."""
        super().__init__(**kwargs)
        self.game = game
        self.table, self.number = table, number

    @cached_property
    def seated(self) -> Place | None:
        return self.table.place(self.number) if self.table else None

    @classmethod
    def blank(cls, table: Table) -> dict[str, Any]:
        """Field values for the table's next deal."""
        return {}

    @classmethod
    def filled(cls, entry: Any, place: Place) -> dict[str, Any]:
        """Field values that give this entry again."""
        raise NotImplementedError

    def entry(self) -> object:
        raise NotImplementedError

    def result(self, place: Place) -> Any:
        return place.judge(self.entry())

    def line(self, result: Result) -> Line:
        """The result as it would stand on the sheet."""
        if not self.table:
            return self.place.alone(result)
        return self.table.after(enter(self.table, result, self.number)).lines[
            (self.number or 0) - 1
        ]

    def press(self, key: str, value: str) -> None:
        """Act on a button other than Save. A refusal leaves the fields as they were."""
        if key == "count" and value in map(str, self.game.players):
            self.count.data = int(value)

    @property
    def in_progress(self) -> bool:
        """Whether there is a hand here that a table should keep between taps."""
        return False

    @property
    def entered(self) -> dict[str, Any]:
        passing = ("csrf_token", "id", "version", "revision", "rules_json", "count", "guests")
        return {name: copy(value) for name, value in self.data.items() if name not in passing}

    @property
    def draft(self) -> dict[str, Any]:
        return self.entered if self.in_progress else {}

    @property
    def reusable(self) -> bool:
        """Whether a phone without a network may offer this screen again for the next deal."""
        return not self.in_progress

    @property
    def names(self) -> tuple[str, ...]:
        if self.seated:
            return self.seated.names
        count = self.count.data if self.count.data in self.game.players else None
        guests = self.guests.data[: count or self.usual_guests]
        return tuple(name.strip() or ascii_uppercase[seat] for seat, name in enumerate(guests))

    @property
    def rules(self) -> Any:
        return self.seated.rules if self.seated else guest_rules(self.game, self.rules_json.data)

    @property
    def place(self) -> Place:
        if self.seated:
            return self.seated
        return Place(self.game, roster(self.names, self.game.players), 0, self.rules)

    def seat(self, value: object) -> int:
        """The seat that a key stands for."""
        if str(value) not in map(str, range(len(self.names))):
            raise Refusal("no_such_player", text=value)
        return int(str(value))


class WriteIn(Pad):
    """Scores by hand, for whatever the table has agreed. A key gives each its minus sign."""

    template = "write.html"

    scores = per_player(Number())
    minus = Ticks()
    note = StringField(default="")

    @classmethod
    def filled(cls, entry: Written, place: Place) -> dict[str, Any]:
        return {
            "scores": [abs(score) or None for score in entry.scores],
            "minus": [seat for seat, score in enumerate(entry.scores) if score < 0],
            "note": entry.note,
        }

    def result(self, place: Place) -> Written:
        typed = [score or 0 for score in self.scores.data[: len(place.names)]]
        minus = {self.seat(seat) for seat in self.minus.data}
        scores = [-abs(score) if seat in minus else score for seat, score in enumerate(typed)]
        written = write_in(scores, self.note.data or "")
        if not any(written.scores) and not written.note:
            raise Refusal("nothing_written", "scores")
        return written


def describe_written(written: Written, names: Sequence[str]) -> Summary:
    scores = zip(names, written.scores, strict=True)
    figures = listed(f"{name} {signed(score)}" for name, score in scores if score)
    why = f"{figures} ({written.note})" if figures and written.note else figures or written.note
    why = why or gettext("no score")
    return Summary(gettext("Written in"), why, gettext("Written in: %(scores)s", scores=why))
